"""The syntax of slots, and what a slot can stand for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from cardgen import codes
from cardgen.compose.scope import Owner, Scope
from cardgen.model.tree import Node, Text

# Scripts that are written without spaces stay out, so that they may follow a slot directly.
_SMALL = "a-zß-öø-ɏα-ωа-џ"
_NAME = f"[{_SMALL}A-Z0-9_]*"
SLOT = re.compile(
    rf"\$(?:\$|\{{\s*(?P<braced>[{_SMALL}][^{{}}\n]{{0,300}}?)\s*\}}"
    rf"|(?P<bare>[{_SMALL}]{_NAME}(?:\.[{_SMALL}0-9]{_NAME}){{0,40}}))"
)


class SlotAt(NamedTuple):
    """`path` is empty for `$$`."""

    start: int
    end: int
    path: str


def slots_in(text: str) -> Iterator[SlotAt]:
    for match in SLOT.finditer(text):
        path = match["braced"] or match["bare"] or ""
        if not path[:1].isupper():
            yield SlotAt(match.start(), match.end(), path)


def whole_slot(text: str) -> str:
    """The path, if the text is one slot and nothing else."""
    match = SLOT.fullmatch(text) if text.startswith("$") else None
    return (match["braced"] or match["bare"] or "") if match else ""


class LookupContext(NamedTuple):
    """Where a text stands, which decides what its bare names mean."""

    scope: Scope
    owner: Owner | None = None
    clause: str = ""


class Filled(Text):
    """A value that holds slots. An engine sees it as plain text; print fills `source` afresh."""

    __slots__ = ("place", "source")
    source: Text
    place: LookupContext


class ValueRef(NamedTuple):
    """A value, argument or field. `unit` is the name that decides its unit."""

    node: Node
    scope: Scope
    unit: str = ""
    argued: bool = False
    suffixes: frozenset[str] = frozenset()

    def at(self, node: Node, unit: str = "") -> "ValueRef":
        """A part of this, printed in the same way."""
        return ValueRef(node, self.scope, unit or self.unit, self.argued, self.suffixes)


@dataclass(frozen=True)
class TextRef:
    """Prose of another place, such as a rule's title."""

    text: Text
    place: LookupContext


@dataclass(frozen=True)
class Reference:
    """A card or rule, by `suffix` its title or number."""

    owner: Owner
    scope: Scope
    suffix: str = ""


@dataclass(frozen=True)
class BaseReference:
    number: str


Meaning = ValueRef | TextRef | Reference | BaseReference


class SlotError(Exception):
    """A slot has no meaning. With no `code`, the cause is already reported."""

    def __init__(self, code: codes.Code | None = None, message: str = "", hint: str | None = None) -> None:
        self.code, self.message, self.hint = code, message, hint
