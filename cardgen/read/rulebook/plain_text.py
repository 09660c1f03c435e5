"""Plain text as Markdown: wrapped lines joined, and paragraphs, lists and tables told apart."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from cardgen.read.rulebook.source import Piece, Source, ends_sentence
from cardgen.read.rulebook.titles import is_title_case

_BULLET = re.compile(r"(?:[•·▪◦‣●○■□♦►▶\uf0a7\uf0b7]\s*+|[-*–—]\s++(?![-*] )|o\s{2,}+)(?=\S)")
_NUMBERED = re.compile(r"([0-9]{1,2})[.)]\s++(?=\S)")
_LETTERED = re.compile(r"\(?(?:[a-zA-Z]|[ivx]{2,4})[.)]\s|\([0-9]{1,2}\)\s")
_CITED = re.compile(r"[0-9]+\.[0-9.]*[0-9][a-z]?(?:[),;]|\.$)")
_LABELLED = re.compile(r"(?i:(?:design |play )?note|example|exception|important)s?:")
_RULED = re.compile(r"[-=_*+|~ ]{3,}+")
_BROKEN_WORD = re.compile(r"([^\W\d]+)-$")
_MANY_WORDS = 700
_CELL = re.compile(r"\S+(?: \S+)*")
_MARKUP = re.compile(r"\\(?=[!-/:-@\[-`{-~])|`|&(?=#?\w{1,10};)|(?<=\])\(|^[#>~+]")


def as_markdown(rows: list[Piece], source: Source) -> Iterator[Piece]:
    """Yields plain text as Markdown. Each row is a line of the file, or the end of one."""
    writer = _Writer(source)
    for size, group in groupby(rows, key=lambda row: _columns(row, source)):
        block = list(group)
        if size and len(block) > 1 and _is_aligned(block):
            yield from writer.table(block, size)
        else:
            for row in block:
                yield from writer.row(row)


def _columns(row: Piece, source: Source) -> int:
    text = row.text.strip()
    if "\t" not in text and "   " not in text:
        return 0
    is_item = _BULLET.match(text) or _NUMBERED.match(text) or _LETTERED.match(text)
    if is_item or "|" in text or row.text.rstrip() != source.bare[row.line]:
        return 0
    return len(_CELL.findall(text))


def _is_aligned(block: list[Piece]) -> bool:
    """Justified prose has wide spaces too, but not one above another."""
    if all("\t" in row.text.strip() for row in block):
        return True
    cells = [[cell.span() for cell in _CELL.finditer(row.text)] for row in block]
    columns = list(zip(*cells, strict=True))
    return all(
        max(end for _, end in left) < min(start for start, _ in right) for left, right in pairwise(columns)
    )


class _Writer:
    """Writes rows of plain text as Markdown, one after another."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.above: Piece | None = None  # the row before, unless a blank line came between
        self.started = False
        self.indents: list[int] = []  # of the open lists
        self.count = 0  # the number of the last numbered item

    def table(self, rows: list[Piece], size: int) -> Iterator[Piece]:
        rows = [row for row in rows if not _RULED.fullmatch(row.text)]
        for place, row in enumerate(rows):
            yield Piece("\n" if place else "\n\n" * self.started, row.line)
            for cell in _CELL.finditer(row.text):
                yield Piece("| ", row.line)
                yield from _escaped(Piece(cell[0] + " ", row.line, row.column + cell.start()))
            yield Piece("|" if place else "|\n" + "|---" * size + "|", row.line)
        self.above, self.started, self.indents = None, True, []

    def row(self, row: Piece) -> Iterator[Piece]:
        text = row.text.strip()
        if not text:
            self.above = None
            return
        row = Piece(text, row.line, row.column + len(row.text) - len(row.text.lstrip()))
        if not self.source.bare[row.line][row.column :].strip():  # all of it is a comment
            yield from (Piece(" " * self.started, row.line), row)
            return
        above, gap, marker = self.above, "\n\n", ""
        bullet, numbered = _BULLET.match(text), _NUMBERED.match(text)
        if above and self._continues(above, row, bullet, numbered):
            gap = "" if _BROKEN_WORD.search(self.source.line(above.line)[-30:]) else " "
        elif item := bullet or numbered:
            gap, marker = self._item(row.column, numbered)
            row = Piece(text[item.end() :], row.line, row.column + item.end())
        elif above and text.startswith("|") and above.text.startswith("|"):
            gap = "\n"
        else:
            self.indents = []
            row = row._replace(text="---") if _RULED.fullmatch(text) and "|" not in text else row
        yield Piece(gap * self.started + marker, row.line)
        yield from _escaped(row._replace(text=row.text[:-1]) if self._has_soft_hyphen(row) else row)
        self.above, self.started = row, True

    def _has_soft_hyphen(self, row: Piece) -> bool:
        """Whether the line ends inside a word that has no hyphen of its own.

        The book writes it whole elsewhere, or is long and never has one of its halves as a word.
        """
        start = _BROKEN_WORD.search(row.text[-30:]) if row.text.endswith("-") else None
        end = re.match(r"[a-zß-ÿą-żа-я]{2,}", self.source.line(row.line + 1)) if start else None
        if not start or not end:
            return False
        words = self.source.words
        is_no_compound = len(words) > _MANY_WORDS and not {start[1].lower(), end[0]} <= words
        return (start[1] + end[0]).lower() in words or is_no_compound

    def _item(self, indent: int, numbered: re.Match[str] | None) -> tuple[str, str]:
        gap = "\n" if self.indents else "\n\n"
        while self.indents and self.indents[-1] > indent - 2:
            self.indents.pop()
        self.indents = [*self.indents[:5], indent]
        self.count = int(numbered[1]) if numbered else self.count
        return gap, "    " * (len(self.indents) - 1) + (f"{numbered[1]}. " if numbered else "- ")

    def _continues(
        self, above: Piece, row: Piece, bullet: re.Match[str] | None, numbered: re.Match[str] | None
    ) -> bool:
        ended = ends_sentence(self.source.line(above.line))
        full = self.source.is_full(above.line)
        if _RULED.fullmatch(row.text) or _RULED.fullmatch(above.text) or "|" in (row.text[0], above.text[0]):
            return False
        if bullet:
            return row.text[0] in "-–—" and full and not ended and not self.indents
        if numbered:
            return full and not ended and int(numbered[1]) not in (1, self.count + 1)
        if _LETTERED.match(row.text) or _LABELLED.match(row.text):
            return full and not ended and not _LETTERED.match(above.text)
        if row.text[0].islower() or row.text[0] in "),;" or (_CITED.match(row.text) and not ended):
            return full or not ended or bool(self.source.width)
        if self.indents and row.column == above.column > self.indents[-1]:
            return True
        if full:
            return not (ended and row.column > above.column + 1 and above.column <= 1)
        long_enough = len(self.source.bare[above.line]) > self.source.width * 0.6 > 0
        return not ended and (long_enough or above.text.endswith(",")) and not is_title_case(above.text[:100])


def _escaped(row: Piece) -> Iterator[Piece]:
    """Stars and underscores keep the meaning that they have in plain text too."""
    position = 0
    for mark in _MARKUP.finditer(row.text):
        yield Piece(row.text[position : mark.start()], row.line, row.column + position)
        yield Piece("\\", row.line, row.column + mark.start())
        position = mark.start()
    yield Piece(row.text[position:], row.line, row.column + position)
