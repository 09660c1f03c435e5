"""Reports what a spreadsheet did to its cells, and rows and columns that nobody seems to have meant."""

import re

from cardgen import codes
from cardgen.diagnostics import Report
from cardgen.read.tables.columns import IGNORE, Column
from cardgen.read.tables.grid import Row, Sheet, brief, letters, listed, stating_column

_ERROR = re.compile(
    r"#(N/A|NV|N/D|Н/Д|NAME\?|NOM\?|¿NOMBRE\?|NOME\?|ИМЯ\?|GETTING_DATA|¡?(DIV/0|REF|VALUE|NUM|NULL|SPILL|CALC"
    r"|ERROR|BEZUG|WERT|ZAHL|VALEUR|VALOR|VALORE|RIF|NOMBRE|ДЕЛ/0|ЗНАЧ|ССЫЛКА)!)|Err:5\d\d"
)
_UNFILLED = ("0", "FALSE")


def check_cells(
    sheet: Sheet, columns: list[Column], rows: list[Row], headed: bool, report: Report
) -> set[int]:
    """The numbers of the rows to leave out."""
    faulty: set[int] = set()
    for column in columns:
        if headed and not column.heading and not column.role:
            _unheaded(sheet, column, report)
        if column.key:
            faulty |= _without_values(sheet, column, report)
            _warn_of_dates(sheet, column, report)
    return faulty | _untitled(sheet, columns, [row for row in rows if row.number not in faulty], report)


def _unheaded(sheet: Sheet, column: Column, report: Report) -> None:
    texts, letter = column.texts, letters(column.index)
    if column.index == 0 and texts == [str(number) for number in range(len(texts))]:
        column.role, column.key = IGNORE, ""  # the row index that data tools write
        return
    report.warning(
        codes.DOUBTFUL_COLUMN,
        f"{sheet.cell_name(next(iter(column.cells)), column.index)} holds {brief(texts[0])} under no "
        f"heading, so the column is printed as `{column.key}`.",
        texts[0].span,
        f"Give it a heading, or leave it out with {stating_column(IGNORE, letter)}.",
    )


def _without_values(sheet: Sheet, column: Column, report: Report) -> set[int]:
    """Takes out errors and uncalculated formulas. Gives the rows that thereby lose their count."""
    cells = dict(zip(column.cells, column.texts, strict=True))
    errors = [row for row, cell in cells.items() if _ERROR.fullmatch(cell)]
    formulas = [row for row, cell in cells.items() if cell.span in sheet.uncalculated]
    leave_out = f"To leave the column out, use {stating_column(IGNORE, letters(column.index))}."
    if errors:
        what = f"holds the spreadsheet error `{cells[errors[0]]}`."
        message = _about(sheet, column, errors, what)
        report.error(codes.ERROR_CELL, message, cells[errors[0]].span, "Mend its formula.", leave_out)
    if formulas:
        message = _about(sheet, column, formulas, "holds a formula whose value was not saved.")
        hint = "Open the workbook in a spreadsheet program, and save it again."
        report.error(codes.UNCALCULATED_CELL, message, cells[formulas[0]].span, hint, leave_out)
    for row in errors + formulas:
        del column.cells[row]
    return {*errors, *formulas} if column.role == "count" else set()


def _warn_of_dates(sheet: Sheet, column: Column, report: Report) -> None:
    """Spreadsheets turn `1/2`, `3-4` and `3:1` into dates. A column of whole dates is surely meant."""
    dates = {row: str(cell) for row, cell in column.cells.items() if cell.span in sheet.dates}
    with_years = all(len(re.findall(r"\w+", date)) > 2 for date in dates.values())
    if dates and not (with_years and len(dates) == len(column.cells) and column.role in ("", "title")):
        row, date = next(iter(dates.items()))
        report.warning(
            codes.DATE_CELL,
            _about(
                sheet, column, list(dates), f"is stored as a date or time, and is printed as {brief(date)}."
            ),
            column.cells[row].span,
            "If you typed something like `1/2` or `3-4`, format the column as text and type it again.",
        )


def _about(sheet: Sheet, column: Column, rows: list[int], what: str) -> str:
    others = listed(f"{letters(column.index)}{row}" for row in rows[1:])
    return f"{sheet.cell_name(rows[0], column.index)} {what}" + (f" Likewise {others}." if others else "")


def _untitled(sheet: Sheet, columns: list[Column], rows: list[Row], report: Report) -> set[int]:
    """Rows below a deck often hold only a number or tick box that was filled down."""
    title = next((column for column in columns if column.role == "title" and column.cells), None)
    if title is None:
        return set()
    counters = {column.index for column in columns if column.role in ("id", "number", IGNORE)}
    counts = {column.index for column in columns if column.role == "count"}
    last = max(title.cells)
    untitled = [row for row in rows if title.index not in row.cells]
    unused = [
        row.number
        for row in untitled
        if row.number > last and all(i in counters or cell in _UNFILLED for i, cell in row.cells.items())
    ]
    if unused:
        message = f"Left out, as not filled in: row{'s' * (len(unused) > 1)} {listed(unused)}."
        if numbers := [c.cells[unused[0]] for c in columns if c.role == "number" and unused[0] in c.cells]:
            report.warning(
                codes.DOUBTFUL_ROW, message, numbers[0].span, "To print such a card, give it a title."
            )
        else:
            sheet.remarks.append(message)
    skipped = set(unused)
    pictures = {row for column in columns if column.role == "art" for row in column.cells}
    strays = [row for row in untitled if row.number not in skipped and row.number not in pictures]
    if strays and (len(strays) * 2 < len(rows) or all(row.cells.keys() <= counts for row in strays)):
        message = _about(sheet, title, [row.number for row in strays], "is empty, so its card has no title.")
        report.warning(
            codes.DOUBTFUL_ROW, message, strays[0].first.span, "Add one, or delete the row if it is no card."
        )
    _warn_of_merged_titles(sheet, title, report)
    return skipped


def _warn_of_merged_titles(sheet: Sheet, title: Column, report: Report) -> None:
    if sheet.merges and (rows := [row for row, cell in title.cells.items() if cell.span.line != row]):
        message = _about(
            sheet, title, rows, "is merged with the title above, but its row is a card of its own."
        )
        report.warning(codes.DOUBTFUL_ROW, message, title.cells[rows[0]].span, "Keep each card on one row.")
