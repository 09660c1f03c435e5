"""The `translate` command."""

from typing import TYPE_CHECKING, Annotated

import typer

from cardgen.cli.options import TABLE, GamePath, with_request
from cardgen.cli.run import CommandRun, games_for
from cardgen.cli.terminal import say, short_path

if TYPE_CHECKING:
    from cardgen.pipeline.request import Request


@with_request(*TABLE)
def translate(
    request: "Request",
    languages: Annotated[
        list[str], typer.Option("--to", metavar="LANGUAGE", help="A language's code, such as de. Repeatable.")
    ],
    path: GamePath = None,
) -> None:
    from cardgen.checks.suppressions import SuppressingReport
    from cardgen.pipeline.languages import tally_of, update_po_file
    from cardgen.pipeline.load import load_game

    run = CommandRun()
    for game in games_for(path, request, run, just_one=True):
        with run.step() as report:
            found = SuppressingReport()
            loaded = load_game(game, request.load, found, thorough=False)
            report.extend(each for each in found if each.severity == "error")
            report.stop_if_failed()  # a text that could not be read would lose its entry
            for language in languages:
                file, counts = update_po_file(loaded.editions, language, loaded.edition.title)
                say(f"{short_path(file)}: {tally_of(counts)}.")
    run.finish()
