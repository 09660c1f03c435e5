"""Reads cards from a table.

The steps are: `formats` and `sheet_choice` (bytes to sheets), `header`, `pictures`, `rows` (which rows are
cards), `columns` (what each column means), `cells` and `emphasis`, `cards`, and for several sheets `decks`.
"""

from collections.abc import Collection
from pathlib import Path

from cardgen import files
from cardgen.diagnostics import Report, Span
from cardgen.model.options import TableOptions
from cardgen.model.tree import Map
from cardgen.read.ignored import outside_ignored
from cardgen.read.sheet import Sheet
from cardgen.read.tables.cards import sheet_cards
from cardgen.read.tables.decks import sheet_decks
from cardgen.read.tables.formats import TEXT_SUFFIXES, WORKBOOK_SUFFIXES, open_sheets

SUFFIXES = (*TEXT_SUFFIXES, *WORKBOOK_SUFFIXES)


def read_table(
    path: Path,
    options: TableOptions,
    report: Report,
    folder: Path | None = None,
    elsewhere: Collection[str] = (),
) -> Map:
    """Reads one sheet as `cards`, or several as `decks`, and notes what was assumed. Raises if it cannot.

    `folder` is the game's, and `elsewhere` names the sheets that the game's other `include:` entries read.
    """
    reading, tree = Report(), Map(span=Span(str(path)))
    sheets: list[Sheet] = []
    try:
        sheets = open_sheets(files.read_bytes(path), str(path), options, elsewhere, reading)
        for sheet in sheets:
            sheet.folder = folder or path.parent
        if len(sheets) == 1:
            tree["cards"] = sheet_cards(sheets[0], options, reading)
        elif sheets:
            tree["decks"] = sheet_decks(sheets, options, reading)
    finally:
        text = [sheet for sheet in sheets if sheet.delimiter and sheet.ignored]
        cells = (
            (cell.span, index in s.ignored)
            for s in text
            for row in s.rows
            for index, cell in row.cells.items()
        )
        report.extend(outside_ignored(reading, cells))
    return tree
