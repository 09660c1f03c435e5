"""MVD and Pravda, which stand in the way of a People marker on its way down."""

from dataclasses import replace

from cardgen.engine.context import RunContext
from cardgen.games.gorbachev.acting import in_play
from cardgen.games.gorbachev.board import marker_name
from cardgen.games.gorbachev.rolls import roll_on
from cardgen.games.gorbachev.state import ByBox, State, in_box, with_box


@in_play
def mvd_blocks(state: State, context: RunContext) -> State:
    """A standing rule. Played alone, it says which markers have an MVD next in their way."""
    _say_who_faces(state.mvd, "mvd", state, context)
    return state


@in_play
def pravda_blocks(state: State, context: RunContext) -> State:
    """A standing rule. Played alone, it says which markers have a Pravda next in their way."""
    _say_who_faces(state.pravda, "pravda", state, context)
    return state


def try_to_enter(path: str, box: int, state: State, context: RunContext) -> tuple[State, bool]:
    """The state after the attempt, and whether the marker gets in."""
    if in_box(state.mvd, path, box) and (effect := context.find_clause(mvd_blocks)):
        with context.attribute_to(effect.clause.path):
            return _meet_mvd(path, box, state, context), False
    if in_box(state.pravda, path, box) and (effect := context.find_clause(pravda_blocks)):
        with context.attribute_to(effect.clause.path):
            return _meet_pravda(path, box, state, context)
    return state, True


def _meet_mvd(path: str, box: int, state: State, context: RunContext) -> State:
    mvd = context.ruleset.name("mvd")
    context.say(f"{mvd} in box {box} blocks {marker_name(path, context.ruleset)}.")
    if not context.confirm("mvd_spent", f"By the full rules, is the {mvd} unit spent?"):
        context.say(f"The {mvd} unit stays.")
        return state
    context.say(f"The {mvd} unit is spent.")
    return replace(state, mvd=with_box(state.mvd, path, box, in_box(state.mvd, path, box) - 1))


def _meet_pravda(path: str, box: int, state: State, context: RunContext) -> tuple[State, bool]:
    pravda, marker = context.ruleset.name("pravda"), marker_name(path, context.ruleset)
    needed = in_box(state.pravda, path, box)
    context.say(f"{marker} needs a roll of at least {needed} to pass the {pravda} in box {box}.")
    state, face = roll_on(path, state, context, f"{marker} against {pravda}")
    if face < needed:
        context.say(f"The {pravda} holds, and {marker} stays in box {state.people[path]}.")
        return state, False
    context.say(f"The {pravda} is removed.")
    return replace(state, pravda=with_box(state.pravda, path, box, 0)), True


def _say_who_faces(pieces: ByBox, term: str, state: State, context: RunContext) -> None:
    piece = context.ruleset.name(term)
    facing = {path: box - 1 for path, box in state.people.items() if in_box(pieces, path, box - 1)}
    for path, box in facing.items():
        context.say(f"{marker_name(path, context.ruleset)} would meet {piece} in box {box}.")
    if not facing:
        context.say(f"No marker has {piece} in the next box down.")
