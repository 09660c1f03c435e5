"""Finds the pictures in rule text."""

from collections.abc import Iterable, Iterator

from cardgen.markup.spans import Link, Masked, Picture, Piece
from cardgen.model.prose import Prose


def pictures_in(prose: Prose) -> Iterator[Picture]:
    """Each picture that the prose shows. One inside code is text."""
    if not prose.blocks or "![" not in prose.typed:
        return
    from cardgen.markup.blocks import structure_of

    masked = Masked(prose)
    for block in structure_of(masked.text).iter():
        if block.tag != "pre":
            yield from _pictures(masked.pieces(block.text or ""))


def _pictures(pieces: Iterable[Piece]) -> Iterator[Picture]:
    for piece in pieces:
        if isinstance(piece, Picture):
            yield piece
        elif isinstance(piece, Link):
            yield from _pictures(piece.label)
