"""How a command tells what it found, how far it is, and how it ended."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

import typer

from cardgen.cli.findings import as_text, printable, tally
from cardgen.diagnostics import CardgenError, Diagnostic

if TYPE_CHECKING:
    from cardgen.checks.suppressions import SuppressingReport
    from cardgen.pipeline.request import Request

_FEWEST_FOR_PROGRESS = 40


def say(text: str = "") -> None:
    typer.echo(printable(text))


def warn(findings: list[Diagnostic]) -> None:
    if findings:
        typer.echo(as_text(findings), err=True)


class Run:
    """One command. It goes on after a game that fails, and `finish` gives the exit status."""

    def __init__(self, strict: bool = False, tell: Callable[[list[Diagnostic]], None] = warn) -> None:
        self.strict, self._tell = strict, tell
        self.findings: list[Diagnostic] = []
        self.failed = False

    @contextmanager
    def step(self) -> Iterator["SuppressingReport"]:
        """A CardgenError ends the step, and is told with all that was found before it."""
        from cardgen.checks.suppressions import SuppressingReport

        report = SuppressingReport()
        try:
            yield report
        except CardgenError as error:
            report.extend(error.diagnostics)
            self.failed = True
        self.failed |= report.failed(self.strict)
        self.findings += report
        self._tell(list(report))

    def finish(self) -> None:
        if self.failed:
            if self._tell is warn:
                because = " Warnings fail under --strict." if self.strict else ""
                typer.echo(f"Stopped: {tally(self.findings)}.{because}", err=True)
            raise typer.Exit(1)


@contextmanager
def with_progress(request: "Request") -> Iterator["Request"]:
    """On a terminal, one line counts the faces that are done. In a pipe nothing does."""
    if not sys.stderr.isatty():
        yield request
        return

    def show(done: int, total: int) -> None:
        if total >= _FEWEST_FOR_PROGRESS:
            bar = ("#" * (24 * done // total)).ljust(24, ".")
            print(f"\r[{bar}] {done:,} of {total:,} faces", end="", file=sys.stderr, flush=True)

    try:
        yield replace(request, progress=show)
    finally:
        print(f"\r{' ' * 60}\r", end="", file=sys.stderr, flush=True)
