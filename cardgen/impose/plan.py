"""The plan of a file of sheets: where everything lies. It is drawn as a PDF, or written for a cutter."""

from dataclasses import dataclass, field
from typing import NamedTuple

from cardgen.impose.paper_layout import PaperLayout
from cardgen.model.contours import Contour, Point, Rect
from cardgen.model.sizes import Size

_REGISTRATION_SQUARE, _REGISTRATION_ARM, _REGISTRATION_LINE = 5.0, 20.0, 0.3


class Placement(NamedTuple):
    """Where one face lies, and the contours that together show it and its bleed.

    `card` counts among its sheet's cards. `frame` is the rectangle round the face, which is turned
    `turn` degrees clockwise.
    """

    card: int
    is_back: bool
    frame: Rect
    turn: int
    shown: tuple[Contour, ...]


class Label(NamedTuple):
    """Words on a sheet, centred on a point of their baseline."""

    text: str
    at: Point
    points: float
    turn: int = 0


@dataclass(frozen=True)
class PageLayout:
    """Everything on one side of a sheet.

    `marks` are black, `lines` grey and `dashes` dashed. `solids` are filled black, and `tints` grey.
    `strips` is empty, or holds the room for the instructions and then, perhaps, for the ruler.
    """

    faces: list[Placement] = field(default_factory=list)
    marks: list[Contour] = field(default_factory=list)
    lines: list[Contour] = field(default_factory=list)
    dashes: list[Contour] = field(default_factory=list)
    solids: list[Contour] = field(default_factory=list)
    tints: list[Contour] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    strips: list[Rect] = field(default_factory=list)


@dataclass(frozen=True)
class SheetLayout:
    """Both sides of a sheet, and its cuts and folds as seen from the front. `back` may have no faces."""

    paper: PaperLayout
    front: PageLayout = field(default_factory=PageLayout)
    back: PageLayout = field(default_factory=PageLayout)
    cuts: list[Contour] = field(default_factory=list)
    folds: list[Contour] = field(default_factory=list)

    def add_registration_marks(self) -> None:
        """Adds the marks that a Silhouette looks for, if they were asked for: a square and two corners."""
        if self.paper.options.marks != "silhouette":
            return
        left, top, right, bottom = self.paper.registration_frame
        arm, line = _REGISTRATION_ARM, _REGISTRATION_LINE / 2
        solids = [
            Rect.at(left, top, Size(_REGISTRATION_SQUARE, _REGISTRATION_SQUARE)),
            Rect(right - arm, top - line, right + line, top + line),
            Rect(right - line, top - line, right + line, top + arm),
            Rect(left - line, bottom - line, left + arm, bottom + line),
            Rect(left - line, bottom - arm, left + line, bottom + line),
        ]
        self.front.solids.extend(map(Contour.of, solids))


class PlannedSheet(NamedTuple):
    """One sheet of a file. `cards` gives the place in the file's cards of each card that the layout counts.

    `name` says what the sheet holds, if its number does not, and `assembly` what to do with it.
    """

    layout: SheetLayout
    cards: tuple[int, ...]
    name: str = ""
    assembly: str = ""


class Section(NamedTuple):
    """Sheets that are printed with the same settings. `assembly` says what to do with them."""

    paper: PaperLayout
    sheets: list[PlannedSheet]
    assembly: tuple[str, ...] = ()

    @property
    def has_back_pages(self) -> bool:
        return self.paper.backs in ("duplex", "separate")

    @property
    def pages(self) -> int:
        return len(self.sheets) * (2 if self.has_back_pages else 1)
