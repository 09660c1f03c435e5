"""What Card 68 asks of the next Spy Investigation Phase. trials.py carries it out."""

from typing import Literal

from cardgen.engine.context import RunContext
from cardgen.engine.kinds import Die
from cardgen.engine.ruleset import Ruleset
from cardgen.games.kremlin.board import listed, names
from cardgen.games.kremlin.duties import owe, owed, owed_by
from cardgen.games.kremlin.moves import holders
from cardgen.games.kremlin.state import Duty, Politician, State
from cardgen.games.kremlin.vocabulary import Office, Offices, Place
from cardgen.model.binding import Natural


def order_trials(
    state: State, context: RunContext, *, phase: Literal["spy_investigation_phase"], by: Office, who: Offices
) -> State:
    for prosecutor in holders(state, context, [by]):
        if accused := list(holders(state, context, who)):
            context.say(
                f"{prosecutor.name} must try {listed(names(accused))} in the {context.ruleset.name(phase)}."
            )
            state = owe(state, context, accused, prosecutor.name)
    return state


def bind_votes(state: State, context: RunContext, *, who: Offices) -> State:
    if not (owed(state, context.ruleset, order_trials) and state.at(*who)):
        return state
    context.say(f"{listed(names(state.at(*who)))} must vote Guilty.")
    return owe(state, context, state.at(*who))


def free_votes(state: State, context: RunContext, *, who: Offices) -> State:
    if owed(state, context.ruleset, order_trials) and state.at(*who):
        context.say(f"{listed(names(state.at(*who)))} may vote either way.")
    return state


def lighten_sentence(state: State, context: RunContext, *, who: Offices, to: Place) -> State:
    return owe(state, context, _accused(state, context, *who))


def age_on_acquittal(state: State, context: RunContext, *, who: Office, sp: Natural) -> State:
    return owe(state, context, state.at(who)) if owed(state, context.ruleset, order_trials) else state


def suicide_after_trials(state: State, context: RunContext, *, die: Die, even: Office, odd: Office) -> State:
    return owe(state, context, _accused(state, context, even, odd))


def _accused(state: State, context: RunContext, *offices: str) -> list[Politician]:
    return [man for man in state.at(*offices) if owed_by(man.name, state, context.ruleset, order_trials)]


def trials_due(state: State, ruleset: Ruleset) -> list[Duty]:
    """A trial lapses if the accused is gone, or if the man who must hold it cannot."""
    return [
        duty
        for duty in owed(state, ruleset, order_trials)
        if duty.by and state[duty.by].is_active and state[duty.who].is_member
    ]


INDICTMENTS = (order_trials, bind_votes, lighten_sentence, age_on_acquittal, suicide_after_trials)
