"""Reads cards from a table.

The steps are: `formats` (bytes to a `Sheet`), `header`, `rows` (which rows are cards), `columns` (what each
column means) and `cards`.
"""

from pathlib import Path

from cardgen import files
from cardgen.diagnostics import Report
from cardgen.model.options import TableOptions
from cardgen.model.tree import Seq
from cardgen.read.tables.cards import sheet_cards
from cardgen.read.tables.formats import TEXT_SUFFIXES, WORKBOOK_SUFFIXES, open_sheet

SUFFIXES = (*TEXT_SUFFIXES, *WORKBOOK_SUFFIXES)


def read_table(path: Path, options: TableOptions, report: Report) -> Seq:
    """Reads a map for each card, and notes what was assumed. Raises if nothing can be read."""
    return sheet_cards(open_sheet(files.read_bytes(path), str(path), options, report), options, report)
