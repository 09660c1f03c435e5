"""Writes prose as HTML whose references are links, and whose terms are marked for the index."""

import re
from collections.abc import Callable, Iterator
from html import escape, unescape
from urllib.parse import unquote

from markupsafe import Markup

from cardgen.markup.html import run_html, to_html, to_inline_html
from cardgen.model.edition import Edition
from cardgen.model.prose import KEY_END, Prose, Run
from cardgen.render.booklet.outline import DAGGER, Targets, is_indexed

_FRAGMENT_LINK = re.compile(r'<a href="#([^"]*)">')
_PICTURE = re.compile(r'(<img class="picture" src=")([^"]*)')
_BEFORE_RULE_NUMBER = re.compile(r'(?<=[^\W\d]) (?=<a class="to-(?:base-)?rule"[^>]*>\d)')
_TYPED_TERMS = 500  # past this many names, only slots are indexed


class ProseHtml:
    """Writes the prose of one document, and remembers what it has written.

    Without `targets`, references lead nowhere. `address` turns a picture's or icon's path into its `src`.
    """

    def __init__(
        self, edition: Edition, targets: Targets | None, address: Callable[[str, Prose], str]
    ) -> None:
        self._targets = targets
        self._address = address
        self.indexing = False
        self.mentioned: set[str] = set()  # the terms that were marked for the index
        self.written: list[Prose] = []
        self._indexed = {term.id: term.name for term in edition.terms.values() if is_indexed(term)}
        self._names = {name: term for term, name in self._indexed.items() if len(name) > 2}
        names = "|".join(map(re.escape, sorted(self._names, key=len, reverse=True)))
        self._typed = re.compile(rf"\b({names})s?\b") if 0 < len(self._names) <= _TYPED_TERMS else None

    def blocks(self, prose: Prose) -> Markup:
        return self._html(prose, to_html)

    def inline(self, prose: Prose) -> Markup:
        return self._html(prose, to_inline_html)

    def _html(self, prose: Prose, convert: Callable[[Prose, Callable[[Run], str]], str]) -> Markup:
        if not prose:
            return Markup()
        self.written.append(prose)
        html = convert(prose, lambda run: self._run(run, prose))
        html = _PICTURE.sub(lambda match: match[1] + self._address(unquote(match[2]), prose), html)
        html = _BEFORE_RULE_NUMBER.sub("&nbsp;", html)
        return Markup(_FRAGMENT_LINK.sub(self._fragment_link, html))

    def _fragment_link(self, match: re.Match[str]) -> str:
        anchor = self._targets and self._targets.of_fragment(unquote(unescape(match[1])))
        return f'<a class="to-rule" href="#{anchor}">' if anchor else "<a>"

    def _run(self, run: Run, prose: Prose) -> str:
        if run.kind == "icon":
            return f'<img class="icon" src="{self._address(run.target, prose)}" alt="{escape(run.text)}">'
        if run.kind == "text" and run != KEY_END and self.indexing:
            return "".join(self._with_terms_marked(run.text))
        if run.kind not in ("rule", "base_rule", "card", "term"):
            return run_html(run)
        anchor = self._targets and self._targets.of(run)
        link = f' href="#{anchor}"' if anchor else ""
        indexed = self.indexing and run.kind == "term" and run.target in self._indexed
        mark = self._mark(run.target) if indexed else ""
        text = run_html(run) + (DAGGER if run.kind == "base_rule" else "")
        return f'<a class="to-{run.kind.replace("_", "-")}"{link}{mark}>{text}</a>'

    def _with_terms_marked(self, text: str) -> Iterator[str]:
        position = 0
        for match in self._typed.finditer(text) if self._typed else ():
            before = run_html(Run("text", text[position : match.start()]))
            yield re.sub(r"(?<=\d) $", "&nbsp;", before)
            yield f"<span{self._mark(self._names[match[1]])}>{run_html(Run('text', match[0]))}</span>"
            position = match.end()
        yield run_html(Run("text", text[position:]))

    def _mark(self, term: str) -> str:
        self.mentioned.add(term)
        return f' data-term="{escape(term)}"'
