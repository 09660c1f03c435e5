"""Emphasis: which stars, underscores and tildes are formatting, and which are text.

This module only decides whether each run of signs may open or close a style. Python-Markdown pairs them.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from threading import Lock
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

_MOST_DELIMITERS = 400  # paired at a time, which bounds the time and the depth of nesting
_SIGNS = "*_~"
_NEVER_FIRST, _NEVER_LAST = ")]}”/", "([{/"
_STOPS = re.compile(r"[:;,!?]|\.(?!\.\.)")
_NO_WORD_THEN_STAR = re.compile(r"[-+−–×=|&<>]{1,3}\*(?![*\w])")  # as in `*-*`
_STOPS_THEN_SPACE = {". ", ", ", ": ", "; "}  # converters leave these inside bold
_PLAIN = {"*": "i", "**": "b"}
_PARSER_LOCK = Lock()


class Delimiter(NamedTuple):
    """A run of one sign, such as `**`, that may be formatting."""

    signs: str
    opens: bool
    closes: bool


# What a delimiter turns out to be, in order: `<b`, `>b`, or a sign that stays text.
Reading = tuple[str, ...]


def delimiter_at(text: str, start: int, end: int) -> Delimiter | None:
    """Reads the signs at `text[start:end]` by their neighbours. Returns None if they can only be text."""
    signs, before, after = text[start:end], text[start - 1 : start] or " ", text[end : end + 1] or " "
    if len(signs) > 3 or (signs[0] == "~" and len(signs) != 2) or (before.isdigit() and after.isdigit()):
        return None
    # In `_**so**_`, each delimiter faces the way that the cluster does.
    behind = text[max(start - 8, 0) : start].rstrip(_SIGNS)[-1:] or " "
    onward = text[end : end + 10].lstrip(_SIGNS)
    ahead = onward[:1] or " "
    opens = not ahead.isspace() and ahead not in _NEVER_FIRST
    closes = not behind.isspace() and behind not in _NEVER_LAST
    if signs in ("**", "***", "~~"):  # these may touch a word, as in Chinese
        closes = closes or (
            signs == "**" and not opens and text[max(start - 2, 0) : start] in _STOPS_THEN_SPACE
        )
        opens = opens and not (closes and _STOPS.match(onward))
    else:
        is_symbol = before == after not in _SIGNS or _NO_WORD_THEN_STAR.match(text, end)
        opens = opens and not (before.isalnum() or is_symbol or _STOPS.match(onward))
        closes = closes and not after.isalnum()
    return Delimiter(signs, opens, closes) if opens or closes else None


def read_delimiters(delimiters: Sequence[Delimiter]) -> list[Reading]:
    """Pairs the delimiters of one paragraph, and returns a reading for each."""
    if len(delimiters) % 2 == 0 and all(map(_is_plain_pair, delimiters[::2], delimiters[1::2])):
        # Most decks have nothing else, and importing Python-Markdown would slow each rebuild.
        return [(f"{'<>'[at % 2]}{_PLAIN[each.signs]}",) for at, each in enumerate(delimiters)]
    starts = range(0, len(delimiters), _MOST_DELIMITERS)
    return [each for at in starts for each in _paired(tuple(delimiters[at : at + _MOST_DELIMITERS]))]


def _is_plain_pair(first: Delimiter, second: Delimiter) -> bool:
    return first.signs == second.signs and first.signs in _PLAIN and first.opens and second.closes


@lru_cache(maxsize=1024)  # a deck has many texts, but few patterns of delimiters
def _paired(delimiters: tuple[Delimiter, ...]) -> list[Reading]:
    as_text = [(each.signs,) for each in delimiters]
    if len(delimiters) < 2:
        return list(as_text)
    root = Element("div")
    paragraph = SubElement(root, "p")
    paragraph.text = f"|{'|'.join(_stand_ins(delimiters))}|"
    with _PARSER_LOCK:
        _parser()(root)
    readings = [tuple(part.split()) for part in " ".join(_events(paragraph)).split("|")[1:-1]]
    accounted = [sum(map(_width, reading)) for reading in readings]
    return readings if accounted == [len(each.signs) for each in delimiters] else list(as_text)


def _stand_ins(delimiters: Sequence[Delimiter]) -> Iterator[str]:
    """Each delimiter, with a space on the side where it may not touch the styled text."""
    singles: set[str] = set()
    for signs, opens, closes in delimiters:
        # The star of `**Pay 1* now**` must not take half of the `**`.
        closes = closes and (len(signs) != 1 or signs in singles)
        if opens and len(signs) % 2:
            singles.add(signs[0])
        yield f"{'' if closes else ' '}{signs}{'' if opens else ' '}"


def _events(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        yield from (f"<{child.tag}", *_events(child), f">{child.tag}", child.tail or "")


def _width(event: str) -> int:
    """How many typed signs an item of a reading stands for."""
    return len(event) if event[0] not in "<>" else 1 if event[1:] == "i" else 2


@cache
def _parser() -> Callable[[Element], object]:
    from markdown import Markdown, inlinepatterns, treeprocessors, util

    markdown = Markdown()
    delimiters = inlinepatterns.DelimiterProcessor("*", "b,i", markdown)
    delimiters.add("_", "b,i")
    delimiters.add("~", "s", double=True)
    markdown.inlinePatterns = util.Registry()
    markdown.inlinePatterns.register(delimiters, "emphasis", 0)
    return treeprocessors.InlineProcessor(markdown).run
