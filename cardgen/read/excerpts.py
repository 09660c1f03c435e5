"""Finds the line, or the workbook's row, that a diagnostic points at."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from cardgen import files
from cardgen.diagnostics import CardgenError, Report, Span
from cardgen.read.encoding import read_text

_WIDEST_NEIGHBOUR = 24
_SEPARATOR = " | "


class SourceLine(NamedTuple):
    """A line to quote, and the part of it to mark. `start` counts from 0."""

    text: str
    start: int
    length: int


def source_line(span: Span | None) -> SourceLine | None:
    """Returns what stands at a place, or None if the line is blank or the file cannot be read."""
    if not span or not span.file:
        return None
    version = files.signature(Path(span.file))
    if span.sheet:
        return _row_line(_rows(span.file, span.sheet, version).get(span.line, {}), span.column - 1)
    lines = _lines(span.file, version)
    if not 1 <= span.line <= len(lines) or not lines[span.line - 1].strip():
        return None
    return SourceLine(lines[span.line - 1], max(span.column - 1, 0), span.length)


def _row_line(cells: dict[int, str], marked: int) -> SourceLine | None:
    """Writes a row's cells on one line, with all but the marked one shortened."""
    if not cells:
        return None
    shown = {marked: ""}
    for index, cell in cells.items():
        text = " ".join(cell.split())
        fits = index == marked or len(text) <= _WIDEST_NEIGHBOUR
        shown[index] = text if fits else text[: _WIDEST_NEIGHBOUR - 1] + "…"
    start = sum(len(text) + len(_SEPARATOR) for index, text in shown.items() if index < marked)
    return SourceLine(
        _SEPARATOR.join(shown[index] for index in sorted(shown)), start, len(shown[marked]) or 1
    )


@lru_cache(maxsize=4)
def _lines(file: str, version: str) -> list[str]:
    """Reads a text file's lines. `version` only keeps the cache from giving those of an older save."""
    from cardgen.read.tables.formats import WORKBOOK_SUFFIXES

    if not Path(file).is_file() or file.lower().endswith(WORKBOOK_SUFFIXES):
        return []
    try:
        if file.lower().endswith((".pdf", ".docx")):
            from cardgen.read.rulebook.convert import place_texts

            return place_texts(Path(file))
        return read_text(Path(file), Report()).split("\n")
    except CardgenError:
        return []


@lru_cache(maxsize=4)
def _rows(file: str, sheet: str, version: str) -> dict[int, dict[int, str]]:
    from cardgen.read.workbooks import open_workbook

    try:
        loaders = open_workbook(files.read_bytes(Path(file)), file)
        found = [loader.load() for loader in loaders if loader.name == sheet]
    except CardgenError:
        return {}
    return {row.number: dict(row.cells) for each in found for row in each.rows}
