"""Turns a sheet's rows and columns into cards, and reports cells that seem not to be meant."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from cardgen import codes, limits
from cardgen.diagnostics import CardgenError, Report, Span, counted, failure
from cardgen.model.binding import whole_number
from cardgen.model.ids import make_id
from cardgen.model.options import TableOptions
from cardgen.model.tree import EMPTY, Map, Node, Seq, Text
from cardgen.read.headings import ROLES, normalise_heading, role_of_heading
from cardgen.read.ignored import IGNORE
from cardgen.read.sheet import Row, Sheet, column_usage, comma_list, quote_value
from cardgen.read.tables.cells import check_cells
from cardgen.read.tables.columns import IMAGE, PROSE_ROLES, Column, assign_roles
from cardgen.read.tables.emphasis import keep_emphasis
from cardgen.read.tables.header import find_header, with_group_names
from cardgen.read.tables.pictures import place_pictures
from cardgen.read.tables.rows import card_rows, fill_merged

CellName = Callable[[int, int], str]
_TYPED_BREAK = re.compile(r"(\\\\)|\\n")
_WINDOWS_PATH = re.compile(r"\b[A-Z]:\\")
_ARITHMETIC = re.compile(r"[-+*/%()\w$., ]{1,200}")
_EXPONENT = re.compile(r"[0-9](\.[0-9]{1,15})?[eE]\+?0?[0-9]")


def sheet_cards(sheet: Sheet, options: TableOptions, report: Report) -> Seq:
    """Reads the cards of one sheet. Raises if it has none."""
    if not sheet.rows:
        raise no_cards(sheet.file, "is empty" if not sheet.name else f"has nothing on sheet `{sheet.name}`")
    fill_merged(sheet)
    header = find_header(sheet, options.header, options.columns.values(), report)
    sheet.assumptions.append(f"Header: row {header.number}." if header else "Header: none.")
    place_pictures(sheet, header, report)
    before = report.count()
    rows = card_rows(sheet, header, report)
    if not rows and report.count() > before and report.failed():
        raise CardgenError(report)
    if not rows:
        where = f" on sheet `{sheet.name}`" if sheet.name else ""
        raise no_cards(sheet.file, f"has no row of a card below its header{where}")
    columns = _columns(header and with_group_names(sheet, header), rows)
    assign_roles(columns, options.columns, sheet, report)
    places = {row.number: row.first.span._replace(column=1, length=1) for row in rows}
    for number in check_cells(sheet, columns, rows, header is not None, report):
        del places[number]
    keep_emphasis(sheet, columns)
    _break_lines(sheet, columns)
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
    for column in (column for column in columns if column.role in PROSE_ROLES):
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
            if column.role in PROSE_ROLES and isinstance(above := cards[number].get(column.key), Text):
                cards[number][column.key] = Text(f"{above}\n{cell}", above.span, "")
            elif column.key != "count" or _is_expression(cell, columns):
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


def _is_expression(cell: Node, columns: list[Column]) -> bool:
    """Tells a count such as `$players`, `players + 1` or `6-Rank` from a slip such as `n/a` or `1-2`."""
    if not isinstance(cell, Text) or cell.isdigit() or not _ARITHMETIC.fullmatch(cell):
        return False
    names = {normalise_heading(name) for name in re.findall(r"(?<!\w)[^\W\d]\w*", cell)}
    fields = {normalise_heading(column.key) for column in columns}
    has_operator = bool(re.search(r"[-+*/%(]", cell))
    return bool(names) and (
        bool(re.search(r"\$[^\W\d]| [-+*/%]+ ", cell)) or (has_operator and names <= fields)
    )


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
    titles = Counter(str(card.get("title", "")).casefold() for card in cards)
    for card, own_id in zip(cards, ids, strict=True):
        back = card.pop("back", EMPTY)
        face = Map(
            (key, card.pop(f"back_{key}")) for key in ("title", "text", "art") if f"back_{key}" in card
        )
        if isinstance(back, Map):
            face = Map([*_with_our_keys(back), *face.items()])
        elif not isinstance(back, Text) or not back:
            pass
        elif (not face and back in known and back != own_id) or (
            not face and titles[back.casefold()] == 1 and back.casefold() != str(card.get("title")).casefold()
        ):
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
    copies = sum(int(count) if (count := str(card.get("count", 1))).isdigit() else 0 for card in cards)
    computed = sum(not str(card.get("count", 1)).isdigit() for card in cards)
    used = [column for column in columns if column.cells]
    groups = {
        "Roles": [f"{c.role} from {quote_value(c.label)}" for c in used if c.role in ROLES and c.key],
        "Other fields": [
            quote_value(c.key) + f" from {quote_value(c.label)}" * bool(c.role)
            for c in used
            if c.key and c.role not in ROLES
        ],
        "Ignored": [quote_value(c.label) for c in used if c.role == IGNORE],
    }
    parts = [f"{name}: {comma_list(items, 30)}." for name, items in groups.items() if items]
    amount = f"{counted(len(cards), 'card')}, {counted(copies, 'copy', 'copies')}"
    amount += f" and {counted(computed, 'computed count')}" * bool(computed)
    lacking = [role for role in ("title", "text") if all(column.role != role for column in columns)]
    unsure = lacking and groups["Other fields"]
    choice = _wordiest(columns) if lacking == ["text"] else "COLUMN"
    report.note(
        codes.TABLE_READ,
        " ".join([f"Read {amount}, from `{Path(sheet.file).name}`.", *sheet.assumptions, *parts]),
        sheet.span(),
        f"To give a column a role, use {column_usage(lacking[0], choice)}." if unsure else None,
    )


def _wordiest(columns: list[Column]) -> str:
    """Names the column without a role that is most like a card's text, for a hint."""
    words = {
        str(column.label): sum(text.count(" ") for text in column.texts[:50]) / len(column.texts[:50])
        for column in columns
        if column.texts and column.key and not column.role and " " not in column.label
    }
    return max(words, key=words.__getitem__) if words and max(words.values()) > 3 else "COLUMN"
