"""The `cardgen` program."""

import gc
import io
import signal
import sys
from typing import Annotated

import typer

from cardgen.cli import build, calibrate, check, diff, export, new, play, schema, serve, show, sync
from cardgen.render import weasy
from cardgen.version import __version__

app = typer.Typer(
    help="Print-ready cards, rule booklets and summaries, from YAML or a spreadsheet.",
    epilog="Try: cardgen build deck.xlsx. Exit status: 0 fine, 1 errors, 2 wrong usage.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    build.build,
    check.check,
    show.show,
    play.play,
    new.new,
    export.export,
    sync.sync,
    diff.diff,
    serve.serve,
    calibrate.calibrate,
    schema.schema,
):
    app.command()(command)


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"cardgen {__version__}")
        raise typer.Exit


@app.callback()
def _global_options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a narrow console must not end the run
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # tidy up as for Ctrl-C
    gc.set_threshold(1_000_000)  # a game's tree is large and has no garbage to find
    try:
        app(prog_name="cardgen")
    finally:
        if not weasy.is_loaded():  # it removes its temporary fonts when they are collected
            gc.freeze()  # spares a last search for garbage
