"""The rule booklet, in reading order."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from cardgen.diagnostics import Report
from cardgen.model.edition import Edition
from cardgen.model.engine_results import EngineResults
from cardgen.model.options import PrintOptions
from cardgen.model.printed import PrintedCard
from cardgen.model.sizes import POINTS_PER_MM, Size
from cardgen.render.booklet import boxes, outline
from cardgen.render.booklet.figures import Figures
from cardgen.render.booklet.index import index_of
from cardgen.render.booklet.paged_renderer import Press, margin_for, require_room
from cardgen.render.booklet.views import Views

# Less text than this, in characters to a square millimetre of page, is a leaflet with no cover.
_LEAFLET_DENSITY = 0.19
_FIGURE_CHARACTERS, _RULE_CHARACTERS = 500, 60  # the text that would take as much room
_FEWEST_INDEXED = 3
_CREDITS_FOR_A_BACK = 300
_CONTENTS_LINE, _CONTENTS_FRAME = 4.55, 42.0  # millimetres: one entry; the heading and the back matter
# Percentages of the text size to try in turn, while the last page is near-empty.
_RESIZINGS = (97, 103, 94, 106)
_LONGEST_RESIZED = 40
_COLUMN_GAP, _COVER_PADDING = 8.0, 16.0
_WIDE_LETTER = 0.74  # of the text size
_LEAST_ORNAMENT, _BACK_FOOT = 25.0, 5.0


class Written(NamedTuple):
    """With `back_cover`, blank pages for folding go before the last page."""

    pages: int
    back_cover: bool


@dataclass(frozen=True)
class _Format:
    size: Size
    columns: int
    side: float
    end: float
    edge: float
    gutter: float

    @property
    def column(self) -> Size:
        across = self.size.width - 2 * self.side - _COLUMN_GAP * (self.columns - 1)
        return Size(across / self.columns - self.gutter, self.size.height - 2 * self.end)

    @property
    def cover(self) -> Size:
        return Size(self.size.width - 2 * self.edge, self.size.height - 2 * self.edge)

    def ornament(self, place: str, height: float) -> dict[str, object]:
        return {"place": place, "width": round(self.cover.width, 1), "height": round(height, 1)}

    def css(self, title: str) -> str:
        width, height = self.size
        return (
            f"@page {{size: {width}mm {height}mm; margin: {self.end}mm {self.side}mm}}"
            f"@page cover {{margin: {self.edge}mm}}"
            f":root {{--gutter: {self.gutter}mm; --column-gap: {_COLUMN_GAP}mm;"
            f"--cover-height: {self.cover.height - 0.1}mm;"
            f"--cover-title-size: {_title_points(title, self.cover):.1f}pt}}"
        )


def write_rules(
    edition: Edition,
    engine_results: EngineResults,
    cards: Sequence[PrintedCard],
    options: PrintOptions,
    path: Path,
    report: Report,
) -> Written:
    form = _format(edition, options)
    require_room(form.column, "the booklet", edition)
    figures = Figures(cards, *form.column)
    shown = {card for rule in edition.all_rules for card in rule.figures if figures.has(card)}
    with Press(edition, options, "the booklet", "rules.css", outline.Targets(edition, shown)) as press:
        context = _context(Views(edition, engine_results, press.linker), figures, form, options.ink == "low")
        css = form.css(edition.title)
        document = _well_ended(
            press, press.fill("rules.html", context), css, bool(context["back"]), form.columns == 1
        )
        pages, back_cover = document.pages, False
        if context["back"]:
            pages = pages[:-1]  # it only held the back's place, for the contents to point at
            index = index_of(edition, press.linker.mentions, pages) if context["indexed"] else []
            back, back_cover = _back(press, {**context, "index": index}, form, css, len(pages) + 1)
            pages = [*pages, *back.pages]
        press.save(document.copy(pages), path, report, figures.faces)
    return Written(len(pages), back_cover)


def _format(edition: Edition, options: PrintOptions) -> _Format:
    short, long = sorted(options.paper)
    full = options.booklet == "full"
    size = Size(short, long) if full else Size(long / 2, short)
    side = margin_for(options, size, 16 if full else 18)
    end = max(side + 4, options.margin + 11)
    return _Format(size, 2 if full else 1, side, end, max(options.margin + 1, 7), _gutter(edition))


def _gutter(edition: Edition) -> float:
    """Room for all but the odd long number. A main heading's is larger, and its typeface may be wide."""
    widths = sorted(
        (len(rule.number) - rule.number.count(".") / 2 + 1) * (3.0 if level == 1 and rule.title else 2.2)
        for level, rule in outline.levelled(edition.rules)
        if rule.number
    )
    return round(min(max(widths[len(widths) * 49 // 50], 8.0), 17.0), 1) if widths else 0.0


def _title_points(title: str, cover: Size) -> float:
    """The longest word fits across, and the whole on three lines, in a wide typeface."""
    letters = max(9, len(title) / 2.3, *map(len, title.split()))
    return max(12.0, (cover.width - _COVER_PADDING) * POINTS_PER_MM / (letters * _WIDE_LETTER))


def _ornament_height(edition: Edition, cover: Size) -> float:
    """What the cover's words leave, by a generous estimate of their lines."""

    def height(text: str, points: float, letter: float) -> float:
        across = int((cover.width - _COVER_PADDING) * POINTS_PER_MM / (points * letter) + 0.01)
        return len(textwrap.wrap(text, max(across, 1))) * points * 1.25 / POINTS_PER_MM

    words = height(edition.title, _title_points(edition.title, cover), _WIDE_LETTER)
    words += height(edition.subtitle.typed, 13, 0.55) + height(" · ".join(edition.variant_names()), 10, 0.6)
    return max(0.0, min(0.68 * cover.height, cover.height - words - 38))


def _context(views: Views, figures: Figures, form: _Format, low_ink: bool) -> dict[str, object]:
    edition, linker = views.edition, views.linker
    linker.indexing = True
    rules = views.rules(figures.rows)
    linker.indexing = False
    length = sum(len(prose.typed) + 10 for prose in linker.written)
    length += _FIGURE_CHARACTERS * len(figures.faces) + _RULE_CHARACTERS * len(rules)
    is_book = length >= _LEAFLET_DENSITY * form.size.width * form.size.height
    indexed = is_book and len(set(linker.mentions.values())) >= _FEWEST_INDEXED
    contents = outline.contents(edition) if is_book else []
    return {
        "game": views.game(),
        "running_title": textwrap.shorten(edition.title, 60, placeholder="…"),
        "columns": form.columns,
        "cover": is_book and not low_ink,
        "low_ink": low_ink,
        "ornament": form.ornament("cover", _ornament_height(edition, form.cover)),
        "contents": contents,
        "contents_fit": _contents_fit(contents, form),
        "rules": rules,
        "base_rules": views.base_rules(),
        "glossary": views.glossary(),
        "credits": linker.blocks(edition.credits),
        "indexed": indexed,
        "back": indexed or (is_book and len(edition.credits.typed) >= _CREDITS_FOR_A_BACK),
    }


def _contents_fit(entries: Sequence[outline.Entry], form: _Format) -> str:
    """Contents that nearly fill a page get it to themselves, and those that just overfill it close up."""
    lines = sum(1 + 0.3 * (entry.level == 1) + len(entry.title) // 60 for entry in entries)
    share = (lines * _CONTENTS_LINE / form.columns + _CONTENTS_FRAME) / form.column.height
    return "own-page" if 0.65 < share <= 0.92 else "close" if 0.92 < share <= 1.3 else "run-on"


def _well_ended(press: Press, html: str, css: str, has_back: bool = False, folded: bool = False) -> Any:
    """A slight change of size saves a sheet that one page would start, and mends a near-empty last page."""

    @cache
    def at(percent: int) -> Any:
        return press.lay_out(html, f"{css} body {{font-size: {percent}%}}")

    def last_page(document: Any) -> Any:
        return document.pages[-2 if has_back else -1]

    def ends_well(document: Any) -> bool:
        return len(document.pages) == 1 or not boxes.is_near_empty(last_page(document))

    count = len(at(100).pages)
    if count > _LONGEST_RESIZED:
        return at(100)
    if folded and count > 4 and count % 4 == 1:
        smaller = [percent for percent in _RESIZINGS if percent < 100]
        for good_enough in (ends_well, bool):
            for book in map(at, smaller):
                if len(book.pages) < count and good_enough(book):
                    return book
    return next(filter(ends_well, map(at, (100, *_RESIZINGS))), at(100))


def _back(
    press: Press, context: Mapping[str, object], form: _Format, css: str, number: int
) -> tuple[Any, bool]:
    """The index and credits: a back cover if they fit on one, else pages like the rest."""

    def as_cover(ornament: float) -> Any:
        html = press.fill(
            "back.html", {**context, "as_cover": True, "ornament": form.ornament("back", ornament)}
        )
        return press.lay_out(html, css)

    if len((bare := as_cover(0)).pages) == 1:
        spare = (1 - boxes.filled(bare.pages[0])) * form.cover.height - _BACK_FOOT
        adorned = as_cover(spare) if spare >= _LEAST_ORNAMENT and not context["low_ink"] else bare
        return adorned if len(adorned.pages) == 1 else bare, True
    css += f"@page :first {{counter-reset: page {number}}}"
    css += f"html {{break-before: {'right' if number % 2 else 'left'}}}"
    return _well_ended(press, press.fill("back.html", context), css), False
