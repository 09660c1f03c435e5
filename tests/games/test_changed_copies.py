"""A user's copy of a kit, with one amount changed: the engine obeys it, or says why it cannot."""

import shutil

import pytest

from cardgen.compose.edition import compose
from cardgen.diagnostics import Report
from cardgen.engine.context import RunContext
from cardgen.engine.inputs import Inputs
from cardgen.engine.play import play
from cardgen.engine.spec import Refused, Ruleset
from cardgen.files import bundled_games
from cardgen.games import find_engine
from cardgen.games.twilight_struggle.state import Influence, State
from cardgen.read.game import read_game

pytestmark = pytest.mark.slow


def changed(folder, kit, file, old, new):
    path = shutil.copytree(bundled_games()[kit], folder / kit) / file
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    report = Report()
    return Ruleset(compose(read_game(folder / kit, report), None, report), find_engine(kit), report)


def winning_rolls(ruleset, **influence):
    state = State(turn=1, defcon=5, influence={"South Korea": Influence(**influence)})
    wars = {face: play(RunContext(ruleset, Inputs([face])), ["korean_war"], state) for face in range(1, 7)}
    return [face for face, outcome in wars.items() if outcome.after.war.won]


def test_a_war_is_won_only_within_its_printed_range(tmp_path):
    ruleset = changed(tmp_path, "twilight_struggle", "cards/wars.yaml", "wins_on: 4-6", "wins_on: 3-4")
    assert winning_rolls(ruleset) == [3, 4]
    assert winning_rolls(ruleset, us=5) == [4, 5]


@pytest.mark.parametrize(("modifier", "wins"), [("-2", [6]), ("+2", [2, 3, 4, 5, 6])])
def test_every_war_takes_the_defenders_modifier(tmp_path, modifier, wins):
    ruleset = changed(tmp_path, "twilight_struggle", "rules/defender.yaml", "r: -1}", f"r: {modifier}}}")
    assert winning_rolls(ruleset, us=5) == wins


@pytest.mark.parametrize(
    ("kit", "file", "old", "new", "table"),
    [
        (
            "twilight_struggle",
            "rules/space_race.yaml",
            "{failures: 1,",
            "{failures: 100000,",
            "space_attempts",
        ),
        ("twilight_struggle", "cards/wars.yaml", "d6, wins_on: 3-6", "d120, wins_on: 3-120", "war_odds"),
        ("gorbachev", "values.yaml", "d6", "d999", "pravda_odds"),
    ],
)
def test_a_table_that_would_have_no_end_is_refused(tmp_path, kit, file, old, new, table):
    ruleset = changed(tmp_path, kit, file, old, new)
    with pytest.raises(Refused, match="more than 100"):
        ruleset.engine.tables[table](ruleset)
