"""The shape of a game's state: which numbers, flags, choices, piles and groups it has."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

PLAYERS = "players"  # the group that `you` and `others` belong to
YOU = "you"
OWED = "owed"
NONE = "none"


@dataclass(frozen=True)
class Number:
    """A whole number that is held within its bounds."""

    start: int = 0
    low: int | None = None
    high: int | None = None

    def held(self, number: int) -> int:
        number = number if self.low is None else max(number, self.low)
        return number if self.high is None else min(number, self.high)


@dataclass(frozen=True)
class Flag:
    """Something that is true or false."""

    start: bool = False


@dataclass(frozen=True)
class Choice:
    """One of some names, or nothing. With a `group`, the names are its members."""

    options: tuple[str, ...]
    start: str | None = None
    group: str = ""

    @cached_property
    def names(self) -> dict[str, None]:
        """The options, for quick look-up in a large group."""
        return dict.fromkeys(self.options)


@dataclass(frozen=True)
class CardId:
    """One of the game's cards, or nothing."""

    start: None = None


@dataclass(frozen=True)
class Anything:
    """A value whose shape is not known before a script runs."""

    start: None = None


@dataclass(frozen=True)
class ListOf:
    """An ordered list. A list of cards is a pile."""

    item: "Shape"
    start: tuple[str, ...] = ()


@dataclass(frozen=True)
class MapOf:
    """A map with any keys. Only the states of engines in Python have these."""

    item: "Shape"
    start: None = None


@dataclass(frozen=True, eq=False)
class Record:
    """Something with named parts. `fields` can change in play, and `facts` cannot."""

    noun: str
    fields: Mapping[str, "Shape"] = field(default_factory=dict)
    facts: Mapping[str, "Shape"] = field(default_factory=dict)

    @property
    def start(self) -> dict[str, Any]:
        return {name: shape.start for name, shape in self.fields.items()}


@dataclass(frozen=True, eq=False)
class Group:
    """Named things that are all alike, such as players. Each member has its facts, and its own starts."""

    name: str
    member: Record
    facts: Mapping[str, Mapping[str, Any]]
    starts: Mapping[str, Mapping[str, Any]]

    @property
    def start(self) -> dict[str, Any]:
        return {name: {**self.member.start, **self.starts.get(name, {})} for name in self.facts}


Shape: TypeAlias = Number | Flag | Choice | CardId | Anything | ListOf | MapOf | Record | Group


def is_pile(shape: Shape) -> bool:
    return isinstance(shape, ListOf) and isinstance(shape.item, CardId)


def groups_of(state: Record) -> dict[str, Group]:
    return {name: shape for name, shape in state.fields.items() if isinstance(shape, Group)}


def your_fields(state: Record) -> dict[str, Shape]:
    """Returns what `you.NAME` reaches: a player's own parts, and else those that all players share."""
    players = groups_of(state).get(PLAYERS)
    shared = {name: shape for name, shape in state.fields.items() if not isinstance(shape, Group)}
    return shared | dict(players.member.fields if players else {})
