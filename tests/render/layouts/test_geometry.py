"""Lengths, boxes and pips, as properties."""

from itertools import combinations
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgen.model.contours import Rect
from cardgen.model.sizes import Size
from cardgen.model.tree import Text
from cardgen.render.layouts.definition import Anchor, Box, Length, parse_sum
from cardgen.render.layouts.geometry import place_boxes, place_pips
from cardgen.render.layouts.slots import Condition
from cardgen.script.expressions import Expression

sides = st.floats(30, 200)


@pytest.mark.parametrize(
    ("text", "millimetres"), [("4", 4), ("1in", 25.4), ("72pt", 25.4), ("2rem", 4), ("50% - 1cm + .5", 30.5)]
)
def test_a_length_is_a_sum(text, millimetres):
    assert parse_sum(text).within(80, 2) == pytest.approx(millimetres)


@pytest.mark.parametrize("text", ["", "mm", "4 4", "4mm +", "1e9", "nan", "50%%"])
def test_anything_else_is_no_length(text):
    with pytest.raises(ValueError, match="Write a length"):
        parse_sum(text)


@given(sides, sides, st.sampled_from(get_args(Anchor)), st.floats(0, 5), st.floats(1, 20))
def test_a_box_keeps_its_size_and_its_distance_from_its_anchor(width, height, anchor, at, side):
    box = Box(anchor=anchor, at=(Length(at),), size=(Length(side),))
    area = place_boxes([("a", box)], Size(width, height), 1, (), {})["a"]
    across = (
        area.left
        if "left" in anchor
        else width - area.right
        if "right" in anchor
        else area.centre[0] - width / 2
    )
    down = (
        area.top
        if "top" in anchor
        else height - area.bottom
        if "bottom" in anchor
        else area.centre[1] - height / 2
    )
    assert (area.width, area.height, across, down) == pytest.approx((side, side, at, at), abs=1e-9)


@given(st.lists(st.tuples(st.floats(1, 9), st.booleans()), min_size=1, max_size=8))
def test_stacked_boxes_touch_and_absent_ones_take_no_room(stack):
    boxes = [
        (f"b{n}", Box(below=Text(f"b{n - 1}" if n else ""), size=(None, Length(height))))
        for n, (height, _) in enumerate(stack)
    ]
    absent = {f"b{n}" for n, (_, is_absent) in enumerate(stack) if is_absent}
    areas, top = place_boxes(boxes, Size(63, 88), 1, absent, {}), 0
    for name in (name for name, _ in boxes if name not in absent):
        assert areas[name].top == pytest.approx(top)
        top = areas[name].bottom


@given(st.integers(1, 40), sides, sides, st.sampled_from(["row", "column", "grid", "playing_card"]))
def test_there_is_a_pip_for_each_count_and_none_overlaps_or_leaves_the_box(count, width, height, arrange):
    pips = [pip for pip, _ in place_pips(count, Rect(0, 0, width, height), arrange, 0.5)]
    assert len(pips) == count
    assert all(min(p.left, p.top, width - p.right, height - p.bottom) > -1e-6 and p.width > 0 for p in pips)
    for a, b in combinations(pips, 2):
        assert a.right <= b.left or b.right <= a.left or a.bottom <= b.top or b.bottom <= a.top


@given(
    st.lists(
        st.tuples(st.sampled_from(["and", "or"]), st.sampled_from(["a", "b", "not a", "not c"])), min_size=1
    ),
    st.fixed_dictionaries(dict.fromkeys("abc", st.sampled_from([0, 2, "", "x", True, False, []]))),
)
def test_a_simple_condition_means_what_it_does_to_the_interpreter(terms, values):
    text = Text(" ".join(word for term in terms for word in term).partition(" ")[2])
    assert Condition(text).is_simple
    assert Condition(text).holds(values.get) == bool(Expression(text).evaluate(values))
