"""Works around a bug in WeasyPrint 70's line breaking.

Where a run of text overhangs its line by a hair, it breaks the line after the run's first word. That
happens if the run ends in a space, as before a bold amount, or if its last letter is kerned with the
space after it.
"""

from xml.etree.ElementTree import Element

_PROSE = ("p", "li", "td", "dd", "b", "i", "em", "strong", "small")


def work_around_line_break_bug(root: Element) -> None:
    """Gives each final space a run of its own, and stops kerning with spaces. Both slow the layout."""
    root.set("style", f"word-spacing: 0.001px; {root.get('style', '')}")
    for parent in [element for element in root.iter() if element.tag in _PROSE and len(element)]:
        mended: list[Element] = []
        parent.text = _parted(parent.text, mended)
        for child in parent:
            mended.append(child)
            if child is not parent[-1]:
                child.tail = _parted(child.tail, mended)
        parent[:] = mended


def _parted(text: str | None, siblings: list[Element]) -> str | None:
    if not text or not text[-1].isspace() or len(text.split(None, 2)) < 3:
        return text
    kept = text.rstrip()
    siblings.append(Element("run-end"))
    siblings[-1].tail = text[len(kept) :]
    return kept
