"""Sheet geometry, over random sizes, papers, counts, bleeds and flips."""

import math
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import assume, given, reject, settings
from hypothesis import strategies as st

from cardgen.impose.geometry import Rect
from cardgen.impose.packing import pack
from cardgen.impose.paper_layout import capacity, choose_paper_layout
from cardgen.impose.sheet_layout import lay_out
from cardgen.model.options import PrintOptions
from cardgen.model.sizes import CARD_SIZES, PAPERS, Size
from tests.impose.strategies import card_sizes, print_options

decks = st.lists(st.tuples(card_sizes, st.integers(1, 25)), min_size=1, max_size=5)


def overlap(a, b):
    """Also true of a line that enters a box."""
    return min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 1e-4


def packed(deck, options):
    copies = Counter()
    for size, count in deck:
        copies[size] += count
    paper = choose_paper_layout(copies, options, options.backs)
    if not all(paper.best_grid(size).capacity for size in copies):
        reject()
    return paper, pack(deck, paper)


@settings(max_examples=200)
@given(decks, print_options, st.sets(st.integers(0, 4)))
def test_every_copy_is_placed_once_inside_the_margin_and_nothing_covers_a_card(deck, options, backed):
    paper, sheets = packed(deck, options)
    inside = Rect.at(0, 0, paper.page).grown(-options.margin, -options.margin)
    placed = Counter()
    for sheet in sheets:
        layout = lay_out(sheet, paper, backed)
        placed.update(place.card for place in layout.fronts)
        assert [place[:2] for place in layout.backs] == [p[:2] for p in layout.fronts if p.card in backed]
        for place in layout.fronts:
            assert sorted((place.trim.width, place.trim.height)) == pytest.approx(sorted(deck[place.card][0]))
        for places in (layout.fronts, layout.backs):
            shown = [box for place in places for box in place.shown]
            assert all(inside.holds(box) for box in (*shown, *layout.marks, *layout.lines, *layout.strips))
            for a, b in combinations(places, 2):
                assert not any(overlap(box, b.trim) for box in a.shown)
                assert not any(overlap(box, a.trim) for box in b.shown)
            assert not any(overlap(mark, place.trim) for mark in layout.marks for place in places)
            assert not any(overlap(strip, box) for strip in layout.strips for box in (*shown, *layout.marks))
            if layout.fold:
                assert not any(overlap(layout.fold, box) for box in shown)
            if options.bleed:
                assert all(p.shown[0].holds(p.trim.grown(options.bleed, options.bleed)) for p in places)
    assert placed == {index: count for index, (_, count) in enumerate(deck)}


@given(decks, print_options.filter(lambda options: options.marks == "edge"))
def test_every_edge_has_a_mark_at_each_end(deck, options):
    paper, sheets = packed(deck, options)
    for sheet in sheets:
        layout = lay_out(sheet, paper, ())
        assert all(mark.width + mark.height > 0.7 for mark in layout.marks)
        for _, trim, _ in layout.fronts:
            for x in (trim.left, trim.right):
                marks = [mark for mark in layout.marks if not mark.width and abs(mark.left - x) < 1e-4]
                assert min(m.top for m in marks) < trim.top < trim.bottom < max(m.bottom for m in marks)
            for y in (trim.top, trim.bottom):
                marks = [mark for mark in layout.marks if not mark.height and abs(mark.top - y) < 1e-4]
                assert min(m.left for m in marks) < trim.left < trim.right < max(m.right for m in marks)


@given(decks, print_options)
def test_sharing_never_takes_more_sheets_than_keeping_sizes_apart(deck, options):
    paper, sheets = packed(deck, options)
    assert len(sheets) <= sum(math.ceil(count / paper.best_grid(size).capacity) for size, count in deck)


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
    assert capacity(card, options, "duplex") == max(counts)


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
    paper = choose_paper_layout(
        {CARD_SIZES[size]: 1}, PrintOptions(paper=PAPERS[paper], bleed=bleed), "duplex"
    )
    grid = paper.best_grid(CARD_SIZES[size])
    assert (grid.capacity, paper.page.width > paper.page.height) == (count, landscape)
    assert grid.card == CARD_SIZES[size]


def test_leftovers_of_three_sizes_share_a_sheet():
    deck = [(CARD_SIZES["poker"], 12), (CARD_SIZES["tarot"], 1), (Size(44, 68), 3)]
    _, sheets = packed(deck, PrintOptions(backs="none"))
    assert [[len(block.cards) for block in sheet] for sheet in sheets] == [[9], [3, 1, 3]]
