"""Shares faces out among worker processes, in batches."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from pathlib import Path

from cardgen import limits
from cardgen.diagnostics import CardgenError
from cardgen.render import workers
from cardgen.render.assets import Assets
from cardgen.render.faces.types import FaceHtml, LayoutResult, RenderOptions
from cardgen.render.workers import Limit, Remote

_BATCH = 64  # faces that share one copy of each font
_FACES_WORTH_PREPARING = 32  # for each worker
_LAST_BATCHES = (32, 16, 16)  # small ones, so that all workers finish at about the same time
_SHARE_FOR_ONE_FACE = 0.5  # of a batch's time


class FaceError(Exception):
    """One face could not be laid out, and stops the build."""

    def __init__(self, face: FaceHtml, error: CardgenError) -> None:
        self.face, self.diagnostics = face, error.diagnostics


def batches(faces: Sequence[FaceHtml]) -> list[Sequence[FaceHtml]]:
    """Cuts faces into batches. They are the same for any number of jobs, so that the PDF's bytes are too."""
    last: list[Sequence[FaceHtml]] = []
    for size in reversed(_LAST_BATCHES):
        if len(faces) >= 2 * size:
            faces, last = faces[:-size], [faces[-size:], *last]
    count, total = math.ceil(len(faces) / _BATCH), len(faces)
    return [*(faces[total * i // count : total * (i + 1) // count] for i in range(count)), *last]


class Pool:
    """The workers of one build, each with a `BatchRenderer`. None is taken until it has a batch."""

    def __init__(self, assets: Assets, options: RenderOptions, workspace: Path, jobs: int | None) -> None:
        count = workers.job_count(jobs)
        self._renderers = [Remote(_batch_renderer, assets, options, workspace) for _ in range(count)]

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, *_: object) -> None:
        for renderer in self._renderers:
            renderer.close()

    def prepare(self, expected: int) -> None:
        """Has workers get ready for this many faces, if there are enough to be worth it."""
        for renderer in self._renderers[: expected // _FACES_WORTH_PREPARING]:
            renderer.prepare(_limit_for(()))

    def run(self, faces: Sequence[FaceHtml], advance: Callable[[int], None]) -> dict[FaceHtml, LayoutResult]:
        """Lays the faces out, and tells `advance` how many are done. Raises FaceError or CardgenError."""
        waiting, free = deque(batches(faces)), self._renderers[::-1]
        running: dict[Future[list[LayoutResult]], tuple[Remote, Sequence[FaceHtml]]] = {}
        results: dict[FaceHtml, LayoutResult] = {}
        while waiting or running:
            while waiting and free:
                renderer, batch = free.pop(), waiting.popleft()
                running[renderer.submit("render", batch, limit=_limit_for(batch))] = renderer, batch
            call = workers.first_done(running)
            renderer, batch = running.pop(call)
            free.append(renderer)
            try:
                results.update(zip(batch, call.result(), strict=True))
            except CardgenError as error:
                if error.diagnostics[0].span:
                    raise
                if len(batch) == 1:
                    raise FaceError(batch[0], error) from None
                waiting.extendleft([face] for face in reversed(batch))  # to find the face that fails
            advance(len(results))
        return results


def _limit_for(batch: Sequence[FaceHtml]) -> Limit:
    seconds = limits.LAYOUT_SECONDS * (_SHARE_FOR_ONE_FACE if len(batch) == 1 else 1)
    return Limit("The layout", seconds, limits.LAYOUT_BYTES)


def _batch_renderer(assets: Assets, options: RenderOptions, workspace: Path) -> object:
    from cardgen.render.faces.layout import BatchRenderer  # only workers load the layout's libraries

    return BatchRenderer(assets, options, workspace)
