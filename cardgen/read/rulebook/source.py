"""A rulebook's lines, and texts cut from them that still know their place."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate, zip_longest
from typing import NamedTuple

from cardgen.diagnostics import Span
from cardgen.model.tree import Text

CODE = "```"

_COMMENT_OR_FENCE = re.compile(
    r"<!--|`[^`\n]{1,200}+`(?!`)|^ {0,3}(?P<fence>`{3,}+(?!.*`)|~{3,}+)", re.MULTILINE
)
_ODD_SPACE = re.compile("[\x0b\x0c\x1c-\x1f\x85\u2028\u2029]")
_PAGE_NUMBER = re.compile(
    r"(?i)[-– ]{0,3}(?:page )?(?:[0-9]{1,3}|(?-i:[ivx]{1,4}))(?: ?(?:of|/) ?[0-9]{1,3})?[-– ]{0,3}"
)
_GLUED_HEADING = re.compile(r"(?<=[a-z]{3}[.!?])(?=[0-9]{1,2}(?:\.[0-9]{1,2}){1,3} [A-Z])")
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


class Source:
    """The lines of one rulebook.

    `bare` has them with comments blanked and code masked. `dropped` has those that are not printed.
    """

    def __init__(self, file: str, text: str, markdown: bool) -> None:
        self.file, self.markdown = file, markdown
        self._origins = list(_lines(text, markdown))
        self._page_tops = {at for at, origin in enumerate(self._origins) if "\f" in origin.text}
        text = _ODD_SPACE.sub(" ", "\n".join(origin.text for origin in self._origins))
        self.lines = text.split("\n")
        self.bare = [line.rstrip() for line in _masked(text.replace("\xa0", " "), markdown).split("\n")]
        self.dropped: set[int] = set()

    def excerpt(self, pieces: Iterable[Piece]) -> Text:
        kept = [piece for piece in pieces if piece.text]
        if not kept:
            return Text("", Span(self.file))
        places = [self.place(piece.line, piece.column, len(piece.text)) for piece in kept]
        excerpt = Excerpt("".join(piece.text for piece in kept), places[0])
        excerpt.places = places
        excerpt.starts = list(accumulate((len(piece.text) for piece in kept[:-1]), initial=0))
        return excerpt

    def place(self, line: int, column: int, length: int) -> Span:
        origin = self._origins[line]
        return Span(self.file, origin.line + 1, origin.column + column + 1, length)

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
        return frozenset(re.findall(r"\w+", " ".join(self.bare).lower()))

    def _runs_on(self, at: int) -> bool:
        return bool(re.match(r"[^\W\dA-Z](?![.)])|[0-9.]{3,12}[),]", self.line(at)))

    def is_full(self, at: int) -> bool:
        """Whether the line ends only because the next word did not fit."""
        word = self.line(at + 1)[:30].partition(" ")[0]
        return bool(self.width and word) and len(self.bare[at]) + 1 + len(word) > self.width * 0.9


def _lines(text: str, markdown: bool) -> Iterator[Piece]:
    """Text pulled out of a PDF can lack the line break before a heading."""
    for at, line in enumerate(text.split("\n")):
        column = 0
        for part in [line] if markdown else _GLUED_HEADING.split(line):
            yield Piece(part, at, column)
            column += len(part)


def _masked(text: str, markdown: bool) -> str:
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
