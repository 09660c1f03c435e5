"""What the Twilight Struggle engine shows: a position in words, what is pending, and the computed tables."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from cardgen import limits
from cardgen.engine.context import RunContext
from cardgen.engine.odds import odds
from cardgen.engine.ruleset import Effect, Ruleset
from cardgen.engine.spec import Pending, Refused, Value
from cardgen.games.shared import faces_text, with_sign
from cardgen.games.twilight_struggle.state import (
    BOUNDS,
    CHINA,
    OTHER,
    SIDES,
    SPACE_TRACK,
    Player,
    Side,
    State,
    War,
    controls,
)
from cardgen.games.twilight_struggle.turns import (
    catch_up,
    is_certain,
    is_limited,
    limit_first_card,
    roll_for_box,
)
from cardgen.games.twilight_struggle.wars import (
    attack_from_unstable,
    invade_unstable,
    roll_for_war,
    unstable,
    unstable_neighbours,
    war_in,
)
from cardgen.model.engine_results import Grid


def view(state: State, ruleset: Ruleset) -> list[tuple[str, str]]:
    """Returns a row for each track, pile, player and country with influence."""
    china = f"{ruleset.name(state.china.holder)}, face {'up' if state.china.face_up else 'down'}"
    return [
        ("Turn", str(state.turn)),
        ("DEFCON", str(state.defcon)),
        ("VP", f"{ruleset.name(state.leader)} by {abs(state.vp)}" if state.leader else "level"),
        ("First to act", ruleset.name(state.initiative) + (", by a claim" if state.claimed else "")),
        (ruleset.name(CHINA), china),
        ("Deck", str(state.deck)),
        ("Discards", str(state.discards)),
        *((f"{ruleset.name(era)} cards aside", str(count)) for era, count in state.waiting.items()),
        *(row for side in SIDES for row in _player_rows(state, ruleset, side)),
        *((country, _influence(state, ruleset, country)) for country in sorted(state.influence)),
    ]


def pending(state: State, ruleset: Ruleset) -> list[Pending]:
    """Lists what each side may or must still do."""
    owed = [item for side in SIDES for item in _owed_to(state, ruleset, side)]
    if not state.china.face_up:
        owed.append(Pending("End of turn", f"{ruleset.name(CHINA)} turns face up.", who=state.china.holder))
    return owed


def _player_rows(state: State, ruleset: Ruleset, side: Side) -> Iterator[tuple[str, str]]:
    name, player = ruleset.name(side), state.player(side)
    failed = f", {ruleset.amount(player.space_failures, 'failures')}" if player.space_failures else ""
    yield f"{name} hand", str(player.hand)
    yield f"{name} rounds taken", str(player.rounds)
    yield f"{name} Ops to spend", str(player.ops)
    yield f"{name} Military Ops", str(player.military_ops)
    yield f"{name} Space Race", f"box {player.space_box}{failed}"


def _influence(state: State, ruleset: Ruleset, country: str) -> str:
    shares = [
        f"{ruleset.name(side)} {held}" + (" (control)" if controls(state, ruleset, side, country) else "")
        for side in SIDES
        if (held := state.held(side, country))
    ]
    return ", ".join(shares) or "empty"


def _owed_to(state: State, ruleset: Ruleset, side: Side) -> Iterator[Pending]:
    player, who = state.player(side), ruleset.name(side)
    if player.ops:
        yield Pending("Now", f"{who} may spend {ruleset.amount(player.ops, 'ops')}.", who=side)
    for rule in ruleset.clauses_with_verb(limit_first_card):
        if is_limited(state, side):
            text = f"{who} opens with a card that does not change influence."
            yield Pending("First Action Round", text, rule.clause.path, side)
    for rule in ruleset.clauses_with_verb(catch_up):
        if player.space_failures and is_certain(player, ruleset, **rule.arguments):
            text = f"{who} reaches box {player.space_box + 1} with no roll."
            yield Pending("Next Space Race attempt", text, rule.clause.path, side)


# Computed tables. Chances come from running the cards' own clauses on every roll.

NOTHING = "—"


@dataclass(frozen=True, kw_only=True)
class ColumnHeads:
    """The words at the top of the computed tables' columns."""

    war: str
    box: str
    ops: str
    roll: str
    base: str
    variant: str
    target: str
    attackers: str


HEADS: Value[ColumnHeads] = Value("column_heads", ColumnHeads)


def war_chance(ruleset: Ruleset, roll: Effect, modifier: int) -> Fraction:
    """Returns the chance of winning a war's roll with this modifier."""
    start = replace(_empty_state(ruleset), war=War(side="ussr", target="", modifier=modifier))
    chances = odds(ruleset, lambda context: war_in(roll.verb(start, context, **roll.arguments)).won)
    return chances.get(True, Fraction())


def expected_attempts(ruleset: Ruleset, box: int, variant: bool) -> Fraction | None:
    """Returns the mean number of attempts to reach a box, or None if it can never be reached.

    The variant runs its whole rule, and the base game only the roll.
    """
    if not (roll := next(iter(ruleset.clauses_with_verb(roll_for_box)), None)):
        return None

    def reaches(context: RunContext, failures: int) -> bool:
        start = replace(
            _empty_state(ruleset), in_play=OTHER, ussr=Player(space_box=box - 1, space_failures=failures)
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
        if failures > limits.COMPUTED_TABLE_STEPS:
            raise Refused(f"Box {box} can take more than {limits.COMPUTED_TABLE_STEPS} attempts.")
        expected += still_trying
        still_trying *= 1 - success(failures)
        failures += 1
    return expected


def war_odds(ruleset: Ruleset) -> Grid:
    """Tabulates each war's chance by modifier, down to the first at which no war can be won."""
    rolls = ruleset.clauses_with_verb(roll_for_war)
    columns: list[list[Fraction]] = []
    while not columns or any(columns[-1]):
        if len(columns) == limits.COMPUTED_TABLE_STEPS:
            raise Refused(f"It would have more than {limits.COMPUTED_TABLE_STEPS} columns.")
        columns.append([war_chance(ruleset, roll, -len(columns)) for roll in rolls])
    rows = zip(rolls, *columns, strict=True)
    return Grid(
        (ruleset.value(HEADS).war, *(with_sign(-step) for step in range(len(columns)))),
        tuple((ruleset.name(roll.clause.owner), *map(_percent, chances)) for roll, *chances in rows),
    )


def space_attempts(ruleset: Ruleset) -> Grid:
    """Tabulates the mean number of attempts for each Space Race box."""
    heads = ruleset.value(HEADS)
    games = {False: heads.base} | ({True: heads.variant} if ruleset.clauses_with_verb(catch_up) else {})
    return Grid(
        (heads.box, heads.ops, heads.roll, *games.values()),
        tuple(
            (
                str(n),
                str(box.ops),
                faces_text(box.roll),
                *(_two_decimals(expected_attempts(ruleset, n, v)) for v in games),
            )
            for n, box in ruleset.value(SPACE_TRACK).items()
        ),
    )


def unstable_attackers(ruleset: Ruleset) -> Grid:
    """Tabulates every target of a war on unstable countries, with those who may attack it."""
    rows = [
        (target, ", ".join(unstable_neighbours(ruleset, target, **attack.arguments)) or NOTHING)
        for invasion in ruleset.clauses_with_verb(invade_unstable)
        for attack in ruleset.clauses_with_verb(attack_from_unstable)
        if attack.clause.owner == invasion.clause.owner
        for target in sorted(unstable(ruleset, invasion.arguments["stability"]), key=str.casefold)
    ]
    return Grid((ruleset.value(HEADS).target, ruleset.value(HEADS).attackers), tuple(rows))


def _empty_state(ruleset: Ruleset) -> State:
    return State(turn=1, defcon=ruleset.value(BOUNDS).best_defcon)


def _percent(chance: Fraction) -> str:
    return f"{float(chance):.0%}"


def _two_decimals(attempts: Fraction | None) -> str:
    return NOTHING if attempts is None else f"{float(attempts):.2f}"
