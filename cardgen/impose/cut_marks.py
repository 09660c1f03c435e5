"""The marks and lines that show where to cut."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardgen.model.contours import TOLERANCE, Contour, Point, Rect, Vertex

_GUIDE_CLEARANCE = 0.1  # so that a guide goes with the waste
_PUNCH_TICK = 2.5


class Edge(NamedTuple):
    """The bleed and the marks at a block's edge, as distances outwards from the cut."""

    bleed: float
    mark_start: float
    mark_end: float


def straight_cuts(polygons: Sequence[Sequence[Point]]) -> list[tuple[Point, Point]]:
    """The long cuts that free these polygons: sides that lie on one line make one cut, from end to end."""
    lines: dict[int, list[tuple[float, list[Point]]]] = {}
    for polygon in polygons:
        for start, end in zip(polygon, [*polygon[1:], polygon[0]], strict=True):
            degrees = round(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))) % 180
            offset = start[1] * math.cos(math.radians(degrees)) - start[0] * math.sin(math.radians(degrees))
            parallel = lines.setdefault(degrees, [])
            points = next((points for known, points in parallel if abs(known - offset) < 1e-3), None)
            if points is None:
                parallel.append((offset, points := []))
            points += start, end
    return [
        (min(points, key=lambda point: point[axis]), max(points, key=lambda point: point[axis]))
        for degrees, parallel in lines.items()
        for axis in [1 if degrees else 0]
        for _, points in parallel
    ]


def mark_cut(cut: tuple[Point, Point], across: Edge, down: Edge) -> tuple[list[Contour], Contour]:
    """A mark just past each end of a straight cut, and the line between the two marks."""
    (x1, y1), (x2, y2) = cut
    length = math.dist(*cut)
    x, y = (x2 - x1) / length, (y2 - y1) / length
    slanted = min(across, down, key=lambda edge: edge.mark_end)
    _, start, end = across if abs(y) < 1e-3 else down if abs(x) < 1e-3 else slanted

    def at(along: float) -> Point:
        return x1 + x * along, y1 + y * along

    marks = [Contour.line(at(-end), at(-start)), Contour.line(at(length + start), at(length + end))]
    return marks if end > start else [], Contour.line(at(-start), at(length + start))


def punch_marks(frame: Rect, room: float) -> Iterator[Contour]:
    """Four ticks that point at a circle's centre, to line a punch up with."""
    (x, y), radius = frame.centre, frame.width / 2
    near, far = radius + 3 * _GUIDE_CLEARANCE, radius + min(_PUNCH_TICK, room)
    for right, down in ((0, -1), (1, 0), (0, 1), (-1, 0)) if far > near else ():
        yield Contour.line((x + right * near, y + down * near), (x + right * far, y + down * far))


def circle_guide(frame: Rect) -> Contour:
    return Contour.circle(frame.centre, frame.width / 2 + _GUIDE_CLEARANCE)


def scissor_guides(cut: Contour, frame: Rect | None) -> Iterator[Contour]:
    """The edges that no long cut makes: arcs, and those that lie inside `frame`, as round a tab."""

    def along_frame(start: Vertex, end: Vertex) -> bool:
        return not frame or any(
            abs(start[side % 2] - edge) + abs(end[side % 2] - edge) < 100 * TOLERANCE
            for side, edge in enumerate(frame)
        )

    for start, end in cut.edges():
        if start.sweep or not along_frame(start, end):
            yield Contour((start, end), closed=False)
