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
    """A slot and its position in a text. `path` is empty for `$$`."""

    start: int
    end: int
    path: str


def slots_in(text: str) -> Iterator[SlotAt]:
    for match in SLOT.finditer(text):
        path = match["braced"] or match["bare"] or ""
        if not path[:1].isupper():
            yield SlotAt(match.start(), match.end(), path)


def whole_slot(text: str) -> str:
    """Returns the path, if the text is one slot and nothing else."""
    match = SLOT.fullmatch(text) if text.startswith("$") else None
    return (match["braced"] or match["bare"] or "") if match else ""


class LookupContext(NamedTuple):
    """The scope, card or rule, and clause in which a text stands. They decide what its bare names mean."""

    scope: Scope
    owner: Owner | None = None
    clause: str = ""


class FilledText(Text):
    """A value with slots among its words. An engine sees the filled text; print fills `source` afresh."""

    __slots__ = ("context", "source")
    source: Text
    context: LookupContext


class ValueRef(NamedTuple):
    """A slot's target that is a value, argument or field. `unit` is the name that decides its unit."""

    node: Node
    scope: Scope
    unit: str = ""
    is_argument: bool = False
    suffixes: frozenset[str] = frozenset()

    def at(self, node: Node, unit: str = "") -> "ValueRef":
        """Returns a part of this value, printed in the same way."""
        return ValueRef(node, self.scope, unit or self.unit, self.is_argument, self.suffixes)


@dataclass(frozen=True)
class TextRef:
    """A slot's target that is prose from elsewhere, such as a rule's summary."""

    text: Text
    context: LookupContext


@dataclass(frozen=True)
class OwnerRef:
    """A slot's target that is a card or rule. `suffix` asks for its title or its number."""

    owner: Owner
    scope: Scope
    suffix: str = ""


@dataclass(frozen=True)
class BaseRuleRef:
    """A slot's target that is a base rule."""

    number: str


SlotTarget = ValueRef | TextRef | OwnerRef | BaseRuleRef


class SlotError(Exception):
    """A slot has no target. With no `code`, the cause is already reported."""

    def __init__(self, code: codes.Code | None = None, message: str = "", hint: str | None = None) -> None:
        self.code, self.message, self.hint = code, message, hint
