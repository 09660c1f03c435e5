"""Reads cards from a table.

The steps are: `formats` (bytes to a `Sheet`), `header`, `rows` (which rows are cards), `columns` (what each
column means) and `cards`.
"""

from pathlib import Path

from cardgen import files
from cardgen.diagnostics import CardgenError, Report
from cardgen.model.options import TableOptions
from cardgen.model.tree import Seq
from cardgen.read.ignored import outside_ignored
from cardgen.read.tables.cards import sheet_cards
from cardgen.read.tables.formats import TEXT_SUFFIXES, WORKBOOK_SUFFIXES, open_sheet

SUFFIXES = (*TEXT_SUFFIXES, *WORKBOOK_SUFFIXES)


def read_table(path: Path, options: TableOptions, report: Report, folder: Path | None = None) -> Seq:
    """Reads a map for each card, and notes what was assumed. Raises if nothing can be read.

    `folder` is the game's, if that is not the one that the table is in.
    """
    reading = Report()
    try:
        sheet = open_sheet(files.read_bytes(path), str(path), options, reading)
        sheet.folder = folder or path.parent
        cards = sheet_cards(sheet, options, reading)
    except CardgenError:
        report.extend(reading)
        raise
    cells = ((cell.span, index in sheet.ignored) for row in sheet.rows for index, cell in row.cells.items())
    report.extend(outside_ignored(reading, cells) if sheet.ignored else reading)
    return cards
