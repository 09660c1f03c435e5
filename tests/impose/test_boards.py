"""Boards' tiles, and the grids and tracks that are drawn on them."""

import math
from dataclasses import replace
from itertools import combinations, pairwise

import pikepdf
import pytest
from hypothesis import given
from hypothesis import strategies as st
from shapely import Polygon, box, union_all

from cardgen.diagnostics import CardgenError, Report
from cardgen.impose.boards import choose_tiling
from cardgen.impose.sheets import plan_sheets, write_sheets
from cardgen.model.board_markings import markings_of
from cardgen.model.options import BoardGrid, PrintOptions, Track
from cardgen.model.outlines import Outline
from cardgen.model.printed import Cutout, SheetItem
from cardgen.model.sizes import PAPERS, Size
from tests.impose.faces import make_cards, read_pages

sides = st.integers(100, 900).map(float)
BOARD = Outline(Size(400, 280))


@given(sides, sides, st.sampled_from(list(PAPERS.values())), st.sampled_from(["edge", "silhouette"]))
def test_tiles_overlap_and_join_up_to_the_whole_board(width, height, paper, marks):
    item = SheetItem("sea", 1, Cutout(Outline(Size(width, height)), tile=True))
    [section] = plan_sheets([item], PrintOptions(paper=paper, marks=marks), Report())
    inside, tiles = box(0, 0, *section.paper.page).buffer(-4.999), []
    for layout, *_ in section.sheets:
        [face], [cut] = layout.front.faces, layout.cuts
        shown = box(*face.shown[0].bounds)
        assert face.frame.size == pytest.approx((width, height))
        assert inside.contains(shown)
        assert shown.buffer(1e-6).contains(box(*cut.bounds))
        beside = [*layout.front.strips, *(tint.bounds for tint in layout.front.tints)]
        assert not any(shown.intersects(box(*rect).buffer(-1e-3)) for rect in beside)
        tiles.append(box(*cut.bounds.moved(-face.frame.left, -face.frame.top)))
    assert union_all(tiles).area == pytest.approx(width * height)
    assert min(tile.area for tile in tiles) > 0.7 * max(tile.area for tile in tiles)
    for a, b in combinations(tiles, 2):
        if a.intersects(b):
            left, top, right, bottom = a.intersection(b).bounds
            assert min(right - left, bottom - top) > 4.99


@pytest.mark.parametrize(
    ("size", "paper", "sheets"),
    [
        ((420, 280), "a4", 3),
        ((420, 280), "a3", 2),
        ((280, 190), "a4", 1),
        ((500, 500), "a4", 6),
        ((297, 210), "a4", 2),
    ],
)
def test_the_fewest_sheets(size, paper, sheets):
    assert choose_tiling(Size(*size), PrintOptions(paper=PAPERS[paper])).sheets == sheets


@pytest.mark.slow
def test_each_sheet_is_labelled_and_the_board_is_stored_once_as_vectors(tmp_path):
    [card] = make_cards(tmp_path, ("sea", Size(360, 400), 1, None))
    card, path = replace(card, own_cutout=card.cutout._replace(tile=True)), tmp_path / "boards.pdf"
    written = write_sheets([card], PrintOptions(), path, Report(), title="Reef")
    assert "Sea is 2 sheets across and 2 down." in written.instructions
    pages = read_pages(path)
    assert [
        f"Sea · {name} ·" in page.words for page, name in zip(pages, ("A1", "B1", "A2", "B2"), strict=True)
    ] == [True] * 4
    assert pages[0].faces[0].x - pages[1].faces[0].x == pytest.approx(180, abs=0.01)
    assert pages[0].faces[0].y - pages[2].faces[0].y == pytest.approx(200, abs=0.01)
    with pikepdf.open(path) as pdf:
        assert [
            str(each.Subtype)
            for each in pdf.objects
            if isinstance(each, pikepdf.Stream) and "/Subtype" in each
        ] == ["/Form"]


@given(st.sampled_from(["square", "hex", "hex_flat"]), st.integers(25, 60))
def test_a_grid_is_regular_and_clear_of_the_heading_and_tracks(shape, size):
    tracks = [
        Track(to=49, direction="around"),
        Track(title="Round", from_=1, to=30),
        Track(to=4, direction="up"),
    ]
    markings = markings_of(BOARD, BoardGrid(shape=shape, size=size), tracks, 20)
    cells = [Polygon(cell.polygon) for cell in markings.cells]
    assert all(
        cell.area == pytest.approx(size**2 * (1 if shape == "square" else math.sqrt(3) / 2)) for cell in cells
    )
    assert union_all([cell.buffer(1e-6) for cell in cells]).geom_type == "Polygon"
    everything = [
        *cells,
        box(*markings.heading),
        *(box(*rect) for track in markings.tracks for rect, _ in track.spaces),
    ]
    assert union_all(everything).area == pytest.approx(sum(each.area for each in everything))
    assert box(*BOARD.text_area).contains(union_all(everything))
    assert len({cell.label for cell in markings.cells}) == len(cells)


@pytest.mark.parametrize("direction", ["right", "left", "down", "up", "around"])
def test_a_tracks_spaces_follow_each_other(direction):
    [track] = markings_of(BOARD, None, [Track(from_=12, to=1, direction=direction)], 0).tracks
    assert [number for _, number in track.spaces] == list(range(12, 0, -1))
    spaces = [box(*rect) for rect, _ in track.spaces]
    loop = spaces[:1] if direction == "around" else []
    assert all(a.buffer(1e-6).intersection(b).length > 27 for a, b in pairwise([*spaces, *loop]))


@pytest.mark.parametrize(
    ("grid", "track", "code"),
    [
        (BoardGrid(size=500), None, "board-markings"),
        (BoardGrid(size=0), None, "bad-value"),
        (None, Track(to=10**17), "board-markings"),
        (None, Track(to=900, direction="around"), "board-markings"),
        (None, Track(to=3, at=(500, 10)), "board-markings"),
        (None, Track(to=3, at=(10,)), "bad-value"),
    ],
)
def test_markings_that_cannot_fit_are_refused(grid, track, code):
    with pytest.raises(CardgenError) as raised:
        markings_of(BOARD, grid, [track] if track else [], 0)
    assert [each.code for each in raised.value.diagnostics] == [code]
