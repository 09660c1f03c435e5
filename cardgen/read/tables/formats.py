"""Tells a table's format from its bytes, whatever its name says, and reads its sheets."""

import re
from collections.abc import Collection
from pathlib import Path

from cardgen import codes
from cardgen.diagnostics import Report, Span, failure
from cardgen.model.options import TableOptions
from cardgen.read.encoding import decode
from cardgen.read.sheet import Sheet
from cardgen.read.tables.delimited import read_delimited
from cardgen.read.tables.sheet_choice import ALL, choose_sheets

TEXT_SUFFIXES = (".csv", ".tsv", ".tab", ".txt")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xltx", ".xls", ".ods", ".ots", ".fods")
_FLAT_ODS = re.compile(rb"<office:document\b")
_NOT_TABLES = {
    "a web page or XML": re.compile(r"\s*<(\?xml|!doctype|html|table|head|meta)\b", re.IGNORECASE),
    "JSON": re.compile(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:'),
    "a PDF": re.compile("%PDF-"),
}


def open_sheets(
    data: bytes, file: str, options: TableOptions, elsewhere: Collection[str], report: Report
) -> list[Sheet]:
    """Returns the chosen sheets of a workbook, or the one sheet of a text file."""
    if data.startswith((b"PK\3\4", b"PK\5\6", b"\xd0\xcf\x11\xe0")) or _FLAT_ODS.search(data, 0, 400):
        from cardgen.read.workbooks import open_workbook

        return choose_sheets(open_workbook(data, file), file, options, elsewhere, report)
    text, encoding = decode(data, file, report, options.encoding)
    for kind, start in _NOT_TABLES.items():
        if start.match(text):
            hint = "Give it the ending of its format, or export the table again as CSV or XLSX."
            raise failure(
                codes.NOT_A_TABLE, f"`{Path(file).name}` holds {kind}, not a table.", Span(file), hint
            )
    if named := [name for name in options.sheet if name.lower() != ALL]:
        message = f"`{Path(file).name}` is a text file, which has no sheet `{named[0]}`."
        report.warning(codes.UNKNOWN_SHEET, message, Span(file), "Leave the sheet out.")
    sheet = read_delimited(text, file, options.delimiter, report)
    sheet.assumptions.insert(0, f"Encoding: {encoding}.")
    return [sheet]
