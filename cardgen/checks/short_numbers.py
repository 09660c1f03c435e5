"""Numbers in a short text that the full text lacks."""

import re
from collections.abc import Iterator

from cardgen import codes
from cardgen.compose.slots import SLOT, slots_in
from cardgen.diagnostics import Hint, Report, Span
from cardgen.markup.plain import to_plain
from cardgen.model.edition import ComposedCard, ComposedClause
from cardgen.model.game import Card
from cardgen.model.prose import BROKEN, Prose
from cardgen.model.tree import texts_in

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_TYPED_NUMBER = re.compile(rf"{SLOT.pattern}|<!--.*?-->|(?P<number>{_NUMBER.pattern})")
_WORDS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_SPELT = {
    word: str(n) for n, word in enumerate(f"{_WORDS} sixteen seventeen eighteen nineteen twenty".split())
}
_SPELT |= dict.fromkeys(("a", "an", "once", "single", "another", "first"), "1")
_SPELT |= dict.fromkeys(("twice", "double", "doubled", "both", "pair", "second"), "2") | {"third": "3"}


def check_short_numbers(typed: Card, card: ComposedCard, language: str, report: Report) -> None:
    said = list(_numbers_in_short(typed, card))
    if not said or not card.text or BROKEN in card.text.facts:
        return
    # `Cost 2` may repeat the card's field of that name.
    short = typed.short.casefold()
    named = [" ".join(texts_in(node)) for name, node in typed.fields.items() if name.casefold() in short]
    named += [typed.title] if typed.title.casefold() in short else []
    named += [typed.number] if re.search(r"card|#|no\.", short) else []
    words = " ".join([to_plain(card.text), *named])
    known = set(_NUMBER.findall(words))
    if language.startswith("en"):
        known |= {_SPELT[word] for word in re.findall("[a-z]+", words.lower()) if word in _SPELT}
    for number, span in said:
        if number not in known:
            _report(number, span, card.text, report)


def check_borrowed_amounts(clause: ComposedClause, beside: list[Prose], report: Report) -> None:
    for number in amounts_lacking(clause, clause.short, [clause.full, *beside]):
        _report(number, clause.short.span, clause.full, report)


def amounts_lacking(clause: ComposedClause, wording: Prose, others: list[Prose]) -> list[str]:
    """The amounts that a wording borrows, as from a value, and that the others do not print."""
    if any(BROKEN in prose.facts for prose in others):
        return []
    known = {number for prose in others for number in _NUMBER.findall(prose.typed)}
    known |= {number for text in texts_in(clause.arguments) for number in _NUMBER.findall(text)}
    return [number for number in _amounts(wording) if number not in known]


def _report(number: str, span: Span, full: Prose, report: Report) -> None:
    hint = Hint("The full text is here. To keep the two in step, use a slot in both.", full.span)
    report.warning(
        codes.SHORT_NUMBER, f"The short text says {number}, which the full text does not.", span, hint
    )


def _amounts(prose: Prose) -> Iterator[str]:
    for run in prose.runs:
        if run.kind == "amount" or re.fullmatch("d[0-9]+", run.text):
            yield from _NUMBER.findall(run.text)


def _numbers_in_short(typed: Card, card: ComposedCard) -> Iterator[tuple[str, Span]]:
    """Those that are typed, and those that slots bring. Clauses and quotes answer for their own."""
    for match in _TYPED_NUMBER.finditer(typed.short):
        if match["number"]:
            yield match["number"], typed.short.at(match.start(), len(match[0]))
    slots = [slot for slot in slots_in(typed.short) if slot.path]
    if slots and not typed.clauses and not typed.print.quote:
        span = typed.short.at(slots[0].start, slots[-1].end - slots[0].start)
        yield from ((number, span) for number in _amounts(card.short))
