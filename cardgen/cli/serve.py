"""The `serve` command."""

import os
import sys
import threading
import webbrowser
from typing import TYPE_CHECKING, Annotated

import typer

from cardgen import interrupts
from cardgen.cli.options import CARD, PAPER, SELECT, TABLE, GamePath, with_request
from cardgen.cli.run import CommandRun, games_for
from cardgen.cli.terminal import say

if TYPE_CHECKING:
    from cardgen.pipeline.request import Request


@with_request("variant", "language", *SELECT, *CARD, *PAPER, *TABLE, "jobs", "no_cache")
def serve(
    request: "Request",
    path: GamePath = None,
    port: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=65535, help="0 for any. Default: the first free from 8000."),
    ] = None,
    browser: Annotated[bool, typer.Option("--open/--no-open", help="At a terminal, open a browser.")] = True,
    read_only: Annotated[bool, typer.Option("--read-only", help="Let the page change no file.")] = False,
) -> None:
    from cardgen.preview import server

    run = CommandRun()
    games = games_for(path, request, run)
    run.finish()
    with run.step():
        listener = server.listen(port)
    run.finish()
    interrupts.exit_status = 0
    with listener:
        say(f"Preview at {server.address_of(listener)} (Ctrl-C stops it)")
        if browser and sys.stdout.isatty() and _has_desktop():
            threading.Thread(target=webbrowser.open, args=(server.address_of(listener),), daemon=True).start()
        server.serve(listener, games, request, read_only)


def _has_desktop() -> bool:
    """Tells whether there is a desktop. Without one, `webbrowser` would start a text browser here."""
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
