"""The `icons` command."""

import json
from pathlib import Path
from typing import Annotated

import typer

from cardgen.cli.options import TextOrJson, complete_game
from cardgen.cli.run import CommandRun
from cardgen.cli.terminal import say


def icons(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[WORD...]", help="Words of an icon's name. Left out, the sets are listed."),
    ] = None,
    game: Annotated[
        str | None,
        typer.Option(
            metavar="PATH",
            help="The game whose Iconify files are searched too. Default: those in this folder.",
            autocompletion=complete_game,
        ),
    ] = None,
    style: TextOrJson = "text",
) -> None:
    from cardgen.icons.library import IconLibrary
    from cardgen.pipeline.find_games import one_game_at

    run = CommandRun()
    with run.step():
        path = Path() if game is None else one_game_at(game)
        library = IconLibrary(path if path.is_dir() else path.parent)
        if words:
            names = list(map(str, library.search(words)))
            typer.echo(json.dumps({"icons": names}, indent=2)) if style == "json" else _say_names(names)
        else:
            sets = [
                {"prefix": each.prefix, "icons": len(each.names), **each.credit._asdict()}
                for each in map(library.icon_set, library.prefixes)
            ]
            typer.echo(json.dumps({"sets": sets}, indent=2)) if style == "json" else _say_sets(sets)
    run.finish()


def _say_names(names: list[str]) -> None:
    if names:
        say("\n".join(names))
    else:
        typer.echo("No icon's name has all those words. Try fewer, or another word in English.", err=True)


def _say_sets(sets: list[dict[str, object]]) -> None:
    for each in sets:
        credit = ", ".join(str(each[key]) for key in ("title", "author", "licence") if each[key])
        say(f"{each['prefix']}: {each['icons']:,} icons. {credit}")
    say("Search them with: cardgen icons WORD")
