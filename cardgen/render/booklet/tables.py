"""Makes a table fit that is wider than its column, by changing the parsed HTML before it is laid out again.

The remedies, in order: span both columns, hyphenate, set smaller, split by columns, break words.
A number is never broken.
"""

import copy
import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement

from cardgen.model.sizes import POINTS_PER_PIXEL
from cardgen.render.booklet.measures import WideTable

_SMALLEST_POINTS = 6.0
_SPLIT_SCALE = 0.9  # of the text size, once a table is split
_NUMBER = re.compile(
    r"(?<!\w)[-+−±$€£]?\d(?:[\d.,:/–'’-]|[ \xa0\u202f](?=\d{3}(?!\d))){0,30}(?<=\d)[%+]?(?!\d)"
)
_KEEP_WITH_NEXT = {"book-heading", "book-untitled", "book-caption"}
_TRIED = "data-tried"


def keep_numbers_whole(root: Element) -> None:
    """Stops lines from breaking inside any number in a table, such as `11,000`, `3-4` or `1/6`."""
    cells = [cell for cell in root.iter() if cell.tag in ("td", "th")]
    for element in {inner: None for cell in cells for inner in cell.iter() if inner.tag in _TEXT_HOLDERS}:
        if not len(element) and _NUMBER.fullmatch(element.text or ""):
            _add_class(element, "unbroken")
            continue
        element.text, children = _with_number_spans(element.text)
        for child in element:
            child.tail, spans = _with_number_spans(child.tail)
            children += [child, *spans]
        element[:] = children


_TEXT_HOLDERS = ("td", "th", "b", "i", "u", "s", "a", "small", "span", "p", "code")


def _with_number_spans(text: str | None) -> tuple[str | None, list[Element]]:
    """Splits a text into its start, and a span for each number with what follows it."""
    found = [match for match in _NUMBER.finditer(text or "") if len(match[0]) > 1]
    if not text or not found:
        return text, []
    spans = []
    for match, end in zip(found, [*(each.start() for each in found[1:]), len(text)], strict=True):
        spans.append(Element("span", {"class": "unbroken"}))
        spans[-1].text, spans[-1].tail = match[0], text[match.end() : end]
    return text[: found[0].start()], spans


def narrow(root: Element, tables: Sequence[WideTable]) -> bool:
    """Applies the next remedy to each table. Returns False if none is left."""
    changed = False
    for table in tables:
        changed |= _narrow(root, table)
    return changed


def _narrow(root: Element, table: WideTable) -> bool:
    element = table.element
    tried = element.get(_TRIED, "")
    points = table.font_size * POINTS_PER_PIXEL * table.room / table.width * 0.97
    if not tried and span_columns(root, element):
        remedy = "spanned"
    elif tried in ("", "spanned"):
        remedy = "hyphenated"
        _add_class(element, "book-hyphenated")
    elif tried != "broken" and points >= _SMALLEST_POINTS:
        remedy = "smaller"
        element.set("style", f"font-size: {points:.2f}pt !important")
    elif tried == "hyphenated" and _split(root, table):
        return True
    elif tried != "broken":
        remedy = "broken"
        element.set("style", f"font-size: {_SMALLEST_POINTS}pt !important")
        _add_class(element, "book-squeezed")
    else:
        return False
    element.set(_TRIED, remedy)
    return True


def _split(root: Element, table: WideTable) -> bool:
    """Replaces a table with several, one under another, that each start with its first column."""
    element, widths = table.element, [width * _SPLIT_SCALE for width in table.columns]
    if len(widths) < 3 or any(len(row) != len(widths) for row in element.iter("tr")):
        return False
    parent = next(each for each in root.iter() if element in list(each))
    parts = []
    for columns in _column_groups(widths, table.room):
        parts.append(copy.deepcopy(element))
        parts[-1].set(_TRIED, "split")
        parts[-1].set("style", f"font-size: {table.font_size * _SPLIT_SCALE:.2f}px !important")
        for row in parts[-1].iter("tr"):
            row[:] = [row[column] for column in columns]
    for part in parts[:-1]:
        part.tail = None
    place = list(parent).index(element)
    parent[place : place + 1] = parts
    return True


def _column_groups(widths: Sequence[float], room: float) -> Iterator[list[int]]:
    """Groups columns so that each group fits, and the groups are about equally wide."""
    free = max(room - widths[0], 1.0)
    share = sum(widths[1:]) / -(-sum(widths[1:]) // free)
    group: list[int] = []
    for column in range(1, len(widths)):
        used = sum(widths[each] for each in group)
        if group and (used + widths[column] > free or used >= share):
            yield [0, *group]
            group = []
        group.append(column)
    yield [0, *group]


def span_wide_blocks(root: Element) -> None:
    """Lets each table and figure that is marked as wide span both columns."""
    for element in [each for each in root.iter() if "book-wide" in _classes(each)]:
        span_columns(root, element)


def span_columns(root: Element, element: Element) -> bool:
    """Ends the columns before the block that holds `element`, and starts them again after it.

    Its heading goes with it. Returns False if it is not in a two-column flow.
    """
    body = root.find("body")
    if body is None or "book-columns-2" not in _classes(body):
        return False
    for place, flow in enumerate(body):
        if "book-flow" not in _classes(flow) or len(flow) != 1 or element not in flow.iter():
            continue
        blocks = list(flow[0])
        start = end = next(at for at, block in enumerate(blocks) if element in block.iter())
        while start and (_classes(blocks[start - 1]) & _KEEP_WITH_NEXT or _is_heading(blocks[start - 1])):
            start -= 1
        sections = zip(
            ("book-flow", "book-across", "book-flow"),
            (blocks[:start], blocks[start : end + 1], blocks[end + 1 :]),
            strict=True,
        )
        body[place : place + 1] = [_section(name, held) for name, held in sections if held]
        return True
    return False


def _section(name: str, blocks: list[Element]) -> Element:
    section = Element("main", {"class": name})
    SubElement(section, "div", {"class": "book-text"}).extend(blocks)
    return section


def _is_heading(element: Element) -> bool:
    return element.tag in ("h1", "h2", "h3", "h4", "h5", "h6")


def _classes(element: Element) -> set[str]:
    return set(element.get("class", "").split())


def _add_class(element: Element, name: str) -> None:
    element.set("class", f"{element.get('class', '')} {name}".strip())
