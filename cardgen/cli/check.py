"""The commands that only read: check, show and schema."""

import json
import textwrap
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from cardgen.cli.build import games_for
from cardgen.cli.findings import as_github, as_json, as_text, tally
from cardgen.cli.options import TABLE, GamePath, TextOrJson, with_request
from cardgen.cli.terminal import Run, say
from cardgen.diagnostics import counted

if TYPE_CHECKING:
    from cardgen.pipeline.contents import CardContents, Contents, RuleContents
    from cardgen.pipeline.load import LoadedGame
    from cardgen.pipeline.request import Request


@with_request("variant", "draft", *TABLE, "strict")
def check(
    request: "Request",
    path: GamePath = None,
    engine: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also compare with another engine's manifest.")
    ] = None,
    style: Annotated[
        Literal["text", "json", "github"], typer.Option("--format", help="How to print the findings.")
    ] = "text",
) -> None:
    """Find broken references, drifted wordings and failing examples, in every edition."""
    from cardgen.pipeline.load import check_path

    run, checked = Run(request.strict, tell=lambda _: None), []
    for game in games_for(path, request, run, just_one=bool(engine)):
        with run.step() as report:
            checked.append(_extent(check_path(game, request, report, engine)))
    if written := {"text": as_text, "json": as_json, "github": as_github}[style](run.findings):
        typer.echo(written)
    if style == "text":
        say("\n".join([*checked, f"Found {tally(run.findings)}." if run.findings else "No problems found."]))
    run.finish()


def _extent(loaded: "LoadedGame") -> str:
    edition = loaded.edition
    counts = {"card": len(edition.cards), "rule": len(edition.all_rules)}
    counts["edition"] = len(loaded.editions.checked) if edition.definition.variants else 0
    extent = ", ".join(counted(number, noun) for noun, number in counts.items() if number)
    return f"Checked {edition.title}: {extent or 'empty'}."


@with_request("variant", "only", *TABLE, "strict")
def show(request: "Request", path: GamePath = None, style: TextOrJson = "text") -> None:
    """Print the cards, rules and variants as cardgen reads them."""
    from cardgen.pipeline.contents import contents_of
    from cardgen.pipeline.documents import named_cards
    from cardgen.pipeline.engine_results import engine_results_of
    from cardgen.pipeline.load import load_game

    run, games = Run(request.strict), []
    for game in games_for(path, request, run):
        with run.step() as report:
            loaded = load_game(game, request, report, thorough=False)
            edition = loaded.edition
            if request.only:
                edition = replace(edition, cards=tuple(named_cards(edition, request.only, report)), rules=())
            games.append(contents_of(edition, engine_results_of(loaded, report, examples=False)))
    if style == "json":
        typer.echo(json.dumps(_joined(games), indent=2))
    elif games:
        say("\n\n".join(map(_game_text, games)))
    run.finish()


def _joined(games: "list[Contents]") -> dict[str, object]:
    """Where there are several games, each entry names its own."""
    if len(games) == 1:
        return games[0].data()
    return {
        key: [{"game": game.id, **entry} for game in games for entry in game.data()[key]]
        for key in ("cards", "rules", "variants")
    }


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


def schema() -> None:
    """Print the JSON Schema of game files, for completion in an editor."""
    from cardgen.model.schema import schema_json

    typer.echo(schema_json(), nl=False)
