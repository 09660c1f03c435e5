"""Moving from phase to phase."""

from dataclasses import replace

from cardgen.engine.context import RunContext
from cardgen.engine.ruleset import Ruleset
from cardgen.engine.spec import Refused
from cardgen.games.kremlin.chiefs import with_coup_implied
from cardgen.games.kremlin.moves import retire_as_usual
from cardgen.games.kremlin.politicians import with_cards_implied
from cardgen.games.kremlin.state import State
from cardgen.games.kremlin.vocabulary import CHIEF, FUNERAL, PHASE_ORDER, PURGE, REPLACEMENT


def completed(state: State, ruleset: Ruleset) -> State:
    """With all that a short state leaves to be understood."""
    return with_cards_implied(with_coup_implied(state, ruleset), ruleset)


def after(phase: str, ruleset: Ruleset) -> str:
    order = ruleset.value(PHASE_ORDER)
    return order[(order.index(phase) + 1) % len(order)]


def has_ended(state: State, context: RunContext) -> bool:
    if state.game_over:
        context.say("The game is over.")
        context.stop()
    return state.game_over


def enter(state: State, context: RunContext, phase: str) -> State:
    """Phases may be passed over, but not one that has something to settle."""
    ruleset, passed = context.ruleset, state.phase
    while passed != phase:
        for owed in ruleset.engine.pending(state, ruleset):
            if owed.phase == passed:
                raise Refused(f"The {ruleset.name(passed)} comes first. {owed.text}")
        if passed == FUNERAL and phase == REPLACEMENT and not state.chiefs:
            raise Refused(f"There is no {ruleset.name(CHIEF)}, so the {ruleset.name(FUNERAL)} comes first.")
        passed = after(passed, ruleset)
    return replace(completed(state, ruleset), phase=phase, purge=state.purge if phase == PURGE else None)


def leave(state: State, context: RunContext) -> State:
    if state.game_over:
        return state
    return replace(retire_as_usual(state, context), phase=after(state.phase, context.ruleset), purge=None)
