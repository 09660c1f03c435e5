"""The state as scripts see it: objects that they read and change, made as they are first used."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from cardgen import limits
from cardgen.diagnostics import suggest
from cardgen.model import shapes
from cardgen.model.edition import ComposedCard, ComposedRule, Edition
from cardgen.script.errors import Budget, OverBudget, ScriptError
from cardgen.script.interpreter import (
    ScriptList,
    ScriptMap,
    ScriptObject,
    described,
    entries_of,
    items_of,
    plain,
    read_only,
)
from cardgen.verbs.card_fields import CardFields


class LiveState:
    """Lends scripts a state that is given as data, and gives their changes back as data.

    `on_moment` is called when a script sets a choice at the top of the state, such as its phase.
    """

    def __init__(
        self,
        shape: shapes.Record,
        data: Mapping[str, Any],
        edition: Edition,
        cards: CardFields,
        on_moment: Callable[[str], None],
        budget: Budget,
    ) -> None:
        self.shape, self.edition, self.cards, self.on_moment = shape, edition, cards, on_moment
        self.count = budget.spend  # a large state makes every step of a play dearer
        self.root = LiveRecord()
        self.root.start(self, shape, data)

    def member(self, group: str, name: str) -> "Member":
        member: Member = self.root.read(group).entries[name]
        return member

    def card(self, id_: str) -> "Card":
        card = Card(id_.removeprefix("rules.").removeprefix("cards."))
        card.path, card.owner, card.cards = id_, self.edition.by_id[id_], self.cards
        return card

    def for_script(self, shape: shapes.Shape, data: Any) -> Any:
        """Returns a value of the state as a script sees it."""
        if data is None:
            return None
        self.count(1)
        match shape:
            case shapes.Choice(group=group) if group:
                return self.member(group, data)
            case shapes.CardId():
                return self.card(data)
            case shapes.ListOf():
                return LiveList(self, shape, data)
            case shapes.MapOf() | shapes.Group():
                return LiveMap(self, shape, data)
            case shapes.Record():
                record = Member(data["name"]) if isinstance(data.get("name"), str) else LiveRecord()
                return record.start(self, shape, data)
        return read_only(data)

    def as_data(self, shape: shapes.Shape, value: Any, name: str) -> Any:
        """Returns a script's value as the state holds it. Raises ScriptError if it does not fit there."""
        wanted, hint = "", None
        self.count(1)
        match shape:
            case shapes.Number():
                if isinstance(value, int) and not isinstance(value, bool):
                    return shape.held(int(value))
                wanted, hint = (
                    "a whole number",
                    "Divide with `//`, which rounds down." if isinstance(value, float) else None,
                )
            case shapes.Flag():
                if isinstance(value, bool):
                    return value
                wanted = "`True` or `False`"
            case shapes.Choice() | shapes.CardId():
                options = shape.names if isinstance(shape, shapes.Choice) else self.edition.card_ids
                if (isinstance(value, str) and value in options) or (value is None and name != shapes.YOU):
                    return plain(value)
                wanted = "one of its options" if isinstance(shape, shapes.Choice) else "cards"
                hint = suggest(str(value), options)
            case shapes.ListOf():
                if (items := items_of(value)) is not None:
                    if len(items) > limits.STATE_VALUES:
                        raise OverBudget(
                            f"`{name}` would grow past {limits.STATE_VALUES:,} entries.", None, "Add fewer."
                        )
                    return tuple(self.as_data(shape.item, item, name) for item in items)
                wanted = "a list"
            case shapes.Group():
                if isinstance(value, LiveMap) and value.shape is shape:
                    self.count(len(value.entries) // 8)
                    return {
                        name: member.data() for name, member in zip(shape.facts, value.entries, strict=True)
                    }
                wanted = "its own members"
            case shapes.MapOf():
                if (entries := entries_of(value)) is not None:
                    return {
                        str(plain(key)): self.as_data(shape.item, each, name) for key, each in entries.items()
                    }
                wanted = "a map"
            case _:
                return (
                    value.data()
                    if isinstance(value, LiveRecord) and isinstance(shape, shapes.Record)
                    else plain(value)
                )
        raise ScriptError(
            f"`{name}` holds {wanted}, not {described(value)}.", None, hint or "Give it such a value."
        )


class LiveRecord(ScriptObject):
    """Something in the state that has named parts. What a player lacks is looked up in `shared`."""

    def start(
        self,
        state: LiveState,
        shape: shapes.Record,
        data: Mapping[str, Any],
        facts: Mapping[str, Any] | None = None,
    ) -> "LiveRecord":
        self._state, self._shape, self._data, self._facts = state, shape, data, facts or {}
        self._used: dict[str, Any] = {}
        self.shared: LiveRecord | None = None
        return self

    @property
    def kind(self) -> str:
        return self._shape.noun

    def names(self) -> Collection[str]:
        if not self._facts and not self.shared:
            return self._shape.fields
        return {*self._shape.fields, *self._facts, *(self.shared.names() if self.shared else ())}

    def read(self, name: str) -> Any:
        if name in self._shape.fields:
            if isinstance(self._shape.fields[name], shapes.Number | shapes.Flag):
                return self._data.get(name)
            if name not in self._used:
                self._used[name] = self._state.for_script(self._shape.fields[name], self._data.get(name))
            return self._used[name]
        if name in self._facts:
            value = self._state.for_script(self._shape.facts[name], self._facts[name])
            return read_only(value.items) if isinstance(value, LiveList) else value
        assert self.shared
        return self.shared.read(name)

    def write(self, name: str, value: Any) -> None:
        if name in self._facts:
            raise ScriptError(
                f"`{name}` is a fixed fact.", None, "To let it change, declare it under `has:`."
            )
        if name not in self._shape.fields:
            if self.shared and name in self.shared.names():
                return self.shared.write(name, value)
            hint = suggest(name, self.names(), "Declare it under `state:`.")
            raise ScriptError(f"This {self.kind} has no `{name}`.", None, hint)
        shape = self._shape.fields[name]
        data = self._state.as_data(shape, value, name)
        self._data = {**self._data, name: data}
        self._refresh(name)
        is_moment = isinstance(shape, shapes.Choice) and (name == shapes.YOU or not shape.group)
        if is_moment and self is self._state.root and data is not None:
            self._state.on_moment(data)
        return None

    def data(self) -> Mapping[str, Any]:
        """Returns its parts as they now stand, with the lists and maps that were changed in place."""
        if not self._used:
            return self._data
        inner = {
            name: self._state.as_data(self._shape.fields[name], value, name)
            for name, value in self._used.items()
            if isinstance(value, LiveList | LiveMap)
            or (isinstance(self._shape.fields[name], shapes.Record) and value is not None)
        }
        return {**self._data, **inner} if inner else self._data

    def load(self, data: Mapping[str, Any]) -> None:
        """Takes on what something else has made of it, so that a script's variables stay true."""
        self._data = data
        for name in list(self._used):
            self._refresh(name)

    def _refresh(self, name: str) -> None:
        value, data = self._used.get(name), self._data.get(name)
        is_part = isinstance(value, LiveList | LiveMap) or isinstance(self._shape.fields[name], shapes.Record)
        if is_part and value is not None and data is not None:
            value.load(data)
        else:
            self._used.pop(name, None)


class Member(str, LiveRecord):
    """A record that has a name, such as a player. In a script it equals that name."""


class Card(str, ScriptObject):
    """A card or rule. In a script it equals its id, and has its fields as attributes."""

    kind = "card"
    path: str  # its key in `Edition.by_id`
    owner: ComposedCard | ComposedRule
    cards: CardFields

    def names(self) -> Collection[str]:
        return self.cards.names

    def read(self, name: str) -> Any:
        return read_only(self.cards.value(self.owner, name))


class LiveList(ScriptList):
    """A pile, or another list in the state."""

    def __init__(self, state: LiveState, shape: shapes.ListOf, data: Collection[Any]) -> None:
        super().__init__([])
        self._state, self.shape = state, shape
        self.load(data)

    def load(self, data: Collection[Any]) -> None:
        is_records = isinstance(self.shape.item, shapes.Record)
        known = {item: item for item in self.items if isinstance(item, Member if is_records else str)}
        self._state.count(len(data) // 4)
        self.items.clear()
        for each in data:
            item = known.get(each.get("name") if is_records else each if isinstance(each, str) else None)  # type: ignore[arg-type]
            if isinstance(item, Member) and is_records:
                item.load(each)
            self.items.append(self._state.for_script(self.shape.item, each) if item is None else item)


class LiveMap(ScriptMap):
    """A group, whose keys are its members, or a map in the state."""

    def __init__(self, state: LiveState, shape: shapes.Group | shapes.MapOf, data: Mapping[str, Any]) -> None:
        super().__init__({}, mutable=isinstance(shape, shapes.MapOf))
        self._state, self.shape = state, shape
        self.load(data)

    def load(self, data: Mapping[str, Any]) -> None:
        known = dict(self.entries)
        self._state.count(len(data) // 4)
        self.entries.clear()
        for key, each in data.items():
            if isinstance(item := known.get(key), LiveRecord | LiveList | LiveMap):
                item.load(each)
            elif isinstance(self.shape, shapes.Group):
                item = Member(key).start(self._state, self.shape.member, each, self.shape.facts[key])
                item.shared = self._state.root if self.shape.name == shapes.PLAYERS else None
            else:
                item = self._state.for_script(self.shape.item, each)
            self.entries[item if isinstance(self.shape, shapes.Group) else key] = item
