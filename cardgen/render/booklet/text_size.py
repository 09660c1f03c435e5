"""Chooses a document's text size, by laying it out at several."""

from bisect import bisect
from collections.abc import Callable
from functools import cache
from math import sqrt

from cardgen.render.booklet import measures
from cardgen.render.booklet.jobs import Job
from cardgen.render.boxes import Document

LayOut = Callable[[str], Document]  # takes further CSS

# Percentages of the text size to try in turn, while the last page is near-empty.
_RESIZINGS = (97, 103, 94, 106)
_LONGEST_RESIZED = 40
_FEW_LINES = 0.12  # of a page
# A summary's text sizes, in quarters of a point.
_SMALLEST, _FLOWING, _USUAL, _LARGEST = 30, 34, 38, 50
SMALLEST_SUMMARY_POINTS = _SMALLEST / 4
_PAGE_FOOT = '@page {@bottom-right {content: string(continues, last) counter(page) "/" counter(pages)}}'
_WELL_FILLED = 0.95
_PANEL_SIZES = {"cards": (26, 40), "stand": (32, 56)}  # the smallest and the largest, in quarters of a point


def fitted(job: Job, lay_out: LayOut) -> Document:
    """Lays a job out at the size that its `fit` asks for."""
    if job.fit in ("book", "folded-book"):
        return _without_short_last_page(job, lay_out)
    if job.fit == "part":
        return _without_last_few_lines(lay_out)
    if job.fit in _PANEL_SIZES:
        return _on_fewest_panels(lay_out, *_PANEL_SIZES[job.fit])
    return _filling_one_sheet(lay_out) if job.fit == "sheet" else lay_out("")


def _without_short_last_page(job: Job, lay_out: LayOut) -> Document:
    """Changes the size a little if that saves a folded sheet, or fills a near-empty last page."""

    @cache
    def at(percent: int) -> Document:
        return lay_out(f"body {{font-size: {percent}%}}")

    def ends_well(document: Document) -> bool:
        last = -2 if job.ends_in_placeholder else -1
        return len(document.pages) == 1 or not measures.is_near_empty(document.pages[last])

    count = len(at(100).pages)
    if count > _LONGEST_RESIZED:
        return at(100)
    if job.fit == "folded-book" and count > 4 and count % 4 == 1:
        smaller = [percent for percent in _RESIZINGS if percent < 100]
        for good_enough in (ends_well, bool):
            for book in map(at, smaller):
                if len(book.pages) < count and good_enough(book):
                    return book
    return next(filter(ends_well, map(at, (100, *_RESIZINGS))), at(100))


def _without_last_few_lines(lay_out: LayOut) -> Document:
    """Sets a part of a long book a little smaller, if that saves a page that has only a few lines."""
    document = lay_out("")
    if len(document.pages) == 1 or measures.filled(document.pages[-1]) >= _FEW_LINES:
        return document
    smaller = lay_out("body {font-size: 98%}")
    return smaller if len(smaller.pages) < len(document.pages) else document


def _filling_one_sheet(lay_out: LayOut) -> Document:
    """The largest size that fits one page. If none does, the text flows on over numbered pages."""

    @cache
    def at(quarters: int, foot: str = "") -> Document:
        return lay_out(f"html:root {{font-size: {quarters / 4}pt}} {foot}")

    if size := _size_for_one_page(at):
        return at(size)
    document = at(_FLOWING, _PAGE_FOOT)
    if measures.is_near_empty(document.pages[-1]):
        larger = at(_USUAL, _PAGE_FOOT)
        return larger if len(larger.pages) == len(document.pages) else document
    return document


def _on_fewest_panels(lay_out: LayOut, smallest: int, largest: int) -> Document:
    """The largest size that needs no more panels than the smallest does. Panels come in pairs."""

    @cache
    def at(quarters: int) -> Document:
        return lay_out(f"html:root {{font-size: {quarters / 4}pt}}")

    count = len(at(smallest).pages)
    allowed = count if count == 1 else count + count % 2
    sizes = range(smallest, largest + 1, 2)
    return at(sizes[bisect(sizes, False, lo=1, key=lambda size: len(at(size).pages) > allowed) - 1])


def _size_for_one_page(at: Callable[[int], Document]) -> int | None:
    """Text takes room as the square of its size, so each layout says where to try next."""
    fits, fails, size = _SMALLEST - 1, _LARGEST + 1, _USUAL
    while fails - fits > 1:
        pages = at(size).pages
        taken = len(pages) - 1 + measures.filled(pages[-1])
        if _WELL_FILLED <= taken <= 1 and len(pages) == 1:
            return size
        fits, fails = (size, fails) if len(pages) == 1 else (fits, size)
        size = min(max(int(size / sqrt(max(taken, 0.01))), fits + 1), fails - 1)
    return fits if fits >= _SMALLEST else None
