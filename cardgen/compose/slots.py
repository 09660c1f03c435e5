"""What a slot can stand for, and the context in which it is looked up."""

from dataclasses import dataclass
from typing import NamedTuple

from cardgen import codes
from cardgen.compose.scope import Owner, Scope
from cardgen.model.tree import Node, Text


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
