"""Finds the row that holds the headings."""

import re
from collections import Counter
from collections.abc import Iterable

from cardgen import codes
from cardgen.diagnostics import CardgenError, Report, Span, failure
from cardgen.model.options import TableOptions
from cardgen.model.tree import Text
from cardgen.read.headings import is_heading, known_roles
from cardgen.read.sheet import Row, Sheet, comma_list, is_numeric, option_usage, quote_value, row_list

_SEARCHED = 30
_MOST_TITLE_ROWS = 3
# A line about the table as a whole: `Forest deck`, `Playtest 3`, `Version,2`, `Author:,Bo`.
_ABOUT_THE_TABLE = re.compile(
    r".*(\b(deck|cards?|game|list|playtest|draft|version|v\d[\d.]*|export(ed)?|updated|author|date)\b.*|:)",
    re.IGNORECASE,
)
_PROSE_OR_FILE = re.compile(r"\S+ \S+ .*[.!]$|(\S+\s+){6}|.*\.(png|jpe?g|svg)$", re.IGNORECASE)


def has_card_headings(rows: list[Row]) -> bool:
    """Tells whether usual headings stand over at least one row."""
    header = _by_names(rows[:_SEARCHED]) if rows else None
    if header is None or header is rows[-1]:
        return False
    roles = known_roles(header.cells.values())
    return len(roles) > 1 or ("title" in roles and len(header.cells) > 1)


def looks_like_cards(rows: list[Row]) -> bool:
    """Tells a sheet of cards from one of notes or sums: it has known headings, or names beside sentences."""
    if has_card_headings(rows):
        return True
    top = rows[:_SEARCHED]
    if len(top) < 2 or _holds_data(start := _start(top)) or not (below := top[top.index(start) + 1 :]):
        return False
    known = [cell for cell in start.cells.values() if is_heading(cell) and "note" not in cell.lower()]
    full = [row for row in below if len(row.cells) * 2 > len(start.cells)]
    worded = [row for row in full if any(_PROSE_OR_FILE.match(cell[:300]) for cell in row.cells.values())]
    return len(known) * 2 > len(start.cells) or (len(start.cells) > 1 and len(worded) * 2 > len(below))


def likely_header(sheet: Sheet, options: TableOptions) -> Row | None:
    """Returns the header that reading the sheet would find, and reports nothing."""
    try:
        return find_header(sheet, options.header, options.columns.values(), Report()) if sheet.rows else None
    except CardgenError:
        return None


def find_header(sheet: Sheet, stated: Text, named: Iterable[str], report: Report) -> Row | None:
    """Returns the header's row, or None if the table has none.

    `named` holds the columns to which the user gave roles: a row that has them is the header.
    """
    if stated:
        return _stated(sheet, stated)
    top = [row for row in sheet.rows[:_SEARCHED] if not _is_comment(row)] or sheet.rows[:_SEARCHED]
    wanted = {name.casefold() for name in named if len(name) > 1 and not name.isdigit()} - {"none"}
    told = next((row for row in top if wanted & {cell.casefold() for cell in row.cells.values()}), None)
    header = told or _by_names(top)
    if header is None or len(known_roles(header.cells.values())) < 2:
        _warn_if_sideways(sheet, top, report)
    if not (header := header or _by_shape(sheet, top, report)):
        return None
    above = top[: top.index(header)]
    if doubtful := _like_cards(header, above):
        message = (
            f"{sheet.row_name(header.number)} was read as the header, so what stands above it was left out. "
            f"There may be cards in {row_list(row.number for row in doubtful)} "
            f"({quote_value(doubtful[0].first)})."
        )
        hint = (
            f"State the header with {option_usage('header', str(header.number))}, or `none` if there is none."
        )
        report.warning(codes.ASSUMED_HEADER, message, doubtful[0].first.span, hint)
    return _with_second_row(header, top[len(above) + 1 :])


def _like_cards(header: Row, above: list[Row]) -> list[Row]:
    """Returns the rows above a header that are not clearly a title, details of the file or group names."""
    unexplained = [row for row in above if not _ABOUT_THE_TABLE.fullmatch(row.first[:200])]
    if len(unexplained) > _MOST_TITLE_ROWS:
        return unexplained
    width = len(header.cells)
    is_title = len(above) == 1 == len(above[0].cells) and above[0].number + 1 < header.number
    return [
        row
        for row in unexplained
        if (len(row.cells) >= width and not is_title and not (len(above) > 1 and row.first == "Title"))
        or (len(row.cells) * 2 > width and len(row.cells) > 1 and _holds_data(row))
    ]


def _is_among_cards(candidate: Row, top: list[Row]) -> bool:
    """Tells whether a row with known headings is rather a card that happens to hold such words."""
    place = top.index(candidate)
    above, below = _like_cards(candidate, top[:place]), top[place + 1 :]
    full = [row for row in above if len(row.cells) >= len(candidate.cells)]
    if not full:
        return False
    roles = known_roles(candidate.cells.values())
    if len(roles) == 1:
        return True
    return not _heads_numbers(candidate, below) and (len(full) > 1 or _has_common_headings(full[0]))


def _heads_numbers(row: Row, below: list[Row]) -> bool:
    """Tells whether one of a row's words stands over a column of numbers."""
    return any(
        cells and not is_numeric(heading) and all(map(is_numeric, cells))
        for index, heading in row.cells.items()
        for cells in [[other.cells[index] for other in below if index in other.cells]]
    )


def _has_common_headings(row: Row) -> bool:
    return any(map(is_heading, row.cells.values())) and not _holds_data(row)


def with_group_names(sheet: Sheet, header: Row) -> Row:
    """Tells repeated headings apart by the names over them, as `Gives` and `Needs` over `Wood` and `Wood`."""
    above = next((row for row in sheet.rows[:_SEARCHED] if row.number == header.number - 1), None)
    uses = Counter(header.cells.values())
    if not above or max(uses.values()) == 1:
        return header
    cells, group = dict(header.cells), ""
    for index in sorted({*above.cells, *header.cells}):
        group = above.cells.get(index, group)
        if group and index in cells and uses[cells[index]] > 1:
            cells[index] = Text(f"{group} {cells[index]}", cells[index].span, "")
    if len(set(cells.values())) < len(cells):
        return header
    sheet.assumptions.append(f"Repeated headings start with the names over them in row {above.number}.")
    return header._replace(cells=cells)


def _is_comment(row: Row) -> bool:
    return row.first.startswith(("# ", "//")) and not known_roles(row.cells.values())


def _with_second_row(header: Row, below: list[Row]) -> Row:
    """Joins a header of two rows, which shows in headings that are merged downwards."""
    if below and any(below[0].cells.get(index) is cell for index, cell in header.cells.items()):
        return below[0]._replace(cells=dict(sorted((header.cells | below[0].cells).items())))
    return header


def _stated(sheet: Sheet, stated: Text) -> Row | None:
    word = stated.strip().lower()
    if word in ("none", "no", "false", "0"):
        return None
    if row := next((row for row in sheet.rows if str(row.number) == word), None):
        return row
    raise failure(
        codes.BAD_VALUE,
        f"The header cannot be {quote_value(stated)}: no row of that number holds anything.",
        stated.span if stated.span.file else Span(sheet.file),
        f"Give the number of the headings' row, such as `{sheet.rows[0].number}`, or `none`.",
    )


def _by_names(top: list[Row]) -> Row | None:
    """Finds the row with the most usual headings. One such word is enough only where the table starts."""
    start = _start(top)

    def score(row: Row) -> tuple[int, bool]:
        return len(known_roles(row.cells.values())), row is start

    best = max(top, key=score)
    roles = known_roles(best.cells.values())
    if not roles or _is_among_cards(best, top):
        return None
    if len(roles) > 1:
        return best
    if _holds_data(best) and roles != {"title"}:
        return None
    above = top[: top.index(best)]
    if len(best.cells) == 1 and best is not start:
        return best if len(start.cells) == 1 and roles == {"title"} else None
    is_widest = all(len(row.cells) < len(best.cells) for row in above)
    return best if best is start or is_widest or above[-1].number + 1 < best.number else None


def _start(top: list[Row]) -> Row:
    """Finds the first row that is about as wide as the table, and so is not a title above it."""
    widths = sorted(len(row.cells) for row in top)
    return next(row for row in top if len(row.cells) * 2 > widths[len(widths) // 2])


def _holds_data(row: Row) -> bool:
    return any(is_numeric(cell) or _PROSE_OR_FILE.match(cell[:300]) for cell in row.cells.values())


def _by_shape(sheet: Sheet, top: list[Row], report: Report) -> Row | None:
    """Decides whether a first row with no usual heading is a header."""
    start = _start(top)
    if len(start.cells) == 1 and len(known_roles(re.split(r"[,;\t|]|  +", start.first))) > 1:
        raise failure(
            codes.NOT_A_TABLE,
            f"{sheet.row_name(start.number)} has all of its headings in one cell: "
            f"{quote_value(start.first)}.",
            start.first.span,
            "In a spreadsheet program, split the column with Text to Columns, and save the file again.",
        )
    columns = {
        index: [row.cells[index] for row in top if row.number > start.number and index in row.cells]
        for index in start.cells
    }
    recurs = any(start.cells[index] in cells for index, cells in columns.items())
    name, shown = sheet.row_name(start.number), comma_list(map(quote_value, start.cells.values()), 3)
    to_state = f"{option_usage('header', str(start.number))} makes it the header, and `--header none` a card."
    is_list = all(len(row.cells) == 1 for row in top)  # one card too many is better than one lost
    known = sum(map(is_heading, start.cells.values()))
    if _has_common_headings(start) and known * 4 >= len(start.cells) and start is not top[-1]:
        return start
    if recurs or is_list or _holds_data(start):
        message = f"{name} ({shown}) does not look like headings, so the table was read as having no header."
        report.warning(codes.ASSUMED_HEADER, message, start.first.span, to_state)
        return None
    if not _heads_numbers(start, top[top.index(start) + 1 :]):
        message = f"{name} ({shown}) was read as the header, but has no usual heading and may be a card."
        report.warning(codes.ASSUMED_HEADER, message, start.first.span, to_state)
    return start


def _warn_if_sideways(sheet: Sheet, top: list[Row], report: Report) -> None:
    roles = known_roles(row.first for row in top)
    if "title" in roles and len(roles) > 1:
        report.warning(
            codes.ASSUMED_HEADER,
            "The headings seem to run down the first column, but each row was read as a card.",
            top[0].first.span,
            "Transpose the table, so that each card has a row.",
            f"If each row is a card, state the header with {option_usage('header', str(top[0].number))}.",
        )
