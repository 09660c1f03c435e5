"""Loading and playing games that declare their own engine."""

from pathlib import Path

from cardgen.checks.engine import check_against_engine
from cardgen.diagnostics import Report
from cardgen.engine.context import RunContext
from cardgen.engine.inputs import Inputs
from cardgen.engine.play import play
from cardgen.engine.states import read_state
from cardgen.model.tree import to_tree
from tests.support import edition_of

GAMES = Path(__file__).parent / "games"
HARBOUR = """\
title: Harbour
units: {coins: [coin, coins], sails: [sail, sails], cards: [card, cards]}
terms:
  low: {name: low tide, short: ebb, kind: tide}
  high: {name: high tide, short: flood, kind: tide}
  dawn: {name: Dawn Phase, kind: phase}
  market: {name: Market Phase, kind: phase}
state:
  tide: {one_of: tide, start: low}
  phase: {one_of: phase}
  players:
    each: [red, blue, green]
    has:
      coins: {start: 5, min: 0}
      sails: {start: 2, min: 0, max: 3}
      deck: pile
      hand: pile
      discard: pile
      quay: pile
verbs:
  toll:
    takes: {coins: number}
    full: Each other player pays you $coins.
    short: Toll $coins.
    does: |
      for other in others:
          paid = min(coins, other.coins)
          other.coins -= paid
          you.coins += paid
  at_tide:
    takes: {tide: tide, then: effect}
    full: At $tide, $then.
    short: "$tide: $then."
    does: |
      if state.tide == tide:
          then()
"""


def ruleset_of(folder, text, files=None, variants=None):
    report = Report()
    ruleset = check_against_engine(edition_of(folder, text, files, variants), report)
    report.stop_if_failed()
    return ruleset


def state_of(ruleset, data=None):
    report = Report()
    try:
        return read_state(to_tree(data or {}), ruleset, report)
    finally:
        report.stop_if_failed()


def played(ruleset, ids, data=None, dice=(), **choices):
    inputs = Inputs(dice, {key: [a] if isinstance(a, str) else a for key, a in choices.items()})
    outcome = play(RunContext(ruleset, inputs), ids.split(), state_of(ruleset, data))
    assert inputs.left_over() == []
    return outcome
