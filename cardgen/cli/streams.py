"""Sets up standard output and standard error, so that no text and no full disk ends in a traceback."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from cardgen import codes
from cardgen.diagnostics import failure


def set_up_streams() -> None:
    """Replaces what an encoding cannot spell, and turns a failed write of the output into a diagnostic."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=_encoding_for(stream), errors="backslashreplace")
    if isinstance(out := sys.stdout, io.TextIOWrapper) and not out.isatty():
        encoding, errors = out.encoding, out.errors
        sys.stdout = sys.__stdout__ = _RedirectedOutput(out.detach(), encoding, errors)  # type: ignore[misc]


def _encoding_for(stream: io.TextIOWrapper) -> str:
    """Windows would write a file or a pipe in the system's old code page, which loses most characters."""
    is_redirected = sys.platform == "win32" and not stream.isatty()
    return "utf-8" if is_redirected and not os.environ.get("PYTHONIOENCODING") else stream.encoding


class _RedirectedOutput(io.TextIOWrapper):
    """Standard output when it goes to a file or a pipe. A write that fails raises CardgenError."""

    def write(self, text: str) -> int:
        with self._reporting():
            return super().write(text)

    def flush(self) -> None:
        with self._reporting():
            super().flush()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise  # the reader has had enough, as `head` does, and Typer ends quietly
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())  # or every later flush would fail too
            message = f"The output cannot be written: {(error.strerror or str(error)).lower()}."
            raise failure(codes.CANNOT_WRITE, message, None) from None
