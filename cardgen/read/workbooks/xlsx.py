"""Reads XLSX cell by cell, with what values alone do not tell: formats, errors and formulas."""

import posixpath
import re
from functools import partial
from zipfile import ZipFile

from cardgen.diagnostics import Span
from cardgen.read.tables.sheet import CellBudget, Merge, Sheet, SheetLoader, column_index
from cardgen.read.workbooks.number_formats import BUILT_IN, put_number
from cardgen.read.workbooks.xml_stream import Attributes, XmlWalker

_ADDRESS = re.compile(r"\$?([A-Za-z]{1,3})\$?([0-9]{1,7})")
_ESCAPE = re.compile(r"_x(00[0-9A-Fa-f]{2})_")
_TRUE = ("1", "true")


def xlsx_sheets(archive: ZipFile, file: str) -> list[SheetLoader]:
    book = _Book(archive, file)
    return [
        SheetLoader(name, hidden, partial(book.load, name, book.parts[link][1]))
        for name, hidden, link in book.sheets
        if book.parts[link][0] == "worksheet"
    ]


class _Book(XmlWalker):
    """The parts that all sheets share: their list, the strings and the number formats."""

    def __init__(self, archive: ZipFile, file: str) -> None:
        super().__init__(file)
        self.archive, self.budget = archive, CellBudget(file)
        self.names = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
        self.sheets: list[tuple[str, bool, str]] = []
        self.parts: dict[str, tuple[str, str]] = {}
        self.codes = dict(BUILT_IN)
        self.formats: list[str] = []
        self.from_1904 = self.in_cell_styles = False
        main = min((name for name in self.names if name.endswith("workbook.xml")), key=len)
        self.folder, leaf = posixpath.split(main)
        for path in (main, posixpath.join(self.folder, "_rels", leaf + ".rels")):
            self.read(self, path)
        shared = dict(self.parts.values())
        if shared.get("styles") in self.names:
            self.read(self, shared["styles"])
        self.strings = _Strings(file)
        if shared.get("sharedStrings") in self.names:
            self.read(self.strings, shared["sharedStrings"])

    def read(self, walker: XmlWalker, path: str) -> None:
        with self.archive.open(self.names[path]) as stream:
            walker.walk(stream)

    def start(self, name: str, attributes: Attributes) -> None:
        if name == "sheet":
            link = {key.rpartition(":")[2]: value for key, value in attributes.items()}["id"]
            self.sheets.append((attributes["name"], attributes.get("state", "visible") != "visible", link))
        elif name == "workbookPr":
            self.from_1904 |= attributes.get("date1904") in _TRUE
        elif name == "Relationship":
            path = posixpath.normpath(posixpath.join("/", self.folder, attributes["Target"].lower()))
            self.parts[attributes["Id"]] = (attributes["Type"].rpartition("/")[2], path.lstrip("/"))
        elif name == "numFmt" and not self.formats:
            self.codes[int(attributes["numFmtId"])] = attributes.get("formatCode", "")
        elif name in ("cellXfs", "cellStyleXfs"):
            self.in_cell_styles = name == "cellXfs"
        elif name == "xf" and self.in_cell_styles:
            self.formats.append(self.codes.get(int(attributes.get("numFmtId", 0)), ""))

    def load(self, name: str, path: str) -> Sheet:
        cells = _Cells(self, Sheet(self.file, name))
        self.read(cells, path)
        if cells.drawn_on and any("/media/" in name for name in self.names):
            cells.sheet.assumptions.append(
                "Pictures placed on a sheet are not read: name their files in a column."
            )
        return cells.sheet


class _Strings(XmlWalker):
    """Reads the table of strings that cells share."""

    def __init__(self, file: str) -> None:
        super().__init__(file)
        self.all: list[str] = []
        self.budget = CellBudget(file)
        self.phonetic = False  # a reading aid for Japanese, which is no part of the text

    def start(self, name: str, attributes: Attributes) -> None:
        self.phonetic |= name == "rPh"
        self.keeping = name in ("t", "v") and not self.phonetic

    def end(self, name: str) -> None:
        self.keeping = False
        if name == "rPh":
            self.phonetic = False
        elif name == "si":
            self.budget.spend(1, len(self.text))
            self.all.append(self.take())

    def take(self) -> str:
        text, self.text = self.text, ""
        return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text


class _Cells(_Strings):
    """Reads one sheet's cells."""

    def __init__(self, book: _Book, sheet: Sheet) -> None:
        super().__init__(book.file)
        self.book, self.sheet = book, sheet
        self.row, self.column = 0, -1
        self.cell: Attributes = {}
        self.formula = self.drawn_on = False

    def place(self) -> Span:
        return Span(self.file, max(self.row, 1), max(self.column + 1, 1))

    def start(self, name: str, attributes: Attributes) -> None:
        super().start(name, attributes)
        if name == "c":
            self.cell, self.formula = attributes, False
            self.row, self.column = (
                _address(attributes["r"]) if "r" in attributes else (self.row, self.column + 1)
            )
        elif name == "f":
            self.formula = True
        elif name == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), -1
            if attributes.get("hidden") in _TRUE:
                self.sheet.hidden_rows.add(self.row)
        elif name == "mergeCell":
            first, _, last = attributes["ref"].partition(":")
            self.book.budget.spend(1)
            self.sheet.merges.append(Merge(*_address(first), *_address(last or first)))
        elif name == "drawing":
            self.drawn_on = True

    def end(self, name: str) -> None:
        super().end(name)
        if name != "c":
            return
        kind, value = self.cell.get("t", "n"), self.take()
        if not value:
            if self.formula and kind != "str":  # a formula may give empty text
                self.sheet.uncalculated.add(self.sheet.put(self.row, self.column, "="))
            return
        if kind == "n":
            style, formats = int(self.cell.get("s", 0)), self.book.formats
            code = formats[style] if 0 <= style < len(formats) else ""
            put_number(self.sheet, self.row, self.column, float(value), code, self.book.from_1904)
        else:
            if kind == "s":
                value = self.book.strings.all[int(value)]
            elif kind == "b":
                value = "TRUE" if value in _TRUE else "FALSE"
            elif kind == "d":
                value = value.partition("T00:00:00")[0]
                self.sheet.dates.add(self.place())
            self.sheet.put(self.row, self.column, value)
        self.book.budget.spend(1, len(value))


def _address(name: str) -> tuple[int, int]:
    if not (match := _ADDRESS.fullmatch(name)):
        raise ValueError(f"{name} is not a cell")
    return int(match[2]), column_index(match[1])
