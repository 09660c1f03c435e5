"""Tells a table's format from its bytes, whatever its name says, and picks the sheet to read."""

import re
from pathlib import Path

from cardgen import codes
from cardgen.diagnostics import Report, Span, failure, suggest
from cardgen.model.options import TableOptions
from cardgen.model.tree import Text
from cardgen.read.encoding import decode
from cardgen.read.tables.delimited import read_delimited
from cardgen.read.tables.grid import Sheet, Tab, brief, listed, stating
from cardgen.read.tables.header import names_cards

TEXT_SUFFIXES = (".csv", ".tsv", ".tab", ".txt")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xltx", ".xls", ".ods", ".ots", ".fods")
_FLAT_ODS = re.compile(rb"<office:document\b")
_NOT_TABLES = {
    "a web page or XML": re.compile(r"\s*<(\?xml|!doctype|html|table|head|meta)\b", re.IGNORECASE),
    "JSON": re.compile(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:'),
    "a PDF": re.compile("%PDF-"),
}


def open_sheet(data: bytes, file: str, options: TableOptions, report: Report) -> Sheet:
    if data.startswith((b"PK\3\4", b"PK\5\6", b"\xd0\xcf\x11\xe0")) or _FLAT_ODS.search(data, 0, 400):
        from cardgen.read.tables.workbook import opened

        with opened(data, file) as tabs:
            return _choose(tabs, file, options.sheet, report)
    text, encoding = decode(data, file, report, options.encoding)
    for kind, start in _NOT_TABLES.items():
        if start.match(text):
            hint = "Give it the ending of its format, or export the table again as CSV or XLSX."
            raise failure(
                codes.NOT_A_TABLE, f"`{Path(file).name}` holds {kind}, not a table.", Span(file), hint
            )
    if options.sheet:
        message = f"`{Path(file).name}` is a text file, which has no sheet `{options.sheet}`."
        report.warning(codes.UNKNOWN_SHEET, message, Span(file), "Leave the sheet out.")
    sheet = read_delimited(text, file, options.delimiter, report)
    sheet.remarks.insert(0, f"Encoding: {encoding}.")
    return sheet


def _choose(tabs: list[Tab], file: str, stated: Text, report: Report) -> Sheet:
    sheet = _named(tabs, stated, file).load() if stated else _first_with_cards(tabs, file, report)
    others = [f"`{tab.name}`{' (hidden)' * tab.hidden}" for tab in tabs if tab.name != sheet.name]
    sheet.remarks.insert(
        0, f"Sheet: `{sheet.name}`" + (f"; not read: {listed(others, 20)}." if others else ".")
    )
    return sheet


def _named(tabs: list[Tab], stated: Text, file: str) -> Tab:
    known = {str(number): tab for number, tab in enumerate(tabs, 1)}
    known |= {tab.name.strip().casefold(): tab for tab in tabs}
    if tab := known.get(stated.strip().casefold()):
        return tab
    span = stated.span if stated.span.file else Span(file)
    hint = suggest(stated, [tab.name for tab in tabs]) or f"Its sheets are numbered 1 to {len(tabs)}."
    raise failure(codes.UNKNOWN_SHEET, f"`{Path(file).name}` has no sheet {brief(stated)}.", span, hint)


def _first_with_cards(tabs: list[Tab], file: str, report: Report) -> Sheet:
    """The first visible sheet with usual headings, else the first that holds anything."""
    first = None
    for tab in [tab for tab in tabs if not tab.hidden]:
        sheet = tab.load()
        if names_cards(sheet.rows):
            if first:
                message = f"Sheet `{first.name}` has no usual headings, so sheet `{sheet.name}` was read."
                hint = f"Choose the sheet with {stating('sheet', 'NAME')}."
                report.warning(codes.ASSUMED_SHEET, message, Span(file), hint)
            return sheet
        if sheet.rows and (not first or len(first.rows) == 1 < len(sheet.rows)):
            first = sheet
    if first:
        return first
    hidden = listed(f"`{tab.name}`" for tab in tabs if tab.hidden)
    raise failure(
        codes.NO_CARDS,
        f"`{Path(file).name}` has no visible sheet with anything on it.",
        Span(file),
        f"To read a hidden sheet ({hidden}), use {stating('sheet', 'NAME')}."
        if hidden
        else "Add some cards.",
    )
