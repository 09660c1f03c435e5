"""The commands that write files: build, export, calibrate and new."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from cardgen.cli.findings import shown
from cardgen.cli.options import CARD, PAPER, RUN, TABLE, GamePath, Output, complete_game, with_request
from cardgen.cli.terminal import Run, say, with_progress
from cardgen.diagnostics import counted
from cardgen.model.options import PrintOptions

if TYPE_CHECKING:
    from cardgen.pipeline.request import Request
    from cardgen.pipeline.results import WrittenDocument

OUTPUT = Path("output")


def games_for(path: str | None, request: "Request", run: Run, just_one: bool = False) -> list[Path]:
    """Variants and cards have ids within one game only."""
    from cardgen.pipeline.request import games_at, one_game_at

    games: list[Path] = []
    with run.step():
        games += [one_game_at(path)] if just_one or request.variants or request.only else games_at(path)
    if path is None and games and games[0].is_absolute():
        typer.echo(
            "There is no game.yaml here, so these are the bundled games. Name a file for your own.", err=True
        )
    return games


def say_documents(documents: "tuple[WrittenDocument, ...] | list[WrittenDocument]") -> None:
    for document in documents:
        say(f"  {shown(document.path)}: {document.about}")
        if document.instructions:
            say(f"      {document.instructions}")


@with_request("variant", "only", *CARD, *PAPER, *TABLE, *RUN)
def build(request: "Request", path: GamePath = None, output: Output = OUTPUT) -> None:
    """Check a game, then write its card sheets, booklet and summary."""
    from cardgen.pipeline.build import build_game

    run, folders = Run(request.strict), set[Path]()
    for game in games_for(path, request, run):
        built = None
        with run.step() as report, with_progress(request) as watched:
            built = build_game(game, output, watched, report, taken=folders)
        if built:
            say(f"{built.title}{' (nothing changed)' if built.unchanged else ''}")
            say_documents(built.documents)
    run.finish()


@with_request("variant", "only", *CARD, *TABLE, *RUN)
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

    run = Run(request.strict)
    for game in games_for(path, request, run):
        written: list[Path] = []
        with run.step() as report, with_progress(request) as watched:
            written = export_game(game, output, to, watched, report, dpi=dpi, base_url=base_url)
        if len(written) > 4:
            folder = next(f for f in written[0].parents if all(each.is_relative_to(f) for each in written))
            say(f"Wrote {counted(len(written), 'file')} to {shown(folder)}")
        elif written:
            say(f"Wrote {', '.join(map(shown, written))}")
    run.finish()


@with_request("paper", "flip", "back_offset", "size", "landscape", "bleed", "margin")
def calibrate(request: "Request", output: Output = OUTPUT) -> None:
    """Write a two-sided test sheet that shows your printer's scale and its --back-offset."""
    from cardgen.impose.calibration import write_calibration
    from cardgen.pipeline.atomic_output import staged

    run = Run()
    with run.step(), staged(output) as stage:
        instructions = write_calibration(request.options(PrintOptions()), stage.new / "calibration.pdf")
        say(f"Wrote {shown(stage.publish(None)[0])}\n{instructions}")
    run.finish()


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to start it in.")],
    kit: Annotated[
        str | None,
        typer.Option("--from", metavar="GAME", help="Copy a bundled game.", autocompletion=complete_game),
    ] = None,
) -> None:
    """Start a game of your own. It never overwrites."""
    from cardgen.pipeline.scaffold import new_game

    run = Run()
    with run.step():
        new_game(folder, kit)
        name = shlex.quote(str(folder))
        say(f"Wrote {folder / 'game.yaml'}. Edit it, then run: cardgen build {name}")
    run.finish()
