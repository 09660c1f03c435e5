"""Draws packed sheets as the pages of a PDF."""

import itertools
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import pikepdf

from cardgen.impose.canvas import Canvas, PdfWriter, new_pdf
from cardgen.impose.geometry import Rect, back_turn, turn_to_fit
from cardgen.impose.instructions import print_settings
from cardgen.impose.margins import draw_caption, draw_rulers
from cardgen.impose.packing import Sheet
from cardgen.impose.paper_layout import PaperLayout
from cardgen.impose.sheet_layout import Placement, SheetLayout, lay_out
from cardgen.model.printed import PrintedCard
from cardgen.model.sizes import Size

_MARK_POINTS = 0.4
# Past this, sheets go unnumbered, so that equal sheets are stored once.
_NUMBERED_SHEETS = 999


def draw_sheets(
    sheets: Sequence[Sheet], cards: Sequence[PrintedCard], paper: PaperLayout, path: Path, title: str
) -> None:
    drawn: dict[tuple[Sheet, str], list[pikepdf.Dictionary]] = {}

    @cache  # most sheets have one shape
    def layout_of(shape: Sheet, backed: frozenset[int]) -> SheetLayout:
        return lay_out(shape, paper, backed if paper.backs != "none" else ())

    with new_pdf() as writer:
        sides = []
        for number, sheet in enumerate(sheets, 1):
            label = f"Sheet {number} of {len(sheets)}" if len(sheets) <= _NUMBERED_SHEETS else "Sheet"
            if (sheet, label) not in drawn:
                own = [cards[index] for block in sheet for index in block.cards]
                layout = layout_of(_shape(sheet), frozenset(n for n, card in enumerate(own) if card.back))
                drawn[sheet, label] = _pages(writer, layout, own, paper, " ".join(title.split()), label)
            sides.append(drawn[sheet, label])
        for pages in zip(*sides, strict=True) if paper.backs == "separate" else sides:
            for page in pages:
                writer.add(page)
        writer.save(path, title, paper.flip)


def _shape(sheet: Sheet) -> Sheet:
    """The same sheet with each card numbered by its place, so that sheets laid out alike compare equal."""
    places = itertools.count()
    return tuple(block._replace(cards=tuple(next(places) for _ in block.cards)) for block in sheet)


def _pages(
    writer: PdfWriter,
    layout: SheetLayout,
    cards: Sequence[PrintedCard],
    paper: PaperLayout,
    title: str,
    label: str,
) -> list[pikepdf.Dictionary]:
    front = Canvas(writer, paper.page)
    for place in layout.fronts:
        front.face(cards[place.card].front, place.trim, _front_turn(cards[place.card], place), place.shown)
    if layout.fold:
        _draw_backs(front, layout, cards, paper)
        front.lines([layout.fold], 0.5, dashed=True)
    front.draw_cached(("marks", id(layout)), lambda: _draw_marks(front, layout.marks, layout.lines))
    _draw_margins(front, layout, paper, title, label)
    if paper.backs in ("none", "fold"):
        return [writer.page(front)]
    back = Canvas(writer, paper.page, paper.options.back_offset)
    _draw_backs(back, layout, cards, paper)
    # Duplex sheets are cut from the front, where marks on the back would only show the printer's drift.
    if paper.backs == "separate":
        _draw_marks(back, _mirrored(layout.marks, paper), _mirrored(layout.lines, paper))
        _draw_margins(back, layout, paper, title, f"{label}, backs")
    return [writer.page(front), writer.page(back)]


def _front_turn(card: PrintedCard, place: Placement) -> int:
    return turn_to_fit(card.front.size, Size(place.trim.width, place.trim.height))


def _draw_backs(
    canvas: Canvas, layout: SheetLayout, cards: Sequence[PrintedCard], paper: PaperLayout
) -> None:
    for place in layout.backs:
        card = cards[place.card]
        assert card.back
        turn = back_turn(_front_turn(card, place), card.front.size, card.back.size, paper.mirror)
        canvas.face(
            card.back, place.trim.mirrored(paper.page, paper.mirror), turn, _mirrored(place.shown, paper)
        )


def _mirrored(boxes: Sequence[Rect], paper: PaperLayout) -> list[Rect]:
    return [box.mirrored(paper.page, paper.mirror) for box in boxes]


def _draw_marks(canvas: Canvas, marks: list[Rect], lines: list[Rect]) -> None:
    """Draws cut lines in grey, and marks in black on white, so that both show on dark artwork too."""
    canvas.lines(lines, _MARK_POINTS, grey=0.5)
    canvas.lines(marks, 3 * _MARK_POINTS, grey=1)
    canvas.lines(marks, _MARK_POINTS)


def _draw_margins(canvas: Canvas, layout: SheetLayout, paper: PaperLayout, title: str, label: str) -> None:
    if not layout.strips:
        return
    settings = print_settings(paper.page, paper.flip) + "."
    full = f"{label} · {settings}" + (" Fold on the dashed line, glue, then cut." if layout.fold else "")
    titled = [f"{title} · {full}"] if title else []
    draw_caption(canvas, layout.strips[0], [*titled, full, settings, "Print at 100%."])
    canvas.draw_cached(("rulers", layout.strips[1]), lambda: draw_rulers(canvas, layout.strips[1]))
