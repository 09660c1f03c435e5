"""Lays out a long book in parts, so that workers can share them and a rebuild can reuse them.

A part knows nothing of its page numbers. The running heads and folios are laid over its pages afterwards,
and the contents get their numbers once every part's length is known.
"""

import math
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from cardgen.render.booklet import quick_line_ends
from cardgen.render.booklet.jobs import Job, PageFacts, Part
from cardgen.render.booklet.outline import ContentsEntry
from cardgen.render.booklet.page_format import PageFormat
from cardgen.render.booklet.paged_renderer import PagedRenderer
from cardgen.render.booklet.views import RuleView

# Lengths in pages of half A4, as estimated from the text.
SHORTEST_BOOK = 40
_SHORTEST_PART = 6
_LONGEST_PART, _LONGEST_CHAPTER = 18, 26
_PAGES_TO_AN_OVERLAY, _CONTENTS_TO_A_JOB = 48, 5
_MOST_ROUNDS = 3
# A number that is known to fit the gutter need not be measured.
_FIXED_NUMBERS = ".book :not(.book-level-1) > .rule-number {width: var(--gutter); white-space: nowrap}"
# The contents' measures, in millimetres. The first two are set in rules.css.
_LINE, _CHAPTER_GAP, _CONTENTS_HEADING, _MASTHEAD, _PAGE_NUMBER, _LETTER = 4.3, 1.2, 11.0, 55.0, 10.0, 1.9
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
    form: PageFormat
    css: str
    labels: Mapping[str, str]

    def lay_out(self) -> tuple[list[Part], list[Part]]:
        """Returns the parts from the cover to the glossary, and the overlays for their pages."""
        planned = self._contents_pages()
        front_length = len(planned) + bool(self.context["cover"])
        body = self.renderer.lay_out(*self._body(has_front=bool(front_length)))
        pages = [page for part in body for page in part.pages]
        for _ in range(_MOST_ROUNDS):
            jobs = self._front(planned, _page_numbers(pages, front_length + 1)) if front_length else []
            laid = self.renderer.lay_out(*jobs, *self._overlays(front_length, pages))
            planned_length, front_length = front_length, sum(len(part.pages) for part in laid[: len(jobs)])
            if front_length == planned_length:  # a theme can make the contents longer than was planned
                break
        return [*laid[: len(jobs)], *body], laid[len(jobs) :]

    def _body(self, has_front: bool) -> Iterator[Job]:
        rules: list[RuleView] = self.context["rules"]
        css = self.css + _NO_MARGINS + quick_line_ends.CSS
        if all(len(rule.number) <= self.form.gutter / _LETTER for rule in rules):
            css += _FIXED_NUMBERS
        for start, end in pairwise([0, *cuts(rules), len(rules)]):
            held, is_last = rules[start:end], end == len(rules)
            plain = [vars(rule) for rule in held]  # the sandbox reads a dict faster than an object
            own = {"rules": plain, "front": not (start or has_front), "matter": is_last, "contents": []}
            html = self.renderer.fill("rules.html", {**self.context, **own, "in_parts": True})
            yield Job(html, css, "part", tuple(t for rule in held for t in rule.texts()))

    def _contents_pages(self) -> list[list[ContentsEntry]]:
        """Shares out the lines of the contents by their heights, so that each page can be laid out alone."""
        context, column = self.context, self.form.column
        matter = [key for key in ("base_rules", "glossary") if context[key]]
        matter += ["index"] if context["indexed"] else ["credits"] if context["credits"] else []
        entries = [*context["contents"], *(ContentsEntry(1, key, "", self.labels[key]) for key in matter)]
        pages: list[list[ContentsEntry]] = [[]]
        room = column.height - _CONTENTS_HEADING - (0 if context["cover"] else _MASTHEAD)
        used, letters = 0.0, (column.width - _PAGE_NUMBER) / _LETTER
        for entry in entries:
            height = math.ceil(len(entry.title) / letters or 1) * _LINE + _CHAPTER_GAP * (entry.level == 1)
            # A chapter's line takes its first section's along.
            if pages[-1] and used + height + _LINE * (entry.level == 1) > (room - _LINE) * self.form.columns:
                pages.append([])
                used, room = 0, column.height
            pages[-1].append(entry)
            used += height
        return pages if context["contents"] else []

    def _front(self, planned: list[list[ContentsEntry]], numbers: Mapping[str, int]) -> list[Job]:
        shared = {key: self.context[key] for key in ("game", "columns", "cover", "ornament", "low_ink")}
        shared["hanging"] = int(self.form.gutter / _LETTER)  # the characters of a number that fit the gutter
        jobs = []
        for start in range(0, len(planned) or 1, _CONTENTS_TO_A_JOB):
            held = planned[start : start + _CONTENTS_TO_A_JOB]
            pages = [[(entry, numbers.get(entry.anchor, "")) for entry in page] for page in held]
            html = self.renderer.fill("front.html", {**shared, "pages": pages, "is_first": not start})
            jobs.append(Job(html, self.css + _NO_MARGINS + quick_line_ends.CSS))
        return jobs

    def _overlays(self, front_length: int, pages: Sequence[PageFacts]) -> Iterator[Job]:
        heads, chapter = [self.labels["contents"]] * front_length, ""
        for page in pages:
            heads.append(page.chapters[0] if page.chapters else chapter)
            chapter = page.chapters[-1] if page.chapters else chapter
        for start in range(0, len(heads), _PAGES_TO_AN_OVERLAY):
            context = {key: self.context[key] for key in ("game", "running_title", "cover")}
            context |= {"heads": heads[start : start + _PAGES_TO_AN_OVERLAY], "first_page": start + 1}
            yield Job(
                self.renderer.fill("margins.html", context), self.css + starting_at(start + 1), overlay=True
            )


def starting_at(number: int) -> str:
    """CSS for pages that go on from earlier ones: their number, and their side."""
    side = "recto" if number % 2 else "verso"
    return f"@page :first {{counter-reset: page {number}}} html {{break-before: {side}}}"


def _page_numbers(pages: Sequence[PageFacts], first: int) -> dict[str, int]:
    """The page of each anchor. The index and the credits may follow the last page."""
    found = {
        name: number for number, page in reversed(list(enumerate(pages, first))) for name in page.anchors
    }
    return dict.fromkeys(("index", "credits"), first + len(pages)) | found
