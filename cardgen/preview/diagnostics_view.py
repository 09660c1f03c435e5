"""Turns diagnostics into the data that the page shows, each with a copy of its source line."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from cardgen import codes, files
from cardgen.diagnostics import Diagnostic, Span
from cardgen.edit.fields import texts_of
from cardgen.model.game import GameDefinition
from cardgen.model.tree import Text
from cardgen.read.excerpts import source_line

DiagnosticViews = Sequence[dict[str, Any]]
_NAMES_A_CARD = re.compile(r"\b[Cc]ard `(\w+)`")
_MOST_OF_A_CODE = 50
_CONTEXT = 80  # characters on each side of the mark


def has_errors(views: DiagnosticViews) -> bool:
    return any(view["severity"] == "error" for view in views)


def file_name(file: str, folder: Path) -> str:
    """Returns a path from the game's folder, if it lies there."""
    with suppress(ValueError):
        return Path(file).relative_to(folder).as_posix()
    return file


def diagnostic_views(
    diagnostics: Iterable[Diagnostic], game: Path, definition: GameDefinition | None = None
) -> DiagnosticViews:
    """Returns a view of each diagnostic. Past a limit for one code, the last view's `count` has the rest."""
    folder = game if game.is_dir() else game.parent

    @cache
    def may_quote(file: str) -> bool:
        path = Path(file)
        with suppress(OSError, ValueError, RuntimeError):
            ours = any(
                path.resolve().is_relative_to(f.resolve())
                for f in (folder, files.BUNDLED_TEMPLATES, files.BUNDLED_GAMES)
            )
            return ours or path == game
        return False

    def place(span: Span | None, quoted: bool = True) -> dict[str, Any] | None:
        if not span or not span.file:
            return None
        source = _excerpt(span) if quoted and may_quote(span.file) else None
        name = file_name(span.file, folder) + f", sheet {span.sheet}" * bool(span.sheet)
        return {"file": name, "line": span.line, "column": span.column, "source": source}

    @cache
    def cards_by_line() -> dict[tuple[str, str, int], dict[int, str]]:
        """Returns the cards on each line, by the column at which their texts begin."""
        lines: dict[tuple[str, str, int], dict[int, str]] = {}
        for card in definition.cards if definition else ():
            for text in (Text("", card.span), *texts_of(card).values()):
                for line in range(
                    text.span.line, text.span.line + (text.raw or text).rstrip().count("\n") + 1
                ):
                    column = text.span.column if line == text.span.line else 0
                    lines.setdefault((text.span.file, text.span.sheet, line), {})[column] = str(card.id)
        return lines

    def card_of(diagnostic: Diagnostic) -> str | None:
        """Returns the card that a diagnostic names, or else the one whose text it points at."""
        if named := _NAMES_A_CARD.search(diagnostic.message):
            return named[1]
        span = diagnostic.span
        if not span or not (cards := cards_by_line().get((span.file, span.sheet, span.line))):
            return None
        return cards[max((column for column in cards if column <= span.column), default=min(cards))]

    views: list[dict[str, Any]] = []
    seen: Counter[tuple[str, str]] = Counter()
    last: dict[tuple[str, str], dict[str, Any]] = {}
    for diagnostic in diagnostics:
        kind = diagnostic.severity, diagnostic.code
        seen[kind] += 1
        if seen[kind] > _MOST_OF_A_CODE:
            last[kind]["count"] += 1
            continue
        last[kind] = {
            "severity": diagnostic.severity,
            "code": diagnostic.code,
            "message": diagnostic.message,
            "place": place(diagnostic.span, quoted=diagnostic.code != codes.TABLE_READ),
            "hints": [{"message": hint.message, "place": place(hint.span)} for hint in diagnostic.hints],
            "count": 1,
            "card": card_of(diagnostic),
        }
        views.append(last[kind])
    return views


def _excerpt(span: Span) -> tuple[str, str, str] | None:
    """Returns the source line in three pieces, of which the second is marked."""
    if not (source := source_line(span)):
        return None
    line, start = source.text.rstrip(), source.start
    end = start + min(source.length, 2 * _CONTEXT)
    before = "…" * (start > _CONTEXT) + line[max(start - _CONTEXT, 0) : start]
    return before, line[start:end], line[end : end + _CONTEXT] + "…" * (len(line) > end + _CONTEXT)
