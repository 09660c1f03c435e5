"""Rewrites one cell of a CSV file, or one passage of a Markdown or text rulebook."""

import re
from collections.abc import Iterator

from cardgen.diagnostics import Span
from cardgen.edit.source_file import CannotEdit, SourceFile, Splice
from cardgen.model.tree import Text

_QUOTED = r'"[^"]*(?:""[^"]*)*"'
_DELIMITERS = ",;\t|"


def set_cell(file: SourceFile, old: Text, value: str) -> Splice:
    """Returns the splice that gives a filled cell a new value."""
    start = file.offset(old.span)
    quoted = re.compile(_QUOTED).match(file.text, start)
    end = quoted.end() if quoted else start + old.span.length
    neighbours = file.text[max(start - 1, 0) : start] + file.text[end : end + 1]
    return Splice(start, end, _cell(value, neighbours, bool(quoted)))


def fill_cell(file: SourceFile, row: Span, other_row: Span, other_cell: Span, value: str) -> Splice:
    """Returns the splice that fills a blank cell, which is in the column of another row's `other_cell`."""
    other_start, place = file.line_starts[other_row.line - 1], file.offset(other_cell)
    following = re.compile(rf"(?:{_QUOTED}|.{{{other_cell.length}}}) *(.?)").match(file.text, place)
    delimiter = file.text[other_start:place].rstrip(" ")[-1:] or (following[1] if following else "")
    if not delimiter or delimiter in '\r\n"':
        raise CannotEdit(f"The columns of `{file.path.name}` cannot be told apart. Edit line {row.line}.")
    column = sum(end < place for _, end in _cells(file.text, other_start, delimiter))
    cells = list(_cells(file.text, file.line_starts[row.line - 1], delimiter))
    written = _cell(value, delimiter, False)
    if column >= len(cells):
        return Splice(cells[-1][1], cells[-1][1], delimiter * (column - len(cells) + 1) + written)
    if file.text[slice(*cells[column])].strip(' \t"'):
        raise CannotEdit(f"That cell of `{file.path.name}` is not blank. Edit line {row.line}.")
    return Splice(*cells[column], written)


def _cells(text: str, start: int, delimiter: str) -> Iterator[tuple[int, int]]:
    """Yields where each cell of the row at `start` begins and ends."""
    cell = re.compile(rf"(?: *{_QUOTED})?[^{re.escape(delimiter)}\r\n]*")
    while match := cell.match(text, start):
        yield match.span()
        if text[match.end() : match.end() + 1] != delimiter:
            return
        start = match.end() + 1


def _cell(value: str, neighbours: str, was_quoted: bool) -> str:
    """Quotes a value that holds anything which could be the delimiter, or make its row a comment."""
    special = {*_DELIMITERS, *neighbours, '"', "\n"} - {" "}
    needs_quotes = was_quoted or not special.isdisjoint(value) or value.startswith(("#", "//"))
    return '"' + value.replace('"', '""') + '"' if needs_quotes else value


def set_passage(file: SourceFile, old: Text, value: str) -> Splice:
    """Returns the splice that replaces a passage. It must stand in the file just as it was read."""
    start = file.offset(old.span)
    typed = re.compile(
        r"[ \t]*(?:\r\n|\r|\n)".join(re.escape(line.rstrip(" \t")) for line in old.strip().split("\n"))
    )
    blank = re.compile(r"\s*").match(file.text, start)
    if not blank or not (found := typed.match(file.text, blank.end())):
        raise CannotEdit(
            f"This text is not in one piece in `{file.path.name}`. Edit it at line {old.span.line}."
        )
    return Splice(*found.span(), value)
