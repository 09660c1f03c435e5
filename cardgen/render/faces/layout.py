"""Lays out a batch of faces and writes it as one PDF, with a page for each face. It runs in a worker."""

import copy
import gc
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urljoin
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import tinyhtml5

from cardgen import codes, limits
from cardgen.diagnostics import Diagnostic, Hint, failure, make_diagnostic
from cardgen.model.sizes import PIXELS_PER_MM, POINTS_PER_PIXEL, Size, scale_of
from cardgen.render import glyph_coverage, template_paths
from cardgen.render.assets import BASE_URL, Assets, digest, name_of
from cardgen.render.boxes import Box, Document
from cardgen.render.faces import checks, fit
from cardgen.render.faces.fit import Fit, FitOverride
from cardgen.render.faces.types import FaceHtml, LayoutResult, RenderOptions, Style
from cardgen.render.fonts import is_undeclared
from cardgen.render.html_renderer import HtmlRenderer, Stylesheet, Usage
from cardgen.render.line_ends import work_around_line_break_bug
from cardgen.render.visibility import PageContents, check_pages

_WHOLE_FACE = 0  # the key of a face's own override; its `fit` elements count from 1
_PREDICTED_PASSES = 6  # after these, a face that still overflows shrinks in coarse steps
# Elements with no other attributes need no presentational hints, which are slow to match.
_PLAIN_ATTRIBUTES = {"class", "style", "src", "alt", "dir", fit.NUMBER}
_OUTRANKS = ":not(#_#_#_)"  # gives a class more weight than any ordinary selector, as `style` has
_UNBROKEN = "_unbroken"  # the class of a face whose page breaks are ignored
_UNBROKEN_CSS = (
    ", ".join(f".{_UNBROKEN} {_OUTRANKS}{part}" for part in ("", "::before", "::after"))
    + "{break-before: auto !important; break-after: auto !important; page: auto !important}"
)
_GROUND = "_ground"  # the class of a `.bleed` that comes first, and lies under all else
_WORD_END = re.compile(r"[ \n\u2e80-\ud7ff]")
_VOID = re.compile(r"<((?:br|img)\b[^<>]*?)/?>")
_BLOCKS = {"div", "p", "h1", "h2", "h3"}
_SIMPLE = _BLOCKS | {"span", "b", "i", "u", "s", "sub", "sup", "small", "br", "img"}


class FittedFace(NamedTuple):
    """A face whose text sizes are final. `document` is the layout that holds its box."""

    html: FaceHtml
    box: Box
    document: Document
    fits: list[Fit]
    shrunk: list[Fit]
    element: Element
    contents: PageContents


class BatchRenderer:
    """Renders batches of faces into PDF files in `workspace`."""

    def __init__(self, assets: Assets, options: RenderOptions, workspace: Path) -> None:
        self._options, self._workspace = options, workspace
        self._html = HtmlRenderer(assets, largest=options.largest, draft=options.draft, store=workspace)
        self._card_css = self._html.stylesheet("card.css")
        self._common = self._html.take_usage()
        self._styles: dict[tuple[Style, ...], tuple[list[Stylesheet], Usage]] = {}

    def render(self, faces: Sequence[FaceHtml]) -> list[LayoutResult]:
        with _garbage_collected_once():
            try:
                return self._render(faces)
            finally:
                self._html.forget_images()  # a loaded drawing would keep the whole layout alive

    def _render(self, faces: Sequence[FaceHtml]) -> list[LayoutResult]:
        groups: dict[tuple[tuple[Style, ...], Size], list[FaceHtml]] = {}
        for face in faces:
            groups.setdefault((face.styles, face.size), []).append(face)
        results = {face: LayoutResult() for face in faces}
        printed: list[FittedFace] = []
        for (styles, size), group in groups.items():
            sheets, style_usage = self._stylesheets(styles)
            layout = BatchLayout(self._html, sheets, size, self._options)
            fitted = list(fit_faces(layout, group))
            for each, usage in zip(fitted, self._usage_by_face(layout, fitted), strict=True):
                result = results[each.html]
                self._check(each, result)
                self._add_usage(result, self._common, style_usage, usage)
                if not result.overflow:
                    printed.append(each)
        if printed:
            self._write(printed, [results[each.html] for each in printed])
        return list(results.values())

    def _stylesheets(self, styles: tuple[Style, ...]) -> tuple[list[Stylesheet], Usage]:
        if styles not in self._styles:
            sheets = [
                self._html.linked(urljoin(BASE_URL, style.text))
                if style.linked
                else self._html.css(style.text)
                for style in styles
            ]
            self._styles[styles] = [self._card_css, *sheets], self._html.take_usage()
        return self._styles[styles]

    def _usage_by_face(self, layout: "BatchLayout", fitted: list[FittedFace]) -> list[Usage]:
        """Finds which face loaded each file and caused each diagnostic in the layouts just made.

        A face's boxes show which pictures it has. For anything else, each face is laid out again alone.
        """
        whole, urls = self._html.take_usage(), self._html.image_urls()
        if len(fitted) == 1:
            return [whole]
        usages = [
            Usage(urls={urls[s.image.identity] for s in each.contents.images if s.image.identity in urls})
            for each in fitted
        ]
        if whole.diagnostics or whole.urls.difference(*(usage.urls for usage in usages)):
            for place, each in enumerate(fitted):
                list(fit_faces(layout, [each.html]))
                usages[place] = self._html.take_usage()
        return usages

    def _add_usage(self, result: LayoutResult, *usages: Usage) -> None:
        fetcher, diagnostics = self._html.fetcher, []
        for usage in usages:
            diagnostics += usage.diagnostics
            for url in sorted(usage.urls):
                if url in fetcher.loaded:
                    result.dependencies[url] = fetcher.loaded[url]
                if url in fetcher.replaced:
                    diagnostics.append(replace(fetcher.replaced[url], severity="warning"))
                elif refusal := fetcher.refused.get(url):
                    draft_helps = refusal.code in (codes.MISSING_FILE, codes.BAD_IMAGE)
                    diagnostics.append(
                        replace(refusal, hints=refusal.hints + (Hint(template_paths.DRAFT),) * draft_helps)
                    )
        relative = (_relative(each, self._html.assets.folder) for each in diagnostics)
        result.diagnostics = list(dict.fromkeys([*result.diagnostics, *relative]))

    def _check(self, face: FittedFace, result: LayoutResult) -> None:
        """Makes the checks that need no PDF."""
        contents = face.contents
        if body := fit.main_text(face.fits):
            result.text_points, result.is_shrunk = body.points, body in face.shrunk
        if over := [each for each in face.fits if not each.fits]:
            result.overflow = max(over, key=lambda each: each.over).overflow()
        else:
            result.diagnostics += checks.missing_text(face.html, face.element, contents)
            if face.html.outline and not any(each.is_lost for each in contents.unreadable):
                result.diagnostics += checks.text_outside(face.html.outline, contents)
            if contents.images:
                urls = self._html.image_urls().items()
                names = {image: name_of(url) for image, url in urls if url.startswith(BASE_URL)}
                result.diagnostics += checks.coarse_art(contents, names)
        for family in sorted(filter(is_undeclared, contents.families)):
            css = "".join([*self._html.fetcher.sources.values(), *(style.text for style in face.html.styles)])
            if not re.search(rf"@font-face[^}}]*{re.escape(family)}", css, re.IGNORECASE):
                message = f"The font `{family}` is not the game's, so each computer prints what it has."
                hint = "Check its name, or list it under `fonts:`."
                result.diagnostics.append(make_diagnostic("note", codes.SYSTEM_FONT, message, None, hint))

    def _write(self, faces: list[FittedFace], results: list[LayoutResult]) -> None:
        bleed = self._options.bleed * PIXELS_PER_MM
        pages = []
        for face in faces:
            self._html.reduce_art(face.contents.images)
            width = face.box.border_area.left + face.html.size.width * PIXELS_PER_MM + bleed
            pages.append(face.document.pages[0].with_only(face.box, width, face.contents.page_height))
        pdf, usages = self._html.write_by_page(faces[0].document.with_pages(pages))
        check_pages([face.contents for face in faces], pdf)
        name = digest(pdf)
        (self._workspace / f"{name}.pdf").write_bytes(pdf)
        for page, (face, result, usage) in enumerate(zip(faces, results, usages, strict=True)):
            result.batch_pdf, result.page = name, page
            result.origin = (face.box.border_area.left * POINTS_PER_PIXEL, bleed * POINTS_PER_PIXEL)
            assert face.box.element is not None
            result.diagnostics += checks.unreadable_text(
                face.contents, face.box.element, self._options.low_ink
            )
            self._add_usage(result, usage)
            foreign = set(glyph_coverage.foreign_characters(face.contents.text, self._html.assets.fonts))
            result.missing_characters = "".join(sorted(usage.missing_characters))
            result.system_characters = "".join(sorted(foreign - usage.missing_characters))


def _relative(diagnostic: Diagnostic, folder: Path) -> Diagnostic:
    span = diagnostic.span
    if span and Path(span.file).is_relative_to(folder):
        return replace(diagnostic, span=span._replace(file=Path(span.file).relative_to(folder).as_posix()))
    return diagnostic


@contextmanager
def _garbage_collected_once() -> Iterator[None]:
    """Layout makes millions of objects, and searching them for garbage as it goes is slow."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.collect(0)
        if enabled:
            gc.enable()


def fit_faces(layout: "BatchLayout", faces: Sequence[FaceHtml]) -> Iterator[FittedFace]:
    """Lays faces out in passes until their text sizes are final. A pass takes only those that changed."""
    elements = {face: parse_face(face.html) for face in faces}
    pending = {face: fit.first_overrides(element, face.size) for face, element in elements.items()}
    worked_around: set[FaceHtml] = set()
    passes = 0
    while pending:
        passes += 1
        document, boxes = layout.lay_out([(elements[face], overrides) for face, overrides in pending.items()])
        again = {}
        for (face, overrides), box in zip(pending.items(), boxes, strict=True):
            if face not in worked_around and fit.breaks_too_early(box):
                work_around_line_break_bug(elements[face])  # only now, as it makes a card slower
                worked_around.add(face)
                again[face] = overrides
                continue
            fits = fit.fits_in(box)
            changed = fit.next_overrides(overrides, fits, face.min_text, passes > _PREDICTED_PASSES)
            if changed == overrides:
                height = box.border_area.top + (face.size.height + layout.bleed) * PIXELS_PER_MM
                contents = PageContents(box, box.content_area, height)
                element = elements[face]
                if not _is_unbroken(element) and checks.is_partly_laid_out(element, contents):
                    # A page break drops all that follows it. Breaks between columns go too, so only now.
                    element.set("class", f"card {_UNBROKEN}")
                elif (
                    contents.is_cut_sideways
                    and _WHOLE_FACE not in overrides
                    and all(f.fits for f in fits.values())
                ):
                    changed[_WHOLE_FACE] = FitOverride(breaks_words=True)
                else:
                    shrunk = [fits[number] for number in fits if overrides.get(number, FitOverride()).points]
                    yield FittedFace(face, box, document, list(fits.values()), shrunk, element, contents)
                    continue
            again[face] = changed
        pending = again


def _is_unbroken(face: Element) -> bool:
    return _UNBROKEN in face.attrib["class"]


class BatchLayout:
    """Lays out faces of one size that share their stylesheets.

    They all lie at the same spot of one very tall page, which is far quicker than a page for each.
    """

    def __init__(
        self, html: HtmlRenderer, sheets: list[Stylesheet], size: Size, options: RenderOptions
    ) -> None:
        self._html, self._options = html, options
        bleed = self.bleed = options.bleed
        frame = (
            f"@page {{size: {size.width + 2 * bleed}mm 9000000px !important; margin: 0 !important;"
            "background-image: none !important} html, body {background-image: none !important}"
            f":root {{font-size: {scale_of(size)}mm !important; --bleed: {bleed}mm;"
            f"--width: {size.width}mm; --height: {size.height}mm}}"
            f"body > .card {{position: absolute !important; inset: {bleed}mm auto auto {bleed}mm !important;"
            f"width: {size.width}mm !important; height: {size.height}mm !important}}"
            f".card {{z-index: 0}} .{_GROUND} {{z-index: -1}}"
            f".bleed {{position: absolute; left: -{bleed}mm; top: -{bleed}mm; box-sizing: border-box;"
            f"width: {size.width + 2 * bleed}mm; height: {size.height + 2 * bleed}mm}}"
        )
        self._sheets = [html.css(frame), *sheets]

    def lay_out(self, faces: Sequence[tuple[Element, dict[int, FitOverride]]]) -> tuple[Document, list[Box]]:
        """Returns the layout, and each face's box in it."""
        low_ink = ' class="low-ink"' if self._options.low_ink else ""
        tree = self._html.parse(f'<html lang="{escape(self._options.language)}"{low_ink}><body>')
        rules: dict[str, str] = {}
        elements = [_with_overrides(copy.deepcopy(face), overrides, rules) for face, overrides in faces]
        tree.etree_element.find("body").extend(elements)
        own = "".join(f".{name}{_OUTRANKS} {{{style}}}" for style, name in rules.items())
        own += _UNBROKEN_CSS if any(map(_is_unbroken, elements)) else ""
        hints = any(
            not _PLAIN_ATTRIBUTES.issuperset(inner.attrib) for face in elements for inner in face.iter()
        )
        document = self._html.lay_out(tree, [*self._sheets, self._html.css(own)], hints=hints)
        found: dict[Element, Box] = {}
        wanted, pending = set(elements), [document.pages[0].box]
        while pending:
            box = pending.pop()
            if box.element in wanted:
                found[box.element] = box
            else:
                pending += box.children
        if len(found) < len(elements):
            raise failure(codes.LAYOUT_FAILED, "Nothing is drawn.", None, "Do not hide `.card` or `body`.")
        return document, [found[element] for element in elements]


def _with_overrides(face: Element, overrides: dict[int, FitOverride], rules: dict[str, str]) -> Element:
    """Applies the overrides, and turns `style` attributes into the classes of `rules`.

    WeasyPrint then computes equal styles once, for all cards.
    """
    for element in face.iter():
        if not isinstance(element.tag, str) or element.tag.startswith("{"):  # a comment, or SVG
            continue
        style = element.get("style", "")
        if override := overrides.get(_WHOLE_FACE if element is face else int(element.get(fit.NUMBER, -1))):
            style += override.css()
        if style and not any(
            sign in style for sign in "{}()[]\"'\\*"
        ):  # these could spill into the next rule
            element.attrib.pop("style", None)
            name = rules.setdefault(style, f"_{len(rules)}")
            element.set("class", f"{element.get('class', '')} {name}")
        elif style:
            element.set("style", style)
    return face


def parse_face(html: str) -> Element:
    """Parses a face's HTML into a `.card` element, with its `fit` elements numbered from 1.

    Each face is parsed alone, so that a tag left open cannot swallow the next card.
    """
    body = _parse_as_xml(html)
    if body is None:
        body = tinyhtml5.parse(f"<!doctype html><body>{html}", namespace_html_elements=False).find("body")
    face = Element("div", {"class": "card"})
    face.text = body.text
    face.extend(body)
    if (longest := max(map(len, _WORD_END.split(" ".join(face.itertext()))))) > limits.WORD_CHARACTERS:
        message = f"A word of {longest:,} characters is past the limit of {limits.WORD_CHARACTERS:,}."
        raise failure(codes.OVER_LIMIT, message, None, "Shorten it, or put spaces in it.")
    _mark_grounds(face)
    for element in face.iter():
        element.attrib.pop(fit.NUMBER, None)
    for number, element in fit.fit_elements(face):
        element.set(fit.NUMBER, str(number))
    return face


def _mark_grounds(parent: Element) -> None:
    """Marks each `.bleed` that nothing is written before. Being positioned, it would cover plain text."""
    for place, child in enumerate(child for child in parent if isinstance(child.tag, str)):
        if "bleed" not in child.get("class", "").split():
            if not place:  # it may only wrap the card
                _mark_grounds(child)
            return
        child.set("class", f"{child.get('class')} {_GROUND}")


def _parse_as_xml(html: str) -> Element | None:
    """Parses the plain markup that XML and HTML read alike, thirty times more quickly. None for any other."""
    if "/>" in html or "<!" in html or "<?" in html or "&#1" in html or "&#x" in html:
        return None
    try:
        body = ElementTree.fromstring(
            "<div>" + _VOID.sub(r"<\1/>", html).replace("&nbsp;", "\xa0") + "</div>"
        )
    except (ElementTree.ParseError, ValueError):
        return None
    for element in body.iter():
        nests_a_block = element.tag != "div" and any(child.tag in _BLOCKS for child in element)
        if element.tag not in _SIMPLE or nests_a_block or not all(map(str.islower, element.attrib)):
            return None
    return body
