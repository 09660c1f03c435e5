"""HTML and CSS to pages and PDF, with the theme, the fonts and the guarded fetcher."""

import dataclasses
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cardgen import codes, limits
from cardgen.diagnostics import CardgenError, Diagnostic, Report, Span, failure, make_diagnostic
from cardgen.model.sizes import PAPERS, Size
from cardgen.render import glyph_coverage, template_paths, weasy
from cardgen.render.assets import BASE_URL, SITE, Assets, name_of, url_of
from cardgen.render.boxes import Document
from cardgen.render.deadline import Overdue, deadline
from cardgen.render.fetcher import Fetcher
from cardgen.render.line_ends import mend_line_ends
from cardgen.render.svg_checks import refuse_other_files

_PLACE = re.compile(r" at (\d+):(\d+)")
_LOSSES = ("Failed to load", "Failed to render", "Font-face", "Relative URI", "Please install")
_TOLD_OTHERWISE = (".notdef glyph", "Anchor defined twice")


class HtmlRenderer:
    """Use it from one thread, and make a new one when files may have changed.

    Stylesheets apply in this order: base.css, those given, then the game's theme.css.
    """

    def __init__(
        self, assets: Assets, *, largest: Size = PAPERS["a4"], draft: bool = False, store: Path | None = None
    ) -> None:
        self._weasyprint = weasy.load()
        self.assets = assets
        self.fetcher = Fetcher(assets, largest, draft, store)
        self.complaints: list[Diagnostic] = []
        self._font_config = self._weasyprint.text.fonts.FontConfiguration()
        self._counters = self._weasyprint.css.counters.CounterStyle()
        self._seconds = limits.LAYOUT_SECONDS
        self.images: dict[str, Any] = {}
        if assets.fonts.own:
            assets.fonts.characters  # noqa: B018 (raises if a font is damaged)
        self._parse(assets.fonts.css(), BASE_URL, None)
        self.fetcher.loaded.clear()
        self._base = [self.stylesheet("base.css"), self.css(assets.fonts.roles_css())]
        self._theme = (
            [self.stylesheet(template_paths.THEME)]
            if template_paths.find(assets.folder, template_paths.THEME)
            else []
        )

    def stylesheet(self, name: str) -> Any:
        """A file from the game's templates/, else from the bundled ones."""
        path = template_paths.find(self.assets.folder, name)
        assert path, name
        text = self.fetcher.sources[name] = template_paths.read_text(path)
        return self._parse(self.assets.fonts.privately(text), f"{BASE_URL}templates/{url_of(name)}", path)

    def linked(self, url: str) -> Any:
        """The stylesheet at an address."""
        path = self.assets.path(url)
        with self._watched(path):
            text = self.fetcher(url).read().decode(errors="replace")
        return self._parse(text, url, path)

    def css(self, text: str) -> Any:
        return self._parse(self.assets.fonts.privately(text), BASE_URL, None)

    def parse(self, html: str) -> Any:
        return self._weasyprint.HTML(string=html, base_url=BASE_URL, url_fetcher=self.fetcher)

    def lay_out(self, html: Any, stylesheets: Sequence[Any] = (), *, hints: bool = True) -> Document:
        """Lays out a string, or what `parse` returned. `hints` honours `<ol start>` and the like."""
        return Document(self.layout(html, stylesheets, hints=hints))

    def layout(self, html: Any, stylesheets: Sequence[Any] = (), *, hints: bool = True) -> Any:
        """A WeasyPrint `Document` from a string or from `parse`. `hints` honours `<ol start>`."""
        if isinstance(html, str):  # a long book takes longer
            self._seconds = max(self._seconds, limits.LAYOUT_SECONDS * (1 + len(html) // 200_000))
        with self._watched():
            if isinstance(html, str):
                html = self.parse(html)
                mend_line_ends(html.etree_element)
            for element in html.etree_element.iter():
                refuse_other_files(element, "a template's drawing")
                if "font" in element.get("style", ""):
                    element.set("style", self.assets.fonts.privately(element.get("style")))
                if family := element.get("font-family"):
                    element.set("font-family", self.assets.fonts.private_families(family))
                if codes.ATTACHMENT in element.get("rel", "").lower():
                    message = f"`{element.get('href')}` is named as an attachment, and a PDF here takes none."
                    raise failure(
                        codes.ATTACHMENT, message, None, "Take `rel=attachment` out of the template."
                    )
            return html.render(
                self._font_config,
                self._counters,
                stylesheets=[*self._base, *stylesheets, *self._theme],
                presentational_hints=hints,
                cache=self.images,
            )

    def write(self, document: Any) -> bytes:
        with self._watched():
            return _adapted(document).write(without_links_to=(SITE, "file:"))

    def keep_loaded(self) -> None:
        """Marks what has been loaded and found so far as common to all documents."""
        self._kept = (dict(self.fetcher.loaded), dict(self.fetcher.sources), list(self.complaints))

    def forget_loaded(self) -> None:
        """Goes back to that mark, so that what is known of one document owes nothing to the last."""
        self.images = {}
        self.fetcher.refused, self.fetcher.replaced = {}, {}
        loaded, sources, complaints = self._kept
        self.fetcher.loaded, self.fetcher.sources, self.complaints = (
            dict(loaded),
            dict(sources),
            list(complaints),
        )

    def image_names(self) -> dict[Any, str]:
        return {image: name_of(url) for url, image in self.images.items() if url.startswith(BASE_URL)}

    def report_on(self, document: Any, report: Report, subject: str, span: Span | None) -> None:
        """After `write`: every file that was refused, every complaint and every character with no font."""
        for found in (*self.fetcher.refused.values(), *self.complaints):
            report.add(dataclasses.replace(found, span=found.span or span))
        text = "".join(box.text for page in _adapted(document).pages for box in page.box.descendants())
        if missing := missing_characters(document):
            report.add(glyph_coverage.missing_error(missing, subject, span))
        if foreign := set(glyph_coverage.foreign_characters(text, self.assets.fonts)) - missing:
            report.add(glyph_coverage.system_warning(foreign, subject, span))

    def _parse(self, text: str, url: str, path: Path | None) -> Any:
        refused = set(self.fetcher.refused)
        with self._watched(path):
            sheet = self._weasyprint.CSS(
                string=text,
                base_url=url,
                url_fetcher=self.fetcher,
                font_config=self._font_config,
                counter_style=self._counters,
            )
        if path and (new := [url for url in self.fetcher.refused if url not in refused]):
            raise CardgenError(
                dataclasses.replace(self.fetcher.refused[url], span=_place_of(url, text, path)) for url in new
            )
        return sheet

    @contextmanager
    def _watched(self, path: Path | None = None) -> Iterator[None]:
        span = Span(str(path)) if path else None
        look = "Look for a stylesheet or drawing that includes itself, or a huge size or count."
        try:
            with weasy.logged() as messages, deadline(self._seconds):
                yield
        except CardgenError:
            raise
        except OSError as error:
            if isinstance(error.__context__, CardgenError):  # a refusal, which WeasyPrint wraps
                found = error.__context__.diagnostics
                raise CardgenError(dataclasses.replace(each, span=span) for each in found) from None
            raise
        except Overdue:
            message = f"The layout did not finish in {self._seconds} seconds."
            raise failure(codes.OVER_LIMIT, message, span, look) from None
        except Exception as error:  # a user's HTML and CSS can trip WeasyPrint in any way
            message = f"WeasyPrint could not lay this out ({type(error).__name__}: {str(error)[:200]})."
            raise failure(codes.LAYOUT_FAILED, message, span, look) from None
        self.complaints += filter(None, (self._complaint(message, path) for message in messages))

    def _complaint(self, message: str, path: Path | None) -> Diagnostic | None:
        refused = self.fetcher.refused
        if message.startswith(_TOLD_OTHERWISE) or (refused and message.startswith(_LOSSES)):
            return None
        place = _PLACE.search(message)
        line, column = map(int, place.groups()) if place else (1, 1)
        span = Span(str(path), line, column) if path else None
        message = _PLACE.sub("", message).replace(BASE_URL, "").rstrip(".")[:300] + "."
        if message.startswith(_LOSSES):
            return make_diagnostic(
                "error", codes.NOT_DRAWN, message, span, "Save the file again in a plainer form."
            )
        return make_diagnostic("warning", codes.IGNORED_STYLE, message, span, "WeasyPrint prints without it.")


def missing_characters(document: Any) -> set[str]:
    """Those that a written document shows as empty boxes."""
    return _adapted(document).missing_characters


def _adapted(document: Any) -> Document:
    return document if isinstance(document, Document) else Document(document)


def _place_of(url: str, text: str, path: Path) -> Span:
    position = text.find(name_of(url).rstrip("/").rpartition("/")[2])
    return Span(str(path), text.count("\n", 0, max(position, 0)) + 1)
