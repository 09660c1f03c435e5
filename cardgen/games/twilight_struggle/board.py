"""Who leads and who controls where."""

from cardgen.engine.ruleset import Ruleset
from cardgen.games.twilight_struggle.atlas import MAP, Side, enemy
from cardgen.games.twilight_struggle.state import State


def lead(state: State, side: Side, country: str) -> int:
    return state.held(side, country) - state.held(enemy(side), country)


def controls(state: State, ruleset: Ruleset, side: Side, country: str) -> bool:
    """Base rule 2.1.7. Influence is never negative, so a large enough lead is also enough influence."""
    return lead(state, side, country) >= ruleset.value(MAP)[country].stability


def controlled_neighbours(state: State, ruleset: Ruleset, side: Side, country: str) -> list[str]:
    """Their printed names. The side's own superpower counts as one."""
    here = ruleset.value(MAP)[country]
    names = [there for there in here.neighbours if controls(state, ruleset, side, there)]
    return [*names, f"the adjacent {ruleset.name(side)}"] if here.superpower == side else names
