"""The `export` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from cardgen.cli.options import CARD, OUTPUT, PAPER, RUN, SELECT, TABLE, GamePath, Output, with_request
from cardgen.cli.run import CommandRun, games_for
from cardgen.cli.terminal import say, short_path, with_progress
from cardgen.diagnostics import counted

if TYPE_CHECKING:
    from cardgen.pipeline.request import Request


@with_request("variant", "language", *SELECT, *CARD, *PAPER, *TABLE, "chapters", *RUN)
def export(
    request: "Request",
    to: Annotated[
        Literal["png", "shop", "tts", "grid", "cut", "html", "markdown", "bbcode", "engine"],
        typer.Option("--to", help="The format."),
    ],
    path: GamePath = None,
    output: Output = OUTPUT,
    dpi: Annotated[int, typer.Option(help="For png: the resolution.")] = 300,
    base_url: Annotated[
        str, typer.Option(metavar="URL", help="For tts and bbcode: where you will put the images.")
    ] = "",
    cmyk: Annotated[
        Path | None,
        typer.Option(metavar="PROFILE.icc", help="For shop: write PDF/X in CMYK, by this profile."),
    ] = None,
    pdfx: Annotated[
        Literal["x-4", "x-1a"] | None, typer.Option(help="With --cmyk: the standard. Default: x-4.")
    ] = None,
    max_ink: Annotated[
        int | None,
        typer.Option(metavar="PERCENT", min=100, max=400, help="With --cmyk: the most ink at any spot."),
    ] = None,
) -> None:
    from cardgen.export.game import ExportOptions, export_game
    from cardgen.pipeline.load import load_game

    if cmyk and to != "shop":
        raise typer.BadParameter("It goes with `--to shop`.", param_hint="--cmyk")
    if (pdfx or max_ink) and not cmyk:
        raise typer.BadParameter(
            "It needs `--cmyk PROFILE.icc`.", param_hint="--pdfx" if pdfx else "--max-ink"
        )
    run = CommandRun(request.strict)
    for game in games_for(path, request, run):
        written: list[Path] = []
        with run.step() as report, with_progress(request) as watched:
            options = ExportOptions(
                target=to,
                cards=watched.cards,
                run=watched.run,
                strict=watched.strict,
                dpi=dpi,
                base_url=base_url,
                cmyk=cmyk,
                pdfx=pdfx or "x-4",
                max_ink=max_ink,
            )
            written = export_game(load_game(game, watched.load, report), output, options, report)
        if len(written) > 4:
            folder = next(f for f in written[0].parents if all(each.is_relative_to(f) for each in written))
            say(f"Wrote {counted(len(written), 'file')} to {short_path(folder)}")
        elif written:
            say(f"Wrote {', '.join(map(short_path, written))}")
    run.finish()
