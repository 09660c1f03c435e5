"""Cuts a text into the words that phrases are matched by."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

STOP = "."
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\u0e00-\u0e7f"  # scripts whose every character is a word
_WORD = (
    rf"[0-9]*[dD][0-9]+\b|[0-9]+(?:\.[0-9]+)*|[{_UNSPACED}]|(?:[^\W\d_{_UNSPACED}]|[\u0300-\u036f])+|\n|\S"
)
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+\b")  # in other languages, that comma is decimal
_SAME_SIGNS = {"!": STOP, "。": STOP, "，": ",", "：": ":", "–": "-", "−": "-", "’": "'", "‘": "'"}
_SAME_SIGNS |= {"“": '"', "”": '"', "（": "(", "）": ")"}
_BULLET = re.compile(r"(?m)^ *(?:•|[-*+](?= +[^\W\d]))")
_LEAD_IN = re.compile(
    r":[ \t]*\n\s*[^\n]*(?:\n\s*[-*+•] [^\n]*|\n[^\n]+)*"
)  # a colon, and the lines under it
_SPELT = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty"
)
_ENGLISH_NUMBERS = {word: str(number) for number, word in enumerate(_SPELT.split())} | {"a": "1", "an": "1"}


class Word(NamedTuple):
    """A word, number or sign. `key` is what is compared; `start` and `end` are its place in the text."""

    key: str
    start: int
    end: int
    is_icon: bool = False


def split_words(text: str, icons: Collection[str] = (), *, english: bool = True) -> list[Word]:
    """Returns a text's words. A line break becomes a full stop, unless the sentence plainly goes on."""
    words: list[Word] = []
    for match in _pattern(frozenset(icons), english).finditer(_BULLET.sub(lambda m: " " * len(m[0]), text)):
        typed = match[0]
        if typed in icons:
            words.append(Word(icon_key(typed), *match.span(), True))
        elif typed != "\n":
            words.append(Word(_key(typed, english), *match.span()))
        elif words and words[-1].key not in ".,:;" and not text[match.end() :][:40].lstrip(" ")[:1].islower():
            words.append(Word(STOP, match.start(), match.start()))
    return words


def icon_key(token: str) -> str:
    """Returns the word that an icon stands for: `[coin]` is `coin`."""
    return re.sub(r"^\W+|\W+$", "", token).casefold() or token


@lru_cache(maxsize=8192)
def _key(typed: str, english: bool) -> str:
    key = unicodedata.normalize("NFC", _SAME_SIGNS.get(typed, typed)).casefold()
    if _THOUSANDS.fullmatch(key):
        return key.replace(",", "")
    return _ENGLISH_NUMBERS.get(key, key) if english else key


@lru_cache(maxsize=64)
def _pattern(icons: frozenset[str], english: bool) -> re.Pattern[str]:
    tokens = map(re.escape, sorted(icons, key=len, reverse=True))
    return re.compile("|".join([*tokens, *[_THOUSANDS.pattern] * english, _WORD]))


def without_reminders(words: Sequence[Word]) -> list[Word]:
    """Leaves out what stands in round brackets. A bracket that is never closed hides nothing."""
    kept: list[Word] = []
    opened: list[int] = []
    for word in words:
        if word.key == ")" and opened:
            del kept[opened.pop() :]
        else:
            opened += [len(kept)] if word.key == "(" else []
            kept.append(word)
    return kept


def with_lists_joined(words: Sequence[Word], text: str, and_: str, or_: str) -> list[Word]:
    """Makes one sentence of a line that ends in a colon and the lines under it, as in "Choose one:"."""
    lists = [match.span() for match in _LEAD_IN.finditer(text)]
    joined: list[Word] = []
    for word, following in pairwise([*words, Word(STOP, len(text), len(text))]):
        if word.key == STOP and any(start < word.start and following.start < end for start, end in lists):
            keys = (";", or_) if "\n" in text[word.start : following.start] else (and_,)
            joined += [word._replace(key=key) for key in keys]
        else:
            joined.append(word)
    return joined


def sentences_in(words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    """Yields the words of each sentence, without its full stop."""
    start = 0
    for end in [*(place for place, word in enumerate(words) if word.key == STOP), len(words)]:
        if end > start:
            yield words[start:end]
        start = end + 1


@lru_cache(maxsize=8192)
def english_forms(key: str) -> tuple[str, ...]:
    """Returns a word, and then what its singular or its plural could be."""
    if len(key) < 3 or not key.isalpha():
        return (key,)
    forms = [key, with_s(key)]
    forms += [other for other in (key[:-1], key[:-2], f"{key[:-3]}y") if with_s(other) == key]
    return tuple(forms)


def with_s(word: str) -> str:
    """Returns the regular English plural of a noun, which is also the third person of a verb."""
    if word.endswith(("s", "x", "z", "ch", "sh")) or word in ("go", "do"):
        return f"{word}es"
    return f"{word[:-1]}ies" if re.search("[^aeiou]y$", word) else f"{word}s"


def singular(word: str) -> str:
    """Returns the likeliest singular of an English noun, or the word itself."""
    if word.endswith(("ss", "us", "is")) or len(word) < 4:
        return word
    return (
        re.sub("(?<=[^aeiou])ies$", "y", word)
        if word.endswith("ies")
        else re.sub("((?<=ss)|(?<=[xh]))es$|s$", "", word)
    )
