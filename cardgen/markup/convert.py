"""Converts the Markdown that cardgen writes into BBCode for forums, or into HTML.

Converting keeps one writer for all three markups. The Markdown is cardgen's own, so every tag in it is one
of a few known ones, and users' text has been escaped.
"""

import re
import textwrap
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from itertools import zip_longest
from urllib.parse import quote

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

_ZERO_WIDTH = "\u200b"
_STYLES = {"strong": "b", "em": "i"}
_TAG = re.compile(r"<(/?)(\w+)[^>]*>")
# Styles that the two forums spell differently, or lack, become plain signs.
_SIGNS = {"sup": ("^", ""), "sub": ("_", ""), "s": ("~~", "~~"), "br": ("\n", "")}
_CALLOUT = re.compile(r"^([ >]*> )\[!([A-Z]+)\]$", re.MULTILINE)
_TABLE_WIDTH = 72
_NARROWEST_COLUMN = 12


def _parser() -> MarkdownIt:
    return (
        MarkdownIt("commonmark", {"maxNesting": 100}).enable("table").disable("reference")
    )  # which would swallow a footnote


def _commonmark(markdown: str) -> str:
    """Respells the callouts that only GitHub reads."""
    return _CALLOUT.sub(lambda match: f"{match[1]}**{match[2].capitalize()}**\n{match[1]}", markdown)


def markdown_to_html(markdown: str) -> str:
    """Returns an HTML fragment."""
    return str(_parser().render(_commonmark(markdown))).strip()


def markdown_to_bbcode(markdown: str, picture_url: Callable[[str], str] = lambda _: "") -> str:
    """Returns BBCode. `picture_url` gives the address of a picture, or "" if it has none."""
    return _Writer(picture_url).blocks(SyntaxTreeNode(_parser().parse(_commonmark(markdown))))


def escaped(text: str) -> str:
    """Makes text that no forum takes for markup.

    BBCode has no escape, so an invisible space parts a bracket from what could be a tag's name.
    BoardGameGeek drops the rest of a post after a `<` that has no space after it.
    """
    return re.sub(r"<(?!\s)", "< ", re.sub(r"\[(?![\d\s\]])", f"[{_ZERO_WIDTH}", text))


@dataclass(frozen=True)
class _Writer:
    """Writes a tree of Markdown as BBCode."""

    picture_url: Callable[[str], str]

    def blocks(self, parent: SyntaxTreeNode, between: str = "\n\n") -> str:
        return between.join(filter(None, map(self._block, parent.children)))

    def _block(self, node: SyntaxTreeNode) -> str:
        match node.type:
            case "heading":
                text = re.sub(r"\[/?b\]", "", self._inline(node))
                return f"[b][u]{text}[/u][/b]" if node.tag in ("h1", "h2") else f"[b]{text}[/b]"
            case "blockquote":
                return f"[quote]{self.blocks(node)}[/quote]"
            case "bullet_list" | "ordered_list":
                return "\n".join(map(self._item, node.children))
            case "fence" | "code_block":
                return f"[code]{escaped(node.content).rstrip()}[/code]"
            case "table":
                return f"[code]{_aligned(node)}[/code]"
            case "hr":
                return "* * *"
            case "html_block":  # a line that holds only one of our tags
                return markdown_to_bbcode(_ZERO_WIDTH + node.content, self.picture_url).replace(
                    _ZERO_WIDTH, "", 1
                )
        return self._inline(node)

    def _item(self, item: SyntaxTreeNode) -> str:
        """Writes the item's own sign or number, since a forum's lists would number it afresh."""
        sign = f"{item.info}. " if item.info else "• "
        lines = self.blocks(item, "\n").split("\n")
        # Forums drop ordinary spaces at the start of a line. Inside [code] an indent would move the columns.
        indent = "" if any("[code]" in line for line in lines) else "\u00a0" * 4
        return sign + f"\n{indent}".join(lines)

    def _inline(self, node: SyntaxTreeNode) -> str:
        inside = "".join(map(self._inline, node.children))
        match node.type:
            case "text" | "code_inline":
                return escaped(node.content)
            case "softbreak" | "hardbreak":
                return " " if node.type == "softbreak" else "\n"
            case "strong" | "em":
                return f"[{_STYLES[node.type]}]{inside}[/{_STYLES[node.type]}]"
            case "html_inline" if tag := _TAG.match(node.content):
                is_style = tag[2] in ("b", "i", "u")
                return f"[{tag[1]}{tag[2]}]" if is_style else _SIGNS.get(tag[2], ("", ""))[bool(tag[1])]
            case "link" if re.match("https?:|mailto:", address := str(node.attrs["href"])):
                return f"[url={_address(address)}]{inside}[/url]"
            case "image":
                file = str(node.attrs["src"])
                url = self.picture_url(file)
                return f"[img]{_address(url)}[/img]" if url else f"[i]({inside or escaped(file)})[/i]"
        return inside


def _address(url: str) -> str:
    return quote(url, safe="%/:?#@!$&*+,;=~")


def _aligned(table: SyntaxTreeNode) -> str:
    """Sets a table as columns of text. A table that is too wide has its longest cells wrapped."""
    cells = [row.children for part in table.children for row in part.children]
    rows = [[escaped(_plain(cell)) for cell in row] for row in cells]
    widths = [
        max(_width(line) for cell in column for line in cell.split("\n"))
        for column in zip(*rows, strict=True)
    ]
    while sum(widths) + 2 * (len(widths) - 1) > _TABLE_WIDTH and max(widths) > _NARROWEST_COLUMN:
        widths[widths.index(max(widths))] -= 1
    wrapped = [[_wrapped(cell, width) for cell, width in zip(row, widths, strict=True)] for row in rows]
    widths = [max(_width(line) for cell in column for line in cell) for column in zip(*wrapped, strict=True)]
    if any(rows[0]):
        wrapped.insert(1, [["-" * width] for width in widths])
    to_right = ["right" in str(cell.attrs.get("style")) for cell in cells[0]]
    lines = (
        "  ".join(map(_padded, line, widths, to_right)).rstrip()
        for row in wrapped[not any(rows[0]) :]
        for line in zip_longest(*row, fillvalue="")
    )
    return "\n" + "\n".join(lines) + "\n"


def _plain(node: SyntaxTreeNode) -> str:
    if node.type == "html_inline" and (tag := _TAG.match(node.content)):
        return _SIGNS.get(tag[2], ("", ""))[bool(tag[1])]
    if node.type == "link" and re.match("https?:", address := str(node.attrs["href"])):
        return f"{''.join(map(_plain, node.children))} ({address})"
    return "".join(map(_plain, node.children)) if node.children else node.content


def _wrapped(cell: str, width: int) -> list[str]:
    # Long words stay whole, so that no number is cut and no bracket loses its invisible space.
    return [
        part
        for line in cell.split("\n")
        for part in (
            [line]
            if _width(line) <= width
            else textwrap.wrap(line, width, break_long_words=False, break_on_hyphens=False)
        )
    ] or [""]


def _padded(text: str, width: int, to_right: bool) -> str:
    padding = " " * (width - _width(text))
    return padding + text if to_right else text + padding


def _width(text: str) -> int:
    visible = (each for each in text if each != _ZERO_WIDTH and not unicodedata.combining(each))
    return sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in visible)
