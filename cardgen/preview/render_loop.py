"""The preview's render thread and its queue of work."""

import gc
import itertools
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from cardgen.interrupts import stop_requested
from cardgen.pipeline.request import LoadOptions, Request
from cardgen.preview.cancellation import Superseded
from cardgen.preview.session import Draft, Session
from cardgen.preview.watcher import Watcher
from cardgen.render import workers

T = TypeVar("T")
_POLL_SECONDS = 0.1  # how often an idle loop looks whether it should stop
_WORKER_START_SECONDS = 0.5


class Closed(Exception):
    """The preview stopped before a job was done."""


class RenderLoop:
    """Renders the open game after each change, and does the jobs that other threads submit.

    `serial` goes up at each change that the page should hear of.
    """

    def __init__(self, games: Sequence[Path], request: Request, scratch: Path) -> None:
        self.games, self.request = games, request
        self._scratch = scratch
        self._condition = threading.Condition()
        self._serials = itertools.count(1)
        self._listeners: set[Callable[[], None]] = set()
        self._requests: list[tuple[Callable[[], Any], Future[Any]]] = []
        self._watcher = Watcher(self._mark_outdated)
        self._outdated = self._refreshing = True
        self._outdated_at = 0.0
        self.serial, self.closed = 0, False
        self.session = self._session_for(games[0])

    @property
    def busy(self) -> bool:
        return self._outdated or self._refreshing

    def open(self, game: Path) -> None:
        """Shows another game, on the same paper."""
        if game != self.session.path:
            load = replace(self.request.load, print=self.session.request.load.print)
            self.session = self._session_for(game)
            self.choose(load)

    def choose(self, load: LoadOptions) -> None:
        """Shows the same game with other variants or print options."""
        self.session.request = replace(self.session.request, load=load)
        self._mark_outdated()

    def try_layout(self, name: str) -> None:
        """Shows every card in this layout, or with "" in its own."""
        self.session.layout = name
        self._mark_outdated()

    def show_draft(self, draft: Draft | None, force: bool = False) -> None:
        """Shows an unsaved edit, or with None the files. `force` reads them again in any case."""
        if force or draft != self.session.draft:
            self.session.draft = draft
            self._mark_outdated()

    def submit(self, job: Callable[[], T]) -> Future[T]:
        """Has the render thread do a job once the cards are up to date. A newer save may start it again."""
        future: Future[T] = Future()
        with self._condition:
            if self.closed:
                future.set_exception(Closed())
            else:
                self._requests.append((job, future))
                self._condition.notify()
        return future

    @contextmanager
    def subscribe(self, listener: Callable[[], None]) -> Iterator[None]:
        """Calls `listener`, in any thread, after each change until the block ends."""
        with self._condition:
            self._listeners.add(listener)
        try:
            yield
        finally:
            with self._condition:
                self._listeners.discard(listener)

    def run(self) -> None:
        """Works until the user asks to stop."""
        with self._watcher, workers.cancellable(self._checkpoint_in_worker):
            while not stop_requested():
                with self._condition:
                    self._condition.wait_for(lambda: self._outdated or self._requests, _POLL_SECONDS)
                with suppress(Superseded):
                    if self._outdated:
                        self._refresh()
                    elif self._requests:
                        self._answer_request()

    def close(self) -> None:
        """Answers every waiting request with `Closed`, and ends the streams of events."""
        with self._condition:
            self.closed = True
            while self._requests:
                self._deliver(None, Closed())
        self._notify()

    def _session_for(self, game: Path) -> Session:
        return Session(game, self.request, self._scratch, self._notify, self._checkpoint)

    def _refresh(self) -> None:
        self._refreshing, self._outdated = True, False
        session, started = self.session, time.time()
        session.refresh(lambda watch_set: self._watcher.follow(watch_set, started))
        self._refreshing = False
        self._notify()
        self._checkpoint()
        workers.start_early()  # if every face came from the cache, the first edit would wait for one
        gc.collect()  # now, and not in the middle of the next save

    def _answer_request(self) -> None:
        job, future = self._requests[0]
        try:
            self._deliver(None if future.cancelled() else job())
        except Exception as error:
            self._deliver(None, error)

    def _deliver(self, result: object, error: Exception | None = None) -> None:
        with self._condition:
            _, future = self._requests.pop(0)
            if future.set_running_or_notify_cancel():
                future.set_exception(error) if error else future.set_result(result)

    def _checkpoint(self) -> None:
        if self._outdated or stop_requested():
            raise Superseded

    def _checkpoint_in_worker(self) -> None:
        """Cancelling a job ends its worker, and a new one is slow to start. So a short job may finish."""
        if time.monotonic() > self._outdated_at + _WORKER_START_SECONDS:
            self._checkpoint()

    def _mark_outdated(self) -> None:
        with self._condition:
            if not self._outdated:
                self._outdated_at = time.monotonic()
            self._outdated = True
            self._condition.notify()
        self._notify()

    def _notify(self) -> None:
        with self._condition:
            self.serial = next(self._serials)
            for listener in self._listeners:
                listener()
