"""Random Politburos, dice and choices, in every edition."""

import json
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardgen.diagnostics import Report
from cardgen.engine.context import RunContext
from cardgen.engine.inputs import Inputs
from cardgen.engine.play import play
from cardgen.engine.spec import Refused
from cardgen.engine.states import read_state, state_data
from cardgen.games.kremlin.state import OFFICES, Politician, State
from cardgen.model.tree import Map, Seq, Text
from tests.games.kremlin.politburos import EDITIONS, label
from tests.support import bundled_rules

TURN = ["spy_investigation", "health", "funeral_commission", "replacement", "rehabilitation", "parade"]
STEPS = ["card_68", *TURN, "purge", "assassination", "investigation", *TURN, "strengths"]


ages = st.sampled_from([60, 61]) | st.integers(51, 95) | st.integers(88, 95)
rarely = st.sampled_from([False, False, False, False, True])
influence = st.dictionaries(st.sampled_from(["red", "blue"]), st.integers(0, 4), max_size=1)


@st.composite
def politburos(draw):
    """The Party Chief and the Economy Minister are one faction's, so that every edition allows the card."""
    pair = ["party_chief", "economy_minister"]
    vacant = draw(st.sets(st.sampled_from([office for office in OFFICES if office not in pair]), max_size=4))
    seats = [office for office in OFFICES if office not in vacant]
    for place, most in (("candidate", 5), ("people", 6), ("siberia", 2), ("wall", 1)):
        seats += [place] * draw(st.integers(0, most))
    names = [f"Comrade {number}" for number in range(len(seats))]
    for name in ("Gorbachev", "Yeltsin"):
        names[draw(st.integers(0, len(seats) - 1))] = name
    men = [
        Politician(
            name=name,
            at=at,
            age=draw(ages),
            illness=draw(st.integers(0, 2)),
            sanatorium=at in OFFICES and draw(rarely),
            suspicion=int(draw(rarely)),
            declared={"red": 5} if at in pair else draw(influence),
        )
        for name, at in zip(names, seats, strict=True)
    ]
    return State(tuple(men), purge_cards={"blue": ("ideology_chief", "kgb_head")})


def drawn_inputs(data, answers=None):
    """Hypothesis draws each roll and answer, so they shrink too. `answers` collects the answers."""

    def answer(question):
        # `nobody` ends a loop of questions, so it is the simplest answer and a common one.
        stop = ["nobody"] * len(question.options) if "nobody" in question.options else []
        given = data.draw(st.sampled_from([*stop, *question.options]), label=question.key)
        if answers is not None:
            answers.append(given)
        return given

    return Inputs(roller=lambda sides, purpose: data.draw(st.integers(1, sides), label=purpose), asker=answer)


def as_tree(data):
    if isinstance(data, dict):
        return Map((Text(key), as_tree(value)) for key, value in data.items())
    return Seq(map(as_tree, data)) if isinstance(data, list) else Text(str(data))


@pytest.mark.slow
@pytest.mark.parametrize("variants", EDITIONS, ids=label)
@settings(max_examples=12)
@given(state=politburos(), data=st.data())
def test_nobody_is_lost_or_doubled_and_no_office_is_over_full(variants, state, data):
    rules = bundled_rules("kremlin", variants)
    for step in STEPS:
        try:
            after = play(RunContext(rules, drawn_inputs(data)), [step], state).after
        except Refused as refusal:
            assert step == "investigation" and "is active" in str(refusal)
            continue
        assert [man.name for man in after.politicians] == [man.name for man in state.politicians]
        seats = Counter(man.at for man in after.politicians)
        fallen = "historical" in variants and after.coup
        room = dict.fromkeys(OFFICES, 1) | {"candidate": 5}
        room |= {"party_chief": 2, "ideology_chief": 0} if fallen else {}
        assert all(seats[seat] <= most for seat, most in room.items())
        for before, now in zip(state.politicians, after.politicians, strict=True):
            assert now.age >= before.age or step == "strengths"
            assert before.at != "wall" or (now.at, now.age) == ("wall", before.age)
            assert now.declared == (
                {} if now.at != before.at and now.at in ("siberia", "wall") else before.declared
            )
            assert step != "card_68" or now.at not in OFFICES or now.age < 96
        if step == "replacement" and not after.game_over:
            assert not after.owed
            retired = any(man.at == "wall" != state[man.name].at for man in after.politicians)
            assert retired or all(seats[office] == room[office] for office in OFFICES[1:])
        state = after


@pytest.mark.slow
@pytest.mark.parametrize("variants", [(), ("variation_2", "variation_4"), ("historical",)], ids=label)
@settings(max_examples=30)
@given(start=politburos(), data=st.data())
def test_a_saved_state_plays_on_as_if_it_had_never_been_saved(variants, start, data):
    rules = bundled_rules("kremlin", variants)
    state = play(RunContext(rules, drawn_inputs(data)), ["card_68"], start).after
    loaded = read_state(as_tree(json.loads(json.dumps(state_data(state)))), rules, Report())
    answers = []
    inputs = drawn_inputs(data, answers)
    expected = play(RunContext(rules, inputs), TURN, state).after
    replayed = Inputs(inputs.rolled, asker=lambda question: answers.pop(0))
    assert play(RunContext(rules, replayed), TURN, loaded).after == expected


@given(state=politburos())
def test_the_card_ages_each_office_as_the_article_says(state):
    stress = {
        "party_chief": 3,
        "economy_minister": 1,
        "kgb_head": 10,
        "defense_minister": 10,
        "foreign_minister": 5,
    }
    after = play(RunContext(bundled_rules("kremlin"), Inputs()), ["card_68"], state).after
    for before, now in zip(state.politicians, after.politicians, strict=True):
        assert now.age == before.age + stress.get(before.at, 0)
        if before.at in ("kgb_head", "defense_minister"):
            assert now.at == "siberia"
        else:
            assert now.at == ("wall" if before.at in OFFICES and now.age >= 96 else before.at)
