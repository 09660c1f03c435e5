"""Reads XLSX cell by cell, with what values alone do not tell: formats, errors and formulas."""

import re
from functools import partial
from zipfile import ZipFile

from cardgen import limits
from cardgen.diagnostics import Span
from cardgen.read.sheet import (
    CellBudget,
    Merge,
    Picture,
    Sheet,
    SheetLoader,
    StyledRun,
    column_index,
    style_tags,
    too_long,
)
from cardgen.read.workbooks.number_formats import BUILT_IN, put_number, put_text
from cardgen.read.workbooks.xlsx_package import Package
from cardgen.read.workbooks.xlsx_pictures import cell_pictures, read_drawing
from cardgen.read.workbooks.xml_stream import Attributes, XmlWalker

_ADDRESS = re.compile(r"\$?([A-Za-z]{1,3})\$?([0-9]{1,7})")
_ESCAPE = re.compile(r"_x(00[0-9A-Fa-f]{2})_")
_NUMBER = re.compile(r"\s*[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?\s*")
_TRUE = ("1", "true")


def xlsx_sheets(archive: ZipFile, file: str) -> list[SheetLoader]:
    book = _Book(Package(archive, file))
    return [
        SheetLoader(name, hidden, partial(book.load, name, book.links[link].path))
        for name, hidden, link in book.sheets
        if link and book.links[link].kind == "worksheet"
    ]


class _Book(XmlWalker):
    """Reads the parts that all sheets share: their list, the strings, the fonts and the number formats."""

    def __init__(self, package: Package) -> None:
        super().__init__(package.file)
        self.package, self.budget = package, CellBudget(package.file)
        self.sheets: list[tuple[str, bool, str]] = []
        self.codes = dict(BUILT_IN)
        self.formats: list[tuple[str, int]] = []  # each cell style's number format and font
        self.fonts: list[set[str]] = []
        self.from_1904 = self.in_cell_styles = self.in_fonts = False
        main = min((name for name in package.names if name.endswith("workbook.xml")), key=len)
        package.walk(self, main)
        self.links = package.links(main)
        shared = dict(self.links.values())
        if shared.get("styles") in package.names:
            package.walk(self, shared["styles"])
        self.strings = _Strings(self.file)
        if shared.get("sharedStrings") in package.names:
            package.walk(self.strings, shared["sharedStrings"])
        self.cell_pictures = cell_pictures(package, shared)

    def style(self, index: int) -> tuple[str, str]:
        """Returns a cell style's number format, and its font's tags."""
        code, font = self.formats[index] if 0 <= index < len(self.formats) else ("", 0)
        return code, _tags(self.fonts[font]) if 0 <= font < len(self.fonts) else ""

    def end(self, name: str) -> None:
        self.in_fonts &= name != "fonts"

    def start(self, name: str, attributes: Attributes) -> None:
        if name == "sheet":
            link = {key.rpartition(":")[2]: value for key, value in attributes.items()}.get("id", "")
            self.sheets.append((attributes["name"], attributes.get("state", "visible") != "visible", link))
        elif name == "workbookPr":
            self.from_1904 |= attributes.get("date1904") in _TRUE
        elif name == "numFmt" and not self.formats:
            self.codes[int(attributes["numFmtId"])] = attributes.get("formatCode", "")
        elif name in ("cellXfs", "cellStyleXfs"):
            self.in_cell_styles = name == "cellXfs"
        elif name == "xf" and self.in_cell_styles:
            code = self.codes.get(int(attributes.get("numFmtId", 0)), "")
            self.formats.append((code, int(attributes.get("fontId", 0))))
        elif name == "fonts":
            self.in_fonts = True
        elif name == "font" and self.in_fonts:
            self.fonts.append(set())
        elif self.in_fonts and self.fonts and _is_on(name, attributes):
            self.fonts[-1].add(name)

    def load(self, name: str, path: str) -> Sheet:
        sheet = Sheet(self.file, name)
        self.package.walk(_Cells(self, sheet), path)
        for kind, part in self.package.links(path).values():
            if kind == "comments":
                notes = self.package.tree(part).descendants("comment")
                sheet.comments += [sheet.span(*_address(note.attributes["ref"])) for note in notes]
            elif kind == "drawing":
                read_drawing(self.package, part, sheet)
        return sheet


def _is_on(name: str, attributes: Attributes) -> bool:
    return name in ("b", "i", "strike") and attributes.get("val", "1") in _TRUE


def _tags(font: set[str]) -> str:
    return style_tags("b" in font, "i" in font, "strike" in font) if font else ""


class _Strings(XmlWalker):
    """Reads the table of strings that cells share. `runs` has those that are styled in parts."""

    def __init__(self, file: str) -> None:
        super().__init__(file)
        self.all: list[str] = []
        self.runs: dict[int, list[StyledRun]] = {}
        self.budget = CellBudget(file)
        self.phonetic = False  # a reading aid for Japanese, which is no part of the text
        self.font: set[str] | None = None
        self.read: list[StyledRun] = []
        self.length = 0

    def start(self, name: str, attributes: Attributes) -> None:
        self.phonetic |= name == "rPh"
        self.keeping = name in ("t", "v") and not self.phonetic
        if name == "rPr":
            self.font = set()
        elif self.font is not None and _is_on(name, attributes):
            self.font.add(name)

    def end(self, name: str) -> None:
        self.keeping = False
        if name == "t" and self.text:
            self.length += len(self.text)
            if self.length > limits.FIELD_CHARACTERS:
                raise too_long(self.place())
            self.read.append(StyledRun(self.take_text(), None if self.font is None else _tags(self.font)))
        elif name == "r":
            self.font = None
        elif name == "rPh":
            self.phonetic = False
        elif name == "si":
            self.budget.spend(len(self.read) or 1, self.length)
            runs = self.take_runs()
            if any(run.style is not None for run in runs):
                self.runs[len(self.all)] = runs
            self.all.append("".join(run.text for run in runs))

    def take_text(self) -> str:
        text, self.text = self.text, ""
        return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text

    def take_runs(self) -> list[StyledRun]:
        runs, self.read, self.length = self.read, [], 0
        return runs


class _Cells(_Strings):
    """Reads one sheet's cells."""

    def __init__(self, book: _Book, sheet: Sheet) -> None:
        super().__init__(book.file)
        self.book, self.sheet = book, sheet
        self.row, self.column = 0, -1
        self.cell: Attributes = {}
        self.formula, self.value = False, ""

    def place(self) -> Span:
        return self.sheet.span(max(self.row, 1), max(self.column, 0))

    def start(self, name: str, attributes: Attributes) -> None:
        super().start(name, attributes)
        if name == "c":
            self.cell, self.formula, self.value = attributes, False, ""
            self.row, self.column = (
                _address(attributes["r"]) if "r" in attributes else (self.row, self.column + 1)
            )
        elif name == "f":
            self.formula = True
        elif name == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), -1
            if attributes.get("hidden") in _TRUE:
                self.sheet.hidden_rows.add(self.row)
            if "ht" in attributes:
                self.sheet.row_heights[self.row] = float(attributes["ht"])
        elif name == "sheetFormatPr":
            self.sheet.row_heights[0] = float(attributes.get("defaultRowHeight", 15))
        elif name == "mergeCell":
            first, _, last = attributes["ref"].partition(":")
            self.book.budget.spend(1)
            self.sheet.merges.append(Merge(*_address(first), *_address(last or first)))

    def end(self, name: str) -> None:
        super().end(name)
        if name == "v":
            self.value = self.take_text()
        elif name == "c" and (part := self.book.cell_pictures.get(self.cell.get("vm", ""))) is not None:
            self.sheet.pictures.append(
                Picture(self.row, self.column, partial(self.book.package.content, part))
            )
        elif name == "c":
            self._put(self.cell.get("t", "n"), self.take_runs())

    def _put(self, kind: str, runs: list[StyledRun]) -> None:
        """Adds the cell that has just ended. Some writers give both a stored value and an inline string."""
        value, row, column = self.value, self.row, self.column
        if runs and (kind == "inlineStr" or not value):
            kind, value = "str", "".join(run.text for run in runs)
        else:
            runs = []
        if not value.strip():
            if self.formula and kind not in ("str", "inlineStr"):  # a formula may give empty text
                self.sheet.uncalculated.add(self.sheet.put(row, column, "="))
            return
        code, style = self.book.style(int(self.cell.get("s", 0)))
        if kind == "n" and _NUMBER.fullmatch(value):
            put_number(self.sheet, row, column, float(value), code, self.book.from_1904)
        elif kind == "b":
            self.sheet.put(row, column, "TRUE" if value in _TRUE else "FALSE")
        elif kind == "d":
            self.sheet.dates.add(self.sheet.put(row, column, value.partition("T00:00:00")[0]))
        elif kind == "e":
            self.sheet.put(row, column, value)
        else:
            if kind == "s":
                runs, value = self.book.strings.runs.get(int(value), []), self.book.strings.all[int(value)]
            span = put_text(self.sheet, row, column, value, code)
            if runs or style:
                self.sheet.set_style(span, runs or [StyledRun(value)], style)
        self.book.budget.spend(len(runs) or 1, len(value))


def _address(name: str) -> tuple[int, int]:
    if not (match := _ADDRESS.fullmatch(name)):
        raise ValueError(f"{name} is not a cell")
    return int(match[2]), column_index(match[1])
