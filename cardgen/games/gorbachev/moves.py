"""Down and up, on the Paths and the Tracks."""

from collections.abc import Iterable

from cardgen.engine.context import RunContext
from cardgen.engine.spec import Refused, Verb
from cardgen.games.gorbachev.acting import in_play, pick, pick_or_stop
from cardgen.games.gorbachev.blocking import try_to_enter
from cardgen.games.gorbachev.board import box_name, boxes_of, marker_name, markers
from cardgen.games.gorbachev.coup import start_coup
from cardgen.games.gorbachev.state import State
from cardgen.model.binding import Natural


@in_play
def follow_arrows(state: State, context: RunContext) -> State:
    while not state.over:
        arrow = pick_or_stop(context, "arrow", "Which way is the card's next arrow?", {"down": "", "up": ""})
        if not arrow:
            context.say("The card has no more arrows.")
            break
        marker = pick(context, "marker", f"Which marker moves {arrow}?", markers(context.ruleset))
        state = shift(move_down if arrow == "down" else move_up, marker, state, context)
    return state


@in_play
def move_down(state: State, context: RunContext, *, boxes: Natural) -> State:
    return _down(
        pick(context, "marker", "Which marker moves down?", markers(context.ruleset)), boxes, state, context
    )


@in_play
def move_up(state: State, context: RunContext, *, boxes: Natural) -> State:
    return _up(
        pick(context, "marker", "Which marker moves up?", markers(context.ruleset)), boxes, state, context
    )


def shift(move: Verb, marker: str, state: State, context: RunContext) -> State:
    """One move for another rule, as far as the clause for `move_down` or `move_up` has it."""
    if not (effect := context.find_clause(move)):
        raise Refused(f"This edition has no clause with `do: {move.__name__}` to move a marker by.")
    with context.attribute_to(effect.clause.path):
        return (_down if move is move_down else _up)(marker, effect.arguments["boxes"], state, context)


def suffer(at_risk: Iterable[str], state: State, context: RunContext) -> State:
    """The down moves that the full rules charge for something, one by one."""
    options = dict.fromkeys(at_risk, "")
    question = "By the full rules, which marker moves down for it next?"
    while not state.over and (marker := pick_or_stop(context, "penalty", question, options)):
        state = shift(move_down, marker, state, context)
    return state


def _down(marker: str, boxes: int, state: State, context: RunContext) -> State:
    ruleset = context.ruleset
    for _ in range(boxes):
        box = state.boxes[marker] - 1
        state, enters = try_to_enter(marker, box, state, context)
        if not enters:
            break
        context.say(f"{marker_name(marker, ruleset)} moves down to {box_name(marker, box, ruleset)}.")
        state = state.moved(marker, box)
        if marker in state.fallen(ruleset):
            coup = context.find_clause(start_coup)
            return context.run(coup.clause.owner, state) if coup else state
    return state


def _up(marker: str, boxes: int, state: State, context: RunContext) -> State:
    name, top = marker_name(marker, context.ruleset), boxes_of(marker, context.ruleset)[-1]
    if state.boxes[marker] == top:
        context.say(f"{name} is in its top box, and stays there.")
        return state
    box = min(state.boxes[marker] + boxes, top)
    context.say(f"{name} moves up to box {box}.")
    return state.moved(marker, box)
