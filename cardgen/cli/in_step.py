"""The commands that keep documents and printed decks in step with a game: sync and diff."""

import json
import tempfile
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardgen import codes
from cardgen.cli.build import say_documents
from cardgen.cli.findings import printable
from cardgen.cli.options import CARD, PAPER, PATH_HELP, RUN, TABLE, TextOrJson, complete_game, with_request
from cardgen.cli.terminal import Run, say, with_progress
from cardgen.diagnostics import Span, counted

if TYPE_CHECKING:
    from cardgen.diff.changes import Change, Edit
    from cardgen.pipeline.request import Request

_VERSION_HELP = "A game, a git revision, REVISION:PATH, or a build's manifest.json."
_MARKS = {"removed": ("[-", "-]", "red"), "added": ("{+", "+}", "green")}
_CONTEXT = 60


@with_request("variant", *TABLE, "strict")
def sync(
    request: "Request",
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Markdown files with marked regions.")
    ],
    game: Annotated[
        str | None, typer.Option(metavar="PATH", help=PATH_HELP, autocompletion=complete_game)
    ] = None,
    check: Annotated[bool, typer.Option("--check", help="Write nothing; fail if a file is stale.")] = False,
) -> None:
    """Refresh the cards, rules and values that Markdown files quote, and check their references."""
    from cardgen.pipeline.load import load_game
    from cardgen.pipeline.request import one_game_at
    from cardgen.sync.markdown_file import refreshed

    run = Run(request.strict)
    with run.step() as report:
        loaded = load_game(one_game_at(game), request, report, thorough=False)
    run.finish()
    for file in files:
        with run.step() as report:
            loaded.editions.report = report  # a region may name an edition that is not checked yet
            notes = refreshed(file, loaded, report)
            if notes.new == notes.old:
                say(f"{file} is up to date.")
            elif check:
                say(notes.difference())
                hint = "Run the same command without --check."
                report.error(
                    codes.STALE_FILE,
                    "This file is out of step with the game.",
                    Span(str(file), notes.first_stale_line()),
                    hint,
                )
            else:
                notes.save()
                say(f"Refreshed {file}.")
    run.finish()


@with_request("variant", *CARD, *PAPER[:-1], *TABLE, *RUN)
def diff(
    request: "Request",
    old: Annotated[str, typer.Argument(metavar="OLD", help=_VERSION_HELP, autocompletion=complete_game)],
    new: Annotated[str, typer.Argument(metavar="NEW", help=_VERSION_HELP, autocompletion=complete_game)],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="DIR", help="Write errata.pdf and reprint.pdf here."),
    ] = None,
    game: Annotated[
        str | None,
        typer.Option(metavar="PATH", help="The game that a revision means.", autocompletion=complete_game),
    ] = None,
    style: TextOrJson = "text",
) -> None:
    """List what changed between two versions, and print just that."""
    from cardgen.diff.changes import changes_between
    from cardgen.diff.errata import write_errata
    from cardgen.diff.versions import open_versions

    run = Run(request.strict)
    with run.step() as report, tempfile.TemporaryDirectory(prefix="cardgen-") as scratch:
        before, after = open_versions((old, new), game, request, Path(scratch), report)
        changes = changes_between(before.contents, after.contents)
        if style == "json":
            typer.echo(json.dumps([_data(change) for change in changes], indent=2))
        else:
            total = f"{counted(len(changes), 'change')}." if changes else "No text has changed."
            typer.echo("\n\n".join([*map(_text, changes), total]))
        if output:
            with with_progress(request) as watched:
                documents = write_errata(before, after, changes, output, watched, report)
            if style == "text":
                say_documents(documents)
                if not any(document.path.name == "reprint.pdf" for document in documents):
                    say("No card needs reprinting.")
    run.finish()


def _data(change: "Change") -> dict[str, object]:
    parts = {part: [edit._asdict() for edit in edits] for part, edits in change.parts.items()}
    return {"change": change.kind, "type": change.noun, "id": change.id, "name": change.name, "parts": parts}


def _text(change: "Change") -> str:
    heading = printable(f"{change.kind.capitalize()} {change.noun}: {change.name} ({change.id})")
    parts = (f"{printable(part)}: {''.join(map(_marked, edits))}" for part, edits in change.parts.items())
    return "\n".join([typer.style(heading, bold=True), *(textwrap.indent(part, "    ") for part in parts)])


def _marked(edit: "Edit") -> str:
    text = printable(edit.text).replace("\n\n", "\n")
    if edit.kind != "same":
        start, end, colour = _MARKS[edit.kind]
        return typer.style(start + text + end, colour)
    if len(text) > 3 * _CONTEXT:
        return f"{text[:_CONTEXT].rpartition(' ')[0]} … {text[-_CONTEXT:].partition(' ')[2]}"
    return text
