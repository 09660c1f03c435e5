"""Gathers what one rule's text can take from another's: link definitions and footnotes."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from cardgen.markup.spans import FootnoteCall, Link, Masked, Picture, Piece, link_key
from cardgen.model.prose import Prose


@dataclass(frozen=True, eq=False)
class Footnote:
    """A footnote's label and text. The text has the span of the prose that defines it."""

    label: str
    text: Prose


@dataclass
class Definitions:
    """The link definitions and footnotes of a whole book. `called` holds the footnotes that it calls.

    `typed_links` has the label, address and prose of every link definition, even one whose label is taken.
    """

    links: dict[str, tuple[str, str]] = field(default_factory=dict)
    typed_links: list[tuple[str, str, Prose]] = field(default_factory=list)
    footnotes: dict[str, list[Footnote]] = field(default_factory=dict)
    called: set[Footnote] = field(default_factory=set)

    @classmethod
    def of(cls, book: Iterable[Prose]) -> "Definitions":
        definitions, texts = cls(), [prose for prose in book if "[" in prose.typed]
        for prose in texts:
            if prose.blocks and "]:" in prose.typed:
                definitions._add(prose)
        for prose in texts if definitions.footnotes else ():
            calls = (each for each in definitions.pieces_in(prose, r"\[\^") if isinstance(each, FootnoteCall))
            definitions.called.update(filter(None, (definitions.footnote(c.label, prose) for c in calls)))
        return definitions

    def footnote(self, label: str, caller: Prose) -> Footnote | None:
        """The footnote that a call means. Where chapters reuse a label, it is the next one in the file."""
        known = self.footnotes.get(label.casefold(), [])
        same_file = [each for each in known if each.text.span.file == caller.span.file]
        onward = [each for each in same_file if each.text.span >= caller.span]
        return next(iter(onward or same_file or known), None)

    def is_called(self, label: str, text: Prose) -> bool:
        """Whether the footnote with this label and text is printed where it is called."""
        return any(
            each.text == text and each in self.called for each in self.footnotes.get(label.casefold(), [])
        )

    def pictures_in(self, prose: Prose) -> Iterator[Picture]:
        """Each picture that the prose shows. One inside code is text."""
        return (each for each in self.pieces_in(prose, r"!\[|<img") if isinstance(each, Picture))

    def pieces_in(self, prose: Prose, sign: str) -> Iterator[Piece]:
        """All the pieces of the prose, or none if it does not hold the pattern `sign`."""
        if re.search(sign, prose.typed, re.IGNORECASE):
            masked = Masked(prose, self.links)
            for block in _blocks(masked) if prose.blocks else ():
                if block.tag != "pre":
                    yield from _flattened(masked.pieces(block.text or ""))
            yield from () if prose.blocks else _flattened(masked.pieces(masked.text))

    def _add(self, prose: Prose) -> None:
        masked = Masked(prose)
        for block in _blocks(masked):
            label = masked.typed(block.get("label", ""))
            if block.tag == "link":
                address, title = (masked.typed(block.attrib[name]) for name in ("address", "title"))
                self.links.setdefault(link_key(label), (address, title))
                self.typed_links.append((label, address, prose))
            elif block.tag == "footnote":
                text = masked.prose(block.attrib["typed"])
                self.footnotes.setdefault(label.casefold(), []).append(Footnote(label, text))


def _blocks(masked: Masked) -> Iterator[Element]:
    from cardgen.markup.blocks import structure_of  # most decks never need its imports

    return structure_of(masked.text).iter()


def _flattened(pieces: Iterable[Piece]) -> Iterator[Piece]:
    for piece in pieces:
        yield piece
        if isinstance(piece, Link | Picture):
            yield from _flattened(piece.label if isinstance(piece, Link) else piece.caption)
