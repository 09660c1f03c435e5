"""The `diff` command."""

import json
import tempfile
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardgen.cli.options import (
    CARD,
    PAPER,
    RUN,
    TABLE,
    TextOrJson,
    complete_game,
    with_request,
)
from cardgen.cli.run import CommandRun
from cardgen.cli.terminal import printable, say, say_documents, with_progress
from cardgen.diagnostics import counted

if TYPE_CHECKING:
    from cardgen.diff.changes import Change, Edit
    from cardgen.pipeline.request import Request


_VERSION_HELP = "A game, a git revision, REVISION:PATH, or a build's manifest.json."
_MARKS = {"removed": ("[-", "-]", "red"), "added": ("{+", "+}", "green")}
_CONTEXT = 60


@with_request("variant", "language", *CARD, *PAPER[:-1], *TABLE, *RUN)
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
    change_bars: Annotated[
        bool,
        typer.Option("--change-bars", help="With -o: also the new booklet, with its changed rules marked."),
    ] = False,
    style: TextOrJson = "text",
) -> None:
    from cardgen.diff.editions import all_changes
    from cardgen.diff.errata import write_errata
    from cardgen.diff.versions import open_versions

    if change_bars and not output:
        raise typer.BadParameter("It needs -o.", param_hint="--change-bars")
    run = CommandRun(request.strict)
    with run.step() as report, tempfile.TemporaryDirectory(prefix="cardgen-") as scratch:
        before, after = open_versions((old, new), game, request.load, Path(scratch), report)
        report.stop_if_failed(request.strict)
        changes = all_changes(before, after, request.load.variants is None, report)
        if style == "json":
            typer.echo(json.dumps([_data(change) for change in changes], indent=2))
        else:
            total = f"{counted(len(changes), 'change')}." if changes else "No text has changed."
            typer.echo("\n\n".join([*map(_text, changes), total]))
        if output:
            with with_progress(request) as watched:
                documents = write_errata(
                    before, after, changes, output, watched, report, change_bars=change_bars
                )
            if style == "text":
                say_documents(documents)
                if not any(document.path.name == "reprint.pdf" for document in documents):
                    say("No card needs reprinting.")
                if any(change.variants is not None and change.noun == "card" for change in changes):
                    say("Reprints are for one edition. For another, add its --variant flags.")
    run.finish()


def _data(change: "Change") -> dict[str, object]:
    parts = {part: [edit._asdict() for edit in edits] for part, edits in change.parts.items()}
    data = {"change": change.kind, "type": change.noun, "id": change.id, "name": change.name, "parts": parts}
    return data | ({} if change.variants is None else {"variants": change.variants})


def _text(change: "Change") -> str:
    name = change.id if change.noun == "value" else f"{change.name} ({change.id})"
    if change.variants is not None:
        name += ", with " + " ".join(f"--variant {each}" for each in change.variants or ["none"])
    if change.shown_on:
        name += f", which a template prints on {', '.join(change.shown_on.values())}"
    heading = printable(f"{change.kind.capitalize()} {change.noun}: {name}")
    parts = (f"{printable(part)}: {''.join(map(marked_edit, edits))}" for part, edits in change.parts.items())
    return "\n".join([typer.style(heading, bold=True), *(textwrap.indent(part, "    ") for part in parts)])


def marked_edit(edit: "Edit") -> str:
    text = printable(edit.text).replace("\n\n", "\n")
    if edit.kind != "same":
        start, end, colour = _MARKS[edit.kind]
        return typer.style(start + text + end, colour)
    if len(text) > 3 * _CONTEXT:
        return f"{text[:_CONTEXT].rpartition(' ')[0]} … {text[-_CONTEXT:].partition(' ')[2]}"
    return text
