"""A quicker way round the line-breaking bug that render/line_ends.py describes, for long books.

That module's remedy nearly doubles the time that running text takes. This one costs its kerning instead.
"""

from xml.etree.ElementTree import Element

CSS = (
    "html {word-spacing: 0 !important} .book .book-heading {word-spacing: 0.001px}"
    ".book :is(p, li, td) {font-kerning: none}"
)


def move_spaces_forward(root: Element) -> None:
    """Moves the space before each bold word, reference or the like into it, so that no run ends in one."""
    for paragraph in root.iter("p"):
        before = None
        for child in paragraph:
            text = paragraph.text if before is None else before.tail
            if text and text.endswith(" ") and child.text and _hides_a_space(child):
                child.text = f" {child.text}"
                if before is None:
                    paragraph.text = text[:-1]
                else:
                    before.tail = text[:-1]
            before = child


def _hides_a_space(element: Element) -> bool:
    """Whether a space looks and breaks the same inside this element as before it."""
    return (
        element.tag in ("b", "i")
        or "data-term" in element.attrib
        or element.get("class", "").startswith("to-")
    )
