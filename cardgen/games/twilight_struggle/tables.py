"""The computed tables. Chances come from running the cards' own clauses on every roll."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from cardgen.engine.context import RunContext
from cardgen.engine.play import odds
from cardgen.engine.ruleset import Effect, Ruleset
from cardgen.engine.spec import Value
from cardgen.games.twilight_struggle.asking import faces_text, with_sign
from cardgen.games.twilight_struggle.facts import BOUNDS, OTHER, SPACE_TRACK
from cardgen.games.twilight_struggle.space import catch_up, roll_for_box
from cardgen.games.twilight_struggle.state import Player, State, War
from cardgen.games.twilight_struggle.wars import (
    attack_from_unstable,
    invade_unstable,
    roll_for_war,
    unstable,
    unstable_neighbours,
    war_in,
)
from cardgen.model.engine_results import Grid

NOTHING = "—"


@dataclass(frozen=True, kw_only=True)
class Heads:
    war: str
    box: str
    ops: str
    roll: str
    base: str
    variant: str
    target: str
    attackers: str


HEADS: Value[Heads] = Value("column_heads", Heads)


def war_chance(ruleset: Ruleset, roll: Effect, modifier: int) -> Fraction:
    start = replace(_blank(ruleset), war=War(side="ussr", target="", modifier=modifier))
    chances = odds(ruleset, lambda context: war_in(roll.verb(start, context, **roll.arguments)).won)
    return chances.get(True, Fraction())


def expected_attempts(ruleset: Ruleset, box: int, variant: bool) -> Fraction | None:
    """None if the box can never be reached. The variant runs its whole rule, the base game only the roll."""
    if not (roll := next(iter(ruleset.clauses_with_verb(roll_for_box)), None)):
        return None

    def reaches(context: RunContext, failures: int) -> bool:
        start = replace(
            _blank(ruleset), in_play=OTHER, ussr=Player(space_box=box - 1, space_failures=failures)
        )
        end = (
            context.run(roll.clause.owner, start) if variant else roll.verb(start, context, **roll.arguments)
        )
        return end.ussr.space_box == box

    def success(failures: int) -> Fraction:
        card = {"ops": [str(ruleset.value(SPACE_TRACK)[box].ops)]}
        return odds(ruleset, partial(reaches, failures=failures), card).get(True, Fraction())

    if not variant:
        # Every attempt is alike, so the wait is geometric.
        return 1 / chance if (chance := success(0)) else None
    expected, still_trying, failures = Fraction(), Fraction(1), 0
    while still_trying:
        expected += still_trying
        still_trying *= 1 - success(failures)
        failures += 1
    return expected


def war_odds(ruleset: Ruleset) -> Grid:
    """A column for each modifier, down to the first at which no war can be won."""
    rolls = ruleset.clauses_with_verb(roll_for_war)
    columns: list[list[Fraction]] = []
    while not columns or any(columns[-1]):
        columns.append([war_chance(ruleset, roll, -len(columns)) for roll in rolls])
    rows = zip(rolls, *columns, strict=True)
    return Grid(
        (ruleset.value(HEADS).war, *(with_sign(-step) for step in range(len(columns)))),
        tuple((ruleset.name(roll.clause.owner), *map(_chance, chances)) for roll, *chances in rows),
    )


def space_attempts(ruleset: Ruleset) -> Grid:
    heads = ruleset.value(HEADS)
    games = {False: heads.base} | ({True: heads.variant} if ruleset.clauses_with_verb(catch_up) else {})
    return Grid(
        (heads.box, heads.ops, heads.roll, *games.values()),
        tuple(
            (
                str(n),
                str(box.ops),
                faces_text(box.roll),
                *(_mean(expected_attempts(ruleset, n, v)) for v in games),
            )
            for n, box in ruleset.value(SPACE_TRACK).items()
        ),
    )


def unstable_attackers(ruleset: Ruleset) -> Grid:
    """Every target of a war on unstable countries, and who may attack it."""
    rows = [
        (target, ", ".join(unstable_neighbours(ruleset, target, **attack.arguments)) or NOTHING)
        for invasion in ruleset.clauses_with_verb(invade_unstable)
        for attack in ruleset.clauses_with_verb(attack_from_unstable)
        if attack.clause.owner == invasion.clause.owner
        for target in sorted(unstable(ruleset, invasion.arguments["stability"]), key=str.casefold)
    ]
    return Grid((ruleset.value(HEADS).target, ruleset.value(HEADS).attackers), tuple(rows))


def _blank(ruleset: Ruleset) -> State:
    return State(turn=1, defcon=ruleset.value(BOUNDS).best_defcon)


def _chance(chance: Fraction) -> str:
    return f"{float(chance):.0%}"


def _mean(attempts: Fraction | None) -> str:
    return NOTHING if attempts is None else f"{float(attempts):.2f}"
