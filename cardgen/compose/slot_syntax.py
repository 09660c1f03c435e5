"""Finds `$slots` in text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

# Scripts that are written without spaces stay out, so that they may follow a slot directly.
_SMALL = "a-zß-öø-ɏα-ωа-џ"
_CAPITAL = "A-ZÀ-ÖØ-ÞΑ-ΩЀ-Я"
_NAME = f"[{_SMALL}A-Z0-9_]*"
SLOT = re.compile(
    rf"\$(?:\$|\{{\s*(?P<braced>[{_SMALL}][^{{}}\n]{{0,300}}?)\s*\}}"
    rf"|(?P<bare>[{_SMALL}]{_NAME}(?:\.[{_SMALL}{_CAPITAL}0-9]{_NAME}){{0,40}}))"
)


class SlotAt(NamedTuple):
    """A slot and its position in a text. `path` is empty for `$$`."""

    start: int
    end: int
    path: str


def before_capital(slot: str) -> str:
    """Returns a slot as typed up to its first dot and capital, or nothing if it has none or is in braces.

    `$fog.Then` may be the slot `$fog` at the end of a sentence, where `$ray.Bite` is a field.
    """
    match = re.search(rf"\.[{_CAPITAL}]", slot)
    return slot[: match.start()] if match and not slot.startswith("${") else ""


def slots_in(text: str) -> Iterator[SlotAt]:
    for match in SLOT.finditer(text):
        path = match["braced"] or match["bare"] or ""
        if not path[:1].isupper():
            yield SlotAt(match.start(), match.end(), path)


def whole_slot(text: str) -> str:
    """Returns the path, if the text is one slot and nothing else."""
    match = SLOT.fullmatch(text) if text.startswith("$") else None
    return (match["braced"] or match["bare"] or "") if match else ""
