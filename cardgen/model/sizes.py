"""Lengths, card sizes and papers. Every length is in millimetres unless its name says points."""

import re
from typing import NamedTuple

from cardgen.diagnostics import suggest

MM_PER_INCH = 25.4
POINTS_PER_MM = 72 / MM_PER_INCH
# A CSS pixel, in which WeasyPrint measures, is 1/96 in.
POINTS_PER_PIXEL = 0.75
PIXELS_PER_MM = 96 / MM_PER_INCH
_MM_PER_UNIT = {"mm": 1.0, "cm": 10.0, "in": MM_PER_INCH, '"': MM_PER_INCH, "pt": 1 / POINTS_PER_MM}
_LENGTH = re.compile(r'\s*([-+]?(?:[0-9]{1,5}(?:\.[0-9]*)?|\.[0-9]+))\s*(mm|cm|in|"|pt)?\s*')
_SMALLEST, _LARGEST = 6.0, 2000.0
_SMALLEST_WITHOUT_UNIT = 10.0  # anything less was probably meant as inches


class Size(NamedTuple):
    """A width and a height."""

    width: float
    height: float

    def turned(self) -> "Size":
        return Size(self.height, self.width)

    def __str__(self) -> str:
        return f"{round(self.width, 1):g} × {round(self.height, 1):g} mm"


class Offset(NamedTuple):
    """A movement to the right and down, as one looks at the page."""

    x: float
    y: float


class Thickness(NamedTuple):
    """How thick one card is, and whether it is in a sleeve, which makes it wider and taller too."""

    mm: float
    sleeved: bool = False


# `sleeves` is paper in a sleeve, in front of a spare playing card.
THICKNESSES = {"paper": Thickness(0.12), "card": Thickness(0.38), "sleeves": Thickness(0.7, sleeved=True)}
CARD_SIZES = {
    "poker": Size(63.0, 88.0),
    "us_poker": Size(63.5, 88.9),
    "bridge": Size(57.0, 88.0),
    "tarot": Size(70.0, 120.0),
    "euro": Size(59.0, 92.0),
    "mini_euro": Size(44.0, 68.0),
    "mini_american": Size(41.0, 63.0),
    "standard_american": Size(56.0, 87.0),
    "square": Size(70.0, 70.0),
}
# An object of its own, so that it can be told from a size that the user typed.
DEFAULT_CARD_SIZE = Size(*CARD_SIZES["poker"])
PAPERS = {
    "a3": Size(297.0, 420.0),
    "a4": Size(210.0, 297.0),
    "a5": Size(148.0, 210.0),
    "letter": Size(215.9, 279.4),
    "legal": Size(215.9, 355.6),
}


def scale_of(size: Size) -> float:
    """The size of text on a card, relative to a poker card. It grows more slowly than the card's sides."""
    poker = CARD_SIZES["poker"]
    return float(round(pow(size.width * size.height / (poker.width * poker.height), 0.4), 3))


def _signed_length(text: str, unit: str = "mm") -> float:
    if match := _LENGTH.fullmatch(text.lower()):
        return float(match[1]) * _MM_PER_UNIT[match[2] or unit]
    raise ValueError("Write a length such as `3mm`, `0.125in` or `6pt`.")


def parse_length(text: str, unit: str = "mm") -> float:
    if (length := _signed_length(text, unit)) < 0:
        raise ValueError("Write a length of 0 or more.")
    return length


def parse_points(text: str) -> float:
    """Reads a text size, in points."""
    if not 1 <= (points := round(parse_length(text, "pt") * POINTS_PER_MM, 3)) <= 200:
        raise ValueError("Write a text size from `1pt` to `200pt`.")
    return points


def parse_offset(text: str) -> Offset:
    if len(parts := text.split(",")) != 2:
        raise ValueError("Write two lengths, right and down, such as `1.5mm,0` or `-1mm,0.5mm`.")
    return Offset(*map(_signed_length, parts))


def _parse_size(text: str, named: dict[str, Size]) -> Size:
    if size := named.get(re.sub("[- ]", "_", text.strip().lower())):
        return size
    sides = [_LENGTH.fullmatch(side) for side in re.split("[x×]", text.lower())]
    if len(sides) != 2 or not sides[0] or not sides[1]:
        raise ValueError(f"{suggest(text, named)} Or give width and height, as in `63x88mm` or `2.5x3.5in`.")
    size = Size(_signed_length(sides[0][0], sides[1][2] or "mm"), _signed_length(sides[1][0]))
    smallest = _SMALLEST if sides[1][2] else _SMALLEST_WITHOUT_UNIT
    if not smallest <= min(size) <= max(size) <= _LARGEST:
        raise ValueError(f"Each side is {smallest:g} to {_LARGEST:g} mm. For inches, write `2.5x3.5in`.")
    return size


def parse_card_size(text: str) -> Size:
    """Reads a name, a width and height, or one length with its unit, which stands for both."""
    if (match := _LENGTH.fullmatch(text.lower())) and match[2]:
        text = f"{text}x{text}"
    return _parse_size(text, CARD_SIZES)


def parse_thickness(text: str) -> Thickness:
    """Reads the thickness of one card: a name or a length."""
    name = text.strip().lower()
    if name in THICKNESSES:
        return THICKNESSES[name]
    if not _LENGTH.fullmatch(name) or not 0.02 <= (length := _signed_length(name)) <= 10:
        raise ValueError(f"Write {', '.join(THICKNESSES)}, or a length from `0.02mm` to `10mm`.")
    return Thickness(length)


def parse_paper(text: str) -> Size:
    return _parse_size(text, PAPERS)
