"""Draws planned sheets as the pages of a PDF."""

import itertools
from collections.abc import Sequence
from pathlib import Path

import pikepdf

from cardgen.impose.canvas import Canvas, PdfWriter, new_pdf
from cardgen.impose.instructions import print_settings
from cardgen.impose.margins import draw_caption, draw_rulers
from cardgen.impose.plan import PageLayout, PlannedSheet, Section
from cardgen.model.labels import worded
from cardgen.model.printed import PrintedCard
from cardgen.model.sizes import Offset

_MARK_POINTS = 0.4
# Past this, sheets go unnumbered, so that equal sheets are stored once.
_NUMBERED_SHEETS = 999


def draw_sheets(sections: Sequence[Section], cards: Sequence[PrintedCard], path: Path, title: str) -> None:
    total, numbers = sum(len(section.sheets) for section in sections), itertools.count(1)
    drawn: dict[tuple[int, tuple[int, ...], str], list[pikepdf.Dictionary]] = {}
    with new_pdf() as writer:
        for section in sections:
            sides = []
            for sheet in section.sheets:
                language = section.paper.options.language
                label = worded(language, "Sheet {number} of {total}", number=next(numbers), total=total)
                label = label if total <= _NUMBERED_SHEETS else worded(language, "Sheet")
                if (key := (id(sheet.layout), sheet.cards, label)) not in drawn:
                    drawn[key] = _pages(writer, sheet, cards, " ".join(title.split()), label)
                sides.append(drawn[key])
            for pages in zip(*sides, strict=True) if section.paper.backs == "separate" else sides:
                for page in pages:
                    writer.add(page)
        flip = sections[0].paper.flip
        # A single one-sided page at the end comes out right whatever the printer is set to.
        differing = sum(section.pages for section in sections if section.paper.flip != flip)
        writer.save(path, title, flip, preset=differing <= 1)


def _pages(
    writer: PdfWriter, sheet: PlannedSheet, cards: Sequence[PrintedCard], title: str, label: str
) -> list[pikepdf.Dictionary]:
    paper = sheet.layout.paper
    sides = [(sheet.layout.front, Offset(0, 0), label)]
    if sheet.layout.back.faces:
        sides.append(
            (
                sheet.layout.back,
                paper.options.back_offset,
                worded(paper.options.language, "{sheet}, backs", sheet=label),
            )
        )
    pages = []
    for page, shift, own_label in sides:
        canvas = Canvas(writer, paper.page, shift)
        for place in page.faces:
            card = cards[sheet.cards[place.card]]
            face = card.back if place.is_back else card.front
            assert face
            canvas.face(face, place.frame, place.turn, place.shown)
        _draw_guides(canvas, page)
        _draw_margins(canvas, page, sheet, title, own_label)
        pages.append(writer.page(canvas))
    return pages


def _draw_guides(canvas: Canvas, page: PageLayout) -> None:
    """Draws cut lines in grey, and marks in black on white, so that both show on dark artwork too."""

    def draw() -> None:
        canvas.fill(page.tints, grey=0.8)
        canvas.stroke(page.dashes, 0.5, grey=1)
        canvas.stroke(page.dashes, 0.5, dashed=True)
        canvas.stroke(page.lines, _MARK_POINTS, grey=0.5)
        canvas.stroke(page.marks, 3 * _MARK_POINTS, grey=1)
        canvas.stroke(page.marks, _MARK_POINTS)
        canvas.fill(page.solids)
        for label in page.labels:
            canvas.text(label.text, *label.at, label.points, label.turn, anchor=0.5)

    canvas.draw_cached(id(page), draw)


def _draw_margins(canvas: Canvas, page: PageLayout, sheet: PlannedSheet, title: str, label: str) -> None:
    if not page.strips:
        return
    paper = sheet.layout.paper
    settings = print_settings(paper.page, paper.flip, paper.options.language) + "."
    shortest = worded(paper.options.language, "Print at 100%.")
    full = f"{label} · {settings} {sheet.assembly}".strip()
    named = f"{sheet.name} · {full}" if sheet.name else full
    titled = [f"{title} · {named}"] if title else []
    short = [f"{sheet.name} · {label} · {shortest}"] if sheet.name else []
    draw_caption(canvas, page.strips[0], [*titled, named, *short, full, settings, shortest])
    if page.strips[1:]:
        canvas.draw_cached(("rulers", page.strips[1]), lambda: draw_rulers(canvas, page.strips[1]))
