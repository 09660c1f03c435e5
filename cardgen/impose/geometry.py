"""Rectangles, turns and mirrors. Lengths are millimetres, right and down from a page's top left corner."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from cardgen.model.options import Flip
from cardgen.model.sizes import Size

Mirror = Literal["columns", "rows"]
TOLERANCE = 1e-6


class Rect(NamedTuple):
    """A rectangle on a page. One without width or height stands for a line."""

    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def at(left: float, top: float, size: Size) -> "Rect":
        return Rect(left, top, left + size.width, top + size.height)

    @staticmethod
    def around(boxes: Iterable["Rect"]) -> "Rect":
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return Rect(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def grown(self, across: float, down: float) -> "Rect":
        return Rect(self.left - across, self.top - down, self.right + across, self.bottom + down)

    def moved(self, right: float, down: float) -> "Rect":
        return Rect(self.left + right, self.top + down, self.right + right, self.bottom + down)

    def mirrored(self, page: Size, mirror: Mirror) -> "Rect":
        if mirror == "columns":
            return Rect(page.width - self.right, self.top, page.width - self.left, self.bottom)
        return Rect(self.left, page.height - self.bottom, self.right, page.height - self.top)

    def holds(self, other: "Rect") -> bool:
        slack = other.left - self.left, other.top - self.top, self.right - other.right
        return min(*slack, self.bottom - other.bottom) >= -TOLERANCE


def is_wide(size: Size) -> bool:
    return size.width > size.height + TOLERANCE


def upright(size: Size) -> Size:
    """The size with its long side down, rounded so that equal sizes typed in other units compare equal."""
    return Size(round(min(size), 4), round(max(size), 4))


def flip_mirror(page: Size, flip: Flip) -> Mirror:
    """What changes places when a sheet is turned over on that edge."""
    return "columns" if (flip == "long") != is_wide(page) else "rows"


def turn_to_fit(face: Size, place: Size) -> int:
    """The degrees clockwise that fit a face to its place. A turned face has its top at the left."""
    return 0 if is_wide(face) == is_wide(place) else 270


def back_turn(front_turn: int, front: Size, back: Size, mirror: Mirror = "columns") -> int:
    """The turn that stands a back upright once the cut card is turned over, left to right."""
    same_top = -front_turn if mirror == "columns" else 180 - front_turn
    return (same_top + turn_to_fit(back, front)) % 360
