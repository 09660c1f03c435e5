from dataclasses import replace

import pytest

from cardgen.diagnostics import Report
from cardgen.engine.context import RunContext
from cardgen.engine.inputs import Inputs
from cardgen.engine.play import play
from cardgen.engine.states import read_state
from tests.support import bundled_rules


@pytest.fixture(scope="session")
def rules():
    return bundled_rules("gorbachev")


@pytest.fixture(scope="session")
def sample(rules):
    return read_state(rules.edition.states["sample"], rules, Report())


@pytest.fixture(scope="session")
def run(rules, sample):
    """Plays from the sample state with some keys changed. Every die and answer must be used."""

    def played(id_, state=None, dice=(), **choices):
        inputs = Inputs(dice, {key: str(answers).split() for key, answers in choices.items()})
        outcome = play(RunContext(rules, inputs), id_.split(), replace(sample, **state or {}))
        assert inputs.left_over() == []
        return outcome

    return played
