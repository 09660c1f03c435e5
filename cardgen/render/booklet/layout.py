"""Lays out one job of a paged document, and checks that its pages lose nothing. It runs in a worker."""

import gc
import html
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from xml.etree.ElementTree import Element

from cardgen import codes
from cardgen.diagnostics import Report, make_diagnostic
from cardgen.model.sizes import POINTS_PER_PIXEL
from cardgen.render import template_paths, visibility
from cardgen.render.booklet import floats, measures, quick_line_ends, tables, text_size
from cardgen.render.booklet.jobs import Bookmark, Job, PageFacts, Part, Setup, Unplaced
from cardgen.render.booklet.theme import BOOKLET_THEME, Theme
from cardgen.render.boxes import Document, Page
from cardgen.render.html_renderer import HtmlRenderer
from cardgen.render.line_ends import work_around_line_break_bug
from cardgen.render.worker_process import Limit, limited

_LOW_INK = (
    ":root {--tint: #fff !important} .book .book-note {border: 0.6pt dotted var(--muted)}"
    ".book .book-note, .book .book-ruling {background: none !important}"
)
_MOST_REPORTED, _MOST_REMEDIES = 10, 12
_OBJECTS_BETWEEN_COLLECTIONS = 300_000
_CODES = {"outside": codes.PAGE_OVERFLOW, "overprinted": codes.TEXT_OVERLAP, "faint": codes.LOW_CONTRAST}
_TAG = re.compile("<[^<>]*>")
_NEVER_PRINTED = ("script", "style", "title", "template", "textarea")
# A theme may hide these. It may not hide a rule.
_OPTIONAL = {"book-note", "book-example", "book-change", "book-key", "book-figure", "rule-number"}


class PageLayout:
    """Lays out the jobs of one document."""

    def __init__(self, setup: Setup) -> None:
        self._subject, folder = setup.subject, setup.assets.folder
        self._renderer = HtmlRenderer(setup.assets, largest=setup.paper, draft=setup.draft)
        self._theme = Theme(folder)
        names = ["booklet/text.css", "booklet/print.css", f"booklet/{setup.stylesheet}"]
        if setup.right_to_left:
            names += ["booklet/rtl.css", *["booklet/rules_rtl.css"] * (setup.stylesheet == "rules.css")]
        names += [BOOKLET_THEME] if template_paths.find(folder, BOOKLET_THEME) else []
        further = self._theme.css_for_white_paper() + (_LOW_INK if setup.low_ink else "")
        self._stylesheets = [*map(self._renderer.stylesheet, names), self._renderer.css(further)]
        self._parsed_letters = ""

    def run(self, job: Job, limit: Limit) -> Part:
        """Lays out a job, and writes its pages. `limit` is for each of the layouts that this may take."""
        with _few_collections():
            return self._run(job, limit)

    def _run(self, job: Job, limit: Limit) -> Part:
        self._renderer.start_document()
        document = text_size.fitted(job, lambda css: self._lay_out(job, css, limit))
        if job.ends_in_placeholder:
            document = document.with_pages(document.pages[:-1])
        facts = [_facts(page) for page in document.pages]
        document.keep_links_to(name for page in facts for name in page.link_targets)
        pdf = self._renderer.write(document)
        diagnostics = [*self._about_files_and_fonts(document), *self._about_lost_text(job, document, pdf)]
        return Part(pdf, facts, diagnostics, dict(self._renderer.fetcher.loaded))

    def _lay_out(self, job: Job, css: str, limit: Limit) -> Document:
        """Lays out HTML, and again after each remedy for a wide table, a gap or a covered footnote."""
        parsed, stylesheets = (
            self._renderer.parse(job.html),
            [*self._stylesheets, self._renderer.css(job.css + css)],
        )
        root = parsed.etree_element
        self._parsed_letters = measures.letters("".join(_printed_texts(root)))
        tables.keep_numbers_whole(root)
        tables.span_wide_blocks(root)
        if job.fit == "part":
            quick_line_ends.move_spaces_forward(root)
        work_around_line_break_bug(root)
        remedies = _MOST_REMEDIES
        while True:
            with limited(limit), floats.floating(root):
                document = self._renderer.lay_out(parsed, stylesheets)
            if not remedies or not (
                tables.narrow(root, measures.wide_tables(document))
                or floats.fill_gap_before_wide_figure(root, document)
                or ("book-footnote" in job.html and floats.clear_footnotes(root, document))
            ):
                return document
            remedies -= 1

    def _about_files_and_fonts(self, document: Document) -> Iterator[Unplaced]:
        fetcher, report = self._renderer.fetcher, Report()
        for url, found in fetcher.replaced.items():
            yield Unplaced(replace(found, severity="warning"), url=url)
        urls = {found.message: url for url, found in fetcher.refused.items()}
        self._renderer.report_on(document, report, self._subject, None)
        for found in report:
            character = re.search(r"\(U\+(\w+)\)", found.message)
            yield Unplaced(
                found, chr(int(character[1], 16)) if character else "", urls.get(found.message, "")
            )

    def _about_lost_text(self, job: Job, document: Document, pdf: bytes) -> Iterator[Unplaced]:
        root = document.pages[0].content.element
        assert root is not None
        yield from islice(self._swallowed(job), _MOST_REPORTED)
        left_out = dict(islice(self._left_out(document, root), _MOST_REPORTED))
        yield from left_out.values()
        unreadable = [] if job.overlay else visibility.check_document(document, pdf)
        first = {
            (each.element, each.is_lost): each
            for each in reversed(unreadable)
            if each.element not in left_out
        }
        worst = sorted(first.values(), key=lambda each: (not each.is_lost, each.page))
        yield from (self._about_unreadable(each, root) for each in worst[:_MOST_REPORTED])

    def _about_unreadable(self, unreadable: visibility.Unreadable, root: Element) -> Unplaced:
        text, by_colour = unreadable.text.strip(), unreadable.reason in ("same colour", "faint", "undrawn")
        found = make_diagnostic(
            "error" if unreadable.is_lost else "warning",
            _CODES.get(unreadable.reason, codes.TEXT_LOST),
            f"On page {{page}} of {self._subject}, `{text[:40]}` {unreadable.predicate}.",
            None,
            self._theme.likely_cause(root, unreadable.element, by_colour)
            or "Look for a fixed size or place in the game's templates/booklet/, or choose larger paper.",
        )
        return Unplaced(found, text, page=unreadable.page)

    def _swallowed(self, job: Job) -> Iterator[Unplaced]:
        """Finds expected text that is not in the parsed HTML, as after a comment that is never closed."""
        for expected in job.expected:
            text = html.unescape(_TAG.sub("", expected))
            if measures.letters(text) not in self._parsed_letters:
                message = f"A template left `{text.strip()[:40]}` out of {self._subject}."
                hint = "Look for a tag or comment that is never closed, in the game's templates/booklet/."
                yield Unplaced(make_diagnostic("error", codes.TEXT_LOST, message, None, hint), text)

    def _left_out(self, document: Document, root: Element) -> Iterator[tuple[Element, Unplaced]]:
        hidden = {inner for element in self._theme.hidden(root) for inner in element.iter()}
        exempt = {
            inner for element in _with_class(root, {"book-diagram", "book-label"}) for inner in element.iter()
        }
        exempt |= hidden & {inner for element in _with_class(root, _OPTIONAL) for inner in element.iter()}
        for element in measures.text_left_out(document, root, exempt):
            text = measures.own_text(element).strip()
            found = make_diagnostic(
                "warning" if element in hidden else "error",
                codes.TEXT_LOST,
                f"The theme hides `{text[:40]}` in {self._subject}."
                if element in hidden
                else f"The layout of {self._subject} left out some of `{text[:40]}`.",
                None,
                self._theme.likely_cause(root, element) or "Break the passage into shorter paragraphs.",
            )
            yield element, Unplaced(found, text)


@contextmanager
def _few_collections() -> Iterator[None]:
    """Makes garbage collection rare. Layout builds a great many objects and keeps nearly all of them."""
    usual = gc.get_threshold()
    gc.collect()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, 2, 2)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _with_class(root: Element, names: set[str]) -> Iterator[Element]:
    return (element for element in root.iter() if not names.isdisjoint(element.get("class", "").split()))


def _printed_texts(element: Element) -> Iterator[str]:
    """The texts in an element, without those of comments, scripts, drawings and the like."""
    if isinstance(element.tag, str) and element.tag not in _NEVER_PRINTED:
        yield element.text or ""
        for child in element:
            yield from _printed_texts(child)
            yield child.tail or ""


def _facts(page: Page) -> PageFacts:
    def x(pixels: float) -> float:
        return round(pixels * POINTS_PER_PIXEL, 3)

    def y(pixels: float) -> float:
        return x(page.height - pixels)

    elements = {box.element: None for box in page.box.descendants() if box.is_line or box.is_inline}
    marked = [element for element in elements if element is not None and element.attrib]
    return PageFacts(
        anchors={
            name: (x(box.left), y(box.bottom), x(box.right), y(box.top)) for name, box in page.anchors.items()
        },
        link_targets=page.link_targets,
        bookmarks=[
            Bookmark(each.level, each.label, x(each.x), y(each.y), each.closed) for each in page.bookmarks
        ],
        terms=sorted({element.attrib["data-term"] for element in marked if "data-term" in element.attrib}),
        chapters=[each.get("data-short", "") for each in marked if "book-level-1" in each.get("class", "")],
        filled=measures.filled(page),
    )
