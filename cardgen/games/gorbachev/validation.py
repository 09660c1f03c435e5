"""Positions that cannot be played from, each with its reason."""

from collections.abc import Iterator

from cardgen.engine.ruleset import Ruleset
from cardgen.engine.spec import Refused
from cardgen.games.gorbachev.board import (
    DECK,
    DIE,
    PATHS,
    SEASONS,
    boxes_of,
    marker_name,
    markers,
    path_name,
    years,
)
from cardgen.games.gorbachev.bonuses import place_mvd
from cardgen.games.gorbachev.sequence import hold_election
from cardgen.games.gorbachev.state import State, in_box


def validate(state: State, ruleset: Ruleset) -> None:
    if state.over:
        raise Refused(f"The game is over: the state has `result: {state.result}`.")
    if faults := [*_markers(state, ruleset), *_pieces(state, ruleset), *_calendar(state, ruleset)]:
        raise Refused(" ".join(fault[:1].upper() + fault[1:] for fault in faults))


def _markers(state: State, ruleset: Ruleset) -> Iterator[str]:
    for marker in dict.fromkeys((*markers(ruleset), *state.boxes, *state.vremya, *state.controlled)):
        name, boxes = marker_name(marker, ruleset), boxes_of(marker, ruleset)
        if marker not in markers(ruleset):
            yield f"{name} is not on this edition's map."
        elif marker not in state.boxes:
            key = "people" if marker in ruleset.value(PATHS) else "assets"
            yield f"{name} is missing: give its box under `{key}`."
        elif state.boxes[marker] not in boxes:
            yield f"{name} cannot be in box {state.boxes[marker]}: its boxes run {_extent(boxes)}."
    if len(fallen := state.fallen(ruleset)) > 1:
        names = " and ".join(map(ruleset.name, fallen))
        yield f"{names} cannot set off a {ruleset.name('coup')} together: each is settled at once."


def _pieces(state: State, ruleset: Ruleset) -> Iterator[str]:
    mvd, pravda, sides = ruleset.name("mvd"), ruleset.name("pravda"), ruleset.value(DIE)
    for key, placed in (("controlled", state.controlled), ("pravda", state.pravda), ("mvd", state.mvd)):
        for path, boxes in placed.items():
            own = boxes_of(path, ruleset)[1:]
            for box in sorted(set(boxes).difference(own)):
                yield (
                    f"`{key}` names box {box} of {path_name(path, ruleset)}, whose own boxes run "
                    f"{_extent(own)}, outside {ruleset.name_with_article('moscow')}."
                )
    for path, numbers in state.pravda.items():
        for box, number in numbers.items():
            if not 1 <= number <= sides:
                yield f"a {pravda} marker cannot bear the number {number}, which a d{sides} never shows."
            if in_box(state.mvd, path, box):
                yield f"{mvd} cannot share box {box} of {path_name(path, ruleset)} with a {pravda} marker."
    for effect in ruleset.clauses_with_verb(place_mvd):
        for path in effect.arguments["not_on"]:
            if any(state.mvd.get(path, {}).values()):
                yield f"{mvd} cannot stand on {path_name(path, ruleset)}."


def _calendar(state: State, ruleset: Ruleset) -> Iterator[str]:
    span = years(ruleset)
    if state.cards_left > ruleset.value(DECK):
        yield f"there cannot be {state.cards_left} cards left of {ruleset.value(DECK)}."
    if (state.season is None) != (state.year is None):
        yield "give both `season` and `year`, or neither before the first card."
    if state.season is not None and state.season not in ruleset.value(SEASONS):
        yield f"{ruleset.name(state.season)} is not one of this edition's seasons."
    if state.year is not None and state.year not in span:
        yield f"the game runs {_extent(span)}, so the year cannot be {state.year}."
    for effect in ruleset.clauses_with_verb(hold_election):
        season, year = effect.arguments["season"], effect.arguments["year"]
        if state.president and _is_before(season, year, state, ruleset):
            yield f"{ruleset.name(state.president)} cannot be president before {ruleset.name(season)} {year}."


def _extent(numbers: range) -> str:
    return f"from {numbers.start} to {numbers.stop - 1}"


def _is_before(season: str, year: int, state: State, ruleset: Ruleset) -> bool:
    """The last season may open a year or close it, so it counts as before nothing in its own year."""
    seasons = ruleset.value(SEASONS)
    earlier = seasons[: seasons.index(season)] if season in seasons else ()
    return state.year is None or state.year < year or (state.year == year and state.season in earlier)
