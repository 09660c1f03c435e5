"""Places a layout's boxes on a card of some size, and the pips in a box. All lengths are in millimetres."""

import math
import re
from collections.abc import Collection, Iterable, Mapping
from typing import TypeVar

from cardgen.model.contours import Rect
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


def turned(area: Rect) -> Rect:
    """Returns an area turned by a quarter about its centre."""
    change = (area.height - area.width) / 2
    return area.grown(change, -change)


def opposite(area: Rect, card: Size) -> Rect:
    """Returns where an area lies when the card is upside down."""
    return area.mirrored(card, "columns").mirrored(card, "rows")


def bled(area: Rect, card: Size, bleed: float) -> Rect:
    """Returns an area with each side that touches the card's edge moved out through the bleed."""
    return Rect(
        min(area.left, -bleed) if area.left < _TOUCHING else area.left,
        min(area.top, -bleed) if area.top < _TOUCHING else area.top,
        max(area.right, card.width + bleed) if area.right > card.width - _TOUCHING else area.right,
        max(area.bottom, card.height + bleed) if area.bottom > card.height - _TOUCHING else area.bottom,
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
) -> dict[str, Rect]:
    """Returns each box's area. `boxes` has each one after its neighbours.

    An absent box takes no room, so those placed by it move up. `factors` make some boxes lower, or
    narrower if their height is `rest`.
    """
    areas: dict[str, Rect] = {}
    rooms: dict[str, Rect] = {}

    def edge(name: str, side: str, facing: str, otherwise: float) -> float:
        if not name:
            return otherwise
        return float(getattr(rooms[name], side) if name in absent else getattr(areas[name], facing))

    for name, box in boxes:
        outer = areas[box.in_] if box.in_ else Rect(0, 0, *card)
        room = rooms[name] = Rect(
            max(outer.left, edge(box.right_of, "left", "right", outer.left)),
            max(outer.top, edge(box.below, "top", "bottom", outer.top)),
            min(outer.right, edge(box.left_of, "right", "left", outer.right)),
            min(outer.bottom, edge(box.above, "bottom", "top", outer.bottom)),
        )
        areas[name] = _area_in(room, box, scale, factors.get(name, 1))
    return areas


def _area_in(room: Rect, box: Box, scale: float, factor: float) -> Rect:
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
    return Rect(ends[0][0], ends[1][0], ends[0][1], ends[1][1])


def place_pips(count: int, area: Rect, arrange: str, align: float) -> list[tuple[Rect, bool]]:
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
    return [(square.grown(-step * 0.06, -step * 0.06), False) for square in squares]


def _square(left: float, top: float, side: float) -> Rect:
    return Rect(left, top, left + side, top + side)
