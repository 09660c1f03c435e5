"""Where everything on one sheet goes: cards, bleed, cut marks, the fold and the margin's strips."""

from collections.abc import Container
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from cardgen.impose.geometry import TOLERANCE, Rect
from cardgen.impose.packing import Block, Sheet, block_rects
from cardgen.impose.paper_layout import PaperLayout

STRIP_HEIGHT = 3.0
_STRIP_GAP = 0.4
_OUTER_BLEED = 3.0
_MARK = 5.0
_SHORT_MARK = 1.5
_MARK_CLEARANCE = 0.25


class Placement(NamedTuple):
    """Where one card lies: its cut edges, and the rectangles that together show it and its bleed."""

    card: int
    trim: Rect
    shown: tuple[Rect, ...]


@dataclass(frozen=True)
class SheetLayout:
    """The positions of everything on one sheet.

    Backs are given where they lie seen through the paper: mirror them to draw them.
    Marks, lines and the fold are boxes without width or without height. `strips` is empty, or
    holds the room for the instructions and for the ruler.
    """

    fronts: list[Placement]
    backs: list[Placement]
    marks: list[Rect]
    lines: list[Rect]
    fold: Rect | None
    strips: tuple[Rect, ...]


class _Edge(NamedTuple):
    """The bleed and the marks at a block's edge, as distances outwards from the cut."""

    bleed: float
    mark_start: float
    mark_end: float


def lay_out(sheet: Sheet, paper: PaperLayout, backed: Container[int]) -> SheetLayout:
    boxes = block_rects(sheet, paper)
    strips, free = _strips(Rect.around(boxes), paper)
    layout = SheetLayout([], [], [], [], _fold(free, paper), strips)
    left, top = max(free.left, paper.panel.left), max(free.top, paper.panel.top)
    half_gap = min(
        ((lower.top - upper.bottom) / 2 for upper, lower in pairwise(boxes)), default=paper.page.height
    )
    for block, box in zip(sheet, boxes, strict=True):
        across = _edge(box.left - left, paper)
        down = _edge(min(boxes[0].top - top, half_gap), paper)
        fronts = _places(block, box, paper, across.bleed, down.bleed, set(block.cards))
        layout.fronts.extend(fronts)
        layout.backs.extend(_places(block, box, paper, across.bleed, down.bleed, backed))
        if paper.options.marks != "none":
            _mark(layout, [place.trim for place in fronts], across, down, paper.options.marks == "lines")
    return layout


def _edge(room: float, paper: PaperLayout) -> _Edge:
    options = paper.options
    mark = 0 if options.marks == "none" else min(_SHORT_MARK, room * 0.6)
    if options.bleed is not None:
        bleed = options.bleed
    else:
        bleed = 0 if options.ink == "low" else max(0, min(_OUTER_BLEED, room - mark))
    # In a tight spot the mark reaches in over the bleed, so that it survives a printer's wider margin.
    start = min(room, max(_MARK_CLEARANCE, min(bleed, room - 2 * _SHORT_MARK)))
    return _Edge(bleed, start, min(room, start + _MARK))


def _places(
    block: Block, box: Rect, paper: PaperLayout, across: float, down: float, printed: Container[int]
) -> list[Placement]:
    size = block.grid.card
    cells = {
        divmod(number, block.grid.columns): card for number, card in enumerate(block.cards) if card in printed
    }
    touching = () if paper.gutter else cells
    places = []
    for (row, column), card in cells.items():
        left = box.left + column * (size.width + paper.gutter)
        trim = Rect.at(left, box.top + row * (size.height + paper.gutter), size)
        columns = [step for step in (-1, 1) if (row, column + step) not in touching]
        rows = [step for step in (-1, 1) if (row + step, column) not in touching]
        wide = Rect.around([trim, *(trim.moved(step * across, 0) for step in columns)])
        tall = Rect.around([trim, *(trim.moved(0, step * down) for step in rows)])
        # Bleed leaves out its corners where one would fall on a card that touches only there.
        cornered = any((row + y, column + x) in touching for y in rows for x in columns)
        places.append(Placement(card, trim, (wide, tall) if cornered else (Rect.around([wide, tall]),)))
    return places


def _mark(layout: SheetLayout, trims: list[Rect], across: _Edge, down: _Edge, lines: bool) -> None:
    """Mark both ends of every cut, just past the last card that it touches."""
    vertical: dict[float, list[Rect]] = {}
    horizontal: dict[float, list[Rect]] = {}
    for trim in trims:
        for cuts, edges in ((vertical, (trim.left, trim.right)), (horizontal, (trim.top, trim.bottom))):
            for edge in edges:
                same = next((cut for cut in cuts if abs(cut - edge) < TOLERANCE), edge)
                cuts.setdefault(same, []).append(trim)
    for x, cards in vertical.items():
        _, top, _, bottom = Rect.around(cards)
        layout.marks.append(Rect(x, top - down.mark_end, x, top - down.mark_start))
        layout.marks.append(Rect(x, bottom + down.mark_start, x, bottom + down.mark_end))
        if lines:
            layout.lines.append(Rect(x, top - down.mark_start, x, bottom + down.mark_start))
    for y, cards in horizontal.items():
        left, _, right, _ = Rect.around(cards)
        layout.marks.append(Rect(left - across.mark_end, y, left - across.mark_start, y))
        layout.marks.append(Rect(right + across.mark_start, y, right + across.mark_end, y))
        if lines:
            layout.lines.append(Rect(left - across.mark_start, y, right + across.mark_start, y))


def _strips(cards: Rect, paper: PaperLayout) -> tuple[tuple[Rect, ...], Rect]:
    """Two strips at opposite edges, if they leave the bleed and marks enough room; and the area between."""
    area, taken = paper.printable, STRIP_HEIGHT + _STRIP_GAP
    needed = taken + _SHORT_MARK + (2.5 if paper.options.bleed is None else paper.options.bleed)
    if cards.top - area.top >= needed:
        strip, free = area._replace(bottom=area.top + STRIP_HEIGHT), area.grown(0, -taken)
        return (strip, strip.mirrored(paper.page, "rows")), free
    if cards.left - area.left >= needed:
        strip, free = area._replace(right=area.left + STRIP_HEIGHT), area.grown(-taken, 0)
        return (strip, strip.mirrored(paper.page, "columns")), free
    return (), area


def _fold(free: Rect, paper: PaperLayout) -> Rect | None:
    if paper.backs != "fold":
        return None
    if paper.mirror == "columns":
        return free._replace(left=paper.page.width / 2, right=paper.page.width / 2)
    return free._replace(top=paper.page.height / 2, bottom=paper.page.height / 2)
