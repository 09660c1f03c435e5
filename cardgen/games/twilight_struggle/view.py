"""A position in words, and what is still owed in it."""

from collections.abc import Iterator

from cardgen.engine.ruleset import Ruleset
from cardgen.engine.spec import Pending
from cardgen.games.twilight_struggle.atlas import SIDES, Side
from cardgen.games.twilight_struggle.board import controls
from cardgen.games.twilight_struggle.facts import CHINA
from cardgen.games.twilight_struggle.initiative import is_limited, limit_first_card
from cardgen.games.twilight_struggle.space import catch_up, is_certain
from cardgen.games.twilight_struggle.state import State


def view(state: State, ruleset: Ruleset) -> list[tuple[str, str]]:
    china = f"{ruleset.name(state.china.holder)}, face {'up' if state.china.face_up else 'down'}"
    return [
        ("Turn", str(state.turn)),
        ("DEFCON", str(state.defcon)),
        ("VP", f"{ruleset.name(state.leader)} by {abs(state.vp)}" if state.leader else "level"),
        ("First to act", ruleset.name(state.initiative) + (", by a claim" if state.claimed else "")),
        (ruleset.name(CHINA), china),
        ("Deck", str(state.deck)),
        ("Discards", str(state.discards)),
        *((f"{ruleset.name(era)} cards aside", str(count)) for era, count in state.waiting.items()),
        *(row for side in SIDES for row in _player_rows(state, ruleset, side)),
        *((country, _influence(state, ruleset, country)) for country in sorted(state.influence)),
    ]


def pending(state: State, ruleset: Ruleset) -> list[Pending]:
    owed = [item for side in SIDES for item in _owed_to(state, ruleset, side)]
    if not state.china.face_up:
        owed.append(Pending("End of turn", f"{ruleset.name(CHINA)} turns face up.", who=state.china.holder))
    return owed


def _player_rows(state: State, ruleset: Ruleset, side: Side) -> Iterator[tuple[str, str]]:
    name, player = ruleset.name(side), state.player(side)
    failed = f", {ruleset.amount(player.space_failures, 'failures')}" if player.space_failures else ""
    yield f"{name} hand", str(player.hand)
    yield f"{name} rounds taken", str(player.rounds)
    yield f"{name} Ops to spend", str(player.ops)
    yield f"{name} Military Ops", str(player.military_ops)
    yield f"{name} Space Race", f"box {player.space_box}{failed}"


def _influence(state: State, ruleset: Ruleset, country: str) -> str:
    shares = [
        f"{ruleset.name(side)} {held}" + (" (control)" if controls(state, ruleset, side, country) else "")
        for side in SIDES
        if (held := state.held(side, country))
    ]
    return ", ".join(shares) or "empty"


def _owed_to(state: State, ruleset: Ruleset, side: Side) -> Iterator[Pending]:
    player, who = state.player(side), ruleset.name(side)
    if player.ops:
        yield Pending("Now", f"{who} may spend {ruleset.amount(player.ops, 'ops')}.", who=side)
    for rule in ruleset.clauses_with_verb(limit_first_card):
        if is_limited(state, side):
            text = f"{who} opens with a card that does not change influence."
            yield Pending("First Action Round", text, rule.clause.path, side)
    for rule in ruleset.clauses_with_verb(catch_up):
        if player.space_failures and is_certain(player, ruleset, **rule.arguments):
            text = f"{who} reaches box {player.space_box + 1} with no roll."
            yield Pending("Next Space Race attempt", text, rule.clause.path, side)
