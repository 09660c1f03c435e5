"""Reads a rulebook as a tree of rules, from Markdown, plain text, HTML, DOCX or PDF files."""

import re
from collections.abc import Sequence
from pathlib import Path

from cardgen import codes, limits
from cardgen.diagnostics import Report, Span
from cardgen.model.options import TableOptions
from cardgen.model.tree import Map, Text
from cardgen.read.encoding import read_text
from cardgen.read.rulebook.candidates import Candidate, candidates_in, label_pattern
from cardgen.read.rulebook.contents import ContentsFinder
from cardgen.read.rulebook.directives import without_directives
from cardgen.read.rulebook.headings import headings_among
from cardgen.read.rulebook.language import language_of
from cardgen.read.rulebook.outline import outline
from cardgen.read.rulebook.pictures import with_stored_pictures
from cardgen.read.rulebook.run_in import run_in_places, split_at
from cardgen.read.rulebook.source import BookFile, Piece, Source, too_many_lines, typed_file
from cardgen.read.rulebook.titles import could_be_title, split_title

_SETTING = re.compile(r"(?P<key>title|language|lang|numbering): *+([\"']?)(?P<value>.{1,300}?)\2")
_NO_BOOK_TITLE = re.compile(r"(?i)introduction|overview|set ?-?up|components|(?:table of )?contents")


def read_rulebook(
    paths: Sequence[Path], report: Report, options: TableOptions = TableOptions(), folder: Path | None = None
) -> Map:
    """Reads the files as one book. Returns a map with `rules`, and `title` and `language` if they show.

    `folder` is that of the game that includes the book, and is left out for a book that is read alone.
    """
    files = [book_file(path, report, options, folder) for path in paths]
    for may_split in (True, False):
        source, reading = Source(files), Report()
        settings = _front_matter(source, reading)
        stated = options.numbering or (settings["numbering"].text if "numbering" in settings else "")
        pattern = label_pattern(stated)
        candidates = candidates_in(source, pattern)
        contents = ContentsFinder(source, candidates, pattern)
        headings = headings_among(candidates, source, contents.lines, bool(stated), reading)
        if not (may_split and (places := run_in_places(headings, source))):
            break
        files = split_at(files, places, source)
    report.extend(reading)
    if stated and not any(heading.number for heading in headings):
        hint = "Give a number as the book writes it, such as `1-2-1`, or several with commas between them."
        report.warning(
            codes.UNREAD_NUMBERING, f"No rule is numbered like `{stated}`.", Span(source.file), hint
        )
    contents.leave_out(headings, report)
    book = Map(span=Span(source.file))
    if title := settings.get("title") or _opening_title(headings, source):
        book["title"] = source.excerpt([title])
    outer = files[0].title if len(files) == 1 and "title" not in settings else None
    if outer and (not title or title.text.casefold() in outer.casefold()):  # it may add the game's name
        book["title"] = outer
    if given := settings.get("language") or settings.get("lang"):
        book["language"] = source.excerpt([given])
    elif language := language_of("\n".join(source.bare)) or files[0].language:
        book["language"] = Text(language, book.span, "")
    book["rules"] = outline([heading for heading in headings if heading.line not in source.dropped], source)
    return book


def book_file(path: Path, report: Report, options: TableOptions, folder: Path | None) -> BookFile:
    """Reads one file as lines. Each converter is imported when it is needed."""
    match path.suffix.lower():
        case ".pdf":
            from cardgen.read.rulebook.convert.pdf import read_pdf

            file = read_pdf(path, report, folder)
        case ".docx":
            from cardgen.read.rulebook.convert.docx import read_docx

            file = read_docx(path, report, folder)
        case ".html" | ".htm" | ".xhtml":
            from cardgen.read.rulebook.convert.html import read_html

            file = read_html(path, report, options.encoding, folder)
        case suffix:
            file = typed_file(str(path), read_text(path, report, options.encoding), suffix != ".txt")
            if file.markdown:
                lines = without_directives(list(map(with_stored_pictures, file.lines)), report)
                file = file._replace(lines=lines)
    if len(file.lines) > limits.BOOK_LINES:
        raise too_many_lines(str(path))
    return file


def _front_matter(source: Source, report: Report) -> dict[str, Piece]:
    """Reads the settings in a `---` block at a file's top. In a book of one file, its other lines print."""
    settings: dict[str, Piece] = {}
    for start in source.file_starts:
        head = source.bare[start : start + 40]
        if head[0] != "---" or "---" not in head[1:] or not re.match(r"[\w-]+:", head[1]):
            continue
        block = range(start, start + head.index("---", 1) + 1)
        is_chapter = len(source.file_starts) > 1
        if is_chapter:
            source.leave_out(block, "A chapter's front matter", "Put what should print below it.", report)
        for at in block:
            found = _SETTING.fullmatch(source.bare[at])
            if found and found["key"] not in settings and not (is_chapter and found["key"] == "title"):
                settings[found["key"]] = Piece(found["value"], at, found.start("value"))
            elif not is_chapter and at not in (block[0], block[-1]):
                continue
            source.lines[at] = source.bare[at] = ""
    return settings


def _opening_title(headings: list[Candidate], source: Source) -> Piece | None:
    """Takes the first heading if it stands above the others, or a short first line that is no sentence."""
    at = source.neighbour(-1, 1)
    if headings and not headings[0].number and (headings[0].level == 1 or headings[0].line == at):
        first = headings[0]
        peers = any(0 < heading.level <= first.level for heading in headings[1:])
        is_chapter = peers and (first.level != 1 or len(source.file_starts) > 1 or first.rest[:1].isdigit())
        if first.line in source.dropped or _NO_BOOK_TITLE.fullmatch(first.rest) or is_chapter:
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
