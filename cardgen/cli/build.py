"""The `build` command."""

from pathlib import Path
from typing import TYPE_CHECKING

from cardgen.cli.options import CARD, OUTPUT, PAPER, RUN, SELECT, TABLE, GamePath, Output, with_request
from cardgen.cli.run import CommandRun, games_for
from cardgen.cli.terminal import say, say_documents, with_progress

if TYPE_CHECKING:
    from cardgen.pipeline.request import Request


@with_request("variant", "language", *SELECT, *CARD, *PAPER, *TABLE, "chapters", *RUN)
def build(request: "Request", path: GamePath = None, output: Output = OUTPUT) -> None:
    from cardgen.pipeline.build import build_game

    run, folders = CommandRun(request.strict), set[Path]()
    for game in games_for(path, request, run):
        result = None
        with run.step() as report, with_progress(request) as watched:
            result = build_game(game, output, watched, report, taken=folders)
        if result:
            say(f"{result.title}{' (nothing changed)' if result.unchanged else ''}")
            if result.coverage:
                say(f"  {result.coverage}")
            say_documents(result.documents)
    run.finish()
