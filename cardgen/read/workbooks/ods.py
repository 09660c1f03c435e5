"""Reads OpenDocument workbooks. A cell carries its text as shown, and equal cells or rows are stored once."""

import re
from base64 import b64decode
from bisect import bisect
from functools import partial
from typing import IO, NamedTuple
from zipfile import ZipFile

from cardgen import limits
from cardgen.diagnostics import Span
from cardgen.read.sheet import CellBudget, Merge, Picture, Sheet, SheetLoader, StyledRun, style_tags
from cardgen.read.workbooks.number_formats import stored_number
from cardgen.read.workbooks.xml_stream import Attributes, XmlWalker

# In cells. Both take a few bytes in the file, and far more in memory.
_COST_OF_A_REPEAT, _COST_OF_A_SHEET = 4, 1000
# Marks among a cell's attributes, which no file can have.
_HIDDEN, _SIGN_ADDED = "hidden by its format", "sign added"
_UNSIGNED = re.compile(r"[$€£]? ?(?=[0-9.,]*[1-9])[0-9.,]+ ?[%$€£]?")
_TEXT_PROPERTIES = {"b": "fo:font-weight", "i": "fo:font-style", "s": "style:text-line-through-style"}
_CELLS = ("table-cell", "covered-table-cell")
_NOT_CELL_TEXT = ("annotation", "frame", "shapes", "custom-shape", "tracked-changes", "dde-links")
_VALUES = ("office:string-value", "office:date-value", "office:time-value", "office:boolean-value")


class _RepeatedCell(NamedTuple):
    """A cell and how many times it stands in its row."""

    column: int
    repeats: int
    text: str
    attributes: Attributes
    styled: list[StyledRun]


def ods_sheets(content: IO[bytes], file: str, archive: ZipFile | None) -> list[SheetLoader]:
    """Lists the sheets of `content.xml` in an archive, or of a flat file."""
    book = _Book(file, archive)
    if archive and "styles.xml" in archive.namelist():
        with archive.open("styles.xml") as stream:
            _StyleReader(file, book.styles).walk(stream)
    book.walk(content)
    return [
        SheetLoader(sheet.name, style in book.styles.hidden_sheets, partial(book.load, number))
        for number, (sheet, style, _) in enumerate(book.sheets)
    ]


class _Styles:
    """What the named styles say about sheets, rows and text. It is fed every element of the file."""

    def __init__(self) -> None:
        self.hidden_sheets: set[str] = set()
        self.row_heights: dict[str, float] = {}
        self._parents: dict[str, str] = {}
        self._text: dict[str, dict[str, bool]] = {}
        self._name = ""

    def start(self, name: str, attributes: Attributes) -> None:
        if name.endswith("style"):
            self._name = attributes.get("style:name", "")
            self._parents[self._name] = attributes.get("style:parent-style-name", "")
        elif name == "table-properties" and attributes.get("table:display") == "false":
            self.hidden_sheets.add(self._name)
        elif name == "table-row-properties":
            self.row_heights[self._name] = _points(attributes.get("style:row-height", ""))
        elif name == "text-properties" and self._name:
            self._text[self._name] = {
                tag: attributes[key] not in ("normal", "none", "100", "200", "300", "400", "500")
                for tag, key in _TEXT_PROPERTIES.items()
                if key in attributes
            }

    def tags(self, names: list[str]) -> str:
        """Returns the style of text that lies in these styles, the outermost first."""
        found: dict[str, bool] = {}
        for name in reversed(names):
            for _ in range(limits.NESTING):
                if not name:
                    break
                found, name = self._text.get(name, {}) | found, self._parents.get(name, "")
        return style_tags(*map(found.get, _TEXT_PROPERTIES))


class _StyleReader(XmlWalker):
    """Reads only the styles of an XML part."""

    def __init__(self, file: str, styles: _Styles) -> None:
        super().__init__(file)
        self.styles = styles

    def start(self, name: str, attributes: Attributes) -> None:
        self.styles.start(name, attributes)


class _Book(XmlWalker):
    """Walks the whole document, and keeps each sheet's rows with their repeats unexpanded."""

    def __init__(self, file: str, archive: ZipFile | None) -> None:
        super().__init__(file)
        # Each sheet, its style, and its rows: the first one's number, their count and their cells.
        self.sheets: list[tuple[Sheet, str, list[tuple[int, int, list[_RepeatedCell]]]]] = []
        self.archive, self.styles, self.budget = archive, _Styles(), CellBudget(file)
        self.row, self.rows, self.column, self.paragraphs = 1, 1, 0, 0
        self.skipped: list[tuple[str, Attributes]] = []  # the open elements that are no part of a cell's text
        self.cell: Attributes = {}
        self.runs: list[_RepeatedCell] = []
        self.column_styles: list[tuple[int, str]] = []  # where each run of columns ends, and its cells' style
        self.row_style = ""
        self.text_styles: list[str] = []
        self.styled: list[StyledRun] = []
        self.styled_length = 0
        self.image: list[str] | None = None  # `inline_image` while a flat file's base64 is being read
        self.inline_image: list[str] = []
        self.frame_has_image = False

    def place(self) -> Span:
        return self.sheets[-1][0].span(self.row, self.column) if self.sheets else Span(self.file)

    def keep(self, text: str) -> None:
        if self.image is None:
            super().keep(text)
        else:
            self.image.append(text)

    def start(self, name: str, attributes: Attributes) -> None:
        if name in _NOT_CELL_TEXT:
            self.skipped.append((name, attributes))
        if self.skipped:
            self.keeping = False
            if self.sheets:
                self._start_drawn(name, attributes, self.sheets[-1][0])
        elif name in _CELLS:
            self.cell, self.text, self.paragraphs, self.styled, self.styled_length = attributes, "", 0, [], 0
            self.text_styles = [attributes.get("table:style-name") or self.row_style or self._column_style()]
        elif name in ("p", "h"):
            self.keeping = bool(self.sheets)
            self.keep("\n" if self.paragraphs else "")
            self.paragraphs += 1
        elif name == "span":
            self._end_run()
            self.text_styles.append(attributes.get("text:style-name", ""))
        elif name == "s":
            self.keep(" " * min(_amount(attributes, "text:c"), limits.FIELD_CHARACTERS + 1))
        elif name in ("tab", "line-break"):
            self.keep("\t" if name == "tab" else "\n")
        elif name == "table-row":
            self.rows, self.column, self.runs = _amount(attributes, "table:number-rows-repeated"), 0, []
            self.row_style, sheet = attributes.get("table:default-cell-style-name", ""), self.sheets[-1][0]
            sheet.row_heights[self.row] = self.styles.row_heights.get(
                attributes.get("table:style-name", ""), 0
            )
            if attributes.get("table:visibility", "visible") != "visible":
                sheet.hidden_rows.add(self.row)
        elif name == "table-column":
            end = self.column_styles[-1][0] if self.column_styles else 0
            end += _amount(attributes, "table:number-columns-repeated")
            self.column_styles.append((end, attributes.get("table:default-cell-style-name", "")))
        elif name == "table":
            self.budget.spend(_COST_OF_A_SHEET)
            sheet = Sheet(self.file, attributes.get("table:name", f"Sheet{len(self.sheets) + 1}"))
            self.sheets.append((sheet, attributes.get("table:style-name", ""), []))
            self.row, self.column, self.column_styles = 1, 0, []
        else:
            self.styles.start(name, attributes)

    def _column_style(self) -> str:
        index = bisect(self.column_styles, self.column, key=lambda run: run[0])
        return self.column_styles[index][1] if index < len(self.column_styles) else ""

    def _start_drawn(self, name: str, attributes: Attributes, sheet: Sheet) -> None:
        """Handles what is drawn on a sheet: comments, text boxes and pictures."""
        if name == "annotation":
            sheet.comments.append(self.place())
        elif name == "text-box":
            sheet.text_boxes.append(self.place())
        elif name == "frame":
            self.frame_has_image = False
        elif name == "object":  # a chart, whose image is only its preview
            self.frame_has_image = True
        elif name == "binary-data":
            self.image = self.inline_image
        elif name == "image" and not self.frame_has_image:  # later ones are fallbacks for the first
            self.budget.spend(_COST_OF_A_REPEAT)
            self.frame_has_image, self.inline_image, frame = True, [], self.skipped[-1][1]
            content = partial(self._image_content, attributes.get("xlink:href", ""), self.inline_image)
            below_top, height = (_points(frame.get(key, "")) for key in ("svg:y", "svg:height"))
            anchored = self.skipped[0][0] != "shapes"
            sheet.pictures.append(Picture(self.row, self.column, content, below_top, height, anchored))
        elif name == "image":
            self.inline_image = []

    def _image_content(self, path: str, inline: list[str]) -> bytes:
        if self.archive and path.removeprefix("./") in self.archive.NameToInfo:
            return self.archive.read(path.removeprefix("./"))
        return b64decode("".join(inline))

    def _end_run(self) -> None:
        if len(self.text) > self.styled_length:
            self.styled.append(StyledRun(self.text[self.styled_length :], self.styles.tags(self.text_styles)))
            self.styled_length = len(self.text)

    def end(self, name: str) -> None:
        if self.skipped:
            self.image = None
            if name in _NOT_CELL_TEXT:
                self.skipped.pop()
        elif name in ("p", "h"):
            self.keeping = False
        elif name == "span":
            self._end_run()
            del self.text_styles[-1:]
        elif name in _CELLS:
            self._end_run()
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
            styled = (
                self.styled if any(run.style for run in self.styled) and "office:value" not in cell else []
            )
            self.runs.append(_RepeatedCell(self.column, repeats, text, cell, styled))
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


def _points(length: str) -> float:
    found = re.fullmatch(r"(-?[0-9]*\.?[0-9]+)(cm|mm|in|pt)", length)
    return float(found[1]) * {"cm": 72 / 2.54, "mm": 72 / 25.4, "in": 72, "pt": 1}[found[2]] if found else 0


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
    if run.styled:
        sheet.set_style(span, run.styled, "")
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
