"""Findings as text, JSON or GitHub annotations."""

import json
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import typer

from cardgen import codes
from cardgen.diagnostics import CardgenError, Diagnostic, Report, Span, counted

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_WIDEST = 110
_MOST_OF_A_CODE = 200


def printable(text: str) -> str:
    """A user's text must not steer the terminal."""
    return _CONTROL.sub("\ufffd", text)


def shown(file: str | Path) -> str:
    """A path from here, if it lies below."""
    with suppress(ValueError, OSError):
        return str(Path(file).relative_to(Path.cwd()))
    return str(file)


def as_text(findings: Iterable[Diagnostic]) -> str:
    sources: dict[str, list[str]] = {}
    seen: Counter[str] = Counter()
    lines = []
    for found in findings:
        seen[found.code] += 1
        if seen[found.code] > _MOST_OF_A_CODE:
            continue
        label = typer.style(f"{found.severity}[{found.code}]", _COLOURS[found.severity], bold=True)
        lines.append(f"{_place(found.span)}{label}: {printable(found.message)}")
        lines += _excerpt(found.span, sources) if found.code != codes.TABLE_READ else ()
        for hint in found.hints:
            lines.append(f"  hint: {_place(hint.span)}{printable(hint.message)}")
            lines += _excerpt(hint.span, sources)
    for code, count in seen.items():
        if count > _MOST_OF_A_CODE:
            lines.append(
                f"… and {count - _MOST_OF_A_CODE:,} more of {code}; `check --format json` lists all."
            )
    return "\n".join(lines)


def tally(findings: Sequence[Diagnostic]) -> str:
    counts = Counter(found.severity for found in findings)
    return ", ".join(counted(counts[each], each) for each in ("error", "warning", "note") if counts[each])


def _place(span: Span | None) -> str:
    return printable(f"{shown(span.file)}:{span.line}:{span.column}: ") if span and span.file else ""


def _excerpt(span: Span | None, sources: dict[str, list[str]]) -> list[str]:
    from cardgen.read.encoding import read_text

    if not span or not span.file or span.file.lower().endswith(_WORKBOOKS):
        return []
    if span.file not in sources:
        sources[span.file] = []
        with suppress(CardgenError):
            sources[span.file] = read_text(Path(span.file), Report()).split("\n")
    if (
        not 1 <= span.line <= len(sources[span.file])
        or not (line := sources[span.file][span.line - 1]).strip()
    ):
        return []
    start = 0 if len(line) <= _WIDEST else max(0, span.column - 1 - _WIDEST // 2)
    part = printable(line[start : start + _WIDEST].replace("\t", " "))
    before, marked = part[: span.column - 1 - start], part[span.column - 1 - start :][: span.length]
    gutter, cut = f"{span.line:>5} | ", "…" * (start > 0)
    carets = " " * (len(cut) + _width(before)) + "^" * max(1, _width(marked))
    return [gutter + cut + part + "…" * (len(line) > start + _WIDEST), "| ".rjust(len(gutter)) + carets]


def _width(text: str) -> int:
    return sum((unicodedata.east_asian_width(c) in "WF") + (not unicodedata.combining(c)) for c in text)


def as_json(findings: Iterable[Diagnostic]) -> str:
    def place(span: Span | None) -> dict[str, object]:
        if span and span.file:
            return {"file": shown(span.file), "line": span.line, "column": span.column}
        return {"file": None, "line": None, "column": None}

    entries = [
        {"severity": found.severity, "code": found.code, "message": found.message, **place(found.span)}
        | {"hints": [{"message": hint.message, **place(hint.span)} for hint in found.hints]}
        for found in findings
    ]
    return json.dumps(entries, indent=2)


def as_github(findings: Iterable[Diagnostic]) -> str:
    lines = []
    for found in findings:
        properties: dict[str, object] = {}
        if (span := found.span) and span.file:
            properties = {
                "file": shown(span.file).replace(os.sep, "/"),
                "line": span.line,
                "col": span.column,
            }
        properties["title"] = found.code
        listed = ",".join(f"{key}={_escaped(str(value), ':,')}" for key, value in properties.items())
        message = "\n".join([found.message, *(_place(hint.span) + hint.message for hint in found.hints)])
        level = "notice" if found.severity == "note" else found.severity
        lines.append(f"::{level} {listed}::{_escaped(printable(message))}")
    return "\n".join(lines)


def _escaped(text: str, also: str = "") -> str:
    return "".join(f"%{ord(c):02X}" if c in "%\r\n" + also else c for c in text)
