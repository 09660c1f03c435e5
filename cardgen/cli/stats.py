"""The `stats` command."""

import json
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cardgen.cli.options import SELECT, TABLE, GamePath, TextOrJson, with_request
from cardgen.cli.run import CommandRun, games_for
from cardgen.cli.terminal import say, status_line
from cardgen.diagnostics import counted

if TYPE_CHECKING:
    from cardgen.pipeline.request import Request
    from cardgen.stats.summary import DeckSummary, Odds, Question

_BAR = 30
_LONGEST_LABEL = 28
_LONGEST_CURVE = 24


@with_request("variant", *SELECT, *TABLE, "strict")
def stats(
    request: "Request",
    path: GamePath = None,
    by: Annotated[
        list[str] | None, typer.Option(metavar="FIELD", help="Count by this field only. Repeatable.")
    ] = None,
    where: Annotated[
        str | None,
        typer.Option(metavar="CONDITION", help='The cards to count, or to draw, as in "cost <= 1".'),
    ] = None,
    draw: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Give the chance that N cards include one that meets --where."),
    ] = None,
    at_least: Annotated[
        int, typer.Option(metavar="N", min=1, help="With --draw: how many must meet it.")
    ] = 1,
    style: TextOrJson = "text",
) -> None:
    from cardgen.model.tree import Text
    from cardgen.pipeline.load import load_game
    from cardgen.pipeline.selection import cards_to_print
    from cardgen.stats.summary import Question, summarise

    if draw and not where:
        raise typer.BadParameter('Say which cards to draw, as in --where "cost <= 1".', param_hint="--draw")
    if at_least > 1 and not draw:
        raise typer.BadParameter("It needs --draw.", param_hint="--at-least")
    question = Question(by=tuple(by or ()), where=Text(where or ""), draw=draw or 0, at_least=at_least)
    run, games = CommandRun(request.strict), []
    for game in games_for(path, request, run, just_one=bool(by or where)):
        with run.step() as report, status_line("Counting..."):
            edition = load_game(game, request.load, report, thorough=False).edition
            cards = cards_to_print(edition, request.cards, report)
            report.stop_if_failed()  # figures for a game that was read in part would mislead
            games.append((edition, summarise(cards, edition.decks, question, report)))
    if style == "json" and games:
        data: dict[str, Any] = {
            "decks": [
                ({"game": edition.game.id} if len(games) > 1 else {}) | deck.data()
                for edition, summary in games
                for deck in summary.decks
            ]
        }
        typer.echo(json.dumps(data | (games[0][1].odds.data() if games[0][1].odds else {}), indent=2))
    elif games:
        parts = []
        for edition, summary in games:
            parts += [_deck_text(deck, edition.title, question) for deck in summary.decks]
            if not summary.decks:
                parts.append(f"{edition.title} has no cards.")
            if summary.odds and len(summary.decks) > 1:
                parts.append(
                    "\n".join(["All these decks, shuffled together", *_odds(summary.odds, question)])
                )
        say("\n\n".join(parts))
    run.finish()


def _deck_text(deck: "DeckSummary", game_title: str, question: "Question") -> str:
    name = f"{deck.title} ({deck.id})" if deck.id else game_title
    lines = [f"{name}: {counted(deck.cards, 'card')}, {counted(deck.copies, 'copy', 'copies')}"]
    if question.where and not question.draw:
        lines[0] += f" where {question.where}"
    if deck.odds:
        lines += _odds(deck.odds, question)
    if question.draw and not question.by:
        return "\n".join(lines)
    skipped = [field for field in deck.fields if not (question.by or deck.tells_much(field))]
    for field, counts in deck.fields.items():
        if counts and field not in skipped:
            lines += ["", *_bars(field, counts, deck.blanks[field])]
    if skipped:
        lines += ["", f"  Too varied to chart: {', '.join(skipped)}. --by FIELD counts one."]
    if deck.outliers:
        lines += ["", "  Outliers"]
        lines += (
            f"    {each.card}: {each.field} is {each.value:g}, and the rest are "
            + (f"{each.low:g}" if each.low == each.high else f"{each.low:g} to {each.high:g}")
            for each in deck.outliers
        )
    return "\n".join(lines)


def _odds(odds: "Odds", question: "Question") -> list[str]:
    from cardgen.stats.odds import percent

    exact = f"{odds.chance} = " if odds.chance.denominator in range(2, 10**12) else ""
    return [
        f"  {odds.matching:,} of {counted(odds.copies, 'copy', 'copies')} meet `{question.where}`.",
        f"  Chance of at least {question.at_least} in a draw of {odds.draw}: {exact}{percent(odds.chance)}",
    ]


def _bars(field: str, counts: dict[str, int], blanks: int) -> Iterator[str]:
    """Charts one field. A curve of whole numbers also shows the numbers that no card has."""
    from cardgen.stats.counts import number_in

    numbers = {value: number for value in counts if (number := number_in(value)) is not None}
    heading, rows = f"  {field}", list(counts.items())
    if numbers:
        mean = sum(number * counts[value] for value, number in numbers.items()) / sum(
            map(counts.__getitem__, numbers)
        )
        heading += f" (mean {mean:.2f})"
        if all(value == f"{number:.0f}" for value, number in numbers.items()):
            curve = range(int(min(numbers.values())), int(max(numbers.values())) + 1)
            if len(curve) <= min(_LONGEST_CURVE, 3 * len(numbers)):
                rows = list(({str(number): 0 for number in curve} | counts).items())
    if blanks:
        heading += f", blank on {counted(blanks, 'copy', 'copies')}"
    labels = [_label(value) for value, _ in rows]
    width, most = max(map(len, labels)), max(counts.values())
    block = "█" if (sys.stdout.encoding or "").lower().startswith("utf") else "#"
    align = ">" if len(numbers) == len(counts) else "<"
    yield heading
    for label, (_, count) in zip(labels, rows, strict=True):
        length = count if most <= _BAR else -(-count * _BAR // most)
        yield f"    {label:{align}{width}}  {count:>{len(str(most))}}  {block * length}".rstrip()


def _label(value: str) -> str:
    line = " ".join(value.split())
    return line if len(line) <= _LONGEST_LABEL else line[: _LONGEST_LABEL - 1] + "…"
