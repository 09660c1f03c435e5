"""Reads the HTML that people put in Markdown rulebooks, such as `<img>`, `<table>` and comments.

No typed tag reaches the output. One that is known here is read for its meaning, and any other prints as text.
"""

import html
import re
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element, SubElement

_ATTRIBUTES = (
    r"""(?:\s++[\w-]{1,30}+(?:=(?:"[^"<>]{0,2000}+"|'[^'<>]{0,2000}+'|[^\s"'<>]{1,2000}+))?){0,12}+"""
)
# A comment, a whole link or piece of code, or one tag.
INLINE = (
    r"<!--(?:[^<-]|<(?!!--)|-(?!->)){0,5000}+-->"
    rf"|<a{_ATTRIBUTES}>(?:[^<]|<(?!/?a\b)){{0,2000}}+</a>|<(?:code|kbd|tt)>[^<]{{0,500}}+</(?:code|kbd|tt)>"
    rf"|</?[a-zA-Z]\w{{0,12}}{_ATTRIBUTES}\s*+/?>"
)
_TAG = re.compile(
    rf"<(?P<slash>/?)(?P<name>\w+)(?P<attributes>{_ATTRIBUTES})\s*/?>(?:(?P<text>.*)</\w+>)?", re.S
)
_ATTRIBUTE = re.compile(r"""([\w-]+)(?:=(?:"([^"]*)"|'([^']*)'|(\S+)))?""")
_HARMLESS = {
    *("align", "alt", "border", "class", "clear", "color", "colspan", "dir", "height", "href", "id", "lang"),
    *("loading", "markdown", "name", "open", "rel", "rowspan", "size", "src", "start", "style", "target"),
    *("title", "type", "valign", "width"),
}
_OWN_PICTURE = re.compile(r"(?!/|.*\.\./)[^:]+\.(?:png|jpe?g|svg|webp|gif)", re.IGNORECASE)
# What the opening and the closing tag each stand for.
_MARKUP = {
    **{
        name: (f"<{name}>", f"</{name}>")
        for name in ("b", "strong", "i", "em", "u", "s", "sub", "sup", "small")
    },
    **dict.fromkeys(("span", "font", "a", "abbr", "picture", "ul", "ol", "dl", "nobr", "big"), ("", "")),
    **dict.fromkeys(("address", "article", "aside", "footer", "header", "main", "nav", "pre"), ("", "\n")),
    **dict.fromkeys(("p", "div", "center", "details", "section", "figure", "blockquote", "dd"), ("", "\n")),
    **dict.fromkeys(("summary", "dt", "h1", "h2", "h3", "h4", "h5", "h6"), ("<b>", "</b>\n")),
    **dict.fromkeys(("del", "strike"), ("<s>", "</s>")),
    **dict.fromkeys(("cite", "var"), ("<i>", "</i>")),
    "figcaption": ("\n<i>", "</i>\n"),
    "ins": ("<u>", "</u>"),
    "mark": ("<b>", "</b>"),
    "li": ("• ", "\n"),
    "q": ("“", "”"),
    "hr": ("\n", ""),
    "br": ("<br>", "<br>"),
    "wbr": ("", ""),
}
_READ_ELSEWHERE = {
    *("img", "code", "kbd", "tt", "table", "thead", "tbody", "tfoot", "tr", "td", "th", "caption", "col"),
    "colgroup",
}
_ROW = re.compile(rf"<tr{_ATTRIBUTES}>|</tr>|</?t(?:able|head|body|foot){_ATTRIBUTES}>", re.IGNORECASE)
_CELL = re.compile(rf"<(t[dh]|caption)({_ATTRIBUTES})>", re.IGNORECASE)
_CELL_END = re.compile(rf"</(?:t[dh]|caption)>|</?col(?:group)?{_ATTRIBUTES} ?/?>", re.IGNORECASE)


class Tag(NamedTuple):
    """What some HTML stands for. `text` is a link's label, the code, or the markup that replaces a tag."""

    kind: Literal["picture", "link", "code", "markup", "unknown"]
    text: str
    attributes: dict[str, str]


def read_tag(typed: str, whole: str) -> Tag:
    """Reads what `INLINE` matched. `whole` is the text that it stands in."""
    if not (match := _TAG.fullmatch(typed)):
        return Tag("markup" if typed.startswith("<!--") else "unknown", "", {})
    name, text, given = match["name"].lower(), match["text"], _attributes(match["attributes"])
    if not all(each in _HARMLESS or each.startswith(("data-", "aria-")) for each in given):
        return Tag("unknown", "", {})
    if name == "img" and _OWN_PICTURE.fullmatch(given.get("src", "")):
        return Tag("picture", "", given)
    if name == "img" and given.get("alt") and re.match(r"https?://\S+$", given.get("src", "")):
        return Tag("link", given["alt"], given)  # as in Markdown, it is not fetched
    if text is not None:
        return Tag("code" if name != "a" else "link" if "href" in given else "markup", text, given)
    # A bare tag that is never closed may be a blank to fill in, such as `<section>`.
    if name in _MARKUP and (
        match["slash"] or given or name in ("hr", "wbr") or f"</{match['name']}>" in whole
    ):
        return Tag("markup", _MARKUP[name][bool(match["slash"])], {})
    return Tag("unknown", "", {})


def is_known(name: str) -> bool:
    """Whether a tag of this name is read for its meaning."""
    return name.lower() in _MARKUP or name.lower() in _READ_ELSEWHERE


def read_table(typed: str) -> Element:
    """Reads a `<table>` into one whose cells' texts are still unread. Text outside any cell gets a cell."""
    table = Element("table")
    for row in _ROW.split(typed):
        stray, *cells = _CELL.split(_CELL_END.sub("", row))
        found = [("td", "", stray)] * bool(stray.strip()) + list(zip(*[iter(cells)] * 3, strict=True))
        if not found:
            continue
        is_head = not len(table) and all(tag.lower() == "th" for tag, _, _ in found)
        if is_head or not len(table) or table[-1].tag == "thead":
            SubElement(table, "thead" if is_head else "tbody")
        line = SubElement(table[-1], "tr")
        for tag, attributes, text in found:
            spans = {
                name: value
                for name, value in _attributes(attributes).items()
                if name in ("colspan", "rowspan") and re.fullmatch("[1-9][0-9]?", value)
            }
            SubElement(line, "th" if tag.lower() == "th" else "td", spans).text = " ".join(text.split())
    return table


def _attributes(typed: str) -> dict[str, str]:
    return {name.lower(): html.unescape("".join(value)) for name, *value in _ATTRIBUTE.findall(typed)}
