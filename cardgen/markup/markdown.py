"""Writes prose as CommonMark with tables, for repositories and forums. What was text stays text."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import quote
from xml.etree.ElementTree import Element

from cardgen.markup.blocks import structure_of
from cardgen.markup.definitions import Definitions
from cardgen.markup.inline import Mark, tokens
from cardgen.markup.spans import Code, FootnoteCall, Link, LinkDefinitions, Masked, Picture, Piece
from cardgen.model.prose import Prose, Run

_SPECIAL = re.compile(r"[\\`*\[\]|~]|(?<![^\W_])_|_(?![^\W_])|<|&(?=#?\w+;)")
_ENTITIES = {"<": "&lt;", "&": "&amp;"}
_BLOCK_OPENER = re.compile(
    r"^ *+(?:(\d{1,9})(?=[.)](?:\s|$))|(?=[#>]|[-+](?:\s|$)|[-=]+ *\\?$|--))", re.MULTILINE
)
_STARS = {"b": "**", "i": "*"}
_ALIGNMENTS = {"left": ":--", "center": ":-:", "right": "--:"}


class Context(NamedTuple):
    """What Markdown needs to know of the page that it is for.

    `link` gives the address, if any, of a reference; `picture` the path at which a picture will be; and
    `card` the Markdown that stands for a card's figure.
    """

    link: Callable[[Run], str | None] | None = None
    picture: Callable[[str], str] = str
    card: Callable[[str], str] = str
    links: LinkDefinitions | None = None


def to_markdown(prose: Prose, context: Context | None = None) -> str:
    """Writes card text or rule text as Markdown."""
    context = context or Context()
    if not prose.blocks:
        return _guarded(_Writer(Masked(Prose()), context).inline(tokens(prose), "\\\n", "\n\n"))
    masked = Masked(prose, context.links or Definitions.of([prose]).links)
    return _Writer(masked, context).blocks(structure_of(masked.text))


def to_inline_markdown(prose: Prose, context: Context | None = None) -> str:
    """Writes prose on one line, for a heading or a cell. With a `context`, its links and footnotes count."""
    masked = Masked(prose, context.links if context else None)
    pieces = masked.pieces(re.sub(r"\n\s*", "\n", masked.text)) if context else tokens(prose)
    return _guarded(_Writer(masked, context or Context()).inline(pieces, "<br>", "<br>"))


def escaped(text: str) -> str:
    """Escapes literal text, for the middle of a line."""
    return _SPECIAL.sub(
        lambda match: _ENTITIES.get(match[0], "\\" + match[0]), re.sub(r"\s*\n\s*", " ", text)
    )


def table_markdown(head: Sequence[str], rows: Sequence[Sequence[str]], aligned: Sequence[str] = ()) -> str:
    """Writes a table whose cells are Markdown already. Short rows are filled up."""
    width = max(map(len, [head, *rows]))
    rule = [_ALIGNMENTS.get(side, "---") for side in [*aligned, *[""] * (width - len(aligned))]]
    return "\n".join(f"| {' | '.join([*row, *[''] * (width - len(row))])} |" for row in [head, rule, *rows])


def list_item(marker: str, text: str) -> str:
    return marker + re.sub(r"\n(?=.)", "\n" + " " * len(marker), text)


def quoted(text: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in text.split("\n"))


def _guarded(text: str) -> str:
    """Escapes each line that would begin like a list, a heading or a quotation."""
    return _BLOCK_OPENER.sub(lambda match: (match[1] or "") + "\\", text.lstrip(" "))


def _fence(code: str, least: int) -> str:
    return "`" * max([least, *(len(ticks) + 1 for ticks in re.findall("`+", code))])


def _address(text: str) -> str:
    return quote(text, safe="%/:?#@!$&'*+,;=~") if text.isascii() or text[0] != "#" else text


@dataclass(frozen=True)
class _Writer:
    """Writes the blocks of a rule's text as Markdown."""

    masked: Masked
    context: Context

    def blocks(self, parent: Element) -> str:
        written = ""
        for block in parent:
            nested = parent.tag == "li" and block.tag in ("ul", "ol") and not block[0].get("value")
            if text := self._block(block):
                written += ("\n" if nested else "\n\n") + text
        return written.lstrip("\n")

    def _block(self, block: Element) -> str:
        match block.tag:
            case "p":
                return _guarded(self._text(block, "\\\n"))
            case "link":
                return ""
            case "figure":
                legend = (list_item("- ", self._text(pointer, " ")) for pointer in block)
                return "\n\n".join(filter(None, [self._text(block, " "), "\n".join(legend)]))
            case "callout":
                title = f"**{self._text(block, ' ')}**\n\n" if block.text else ""
                return quoted(f"[!{block.attrib['kind'].upper()}]\n{title}{self.blocks(block)}")
            case "footnote":
                opener = f"[^{self.masked.typed(block.attrib['label'])}]: "
                return opener + list_item("    ", self.blocks(block)).lstrip()
            case "hr":
                return "***"
            case "pre":
                code = "".join(run.text for run in self.masked.runs(block.text or ""))
                return f"{_fence(code, 3)}\n{code}\n{_fence(code, 3)}"
            case "blockquote":
                return quoted(self.blocks(block))
            case "ul" | "ol":
                return "\n".join(
                    list_item("- " if block.tag == "ul" else f"{item.get('value', n)}. ", self.blocks(item))
                    for n, item in enumerate(block, 1)
                )
            case "table":
                head, *rows = [[self._text(cell, "<br>") for cell in row] for row in block.iter("tr")] or [
                    [""]
                ]
                caption = f"**{self._text(block, ' ')}**\n\n" if block.text else ""
                return caption + table_markdown(head, rows, [th.get("align", "") for th in block.iter("th")])
        return f"{'#' * int(block.tag[1])} {self._text(block, '<br>')}"

    def _text(self, block: Element, line_break: str) -> str:
        return self.inline(self.masked.pieces(block.text or ""), line_break, line_break)

    def inline(self, pieces: Sequence[Piece], line_break: str, paragraph_break: str) -> str:
        breaks = {"line": line_break, "paragraph": paragraph_break}
        written: list[str] = [" "]
        opened: list[tuple[str, int]] = []
        pairs: list[tuple[str, int, int]] = []
        for piece in _amounts_in_bold(pieces):
            if not isinstance(piece, Mark):
                written += filter(None, [self._piece(piece)])
            elif piece.kind in breaks:
                written.append(breaks[piece.kind])
            elif piece.kind == "open":
                opened.append((piece.tag, len(written)))
                written.append(f"<{piece.tag}>")
            else:
                pairs.append((*opened.pop(), len(written)))
                written.append(f"</{piece.tag}>")
        written.append(" ")
        for tag, start, end in pairs:
            if tag in _STARS and _stars_work(written, start, end):
                written[start] = written[end] = _STARS[tag]
        return "".join(written[1:-1]).removesuffix("\\\n")

    def _piece(self, piece: Run | Link | Picture | Code | FootnoteCall) -> str:
        match piece:
            case Code(runs):
                code = "".join(run.text for run in runs)
                return _fence(code, 1).join(("", f" {code} " if "`" in code else code, ""))
            case FootnoteCall(name):
                return f"[^{name}]" if re.fullmatch(r"[\w.-]+", name) else escaped(f"[^{name}]")
            case Picture(file, description):
                caption = self.inline(piece.caption, " ", " ")
                shown = self.context.card(piece.card) if piece.card else ""
                shown = shown or f"![{escaped(description)}]({quote(self.context.picture(file))})"
                return f"{shown}<br>{caption}" if caption else shown
            case Link(address, label):
                inside = _Writer(self.masked, self.context._replace(link=None)).inline(label, " ", " ")
                return f"[{inside}]({_address(address)})" if address else inside
        target = self.context.link(piece) if self.context.link and piece.target else None
        text = escaped(piece.text)
        return f"[{text}]({_address(target)})" if target else text


def _amounts_in_bold(pieces: Sequence[Piece]) -> list[Piece]:
    result: list[Piece] = []
    bold = 0
    for piece in pieces:
        if isinstance(piece, Mark) and piece.tag == "b":
            bold += 1 if piece.kind == "open" else -1
        if isinstance(piece, Run) and piece.kind == "amount" and not bold:
            result += [Mark("open", "b"), piece, Mark("close", "b")]
        else:
            result.append(piece)
    return result


def _stars_work(written: list[str], start: int, end: int) -> bool:
    """Whether every reader takes stars here for emphasis. Within a word, say, they differ."""
    inside = written[start + 1][0] + written[end - 1][-1]
    outside = written[start - 1][-1] + written[end + 1][0]
    clear_outside = all(edge.isspace() or edge in ".,;:!?()\"'\\-–—/" for edge in outside)
    return end > start + 1 and clear_outside and not any(edge.isspace() or edge == "*" for edge in inside)
