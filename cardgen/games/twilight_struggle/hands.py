"""Taking a card from a hand, and its Ops value."""

from collections.abc import Mapping
from dataclasses import replace

from cardgen.engine.context import RunContext
from cardgen.engine.ruleset import Ruleset
from cardgen.engine.spec import Refused
from cardgen.games.twilight_struggle.asking import choose_named
from cardgen.games.twilight_struggle.atlas import Side, enemy
from cardgen.games.twilight_struggle.facts import BOUNDS, CHINA, NAMED_EVENT, OTHER, SCORING, WAR_CARDS
from cardgen.games.twilight_struggle.state import China, State


def named_cards(ruleset: Ruleset) -> list[str]:
    events = [term.id for term in ruleset.edition.terms.values() if term.kind == NAMED_EVENT]
    return [*ruleset.value(WAR_CARDS), *events]


def choose_card(state: State, context: RunContext, side: Side, key: str, barred: Mapping[str, str]) -> str:
    """Any card that the side could hold, but for those that the caller bars."""
    ruleset, who = context.ruleset, context.ruleset.name_with_article(side)
    from_hand = [OTHER, SCORING, *named_cards(ruleset)]
    reasons = {card: f"{ruleset.name(card)} has been played already this turn." for card in state.played}
    if state.china.holder != side:
        reasons[CHINA] = f"{ruleset.name(CHINA)} is with {ruleset.name_with_article(enemy(side))}."
    elif not state.china.face_up:
        reasons[CHINA] = f"{ruleset.name(CHINA)} is face down, and cannot be played this turn."
    reasons = {**barred, **reasons}
    if not state.player(side).hand:
        empty = f"The hand of {who} is empty."
        if CHINA in reasons:
            raise Refused(f"{empty} {reasons[CHINA]}")
        reasons |= dict.fromkeys(from_hand, empty)
    return choose_named(context, key, f"Which card does {who} play?", [*from_hand, CHINA], reasons)


def spend(state: State, context: RunContext, side: Side, card: str) -> State:
    if card == CHINA:
        context.say(
            f"{context.ruleset.name(CHINA)} passes to {context.ruleset.name_with_article(enemy(side))}, face down."
        )
        return replace(state, china=China(holder=enemy(side), face_up=False))
    played = state.played if card in (OTHER, SCORING) else state.played | {card}
    state = state.with_player(side, hand=state.player(side).hand - 1)
    return replace(state, discards=state.discards + 1, played=played)


def possible_ops(context: RunContext, card: str) -> range:
    if war := context.ruleset.value(WAR_CARDS).get(card):
        return range(war.ops, war.ops + 1)
    return range(1) if card == SCORING else range(1, context.ruleset.value(BOUNDS).most_ops + 1)


def ops_of(context: RunContext, card: str, key: str = "ops") -> int:
    """Asks, unless the card's value is known."""
    if len(possible := possible_ops(context, card)) == 1:
        return possible[0]
    return context.number(key, f"How many Ops has that card ({context.ruleset.name(card)})?", possible)
