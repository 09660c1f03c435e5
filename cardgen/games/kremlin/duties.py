"""Clauses that act later: those queued in the state, and those that stand in the rules."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from cardgen.engine.context import RunContext
from cardgen.engine.ruleset import Ruleset
from cardgen.engine.spec import Refused, Verb
from cardgen.games.kremlin.state import Duty, Politician, State


def owe(state: State, context: RunContext, men: Iterable[Politician], by: str | None = None) -> State:
    return replace(state, owed=(*state.owed, *(Duty(context.clause, man.name, by) for man in men)))


def owed(state: State, ruleset: Ruleset, verb: Verb) -> list[Duty]:
    return [duty for duty in state.owed if ruleset.effects[duty.clause].verb is verb]


def owed_by(name: str, state: State, ruleset: Ruleset, verb: Verb) -> Duty | None:
    return next((duty for duty in owed(state, ruleset, verb) if duty.who == name), None)


def discharged(state: State, ruleset: Ruleset, *verbs: Verb) -> State:
    return replace(state, owed=tuple(d for d in state.owed if ruleset.effects[d.clause].verb not in verbs))


@contextmanager
def following(context: RunContext, verb: Verb) -> Iterator[Mapping[str, Any]]:
    """Act under the edition's clause with this verb, and with its arguments."""
    if not (effect := context.find_clause(verb)):
        raise Refused(f"This play needs a clause with `do: {verb.__name__}`, which the edition lacks.")
    with context.attribute_to(effect.clause.path):
        yield effect.arguments
