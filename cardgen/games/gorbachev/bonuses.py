"""The three State Asset bonuses, and where an MVD may stand."""

from dataclasses import replace

from cardgen.engine.context import RunContext
from cardgen.engine.ruleset import Ruleset
from cardgen.games.gorbachev.acting import in_play, pick, pick_legal, pick_or_stop, refuse_if
from cardgen.games.gorbachev.board import MOSCOW, PATHS, TRACK, Asset, Path, boxes_of, marker_name, path_name
from cardgen.games.gorbachev.state import State, in_box, with_box
from cardgen.model.binding import Natural


@in_play
def offer_bonuses(state: State, context: RunContext) -> State:
    ruleset = context.ruleset
    offered = {
        effect.arguments["asset"]: effect.clause.owner for effect in ruleset.clauses_with_verb(cash_in)
    }
    while due := due_bonuses(state, ruleset):
        variant_errors = {asset: _no_bonus(asset, rule, state, ruleset) for asset, rule in offered.items()}
        if not (asset := pick_or_stop(context, "bonus", "Which marker do you cash in?", variant_errors)):
            context.say(f"You keep {', '.join(map(ruleset.name, due))} rotated.")
            return state
        state = context.run(offered[asset], state)
    context.say("There is no bonus left to take.")
    return state


@in_play
def cash_in(state: State, context: RunContext, *, asset: Asset) -> State:
    refuse_if(_no_bonus(asset, context.ruleset.effects[context.clause].clause.owner, state, context.ruleset))
    context.say(f"You turn {marker_name(asset, context.ruleset)} upright.")
    return replace(state, rotated=state.rotated - {asset})


@in_play
def place_demonstration(state: State, context: RunContext, *, demonstrations: Natural) -> State:
    context.say(f"You place {context.ruleset.amount(demonstrations, 'demonstrations')} on the map.")
    return replace(state, demonstrations=state.demonstrations + demonstrations)


@in_play
def place_vremya(state: State, context: RunContext, *, vremya: Natural) -> State:
    ruleset = context.ruleset
    path = pick(context, "path", f"Where does the {ruleset.name('vremya')} marker go?", ruleset.value(PATHS))
    context.say(f"You place {ruleset.amount(vremya, 'vremya')} on {path_name(path, ruleset)}.")
    return replace(state, vremya=state.vremya | {path: state.vremya.get(path, 0) + vremya})


@in_play
def place_mvd(state: State, context: RunContext, *, mvd: Natural, not_on: tuple[Path, ...]) -> State:
    ruleset, unit = context.ruleset, context.ruleset.name("mvd")
    variant_errors = {path: _no_room_on(path, not_on, state, ruleset) for path in state.people}
    path = pick_legal(
        context, "path", f"On which {ruleset.name('path')} does the {unit} unit go?", variant_errors
    )
    variant_errors = {str(box): _no_room_in(path, box, state, ruleset) for box in boxes_of(path, ruleset)}
    box = int(pick_legal(context, "box", f"In which box of {path_name(path, ruleset)}?", variant_errors))
    context.say(f"You place {ruleset.amount(mvd, 'mvd')} in box {box} of {path_name(path, ruleset)}.")
    return replace(state, mvd=with_box(state.mvd, path, box, in_box(state.mvd, path, box) + mvd))


def due_bonuses(state: State, ruleset: Ruleset) -> list[str]:
    """The Assets that can be cashed in now."""
    return [
        effect.arguments["asset"]
        for effect in ruleset.clauses_with_verb(cash_in)
        if not _no_bonus(effect.arguments["asset"], effect.clause.owner, state, ruleset)
    ]


def _no_bonus(asset: str, rule: str, state: State, ruleset: Ruleset) -> str:
    lead, top = f"There is no bonus for {marker_name(asset, ruleset)}", ruleset.value(TRACK).top
    if state.assets.get(asset) != top:
        return f"{lead}: it is not in box {top}."
    if asset not in state.rotated:
        return f"{lead}: it is not rotated."
    for effect in (effect for effect in ruleset.clauses_with_verb(place_mvd) if effect.clause.owner == rule):
        if all(_no_room_on(path, effect.arguments["not_on"], state, ruleset) for path in state.people):
            return f"{lead}: you control no box where {ruleset.name('mvd')} may stand."
    return ""


def _no_room_on(path: str, not_on: tuple[str, ...], state: State, ruleset: Ruleset) -> str:
    if path in not_on:
        return f"{ruleset.name('mvd')} cannot stand on {path_name(path, ruleset)}."
    if all(_no_room_in(path, box, state, ruleset) for box in boxes_of(path, ruleset)):
        return f"You control no box without a {ruleset.name('pravda')} on {path_name(path, ruleset)}."
    return ""


def _no_room_in(path: str, box: int, state: State, ruleset: Ruleset) -> str:
    if box == MOSCOW:
        return f"{ruleset.name('mvd')} cannot stand in {ruleset.name_with_article('moscow')}."
    if box not in state.controlled.get(path, ()):
        return f"You do not control box {box} of {path_name(path, ruleset)}."
    if in_box(state.pravda, path, box):
        return f"{ruleset.name('mvd')} cannot share box {box} with a {ruleset.name('pravda')} marker."
    return ""
