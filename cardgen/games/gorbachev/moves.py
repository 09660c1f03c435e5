"""The verbs that move Gorbachev's markers down and up, with what can block a move and the Coup at the end."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import wraps
from typing import Any, TypeVar, cast

from cardgen.engine.context import RunContext
from cardgen.engine.spec import Refused, Verb
from cardgen.games.gorbachev.state import (
    DIE,
    ByBox,
    State,
    box_name,
    boxes_of,
    in_box,
    marker_name,
    markers,
    path_name,
    with_box,
)
from cardgen.games.shared import choose_named
from cardgen.model.binding import Natural

# When a verb may act, and how it asks

V = TypeVar("V", bound=Callable[..., State])
DONE = "done"
# No rule of the game: a question needs a list of answers, and this is where the list ends.
MOST_EFFORTS = 20


def only_in_play(verb: V) -> V:
    """Makes a verb do nothing once the run has ended the game, and refuse while a Coup waits."""

    @wraps(verb)
    def guarded(state: State, context: RunContext, **arguments: Any) -> State:
        ruleset = context.ruleset
        if state.over:
            return state
        for marker in state.fallen(ruleset):
            where = box_name(marker, state.boxes[marker], ruleset)
            raise Refused(
                f"Settle the {ruleset.name('coup')} first: {marker_name(marker, ruleset)} is in {where}."
            )
        return verb(state, context, **arguments)

    return cast(V, guarded)


def pick(context: RunContext, key: str, question: str, ids: Iterable[str]) -> str:
    """Asks for one of some terms or rules, by its id or its printed name."""
    return pick_legal(context, key, question, dict.fromkeys(ids, ""))


def pick_legal(context: RunContext, key: str, question: str, reasons: Mapping[str, str]) -> str:
    """Asks for one of the keys of `reasons`. A key is barred if it has a reason against it."""
    barred = {answer: reason for answer, reason in reasons.items() if reason}
    return choose_named(context, key, question, reasons, barred)


def pick_or_stop(context: RunContext, key: str, question: str, reasons: Mapping[str, str]) -> str | None:
    """Asks as `pick_legal` does, and returns None for the answer `done`."""
    answer = pick_legal(context, key, question, {**reasons, DONE: ""})
    return None if answer == DONE else answer


def refuse_if(reason: str) -> None:
    """Refuses the move if there is a reason to."""
    if reason:
        raise Refused(reason)


def ask_efforts(context: RunContext, key: str, source: str) -> int:
    """Asks how many Efforts something gives, which only the full rules can tell."""
    question = f"How many {context.ruleset.name('effort')}s does {source} give?"
    return context.number(key, question, range(MOST_EFFORTS + 1))


# Down and up


@only_in_play
def follow_arrows(state: State, context: RunContext) -> State:
    """Asks for the card's arrows one by one, and moves their markers."""
    while not state.over:
        arrow = pick_or_stop(context, "arrow", "Which way is the card's next arrow?", {"down": "", "up": ""})
        if not arrow:
            context.say("The card has no more arrows.")
            break
        marker = pick(context, "marker", f"Which marker moves {arrow}?", markers(context.ruleset))
        state = move_marker(move_down if arrow == "down" else move_up, marker, state, context)
    return state


@only_in_play
def move_down(state: State, context: RunContext, *, boxes: Natural) -> State:
    """Asks for a marker, and moves it down unless it is blocked."""
    return _down(
        pick(context, "marker", "Which marker moves down?", markers(context.ruleset)), boxes, state, context
    )


@only_in_play
def move_up(state: State, context: RunContext, *, boxes: Natural) -> State:
    """Asks for a marker, and moves it up."""
    return _up(
        pick(context, "marker", "Which marker moves up?", markers(context.ruleset)), boxes, state, context
    )


def move_marker(move: Verb, marker: str, state: State, context: RunContext) -> State:
    """Moves a marker for another rule, as far as the clause for `move_down` or `move_up` says."""
    if not (effect := context.find_clause(move)):
        raise Refused(f"This edition has no clause with `do: {move.__name__}` to move a marker by.")
    with context.attribute_to(effect.clause.path):
        return (_down if move is move_down else _up)(marker, effect.arguments["boxes"], state, context)


def apply_penalties(at_risk: Iterable[str], state: State, context: RunContext) -> State:
    """Asks for the down moves that the full rules charge for something, and makes them one by one."""
    options = dict.fromkeys(at_risk, "")
    question = "By the full rules, which marker moves down for it next?"
    while not state.over and (marker := pick_or_stop(context, "penalty", question, options)):
        state = move_marker(move_down, marker, state, context)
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


# MVD and Pravda, which block a People marker on its way down


@only_in_play
def mvd_blocks(state: State, context: RunContext) -> State:
    """States that an MVD blocks a People marker. Played alone, it says which markers face one."""
    _say_who_faces(state.mvd, "mvd", state, context)
    return state


@only_in_play
def pravda_blocks(state: State, context: RunContext) -> State:
    """States that a Pravda may block a People marker. Played alone, it says which markers face one."""
    _say_who_faces(state.pravda, "pravda", state, context)
    return state


def try_to_enter(path: str, box: int, state: State, context: RunContext) -> tuple[State, bool]:
    """Moves against whatever guards a box. Returns the new state, and whether the marker gets in."""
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


# Vremya, which changes a roll on a Path

KEEP, LOWER, HIGHER = "keep", "lower", "higher"


@only_in_play
def change_roll(state: State, context: RunContext, *, pips: Natural) -> State:
    """States how far a Vremya changes a roll. Played alone, it serves a roll that the full rules call for."""
    ruleset, vremya = context.ruleset, context.ruleset.name("vremya")
    if not any(state.vremya.values()):
        raise Refused(f"There is no {vremya} marker on the map to change a roll with.")
    reasons = {
        path: "" if state.vremya.get(path) else f"There is no {vremya} marker on {path_name(path, ruleset)}."
        for path in state.people
    }
    path = pick_legal(context, "path", f"On which {ruleset.name('path')} is the roll made?", reasons)
    return roll_on(path, state, context, f"a roll on {path_name(path, ruleset)}")[0]


def roll_on(path: str, state: State, context: RunContext, purpose: str) -> tuple[State, int]:
    """Rolls on a Path. Returns the state after any Vremya is spent, and the face that counts."""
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


# A Coup


def start_coup(state: State, context: RunContext) -> State:
    """Starts a Coup. If none is due, it first makes the one down move that would set one off."""
    ruleset, coup = context.ruleset, context.ruleset.name("coup")
    if state.over:
        context.stop()
        return state
    if not state.fallen(ruleset):
        reasons = {
            marker: f"From box {box}, {marker_name(marker, ruleset)} cannot set off a {coup} in one move."
            if box - 1 > boxes_of(marker, ruleset).start
            else ""
            for marker, box in state.boxes.items()
        }
        if all(reasons.values()):
            raise Refused(f"No {coup} is due, and no marker is one move away from setting one off.")
        marker = pick_legal(context, "marker", f"Which marker sets off the {coup}?", reasons)
        state = state.moved(marker, state.boxes[marker] - 1)
        context.say(f"Suppose that {marker_name(marker, ruleset)} moves down.")
    for marker in state.fallen(ruleset):
        where = box_name(marker, state.boxes[marker], ruleset)
        context.say(f"With {marker_name(marker, ruleset)} in {where}, a {coup} breaks out.")
    return state


def decide_coup(state: State, context: RunContext) -> State:
    """Asks how the Coup ends. If it succeeds, the game is lost."""
    coup = context.ruleset.name("coup")
    question = f"Roll for the {coup} by the full rules. How does it end?"
    if context.choose("coup", question, {"fizzles": "It fizzles", "succeeds": "It succeeds"}) == "succeeds":
        return _overthrown(state, context, f"The {coup} succeeds. You lose.")
    context.say(f"The {coup} fizzles.")
    return state


def retreat(state: State, context: RunContext, *, box: Natural) -> State:
    """Moves the marker that set off the Coup back to a box."""
    for marker in state.fallen(context.ruleset):
        name = marker_name(marker, context.ruleset)
        if box not in boxes_of(marker, context.ruleset)[1:]:
            raise Refused(f"There is no safe box {box} for {name} to retreat to.")
        context.say(f"{name} retreats to box {box}.")
        state = state.moved(marker, box)
    return state


@only_in_play
def lose_politicians(
    state: State, context: RunContext, *, least_politicians: Natural, efforts: Natural
) -> State:
    """Pays for a fizzled Coup with Politicians, if there are any, and ends the rule."""
    ruleset = context.ruleset
    if not state.support:
        context.say(f"No {ruleset.name('politician')} is left in {ruleset.name_with_article('support')}.")
        return state
    least = min(least_politicians, state.support)
    question = (
        f"How many go over to {ruleset.name_with_article('opposition')}? "
        f"At least {least} must, of {state.support}."
    )
    count = context.number("politicians", question, range(least, state.support + 1))
    state = defect(count, state, context)
    context.say(f"You gain {ruleset.amount(count * efforts, 'efforts')}.")
    context.stop()
    return replace(state, efforts=state.efforts + count * efforts)


@only_in_play
def discard_kgb(state: State, context: RunContext, *, kgb: Natural) -> State:
    """Pays for a fizzled Coup with KGB, if there are enough, and ends the rule."""
    if state.kgb < kgb:
        context.say(f"You have no {context.ruleset.name('kgb')} to discard.")
        return state
    context.say(f"You discard {context.ruleset.amount(kgb, 'kgb')}, and gain nothing by it.")
    context.stop()
    return replace(state, kgb=state.kgb - kgb)


@only_in_play
def fall(state: State, context: RunContext) -> State:
    """Loses the game to the Coup."""
    return _overthrown(state, context, f"The {context.ruleset.name('coup')} succeeds after all. You lose.")


def defect(count: int, state: State, context: RunContext) -> State:
    """Moves some Politicians from Support to Opposition."""
    ruleset = context.ruleset
    context.say(
        f"{ruleset.name_with_article('support')} loses {ruleset.amount(count, 'politicians')} "
        f"to {ruleset.name_with_article('opposition')}."
    )
    return replace(state, support=state.support - count, opposition=state.opposition + count)


def _overthrown(state: State, context: RunContext, why: str) -> State:
    context.say(why)
    context.stop()
    return replace(state, result="overthrown")
