"""Tells the cards from a sheet's other rows, and reports rows whose cells may have slipped."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from itertools import pairwise

from cardgen import codes
from cardgen.diagnostics import Report, counted
from cardgen.model.tree import EMPTY, Text
from cardgen.read.headings import known_roles, normalise_heading, role_of_heading
from cardgen.read.sheet import (
    CellBudget,
    Row,
    Sheet,
    comma_list,
    is_numeric,
    option_usage,
    quote_value,
    row_list,
)

_TOTAL = re.compile(
    r"((grand|sub)[- ]?)?(totals?|totale|totaal|totaux|sum|summe|gesamt|suma|razem|итого|всего|合计|合計)"
    r"( (cards|copies|count))?\W*",
    re.IGNORECASE,
)
_COMMENT = re.compile(r"#(?!\d|[0-9a-f]{3,8}$|[A-Z/0]+[!?]|N/A|$)|//", re.IGNORECASE)
_DECORATED = re.compile(r"([-=–—]{2,}|[*_~]{3,} ).*[-=–—*_~]{2}|[-=]{3,} .*")
_UNITS_SAMPLE = 60  # rows
_RULED = re.compile(r":?[-=_]{3,}:?")


def fill_merged(sheet: Sheet) -> None:
    """Gives a cell that is merged downwards to each of its rows."""
    sheet.rows.sort(key=lambda row: row.number)
    numbers, budget, filled = [row.number for row in sheet.rows], CellBudget(sheet.file), 0
    for merge in sheet.merges:
        rows = sheet.rows[bisect_left(numbers, merge.top) : bisect_right(numbers, merge.bottom)]
        budget.spend(len(rows))
        if len(rows) > 1 and rows[0].number == merge.top and (cell := rows[0].cells.get(merge.left)):
            filled += 1
            for row in rows[1:]:
                row.cells.setdefault(merge.left, cell)
    if filled:
        sheet.rows = [row._replace(cells=dict(sorted(row.cells.items()))) for row in sheet.rows]
        sheet.assumptions.append(f"{counted(filled, 'merged cell')} gave a value to every row covered.")


def card_rows(sheet: Sheet, header: Row | None, report: Report) -> list[Row]:
    """Returns the rows that are cards, and records why each other row was left out."""
    body = [row for row in sheet.rows if not header or row.number > header.number]
    left_out: dict[str, list[int]] = defaultdict(list)
    if header and (above := [row.number for row in sheet.rows if row.number < header.number]):
        left_out["above the header"] = above
    classifier = _RowClassifier(sheet, header, body, report)
    sections = _section_headings(sheet, header, body, report) if header else set()
    kept = []
    for row in body:
        if row.number in sections:
            left_out["as a heading over the cards below"].append(row.number)
        elif reason := classifier.why_no_card(row):
            left_out[reason].append(row.number)
        elif classifier.cells_are_in_place(row):
            classifier.keep(row)
            kept.append(row)
    classifier.warn_of_short_rows(kept)
    for reason, numbers in left_out.items():
        sheet.assumptions.append(f"Left out, {reason}: {row_list(numbers)}.")
    if hidden := [row.number for row in kept if row.number in sheet.hidden_rows]:
        sheet.assumptions.append(f"Hidden or filtered rows are cards too: {comma_list(hidden)}.")
    return kept


def _section_headings(sheet: Sheet, header: Row, body: list[Row], report: Report) -> set[int]:
    """Finds the rows of one cell that name the group of cards below them.

    A card with only a title looks the same, so the row must stand out: by a blank row above it, by its style,
    or as one of several that divide the whole table.
    """
    lone = [
        (before, row, after)
        for before, row, after in zip([header, *body], body, body[1:], strict=False)
        if len(row.cells) == 1 < len(after.cells) and _could_name_a_section(row, header)
    ]
    if not lone:
        return set()
    cards = [row for row in body if len(row.cells) > 1]
    if len(cards) < len(lone) + 1:
        return set()
    spaced = sum(a.number + 1 < b.number for a, b in pairwise(cards)) >= len(cards) - 1
    apart = {row.number for before, row, _ in lone if before.number + 1 < row.number and not spaced}
    first = body[0].number
    all_apart = len(lone) > 1 and all(row.number in apart or row.number == first for _, row, _ in lone)
    wide = all(len(row.cells) > 2 for row in cards)
    divides = wide and len(lone) > 1 and lone[0][1].number == first and len(cards) >= 2 * len(lone)
    titles_stand_out = any(_stands_out(row.first, sheet) for row in cards)
    styled = {row.number for _, row, _ in lone if not titles_stand_out and _stands_out(row.first, sheet)}
    banners = {merge.top for merge in sheet.merges if merge.right > merge.left}
    found = set()
    for _, row, _ in lone:
        number, name = row.number, f"{sheet.row_name(row.number)} ({quote_value(row.first)})"
        in_style = number in styled and (number in apart or (first in styled and len(styled) > 1))
        if all_apart or in_style or number in banners or _DECORATED.fullmatch(row.first):
            found.add(number)
        elif divides:
            found.add(number)
            message = f"{name} looks like a heading over the cards below, so it was left out."
            hint = (
                "If it is a heading, put a blank row above it. If it is a card, fill in another of its cells."
            )
            report.warning(codes.DOUBTFUL_ROW, message, row.first.span, hint)
        elif number not in apart and (wide or (number == first and apart)):
            message = f"{name} has only one cell and may be a heading, but was read as a card."
            hint = "If it is a heading, write `== Heading ==`. If it is a card, fill in another cell."
            report.warning(codes.DOUBTFUL_ROW, message, row.first.span, hint)
    return found


def _could_name_a_section(row: Row, header: Row) -> bool:
    index, text = next(iter(row.cells.items()))
    role = role_of_heading(header.cells.get(index, ""))[0]
    in_place = index <= min(header.cells) or role in ("title", "type")
    return in_place and len(text) <= 80 and any(map(str.isalpha, text)) and not _COMMENT.match(text)


def _stands_out(cell: Text, sheet: Sheet) -> bool:
    return cell.isupper() or cell.endswith(":") or "b" in sheet.style_of(cell)


class _RowClassifier:
    """Judges the rows below the header in order, keeping the sums by which a total is recognised."""

    def __init__(self, sheet: Sheet, header: Row | None, body: list[Row], report: Report) -> None:
        self.sheet, self.header, self.report = sheet, header, report
        self.last = body[-1].number if body else 0
        self.previous = header.number if header else 0
        widths = Counter(row.typed for row in body)
        self.typed = header.typed if header else widths.most_common(1)[0][0]
        self.filled = sorted(len(row.cells) for row in body)[len(body) // 2] if body else 0
        self.headings = [normalise_heading(cell) for cell in header.cells.values()] if header else []
        self.banners = {(merge.top, merge.left) for merge in sheet.merges if merge.right > merge.left}
        self.hashes_are_data = sum(bool(_COMMENT.match(row.first)) for row in body) == len(body)
        self.sums: dict[int, float] = defaultdict(float)
        self.cards = 0

    def keep(self, row: Row) -> None:
        self.cards, self.previous = self.cards + 1, row.number
        for index, cell in row.cells.items():
            self.sums[index] += _amount(cell)

    def why_no_card(self, row: Row) -> str:
        """Returns the reason to leave a row out, or nothing if it is a card."""
        first, cells = row.first, row.cells
        if all(map(_RULED.fullmatch, cells.values())):
            return "as a ruled line"
        if len(cells) == len(self.headings) > 1 and all(
            normalise_heading(cell) == heading
            for cell, heading in zip(cells.values(), self.headings, strict=True)
        ):
            return "as the header again"
        if self.header and not self.cards and row.number < self.last and self._holds_units(row):
            hint = "If it is a card, give it a title."
            self._warn(row, "looks like the columns' units, so it was left out", hint)
            return "as units"
        if 0 in cells and not self.hashes_are_data and _COMMENT.match(first):
            marked, alone, ragged = first[1] in " /#", len(cells) == 1 < self.filled, row.typed != self.typed
            if marked + alone + ragged > 1:
                return "as a comment"
            self._warn(row, "starts like a comment, but was read as a card", "Delete it, or its mark.")
        elif len(cells) == 1 and (row.number, next(iter(cells))) in self.banners and self.filled > 1:
            return "as a heading merged across the table"
        elif self._is_total(row):
            return "as a total"
        elif self.previous + 1 < row.number and self.cards:
            if len(known_roles(cells.values())) > 1:
                hint = "Give each table a sheet or file of its own."
                self._warn(row, "looks like the header of another table, but was read as a card", hint)
            elif len(cells) == 1 and self.filled > 1:
                self._warn(
                    row, "stands apart and has one cell, but was read as a card", "Delete it if it is none."
                )
        return ""

    def _holds_units(self, row: Row) -> bool:
        """Tells a row under the header with no title, and words such as `(pcs)` over columns of numbers."""
        assert self.header
        below = [other for other in self.sheet.rows[:_UNITS_SAMPLE] if other.number > row.number]
        return min(self.header.cells) not in row.cells and all(
            len(cell) <= 12 and not any(map(str.isdigit, cell)) and numbers and all(map(is_numeric, numbers))
            for index, cell in row.cells.items()
            for numbers in [[other.cells[index] for other in below if index in other.cells]]
        )

    def _is_total(self, row: Row) -> bool:
        label, *others = [cell for cell in row.cells.values() if not is_numeric(cell) and cell != "="] or [
            EMPTY
        ]
        if others or (label and (len(row.cells) == 1 or not _TOTAL.fullmatch(label))):
            return False
        adds_up = any(
            _amount(cell) and abs(_amount(cell) - self.sums[index]) < 0.01
            for index, cell in row.cells.items()
        )
        if label and adds_up and self.cards > 1:
            return True
        bare = adds_up and self.cards > 1 and len(row.cells) < self.filled
        if row.number == self.last and self.cards and (label or bare):
            self._warn(row, "looks like a total, so it was left out", "If it is a card, give it some text.")
            return True
        if label:
            self._warn(row, "looks like a total, but was read as a card", "Delete it if it is none.")
        return False

    def cells_are_in_place(self, row: Row) -> bool:
        """Checks a CSV row for a delimiter or quote too many, which moves every cell after it."""
        if not row.typed:
            return True
        name, delimiter = self.sheet.row_name(row.number), self.sheet.delimiter
        for index, cell in row.cells.items():
            if "\n" in cell and self._swallows_rows(cell, index):
                where, hint = self.sheet.cell_name(row.number, index), "Close its quote on its own line."
                if row.typed != self.typed:
                    message = f"{where} opens a quote that runs on into the rows that follow it."
                    self.report.error(codes.UNCLOSED_QUOTE, message, cell.span, hint)
                    return False
                message = f"{where} seems to hold the rows that follow it."
                self.report.warning(codes.STRAY_QUOTE, message, cell.span, hint)
        if extra := next((cell for index, cell in row.cells.items() if index >= self.typed), None):
            self.report.error(
                codes.RAGGED_ROW,
                f"{name} has {row.typed} cells, but {'the header has' if self.header else 'most rows have'} "
                f"{self.typed}, so {quote_value(extra)} is in no column.",
                extra.span,
                f'Put quotes round a cell that holds the delimiter: `"one{delimiter} two"`.',
                "If the delimiter or header is another, state it with "
                f"{option_usage('delimiter', 'semicolon')} or `--header N`.",
            )
            return False
        return True

    def _swallows_rows(self, cell: str, index: int) -> bool:
        """Tells whether a cell's lines would be whole rows if its quotes were only text."""
        bare = re.compile(re.escape(self.sheet.delimiter) + r"(?! )")
        first, *middle, last = (len(bare.findall(line)) for line in cell.split("\n"))
        whole = self.typed - 1
        if middle:
            return whole > 0 and sum(count >= whole for count in middle) * 3 > len(middle) * 2
        return whole > 0 and first == whole - index and last >= max(index, 1 - first)

    def warn_of_short_rows(self, rows: list[Row]) -> None:
        headed = max(self.header.cells) + 1 if self.header else self.typed
        if short := [row for row in rows if 0 < row.typed < headed]:
            others = f" So do rows {comma_list(row.number for row in short[1:])}." if short[1:] else ""
            self.report.warning(
                codes.RAGGED_ROW,
                f"{self.sheet.row_name(short[0].number)} has only {short[0].typed} of the table's {headed} "
                f"cells; the last were taken to be empty.{others}",
                short[0].first.span,
                "Add the missing delimiters, and put quotes round a cell that holds a line break.",
            )

    def _warn(self, row: Row, what: str, hint: str) -> None:
        message = f"{self.sheet.row_name(row.number)} ({quote_value(row.first)}) {what}."
        self.report.warning(codes.DOUBTFUL_ROW, message, row.first.span, hint)


def _amount(cell: str) -> float:
    try:
        return float(cell.replace(",", ".")) if cell[-1].isdigit() else 0
    except ValueError:
        return 0
