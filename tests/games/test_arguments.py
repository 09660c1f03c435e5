"""Every argument that a kit prints is obeyed: changing any part of it changes how some game goes.

The trace is left out of the comparison, since a verb could repeat an argument there and still ignore it.
"""

import copy
import random
from dataclasses import replace
from functools import cache
from typing import Literal, get_args, get_origin

import pytest

from cardgen.diagnostics import Report
from cardgen.engine.context import RunContext
from cardgen.engine.inputs import Inputs
from cardgen.engine.play import play
from cardgen.engine.spec import Refused, parameters_of
from cardgen.engine.states import read_state
from cardgen.games.kremlin.state import OFFICES
from cardgen.games.shared import clauses_named
from cardgen.games.twilight_struggle.state import MAP, Influence, Player
from tests.support import bundled_rules

pytestmark = pytest.mark.slow

EDITIONS = {
    "kremlin": [
        ("historical",),
        (),
        ("variation_1", "variation_3", "variation_4", "variation_5"),
        ("variation_2", "variation_4"),
    ],
    "twilight_struggle": [None, ()],
    "gorbachev": [None],
}
# Arguments on which no play of a bundled edition depends, by the start of their label, and why.
EXEMPT = {
    "card_68.new_order apply rules": "It lists standing rules, which hold whenever there are two Chiefs.",
    "card_68.votes free_votes who": "No bundled edition also binds a vote. kremlin/test_engine.py has one.",
    "defender.resist count_every_target modifier": "War cards copy it by a slot, and obey the copies.",
    "turn_over.next end_turn again": "It names the rule with which the player starts the next run.",
}
MOST_GAMES = 3000  # for one argument; the search ends at the first game that differs


def kremlin_game(state, ruleset, chance):
    ill, vacant = chance.choice([0, 0.2, 0.75]), chance.choice([0, 0, 0.2])
    men = [
        replace(
            man,
            age=chance.choice([man.age, man.age, 60, 95]),
            illness=chance.randint(0, 2),
            sanatorium=man.is_member and chance.random() < ill,
            suspicion=int(chance.random() < 0.3),
            at="people" if man.is_member and chance.random() < vacant else man.at,
            declared={"red" if chance.random() < 0.85 else "blue": 1},
        )
        for man in state.politicians
    ]
    seats = [man.at for man in men]
    if chance.random() < 0.5:
        chance.shuffle(seats)
    men = [
        replace(m, at=at, sanatorium=m.sanatorium and at in OFFICES) for m, at in zip(men, seats, strict=True)
    ]
    if chance.random() < 0.3:
        men = [man for man in men if man.at != "party_chief"]
    state = replace(state, politicians=tuple(men), purge_cards={"red": OFFICES}, waves={"red": 2})
    turn = ["spy_investigation", "funeral_commission", "replacement"]
    return state, [["card_68", *turn]]


def twilight_struggle_game(state, ruleset, chance):
    amounts = [0, 0, 1, 2, 4, 6]
    influence = {
        c: Influence(us=chance.choice(amounts), ussr=chance.choice(amounts)) for c in ruleset.value(MAP)
    }
    claimed = bool(clauses_named(ruleset, "claim_initiative")) and chance.random() < 0.5
    rounds = 0 if claimed else chance.choice([0, 0, 0, 5, 6, 7])
    us, ussr = (
        Player(
            hand=4, rounds=rounds, space_box=chance.choice([0, 3, 4, 7]), space_failures=chance.randint(0, 2)
        )
        for _ in "12"
    )
    state = replace(
        state,
        turn=chance.choice([1, 3, 4, 4, 8]),
        defcon=chance.randint(2, 5),
        vp=chance.randint(-2, 2),
        phasing=chance.choice(["us", "ussr"]),
        claimed=claimed,
        deck=chance.choice([3, 30]),
        influence=influence,
        us=us,
        ussr=ussr,
    )
    return state, [["action_round"], ["action_round"], ["korean_war"]]


def gorbachev_game(state, ruleset, chance):
    assets = {asset: chance.choice([1, 3, 6, 6]) for asset in state.assets}
    state = replace(
        state,
        assets=assets,
        rotated=frozenset(assets),
        controlled=dict.fromkeys(state.people, frozenset({1, 2})),
        rivals={rival: chance.choice(list(state.people)) for rival in ("yeltsin", "ligachev")},
        **{key: chance.randint(0, 2) for key in ("cards_left", "support", "kgb", "efforts")},
    )
    return state, [["efforts"], ["earn_efforts"]]


POSITIONS = {
    "kremlin": kremlin_game,
    "twilight_struggle": twilight_struggle_game,
    "gorbachev": gorbachev_game,
}


@cache
def sample_of(ruleset):
    return read_state(next(iter(ruleset.edition.states.values())), ruleset, Report())


@cache
def position_of(kit, ruleset, seed):
    return POSITIONS[kit](sample_of(ruleset), ruleset, random.Random(seed))


def games_of(kit, ruleset, owner):
    """Seeded games, each a start and the ids to play: the clause's own card or rule, or a usual sequence."""
    for seed in range(MOST_GAMES):
        state, sequences = position_of(kit, ruleset, seed)
        yield seed, state, random.Random(f"ids {seed}").choice([[owner], [owner], *sequences])


def course_of(game, ruleset):
    """What the players meet in a game: the dice, the questions and the positions."""
    seed, state, ids = game
    chance, seen = random.Random(f"play {seed}"), []

    def roll(sides, purpose):
        seen.append(sides)
        return chance.choice([sides, chance.randint(1, sides), chance.randint(1, sides)])

    def answer(question):
        seen.append((question.key, sorted(question.options)))
        likely = [option for option in ("nobody", "done", "event") if option in question.options]
        return chance.choice(likely if likely and chance.random() < 0.4 else sorted(question.options))

    for id_ in ids:
        context = RunContext(ruleset, Inputs(roller=roll, asker=answer))
        try:
            state = play(context, [id_], state).after
            seen.append(vars(state) | {"owed": None})  # to note a clause for later is not yet to obey it
        except Refused:
            seen.append("refused")
    return seen, ruleset.engine.view(state, ruleset)


def variations(value, kind, ruleset):
    """For each part of an argument, the values that differ from it in that part alone."""
    if isinstance(value, int):
        yield "", [max(value - 1, 0), value + 1]
    elif isinstance(value, range):
        yield " (bottom)", [range(value.start - 1, value.stop)]
        yield " (top)", [range(value.start, value.stop - 1)]
    elif isinstance(value, tuple):
        for item in value:
            yield f" ({item})", [tuple(other for other in value if other != item)]
    elif isinstance(value, dict):
        for key, item in value.items():
            others = [other for other in value.values() if other != item]
            yield f" ({key})", [value | {key: other} for other in others]
    elif get_origin(kind) is Literal:
        if others := [other for other in get_args(kind) if other != value]:
            yield "", others
    elif term := ruleset.edition.terms.get(value):
        yield "", [t.id for t in ruleset.edition.terms.values() if t.kind == term.kind and t is not term]
    elif value in ruleset.edition.by_id:
        yield "", [id_ for id_ in list(ruleset.edition.by_id)[:3] if id_ != value]
    else:
        yield "", ["Another"]


def arguments_of(ruleset):
    """Each part of each argument: its label, its clause's owner, and the rulesets that change it."""
    for path, effect in ruleset.effects.items():
        if effect.clause.calls and "calls" in effect.arguments:
            continue  # each of the clause's verbs has an effect of its own
        kinds = {spec.attribute: spec.kind for spec in parameters_of(effect.verb).values()}
        for name, value in effect.arguments.items():
            for part, others in variations(value, kinds[name], ruleset):
                changed = [with_argument(ruleset, path, name, other) for other in others]
                yield f"{path} {effect.clause.verb} {name}{part}", effect.clause.owner, changed


USUAL = {}  # the course of each game under the unchanged rules


def is_obeyed(kit, ruleset, owner, changed):
    for game in games_of(kit, ruleset, owner):
        seed, _, ids = game
        if (key := (ruleset, seed, *ids)) not in USUAL:
            USUAL[key] = course_of(game, ruleset)
        if any(course_of(game, each) != USUAL[key] for each in changed):
            return True
    return False


def with_argument(ruleset, path, name, value):
    changed, effect = copy.copy(ruleset), ruleset.effects[path]
    changed.effects = ruleset.effects | {path: effect._replace(arguments={**effect.arguments, name: value})}
    return changed


@pytest.mark.parametrize("kit", EDITIONS)
def test_every_printed_argument_is_obeyed(kit):
    obeyed = {}
    for ruleset in (bundled_rules(kit, variants) for variants in EDITIONS[kit]):
        for label, owner, changed in arguments_of(ruleset):
            if label not in obeyed and not label.startswith(tuple(EXEMPT)):
                obeyed[label] = is_obeyed(kit, ruleset, owner, changed)
    assert len(obeyed) > 50
    assert [label for label in obeyed if not obeyed[label]] == []
