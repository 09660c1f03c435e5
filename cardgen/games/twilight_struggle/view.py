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
    holder = ruleset.name(state.china.holder)
    china = ruleset.phrase("view_face_up" if state.china.face_up else "view_face_down", side=holder)
    first = ruleset.name(state.initiative)
    return [
        (ruleset.phrase("view_turn"), str(state.turn)),
        (ruleset.phrase("view_defcon"), str(state.defcon)),
        (ruleset.phrase("view_vp"), _lead(state, ruleset)),
        (
            ruleset.phrase("view_first_to_act"),
            ruleset.phrase("view_by_claim", side=first) if state.claimed else first,
        ),
        (ruleset.name(CHINA), china),
        (ruleset.phrase("view_deck"), str(state.deck)),
        (ruleset.phrase("view_discards"), str(state.discards)),
        *(
            (ruleset.phrase("view_cards_aside", era=ruleset.name(era)), str(count))
            for era, count in state.waiting.items()
        ),
        *(row for side in SIDES for row in _player_rows(state, ruleset, side)),
        *((country, _influence(state, ruleset, country)) for country in sorted(state.influence)),
    ]


def pending(state: State, ruleset: Ruleset) -> list[Pending]:
    """Lists what each side may or must still do."""
    owed = [item for side in SIDES for item in _owed_to(state, ruleset, side)]
    if not state.china.face_up:
        owed.append(
            Pending(
                ruleset.phrase("pending_end_of_turn"),
                ruleset.phrase("pending_turns_face_up", card=ruleset.name(CHINA)),
                who=state.china.holder,
            )
        )
    return owed


def _lead(state: State, ruleset: Ruleset) -> str:
    if not state.leader:
        return ruleset.phrase("view_level")
    return ruleset.phrase("view_vp_lead", leader=ruleset.name(state.leader), vp=abs(state.vp))


def _player_rows(state: State, ruleset: Ruleset, side: Side) -> Iterator[tuple[str, str]]:
    name, player = ruleset.name(side), state.player(side)
    yield ruleset.phrase("view_hand", side=name), str(player.hand)
    yield ruleset.phrase("view_rounds_taken", side=name), str(player.rounds)
    yield ruleset.phrase("view_ops", side=name), str(player.ops)
    yield ruleset.phrase("view_military_ops", side=name), str(player.military_ops)
    yield (
        ruleset.phrase("view_space_race", side=name),
        ruleset.phrase(
            "view_box_and_failures" if player.space_failures else "view_box",
            box=player.space_box,
            failures=ruleset.amount(player.space_failures, "failures"),
        ),
    )


def _influence(state: State, ruleset: Ruleset, country: str) -> str:
    shares = [
        ruleset.phrase(
            "view_control" if controls(state, ruleset, side, country) else "view_influence",
            side=ruleset.name(side),
            held=held,
        )
        for side in SIDES
        if (held := state.held(side, country))
    ]
    return ", ".join(shares) or ruleset.phrase("view_empty")


def _owed_to(state: State, ruleset: Ruleset, side: Side) -> Iterator[Pending]:
    player, who = state.player(side), ruleset.name(side)
    if player.ops:
        yield Pending(
            ruleset.phrase("pending_now"),
            ruleset.phrase("pending_ops", side=who, ops=ruleset.amount(player.ops, "ops")),
            who=side,
        )
    for rule in ruleset.clauses_with_verb(limit_first_card):
        if is_limited(state, side):
            text = ruleset.phrase("pending_first_card", side=who)
            yield Pending(ruleset.phrase("pending_first_action_round"), text, rule.clause.path, side)
    for rule in ruleset.clauses_with_verb(catch_up):
        if player.space_failures and is_certain(player, ruleset, **rule.arguments):
            text = ruleset.phrase("pending_certain_attempt", side=who, box=player.space_box + 1)
            yield Pending(ruleset.phrase("pending_next_attempt"), text, rule.clause.path, side)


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
    chances = odds(ruleset, lambda context: war_in(roll.verb(start, context, **roll.arguments), context).won)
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
            raise Refused(ruleset.phrase("too_many_attempts", box=box, limit=limits.COMPUTED_TABLE_STEPS))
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
            raise Refused(ruleset.phrase("too_many_columns", limit=limits.COMPUTED_TABLE_STEPS))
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
