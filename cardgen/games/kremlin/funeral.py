"""The Funeral Commission Phase."""

from cardgen.engine.context import RunContext
from cardgen.games.kremlin.board import first_active, names, tiers
from cardgen.games.kremlin.chiefs import poll, wait_for_both_to_go
from cardgen.games.kremlin.duties import following
from cardgen.games.kremlin.moves import add_stress, seat
from cardgen.games.kremlin.phases import enter, has_ended, leave
from cardgen.games.kremlin.state import State
from cardgen.games.kremlin.vocabulary import CHIEF, FUNERAL, Offices
from cardgen.model.binding import Natural

YEA, NAY = "yea", "nay"


def elect_chief(state: State, context: RunContext, *, by: Offices, votes: Natural, sp: Natural) -> State:
    if has_ended(state, context):
        return state
    state = enter(state, context, FUNERAL)
    if state.closed and len(state.chiefs) == 1:
        with following(context, wait_for_both_to_go):
            context.say(f"{state.chiefs[0].name} remains, so no successor is nominated.")
    elif state.chiefs:
        context.say(f"The office of {context.ruleset.name(CHIEF)} is held, so no commission meets.")
    elif chairs := first_active(by, state):
        state = _election(state, context, chairs[0].name, votes, sp)
    else:
        context.say("Nobody is active to chair the commission, so the office stays vacant.")
    return leave(state, context)


def _election(state: State, context: RunContext, chair: str, needed: int, sp: int) -> State:
    by_level = (
        [man.name for man in state.at(*seats) if man.is_member and man.name != chair]
        for seats in tiers(context.ruleset)
    )
    field = next(filter(None, by_level), [])
    for _attempt in ("first choice", "a dissenter"):
        if not field:
            break
        nominee = context.choose("nominee", f"Whom does {chair} nominate?", field)
        context.say(f"{chair} nominates {nominee}.")
        ballots = poll(state, context, "ballot", f"the nomination of {nominee}", (YEA, NAY))
        dissenters = [man for man in state.politicians if ballots.get(man.name) == NAY]
        if len(dissenters) < needed:
            return seat(state, context, nominee, CHIEF)
        state = add_stress(state, context, chair, sp)
        field = [name for name in names(dissenters) if name not in (chair, nominee)]
    return seat(state, context, chair, CHIEF)
