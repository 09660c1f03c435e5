"""Random Politburos, dice and choices, in every edition."""

import json
import random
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
from cardgen.games.kremlin.state import Politician, State
from cardgen.games.kremlin.vocabulary import OFFICES
from cardgen.model.tree import Map, Seq, Text
from tests.games.kremlin.politburos import EDITIONS, label
from tests.support import bundled_rules

TURN = ["spy_investigation", "health", "funeral_commission", "replacement", "rehabilitation", "parade"]
STEPS = ["card_68", *TURN, "purge", "assassination", "investigation", *TURN, "strengths"]


def politburo(chance):
    """The Party Chief and the Economy Minister are one faction's, so that every edition allows the card."""
    pair = ["party_chief", "economy_minister"]
    seats = [office for office in OFFICES if office in pair or chance.random() < 0.85]
    for place, most in (("candidate", 5), ("people", 6), ("siberia", 2), ("wall", 1)):
        seats += [place] * chance.randint(0, most)
    names = ["Gorbachev", "Yeltsin", *(f"Comrade {number}" for number in range(len(seats)))][: len(seats)]
    chance.shuffle(names)
    men = [
        Politician(
            name=name,
            at=at,
            age=chance.choice([60, 61, chance.randint(51, 95), chance.randint(88, 95)]),
            illness=chance.randint(0, 2),
            sanatorium=at in OFFICES and chance.random() < 0.2,
            suspicion=int(chance.random() < 0.15),
            declared={"red": 5} if at in pair else {chance.choice(["red", "blue"]): chance.randint(0, 4)},
        )
        for name, at in zip(names, seats, strict=True)
    ]
    return State(tuple(men), purge_cards={"blue": ("ideology_chief", "kgb_head")})


def at_random(chance):
    def answer(question):
        stop = "nobody" in question.options and chance.random() < 0.6
        return "nobody" if stop else chance.choice(list(question.options))

    return Inputs(roller=lambda sides, purpose: chance.randint(1, sides), asker=answer)


def as_tree(data):
    if isinstance(data, dict):
        return Map((Text(key), as_tree(value)) for key, value in data.items())
    return Seq(map(as_tree, data)) if isinstance(data, list) else Text(str(data))


@pytest.mark.parametrize("variants", EDITIONS, ids=label)
@settings(max_examples=25)
@given(seed=st.integers(0, 2**32))
def test_nobody_is_lost_or_doubled_and_no_office_is_over_full(variants, seed):
    chance, rules = random.Random(seed), bundled_rules("kremlin", variants)
    state = politburo(chance)
    for step in STEPS:
        try:
            after = play(RunContext(rules, at_random(chance)), [step], state).after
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


@pytest.mark.parametrize("variants", [(), ("variation_2", "variation_4"), ("historical",)], ids=label)
@given(seed=st.integers(0, 2**32))
def test_a_saved_state_plays_on_as_if_it_had_never_been_saved(variants, seed):
    rules, chance = bundled_rules("kremlin", variants), random.Random(seed)
    state = play(RunContext(rules, at_random(chance)), ["card_68"], politburo(chance)).after
    loaded = read_state(as_tree(json.loads(json.dumps(state_data(state)))), rules, Report())
    ends = [
        play(RunContext(rules, at_random(random.Random(seed))), TURN, each).after for each in (state, loaded)
    ]
    assert ends[0] == ends[1]


@given(seed=st.integers(0, 2**32))
def test_the_card_ages_each_office_as_the_article_says(seed):
    stress = {
        "party_chief": 3,
        "economy_minister": 1,
        "kgb_head": 10,
        "defense_minister": 10,
        "foreign_minister": 5,
    }
    state = politburo(random.Random(seed))
    after = play(RunContext(bundled_rules("kremlin"), Inputs()), ["card_68"], state).after
    for before, now in zip(state.politicians, after.politicians, strict=True):
        assert now.age == before.age + stress.get(before.at, 0)
        if before.at in ("kgb_head", "defense_minister"):
            assert now.at == "siberia"
        else:
            assert now.at == ("wall" if before.at in OFFICES and now.age >= 96 else before.at)
