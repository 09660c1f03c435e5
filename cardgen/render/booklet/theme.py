"""Reads a game's theme for booklets: what it hides, where it may lose text, and if it suits white paper."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2
from tinycss2 import color3

from cardgen.diagnostics import Hint, Span
from cardgen.render import template_paths
from cardgen.render.colours import luminance

BOOKLET_THEME = "booklet/theme.css"
# The properties that can lose text, each group likelier than the next.
_SHAPES = (
    "overflow.*|max-lines|display|visibility|clip|continue|position|transform",
    "(max-)?(height|width)|white-space|text-indent|margin.*|font-size|line-height|z-index",
)
_COLOURS = ("color|opacity|visibility", "background.*", "--(ink|muted|accent|tint|book-second)")
_PAGE_SELECTORS = {":root", "html", "body", ".book", "body.book"}
_ON_WHITE = {"--ink": "#1d2126", "--muted": "#565d66", "--accent": "#2f4b66", "--tint": "#eef1f4"}
_LIGHT = 0.3  # the luminance past which a colour has under 3:1 of contrast with white
_PAGE_DEPENDENT = re.compile(r"@page|counter|string-set|running\(")


@dataclass(frozen=True)
class Declaration:
    """One property that a theme sets, and where."""

    selector: str
    name: str
    value: str
    span: Span


class Theme:
    """The game's own templates/booklet/theme.css and templates/theme.css."""

    def __init__(self, folder: Path) -> None:
        found = (template_paths.find(folder, name) for name in (BOOKLET_THEME, template_paths.THEME))
        self._texts = {path: template_paths.read_text(path) for path in found if path}
        self._declarations = [each for path, css in self._texts.items() for each in _declarations(css, path)]

    @property
    def styles_pages(self) -> bool:
        """Whether it has page rules or counters, which work only if the book is laid out in one piece."""
        return any(_PAGE_DEPENDENT.search(css) for css in self._texts.values())

    def css_for_white_paper(self, has_background: bool = True) -> str:
        """CSS that takes back the light text colours of a theme that was made for dark cards.

        It is empty if the text is dark, or if the theme gives the pages a background of their own. Without
        `has_background`, the document does not show that background.
        """
        on_pages = [each for each in self._declarations if each.selector in _PAGE_SELECTORS]
        has_ground = any(each.name.startswith("background") for each in on_pages) or any(
            re.search(r"@page[^{]*\{[^}]*background", css) for css in self._texts.values()
        )
        colours = {each.name: _luminance(each.value) for each in on_pages if each.name in _ON_WHITE}
        if (has_ground and has_background) or (colours.get("--ink") or 0) <= _LIGHT:
            return ""
        unsuited = [name for name, light in colours.items() if ((light or 0) > _LIGHT) != (name == "--tint")]
        return f"html:root {{{''.join(f'{name}: {_ON_WHITE[name]};' for name in unsuited)}}}"

    def hidden(self, root: Element) -> Iterator[Element]:
        """The elements that it hides with `display: none`."""
        for each in self._declarations:
            if (each.name, each.value) == ("display", "none"):
                yield from _matches(root, each.selector)

    def likely_cause(self, root: Element, element: Element | None, by_colour: bool = False) -> Hint | None:
        """Points at the line that most likely lost an element's text, by its shape or `by_colour`."""
        parents = {child: parent for parent in root.iter() for child in parent}
        lineage = set()
        while element is not None:
            lineage.add(element)
            element = parents.get(element)
        for names in (*_COLOURS, *_SHAPES) if by_colour else _SHAPES:
            for each in reversed(self._declarations):
                if re.fullmatch(names, each.name) and not lineage.isdisjoint(_matches(root, each.selector)):
                    return Hint(f"The theme sets `{each.name}: {each.value[:40]}` here.", each.span)
        return None


def _declarations(css: str, path: Path) -> Iterator[Declaration]:
    pending = list(tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True))
    while pending:
        rule = pending.pop(0)
        if rule.type == "at-rule" and rule.lower_at_keyword in ("media", "layer") and rule.content:
            pending[:0] = tinycss2.parse_rule_list(rule.content, skip_comments=True, skip_whitespace=True)
        elif rule.type == "qualified-rule":
            selector = tinycss2.serialize(rule.prelude).strip()
            for item in tinycss2.parse_blocks_contents(rule.content, skip_comments=True):
                if item.type == "declaration":
                    span = Span(str(path), item.source_line, item.source_column, len(item.name))
                    yield Declaration(selector, item.lower_name, tinycss2.serialize(item.value).strip(), span)


def _matches(root: Element, selector: str) -> Iterator[Element]:
    with suppress(cssselect2.SelectorError):
        tree = cssselect2.ElementWrapper.from_html_root(root)
        yield from (found.etree_element for found in tree.query_all(selector))


def _luminance(value: str) -> float | None:
    colour = color3.parse_color(value)
    if colour is None or isinstance(colour, str):
        return None
    return luminance(tuple(max(channel, 0) for channel in colour[:3]))
