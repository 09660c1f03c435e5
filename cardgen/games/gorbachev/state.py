"""Gorbachev's state: the Paths, Tracks and calendar, a position, and which positions are possible."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from cardgen.engine.kinds import Die, TermOf
from cardgen.engine.ruleset import Ruleset
from cardgen.engine.spec import Refused, Value
from cardgen.games.shared import clauses_named
from cardgen.model.binding import Natural

# Terms and values

Path = Annotated[str, TermOf("path")]
Asset = Annotated[str, TermOf("asset")]
Season = Annotated[str, TermOf("season")]
President = Annotated[str, TermOf("president")]
Rival = Annotated[str, TermOf("rival")]
Doctrine = Annotated[str, TermOf("doctrine")]
Whereabouts = Annotated[str, TermOf("whereabouts")]
# Boxes are numbered outward from Moscow, so its own box comes before the first.
MOSCOW = 0


@dataclass(frozen=True)
class Track:
    """The lowest and highest box of a State Asset's Track."""

    bottom: Natural
    top: Natural


@dataclass(frozen=True)
class Years:
    """The first and last year of the game."""

    first: Natural
    last: Natural


PATHS: Value[tuple[str, ...]] = Value("paths", tuple[Path, ...])
PATH_BOXES: Value[int] = Value("path_boxes", Natural)
ASSETS: Value[tuple[str, ...]] = Value("assets", tuple[Asset, ...])
TRACK: Value[Track] = Value("track", Track)
DIE: Value[int] = Value("die", Die)
DECK: Value[int] = Value("deck_cards", Natural)
SEASONS: Value[tuple[str, ...]] = Value("seasons", tuple[Season, ...])
YEARS: Value[Years] = Value("years", Years)
VALUES = (PATHS, PATH_BOXES, ASSETS, TRACK, DIE, DECK, SEASONS, YEARS)


def markers(ruleset: Ruleset) -> tuple[str, ...]:
    """Returns the ids of the People markers, then of the State Assets."""
    return ruleset.value(PATHS) + ruleset.value(ASSETS)


def boxes_of(marker: str, ruleset: Ruleset) -> range:
    """Returns every box that a marker can be in. The first sets off a Coup."""
    if marker in ruleset.value(PATHS):
        return range(MOSCOW, ruleset.value(PATH_BOXES) + 1)
    return range(ruleset.value(TRACK).bottom, ruleset.value(TRACK).top + 1)


def years(ruleset: Ruleset) -> range:
    """Returns the years of the game."""
    return range(ruleset.value(YEARS).first, ruleset.value(YEARS).last + 1)


def box_name(marker: str, box: int, ruleset: Ruleset) -> str:
    """Returns a box's name as it stands in a sentence."""
    in_moscow = box == MOSCOW and marker in ruleset.value(PATHS)
    return ruleset.name_with_article("moscow") if in_moscow else ruleset.phrase("box_name", box=box)


def marker_name(marker: str, ruleset: Ruleset) -> str:
    """Returns a marker's name as it stands in a sentence."""
    return ruleset.phrase("marker_name", name=ruleset.name(marker))


def path_name(path: str, ruleset: Ruleset) -> str:
    """Returns a Path's name as it stands in a sentence."""
    return ruleset.phrase("path_name", name=ruleset.name(path), path_term=ruleset.name("path"))


# The state. docs/games/gorbachev.md describes each key.

ByBox = dict[str, dict[int, int]]


@dataclass(frozen=True, kw_only=True)
class State:
    """A position: what stands on the map, and how far the game has come.

    `pravda` gives the number on each marker, and `mvd` a count of units, by Path and box.
    """

    season: Season | None = None
    year: Natural | None = None
    cards_left: Natural = 0
    people: dict[Path, int]
    assets: dict[Asset, int]
    rotated: frozenset[Asset] = frozenset()
    controlled: dict[Path, frozenset[int]] = field(default_factory=dict)
    pravda: dict[Path, dict[int, int]] = field(default_factory=dict)
    mvd: dict[Path, dict[int, Natural]] = field(default_factory=dict)
    vremya: dict[Path, Natural] = field(default_factory=dict)
    demonstrations: Natural = 0
    rivals: dict[Rival, Path] = field(default_factory=dict)
    support: Natural = 0
    opposition: Natural = 0
    kgb: Natural = 0
    efforts: Natural = 0
    armies: Natural = 0
    nukes: Natural = 0
    allies: Natural = 0
    gorbachev: Whereabouts = "at_work"
    doctrine: Doctrine = "brezhnev_doctrine"
    president: President | None = None
    result: Literal["playing", "overthrown", "won", "lost"] = "playing"

    @property
    def over(self) -> bool:
        return self.result != "playing"

    @property
    def boxes(self) -> dict[str, int]:
        return self.people | self.assets

    def moved(self, marker: str, box: int) -> "State":
        if marker in self.people:
            return replace(self, people=self.people | {marker: box})
        return replace(self, assets=self.assets | {marker: box})

    def fallen(self, ruleset: Ruleset) -> list[str]:
        """Returns the markers that are in the box which sets off a Coup."""
        return [marker for marker, box in self.boxes.items() if box == boxes_of(marker, ruleset).start]


def in_box(pieces: ByBox, path: str, box: int) -> int:
    """Returns the number that `pieces` has for one box of a Path, or 0."""
    return pieces.get(path, {}).get(box, 0)


def with_box(pieces: ByBox, path: str, box: int, number: int) -> ByBox:
    """Returns `pieces` with one box set. A box set to 0 is left out, and so is a Path with no box."""
    on_path = {each: held for each, held in (pieces.get(path, {}) | {box: number}).items() if held}
    return {each: boxes for each, boxes in (pieces | {path: on_path}).items() if boxes}


# Impossible states


def validate(state: State, ruleset: Ruleset) -> None:
    """Refuses a position that cannot be played from, with the reasons."""
    if state.over:
        raise Refused(ruleset.phrase("invalid_result", result=state.result))
    if reasons := [
        *_check_markers(state, ruleset),
        *_check_pieces(state, ruleset),
        *_check_calendar(state, ruleset),
    ]:
        raise Refused(" ".join(reason[:1].upper() + reason[1:] for reason in reasons))


def _check_markers(state: State, ruleset: Ruleset) -> Iterator[str]:
    for marker in dict.fromkeys((*markers(ruleset), *state.boxes, *state.vremya, *state.controlled)):
        name, boxes = marker_name(marker, ruleset), boxes_of(marker, ruleset)
        if marker not in markers(ruleset):
            yield ruleset.phrase("invalid_marker", marker=name)
        elif marker not in state.boxes:
            key = "people" if marker in ruleset.value(PATHS) else "assets"
            yield ruleset.phrase("invalid_missing_marker", marker=name, key=key)
        elif state.boxes[marker] not in boxes:
            yield ruleset.phrase(
                "invalid_box", marker=name, box=state.boxes[marker], first=boxes.start, last=boxes.stop - 1
            )
    if len(fallen := state.fallen(ruleset)) > 1:
        names = ruleset.listed(map(ruleset.name, fallen))
        yield ruleset.phrase("invalid_two_coups", names=names, coup=ruleset.name("coup"))


def _check_pieces(state: State, ruleset: Ruleset) -> Iterator[str]:
    mvd, pravda, sides = ruleset.name("mvd"), ruleset.name("pravda"), ruleset.value(DIE)
    for key, placed in (("controlled", state.controlled), ("pravda", state.pravda), ("mvd", state.mvd)):
        for path, boxes in placed.items():
            own = boxes_of(path, ruleset)[1:]
            for box in sorted(set(boxes).difference(own)):
                yield (
                    ruleset.phrase(
                        "invalid_box_of_path",
                        key=key,
                        box=box,
                        path=path_name(path, ruleset),
                        first=own.start,
                        last=own.stop - 1,
                        moscow=ruleset.name_with_article("moscow"),
                    )
                )
    for path, numbers in state.pravda.items():
        for box, number in numbers.items():
            if not 1 <= number <= sides:
                yield ruleset.phrase("invalid_pravda", pravda=pravda, number=number, sides=sides)
            if in_box(state.mvd, path, box):
                yield ruleset.phrase(
                    "invalid_mvd_with_pravda", mvd=mvd, box=box, path=path_name(path, ruleset), pravda=pravda
                )
    for effect in clauses_named(ruleset, "place_mvd"):
        for path in effect.arguments["not_on"]:
            if any(state.mvd.get(path, {}).values()):
                yield ruleset.phrase("mvd_not_on_path", mvd=mvd, path=path_name(path, ruleset))


def _check_calendar(state: State, ruleset: Ruleset) -> Iterator[str]:
    span = years(ruleset)
    if state.cards_left > ruleset.value(DECK):
        yield ruleset.phrase("invalid_cards_left", cards_left=state.cards_left, deck=ruleset.value(DECK))
    if (state.season is None) != (state.year is None):
        yield ruleset.phrase("invalid_date")
    if state.season is not None and state.season not in ruleset.value(SEASONS):
        yield ruleset.phrase("invalid_season", season=ruleset.name(state.season))
    if state.year is not None and state.year not in span:
        yield ruleset.phrase("invalid_year", first=span.start, last=span.stop - 1, year=state.year)
    for effect in clauses_named(ruleset, "hold_election"):
        season, year = effect.arguments["season"], effect.arguments["year"]
        if state.president and _is_before(season, year, state, ruleset):
            yield ruleset.phrase(
                "invalid_president",
                president=ruleset.name(state.president),
                season=ruleset.name(season),
                year=year,
            )


def _is_before(season: str, year: int, state: State, ruleset: Ruleset) -> bool:
    """Tells whether the state is earlier than a date.

    The last season may open a year or close it, so it counts as before nothing in its own year.
    """
    seasons = ruleset.value(SEASONS)
    earlier = seasons[: seasons.index(season)] if season in seasons else ()
    return state.year is None or state.year < year or (state.year == year and state.season in earlier)
