"""Diagnostics (errors, warnings and notes), and the places in a user's files that they point at."""

import difflib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from cardgen import codes

Severity = Literal["error", "warning", "note"]
_UNITS = {"pdf": "page", "docx": "paragraph"}


class Span(NamedTuple):
    """A place in a file. Lines and columns count from 1; in a workbook they are rows and columns.

    In a PDF the line is the page, and in a DOCX file the paragraph.
    """

    file: str
    line: int = 1
    column: int = 1
    length: int = 1
    sheet: str = ""

    @property
    def position(self) -> str:
        """The place within the file: `3:14`, `Goals!B2` in a workbook, or `page 3` in a PDF."""
        if unit := _UNITS.get(self.file.rpartition(".")[2].lower()):
            return f"{unit} {self.line}"
        if self.sheet:
            return f"{self.sheet}!{column_letters(self.column - 1)}{self.line}"
        return f"{self.line}:{self.column}"

    def __str__(self) -> str:
        return f"{self.file}:{self.position}"


def column_letters(index: int) -> str:
    """Names a column as spreadsheets do: 0 is A, and 26 is AA."""
    before, last = divmod(index, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


@dataclass(frozen=True)
class Hint:
    """A way out, or a second place that explains a diagnostic."""

    message: str
    span: Span | None = None


@dataclass(frozen=True)
class Diagnostic:
    """An error, warning or note about the input."""

    severity: Severity
    code: codes.Code
    message: str
    span: Span | None = None
    hints: tuple[Hint, ...] = ()

    @staticmethod
    def from_stored(stored: Iterable[Any]) -> "Diagnostic":
        """Rebuilds a diagnostic that a cache stored as the JSON of `dataclasses.astuple`."""
        severity, code, message, span, hints = stored
        kept = tuple(Hint(text, place and Span(*place)) for text, place in hints)
        return Diagnostic(severity, code, message, span and Span(*span), kept)

    def __str__(self) -> str:
        place = f"{self.span}: " if self.span else ""
        return f"{place}{self.severity}[{self.code}]: {self.message}"


class CardgenError(Exception):
    """The input has errors, so the job was not done. `diagnostics` holds all that was found."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class Report:
    """Collects diagnostics, so that one run reports everything. A repeated one counts once."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, str, Span | None], Diagnostic] = {}
        self._added = 0

    def add(self, diagnostic: Diagnostic) -> None:
        self._added += 1
        self._found.setdefault((diagnostic.code, diagnostic.message, diagnostic.span), diagnostic)

    def extend(self, diagnostics: Iterable[Diagnostic]) -> None:
        for diagnostic in diagnostics:
            self.add(diagnostic)

    def error(self, code: codes.Code, message: str, span: Span | None, *hints: Hint | str | None) -> None:
        self.add(make_diagnostic("error", code, message, span, *hints))

    def warning(self, code: codes.Code, message: str, span: Span | None, *hints: Hint | str | None) -> None:
        self.add(make_diagnostic("warning", code, message, span, *hints))

    def note(self, code: codes.Code, message: str, span: Span | None, *hints: Hint | str | None) -> None:
        self.add(make_diagnostic("note", code, message, span, *hints))

    def __iter__(self) -> Iterator[Diagnostic]:
        """Yields the diagnostics in file order."""

        def order(diagnostic: Diagnostic) -> tuple[str, str, Span]:
            span = diagnostic.span or Span("")
            return span.file, span.sheet, span

        return iter(sorted(self._found.values(), key=order))

    def count(self) -> int:
        """Returns how often a diagnostic was added, repeats included."""
        return self._added

    def soften(self, softened: Iterable[codes.Code]) -> None:
        """Turns the errors so far that have these codes into warnings."""
        wanted = set(softened)
        for key, diagnostic in self._found.items():
            if diagnostic.code in wanted and diagnostic.severity == "error":
                self._found[key] = replace(diagnostic, severity="warning")

    def failed(self, strict: bool = False) -> bool:
        failing = ("error", "warning") if strict else ("error",)
        return any(found.severity in failing for found in self._found.values())

    def stop_if_failed(self, strict: bool = False) -> None:
        if self.failed(strict):
            raise CardgenError(self)


def make_diagnostic(
    severity: Severity, code: codes.Code, message: str, span: Span | None, *hints: Hint | str | None
) -> Diagnostic:
    kept = tuple(Hint(hint) if isinstance(hint, str) else hint for hint in hints if hint)
    return Diagnostic(severity, code, message, span, kept)


def failure(code: codes.Code, message: str, span: Span | None, *hints: Hint | str | None) -> CardgenError:
    """Returns an error to raise where nothing more can be done."""
    return CardgenError([make_diagnostic("error", code, message, span, *hints)])


def closest(word: str, known: Iterable[str], cutoff: float = 0.7) -> str | None:
    by_folded = {name.casefold(): name for name in known}
    matches = difflib.get_close_matches(word[:100].casefold(), by_folded, n=1, cutoff=cutoff)
    if not matches and len(word) < 6 and cutoff <= 0.7:  # two swapped letters spoil most of a short word
        matches = [name for name in by_folded if sorted(name) == sorted(word.casefold())]
    return by_folded[matches[0]] if matches else None


def suggest(word: str, known: Iterable[str], otherwise: str | None = None) -> str | None:
    """Returns a hint that names the nearest known word, else the known words if they are few."""
    names = list(known)
    if match := closest(word, names):
        return f"Did you mean `{match}`?"
    if otherwise is None and 0 < len(names) <= 16:
        return "Choose from: " + ", ".join(f"`{name}`" for name in names) + "."
    return otherwise


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
