"""Checks that full and short wordings print the same arguments and amounts."""

import re
from collections.abc import Iterator, Sequence

from cardgen import codes
from cardgen.compose.slot_syntax import SLOT, slots_in
from cardgen.diagnostics import Hint, Report, Span, closest, suggest
from cardgen.engine.spec import MANUAL
from cardgen.markup.plain import to_plain
from cardgen.model.edition import ComposedCard, ComposedClause, ComposedTable, Edition
from cardgen.model.game import Card, Clause, Rule, all_rules
from cardgen.model.prose import BROKEN, Prose, prose_in
from cardgen.model.tree import Map, Node, Text, Unresolved, span_of, texts_in

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_TYPED_NUMBER = re.compile(rf"{SLOT.pattern}|<!--.*?-->|(?P<number>{_NUMBER.pattern})")
_WORDS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_SPELT = {
    word: str(n) for n, word in enumerate(f"{_WORDS} sixteen seventeen eighteen nineteen twenty".split())
}
_SPELT |= dict.fromkeys(("a", "an", "once", "single", "another", "first"), "1")
_SPELT |= dict.fromkeys(("twice", "double", "doubled", "both", "pair", "second"), "2") | {"third": "3"}


def check_wordings(edition: Edition, report: Report) -> None:
    """Checks the wordings of every card and clause in an edition."""
    cards = {str(card.id): card for card in edition.definition.cards}
    rules = {str(rule.id): rule for rule in all_rules(edition.definition.rules)}
    for card in edition.cards:
        for clause in card.clauses:
            _check_clause(clause, cards[card.id].clauses[Text(clause.name)], bool(card.short), (), report)
        if cards[card.id].short and not (card.sentences and all(each.calls for each in card.sentences)):
            _check_short_numbers(cards[card.id], card, edition.definition.language, report)
    for rule in edition.all_rules:
        typed: Rule | None = rules.get(rule.id)
        for clause in rule.clauses if typed else ():
            assert typed
            has_short = typed.summary != "none" and bool(rule.short or not rule.summary)
            _check_clause(clause, typed.clauses[Text(clause.name)], has_short, rule.tables, report)
    for clause in edition.clauses:
        if clause.verb == MANUAL:
            _check_manual_arguments(clause, edition, report)


def _check_clause(
    clause: ComposedClause, typed: Clause, has_short: bool, tables: Sequence[ComposedTable], report: Report
) -> None:
    if not clause.full:
        phrase = f", or give the verb `{clause.verb}` a shared wording under `phrases:`"
        hint = f"Give it `full:` and `short:`{phrase if clause.verb != MANUAL else ''}."
        report.error(
            codes.MISSING_WORDING, f"The clause `{clause.name}` would not be printed.", clause.span, hint
        )
        return
    tabled = [(table.summary, cell) for table in tables for row in table.rows for cell in row]
    for name in _unprinted(clause, [clause.full, *(cell for _, cell in tabled)]):
        message = f"The full wording of `{clause.name}` leaves out its argument `{name}`."
        report.error(codes.UNPRINTED_ARGUMENT, message, clause.full.span, f"Print it with `${name}`.")
    _check_borrowed_amounts(clause, [cell for _, cell in tabled], report)
    short = [clause.short, *(cell for on_summary, cell in tabled if on_summary)]
    lacking = list(_unprinted(clause, short))
    dropped = _amounts_lacking(clause, clause.full, short) if clause.short else []
    if isinstance(typed.short_omits, dict) and typed.short_omits:
        lacking = _not_waived(clause, typed.short_omits, lacking, report)
    elif isinstance(typed.short_omits, Text) and typed.short_omits:
        if clause.short and not lacking and not dropped and BROKEN not in clause.short.facts:
            message = f"The short wording of `{clause.name}` omits nothing."
            report.warning(codes.NEEDLESS_WAIVER, message, typed.short_omits.span, "Remove `short_omits`.")
        return
    if not has_short:
        return
    if not clause.short and (lacking or not clause.arguments):
        hint = "Give it `short:`, or say why it needs none with `short_omits:`."
        report.error(
            codes.MISSING_WORDING, f"The clause `{clause.name}` has no short wording.", clause.span, hint
        )
        return
    for name in lacking:
        message = f"The short wording of `{clause.name}` leaves out `{name}`."
        hint = f"Print it with `${name}`, or give the reason in `short_omits:`."
        report.error(codes.UNPRINTED_ARGUMENT, message, clause.short.span, hint)
    for number in dropped:
        message = f"The short wording of `{clause.name}` leaves out the {number} that the full one prints."
        hint = "Print its slot, or give the reason in `short_omits:`."
        report.warning(codes.SHORT_NUMBER, message, clause.short.span, hint)


def _not_waived(
    clause: ComposedClause, waivers: dict[Text, Text], lacking: list[str], report: Report
) -> list[str]:
    """Returns the unprinted arguments that `short_omits` does not name, and checks those that it does."""
    omitted = {path.partition(".")[0] for path in lacking}
    for name, reason in waivers.items():
        if name not in clause.arguments:
            hint = suggest(name, clause.arguments) or "Remove it."
            report.error(
                codes.UNKNOWN_ARGUMENT, f"`{clause.name}` has no argument `{name}`.", name.span, hint
            )
        elif not reason:
            report.error(codes.BAD_VALUE, f"No reason is given for omitting `{name}`.", name.span, "Add one.")
        elif name not in omitted and BROKEN not in clause.short.facts:
            message = f"The short wording of `{clause.name}` does print `{name}`."
            report.warning(codes.NEEDLESS_WAIVER, message, name.span, "Remove it from `short_omits`.")
    return [path for path in lacking if path.partition(".")[0] not in waivers]


def _unprinted(clause: ComposedClause, printed: list[Prose]) -> Iterator[str]:
    facts = frozenset[Span]().union(*(prose.facts for prose in printed))
    if BROKEN not in facts:
        for name, node in clause.arguments.items():
            yield from _missing(node, str(name), facts)


def _missing(node: Node, path: str, facts: frozenset[Span]) -> list[str]:
    if isinstance(node, Text):
        return [] if node.span in facts or isinstance(node, Unresolved) or not node else [path]
    entries = node.items() if isinstance(node, Map) else ((str(n), item) for n, item in enumerate(node, 1))
    parts = []
    for key, item in entries:
        # A key such as a die's face is itself a fact.
        key_printed = not (isinstance(node, Map) and key[:1].isdigit()) or span_of(key) in facts
        parts.append(_missing(item, f"{path}.{key}", facts) if key_printed else [path])
    return [path] if parts and all(parts) else list(dict.fromkeys(name for part in parts for name in part))


def _check_manual_arguments(clause: ComposedClause, edition: Edition, report: Report) -> None:
    for text in texts_in(clause.arguments):
        if re.fullmatch("[a-z][a-z0-9_]*", text) and text not in edition.terms and text not in edition.by_id:
            near = closest(text, edition.terms, 0.85)
            if near or "_" in text:
                hint = f"Did you mean `{near}`?" if near else "Declare it under `terms:`."
                report.error(codes.UNKNOWN_TERM, f"There is no term `{text}`.", text.span, hint)


def _check_short_numbers(typed: Card, card: ComposedCard, language: str, report: Report) -> None:
    """Warns of a number in a card's short text that its full text lacks."""
    said = list(_numbers_in_short(typed, card))
    if not said or not card.text or BROKEN in card.text.facts:
        return
    # `Cost 2` may repeat the card's field of that name.
    short = typed.short.casefold()
    named = [
        prose.typed
        for name, data in card.fields.items()
        if name.casefold() in short
        for prose in prose_in(data)
    ]
    named += [typed.title] if typed.title.casefold() in short else []
    named += [typed.number] if re.search(r"card|#|no\.", short) else []
    words = " ".join([to_plain(card.text), *named])
    known = set(_NUMBER.findall(words))
    if language.startswith("en"):
        known |= {_SPELT[word] for word in re.findall("[a-z]+", words.lower()) if word in _SPELT}
    for number, span in said:
        if number not in known:
            _warn_of_short_number(number, span, card.text, report)


def _check_borrowed_amounts(clause: ComposedClause, beside: list[Prose], report: Report) -> None:
    for number in _amounts_lacking(clause, clause.short, [clause.full, *beside]):
        _warn_of_short_number(number, clause.short.span, clause.full, report)


def _amounts_lacking(clause: ComposedClause, wording: Prose, others: list[Prose]) -> list[str]:
    """Returns the amounts that a wording takes from elsewhere, as from a value, and `others` lack."""
    if any(BROKEN in prose.facts for prose in others):
        return []
    known = {number for prose in others for number in _NUMBER.findall(prose.typed)}
    known |= {number for text in texts_in(clause.arguments) for number in _NUMBER.findall(text)}
    return [number for number in _amounts(wording) if number not in known]


def _warn_of_short_number(number: str, span: Span, full: Prose, report: Report) -> None:
    hint = Hint("The full text is here. To keep the two in step, use a slot in both.", full.span)
    report.warning(
        codes.SHORT_NUMBER, f"The short text says {number}, which the full text does not.", span, hint
    )


def _amounts(prose: Prose) -> Iterator[str]:
    for run in prose.runs:
        if run.kind == "amount" or re.fullmatch("d[0-9]+", run.text):
            yield from _NUMBER.findall(run.text)


def _numbers_in_short(typed: Card, card: ComposedCard) -> Iterator[tuple[str, Span]]:
    """Yields the numbers typed in a short text or brought by its slots. Clauses are checked apart."""
    for match in _TYPED_NUMBER.finditer(typed.short):
        if match["number"]:
            yield match["number"], typed.short.at(match.start(), len(match[0]))
    slots = [slot for slot in slots_in(typed.short) if slot.path]
    if slots and not typed.clauses and not typed.print.quote:
        span = typed.short.at(slots[0].start, slots[-1].end - slots[0].start)
        yield from ((number, span) for number in _amounts(card.short))
