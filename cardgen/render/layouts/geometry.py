"""Places a layout's boxes on a card of some size, and the pips in a box. All lengths are in millimetres."""

import math
import re
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple, TypeVar

from cardgen.model.sizes import Size
from cardgen.render.layouts.definition import Box, Length

T = TypeVar("T")
_TOUCHING = 0.01
_PERCENTAGES = re.compile(r"(100|[0-9]{1,2})%[ ,]+(100|[0-9]{1,2})%")
# A playing card's pips: the heights at which both side columns have one, then those of the middle column.
_THIRDS = (0, 1 / 3, 2 / 3, 1)
_PLAYING_CARD: dict[int, tuple[tuple[float, ...], tuple[float, ...]]] = {
    2: ((), (0, 1)),
    3: ((), (0, 0.5, 1)),
    4: ((0, 1), ()),
    5: ((0, 1), (0.5,)),
    6: ((0, 0.5, 1), ()),
    7: ((0, 0.5, 1), (0.25,)),
    8: ((0, 0.5, 1), (0.25, 0.75)),
    9: (_THIRDS, (0.5,)),
    10: (_THIRDS, (1 / 6, 5 / 6)),
    11: (_THIRDS, (1 / 6, 0.5, 5 / 6)),
    12: (_THIRDS, _THIRDS),
}


class Area(NamedTuple):
    """A rectangle, measured from the card's top left corner."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def inset(self, across: float, down: float) -> "Area":
        return Area(self.left + across, self.top + down, self.right - across, self.bottom - down)

    def turned(self) -> "Area":
        """Returns it turned by a quarter about its centre."""
        change = (self.width - self.height) / 2
        return self.inset(change, -change)

    def opposite(self, card: Size) -> "Area":
        """Returns where it lies when the card is upside down."""
        return Area(
            card.width - self.right, card.height - self.bottom, card.width - self.left, card.height - self.top
        )

    def within(self, card: Size) -> "Area":
        """Returns the part of it that is inside the cut."""
        return Area(
            max(self.left, 0), max(self.top, 0), min(self.right, card.width), min(self.bottom, card.height)
        )

    def bled(self, card: Size, bleed: float) -> "Area":
        """Returns it with each side that touches the card's edge moved out through the bleed."""
        return Area(
            min(self.left, -bleed) if self.left < _TOUCHING else self.left,
            min(self.top, -bleed) if self.top < _TOUCHING else self.top,
            max(self.right, card.width + bleed) if self.right > card.width - _TOUCHING else self.right,
            max(self.bottom, card.height + bleed) if self.bottom > card.height - _TOUCHING else self.bottom,
        )


def pair(given: tuple[T, ...], default: T) -> tuple[T, T]:
    """Returns the values across and down. One value stands for both."""
    return (given[0], given[-1]) if given else (default, default)


def anchor_shares(anchor: str) -> tuple[float, float]:
    """Returns how far across and down an anchor lies, from 0 to 1."""
    return (
        0 if "left" in anchor else 1 if "right" in anchor else 0.5,
        0 if "top" in anchor else 1 if "bottom" in anchor else 0.5,
    )


def parse_focus(text: str) -> tuple[float, float] | None:
    """Reads a point of a picture, such as `top` or `30% 60%`, as shares of its width and height."""
    words = text.strip().lower()
    if match := _PERCENTAGES.fullmatch(words):
        return int(match[1]) / 100, int(match[2]) / 100
    is_anchor = re.fullmatch(r"centre|center|left|right|(top|bottom)([ _](left|right))?", words)
    return anchor_shares(words) if is_anchor else None


def place_boxes(
    boxes: Iterable[tuple[str, Box]],
    card: Size,
    scale: float,
    absent: Collection[str],
    factors: Mapping[str, float],
) -> dict[str, Area]:
    """Returns each box's area. `boxes` has each one after its neighbours.

    An absent box takes no room, so those placed by it move up. `factors` make some boxes lower, or
    narrower if their height is `rest`.
    """
    areas: dict[str, Area] = {}
    rooms: dict[str, Area] = {}

    def edge(name: str, side: str, facing: str, otherwise: float) -> float:
        if not name:
            return otherwise
        return float(getattr(rooms[name], side) if name in absent else getattr(areas[name], facing))

    for name, box in boxes:
        outer = areas[box.in_] if box.in_ else Area(0, 0, *card)
        room = rooms[name] = Area(
            max(outer.left, edge(box.right_of, "left", "right", outer.left)),
            max(outer.top, edge(box.below, "top", "bottom", outer.top)),
            min(outer.right, edge(box.left_of, "right", "left", outer.right)),
            min(outer.bottom, edge(box.above, "bottom", "top", outer.bottom)),
        )
        areas[name] = _area_in(room, box, scale, factors.get(name, 1))
    return areas


def _area_in(room: Area, box: Box, scale: float, factor: float) -> Area:
    shares, offsets, sides = anchor_shares(box.anchor), pair(box.at, Length()), pair(box.size, None)
    ends = []
    for axis, (start, extent) in enumerate(((room.left, room.width), (room.top, room.height))):
        offset, side = offsets[axis].within(extent, scale), sides[axis]
        if side is None:
            first, length = start + offset, extent - 2 * offset
        else:
            # One length makes a square, so a share is then of the room's shorter side.
            length = side.within(extent if len(box.size) == 2 else min(room.width, room.height), scale)
            length *= factor if axis or sides[1] is None else 1
            first = start + (extent - length) * shares[axis] + (-offset if shares[axis] == 1 else offset)
        ends.append((first, first + length))
    return Area(ends[0][0], ends[1][0], ends[0][1], ends[1][1])


def place_pips(count: int, area: Area, arrange: str, align: float) -> list[tuple[Area, bool]]:
    """Returns a square for each pip, and whether it is upside down. `align` is from 0 (left) to 1."""
    if arrange == "playing_card" and count in _PLAYING_CARD:
        sides, middle = _PLAYING_CARD[count]
        side = min(area.width * 0.31, area.height * 0.21)
        spots = [*((x, y) for y in sides for x in (0, 1)), *((0.5, y) for y in middle)]
        return [
            (_square(area.left + x * (area.width - side), area.top + y * (area.height - side), side), y > 0.5)
            for x, y in spots
        ]

    def pitch(columns: int) -> float:
        return min(area.width / columns, area.height / math.ceil(count / columns))

    columns = {"row": count, "column": 1}.get(arrange) or max(range(1, count + 1), key=pitch)
    step, top = pitch(columns), area.centre[1] - pitch(columns) * math.ceil(count / columns) / 2
    squares = []
    for row, first in enumerate(range(0, count, columns)):
        in_row = min(columns, count - first)
        left = area.left + (area.width - in_row * step) * align
        squares += [_square(left + column * step, top + row * step, step) for column in range(in_row)]
    return [(square.inset(step * 0.06, step * 0.06), False) for square in squares]


def _square(left: float, top: float, side: float) -> Area:
    return Area(left, top, left + side, top + side)
