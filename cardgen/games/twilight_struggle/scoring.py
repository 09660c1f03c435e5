"""A Scoring Card, whose net score is an input, and the Ops that it can give its player (10.1.2)."""

from dataclasses import replace

from cardgen.engine.context import RunContext
from cardgen.games.twilight_struggle.asking import choose_named
from cardgen.games.twilight_struggle.atlas import SIDES, enemy
from cardgen.games.twilight_struggle.facts import BOUNDS
from cardgen.games.twilight_struggle.state import State, signed
from cardgen.model.binding import Natural


def score_region(state: State, context: RunContext) -> State:
    answer = choose_named(context, "favours", "Whom does the region's net score favour?", (*SIDES, "nobody"))
    if not (side := next((side for side in SIDES if side == answer), None)):
        context.say("The region is level, so nobody scores.")
        return replace(state, scored=0)
    points = context.number("points", "By how many VP?", range(1, context.ruleset.value(BOUNDS).most_vp + 1))
    context.say(f"{context.ruleset.name_with_article(side)} scores {context.ruleset.amount(points, 'vp')}.")
    return replace(state, vp=state.vp + signed(side, points), scored=signed(side, points))


def grant_ops(state: State, context: RunContext, *, ops: Natural, least_vp: Natural) -> State:
    side = state.phasing
    if signed(enemy(side), state.scored) < least_vp:
        return state
    context.say(
        f"{context.ruleset.name_with_article(side)} played the card, so it may spend {context.ruleset.amount(ops, 'ops')} at once."
    )
    return state.with_player(side, ops=ops)
