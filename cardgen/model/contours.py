"""Rectangles and contours. Lengths are millimetres, right and down from a top left corner."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from cardgen.model.sizes import Size

Point = tuple[float, float]
Mirror = Literal["columns", "rows"]
TOLERANCE = 1e-6
_FLAT_STEP = math.radians(5)  # of an arc, when it is made into straight lines


class Rect(NamedTuple):
    """A rectangle with level sides."""

    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def at(left: float, top: float, size: Size) -> "Rect":
        return Rect(left, top, left + size.width, top + size.height)

    @staticmethod
    def around(rects: Iterable["Rect"]) -> "Rect":
        lefts, tops, rights, bottoms = zip(*rects, strict=True)
        return Rect(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def size(self) -> Size:
        return Size(self.width, self.height)

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> list[Point]:
        """Its corners, clockwise from the top left."""
        left, top, right, bottom = self
        return [(left, top), (right, top), (right, bottom), (left, bottom)]

    def grown(self, across: float, down: float) -> "Rect":
        return Rect(self.left - across, self.top - down, self.right + across, self.bottom + down)

    def moved(self, right: float, down: float) -> "Rect":
        return Rect(self.left + right, self.top + down, self.right + right, self.bottom + down)

    def mirrored(self, page: Size, mirror: Mirror) -> "Rect":
        if mirror == "columns":
            return Rect(page.width - self.right, self.top, page.width - self.left, self.bottom)
        return Rect(self.left, page.height - self.bottom, self.right, page.height - self.top)

    def within(self, other: "Rect") -> "Rect":
        """The part of it that lies inside the other."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        return Rect(left, top, min(self.right, other.right), min(self.bottom, other.bottom))

    def holds(self, other: "Rect") -> bool:
        slack = other.left - self.left, other.top - self.top, self.right - other.right
        return min(*slack, self.bottom - other.bottom) >= -TOLERANCE

    def placed(self, frame: "Rect", turn: int) -> "Rect":
        """Where it lies on a page. See `Contour.placed`."""
        return Contour.of(self).placed(frame, turn).bounds


class Vertex(NamedTuple):
    """A point of a contour. The edge that starts here is an arc of `sweep` radians clockwise, or straight."""

    x: float
    y: float
    sweep: float = 0


class Arc(NamedTuple):
    """Part of a circle. Angles are radians clockwise from the right."""

    centre: Point
    radius: float
    start: float
    sweep: float

    @staticmethod
    def between(start: Vertex, end: Vertex) -> "Arc":
        across, down = (end.x - start.x) / 2, (end.y - start.y) / 2
        lean = 1 / math.tan(start.sweep / 2)
        x, y = start.x + across - down * lean, start.y + down + across * lean
        return Arc((x, y), math.dist((x, y), start[:2]), math.atan2(start.y - y, start.x - x), start.sweep)

    def at(self, share: float) -> Point:
        angle = self.start + self.sweep * share
        return self.centre[0] + self.radius * math.cos(angle), self.centre[1] + self.radius * math.sin(angle)


class Contour(NamedTuple):
    """A path of straight lines and arcs, along which something is cut, folded, drawn or clipped."""

    vertices: tuple[Vertex, ...]
    closed: bool = True

    @staticmethod
    def of(rect: Rect) -> "Contour":
        return Contour.polygon(rect.corners)

    @staticmethod
    def polygon(points: Iterable[Point]) -> "Contour":
        return Contour(tuple(Vertex(*point) for point in points))

    @staticmethod
    def line(*points: Point) -> "Contour":
        return Contour(tuple(Vertex(*point) for point in points), closed=False)

    @staticmethod
    def circle(centre: Point, radius: float) -> "Contour":
        x, y = centre
        points = (x, y - radius), (x + radius, y), (x, y + radius), (x - radius, y)
        return Contour(tuple(Vertex(*point, math.pi / 2) for point in points))

    def edges(self) -> Iterator[tuple[Vertex, Vertex]]:
        return pairwise(self.vertices + self.vertices[:1] if self.closed else self.vertices)

    def points(self) -> list[Point]:
        """Its vertices, and enough points on each arc to stand for it."""
        points = []
        for start, end in self.edges():
            points.append((start.x, start.y))
            if start.sweep:
                arc, steps = Arc.between(start, end), math.ceil(abs(start.sweep) / _FLAT_STEP - TOLERANCE)
                points += [arc.at(step / steps) for step in range(1, steps)]
        return points if self.closed else [*points, self.vertices[-1][:2]]

    @property
    def bounds(self) -> Rect:
        xs, ys = zip(*self.points(), strict=True)
        return Rect(min(xs), min(ys), max(xs), max(ys))

    def svg_path(self) -> str:
        """The `d` attribute that draws it in SVG."""
        steps = [f"M{_spelt(self.vertices[0].x)} {_spelt(self.vertices[0].y)}"]
        for start, end in self.edges():
            to = f"{_spelt(end.x)} {_spelt(end.y)}"
            if start.sweep:
                radius = _spelt(Arc.between(start, end).radius)
                steps.append(f"A{radius} {radius} 0 {abs(start.sweep) > math.pi:d} {start.sweep > 0:d} {to}")
            else:
                steps.append(f"L{to}")
        if self.closed and not self.vertices[-1].sweep:
            steps.pop()
        return " ".join(steps) + (" Z" if self.closed else "")

    def moved(self, right: float, down: float) -> "Contour":
        return self._mapped(lambda x, y: (x + right, y + down))

    def mirrored(self, page: Size, mirror: Mirror) -> "Contour":
        if mirror == "columns":
            return self._mapped(lambda x, y: (page.width - x, y), -1)
        return self._mapped(lambda x, y: (x, page.height - y), -1)

    def placed(self, frame: Rect, turn: int) -> "Contour":
        """Moves it from a face to the page, where the face fills `frame`, turned `turn` degrees clockwise."""
        left, top, right, bottom = frame
        moves: dict[int, Callable[[float, float], Point]] = {
            0: lambda x, y: (left + x, top + y),
            90: lambda x, y: (right - y, top + x),
            180: lambda x, y: (right - x, bottom - y),
            270: lambda x, y: (left + y, bottom - x),
        }
        return self._mapped(moves[turn])

    def _mapped(self, move: Callable[[float, float], Point], sense: int = 1) -> "Contour":
        moved = tuple(Vertex(*move(x, y), sweep * sense) for x, y, sweep in self.vertices)
        return Contour(moved, self.closed)


def _spelt(length: float) -> str:
    return f"{round(length, 3) + 0.0:.3f}".rstrip("0").rstrip(".")


def distance_outside(polygon: Sequence[Point], point: Point) -> float:
    """How far a point is from a polygon. It is 0 for one inside."""
    (x, y), inside, nearest = point, False, math.inf
    for (x1, y1), (x2, y2) in pairwise([*polygon, polygon[0]]):
        if (y1 > y) != (y2 > y) and x < x1 + (y - y1) / (y2 - y1) * (x2 - x1):
            inside = not inside
        length = (x2 - x1) ** 2 + (y2 - y1) ** 2
        along = min(1, max(0, ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / length)) if length else 0
        nearest = min(nearest, math.hypot(x1 + along * (x2 - x1) - x, y1 + along * (y2 - y1) - y))
    return 0 if inside else nearest


def offset_polygon(polygon: Sequence[Point], distance: float) -> list[Point]:
    """Moves each side of a clockwise polygon outwards by `distance`, or inwards if that is negative."""
    moved = []
    for index, (x, y) in enumerate(polygon):
        (ax, ay), (bx, by) = _normals(polygon, index)
        reach = distance / (1 + ax * bx + ay * by)
        moved.append((x + (ax + bx) * reach, y + (ay + by) * reach))
    return moved


def rounded_polygon(polygon: Sequence[Point], radius: float) -> Contour:
    """Rounds the outer corners of a clockwise polygon, as far as its sides are long enough."""
    vertices = []
    for index, (x, y) in enumerate(polygon):
        (ax, ay), (bx, by) = _normals(polygon, index)
        sweep = math.atan2(ax * by - ay * bx, ax * bx + ay * by)
        if radius <= 0 or sweep <= TOLERANCE:
            vertices.append(Vertex(x, y))
            continue
        sides = math.dist(polygon[index - 1], (x, y)), math.dist((x, y), polygon[(index + 1) % len(polygon)])
        cut = min(radius * math.tan(sweep / 2), min(sides) / 2)
        vertices += [Vertex(x + ay * cut, y - ax * cut, sweep), Vertex(x - by * cut, y + bx * cut)]
    return Contour(tuple(vertices))


def clipped_polygon(polygon: Sequence[Point], through: Point, outwards: Point) -> list[Point]:
    """The part of a convex polygon on the inner side of a line, which is given by a point and its normal."""
    kept = []
    for start, end in pairwise([*polygon, polygon[0]]):
        a, b = ((x - through[0]) * outwards[0] + (y - through[1]) * outwards[1] for x, y in (start, end))
        if a <= 0:
            kept.append(start)
        if a * b < 0:
            share = a / (a - b)
            kept.append((start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])))
    return kept


def _normals(polygon: Sequence[Point], index: int) -> Iterator[Point]:
    """The outward unit normals of the sides before and after a corner."""
    for start, end in pairwise((polygon[index - 1], polygon[index], polygon[(index + 1) % len(polygon)])):
        length = math.dist(start, end)
        yield (end[1] - start[1]) / length, (start[0] - end[0]) / length
