"""Reads XLSX cell by cell, with what values alone do not tell: formats, errors and formulas."""

import re
from functools import partial
from zipfile import ZipFile

from cardgen.diagnostics import Span
from cardgen.read.sheet import CellBudget, Merge, Sheet, SheetLoader, column_index
from cardgen.read.workbooks.number_formats import BUILT_IN, put_number, put_text
from cardgen.read.workbooks.xlsx_package import Package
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
    """Reads the parts that all sheets share: their list, the strings and the number formats."""

    def __init__(self, package: Package) -> None:
        super().__init__(package.file)
        self.package, self.budget = package, CellBudget(package.file)
        self.sheets: list[tuple[str, bool, str]] = []
        self.codes = dict(BUILT_IN)
        self.formats: list[str] = []
        self.from_1904 = self.in_cell_styles = False
        main = min((name for name in package.names if name.endswith("workbook.xml")), key=len)
        package.walk(self, main)
        self.links = package.links(main)
        shared = dict(self.links.values())
        if shared.get("styles") in package.names:
            package.walk(self, shared["styles"])
        self.strings = _Strings(self.file)
        if shared.get("sharedStrings") in package.names:
            package.walk(self.strings, shared["sharedStrings"])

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
            self.formats.append(self.codes.get(int(attributes.get("numFmtId", 0)), ""))

    def load(self, name: str, path: str) -> Sheet:
        sheet = Sheet(self.file, name)
        self.package.walk(_Cells(self, sheet), path)
        for kind, part in self.package.links(path).values():
            if kind == "comments":
                notes = self.package.tree(part).descendants("comment")
                sheet.comments += [sheet.span(*_address(note.attributes["ref"])) for note in notes]
            elif kind == "drawing":
                drawing = self.package.tree(part)
                for anchor in drawing.descendants("twoCellAnchor", "oneCellAnchor", "absoluteAnchor"):
                    row, column = (int(anchor.first(axis).text or 0) for axis in ("row", "col"))
                    if any(text.text.strip() for text in anchor.descendants("t")):
                        sheet.text_boxes.append(sheet.span(row + 1, column))
                if drawing.first("pic").name:
                    sheet.assumptions.append("Pictures placed on a sheet are not read.")
        return sheet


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
        self.formula, self.value, self.before_value = False, "", ""

    def place(self) -> Span:
        return self.sheet.span(max(self.row, 1), max(self.column, 0))

    def start(self, name: str, attributes: Attributes) -> None:
        super().start(name, attributes)
        if name == "c":
            self.cell, self.formula, self.value, self.text = attributes, False, "", ""
            self.row, self.column = (
                _address(attributes["r"]) if "r" in attributes else (self.row, self.column + 1)
            )
        elif name == "v":
            self.before_value, self.text = self.text, ""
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

    def end(self, name: str) -> None:
        super().end(name)
        if name == "v":
            self.value, self.text = self.take(), self.before_value
        elif name == "c":
            self._put(self.cell.get("t", "n"), self.take())

    def _put(self, kind: str, inline: str) -> None:
        """Adds the cell that has just ended. Some writers give both a stored value and an inline string."""
        if inline and (kind == "inlineStr" or not self.value):
            kind, self.value = "str", inline
        value, row, column = self.value, self.row, self.column
        if not value.strip():
            if self.formula and kind not in ("str", "inlineStr"):  # a formula may give empty text
                self.sheet.uncalculated.add(self.sheet.put(row, column, "="))
            return
        style, formats = int(self.cell.get("s", 0)), self.book.formats
        code = formats[style] if 0 <= style < len(formats) else ""
        if kind == "n" and _NUMBER.fullmatch(value):
            put_number(self.sheet, row, column, float(value), code, self.book.from_1904)
        elif kind == "b":
            self.sheet.put(row, column, "TRUE" if value in _TRUE else "FALSE")
        elif kind == "d":
            self.sheet.dates.add(self.sheet.put(row, column, value.partition("T00:00:00")[0]))
        elif kind == "e":
            self.sheet.put(row, column, value)
        else:
            value = self.book.strings.all[int(value)] if kind == "s" else value
            put_text(self.sheet, row, column, value, code)
        self.book.budget.spend(1, len(value))


def _address(name: str) -> tuple[int, int]:
    if not (match := _ADDRESS.fullmatch(name)):
        raise ValueError(f"{name} is not a cell")
    return int(match[2]), column_index(match[1])
