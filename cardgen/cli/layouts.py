"""The `layouts` command."""

from pathlib import Path
from typing import Annotated

import typer

from cardgen.cli.options import complete_game
from cardgen.cli.run import CommandRun
from cardgen.cli.terminal import say


def layouts(
    path: Annotated[
        str,
        typer.Argument(metavar="[PATH]", help="The game to copy into.", autocompletion=complete_game),
    ] = ".",
    copy: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Copy this layout and its back into the game's templates/."),
    ] = None,
) -> None:
    from cardgen.pipeline.layout_copies import copy_layout, described_layouts

    run = CommandRun()
    with run.step():
        if copy is None:
            say("\n".join(f"{name:<10} {about}" for name, about in described_layouts().items()))
            say("Use one with `template: NAME`, or try it: cardgen build deck.xlsx --template classic")
        else:
            written = " and ".join(map(str, copy_layout(copy, Path(path))))
            say(f"Wrote {written}. Cards with `template: {copy}` now use your copy.")
    run.finish()
