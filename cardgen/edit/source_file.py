"""A game's file as text that can be written back byte for byte, and the splices that change it."""

import codecs
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from cardgen import files
from cardgen.diagnostics import CardgenError, Report, Span
from cardgen.model.tree import Text
from cardgen.read.encoding import decode

_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
LINE_END = re.compile(r"\r\n|\r|\n")


class CannotEdit(Exception):
    """An edit cannot be made. The message tells the user why, and what to do instead."""


class Splice(NamedTuple):
    """Text to put in place of the characters from `start` to `end`. Its line ends are `\\n`."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class SourceFile:
    """A file as it was read. `text` has its own line ends, and no byte order mark."""

    path: Path
    data: bytes
    mark: bytes
    codec: str
    text: str

    @classmethod
    def read(cls, path: Path, encodings: Iterable[str] = ()) -> "SourceFile":
        """Reads a file. `encodings` are those that the game states, for a file that is not in UTF-8."""
        try:
            data = files.read_bytes(path)
        except CardgenError as error:
            raise CannotEdit(error.diagnostics[0].message) from None
        mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
        body = data[len(mark) :]
        for stated in ("utf-8", *filter(None, encodings), ""):
            try:
                codec = _MARKS.get(mark) or decode(data, str(path), Report(), Text(stated)).encoding
                if (text := body.decode(codec)).encode(codec) == body:
                    return cls(path, data, mark, codec, text)
            except (CardgenError, UnicodeError, LookupError):
                continue
        raise CannotEdit(f"The encoding of `{path.name}` cannot be written back. Save it as UTF-8.")

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(match.end() for match in LINE_END.finditer(self.text))]

    def offset(self, span: Span) -> int:
        """Returns where a place is in `text`."""
        if span.line > len(self.line_starts):
            raise CannotEdit(f"`{self.path.name}` has no line {span.line}.")
        return self.line_starts[span.line - 1] + span.column - 1

    def spliced_text(self, splices: Iterable[Splice]) -> str:
        """Returns the text with the splices made, in the file's own line ends."""
        line_end = found[0] if (found := LINE_END.search(self.text)) else "\n"
        parts, position = [], 0
        for start, end, text in sorted(splices, key=lambda splice: splice[:2]):
            if start < position:
                raise CannotEdit("Two of these values are one text in the file. Change them one at a time.")
            parts += [self.text[position:start], text.replace("\n", line_end)]
            position = end
        return "".join([*parts, self.text[position:]])

    def spliced(self, splices: Iterable[Splice]) -> bytes:
        """Returns the file's bytes with the splices made."""
        try:
            return self.mark + self.spliced_text(splices).encode(self.codec)
        except UnicodeEncodeError as error:
            character = (
                ascii(error.object[error.start])
                if self.codec.lower().startswith("utf")
                else error.object[error.start]
            )
            raise CannotEdit(
                f"`{self.path.name}` is in {self.codec}, which has no `{character}`. Save the file as UTF-8."
            ) from None
