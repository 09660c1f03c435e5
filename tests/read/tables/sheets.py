"""Writes small tables of each format, and reads them."""

import io
import zipfile
from typing import NamedTuple

import openpyxl

from cardgen.diagnostics import CardgenError, Report
from cardgen.model.options import TableOptions
from cardgen.model.tree import Seq, Text, to_data
from cardgen.read.tables import read_table


class Result(NamedTuple):
    tree: Seq
    found: list

    @property
    def cards(self):
        return to_data(self.tree)

    @property
    def titles(self):
        return [card.get("title") for card in self.cards]

    @property
    def codes(self):
        return [found.code for found in self.found if found.severity != "note"]

    @property
    def note(self):
        return self.only("table-read").message

    def only(self, code):
        (found,) = (found for found in self.found if found.code == code)
        return found


def options_of(columns=(), sheet="", **options):
    columns = {Text(role): Text(name) for role, name in dict(columns).items()}
    return TableOptions(
        columns=columns,
        sheet=(Text(sheet),) if sheet else (),
        **{key: Text(value) for key, value in options.items()},
    )


def outcome(reader):
    report = Report()
    try:
        tree = reader(report)
    except CardgenError as error:
        tree = Seq()
        report.extend(error.diagnostics)
    return Result(tree, list(report))


def read(folder, content, name="deck.csv", **options):
    """In text, ` / ` is a line break."""
    path = folder / name
    path.write_bytes(content.replace(" / ", "\n").encode() if isinstance(content, str) else content)
    return outcome(lambda report: read_table(path, options_of(**options), report)["cards"])


def xlsx(rows=(), edit=None, **further_sheets):
    book = openpyxl.Workbook()
    book.active.title = "Deck"
    for row in rows:
        book.active.append(row)
    for name, more in further_sheets.items():
        sheet = book.create_sheet(name)
        for row in more:
            sheet.append(row)
    if edit:
        edit(book.active)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def zipped(parts):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return saved.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def raw_xlsx(rows_xml, prolog=""):
    """A workbook whose sheet has a header `Name`, `Text` and then the given XML."""
    head = "".join(f'<c t="inlineStr"><is><t>{name}</t></is></c>' for name in ("Name", "Text"))
    sheet = f"{prolog}<worksheet><sheetData><row>{head}</row>{rows_xml}</sheetData></worksheet>"
    return zipped(unzipped(xlsx()) | {"xl/worksheets/sheet1.xml": sheet})


def ods_cell(text, attributes=""):
    return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"


def ods_row(*cells, attributes=""):
    cells = (cell if cell.startswith("<table:") else ods_cell(cell) for cell in cells)
    return f"<table:table-row {attributes}>{''.join(cells)}</table:table-row>"


def ods(*rows, before=""):
    table = f'<table:table table:name="Deck">{"".join(rows)}</table:table>'
    return zipped({"content.xml": f"<office:document-content>{before}{table}</office:document-content>"})
