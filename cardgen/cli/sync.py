"""The `sync` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardgen import codes
from cardgen.cli.options import PATH_HELP, TABLE, complete_game, with_request
from cardgen.cli.run import CommandRun
from cardgen.cli.terminal import say
from cardgen.diagnostics import Span

if TYPE_CHECKING:
    from cardgen.pipeline.request import Request


@with_request("variant", *TABLE, "strict")
def sync(
    request: "Request",
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Markdown files with marked regions.")
    ],
    game: Annotated[
        str | None, typer.Option(metavar="PATH", help=PATH_HELP, autocompletion=complete_game)
    ] = None,
    check: Annotated[bool, typer.Option("--check", help="Write nothing; fail if a file is stale.")] = False,
) -> None:
    """Refresh the cards, rules and values that Markdown files quote, and check their references."""
    from cardgen.pipeline.find_games import one_game_at
    from cardgen.pipeline.load import load_game
    from cardgen.sync.markdown_file import refresh_file

    run = CommandRun(request.strict)
    with run.step() as report:
        loaded = load_game(one_game_at(game), request.load, report, thorough=False)
    run.finish()
    for file in files:
        with run.step() as report:
            loaded.editions.report = report  # a region may name an edition that is not checked yet
            refreshed = refresh_file(file, loaded, report)
            if refreshed.new == refreshed.old:
                say(f"{file} is up to date.")
            elif check:
                say(refreshed.difference())
                hint = "Run the same command without --check."
                report.error(
                    codes.STALE_FILE,
                    "This file is out of step with the game.",
                    Span(str(file), refreshed.first_stale_line()),
                    hint,
                )
            else:
                refreshed.save()
                say(f"Refreshed {file}.")
    run.finish()
