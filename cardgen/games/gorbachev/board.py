"""The Paths, Tracks and calendar, as the game's values lay them out."""

from dataclasses import dataclass
from typing import Annotated

from cardgen.engine.kinds import Die, TermOf
from cardgen.engine.ruleset import Ruleset
from cardgen.engine.spec import Value
from cardgen.model.binding import Natural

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
    bottom: Natural
    top: Natural


@dataclass(frozen=True)
class Years:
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
    return ruleset.value(PATHS) + ruleset.value(ASSETS)


def boxes_of(marker: str, ruleset: Ruleset) -> range:
    """Every box that a marker can be in. The first sets off a Coup."""
    if marker in ruleset.value(PATHS):
        return range(MOSCOW, ruleset.value(PATH_BOXES) + 1)
    return range(ruleset.value(TRACK).bottom, ruleset.value(TRACK).top + 1)


def years(ruleset: Ruleset) -> range:
    return range(ruleset.value(YEARS).first, ruleset.value(YEARS).last + 1)


def box_name(marker: str, box: int, ruleset: Ruleset) -> str:
    in_moscow = box == MOSCOW and marker in ruleset.value(PATHS)
    return ruleset.name_with_article("moscow") if in_moscow else f"box {box}"


def marker_name(marker: str, ruleset: Ruleset) -> str:
    return f"the {ruleset.name(marker)} marker"


def path_name(path: str, ruleset: Ruleset) -> str:
    return f"the {ruleset.name(path)} {ruleset.name('path')}"
