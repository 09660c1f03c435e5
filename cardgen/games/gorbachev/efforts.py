"""Receiving and spending Efforts."""

from dataclasses import replace

from cardgen.engine.context import RunContext
from cardgen.engine.kinds import CardOrRule
from cardgen.engine.ruleset import Ruleset
from cardgen.games.gorbachev.acting import ask_efforts, in_play, pick_or_stop
from cardgen.games.gorbachev.board import (
    Rival,
    boxes_of,
    marker_name,
    path_name,
)
from cardgen.games.gorbachev.moves import move_up, shift
from cardgen.games.gorbachev.state import State
from cardgen.model.binding import Natural

EARN = "earn"


@in_play
def receive_efforts(state: State, context: RunContext) -> State:
    return gain(ask_efforts(context, "efforts", "the card, after any cut for an absence,"), state, context)


@in_play
def spend_efforts(state: State, context: RunContext, *, efforts: Natural, more: CardOrRule) -> State:
    ruleset = context.ruleset
    while not state.over:
        variant_errors = {marker: _cannot_try(marker, efforts, state, ruleset) for marker in state.boxes}
        question = (
            f"You have {ruleset.amount(state.efforts, 'efforts')}. Spend on which marker, or earn more?"
        )
        if not (answer := pick_or_stop(context, "spend", question, variant_errors | {EARN: ""})):
            break
        if answer == EARN:
            state = context.run(more, state)
        elif not _blocked(answer, state, context):
            state = _attempt(answer, efforts, state, context)
    return state


@in_play
def rivals_block(state: State, context: RunContext, *, who: tuple[Rival, ...]) -> State:
    """A standing rule. Played alone, it says where each rival may block."""
    for rival in who:
        path = state.rivals.get(rival)
        threat = f"may block you on {path_name(path, context.ruleset)}" if path else "is not in your way"
        context.say(f"{context.ruleset.name(rival)} {threat}.")
    return state


def gain(count: int, state: State, context: RunContext) -> State:
    context.say(f"You gain {context.ruleset.amount(count, 'efforts')}.")
    return replace(state, efforts=state.efforts + count)


def _cannot_try(marker: str, cost: int, state: State, ruleset: Ruleset) -> str:
    if state.efforts < cost:
        return f"An attempt takes {ruleset.amount(cost, 'efforts')}, and you have {state.efforts}."
    if state.boxes[marker] == boxes_of(marker, ruleset)[-1]:
        return f"There is no box above {marker_name(marker, ruleset)}."
    return ""


def _blocked(marker: str, state: State, context: RunContext) -> bool:
    present = [rival for rival, path in state.rivals.items() if path == marker]
    if not present or not (effect := context.find_clause(rivals_block)):
        return False
    for rival in (rival for rival in effect.arguments["who"] if rival in present):
        name, where = context.ruleset.name(rival), path_name(marker, context.ruleset)
        if context.confirm("blocked", f"{name} is on {where}. By the full rules, does he block you?"):
            with context.attribute_to(effect.clause.path):
                context.say(f"{name} blocks you on {where}.")
            return True
    return False


def _attempt(marker: str, cost: int, state: State, context: RunContext) -> State:
    context.say(
        f"You spend {context.ruleset.amount(cost, 'efforts')} on {marker_name(marker, context.ruleset)}."
    )
    state = replace(state, efforts=state.efforts - cost)
    if context.confirm("works", "Roll by the full rules. Does it work?"):
        return shift(move_up, marker, state, context)
    context.say("It fails.")
    return state
