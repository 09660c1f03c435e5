"""A side's template, filled, with its styles set apart so that they reach no other template's cards."""

import re
from html import escape, unescape
from typing import Any, NamedTuple

from cardgen.diagnostics import Diagnostic
from cardgen.model.edition import Edition
from cardgen.render import file_checks
from cardgen.render.assets import digest
from cardgen.render.faces.context import Contexts, Side
from cardgen.render.faces.omissions import omission
from cardgen.render.faces.records import Design, Style
from cardgen.render.templates import Templates

# A drawing's own <style> stays with it, and a comment's is no style.
_STYLES = re.compile(
    r"<svg\b.*?(?:</svg>|\Z)|<!--.*?(?:-->|\Z)|<style\b[^<>]*>(?P<text>.*?)(?:</style>|\Z)"
    r"|(?P<link><link\b(?=[^<>]*stylesheet)[^<>]*>)",
    re.IGNORECASE | re.DOTALL,
)
_SOFT_RETURN = re.compile("[\v\x85\u2028\u2029]")  # line breaks pasted from a word processor
_HREF = re.compile(r"""href\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*))""", re.IGNORECASE)


class Brief(NamedTuple):
    """What a template is given. Equal keys give equal designs, if the designer `is_repeatable`."""

    side: Side
    context: dict[str, Any]
    key: str


class Designer:
    def __init__(self, edition: Edition, contexts: Contexts, templates: Templates) -> None:
        self._edition, self._contexts, self._templates = edition, contexts, templates
        self._files: dict[str, str] = {}

    def brief(self, side: Side) -> Brief:
        context = self._contexts.of(side)
        given = self._templates.key, side.card.template, side.min_text, context
        return Brief(side, context, digest(repr(given).encode(errors="backslashreplace")))

    def is_repeatable(self) -> bool:
        return not self._templates.strays()

    def design(self, brief: Brief) -> Design:
        """Raises if the template is missing or fails."""
        side = brief.side
        name = side.card.template
        if name not in self._files:
            self._files[name] = file_checks.template_file(self._edition, side.card)
        styles: list[Style] = []

        def set_apart(match: re.Match[str]) -> str:
            if match["text"] is not None:
                styles.append(Style(False, match["text"]))
            elif match["link"] and (href := _HREF.search(match["link"])):
                styles.append(Style(True, unescape(href[1] or href[2] or href[3] or "")))
            else:
                return match[0]
            return ""

        filled = self._templates.render(self._files[name], brief.context, side.subject)
        html = _SOFT_RETURN.sub("<br>", _STYLES.sub(set_apart, filled).strip())
        return Design(html + self._unsaid(side, html), tuple(styles), side.size, side.min_text, side.subject)

    def omission(self, brief: Brief, design: Design) -> Diagnostic | None:
        text = brief.context["card"]["text"]
        return None if text in design.html else omission(brief.side, design.html)

    def _unsaid(self, side: Side, html: str) -> str:
        if not (notices := self._contexts.notices(side)):
            return ""
        printed = unescape(html)
        names = zip(self._edition.variant_names(), self._edition.variant_names(short=True), strict=True)
        named = all(long in printed or short in printed for long, short in names)
        edition = " + ".join(self._edition.variant_names(short=True))
        unsaid = [said for said in notices if said not in printed and not (said == edition and named)]
        return f'<div class="card-notice">{escape(" · ".join(unsaid))}</div>' if unsaid else ""
