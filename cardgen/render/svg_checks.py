"""Checks SVG drawings for what WeasyPrint would leave out without a word or never finish."""

import re
from functools import cache
from xml.etree.ElementTree import Element, fromstring

from cardgen import codes, limits
from cardgen.diagnostics import CardgenError, failure
from cardgen.render import template_paths

_IMPORT = re.compile(r"""@import\s*+(?:url\(\s*+)?["']?([^"')\s;]+)""", re.IGNORECASE)
_DECLARATION = re.compile(r"(?<![\w-])([\w-]++)\s*:\s*([^;]+)")
_CLASS_RULE = re.compile(r"\.([\w-]++)\s*+\{([^{}]*+)\}")
_WHITE = re.compile(r"white|#[ef]{3}|#(?:[ef][0-9a-f]){3}", re.IGNORECASE)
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


def is_white(data: bytes) -> bool:
    """Whether nearly all of a drawing's shapes are white, so that it needs a dark ground."""
    try:
        root = fromstring(data)
    except SyntaxError:
        return False
    css = "".join(element.text or "" for element in root.iter() if _is(element, "style"))
    classes = dict(_CLASS_RULE.findall(css))
    colours, pending = [], [(root, "black", "none")]
    while pending:
        element, fill, stroke = pending.pop()
        styles = [
            *(classes.get(name, "") for name in element.get("class", "").split()),
            element.get("style", ""),
        ]
        own = element.attrib | dict(_DECLARATION.findall(";".join(styles)))
        fill, stroke = own.get("fill", fill).strip(), own.get("stroke", stroke).strip()
        if any(_is(element, tag) for tag in _PAINTED) and own.get("fill-opacity") != "0":
            colours += [colour for colour in (fill, stroke) if colour not in ("none", "transparent")]
        pending += [(child, fill, stroke) for child in element]
    return sum(bool(_WHITE.fullmatch(colour)) for colour in colours) > 0.9 * len(colours)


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
