"""The `show` command."""

import json
import textwrap
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cardgen.cli.options import (
    SELECT,
    TABLE,
    GamePath,
    TextOrJson,
    with_request,
)
from cardgen.cli.run import CommandRun, games_for
from cardgen.cli.terminal import say

if TYPE_CHECKING:
    from cardgen.pipeline.contents import CardContents, Contents, RuleContents
    from cardgen.pipeline.request import Request


@with_request("variant", "language", *SELECT, *TABLE, "chapters", "strict")
def show(
    request: "Request",
    path: GamePath = None,
    verbs: Annotated[bool, typer.Option("--verbs", help="List the verbs and their phrases instead.")] = False,
    sentences: Annotated[
        bool,
        typer.Option("--sentences", help="List the cards' sentences instead, the similar ones together."),
    ] = False,
    style: TextOrJson = "text",
) -> None:
    from cardgen.pipeline.contents import contents_of
    from cardgen.pipeline.engine_results import engine_results_of
    from cardgen.pipeline.load import load_game
    from cardgen.pipeline.selection import selected_cards

    run, games = CommandRun(request.strict), []
    for game in games_for(path, request, run):
        with run.step() as report:
            loaded = load_game(game, request.load, report, thorough=False)
            edition = loaded.edition
            if request.cards:
                edition = replace(
                    edition, cards=tuple(selected_cards(edition, request.cards, report)), rules=()
                )
            if verbs or sentences:
                from cardgen.cli.show_verbs import listing

                games.append((edition.game.id, *listing(edition, verbs=verbs, sentences=sentences)))
            else:
                contents = contents_of(edition, engine_results_of(loaded, report, examples=False))
                is_json = style == "json"
                games.append(
                    (contents.id, contents.data() if is_json else {}, "" if is_json else _game_text(contents))
                )
    if style == "json":
        keys = ["verbs"] * verbs + ["sentences"] * sentences or ["cards", "rules", "variants"]
        typer.echo(json.dumps(_joined([game[:2] for game in games], keys), indent=2))
    elif games:
        say("\n\n".join(text for _, _, text in games))
    run.finish()


def _joined(games: list[tuple[str, dict[str, Any]]], keys: list[str]) -> dict[str, object]:
    """Where there are several games, each entry names its own."""
    if len(games) == 1:
        return games[0][1]
    return {key: [{"game": id_, **entry} for id_, data in games for entry in data[key]] for key in keys}


def _game_text(game: "Contents") -> str:
    variants = [f"  [{'x' if each.chosen else ' '}] {each.id}: {each.title}" for each in game.variants]
    parts = [game.title, *map(_card_text, game.cards), *map(_rule_text, game.rules)]
    return "\n\n".join([*parts, *(["\n".join(["Variants", *variants])] if variants else [])])


def _card_text(card: "CardContents") -> str:
    heading = " ".join(filter(None, ["Card", card.number, card.title, f"({card.id})", f"×{card.count}"]))
    fields = [
        (k, v if isinstance(v, str) else json.dumps(v, ensure_ascii=False)) for k, v in card.fields.items()
    ]
    back = (card.back.title or card.back.text or card.back.id) if card.back else ""
    return _entry(heading, [("", card.text), ("short", card.short), *fields, ("back", back)])


def _rule_text(rule: "RuleContents") -> str:
    heading = " ".join(filter(None, ["Rule", rule.number, rule.title, f"({rule.id})"]))
    steps = [("", f"{number}. {step}") for number, step in enumerate(rule.steps, 1)]
    tables = [
        (
            "table",
            "\n".join([table["title"], *(" | ".join(row) for row in [table["head"], *table["rows"]] if row)]),
        )
        for table in rule.tables
    ]
    asides = [("summary", rule.summary), ("short", rule.short), ("note", rule.note)]
    return _entry(
        heading, [("", rule.text), *steps, *tables, *asides, *(("ruling", r) for r in rule.rulings)]
    )


def _entry(heading: str, parts: list[tuple[str, str]]) -> str:
    lines = [f"{label}: {text}" if label else text for label, text in parts if text]
    return "\n".join([heading, *(textwrap.indent(line.replace("\n\n", "\n"), "    ") for line in lines)])
