"""The two small languages inside a layout's values: `$name` in a text, and conditions."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from cardgen.model.ids import snake_case
from cardgen.model.tree import Text

SEPARATOR = " · "
_SLOT = re.compile(r"\$\$|\$([^\W\d]\w*)(\.name\b)?|\$\{([^{}.]+)(\.name)?\}")
_NAME = re.compile(r"(not +)?(?!(?:not|and|or|True|False|None)$)([^\W\d]\w*)")


class Slot(NamedTuple):
    """A field in a text. With `is_label` it is the field's name that prints, not its value."""

    name: str
    is_label: bool = False


@lru_cache(maxsize=2048)
def pieces_of(text: str) -> tuple[str | Slot, ...]:
    """Cuts a text into plain words and slots."""
    pieces: list[str | Slot] = []
    position = 0
    for match in _SLOT.finditer(text):
        name = match[1] or match[3]
        pieces += [
            text[position : match.start()],
            Slot(snake_case(name), bool(match[2] or match[4])) if name else "$",
        ]
        position = match.end()
    return tuple(piece for piece in (*pieces, text[position:]) if piece != "")


def names_in(text: str) -> Iterator[str]:
    return (piece.name for piece in pieces_of(text) if isinstance(piece, Slot))


class Condition:
    """A box's `if`. Making or testing one raises ScriptError.

    Names joined by `and`, `or` and `not` are worked out here, so most layouts load no interpreter.
    """

    def __init__(self, text: Text) -> None:
        self._alternatives = simple_condition(text)
        if self._alternatives:
            self.names = frozenset(name for terms in self._alternatives for name, _ in terms)
        else:
            from cardgen.script.expressions import Expression

            self._expression = Expression(text)
            self.names = self._expression.names

    @property
    def is_simple(self) -> bool:
        return bool(self._alternatives)

    def holds(self, value_of: Callable[[str], object]) -> bool:
        if not self._alternatives:
            return bool(self._expression.evaluate({name: value_of(name) for name in self.names}))
        return any(
            all(bool(value_of(name)) == wanted for name, wanted in terms) for terms in self._alternatives
        )


def simple_condition(text: str) -> list[list[tuple[str, bool]]]:
    """Returns each alternative as names with the truth that they need; none if it needs an interpreter."""
    alternatives = []
    for alternative in re.split(r"\s+or\s+", text.strip()):
        matches = [_NAME.fullmatch(term) for term in re.split(r"\s+and\s+", alternative)]
        if not all(matches):
            return []
        alternatives.append([(match[2], not match[1]) for match in matches if match])
    return alternatives
