"""Writes text, paths and progress to the terminal."""

import re
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from cardgen.pipeline.request import Request
    from cardgen.pipeline.results import WrittenDocument

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_FEWEST_FOR_PROGRESS = 40
_STATUS_WIDTH = 72


def printable(text: str) -> str:
    """Replaces the control characters with which a user's text could steer the terminal."""
    return _CONTROL.sub("\ufffd", text)


def short_path(file: str | Path) -> str:
    """Returns a path from the current folder, if the file lies below it."""
    with suppress(ValueError, OSError):
        return str(Path(file).relative_to(Path.cwd()))
    return str(file)


def shell_quoted(word: str) -> str:
    """Quotes one word of a suggested command, as this system's shell needs."""
    if sys.platform != "win32":
        return shlex.quote(word)
    # cmd and PowerShell both take double quotes, and no file's name holds one.
    return word if re.fullmatch(r"[\w.:/\\-]+", word) else f'"{word}"'


def say(text: str = "") -> None:
    """Prints a line to standard output."""
    typer.echo(printable(text))


def say_documents(documents: "Iterable[WrittenDocument]") -> None:
    """Lists the PDFs that were written, each with how to print it."""
    for document in documents:
        say(f"  {short_path(document.path)}: {document.about}")
        if document.instructions:
            say(f"      {document.instructions}")


@contextmanager
def status_line(text: str) -> Iterator[Callable[[str], None]]:
    """Shows a line at a terminal while work goes on, then wipes it. Yields a function that rewrites it."""

    def show(line: str) -> None:
        if sys.stderr.isatty():
            print(f"\r{line:{_STATUS_WIDTH}}\r", end="", file=sys.stderr, flush=True)

    show(text)
    try:
        yield show
    finally:
        show("")


@contextmanager
def with_progress(request: "Request") -> Iterator["Request"]:
    """Yields the request with a progress bar added, if standard error is a terminal."""
    if not sys.stderr.isatty():
        yield request
        return
    with status_line("Working...") as show:

        def show_bar(done: int, total: int) -> None:
            if total >= _FEWEST_FOR_PROGRESS:
                bar = ("#" * (24 * done // total)).ljust(24, ".")
                show(f"[{bar}] {done:,} of {total:,} faces{'. Writing files...' * (done == total)}")

        yield replace(request, run=replace(request.run, progress=show_bar))
