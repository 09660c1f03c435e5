"""Sheet geometry, over random shapes, sizes, papers, counts, bleeds and flips. Shapely is the oracle."""

import math
from collections import Counter

import pytest
from hypothesis import assume, given, reject, settings
from hypothesis import strategies as st
from shapely import LineString, Polygon, STRtree, box, union_all

from cardgen.diagnostics import Report
from cardgen.impose.grids import Footprint
from cardgen.impose.packing import pack
from cardgen.impose.paper_layout import capacity, choose_paper_layout
from cardgen.impose.sheets import plan_sheets
from cardgen.model.options import PrintOptions
from cardgen.model.outlines import Outline
from cardgen.model.printed import Cutout, SheetItem
from cardgen.model.sizes import CARD_SIZES, PAPERS, Size
from tests.impose.strategies import card_sizes, outlines, print_options

SLACK = 1e-3
card_decks = st.lists(
    st.tuples(card_sizes.map(Outline), st.integers(1, 25), st.booleans()), min_size=1, max_size=5
)
piece_decks = st.lists(st.tuples(outlines, st.integers(1, 14), st.booleans()), min_size=1, max_size=3)


def planned(deck, options):
    items = [
        SheetItem(str(number), count, Cutout(outline), outline.size if backed else None)
        for number, (outline, count, backed) in enumerate(deck)
    ]
    sections = plan_sheets(items, options, Report())
    if not sections:
        reject()
    return [sheet for section in sections for sheet in section.sheets]


def area(contour):
    return Polygon(contour.points())


def line(contour):
    return LineString(contour.points() + contour.points()[:1] * contour.closed)


def as_card(size):
    return Footprint("cards", size)


@pytest.mark.slow
@settings(max_examples=100)
@given(card_decks | piece_decks, print_options)
def test_every_copy_is_placed_once_inside_the_margin_and_nothing_covers_it(deck, options):
    placed = Counter()
    for layout, cards, *_ in planned(deck, options):
        placed.update(cards)
        page, paper = layout.front, layout.paper
        inside = box(0, 0, *paper.page).buffer(SLACK - options.margin)
        pieces = STRtree([area(cut).buffer(-SLACK) for cut in layout.cuts])
        for card, cut in zip(cards, layout.cuts, strict=True):
            outline = deck[card][0]
            halves = 2 if outline.shape == "standee" else 1
            assert area(cut).area == pytest.approx(area(outline.cut).area * halves)
        shown = [[] for _ in cards]
        for face in page.faces:
            if not face.is_back or deck[cards[face.card]][0].shape == "standee":
                shown[face.card] += map(area, face.shown)
        shown = [union_all(parts) for parts in shown]
        for number, (own, cut) in enumerate(zip(shown, layout.cuts, strict=True)):
            assert list(pieces.query(own, "intersects")) == [number]
            assert own.buffer(0.05).contains(area(cut).buffer(options.bleed or 0))
        marks = [line(mark) for mark in page.marks]
        assert all(inside.contains(each) for each in (*shown, *marks))
        assert not any(len(pieces.query(mark, "intersects")) for mark in marks)
        for strip in (box(*strip).buffer(-SLACK) for strip in page.strips):
            assert not any(strip.intersects(each) for each in (*shown, *marks))
        if paper.backs == "fold":
            assert not any(line(layout.folds[-1]).intersects(each.buffer(-SLACK)) for each in shown)
    assert placed == {index: count for index, (_, count, _) in enumerate(deck)}


@pytest.mark.slow
@settings(max_examples=30)
@given(card_decks | piece_decks, print_options.filter(lambda options: options.marks == "lines"))
def test_long_straight_cuts_free_every_straight_piece_and_cross_none(deck, options):
    assume(all(outline.shape not in ("circle", "divider") and not outline.corners for outline, *_ in deck))
    for layout, *_ in planned(deck, options):
        knife = union_all([line(each) for each in layout.front.lines])
        path = knife.buffer(0.01)
        for cut in layout.cuts:
            assert path.contains(line(cut))
            assert not knife.intersects(area(cut).buffer(-0.01))


@given(card_decks, print_options.filter(lambda options: options.marks == "edge"))
def test_every_edge_has_a_mark_at_each_end(deck, options):
    for layout, *_ in planned(deck, options):
        every = [mark.bounds for mark in layout.front.marks]
        assert all(mark.width + mark.height > 0.7 for mark in every)
        for trim in (cut.bounds for cut in layout.cuts):
            for x in (trim.left, trim.right):
                marks = [mark for mark in every if mark.width < SLACK and abs(mark.left - x) < SLACK]
                assert min(m.top for m in marks) < trim.top < trim.bottom < max(m.bottom for m in marks)
            for y in (trim.top, trim.bottom):
                marks = [mark for mark in every if mark.height < SLACK and abs(mark.top - y) < SLACK]
                assert min(m.left for m in marks) < trim.left < trim.right < max(m.right for m in marks)


@given(outlines)
def test_the_safe_path_keeps_its_distance_and_holds_the_text_area(outline):
    cut, safe = area(outline.cut), area(outline.safe)
    assert cut.contains(safe)
    assert cut.exterior.distance(safe) >= outline.safe_margin - 0.05
    assert safe.buffer(0.1).contains(box(*outline.text_area))
    assert box(*outline.text_area).area > 0.18 * cut.area


@given(card_decks, print_options)
def test_sharing_never_takes_more_sheets_than_keeping_sizes_apart(deck, options):
    deck = [(as_card(outline.size), count) for outline, count, _ in deck]
    paper = choose_paper_layout(dict(deck), options, options.backs)
    assume(all(paper.best_grid(card).capacity for card, _ in deck))
    assert len(pack(deck, paper)) <= sum(math.ceil(n / paper.best_grid(card).capacity) for card, n in deck)


@given(card_sizes, print_options)
def test_the_orientation_holds_most_cards(card, options):
    assume(options.marks != "edge")
    gutter = 2 * (options.bleed or 0)
    counts = [
        math.prod(
            int((p - 2 * options.margin) / (c + gutter) + 1e-6) for p, c in zip(paper, card, strict=True)
        )
        for paper in (options.paper, options.paper.turned())
    ]
    assert capacity(as_card(card), options, "duplex") == max(counts)


@pytest.mark.parametrize(
    ("size", "paper", "bleed", "count", "landscape"),
    [
        ("poker", "a4", None, 9, False),
        ("poker", "letter", None, 9, False),
        ("us_poker", "letter", None, 9, False),
        ("poker", "a5", None, 4, False),
        ("poker", "a4", 3, 8, True),
        ("poker", "letter", 3, 6, True),
        ("poker", "legal", None, 10, True),
        ("poker", "a3", None, 18, True),
    ],
)
def test_known_counts(size, paper, bleed, count, landscape):
    card = as_card(CARD_SIZES[size])
    layout = choose_paper_layout({card: 1}, PrintOptions(paper=PAPERS[paper], bleed=bleed), "duplex")
    grid = layout.best_grid(card)
    assert (grid.capacity, layout.page.width > layout.page.height) == (count, landscape)
    assert grid.card == CARD_SIZES[size]


def test_leftovers_of_three_sizes_share_a_sheet():
    deck = [(as_card(CARD_SIZES["poker"]), 12), (as_card(CARD_SIZES["tarot"]), 1), (as_card(Size(44, 68)), 3)]
    sheets = pack(deck, choose_paper_layout(dict(deck), PrintOptions(), "none"))
    assert [[len(block.cards) for block in sheet] for sheet in sheets] == [[9], [3, 1, 3]]


def test_counters_stand_in_strips_of_two_rows_with_shared_cuts():
    [sheet] = planned([(Outline.of("square", Size(16, 16)), 48, False)], PrintOptions())
    tops = sorted({round(cut.bounds.top, 3) for cut in sheet.layout.cuts})
    lefts = sorted({round(cut.bounds.left, 3) for cut in sheet.layout.cuts})
    assert [top - tops[0] for top in tops] == pytest.approx([0, 16, 36, 52][: len(tops)])
    assert [left - lefts[0] for left in lefts] == pytest.approx([16 * n for n in range(len(lefts))])
