"""Hand sizes (4.5 B) and the deck at a change of era (4.4)."""

from dataclasses import replace

from cardgen.engine.context import RunContext
from cardgen.engine.ruleset import Ruleset
from cardgen.engine.spec import Refused
from cardgen.games.twilight_struggle.asking import listed, run_rule_with
from cardgen.games.twilight_struggle.atlas import SIDES, Side, enemy
from cardgen.games.twilight_struggle.facts import ERAS, Era
from cardgen.games.twilight_struggle.state import State
from cardgen.model.binding import Natural


def fill_hands(
    state: State, context: RunContext, *, cards: Natural, later_cards: Natural, from_turn: Natural
) -> State:
    _refuse_after_cards(state)
    if eras_due(state, context.ruleset):
        state = run_rule_with(state, context, deal_then_shuffle, add_era)
    size = later_cards if state.turn >= from_turn else cards
    context.say(f"The hand size on turn {state.turn} is {context.ruleset.amount(size, 'cards')}.")
    state = _deal(state, context, size, SIDES[0])
    if _short(state, size) and state.discards:
        context.say("The deck is used up, so the discards are shuffled to make a new one.")
        state = _deal(replace(state, deck=state.discards, discards=0), context, size, SIDES[0])
    if short := _short(state, size):
        raise Refused(
            f"There are too few cards to fill the hand of {context.ruleset.name_with_article(short[0])}."
        )
    return state


def fill_larger_hands(
    state: State, context: RunContext, *, cards: Natural, later_cards: Natural, from_turn: Natural
) -> State:
    """A verb of its own, so that `check` makes its rule declare the base rule that it replaces."""
    return fill_hands(state, context, cards=cards, later_cards=later_cards, from_turn=from_turn)


def add_era(state: State, context: RunContext, *, eras: tuple[Era, ...]) -> State:
    if due := _opening(state, context, eras):
        context.say(
            f"The {listed(map(context.ruleset.name, due))} cards join the deck. The discards stay out."
        )
    return _with_eras(state, due)


def deal_then_shuffle(state: State, context: RunContext, *, eras: tuple[Era, ...], first: Side) -> State:
    if not (due := _opening(state, context, eras)):
        return state
    size = _hand_size(state, context)
    dealt = _deal(state, context, size, first, "the old deck")
    for side in SIDES:
        dealt = dealt.with_player(side, from_old_deck=dealt.player(side).hand - state.player(side).hand)
    state = _with_eras(replace(dealt, deck=dealt.deck + dealt.discards, discards=0), due)
    context.say(
        f"The discards, the {listed(map(context.ruleset.name, due))} cards and any that are left over "
        f"make a new deck of {context.ruleset.amount(state.deck, 'cards')}."
    )
    return _deal(state, context, size, first, "the new deck")


def eras_due(state: State, ruleset: Ruleset) -> list[str]:
    return [era for era, first in ruleset.value(ERAS).items() if era in state.waiting and state.turn >= first]


def _opening(state: State, context: RunContext, eras: tuple[str, ...]) -> list[str]:
    _refuse_after_cards(state)
    if not (due := [era for era in eras_due(state, context.ruleset) if era in eras]):
        context.say(f"No new cards join the deck on turn {state.turn}.")
    return due


def _with_eras(state: State, due: list[str]) -> State:
    waiting = {era: count for era, count in state.waiting.items() if era not in due}
    return replace(state, deck=state.deck + sum(state.waiting[era] for era in due), waiting=waiting)


def _hand_size(state: State, context: RunContext) -> int:
    if not (rule := context.find_clause(fill_larger_hands) or context.find_clause(fill_hands)):
        raise Refused("This edition has no rule that gives the hand size.")
    return int(rule.arguments["later_cards" if state.turn >= rule.arguments["from_turn"] else "cards"])


def _short(state: State, size: int) -> list[Side]:
    return [side for side in SIDES if state.player(side).hand < size]


def _deal(state: State, context: RunContext, size: int, first: Side, source: str = "the deck") -> State:
    """One card each in turn, for as long as the deck lasts."""
    given = dict.fromkeys((first, enemy(first)), 0)
    while state.deck and _short(state, size):
        for side in given:
            if state.deck and (hand := state.player(side).hand) < size:
                state = replace(state.with_player(side, hand=hand + 1), deck=state.deck - 1)
                given[side] += 1
    if shares := [
        f"{context.ruleset.name_with_article(s)} {context.ruleset.amount(n, 'cards')}"
        for s, n in given.items()
        if n
    ]:
        context.say(f"{source} gives {listed(shares)}.")
    return state


def _refuse_after_cards(state: State) -> None:
    if state.cards_played:
        raise Refused("Cards are dealt before the turn's first headline. End the turn first.")
