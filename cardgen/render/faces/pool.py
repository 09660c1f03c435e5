"""Batches shared out among this process and its workers."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from cardgen import codes
from cardgen.diagnostics import failure
from cardgen.interrupts import uninterrupted
from cardgen.render import weasy
from cardgen.render.assets import Assets
from cardgen.render.faces.garbage import collecting_once
from cardgen.render.faces.records import Design, Proof, Settings
from cardgen.render.head_start import job_count
from cardgen.render.worker import Worker, WorkerDied

if TYPE_CHECKING:
    from cardgen.render.faces.press import Press

Runner = Callable[[Sequence[Design]], list[Proof]]
_BATCH = 64  # faces that share one copy of each font
_LAST_BATCHES = (32, 16, 16)  # so that all processes finish at about the same time


def _press(assets: Assets, settings: Settings, workspace: Path) -> "Press":
    with collecting_once():
        with uninterrupted():
            from cardgen.render.faces.press import Press

        return Press(assets, settings, workspace)


def batches(designs: Sequence[Design]) -> list[Sequence[Design]]:
    """The same for any number of jobs, so that the bytes are too."""
    last: list[Sequence[Design]] = []
    for size in reversed(_LAST_BATCHES):
        if len(designs) >= 2 * size:
            designs, last = designs[:-size], [designs[-size:], *last]
    count, total = math.ceil(len(designs) / _BATCH), len(designs)
    return [*(designs[total * i // count : total * (i + 1) // count] for i in range(count)), *last]


class Pool:
    """`spare` is a worker that has been started already. Leaving the block stops all workers."""

    def __init__(
        self, assets: Assets, settings: Settings, workspace: Path, jobs: int | None, spare: Worker | None
    ) -> None:
        self._setup, self._jobs = (assets, settings, workspace), job_count(jobs)
        self._workers = [spare.holding(_press, *self._setup)] if spare else []
        self._threads = ThreadPoolExecutor(self._jobs, weasy.OWN_THREADS)

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, *_: object) -> None:
        for worker in self._workers:
            worker.stop()
        self._threads.shutdown()

    @cached_property
    def _here(self) -> "Press":
        return _press(*self._setup)

    def run(self, designs: Sequence[Design], advance: Callable[[int], None]) -> dict[Design, Proof]:
        """`advance` is told, in this thread, how many are done."""
        waiting = deque(batches(designs))
        proofs: dict[Design, Proof] = {}

        def next_batch() -> Sequence[Design]:
            with suppress(IndexError):
                return waiting.popleft()
            return ()

        def drain(run: Runner, tell: Callable[[int], None] = lambda _: None) -> None:
            try:
                while batch := next_batch():
                    proofs.update(dict(zip(batch, run(batch), strict=True)))
                    tell(len(proofs))
            finally:
                waiting.clear()

        helpers = min(self._jobs, len(waiting)) - 1
        while len(self._workers) < helpers:
            self._workers.append(Worker(typesets=True).holding(_press, *self._setup))
        helping = [self._threads.submit(drain, partial(_run_in, each)) for each in self._workers[:helpers]]
        if helpers or not self._workers or weasy.is_loaded():
            drain(self._here.run, advance)
        else:
            drain(partial(_run_in, self._workers[0]), advance)
        for helper in helping:
            helper.result()
        advance(len(proofs))
        return proofs


def _run_in(worker: Worker, batch: Sequence[Design]) -> list[Proof]:
    try:
        return list(worker.call("run", batch))
    except WorkerDied:
        message = f"A process stopped while it laid out {batch[0].subject} and the cards after it."
        raise failure(codes.LAYOUT_FAILED, message, None, "If memory ran out, try `--jobs 1`.") from None
