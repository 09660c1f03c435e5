"""The `review` command."""

import sys
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardgen import codes
from cardgen.cli.diff import marked_edit
from cardgen.cli.options import TABLE, GamePath, with_request
from cardgen.cli.run import CommandRun, games_for
from cardgen.cli.terminal import printable, say, short_path
from cardgen.diagnostics import CardgenError, Report, counted, failure, suggest

if TYPE_CHECKING:
    from cardgen.checks.review.groups import Group
    from cardgen.checks.review.record import Unreviewed
    from cardgen.pipeline.request import Request


@with_request(*TABLE, "strict")
def review(
    request: "Request",
    path: GamePath = None,
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="[ID]...", help="Only these cards, rules, clauses or verbs.")
    ] = None,
    accept: Annotated[
        bool,
        typer.Option("--accept", help="Record the texts as reviewed. At a terminal, it asks about each."),
    ] = False,
) -> None:
    ids = ids or []
    if path is not None and not _is_a_game(path) and Path("game.yaml").is_file():
        ids, path = [str(path), *ids], None  # in a game's folder, `cardgen review fog` names a card
    run, waiting = CommandRun(), 0
    for game in games_for(path, request, run, just_one=bool(ids)):
        with run.step() as report:
            waiting += _review(game, request, ids, accept, report)
    run.finish()
    if waiting and request.strict:
        raise typer.Exit(1)


def _review(path: Path, request: "Request", ids: list[str], accept: bool, report: Report) -> int:
    """Reviews one game, and returns how many of its groups are still unreviewed."""
    from cardgen.checks.review.lock_file import LOCK_FILE, lock_text
    from cardgen.checks.review.record import Record, all_groups
    from cardgen.checks.suppressions import SuppressingReport
    from cardgen.pipeline.atomic_output import replace_file
    from cardgen.pipeline.load import load_game

    found = SuppressingReport()
    loaded = load_game(path, request.load, found)
    report.extend(each for each in found if each.severity == "error")
    report.stop_if_failed()  # a text that could not be read would be dropped from the record
    game = loaded.edition.game
    record, groups = Record(game), all_groups(loaded.editions)
    wanted = _named(groups, ids, loaded.edition.by_id) if ids else set(groups)
    unreviewed = record.unreviewed(groups)
    shown = [each for each in unreviewed if each.group in wanted]
    if not accept:
        for each in shown:
            _show(each)
        if shown:
            say(f"{loaded.edition.title}: {counted(len(shown), 'group')} of texts to review.")
            say("When you have read them, run the same command with --accept.")
        else:
            say(f"{loaded.edition.title}: nothing to review.")
        return len(shown)
    asks = record.exists and not ids and _at_a_terminal()
    chosen = _ask(shown) if asks else [each.group for each in shown]
    replace_file(game.folder / LOCK_FILE, lock_text(record.accepting(groups, chosen)).encode())
    left = len(unreviewed) - len(chosen)
    rest = f" Still to review: {left:,}." if left else ""
    say(f"Accepted {counted(len(chosen), 'group')} of texts in {short_path(game.folder / LOCK_FILE)}.{rest}")
    return left


def _at_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _is_a_game(path: str) -> bool:
    from cardgen.pipeline.find_games import games_at

    try:
        return bool(games_at(path))
    except CardgenError:
        return False


def _named(groups: "list[Group]", ids: list[str], owners: Collection[str]) -> "set[Group]":
    """Returns the groups of these ids. A card's or rule's id includes its clauses."""
    named: set[Group] = set()
    for id_ in ids:
        starts = (f"{id_}.", *(f"{section}.{id_}." for section in ("cards", "rules", "verbs", "patches")))
        matching = {g for g in groups if f"{g.path}.".startswith(starts) or g.subject == f"rule {id_}"}
        if not matching and id_ not in owners:
            hint = suggest(
                id_, {group.path.partition(".")[2] for group in groups}, "`cardgen review` lists them."
            )
            raise failure(codes.UNKNOWN_ID, f"There is no card, rule, clause or verb `{id_}`.", None, hint)
        named |= matching
    return named


def _ask(shown: "list[Unreviewed]") -> "list[Group]":
    chosen: list[Group] = []
    for index, each in enumerate(shown):
        _show(each)
        answer = typer.prompt("Accept? y(es), n(o), a(ll), q(uit)", default="n").strip().lower()[:1]
        if answer in ("a", "q"):
            return chosen + [rest.group for rest in shown[index:] if answer == "a"]
        if answer == "y":
            chosen.append(each.group)
    return chosen


def _show(each: "Unreviewed") -> None:
    from cardgen.diff.changes import edits

    group = each.group
    span = next(iter(each.changed), group.members[0]).span
    say(f"{short_path(span.file)}:{span.position}: {group.key}")
    say(f"  {each.question}")
    new = dict(group.words)
    for name in {**new, **each.old}:
        words = printable(new.get(name, ""))
        if each.old and each.old.get(name) != new.get(name):
            words = "".join(map(marked_edit, edits(each.old.get(name, ""), new.get(name, ""))))
        typer.echo(f"    {name}: " + words.replace("\n", "\n" + " " * (len(name) + 6)))
    say()
