"""Works out the numbers that Word prints before paragraphs, which a DOCX file does not store."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from cardgen.read.rulebook.convert.writer import BULLET, counter_text

_COUNTER_STYLES = {
    "decimalZero": "01",
    "lowerLetter": "a",
    "upperLetter": "A",
    "lowerRoman": "i",
    "upperRoman": "I",
    "russianLower": "а",
    "russianUpper": "А",
}
_LEVELS = 9


def value_of(parent: Element | None, path: str) -> str | None:
    """The `val` of an element. It is empty for an element that has none, and None if there is no element."""
    found = None if parent is None else parent.find(path)
    return None if found is None else found.get("val", "")


def number_of(text: str | None, otherwise: int) -> int:
    return int(text) if text and re.fullmatch(r"[0-9]{1,6}", text) else otherwise


class Styles:
    """A document's styles, each of which may be based on another."""

    def __init__(self, root: Element) -> None:
        self._styles = {style.get("styleId"): style for style in root.iter("style")}

    def chain(self, name: str | None) -> Iterator[Element]:
        for _ in range(12):
            if name is None or (style := self._styles.get(name)) is None:
                return
            yield style
            name = value_of(style, "basedOn")

    def value(self, owner: Element, style: str | None, path: str) -> str | None:
        """A property of a paragraph or run: its own, or else its style's."""
        values = (value_of(each, path) for each in (owner, *self.chain(style)))
        return next((value for value in values if value is not None), None)


class Label(NamedTuple):
    """What stands before a paragraph, and the paragraph's level in its list, from 0."""

    text: str
    level: int


class Numbering:
    """Counts the numbered paragraphs of a document, as ECMA-376 part 1, 17.9 describes."""

    def __init__(self, root: Element, styles: Styles) -> None:
        self._styles = styles
        self._lists = {each.get("numId"): each for each in root.iter("num")}
        self._schemes = {each.get("abstractNumId"): each for each in root.iter("abstractNum")}
        self._counts: dict[Element, dict[int, int]] = {}  # lists that share a scheme count on together
        self._started: set[tuple[str, int]] = set()

    def next_label(self, paragraph: Element) -> Label | None:
        style = value_of(paragraph, "pPr/pStyle")
        list_id = self._styles.value(paragraph, style, "pPr/numPr/numId")
        own = self._lists.get(list_id)
        if list_id is None or own is None or (scheme := self._scheme(own)) is None:
            return None
        levels = {number_of(each.get("ilvl"), 0): each for each in (*scheme.iter("lvl"), *own.iter("lvl"))}
        names = [each.get("styleId") for each in self._styles.chain(style)]
        linked = (n for name in names for n, each in levels.items() if value_of(each, "pStyle") == name)
        level = number_of(self._styles.value(paragraph, style, "pPr/numPr/ilvl"), next(linked, 0))
        if level not in levels or level >= _LEVELS:
            return None
        counts = self._counts.setdefault(scheme, {})
        overrides = {
            number_of(each.get("ilvl"), 0): number_of(start, 1)
            for each in own.iter("lvlOverride")
            if (start := value_of(each, "startOverride")) is not None
        }
        starts = {n: number_of(value_of(each, "start"), 0) for n, each in levels.items()} | overrides
        if level in overrides and (list_id, level) not in self._started:
            counts.pop(level, None)
        self._started.add((list_id, level))
        for above in range(level):
            counts.setdefault(above, starts.get(above, 1))
        counts[level] = counts[level] + 1 if level in counts else starts[level]
        for below in range(level + 1, _LEVELS):
            if level < number_of(value_of(levels.get(below), "lvlRestart"), below):
                counts.pop(below, None)
        return Label(_spelled(levels, level, counts), level)

    def _scheme(self, own: Element) -> Element | None:
        """A list's scheme, which may only name the style that has the real one."""
        scheme = self._schemes.get(value_of(own, "abstractNumId"))
        if link := value_of(scheme, "numStyleLink"):
            return next((s for s in self._schemes.values() if value_of(s, "styleLink") == link), scheme)
        return scheme


def _spelled(levels: dict[int, Element], level: int, counts: dict[int, int]) -> str:
    if value_of(levels[level], "numFmt") == "bullet":
        return BULLET
    all_digits = value_of(levels[level], "isLgl") not in (None, "0", "false")

    def counter(found: re.Match[str]) -> str:
        shown = int(found[1]) - 1
        form = value_of(levels.get(shown), ".//numFmt") or ""
        style = _COUNTER_STYLES.get(form, "1") if not all_digits or form == "decimalZero" else "1"
        return "" if form == "none" else counter_text(counts.get(shown, 1), style)

    return " ".join(re.sub(r"%([1-9])", counter, (value_of(levels[level], "lvlText") or "")[:100]).split())
