"""The Replacement Phase, and the end of the game when it cannot fill the Politburo."""

from dataclasses import replace

from cardgen.engine.context import RunContext
from cardgen.engine.ruleset import Ruleset
from cardgen.games.kremlin.board import (
    active_in,
    listed,
    names,
    room_at,
    seated,
    tier_of,
    tiers,
    vacant_ministries,
)
from cardgen.games.kremlin.chiefs import agreed, pay, win_by_collapse
from cardgen.games.kremlin.duties import discharged, following, owed
from cardgen.games.kremlin.moves import seat
from cardgen.games.kremlin.phases import enter, has_ended, leave
from cardgen.games.kremlin.politicians import oldest
from cardgen.games.kremlin.promotions import offer_promotion, order_nominations, take_promotion
from cardgen.games.kremlin.state import Politician, State
from cardgen.games.kremlin.vocabulary import CANDIDATE, CHIEF, NOBODY, PEOPLE, REPLACEMENT
from cardgen.model.binding import Natural


def promote_as_owed(state: State, context: RunContext) -> State:
    if has_ended(state, context):
        return state
    state = enter(state, context, REPLACEMENT)
    for duty in owed(state, context.ruleset, offer_promotion):
        with context.attribute_to(duty.clause):
            state = take_promotion(state, context, duty)
    for duty in owed(state, context.ruleset, order_nominations):
        state = context.run(context.clause_arguments(duty.clause)["rule"], state)
    return state


def reshuffle(state: State, context: RunContext, *, sp: Natural) -> State:
    ruleset, chiefs = context.ruleset, active_in(CHIEF, state)
    if owed(state, ruleset, order_nominations) or not chiefs:
        return state
    while True:
        movable = [man for man in seated(state, ruleset) if man.at != CHIEF and _moves(man, state, ruleset)]
        question = f"Who is moved by {listed(names(chiefs))}?"
        if (name := context.choose("move", question, [*names(movable), NOBODY])) == NOBODY:
            return state
        origin, targets = state[name].at, _moves(state[name], state, ruleset)
        closed = {office: f"The office of {ruleset.name(office)} is closed." for office in state.closed}
        to = context.choose(
            "move_to", f"Where does {name} go?", {t: ruleset.name(t) for t in targets}, closed
        )
        if not agreed(context, chiefs, f"move {name}"):
            continue
        displaced = [] if to == CANDIDATE else names(state.at(to))
        for mover, target in [(name, to), *((other, origin) for other in displaced)]:
            state = seat(state, context, mover, target)
            if tier_of(origin, ruleset) != tier_of(to, ruleset):
                state = pay(state, context, chiefs, sp)


def _moves(man: Politician, state: State, ruleset: Ruleset) -> list[str]:
    return [
        target
        for tier, seats in enumerate(tiers(ruleset))
        if abs(tier - tier_of(man.at, ruleset)) <= 1
        for target in seats
        if target not in (man.at, CHIEF, *state.closed)
        and (target != CANDIDATE or room_at(target, state, ruleset))
    ]


def progress_by_age(state: State, context: RunContext) -> State:
    ladder = [*tiers(context.ruleset), (PEOPLE,)]
    for tier, seats in enumerate(ladder[:-1]):
        for target in seats:
            while target != CHIEF and (room := room_at(target, state, context.ruleset)):
                if not (pool := next(filter(None, (state.at(*below) for below in ladder[tier + 1 :])), None)):
                    return state
                state = seat(state, context, oldest(pool, context, room).name, target, ", by age")
    return state


def end_if_unfilled(state: State, context: RunContext) -> State:
    state = discharged(state, context.ruleset, offer_promotion, order_nominations)
    if not (vacant := vacant_ministries(state, context.ruleset)):
        return leave(state, context)
    context.say(f"Nobody is left to be {context.ruleset.name(vacant[0])}, so the game ends.")
    state = replace(state, game_over=True)
    if not (state.closed and state.chiefs):
        return state
    with following(context, win_by_collapse):
        winners = tuple(dict.fromkeys(man.controller for man in state.chiefs if man.controller))
        context.say(
            f"The game is won by {listed(names(state.chiefs))}, for {listed(winners) or 'no faction'}."
        )
    return replace(state, winners=winners)
