"""A roll on a Path, which Vremya may change."""

from dataclasses import replace

from cardgen.engine.context import RunContext
from cardgen.engine.spec import Refused
from cardgen.games.gorbachev.acting import in_play, pick_legal
from cardgen.games.gorbachev.board import DIE, path_name
from cardgen.games.gorbachev.state import State
from cardgen.model.binding import Natural

KEEP, LOWER, HIGHER = "keep", "lower", "higher"


@in_play
def change_roll(state: State, context: RunContext, *, pips: Natural) -> State:
    """A standing rule. Played alone, it serves a roll that the full rules call for."""
    ruleset, vremya = context.ruleset, context.ruleset.name("vremya")
    if not any(state.vremya.values()):
        raise Refused(f"There is no {vremya} marker on the map to change a roll with.")
    variant_errors = {
        path: "" if state.vremya.get(path) else f"There is no {vremya} marker on {path_name(path, ruleset)}."
        for path in state.people
    }
    path = pick_legal(context, "path", f"On which {ruleset.name('path')} is the roll made?", variant_errors)
    return roll_on(path, state, context, f"a roll on {path_name(path, ruleset)}")[0]


def roll_on(path: str, state: State, context: RunContext, purpose: str) -> tuple[State, int]:
    """The state after any Vremya is spent, and the face that counts."""
    sides, vremya = context.ruleset.value(DIE), context.ruleset.name("vremya")
    face = context.roll(sides, purpose)
    context.say(f"The die shows {face}.")
    while state.vremya.get(path) and (effect := context.find_clause(change_roll)):
        pips = effect.arguments["pips"]
        faces = {way: to for way, to in {LOWER: face - pips, HIGHER: face + pips}.items() if 1 <= to <= sides}
        options = {KEEP: f"Keep the {face}"} | {way: f"Make it {to}" for way, to in faces.items()}
        barred = {
            way: f"A {face} on a d{sides} cannot go {way}." for way in (LOWER, HIGHER) if way not in faces
        }
        way = context.choose("vremya", f"Spend a {vremya} marker to change the {face}?", options, barred)
        if way == KEEP:
            break
        with context.attribute_to(effect.clause.path):
            context.say(f"You spend a {vremya} marker: the {face} becomes a {faces[way]}.")
        left = state.vremya | {path: state.vremya[path] - 1}
        state = replace(state, vremya={each: count for each, count in left.items() if count})
        face = faces[way]
    return state, face
