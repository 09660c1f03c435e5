"""Writes rule text, which is Markdown, as HTML."""

import re
from collections.abc import Iterable
from html import escape
from typing import NamedTuple
from urllib.parse import quote
from xml.etree.ElementTree import Element

from cardgen.markup.definitions import Definitions
from cardgen.markup.inline import Mark
from cardgen.markup.run_html import LINE_BREAKS, RunWriter, kept_together, mark_html
from cardgen.markup.spans import Code, FootnoteCall, Link, Masked, Picture, Piece
from cardgen.model.prose import Prose, Run

REFERENCES = ("rule", "base_rule", "card", "term")


class Pointer(NamedTuple):
    """A labelled pointer to a part of a figure. `part` is as typed, and `label` is HTML."""

    part: str
    label: str


class RuleHtml:
    """Writes one piece of rule text in plain HTML, as a card that quotes it needs.

    Booklets override the public methods, to set figures, call-outs and footnotes as a book does.
    """

    def __init__(self, prose: Prose, write: RunWriter, definitions: Definitions) -> None:
        self.prose, self.definitions, self._write = prose, definitions, write
        self._masked = Masked(prose, definitions.links)

    def blocks(self) -> str:
        """The whole prose, as block elements."""
        if not self.prose.blocks:
            paragraphs = re.split(r"\n\s*\n", self._masked.text)
            return kept_together("".join(f"<p>{self._text(each)}</p>" for each in paragraphs))
        from cardgen.markup.blocks import structure_of  # most decks never need its imports

        return kept_together("".join(map(self._block, structure_of(self._masked.text))))

    def line(self) -> str:
        """The whole prose, with no block elements."""
        return kept_together(self._text(re.sub(r"\n\s*", "\n", self._masked.text)))

    def inline(self, pieces: Iterable[Piece], in_link: bool = False) -> str:
        return "".join(self._piece(piece, in_link) for piece in pieces)

    def link(self, address: str, label: str) -> str:
        return f'<a href="{escape(address)}">{label}</a>' if address else label

    def picture(self, picture: Picture) -> str:
        """A picture within a line. Its `src` is its percent-encoded path."""
        if picture.card:
            return escape(picture.description)
        return f'<img class="picture" src="{quote(picture.file)}" alt="{escape(picture.description)}">'

    def figure(self, picture: Picture, labelled: list[Pointer]) -> str:
        """A picture that stands by itself."""
        lines = [self.picture(picture), self.inline(picture.caption), *(each.label for each in labelled)]
        return f"<p>{'<br>'.join(filter(None, lines))}</p>"

    def callout(self, kind: str, title: str, inside: str) -> str:
        return f"<blockquote><p><b>{title or escape(kind.capitalize())}</b></p>{inside}</blockquote>"

    def table(self, table: Element, caption: str, inside: str) -> str:
        return f"{f'<p><b>{caption}</b></p>' if caption else ''}<table>{inside}</table>"

    def footnote_call(self, label: str) -> str:
        known = self.definitions.footnote(label, self.prose)
        return f"<sup>{escape(label)}</sup>" if known else escape(f"[^{label}]")

    def footnote(self, label: str, text: Prose, inside: str) -> str:
        """A footnote, at the place where it is defined."""
        return (
            f'<div class="book-endnote">{inside.replace("<p>", f"<p><sup>{escape(label)}</sup> ", 1)}</div>'
        )

    def _text(self, text: str | None) -> str:
        return self.inline(self._masked.pieces(text)) if text else ""

    def _piece(self, piece: Piece, in_link: bool) -> str:
        match piece:
            case Run():
                return self._write(Run("text", piece.text) if in_link and piece.kind in REFERENCES else piece)
            case Mark():
                return mark_html(piece, LINE_BREAKS)
            case Code(runs):
                return f"<code>{''.join(map(self._write, runs))}</code>"
            case Link(address, label):
                return self.link(address, self.inline(label, in_link=bool(address)))
            case FootnoteCall(label):
                return self.footnote_call(label)
        return self.picture(piece)

    def _block(self, block: Element) -> str:
        match block.tag:
            case "link":
                return ""
            case "hr":
                return "<hr>"
            case "pre":
                return f"<pre>{''.join(map(self._write, self._masked.runs(block.text or '')))}</pre>"
            case "figure":
                return self._figure(block)
            case "footnote":
                label, text = (
                    self._masked.typed(block.attrib["label"]),
                    self._masked.prose(block.attrib["typed"]),
                )
                return "" if self.is_moved(label, text) else self.footnote(label, text, self._inside(block))
            case "callout":
                return self.callout(block.attrib["kind"], self._text(block.text), self._inside(block))
            case "table":
                return self.table(block, self._text(block.text), self._inside(block))
        inside = self._text(block.text) + self._inside(block)
        if block.tag == "p" and not inside.strip():  # it held only a comment or the like
            return ""
        attributes = "".join(f' {name}="{value}"' for name, value in block.items())
        return f"<{block.tag}{attributes}>{inside}</{block.tag}>"

    def is_moved(self, label: str, text: Prose) -> bool:
        """Whether a footnote is printed somewhere other than where it is defined."""
        return False

    def _inside(self, block: Element) -> str:
        return "".join(map(self._block, block))

    def _figure(self, block: Element) -> str:
        pieces = self._masked.pieces(block.text or "")
        pointers = [Pointer(self._masked.typed(each.attrib["part"]), self._text(each.text)) for each in block]
        shown = pieces[0].label if len(pieces) == 1 and isinstance(pieces[0], Link) else pieces
        if len(shown) == 1 and isinstance(shown[0], Picture):
            return self.figure(shown[0], pointers)
        return f"<p>{'<br>'.join([self.inline(pieces), *(each.label for each in pointers)])}</p>"
