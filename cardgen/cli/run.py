"""One run of a command: its steps, its diagnostics and its exit status."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from cardgen.cli.diagnostic_formats import as_text, tally
from cardgen.cli.terminal import printable, shell_quoted
from cardgen.diagnostics import CardgenError, Diagnostic
from cardgen.interrupts import checkpoint

if TYPE_CHECKING:
    from cardgen.checks.suppressions import SuppressingReport
    from cardgen.pipeline.request import Request


class CommandRun:
    """Collects a command's diagnostics, step by step. A step that fails does not stop the next.

    Each step's diagnostics are printed to standard error, unless `quiet`.
    """

    def __init__(self, strict: bool = False, quiet: bool = False) -> None:
        self._strict, self._quiet = strict, quiet
        self.diagnostics: list[Diagnostic] = []
        self.failed = False

    @contextmanager
    def step(self) -> Iterator["SuppressingReport"]:
        """Yields a report for one step, such as one game. A CardgenError ends the step and is reported."""
        from cardgen.checks.suppressions import SuppressingReport

        report = SuppressingReport()
        try:
            yield report
        except CardgenError as error:
            report.extend(error.diagnostics)
            self.failed = True
        checkpoint()  # after Ctrl-C, an error may only mean that a worker was stopped
        self.failed |= report.failed(self._strict)
        self.diagnostics += report
        if not self._quiet and (text := as_text(report)):
            typer.echo(text, err=True)

    def finish(self) -> None:
        """Exits with status 1 if any step has failed."""
        if self.failed:
            if not self._quiet:
                because = " Warnings fail under --strict." if self._strict else ""
                typer.echo(f"Stopped: {tally(self.diagnostics)}.{because}", err=True)
            raise typer.Exit(1)


def games_for(path: str | None, request: "Request", run: CommandRun, just_one: bool = False) -> list[Path]:
    """Returns the games at `path`. There must be just one if the request names variants or cards."""
    from cardgen.pipeline.find_games import games_at, one_game_at

    games: list[Path] = []
    with run.step():
        games += [one_game_at(path)] if just_one or request.load.variants or request.cards else games_at(path)
    if path is None and games and games[0].is_absolute():
        typer.echo(
            f"There is no game.yaml here, so these are the bundled games. {_own_file_hint()}", err=True
        )
    return games


def _own_file_hint() -> str:
    """Tells how to use a file of one's own, with a spreadsheet in this folder as the example."""
    from cardgen.read.tables import SUFFIXES

    tables = sorted(file.name for file in Path().glob("*") if file.suffix.lower() in set(SUFFIXES) - {".txt"})
    example = f", as in: cardgen build {printable(shell_quoted(tables[0]))}" if tables else "."
    return f"Name a file for your own{example}"
