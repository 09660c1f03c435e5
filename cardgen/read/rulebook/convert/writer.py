"""Writes the paragraphs, lists and tables of an HTML or DOCX file as lines of Markdown."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple
from urllib.parse import quote

from cardgen import codes
from cardgen.diagnostics import Span, failure
from cardgen.read.rulebook.candidates import LABEL
from cardgen.read.rulebook.source import BookFile, Line


class Stretch(NamedTuple):
    """Text of one style. `marks` are Markdown's for it, such as `**`. A `raw` one is Markdown already."""

    text: str
    span: Span
    marks: str = ""
    link: str = ""
    raw: bool = False


class Block(NamedTuple):
    """A paragraph, a heading of some `level`, or a list's item with its `label`, at some `depth` of lists."""

    stretches: list[Stretch]
    level: int = 0
    label: str = ""
    depth: int = 0
    anchors: tuple[str, ...] = ()
    quoted: bool = False


class Table(NamedTuple):
    """Rows of cells, each of which holds blocks."""

    rows: list[list[list["Block | Table"]]]


BULLET = "-"
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")
_SPECIAL = r"[\\`*<]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|(?<=\])[(\[:]|(?<=\[)[!^]|(?<=<)!|~(?=~)"
_BLOCK_SIGN = re.compile(r"[#>+|]|-(?= )|[-=](?=[-=]{2})")
_MARKDOWN_ITEM = re.compile(r"-|[0-9]{1,3}\.")
_RULE_NUMBER = re.compile(rf"(?:§ ?)?(?=.*[0-9]\W?\w)(?![0-9]+-[0-9]+$){LABEL}[.)]?")
_WEB_ADDRESS = re.compile(r"(?i)https?://|mailto:|[^:]*#|[^:]*\.x?html?$")
_LONGEST_CELL = 1500


def picture(address: str, description: str, span: Span) -> Stretch:
    description = re.sub(r"[\s\[\]<\\`$]+", " ", description[:300]).strip()
    return Stretch(f"![{description}]({quote(address)})", span, raw=True)


class MarkdownWriter:
    """Collects one file's lines. With `slots`, the text goes into a game, where `$` must be doubled."""

    def __init__(self, file: str, slots: bool) -> None:
        self._file, self._slots = file, slots
        self._lines: list[Line] = []
        self._open_lists: list[int] = []  # the depth of each list that Markdown will see as one
        self._anchors: tuple[str, ...] = ()

    def book_file(self, blocks: Iterable[Block | Table], language: str = "") -> BookFile:
        for block in blocks:
            self._write(block)
        if not self._lines:
            hint = "Check that it is the right file, and that its rules are text and not pictures."
            raise failure(codes.NO_TEXT, "This file has no text.", Span(self._file), hint)
        return BookFile(self._lines, True, language)

    def _write(self, block: Block | Table) -> None:
        if isinstance(block, Table):
            self._table(block)
            return
        self._anchors += block.anchors
        stretches = _trimmed(block.stretches)
        if not stretches:
            return
        is_item = bool(not block.level and _MARKDOWN_ITEM.fullmatch(block.label))
        while self._open_lists and (block.level or self._open_lists[-1] >= block.depth + (not block.label)):
            self._open_lists.pop()
        indent = "    " * len(self._open_lists) if is_item or not block.label else ""
        self._open_lists = [*self._open_lists, block.depth] if is_item else self._open_lists if indent else []
        prefix = "#" * min(block.level, 6) + " " if block.level else indent + "> " * block.quoted
        if block.label and not (block.level and block.label == BULLET):
            prefix += f"{block.label if is_item else self._escaped(block.label)} "
        if block.level:
            stretches = [
                one._replace(text=one.text.replace("\n", " "), marks="", link="") for one in stretches
            ]
            pictures = [one for one in stretches if one.raw]
            self._paragraph(prefix, "", [one for one in stretches if not one.raw])
            self._paragraph("", "", pictures)
        else:
            self._paragraph(prefix, "    " * len(self._open_lists) + "> " * block.quoted, stretches)

    def _paragraph(self, prefix: str, indent: str, stretches: list[Stretch]) -> None:
        rows = [row for row in map(_trimmed, _split_at_breaks(stretches)) if row]
        for place, row in enumerate(rows, 1):
            is_sign = not prefix.startswith("#") and not row[0].raw and _BLOCK_SIGN.match(row[0].text)
            start = (prefix if place == 1 else indent) + "\\" * bool(is_sign and not row[0].marks)
            self._line([(start, row[0].span), *self._inline(row), ("  " * (place < len(rows)), None)])
        if rows:
            self._line([("", rows[-1][-1].span)])

    def _table(self, table: Table) -> None:
        cells = [[list(_flattened(cell)) for cell in row] for row in table.rows if row]
        texts = [
            ["".join(s.text for block in cell for s in block.stretches) for cell in row] for row in cells
        ]
        width = max(map(len, cells), default=0)
        numbered = sum(bool(_RULE_NUMBER.fullmatch(row[0].strip())) for row in texts)
        # A table that only lays text out, as one with rule numbers down its side does, is read as that text.
        has_rules = width <= 3 and numbered * 2 > len(texts) and max(len(row[-1]) for row in texts) > 40
        is_layout = width < 2 or any(len(text) > _LONGEST_CELL for row in texts for text in row)
        if has_rules or is_layout or width > 40:
            for row, (first, *_) in zip(cells, texts, strict=True):
                blocks = [block for cell in row for block in cell if _trimmed(block.stretches)]
                if has_rules and len(blocks) > 1 and _RULE_NUMBER.fullmatch(first.strip()):
                    blocks[:2] = [_run_together(blocks[:2])]
                for block in blocks:
                    self._write(block)
            return
        joined = [[_run_together(cell) for cell in row] for row in cells]
        spans = (stretch.span for row in joined for cell in row for stretch in cell.stretches)
        if not (span := next(spans, None)):
            return
        self._open_lists = []
        for place, blocks in enumerate(joined):
            parts: list[tuple[str, Span | None]] = [("|", span)]
            for block in blocks:
                self._anchors += block.anchors
                inline = self._inline([s._replace(text=s.text.replace("\n", " ")) for s in block.stretches])
                parts += [(" ", None), *((text.replace("|", "\\|"), at) for text, at in inline), (" |", None)]
            self._line([*parts, (" |" * (width - len(blocks)), None)])
            if not place:
                self._line([("|---" * width + "|", span)])
        self._line([("", span)])

    def _inline(self, stretches: list[Stretch]) -> Iterator[tuple[str, Span | None]]:
        """Yields Markdown in pieces, each with its place unless it is only a mark."""
        for (marks, link), group in groupby(_evened(stretches), lambda one: (one.marks, one.link)):
            inner = list(group)
            whole = "".join(one.text for one in inner)
            is_link = bool(_WEB_ADDRESS.match(link)) and not re.search(r"[\[\]]", whole) and "**" not in marks
            opening, closing = (
                marks + "[" * is_link,
                f"]({quote(link, '/:#?=&%@+,;~')})" * is_link + marks[::-1],
            )
            if not re.search(r"\w", whole):
                opening = closing = ""
            yield " " * whole[:1].isspace() + opening, None
            yield from self._escaped_pieces(_trimmed(inner))
            yield closing + " " * (whole[-1:].isspace() and not whole.isspace()), None

    def _escaped_pieces(self, stretches: list[Stretch]) -> Iterator[tuple[str, Span]]:
        """Escapes the signs of Markdown, which may begin in one stretch and end in the next."""
        whole = "".join("x" * len(one.text) if one.raw else one.text for one in stretches)
        signs = [found.start() for found in re.finditer(_SPECIAL + r"|\$", whole)]
        start = 0
        for text, span, *_ in stretches:
            position = 0
            for sign in signs[bisect_left(signs, start) : bisect_left(signs, start + len(text))]:
                escape = "$" if self._slots and whole[sign] == "$" else "\\"
                yield text[position : sign - start] + escape, span._replace(column=span.column + position)
                position = sign - start
            yield text[position:], span._replace(column=span.column + position)
            start += len(text)

    def _escaped(self, text: str) -> str:
        return "".join(piece for piece, _ in self._escaped_pieces([Stretch(text, Span(self._file))]))

    def _line(self, parts: Iterable[tuple[str, Span | None]]) -> None:
        texts, places, column = [], [], 0
        for text, span in parts:
            places += [(column, span)] if span else []
            texts.append(text)
            column += len(text)
        self._lines.append(Line("".join(texts), tuple(places), False, self._anchors))
        self._anchors = ()


def _flattened(blocks: Iterable[Block | Table]) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, Table):
            yield from (inner for row in block.rows for cell in row for inner in _flattened(cell))
        else:
            yield block


def _run_together(blocks: list[Block]) -> Block:
    stretches: list[Stretch] = []
    for block in blocks:
        if own := _trimmed(block.stretches):
            label = f"{'•' if block.label == BULLET else block.label} " * bool(block.label)
            stretches += [Stretch(" " * bool(stretches) + label, own[0].span), *own]
    return Block(_trimmed(stretches), anchors=tuple(name for block in blocks for name in block.anchors))


def _split_at_breaks(stretches: list[Stretch]) -> list[list[Stretch]]:
    rows: list[list[Stretch]] = [[]]
    for stretch in stretches:
        if stretch.text == "\n":
            rows.append([])
        else:
            rows[-1].append(stretch)
    return rows


def _evened(stretches: list[Stretch]) -> Iterator[Stretch]:
    """Gives a space the style of the text before it, so that it does not part two bold words."""
    marks = ""
    for one in stretches:
        marks = marks if one.text.isspace() else one.marks
        yield one._replace(marks=marks)


def _trimmed(stretches: list[Stretch]) -> list[Stretch]:
    """Removes the space at both ends."""
    filled = [place for place, stretch in enumerate(stretches) if stretch.text.strip()]
    if not filled:
        return []
    first, *rest = stretches[filled[0] : filled[-1] + 1]
    text = first.text.lstrip()
    span = first.span._replace(column=first.span.column + len(first.text) - len(text))
    kept = [first._replace(text=text, span=span), *rest]
    return [*kept[:-1], kept[-1]._replace(text=kept[-1].text.rstrip())]


def counter_text(value: int, style: str) -> str:
    """Spells a list's counter in one of the styles `1`, `01`, `a`, `A`, `i`, `I`, `а` and `А`."""
    alphabet = {"a": "abcdefghijklmnopqrstuvwxyz", "а": "абвгдежзиклмнопрстуфхцчшщэюя"}.get(style.lower())
    if alphabet and 0 < value < 200:
        text = alphabet[(value - 1) % len(alphabet)] * ((value - 1) // len(alphabet) + 1)
    elif style.lower() == "i" and 0 < value < 400:
        tens = ("", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc")[value // 10 % 10]
        units = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")[value % 10]
        text = "c" * (value // 100) + tens + units
    else:
        return str(value).zfill(2 if style == "01" else 1)
    return text.upper() if style.isupper() else text
