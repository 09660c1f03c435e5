"""The `new` command."""

from pathlib import Path
from typing import Annotated

import typer

from cardgen.cli.options import complete_game
from cardgen.cli.run import CommandRun
from cardgen.cli.terminal import say, shell_quoted


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to start it in.")],
    kit: Annotated[
        str | None,
        typer.Option("--from", metavar="GAME", help="Copy a bundled game.", autocompletion=complete_game),
    ] = None,
) -> None:
    from cardgen.pipeline.scaffold import new_game

    run = CommandRun()
    with run.step():
        new_game(folder, kit)
        name = shell_quoted(str(folder))
        say(f"Wrote {folder / 'game.yaml'}. Edit it, then run: cardgen build {name}")
    run.finish()
