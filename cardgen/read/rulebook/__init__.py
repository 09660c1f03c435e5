"""Reads a rulebook in Markdown or plain text as a tree of rules."""

import re
from pathlib import Path

from cardgen.diagnostics import Report, Span
from cardgen.model.tree import EMPTY, Map, Text
from cardgen.read.encoding import read_text
from cardgen.read.rulebook.candidates import Candidate, candidates_in, could_be_title, split_title
from cardgen.read.rulebook.contents import ContentsFinder
from cardgen.read.rulebook.headings import headings_among, with_subrules
from cardgen.read.rulebook.outline import outline
from cardgen.read.rulebook.source import Piece, Source

_FRONT_MATTER_TITLE = re.compile(r"title: *+([\"']?)(?P<title>.{1,300}?)\1")
_NO_BOOK_TITLE = re.compile(r"(?i)introduction|overview|set ?-?up|components|(?:table of )?contents")


def read_rulebook(path: Path, report: Report, encoding: Text = EMPTY) -> Map:
    """A map with `rules`, and `title` if the file has one."""
    source = Source(str(path), read_text(path, report, encoding), markdown=path.suffix.lower() != ".txt")
    title = _front_matter_title(source)
    candidates = candidates_in(source)
    contents = ContentsFinder(source, candidates)
    headings = with_subrules(headings_among(candidates, source, contents.lines), source)
    contents.drop(headings, report)
    title = title or _opening_title(headings, source)
    book = Map([("title", source.excerpt([title]))] if title else [], Span(source.file))
    book["rules"] = outline([heading for heading in headings if heading.line not in source.dropped], source)
    return book


def _front_matter_title(source: Source) -> Piece | None:
    """The other lines of a `---` block at the top stay, as the first text of the book."""
    head = source.bare[:40]
    if head[0] != "---" or "---" not in head[1:] or not re.match(r"[\w-]+:", head[1]):
        return None
    end, title = head.index("---", 1), None
    for at in range(end + 1):
        if found := not title and _FRONT_MATTER_TITLE.fullmatch(head[at]):
            title = Piece(found["title"], at, found.start("title"))
        if found or at in (0, end):
            source.lines[at] = source.bare[at] = ""
    return title


def _opening_title(headings: list[Candidate], source: Source) -> Piece | None:
    """The first heading if it stands above the others, or a first line that is short and no sentence."""
    at = source.neighbour(-1, 1)
    if headings and not headings[0].number and (headings[0].level == 1 or headings[0].line == at):
        first = headings[0]
        peers = any(0 < heading.level <= first.level for heading in headings[1:])
        if (
            first.line in source.dropped
            or _NO_BOOK_TITLE.fullmatch(first.rest)
            or (peers and first.level != 1)
        ):
            return None
        source.dropped.update(range(first.line, first.line + 1 + first.underlined))
        return split_title(first, source).title
    line = source.line(at)
    if at in source.dropped or (headings and headings[0].line == at) or not could_be_title(line):
        return None
    if not line[0].isalnum() or source.line(at + 1)[:1].islower() or re.match(r"[0-9]+[.)] ", line):
        return None
    source.dropped.add(at)
    return Piece(line, at, source.bare[at].index(line))
