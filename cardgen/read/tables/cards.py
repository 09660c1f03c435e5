"""Turns a sheet's rows and columns into cards, and reports cells that seem not to be meant."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from cardgen import codes, limits
from cardgen.diagnostics import CardgenError, Report, Span, column_letters, counted, failure
from cardgen.model.binding import whole_number
from cardgen.model.ids import make_id
from cardgen.model.options import TableOptions
from cardgen.model.tree import EMPTY, Map, Node, Seq, Text
from cardgen.read.tables.columns import IGNORE, IMAGE, Column, assign_roles, role_of_heading
from cardgen.read.tables.header import find_header
from cardgen.read.tables.rows import card_rows, fill_merged
from cardgen.read.tables.sheet import Row, Sheet, column_usage, comma_list, quote_value

CellName = Callable[[int, int], str]
_PROSE_ROLES = ("text", "short", "flavour", "back_text")
_TYPED_BREAK = re.compile(r"(\\\\)|\\n")
_WINDOWS_PATH = re.compile(r"\b[A-Z]:\\")
_EXPONENT = re.compile(r"[0-9](\.[0-9]{1,15})?[eE]\+?0?[0-9]")


def sheet_cards(sheet: Sheet, options: TableOptions, report: Report) -> Seq:
    """Reads the cards of one sheet. Raises if it has none."""
    if not sheet.rows:
        raise no_cards(sheet.file, "is empty" if not sheet.name else f"has nothing on sheet `{sheet.name}`")
    fill_merged(sheet)
    header = find_header(sheet, options.header, options.columns.values(), report)
    sheet.assumptions.append(f"Header: row {header.number}." if header else "Header: none.")
    rows = card_rows(sheet, header, report)
    if not rows:
        raise CardgenError(
            [*report, *no_cards(sheet.file, "has no row of a card below its header").diagnostics]
        )
    columns = _columns(header, rows)
    assign_roles(columns, options.columns, sheet, report)
    _break_lines(sheet, columns)
    places = {row.number: row.first.span._replace(column=1, length=1) for row in rows}
    for number in check_cells(sheet, columns, rows, header is not None, report):
        del places[number]
    return make_cards(sheet, columns, places, sheet.cell_name, report)


def no_cards(file: str, why: str) -> CardgenError:
    hint = "A table needs a row of headings, such as `title,count,text`, and then a row for each card."
    return failure(codes.NO_CARDS, f"`{Path(file).name}` {why}.", Span(file), hint)


def _columns(header: Row | None, rows: list[Row]) -> list[Column]:
    columns = {index: Column(index, cell) for index, cell in header.cells.items()} if header else {}
    for row in rows:
        for index, cell in row.cells.items():
            if index not in columns:
                columns[index] = Column(index, Text("", cell.span, ""))
            columns[index].cells[row.number] = cell
    return [columns[index] for index in sorted(columns)]


def _break_lines(sheet: Sheet, columns: list[Column]) -> None:
    """Turns `\\n` into a line break, as tables for Squib and CardMaker mean it."""
    broken = []
    for column in (column for column in columns if column.role in _PROSE_ROLES):
        for row, cell in column.cells.items():
            if isinstance(cell, Text) and "\\n" in cell and not _WINDOWS_PATH.search(cell):
                value = _TYPED_BREAK.sub(lambda found: found[1] or "\n", cell)
                column.cells[row] = Text(value, cell.span, cell if cell.raw is None else cell.raw)
                broken += [column.label] * (value != cell)
    if broken:
        sheet.assumptions.append(
            f"`\\n` is a line break in {comma_list(map(quote_value, dict.fromkeys(broken)))}."
        )


def make_cards(
    sheet: Sheet, columns: list[Column], places: dict[int, Span], cell_name: CellName, report: Report
) -> Seq:
    """Makes a card for each row in `places`, except those whose count is wrong."""
    cards = {number: Map(span=span) for number, span in places.items()}
    for column in columns:
        for number, cell in column.cells.items():
            if not column.key or number not in cards:
                continue
            if column.key != "count":
                cards[number][column.key] = cell
            elif count := _count(cell, sheet, cell_name(number, column.index), report):
                cards[number]["count"] = count
            else:
                del cards[number]
    deck = [card for card in cards.values() if card]
    if not any(column.key for column in columns):
        raise no_cards(sheet.file, "has no column left to print")
    if any(column.role.startswith("back") for column in columns):
        _make_backs(deck)
    _note_assumptions(sheet, columns, deck, report)
    return Seq(deck, Span(sheet.file))


def _count(cell: Node, sheet: Sheet, name: str, report: Report) -> Text | None:
    typed = sheet.stored.get(cell.span, cell) if isinstance(cell, Text) else "…"
    digits = typed[:40].strip("xX× ")
    digits = f"{float(digits):f}".rstrip("0").rstrip(".") if _EXPONENT.fullmatch(digits) else digits
    try:
        count = whole_number(str(int(digits)) if digits.isdecimal() else digits)
    except ValueError:
        count = -1
    if count < 0:
        report.error(
            codes.BAD_COUNT,
            f"{name} holds {quote_value(typed)}, which is not a number of copies.",
            cell.span,
            "Write a whole number in digits: `2`, `0` for no copy, or nothing for one.",
            f"If the column means something else, use {column_usage('count', 'none')}.",
        )
    elif count > limits.COPIES:
        message = f"{name} asks for {count:,} copies, and the limit is {limits.COPIES:,}."
        report.error(codes.OVER_LIMIT, message, cell.span, "Print fewer, and run the printer again.")
    else:
        return Text(str(count), cell.span, "")
    return None


def _make_backs(cards: list[Map]) -> None:
    """Gives each card its back: another card if the cell names one, and otherwise a face of its own."""
    ids = [str(card.get("id") or make_id(str(card.get("title", "")))) for card in cards]
    known = {name for name, uses in Counter(ids).items() if uses == 1}
    for card, own_id in zip(cards, ids, strict=True):
        back = card.pop("back", EMPTY)
        face = Map(
            (key, card.pop(f"back_{key}")) for key in ("title", "text", "art") if f"back_{key}" in card
        )
        if isinstance(back, Map):
            face = Map([*_with_our_keys(back), *face.items()])
        elif not isinstance(back, Text) or not back:
            pass
        elif not face and back in known and back != own_id:
            card["back"] = back
        elif not face and back.lower() == "none":
            card["back"] = Text("none", back.span, "")
        else:
            key = "art" if IMAGE.fullmatch(back) else "text"
            face["Back" if key in face else key] = back
        if face:
            face.span = next(iter(face.values())).span
            card["back"] = face


def _with_our_keys(face: Map) -> Iterator[tuple[str, Node]]:
    taken = set(face)
    for key, value in face.items():
        role = role_of_heading(key)[0]
        is_free = role in ("title", "text") and role not in taken and isinstance(value, Text)
        taken.add(role)
        yield role if is_free else key, value


def _note_assumptions(sheet: Sheet, columns: list[Column], cards: list[Map], report: Report) -> None:
    copies = sum(int(str(card.get("count", 1))) for card in cards)
    used = [column for column in columns if column.cells]
    groups = {
        "Roles": [f"{c.role} from {quote_value(c.label)}" for c in used if c.role and c.key],
        "Other fields": [quote_value(c.key) for c in used if c.key and not c.role],
        "Ignored": [quote_value(c.label) for c in used if c.role == IGNORE],
    }
    parts = [f"{name}: {comma_list(items, 30)}." for name, items in groups.items() if items]
    amount = f"{counted(len(cards), 'card')}, {counted(copies, 'copy', 'copies')}"
    lacking = [role for role in ("title", "text") if all(column.role != role for column in columns)]
    unsure = lacking and groups["Other fields"]
    report.note(
        codes.TABLE_READ,
        " ".join([f"Read {amount}, from `{Path(sheet.file).name}`.", *sheet.assumptions, *parts]),
        Span(sheet.file),
        f"To give a column a role, use {column_usage(lacking[0], 'COLUMN')}." if unsure else None,
    )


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
        message = f"Left out, as not filled in: row{'s' * (len(unused) > 1)} {comma_list(unused)}."
        if numbers := [c.cells[unused[0]] for c in columns if c.role == "number" and unused[0] in c.cells]:
            report.warning(
                codes.DOUBTFUL_ROW, message, numbers[0].span, "To print such a card, give it a title."
            )
        else:
            sheet.assumptions.append(message)
    skipped = set(unused)
    pictures = {row for column in columns if column.role == "art" for row in column.cells}
    strays = [row for row in untitled if row.number not in skipped and row.number not in pictures]
    if strays and (len(strays) * 2 < len(rows) or all(row.cells.keys() <= counts for row in strays)):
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
