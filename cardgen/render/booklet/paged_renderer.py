"""Renders a paged document: fills its templates, has workers lay it out, and reports their diagnostics."""

import re
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from dataclasses import replace
from urllib.parse import urljoin

from cardgen import codes, limits
from cardgen.diagnostics import Report, Span, failure
from cardgen.model.edition import Edition
from cardgen.model.options import PrintOptions
from cardgen.model.prose import Prose
from cardgen.model.sizes import Size
from cardgen.render import template_paths, workers
from cardgen.render.assets import BASE_URL, Assets, url_of
from cardgen.render.booklet.jobs import Job, Part, Setup, Unplaced
from cardgen.render.booklet.outline import Targets, direction
from cardgen.render.booklet.part_cache import PartCache
from cardgen.render.booklet.prose_html import ProseHtml
from cardgen.render.booklet.source_spans import span_of_printed, span_within
from cardgen.render.fonts import Fonts
from cardgen.render.templates import Templates

_DESIGN_WIDTH = 210.0
_LEAST_ROOM = 40.0
_LAYOUTS_TO_A_JOB = 5  # choosing a text size takes several
_HTML_TO_A_TIME_LIMIT = 200_000  # characters


def margin_for(options: PrintOptions, paper: Size, wanted: float) -> float:
    """Scales a margin that suits A4 to smaller paper, but never below what the printer needs."""
    return max(wanted * min(1.0, paper.width / _DESIGN_WIDTH), options.margin + 3)


def require_room(room: Size, subject: str, edition: Edition, least: float = _LEAST_ROOM) -> None:
    """Raises unless a column of text has `room` enough to be read."""
    if min(room) < least:
        message = f"There is too little room for {subject}: a column of text needs {least:g} mm each way."
        raise failure(
            codes.PAPER_TOO_SMALL, message, edition.game.span, "Choose a larger size or a smaller margin."
        )


class PagedRenderer:
    """Renders one document. Use it in a `with` block, which frees its workers.

    `subject` names the document in diagnostics, and `stylesheet` is its own file in templates/booklet/.
    """

    def __init__(
        self,
        edition: Edition,
        options: PrintOptions,
        subject: str,
        stylesheet: str,
        targets: Targets | None = None,
        jobs: int | None = None,
        cache: bool = False,
    ) -> None:
        folder, low_ink = edition.game.folder, options.ink == "low"
        self._edition, self._jobs = edition, workers.job_count(jobs)
        assets = Assets(folder, Fonts(edition))
        self.right_to_left = direction(edition) == "rtl"
        self._setup = Setup(
            assets, stylesheet, options.paper, options.draft, low_ink, subject, self.right_to_left
        )
        self._cache = PartCache(self._setup) if cache else None
        shared = {"labels": edition.labels, "own": template_paths.own_templates(folder), "low_ink": low_ink}
        self._templates = Templates(folder, shared)
        self._workers: list[workers.Remote] = []
        self._pictures: dict[str, tuple[str, Prose]] = {}
        self.prose = ProseHtml(edition, targets, self._address)

    def __enter__(self) -> "PagedRenderer":
        return self

    def __exit__(self, *error: object) -> None:
        for worker in self._workers:
            worker.close()
        if self._cache and self._workers:
            self._cache.trim()
        self._templates.__exit__(*error)

    def prepare(self) -> None:
        """Has a worker load the fonts and stylesheets, while the caller makes the HTML."""
        self._workers.append(workers.Remote(_page_layout, self._setup))
        self._workers[0].prepare(self._limit(Job("", "")))

    def fill(self, template: str, context: Mapping[str, object]) -> str:
        """Fills a template of templates/booklet/."""
        return self._templates.render(f"booklet/{template}", context, self._setup.subject)

    def lay_out(self, *jobs: Job) -> list[Part]:
        """Lays out the jobs that are not cached, several at a time. Returns the parts in the jobs' order."""
        parts = {at: part for at, job in enumerate(jobs) if self._cache and (part := self._cache.find(job))}
        # The longest go first, so that the workers end at about the same time.
        waiting = sorted(set(range(len(jobs))) - parts.keys(), key=lambda at: len(jobs[at].html))
        while len(self._workers) < min(len(waiting), self._jobs):
            self._workers.append(workers.Remote(_page_layout, self._setup))
        free = self._workers[::-1]
        running: dict[Future[Part], tuple[int, workers.Remote]] = {}
        while waiting or running:
            while waiting and free:
                at, worker = waiting.pop(), free.pop()
                each = self._limit(jobs[at])
                whole = each._replace(seconds=each.seconds * _LAYOUTS_TO_A_JOB)
                running[worker.submit("run", jobs[at], each, limit=whole)] = at, worker
            done = workers.first_done(running)
            at, worker = running.pop(done)
            parts[at] = done.result()
            free.append(worker)
            if self._cache:
                self._cache.keep(jobs[at], parts[at])
        return [parts[at] for at in range(len(jobs))]

    def report(self, parts: Sequence[Part], report: Report) -> None:
        """Reports the diagnostics of consecutive parts, each at the place where its text was typed."""
        report.extend(self._templates.warnings)
        first_page = 1
        for part in parts:
            for each in part.diagnostics:
                found = each.diagnostic
                if each.page is not None:
                    found = replace(
                        found, message=found.message.replace("{page}", str(first_page + each.page))
                    )
                report.add(replace(found, span=found.span or self._span(each)))
            first_page += len(part.pages)

    def _limit(self, job: Job) -> workers.Limit:
        scale = 1 + len(job.html) // _HTML_TO_A_TIME_LIMIT
        name = f"The layout of {self._setup.subject}"
        return workers.Limit(
            name, limits.LAYOUT_SECONDS * scale, limits.LAYOUT_BYTES * scale, self._edition.game.span
        )

    def _address(self, file: str, prose: Prose) -> str:
        self._pictures.setdefault(urljoin(BASE_URL, url_of(file)), (file, prose))
        return url_of(file)

    def _span(self, diagnostic: Unplaced) -> Span:
        if diagnostic.url in self._pictures:
            file, prose = self._pictures[diagnostic.url]
            return span_within(self._edition, prose, re.escape(file))
        return span_of_printed(self._edition, self.prose.written, diagnostic.text)


def _page_layout(setup: Setup) -> object:
    """Makes the object that serves a worker. Only workers import the layout code."""
    from cardgen.render.booklet.layout import PageLayout

    return PageLayout(setup)
