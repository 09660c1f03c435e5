"""Finds where a template or stylesheet opens something that it never closes.

Parsers notice that only where they give up, which may be many lines later, or not at all.
"""

import re
from pathlib import Path
from typing import NamedTuple

from cardgen.diagnostics import Span

_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_JINJA_START = re.compile(r"\{[{%#]")
_IN_A_JINJA_TAG = re.compile(rf"""{_STRING}|["']|\}}\}}|%\}}|\{{[{{%]""")
_STATEMENT = re.compile(r"[-+\s]*(\w*)")
_END_OF_RAW = re.compile(r"\{%[-+\s]*endraw[-+\s]*%\}")
_BLOCKS = ("if", "for", "macro", "block", "call", "filter", "with", "autoescape")
_JINJA_TAG = re.compile(r"\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}", re.DOTALL)
_IN_CSS = re.compile(rf"/\*.*?\*/|/\*|\\.|{_STRING}|url\([^()\"']*\)|[{{}}]", re.DOTALL)
_IN_HTML = re.compile(
    r"""<!--.*?-->|<(script|style|title|textarea)\b[^<>]*>(?P<inside>.*?)</\1\s*>"""
    r"""|(?P<open><!--|<(?:script|style|title|textarea)\b(?![^<>]*/>))"""
    r"""|<[a-z](?:[^<>"']|"[^"<]*"|'[^'<]*')*+(?P<quote>["'])?""",
    re.DOTALL | re.IGNORECASE,
)


class Unclosed(NamedTuple):
    """The opening mark at `start` in a source, such as `{% if` or a quote."""

    start: int
    mark: str

    @property
    def message(self) -> str:
        name = "quote" if self.mark in "\"'" else f"`{self.mark}`"
        return f"The {name} that opens here is never closed."

    def span(self, source: str, file: Path | str) -> Span:
        line, column = source.count("\n", 0, self.start) + 1, self.start - source.rfind("\n", 0, self.start)
        return Span(str(file), line, column, len(self.mark))


def in_jinja(source: str) -> Unclosed | None:
    """The first quote, tag, comment or block that is left open. Use it on a source that Jinja refuses."""
    blocks: list[tuple[str, Unclosed]] = []
    at = 0
    while opening := _JINJA_START.search(source, at):
        start = opening.start()
        end = _end_of_tag(source, opening)
        if isinstance(end, Unclosed):
            return end
        at = end
        statement = _STATEMENT.match(source, opening.end()) if opening[0] == "{%" else None
        name = statement[1] if statement else ""
        if name == "raw":
            if not (end_of_raw := _END_OF_RAW.search(source, at)):
                return Unclosed(start, "{% raw")
            at = end_of_raw.end()
        elif name in _BLOCKS:
            blocks.append((name, Unclosed(start, f"{{% {name}")))
        elif name.startswith("end") and name[3:] in _BLOCKS:
            if all(name[3:] != opened for opened, _ in blocks):
                return None  # it closes too much, and Jinja points at it
            opened, place = blocks.pop()
            if opened != name[3:]:
                return place
    return blocks[-1][1] if blocks else None


def _end_of_tag(source: str, opening: re.Match[str]) -> int | Unclosed:
    if opening[0] == "{#":
        end = source.find("#}", opening.end())
        return end + 2 if end >= 0 else Unclosed(opening.start(), "{#")
    for piece in _IN_A_JINJA_TAG.finditer(source, opening.end()):
        if piece[0] == ("}}" if opening[0] == "{{" else "%}"):
            return piece.end()
        if piece[0] in ('"', "'"):
            return Unclosed(piece.start(), piece[0])
        if piece[0] in ("{{", "{%"):
            break
    return Unclosed(opening.start(), opening[0])


def in_css(source: str) -> Unclosed | None:
    """A comment or brace that is left open, and so takes in the rules after it."""
    braces: list[int] = []
    last_brace = -1
    for piece in _IN_CSS.finditer(source):
        if piece[0] == "/*" and "{" in source[piece.end() :]:
            return Unclosed(piece.start(), "/*")
        if piece[0] == "{":
            braces.append(last_brace := piece.start())
        elif piece[0] == "}" and braces:
            braces.pop()
    return next((Unclosed(start, "{") for start in reversed(braces) if start < last_brace), None)


def in_html(source: str) -> Unclosed | None:
    """A comment, `<style>` or attribute's quote that a template leaves open, else a style's brace."""
    in_styles = None
    for piece in _IN_HTML.finditer(_JINJA_TAG.sub(lambda tag: " " * len(tag[0]), source)):
        if group := "open" if piece["open"] else "quote" if piece["quote"] else "":
            return Unclosed(piece.start(group), piece[group])
        if (piece[1] or "").lower() == "style" and not in_styles and (found := in_css(piece["inside"])):
            in_styles = found._replace(start=piece.start("inside") + found.start)
    return in_styles
