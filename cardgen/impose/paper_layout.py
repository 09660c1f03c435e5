"""Which way round the paper lies, and how many cards of a size it holds."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from cardgen.impose.geometry import TOLERANCE, Mirror, Rect, flip_mirror, upright
from cardgen.model.options import Backs, Flip, PrintOptions
from cardgen.model.sizes import Size

SHORTEST_MARK = 1.0
FOLD_CLEARANCE = 1.0


class CardGrid(NamedTuple):
    """Rows and columns of cards of one size. `card` is their size as they lie on the page."""

    card: Size
    columns: int
    rows: int

    @property
    def capacity(self) -> int:
        return self.columns * self.rows


@dataclass(frozen=True)
class PaperLayout:
    """The paper, lying one way round, and the area of it that cards may use.

    All pages of a file lie alike, so that a printer turns them alike.
    """

    page: Size
    mirror: Mirror
    backs: Backs
    options: PrintOptions

    @property
    def flip(self) -> Flip | None:
        """The printer's two-sided setting, if it needs one."""
        return self.options.flip if self.backs == "duplex" else None

    @property
    def printable(self) -> Rect:
        return Rect.at(0, 0, self.page).grown(-self.options.margin, -self.options.margin)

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

    def extent(self, grid: CardGrid) -> Size:
        """The grid's size from its first cut to its last."""
        return Size(
            grid.columns * (grid.card.width + self.gutter) - self.gutter,
            grid.rows * (grid.card.height + self.gutter) - self.gutter,
        )

    def room_round(self, grid: CardGrid) -> float:
        """The distance from the grid's outer cuts to the panel's edge, on the tighter sides."""
        extent = self.extent(grid)
        return min(self.panel.width - extent.width, self.panel.height - extent.height) / 2

    def grids(self, card: Size, used_height: float = 0) -> list[CardGrid]:
        """The largest grids in what is left of the panel: cards upright, then cards on their sides."""
        return [
            CardGrid(
                lying,
                self._fitting(lying.width, self.panel.width),
                self._fitting(lying.height, self.panel.height - used_height),
            )
            for lying in (card, card.turned())
        ]

    def best_grid(self, card: Size) -> CardGrid:
        return max(self.grids(card), key=lambda grid: grid.capacity)

    def _fitting(self, side: float, room: float) -> int:
        return max(0, math.floor((room - 2 * self.border + self.gutter) / (side + self.gutter) + TOLERANCE))


def backs_mode(options: PrintOptions, has_backs: bool) -> Backs:
    return (options.backs or "duplex") if has_backs else "none"


def choose_paper_layout(copies: Mapping[Size, int], options: PrintOptions, backs: Backs) -> PaperLayout:
    """Turns the paper the way that holds most cards or, if both hold as many, leaves most upright."""
    pages = options.paper, options.paper.turned()
    if backs == "fold":
        folds: tuple[Mirror, ...] = ("rows", "columns")
        layouts = [PaperLayout(page, fold, backs, options) for page in pages for fold in folds]
    else:
        layouts = [PaperLayout(page, flip_mirror(page, options.flip), backs, options) for page in pages]

    def cost(paper: PaperLayout) -> tuple[float, int]:
        grids = {card: paper.best_grid(card) for card in copies}
        if not all(grid.capacity for grid in grids.values()):
            return math.inf, 0
        sheets = sum(count / grids[card].capacity for card, count in copies.items())
        return sheets, sum(count for card, count in copies.items() if grids[card].card != card)

    return min(layouts, key=cost)


def capacity(card: Size, options: PrintOptions, backs: Backs) -> int:
    """How many cards of one size a sheet holds at best."""
    return choose_paper_layout({upright(card): 1}, options, backs).best_grid(card).capacity
