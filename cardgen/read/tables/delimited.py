"""Reads CSV and TSV. The standard library's reader gives no places, and lets a stray quote swallow rows."""

import csv
import re
from collections import Counter
from contextlib import suppress
from io import StringIO
from itertools import islice, pairwise, product

from cardgen import codes, limits
from cardgen.diagnostics import Report, Span, failure
from cardgen.model.tree import Text
from cardgen.read.encoding import strip_code_fence
from cardgen.read.headings import known_roles
from cardgen.read.sheet import CellBudget, Row, Sheet, clean_value, option_usage, too_long

_NAMES = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "pipe", " ": "space"}
_SPELLINGS = {name: character for character, name in _NAMES.items()} | {"\\t": "\t"}
_GUESSES = "\t;,|"
_SEP_LINE = re.compile(r'"?sep=([^\n"\w])"?[,;\t ]*(?=\n)', re.IGNORECASE)
_EMPTY_LINES = re.compile(r"\n+")
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')
_QUOTING = 'Put the whole cell in quotes, and double each quote inside it: `"Say ""stop"", then draw"`.'


def read_delimited(text: str, file: str, stated: Text, report: Report) -> Sheet:
    text = strip_code_fence(text)
    declared = _SEP_LINE.match(text)
    if stated:
        delimiter = _character(stated, file)
    else:
        delimiter = declared[1] if declared else _guess(text, "," if file.lower().endswith(".csv") else "\t")
    sheet = Sheet(file, delimiter=delimiter)
    sheet.assumptions.append(f"Delimiter: {_NAMES.get(delimiter, f'`{delimiter}`')}.")
    _Scanner(text[declared.end() :] if declared else text, sheet, report).scan()
    return sheet


def has_headings(text: str) -> bool:
    """Tells whether a text starts as a table does: usual headings over a row as wide."""
    lines = [line for line in text[: 2**16].split("\n") if line.strip()][:6]
    for (line, below), delimiter in product(pairwise(lines), "\t;,"):
        roles = known_roles(cell.strip('" ') for cell in line.split(delimiter))
        named = len(roles) > 1 or (delimiter == "\t" and roles == {"title"})
        if named and 0 < line.count(delimiter) <= below.count(delimiter) and not line[0].isdigit():
            return True
    return False


def _character(stated: Text, file: str) -> str:
    character = _SPELLINGS.get(stated.lower(), str(stated))
    if len(character) != 1 or character in '"\n\r':
        span = stated.span if stated.span.file else Span(file)
        hint = "Give one character, or `comma`, `semicolon` or `tab`."
        raise failure(codes.BAD_VALUE, f"The delimiter cannot be `{stated}`.", span, hint)
    return character


def _guess(text: str, otherwise: str) -> str:
    """Picks the delimiter that shows the most usual headings, else the one that gives the most even rows."""

    def score(delimiter: str) -> tuple[int, float]:
        rows: list[list[str]] = []
        with suppress(csv.Error):
            reader = csv.reader(StringIO(text[: 2**16]), delimiter=delimiter, skipinitialspace=True)
            rows += islice(filter(None, reader), 60)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        headings = max((len(known_roles(row)) for row in rows[:30] if len(row) > 1), default=0)
        evenness = max(widths.values()) / len(rows) if widths else 0
        return (headings, evenness) if headings or evenness > 0.3 else (0, 0)

    scores = {delimiter: score(delimiter) for delimiter in _GUESSES if delimiter in text}
    best = max(scores, key=scores.__getitem__, default=otherwise)
    return best if any(scores.get(best, ())) else otherwise


class _Scanner:
    """Splits text into a sheet's rows and cells, keeping each cell's line and column."""

    def __init__(self, text: str, sheet: Sheet, report: Report) -> None:
        self.text, self.sheet, self.report = text + "\n", sheet, report
        self.line, self.line_start = 1, 0
        end = re.escape(sheet.delimiter)
        gap = "" if sheet.delimiter == " " else " *+"
        self.cell = re.compile(rf'{gap}(?:("(?:[^"]++|"")*+"){gap}|([^{end}\n]*+))[{end}\n]')
        self.blanks = re.compile(rf'(?:{end}|""{end})++')
        self.filled = re.compile(rf'(?<![^{end}\n])(?!""[{end}\n])(?:"(?:[^"]++|"")*+"|[^{end}\n]++)')

    def scan(self) -> None:
        text, budget = self.text, CellBudget(self.sheet.file)
        if text.count(self.sheet.delimiter) > limits.NODES:  # count first, to refuse in little memory
            CellBudget(self.sheet.file).spend(
                sum(1 for _ in islice(self.filled.finditer(text), limits.NODES + 1))
            )
        position = number = 0
        while position < len(text):
            if empty := _EMPTY_LINES.match(text, position):
                number, self.line = number + len(empty[0]), self.line + len(empty[0])
                position = self.line_start = empty.end()
                continue
            number += 1
            cells: dict[int, Text] = {}
            column = 0
            while self.line_start == position or text[position - 1] != "\n":
                if blanks := self.blanks.match(text, position):
                    column += blanks[0].count(self.sheet.delimiter)
                    position = blanks.end()
                match = self.cell.match(text, position)
                assert match, "the text ends with a line end"
                if value := self._value(match, number, column, cells):
                    self.sheet.fill(cells, column, value)
                budget.spend(1)
                column += 1
                position = match.end()
            if cells:
                self.sheet.add(Row(number, cells, column))
            self.line, self.line_start = self.line + 1, position

    def _value(self, match: re.Match[str], row: int, column: int, before: dict[int, Text]) -> Text | None:
        start, end = match.span(1 if match.start(1) >= 0 else 2)
        if start == end:
            return None
        span = Span(self.sheet.file, self.line, start - self.line_start + 1, end - start)
        if end - start > 2 * limits.FIELD_CHARACTERS:
            raise too_long(span)
        raw = self.text[start:end]
        if match.start(1) >= 0:
            value = raw[1:-1].replace('""', '"')
            if breaks := raw.count("\n"):
                self.line, self.line_start = self.line + breaks, start + raw.rindex("\n") + 1
        else:
            value = raw
            if raw[0] == '"' and not before.get(0, "").startswith(("# ", "//")):
                self._stray_quote(raw, span, self.sheet.cell_name(row, column))
        if value.startswith('="') and (kept := _KEPT_AS_TEXT.fullmatch(value)):
            value = kept[1]
        value = clean_value(value, span)
        return Text(value, span, None if value == raw else raw)

    def _stray_quote(self, raw: str, span: Span, cell: str) -> None:
        if raw.count('"') % 2:
            message = f"{cell} opens a quote that is not closed at the cell's end."
            other = f"If the delimiter is another, state it with {option_usage('delimiter', 'semicolon')}."
            raise failure(codes.UNCLOSED_QUOTE, message, span, _QUOTING, other)
        if self.sheet.delimiter != "\t":  # tab-separated exports often quote nothing
            message = f"{cell} has quotes that are not doubled, so it was read with all of its quotes."
            self.report.warning(codes.STRAY_QUOTE, message, span, _QUOTING)
