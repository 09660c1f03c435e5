"""Reads `cardgen-ignore: CODE reason` comments, and drops the diagnostics that they cover."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cardgen import codes
from cardgen.diagnostics import CardgenError, Diagnostic, Hint, Report, Span
from cardgen.model.citation_targets import REFERENCE_ERRORS
from cardgen.read.chapters import TYPED_SUFFIXES
from cardgen.read.documents import YAML_SUFFIXES
from cardgen.read.encoding import read_text

_COMMENT = re.compile(
    r"(?:#|<!--) *cardgen-ignore\b:? *(?P<code>[a-z]+(?:-[a-z]+)*)?(?P<reason>.*?)(?:-->|$)"
)
# Past any other error, something would be missing from the print.
_HARMLESS_ERRORS = (
    codes.DUPLICATE_NUMBER,
    codes.BACKWARDS_RANGE,
    codes.TYPED_NUMBER,
    codes.WRONG_BASE_RULE,
    codes.ENGINE_DIFFERS,
    codes.ENGINE_LACKS,
)
_CANNOT_SUPPRESS = Hint("A comment cannot silence this, as the print would be wrong.")
_KEY_WITH_VALUE = re.compile(r"(?P<indent>[ -]*)[\w.]+: +[^\s#]")


class _Suppression(NamedTuple):
    """One comment, and the code that it suppresses."""

    code: str
    span: Span


class SuppressingReport(Report):
    """A report that drops the diagnostics which a comment suppresses."""

    def __init__(self) -> None:
        super().__init__()
        self._suppressions: dict[tuple[str, int], list[_Suppression]] = {}
        self._lines: dict[str, list[str]] = {}
        self._unused: set[_Suppression] = set()

    def load_suppressions(self, files: Iterable[Path]) -> None:
        """Reads the comments in these files. They apply to diagnostics that are added from now on."""
        for path in files:
            if path.suffix.lower() in YAML_SUFFIXES + TYPED_SUFFIXES:
                with suppress(CardgenError):
                    if "cardgen-ignore" in (text := read_text(path, Report())):
                        self._read_comments(str(path), text.split("\n"))

    def _read_comments(self, file: str, lines: list[str]) -> None:
        self._lines[file] = lines
        for number, line in enumerate(lines, 1):
            for match in _COMMENT.finditer(line) if "cardgen-ignore" in line else ():
                span = Span(file, number, match.start() + 1, len(match[0]))
                if line[: match.start()].count("`") % 2:
                    continue
                if not match["code"] or not re.search(r"\w", match["reason"]):
                    hint = "Write the code and a reason: `cardgen-ignore: near-miss it is a real title`."
                    self.warning(codes.BAD_IGNORE, "This comment silences nothing.", span, hint)
                    continue
                suppression = _Suppression(match["code"], span)
                self._unused.add(suppression)
                for reached in _lines_covered(lines, number, file.lower().endswith(YAML_SUFFIXES)):
                    self._suppressions.setdefault((file, reached), []).append(suppression)

    def add(self, diagnostic: Diagnostic) -> None:
        span = diagnostic.span
        for suppression in self._suppressions.get((span.file, span.line), ()) if span else ():
            if span and suppression.code == diagnostic.code:
                self._unused.discard(suppression)
                typed = self._lines[span.file][span.line - 1][span.column - 1 :][: span.length]
                is_citation = diagnostic.code in REFERENCE_ERRORS and not re.search(r"[$_]|^\D*$", typed)
                if diagnostic.severity != "error" or diagnostic.code in _HARMLESS_ERRORS or is_citation:
                    return
                diagnostic = replace(diagnostic, hints=(*diagnostic.hints, _CANNOT_SUPPRESS))
        super().add(diagnostic)

    def note_unused(self) -> None:
        for code, span in self._unused.copy():
            hint = "Remove it, unless the diagnostic comes only in a build."
            self.note(codes.UNUSED_IGNORE, f"There is no `{code}` here to silence.", span, hint)


def _lines_covered(lines: list[str], number: int, is_yaml: bool) -> Iterator[int]:
    """Yields the comment's line or, if it stands alone, the next with text; in YAML, that whole value."""
    while number < len(lines) and not _COMMENT.sub("", lines[number - 1]).strip():
        number += 1
    yield number
    if key := is_yaml and _KEY_WITH_VALUE.match(lines[number - 1]):
        deeper = " " * (len(key["indent"]) + 1)
        while number < len(lines) and (lines[number].startswith(deeper) or not lines[number].strip()):
            number += 1
            yield number
