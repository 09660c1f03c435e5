"""Effects that act later: those that wait in the state's `owed`, and those that last in a pile."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from string import Template
from typing import Any, NamedTuple, TypeVar

from cardgen.engine.ruleset import Pending, Refused, Ruleset
from cardgen.markup.plain import to_plain
from cardgen.model import shapes
from cardgen.model.binding import Natural
from cardgen.model.verbs import Amount, Call, NestedEffect, effects_in
from cardgen.script.errors import Budget

S = TypeVar("S")
YOUR_TURN = "your turn"


@dataclass(frozen=True)
class Owed:
    """Something that a clause or sentence has put off.

    With `until`, it is the clause's nested effect number `part`, and runs for `who` when that moment comes.
    Without, a verb of the game's engine settles it, and says what `who` and `by` mean.
    """

    clause: str
    who: str = ""
    by: str | None = None
    until: str | None = None
    part: Natural | None = None


class Lasting(NamedTuple):
    """An effect of a card that lies in the pile which the effect names. `who` owns the pile, if anyone."""

    card: str
    who: str
    clause: str
    text: str
    call: Call
    on: str


def owed_in(state: Any) -> tuple[Owed, ...]:
    return tuple(
        state.get(shapes.OWED, ()) if isinstance(state, Mapping) else getattr(state, shapes.OWED, ())
    )


def with_owed(state: S, owed: Iterable[Owed]) -> S:
    """Returns the state with another queue. A declared state leaves an empty one out."""
    queue = tuple(owed)
    if isinstance(state, Mapping):
        others = {key: value for key, value in state.items() if key != shapes.OWED}
        return {**others, shapes.OWED: queue} if queue else others  # type: ignore[return-value]
    if not hasattr(state, shapes.OWED):
        raise Refused("This engine's state has no `owed`, so no effect can wait.")
    return replace(state, owed=queue)  # type: ignore[type-var]


def defer(state: S, *owed: Owed) -> S:
    return with_owed(state, (*owed_in(state), *owed))


def take_due(state: S, moment: str) -> tuple[S, list[Owed]]:
    """Returns the state without what waits for this moment, and what that is."""
    due = [owed for owed in owed_in(state) if owed.until == moment]
    return (
        with_owed(state, (owed for owed in owed_in(state) if owed.until != moment)) if due else state
    ), due


def effect_of(owed: Owed, ruleset: Ruleset) -> NestedEffect:
    """Returns the effect that waits. Raises Refused if the game has no such effect."""
    for place, effect in enumerate(effects_in(ruleset.calls_at(owed.clause)), 1):
        if place == (owed.part or 1):
            return effect
    raise Refused(f"The state owes an effect of `{owed.clause}`, which this edition lacks.")


def owner_of(path: str) -> str:
    return path.rpartition(".")[0]


def moment_name(moment: str, ruleset: Ruleset) -> str:
    name = ruleset.name(moment)
    return ruleset.phrase("turn_of", who=name[:1].upper() + name[1:]) if _is_player(moment, ruleset) else name


def _is_player(name: str, ruleset: Ruleset) -> bool:
    players = ruleset.edition.state and shapes.groups_of(ruleset.edition.state).get(shapes.PLAYERS)
    return bool(players and name in players.facts)


def lasting_effects(state: Any, ruleset: Ruleset, budget: Budget | None = None) -> list[Lasting]:
    """Returns the lasting effects that hold now, one for each copy of a card."""
    known, found = _lasting_by_card(ruleset), list[Lasting]()
    for who, pile, cards in _piles(ruleset.edition.state, state) if known and ruleset.edition.state else ():
        for card in cards:
            effects = known.get((card, pile), ())
            found += [each._replace(who=who) for each in effects]
            if budget and effects:
                budget.spend(len(effects))
        if budget:
            budget.spend(1 + len(cards) // 8)
    return found


@lru_cache(maxsize=4)
def _lasting_by_card(ruleset: Ruleset) -> dict[tuple[str, str], list[Lasting]]:
    """Returns the lasting effects that each card has in each pile."""
    found: dict[tuple[str, str], list[Lasting]] = {}
    verbs = {name: verb.definition.stands for name, verb in ruleset.edition.verbs.items()}
    for card in ruleset.edition.cards if any(verbs.values()) else ():
        parts = [(f"{card.id}.{n}", each.text, each.calls) for n, each in enumerate(card.sentences, 1)]
        parts += [(each.path, to_plain(each.full), each.calls) for each in card.clauses if each.calls]
        for path, text, call in ((path, text, call) for path, text, calls in parts for call in calls):
            if stands := verbs.get(call.verb):
                effect = Lasting(card.id, "", path, text, call, filled(stands.on, call))
                found.setdefault((card.id, filled(stands.in_, call)), []).append(effect)
    return found


def lasting_pile(ruleset: Ruleset, path: str) -> str:
    """Returns the pile in which a clause or sentence lasts, or nothing if it is no lasting effect."""
    for call in ruleset.calls_at(path):
        if (verb := ruleset.edition.verbs.get(call.verb)) and verb.definition.stands:
            return filled(verb.definition.stands.in_, call)
    return ""


def filled(pattern: str, call: Call) -> str:
    """Returns a lasting verb's `in` or `on`, with each slot as the name that the call gives it."""
    names = {key: value.name if isinstance(value, Amount) else value for key, value in call.arguments}
    return Template(pattern).safe_substitute(names)


def _piles(shape: shapes.Record, state: Mapping[str, Any]) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    for name, part in shape.fields.items():
        if shapes.is_pile(part):
            yield "", name, state[name]
        elif isinstance(part, shapes.Group):
            for member, own in state[name].items():
                who = member if name == shapes.PLAYERS else ""
                yield from ((who, pile, cards) for _, pile, cards in _piles(part.member, own))


def lasting_at(moment: str, state: Any, ruleset: Ruleset, budget: Budget) -> list[Lasting]:
    """Returns the lasting effects that act at a moment. A player's turn is the moment of that name."""
    is_turn = _is_player(moment, ruleset)
    return [
        each
        for each in lasting_effects(state, ruleset, budget)
        if each.on == moment or (is_turn and each.on == YOUR_TURN and each.who in ("", moment))
    ]


def pending(state: Any, ruleset: Ruleset) -> list[Pending]:
    """Returns all that is still to happen: what the engine owes, what waits, and what lasts."""
    found = list(ruleset.engine.pending(state, ruleset))
    for owed in (owed for owed in owed_in(state) if owed.until):
        text = effect_of(owed, ruleset).text
        found.append(Pending(owed.until or "", f"{text[:1].upper()}{text[1:]}.", owed.clause, owed.who))
    return found + [Pending(e.on, e.text, e.clause, e.who) for e in lasting_effects(state, ruleset)]
