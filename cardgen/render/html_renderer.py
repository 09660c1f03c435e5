"""Lays out HTML and writes it as PDF, with the theme, the fonts and the guarded fetcher."""

import dataclasses
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cardgen import codes
from cardgen.diagnostics import CardgenError, Diagnostic, Report, Span, failure, make_diagnostic
from cardgen.model.sizes import PAPERS, Size
from cardgen.render import glyph_coverage, images, template_paths, unclosed, weasy
from cardgen.render.assets import BASE_URL, SITE, Assets, digest, name_of, url_of
from cardgen.render.boxes import Document, Raster
from cardgen.render.fetcher import Fetcher
from cardgen.render.icon_colour import follow_text_colour
from cardgen.render.line_ends import work_around_line_break_bug
from cardgen.render.shortcuts import shortcuts
from cardgen.render.svg_checks import refuse_other_files
from cardgen.render.visibility import ShownImage

_PLACE = re.compile(r" at (\d+):(\d+)")
_LOSSES = ("Failed to load", "Failed to render", "Font-face", "Relative URI", "Please install")
_MISSING_GLYPH = re.compile(r"\.notdef glyph.*\(U\+(\w+)\)$", re.DOTALL)
_LOCAL = (SITE, "file:")  # a link to one of these would lead nowhere from a PDF

Stylesheet = Any  # WeasyPrint's `CSS`


@dataclasses.dataclass
class Usage:
    """The files that some part of the rendering asked for, and what went wrong in it."""

    urls: set[str] = dataclasses.field(default_factory=set)
    diagnostics: list[Diagnostic] = dataclasses.field(default_factory=list)
    missing_characters: set[str] = dataclasses.field(default_factory=set)


class _ImageCache(dict[str, Any]):
    """WeasyPrint's loaded pictures, by address. It notes each lookup, as a hit never reaches the fetcher."""

    def __init__(self, fetcher: Fetcher) -> None:
        super().__init__()
        self._fetcher = fetcher

    def __setitem__(self, url: str, image: Any) -> None:
        follow_text_colour(image, url, self._fetcher)
        super().__setitem__(url, image)

    def __contains__(self, url: object) -> bool:
        self._fetcher.requested.append(str(url))
        return super().__contains__(url)


class HtmlRenderer:
    """Lays out documents with one game's theme, fonts and files.

    Stylesheets apply in this order: base.css, those given, then the game's theme.css. Use it in a worker,
    which limits its time and memory, and make a new one when files may have changed.
    """

    def __init__(
        self, assets: Assets, *, largest: Size = PAPERS["a4"], draft: bool = False, store: Path | None = None
    ) -> None:
        self._weasyprint = weasy.load()
        self.assets = assets
        self.fetcher = Fetcher(assets, largest, draft, store)
        self._usage = Usage()
        self._font_config = self._weasyprint.text.fonts.FontConfiguration()
        self._counters = self._weasyprint.css.counters.CounterStyle()
        self._images = _ImageCache(self.fetcher)
        self._reduced: dict[str, Raster] = {}
        if assets.fonts.own:
            assets.fonts.characters  # noqa: B018 (raises if a font is damaged)
        self._parse(assets.fonts.css(), BASE_URL, None)
        self.fetcher.requested.clear()
        self._base = [self.stylesheet("base.css"), self.css(assets.fonts.roles_css())]
        self._theme = (
            [self.stylesheet(template_paths.THEME)]
            if template_paths.find(assets.folder, template_paths.THEME)
            else []
        )

    def stylesheet(self, name: str) -> Stylesheet:
        """Loads a file from the game's templates/, else from the bundled ones."""
        path = template_paths.find(self.assets.folder, name)
        assert path, name
        text = self.fetcher.sources[name] = template_paths.read_text(path)
        return self._parse(
            self.assets.fonts.rewrite_font_names(text), f"{BASE_URL}templates/{url_of(name)}", path
        )

    def linked(self, url: str) -> Stylesheet:
        """Loads the stylesheet at an address."""
        path = self.assets.path(url)
        with self._watched(path):
            text = self.fetcher(url).read().decode(errors="replace")
        return self._parse(text, url, path)

    def css(self, text: str) -> Stylesheet:
        return self._parse(self.assets.fonts.rewrite_font_names(text), BASE_URL, None)

    def parse(self, html: str) -> Any:
        return self._weasyprint.HTML(string=html, base_url=BASE_URL, url_fetcher=self.fetcher)

    def lay_out(self, html: Any, stylesheets: Sequence[Any] = (), *, hints: bool = True) -> Document:
        """Lays out a string, or what `parse` returned. `hints` honours `<ol start>` and the like."""
        with self._watched():
            if isinstance(html, str):
                html = self.parse(html)
                work_around_line_break_bug(html.etree_element)
            for element in html.etree_element.iter():
                refuse_other_files(element, "a template's drawing")
                if "font" in element.get("style", ""):
                    element.set("style", self.assets.fonts.rewrite_font_names(element.get("style")))
                if family := element.get("font-family"):
                    element.set("font-family", self.assets.fonts.private_families(family))
                if "attachment" in element.get("rel", "").lower():
                    message = f"`{element.get('href')}` is named as an attachment, and a PDF here takes none."
                    raise failure(
                        codes.ATTACHMENT, message, None, "Take `rel=attachment` out of the template."
                    )
            laid_out = html.render(
                self._font_config,
                self._counters,
                stylesheets=[*self._base, *stylesheets, *self._theme],
                presentational_hints=hints,
                cache=self._images,
            )
        return Document(laid_out)

    def write(self, document: Document) -> bytes:
        with self._watched():
            return document.write(_LOCAL)

    def write_by_page(self, document: Document) -> tuple[bytes, list[Usage]]:
        """Writes the PDF, and says what drawing each page used."""
        usages: list[Usage] = []
        with self._watched():
            pdf = document.write(_LOCAL, lambda: usages.append(self.take_usage()))
        rest = self.take_usage()
        unplaced = document.missing_characters.difference(*(usage.missing_characters for usage in usages))
        for usage in usages:
            usage.diagnostics += rest.diagnostics
            usage.missing_characters |= unplaced
        return pdf, usages

    def take_usage(self) -> Usage:
        """Returns what has been used and found since the last call."""
        usage, self._usage = self._usage, Usage()
        usage.urls.update(self.fetcher.requested)
        self.fetcher.requested.clear()
        return usage

    def image_urls(self) -> dict[int, str]:
        """The address of each loaded picture, by its `DrawnImage.identity`."""
        return {id(image): url for url, image in self._images.items()}

    def reduce_art(self, shown: Sequence[ShownImage]) -> None:
        """Gives each picture of one face no more pixels than its largest showing there needs."""
        lowest: dict[int, float] = {}
        for each in shown:
            lowest[each.image.identity] = min(each.dpi, lowest.get(each.image.identity, each.dpi))
        urls = self.image_urls() if lowest else {}
        for box, (identity, pixels, _), _, _ in shown:
            if pixels and identity in urls and (size := images.reduced_size(pixels, lowest[identity])):
                name = digest(f"{urls[identity]}{size}".encode())
                if name not in self._reduced:
                    self._reduced[name] = Raster(name, self.fetcher.reduced(urls[identity], size))
                box.replace_image(identity, self._reduced[name])

    def forget_images(self) -> None:
        """Frees the loaded pictures, and drops what a failed layout had used."""
        self._images.clear()
        self._reduced.clear()
        self.take_usage()

    def start_document(self) -> None:
        """Forgets all that the last document used, except what is wrong with the stylesheet files."""
        lasting = [each for each in self._usage.diagnostics if each.span]
        self.forget_images()
        self.fetcher.refused, self.fetcher.replaced, self._usage = {}, {}, Usage(diagnostics=lasting)

    def report_on(self, document: Document, report: Report, subject: str, span: Span | None) -> None:
        """Reports refused files, WeasyPrint's warnings and characters with no font. Call it after `write`."""
        for found in (*self.fetcher.refused.values(), *self._usage.diagnostics):
            report.add(dataclasses.replace(found, span=found.span or span))
        text = "".join(box.text for page in document.pages for box in page.box.descendants())
        if missing := document.missing_characters:
            report.add(glyph_coverage.missing_diagnostic(missing, subject, span, self.fetcher.draft))
        if foreign := set(glyph_coverage.foreign_characters(text, self.assets.fonts)) - missing:
            report.add(glyph_coverage.system_warning(foreign, subject, span))

    def _parse(self, text: str, url: str, path: Path | None) -> Any:
        start = len(self.fetcher.requested)
        if path and (found := unclosed.in_css(text)):
            hint = "Close it. Until then, the rules after it do not apply as written."
            self._usage.diagnostics.append(
                make_diagnostic("warning", codes.IGNORED_STYLE, found.message, found.span(text, path), hint)
            )
        with self._watched(path):
            sheet = self._weasyprint.CSS(
                string=text,
                base_url=url,
                url_fetcher=self.fetcher,
                font_config=self._font_config,
                counter_style=self._counters,
            )
        if path and (new := [url for url in self.fetcher.requested[start:] if url in self.fetcher.refused]):
            raise CardgenError(
                dataclasses.replace(self.fetcher.refused[url], span=_place_of(url, text, path)) for url in new
            )
        return sheet

    @contextmanager
    def _watched(self, path: Path | None = None) -> Iterator[None]:
        """Turns WeasyPrint's warnings and exceptions into diagnostics. `path` is the file being read."""
        span = Span(str(path)) if path else None
        try:
            with weasy.logged(lambda message: self._note(message, path)), shortcuts():
                yield
        except (CardgenError, MemoryError):
            raise
        except OSError as error:
            if isinstance(error.__context__, CardgenError):  # a refusal, which WeasyPrint wraps
                found = error.__context__.diagnostics
                raise CardgenError(dataclasses.replace(each, span=span) for each in found) from None
            raise
        except Exception as error:  # a user's HTML and CSS can trip WeasyPrint in any way
            message = f"WeasyPrint could not lay this out ({type(error).__name__}: {str(error)[:200]})."
            hint = "Look for a stylesheet or drawing that includes itself, or a huge size or count."
            raise failure(codes.LAYOUT_FAILED, message, span, hint) from None

    def _note(self, message: str, path: Path | None) -> None:
        """Records one of WeasyPrint's warnings."""
        if missing := _MISSING_GLYPH.match(message):
            self._usage.missing_characters.add(chr(int(missing[1], 16)))
            return
        is_loss = message.startswith(_LOSSES)
        just_refused = any(url in self.fetcher.refused for url in self.fetcher.requested[-1:])
        if message.startswith("Anchor defined twice") or (is_loss and just_refused):
            return
        place = _PLACE.search(message)
        line, column = map(int, place.groups()) if place else (1, 1)
        span = Span(str(path), line, column) if path else None
        message = _PLACE.sub("", message).replace(BASE_URL, "").rstrip(".")[:300] + "."
        self._usage.diagnostics.append(
            make_diagnostic("error", codes.NOT_DRAWN, message, span, "Save the file again in a plainer form.")
            if is_loss
            else make_diagnostic(
                "warning", codes.IGNORED_STYLE, message, span, "WeasyPrint prints without it."
            )
        )


def _place_of(url: str, text: str, path: Path) -> Span:
    position = text.find(name_of(url).rstrip("/").rpartition("/")[2])
    return Span(str(path), text.count("\n", 0, max(position, 0)) + 1)
