"""Rules or cards that share a number."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardgen import codes
from cardgen.diagnostics import Hint, Report, Span, counted
from cardgen.model.edition import ComposedRule, Edition
from cardgen.model.game import all_rules
from cardgen.model.rule_numbers import key_of, order_of

_FEWEST_FOR_A_RESTART = 4
_NOT_TYPED = "A rule that has no `number` is given one. Give it a free number, or `number: none`."


class _Numbered(NamedTuple):
    """A rule or card with its number."""

    number: str
    title: str
    span: Span
    is_doubtful: bool = False  # it may be no rule, but a line that the reader took for one
    is_typed: bool = True  # otherwise cardgen gave it its number


def check_numbers(edition: Edition, report: Report) -> None:
    definition = edition.definition
    typed = {each.span: each.number.span for each in all_rules(definition.rules) if each.number}
    rules = [
        _Numbered(
            rule.number,
            rule.title.typed,
            typed.get(rule.span, rule.span),
            _is_doubtful(rule),
            rule.span in typed,
        )
        for rule in edition.all_rules
        if rule.number
    ]
    first = {rule.number: rule for rule in reversed(rules)}
    for stretch in _stretches(rules):
        doubled = [rule for rule in stretch if first[rule.number] is not rule]
        others = sum(rule.title != first[rule.number].title for rule in doubled)
        if edition.game.bare and others >= _FEWEST_FOR_A_RESTART:
            report.warning(
                codes.NUMBERING_RESTARTS,
                f"The numbering starts again here, and {counted(len(doubled), 'number')} are used twice.",
                doubled[0].span,
                Hint("A reference to any of them leads to the earlier rule.", first[doubled[0].number].span),
                "Put each part in a file of its own, or number on.",
            )
        else:
            for rule in doubled:
                _report_doubled("rule", rule, first[rule.number], report)
    if not edition.game.bare:
        present = {card.id for card in edition.cards}
        cards = [_Numbered(c.number, c.title, c.number.span) for c in definition.cards if c.id in present]
        first = {card.number: card for card in reversed(cards)}
        for card in cards:
            if card.number and first[card.number] is not card:
                _report_doubled("card", card, first[card.number], report)


def _is_doubtful(rule: ComposedRule) -> bool:
    """Whether a rule comes from a converted file, or is an empty heading in a rulebook."""
    file = rule.span.file.lower()
    is_empty = not (rule.text or rule.rules) and file.endswith((".md", ".markdown", ".txt"))
    return is_empty or file.endswith((".pdf", ".docx", "html", ".htm"))


def _stretches(rules: Sequence[_Numbered]) -> Iterator[list[_Numbered]]:
    """Rules in a row whose numbers go no higher than one before them."""
    highest, stretch = order_of(()), []
    for rule in rules:
        if (order := order_of(key_of(rule.number))) <= highest:
            stretch.append(rule)
        else:
            yield stretch
            highest, stretch = order, []
    yield stretch


def _report_doubled(noun: str, second: _Numbered, first: _Numbered, report: Report) -> None:
    hint = Hint("The other one is here. Renumber one of them.", first.span)
    tell = report.warning if first.is_doubtful or second.is_doubtful else report.error
    origin = None if first.is_typed and second.is_typed else _NOT_TYPED
    tell(codes.DUPLICATE_NUMBER, f"Two {noun}s have the number {second.number}.", second.span, hint, origin)
