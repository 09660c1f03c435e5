"""Editions, positions and runs for the tests of this kit."""

import random
from dataclasses import replace

from hypothesis import strategies as st

from cardgen.diagnostics import Report
from cardgen.engine.context import RunContext
from cardgen.engine.inputs import Inputs
from cardgen.engine.play import play
from cardgen.engine.states import read_state
from cardgen.games.twilight_struggle.state import MAP, China, Influence, Player
from tests.support import bundled_rules

GAME = "twilight_struggle"
WARS = ["korean_war", "arab_israeli_war", "indo_pakistani_war", "brush_war", "iran_iraq_war"]
# Each choice that a group can make, and the numbers of the rules that it brings.
CHOICES = {
    ("china_face_down",): ["3.1"],
    ("new_era",): ["4.4"],
    ("larger_hands", "second_headline"): ["4.5 B", "4.5 C"],
    ("initiative",): ["4.5 D"],
    ("space_race",): ["6.4.1"],
    ("wars",): ["7.6"],
    ("defender",): ["7.6.1"],
    ("free_realignment",): ["8.1.3"],
    ("scoring_ops",): ["10.1.2"],
}
EDITIONS = [None, (), *CHOICES]


def rules(variants=None):
    return bundled_rules(GAME, variants)


def countries():
    return rules().value(MAP)


def sample(**changes):
    return replace(read_state(rules().edition.states["turn_four"], rules(), Report()), **changes)


def board(**held):
    """`board(South_Korea=(1, 3))` is 1 US and 3 USSR influence there."""
    return {name.replace("_", " "): Influence(us=us, ussr=ussr) for name, (us, ussr) in held.items()}


def run(ids, state=None, variants=None, dice=(), **choices):
    """A scripted run, which must use up its script."""
    answers = {key: given if isinstance(given, list) else [str(given)] for key, given in choices.items()}
    inputs = Inputs(dice, answers)
    outcome = play(RunContext(rules(variants), inputs), ids.split(), state or sample())
    assert not inputs.left_over()
    return outcome


def run_at_random(ids, state, variants, seed):
    chance = random.Random(seed)
    inputs = Inputs(
        roller=lambda sides, purpose: chance.randint(1, sides),
        asker=lambda question: chance.choice(list(question.options)),
    )
    return play(RunContext(rules(variants), inputs), ids, state)


def said(outcome):
    return " ".join(step.text for step in outcome.steps)


sides = st.sampled_from(["us", "ussr"])
seeds = st.integers(0, 10**6)
editions = st.sampled_from([*EDITIONS, ("wars", "defender")])


@st.composite
def positions(draw):
    """The start of a turn, with influence all over the map."""
    chance = random.Random(draw(seeds))
    amounts = [0, 0, 0, 1, 2, 3, 4, 6]
    players = st.builds(Player, hand=st.integers(2, 4), space_box=st.integers(0, 7))
    return sample(
        turn=draw(st.integers(1, 9)),
        defcon=draw(st.integers(2, 5)),
        vp=draw(st.integers(-3, 3)),
        phasing=draw(sides),
        initiative=draw(sides),
        china=China(holder=draw(sides), face_up=draw(st.booleans())),
        us=draw(players),
        ussr=draw(players),
        deck=draw(st.integers(0, 30)),
        influence={c: Influence(us=chance.choice(amounts), ussr=chance.choice(amounts)) for c in countries()},
    )
