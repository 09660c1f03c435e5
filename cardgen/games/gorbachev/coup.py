"""A Coup: what sets it off, and the price of a fizzle."""

from dataclasses import replace

from cardgen.engine.context import RunContext
from cardgen.engine.spec import Refused
from cardgen.games.gorbachev.acting import in_play, pick_legal
from cardgen.games.gorbachev.board import box_name, boxes_of, marker_name
from cardgen.games.gorbachev.state import State
from cardgen.model.binding import Natural


def start_coup(state: State, context: RunContext) -> State:
    """Played with no Coup due, it supposes the one down move that would bring it about."""
    ruleset, coup = context.ruleset, context.ruleset.name("coup")
    if state.over:
        context.stop()
        return state
    if not state.fallen(ruleset):
        variant_errors = {
            marker: f"From box {box}, {marker_name(marker, ruleset)} cannot set off a {coup} in one move."
            if box - 1 > boxes_of(marker, ruleset).start
            else ""
            for marker, box in state.boxes.items()
        }
        if all(variant_errors.values()):
            raise Refused(f"No {coup} is due, and no marker is one move away from setting one off.")
        marker = pick_legal(context, "marker", f"Which marker sets off the {coup}?", variant_errors)
        state = state.moved(marker, state.boxes[marker] - 1)
        context.say(f"Suppose that {marker_name(marker, ruleset)} moves down.")
    for marker in state.fallen(ruleset):
        where = box_name(marker, state.boxes[marker], ruleset)
        context.say(f"With {marker_name(marker, ruleset)} in {where}, a {coup} breaks out.")
    return state


def decide_coup(state: State, context: RunContext) -> State:
    coup = context.ruleset.name("coup")
    question = f"Roll for the {coup} by the full rules. How does it end?"
    if context.choose("coup", question, {"fizzles": "It fizzles", "succeeds": "It succeeds"}) == "succeeds":
        return _overthrown(state, context, f"The {coup} succeeds. You lose.")
    context.say(f"The {coup} fizzles.")
    return state


def retreat(state: State, context: RunContext, *, box: Natural) -> State:
    for marker in state.fallen(context.ruleset):
        name = marker_name(marker, context.ruleset)
        if box not in boxes_of(marker, context.ruleset)[1:]:
            raise Refused(f"There is no safe box {box} for {name} to retreat to.")
        context.say(f"{name} retreats to box {box}.")
        state = state.moved(marker, box)
    return state


@in_play
def lose_politicians(
    state: State, context: RunContext, *, least_politicians: Natural, efforts: Natural
) -> State:
    ruleset = context.ruleset
    if not state.support:
        context.say(f"No {ruleset.name('politician')} is left in {ruleset.name_with_article('support')}.")
        return state
    least = min(least_politicians, state.support)
    question = f"How many go over to {ruleset.name_with_article('opposition')}? At least {least} must, of {state.support}."
    count = context.number("politicians", question, range(least, state.support + 1))
    state = defect(count, state, context)
    context.say(f"You gain {ruleset.amount(count * efforts, 'efforts')}.")
    context.stop()
    return replace(state, efforts=state.efforts + count * efforts)


@in_play
def discard_kgb(state: State, context: RunContext, *, kgb: Natural) -> State:
    if state.kgb < kgb:
        context.say(f"You have no {context.ruleset.name('kgb')} to discard.")
        return state
    context.say(f"You discard {context.ruleset.amount(kgb, 'kgb')}, and gain nothing by it.")
    context.stop()
    return replace(state, kgb=state.kgb - kgb)


@in_play
def fall(state: State, context: RunContext) -> State:
    return _overthrown(state, context, f"The {context.ruleset.name('coup')} succeeds after all. You lose.")


def defect(count: int, state: State, context: RunContext) -> State:
    ruleset = context.ruleset
    context.say(
        f"{ruleset.name_with_article('support')} loses {ruleset.amount(count, 'politicians')} to {ruleset.name_with_article('opposition')}."
    )
    return replace(state, support=state.support - count, opposition=state.opposition + count)


def _overthrown(state: State, context: RunContext, why: str) -> State:
    context.say(why)
    context.stop()
    return replace(state, result="overthrown")
