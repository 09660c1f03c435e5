"""The outline of a face: where it is cut and folded, and where its text is safe from a stray cut."""

import math
from typing import Literal, NamedTuple

from cardgen.model.contours import Contour, Point, Rect, offset_polygon, rounded_polygon
from cardgen.model.sizes import Size

Shape = Literal[
    "rectangle", "rounded", "square", "circle", "hex", "hex_flat", "triangle", "standee", "divider"
]
Tab = Literal["left", "centre", "right", "full"]

# What a piece measures if it gives no `size`. The other shapes take the size of the game's cards.
PIECE_SIZES: dict[Shape, Size] = {
    "square": Size(16.0, 16.0),
    "circle": Size(20.0, 20.0),
    "hex": Size(40.0, 40.0),
    "hex_flat": Size(40.0, 40.0),
    "triangle": Size(35.0, 35.0),
    "standee": Size(25.0, 35.0),
}
TAB_HEIGHT = 9.0
_TAB_SHARE = 0.4  # of a divider's width
_ROOT_3 = math.sqrt(3)
_ROUNDED_CORNERS = 3.0
_SAFE_MARGIN, _SAFE_SHARE = 3.0, 0.075
_FOOT_SHARE = 0.25  # of a standee's face


class Outline(NamedTuple):
    """A face's shape. `size` is the rectangle round it, from whose top left corner its paths are measured.

    A standee's face includes its foot, and a divider's its tab. `corners` is the radius of its corners.
    """

    size: Size
    shape: Shape = "rectangle"
    corners: float = 0
    tab: Tab = "full"

    @staticmethod
    def of(shape: Shape, size: Size, corners: float | None = None, tab: Tab | None = None) -> "Outline":
        """Makes an outline from the size that the user typed.

        That is a circle's diameter, the distance across a hex's flats and a triangle's side.
        """
        side = min(size)
        measures = {
            "circle": (side, side),
            "hex": (side, side * 2 / _ROOT_3),
            "hex_flat": (side * 2 / _ROOT_3, side),
            "triangle": (side, side * _ROOT_3 / 2),
            "standee": (size.width, size.height / (1 - _FOOT_SHARE)),
            "divider": (size.width, size.height + TAB_HEIGHT),
        }
        if corners is None:
            corners = min(_ROUNDED_CORNERS, side / 6) if shape == "rounded" else 0
        corners = 0 if shape in ("circle", "standee") else corners
        return Outline(Size(*measures.get(shape, size)), shape, corners, tab or "full")

    def __str__(self) -> str:
        width, height = self.size
        if self.shape in ("circle", "hex", "hex_flat", "triangle"):
            across = height if self.shape == "hex_flat" else width
            return f"{round(across, 1):g} mm {self.shape.removesuffix('_flat')}"
        return str(self.size)

    @property
    def is_plain(self) -> bool:
        """Whether it is an ordinary card's: a rectangle with square corners."""
        return self.shape == "rectangle" and not self.corners

    @property
    def polygon(self) -> list[Point]:
        """Its corners, clockwise, before any rounding. A circle has those of the square round it."""
        width, height = self.size
        if self.shape == "hex":
            half = [(width / 2, 0), (width, height / 4), (width, height * 3 / 4)]
            return [*half, *((width - x, height - y) for x, y in half)]
        if self.shape == "hex_flat":
            upper = [(0, height / 2), (width / 4, 0), (width * 3 / 4, 0)]
            return [*upper, *((width - x, height - y) for x, y in upper)]
        if self.shape == "triangle":
            return [(width / 2, 0), (width, height), (0, height)]
        if self.shape == "divider":
            left, _, right, top = self.tab_area
            before: list[Point] = [(0, top), (left, top)] if left else []
            after: list[Point] = [(right, top), (width, top)] if self.tab in ("left", "centre") else []
            return [*before, (left, 0), (right, 0), *after, (width, height), (0, height)]
        return Rect.at(0, 0, self.size).corners

    @property
    def tab_area(self) -> Rect:
        """Where a divider's tab is."""
        width = self.size.width * (1 if self.tab == "full" else _TAB_SHARE)
        before = {"centre": 0.5, "right": 1}.get(self.tab, 0)
        return Rect.at((self.size.width - width) * before, 0, Size(width, TAB_HEIGHT))

    @property
    def body(self) -> Rect:
        """The rectangle round it, without a standee's foot or a divider's tab."""
        whole = Rect.at(0, 0, self.size)
        if self.shape == "standee":
            return whole._replace(bottom=self.size.height * (1 - _FOOT_SHARE))
        return whole._replace(top=TAB_HEIGHT) if self.shape == "divider" else whole

    @property
    def cut(self) -> Contour:
        return self.grown(0)

    @property
    def folds(self) -> list[Contour]:
        """A standee folds at its head, where its two faces join, and at its foot."""
        if self.shape != "standee":
            return []
        return [Contour.line((0, y), (self.size.width, y)) for y in (0, self.body.bottom)]

    @property
    def safe_margin(self) -> float:
        """How far text keeps from the cut: 3 mm on a card, and less in proportion on a small piece."""
        across = min(self.size) * (2 / 3 if self.shape == "triangle" else 1)
        return min(
            _SAFE_MARGIN, across * _SAFE_SHARE, TAB_HEIGHT / 5 if self.shape == "divider" else math.inf
        )

    @property
    def safe(self) -> Contour:
        """The path inside which text must stay."""
        if self.shape == "standee":
            return Contour.of(self.text_area)
        return self.grown(-self.safe_margin)

    @property
    def text_area(self) -> Rect:
        """A large rectangle inside the safe path, to which text can be fitted."""
        margin, (width, height) = self.safe_margin, self.size
        across = min(self.size) - 2 * margin
        if self.shape == "triangle":
            side, base = width - 2 * _ROOT_3 * margin, height - margin
            return Rect((width - side / 2) / 2, base - side * _ROOT_3 / 4, (width + side / 2) / 2, base)
        # In a circle or hex, the rectangle is a little wider than high, as words are.
        shares = {"circle": (0.8, 0.6), "hex": (0.87, 0.65), "hex_flat": (0.8, 0.61)}
        if self.shape in shares:
            inner = Size(*(across * share for share in shares[self.shape]))
            return Rect.at((width - inner.width) / 2, (height - inner.height) / 2, inner)
        margin += max(0, min(self.corners, min(self.size) / 2) - margin) * (1 - math.sqrt(0.5))
        return self.body.grown(-margin, -margin)

    def grown(self, distance: float) -> Contour:
        """The cut path, moved outwards by `distance`, or inwards if that is negative."""
        if self.shape == "circle":
            return Contour.circle(Rect.at(0, 0, self.size).centre, self.size.width / 2 + distance)
        polygon = offset_polygon(self.polygon, distance) if distance else self.polygon
        return rounded_polygon(polygon, self.corners and self.corners + distance)

    def from_behind(self) -> "Outline":
        """The outline of its back."""
        opposite: dict[Tab, Tab] = {"left": "right", "right": "left"}
        return self._replace(tab=opposite.get(self.tab, self.tab))
