"""The inside of a worker process: it answers jobs, and ends itself when one passes its limit.

`workers.py` is the parent's side.
"""

import faulthandler
import gc
import importlib
import os
import pickle
import queue
import shutil
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any, BinaryIO, NamedTuple

from cardgen import codes, files, limits
from cardgen.diagnostics import CardgenError, Span, failure
from cardgen.render import weasy

Locate = Callable[[FrameType], Span | None]

_WATCH_SECONDS = 0.1


class WorkerError(Exception):
    """A job failed through a bug of ours. The exception's note holds the worker's traceback."""


class Limit(NamedTuple):
    """The time and memory that a job may take, and how to report one that takes more.

    `job` starts a sentence: "The layout of the booklet". `memory` is in bytes, on top of what is in use.
    """

    job: str
    seconds: float = limits.LAYOUT_SECONDS
    memory: int = limits.LAYOUT_BYTES
    span: Span | None = None
    hint: str = "Look for a stylesheet or drawing that includes itself, or a huge size or count."

    def out_of_time(self) -> CardgenError:
        message = f"{self.job} did not finish in {self.seconds:g} seconds."
        return failure(codes.OVER_LIMIT, message, self.span, self.hint)

    def out_of_memory(self) -> CardgenError:
        message = f"{self.job} needs more than the limit of {self.memory // 2**20:,} MiB of memory."
        return failure(codes.OVER_LIMIT, message, self.span, self.hint)

    def crashed(self) -> CardgenError:
        message = f"{self.job} stopped, as its process crashed or was ended by the system."
        return failure(codes.LAYOUT_FAILED, message, self.span, self.hint)


class Job(NamedTuple):
    """One call. `recipe` is a function and its arguments, which make the object for this and later calls."""

    folder: str
    recipe: tuple[Callable[..., object], tuple[object, ...]] | None
    method: str
    arguments: tuple[object, ...]
    limit: Limit


class Answer(NamedTuple):
    """A job's pickled result, or exception if it `failed`. After one that `is_last`, the worker is ended."""

    value: bytes
    failed: bool = False
    is_last: bool = False
    dependencies: files.Dependencies | None = None
    peak_memory: int = 0


class _Watch(NamedTuple):
    """A limit that is in force, with the time and memory at which it is passed."""

    limit: Limit
    deadline: float
    most_memory: int
    locate: Locate | None


_answers: BinaryIO | None = None
_sending = threading.Lock()
_watches: list[_Watch] = []
_watching = threading.Event()


def in_worker() -> bool:
    return _answers is not None


@contextmanager
def limited(limit: Limit, locate: Locate | None = None) -> Iterator[None]:
    """Puts a limit on part of a job. Outside a worker it does nothing.

    `locate` finds the place in the user's files at which the running frame is stuck.
    """
    if not in_worker():
        yield
        return
    _watches.append(_Watch(limit, time.monotonic() + limit.seconds, _peak_memory() + limit.memory, locate))
    _enforce()
    try:
        yield
    finally:
        _watches.pop()
        _enforce()


def serve() -> None:
    """Answers jobs until the parent closes the pipe."""
    global _answers
    _answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not end up among the answers
    messages: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_read_messages, args=(messages,), daemon=True).start()
    threading.Thread(target=_watch_limits, daemon=True).start()
    if sys.argv[2:]:
        _load_layout_libraries()
    else:
        importlib.import_module("cardgen.render.sandbox")
    server = _Server()
    while True:
        server.handle(messages.get())


class _Server:
    """Holds the object that calls go to."""

    def __init__(self) -> None:
        self._recipe: Any = None
        self._held: object = None

    def handle(self, message: bytes) -> None:
        limit = Limit("A job")
        with files.tracking_dependencies() as dependencies:
            try:
                if (job := pickle.loads(message)) is None:
                    self._recipe = self._held = None
                    return
                limit = job.limit
                answer = Answer(pickle.dumps(self._run(job)))
            except MemoryError:
                answer = Answer(pickle.dumps(limit.out_of_memory()), failed=True, is_last=True)
            except (CardgenError, OSError) as error:
                answer = Answer(pickle.dumps(error), failed=True)
            except Exception as error:
                bug = WorkerError(f"{type(error).__name__}: {error}")
                bug.add_note("In a worker process:\n" + "".join(traceback.format_exception(error)).rstrip())
                answer = Answer(pickle.dumps(bug), failed=True, is_last=True)
        _send(answer._replace(dependencies=dependencies, peak_memory=_peak_memory()))

    def _run(self, job: Job) -> object:
        os.chdir(job.folder)
        with limited(job.limit):
            if job.recipe:
                self._recipe, self._held = job.recipe, None
            if self._held is None:
                make, arguments = self._recipe
                self._held = make(*arguments)
            return getattr(self._held, job.method)(*job.arguments)


def _load_layout_libraries() -> None:
    gc.disable()
    with suppress(CardgenError), weasy.quick_import():  # a missing library is reported by the first job
        weasy.load()
    importlib.import_module("cardgen.render.faces.layout")
    gc.freeze()
    gc.enable()


def _send(message: Answer | Limit) -> None:
    assert _answers
    with _sending:
        try:
            pickle.dump(message, _answers)
            _answers.flush()
        except OSError:
            _exit()


def _read_messages(messages: "queue.SimpleQueue[bytes]") -> None:
    """Reads even while a job runs, so that the worker ends at once when its parent has gone."""
    with suppress(EOFError, OSError, pickle.UnpicklingError), os.fdopen(0, "rb") as pipe:
        while True:
            messages.put(pickle.load(pipe))
    _exit()


def _exit() -> None:
    shutil.rmtree(os.environ["TMPDIR"], ignore_errors=True)  # the folder that the parent made for this worker
    os._exit(0)


def _enforce() -> None:
    """Applies the innermost limit in the ways that stop even C code, and tells the parent which it is."""
    if _watches:
        watch = _watches[-1]
        left = max(watch.deadline - time.monotonic(), 0)
        _send(watch.limit)
        faulthandler.dump_traceback_later(left + 1, exit=True)
        _cap_memory(watch.most_memory)
        _watching.set()
    else:
        _watching.clear()
        faulthandler.cancel_dump_traceback_later()
        _cap_memory(None)


def _watch_limits() -> None:
    """Reports a job that has passed its limit, with the place that it had reached, and ends the process."""
    while _watching.wait():
        time.sleep(_WATCH_SECONDS)
        for limit, deadline, most_memory, locate in _watches[::-1]:
            late = time.monotonic() > deadline
            if late or _peak_memory() > most_memory:
                frame = sys._current_frames()[threading.main_thread().ident or 0]
                limit = limit._replace(span=(locate and locate(frame)) or limit.span)
                error = limit.out_of_time() if late else limit.out_of_memory()
                _send(Answer(pickle.dumps(error), failed=True, is_last=True))
                _exit()


def _peak_memory() -> int:
    """The most memory that this process has used, in bytes. Windows does not say."""
    if sys.platform == "win32":
        return 0
    if sys.platform == "linux":  # there `ru_maxrss` starts from the parent's peak
        with suppress(OSError), open("/proc/self/status", "rb") as status:  # noqa: PTH123
            return int(status.read().partition(b"VmHWM:")[2].split()[0]) * 1024
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def _cap_memory(most: int | None) -> None:
    """Refuses one huge allocation. The cap is loose, so steady growth meets the watching thread first."""
    if sys.platform == "linux":
        import resource

        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (hard if most is None else most + 512 * 2**20, hard))
