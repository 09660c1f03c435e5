"""A position: what stands on the map, and how far the game has come."""

from dataclasses import dataclass, field, replace
from typing import Literal

from cardgen.engine.ruleset import Ruleset
from cardgen.games.gorbachev.board import (
    Asset,
    Doctrine,
    Path,
    President,
    Rival,
    Season,
    Whereabouts,
    boxes_of,
)
from cardgen.model.binding import Natural

ByBox = dict[str, dict[int, int]]


@dataclass(frozen=True, kw_only=True)
class State:
    """`pravda` gives the number on each marker, and `mvd` a count of units, by Path and box."""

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
        """The markers that are in the box which sets off a Coup."""
        return [marker for marker, box in self.boxes.items() if box == boxes_of(marker, ruleset).start]


def in_box(pieces: ByBox, path: str, box: int) -> int:
    return pieces.get(path, {}).get(box, 0)


def with_box(pieces: ByBox, path: str, box: int, number: int) -> ByBox:
    """A box set to 0 is left out, and so is a Path with no box."""
    on_path = {each: held for each, held in (pieces.get(path, {}) | {box: number}).items() if held}
    return {each: boxes for each, boxes in (pieces | {path: on_path}).items() if boxes}
