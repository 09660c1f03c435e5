"""A tiny engine, so that the core is tested apart from any bundled game."""

from dataclasses import dataclass, replace
from typing import Annotated

from cardgen.engine.kinds import Die, DieTable, Faces, TermOf
from cardgen.engine.odds import odds
from cardgen.engine.spec import Engine, Refused, Value
from cardgen.model.binding import Natural
from cardgen.model.engine_results import Grid

Port = Annotated[str, TermOf("port")]
PURSE = Value("purse", int)


@dataclass(frozen=True)
class Ship:
    at: Port
    coins: int = 0


def pay(ship, context, *, coins: Natural):
    if coins > ship.coins:
        raise Refused("The ship cannot pay.")
    context.say(f"the ship pays {coins}.")
    return replace(ship, coins=ship.coins - coins)


def drift(ship, context, *, die: Die, to: Annotated[dict[Faces, Port], DieTable("die")]):
    face = context.roll(die, "the drift")
    return replace(ship, at=next(port for faces, port in to.items() if face in faces))


def steer(ship, context):
    return replace(ship, at=context.choose("port", "Where to?", ["north", "south"], {"moon": "Too far."}))


def validate(ship, ruleset):
    if ship.coins > ruleset.value(PURSE):
        raise Refused("The purse is too full.")


def drift_odds(ruleset):
    chances = odds(ruleset, lambda context: context.run("storm", Ship("north", 9)).at)
    return Grid(("Port", "Chance"), tuple((port, str(chance)) for port, chance in sorted(chances.items())))


ENGINE = Engine(
    state=Ship,
    verbs=[pay, drift, steer],
    view=lambda ship, ruleset: [("Port", ruleset.name(ship.at)), ("Coins", str(ship.coins))],
    validate=validate,
    terms={"port": ["north", "south"]},
    values=[PURSE],
    base_rules=["3.1"],
    changes={steer: ["3.1"]},
    tables={"drift": drift_odds},
)
GAME = """\
engine: toy
values: {purse: 9}
terms:
  north: {name: Northport, kind: port}
  south: {name: Southport, kind: port}
base_rules: {"3.1": Steering, "3.2": Other}
cards:
  - id: storm
    title: Storm
    clauses:
      pay: {do: pay, with: {coins: 2}, full: Pay $coins.}
      drift: {do: drift, with: {die: d6, to: {1-2: north, 3-6: south}}, full: Roll a $die. $to.}
rules:
  - id: helm
    title: Helm
    replaces: 3.1
    clauses: {steer: {do: steer, full: Choose a port., short: Steer.}}
    tables: [{computed: drift}]
    examples: blown
states: {sample: {at: north, coins: 5}}
play_order: [storm, helm]
examples:
  blown: {title: Blown south, play: storm, dice: 3, expect: {at: south, coins: 3}}
  broke: {play: storm, with: {coins: 1}, refused: cannot pay}
  steered: {play: helm, choices: {port: south}, expect: {at: south}}
"""
