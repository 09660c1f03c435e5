"""Stops a command on Ctrl-C, leaving no traceback, temporary file or process behind.

The signal handler never raises, because an exception can land anywhere: in a finalizer that swallows
it, or between taking a lock and the `with` block that would release it. The handler only notes the
request, and the work stops at its next `checkpoint`. If the command has not ended within
`GRACE_SECONDS`, as when it waits for input or for a long layout, the handler itself ends the child
processes, removes the temporary folders and exits.

The Python API installs no handler. There Ctrl-C raises KeyboardInterrupt as usual.
"""

import _thread
import os
import shutil
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

if TYPE_CHECKING:
    from subprocess import Popen

GRACE_SECONDS = 0.5
_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]

exit_status = 130  # of a command that was stopped; `serve` sets 0, as stopping is how it ends
_requested = False
_processes: "WeakSet[Popen[Any]]" = WeakSet()
_cleanups: list[Callable[[], None]] = []


class Interrupted(KeyboardInterrupt):
    """The user has asked the command to stop."""


def handle_signals() -> None:
    """Makes Ctrl-C, SIGTERM and a closed terminal stop this process in good order."""
    for number in _SIGNALS:
        if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, _on_signal)


def stop_requested() -> bool:
    """Tells whether the user has asked the command to stop."""
    return _requested


def checkpoint() -> None:
    """Raises `Interrupted` if the user has asked to stop. Call it where nothing is half done."""
    if _requested:
        raise Interrupted


def track_process(process: "Popen[Any]") -> None:
    """Has a child process ended, if the command must exit before its owner has stopped it."""
    _processes.add(process)


@contextmanager
def cleaning_up(cleanup: Callable[[], None]) -> Iterator[None]:
    """Calls `cleanup` after the block, or when the command must exit in the middle of it.

    It may then run inside the signal handler, so it must take no lock.
    """
    _cleanups.append(cleanup)
    try:
        yield
    finally:
        with uninterrupted():
            _cleanups.remove(cleanup)
            cleanup()


@contextmanager
def private_temporary_folder() -> Iterator[None]:
    """Gathers the process's temporary files, its libraries' too, in one folder that is removed at the end."""
    import tempfile

    def remove() -> None:
        _end_processes()  # or they might write there again
        if folder:
            tempfile.tempdir = None
            shutil.rmtree(folder, ignore_errors=True)

    folder: Path | None = None
    with cleaning_up(remove):
        with uninterrupted(), suppress(OSError):  # most commands can do without temporary files
            folder = Path(tempfile.mkdtemp(prefix="cardgen-"))
            tempfile.tempdir = str(folder)
        yield


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Holds back a request to stop until the block has ended, for work that must not be left half done."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    held: list[int] = []
    numbers = [number for number in _SIGNALS if signal.getsignal(number) not in (signal.SIG_IGN, None)]
    handlers = [signal.signal(number, lambda caught, _: held.append(caught)) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, handlers, strict=True):
            signal.signal(number, handler)
        if held:
            signal.raise_signal(held[0])


def _on_signal(_number: int, _frame: object) -> None:
    global _requested
    if _requested:
        _exit_now()
    _requested = True
    # `threading.Thread` takes locks, which the code that we interrupted may hold.
    _thread.start_new_thread(_signal_again, (threading.get_ident(),))


def _signal_again(main_thread: int) -> None:
    time.sleep(GRACE_SECONDS)
    if hasattr(signal, "pthread_kill"):
        signal.pthread_kill(main_thread, signal.SIGINT)  # which also ends a wait for input or a lock
        return
    # Windows cannot wake another thread from such a wait, so this thread exits for it.
    while signal.getsignal(signal.SIGINT) is not _on_signal:  # until an `uninterrupted` block has ended
        time.sleep(0.01)
    _exit_now()


def _end_processes() -> None:
    running = [process for process in list(_processes) if process.returncode is None]
    for process in running:
        with suppress(OSError):
            process.kill()
    for process in running:
        with suppress(OSError):
            # `wait` takes a lock, which the interrupted code may hold. On Windows it takes none.
            process.wait() if sys.platform == "win32" else os.waitpid(process.pid, 0)


def _exit_now() -> None:
    try:
        _end_processes()
        for cleanup in _cleanups[::-1]:
            with suppress(Exception):
                cleanup()
    finally:
        os._exit(exit_status)
