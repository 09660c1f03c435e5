"""The HTML that card text and rule text share: runs, marks, and numbers that keep to their units."""

import re
from collections.abc import Callable
from html import escape

from cardgen.markup.inline import Mark
from cardgen.model.prose import KEY_END, Run

RunWriter = Callable[[Run], str]
PARAGRAPH_BREAKS = {"line": "<br>", "paragraph": "</p><p>"}
LINE_BREAKS = dict.fromkeys(PARAGRAPH_BREAKS, "<br>")
_NUMBER_THEN_WORD = re.compile(r"(?<=\d) (?=[^\W\d_]{1,12}\b)")
_BOLD_NUMBER_THEN_WORD = re.compile(r"(?<=\d)</b> (?=[^\W\d_]{1,12}\b)")
_NUMBER_THEN_ICON = re.compile(
    r'(?:<b>[^<>]{0,8}\d</b>|[-+−]?\d[\d.,]{0,8}(?<=\d)) ?<img class="icon"[^<>]*>'
)


def run_html(run: Run) -> str:
    """Writes a run with no link or icon. A number keeps to the word after it."""
    if run == KEY_END:
        return ":&nbsp;"
    if run.kind == "amount":
        return f"<b>{escape(run.text, quote=False).replace(' ', '&nbsp;')}</b>"
    return _NUMBER_THEN_WORD.sub("&nbsp;", escape(run.text, quote=False))


def mark_html(mark: Mark, breaks: dict[str, str]) -> str:
    return breaks.get(mark.kind) or f"<{'/' if mark.kind == 'close' else ''}{mark.tag}>"


def kept_together(html: str) -> str:
    """Keeps a number with its unit where the two are separate runs: a slot and a word, or an icon."""
    html = _BOLD_NUMBER_THEN_WORD.sub("</b>&nbsp;", html)
    return _NUMBER_THEN_ICON.sub(r'<span class="unbroken">\g<0></span>', html) if "<img" in html else html
