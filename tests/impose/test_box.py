"""Folds the box's net in a model, knowing only its cut and fold lines."""

import math
from itertools import product

import pytest
from hypothesis import given, reject
from hypothesis import strategies as st
from shapely import LineString, Point, Polygon, box, polygonize, union_all

from cardgen.diagnostics import Report, Span
from cardgen.impose.box import PANELS, BoxSize, plan_box
from cardgen.model.options import PrintOptions
from cardgen.model.sizes import CARD_SIZES, PAPERS, Size
from tests.impose.strategies import card_sizes

X, Y, Z = (1, 0, 0), (0, 1, 0), (0, 0, 1)


def plus(*terms):
    """A sum of (number, vector) terms."""
    return tuple(sum(number * vector[axis] for number, vector in terms) for axis in range(3))


def lines(contours):
    return [LineString(each.points() + each.points()[:1] * each.closed) for each in contours]


def folded(layout, first):
    """Each part of the net, and where it ends up as an origin and the page's right, down and inward axes.

    The part that holds the point `first` stays flat. Every fold is a right angle, away from the print.
    """
    folds = lines(layout.folds)
    parts = list(polygonize([union_all([*lines(layout.cuts), *folds], grid_size=1e-4)]).geoms)
    start = next(part for part in parts if part.contains(Point(first)))
    places, pending = {start: (plus((-first[0], X), (-first[1], Y)), X, Y, Z)}, [start]
    while pending:
        part = pending.pop()
        origin, right, down, inward = places[part]
        for fold, other in product(folds, parts):
            middle = fold.interpolate(0.5, normalized=True)
            if other in places or max(middle.distance(part), middle.distance(other)) > 1e-3:
                continue
            if fold.bounds[2] - fold.bounds[0] < 1e-6:
                sign = math.copysign(1, other.centroid.x - middle.x)
                axes = plus((sign, inward)), down, plus((-sign, right))
            else:
                sign = math.copysign(1, other.centroid.y - middle.y)
                axes = right, plus((sign, inward)), plus((-sign, down))
            hinge = plus((1, origin), (middle.x, right), (middle.y, down))
            places[other] = plus((1, hinge), (-middle.x, axes[0]), (-middle.y, axes[1])), *axes
            pending.append(other)
    assert len(places) == len(parts)  # nothing falls off
    return places


def extent(part, place):
    points = [plus((1, place[0]), (x, place[1]), (y, place[2])) for x, y in part.exterior.coords]
    return [end(point[axis] for point in points) for axis in range(3) for end in (min, max)]


@pytest.mark.slow
@given(
    card_sizes, st.integers(1, 160), st.sampled_from([0.12, 0.38, 0.7]), st.sampled_from(["a4", "a3", "a5"])
)
def test_the_net_folds_into_a_closed_box_that_holds_the_deck(card, count, thickness, paper):
    size = BoxSize.for_stack(card, count * thickness)
    sections = plan_box(size, PrintOptions(paper=PAPERS[paper]), None, Report())
    if not sections:
        reject()
    width, height, depth = size
    assert min(width - card.width, height - card.height, depth - count * thickness) > 2
    walls, ups, flaps = {}, {}, []
    for number, (layout, *_) in enumerate(sections[0].sheets):
        assert box(0, 0, *layout.paper.page).buffer(-5).contains(union_all(lines(layout.cuts)))
        faces = {PANELS[face.card]: face for face in layout.front.faces}
        places = folded(layout, faces["back" if number else "front"].frame.centre)
        for part, place in places.items():
            if number:  # the second part is turned round, and stands behind the first
                place = [(-x, y, depth * (index == 0) - z) for index, (x, y, z) in enumerate(place)]
            name = next(
                (name for name, face in faces.items() if part.contains(Point(face.frame.centre))), None
            )
            if name:
                walls[name] = extent(part, place)
                x, y = {0: (0, -1), 90: (1, 0), 180: (0, 1)}[faces[name].turn]
                ups[name] = plus((x, place[1]), (y, place[2]))
                assert sorted(faces[name].frame.size) == pytest.approx(sorted(size.face(name)))
            else:
                flaps.append(extent(part, place))
    x, y = width / 2, height / 2
    whole = [-x, x, -y, y, 0, depth]
    for name, side in {"left": 0, "right": 1, "top": 2, "bottom": 3, "front": 4, "back": 5}.items():
        expected = whole[:]
        expected[side ^ 1] = whole[side]
        assert walls[name] == pytest.approx(expected, abs=0.01), name
    # Four dust flaps, two that tuck in and the glue tabs, each flat against a wall and inside the box.
    assert len(flaps) == 6 + len(sections[0].sheets)
    for flap in flaps:
        assert all(
            low - 0.01 <= end <= high + 0.01
            for n, end in enumerate(flap)
            for low, high in [whole[n // 2 * 2 :][:2]]
        )
        assert any(
            abs(flap[side] - whole[side]) + abs(flap[side ^ 1] - whole[side]) < 0.02 for side in range(6)
        )
    assert ups["front"] == ups["back"] == (0, -1, 0)
    assert (ups["top"], ups["bottom"]) == ((0, 0, 1), (0, 0, -1))  # read from the front


def test_a_box_that_does_not_fit_one_sheet_comes_in_two_parts():
    def parts(count, paper):
        size = BoxSize.for_stack(CARD_SIZES["tarot"], count * 0.38)
        return len(plan_box(size, PrintOptions(paper=PAPERS[paper]), None, Report())[0].sheets)

    assert [parts(40, "a4"), parts(120, "a4"), parts(120, "a3")] == [1, 2, 1]


def test_the_front_has_a_thumb_notch():
    [[_, [sheet], _]] = plan_box(BoxSize(65, 90, 20), PrintOptions(), None, Report())
    front = next(face.frame for face in sheet.layout.front.faces if PANELS[face.card] == "front")
    left, top, right, bottom = (box(*front) - Polygon(sheet.layout.cuts[0].points())).bounds
    assert (right - left, top, bottom - top) == pytest.approx((12.5, front.top, 4.5), abs=0.05)


def test_a_box_that_cannot_fit_names_a_paper_that_takes_it():
    report, span = Report(), Span("game.yaml", 3)
    assert plan_box(BoxSize.for_stack(Size(63, 88), 140), PrintOptions(), span, report) == []
    [error] = report
    assert (error.code, error.span, error.hints[0].message) == (
        "box-too-large",
        span,
        "It fits with `--paper a3`.",
    )
