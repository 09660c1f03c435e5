"""The `Sheet` that every table format is read into, and helpers for messages about it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from cardgen import codes, limits
from cardgen.diagnostics import CardgenError, Span, column_letters, failure
from cardgen.model.tree import Text
from cardgen.read.encoding import compose_accents

_WIDEST_SPREADSHEET = 16_384  # a header may name them all, over few filled columns
_LINE_END = re.compile(r"\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\0\ufeff\u200b]")  # the first is a terminal's colour code
_NUMERIC = re.compile(r"[-+−$€£]?\s?\d[\d.,\s]*(?:[eE][-+]?\d+)?[%$€£]?")


class Row(NamedTuple):
    """A row that holds something, with only its filled cells.

    `number` counts from 1 and the keys of `cells` from 0. `typed` is how many cells a CSV row has, empty ones
    included.
    """

    number: int
    cells: dict[int, Text]
    typed: int = 0

    @property
    def first(self) -> Text:
        return next(iter(self.cells.values()))


class Merge(NamedTuple):
    """A block of merged cells. Rows count from 1 and columns from 0."""

    top: int
    left: int
    bottom: int
    right: int


class StyledRun(NamedTuple):
    """A stretch of a cell's text. `style` holds the tags `b`, `i` and `s`; None means the cell's own."""

    text: str
    style: str | None = None


class Picture(NamedTuple):
    """A picture at the cell of its top left corner. `below_top` and `height` are in points."""

    row: int
    column: int
    content: Callable[[], bytes]
    below_top: float = 0
    height: float = 0
    anchored: bool = True


@dataclass
class Sheet:
    """A table's cells, and what its file says about them.

    `assumptions` gathers sentences for the `table-read` note. `folder` is the game's folder.
    """

    file: str
    name: str = ""
    delimiter: str = ""
    folder: Path = Path()
    rows: list[Row] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)
    merges: list[Merge] = field(default_factory=list)
    ignored: set[int] = field(default_factory=set)  # columns, as the user says
    unread: set[str] = field(default_factory=set)  # keys beside the cards, which may be ignored too
    hidden_rows: set[int] = field(default_factory=set)
    stored: dict[Span, str] = field(default_factory=dict)  # the number behind a formatted cell
    dates: set[Span] = field(default_factory=set)
    uncalculated: set[Span] = field(default_factory=set)
    unknown_formats: dict[Span, str] = field(default_factory=dict)
    hidden_by_format: set[Span] = field(default_factory=set)
    signs_added: set[Span] = field(default_factory=set)  # negatives that the sheet shows only by colour
    comments: list[Span] = field(default_factory=list)
    text_boxes: list[Span] = field(default_factory=list)
    styled: dict[Span, tuple[StyledRun, ...]] = field(default_factory=dict)
    pictures: list[Picture] = field(default_factory=list)
    picture_columns: set[int] = field(default_factory=set)
    row_heights: dict[int, float] = field(default_factory=dict)  # in points; that of row 0 is the default

    def row_height(self, row: int) -> float:
        return self.row_heights.get(row) or self.row_heights.get(0, 15)

    def set_style(self, span: Span, runs: Iterable[StyledRun], cell_style: str) -> None:
        """Records a text cell's runs, if any of them is bold, italic or struck through."""
        resolved = tuple(StyledRun(text, cell_style if style is None else style) for text, style in runs)
        if any(run.style for run in resolved):
            self.styled[span] = resolved

    def style_of(self, cell: Text) -> str:
        """Returns the style that the whole of a cell has, if it has only one."""
        styles = {run.style or "" for run in self.styled.get(cell.span, ()) if run.text.strip()}
        return styles.pop() if len(styles) == 1 else ""

    def span(self, row: int = 1, column: int = 0) -> Span:
        return Span(self.file, row, column + 1, sheet=self.name)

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
        span = self.span(row, column)
        if value := clean_value(value, span):
            if not self.rows or self.rows[-1].number != row:
                self.add(Row(row, {}))
            self.fill(self.rows[-1].cells, column, Text(value, span, ""))
        return span

    def cell_name(self, row: int, column: int) -> str:
        return f"Cell {column_letters(column)}{row}{self._of_sheet}"

    def row_name(self, row: int) -> str:
        return f"Row {row}{self._of_sheet}"

    @property
    def _of_sheet(self) -> str:
        return f" of sheet `{self.name}`" if self.name else ""


class SheetLoader(NamedTuple):
    """A workbook's sheet, which is read only when asked for."""

    name: str
    hidden: bool
    load: Callable[[], Sheet]


class CellBudget:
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


def clean_value(value: str, span: Span) -> str:
    """Removes what a value's author cannot see: outer spaces, odd line ends, detached accents."""
    if len(value) > limits.FIELD_CHARACTERS:
        raise too_long(span)
    if not value.isprintable():
        value = _INVISIBLE.sub("", _LINE_END.sub("\n", value))
    return compose_accents(value).strip()


def style_tags(bold: object, italic: object, struck: object) -> str:
    """Returns the `style` of a `StyledRun`."""
    return "b" * bool(bold) + "i" * bool(italic) + "s" * bool(struck)


def is_numeric(value: str) -> bool:
    return bool(_NUMERIC.fullmatch(value))


def column_index(name: str) -> int:
    """Turns a column's letters into its index: A is 0."""
    number = 0
    for letter in name.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def quote_value(value: str) -> str:
    """Shortens a value and puts it in backticks, for a message."""
    line = " ".join(value[:200].split())
    return f"`{line if len(line) <= 40 else line[:39] + '…'}`"


def comma_list(items: Iterable[object], most: int = 8) -> str:
    """Lists the first few items, for a message."""
    shown = [str(item) for item in islice(items, most + 1)]
    return ", ".join(shown[:most]) + (" and more" if len(shown) > most else "")


def row_list(numbers: Iterable[int]) -> str:
    """Names every one of these rows, for a message: `row 4`, or `rows 2, 3, 7-12`."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] + 1 == number:
            runs[-1].append(number)
        else:
            runs.append([number])
    parts = [f"{run[0]}-{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs]
    return f"row{'s' * (sum(map(len, runs)) > 1)} {', '.join(parts)}"


def cell_list(spans: Iterable[Span]) -> str:
    """Names the first few of a workbook's cells, for a message."""
    return comma_list((f"{column_letters(span.column - 1)}{span.line}" for span in spans), 20)


def option_usage(option: str, value: str) -> str:
    """Shows how to give a table option as a flag and as a key, for a hint."""
    return f"`--{option} {value}` (`{option}: {value}` under `include:`)"


def column_usage(role: str, column: str) -> str:
    """Shows how to give a column its role, for a hint."""
    return f"`--column {role}={column}` (`columns: {{{role}: {column}}}` under `include:`)"
