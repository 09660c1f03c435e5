"""Editions, states and runs for the KREMLIN tests."""

from dataclasses import replace
from itertools import combinations

from cardgen.diagnostics import Report
from cardgen.engine.context import RunContext
from cardgen.engine.inputs import Inputs
from cardgen.engine.play import play
from cardgen.engine.states import read_state
from tests.support import bundled_rules

VARIATIONS = [f"variation_{number}" for number in range(1, 6)]
EDITIONS = [mix for size in range(6) for mix in combinations(VARIATIONS, size)] + [
    ("historical", *mix) for size in range(3) for mix in combinations(("variation_1", "variation_5"), size)
]


def label(variants):
    return "+".join(name.removeprefix("variation_") for name in variants) or "default"


def sample(name="august", variants=(), **changes):
    """A state of the kit's own. A keyword is a politician's name, or one of the state's keys."""
    rules = bundled_rules("kremlin", variants)
    state = read_state(rules.edition.states[name], rules, Report())
    for key, change in changes.items():
        state = state.with_man(key, **change) if key.istitle() else replace(state, **{key: change})
    return state


def run(state, *ids, variants=(), dice=(), **choices):
    """Every roll and answer must be used."""
    inputs = Inputs(dice, {key: answers.split() for key, answers in choices.items()})
    outcome = play(RunContext(bundled_rules("kremlin", variants), inputs), ids or ["card_68"], state)
    assert inputs.left_over() == []
    return outcome
