"""Positions that no game could reach."""

from collections.abc import Iterator

from cardgen.diagnostics import suggest
from cardgen.engine.ruleset import Ruleset
from cardgen.engine.spec import Refused
from cardgen.games.twilight_struggle.atlas import SIDES
from cardgen.games.twilight_struggle.facts import BOUNDS, SPACE_TRACK
from cardgen.games.twilight_struggle.hands import named_cards
from cardgen.games.twilight_struggle.initiative import claim_initiative
from cardgen.games.twilight_struggle.state import State


def validate(state: State, ruleset: Ruleset) -> None:
    if faults := list(_faults(state, ruleset)):
        raise Refused(" ".join(faults))


def _faults(state: State, ruleset: Ruleset) -> Iterator[str]:
    bounds = ruleset.value(BOUNDS)
    if not 1 <= state.turn <= bounds.last_turn:
        yield f"There is no turn {state.turn}: the turns run from 1 to {bounds.last_turn}."
    worst, best = bounds.losing_defcon, bounds.best_defcon
    if state.defcon == worst:
        yield f"At DEFCON {state.defcon} the game is over."
    elif not worst < state.defcon <= best:
        yield f"There is no DEFCON {state.defcon}: it runs from {worst} to {best}."
    for side in SIDES:
        player, last = state.player(side), len(ruleset.value(SPACE_TRACK))
        if player.space_box > last:
            yield f"The Space Race ends at box {last}, so there is no box {player.space_box}."
        elif player.space_box == last and player.space_failures:
            yield f"There is no box left at which {ruleset.name_with_article(side)} can have failed."
    if abs(state.us.rounds - state.ussr.rounds) > 1:
        yield "The players take Action Rounds in turn, so neither can be more than one ahead."
    if state.claimed and not ruleset.clauses_with_verb(claim_initiative):
        yield "The initiative cannot be claimed in this edition."
    if state.in_play is not None:
        yield "A run cannot start in the middle of a card: leave `in_play` out."
    named = named_cards(ruleset)
    for card in sorted(state.played.difference(named)):
        hint = suggest(card, named) or "Leave it out."
        yield f"`played` lists `{card}`, which is not a card that the kit names. {hint}"
