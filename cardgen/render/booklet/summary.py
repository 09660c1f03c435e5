"""The player aid: one sheet, with its text as large as fills it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from math import sqrt
from pathlib import Path
from typing import Any

from markupsafe import Markup

from cardgen import codes
from cardgen.diagnostics import Report
from cardgen.model.edition import ComposedCard, ComposedRule, Edition
from cardgen.model.engine_results import EngineResults
from cardgen.model.options import PrintOptions
from cardgen.model.sizes import Size
from cardgen.render.booklet import boxes, outline
from cardgen.render.booklet.paged_renderer import Press, margin_for, require_room
from cardgen.render.booklet.views import TableView, Views

# Text sizes, in quarters of a point.
_SMALLEST, _FLOWING, _USUAL, _LARGEST = 30, 34, 38, 50
_PAGE_FOOT = '@page {@bottom-right {content: string(continues, last) counter(page) "/" counter(pages)}}'
_WELL_FILLED = 0.95
_ONE_COLUMN_CHARACTERS = 900
_COLUMN_WIDTH = 85.0
_WIDEST_IN_A_COLUMN = 58  # characters that cannot wrap, with room between cells


@dataclass(frozen=True)
class Line:
    """What one rule or card has to say."""

    id: str
    number: str
    title: Markup
    texts: list[Markup]
    steps: list[Markup]
    tables: list[TableView]


@dataclass(frozen=True)
class Section:
    number: str
    title: Markup
    lines: list[Line]


def has_summary(edition: Edition) -> bool:
    """Cards' short texts alone make none, unless a card asks: a deck with no rules needs no player aid."""
    asked = any(card.print.summary for card in edition.cards)
    return asked or any(map(outline.is_summarised, edition.rules)) or bool(edition.rules and _cards(edition))


def write_summary(
    edition: Edition, engine_results: EngineResults, options: PrintOptions, path: Path, report: Report
) -> int:
    """Returns the number of pages."""
    side = margin_for(options, options.paper, 11)
    width, height = options.paper
    require_room(Size(width - 2 * side, height - 2 * side - 4), "the summary", edition)
    with Press(edition, options, "the summary", "summary.css") as press:
        html = press.fill(
            "summary.html", _context(Views(edition, engine_results, press.linker), width - 2 * side)
        )
        page = f"@page {{size: {width}mm {height}mm; margin: {side}mm {side}mm {side + 4}mm}}"

        @cache
        def at(quarters: int, foot: str = "") -> Any:
            return press.lay_out(html, f"{page} html:root {{font-size: {quarters / 4}pt}} {foot}")

        if size := _size_for_one_page(at):
            document = at(size)
        else:
            document = at(_FLOWING, _PAGE_FOOT)
            if boxes.is_near_empty(document.pages[-1]):
                larger = at(_USUAL, _PAGE_FOOT)
                document = larger if len(larger.pages) == len(document.pages) else document
            report.note(
                codes.LONG_SUMMARY,
                f"The summary takes {len(document.pages)} pages, as it overfills one at {_SMALLEST / 4} pt.",
                edition.game.span,
                "Shorten the `summary` lines, or leave things off with `summary: none` on a rule and "
                "`summary: false` on a table or under a card's `print:`.",
            )
        press.save(document, path, report)
    return len(document.pages)


def _size_for_one_page(at: Callable[[int], Any]) -> int | None:
    """Text takes room as the square of its size, so each layout says where to try next."""
    fits, fails, size = _SMALLEST - 1, _LARGEST + 1, _USUAL
    while fails - fits > 1:
        pages = at(size).pages
        taken = len(pages) - 1 + boxes.filled(pages[-1])
        if _WELL_FILLED <= taken <= 1 and len(pages) == 1:
            return size
        fits, fails = (size, fails) if len(pages) == 1 else (fits, size)
        size = min(max(int(size / sqrt(max(taken, 0.01))), fits + 1), fails - 1)
    return fits if fits >= _SMALLEST else None


def _cards(edition: Edition) -> list[ComposedCard]:
    def listed(card: ComposedCard) -> bool:
        return bool(card.short and card.count) if card.print.summary is None else card.print.summary

    return list(filter(listed, edition.cards))


def _context(views: Views, width: float) -> dict[str, object]:
    edition, linker = views.edition, views.linker
    sections = list(_sections(views))
    if cards := _cards(edition):
        lines = [
            Line(
                card.id,
                card.number,
                linker.inline(card.title),
                [linker.blocks(card.short or card.text)],
                [],
                [],
            )
            for card in cards
        ]
        sections.append(Section("", Markup.escape(edition.labels["cards"]), lines))
    length = sum(len(prose.typed) for prose in linker.written)
    columns = 1 if length < _ONE_COLUMN_CHARACTERS else max(1, int(width / _COLUMN_WIDTH))
    wide = [
        (line, table)
        for section in sections
        for line in section.lines
        for table in line.tables
        if columns > 1 and _is_wide(table)
    ]
    return {
        "sections": sections,
        "columns": columns,
        "wide": wide,
        "cites_base_rules": any(run.kind == "base_rule" for prose in linker.written for run in prose.runs),
        "game": views.game(),
    }


def _sections(views: Views) -> Iterator[Section]:
    """A top rule with subsections heads them. The others stand together, each under its own name."""
    loose: list[Line] = []
    for top in filter(outline.is_summarised, views.edition.rules):
        if not (top.title and any(map(outline.is_summarised, top.rules))):
            loose += [
                _line(views, rule) for _, rule in outline.levelled([top]) if outline.has_own_summary(rule)
            ]
            continue
        if loose:
            yield Section("", Markup(), loose)
            loose = []
        lines = [_line(views, top, named=False)] if outline.has_own_summary(top) else []
        lines += [
            _line(views, rule) for _, rule in outline.levelled(top.rules) if outline.has_own_summary(rule)
        ]
        yield Section(top.number, views.linker.inline(top.title), lines)
    if loose:
        yield Section("", Markup(), loose)


def _line(views: Views, rule: ComposedRule, named: bool = True) -> Line:
    linker = views.linker
    return Line(
        rule.id,
        rule.number if named else "",
        linker.inline(rule.title) if named else Markup(),
        [linker.blocks(text) for text in (rule.summary, rule.short) if text],
        [linker.blocks(step) for step in rule.steps],
        [views.table(table) for table in rule.tables if table.summary],
    )


def _is_wide(table: TableView) -> bool:
    columns = zip(*filter(None, [table.head, *table.rows]), strict=True)
    words = ([word for cell in column for word in cell.striptags().split()] for column in columns)
    return sum(max(map(len, column), default=0) + 2 for column in words) > _WIDEST_IN_A_COLUMN
