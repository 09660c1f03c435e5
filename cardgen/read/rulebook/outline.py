"""Headings and the lines under them, as a tree of rules."""

import re
from collections.abc import Iterator

from cardgen import limits
from cardgen.diagnostics import Span
from cardgen.model.rule_numbers import ancestors_of
from cardgen.model.tree import Map, Seq, Text
from cardgen.read.rulebook.candidates import Candidate, split_title, title_line_below
from cardgen.read.rulebook.headings import is_part_of, sorts_as_decimals
from cardgen.read.rulebook.plain_text import as_markdown
from cardgen.read.rulebook.source import CODE, Piece, Source

_DEEPEST = 12
_LONGEST = limits.FIELD_CHARACTERS // 2


def outline(headings: list[Candidate], source: Source) -> Seq:
    top = Seq(span=Span(source.file))
    starts = [*(heading.line for heading in headings), len(source.lines)]
    top += (_section(text) for text in _texts(Piece("", 0), [], range(starts[0]), source))
    decimal = sorts_as_decimals([heading.key for heading in headings if heading.number])
    stack: list[tuple[Candidate, Map]] = []
    for heading, end in zip(headings, starts[1:], strict=True):
        rule = _rule(heading, end, source)
        del stack[_depth(heading, [candidate for candidate, _ in stack], decimal) :]
        (_subrules(stack[-1][1]) if stack else top).append(rule)
        stack.append((heading, rule))
    return top


def _depth(heading: Candidate, opened: list[Candidate], decimal: bool) -> int:
    """How many of the open sections the heading lies in. Numbers decide before Markdown's levels."""
    ancestors = set(ancestors_of(heading.key, decimal))
    depth = 0
    for place, parent in enumerate(opened[:_DEEPEST], 1):
        if heading.number and parent.number:
            if parent.key not in ancestors and not is_part_of(heading.key[0], parent.number):
                break
            depth = place
        elif 0 < parent.level < (heading.level or (7 if heading.number else 0)):
            depth = place
    return depth


def _subrules(rule: Map) -> Seq:
    rules = rule.setdefault("rules", Seq(span=rule.span))
    assert isinstance(rules, Seq)
    return rules


def _section(text: Text) -> Map:
    return Map([("number", Text("none", text.span, "")), ("text", text)], text.span)


def _rule(heading: Candidate, end: int, source: Source) -> Map:
    line = source.bare[heading.line]
    column = max(heading.start, line.find(heading.number, heading.start))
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
    texts = _texts(reference, lead, range(heading.line + 1 + heading.underlined, end), source)
    if first := next(texts, None):
        rule["text"] = first
    for text in texts:
        _subrules(rule).append(_section(text))
    return rule


def _texts(reference: Piece, lead: list[Piece], lines: range, source: Source) -> Iterator[Text]:
    """One text, unless it is too long for one field, as a glossary can be."""
    lead = [piece for piece in lead if piece.text]
    rows = [Piece("".join(piece.text for piece in lead), *lead[0][1:])] if lead else []
    rows[:0] = [reference, Piece("", reference.line)] if reference.text else []
    size = 0
    for at in lines:
        if size > _LONGEST and source.bare[at] != CODE and (not source.bare[at] or size > _LONGEST * 1.5):
            yield _text(rows, source)
            rows, size = [], 0
        line = source.comments_on(at) if at in source.dropped else source.lines[at]
        rows.append(Piece(line, at))
        size += len(line) + 1
    if text := _text(rows, source):
        yield text


def _text(rows: list[Piece], source: Source) -> Text:
    filled = [place for place, row in enumerate(rows) if row.text.strip()]
    rows = rows[filled[0] : filled[-1] + 1] if filled else []
    return source.excerpt(_dedented(rows) if source.markdown else as_markdown(rows, source))


def _dedented(rows: list[Piece]) -> Iterator[Piece]:
    """The text under an indented number is no code."""
    indents = (len(row.text) - len(row.text.lstrip()) for row in rows if row.text.strip() and not row.column)
    indent = min(indents, default=0)
    if rows and not rows[0].column and not re.match(r"\s*[-*+0-9]", rows[0].text):
        indent = 0
    for place, row in enumerate(rows, 1):
        cut = 0 if row.column else indent
        breaks = row.text.endswith("  ") and not row.text.isspace()
        text = row.text[cut:].rstrip() + ("" if place == len(rows) else "  \n" if breaks else "\n")
        yield Piece(text, row.line, row.column + cut)
