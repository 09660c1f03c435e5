"""Makes the web page's stylesheet: ours, with the game's colours and what its diagrams need.

The rest of a theme is made for paper, and nothing that names a file is taken.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tinycss2

from cardgen import files
from cardgen.render import template_paths
from cardgen.render.booklet.theme import BOOKLET_THEME, Theme

_OURS = ("base.css", "booklet/text.css", "booklet/web.css")
_OUR_CLASS = re.compile(r"book(?!-diagram)(?:-.*)?|to-.*|rule-number|icon|picture")
_COLOUR_VARIABLE = re.compile(r"--(?!.*font|book-title-weight)[\w-]+")
_UNSAFE = re.compile(r"url|src|image-set|[<\\]", re.IGNORECASE)


def style_for(page: str, folder: Path, direction: str) -> str:
    """Returns the stylesheet for a finished page."""
    classes = {name for names in re.findall(r'<[^<>]* class="([^"]*)"', page) for name in names.split()}
    drawn = {name for name in classes if not _OUR_CLASS.fullmatch(name)}
    names = (*_OURS, "booklet/rtl.css") if direction == "rtl" else _OURS
    themes = filter(
        None, (template_paths.find(folder, name) for name in (BOOKLET_THEME, template_paths.THEME))
    )
    ours = (template_paths.read_text(files.BUNDLED_TEMPLATES / name) for name in names)
    taken = (rule for path in themes for rule in _taken(template_paths.read_text(path), drawn))
    return "\n".join([*ours, *taken]) + Theme(folder).css_for_white_paper(has_background=False)


def _taken(css: str, drawn: set[str]) -> Iterator[str]:
    for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
        if rule.type != "qualified-rule" or _UNSAFE.search(selector := _text(rule.prelude)):
            continue
        at_root = selector in (":root", "html")
        if at_root or drawn.intersection(re.findall(r"\.([\w-]+)", selector)):
            declarations = (
                _text([item])
                for item in tinycss2.parse_blocks_contents(rule.content, skip_comments=True)
                if item.type == "declaration" and (not at_root or _COLOUR_VARIABLE.fullmatch(item.name))
            )
            yield f"{selector} {{{''.join(text for text in declarations if not _UNSAFE.search(text))}}}"


def _text(nodes: Any) -> str:
    return str(tinycss2.serialize(nodes)).strip()
