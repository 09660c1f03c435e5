"""The `export` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from cardgen.cli.options import CARD, OUTPUT, RUN, SELECT, TABLE, GamePath, Output, with_request
from cardgen.cli.run import CommandRun, games_for
from cardgen.cli.terminal import say, short_path, with_progress
from cardgen.diagnostics import counted

if TYPE_CHECKING:
    from cardgen.pipeline.request import Request


@with_request("variant", *SELECT, *CARD, *TABLE, *RUN)
def export(
    request: "Request",
    to: Annotated[
        Literal["png", "shop", "tts", "html", "markdown", "engine"], typer.Option("--to", help="The format.")
    ],
    path: GamePath = None,
    output: Output = OUTPUT,
    dpi: Annotated[int, typer.Option(help="For png: the resolution.")] = 300,
    base_url: Annotated[
        str, typer.Option(metavar="URL", help="For tts: where you will put the images.")
    ] = "",
) -> None:
    """Write images, print-shop files, a Tabletop Simulator deck, a web page, Markdown or engine.json."""
    from cardgen.export.game import export_game

    run = CommandRun(request.strict)
    for game in games_for(path, request, run):
        written: list[Path] = []
        with run.step() as report, with_progress(request) as watched:
            written = export_game(game, output, to, watched, report, dpi=dpi, base_url=base_url)
        if len(written) > 4:
            folder = next(f for f in written[0].parents if all(each.is_relative_to(f) for each in written))
            say(f"Wrote {counted(len(written), 'file')} to {short_path(folder)}")
        elif written:
            say(f"Wrote {', '.join(map(short_path, written))}")
    run.finish()
