"""Reports what a spreadsheet did to its cells, and cells that nobody seems to have meant."""

import re

from cardgen import codes
from cardgen.diagnostics import Report, column_letters
from cardgen.read.ignored import IGNORE
from cardgen.read.sheet import Row, Sheet, cell_list, column_usage, comma_list, quote_value, row_list
from cardgen.read.tables.columns import Column

_ERROR = re.compile(
    r"#(N/A|NV|N/D|Н/Д|NAME\?|NOM\?|¿NOMBRE\?|NOME\?|ИМЯ\?|GETTING_DATA|¡?(DIV/0|REF|VALUE|NUM|NULL|SPILL|CALC"
    r"|ERROR|BEZUG|WERT|ZAHL|VALEUR|VALOR|VALORE|RIF|NOMBRE|ДЕЛ/0|ЗНАЧ|ССЫЛКА)!)|Err:5\d\d"
)
_UNFILLED = ("0", "FALSE")


def check_cells(
    sheet: Sheet, columns: list[Column], rows: list[Row], headed: bool, report: Report
) -> set[int]:
    """Reports doubtful cells and columns, and returns the numbers of the rows to leave out."""
    left_out: set[int] = set()
    for column in columns:
        if headed and not column.heading and not column.role:
            _warn_of_no_heading(sheet, column, report)
        if column.key:
            left_out |= _remove_error_cells(sheet, column, report)
            _warn_of_dates(sheet, column, report)
            if column.role != "count":  # a count is the stored number, whatever its format
                _apply_formats(sheet, column, report)
    for what, spans in (("Comments", sheet.comments), ("Text boxes", sheet.text_boxes)):
        if spans:
            sheet.assumptions.append(f"{what} are not printed: {cell_list(spans)}.")
    return left_out | _untitled_rows(
        sheet, columns, [row for row in rows if row.number not in left_out], report
    )


def _warn_of_no_heading(sheet: Sheet, column: Column, report: Report) -> None:
    texts, letter = column.texts, column_letters(column.index)
    if column.index == 0 and texts == [str(number) for number in range(len(texts))]:
        column.role, column.key = IGNORE, ""  # the row index that data tools write
        return
    report.warning(
        codes.DOUBTFUL_COLUMN,
        f"{sheet.cell_name(next(iter(column.cells)), column.index)} holds {quote_value(texts[0])} under no "
        f"heading, so the column is printed as `{column.key}`.",
        texts[0].span,
        f"Give it a heading, or leave it out with {column_usage(IGNORE, letter)}.",
    )


def _remove_error_cells(sheet: Sheet, column: Column, report: Report) -> set[int]:
    """Reports and removes errors and uncalculated formulas. Returns the rows that lose their count."""
    cells = dict(zip(column.cells, column.texts, strict=True))
    errors = [row for row, cell in cells.items() if _ERROR.fullmatch(cell)]
    formulas = [row for row, cell in cells.items() if cell.span in sheet.uncalculated]
    leave_out = f"To leave the column out, use {column_usage(IGNORE, column_letters(column.index))}."
    if errors:
        what = f"holds the spreadsheet error `{cells[errors[0]]}`."
        message = _cells_message(sheet, column, errors, what)
        report.error(codes.ERROR_CELL, message, cells[errors[0]].span, "Mend its formula.", leave_out)
    if formulas:
        message = _cells_message(sheet, column, formulas, "holds a formula whose value was not saved.")
        hint = "Open the workbook in a spreadsheet program, and save it again."
        report.error(codes.UNCALCULATED_CELL, message, cells[formulas[0]].span, hint, leave_out)
    for row in errors + formulas:
        del column.cells[row]
    return {*errors, *formulas} if column.role == "count" else set()


def _warn_of_dates(sheet: Sheet, column: Column, report: Report) -> None:
    """Warns of dates, which spreadsheets make out of `1/2` and `3-4`, unless the column is all dates."""
    dates = {row: str(cell) for row, cell in column.cells.items() if cell.span in sheet.dates}
    with_years = all(len(re.findall(r"\w+", date)) > 2 for date in dates.values())
    if dates and not (with_years and len(dates) == len(column.cells) and column.role in ("", "title")):
        row, date = next(iter(dates.items()))
        report.warning(
            codes.DATE_CELL,
            _cells_message(
                sheet,
                column,
                list(dates),
                f"is stored as a date or time, and is printed as {quote_value(date)}.",
            ),
            column.cells[row].span,
            "If you typed something like `1/2` or `3-4`, format the column as text and type it again.",
        )


def _apply_formats(sheet: Sheet, column: Column, report: Report) -> None:
    """Removes the cells that their formats hide, and reports those that may not print as they show."""
    if not (sheet.unknown_formats or sheet.hidden_by_format or sheet.signs_added):
        return
    cells = dict(zip(column.cells, column.texts, strict=True))
    if unknown := [row for row, cell in cells.items() if cell.span in sheet.unknown_formats]:
        first = cells[unknown[0]]
        what = (
            f"has the number format {quote_value(sheet.unknown_formats[first.span])}, which cardgen cannot "
            f"apply to it, so it is printed as {quote_value(first)}."
        )
        hint = "Give it a simpler format, or type it as text."
        report.warning(codes.NUMBER_FORMAT, _cells_message(sheet, column, unknown, what), first.span, hint)
    hidden = [row for row, cell in cells.items() if cell.span in sheet.hidden_by_format]
    if zeros := [cells[row].span for row in hidden if cells[row] == "0"]:
        sheet.assumptions.append(f"Left out, as zeros that their format hides: {cell_list(zeros)}.")
    if others := [row for row in hidden if cells[row] != "0"]:
        first = cells[others[0]]
        what = f"holds {quote_value(first)}, which its number format hides, so it is not printed."
        hint = "To print it, change the format. If it is not needed, clear the cell or ignore the column."
        report.warning(codes.NUMBER_FORMAT, _cells_message(sheet, column, others, what), first.span, hint)
    for row in hidden:
        del column.cells[row]
    if signed := [cell.span for cell in cells.values() if cell.span in sheet.signs_added]:
        sheet.assumptions.append(
            f"Printed with a minus sign that the sheet does not show: {cell_list(signed)}."
        )


def _cells_message(sheet: Sheet, column: Column, rows: list[int], what: str) -> str:
    others = comma_list(f"{column_letters(column.index)}{row}" for row in rows[1:])
    return f"{sheet.cell_name(rows[0], column.index)} {what}" + (f" Likewise {others}." if others else "")


def _untitled_rows(sheet: Sheet, columns: list[Column], rows: list[Row], report: Report) -> set[int]:
    """Warns of cards with no title, and returns the rows below the deck that were only filled down."""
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
        message = f"Left out, as not filled in: {row_list(unused)}."
        if numbers := [c.cells[unused[0]] for c in columns if c.role == "number" and unused[0] in c.cells]:
            report.warning(
                codes.DOUBTFUL_ROW, message, numbers[0].span, "To print such a card, give it a title."
            )
        else:
            sheet.assumptions.append(message)
    skipped = set(unused)
    pictures = {row for column in columns if column.role == "art" for row in column.cells}
    printed = {column.index for column in columns if column.key}
    strays = [
        row
        for row in untitled
        if row.number not in skipped and row.number not in pictures and not printed.isdisjoint(row.cells)
    ]
    are_stubs = all(row.cells.keys() <= counts or max(map(len, row.cells.values())) < 3 for row in strays)
    if strays and (len(strays) * 2 < len(rows) or are_stubs):
        message = _cells_message(
            sheet, title, [row.number for row in strays], "is empty, so its card has no title."
        )
        report.warning(
            codes.DOUBTFUL_ROW, message, strays[0].first.span, "Add one, or delete the row if it is no card."
        )
    _warn_of_merged_titles(sheet, title, report)
    return skipped


def _warn_of_merged_titles(sheet: Sheet, title: Column, report: Report) -> None:
    if sheet.merges and (rows := [row for row, cell in title.cells.items() if cell.span.line != row]):
        message = _cells_message(
            sheet, title, rows, "is merged with the title above, but its row is a card of its own."
        )
        report.warning(codes.DOUBTFUL_ROW, message, title.cells[rows[0]].span, "Keep each card on one row.")
