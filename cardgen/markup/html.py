"""Prose as HTML. Users' text stays text: only the markup that we know becomes tags."""

import re
from collections.abc import Callable
from html import escape
from urllib.parse import quote
from xml.etree.ElementTree import Element

from cardgen.markup.inline import Mark, tokens
from cardgen.markup.spans import Code, Link, Masked, Picture, Piece
from cardgen.model.prose import KEY_END, Prose, Run

RunWriter = Callable[[Run], str]
_REFERENCES = ("rule", "base_rule", "card", "term")
_BREAKS = {"line": "<br>", "paragraph": "</p><p>"}
_NUMBER_THEN_WORD = re.compile(r"(?<=\d) (?=[^\W\d_]{1,12}\b)")

_BOLD_NUMBER_THEN_WORD = re.compile(r"(?<=\d)</b> (?=[^\W\d_]{1,12}\b)")
_NUMBER_THEN_ICON = re.compile(
    r'(?:<b>[^<>]{0,8}\d</b>|[-+−]?\d[\d.,]{0,8}(?<=\d)) ?<img class="icon"[^<>]*>'
)


def run_html(run: Run) -> str:
    """A run with no link or icon, for writers to fall back on. A number keeps to the word after it."""
    if run == KEY_END:
        return ":&nbsp;"
    if run.kind == "amount":
        return f"<b>{escape(run.text, quote=False).replace(' ', '&nbsp;')}</b>"
    return _NUMBER_THEN_WORD.sub("&nbsp;", escape(run.text, quote=False))


def to_html(prose: Prose, write: RunWriter = run_html) -> str:
    """Paragraphs, lists and tables."""
    if prose.blocks:
        from cardgen.markup.blocks import structure_of  # most decks never need its imports

        masked = Masked(prose)
        return _kept_together("".join(_block(block, masked, write) for block in structure_of(masked.text)))
    return f"<p>{_written(prose, write, _BREAKS)}</p>" if prose else ""


def to_inline_html(prose: Prose, write: RunWriter = run_html) -> str:
    """No block elements, for a heading or a cell."""
    return _written(prose, write, dict.fromkeys(_BREAKS, "<br>"))


def _written(prose: Prose, write: RunWriter, breaks: dict[str, str]) -> str:
    def mark_html(mark: Mark) -> str:
        return breaks.get(mark.kind) or f"<{'/' if mark.kind == 'close' else ''}{mark.tag}>"

    parts = (mark_html(token) if isinstance(token, Mark) else write(token) for token in tokens(prose))
    return _kept_together("".join(parts))


def _kept_together(html: str) -> str:
    """A number keeps to its unit where the two are separate runs: a slot and a word, or an icon."""
    html = _BOLD_NUMBER_THEN_WORD.sub("</b>&nbsp;", html)
    return _NUMBER_THEN_ICON.sub(r'<span class="unbroken">\g<0></span>', html) if "<img" in html else html


def _block(block: Element, masked: Masked, write: RunWriter) -> str:
    if block.tag == "hr":
        return "<hr>"
    if block.tag == "pre":
        inside = "".join(map(write, masked.runs(block.text or "")))
    else:
        inside = _inline(masked.pieces(block.text or ""), write)
        inside += "".join(_block(child, masked, write) for child in block)
    attributes = "".join(f' {name}="{value}"' for name, value in block.items())
    return f"<{block.tag}{attributes}>{inside}</{block.tag}>"


def _inline(pieces: list[Piece], write: RunWriter) -> str:
    def unlinked(run: Run) -> str:
        return write(Run("text", run.text) if run.kind in _REFERENCES else run)

    def html(piece: Piece) -> str:
        match piece:
            case Mark("open", tag):
                return f"<{tag}>"
            case Mark("close", tag):
                return f"</{tag}>"
            case Mark():
                return "<br>"
            case Code(runs):
                return f"<code>{''.join(map(write, runs))}</code>"
            case Picture(file, description):
                return f'<img class="picture" src="{quote(file)}" alt="{escape(description)}">'
            case Link(address, label):
                return f'<a href="{escape(address)}">{_inline(label, unlinked)}</a>'
        return write(piece)

    return "".join(map(html, pieces))
