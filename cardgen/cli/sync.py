"""The `sync` command."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardgen import codes
from cardgen.cli.options import PATH_HELP, TABLE, complete_game, with_request
from cardgen.cli.run import CommandRun
from cardgen.cli.terminal import say
from cardgen.diagnostics import Report, Span
from cardgen.files import bundled_games
from cardgen.sync.markups import Markup, markup_of

if TYPE_CHECKING:
    from cardgen.pipeline.request import Request
    from cardgen.sync.refresh import RefreshedFile


@with_request("variant", "language", *TABLE, "strict")
def sync(
    request: "Request",
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Markdown, HTML or BBCode files with marked regions."),
    ],
    game: Annotated[
        str | None, typer.Option(metavar="PATH", help=PATH_HELP, autocompletion=complete_game)
    ] = None,
    check: Annotated[bool, typer.Option("--check", help="Write nothing; fail if a file is stale.")] = False,
    staged: Annotated[
        bool, typer.Option("--staged", help="With --check: look at what git has staged, for a commit hook.")
    ] = False,
    print_: Annotated[
        bool, typer.Option("--print", help="Write nothing; print the refreshed text without its comments.")
    ] = False,
    markup: Annotated[
        Markup | None, typer.Option(help="The files' markup. Default: by each file's extension.")
    ] = None,
) -> None:
    from cardgen.pipeline.find_games import one_game_at
    from cardgen.pipeline.load import load_game
    from cardgen.sync.refresh import refresh_file
    from cardgen.sync.regions import without_comments
    from cardgen.sync.staged import in_staged_copy

    if staged and not check:
        raise typer.BadParameter("It needs --check.", param_hint="--staged")
    if print_ and check:
        raise typer.BadParameter("It cannot go with --check.", param_hint="--print")
    run = CommandRun(request.strict)
    with ExitStack() as stack:
        with run.step() as report:
            if staged and (in_copy := stack.enter_context(in_staged_copy())):
                files = list(map(in_copy, files))
                game = game if game is None or game in bundled_games() else str(in_copy(Path(game)))
            elif staged:
                typer.echo("This is no git repository, so the files are checked as they stand.", err=True)
            loaded = load_game(one_game_at(game), request.load, report, thorough=False)
        run.finish()
        for file in files:
            with run.step() as report:
                loaded.editions.report = report  # a region may name an edition that is not checked yet
                refreshed = refresh_file(file, markup or markup_of(file), loaded, report)
                if print_:
                    text = without_comments(refreshed.new.lstrip("\ufeff"), markup or markup_of(file))
                    say("\n".join(text.splitlines()))
                elif refreshed.new == refreshed.old:
                    say(f"{file} is up to date.")
                elif check:
                    _report_stale(refreshed, staged, report)
                else:
                    refreshed.save()
                    say(f"Refreshed {file}.")
    run.finish()


def _report_stale(refreshed: "RefreshedFile", staged: bool, report: Report) -> None:
    say(refreshed.difference())
    if staged:
        message = "As it is staged, this file is out of step with the game."
        hint = "Run the same command without --check and --staged, then `git add` the file and the game."
    else:
        message, hint = "This file is out of step with the game.", "Run the same command without --check."
    report.error(codes.STALE_FILE, message, Span(str(refreshed.path), refreshed.first_stale_line()), hint)
