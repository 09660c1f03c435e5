"""Compares the text that a face should carry with the text that it has."""

import re
from collections import Counter

_NOT_A_LETTER = re.compile(r"[\W_]+")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_SYMBOL = re.compile(r"[\[{<]\w*\d")
_PIECE = 5  # letters, compared together
_LONGEST_CHANGE = 13  # letters in a row that a template may replace, as with an icon


def letters(text: str) -> str:
    """A text's letters and digits alone, in one case."""
    return _NOT_A_LETTER.sub("", text.casefold())


def first_missing(expected: str, printed: str) -> str:
    """The first passage of `expected` that `printed` lacks, or an empty string.

    A template may change the case, the order of sentences or a word here and there. It may not drop
    a sentence, several words in a row, an ending with a number in it, or most of a short text.
    """
    wanted, present = letters(expected), letters(printed)
    if wanted in present:
        return ""
    size = min(_PIECE, len(wanted))
    unused = Counter(present[start : start + size] for start in range(len(present)))
    found = bytearray(len(wanted))
    for start in range(len(wanted) - size + 1):
        if unused[piece := wanted[start : start + size]]:
            unused[piece] -= 1
            found[start : start + size] = b"\1" * size
    gap = found.find(bytes(_LONGEST_CHANGE + 1))
    if gap < 0:
        gap = _short_loss(expected, present, found)
    if gap < 0:
        words = [letters(word) for word in expected.split()]
        if 2 * sum(found) >= len(found) or 2 * sum(word in present for word in words) > len(words):
            return ""
        gap = found.find(0)
    words, seen = expected.split(), 0
    for place, word in enumerate(words):
        if (seen := seen + len(letters(word))) > gap:
            return " ".join(words[place:])
    return expected


def _short_loss(expected: str, present: str, found: bytearray) -> int:
    """Where the first dropped sentence, or a dropped ending with a number, starts in the letters; else -1.

    `found` marks the letters that were printed.
    """
    start = 0
    for sentence in _SENTENCE_END.split(expected):
        own = letters(sentence)
        if len(sentence.split()) > 1 and own not in present and not any(found[start : start + len(own)]):
            return start
        start += len(own)
    wanted, end = letters(expected), found.rfind(1) + 1
    lacks_a_digit = any(wanted.count(each) > present.count(each) for each in wanted[end:] if each.isdigit())
    # A number alone, or one in brackets, may have become an icon.
    return end if lacks_a_digit and not wanted[end:].isdigit() and not _SYMBOL.search(expected) else -1
