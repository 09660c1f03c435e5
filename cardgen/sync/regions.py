"""Finds the marked regions of a text, and writes new content into them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardgen import codes
from cardgen.diagnostics import Hint, Report, Span
from cardgen.model.tree import Text
from cardgen.sync.markups import Markup, converted, without_tags

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n|\Z)")
_LINE_END = re.compile(r"\r\n|\r|\n")
_FENCE = re.compile(r"[ \t>]*(`{3,}(?=[^`]*$)|~{3,})(.*)")
_MARKDOWN_INDENT = r"[ \t>]*(?:(?:[-*+]|\d{1,3}[.)]) +)?"
_COMMENT = r"<!--\s*(?:(?P<end>/\s*cardgen)|cardgen(?:\s*:|\s)(?P<what>[^>]{0,500}?))\s*-->"
_MARKER = re.compile(_COMMENT)
_MARKER_OR_CODE = re.compile(rf"(?P<ticks>(?<!`)`{{1,3}}(?!`)).{{1,500}}?(?<!`)(?P=ticks)(?!`)|{_COMMENT}")


class Region(NamedTuple):
    """The part of a text between two cardgen comments.

    `what` is what the first comment asks for, and `before` is its line up to that comment.
    """

    what: str
    span: Span
    start: int
    end: int
    before: str


def regions_in(text: str, file: str, markup: Markup, report: Report) -> list[Region]:
    """Returns the regions in order, and reports comments that do not pair up."""
    regions: list[Region] = []
    opened: Region | None = None
    for marker, span, offset in _markers(text, file, markup):
        if marker["end"] and opened:
            regions.append(opened._replace(end=offset + marker.start()))
            opened = None
        elif marker["end"]:
            hint = "Open a region above it with `<!-- cardgen: ID -->`, or remove it."
            report.error(codes.UNCLOSED_REGION, "This closes no region.", span, hint)
        else:
            if opened:
                _unclosed(opened, report, Hint("The next one opens here.", span))
            before = marker.string[: marker.start()].lstrip("\ufeff")
            opened = Region(marker["what"].strip(), span, offset + marker.end(), 0, before)
    if opened:
        _unclosed(opened, report, None)
    return regions


def _unclosed(region: Region, report: Report, hint: Hint | None) -> None:
    way_out = "Close it with `<!-- /cardgen -->`."
    report.error(codes.UNCLOSED_REGION, "This region is never closed.", region.span, way_out, hint)


def _markers(text: str, file: str, markup: Markup) -> Iterator[tuple[re.Match[str], Span, int]]:
    """Yields the comments that open and close regions. Those in Markdown's code are only examples."""
    fence, pattern = "", _MARKER_OR_CODE if markup == "markdown" else _MARKER
    for number, line in enumerate(_LINE.finditer(text), 1):
        match = _FENCE.match(line[0]) if markup == "markdown" else None
        if match and not fence:
            fence = match[1]
        elif match and match[1].startswith(fence) and not match[2].strip():
            fence = ""
        elif not fence and "cardgen" in line[0]:
            for marker in (marker for marker in pattern.finditer(line[0]) if marker.lastgroup != "ticks"):
                yield marker, Span(file, number, marker.start() + 1, len(marker[0])), line.start()


def written(text: str, region: Region, markdown: str, markup: Markup) -> str:
    """Returns what is to stand between a region's comments, in the file's markup and line ends.

    A region within a sentence or a table's cell stays on its line. Any other is indented as its comment is.
    """
    in_a_line = not _LINE_END.search(text, region.start, region.end)
    inline = in_a_line and bool(region.before.strip(" \t>") or "\n" not in markdown)
    content = converted(markdown, markup, inline)
    found = _LINE_END.search(text, region.start) or _LINE_END.search(text)
    line_end = found[0] if found else "\n"
    if markup == "bbcode" or ("<pre>" in content and markup == "html"):  # line ends and indents would show
        return (content if inline else f"\n{content}\n").replace("\n", line_end)
    if inline:
        return re.sub(r"\s*\n\s*", " ", content.replace("\\\n", "<br>") if markup == "markdown" else content)
    indent = re.match(_MARKDOWN_INDENT if markup == "markdown" else r"[ \t]*", region.before)
    margin = re.sub(r"[^\t>]", " ", indent[0] if indent else "")
    lines = [(margin + line) if line else margin.rstrip() for line in content.split("\n")]
    return line_end.join(["", *lines, margin])


def fill_regions(text: str, regions: Sequence[Region], contents: Sequence[str]) -> str:
    """Returns the text with each region's content replaced."""
    parts, position = [], 0
    for region, content in zip(regions, contents, strict=True):
        parts += [text[position : region.start], content]
        position = region.end
    return "".join([*parts, text[position:]])


def without_comments(text: str, markup: Markup) -> str:
    """Returns the text without the comments of its regions, and without any line that held only one."""
    parts, position = [], 0
    for marker, _, offset in _markers(text, "", markup):
        start, end = marker.span() if marker.string.strip() != marker[0] else (0, len(marker.string))
        parts.append(text[position : offset + start])
        position = offset + end
    return "".join([*parts, text[position:]])


def prose_around(text: str, regions: Sequence[Region], file: str, markup: Markup) -> Text:
    """Returns the text with its regions blanked, so that each character keeps its line and column."""
    blanks = [re.sub(r"[^\r\n]", " ", text[region.start : region.end]) for region in regions]
    prose = without_tags(fill_regions(text, regions, blanks), markup)
    return Text(_LINE_END.sub("\n", prose.lstrip("\ufeff")), Span(file))
