"""Reads OpenDocument workbooks. A cell carries its text as shown, and equal cells or rows are stored once."""

import re
from functools import partial
from typing import IO, NamedTuple

from cardgen import limits
from cardgen.diagnostics import Span
from cardgen.read.sheet import CellBudget, Merge, Sheet, SheetLoader
from cardgen.read.workbooks.number_formats import stored_number
from cardgen.read.workbooks.xml_stream import Attributes, XmlWalker

# In cells. Both take a few bytes in the file, and far more in memory.
_COST_OF_A_REPEAT, _COST_OF_A_SHEET = 4, 1000
# Marks among a cell's attributes, which no file can have.
_HIDDEN, _SIGN_ADDED = "hidden by its format", "sign added"
_UNSIGNED = re.compile(r"[$€£]? ?(?=[0-9.,]*[1-9])[0-9.,]+ ?[%$€£]?")
_CELLS = ("table-cell", "covered-table-cell")
_NOT_CELL_TEXT = ("annotation", "frame", "shapes", "custom-shape", "tracked-changes", "dde-links")
_VALUES = ("office:string-value", "office:date-value", "office:time-value", "office:boolean-value")


class _RepeatedCell(NamedTuple):
    """A cell and how many times it stands in its row."""

    column: int
    repeats: int
    text: str
    attributes: Attributes


def ods_sheets(content: IO[bytes], file: str) -> list[SheetLoader]:
    book = _Book(file)
    book.walk(content)
    return [
        SheetLoader(sheet.name, style in book.hidden_styles, partial(book.load, number))
        for number, (sheet, style, _) in enumerate(book.sheets)
    ]


class _Book(XmlWalker):
    """Walks the whole document, and keeps each sheet's rows with their repeats unexpanded."""

    def __init__(self, file: str) -> None:
        super().__init__(file)
        # Each sheet, its style, and its rows: the first one's number, their count and their cells.
        self.sheets: list[tuple[Sheet, str, list[tuple[int, int, list[_RepeatedCell]]]]] = []
        self.hidden_styles: set[str] = set()
        self.budget = CellBudget(file)
        self.style = ""
        self.row, self.rows, self.column, self.skipped_depth, self.paragraphs = 1, 1, 0, 0, 0
        self.cell: Attributes = {}
        self.runs: list[_RepeatedCell] = []

    def place(self) -> Span:
        return self.sheets[-1][0].span(self.row, self.column) if self.sheets else Span(self.file)

    def start(self, name: str, attributes: Attributes) -> None:
        self.skipped_depth += name in _NOT_CELL_TEXT
        if self.skipped_depth:
            self.keeping = False
            if name == "annotation" and self.sheets:
                self.sheets[-1][0].comments.append(self.place())
        elif name in _CELLS:
            self.cell, self.text, self.paragraphs = attributes, "", 0
        elif name in ("p", "h"):
            self.keeping = bool(self.sheets)
            self.keep("\n" if self.paragraphs else "")
            self.paragraphs += 1
        elif name == "s":
            self.keep(" " * min(_amount(attributes, "text:c"), limits.FIELD_CHARACTERS + 1))
        elif name in ("tab", "line-break"):
            self.keep("\t" if name == "tab" else "\n")
        elif name == "table-row":
            self.rows, self.column, self.runs = _amount(attributes, "table:number-rows-repeated"), 0, []
            if attributes.get("table:visibility", "visible") != "visible":
                self.sheets[-1][0].hidden_rows.add(self.row)
        elif name == "table":
            self.budget.spend(_COST_OF_A_SHEET)
            sheet = Sheet(self.file, attributes.get("table:name", f"Sheet{len(self.sheets) + 1}"))
            self.sheets.append((sheet, attributes.get("table:style-name", ""), []))
            self.row = 1
        elif name == "style":
            self.style = attributes.get("style:name", "")
        elif name == "table-properties" and attributes.get("table:display") == "false":
            self.hidden_styles.add(self.style)

    def end(self, name: str) -> None:
        if self.skipped_depth:
            self.skipped_depth -= name in _NOT_CELL_TEXT
        elif name in ("p", "h"):
            self.keeping = False
        elif name in _CELLS:
            self._end_cell(covered=name != "table-cell")
        elif name == "table-row":
            if self.runs:
                self.sheets[-1][2].append((self.row, self.rows, self.runs))
            self.row += self.rows

    def _end_cell(self, covered: bool) -> None:
        cell, repeats = self.cell, _amount(self.cell, "table:number-columns-repeated")
        text = self.text if self.paragraphs else _stored_text(cell)
        if cell.get("office:value", "").startswith("-") and _UNSIGNED.fullmatch(text):
            text, cell = f"-{text}", cell | {_SIGN_ADDED: ""}
        if not text.strip() and "office:value" in cell:
            text, cell = _stored_text(cell), cell | {_HIDDEN: ""}
        if text.strip() and not covered:
            copies = repeats * self.rows
            self.budget.spend(1 + (copies - 1) * _COST_OF_A_REPEAT, copies * len(text))
            self.runs.append(_RepeatedCell(self.column, repeats, text, cell))
            down, across = (_amount(cell, f"table:number-{way}-spanned") for way in ("rows", "columns"))
            if down * across > 1:
                merge = Merge(self.row, self.column, self.row + down - 1, self.column + across - 1)
                self.sheets[-1][0].merges.append(merge)
        self.column += repeats

    def load(self, number: int) -> Sheet:
        sheet, _, rows = self.sheets[number]
        for first, count, runs in rows:
            for row in range(first, first + count):
                for run in runs:
                    for column in range(run.column, run.column + run.repeats):
                        _record_type(sheet, sheet.put(row, column, run.text), run)
        return sheet


def _amount(attributes: Attributes, name: str) -> int:
    return min(max(int(attributes.get(name, 1)), 1), 2**31)


def _stored_text(cell: Attributes) -> str:
    """Returns the value of a cell that a program wrote without its text."""
    if "office:value" in cell:
        number = float(cell["office:value"])
        return (
            f"{stored_number(number * 100)}%"
            if cell.get("office:value-type") == "percentage"
            else stored_number(number)
        )
    uncalculated = "table:formula" in cell and cell.get("office:value-type") != "string"
    return next((cell[name] for name in _VALUES if name in cell), "=" if uncalculated else "")


def _record_type(sheet: Sheet, span: Span, run: _RepeatedCell) -> None:
    if _SIGN_ADDED in run.attributes:
        sheet.signs_added.add(span)
    if _HIDDEN in run.attributes:
        sheet.hidden_by_format.add(span)
    if run.attributes.get("office:value-type") in ("date", "time"):
        sheet.dates.add(span)
    elif "office:value" in run.attributes:
        sheet.stored[span] = stored_number(float(run.attributes["office:value"]))
    elif run.text == "=" and "table:formula" in run.attributes:
        sheet.uncalculated.add(span)
