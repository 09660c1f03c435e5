"""An engine written as the manual of release 1.0.0 says. Never change it to suit a later release."""

from dataclasses import dataclass, replace
from typing import Annotated

from cardgen.engine.kinds import CardOrRule, Die, DieTable, Faces, TermOf
from cardgen.engine.spec import Engine, Pending, Refused, Value

Port = Annotated[str, TermOf("port")]
PURSE = Value("purse", int)


@dataclass(frozen=True)
class Ship:
    at: Port
    coins: int = 0


def pay(ship, turn, *, coins: int):
    if coins > ship.coins:
        raise Refused("The ship cannot pay.")
    turn.say(f"the ship pays {coins}.")
    return replace(ship, coins=ship.coins - coins)


def drift(ship, turn, *, die: Die, to: Annotated[dict[Faces, Port], DieTable("die")]):
    face = turn.roll(die, "the drift")
    return replace(ship, at=next(port for faces, port in to.items() if face in faces))


def steer(ship, turn, *, after: CardOrRule):
    turn.say(f"it steers after {after}.")
    return replace(ship, at=turn.choose("port", "Where to?", ["north", "south"], {"moon": "Too far."}))


def validate(ship, rules):
    if ship.coins > rules.value(PURSE):
        raise Refused("The purse is too full.")


ENGINE = Engine(
    state=Ship,
    verbs=[pay, drift, steer],
    view=lambda ship, rules: [("Port", rules.name(ship.at)), ("Coins", str(ship.coins))],
    validate=validate,
    pending=lambda ship, rules: [Pending("docking", "Moor the ship.")],
    terms={"port": ["north", "south"]},
    values=[PURSE],
    base_rules=["3.1"],
    changes={steer: ["3.1"]},
)
