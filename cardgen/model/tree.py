"""Data as the user typed it: strings, lists and maps that remember their place."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, TypeAlias

from cardgen.diagnostics import Span

NOWHERE = Span("")


class Text(str):
    """A scalar, never converted: `6.10` and `no` stay as typed.

    `raw` is the stretch of the file that it came from, starting at `span`, where that differs from
    the value by quotes, indentation or folded lines.
    """

    __slots__ = ("raw", "span")
    span: Span
    raw: str | None

    def __new__(cls, value: str = "", span: Span = NOWHERE, raw: str | None = None) -> "Text":
        text = super().__new__(cls, value)
        text.span, text.raw = span, raw
        return text

    def at(self, offset: int, length: int = 1) -> Span:
        """Returns the place of the character at `offset`. An empty `raw` pins every offset to `span`."""
        if self.raw == "":
            return self.span
        raw, position = (self, offset) if self.raw is None else (self.raw, self._in_raw(self.raw, offset))
        if breaks := raw.count("\n", 0, position):
            column = position - raw.rfind("\n", 0, position)
            return Span(self.span.file, self.span.line + breaks, column, length)
        return Span(self.span.file, self.span.line, self.span.column + position, length)

    def _in_raw(self, raw: str, offset: int) -> int:
        if len(raw) == len(self) + 2 and raw[0] in "'\"" and raw.startswith(self, 1):  # only in quotes
            return len(self[: offset + 1].rstrip())
        return _positions(str(self), raw)[min(offset + 1, len(self))]


@lru_cache(maxsize=4)  # a long text is asked for many places in a row
def _positions(value: str, raw: str) -> list[int]:
    """Returns where in `raw` the value starts, and then where each of its characters stands."""
    position = raw.find("\n") if raw[0] in "|>" else 0 if raw[0] in "'\"" else -1
    positions = [max(position, 0)]
    for character in value:
        if not character.isspace() and (found := raw.find(character, position + 1)) >= 0:
            position = found
        positions.append(max(position, 0))
    return positions


class Unresolved(Text):
    """A value whose error is already reported."""

    __slots__ = ()


class Seq(list["Node"]):
    """A list that remembers its place."""

    __slots__ = ("span",)

    def __init__(self, items: Iterable["Node"] = (), span: Span = NOWHERE) -> None:
        super().__init__(items)
        self.span = span


class Map(dict[str, "Node"]):
    """A map that remembers its place.

    Keys are `Text` where they come from a file. Once it is bound, a map is copied and never changed.
    """

    __slots__ = ("bound", "span")

    def __init__(self, items: Iterable[tuple[str, "Node"]] = (), span: Span = NOWHERE) -> None:
        super().__init__(items)
        self.span = span
        self.bound: object = None  # lets editions share whatever no patch touched

    def key_span(self, name: str) -> Span:
        return next((span_of(key, self.span) for key in self if key == name), self.span)


Node: TypeAlias = Text | Seq | Map
EMPTY = Text()


def span_of(text: str, otherwise: Span = NOWHERE) -> Span:
    return text.span if isinstance(text, Text) else otherwise


def to_tree(data: Any, span: Span = NOWHERE) -> Node:
    """Turns plain Python data into a tree, all at one place."""
    if isinstance(data, Text | Seq | Map):
        return data
    if isinstance(data, dict):
        return Map(((Text(str(key), span, ""), to_tree(value, span)) for key, value in data.items()), span)
    if isinstance(data, list | tuple):
        return Seq((to_tree(item, span) for item in data), span)
    return Text("" if data is None else str(data).lower() if isinstance(data, bool) else str(data), span, "")


def to_data(node: Node) -> Any:
    """Turns a tree into plain strings, lists and dicts."""
    if isinstance(node, Map):
        return {str(key): to_data(value) for key, value in node.items()}
    return [to_data(item) for item in node] if isinstance(node, Seq) else str(node)


def texts_in(node: Node) -> Iterator[Text]:
    if isinstance(node, Text):
        yield node
    else:
        for child in node.values() if isinstance(node, Map) else node:
            yield from texts_in(child)
