"""Harbour is complete: every card runs, and simple players finish a game."""

import csv
import random

import pytest

import cardgen
from cardgen.checks.engine import check_against_engine
from cardgen.compose.edition import compose
from cardgen.diagnostics import Report
from cardgen.engine.context import RunContext
from cardgen.engine.inputs import Inputs
from cardgen.engine.play import play
from cardgen.engine.spec import Refused
from cardgen.files import bundled_games
from tests.support import bundled_game
from tests.verbs.support import state_of

FOLDER = bundled_games()["harbour"]
ROUTE = {
    "harbour": "gull_rock",
    "gull_rock": "north_sound",
    "north_sound": "ness_point",
    "ness_point": "far_quay",
    "far_quay": "amber_bay",
    "amber_bay": "south_sound",
    "south_sound": "saltings",
    "saltings": "harbour",
}


@pytest.mark.slow
def test_every_card_of_the_spreadsheet_runs_and_there_is_no_python():
    with (FOLDER / "cards.csv").open(encoding="utf-8") as file:
        assert len({row["Text"] for row in csv.DictReader(file)}) >= 40
    found = cardgen.check("harbour")
    [count] = [each.message for each in found if each.code == "sentence-count"]
    assert "0 are left to the players, and 0 match nothing" in count
    assert {each.severity for each in found} == {"note"} and not list(FOLDER.rglob("*.py"))


class Captain:
    """Sails round the coast, plays any card, and sells and buys all that it can."""

    def __init__(self, ruleset, seed):
        self.ruleset, self.chance = ruleset, random.Random(seed)

    def roll(self, sides, purpose=""):
        return self.chance.randint(1, sides)

    def answer(self, question):
        options, state = list(question.options), self.context.state
        if question.key == "sail":
            ship, start = state["players"][state["you"]]["ship"], self.start["players"][state["you"]]["ship"]
            return "none" if ship == "harbour" != start else ROUTE.get(ship, options[0])
        return options[-1] if question.key in ("sell", "buy") else self.chance.choice(options)

    def play(self, rule, state):
        while True:
            inputs = Inputs(roller=self.roll, asker=self.answer, shuffler=self.roll)
            self.context, self.start = RunContext(self.ruleset, inputs), state
            try:
                return play(self.context, [rule], state).after
            except Refused as refusal:  # a card that cannot be played now: think again
                assert any(reason in str(refusal) for reason in ("only in", "near enough", "cannot pay"))


@pytest.mark.slow
def test_simple_players_finish_games_and_use_every_card():
    report = Report()
    ruleset = check_against_engine(compose(bundled_game("harbour"), None, report), report)
    reached, lengths = set(), []
    for seed in range(10):
        captain = Captain(ruleset, seed)
        state, turns = captain.play("setting_up", state_of(ruleset)), 0
        while not state["winner"] and turns < 100:
            state, turns = captain.play("turn", state), turns + 1
            reached |= {path.partition(".")[0] for path in captain.context.reached}
        assert state["players"][state["winner"]]["stars"] >= 10
        lengths.append(turns)
    assert all(10 <= turns <= 80 for turns in lengths), lengths
    assert {card.id for card in ruleset.edition.cards if card.deck == "deck"} <= reached
