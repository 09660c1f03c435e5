"""What holds for every legal position, whatever is rolled and chosen."""

import json
import random
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardgen.diagnostics import Report
from cardgen.engine.context import RunContext
from cardgen.engine.inputs import Inputs
from cardgen.engine.play import play
from cardgen.engine.spec import Refused
from cardgen.engine.states import read_state, state_data
from cardgen.games.gorbachev.state import State
from cardgen.read.yaml_tree import parse_yaml

PATHS = ("russia", "baltics", "caucasus", "central_asia", "cpsu")
ASSETS = ("five_year_plan", "media_culture", "military_might")
paths, boxes, few = st.sampled_from(PATHS), st.integers(1, 5), st.integers(0, 3)


@st.composite
def positions(draw):
    pravda = draw(st.dictionaries(paths, st.dictionaries(boxes, st.integers(1, 6), min_size=1)))
    mvd = {}
    for path, box in draw(st.lists(st.tuples(paths, boxes), max_size=6)):
        if path != "cpsu" and box not in pravda.get(path, {}):
            mvd.setdefault(path, {})[box] = draw(st.integers(1, 2))
    return State(
        season=draw(st.sampled_from(["spring", "summer", "autumn", "winter"])),
        year=draw(st.integers(1985, 1991)),
        cards_left=draw(few),
        people={path: draw(boxes) for path in PATHS},
        assets={asset: draw(st.sampled_from([1, 2, 5, 6])) for asset in ASSETS},
        rotated=draw(st.frozensets(st.sampled_from(ASSETS))),
        controlled=draw(st.dictionaries(paths, st.frozensets(boxes))),
        pravda=pravda,
        mvd=mvd,
        vremya=draw(st.dictionaries(paths, st.integers(1, 2))),
        rivals=draw(st.dictionaries(st.sampled_from(["yeltsin", "ligachev"]), paths)),
        **{
            key: draw(few) for key in ("support", "opposition", "kgb", "efforts", "armies", "nukes", "allies")
        },
    )


def at_random(rules, ids, state, seed, **choices):
    chance = random.Random(seed)
    inputs = Inputs(
        (),
        choices,
        lambda sides, _: chance.randint(1, sides),
        lambda asked: chance.choice(list(asked.options)),
    )
    return play(RunContext(rules, inputs), ids, state)


def playable(rules):
    return list(dict.fromkeys(clause.owner for clause in rules.edition.clauses))


@pytest.mark.slow
@settings(max_examples=40)
@given(positions(), st.integers())
def test_every_play_leaves_a_legal_position(rules, state, seed):
    before = state_data(state)
    for id_ in playable(rules):
        with suppress(Refused):
            outcome = at_random(rules, [id_], state, seed)
            after = outcome.after
            assert after.support + after.opposition == state.support + state.opposition
            assert after.kgb <= state.kgb
            assert after.result == "overthrown" or not after.fallen(rules)
            assert outcome.rows()
            assert refusal_of(replace(after, result="playing"), rules) == ""
    assert state_data(state) == before


def refusal_of(state, rules):
    try:
        rules.engine.validate(state, rules)
    except Refused as refusal:
        return str(refusal)
    return ""


@pytest.mark.slow
@given(positions(), st.sampled_from(PATHS + ASSETS), st.integers())
def test_a_down_move_shifts_one_marker_by_one_box_at_most(rules, state, marker, seed):
    after = at_random(rules, ["move_down"], state, seed, marker=[marker]).after
    box = state.boxes[marker]
    assert after.boxes | {marker: box} == state.boxes
    if box - 1 in state.mvd.get(marker, {}):
        assert after.boxes[marker] == box
    elif box - 1 in state.pravda.get(marker, {}):
        assert after.boxes[marker] == (box if box - 1 in after.pravda.get(marker, {}) else box - 1)
    elif box > 1:
        assert after == state.moved(marker, box - 1)


@pytest.mark.slow
@given(positions(), st.sampled_from(PATHS + ASSETS), st.integers())
def test_a_fizzle_costs_politicians_or_else_a_kgb_or_else_the_game(rules, state, marker, seed):
    after = at_random(rules, ["coup"], state.moved(marker, 0), seed, coup=["fizzles"]).after
    gone = state.support - after.support
    assert after.boxes[marker] == 1
    assert after.efforts == state.efforts + gone
    assert (gone > 0) == (state.support > 0)
    assert state.kgb - after.kgb == (state.support == 0 and state.kgb > 0)
    assert after.over == (state.support == state.kgb == 0)


@pytest.mark.slow
@given(positions())
def test_a_written_state_reads_back(rules, state):
    report = Report()
    assert (
        read_state(parse_yaml(json.dumps(state_data(state)), "state.json", report)[0], rules, report) == state
    )


def test_every_card_and_rule_plays_from_the_sample_state(rules, sample):
    def first_or_done(asked):
        return "done" if "done" in asked.options else next(iter(asked.options))

    for id_ in playable(rules):
        outcome = play(RunContext(rules, Inputs(roller=lambda *_: 3, asker=first_or_done)), [id_], sample)
        assert outcome.steps, id_
