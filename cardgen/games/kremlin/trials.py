"""The Spy Investigation Phase."""

from cardgen.engine.context import RunContext
from cardgen.engine.spec import Refused
from cardgen.games.kremlin.board import first_active, listed, names, seated
from cardgen.games.kremlin.chiefs import agreed, pay, poll
from cardgen.games.kremlin.coup import SUICIDE, roll_parity
from cardgen.games.kremlin.duties import discharged, following, owed, owed_by
from cardgen.games.kremlin.indictments import (
    INDICTMENTS,
    age_on_acquittal,
    bind_votes,
    lighten_sentence,
    order_trials,
    suicide_after_trials,
    trials_due,
)
from cardgen.games.kremlin.moves import add_stress, retire_as_usual, send
from cardgen.games.kremlin.phases import after, completed, enter, has_ended, leave
from cardgen.games.kremlin.state import Politician, State
from cardgen.games.kremlin.vocabulary import NOBODY, SIBERIA, SPY, WALL, Offices
from cardgen.model.binding import Natural

GUILTY, INNOCENT = "guilty", "innocent"


def hold_trial(state: State, context: RunContext, *, by: Offices) -> State:
    if has_ended(state, context):
        return state
    state = enter(state, context, SPY)
    due = trials_due(state, context.ruleset)
    for duty in owed(state, context.ruleset, order_trials):
        if duty not in due:
            with context.attribute_to(duty.clause):
                context.say(f"The trial of {duty.who} lapses.")
    if due:
        state = discharged(_forced_trials(state, context), context.ruleset, *INDICTMENTS)
    else:
        state = _ordinary_trial(discharged(state, context.ruleset, *INDICTMENTS), context, by)
    return leave(state, context)


def reach_verdict(state: State, context: RunContext, *, votes: Natural, sp: Natural) -> State:
    """Stands for every trial; `_try` reads its arguments."""
    return state


def _forced_trials(state: State, context: RunContext) -> State:
    before = state
    for duty in trials_due(state, context.ruleset):
        with context.attribute_to(duty.clause):
            state = _try(state, context, duty.who, [state[str(duty.by)]])
    at_risk = owed(state, context.ruleset, suicide_after_trials)
    guilty = {
        before[duty.who].at: duty.who
        for duty in at_risk
        if before[duty.who].is_member and not state[duty.who].is_member
    }
    if not guilty:
        return state
    with context.attribute_to(at_risk[0].clause):
        if name := guilty.get(roll_parity(context, **context.clause_arguments(at_risk[0].clause))):
            return send(state, context, name, WALL, SUICIDE)
        context.say("He was not found guilty, so nobody dies.")
    return state


def _ordinary_trial(state: State, context: RunContext, line: Offices) -> State:
    if prosecutors := first_active(line, state):
        suspects = [man for man in seated(state, context.ruleset) if man.suspicion and man not in prosecutors]
        question = f"Who is put on trial by {listed(names(prosecutors))}?"
        accused = context.choose("accused", question, [*names(suspects), NOBODY])
        if accused != NOBODY and agreed(context, prosecutors, f"try {accused}"):
            return _try(state, context, accused, prosecutors)
    context.say("No trial is held.")
    return state


def _try(state: State, context: RunContext, accused: str, prosecutors: list[Politician]) -> State:
    ruleset = context.ruleset
    context.say(f"{accused} is tried by {listed(names(prosecutors))}.")
    state = state.with_man(accused, suspicion=0)
    with following(context, reach_verdict) as usual:
        if context.confirm("alibi", f"Does an Alibi card clear {accused}?"):
            context.say(f"An Alibi card clears {accused}.")
            acquitted = True
        else:
            bound = [duty.who for duty in owed(state, ruleset, bind_votes)]
            votes = poll(state, context, "vote", f"the guilt of {accused}", (GUILTY, INNOCENT), bound)
            acquitted = list(votes.values()).count(INNOCENT) >= usual["votes"]
        context.say(f"{accused} is {'acquitted' if acquitted else 'found guilty'}.")
        if not acquitted:
            if duty := owed_by(accused, state, ruleset, lighten_sentence):
                with context.attribute_to(duty.clause):
                    return send(state, context, accused, context.clause_arguments(duty.clause)["to"])
            return send(state, context, accused, SIBERIA)
        for duty in owed(state, ruleset, age_on_acquittal):
            with context.attribute_to(duty.clause):
                return add_stress(state, context, duty.who, context.clause_arguments(duty.clause)["sp"])
        return pay(state, context, prosecutors, usual["sp"])


def investigate(state: State, context: RunContext, *, sp: Natural) -> State:
    """Other business of the phase: it may precede or follow the trial, but never a forced one."""
    if has_ended(state, context):
        return state
    if due := trials_due(state, context.ruleset):
        raise Refused(f"The trial of {due[0].who} comes before any other business.")
    state = (
        completed(state, context.ruleset)
        if state.phase == after(SPY, context.ruleset)
        else enter(state, context, SPY)
    )
    with following(context, hold_trial) as line:
        prosecutors = first_active(line["by"], state)
    if not prosecutors:
        raise Refused("Nobody who could investigate is active.")
    others = [man for man in seated(state, context.ruleset) if man not in prosecutors]
    man = state[context.choose("investigate", "Whose investigation is opened or closed?", names(others))]
    action = f"{'close the' if man.suspicion else 'open an'} investigation of {man.name}"
    if not agreed(context, prosecutors, action):
        return state
    context.say(f"{man.name} {'loses his' if man.suspicion else 'takes a'} “?”.")
    state = state.with_man(man.name, suspicion=int(not man.suspicion))
    return retire_as_usual(pay(state, context, prosecutors, sp), context)
