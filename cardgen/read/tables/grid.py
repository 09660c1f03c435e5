"""What every format is read into: rows that hold only their filled cells."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from cardgen import codes, limits
from cardgen.diagnostics import CardgenError, Span, failure
from cardgen.model.tree import Text
from cardgen.read.encoding import composed

_WIDEST_SPREADSHEET = 16_384  # a header may name them all, over few filled columns
_LINE_END = re.compile(r"\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_NUMERIC = re.compile(r"[-+−$€£]?\s?\d[\d.,\s]*(?:[eE][-+]?\d+)?[%$€£]?")


class Row(NamedTuple):
    """`number` counts from 1 and the keys of `cells` from 0. `typed` is a text row's count of cells."""

    number: int
    cells: dict[int, Text]
    typed: int = 0

    @property
    def first(self) -> Text:
        return next(iter(self.cells.values()))


class Merge(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int


@dataclass
class Sheet:
    """`remarks` gathers what was assumed. `stored` holds the numbers behind formatted cells."""

    file: str
    name: str = ""
    delimiter: str = ""
    rows: list[Row] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    merges: list[Merge] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    stored: dict[Span, str] = field(default_factory=dict)
    dates: set[Span] = field(default_factory=set)
    uncalculated: set[Span] = field(default_factory=set)

    def add(self, row: Row) -> None:
        if len(self.rows) > limits.COPIES:
            message = f"The table has more rows than the limit of {limits.COPIES:,}."
            raise failure(codes.OVER_LIMIT, message, Span(self.file), "Split it.")
        self.rows.append(row)

    def fill(self, cells: dict[int, Text], column: int, value: Text) -> None:
        if len(cells) > _WIDEST_SPREADSHEET:
            raise too_wide(value.span)
        cells[column] = value

    def put(self, row: int, column: int, value: str) -> Span:
        """Adds a workbook's cell, unless it is blank."""
        span = Span(self.file, row, column + 1)
        if value := tidy(value, span):
            if not self.rows or self.rows[-1].number != row:
                self.add(Row(row, {}))
            self.fill(self.rows[-1].cells, column, Text(value, span, ""))
        return span

    def cell_name(self, row: int, column: int) -> str:
        return f"Cell {letters(column)}{row}{self._of_sheet}"

    def row_name(self, row: int) -> str:
        return f"Row {row}{self._of_sheet}"

    @property
    def _of_sheet(self) -> str:
        return f" of sheet `{self.name}`" if self.name else ""


class Tab(NamedTuple):
    """A workbook's sheet, which is read only when asked for."""

    name: str
    hidden: bool
    load: Callable[[], Sheet]


class Budget:
    """Counts a file's cells and characters, every repeat included, and refuses it past the limits."""

    def __init__(self, file: str) -> None:
        self.file, self.cells, self.characters = file, 0, 0

    def spend(self, cells: int, characters: int = 0) -> None:
        self.cells += cells
        self.characters += characters
        if self.cells > limits.NODES or self.characters > limits.FILE_BYTES:
            message = (
                f"The table holds more than the limit of {limits.NODES:,} cells or "
                f"{limits.FILE_BYTES:,} characters."
            )
            raise failure(
                codes.OVER_LIMIT, message, Span(self.file), "Keep only the cards in it, or split it."
            )


def too_wide(span: Span) -> CardgenError:
    message = f"The cards have more fields than the limit of {limits.COLUMNS:,}."
    return failure(codes.OVER_LIMIT, message, span, "Give each card a row, and each field a column.")


def too_long(span: Span) -> CardgenError:
    message = f"A value is longer than the limit of {limits.FIELD_CHARACTERS:,} characters."
    return failure(codes.OVER_LIMIT, message, span, "Shorten it, or look for a quote that is never closed.")


def tidy(value: str, span: Span) -> str:
    """A value without what its author cannot see: outer spaces, odd line ends, detached accents."""
    if len(value) > limits.FIELD_CHARACTERS:
        raise too_long(span)
    if not value.isprintable():
        value = _LINE_END.sub("\n", value).replace("\ufeff", "").replace("\u200b", "")
    return composed(value).strip()


def is_numeric(value: str) -> bool:
    return bool(_NUMERIC.fullmatch(value))


def letters(column: int) -> str:
    """0 is A, and 26 is AA."""
    before, last = divmod(column, 26)
    return (letters(before - 1) if before else "") + chr(ord("A") + last)


def column_at(name: str) -> int:
    """The reverse of `letters`."""
    number = 0
    for letter in name.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def brief(value: str) -> str:
    """A value as a message quotes it."""
    line = " ".join(value[:200].split())
    return f"`{line if len(line) <= 40 else line[:39] + '…'}`"


def listed(items: Iterable[object], most: int = 8) -> str:
    shown = [str(item) for item in islice(items, most + 1)]
    return ", ".join(shown[:most]) + (" and more" if len(shown) > most else "")


def stating(option: str, value: str) -> str:
    """How an option is given, for a hint."""
    return f"`--{option} {value}` (`{option}: {value}` under `include:`)"


def stating_column(role: str, column: str) -> str:
    return f"`--column {role}={column}` (`columns: {{{role}: {column}}}` under `include:`)"
