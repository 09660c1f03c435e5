"""Holds a rulebook's lines, and cuts texts from them that still know their place."""

import re
from bisect import bisect
from collections.abc import Iterable
from functools import cached_property
from itertools import zip_longest
from operator import itemgetter
from typing import NamedTuple

from cardgen import codes, limits
from cardgen.diagnostics import CardgenError, Hint, Report, Span, counted, failure
from cardgen.model.tree import Text

CODE = "```"

_COMMENT_OR_FENCE = re.compile(
    r"<!--|`[^`\n]{1,200}+`(?!`)|^ {0,3}(?P<fence>`{3,}+(?!.*`)|~{3,}+)", re.MULTILINE
)
_ODD_SPACE = re.compile("[\x08\x0b\x0c\x1c-\x1f\x85\u2028\u2029]")
_PAGE_NUMBER = re.compile(
    r"(?i)[-– ]{0,3}(?:page )?(?:[0-9]{1,3}|(?-i:[ivx]{1,4}))(?: ?(?:of|/) ?[0-9]{1,3})?[-– ]{0,3}"
)
_SENTENCE_END = re.compile(r"[.!?:;…][\"'”’)\]*_]{0,4}$")


class Piece(NamedTuple):
    """Characters, and the line and column (from 0) where the first of them stands."""

    text: str
    line: int
    column: int = 0


class Excerpt(Text):
    """Text put together from pieces of a file."""

    __slots__ = ("places", "starts")
    places: list[Span]
    starts: list[int]

    def at(self, offset: int, length: int = 1) -> Span:
        piece = max(0, bisect(self.starts, offset) - 1)
        file, line, column = self.places[piece][:3]
        return Span(file, line, column + offset - self.starts[piece], length)


def ends_sentence(line: str) -> bool:
    return bool(_SENTENCE_END.search(line.rstrip()[-6:]))


class Line(NamedTuple):
    """One line of a book's text. `places` has the column and origin of each stretch of it, in order."""

    text: str
    places: tuple[tuple[int, Span], ...]
    full: bool | None = None  # whether it fills its column, where the file has a layout that tells
    anchors: tuple[str, ...] = ()  # the names by which links lead to it

    def place(self, column: int, length: int) -> Span:
        start, span = self.places[max(0, bisect(self.places, column, key=itemgetter(0)) - 1)]
        return Span(span.file, span.line, span.column + max(0, column - start), length)

    def replaced(self, changes: Iterable[tuple[int, int, str]]) -> "Line":
        """Puts new text from each start to its end. What stays keeps its place in the file."""
        text, position, places = "", 0, []
        for start, end, new in (*changes, (len(self.text), len(self.text), "")):
            first, last = (bisect(self.places, at, key=itemgetter(0)) for at in (position, start))
            kept = (position, *(column for column, _ in self.places[first:last]))
            places += [(len(text) + column - position, self.place(column, 1)) for column in kept]
            text, position = text + self.text[position:start] + new, end
        return self._replace(text=text, places=tuple(places))


class BookFile(NamedTuple):
    """One file of a book, as lines of Markdown or of plain text."""

    lines: list[Line]
    markdown: bool
    language: str = ""
    title: Text = Text()  # one that the file has beside its text, as a web page does


def too_many_lines(file: str) -> CardgenError:
    """The error for a file past the limit. A paragraph of HTML or DOCX counts as two lines."""
    message = f"This file has more lines than the limit of {limits.BOOK_LINES:,}."
    return failure(codes.OVER_LIMIT, message, Span(file), "Split it into several books.")


def typed_file(file: str, text: str, markdown: bool) -> BookFile:
    """Splits a text file into lines."""
    if text.count("\n") > limits.BOOK_LINES:
        raise too_many_lines(file)
    lines = [Line(line, ((0, Span(file, number)),)) for number, line in enumerate(text.split("\n"), 1)]
    return BookFile(lines, markdown)


class Source:
    """The lines of one book, from all of its files.

    `bare` has them with comments blanked and code masked. `dropped` has those that are no rule's text.
    """

    def __init__(self, files: Iterable[BookFile]) -> None:
        self._origins: list[Line] = []
        self.lines: list[str] = []
        self.bare: list[str] = []
        self.markdown: list[bool] = []
        self.file_starts: list[int] = []
        for file in files:
            self.file_starts.append(len(self.lines))
            origins = [*file.lines, Line("", file.lines[-1].places[-1:])]
            text = _ODD_SPACE.sub(" ", "\n".join(origin.text for origin in origins))
            self._origins += origins
            self.lines += text.split("\n")
            self.bare += map(str.rstrip, masked(text.replace("\xa0", " "), file.markdown).split("\n"))
            self.markdown += [file.markdown] * len(origins)
        self.file = self.place(0, 0, 1).file
        self._page_tops = {at for at, origin in enumerate(self._origins) if "\f" in origin.text}
        self.dropped: set[int] = set()

    def excerpt(self, pieces: Iterable[Piece]) -> Text:
        """Joins the pieces into a text that knows the place of each of its characters."""
        kept = [piece for piece in pieces if piece.text]
        if not kept:
            return Text("", Span(self.file))
        places, starts, offset = [], [], 0
        for text, line, column in kept:
            inner = (start for start, _ in self._origins[line].places if column < start < column + len(text))
            for start in (column, *inner):
                places.append(self.place(line, start, len(text)))
                starts.append(offset + start - column)
            offset += len(text)
        excerpt = Excerpt("".join(piece.text for piece in kept), places[0])
        excerpt.places, excerpt.starts = places, starts
        return excerpt

    def place(self, line: int, column: int, length: int) -> Span:
        return self._origins[line].place(column, length)

    def anchors_on(self, at: int) -> tuple[str, ...]:
        return self._origins[at].anchors

    def whole_line(self, at: int) -> Span:
        return self.place(at, len(self.bare[at]) - len(self.bare[at].lstrip()), len(self.line(at)))

    def leave_out(self, lines: Iterable[int], what: str, why: str, report: Report) -> None:
        """Drops lines from the book, and names them in a note."""
        if filled := sorted(at for at in lines if self.bare[at]):
            self.dropped.update(filled)
            end = Hint("It ends here.", self.whole_line(filled[-1])) if filled[1:] else None
            message = f"{what} is left out ({counted(len(filled), 'line')})."
            report.note(codes.LEFT_OUT, message, self.whole_line(filled[0]), end, why)

    def line(self, at: int) -> str:
        return self.bare[at].strip() if 0 <= at < len(self.bare) else ""

    def comments_on(self, at: int) -> str:
        """The line, with all but its comments blanked."""
        pairs = zip_longest(self.lines[at], self.bare[at], fillvalue=" ")
        return "".join(typed if bare == " " else " " for typed, bare in pairs)

    def neighbour(self, at: int, step: int) -> int:
        """The nearest line that has text, in one direction; past the file's end if there is none."""
        at += step
        while 0 <= at < len(self.bare) and not self.bare[at]:
            at += step
        return at

    def at_page_break(self, at: int) -> bool:
        near = (self.neighbour(at, -1), self.neighbour(at, 1))
        return not self._page_tops.isdisjoint(range(near[0] + 1, at + 1)) or any(
            map(self.is_page_number, near)
        )

    def is_page_number(self, at: int) -> bool:
        return bool(_PAGE_NUMBER.fullmatch(self.line(at)))

    @cached_property
    def width(self) -> int:
        """The length of a full line if the file is hard-wrapped, else 0."""
        filled = [at for at, line in enumerate(self.bare) if line]
        broken = sorted(
            len(self.bare[at])
            for at in filled
            if len(self.bare[at]) > 24 and not ends_sentence(self.bare[at]) and self._runs_on(at + 1)
        )
        width = broken[len(broken) * 3 // 4] if broken else 0
        longer = sum(len(self.bare[at]) > width * 1.5 for at in filled)
        return width if len(broken) > longer else 0

    @cached_property
    def words(self) -> frozenset[str]:
        """The book's words in lower case, less those that a line's end breaks."""
        return frozenset(re.findall(r"\w+", re.sub(r"\b\w+-\n\w+", "", "\n".join(self.bare)).lower()))

    def _runs_on(self, at: int) -> bool:
        return bool(re.match(r"[^\W\dA-Z](?![.)])|[0-9.]{3,12}[),]", self.line(at)))

    def is_full(self, at: int) -> bool:
        """Whether the line ends only because the next word did not fit."""
        if at >= 0 and (full := self._origins[at].full) is not None:
            return full
        word = self.line(at + 1)[:30].partition(" ")[0]
        return bool(self.width and word) and len(self.bare[at]) + 1 + len(word) > self.width * 0.9


def masked(text: str, markdown: bool) -> str:
    """The text with its comments blanked, and each line of fenced code as `CODE`."""
    parts, position, search_from = [], 0, 0
    unclosed: set[str] = set()
    while candidate := _COMMENT_OR_FENCE.search(text, search_from):
        mark, search_from = candidate["fence"] or candidate[0], candidate.end()
        if mark[0] in unclosed or not (mark == "<!--" or (markdown and candidate["fence"])):
            continue
        closer = re.compile("-->" if mark == "<!--" else rf"(?m)^ *+{mark}.*").search(text, search_from)
        if not closer:
            unclosed.add(mark[0])
            continue
        hidden = text[candidate.start() : closer.end()].split("\n")
        parts += [
            text[position : candidate.start()],
            "\n".join(" " * len(line) if mark == "<!--" else CODE for line in hidden),
        ]
        position = search_from = closer.end()
    return "".join(parts) + text[position:]
