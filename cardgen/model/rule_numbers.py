"""Rule numbers: their parts, their order and their parents."""

import re
from collections.abc import Iterator
from functools import lru_cache

Key = tuple[str, ...]

# `6`, `6.2.3`, and with a chapter or appendix letter `A7.3`, `G.1` and `IX.6`.
STEM = r"(?:[A-Z]{0,2}[0-9]{1,4}+|(?:[IVX]{2,6}|[A-Z])(?=\.[0-9]))(?:\.[0-9]{1,4}+){0,7}+"
# What a subrule adds: `.IIIa`, `d`, `.d`, `aa` or `(d)`.
SUBRULE = r"(?:\.[IVX]{1,5}+(?:\.?[a-z])?|\.?[a-zA-Z]|[a-z]{2}|\([a-zA-Z]\))"
ROMANS = tuple(
    tens + units
    for tens in ("", "x", "xx", "xxx")
    for units in ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
)[1:]

_PART = re.compile(r"[0-9]+|[A-Z]+|[^\W\d_A-Z]+|\++")


@lru_cache(maxsize=2**14)
def key_of(number: str) -> Key:
    """One key for `4.5 B`, `4.5b` and `4.5(b)`, and one for `7`, `7.` and `7.0`. 6.10 is not 6.1."""
    parts = [part.lower() for part in _PART.findall(number)]
    if len(parts) > 1 and not parts[1].strip("0") and not any(map(str.isdigit, parts[2:])):
        del parts[1]
    return tuple(parts)


def order_of(key: Key, decimal: bool = False) -> tuple[tuple[int, str], ...]:
    """What to sort by. As decimals, 6.11 comes before 6.4."""
    return tuple(
        (0, part) if decimal and place else (len(part.lstrip("0")), part.lstrip("0"))
        for place, part in enumerate(key)
    )


def ancestors_of(key: Key, decimal: bool = False) -> Iterator[Key]:
    """Nearest first. As decimals, 6.11 lies under 6.1."""
    while len(key) > 1:
        shortens = decimal and key[-1].isdigit() and len(key[-1]) > 1
        key = (*key[:-1], key[-1][:-1]) if shortens else key[:-1]
        yield key


def shape_of(number: str) -> str:
    """The number with each part replaced by its kind: `4b12` has the shape `1a1`, and `A7.3` has `A1.1`."""
    return _PART.sub(lambda part: "1" if part[0].isdigit() else "A" if part[0].isupper() else "a", number)


def separator_of(number: str) -> str:
    """What stands between the parts: `.` in 6.1.2 and A7.3(b), `-` in 1-2-1, and nothing in 4b1."""
    number = re.sub(r"\.(?=[a-zA-Z])", "", number) if "-" in number else number  # an item, as in 1-2.IV
    return "".join(sorted(set(re.sub(r"[\w\s()+]", "", number))))


def anchor_of(heading: str) -> str:
    """The letters and digits of a heading or a link's anchor, which all programs that make anchors keep."""
    return "".join(filter(str.isalnum, heading.casefold()))
