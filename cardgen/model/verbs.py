"""A game's own verbs: as they are typed under `verbs:`, and as sentences and clauses use them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple, TypeAlias

from cardgen.diagnostics import Span
from cardgen.model.prose import Prose
from cardgen.model.tree import EMPTY, NOWHERE, Text


@dataclass(frozen=True, kw_only=True)
class Standing:
    """When a verb acts by itself, for as long as its card lies in a pile."""

    in_: Annotated[Text, "The pile, or the slot of an argument that names it."]
    on: Annotated[Text, "The moment or amount at which it acts, or the slot of an argument that names it."]


@dataclass(frozen=True, kw_only=True)
class VerbDefinition:
    """Something that a card or rule can do: its phrases, and the script behind them."""

    takes: Annotated[dict[Text, Text | tuple[Text, ...]], "Each argument, and its type."] = field(
        default_factory=dict
    )
    full: Annotated[Text, "Its phrase, with a slot for each argument."] = EMPTY
    short: Annotated[Text, "Its phrase in short texts."] = EMPTY
    also: Annotated[tuple[Text, ...], "Further phrases that mean the same."] = ()
    does: Annotated[Text, "Its script. A verb with none is left to the players."] = EMPTY
    stands: Annotated[Standing | None, "Makes it a lasting effect."] = None
    needs: Annotated[tuple[Text, ...], "Piles and groups that the state must have."] = ()
    span: Span = NOWHERE


ArgumentKind = Literal[
    "number",
    "die",
    "range",
    "amount",
    "counter",
    "pile",
    "card",
    "rule",
    "moment",
    "effect",
    "term",
    "member",
]


class ArgumentType(NamedTuple):
    """What an argument may be. `of` is a term's kind or a member's group."""

    kind: ArgumentKind
    of: str = ""
    is_list: bool = False

    def __str__(self) -> str:
        return f"list of {self.of or self.kind}" if self.is_list else self.of or self.kind


class Amount(NamedTuple):
    """So much of one of the state's numbers, as in "2 coins"."""

    name: str
    number: int


class Dice(NamedTuple):
    """Some dice that are rolled and added up, as in "2d6"."""

    number: int
    sides: int


class Signed(int):
    """A number that was typed with a plus sign, and is printed with it."""


OPEN_END = 10**9  # where "4 or more" stops, and "4 or less" starts


class Call(NamedTuple):
    """One use of a verb, with its arguments in the order of `takes`."""

    verb: str
    arguments: tuple[tuple[str, "Argument"], ...] = ()


class ManualCall(Call):
    """A call of a verb that has no script. `text` is what the players are to do."""

    text = ""


class NestedEffect(tuple[Call, ...]):
    """The value of an `effect` argument: calls to make in order. `text` is how it was worded."""

    text = ""


Argument: TypeAlias = "int | str | range | Amount | Dice | NestedEffect | tuple[Argument, ...]"


def manual_call(call: Call, text: str) -> ManualCall:
    manual = ManualCall(*call)
    manual.text = text
    return manual


def nested_effect(calls: Iterable[Call], text: str = "") -> NestedEffect:
    effect = NestedEffect(calls)
    effect.text = text
    return effect


def effects_in(calls: Iterable[Call]) -> Iterator[NestedEffect]:
    """Yields every effect inside these calls, in reading order."""
    for call in calls:
        for _, argument in call.arguments:
            for item in argument if type(argument) is tuple else (argument,):
                if isinstance(item, NestedEffect):
                    yield item
                    yield from effects_in(item)


def all_calls(calls: tuple[Call, ...]) -> Iterator[Call]:
    """Yields these calls and all that are inside them."""
    yield from calls
    for effect in effects_in(calls):
        yield from effect


@dataclass(frozen=True, kw_only=True)
class ComposedVerb:
    """A verb as one edition has it. Its phrases have their other slots filled, and keep its arguments'."""

    name: Text
    takes: dict[str, ArgumentType]
    full: Prose
    short: Prose
    also: tuple[Prose, ...]
    definition: VerbDefinition
    is_standard: bool


class Sentence(NamedTuple):
    """A sentence of a card or rule, and what it does. It has no `calls` if it matches no phrase."""

    text: str
    calls: tuple[Call, ...]
    span: Span
