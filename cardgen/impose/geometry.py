"""Which way round faces and pages lie, and how they turn over."""

from cardgen.model.contours import TOLERANCE, Mirror
from cardgen.model.options import Flip
from cardgen.model.sizes import Size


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
