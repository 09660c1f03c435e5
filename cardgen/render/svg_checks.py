"""Checks SVG drawings for what WeasyPrint would leave out without a word or never finish."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from xml.etree.ElementTree import Element, fromstring

from cardgen import codes, limits
from cardgen.diagnostics import CardgenError, failure
from cardgen.render import template_paths

_IMPORT = re.compile(r"""@import\s*+(?:url\(\s*+)?["']?([^"')\s;]+)""", re.IGNORECASE)
_DECLARATION = re.compile(r"([\w-]+)\s*:\s*([^;]+)")
_PAINTED = ("path", "rect", "circle", "ellipse", "polygon", "polyline", "line", "text", "image")
_HREFS = ("href", "{http://www.w3.org/1999/xlink}href")


def check_drawing(name: str, data: bytes) -> None:
    """Checks one drawing. Raises CardgenError, or `SyntaxError` if it is not SVG at all."""
    root = fromstring(data)
    if not _is(root, "svg"):
        raise SyntaxError
    for element in root.iter():
        refuse_other_files(element, f"`{name}`")
    try:
        too_many = _drawn_elements(root) > limits.DRAWING_ELEMENTS
    except RecursionError:
        too_many = True
    if too_many:
        message = (
            f"With each `<use>` drawn out, `{name}` has more than the limit of "
            f"{limits.DRAWING_ELEMENTS:,} elements, or holds itself."
        )
        raise failure(codes.OVER_LIMIT, message, None, "Save it as PNG.")


def is_all_white(data: bytes) -> bool:
    """Whether a drawing has no colour but white, so that it needs a dark ground."""
    try:
        root = fromstring(data)
    except SyntaxError:
        return False

    def colours(element: Element, fill: str, stroke: str) -> Iterator[str]:
        own = dict(element.attrib) | dict(_DECLARATION.findall(element.get("style", "")))
        fill, stroke = own.get("fill", fill), own.get("stroke", stroke)
        if any(_is(element, tag) for tag in _PAINTED) and own.get("fill-opacity") != "0":
            yield from (fill, stroke)
        for child in element:
            yield from colours(child, fill, stroke)

    with suppress(RecursionError):
        used = {colour.strip().lower() for colour in colours(root, "black", "none")} - {"none", "transparent"}
        return bool(used) and used <= {"#fff", "#ffffff", "white"}
    return False


def refuse_other_files(element: Element, drawing: str) -> None:
    """Raises if an element takes a shape or style from another file, which WeasyPrint cannot draw."""
    if _is(element, "use") and (address := _address(element)) and not address.startswith("#"):
        raise _elsewhere(address, drawing)
    if element.tag == "{http://www.w3.org/2000/svg}style" and (found := _IMPORT.search(element.text or "")):
        raise _elsewhere(found[1], drawing)


def _elsewhere(address: str, drawing: str) -> CardgenError:
    if address.lower().startswith(("http:", "https:", "//")):
        return template_paths.on_the_network(address)
    message = f"A shape or style from `{address[:200]}` cannot be drawn in {drawing}."
    return failure(codes.NOT_DRAWN, message, None, "Copy it into the drawing.")


def _drawn_elements(root: Element) -> int:
    named = {f"#{element.get('id')}": element for element in root.iter()}

    @cache
    def count(element: Element) -> int:
        used = named.get(_address(element)) if _is(element, "use") else None
        return 1 + sum(map(count, element)) + (0 if used is None else count(used))

    return count(root)


def _is(element: Element, tag: str) -> bool:
    return isinstance(element.tag, str) and element.tag.rpartition("}")[2] == tag


def _address(element: Element) -> str:
    return next(filter(None, map(element.get, _HREFS)), "").strip()
