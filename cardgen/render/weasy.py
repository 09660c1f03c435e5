"""WeasyPrint, imported only when something is laid out."""

import ctypes
import io
import logging
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any

from cardgen import codes
from cardgen.diagnostics import failure
from cardgen.interrupts import uninterrupted

OWN_THREADS = "cardgen-batches"
_INSTALL = {
    "darwin": "Install it with `brew install pango`.",
    "win32": "Install MSYS2, run `pacman -S mingw-w64-x86_64-pango` in its shell, and set "
    r"WEASYPRINT_DLL_DIRECTORIES to C:\msys64\mingw64\bin.",
}
_ON_LINUX = (
    "On Debian or Ubuntu, run `sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0`. "
    "On Fedora, `sudo dnf install pango`. On Arch, `sudo pacman -S pango`."
)


def is_loaded() -> bool:
    return "weasyprint" in sys.modules


def load() -> Any:
    """The `weasyprint` module. Raises, saying what to install, if Pango is missing."""
    if is_loaded():
        return sys.modules["weasyprint"]
    try:
        # Without Pango it prints a banner.
        with uninterrupted(), redirect_stdout(io.StringIO()), _quick_library_search():
            import weasyprint
    except OSError:
        message = "Printing needs the Pango library, which was not found."
        raise failure(codes.MISSING_PANGO, message, None, _INSTALL.get(sys.platform, _ON_LINUX)) from None
    return weasyprint


@contextmanager
def _quick_library_search() -> Iterator[None]:
    """WeasyPrint tries other systems' names first, and for each of them ctypes runs the compiler and linker.

    That is a third of the import's time, and of no use where the loader finds Pango by itself.
    """
    path = os.environ.get("PATH")
    # Threads share the environment, and any but our own may want to run a program.
    alone = sum(not thread.name.startswith(OWN_THREADS) for thread in threading.enumerate()) == 1
    if path and sys.platform == "linux" and alone:
        with suppress(OSError):
            ctypes.CDLL("libpangoft2-1.0.so.0")
            os.environ["PATH"] = ""
    try:
        yield
    finally:
        if path:
            os.environ["PATH"] = path


class _Collector(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []
        self._thread = threading.get_ident()

    def emit(self, record: logging.LogRecord) -> None:
        if record.thread == self._thread:
            self.messages.append(record.getMessage())


@contextmanager
def logged() -> Iterator[list[str]]:
    """What WeasyPrint complains of in this thread. Its log is silent otherwise."""
    collector, logger = _Collector(), logging.getLogger("weasyprint")
    logger.addHandler(collector)
    try:
        yield collector.messages
    finally:
        logger.removeHandler(collector)
