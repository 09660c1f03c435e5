"""Headline Phases (4.5 C)."""

from dataclasses import replace

from cardgen.engine.context import RunContext
from cardgen.engine.spec import Refused
from cardgen.games.twilight_struggle.atlas import SIDES, Side, enemy
from cardgen.games.twilight_struggle.events import resolve_event
from cardgen.games.twilight_struggle.facts import CHINA
from cardgen.games.twilight_struggle.hands import choose_card, ops_of, spend
from cardgen.games.twilight_struggle.state import State
from cardgen.model.binding import Natural


def play_headline(state: State, context: RunContext, *, ties_to: Side, box: Natural) -> State:
    return play_headlines(state, context, phases=1, ties_to=ties_to, box=box)


def play_headlines(
    state: State, context: RunContext, *, phases: Natural, ties_to: Side, box: Natural
) -> State:
    if state.cards_played:
        raise Refused("The turn's headlines are over. End the turn first.")
    for phase in range(1, phases + 1):
        state = _headline_phase(replace(state, headlines=phase), context, ties_to, box)
    return state


def _headline_phase(state: State, context: RunContext, ties_to: Side, box: int) -> State:
    the = context.ruleset.name_with_article
    order = sorted(SIDES, key=lambda side: state.player(side).space_box >= box)
    if state.player(order[0]).space_box < box <= state.player(order[1]).space_box:
        context.say(
            f"{the(order[0])} shows its headline before {the(order[1])} chooses (Space Race box {box})."
        )
    not_from_hand = {
        CHINA: f"A headline comes from the hand, and {context.ruleset.name(CHINA)} is no part of it."
    }
    cards: dict[Side, str] = {}
    ops: dict[Side, int] = {}
    for side in order:
        cards[side] = choose_card(state, context, side, f"{side}_headline", not_from_hand)
        ops[side] = ops_of(context, cards[side], f"{side}_ops")
        state = spend(state, context, side, cards[side])
    first = enemy(ties_to) if ops[enemy(ties_to)] > ops[ties_to] else ties_to
    why = "wins the tie" if ops[first] == ops[enemy(first)] else "has more Ops"
    shown = (
        f"{the(s)} plays {context.ruleset.name_with_article(cards[s])} ({context.ruleset.amount(ops[s], 'ops')})"
        for s in order
    )
    context.say(
        f"Headline {state.headlines}: {'; '.join(shown)}. The card of {the(first)} {why} and goes first."
    )
    for side in (first, enemy(first)):
        state = resolve_event(replace(state, phasing=side), context, cards[side])
    return state
