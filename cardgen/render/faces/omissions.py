"""A template that leaves a card's text off its face, as after a misspelt `card.text`."""

import re
from html import unescape

from cardgen import codes
from cardgen.diagnostics import Diagnostic, make_diagnostic
from cardgen.markup.plain import to_plain
from cardgen.render.faces.context import Side

_WORD = re.compile(r"\w+")


def omission(side: Side, html: str) -> Diagnostic | None:
    """A template may rework the text in any way, so only the lack of most of its words counts."""
    if not side.text:
        return None
    printed = unescape(html).casefold()
    for wording in filter(None, (side.text, side.card.short)):
        words = _WORD.findall(to_plain(wording).casefold())
        if 2 * sum(word in printed for word in words) >= len(words):
            return None
    message = f"The template `{side.card.template}` does not print the text of {side.subject}."
    hint = "Add `{{ card.text }}` to it. If the text is not for print, give it another key or column role."
    return make_diagnostic("warning", codes.UNPRINTED_TEXT, message, side.card.span, hint)
