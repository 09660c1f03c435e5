"""Points a book's links to its own anchors at the sections that hold them."""

import re
from bisect import bisect
from pathlib import PurePath
from urllib.parse import quote, unquote

from cardgen.model.rule_numbers import anchor_of
from cardgen.read.rulebook.candidates import Candidate
from cardgen.read.rulebook.source import Piece, Source
from cardgen.read.rulebook.titles import split_title

_DEFINED = re.compile(r"""\{#([^\s{}]{1,200})\}|<\w+ [^<>]{0,200}?\b(?:id|name)=["']?([^\s"'<>]{1,200})""")
_ADDRESS = re.compile(r"(?<=\]\()(?P<file>[^\s()#:]{0,200}+)(?:#(?P<anchor>[^\s()]{0,200}+))?(?=\))")


class Anchors:
    """Knows each anchor of a book. A link to one is rewritten as `#NUMBER`, or else `#title`."""

    def __init__(self, headings: list[Candidate], source: Source) -> None:
        starts = [heading.line for heading in headings]
        targets = [
            "#" + (quote(heading.number) or anchor_of(split_title(heading, source).title.text))
            for heading in headings
        ]

        def holder(at: int) -> str:
            """An anchor alone on its line belongs to the heading below it."""
            if not re.sub(r"<[^<>]*>", "", source.line(at)).strip():
                at = source.neighbour(at, 1)
            return targets[max(0, bisect(starts, at) - 1)]

        self._named: dict[str, str] = {}
        self._made: dict[str, str] = {}
        self._files: dict[str, str] = {}
        if not headings:
            return
        for heading, target in zip(headings, targets, strict=True):
            typed = re.sub(r"<[^<>]*>|\{#[^{}]*\}", "", source.line(heading.line)[:300])
            self._made.setdefault(anchor_of(typed), target)
        for at, line in enumerate(source.bare):
            typed_anchors = (one or other for one, other in _DEFINED.findall(line))
            for name in (*source.anchors_on(at), *typed_anchors):
                self._named.setdefault(name, holder(at))
        for start in source.file_starts:
            first = targets[min(bisect(starts, start - 1), len(targets) - 1)]
            self._files[PurePath(source.place(start, 0, 1).file).name] = first

    def relinked(self, piece: Piece) -> list[Piece]:
        """The piece, cut where an address is replaced."""
        pieces, position = [], 0
        for found in _ADDRESS.finditer(piece.text) if "](" in piece.text else ():
            file, anchor = PurePath(unquote(found["file"])).name, unquote(found["anchor"] or "")
            if file in self._files or (anchor and not file):
                made = None if re.fullmatch(r"[0-9.]+", anchor) else self._made.get(anchor_of(anchor))
                target = (
                    (self._named.get(anchor) or made or f"#{quote(anchor)}") if anchor else self._files[file]
                )
                pieces.append(
                    Piece(piece.text[position : found.start()], piece.line, piece.column + position)
                )
                pieces.append(Piece(target, piece.line, piece.column + found.start()))
                position = found.end()
        return [*pieces, Piece(piece.text[position:], piece.line, piece.column + position)]
