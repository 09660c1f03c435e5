"""Makes the pictures that are placed on a sheet the art of the cards in their rows."""

import re

from cardgen import codes, files
from cardgen.diagnostics import Report, Span
from cardgen.model.tree import Text
from cardgen.read.headings import known_roles, role_of_heading
from cardgen.read.sheet import Picture, Row, Sheet, cell_list
from cardgen.read.tables.columns import IMAGE

_SIGNATURES = {
    "png": rb"\x89PNG",
    "jpg": rb"\xff\xd8\xff",
    "gif": rb"GIF8",
    "webp": rb"RIFF....WEBP",
    "bmp": rb"BM",
    "tif": rb"II\*\0|MM\0\*",
    "svg": rb"(\xef\xbb\xbf)?\s*<.{0,2000}?\bsvg\b",
}
_OVERHANG = 0.25  # of a picture's height, which may lie in the row above its own


def place_pictures(sheet: Sheet, header: Row | None, report: Report) -> None:
    """Puts a name for each picture into a cell of its row, so that it is read like a file named there.

    A picture keeps its column if that is one for pictures. All others share one, as they float loosely.
    """
    if not sheet.pictures:
        return
    headings, top = (header.cells, header.number) if header else ({}, 0)
    rows = {row.number: row for row in sheet.rows if row.number > top}
    own_columns = _picture_columns(headings, list(rows.values()))
    beyond = max((index for row in sheet.rows for index in row.cells), default=-1) + 1
    shared = next((i for i in sorted(own_columns) if role_of_heading(headings[i])[0] == "art"), None)
    if shared is None:
        used = [picture.column for picture in sheet.pictures if picture.column in own_columns]
        shared = next((i for i in used if not role_of_heading(headings[i])[0]), beyond)
    needs_text = "title" in known_roles(headings.values())
    above: list[Span] = []
    for picture in sheet.pictures:
        number = _row_of(picture, sheet)
        span = sheet.span(number, picture.column)
        column = picture.column if picture.column in own_columns else shared
        if not picture.anchored:
            _warn(report, span, "is anchored to the page, and so belongs to no row", "Anchor it to its cell.")
        elif number <= top:
            above.append(span)
        elif number not in rows and needs_text:
            _warn(report, span, "is in no card's row", "Move its top left corner into the row of its card.")
        elif number in rows and column in rows[number].cells:
            hint = "Keep one picture or file name in each cell, with its top left corner inside the cell."
            _warn(report, span, "is in a row that has its art already", hint)
        elif name := _stored_name(picture, span, report):
            if number not in rows:
                rows[number] = Row(number, {})
                sheet.add(rows[number])
            rows[number].cells[column] = Text(name, span, "")
            sheet.picture_columns.add(column)
    sheet.rows = [Row(row.number, dict(sorted(row.cells.items()))) for row in sheet.rows]
    sheet.rows.sort(key=lambda row: row.number)
    if above:
        sheet.assumptions.append(f"Pictures in or above the header are not printed: {cell_list(above)}.")


def _picture_columns(headings: dict[int, Text], rows: list[Row]) -> set[int]:
    """Returns the columns that are headed as art or a back, or have no role and no text but file names."""
    with_text = {index for row in rows for index, cell in row.cells.items() if not IMAGE.fullmatch(cell)}
    roles = {index: role_of_heading(heading)[0] for index, heading in headings.items()}
    return {
        index
        for index, role in roles.items()
        if role in ("back", "back_art") or (role in ("", "art") and index not in with_text)
    }


def _row_of(picture: Picture, sheet: Sheet) -> int:
    """Returns the row of a picture's top edge, or the next if the picture only juts into the first."""
    height = sheet.row_height(picture.row)
    inside = height - picture.below_top
    return picture.row + (inside < height / 2 and inside < picture.height * _OVERHANG)


def _stored_name(picture: Picture, span: Span, report: Report) -> str:
    if not (content := picture.content()):
        hint = "Insert the picture itself, or put its file in the game's folder and name it in the cell."
        _warn(report, span, "is only linked, and is not in the workbook", hint)
        return ""
    for suffix, signature in _SIGNATURES.items():
        if re.match(signature, content[:4096], re.DOTALL):
            return files.store_picture(content, suffix)
    _warn(report, span, "is in a format that cardgen cannot print", "Insert it again as PNG, JPEG or SVG.")
    return ""


def _warn(report: Report, span: Span, what: str, hint: str) -> None:
    report.warning(codes.UNREAD_PICTURE, f"A picture here is not printed, as it {what}.", span, hint)
