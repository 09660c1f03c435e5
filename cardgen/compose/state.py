"""Works out the shape of a game's state from what is typed under `state:`."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from cardgen import codes, limits
from cardgen.compose.decks import field_name
from cardgen.compose.lookup import Lookup
from cardgen.compose.members import MemberTable, check_links, linked_facts, read_members
from cardgen.compose.scope import Scope
from cardgen.compose.slots import LookupContext
from cardgen.diagnostics import suggest
from cardgen.model import shapes
from cardgen.model.binding import Binder, Invalid
from cardgen.model.game import Card
from cardgen.model.shapes import NONE, OWED, PLAYERS, YOU, Shape
from cardgen.model.state_values import read_value
from cardgen.model.tree import EMPTY, Map, Node, Seq, Text, span_of, texts_in

_NAME = re.compile(r"[^\W\d_]\w*")
_RESERVED = (YOU, OWED, "pending", "state")
_KINDS = "`number`, `flag`, `pile`, `{start: 0, min: 0}`, `{one_of: [a, b]}` or `{each: [a, b], has: {...}}`"


@dataclass(frozen=True, kw_only=True)
class _Declaration:
    """The keys that a part of the state may have."""

    start: Node | None = None
    min: int | None = None
    max: int | None = None
    one_of: Text | Seq | None = None
    list_of: Text | Seq | None = None
    pile: Node | None = None
    each: Node | None = None
    has: Map | None = None


def declared_state(node: Map, scope: Scope, lookup: Lookup) -> shapes.Record:
    """Returns the shape of a `state:` whose slots are filled. A part with an error is left out."""
    return _StateReader(node, scope, lookup).state()


class _StateReader:
    """Reads what is typed under `state:` into shapes."""

    def __init__(self, node: Map, scope: Scope, lookup: Lookup) -> None:
        self._node, self._scope, self._lookup, self._binder = node, scope, lookup, Binder(lookup.report)
        self._members: dict[str, MemberTable] = {}
        self._size = 0
        for name, entry in node.items():
            if isinstance(entry, Map) and "each" in entry:
                with suppress(Invalid):
                    self._members[name] = read_members(entry["each"], scope, self._binder)

    def state(self) -> shapes.Record:
        fields = self._fields(self._node, is_top=True)
        if isinstance(players := fields.get(PLAYERS), shapes.Group):
            names = tuple(players.facts)
            fields = {YOU: shapes.Choice(names, names[0], PLAYERS), **fields}
        return shapes.Record("state", fields)

    def _fields(self, entries: Map, *, is_top: bool) -> dict[str, Shape]:
        fields = {}
        for name, node in entries.items():
            with suppress(Invalid):
                if not _NAME.fullmatch(name) or name in _RESERVED:
                    hint = f"Use letters, digits and `_`, and none of: {', '.join(_RESERVED)}."
                    message = f"A part of the state cannot be called `{name}`."
                    raise self._binder.invalid(message, span_of(name, node.span), hint, codes.BAD_ID)
                fields[str(name)] = self._shape(name, node, is_top)
        return fields

    def _shape(self, name: str, node: Node, is_top: bool) -> Shape:
        if isinstance(node, Text) and node in ("number", "flag", "pile"):
            plain: dict[str, Shape] = {"number": shapes.Number(), "flag": shapes.Flag()}
            return plain.get(node, shapes.ListOf(shapes.CardId()))
        if not isinstance(node, Map):
            if isinstance(node, Text) and not re.fullmatch(r"[-+−]?[0-9]+|true|false|yes|no", node):
                hint = suggest(node, ("number", "flag", "pile"), f"Write {_KINDS}.")
                raise self._binder.invalid(f"`{name}` cannot be `{node}`.", node.span, hint)
            if isinstance(node, Seq) and node and self._scope.cards.keys().isdisjoint(texts_in(node)):
                hint = "For players or places, write `{each: [...]}`. For a choice, write `{one_of: [...]}`."
                raise self._binder.invalid(f"`{name}` lists no cards, so it is no pile.", node.span, hint)
            node = Map([("start", node)], node.span)
        typed: _Declaration = self._binder.bind_strict(_Declaration, node, name)
        kinds = [key for key in ("one_of", "list_of", "pile", "each") if key in node]
        allowed = (
            {"each": ("has",), "pile": ()}.get(kinds[0], ("start",)) if kinds else ("start", "min", "max")
        )
        for key in (key for key in node if key not in (*kinds[:1], *allowed)):
            hint = "A group needs `each:`." if key == "has" else f"Write one of {_KINDS}."
            raise self._binder.invalid(
                f"`{key}` does not go with the rest of `{name}`.", node.key_span(key), hint
            )
        if "each" in node:
            return self._group(name, typed, node, is_top)
        if "pile" in node or (not kinds and (isinstance(typed.start, Seq | Map) or typed.start == "all")):
            return shapes.ListOf(shapes.CardId(), tuple(self._pile(typed.pile or typed.start or Seq())))
        return self._with_start(name, self._variable(name, typed, node), typed.start)

    def _variable(self, name: str, typed: _Declaration, node: Map) -> Shape:
        if "one_of" in node:
            choice = self._choice(node["one_of"])
            return replace(choice, start=choice.options[0]) if isinstance(choice, shapes.Choice) else choice
        if "list_of" in node:
            return shapes.ListOf(self._choice(node["list_of"]))
        if typed.start in ("true", "false", "yes", "no") and len(node) == 1:
            return shapes.Flag()
        if typed.min is not None and typed.max is not None and typed.max < typed.min:
            raise self._binder.invalid(
                f"`{name}` has a `max` below its `min`.", node["max"].span, "Swap them."
            )
        bounds = shapes.Number(0, typed.min, typed.max)
        return replace(bounds, start=bounds.held(0))

    def _with_start(self, name: str, shape: Shape, start: Node | None) -> Shape:
        if start is None:
            return shape
        return replace(shape, start=self._start(name, shape, start))

    def _start(self, name: str, shape: Shape, node: Node) -> Any:
        if shapes.is_pile(shape):
            return tuple(self._pile(node))
        return read_value(shape, node, name, self._binder, self._scope.cards)

    def _choice(self, options: Node) -> Shape:
        if isinstance(options, Seq) and all(re.fullmatch("[0-9]+", each) for each in texts_in(options)):
            way_out = "List names, such as `[low, high]`. For a number, write `{start: 1, min: 1, max: 3}`."
            raise self._binder.invalid("This lists no names to choose from.", options.span, way_out)
        if isinstance(options, Seq):
            return shapes.Choice(
                tuple(str(self._binder.expect_node(Text, each, "one_of")) for each in options)
            )
        name = options if isinstance(options, Text) else EMPTY
        if name in self._members:
            return shapes.Choice(tuple(self._members[name]), group=str(name))
        if terms := [str(id_) for id_, term in self._scope.terms.items() if name and term.kind == name]:
            return shapes.Choice(tuple(terms))
        if name in ("card", "cards"):
            return shapes.CardId()
        known = {*self._members, *(term.kind for term in self._scope.terms.values() if term.kind), "card"}
        hint = suggest(name, sorted(known), "Name a kind of term or a group, or list the options: `[a, b]`.")
        message = f"No term has the kind `{name}`, and no group is called so."
        raise self._binder.invalid(message, options.span, hint, codes.UNKNOWN_TERM)

    def _pile(self, node: Node) -> Iterator[str]:
        """Yields a pile's cards: those listed, or every copy of those whose fields are as given."""
        cards = self._scope.cards
        if isinstance(node, Seq) or (isinstance(node, Text) and node not in ("all", NONE)):
            ids = read_value(shapes.ListOf(shapes.CardId()), node, "pile", self._binder, cards)
        else:
            wanted: Mapping[str, Node] = node if isinstance(node, Map) else {}
            chosen = [
                id_
                for id_, card in cards.items()
                if _has_fields({**self._fields_of(card, wanted), "deck": Text(card.deck)}, wanted)
            ]
            if wanted and not chosen:
                hint = "Name a field and its value, such as `{type: Ship}`, or `{deck: ID}`."
                raise self._binder.invalid("No card has these fields.", node.span, hint, codes.UNKNOWN_CARD)
            counts = {id_: self._lookup.count_of(cards[id_], self._scope) for id_ in chosen}
            self._grow(sum(counts.values()), node)
            ids = [id_ for id_, count in counts.items() for _ in range(count) if node != NONE]
        yield from ids

    def _fields_of(self, card: Card, names: Collection[str]) -> dict[str, Node]:
        """Returns a card's fields, with those of these names filled or computed."""
        context = LookupContext(self._scope, card)
        keys = filter(None, (field_name(card, name) for name in names))
        return {**card.fields, **{key: self._lookup.resolved(card.fields[key], context) for key in keys}}

    def _group(self, name: str, typed: _Declaration, node: Map, is_top: bool) -> shapes.Group:
        if not is_top:
            hint = f"Declare `{name}` directly under `state:`."
            raise self._binder.invalid("A group cannot hold another group.", node.span, hint)
        if name not in self._members:
            raise Invalid  # its members are reported already
        table, fields = self._members[name], self._fields(typed.has or Map(), is_top=False)
        self._grow(len(table) * sum(_size(shape) for shape in fields.values()), node)
        starts: dict[str, dict[str, Any]] = {member: {} for member in table}
        for member, row in table.items():
            for key in (key for key in fields if row.get(key, "") != ""):
                with suppress(Invalid):
                    starts[member][key] = self._start(key, fields[key], row[key])
        fact_shapes, facts = linked_facts(table, fields.keys(), self._members, self._binder)
        check_links(name, table, facts, self._binder.report)
        return shapes.Group(
            str(name), shapes.Record(f"member of `{name}`", fields, fact_shapes), facts, starts
        )

    def _grow(self, values: int, node: Node) -> None:
        self._size += values
        if self._size > limits.STATE_VALUES:
            self._size -= values
            message = f"The state would hold more than the limit of {limits.STATE_VALUES:,} values."
            raise self._binder.invalid(message, node.span, "Use fewer members or cards.", codes.OVER_LIMIT)


def _size(shape: Shape) -> int:
    return 1 + len(shape.start) if isinstance(shape.start, Collection) else 1


def _has_fields(fields: Mapping[str, Node], wanted: Mapping[str, Node]) -> bool:
    def folded(node: Node) -> set[str]:
        return {text.casefold() for text in texts_in(node)}

    known = {key.casefold(): node for key, node in fields.items()}
    return all(folded(known.get(key.casefold(), EMPTY)) & folded(value) for key, value in wanted.items())
