"""Finds the marked regions of a Markdown text, and writes new content into them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardgen import codes
from cardgen.diagnostics import Hint, Report, Span
from cardgen.model.tree import Text

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n|\Z)")
_LINE_END = re.compile(r"\r\n|\r|\n")
_FENCE = re.compile(r"[ \t>]*(`{3,}(?=[^`]*$)|~{3,})(.*)")
_MARKER = re.compile(
    r"(?P<ticks>(?<!`)`{1,3}(?!`)).{1,500}?(?<!`)(?P=ticks)(?!`)"
    r"|<!--\s*(?:(?P<end>/\s*cardgen)|cardgen(?:\s*:|\s)(?P<what>[^>]{0,500}?))\s*-->"
)


class Region(NamedTuple):
    """The part of a Markdown text between two cardgen comments.

    `what` is what the first comment asks for, and `before` is its line up to that comment.
    """

    what: str
    span: Span
    start: int
    end: int
    before: str


def regions_in(text: str, file: str, report: Report) -> list[Region]:
    regions: list[Region] = []
    opened: Region | None = None
    for marker, span, offset in _markers(text, file):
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


def _markers(text: str, file: str) -> Iterator[tuple[re.Match[str], Span, int]]:
    """Yields the comments that open and close regions. Those in code are examples, and are skipped."""
    fence = ""
    for number, line in enumerate(_LINE.finditer(text), 1):
        match = _FENCE.match(line[0])
        if match and not fence:
            fence = match[1]
        elif match and match[1].startswith(fence) and not match[2].strip():
            fence = ""
        elif not fence and "cardgen" in line[0]:
            for marker in (marker for marker in _MARKER.finditer(line[0]) if not marker["ticks"]):
                yield marker, Span(file, number, marker.start() + 1, len(marker[0])), line.start()


def fill_regions(text: str, regions: Sequence[Region], contents: Sequence[str]) -> str:
    """Returns the text with each region's content replaced."""
    parts, position = [], 0
    for region, content in zip(regions, contents, strict=True):
        parts += [text[position : region.start], _laid_out(text, region, content)]
        position = region.end
    return "".join([*parts, text[position:]])


def _laid_out(text: str, region: Region, content: str) -> str:
    """Indents the content as its region is. One in a sentence or a table's cell stays on its line."""
    in_a_line = not _LINE_END.search(text, region.start, region.end)
    if in_a_line and (region.before.strip(" \t>") or "\n" not in content):
        return re.sub(r"\s*\n\s*", " ", content.replace("\\\n", "<br>"))
    found = _LINE_END.search(text, region.start) or _LINE_END.search(text)
    indent = re.match(r"[ \t>]*(?:(?:[-*+]|\d{1,3}[.)]) +)?", region.before)
    line_end, margin = found[0] if found else "\n", re.sub(r"[^\t>]", " ", indent[0] if indent else "")
    lines = [(margin + line) if line else margin.rstrip() for line in content.split("\n")]
    return line_end.join(["", *lines, margin])


def prose_around(text: str, regions: Sequence[Region], file: str) -> Text:
    """Returns the text with its regions blanked, so that each character keeps its line and column."""
    parts, position = [], 0
    for region in regions:
        parts += [text[position : region.start], re.sub(r"[^\r\n]", " ", text[region.start : region.end])]
        position = region.end
    return Text(_LINE_END.sub("\n", "".join([*parts, text[position:]]).lstrip("\ufeff")), Span(file))
