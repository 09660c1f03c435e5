"""Builds the tree of rules from a book's headings and the lines under them."""

import re
from collections.abc import Iterable, Iterator

from cardgen import limits
from cardgen.diagnostics import Span
from cardgen.model.rule_numbers import ancestors_of
from cardgen.model.tree import Map, Seq, Text
from cardgen.read.rulebook.anchors import Anchors
from cardgen.read.rulebook.candidates import Candidate
from cardgen.read.rulebook.plain_text import as_markdown
from cardgen.read.rulebook.series import lies_in, sorts_as_decimals
from cardgen.read.rulebook.source import CODE, Piece, Source
from cardgen.read.rulebook.titles import split_title, title_line_below

_DEEPEST = 12
_FEWEST_CHAPTERS = 3
_LONGEST = limits.FIELD_CHARACTERS // 2
_SUMMARY = re.compile(r"(?i)\s*+> ?\[!summary\]\s*+")
_QUOTED = re.compile(r"\s*+> ?(?!\[!)")


def outline(headings: list[Candidate], source: Source) -> Seq:
    """Returns the book's top-level rules. Text before the first heading is an unnumbered section."""
    top, anchors = Seq(span=Span(source.file)), Anchors(headings, source)
    starts = [*(heading.line for heading in headings), len(source.lines)]
    top += map(_section, _texts([], range(starts[0]), source, anchors))
    decimal = sorts_as_decimals([heading.key for heading in headings if heading.number])
    stack: list[tuple[Candidate, Map]] = []
    for heading, end in zip(headings, starts[1:], strict=True):
        rule = _rule(heading, end, source, anchors)
        del stack[_depth(heading, [candidate for candidate, _ in stack], decimal) :]
        (_subrules(stack[-1][1]) if stack else top).append(rule)
        stack.append((heading, rule))
    if stack and _holds_whole_book(stack[0][0], headings):
        top += _subrules(stack[0][1])
        del stack[0][1]["rules"]
    return top


def _holds_whole_book(outer: Candidate, headings: list[Candidate]) -> bool:
    """Whether all the numbered chapters lie under one heading, such as a subtitle or `Introduction`."""
    chapters = sum(len(heading.key) == 1 for heading in headings)
    return outer is headings[0] and not outer.number and chapters >= _FEWEST_CHAPTERS


def _depth(heading: Candidate, opened: list[Candidate], decimal: bool) -> int:
    """How many of the open sections the heading lies in. Numbers decide before Markdown's levels."""
    ancestors = set(ancestors_of(heading.key, decimal))
    depth = 0
    for place, parent in enumerate(opened[:_DEEPEST], 1):
        is_above = 0 < parent.level < (heading.level or (7 if heading.number else 0))
        if heading.number and parent.number:
            in_hundred = is_above and len(parent.number) == len(heading.key[0]) == 3 and parent.is_single
            if parent.key not in ancestors and not lies_in(heading.key, parent.key) and not in_hundred:
                break
            depth = place
        elif is_above:
            depth = place
    return depth


def _subrules(rule: Map) -> Seq:
    rules = rule.setdefault("rules", Seq(span=rule.span))
    assert isinstance(rules, Seq)
    return rules


def _section(text: Text) -> Map:
    return Map([("number", Text("none", text.span, "")), ("text", text)], text.span)


def _rule(heading: Candidate, end: int, source: Source, anchors: Anchors) -> Map:
    column = max(heading.start, source.bare[heading.line].find(heading.number, heading.start))
    span = source.place(heading.line, column, len(heading.number) or len(heading.rest))
    rule = Map([("number", Text(heading.number or "none", span, ""))], span)
    title, lead, reference = split_title(heading, source)
    if (below := title_line_below(heading, source)) and below.line < end:
        above = [Piece(f"{heading.rest} ", heading.line, heading.column)] if heading.rest else []
        rule["title"] = source.excerpt([*above, below])
        lead = lead if title.text else []
        source.dropped.add(below.line)
    elif title.text:
        rule["title"] = source.excerpt([title])
    lines = range(heading.line + 1 + heading.underlined, end)
    if summary := source.excerpt(_summary(lines, source)):
        rule["summary"] = summary
    lead = [piece for piece in lead if piece.text]
    rows = [reference, Piece("", reference.line)] if reference.text else []
    if lead:  # emphasis that opened before the number stands just before the text
        rows.append(Piece("".join(piece.text for piece in lead), *lead[0][1:]))
    texts = _texts(rows, lines, source, anchors)
    if first := next(texts, None):
        rule["text"] = first
    for text in texts:
        _subrules(rule).append(_section(text))
    return rule


def _summary(lines: range, source: Source) -> Iterator[Piece]:
    """Takes the `> [!SUMMARY]` call-outs out of a rule's lines, and yields their text."""
    inside, gap = False, ""
    for at in lines:
        mark = _SUMMARY.match(source.bare[at]) or (_QUOTED.match(source.bare[at]) if inside else None)
        if inside := bool(mark):
            source.dropped.add(at)
        if mark and (text := source.bare[at][mark.end() :]):
            yield from (Piece(gap, at), Piece(text, at, mark.end()))
            gap = " "


def _texts(rows: list[Piece], lines: range, source: Source, anchors: Anchors) -> Iterator[Text]:
    """Yields one text, unless it is too long for one field, as a glossary can be."""
    size = 0
    for at in lines:
        if size > _LONGEST and source.bare[at] != CODE and (not source.bare[at] or size > _LONGEST * 1.5):
            yield _text(rows, source, anchors)
            rows, size = [], 0
        line = source.comments_on(at) if at in source.dropped else source.lines[at]
        rows.append(Piece(line, at))
        size += len(line) + 1
    if text := _text(rows, source, anchors):
        yield text


def _text(rows: list[Piece], source: Source, anchors: Anchors) -> Text:
    filled = [place for place, row in enumerate(rows) if row.text.strip()]
    rows = rows[filled[0] : filled[-1] + 1] if filled else []
    pieces: Iterable[Piece]
    if rows and source.markdown[rows[0].line]:
        under_item = not source.line(source.neighbour(rows[0].line, -1)).startswith("#")
        pieces = (piece for row in _dedented(rows, under_item) for piece in anchors.relinked(row))
    else:
        pieces = as_markdown(rows, source)
    return source.excerpt(pieces)


def _dedented(rows: list[Piece], under_item: bool) -> Iterator[Piece]:
    """Removes the indentation that a text's lines share, so that text under an indented number is no code."""
    indents = (len(row.text) - len(row.text.lstrip()) for row in rows if row.text.strip() and not row.column)
    indent = min(indents, default=0)
    if not rows[0].column and not re.match(r"\s*[-*+0-9]", rows[0].text) and not under_item:
        indent = 0
    for place, row in enumerate(rows, 1):
        cut = 0 if row.column else indent
        breaks = row.text.endswith("  ") and not row.text.isspace()
        text = row.text[cut:].rstrip() + ("" if place == len(rows) else "  \n" if breaks else "\n")
        yield Piece(text, row.line, row.column + cut)
