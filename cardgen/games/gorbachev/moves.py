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
from cardgen.model.binding import Natural

# When a verb may act, and how it asks

V = TypeVar("V", bound=Callable[..., State])
DONE, EARN = "done", "earn"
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
                ruleset.phrase(
                    "coup_comes_first",
                    coup=ruleset.name("coup"),
                    marker=marker_name(marker, ruleset),
                    box=where,
                )
            )
        return verb(state, context, **arguments)

    return cast(V, guarded)


def pick(context: RunContext, key: str, question: str, ids: Iterable[str]) -> str:
    """Asks for one of some terms or rules, by its id or its printed name."""
    return pick_legal(context, key, question, dict.fromkeys(ids, ""))


def pick_legal(context: RunContext, key: str, question: str, reasons: Mapping[str, str]) -> str:
    """Asks for one of the keys of `reasons`. A key is barred if it has a reason against it."""
    barred = {answer: reason for answer, reason in reasons.items() if reason}
    ruleset = context.ruleset
    options = {
        answer: ruleset.phrase(f"option_{answer}") if answer in (DONE, EARN) else ruleset.name(answer)
        for answer in reasons
        if answer not in barred
    }
    return context.choose(key, question, options, barred)


def pick_or_stop(context: RunContext, key: str, question: str, reasons: Mapping[str, str]) -> str | None:
    """Asks as `pick_legal` does, and returns None for the answer `done`."""
    answer = pick_legal(context, key, question, {**reasons, DONE: ""})
    return None if answer == DONE else answer


def refuse_if(reason: str) -> None:
    """Refuses the move if there is a reason to."""
    if reason:
        raise Refused(reason)


def ask_efforts(context: RunContext, key: str, phrase: str) -> int:
    """Asks how many Efforts something gives, which only the full rules can tell."""
    question = context.ruleset.phrase(phrase, effort=context.ruleset.name("effort"))
    return context.number(key, question, range(MOST_EFFORTS + 1))


# Down and up


@only_in_play
def follow_arrows(state: State, context: RunContext) -> State:
    """Asks for the card's arrows one by one, and moves their markers."""
    while not state.over:
        options = {answer: context.ruleset.phrase(f"option_{answer}") for answer in ("down", "up", DONE)}
        if (arrow := context.choose("arrow", context.ruleset.phrase("ask_arrow"), options)) == DONE:
            context.event("no_more_arrows")
            break
        marker = pick(
            context,
            "marker",
            context.ruleset.phrase("ask_marker_down" if arrow == "down" else "ask_marker_up"),
            markers(context.ruleset),
        )
        state = move_marker(move_down if arrow == "down" else move_up, marker, state, context)
    return state


@only_in_play
def move_down(state: State, context: RunContext, *, boxes: Natural) -> State:
    """Asks for a marker, and moves it down unless it is blocked."""
    return _down(
        pick(context, "marker", context.ruleset.phrase("ask_marker_down"), markers(context.ruleset)),
        boxes,
        state,
        context,
    )


@only_in_play
def move_up(state: State, context: RunContext, *, boxes: Natural) -> State:
    """Asks for a marker, and moves it up."""
    return _up(
        pick(context, "marker", context.ruleset.phrase("ask_marker_up"), markers(context.ruleset)),
        boxes,
        state,
        context,
    )


def move_marker(move: Verb, marker: str, state: State, context: RunContext) -> State:
    """Moves a marker for another rule, as far as the clause for `move_down` or `move_up` says."""
    if not (effect := context.find_clause(move)):
        raise Refused(context.ruleset.phrase("no_clause_to_move_by", verb=move.__name__))
    with context.attribute_to(effect.clause.path):
        return (_down if move is move_down else _up)(marker, effect.arguments["boxes"], state, context)


def apply_penalties(at_risk: Iterable[str], state: State, context: RunContext) -> State:
    """Asks for the down moves that the full rules charge for something, and makes them one by one."""
    options = dict.fromkeys(at_risk, "")
    question = context.ruleset.phrase("ask_penalty")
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
        context.event("moves_down", marker=marker_name(marker, ruleset), box=box_name(marker, box, ruleset))
        state = state.moved(marker, box)
        if marker in state.fallen(ruleset):
            coup = context.find_clause(start_coup)
            return context.run(coup.clause.owner, state) if coup else state
    return state


def _up(marker: str, boxes: int, state: State, context: RunContext) -> State:
    name, top = marker_name(marker, context.ruleset), boxes_of(marker, context.ruleset)[-1]
    if state.boxes[marker] == top:
        context.event("stays_in_top_box", marker=name)
        return state
    box = min(state.boxes[marker] + boxes, top)
    context.event("moves_up", marker=name, box=box)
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
    context.event("mvd_blocks", mvd=mvd, box=box, marker=marker_name(path, context.ruleset))
    if not context.confirm("mvd_spent", context.ruleset.phrase("ask_mvd_spent", mvd=mvd)):
        context.event("mvd_stays", mvd=mvd)
        return state
    context.event("mvd_spent", mvd=mvd)
    return replace(state, mvd=with_box(state.mvd, path, box, in_box(state.mvd, path, box) - 1))


def _meet_pravda(path: str, box: int, state: State, context: RunContext) -> tuple[State, bool]:
    pravda, marker = context.ruleset.name("pravda"), marker_name(path, context.ruleset)
    needed = in_box(state.pravda, path, box)
    context.event("meets_pravda", marker=marker, needed=needed, pravda=pravda, box=box)
    state, face = roll_on(
        path, state, context, context.ruleset.phrase("roll_for_pravda", marker=marker, pravda=pravda)
    )
    if face < needed:
        context.event("pravda_holds", pravda=pravda, marker=marker, box=state.people[path])
        return state, False
    context.event("pravda_removed", pravda=pravda)
    return replace(state, pravda=with_box(state.pravda, path, box, 0)), True


def _say_who_faces(pieces: ByBox, term: str, state: State, context: RunContext) -> None:
    piece = context.ruleset.name(term)
    facing = {path: box - 1 for path, box in state.people.items() if in_box(pieces, path, box - 1)}
    for path, box in facing.items():
        context.event("would_meet", marker=marker_name(path, context.ruleset), piece=piece, box=box)
    if not facing:
        context.event("no_marker_would_meet", piece=piece)


# Vremya, which changes a roll on a Path

KEEP, LOWER, HIGHER = "keep", "lower", "higher"


@only_in_play
def change_roll(state: State, context: RunContext, *, pips: Natural) -> State:
    """States how far a Vremya changes a roll. Played alone, it serves a roll that the full rules call for."""
    ruleset, vremya = context.ruleset, context.ruleset.name("vremya")
    if not any(state.vremya.values()):
        raise Refused(ruleset.phrase("no_vremya_on_map", vremya=vremya))
    reasons = {
        path: ""
        if state.vremya.get(path)
        else ruleset.phrase("no_vremya_on_path", vremya=vremya, path=path_name(path, ruleset))
        for path in state.people
    }
    path = pick_legal(
        context, "path", ruleset.phrase("ask_path_of_roll", path_term=ruleset.name("path")), reasons
    )
    return roll_on(path, state, context, ruleset.phrase("roll_for_path", path=path_name(path, ruleset)))[0]


def roll_on(path: str, state: State, context: RunContext, purpose: str) -> tuple[State, int]:
    """Rolls on a Path. Returns the state after any Vremya is spent, and the face that counts."""
    sides, vremya = context.ruleset.value(DIE), context.ruleset.name("vremya")
    face = context.roll(sides, purpose)
    context.event("die_shows", face=face)
    while state.vremya.get(path) and (effect := context.find_clause(change_roll)):
        pips = effect.arguments["pips"]
        faces = {way: to for way, to in {LOWER: face - pips, HIGHER: face + pips}.items() if 1 <= to <= sides}
        options = {KEEP: context.ruleset.phrase("option_keep_roll", face=face)} | {
            way: context.ruleset.phrase("option_change_roll", to=to) for way, to in faces.items()
        }
        barred = {
            way: context.ruleset.phrase(f"cannot_go_{way}", face=face, sides=sides)
            for way in (LOWER, HIGHER)
            if way not in faces
        }
        way = context.choose(
            "vremya", context.ruleset.phrase("ask_vremya", vremya=vremya, face=face), options, barred
        )
        if way == KEEP:
            break
        with context.attribute_to(effect.clause.path):
            context.event("vremya_spent", vremya=vremya, face=face, to=faces[way])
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
            marker: ruleset.phrase(
                "too_far_for_coup", box=box, marker=marker_name(marker, ruleset), coup=coup
            )
            if box - 1 > boxes_of(marker, ruleset).start
            else ""
            for marker, box in state.boxes.items()
        }
        if all(reasons.values()):
            raise Refused(ruleset.phrase("no_coup_due", coup=coup))
        marker = pick_legal(context, "marker", ruleset.phrase("ask_coup_marker", coup=coup), reasons)
        state = state.moved(marker, state.boxes[marker] - 1)
        context.event("suppose_moves_down", marker=marker_name(marker, ruleset))
    for marker in state.fallen(ruleset):
        where = box_name(marker, state.boxes[marker], ruleset)
        context.event("coup_breaks_out", marker=marker_name(marker, ruleset), box=where, coup=coup)
    return state


def decide_coup(state: State, context: RunContext) -> State:
    """Asks how the Coup ends. If it succeeds, the game is lost."""
    coup = context.ruleset.name("coup")
    question = context.ruleset.phrase("ask_coup_result", coup=coup)
    if (
        context.choose(
            "coup",
            question,
            {
                "fizzles": context.ruleset.phrase("option_fizzles"),
                "succeeds": context.ruleset.phrase("option_succeeds"),
            },
        )
        == "succeeds"
    ):
        return _overthrown(state, context, "coup_succeeds")
    context.event("coup_fizzles", coup=coup)
    return state


def retreat(state: State, context: RunContext, *, box: Natural) -> State:
    """Moves the marker that set off the Coup back to a box."""
    for marker in state.fallen(context.ruleset):
        name = marker_name(marker, context.ruleset)
        if box not in boxes_of(marker, context.ruleset)[1:]:
            raise Refused(context.ruleset.phrase("no_box_to_retreat_to", box=box, marker=name))
        context.event("retreats", marker=name, box=box)
        state = state.moved(marker, box)
    return state


@only_in_play
def lose_politicians(
    state: State, context: RunContext, *, least_politicians: Natural, efforts: Natural
) -> State:
    """Pays for a fizzled Coup with Politicians, if there are any, and ends the rule."""
    ruleset = context.ruleset
    if not state.support:
        context.event(
            "no_support_left",
            politician=ruleset.name("politician"),
            support=ruleset.name_with_article("support"),
        )
        return state
    least = min(least_politicians, state.support)
    question = ruleset.phrase(
        "ask_defectors", opposition=ruleset.name_with_article("opposition"), least=least, count=state.support
    )
    count = context.number("politicians", question, range(least, state.support + 1))
    state = defect(count, state, context)
    context.event("gains_efforts", efforts=ruleset.amount(count * efforts, "efforts"))
    context.stop()
    return replace(state, efforts=state.efforts + count * efforts)


@only_in_play
def discard_kgb(state: State, context: RunContext, *, kgb: Natural) -> State:
    """Pays for a fizzled Coup with KGB, if there are enough, and ends the rule."""
    if state.kgb < kgb:
        context.event("no_kgb_to_discard", kgb=context.ruleset.name("kgb"))
        return state
    context.event("discards_kgb", kgb=context.ruleset.amount(kgb, "kgb"))
    context.stop()
    return replace(state, kgb=state.kgb - kgb)


@only_in_play
def fall(state: State, context: RunContext) -> State:
    """Loses the game to the Coup."""
    return _overthrown(state, context, "coup_succeeds_after_all")


def defect(count: int, state: State, context: RunContext) -> State:
    """Moves some Politicians from Support to Opposition."""
    ruleset = context.ruleset
    context.event(
        "politicians_defect",
        support=ruleset.name_with_article("support"),
        politicians=ruleset.amount(count, "politicians"),
        opposition=ruleset.name_with_article("opposition"),
    )
    return replace(state, support=state.support - count, opposition=state.opposition + count)


def _overthrown(state: State, context: RunContext, event: str) -> State:
    context.event(event, coup=context.ruleset.name("coup"))
    context.stop()
    return replace(state, result="overthrown")
