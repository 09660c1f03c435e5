"""Where DEFCON allows coups and realignments (base 8.1.5, and 8.1.3), and the realignment roll."""

from collections.abc import Mapping

from cardgen.engine.context import RunContext
from cardgen.engine.kinds import Die
from cardgen.engine.spec import Refused
from cardgen.games.twilight_struggle.asking import listed, with_sign
from cardgen.games.twilight_struggle.atlas import MAP, Region, Side, enemy
from cardgen.games.twilight_struggle.board import controlled_neighbours, lead
from cardgen.games.twilight_struggle.state import State
from cardgen.model.binding import Natural


def aim_coup(state: State, context: RunContext, *, closed: dict[Region, Natural]) -> State:
    target = _choose_target(state, context, closed)
    context.say(f"DEFCON {state.defcon} allows a coup in {target}. Resolve it as in the base game.")
    return state.with_player(state.phasing, ops=0)


def close_regions(state: State, context: RunContext, *, closed: dict[Region, Natural]) -> State:
    """The base game's standing rule."""
    regions = map(context.ruleset.name_with_article, _closed_now(state, closed))
    context.say(f"Regions closed to realignment at DEFCON {state.defcon}: {listed(regions)}.")
    return state


def open_regions(state: State, context: RunContext) -> State:
    """Takes the place of `close_regions`."""
    context.say(f"DEFCON {state.defcon} closes no region to realignment.")
    return state


def roll_realignment(state: State, context: RunContext, *, die: Die, bonus: int) -> State:
    side, limit = state.phasing, context.find_clause(close_regions)
    target = _choose_target(state, context, limit.arguments["closed"] if limit else {})
    totals = {roller: _total(state, context, roller, target, die, bonus) for roller in (side, enemy(side))}
    loser = min(totals, key=lambda roller: totals[roller])
    lost = min(totals[enemy(loser)] - totals[loser], state.held(loser, target))
    state = state.with_player(side, ops=max(state.player(side).ops - 1, 0))
    if not lost:
        context.say(f"Nothing changes in {target}.")
        return state
    context.say(
        f"{context.ruleset.name_with_article(loser)} loses {context.ruleset.amount(lost, 'influence')} in {target}."
    )
    return state.with_influence(loser, target, state.held(loser, target) - lost)


def _total(state: State, context: RunContext, side: Side, target: str, die: int, bonus: int) -> int:
    reasons = controlled_neighbours(state, context.ruleset, side, target)
    reasons += ["its lead"] if lead(state, side, target) > 0 else []
    face = context.roll(die, f"{context.ruleset.name_with_article(side)} in {target}")
    added = f", with {with_sign(bonus * len(reasons))} for {listed(reasons)}" if reasons else ""
    context.say(f"{context.ruleset.name_with_article(side)} rolls {face} in {target}{added}.")
    return face + bonus * len(reasons)


def _closed_now(state: State, closed: Mapping[str, int]) -> list[str]:
    return [region for region, level in closed.items() if state.defcon <= level]


def _choose_target(state: State, context: RunContext, closed: Mapping[str, int]) -> str:
    regions, foe, the = _closed_now(state, closed), enemy(state.phasing), context.ruleset.name_with_article
    countries, barred = context.ruleset.value(MAP), {}
    for name, country in countries.items():
        if country.region in regions:
            barred[name] = f"DEFCON {state.defcon} closes {the(country.region)}, where {name} lies."
        elif not state.held(foe, name):
            barred[name] = f"{name} holds no influence of {the(foe)}."
    if not (legal := [name for name in countries if name not in barred]):
        shut = f" DEFCON {state.defcon} closes {listed(map(the, regions))}." if regions else ""
        raise Refused(f"No country can be the target: no open region holds influence of {the(foe)}.{shut}")
    return context.choose("target", "Which country is the target?", legal, barred=barred)
