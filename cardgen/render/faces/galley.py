"""Many faces on one very tall page, all at the same spot: far quicker than a page for each.

They are parted again before anything is drawn, so each page of the PDF holds one face alone.
"""

import copy
from collections.abc import Sequence
from html import escape
from typing import Any
from xml.etree.ElementTree import Element

from cardgen.model.sizes import Size
from cardgen.render.faces import boxes, fitting
from cardgen.render.faces.boxes import PIXELS_PER_MM, POINTS_PER_PIXEL, Box
from cardgen.render.faces.fitting import Setting
from cardgen.render.faces.records import Settings, scale_of
from cardgen.render.html_renderer import HtmlRenderer

WHOLE_FACE = 0  # among a face's settings; its `fit` elements count from 1
# Elements with no other attributes need no presentational hints, which are slow to match.
_PLAIN_ATTRIBUTES = {"class", "style", "src", "alt", "dir", fitting.NUMBER}
_OUTRANKS = ":not(#_#_#_)"


class Galley:
    """Lays out faces of one size that share their stylesheets."""

    def __init__(self, typesetter: HtmlRenderer, sheets: list[Any], size: Size, settings: Settings) -> None:
        self._typesetter, self._size, self._settings = typesetter, size, settings
        bleed = settings.bleed
        frame = (
            f"@page {{size: {size.width + 2 * bleed}mm 9000000px !important; margin: 0 !important}}"
            f":root {{font-size: {scale_of(size)}mm !important; --bleed: {bleed}mm;"
            f"--width: {size.width}mm; --height: {size.height}mm}}"
            f"body > .card {{position: absolute !important; inset: {bleed}mm auto auto {bleed}mm !important;"
            f"width: {size.width}mm !important; height: {size.height}mm !important}}"
            f".bleed {{position: absolute; left: -{bleed}mm; top: -{bleed}mm; box-sizing: border-box;"
            f"width: {size.width + 2 * bleed}mm; height: {size.height + 2 * bleed}mm}}"
        )
        self._sheets = [typesetter.css(frame), *sheets]
        self.document: Any = None

    def lay_out(self, faces: Sequence[tuple[Element, dict[int, Setting]]]) -> list[Box]:
        low_ink = ' class="low-ink"' if self._settings.low_ink else ""
        html = self._typesetter.parse(f'<html lang="{escape(self._settings.language)}"{low_ink}><body>')
        rules: dict[str, str] = {}
        elements = [_styled(copy.deepcopy(face), settings, rules) for face, settings in faces]
        html.etree_element.find("body").extend(elements)
        own = "".join(f".{name}{_OUTRANKS} {{{style}}}" for style, name in rules.items())
        hints = any(
            not _PLAIN_ATTRIBUTES.issuperset(inner.attrib) for face in elements for inner in face.iter()
        )
        self.document = self._typesetter.layout(html, [*self._sheets, self._typesetter.css(own)], hints=hints)
        found: dict[Element, Box] = {}
        wanted, pending = set(elements), [self.document.pages[0]._page_box]
        while pending:
            box = pending.pop()
            if box.element in wanted:
                found[box.element] = box
            else:
                pending += boxes.children(box)
        return [found.get(element) for element in elements]

    def page_of(self, face: Box) -> tuple[Any, tuple[float, float]]:
        """A page with this face of the last layout alone, and where its lower left corner is, in points."""
        page = copy.copy(self.document.pages[0])
        page._page_box = page._page_box.copy_with_children([face])
        page._page_box.background = page._page_box.canvas_background = None
        left, top, bleed = face.border_box_x(), face.border_box_y(), self._settings.bleed * PIXELS_PER_MM
        page.width = left + self._size.width * PIXELS_PER_MM + bleed
        page.height = top + self._size.height * PIXELS_PER_MM + bleed
        page.bleed = dict.fromkeys(page.bleed, 0)
        page.links, page.bookmarks, page.anchors, page.forms = [], [], {}, {None: []}
        return page, (left * POINTS_PER_PIXEL, bleed * POINTS_PER_PIXEL)


def _styled(face: Element, settings: dict[int, Setting], rules: dict[str, str]) -> Element:
    """Turns `style` attributes into classes: WeasyPrint then computes equal styles once, for all cards."""
    for element in face.iter():
        if not isinstance(element.tag, str) or element.tag.startswith("{"):  # a comment, or SVG
            continue
        style = element.get("style", "")
        if setting := settings.get(WHOLE_FACE if element is face else int(element.get(fitting.NUMBER, -1))):
            style += f";font-size: {setting.points}pt !important" if setting.points else ""
            style += ";overflow-wrap: anywhere !important" if setting.breaks_words else ""
            style += ";white-space: nowrap" if setting.unwrapped else ""
        if style and _is_self_contained(style):
            element.attrib.pop("style", None)
            name = rules.setdefault(style, f"_{len(rules)}")
            element.set("class", f"{element.get('class', '')} {name}")
        elif style:
            element.set("style", style)
    return face


def _is_self_contained(style: str) -> bool:
    """Anything else could spill into the rule after it."""
    return not any(sign in style for sign in "{}()[]\"'\\*")
