"""The `check` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from cardgen.cli.diagnostic_formats import as_github, as_json, as_text, tally
from cardgen.cli.options import TABLE, GamePath, with_request
from cardgen.cli.run import CommandRun, games_for
from cardgen.cli.terminal import say, status_line
from cardgen.diagnostics import counted

if TYPE_CHECKING:
    from cardgen.pipeline.load import LoadedGame
    from cardgen.pipeline.request import Request


@with_request("variant", "languages", "draft", *TABLE, "chapters", "strict")
def check(
    request: "Request",
    path: GamePath = None,
    engine: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also compare with another engine's manifest.")
    ] = None,
    style: Annotated[
        Literal["text", "json", "github"], typer.Option("--format", help="How to print the diagnostics.")
    ] = "text",
) -> None:
    from cardgen.checks.coverage import coverage_of
    from cardgen.pipeline.load import check_path

    run, checked = CommandRun(request.strict, quiet=True), list[str]()
    for game in games_for(path, request, run, just_one=bool(engine)):
        with run.step() as report:
            with status_line("Checking..."):
                loaded = check_path(game, request.load, report, engine)
            coverage = coverage_of(loaded.edition, report)
            checked += filter(None, [_extent(loaded), coverage])
            if coverage and style != "text":
                typer.echo(coverage, err=True)
    if written := {"text": as_text, "json": as_json, "github": as_github}[style](run.diagnostics):
        typer.echo(written)
    if style == "text":
        say(
            "\n".join(
                [*checked, f"Found {tally(run.diagnostics)}." if run.diagnostics else "No problems found."]
            )
        )
    run.finish()


def _extent(loaded: "LoadedGame") -> str:
    edition = loaded.edition
    counts = {"card": len(edition.cards), "rule": len(edition.all_rules)}
    counts["edition"] = len(loaded.editions.checked) if edition.definition.variants else 0
    extent = ", ".join(counted(number, noun) for noun, number in counts.items() if number)
    return f"Checked {edition.title}: {extent or 'empty'}."
