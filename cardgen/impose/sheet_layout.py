"""Where everything on a sheet of cards or pieces goes: faces, bleed, marks, the fold and the caption."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from cardgen.impose.cut_marks import Edge, circle_guide, mark_cut, punch_marks, scissor_guides, straight_cuts
from cardgen.impose.geometry import back_turn, turn_to_fit
from cardgen.impose.grids import PIECE_BLEED, Footprint, Pattern
from cardgen.impose.packing import Block, Sheet, block_rects
from cardgen.impose.paper_layout import PaperLayout
from cardgen.impose.plan import Placement, SheetLayout
from cardgen.model.contours import Contour, Point, Rect, clipped_polygon, offset_polygon
from cardgen.model.outlines import Outline
from cardgen.model.sizes import Size

STRIP_HEIGHT = 3.0
OUTER_BLEED = 3.0
_STRIP_GAP = 0.4
_MARK = 5.0
_SHORT_MARK = 1.5
_MARK_CLEARANCE = 0.25


class Sides(NamedTuple):
    """What a sheet's layout depends on in one card: its outline, and the size of its back if it has one."""

    outline: Outline
    back: Size | None


class _Piece(NamedTuple):
    """A card in its place. `frame` is the rectangle round it, in which it is turned `turn` degrees."""

    card: int
    outline: Outline
    back: Size | None
    frame: Rect
    turn: int

    @property
    def polygon(self) -> list[Point]:
        return Contour.polygon(self.outline.polygon).placed(self.frame, self.turn).points()


def lay_out(sheet: Sheet, cards: Sequence[Sides], paper: PaperLayout) -> SheetLayout:
    """Lays out a sheet whose blocks give each card as its index in `cards`."""
    rects = block_rects(sheet, paper)
    strips, free = margin_strips(Rect.around(rects), paper)
    layout = SheetLayout(paper)
    left, top = max(free.left, paper.panel.left), max(free.top, paper.panel.top)
    half_gap = min(((lower.top - upper.bottom) / 2 for upper, lower in pairwise(rects)), default=math.inf)
    for block, rect in zip(sheet, rects, strict=True):
        pattern, pieces = block.grid.pattern, _pieces(block, rect, cards)
        most = OUTER_BLEED if pattern == "cards" else PIECE_BLEED
        across = outer_edge(rect.left - left, paper, most)
        down = outer_edge(min(rects[0].top - top, half_gap), paper, most)
        _add_faces(layout, pattern, pieces, across.bleed, down.bleed)
        _add_cuts(layout, pieces)
        if paper.options.marks in ("edge", "lines"):
            _add_marks(layout, pattern, pieces, across, down)
    front, back = layout.front, layout.back
    front.strips.extend(strips)
    if paper.backs == "fold":
        front.dashes.append(fold := _fold(free, paper))
        layout.folds.append(fold)
    # Duplex sheets are cut from the front, where marks on the back would only show the printer's drift.
    if paper.backs == "separate":
        back.marks.extend(mark.mirrored(paper.page, paper.mirror) for mark in front.marks)
        back.lines.extend(line.mirrored(paper.page, paper.mirror) for line in front.lines)
        back.strips.extend(strips)
    layout.add_registration_marks()
    return layout


def outer_edge(room: float, paper: PaperLayout, most_bleed: float = OUTER_BLEED) -> Edge:
    """Shares out the room outside a cut between bleed and marks."""
    options = paper.options
    mark = min(_SHORT_MARK, room * 0.6) if options.marks in ("edge", "lines") else 0
    if options.bleed is not None:
        bleed = min(options.bleed, room)
    else:
        bleed = 0 if options.ink == "low" else max(0, min(most_bleed, room - mark))
    # In a tight spot the mark reaches in over the bleed, so that it survives a printer's wider margin.
    start = min(room, max(_MARK_CLEARANCE, min(bleed, room - 2 * _SHORT_MARK)))
    return Edge(bleed, start, min(room, start + _MARK))


def margin_strips(used: Rect, paper: PaperLayout) -> tuple[tuple[Rect, ...], Rect]:
    """Two strips at opposite edges, if they leave the bleed and marks enough room; and the area between."""
    area, taken = paper.printable, STRIP_HEIGHT + _STRIP_GAP
    needed = taken + _SHORT_MARK + (2.5 if paper.options.bleed is None else paper.options.bleed)
    if used.top - area.top >= needed:
        strip, free = area._replace(bottom=area.top + STRIP_HEIGHT), area.grown(0, -taken)
        return (strip, strip.mirrored(paper.page, "rows")), free
    if used.left - area.left >= needed:
        strip, free = area._replace(right=area.left + STRIP_HEIGHT), area.grown(-taken, 0)
        return (strip, strip.mirrored(paper.page, "columns")), free
    return (), area


def _pieces(block: Block, area: Rect, cards: Sequence[Sides]) -> list[_Piece]:
    pieces = []
    for card, cell, frame in zip(block.cards, block.grid.cells, block.grid.frames(area), strict=False):
        outline, back = cards[card]
        turn = 180 if cell.inverted else turn_to_fit(Footprint.of(outline).size, block.grid.card)
        pieces.append(_Piece(card, outline, back, frame, turn))
    return pieces


def _add_faces(
    layout: SheetLayout, pattern: Pattern, pieces: list[_Piece], across: float, down: float
) -> None:
    paper = layout.paper
    for piece, shown in zip(pieces, _shown(pattern, pieces, across, down), strict=True):
        if piece.outline.shape == "standee":
            layout.front.faces.extend(_standee_faces(piece, shown))
        else:
            layout.front.faces.append(Placement(piece.card, False, piece.frame, piece.turn, shown))
    backed = [piece for piece in pieces if piece.back and piece.outline.shape != "standee"]
    if paper.backs == "none":
        return
    page = layout.front if paper.backs == "fold" else layout.back
    for piece, shown in zip(backed, _shown(pattern, backed, across, down), strict=True):
        assert piece.back
        turn = back_turn(piece.turn, piece.outline.size, piece.back, paper.mirror)
        mirrored = tuple(part.mirrored(paper.page, paper.mirror) for part in shown)
        page.faces.append(
            Placement(piece.card, True, piece.frame.mirrored(paper.page, paper.mirror), turn, mirrored)
        )


def _standee_frames(piece: _Piece) -> tuple[Rect, Rect]:
    """Where a standee's front and back lie. The back is above the front, upside down."""
    size = piece.outline.size
    front, back = Rect.at(0, size.height, size), Rect.at(0, 0, size)
    return front.placed(piece.frame, piece.turn), back.placed(piece.frame, piece.turn)


def _standee_faces(piece: _Piece, shown: tuple[Contour, ...]) -> list[Placement]:
    (width, height), far = piece.outline.size, max(piece.outline.size)
    halves = Rect(-far, height, width + far, 2 * height + far), Rect(-far, -far, width + far, height)
    return [
        Placement(
            piece.card,
            bool(turn and piece.back),
            frame,
            (piece.turn + turn) % 360,
            tuple(Contour.of(part.bounds.within(half.placed(piece.frame, piece.turn))) for part in shown),
        )
        for frame, half, turn in zip(_standee_frames(piece), halves, (0, 180), strict=True)
    ]


def _shown(pattern: Pattern, pieces: list[_Piece], across: float, down: float) -> list[tuple[Contour, ...]]:
    """The area of each piece and its bleed, which follows its outline and never falls on another piece."""
    if pattern == "circles":
        return [(Contour.circle(p.frame.centre, p.frame.width / 2 + min(across, down)),) for p in pieces]
    if pattern in ("hexes", "triangles"):
        centres = [_centroid(piece.polygon) for piece in pieces]
        return [(_polygon_bleed(piece, centres, across, down),) for piece in pieces]
    taken = {_corner_key(piece.frame) for piece in pieces}
    return [_rectangle_bleed(piece.frame, taken, across, down) for piece in pieces]


def _rectangle_bleed(frame: Rect, taken: set[Point], across: float, down: float) -> tuple[Contour, ...]:
    def touches(right: int, below: int) -> bool:
        return _corner_key(frame.moved(right * frame.width, below * frame.height)) in taken

    columns = [step for step in (-1, 1) if not touches(step, 0)]
    rows = [step for step in (-1, 1) if not touches(0, step)]
    wide = Rect.around([frame, *(frame.moved(step * across, 0) for step in columns)])
    tall = Rect.around([frame, *(frame.moved(0, step * down) for step in rows)])
    # Bleed leaves out its corners where one would fall on a card that touches only there.
    cornered = any(touches(x, y) for y in rows for x in columns)
    return tuple(map(Contour.of, (wide, tall) if cornered else (Rect.around([wide, tall]),)))


def _corner_key(frame: Rect) -> Point:
    # The odd addend keeps typed lengths away from the point at which rounding could go either way.
    return round(frame.left + 0.00037, 2), round(frame.top + 0.00037, 2)


def _polygon_bleed(piece: _Piece, centres: list[Point], across: float, down: float) -> Contour:
    """Bleed stops halfway to each neighbour."""
    x, y = own = _centroid(piece.polygon)
    bleed = offset_polygon(piece.polygon, max(across, down))
    left, top, right, bottom = piece.frame.grown(across, down)
    limits: list[tuple[Point, Point]] = [((left, top), (-1, 0)), ((left, top), (0, -1))]
    limits += [((right, bottom), (1, 0)), ((right, bottom), (0, 1))]
    reach = 1.5 * max(piece.frame.size) + 4 * max(across, down)
    near = (centre for centre in centres if 0 < math.dist(centre, own) < reach)
    limits += [(((x + a) / 2, (y + b) / 2), (a - x, b - y)) for a, b in near]
    for through, outwards in limits:
        bleed = clipped_polygon(bleed, through, outwards)
    return Contour.polygon(bleed)


def _centroid(polygon: list[Point]) -> Point:
    return sum(x for x, _ in polygon) / len(polygon), sum(y for _, y in polygon) / len(polygon)


def _add_cuts(layout: SheetLayout, pieces: list[_Piece]) -> None:
    for piece in pieces:
        if piece.outline.shape != "standee":
            layout.cuts.append(piece.outline.cut.placed(piece.frame, piece.turn))
            continue
        (head, foot), (front, back) = piece.outline.folds, _standee_frames(piece)
        folds = [fold.placed(front, piece.turn) for fold in (head, foot)]
        folds.append(foot.placed(back, (piece.turn + 180) % 360))
        layout.cuts.append(Contour.of(piece.frame))
        layout.folds.extend(folds)
        if layout.paper.options.marks != "silhouette":
            layout.front.dashes.extend(folds)


def _add_marks(layout: SheetLayout, pattern: Pattern, pieces: list[_Piece], across: Edge, down: Edge) -> None:
    page = layout.front
    if pattern == "circles":
        for piece in pieces:
            page.lines.append(circle_guide(piece.frame))
            page.marks.extend(punch_marks(piece.frame, min(across.mark_end, down.mark_end)))
        return
    slanted = pattern in ("hexes", "triangles")
    for cut in straight_cuts([piece.polygon if slanted else piece.frame.corners for piece in pieces]):
        marks, line = mark_cut(cut, across, down)
        page.marks.extend(marks)
        # Slanted cuts end in the bleed, where marks alone are too hard to pair up.
        if slanted or layout.paper.options.marks == "lines":
            page.lines.append(line)
    for piece in pieces:
        if piece.outline.corners or piece.outline.shape == "divider":
            contour = piece.outline.cut.placed(piece.frame, piece.turn)
            page.lines.extend(scissor_guides(contour, None if slanted else piece.frame))


def _fold(free: Rect, paper: PaperLayout) -> Contour:
    x, y = Rect.at(0, 0, paper.page).centre
    if paper.mirror == "columns":
        return Contour.line((x, free.top), (x, free.bottom))
    return Contour.line((free.left, y), (free.right, y))
