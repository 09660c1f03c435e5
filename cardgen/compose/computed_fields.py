"""Works out a card's computed fields, and a count that is an expression.

Importing this module loads the script interpreter, so it is imported only for a game that has expressions.
"""

import math
import re
from functools import cached_property
from typing import Protocol

from cardgen import codes, limits
from cardgen.compose.decks import Computed, field_name
from cardgen.compose.slot_syntax import whole_slot
from cardgen.compose.slots import LookupContext, SlotError
from cardgen.diagnostics import CardgenError, Hint, Report, Span, suggest
from cardgen.model.edition import Usage
from cardgen.model.game import Card
from cardgen.model.ids import make_id
from cardgen.model.translation import source_of
from cardgen.model.tree import Node, Text, Unresolved, texts_in, to_data, to_tree
from cardgen.script.errors import Budget, OverBudget, ScriptError
from cardgen.script.expressions import Expression
from cardgen.script.interpreter import BUILT_INS
from cardgen.script.values import field_value, typed_value

_CARD_KEYS = ("id", "title", "number", "text", "short", "count", "deck")
_LARGEST = 10**15


class Resolver(Protocol):
    """The part of a Lookup that expressions need."""

    report: Report
    usage: Usage

    def resolved(self, node: Node, context: LookupContext) -> Node: ...


class Calculator:
    """Evaluates the expressions of one edition's cards, which share one budget of steps."""

    def __init__(self, lookup: Resolver) -> None:
        self.lookup, self.report = lookup, lookup.report
        self.budget = Budget(limits.JOB_STEPS)
        self._parsed: dict[tuple[str, Span], Expression | None] = {}
        self.deck_fields: dict[tuple[int, str], _DeckFields] = {}

    def value(self, computed: Computed, context: LookupContext) -> Node:
        """Returns the field's value on the context's card. Raises SlotError after reporting an error."""
        typed = computed.expression
        if computed.own is not None and computed.name not in re.findall(r"\w+", typed):
            return self.lookup.resolved(computed.own, context)  # the card's own value beats its deck's
        if whole_slot(typed):
            return self.lookup.resolved(typed, context)
        return _Evaluation(self, computed, context).result(self._expression(computed))

    def _expression(self, computed: Computed) -> Expression:
        typed = computed.expression
        if (key := (typed, typed.span)) not in self._parsed:
            try:
                self._parsed[key] = Expression(typed)
            except ScriptError as error:
                hint = "In an expression, write a name without its `$`." if "$" in typed else error.hint
                message = f"`{computed.name}` cannot be `{typed}`. {error.message}"
                self.report.error(_code(computed), message, error.span or typed.span, hint)
                self._parsed[key] = None
        if expression := self._parsed[key]:
            return expression
        raise SlotError


class _DeckFields:
    """The fields that any card of a deck has, by their names in expressions."""

    def __init__(self, cards: list[Card]) -> None:
        self.cards = cards

    @cached_property
    def examples(self) -> dict[str, Node]:
        """One card's value of each field: a number if any card has one."""
        nodes = {key: node for card in self.cards for key, node in card.fields.items()}
        nodes |= {key: node for card in self.cards for key, node in card.fields.items() if _is_number(node)}
        return {make_id(key): node for key, node in nodes.items()}


class _Evaluation:
    """One expression on one card. It remembers the cells that were read, to point at the one at fault."""

    def __init__(self, calculator: Calculator, computed: Computed, context: LookupContext) -> None:
        assert isinstance(context.owner, Card)
        self.calculator, self.lookup, self.computed = calculator, calculator.lookup, computed
        self.card, self.context, self.scope = context.owner, context, context.scope
        self.words = set(re.findall(r"\w+", computed.expression))
        self.cells: dict[str, Node | None] = {}

    @cached_property
    def deck_fields(self) -> dict[str, Node]:
        known, key = self.calculator.deck_fields, (id(self.scope), self.card.deck)
        if key not in known:
            known[key] = _DeckFields([c for c in self.scope.definition.cards if c.deck == self.card.deck])
        return known[key].examples

    def result(self, expression: Expression) -> Node:
        inputs = {name: self._input(name) for name in sorted(expression.names) if self._is_input(name)}
        try:
            value = expression.evaluate(inputs, self.calculator.budget)
            # `"X" * 2` is a legal expression, and never what a column of numbers means.
            if isinstance(value, str) and "*" in self.computed.expression and self._text_among_numbers(value):
                raise ScriptError("A text cannot be multiplied.")
            return to_tree(_printable(value), self.computed.expression.span)
        except ScriptError as error:
            self._report(error)
            if isinstance(error, OverBudget):
                raise CardgenError(self.lookup.report) from None
            raise SlotError from None

    def _is_input(self, name: str) -> bool:
        """Says whether a name is data, and not a built-in. Raises SlotError if it is neither."""
        values = self.scope.definition.values
        if name in (*_CARD_KEYS, "this", "values") or name in values or make_id(name) in self.deck_fields:
            return True
        if name in BUILT_INS:
            return False
        typed, known = self.computed.expression, [*self.deck_fields, *values, *_CARD_KEYS]
        hint = suggest(
            name, known, "Name a field of the cards or a value of the game, or put a text in quotes."
        )
        message = f"`{self.computed.name}` cannot be worked out: there is no field or value `{name}`."
        span = typed.at(max(0, typed.find(name)), len(name))
        self.lookup.report.error(_code(self.computed), message, span, hint)
        raise SlotError

    def _input(self, name: str) -> object:
        """Returns what a name stands for: the card's field, else the game's value, else None."""
        values = self.scope.definition.values
        if name in _CARD_KEYS or field_name(self.card, name):
            return self._field(name)
        if name == "this":
            own = [*_CARD_KEYS, *self.deck_fields, *self.card.fields]
            return {key: self._field(key) for key in own if self.words.issuperset(re.findall(r"\w+", key))}
        if name == "values":
            return {str(key): self._value(key) for key in values if key in self.words}
        return self._value(name) if name in values else self._field(name)

    def _field(self, name: str) -> object:
        key, node = field_name(self.card, name), None
        if (key or name) == self.computed.name:
            node = self.computed.own  # `cost: cost + 1` changes what the card gives
            if node is None and name == "count":
                return 1
        elif key:
            node = self.card.fields[key]
        elif name == "count":
            node = to_tree(1 if self.card.count is None else self.card.count, self.card.span)
        elif name in _CARD_KEYS:
            node = to_tree(source_of(getattr(self.card, name)), self.card.span)
        self.cells[name] = node = self._resolved(node, self.context) if node else None
        return typed_value(to_data(node)) if node else None

    def _value(self, name: str) -> object:
        self.lookup.usage.names.add(f"values.{name}")
        return typed_value(
            to_data(self._resolved(self.scope.definition.values[name], LookupContext(self.scope)))
        )

    def _resolved(self, node: Node, context: LookupContext) -> Node:
        resolved = self.lookup.resolved(node, context)
        if any(isinstance(text, Unresolved) for text in texts_in(resolved)):
            raise SlotError
        return resolved

    def _odd_cells(self) -> list[str]:
        """Returns the fields that were read and are no number here, though they are on another card."""
        numeric = (name for name in self.cells if _is_number(self.deck_fields.get(make_id(name))))
        return [name for name in numeric if not _is_number(self.cells[name])]

    def _text_among_numbers(self, value: str) -> bool:
        odd = (self.cells[name] for name in self._odd_cells())
        return any(isinstance(cell, Text) and cell * 2 in value for cell in odd)

    def _report(self, error: ScriptError) -> None:
        card, typed = self.card, self.computed.expression
        zero = [name for name, cell in self.cells.items() if cell == "0" and "zero" in error.message]
        others = [name for name, cell in self.cells.items() if not _is_number(cell)]
        span, about = card.span, ""
        if name := next(iter([*zero, *self._odd_cells(), *others]), None):
            cell, example = self.cells[name], self.deck_fields.get(make_id(name))
            if cell:
                span, about = cell.span, f", whose `{name}` is `{str(to_data(cell))[:60]}`"
            else:
                about = f", whose `{name}` is empty"
                if example is not None and example.span.sheet and example.span.sheet == span.sheet:
                    span = example.span._replace(line=span.line)
        title = card.title if card.title and "$" not in card.title else card.id
        self.lookup.report.error(
            error.code if isinstance(error, OverBudget) else _code(self.computed),
            f"`{self.computed.name}` cannot be worked out for the card `{title}`{about}. {error.message}",
            span,
            Hint("The expression is here.", error.span or typed.span),
            f"To count an empty cell as 0, write `({name} or 0)`." if about.endswith("empty") else error.hint,
            f"Or give this card a `{self.computed.name}` of its own.",
        )


def _code(computed: Computed) -> codes.Code:
    return codes.BAD_VALUE if computed.name == "count" else codes.SCRIPT_ERROR


def _is_number(node: Node | None) -> bool:
    return type(node) is Text and not isinstance(field_value(node), str)


def _printable(value: object) -> object:
    """Returns a result as data for `to_tree`. Raises ScriptError for what a card cannot print."""
    if isinstance(value, dict):
        return {str(key): _printable(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_printable, value))
    if isinstance(value, int | float) and not (abs(value) < _LARGEST and math.isfinite(value)):
        raise ScriptError("The result is too large a number.", None, "Use smaller amounts.")
    if isinstance(value, float):
        return f"{round(value, 4) + 0.0:.4f}".rstrip("0").rstrip(".")
    if value is None or isinstance(value, str | int):
        return value
    raise ScriptError("The result is no number, text or list.", None, "Call a function with round brackets.")
