"""Measures laid-out pages: how full they are, which tables are too wide, and which text is missing."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from cardgen.render.boxes import Box, Document, Page

_NEAR_EMPTY = 0.22
_SLACK, _GAP = 1.0, 4.0  # pixels: rounding; the usual margin under a block


class WideTable(NamedTuple):
    """A table that is wider than the `room` that it has. Lengths are in pixels."""

    element: Element
    width: float
    room: float
    font_size: float
    columns: list[float]


def _untransformed(box: Box) -> Iterator[tuple[Box, Box]]:
    """Each box with its parent. A transformed box is left out, as it is not where it says it is."""
    for child in box.children:
        if not child.transform:
            yield child, box
            if child.children:
                yield from _untransformed(child)


def wide_tables(document: Document) -> list[WideTable]:
    """Finds each table that is wider than its column."""
    found: dict[Element, WideTable] = {}
    for page in document.pages:
        for box, parent in _untransformed(page.content):
            if box.is_table_wrapper and box.element is not None and box.margin_width > parent.width + _SLACK:
                cells = {round(cell.x): cell for cell in box.descendants() if cell.is_table_cell}
                widths = [cell.border_area.width for cell in cells.values()]
                found[box.element] = WideTable(
                    box.element, box.margin_width, parent.width, box.font_size, widths
                )
    return list(found.values())


def block_heights(document: Document) -> dict[Element, float]:
    """The height of each block of the text, over all the pages and columns that it is in."""
    heights: dict[Element, float] = {}
    for page in document.pages:
        for box, parent in _untransformed(page.content):
            if (
                box.element is not None
                and box.element is not parent.element
                and parent.has_class("book-text")
            ):
                heights[box.element] = heights.get(box.element, 0) + box.border_area.bottom - box.y + _GAP
    return heights


def covered_footnotes(document: Document) -> Iterator[Element]:
    """Finds the footnotes of each page on which a box beside the text reaches down among them."""
    for page in document.pages:
        if area := page.footnotes:
            beside = (box for box in page.content.descendants() if not box.is_text and box.is_floated)
            if any(box.border_area.bottom > area.border_area.top for box in beside):
                yield from (box.element for box in area.children if box.element is not None)


def text_left_out(document: Document, root: Element, exempt: Collection[Element]) -> Iterator[Element]:
    """Finds each element under `<main>` whose own text the pages do not hold in full."""
    printed: Counter[Element | None] = Counter()
    for page in document.pages:
        for box in page.box.descendants():
            if box.is_text:
                printed[box.element] += len(letters(box.text))
    for main in root.iter("main"):
        for element in main.iter():
            is_short = printed[element] < len(letters(own_text(element)))
            if is_short and isinstance(element.tag, str) and element not in exempt:
                yield element


def own_text(element: Element) -> str:
    """An element's text, without that of the elements in it."""
    return "".join([element.text or "", *(child.tail or "" for child in element)])


def letters(text: str) -> str:
    """The letters and digits of a text, which layout never changes in number."""
    return "".join(filter(str.isalnum, text))


def is_near_empty(page: Page) -> bool:
    return filled(page) < _NEAR_EMPTY


def filled(page: Page) -> float:
    """How far down its text area a page's content reaches, from 0 to 1."""
    area = page.box.content_area
    leaves = (box for box, _ in _untransformed(page.content) if not box.children)
    bottom = max((box.y + box.height for box in leaves), default=0.0)
    return max(0.0, (bottom - area.top) / area.height)
