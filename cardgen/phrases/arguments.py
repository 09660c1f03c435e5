"""Reads one number, die, range, amount or name from a sentence's words."""

import re
from collections.abc import Iterator, Sequence

from cardgen.model.verbs import OPEN_END, Amount, Argument, ArgumentType, Dice, Signed
from cardgen.phrases.phrase import SlotPattern
from cardgen.phrases.vocabulary import Spellings, Vocabulary
from cardgen.phrases.words import Word

COUNTER = ArgumentType("counter")
_DICE = re.compile("([1-9][0-9]?)?d([2-9]|[1-9][0-9]{1,2})")
_Found = Iterator[tuple[int, Argument]]


def read_single(pattern: SlotPattern, words: Sequence[Word], start: int, vocabulary: Vocabulary) -> _Found:
    """Yields each value that can start here, with the place where it ends."""
    kind = pattern.type.kind
    if kind == "number":
        yield from _number(pattern, words, start, vocabulary)
    elif kind == "amount":
        for end, number, name in _with_unit(words, start, vocabulary.spellings_of(COUNTER)):
            yield end, Amount(name, number)
    elif kind == "die":
        yield from _dice(words, start)
    elif kind == "range":
        yield from _range(words, start, vocabulary.joiners["or"])
    else:
        for end, id_ in vocabulary.spellings_of(pattern.type).at(words, start):
            if pattern.fixed in ("", id_):
                yield end, id_


def _key(words: Sequence[Word], place: int) -> str:
    return words[place].key if place < len(words) else ""


def _digits(words: Sequence[Word], place: int) -> int | None:
    key = _key(words, place)
    return int(key) if key.isascii() and key.isdigit() and len(key) <= 9 else None


def _number(pattern: SlotPattern, words: Sequence[Word], start: int, vocabulary: Vocabulary) -> _Found:
    is_attached = start + 1 < len(words) and words[start].end == words[start + 1].start
    sign = _key(words, start) if is_attached else ""  # a dash that stands apart is no minus
    start += sign in ("+", "-")
    found = []
    if pattern.unit:
        found += [each[:2] for each in _with_unit(words, start, vocabulary.spellings_of_unit(pattern.unit))]
    if (number := _digits(words, start)) is not None and (pattern.unit_is_optional or not pattern.unit):
        found.append((start + 1, number))
    for end, number in found:
        yield end, -number if sign == "-" else Signed(number) if sign == "+" else number


def _with_unit(words: Sequence[Word], start: int, units: Spellings) -> Iterator[tuple[int, int, str]]:
    """Reads "2 coins", "2 [coin]" or "[coin][coin]"."""
    if (number := _digits(words, start)) is not None:
        for end, name in units.at(words, start + 1):
            yield end, number, name
    elif start < len(words) and words[start].is_icon:
        end = start + 1
        while end < len(words) and words[end].is_icon and words[end].key == words[start].key:
            end += 1
        for _, name in units.at(words[start : start + 1], 0):
            yield end, end - start, name


def _dice(words: Sequence[Word], start: int) -> _Found:
    """Reads "d6", "a 2d6", "two d6" or "2 six-sided dice". "A die" alone does not say how many sides."""
    count = _digits(words, start)
    place = start + (count is not None)
    typed, end = _key(words, place), place + 1
    if [word.key for word in words[end : end + 3]] in (["-", "sided", "die"], ["-", "sided", "dice"]):
        typed, end = f"d{typed}", end + 3
    if count not in (None, 1) and typed.startswith("d"):
        typed, count = f"{count}{typed}", None
    if count in (None, 1) and (dice := _DICE.fullmatch(typed)):
        yield end, Dice(int(dice[1] or 1), int(dice[2]))


def _range(words: Sequence[Word], start: int, or_: str) -> _Found:
    """Reads "6", "1–2", "1 to 3", "5 or 6", "4+", "4 or more" or "2 or less"."""
    if (low := _digits(words, start)) is None:
        return
    yield start + 1, range(low, low + 1)
    sign, following, high = _key(words, start + 1), _key(words, start + 2), _digits(words, start + 2)
    if high is not None and ((sign in ("-", "—", "to") and high > low) or (sign == or_ and high == low + 1)):
        yield start + 3, range(low, high + 1)
    elif sign == "+":
        yield start + 2, range(low, OPEN_END)
    elif sign == "or" and following in ("more", "higher"):
        yield start + 3, range(low, OPEN_END)
    elif sign == "or" and following in ("less", "lower", "fewer"):
        yield start + 3, range(-OPEN_END, low + 1)
