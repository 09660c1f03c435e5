"""How cards and pieces of one size stand side by side, so that they are easy to cut apart."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from cardgen.impose.geometry import is_wide, upright
from cardgen.model.contours import TOLERANCE, Rect
from cardgen.model.outlines import Outline, Shape
from cardgen.model.sizes import Size

Pattern = Literal["cards", "strips", "circles", "hexes", "triangles", "standees"]
PIECE_BLEED = 2.0
PUNCH_ROOM = 6.0  # between two circles
_PATTERNS: dict[Shape, Pattern] = {
    "square": "strips",
    "circle": "circles",
    "hex": "hexes",
    "hex_flat": "hexes",
    "triangle": "triangles",
    "standee": "standees",
}


class Footprint(NamedTuple):
    """The room that a card or piece takes on a sheet, and the pattern in which it stands with its like."""

    pattern: Pattern
    size: Size

    @staticmethod
    def of(outline: Outline) -> "Footprint":
        """A standee takes room for both its faces, head to head."""
        width, height = outline.size
        size = Size(width, height * 2 if outline.shape == "standee" else height)
        return Footprint(_PATTERNS.get(outline.shape, "cards"), size)

    def upright(self) -> "Footprint":
        """Equal for two footprints that can share a grid."""
        return self._replace(size=upright(self.size))

    def ways_round(self) -> tuple[Size, ...]:
        return (self.size,) if self.pattern == "triangles" else (self.size, self.size.turned())


class Cell(NamedTuple):
    """A place in a grid: its top left corner, from the grid's, and whether its piece is upside down."""

    left: float
    top: float
    inverted: bool = False


class CardGrid(NamedTuple):
    """Places for cards of one size, in reading order. `card` is their size as they lie on the page."""

    pattern: Pattern
    card: Size
    cells: tuple[Cell, ...]

    @property
    def capacity(self) -> int:
        return len(self.cells)

    @property
    def extent(self) -> Size:
        """The grid's size from its first cut to its last."""
        right, bottom = (max((cell[axis] for cell in self.cells), default=0.0) for axis in (0, 1))
        return Size(right + self.card.width, bottom + self.card.height)

    def rows_for(self, count: int) -> "CardGrid":
        """The grid without the rows that `count` cards leave empty."""
        last = self.cells[count - 1].top if count else -1
        return self._replace(cells=tuple(cell for cell in self.cells if cell.top <= last + TOLERANCE))

    def frames(self, area: Rect) -> Iterator[Rect]:
        """The rectangle round each place, when the grid stands in `area`."""
        return (Rect.at(area.left + cell.left, area.top + cell.top, self.card) for cell in self.cells)


@lru_cache(maxsize=256)
def largest_grid(pattern: Pattern, card: Size, room: Size, bleed: float) -> CardGrid:
    """Fills `room` with cards that each have `bleed` of their own, which may reach past the room."""
    if pattern == "hexes":
        cells = _hexes(card, room, bleed)
    elif pattern == "triangles":
        cells = _triangles(card, room, bleed)
    else:
        gap = max(2 * bleed, PUNCH_ROOM if pattern == "circles" else 0)
        # Counters stand in strips of two rows, so that each has bleed along one side.
        strip_gap = 2 * PIECE_BLEED if pattern == "strips" and not bleed else 0
        lefts = _starts(0, card.width, card.width + gap, room.width)
        tops = _starts(0, card.height, card.height + gap, room.height, strip_gap)
        cells = [Cell(left, top) for top in tops for left in lefts]
    return CardGrid(pattern, card, tuple(sorted(cells, key=lambda cell: (round(cell.top, 3), cell.left))))


def _hexes(card: Size, room: Size, bleed: float) -> list[Cell]:
    """Hexes meet at their corners, with triangles of waste between, so that every edge is on a long cut."""
    if not is_wide(card):
        return [Cell(cell.top, cell.left) for cell in _hexes(card.turned(), room.turned(), bleed)]
    down = card.height + 2 * bleed
    across = down * 2 / math.sqrt(3)
    return [
        Cell(left, top)
        for row, top in enumerate(_starts(0, card.height, down, room.height))
        for left in _starts(row % 2 * across / 2, card.width, across, room.width)
    ]


def _triangles(card: Size, room: Size, bleed: float) -> list[Cell]:
    """Triangles point up and down by turns. With bleed, those that point down stand a little higher."""
    across, down = card.width / 2 + math.sqrt(3) * bleed, card.height + 3 * bleed
    lefts = _starts(0, card.width, across, room.width)
    drop = bleed if len(lefts) > 1 or room.height >= card.height + down else 0
    return [
        Cell(left, top + (0 if inverted else drop), inverted)
        for row, top in enumerate(_starts(0, card.height + drop, down, room.height))
        for column, left in enumerate(lefts)
        for inverted in [(row + column) % 2 == 1]
    ]


def _starts(first: float, length: float, step: float, room: float, after_two: float = 0) -> list[float]:
    """Where things of one `length` start along a line. Each second one is followed by a further gap."""
    starts: list[float] = []
    while (start := first + len(starts) * step + len(starts) // 2 * after_two) + length <= room + TOLERANCE:
        starts.append(start)
    return starts
