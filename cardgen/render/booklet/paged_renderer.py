"""What every paged document goes through: templates, layout, the check that nothing is lost, and saving."""

import io
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

import pikepdf

from cardgen import codes, pdf
from cardgen.diagnostics import Report, Span, failure
from cardgen.model.edition import Edition
from cardgen.model.options import PrintOptions
from cardgen.model.printed import Face
from cardgen.model.sizes import Size
from cardgen.render import template_paths
from cardgen.render.assets import BASE_URL, Assets, url_of
from cardgen.render.booklet import boxes, figures
from cardgen.render.booklet.links import Linker
from cardgen.render.booklet.outline import Targets
from cardgen.render.fonts import Fonts
from cardgen.render.html_renderer import HtmlRenderer, missing_characters
from cardgen.render.templates import Templates

THEME = "booklet/theme.css"
_POINTS_PER_PIXEL = 0.75
_SMALLEST_TABLE_POINTS = 6.0
_DESIGN_WIDTH = 210.0
_LEAST_ROOM = 40.0
_LOW_INK = (
    ":root {--tint: #fff !important} .book .book-note {border: 0.6pt dotted var(--muted)}"
    ".book .book-note, .book .book-ruling {background: none !important}"
)
_MOST_REPORTED = 10


def margin_for(options: PrintOptions, paper: Size, wanted: float) -> float:
    """`wanted` suits A4. Smaller paper gets less, but never less than the printer needs."""
    return max(wanted * min(1.0, paper.width / _DESIGN_WIDTH), options.margin + 3)


def require_room(room: Size, subject: str, edition: Edition) -> None:
    """Raises unless a column of text has `room` enough to be read."""
    if min(room) < _LEAST_ROOM:
        message = f"The paper is too small for {subject}: a column of text needs {_LEAST_ROOM:g} mm each way."
        raise failure(
            codes.PAPER_TOO_SMALL, message, edition.game.span, "Choose larger paper or a smaller margin."
        )


class Press:
    """`subject` names the document in messages; `stylesheet` is its own file in templates/booklet/."""

    def __init__(
        self,
        edition: Edition,
        options: PrintOptions,
        subject: str,
        stylesheet: str,
        targets: Targets | None = None,
    ) -> None:
        folder = edition.game.folder
        self._edition, self._subject = edition, subject
        self._setter = HtmlRenderer(
            Assets(folder, Fonts(edition)), largest=options.paper, draft=options.draft
        )
        names = ["booklet/text.css", "booklet/print.css", f"booklet/{stylesheet}"]
        names += [THEME] if template_paths.find(folder, THEME) else []
        self._stylesheets = [self._setter.stylesheet(name) for name in names]
        self._stylesheets += [self._setter.css(_LOW_INK)] if options.ink == "low" else []
        self._templates = Templates(
            folder,
            {
                "labels": edition.labels,
                "own": template_paths.own_templates(folder),
                "low_ink": options.ink == "low",
            },
        )
        self._pictures: dict[str, Span] = {}
        self.linker = Linker(edition, targets, self._address)

    def __enter__(self) -> "Press":
        return self

    def __exit__(self, *fault: object) -> None:
        self._templates.__exit__(*fault)

    def fill(self, template: str, context: Mapping[str, object]) -> str:
        return self._templates.render(f"booklet/{template}", context, self._subject)

    def lay_out(self, html: str, css: str) -> Any:
        """A WeasyPrint `Document`. A table wider than its column is hyphenated, then set smaller."""
        numbers = count()
        html = re.sub(r"<table\b", lambda _: f'<table data-table="{next(numbers)}"', html)
        document = self._laid_out(html, css)
        for remedy in (_hyphenated, _squeezed):
            if not (wide := dict(boxes.wide_tables(document))):
                break
            css += "".join(map(remedy, wide.items()))
            document = self._laid_out(html, css)
        return document

    def save(
        self, document: Any, path: Path, report: Report, faces: Mapping[str, Face] | None = None
    ) -> None:
        """`faces` go into the boxes that have their keys as ids."""
        written = self._setter.write(document)
        self._report(document, report)
        with pikepdf.open(io.BytesIO(written)) as book, pdf.FaceForms(book) as forms:
            for page, laid in zip(book.pages, document.pages, strict=True):
                if placed := list(_placed(laid, faces or {})):
                    figures.draw(page, forms, placed)
            pdf.save(book, path)

    def _laid_out(self, html: str, css: str) -> Any:
        return self._setter.layout(html, [*self._stylesheets, self._setter.css(css)])

    def _address(self, file: str, span: Span) -> str:
        self._pictures.setdefault(urljoin(BASE_URL, url_of(file)), span)
        return url_of(file)

    def _report(self, document: Any, report: Report) -> None:
        fetcher = self._setter.fetcher
        for url, found in fetcher.refused.items():
            fetcher.refused[url] = replace(found, span=found.span or self._pictures.get(url))
        for url, found in fetcher.replaced.items():
            report.add(replace(found, severity="warning", span=self._place(self._pictures.get(url))))
        lacking = "".join(sorted(missing_characters(document)))
        self._setter.report_on(document, report, self._subject, self._source_of(lacking[:1]))
        for number, text in islice(boxes.text_off_the_page(document), _MOST_REPORTED):
            report.error(
                codes.PAGE_OVERFLOW,
                f"`{text[:40]}` runs off page {number} of {self._subject}.",
                self._source_of(text),
                "Split a table that has very many columns, choose larger paper, or look for a fixed "
                "size in the game's templates/booklet/.",
            )
        for text in islice(boxes.text_left_out(document, fetcher.sources.values()), _MOST_REPORTED):
            report.error(
                codes.TEXT_LOST,
                f"The layout of {self._subject} left out some of `{text[:40]}`.",
                self._source_of(text[:20]),
                "Break the passage into shorter paragraphs, or look for a fixed height in the theme.",
            )

    def _source_of(self, text: str) -> Span:
        holding = (prose.span for prose in self.linker.written if text and text in prose.typed)
        return self._place(next(holding, None))

    def _place(self, span: Span | None) -> Span:
        return span if span and span.file else self._edition.game.span


def _hyphenated(table: tuple[str, float]) -> str:
    return f'table[data-table="{table[0]}"] :is(th, td) {{hyphens: auto !important}}'


def _squeezed(table: tuple[str, float]) -> str:
    number, points = table
    selector = f'table[data-table="{number}"]'
    if points >= _SMALLEST_TABLE_POINTS:
        return f"{selector} {{font-size: {points:.2f}pt !important}}"
    return (
        f"{selector} {{font-size: {_SMALLEST_TABLE_POINTS}pt !important; overflow-wrap: anywhere}}"
        f"{selector} th, {selector} td {{padding-left: 0.2em !important; padding-right: 0.2em !important}}"
    )


def _placed(page: Any, faces: Mapping[str, Face]) -> Iterator[tuple[Face, pikepdf.Rectangle]]:
    for name, (left, top, right, bottom) in page.anchors.items():
        if name in faces:
            corners = (left, page.height - bottom, right, page.height - top)
            yield faces[name], pikepdf.Rectangle(*(length * _POINTS_PER_PIXEL for length in corners))
