"""Which way round the paper lies, and how many cards of a size it holds."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from cardgen.impose.geometry import flip_mirror, is_wide
from cardgen.impose.grids import CardGrid, Footprint, largest_grid
from cardgen.model.contours import Mirror, Rect
from cardgen.model.options import Backs, Flip, PrintOptions
from cardgen.model.sizes import Size

SHORTEST_MARK = 1.0
FOLD_CLEARANCE = 1.0
REGISTRATION_INSET = 10.0  # of a cutting machine's marks, from the paper's edges
_PIECE_ROOM, _CAPTION_ROOM = 2.5, 5.0
_CLEAR_OF_SQUARE, _CLEAR_OF_CORNERS = 7.0, 3.0


@dataclass(frozen=True)
class PaperLayout:
    """The paper, lying one way round, and the area of it that cards may use."""

    page: Size
    mirror: Mirror
    backs: Backs
    options: PrintOptions

    @property
    def flip(self) -> Flip | None:
        """The printer's two-sided setting, if it needs one."""
        return self.options.flip if self.backs == "duplex" else None

    @property
    def registration_frame(self) -> Rect:
        """The rectangle at whose corners a cutting machine's marks stand."""
        inset = max(REGISTRATION_INSET, self.options.margin)
        return Rect.at(0, 0, self.page).grown(-inset, -inset)

    @property
    def printable(self) -> Rect:
        """The area inside the margins, and clear of a cutting machine's marks."""
        if self.options.marks != "silhouette":
            return Rect.at(0, 0, self.page).grown(-self.options.margin, -self.options.margin)
        clear = -_CLEAR_OF_SQUARE, -_CLEAR_OF_CORNERS
        return self.registration_frame.grown(*(clear if is_wide(self.page) else clear[::-1]))

    @property
    def panel(self) -> Rect:
        """Where the fronts go: the printable area, or its half on one side of the fold."""
        if self.backs != "fold":
            return self.printable
        if self.mirror == "columns":
            return self.printable._replace(right=self.page.width / 2 - FOLD_CLEARANCE)
        return self.printable._replace(bottom=self.page.height / 2 - FOLD_CLEARANCE)

    @property
    def gutter(self) -> float:
        return 2 * (self.options.bleed or 0)

    @property
    def border(self) -> float:
        """The least room round a grid. Outer bleed may shrink to nothing, but an edge mark must show."""
        return max(self.options.bleed or 0, SHORTEST_MARK if self.options.marks == "edge" else 0)

    def room_round(self, grid: CardGrid) -> float:
        """The distance from the grid's outer cuts to the panel's edge, on the tighter sides."""
        return min(self.panel.width - grid.extent.width, self.panel.height - grid.extent.height) / 2

    def grids(self, footprint: Footprint, used_height: float = 0) -> list[CardGrid]:
        """The largest grids in what is left of the panel: cards upright, then cards on their sides."""
        across = down = self.border
        # Small pieces lose little by leaving room for bleed, marks, the caption and the ruler.
        if footprint.pattern != "cards" and min(footprint.size) < min(self.page) / 4:
            across, down = across + _PIECE_ROOM, down + _PIECE_ROOM + _CAPTION_ROOM
        room = Size(self.panel.width - 2 * across, self.panel.height - used_height - 2 * down)
        bleed = self.options.bleed or 0
        return [largest_grid(footprint.pattern, lying, room, bleed) for lying in footprint.ways_round()]

    def best_grid(self, footprint: Footprint) -> CardGrid:
        return max(self.grids(footprint), key=lambda grid: grid.capacity)


def choose_paper_layout(
    copies: Mapping[Footprint, int], options: PrintOptions, backs: Backs, preferred: Size | None = None
) -> PaperLayout:
    """Turns the paper the way that holds most cards or, if both hold as many, leaves most upright.

    It takes the `preferred` page whenever the cards fit on that.
    """
    pages = options.paper, options.paper.turned()
    if backs == "fold":
        folds: tuple[Mirror, ...] = ("rows", "columns")
        layouts = [PaperLayout(page, fold, backs, options) for page in pages for fold in folds]
    else:
        layouts = [PaperLayout(page, flip_mirror(page, options.flip), backs, options) for page in pages]

    def cost(paper: PaperLayout) -> tuple[float, float, int]:
        grids = {card: paper.best_grid(card) for card in copies}
        if not all(grid.capacity for grid in grids.values()):
            return math.inf, 0, 0
        sheets = sum(count / grids[card].capacity for card, count in copies.items())
        turned = sum(count for card, count in copies.items() if grids[card].card != card.size)
        return paper.page != preferred, sheets, turned

    return min(layouts, key=cost)


def capacity(footprint: Footprint, options: PrintOptions, backs: Backs) -> int:
    """How many cards of one size a sheet holds at best."""
    return choose_paper_layout({footprint: 1}, options, backs).best_grid(footprint).capacity
