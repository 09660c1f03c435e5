"""Tells a table's format from its bytes, whatever its name says, and picks the sheet to read."""

import re
from pathlib import Path

from cardgen import codes
from cardgen.diagnostics import Report, Span, failure, suggest
from cardgen.model.options import TableOptions
from cardgen.model.tree import Text
from cardgen.read.encoding import decode
from cardgen.read.sheet import Sheet, SheetLoader, comma_list, option_usage, quote_value
from cardgen.read.tables.delimited import read_delimited
from cardgen.read.tables.header import has_card_headings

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
        from cardgen.read.workbooks import open_workbook

        with open_workbook(data, file) as loaders:
            return _choose(loaders, file, options.sheet, report)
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
    sheet.assumptions.insert(0, f"Encoding: {encoding}.")
    return sheet


def _choose(loaders: list[SheetLoader], file: str, stated: Text, report: Report) -> Sheet:
    sheet = _named(loaders, stated, file).load() if stated else _first_with_cards(loaders, file, report)
    others = [
        f"`{loader.name}`{' (hidden)' * loader.hidden}" for loader in loaders if loader.name != sheet.name
    ]
    sheet.assumptions.insert(
        0, f"Sheet: `{sheet.name}`" + (f"; not read: {comma_list(others, 20)}." if others else ".")
    )
    return sheet


def _named(loaders: list[SheetLoader], stated: Text, file: str) -> SheetLoader:
    known = {str(number): loader for number, loader in enumerate(loaders, 1)}
    known |= {loader.name.strip().casefold(): loader for loader in loaders}
    if loader := known.get(stated.strip().casefold()):
        return loader
    span = stated.span if stated.span.file else Span(file)
    hint = (
        suggest(stated, [loader.name for loader in loaders])
        or f"Its sheets are numbered 1 to {len(loaders)}."
    )
    raise failure(codes.UNKNOWN_SHEET, f"`{Path(file).name}` has no sheet {quote_value(stated)}.", span, hint)


def _first_with_cards(loaders: list[SheetLoader], file: str, report: Report) -> Sheet:
    """Picks the first visible sheet with usual headings, else the first that holds anything."""
    first = None
    for loader in [loader for loader in loaders if not loader.hidden]:
        sheet = loader.load()
        if has_card_headings(sheet.rows):
            if first:
                message = f"Sheet `{first.name}` has no usual headings, so sheet `{sheet.name}` was read."
                hint = f"Choose the sheet with {option_usage('sheet', 'NAME')}."
                report.warning(codes.ASSUMED_SHEET, message, Span(file), hint)
            return sheet
        if sheet.rows and (not first or len(first.rows) == 1 < len(sheet.rows)):
            first = sheet
    if first:
        return first
    hidden = comma_list(f"`{loader.name}`" for loader in loaders if loader.hidden)
    raise failure(
        codes.NO_CARDS,
        f"`{Path(file).name}` has no visible sheet with anything on it.",
        Span(file),
        f"To read a hidden sheet ({hidden}), use {option_usage('sheet', 'NAME')}."
        if hidden
        else "Add some cards.",
    )
