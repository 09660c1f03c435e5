"""Picks the cards that meet a condition, such as `cost <= 1`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cardgen import codes, limits
from cardgen.diagnostics import CardgenError, Hint, Report, counted
from cardgen.markup.plain import plain_data
from cardgen.model.edition import ComposedCard
from cardgen.model.ids import snake_case
from cardgen.model.prose import untranslated
from cardgen.model.tree import Text
from cardgen.stats.counts import all_fields, field_names

if TYPE_CHECKING:
    from cardgen.script.errors import Budget
    from cardgen.script.expressions import Expression

_EXTREMES = (-(10**18), 10**18)


def cards_where(cards: Sequence[ComposedCard], condition: Text, report: Report) -> list[ComposedCard]:
    """Returns the cards for which the condition is true. Raises CardgenError if it cannot be worked out.

    A card may have a blank or an `X` where others have a number. If the condition needs a number there,
    the card meets it only if a very low and a very high number both would.
    """
    from cardgen.script.errors import Budget, ScriptError
    from cardgen.script.expressions import Expression

    card: ComposedCard | None = None
    try:
        expression, budget = Expression(condition), Budget(limits.JOB_STEPS)
        blanks = {key: "" for name in field_names(cards) for key in (name, snake_case(name))}
        scopes = [blanks | _fields_for(each, expression) for each in cards]
        numeric = {name for name in expression.names if any(_is_number(each.get(name)) for each in scopes)}
        if unknown := expression.names - blanks.keys() - all_fields(ComposedCard(id="")).keys():
            expression.evaluate(dict.fromkeys({*blanks, *expression.names} - unknown, ""))  # which raises
        wanted, undecided = [], []
        for card, scope in zip(cards, scopes, strict=True):
            verdicts = _verdicts(expression, scope, numeric, budget)
            if verdicts == {True}:
                wanted.append(card)
            elif True in verdicts:
                undecided.append(card)
    except ScriptError as error:
        on_card = Hint(f"It fails on card `{card.id}`.", card.span) if card else None
        raise CardgenError([error.diagnostic(on_card)]) from None
    if undecided:
        names = ", ".join(f"`{each.id}`" for each in undecided[:5]) + ", …" * (len(undecided) > 5)
        message = (
            f"`{condition}` needs a number that is missing on {counted(len(undecided), 'card')}: {names}."
        )
        report.note(codes.NO_NUMBER, message, condition.span, "Such a card does not meet the condition.")
    return wanted


def _fields_for(card: ComposedCard, expression: "Expression") -> dict[str, object]:
    from cardgen.script.values import typed_value

    return {
        key: typed_value(plain_data(untranslated(data)))
        for name, data in all_fields(card).items()
        for key in expression.names & {name, snake_case(name)}
    }


def _verdicts(
    expression: "Expression", fields: dict[str, object], numeric: set[str], budget: "Budget"
) -> set[bool]:
    """Returns the condition's truth, or its truths with extremes in place of the card's missing numbers."""
    from cardgen.script.errors import ScriptError

    try:
        return {bool(expression.evaluate(fields, budget))}
    except ScriptError:
        if not (missing := [name for name in numeric if not _is_number(fields[name])]):
            raise
    return {bool(expression.evaluate(fields | dict.fromkeys(missing, each), budget)) for each in _EXTREMES}


def _is_number(value: object) -> bool:
    return isinstance(value, int | float)
