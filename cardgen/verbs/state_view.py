"""Reads a declared state, and words its parts for people."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cardgen.engine.ruleset import Ruleset
from cardgen.engine.timing import Owed, with_owed
from cardgen.model import shapes
from cardgen.model.binding import Binder, Reader
from cardgen.model.edition import Edition
from cardgen.model.state_values import read_value
from cardgen.model.tree import Map, Node

_MOST_CARDS_NAMED = 8


class DeclaredStateReader(Reader):
    """Reads a state by the shape that the game declares. It gives nested dicts, which never change."""

    def read(self, kind: Any, node: Node, binder: Binder, name: str) -> Any:
        edition: Edition = binder.context
        typed = Map() if node == "" else binder.expect_node(Map, node, name)
        parts = Map((entry for entry in typed.items() if entry[0] != shapes.OWED), node.span)
        state = read_value(edition.state or shapes.Record(name), parts, name, binder, edition.card_ids)
        owed = binder.bind(tuple[Owed, ...], typed[shapes.OWED], shapes.OWED) if shapes.OWED in typed else ()
        return with_owed(state, owed)


def view(state: Mapping[str, Any], ruleset: Ruleset) -> list[tuple[str, str]]:
    """Returns a row for each number, flag, choice and pile."""
    shape = ruleset.edition.state or shapes.Record("state")
    return [
        (label[:1].upper() + label[1:], worded(part, value, ruleset))
        for label, part, value in _leaves(shape, state, "", ruleset)
    ]


def _leaves(
    shape: shapes.Record, data: Mapping[str, Any], owner: str, ruleset: Ruleset
) -> Iterator[tuple[str, shapes.Shape, Any]]:
    for name, part in shape.fields.items():
        if isinstance(part, shapes.Group):
            for member, own in data[name].items():
                yield from _leaves(part.member, own, member_name(member, ruleset), ruleset)
        else:
            yield label_of(owner, name, ruleset), part, data[name]


def member_name(id_: str, ruleset: Ruleset) -> str:
    name = term.name if (term := ruleset.edition.terms.get(id_)) else ruleset.edition.game.state_name(id_)
    return name[:1].upper() + name[1:]


def label_of(owner: str, name: str, ruleset: Ruleset) -> str:
    """Returns what a part of the state is called, such as "Red’s coins"."""
    if name == shapes.YOU and not owner:
        return ruleset.phrase("turn")
    part = term.name if (term := ruleset.edition.terms.get(name)) else ruleset.edition.game.state_name(name)
    return ruleset.phrase("part", owner=owner, part=part) if owner else part


def worded(shape: shapes.Shape, value: Any, ruleset: Ruleset) -> str:
    """Returns a value as people read it. A list's order is left out."""
    if isinstance(value, Mapping):
        return ", ".join(f"{key}: {worded(shapes.Anything(), item, ruleset)}" for key, item in value.items())
    if isinstance(value, Sequence) and not isinstance(value, str) and value:
        item = shape.item if isinstance(shape, shapes.ListOf) else shapes.Anything()
        counts = Counter(worded(item, each, ruleset) for each in value)
        if len(counts) > _MOST_CARDS_NAMED and shapes.is_pile(shape):
            return ruleset.phrase("cards", count=len(value))
        return ", ".join(name + f" ×{count}" * (count > 1) for name, count in sorted(counts.items()))
    if isinstance(value, bool):
        return ruleset.phrase("yes" if value else "no")
    if isinstance(value, int):
        return str(value).replace("-", "−")
    if not value:
        return ruleset.phrase("nothing")
    if isinstance(shape, shapes.Choice):
        is_plain = not shape.group and value not in ruleset.edition.terms
        return (
            ruleset.edition.game.state_name(str(value))
            if is_plain
            else member_name(value, ruleset)
            if shape.group
            else ruleset.name(value)
        )
    return ruleset.name(f"cards.{value}" if isinstance(shape, shapes.CardId) else str(value))
