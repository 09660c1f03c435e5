"""The one thread that reads and lays out, and what the other threads may ask of it."""

import gc
import itertools
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from cardgen.diagnostics import CardgenError
from cardgen.pipeline.request import LoadOptions, Request
from cardgen.preview.documents import Made
from cardgen.preview.session import Session
from cardgen.preview.watching import Watcher
from cardgen.preview.yielding import Superseded, between_pages
from cardgen.render import weasy

_NAP_SECONDS = 0.25  # not every system wakes a waiting thread for Ctrl-C


class Studio:
    """`serial` counts the changes that the page should hear of."""

    def __init__(
        self, games: Sequence[Path], request: Request, scratch: Path, stopping: Callable[[], bool]
    ) -> None:
        self.games, self.request = games, request
        self._scratch, self._stopping = scratch, stopping
        self._turn = threading.Condition()
        self._serials = itertools.count(1)
        self._listeners: set[Callable[[], None]] = set()
        self._orders: list[tuple[str, Future[Made | None]]] = []
        self._watcher = Watcher(self._outdate)
        self._outdated = self._refreshing = True
        self.serial, self.closed = 0, False
        self.session = self._session_for(games[0])

    @property
    def busy(self) -> bool:
        return self._outdated or self._refreshing

    def open(self, game: Path) -> None:
        if game != self.session.path:
            self.session = self._session_for(game)
            self._outdate()

    def choose(self, load: LoadOptions) -> None:
        self.session.request = replace(self.session.request, load=load)
        self._outdate()

    def order(self, name: str) -> Future[Made | None]:
        """The document as of the last good render, once the cards are up to date. None if there is none."""
        promise: Future[Made | None] = Future()
        with self._turn:
            if self.closed:
                promise.set_result(None)
            else:
                self._orders.append((name, promise))
                self._turn.notify()
        return promise

    @contextmanager
    def telling(self, listener: Callable[[], None]) -> Iterator[None]:
        """`listener` is called, in any thread, after each change."""
        with self._turn:
            self._listeners.add(listener)
        try:
            yield
        finally:
            with self._turn:
                self._listeners.discard(listener)

    def run(self) -> None:
        with self._watcher, between_pages(self._checkpoint):
            while not self._stopping():
                with self._turn:
                    self._turn.wait_for(lambda: self._outdated or self._orders, _NAP_SECONDS)
                with suppress(Superseded):
                    if self._outdated:
                        self._refresh()
                    elif self._orders:
                        self._fill_order()

    def close(self) -> None:
        with self._turn:
            self.closed = True
            while self._orders:
                self._deliver(None)
        self._announce()

    def _session_for(self, game: Path) -> Session:
        return Session(game, self.request, self._scratch, self._announce, self._checkpoint)

    def _refresh(self) -> None:
        self._refreshing, self._outdated = True, False
        session, started = self.session, time.time()
        session.refresh(lambda interest: self._watcher.follow(interest, started))
        self._refreshing = False
        self._announce()
        self._checkpoint()
        with suppress(CardgenError):  # if every face came from the cache, the first edit would wait for it
            weasy.load()
        gc.collect()  # now, and not in the middle of the next save

    def _fill_order(self) -> None:
        name, promise = self._orders[0]
        self._deliver(None if promise.cancelled() else self.session.document(name))

    def _deliver(self, made: Made | None) -> None:
        with self._turn:
            _, promise = self._orders.pop(0)
            if promise.set_running_or_notify_cancel():
                promise.set_result(made)

    def _checkpoint(self) -> None:
        if self._outdated or self._stopping():
            raise Superseded

    def _outdate(self) -> None:
        with self._turn:
            self._outdated = True
            self._turn.notify()
        self._announce()

    def _announce(self) -> None:
        with self._turn:
            self.serial = next(self._serials)
            for listener in self._listeners:
                listener()
