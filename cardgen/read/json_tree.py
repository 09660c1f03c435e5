"""Parses JSON into a tree with places. It allows comments, trailing commas and one value to a line."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from cardgen import codes, limits
from cardgen.diagnostics import CardgenError, Hint, Report, Span, failure
from cardgen.model.tree import EMPTY, Map, Node, Seq, Text
from cardgen.read.encoding import read_text, strip_code_fence

_GAP = re.compile(r"(?:\s++|//[^\n]*+|/\*.*?\*/)*+", re.DOTALL)
_STRING = re.compile(r'"(?:[^"\\\n]++|\\.)*+"')
_ENTRY = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?|([,\[{])')
_WORD = re.compile(r'[^\s,:\[\]{}"/]++')
_LITERAL = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?|true|false|-?Infinity")
_NOTHING = ("null", "NaN")
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
_DECODER = json.JSONDecoder(strict=False)
_IN_QUOTES = 'Put text in straight double quotes, as in `"title": "Fog"`.'


def read_json(path: Path, report: Report, encoding: Text = EMPTY) -> Node:
    """Reads a JSON file. Numbers stay as typed, and `null` is empty text. Raises at a syntax error."""
    return _Parser(strip_code_fence(read_text(path, report, encoding)), str(path), report).document()


class _Parser:
    """A recursive-descent parser that tracks lines and columns, which the `json` module does not."""

    def __init__(self, text: str, file: str, report: Report) -> None:
        self.text, self.file, self.report = text, file, report
        self.position, self.line, self.line_start = 0, 1, 0

    def document(self) -> Node:
        if not self._peek():
            message = f"`{Path(self.file).name}` is empty."
            raise failure(codes.NO_CARDS, message, Span(self.file), 'Add cards: `[{"title": "Fog"}]`.')
        if len(self.text) > limits.NODES:  # count first, to refuse in little memory
            starts = (token for token in _ENTRY.finditer(self.text) if token.lastindex)
            if next(islice(starts, limits.NODES, None), None):
                raise self._over(f"{limits.NODES:,} values")
        values = [self._value(1)]
        while following := self._peek():
            if following != "{" or not isinstance(values[0], Map):
                raise self._error("There is more after the end of the data.", "Look for a bracket too many.")
            values.append(self._value(1))
        return Seq(values, values[0].span) if values[1:] else values[0]

    def _peek(self) -> str:
        """Moves to the next character that matters, and gives it."""
        start = self.position
        if (gap := _GAP.match(self.text, start)) and gap.end() > start:
            self.position = gap.end()
            if breaks := self.text.count("\n", start, self.position):
                self.line += breaks
                self.line_start = self.text.rindex("\n", start, self.position) + 1
        return self.text[self.position : self.position + 1]

    def _here(self, length: int = 1) -> Span:
        return Span(self.file, self.line, self.position - self.line_start + 1, length)

    def _error(self, message: str, *hints: Hint | str) -> CardgenError:
        return failure(codes.JSON_SYNTAX, message, self._here(), *hints)

    def _over(self, what: str) -> CardgenError:
        return failure(
            codes.OVER_LIMIT, f"The file is past the limit of {what}.", self._here(), "Make it smaller."
        )

    def _value(self, depth: int) -> Node:
        first = self._peek()
        if depth > limits.NESTING:
            raise self._over(f"{limits.NESTING} levels of nesting")
        if first == "[":
            span = self._here()
            items = Seq((self._value(depth + 1) for _ in islice(self._entries("]"), 2 * limits.COPIES)), span)
            if len(items) == 2 * limits.COPIES:  # no need to read on; the exact count comes later
                raise self._over(f"{limits.COPIES:,} cards")
            return items
        if first == "{":
            return self._map(depth)
        return self._string() if first == '"' else self._literal()

    def _entries(self, closer: str) -> Iterator[None]:
        """Stops at the start of each entry between a pair of brackets."""
        opened = Hint("It opens here.", self._here())
        self.position += 1
        separated = True
        while (following := self._peek()) != closer:
            if following in ("", "]", "}"):
                raise self._error(f"A closing `{closer}` is missing here.", opened)
            if not separated:
                hint = 'Put a comma between entries, and write a quote inside text as `\\"`.'
                raise self._error(f"A comma or `{closer}` is missing before this.", hint)
            yield
            separated = self._peek() == ","
            self.position += separated
        self.position += 1

    def _map(self, depth: int) -> Map:
        pairs = Map(span=self._here())
        keys: dict[str, Text] = {}
        for _ in self._entries("}"):
            if self._peek() != '"':
                raise self._error("A key in double quotes is needed here.", _IN_QUOTES)
            key = self._string()
            if self._peek() != ":":
                raise self._error(f"A colon is missing after `{key[:40]}`.", _IN_QUOTES)
            self.position += 1
            value = self._value(depth + 1)
            if (first := keys.setdefault(key, key)) is key:
                pairs[key] = value
            else:
                hint = Hint("It is first here. Remove or rename one.", first.span)
                self.report.error(codes.DUPLICATE_KEY, f"`{key[:40]}` is given twice.", key.span, hint)
        return pairs

    def _string(self) -> Text:
        if not (match := _STRING.match(self.text, self.position)):
            hint = 'End it with `"`, and write a line break inside it as `\\n`.'
            raise self._error("This text is not closed on its line.", hint)
        try:
            value = _DECODER.decode(match[0])
        except json.JSONDecodeError as error:
            self.position += error.pos
            raise self._error("A backslash here starts no escape.", "Write a backslash as `\\\\`.") from None
        if not value.isascii() and _HALF_CHARACTER.search(value):
            raise self._error("This text has a `\\u` escape that is half of a character.", "Retype it.")
        return self._take(value, match[0])

    def _literal(self) -> Text:
        match = _WORD.match(self.text, self.position)
        word = match[0] if match else ""
        if word in _NOTHING:
            return self._take("", word)
        if not _LITERAL.fullmatch(word):
            message = f"`{word[:40]}` is not a JSON value." if word else "A value is missing here."
            raise self._error(message, _IN_QUOTES)
        return self._take(word, word)

    def _take(self, value: str, raw: str) -> Text:
        if len(value) > limits.FIELD_CHARACTERS:
            raise self._over(f"{limits.FIELD_CHARACTERS:,} characters in one value")
        text = Text(value, self._here(len(raw)), None if raw == value else raw)
        self.position += len(raw)
        return text
