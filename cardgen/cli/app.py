"""The `cardgen` program: its list of commands, and how it ends."""

import gc
import sys
from typing import Annotated

import typer

from cardgen import interrupts
from cardgen.cli import (
    build,
    calibrate,
    check,
    diff,
    export,
    icons,
    layouts,
    new,
    play,
    review,
    schema,
    serve,
    show,
    stats,
    sync,
    translate,
)
from cardgen.cli.diagnostic_formats import as_text
from cardgen.cli.options import Verbose, with_verbose
from cardgen.cli.streams import set_up_streams
from cardgen.diagnostics import CardgenError
from cardgen.internal_errors import internal_error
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
    stats.stats,
    play.play,
    new.new,
    export.export,
    sync.sync,
    diff.diff,
    review.review,
    translate.translate,
    serve.serve,
    calibrate.calibrate,
    icons.icons,
    layouts.layouts,
    schema.schema,
):
    app.command()(with_verbose(command))


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"cardgen {__version__}")
        raise typer.Exit


@app.callback()
def _global_options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
    verbose: Verbose = False,
) -> None:
    pass


def main() -> None:
    """Runs the command that the process was given, and exits."""
    interrupts.handle_signals()
    set_up_streams()
    gc.set_threshold(1_000_000)  # a game's tree is large and has no garbage to find
    with interrupts.private_temporary_folder():
        status = _run()
    gc.freeze()  # spares a last search for garbage
    sys.exit(interrupts.exit_status if interrupts.stop_requested() else status)


def _run() -> str | int | None:
    """Returns the exit status. No exception reaches the user as a bare traceback."""
    try:
        app(prog_name="cardgen")
    except SystemExit as end:
        return end.code
    except Exception as error:
        if not interrupts.stop_requested():
            diagnostics = error.diagnostics if isinstance(error, CardgenError) else [internal_error(error)]
            typer.echo(as_text(diagnostics), err=True)
        return 1
    return 0
