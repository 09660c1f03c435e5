"""Purges and assassinations."""

from dataclasses import replace

from cardgen.engine.context import RunContext
from cardgen.engine.kinds import Die
from cardgen.engine.spec import Refused
from cardgen.games.kremlin.board import active_in, first_active, listed, names, seated, tier_of
from cardgen.games.kremlin.chiefs import agreed, pay, pick_victim
from cardgen.games.kremlin.duties import following
from cardgen.games.kremlin.moves import retire_as_usual, send
from cardgen.games.kremlin.phases import completed, enter, has_ended, leave
from cardgen.games.kremlin.state import Politician, Purge, State
from cardgen.games.kremlin.vocabulary import LEVELS, NOBODY, PURGE, SIBERIA, WALL, Offices
from cardgen.model.binding import Natural


def announce_purge(state: State, context: RunContext, *, by: Offices) -> State:
    if has_ended(state, context):
        return state
    state = enter(state, context, PURGE)
    if state.purge:
        return state
    if purgers := first_active(by, state):
        who = listed(names(purgers))
        others = [man for man in seated(state, context.ruleset) if man.at != purgers[0].at]
        target = pick_victim(
            state, context, "purge_target", f"Who is the target of a purge by {who}?", others
        )
        if target != NOBODY and agreed(context, purgers, f"purge {target}"):
            context.say(f"A purge of {target} is announced by {who}.")
            return replace(state, purge=Purge(target, purgers[0].name))
    context.say("No purge is attempted.")
    return leave(state, context)


def roll_purge(
    state: State, context: RunContext, *, die: Die, bonus: Natural, success_sp: Natural, failure_sp: Natural
) -> State:
    if not (purge := state.purge):
        return state
    if purge.rolled:
        raise Refused("The die has already been rolled for this purge.")
    victim = state[purge.target]
    needed = list(context.ruleset.value(LEVELS).values())[tier_of(victim.at, context.ruleset)].purge_number
    roll = context.roll(die, f"the purge of {victim.name}")
    total = roll + bonus * victim.sanatorium
    shown = f"{roll} + {bonus}" if victim.sanatorium else str(roll)
    context.say(
        f"The roll is {shown} against {needed}: the purge {'succeeds' if total >= needed else 'fails'}."
    )
    if total >= needed:
        return succeed(state, context, purge, success_sp)
    return leave(pay(state, context, _purgers(state, context, purge), failure_sp), context)


def succeed(state: State, context: RunContext, purge: Purge, sp: int) -> State:
    """The phase stays open, as the purger may go on."""
    state = pay(state, context, _purgers(state, context, purge), sp)
    return replace(retire_as_usual(send(state, context, purge.target, SIBERIA), context), purge=None)


def _purgers(state: State, context: RunContext, purge: Purge) -> list[Politician]:
    if purge.by:
        return active_in(state[purge.by].at, state)
    with following(context, announce_purge) as line:
        return first_active(line["by"], state, but=purge.target)


def assassinate(state: State, context: RunContext) -> State:
    """The cards that do this are not in the kit, so the result is an input."""
    if has_ended(state, context):
        return state
    state = completed(state, context.ruleset)
    victim = pick_victim(
        state, context, "victim", "At whom is the attempt aimed?", seated(state, context.ruleset)
    )
    if victim == NOBODY or not context.confirm("killed", f"Does the attempt kill {victim}?"):
        context.say("Nobody is killed.")
        return state
    if state.purge and victim in (state.purge.target, state.purge.by):
        state = replace(state, purge=None)
    return send(state, context, victim, WALL, "is killed and goes")
