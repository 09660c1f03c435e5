"""Lays out a long book in parts, so that workers can share them and a rebuild can reuse them.

A part knows nothing of its page numbers. The running heads and folios are laid over its pages afterwards,
and the contents get their numbers once every part's length is known.
"""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cardgen.render.booklet.jobs import Job, Part
from cardgen.render.booklet.paged_renderer import PagedRenderer
from cardgen.render.booklet.views import RuleView

# Lengths in pages of half A4, as estimated from the text.
SHORTEST_BOOK = 40
_SHORTEST_PART = 6
_LONGEST_PART, _LONGEST_CHAPTER = 18, 26
_PAGES_TO_AN_OVERLAY = 48
_NO_MARGINS = (
    "@page {"
    + "".join(f"@{v}-{h} {{content: none !important}}" for v in ("top", "bottom") for h in ("left", "right"))
    + "}"
)


def cuts(rules: Sequence[RuleView], start: int = 0, end: int | None = None) -> list[int]:
    """Chooses the rules at which new parts start.

    A cut goes before the highest heading that leaves enough on both sides. Among equals, a hash of the
    title chooses, so that an edit to one rule seldom moves any cut.
    """
    end = len(rules) if end is None else end
    total, before, candidates = sum(rule.pages for rule in rules[start:end]), 0.0, []
    for at in range(start + 1, end):
        before += rules[at - 1].pages
        rule, follows_bare_heading = (
            rules[at],
            rules[at - 1].level < rules[at].level and not rules[at - 1].text,
        )
        if _SHORTEST_PART <= before <= total - _SHORTEST_PART:
            name = zlib.crc32((rule.title or rule.number).encode())
            candidates.append((follows_bare_heading, rule.level, not rule.title, name, at))
    if not candidates or total <= (_LONGEST_PART if min(candidates)[1] == 1 else _LONGEST_CHAPTER):
        return []
    at = min(candidates)[-1]
    return [*cuts(rules, start, at), at, *cuts(rules, at, end)]


@dataclass(frozen=True)
class LongBook:
    """One long book. `context` is that of rules.html for the book as a whole."""

    renderer: PagedRenderer
    context: Mapping[str, Any]
    css: str

    def lay_out(self) -> tuple[list[Part], list[Part]]:
        """Returns the parts from the cover to the glossary, and the overlays for their pages."""
        rules: list[RuleView] = self.context["rules"]
        starts = [0, *cuts(rules)]
        has_front = bool(self.context["cover"] or self.context["contents"])
        jobs = [self._front(None)] if has_front else []
        for start, end in zip(starts, [*starts[1:], len(rules)], strict=True):
            held = rules[start:end]
            html = self._filled(rules=held, front=not (start or has_front), matter=end == len(rules))
            jobs.append(Job(html, self.css + _NO_MARGINS, "part", tuple(t for r in held for t in r.texts())))
        parts = self.renderer.lay_out(*jobs)
        while True:
            numbered = [self._front(_page_numbers(parts))] if self.context["contents"] else []
            laid = self.renderer.lay_out(*numbered, *self._overlays(parts))
            if not numbered:
                return parts, laid
            has_grown = len(laid[0].pages) != len(parts[0].pages)
            parts[0] = laid[0]
            if not has_grown:  # the numbers take a fixed width, so only a theme can make it grow
                return parts, laid[1:]

    def _front(self, page_numbers: Mapping[str, int] | None) -> Job:
        html = self._filled(rules=[], front=True, matter=False, page_numbers=page_numbers or {})
        return Job(html, self.css + _NO_MARGINS)

    def _filled(self, **more: object) -> str:
        slim: dict[str, object] = {} if more["front"] else {"contents": [], "page_numbers": {}}
        return self.renderer.fill("rules.html", {**self.context, "in_parts": True, **slim, **more})

    def _overlays(self, parts: Sequence[Part]) -> list[Job]:
        heads, chapter = [], ""
        for page in (page for part in parts for page in part.pages):
            heads.append(page.chapters[0] if page.chapters else chapter)
            chapter = page.chapters[-1] if page.chapters else chapter
        jobs = []
        for start in range(0, len(heads), _PAGES_TO_AN_OVERLAY):
            context = {key: self.context[key] for key in ("game", "running_title", "cover")}
            context |= {"heads": heads[start : start + _PAGES_TO_AN_OVERLAY], "first_page": start + 1}
            css = self.css + starting_at(start + 1)
            jobs.append(Job(self.renderer.fill("margins.html", context), css, overlay=True))
        return jobs


def starting_at(number: int) -> str:
    """CSS for pages that go on from earlier ones: their number, and their side."""
    side = "recto" if number % 2 else "verso"
    return f"@page :first {{counter-reset: page {number}}} html {{break-before: {side}}}"


def _page_numbers(parts: Sequence[Part]) -> dict[str, int]:
    """The page of each anchor. The back matter follows the last part."""
    pages = [page for part in parts for page in part.pages]
    found = {name: number for number, page in reversed(list(enumerate(pages, 1))) for name in page.anchors}
    return {"index": len(pages) + 1, "credits": len(pages) + 1} | found
