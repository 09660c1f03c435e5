"""One Action Round, and the end of a turn."""

from dataclasses import replace

from cardgen.engine.context import RunContext
from cardgen.engine.spec import Refused
from cardgen.games.twilight_struggle.asking import choose_named, run_rule_with
from cardgen.games.twilight_struggle.atlas import SIDES, Side, enemy
from cardgen.games.twilight_struggle.events import resolve_event
from cardgen.games.twilight_struggle.facts import BOUNDS, CHINA, EVENT, SCORING, SPACE, USES
from cardgen.games.twilight_struggle.hands import choose_card, ops_of, spend
from cardgen.games.twilight_struggle.initiative import first_player, is_limited, voids_round
from cardgen.games.twilight_struggle.space import pay_for_attempt, why_not_for_space
from cardgen.games.twilight_struggle.state import State
from cardgen.model.binding import Natural


def take_round(
    state: State, context: RunContext, *, rounds: Natural, later_rounds: Natural, from_turn: Natural
) -> State:
    first = first_player(state, context)
    side = first if state.player(first).rounds <= state.player(enemy(first)).rounds else enemy(first)
    number, most = state.player(side).rounds + 1, later_rounds if state.turn >= from_turn else rounds
    if number > most:
        raise Refused(f"Both players have had their {context.ruleset.amount(most, 'rounds')}. End the turn.")
    limited = is_limited(state, side)
    state = replace(_without_ops(state), phasing=side).with_player(side, rounds=number)
    card = choose_card(state, context, side, "card", {})
    use = _choose_use(state, context, card)
    the = context.ruleset.name_with_article
    context.say(f"Action Round {number} of {most}: {the(side)} plays {the(card)} for {the(use)}.")
    state = spend(state, context, side, card)
    if limited and voids_round(context, card, use):
        return state
    state = _use(state, context, side, card, use)
    if limited and card == SCORING and state.player(side).ops:
        context.say("A claimant's first round may not change influence, so these Ops are lost.")
        return _without_ops(state)
    return state


def end_turn(state: State, context: RunContext) -> State:
    if state.turn >= context.ruleset.value(BOUNDS).last_turn:
        raise Refused(f"Turn {state.turn} is the last. Final scoring follows it, as in the base game.")
    if not state.china.face_up:
        context.say(
            f"{context.ruleset.name(CHINA)} turns face up for {context.ruleset.name_with_article(state.china.holder)}."
        )
    context.say(f"Turn {state.turn + 1} begins.")
    for side in SIDES:
        state = state.with_player(side, rounds=0, ops=0, military_ops=0, from_old_deck=0)
    state = replace(state, claimed=False, headlines=0, played=frozenset(), scored=0, war=None)
    return replace(state, turn=state.turn + 1, china=replace(state.china, face_up=True))


def _choose_use(state: State, context: RunContext, card: str) -> str:
    name, barred = context.ruleset.name(card), {}
    if reason := why_not_for_space(state, context, card):
        barred[SPACE] = reason
    if card == SCORING:
        barred = {use: f"A {name} has no Ops to spend." for use in USES if use != EVENT}
    elif card == CHINA:
        barred[EVENT] = f"{name} has no event."
    return choose_named(
        context, "use", f"What is {context.ruleset.name_with_article(card)} played for?", USES, barred
    )


def _use(state: State, context: RunContext, side: Side, card: str, use: str) -> State:
    if use == EVENT:
        return resolve_event(state, context, card)
    if use == SPACE:
        return replace(run_rule_with(replace(state, in_play=card), context, pay_for_attempt), in_play=None)
    ops = ops_of(context, card)
    context.say(
        f"{context.ruleset.name_with_article(side)} has {context.ruleset.amount(ops, 'ops')} to spend."
    )
    return state.with_player(side, ops=ops)


def _without_ops(state: State) -> State:
    """Ops are spent at once, so any that the state still shows went on the board or lapsed."""
    return state.with_player("us", ops=0).with_player("ussr", ops=0)
