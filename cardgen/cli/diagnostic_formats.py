"""Formats diagnostics as text, as JSON or as GitHub annotations."""

import json
import os
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import typer

from cardgen import codes
from cardgen.cli.terminal import printable, short_path
from cardgen.diagnostics import Diagnostic, Span, counted

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}
_WIDEST = 110
_MOST_OF_A_CODE = 200
_MOST_TABLE_NOTES = 2


def as_text(diagnostics: Iterable[Diagnostic]) -> str:
    """Formats diagnostics for people, each with its source line and hints."""
    seen: Counter[str] = Counter()
    kept, left_out = _without_table_notes(list(diagnostics))
    lines = []
    if left_out:
        notes = counted(left_out, "note")
        lines.append(f"({notes} on how tables were read left out; `check --format json` lists all.)")
    for diagnostic in kept:
        seen[diagnostic.code] += 1
        if seen[diagnostic.code] > _MOST_OF_A_CODE:
            continue
        label = typer.style(
            f"{diagnostic.severity}[{diagnostic.code}]", _COLOURS[diagnostic.severity], bold=True
        )
        lines.append(f"{_place(diagnostic.span)}{label}: {printable(diagnostic.message)}")
        lines += _excerpt(diagnostic.span) if diagnostic.code != codes.TABLE_READ else ()
        for hint in diagnostic.hints:
            lines.append(f"  hint: {_place(hint.span)}{printable(hint.message)}")
            lines += _excerpt(hint.span)
    for code, count in seen.items():
        if count > _MOST_OF_A_CODE:
            lines.append(
                f"… and {count - _MOST_OF_A_CODE:,} more of {code}; `check --format json` lists all."
            )
    return "\n".join(lines)


def _without_table_notes(diagnostics: list[Diagnostic]) -> tuple[list[Diagnostic], int]:
    """Keeps the notes on how tables were read from burying errors. Also returns how many it left out.

    Beside errors, it keeps only the first few such notes of the tables that the errors are in.
    """

    def table(diagnostic: Diagnostic) -> tuple[str, str] | None:
        return diagnostic.span and (diagnostic.span.file, diagnostic.span.sheet)

    with_errors = {table(each) for each in diagnostics if each.severity == "error"}
    notes = [each for each in diagnostics if each.code == codes.TABLE_READ]
    if not with_errors or len(notes) <= _MOST_TABLE_NOTES:
        return diagnostics, 0
    helpful = [note for note in notes if table(note) in with_errors][:_MOST_TABLE_NOTES]
    return [*helpful, *(each for each in diagnostics if each.code != codes.TABLE_READ)], len(notes) - len(
        helpful
    )


def tally(diagnostics: Sequence[Diagnostic]) -> str:
    """Counts diagnostics by severity, as in "2 errors, 1 note"."""
    counts = Counter(diagnostic.severity for diagnostic in diagnostics)
    return ", ".join(counted(counts[each], each) for each in ("error", "warning", "note") if counts[each])


def _place(span: Span | None) -> str:
    return printable(f"{short_path(span.file)}:{span.position}: ") if span and span.file else ""


def _excerpt(span: Span | None) -> list[str]:
    from cardgen.read.excerpts import source_line

    if not span or not (source := source_line(span)):
        return []
    line = source.text
    start = 0 if len(line) <= _WIDEST else max(0, source.start - _WIDEST // 2)
    part = printable(line[start : start + _WIDEST].replace("\t", " "))
    before, marked = part[: source.start - start], part[source.start - start :][: source.length]
    gutter, cut = f"{span.line:>5} | ", "…" * (start > 0)
    carets = " " * (len(cut) + _width(before)) + "^" * max(1, _width(marked))
    return [gutter + cut + part + "…" * (len(line) > start + _WIDEST), "| ".rjust(len(gutter)) + carets]


def _width(text: str) -> int:
    return sum((unicodedata.east_asian_width(c) in "WF") + (not unicodedata.combining(c)) for c in text)


def as_json(diagnostics: Iterable[Diagnostic]) -> str:
    """Formats diagnostics as a JSON list."""

    def place(span: Span | None) -> dict[str, object]:
        if span and span.file:
            return {"file": short_path(span.file), "line": span.line, "column": span.column} | (
                {"sheet": span.sheet} if span.sheet else {}
            )
        return {"file": None, "line": None, "column": None}

    entries = [
        {
            "severity": diagnostic.severity,
            "code": diagnostic.code,
            "message": diagnostic.message,
            **place(diagnostic.span),
        }
        | {"hints": [{"message": hint.message, **place(hint.span)} for hint in diagnostic.hints]}
        for diagnostic in diagnostics
    ]
    return json.dumps(entries, indent=2)


def as_github(diagnostics: Iterable[Diagnostic]) -> str:
    """Formats diagnostics as the workflow commands with which GitHub marks lines of a pull request."""
    lines = []
    for diagnostic in diagnostics:
        properties: dict[str, object] = {}
        if (span := diagnostic.span) and span.file:
            properties = {
                "file": _repository_path(span.file),
                "line": span.line,
                "col": span.column,
            }
        properties["title"] = diagnostic.code
        listed = ",".join(f"{key}={_escaped(str(value), ':,')}" for key, value in properties.items())
        message = "\n".join(
            [diagnostic.message, *(_place(hint.span) + hint.message for hint in diagnostic.hints)]
        )
        level = "notice" if diagnostic.severity == "note" else diagnostic.severity
        lines.append(f"::{level} {listed}::{_escaped(printable(message))}")
    return "\n".join(lines)


def _repository_path(file: str) -> str:
    """Returns a file's path from the root of its repository, which is where GitHub looks for it."""
    with suppress(OSError, ValueError, RuntimeError):
        path = Path(file).parent.resolve() / Path(file).name
        roots = [folder for folder in path.parents if (folder / ".git").exists()]
        if workspace := os.environ.get("GITHUB_WORKSPACE"):
            roots.append(Path(workspace).resolve())
        for root in roots:
            if path.is_relative_to(root):
                return path.relative_to(root).as_posix()
    return short_path(file).replace(os.sep, "/")


def _escaped(text: str, also: str = "") -> str:
    return "".join(f"%{ord(c):02X}" if c in "%\r\n" + also else c for c in text)
