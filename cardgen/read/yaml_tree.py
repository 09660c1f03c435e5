"""Parses YAML into a tree of text with places. It uses parser events, so no value is ever converted."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import accumulate, islice
from typing import Any

import yaml

from cardgen import codes, limits
from cardgen.diagnostics import CardgenError, Diagnostic, Hint, Report, Span, failure
from cardgen.model.tree import Map, Node, Seq, Text
from cardgen.read.encoding import compose_accents, strip_code_fence
from cardgen.read.yaml_errors import (
    double_quoted,
    explain_error,
    has_keys,
    repair_line,
    swallowed_lines,
    unclosed_quote,
)

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_LINES = re.compile(r"[^\n\x85\u2028\u2029]*[\n\x85\u2028\u2029]?")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_CUT_OFF = re.compile(r"[ \t]+#+[^\s#][^\n]*")
_NO_BREAK_LAYOUT = re.compile(
    r"(?m)^ {0,80}(?:(?:- )?[a-z_]+:\xa0|[\xa0-][ \xa0-]{0,80}(?<=\xa0)[ -]{0,80}[a-z_]+:\s)"
)
_MOST_REPAIRS = 25
_MOST_REREAD = 2**21  # characters, as each repair means parsing the file again
_CHARACTERS_PER_NODE = 50


def parse_yaml(
    text: str, file: str, report: Report, is_ignored: Callable[[str], bool] = lambda key: False
) -> list[Node]:
    """Parses a file's documents.

    A line that only lacks quotes is reported and repaired, so that one run finds further errors.
    If a repair is a guess, this raises once the syntax is checked, as later stages would report the guess.
    A guess does not matter under a key that `is_ignored`.
    """
    text = compose_accents(strip_code_fence(text))
    _refuse_huge(text, file)
    if "\xa0" in text and (pasted := _NO_BREAK_LAYOUT.search(text)):
        message = "This is a no-break space, as web pages have, which YAML takes for a letter."
        place = Text(text, Span(file)).at(text.index("\xa0", pasted.start()))
        raise failure(codes.YAML_SYNTAX, message, place, "Replace each with an ordinary space.")
    if control := _UNPRINTABLE.search(text):
        message = f"YAML cannot hold the control character U+{ord(control[0]):04X}."
        raise failure(codes.YAML_SYNTAX, message, Text(text, Span(file)).at(control.start()), "Delete it.")
    repaired: set[int] = set()
    certain = True
    while True:
        builder = _TreeBuilder(text, file, Report())
        try:
            documents = builder.documents()
            break
        except yaml.MarkedYAMLError as error:
            lines = text.split("\n")
            diagnostic = builder.unclosed(error) or explain_error(error, lines, file)
            unclosed = bool(builder.unclosed(error)) or "end of stream" in str(error.problem)
        line = min(diagnostic.span.line, len(lines)) - 1 if diagnostic.span else 0
        repair = None if line in repaired else repair_line(lines[line], unclosed)
        # After a doubtful repair, an error with no cause on its own line may only follow from that repair.
        if line not in repaired and (certain or repair):
            report.add(diagnostic)
        if not repair or len(repaired) == _MOST_REPAIRS or len(repaired) * len(text) > _MOST_REREAD:
            raise CardgenError(report)
        repaired.add(line)
        certain &= repair.certain or (not unclosed and is_ignored(repair.key))
        text = "\n".join([*lines[:line], repair.line, *lines[line + 1 :]])
    if not certain:
        raise CardgenError(report)
    report.extend(builder.report)
    return documents


def _refuse_huge(text: str, file: str) -> None:
    """Refuses a file past the limits before anything is kept, which takes little memory."""
    huge = sum(map(text.count, "\n\x85\u2028\u2029")) > limits.NODES
    if not huge and 2 * sum(map(text.count, ",:-[{")) > limits.NODES:  # each value follows or precedes one
        with suppress(yaml.YAMLError):
            values = (event for event in _shallow_events(text) if isinstance(event, yaml.NodeEvent))
            huge = any(islice(values, limits.NODES, None))
    if huge:
        message = f"The file holds more than {limits.NODES:,} values or lines."
        raise failure(codes.OVER_LIMIT, message, Span(file), "Split it.")


def _shallow_events(text: str) -> Iterator[yaml.Event]:
    """Yields the parser's events until the nesting is past its limit, beyond which parsing gets very slow."""
    depth = 0
    for event in yaml.parse(text, _LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > limits.NESTING:
            return
        yield event


@dataclass
class _OpenCollection:
    """A list or map that has not ended yet. `size` counts its nodes with aliases expanded."""

    node: Seq | Map
    anchor: str | None = None
    flow: bool = False
    key: Text | None = None
    size: int = 1
    depth: int = 1
    own_keys: dict[str, Span] = field(default_factory=dict)  # which override those merged in with `<<`


class _TreeBuilder:
    """Builds the tree from the parser's events, and reports text that YAML would drop."""

    def __init__(self, text: str, file: str, report: Report) -> None:
        self.text, self.file, self.report = text, file, report
        self.line_starts = [0, *accumulate(len(line) for line in _LINES.findall(text))]
        self.stack = [_OpenCollection(Seq())]
        self.anchors: dict[str, tuple[Node, int, int]] = {}
        self.unused_anchors: dict[str, Span] = {}
        self.size = 0
        self.runaway: Diagnostic | None = None  # for the first quoted value that took in other entries
        self.last_long_quote: tuple[Span, Span] | None = None

    def unclosed(self, error: yaml.MarkedYAMLError) -> Diagnostic | None:
        """Returns the unclosed quote that explains a parser error further down, if there is one."""
        if self.runaway or not (self.last_long_quote and error.problem_mark):
            return self.runaway
        opening, closing = self.last_long_quote
        return unclosed_quote(opening, closing) if error.problem_mark.line + 1 == closing.line else None

    def _check_long_quote(self, event: Any, raw: str, opening: Span) -> None:
        """Looks at a quoted value of several lines. A later quote may have closed it by accident."""
        closing = Span(self.file, event.end_mark.line + 1, event.end_mark.column)
        self.last_long_quote = opening, closing
        start = self.line_starts[event.start_mark.line]
        if swallowed := swallowed_lines(self.text[start : start + 200], raw.split("\n")[1:]):
            self.runaway = self.runaway or unclosed_quote(opening, closing)
            if has_keys(swallowed):
                raise yaml.MarkedYAMLError(problem="found entries in quotes", problem_mark=event.start_mark)

    def documents(self) -> list[Node]:
        for event in yaml.parse(self.text, _LOADER):
            if isinstance(event, yaml.ScalarEvent):
                size = 1 + len(event.value) // _CHARACTERS_PER_NODE
                self._grow(size, 0, event)
                self._add(self._scalar(event), event.anchor, size, 0, event)
            elif isinstance(event, yaml.CollectionStartEvent):
                self._grow(1, 1, event)
                self._refuse_tag(event)
                shape = Seq if isinstance(event, yaml.SequenceStartEvent) else Map
                self.stack.append(
                    _OpenCollection(shape(span=self._span(event)), event.anchor, bool(event.flow_style))
                )
            elif isinstance(event, yaml.CollectionEndEvent):
                ended = self.stack.pop()
                self._add(ended.node, ended.anchor, ended.size, ended.depth, event)
            elif isinstance(event, yaml.AliasEvent):
                self._alias(event)
        for anchor, span in self.unused_anchors.items():
            message = f"YAML takes `&{anchor}` for a label, and leaves it out of the text."
            self.report.warning(codes.YAML_CUT, message, span, "To print it, put the whole value in quotes.")
        return [document for document in self.stack[0].node if document != ""]  # type: ignore[misc]

    def _span(self, event: Any, length: int = 1) -> Span:
        return Span(self.file, event.start_mark.line + 1, event.start_mark.column + 1, length)

    def _offset(self, mark: Any) -> int:
        offset: int = self.line_starts[min(mark.line, len(self.line_starts) - 1)] + mark.column
        return offset

    def _grow(self, size: int, depth: int, event: Any) -> None:
        self.size += size
        if len(self.stack) + depth > limits.NESTING + 1:
            message = f"This is nested more than {limits.NESTING} levels deep."
            raise failure(codes.OVER_LIMIT, message, self._span(event), "Flatten it.")
        if self.size > limits.NODES:
            message = f"With its aliases expanded, the file holds more than {limits.NODES:,} values."
            raise failure(codes.OVER_LIMIT, message, self._span(event), "Split it, or use fewer aliases.")

    def _refuse_tag(self, event: Any) -> None:
        if event.tag and not re.fullmatch(r"tag:yaml.org,2002:(str|int|float|bool|map|seq)", event.tag):
            raise yaml.MarkedYAMLError(problem="found a tag", problem_mark=event.start_mark)

    def _scalar(self, event: Any) -> Text:
        self._refuse_tag(event)
        value, end = event.value, self._offset(event.end_mark)
        raw = self.text[self._offset(event.start_mark) : end]
        span = self._span(event, max(1, len(raw.partition("\n")[0])))
        if len(value) > limits.FIELD_CHARACTERS:
            message = f"This value is longer than {limits.FIELD_CHARACTERS:,} characters."
            raise failure(codes.OVER_LIMIT, message, span, "Split it.")
        if event.style in ("'", '"') and "\n" in raw:
            self._check_long_quote(event, raw, span)
        if not event.style:
            if (cut := _CUT_OFF.match(self.text, end)) and len(self.stack) > 1:
                value = (value + cut[0]).strip()
                hint = (
                    f"Write it in quotes: {double_quoted(value)}. For a comment, put a space after the `#`."
                )
                place = Span(
                    self.file, event.end_mark.line + 1, event.end_mark.column + cut[0].index("#") + 1
                )
                self.report.error(codes.YAML_CUT, "YAML drops everything from this `#` on.", place, hint)
            elif value in ("~", "null") and not self._wants_key():
                value = ""
        if event.anchor:
            self.unused_anchors[event.anchor] = span
        return Text(value, span, None if raw == value else raw)

    def _wants_key(self) -> bool:
        return isinstance(self.stack[-1].node, Map) and self.stack[-1].key is None

    def _alias(self, event: Any) -> None:
        if event.anchor not in self.anchors:
            raise yaml.MarkedYAMLError(problem="found undefined alias", problem_mark=event.start_mark)
        self.unused_anchors.pop(event.anchor, None)
        node, size, depth = self.anchors[event.anchor]
        self._grow(size, depth, event)
        self._add(node, None, size, depth, event)

    def _add(self, node: Node, anchor: str | None, size: int, depth: int, event: Any) -> None:
        if anchor:
            self.anchors[anchor] = (node, size, depth)
        parent = self.stack[-1]
        parent.size, parent.depth = parent.size + size, max(parent.depth, depth + 1)
        if isinstance(parent.node, Seq):
            parent.node.append(node)
        elif parent.key is not None:
            self._put(parent, parent.node, parent.key, node)
            parent.key = None
        elif isinstance(node, Text):
            parent.key = node
            after = self._offset(event.end_mark)
            if parent.flow and not self.text[after : after + 80].lstrip().startswith(":"):
                reason = "Inside braces a comma ends a value" if parent.node else "Braces start a map"
                message = f"{reason}, so YAML takes `{node}` for a key."
                self.report.error(codes.YAML_CUT, message, node.span, "Put the whole value in quotes.")
        else:
            raise yaml.MarkedYAMLError(problem="found a key that is no text", problem_mark=event.start_mark)

    def _put(self, parent: _OpenCollection, into: Map, key: Text, node: Node) -> None:
        merged = node if isinstance(node, Seq) else [node]
        if key == "<<" and all(isinstance(other, Map) for other in merged):
            for other in merged:
                into.update((str(k), v) for k, v in other.items() if k not in into)  # type: ignore[union-attr]
        elif key not in into:
            into[key], parent.own_keys[key] = node, key.span
        elif first := parent.own_keys.get(key):
            hint = "Keep one of them. If a new entry of a list starts here, put `- ` before it."
            self.report.error(
                codes.DUPLICATE_KEY,
                f"`{key}` is given twice.",
                key.span,
                Hint("It is first given here.", first),
                hint,
            )
        else:
            del into[key]
            into[key], parent.own_keys[key] = node, key.span
