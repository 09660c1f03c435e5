"""Spreads a board over the fewest sheets, with an overlap for glue, marks, labels and a plan of assembly."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from cardgen import codes, limits
from cardgen.diagnostics import Report, column_letters
from cardgen.impose.cut_marks import mark_cut, scissor_guides
from cardgen.impose.geometry import is_wide
from cardgen.impose.instructions import paper_name
from cardgen.impose.paper_layout import PaperLayout
from cardgen.impose.plan import Label, PageLayout, Placement, PlannedSheet, Section, SheetLayout
from cardgen.impose.sheet_layout import STRIP_HEIGHT, margin_strips, outer_edge
from cardgen.model.contours import TOLERANCE, Contour, Rect
from cardgen.model.labels import worded
from cardgen.model.options import PrintOptions
from cardgen.model.outlines import Outline
from cardgen.model.printed import SheetItem
from cardgen.model.sizes import POINTS_PER_MM, Size

_OVERLAPS = (10.0, 5.0)  # the smaller is used if it saves a sheet
_MARK_ROOM = 1.5
_BAND, _WIDE_BAND = 7.0, 24.0  # along one edge of a sheet, for its label and the plan
_LONGEST_PLAN = 40.0
_ARROW = 2.0
_TRIM_CLEARANCE = 0.1


class Tiling(NamedTuple):
    """How a board is divided. All its tiles are of one size, so none is a sliver."""

    paper: PaperLayout
    board: Size
    columns: int
    rows: int
    overlap: float
    band_at_top: bool

    @property
    def sheets(self) -> int:
        return self.columns * self.rows

    @property
    def tile(self) -> Size:
        return Size(self.board.width / self.columns, self.board.height / self.rows)

    @property
    def printed(self) -> Size:
        """A tile with the overlap at its right and bottom."""
        width, height = self.tile
        return Size(width + self.overlap * (self.columns > 1), height + self.overlap * (self.rows > 1))


def choose_tiling(board: Size, options: PrintOptions) -> Tiling | None:
    """The tiling with fewest sheets, then the widest overlap. None if the margins leave no room."""
    tilings = []
    for page, overlap, at_top in product((options.paper, options.paper.turned()), _OVERLAPS, (True, False)):
        paper = PaperLayout(page, "columns", "none", options)
        width, height = paper.printable.grown(-_MARK_ROOM, -_MARK_ROOM).size
        if board.width <= width and board.height <= height:
            tilings.append(Tiling(paper, board, 1, 1, overlap, at_top))
            continue
        room = Size(width, height - _BAND) if at_top else Size(width - _BAND, height)
        if min(room) > 3 * overlap:
            columns, rows = (
                1 if side <= space else math.ceil(side / (space - overlap) - TOLERANCE)
                for side, space in zip(board, room, strict=True)
            )
            tilings.append(Tiling(paper, board, columns, rows, overlap, at_top))
    return min(tilings, key=lambda each: (each.sheets, -each.overlap, -_band_depth(each)), default=None)


def check_boards(items: Sequence[SheetItem], options: PrintOptions, report: Report) -> bool:
    """Reports boards that cannot be tiled, and returns whether all can."""
    before, sheets = report.count(), 0
    for item in items:
        tiling = choose_tiling(item.cutout.outline.size, item.cutout.options(options))
        if not tiling:
            message = (
                f"The board `{item.id}` cannot be tiled on {paper_name(options.paper)}: "
                f"a margin of {options.margin:g} mm leaves too little of it."
            )
            report.error(
                codes.CARD_TOO_LARGE, message, item.span, "Use a larger `--paper` or a smaller `--margin`."
            )
        elif (sheets := sheets + tiling.sheets * item.count) > limits.BOARD_SHEETS:
            message = (
                f"With `{item.id}`, the boards take more than the limit of {limits.BOARD_SHEETS:,} sheets."
            )
            report.error(codes.OVER_LIMIT, message, item.span, "Check its `size` and `count`.")
            break
    return report.count() == before


def plan_boards(items: Sequence[SheetItem], options: PrintOptions, report: Report) -> list[Section]:
    """Plans each board one-sided. A back is a second board, to glue behind the first."""
    if not check_boards(items, options, report):
        return []
    sections = []
    for index, item in enumerate(items):
        own = item.cutout.options(options)
        tiling = choose_tiling(item.cutout.outline.size, own)
        assert tiling
        name = " ".join(item.title.split()) or item.id
        sheets = [
            PlannedSheet(
                _lay_out_tile(tiling, item.cutout.outline, column, row, is_back),
                (index,),
                (worded(own.language, "{name} (back)", name=name) if is_back else name)
                + f" · {_tile_name(column, row)}" * (tiling.sheets > 1),
            )
            for is_back in ((False, True) if item.back and own.backs != "none" else (False,))
            for row, column in product(range(tiling.rows), range(tiling.columns))
        ]
        backed = (worded(own.language, "Glue the assembled back behind the front."),) * (
            len(sheets) > tiling.sheets
        )
        sections.append(Section(tiling.paper, sheets * item.count, (*_assembly(name, tiling), *backed)))
    return sections


def _assembly(name: str, tiling: Tiling) -> tuple[str, ...]:
    if tiling.sheets == 1:
        return ()
    language, size = (
        tiling.paper.options.language,
        {"name": name, "columns": tiling.columns, "rows": tiling.rows},
    )
    return (
        worded(language, "{name} is 1 sheet across and {rows} down.", **size)
        if tiling.columns == 1
        else worded(language, "{name} is {columns} sheets across and {rows} down.", **size),
        worded(
            language,
            "Trim each sheet's left and top edges at the marks. Start with A1, and glue each sheet over the "
            "one before it, with its cut edge at the arrows. Then trim the outside.",
        ),
    )


def _tile_name(column: int, row: int) -> str:
    return f"{column_letters(column)}{row + 1}"


def _band_depth(tiling: Tiling) -> float:
    axis = 1 if tiling.band_at_top else 0
    spare = tiling.paper.printable.size[axis] - tiling.printed[axis]
    return min(_WIDE_BAND, max(_BAND, spare - 16))


def _lay_out_tile(tiling: Tiling, outline: Outline, column: int, row: int, is_back: bool) -> SheetLayout:
    paper, layout = tiling.paper, SheetLayout(tiling.paper)
    page, area = layout.front, tiling.paper.printable
    if tiling.sheets == 1:
        x, y = area.centre
        strips, area = margin_strips(
            Rect(x, y, x, y).grown(tiling.board.width / 2, tiling.board.height / 2), paper
        )
        page.strips.extend(strips)
    elif tiling.band_at_top:
        _add_band(page, area._replace(bottom=area.top + _band_depth(tiling)), tiling, column, row)
        area = area._replace(top=area.top + _band_depth(tiling))
    else:
        _add_band(page, area._replace(right=area.left + _band_depth(tiling)), tiling, column, row)
        area = area._replace(left=area.left + _band_depth(tiling))
    spare = (area.width - tiling.printed.width) / 2, (area.height - tiling.printed.height) / 2
    across, down = (outer_edge(room, paper) for room in spare)
    tile = Rect.at(area.left + spare[0], area.top + spare[1], tiling.tile)
    board = Rect.at(tile.left - column * tile.width, tile.top - row * tile.height, tiling.board)
    kept = Rect.at(tile.left, tile.top, tiling.printed).within(board)
    page.faces.append(Placement(0, is_back, board, 0, (Contour.of(kept.grown(across.bleed, down.bleed)),)))
    layout.cuts.append(Contour.of(kept))
    for edge in scissor_guides(outline.cut.placed(board, 0), board):
        layout.cuts.extend(guides := list(_parts_inside(edge, kept)))
        page.lines.extend(guides)
    if paper.options.marks in ("edge", "lines"):
        top_left, top_right, bottom_right, bottom_left = kept.corners
        cuts = [(top_left, top_right), (top_left, bottom_left)]
        cuts += [(top_right, bottom_right)] * (column == tiling.columns - 1)
        cuts += [(bottom_left, bottom_right)] * (row == tiling.rows - 1)
        for cut in cuts:
            marks, line = mark_cut(cut, across, down)
            page.marks.extend(marks)
            if paper.options.marks == "lines":
                page.lines.append(line)
        # The edges that are trimmed for a seam get a line, just outside the cut.
        left, top, right, bottom = kept.grown(_TRIM_CLEARANCE, _TRIM_CLEARANCE)
        page.lines.extend([Contour.line((left, top), (left, bottom))] * (column > 0))
        page.lines.extend([Contour.line((left, top), (right, top))] * (row > 0))
    page.marks.extend(_alignment_arrows(tile, kept))
    layout.add_registration_marks()
    return layout


def _parts_inside(edge: Contour, area: Rect) -> Iterator[Contour]:
    """The parts of an edge that lie on a tile, in steps of half a millimetre."""
    points, run = edge.points(), []
    for (x1, y1), (x2, y2) in pairwise(points):
        steps = math.ceil(2 * math.dist((x1, y1), (x2, y2))) or 1
        for step in range(steps + 1):
            x, y = x1 + (x2 - x1) * step / steps, y1 + (y2 - y1) * step / steps
            if area.holds(Rect(x, y, x, y)):
                run.append((x, y))
            elif run:
                yield Contour.line(*run)
                run = []
    if run:
        yield Contour.line(*run)


def _alignment_arrows(tile: Rect, kept: Rect) -> Iterator[Contour]:
    """Arrows that point at each seam from the overlap, where the next sheet will cover them."""
    for share in (0.1, 0.5, 0.9):
        if kept.right > tile.right + 1:
            x, y = tile.right + 0.3, tile.top + share * tile.height
            yield Contour.line((x + _ARROW, y - _ARROW), (x, y), (x + _ARROW, y + _ARROW))
            yield Contour.line((x, y), (kept.right, y))
        if kept.bottom > tile.bottom + 1:
            x, y = tile.left + share * tile.width, tile.bottom + 0.3
            yield Contour.line((x - _ARROW, y + _ARROW), (x, y), (x + _ARROW, y + _ARROW))
            yield Contour.line((x, y), (x, kept.bottom))


def _add_band(page: PageLayout, band: Rect, tiling: Tiling, column: int, row: int) -> None:
    """Fills the band with the plan of the board, the tile's name, and strips for the caption and ruler."""
    at_top = is_wide(band.size)
    room = Size(_LONGEST_PLAN, band.height - 1) if at_top else Size(band.width - 1, _LONGEST_PLAN)
    scale = min(room.width / tiling.board.width, room.height / tiling.board.height)
    cell = Size(tiling.tile.width * scale, tiling.tile.height * scale)
    points = min(8, cell.width * 0.45 * POINTS_PER_MM, cell.height * 0.8 * POINTS_PER_MM)
    for place in product(range(tiling.columns), range(tiling.rows)):
        rect = Rect.at(band.left + 0.2 + place[0] * cell.width, band.top + 0.2 + place[1] * cell.height, cell)
        page.lines.append(Contour.of(rect))
        page.tints.extend([Contour.of(rect)] * (place == (column, row)))
        if points >= 4:
            x, y = rect.centre
            page.labels.append(Label(_tile_name(*place), (x, y + points * 0.35 / POINTS_PER_MM), points))
    name = _tile_name(column, row)
    if at_top:
        start = band.left + tiling.board.width * scale + 14
        page.labels.append(Label(name, (start - 7, band.top + 5), 14))
        strip = Rect(start, band.top, band.right, band.top + STRIP_HEIGHT)
        page.strips.extend([strip, strip.moved(0, STRIP_HEIGHT + 0.3)])
    else:
        end = band.top + tiling.board.height * scale + 14
        page.labels.append(Label(name, (band.left + 5, end - 7), 14, 270))
        strip = Rect(band.left, end, band.left + STRIP_HEIGHT, band.bottom)
        page.strips.extend([strip, strip.moved(STRIP_HEIGHT + 0.3, 0)])
