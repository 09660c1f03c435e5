"""The `cardgen` program: its list of commands, and how it ends."""

import gc
import os
import sys
from collections.abc import Callable, Container
from importlib import import_module
from typing import Annotated

import typer

from cardgen import interrupts
from cardgen.cli.diagnostic_formats import as_text
from cardgen.cli.streams import set_up_streams
from cardgen.cli.verbose import Verbose
from cardgen.diagnostics import CardgenError
from cardgen.internal_errors import internal_error
from cardgen.version import __version__

# Each is a function of that name, in a module of that name.
COMMANDS = {
    "build": "Check a game, then write its card sheets, booklet and summary.",
    "check": "Find broken references, drifted wordings and failing examples, in every edition.",
    "show": "Print the cards, rules and variants as cardgen reads them.",
    "stats": "Count the cards by their fields, find outliers, and work out the odds of a draw.",
    "play": "Run cards or rules in the game's engine, and show each step.",
    "new": "Start a game of your own. It never overwrites.",
    "export": "Write images, files for shops, cutters and virtual tables, HTML, Markdown or engine.json.",
    "sync": "Refresh the cards, rules and values that your own documents quote, and check references.",
    "diff": "List what changed between two versions, and print just that.",
    "review": "Show the texts that changed since their last review, beside those that depend on them.",
    "translate": "Write or update locale/LANGUAGE.po, for a translator to fill in.",
    "serve": "See, edit and play the game in a browser. The page follows every save.",
    "calibrate": "Write a two-sided test sheet that shows your printer's scale and its --back-offset.",
    "icons": "Search for icons to use by name, as in mdi:sword.",
    "layouts": "List the bundled card layouts, or copy one into a game to change it.",
    "schema": "Print the JSON Schema of game files, for completion in an editor.",
}


def make_app(needed: Container[str] = COMMANDS) -> typer.Typer:
    """Returns the program. A command that is not `needed` is only listed, which saves loading it."""
    app = typer.Typer(
        help="Print-ready cards, rule booklets and summaries, from YAML or a spreadsheet.",
        epilog="Try: cardgen build deck.xlsx. Exit status: 0 fine, 1 errors, 2 wrong usage.",
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
        callback=_global_options,
    )
    for name, text in COMMANDS.items():
        app.command(name, help=text)(_command(name) if name in needed else lambda: None)
    return app


def _command(name: str) -> Callable[..., None]:
    from cardgen.cli.options import with_verbose

    return with_verbose(getattr(import_module(f"cardgen.cli.{name}"), name))


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"cardgen {__version__}")
        raise typer.Exit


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
        is_completing = "_CARDGEN_COMPLETE" in os.environ  # then the shell's words are not arguments
        make_app(COMMANDS if is_completing else sys.argv[1:])(prog_name="cardgen")
    except SystemExit as end:
        return end.code
    except Exception as error:
        if not interrupts.stop_requested():
            diagnostics = error.diagnostics if isinstance(error, CardgenError) else [internal_error(error)]
            typer.echo(as_text(diagnostics), err=True)
        return 1
    return 0
