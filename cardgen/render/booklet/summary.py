"""Writes the summary: a player aid of one sheet, with its text as large as fills it."""

import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from markupsafe import Markup

from cardgen import codes
from cardgen.diagnostics import Report
from cardgen.model.edition import ComposedCard, ComposedRule, Edition
from cardgen.model.engine_results import EngineResults
from cardgen.model.options import PrintOptions
from cardgen.model.sizes import Size
from cardgen.render.booklet import outline
from cardgen.render.booklet.assembly import assemble
from cardgen.render.booklet.jobs import Job, Part
from cardgen.render.booklet.paged_renderer import PagedRenderer, margin_for, require_room
from cardgen.render.booklet.text_size import SMALLEST_SUMMARY_POINTS
from cardgen.render.booklet.views import TableView, Views

_ONE_COLUMN_CHARACTERS = 900
_COLUMN_WIDTH, _LEAST_PANEL, _HEAD_LETTER = 85.0, 25.0, 1.55  # millimetres
_PANEL_HEAD = (
    "margin-bottom: 1.8mm; padding-bottom: 0.4mm; border-bottom: 1.2pt solid var(--accent);"
    "color: var(--accent); font: 700 7pt var(--font-body); vertical-align: bottom; white-space: nowrap"
)
_WIDEST_IN_A_COLUMN = 58  # characters that cannot wrap, with room between cells


@dataclass(frozen=True)
class Line:
    """What the summary says of one rule or card."""

    id: str
    number: str
    title: Markup
    texts: list[Markup]
    steps: list[Markup]
    tables: list[TableView]


@dataclass(frozen=True)
class Section:
    """Lines under one heading, which may be empty."""

    number: str
    title: Markup
    lines: list[Line]


def has_summary(edition: Edition) -> bool:
    """Whether there is anything to summarise. A deck with no rules has a summary only if a card asks."""
    asked = any(card.print.summary for card in edition.cards)
    return asked or any(map(outline.is_summarised, edition.rules)) or bool(edition.rules and _cards(edition))


def write_summary(
    edition: Edition,
    engine_results: EngineResults,
    options: PrintOptions,
    path: Path,
    report: Report,
    cache: bool = False,
) -> int:
    """Writes the summary sheet, and returns its number of pages."""
    side = margin_for(options, options.paper, 11)
    width, height = options.paper
    require_room(Size(width - 2 * side, height - 2 * side - 4), "the summary", edition)
    with PagedRenderer(edition, options, "the summary", "summary.css", cache=cache) as renderer:
        views = Views(edition, engine_results, renderer.prose)
        sections = _sections(views)
        html = renderer.fill("summary.html", _context(views, sections, width - 2 * side))
        css = f"@page {{size: {width}mm {height}mm; margin: {side}mm {side}mm {side + 4}mm}}"
        parts = renderer.lay_out(Job(html, css, "sheet", _expected_texts(sections)))
        renderer.report(parts, report)
    if (pages := len(parts[0].pages)) > 1:
        report.note(
            codes.LONG_SUMMARY,
            f"The summary takes {pages} pages, as it overfills one at {SMALLEST_SUMMARY_POINTS} pt.",
            edition.game.span,
            "Shorten the `summary` lines, or leave things off with `summary: none` on a rule and "
            "`summary: false` on a table or under a card's `print:`.",
        )
    assemble(parts, path, {})
    return pages


def lay_out_panels(
    edition: Edition,
    engine_results: EngineResults,
    options: PrintOptions,
    kind: Literal["cards", "stand"],
    size: Size,
    margins: tuple[float, float, float],
    report: Report,
) -> Part:
    """Lays out the summary on as few small pages as it needs. `margins` are the top, side and foot ones."""
    (top, side, foot), subject = margins, "the reference cards" if kind == "cards" else "the stand"
    room = Size(size.width - 2 * side, size.height - top - foot)
    require_room(room, subject, edition, _LEAST_PANEL)
    with PagedRenderer(edition, options, subject, "summary.css") as renderer:
        views = Views(edition, engine_results, renderer.prose)
        sections, letters = (
            _sections(views),
            int((room.width - 7) / _HEAD_LETTER) - 3 - len(edition.labels["summary"]),
        )
        name = " · ".join([edition.title, *edition.variant_names(short=True)])
        title = f"{edition.labels['summary']} · {textwrap.shorten(name, max(letters, 4), placeholder='…')}"
        context = _context(views, sections, room.width * 1.4) | {"panels": True, "running_title": title}
        first, last = ("right", "left") if renderer.right_to_left else ("left", "right")
        css = (
            f"@page {{size: {size.width}mm {size.height}mm; margin: {top}mm {side}mm {foot}mm;"
            f"@top-{first} {{content: string(title); width: {room.width - 7}mm; {_PANEL_HEAD}}}"
            "@bottom-left {content: none}"
            f'@top-{last} {{content: counter(page) "/" counter(pages); width: 7mm; {_PANEL_HEAD}}}}}'
        )
        html = renderer.fill("summary.html", context)
        parts = renderer.lay_out(Job(html, css, kind, _expected_texts(sections)))
        renderer.report(parts, report)
    return parts[0]


def _sections(views: Views) -> list[Section]:
    """Gathers what a summary says: the rules' lines, and then the cards'."""
    prose = views.prose
    sections = list(_rule_sections(views))
    if cards := _cards(views.edition):
        lines = [
            Line(
                card.id,
                card.number,
                prose.card_text(card.title, inline=True),
                [prose.card_text(card.short or card.text)],
                [],
                [],
            )
            for card in cards
        ]
        sections.append(Section("", Markup.escape(views.edition.labels["cards"]), lines))
    return sections


def _expected_texts(sections: Iterable[Section]) -> tuple[str, ...]:
    """The texts that a summary must print."""
    lines = [line for section in sections for line in section.lines]
    cells = (text for line in lines for table in line.tables for text in table.texts())
    return (*(text for line in lines for text in (*line.texts, *line.steps)), *cells)


def _cards(edition: Edition) -> list[ComposedCard]:
    def listed(card: ComposedCard) -> bool:
        return bool(card.short and card.count) if card.print.summary is None else card.print.summary

    return list(filter(listed, edition.cards))


def _context(views: Views, sections: list[Section], width: float) -> dict[str, object]:
    written = views.prose.written
    length = sum(len(prose.typed) for prose in written)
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
        "panels": False,
        "running_title": "",
        "columns": columns,
        "wide": wide,
        "cites_base_rules": any(run.kind == "base_rule" for prose in written for run in prose.runs),
        "game": views.game(),
    }


def _rule_sections(views: Views) -> Iterator[Section]:
    """Groups the lines. A top rule heads its subsections, and those that have none stand together."""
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
        yield Section(top.number, views.prose.inline(top.title), lines)
    if loose:
        yield Section("", Markup(), loose)


def _line(views: Views, rule: ComposedRule, named: bool = True) -> Line:
    prose = views.prose
    return Line(
        rule.id,
        rule.number if named else "",
        prose.inline(rule.title) if named else Markup(),
        [prose.blocks(text) for text in (rule.summary, rule.short) if text],
        [prose.blocks(step) for step in rule.steps],
        [views.table(table) for table in rule.tables if table.summary],
    )


def _is_wide(table: TableView) -> bool:
    columns = zip(*filter(None, [table.head, *table.rows]), strict=True)
    words = ([word for cell in column for word in cell.striptags().split()] for column in columns)
    return sum(max(map(len, column), default=0) + 2 for column in words) > _WIDEST_IN_A_COLUMN
