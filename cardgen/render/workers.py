"""Runs jobs in worker processes, under limits on time and memory.

Layout and a game's own templates run here, because only ending a process stops any kind of code. A worker
is a fresh interpreter. It is kept for the next job, and it ends as soon as its parent does.

    pages = workers.run(write_book, html, limit=Limit("The layout of the booklet"))

Functions, arguments and results must pickle. A `CardgenError` or `OSError` is raised again in the parent,
and any other exception as a `WorkerError`. Files that a job reads count as the caller's dependencies.
"""

import atexit
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Collection, Iterator
from concurrent import futures
from contextlib import contextmanager, suppress
from contextvars import Context, ContextVar, copy_context
from pathlib import Path
from typing import Any, TypeVar

from cardgen import files, interrupts
from cardgen.render.worker_process import Answer, Job
from cardgen.render.worker_process import Limit as Limit
from cardgen.render.worker_process import WorkerError as WorkerError

T = TypeVar("T")

_START = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); "  # Ctrl-C is the parent's to handle
    "sys.path.append(sys.argv[1]); from cardgen.render.worker_process import serve; serve()"
)
_DEFAULT_MOST_JOBS = 6  # each takes about 130 MiB
_MOST_IDLE = 3
_LARGEST_IDLE = 400 * 2**20  # a worker that has used more memory than this is not kept
_CHECKPOINT_SECONDS = 0.05

_checkpoint: ContextVar[Callable[[], object] | None] = ContextVar("checkpoint", default=None)
_lock = threading.Lock()
_running: set["_Worker"] = set()
_idle: list["_Worker"] = []


def job_count(asked: int | None) -> int:
    """How many workers may lay out at once: `--jobs`, else one for each core."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return asked or min(cores or 1, _DEFAULT_MOST_JOBS)


def run(function: Callable[..., T], *arguments: object, limit: Limit) -> T:
    """Calls `function` in a worker that has WeasyPrint loaded. Raises CardgenError past the limit."""
    with Remote(_identity, function) as remote:
        result: T = remote.call("__call__", *arguments, limit=limit)
        return result


class Remote:
    """The object `make(*arguments)`, made in a worker at the first call and kept there until `close`.

    It takes one call at a time, from any thread. With `lays_out`, its worker has WeasyPrint loaded.
    """

    def __init__(self, make: Callable[..., object], *arguments: object, lays_out: bool = True) -> None:
        self._recipe, self._lays_out = (make, arguments), lays_out
        self._worker: _Worker | None = None
        self._preparing: futures.Future[Any] | None = None

    def __enter__(self) -> "Remote":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def call(self, method: str, *arguments: object, limit: Limit) -> Any:
        """Calls one of the object's methods, and waits for its result."""
        return first_done([self.submit(method, *arguments, limit=limit)]).result()

    def submit(self, method: str, *arguments: object, limit: Limit) -> "futures.Future[Any]":
        """Starts a call. If the last one ended the worker, the object is made again in another."""
        recipe = None
        if preparing := self._preparing:
            self._preparing = None
            first_done([preparing])
        if not (self._worker and self._worker.usable):
            self.close()
            self._worker, recipe = _borrow(self._lays_out), self._recipe
        return self._worker.submit(Job(str(Path.cwd()), recipe, method, arguments, limit))

    def prepare(self, limit: Limit) -> None:
        """Starts to make the object, so that the first call is quicker. That call reports any error."""
        if not self._worker:
            self._preparing = self.submit("__repr__", limit=limit)

    def close(self) -> None:
        """Frees the worker for other jobs, or ends it if it is still busy."""
        if worker := self._worker:
            self._worker = None
            _give_back(worker)


def first_done(calls: Collection["futures.Future[T]"]) -> "futures.Future[T]":
    """Waits until one of the calls has ended, and returns it."""
    checkpoint = _checkpoint.get()
    while not (done := futures.wait(calls, _CHECKPOINT_SECONDS, futures.FIRST_COMPLETED).done):
        interrupts.checkpoint()
        if checkpoint:
            checkpoint()
    return next(call for call in calls if call in done)


@contextmanager
def cancellable(checkpoint: Callable[[], object]) -> Iterator[None]:
    """Calls `checkpoint` while this thread waits for a worker. It may raise, which ends the job."""
    token = _checkpoint.set(checkpoint)
    try:
        yield
    finally:
        _checkpoint.reset(token)


def start_early(*, lays_out: bool = True) -> None:
    """Has a worker load WeasyPrint, or else only Jinja, while the caller does something else."""
    _give_back(_borrow(lays_out))


@atexit.register
def stop_all() -> None:
    """Ends every worker."""
    with _lock:
        workers = list(_running)
        _idle.clear()
    for worker in workers:
        worker.stop()


class _Worker:
    """One worker process, with a thread that reads its answers."""

    def __init__(self, lays_out: bool) -> None:
        self.lays_out, self.usable, self.peak_memory = lays_out, True, 0
        self._call: tuple[futures.Future[Any], Context] | None = None
        self._limit, self._deadline = Limit("A job"), float("inf")
        self._temporary = tempfile.mkdtemp(prefix="cardgen-")  # a killed process cannot tidy up
        with interrupts.uninterrupted():
            self._process = subprocess.Popen(
                # With -P, no module is found in the current folder, which may be a game's.
                [sys.executable, "-P", "-c", _START, str(Path(__file__).parents[2]), *["layout"] * lays_out],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"TMPDIR": self._temporary},
            )
            interrupts.track_process(self._process)
        _running.add(self)
        self._reader = threading.Thread(target=self._read_answers, name="cardgen-worker", daemon=True)
        self._reader.start()

    @property
    def busy(self) -> bool:
        return self._call is not None

    def submit(self, job: Job) -> "futures.Future[Any]":
        message, call = pickle.dumps(job), futures.Future[Any]()
        self._call = call, copy_context()
        self._note(job.limit)
        self.send(message)
        if not self.usable:  # it ended before the call was noted
            self._fail()
        return call

    def send(self, message: bytes) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # the reader reports a worker that has ended
            pickle.dump(message, self._process.stdin)
            self._process.stdin.flush()

    def stop(self) -> None:
        self.usable = False
        self._process.kill()
        self._process.wait()
        self._reader.join()
        for pipe in (self._process.stdin, self._process.stdout):
            assert pipe
            with suppress(OSError):
                pipe.close()
        shutil.rmtree(self._temporary, ignore_errors=True)
        _running.discard(self)

    def _note(self, limit: Limit) -> None:
        self._limit, self._deadline = limit, time.monotonic() + limit.seconds

    def _read_answers(self) -> None:
        assert self._process.stdout
        try:
            while True:
                message = pickle.load(self._process.stdout)
                if isinstance(message, Limit):
                    self._note(message)
                else:
                    self._finish(message)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            self.usable = False
            self._fail()

    def _fail(self) -> None:
        """Explains a process that ended without an answer."""
        late = time.monotonic() > self._deadline
        error = self._limit.out_of_time() if late else self._limit.crashed()
        self._finish(Answer(pickle.dumps(error), failed=True, is_last=True))

    def _finish(self, answer: Answer) -> None:
        with _lock:
            pending, self._call = self._call, None
        if not pending:
            return
        call, context = pending
        self.usable, self.peak_memory = self.usable and not answer.is_last, answer.peak_memory
        try:
            if answer.dependencies:
                context.run(_track, answer.dependencies)
            value = pickle.loads(answer.value)
        except Exception as error:
            call.set_exception(error)
        else:
            (call.set_exception if answer.failed else call.set_result)(value)


def _borrow(lays_out: bool) -> _Worker:
    with _lock:
        for worker in reversed(_idle):
            if worker.lays_out == lays_out and worker.usable:
                _idle.remove(worker)
                return worker
        return _Worker(lays_out)


def _give_back(worker: _Worker) -> None:
    if worker.usable and not worker.busy and worker.peak_memory < _LARGEST_IDLE:
        worker.send(pickle.dumps(None))  # it drops the object that it holds
        with _lock:
            _idle.append(worker)
            if len(_idle) <= _MOST_IDLE:
                return
            worker = _idle.pop(0)
    worker.stop()


def _track(dependencies: files.Dependencies) -> None:
    for path, signature in dependencies.files.items():
        files.track_dependency(path, changed=files.signature(path) != signature)
    for folder, pattern in dependencies.matches:
        files.matching(folder, pattern)


def _identity(function: T) -> T:
    return function


def _forget_workers() -> None:
    """A forked process must not use or end its parent's workers."""
    _idle.clear()
    _running.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_workers)
