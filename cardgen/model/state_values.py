"""Reads a typed value of a declared state, by its shape."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from cardgen import codes
from cardgen.diagnostics import suggest
from cardgen.model import shapes
from cardgen.model.binding import Binder, Invalid
from cardgen.model.ids import make_id
from cardgen.model.tree import Map, Node, Seq, Text, span_of


def read_value(shape: shapes.Shape, node: Node, name: str, binder: Binder, cards: Collection[str]) -> Any:
    """Returns plain data, in which whatever `node` leaves out has its start. Raises Invalid."""
    match shape:
        case shapes.Number():
            return _number(shape, node, name, binder)
        case shapes.Flag():
            return binder.bind(bool, node, name)
        case shapes.ListOf():
            items = node if isinstance(node, Seq) else [node] if node not in ("", shapes.NONE) else []
            return tuple(read_value(shape.item, item, name, binder, cards) for item in items)
        case shapes.Record():
            return _parts(dict(shape.fields), shape.start, node, name, binder, cards)
        case shapes.Group():
            return _members(shape, node, binder, cards)
    typed: Text = binder.bind(Text, node, name)
    options = shape.names if isinstance(shape, shapes.Choice) else cards
    for spelling in (str(typed), make_id(typed)):
        if spelling in options:
            return spelling
    if typed in ("", shapes.NONE) and name not in (shapes.YOU, "pile"):
        return None
    if isinstance(shape, shapes.Choice):
        hint = (
            suggest(typed, options, "Check its spelling.") if len(options) > 16 else suggest(typed, options)
        )
        raise binder.invalid(f"`{name}` cannot be `{typed}`.", typed.span, hint, codes.UNKNOWN_TERM)
    hint = suggest(typed, cards, "Name a card by its id. `cardgen show` lists them.")
    raise binder.invalid(f"There is no card `{typed}`.", typed.span, hint, codes.UNKNOWN_CARD)


def _number(shape: shapes.Number, node: Node, name: str, binder: Binder) -> int:
    number: int = binder.bind(int, node, name)
    if (held := shape.held(number)) != number:
        bound = f"`{'min' if held > number else 'max'}` of {held}"
        raise binder.invalid(
            f"`{name}` cannot be {number}, past its {bound}.", node.span, "Change one of them."
        )
    return number


def _members(group: shapes.Group, node: Node, binder: Binder, cards: Collection[str]) -> dict[str, Any]:
    members = group.start
    for name, item in _known_entries(node, group.name, members, binder):
        with suppress(Invalid):
            members[name] = _parts(dict(group.member.fields), members[name], item, name, binder, cards)
    return members


def _parts(
    fields: dict[str, shapes.Shape],
    start: dict[str, Any],
    node: Node,
    name: str,
    binder: Binder,
    cards: Collection[str],
) -> dict[str, Any]:
    parts = dict(start)
    for key, item in _known_entries(node, name, fields, binder):
        with suppress(Invalid):
            parts[key] = read_value(fields[key], item, key, binder, cards)
    return parts


def _known_entries(node: Node, name: str, known: Collection[str], binder: Binder) -> list[tuple[str, Node]]:
    entries = Map() if node == "" else binder.expect_node(Map, node, name)
    for key in (key for key in entries if key not in known):
        hint = suggest(key, known) or "Declare it under `state:`, or remove it."
        binder.invalid(f"`{name}` has no `{key}`.", span_of(key, node.span), hint, codes.UNKNOWN_KEY)
    return [(str(key), item) for key, item in entries.items() if key in known]
