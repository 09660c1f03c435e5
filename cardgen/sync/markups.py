"""The markups that `sync` can write, and what differs between them."""

import re
from pathlib import Path
from typing import Literal

Markup = Literal["markdown", "html", "bbcode"]

_BY_SUFFIX: dict[str, Markup] = {
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".bbcode", ".bb"), "bbcode"),
}
_NOT_PROSE = {
    "html": re.compile(
        r"<(script|style|pre|code)\b.*?(?:</\1>|\Z)|<(?!!--)[^<>]*>|&#?\w+;", re.DOTALL | re.IGNORECASE
    ),
    "bbcode": re.compile(
        r"\[(code|c|img)\].*?(?:\[/\1\]|\Z)|\[/?[a-z*-][^][\n]*\]", re.DOTALL | re.IGNORECASE
    ),
}


def markup_of(path: Path) -> Markup:
    """Tells a file's markup from its name. Any other name is taken for Markdown."""
    return _BY_SUFFIX.get(path.suffix.lower(), "markdown")


def converted(markdown: str, markup: Markup, inline: bool) -> str:
    """Returns a region's content in the file's markup. `inline` content stands within a line."""
    if markup == "markdown":
        return markdown
    from cardgen.markup.convert import markdown_to_bbcode, markdown_to_html

    if markup == "bbcode":
        return markdown_to_bbcode(markdown)
    # A paragraph alone may lose its <p>. Lists and tables keep their tags wherever they stand.
    html = markdown_to_html(markdown)
    return html[3:-4] if inline and re.fullmatch(r"<p>(?:(?!</p>).)*</p>", html, re.DOTALL) else html


def without_tags(text: str, markup: Markup) -> str:
    """Blanks out tags and code, whose numbers cite no rule. Each other character keeps its place."""
    pattern = _NOT_PROSE.get(markup)
    return pattern.sub(lambda match: re.sub(r"[^\r\n]", " ", match[0]), text) if pattern else text
