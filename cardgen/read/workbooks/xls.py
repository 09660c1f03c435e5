"""Reads the XLS files of Excel 97 to 2003, through xlrd."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from io import StringIO
from typing import Any

import xlrd

from cardgen.diagnostics import CardgenError
from cardgen.read.sheet import CellBudget, Merge, Sheet, SheetLoader, StyledRun, style_tags
from cardgen.read.workbooks.number_formats import BUILT_IN, put_number, put_text


def xls_sheets(data: bytes, file: str) -> list[SheetLoader]:
    with _as_value_error():
        _refuse_loops(xlrd.compdoc.CompDoc(data, logfile=StringIO()))
        book = xlrd.open_workbook(
            file_contents=data, logfile=StringIO(), formatting_info=True, ragged_rows=True, on_demand=True
        )
        budget = CellBudget(file)
        has_pictures = b"\x89PNG\r\n" in data or b"\xff\xd8\xff\xe0" in data
        # The public `visibility` of a sheet would load the sheet.
        return [
            SheetLoader(
                name, bool(book._sheet_visibility[index]), partial(_load, book, index, budget, has_pictures)
            )
            for index, name in enumerate(book.sheet_names())
        ]


@contextmanager
def _as_value_error() -> Iterator[None]:
    """Turns the many exceptions with which xlrd meets a damaged file into one."""
    try:
        yield
    except CardgenError:
        raise
    except Exception as error:
        raise ValueError("damaged XLS") from error


def _refuse_loops(container: Any) -> None:
    """Refuses a small stream whose sectors form a loop, which xlrd would follow for ever."""
    for entry in container.dirlist:
        if entry.name.lower() in ("workbook", "book") and entry.tot_size < container.min_size_std_stream:
            sector, seen = entry.first_SID, set()
            while sector >= 0:
                if sector in seen:
                    raise ValueError("the sectors form a loop")
                seen.add(sector)
                sector = container.SSAT[sector]


def _load(book: Any, index: int, budget: CellBudget, has_pictures: bool) -> Sheet:
    with _as_value_error():
        source = book.sheet_by_index(index)
        sheet = Sheet(budget.file, source.name)
        for row in range(source.nrows):
            for column, kind in enumerate(source.row_types(row)):
                if kind not in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
                    cell = source.cell(row, column)
                    budget.spend(1, len(str(cell.value)))
                    _put(sheet, row + 1, column, cell, book)
                    if kind == xlrd.XL_CELL_TEXT:
                        changes = source.rich_text_runlist_map.get((row, column), [])
                        sheet.set_style(sheet.span(row + 1, column), _runs(cell, changes, book), "")
        sheet.merges = [Merge(top + 1, left, end, right - 1) for top, end, left, right in source.merged_cells]
        sheet.hidden_rows = {row + 1 for row, info in source.rowinfo_map.items() if info.hidden}
        sheet.comments = [sheet.span(row + 1, column) for row, column in source.cell_note_map]
        if has_pictures:
            sheet.assumptions.append("The pictures in an XLS file are not read: save it as XLSX.")
        book.unload_sheet(index)
        return sheet


def _runs(cell: Any, changes: list[tuple[int, int]], book: Any) -> Iterator[StyledRun]:
    """Splits a cell's text at the offsets where its font changes."""
    starts = [(0, book.xf_list[cell.xf_index].font_index), *changes]
    for (start, index), end in zip(starts, [*(offset for offset, _ in changes), None], strict=True):
        font = book.font_list[index] if index < len(book.font_list) else None
        style = style_tags(font.weight >= 700, font.italic, font.struck_out) if font else ""
        yield StyledRun(cell.value[start:end], style)


def _put(sheet: Sheet, row: int, column: int, cell: Any, book: Any) -> None:
    key = book.xf_list[cell.xf_index].format_key
    code = BUILT_IN.get(key) or book.format_map[key].format_str or ""
    if cell.ctype == xlrd.XL_CELL_TEXT:
        put_text(sheet, row, column, cell.value, code)
    elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
        sheet.put(row, column, "TRUE" if cell.value else "FALSE")
    elif cell.ctype == xlrd.XL_CELL_ERROR:
        sheet.put(row, column, xlrd.error_text_from_code[cell.value])
    else:
        put_number(sheet, row, column, cell.value, code, bool(book.datemode))
