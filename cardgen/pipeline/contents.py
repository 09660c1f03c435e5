"""An edition in plain text: what `show` prints, `load` returns, manifests store and `diff` compares."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from cardgen.markup.plain import plain_data, to_plain
from cardgen.model.edition import ComposedCard, ComposedRule, ComposedTable, Edition
from cardgen.model.engine_results import EngineResults


@dataclass(frozen=True, kw_only=True)
class CardContents:
    """A card as plain text. `fields` holds the keys that the user made up."""

    id: str
    title: str
    number: str
    count: int
    text: str
    short: str
    fields: dict[str, Any]
    back: "CardContents | None"
    deck: str = ""


@dataclass(frozen=True, kw_only=True)
class RuleContents:
    """A rule as plain text. `parent` is the id of the rule above it; a table has a title, head and rows."""

    id: str
    number: str
    title: str
    text: str
    short: str
    summary: str
    note: str
    rulings: list[str]
    steps: list[str]
    tables: list[dict[str, Any]]
    parent: str


@dataclass(frozen=True, kw_only=True)
class VariantContents:
    """A variant, and whether it is part of this edition."""

    id: str
    title: str
    requires: list[str]
    excludes: list[str]
    chosen: bool


@dataclass(frozen=True, kw_only=True)
class Contents:
    """One edition of a game as plain text. `rules` is a flat list, in reading order."""

    id: str
    title: str
    cards: list[CardContents]
    rules: list[RuleContents]
    variants: list[VariantContents]

    def data(self) -> dict[str, Any]:
        """Returns plain data, as `cardgen show --format json` prints it."""
        return dict(json.loads(json.dumps(self, default=vars)))  # several times quicker than `asdict`


def contents_of(edition: Edition, engine_results: EngineResults) -> Contents:
    return Contents(
        id=edition.game.id,
        title=edition.title,
        cards=[_card(card) for card in edition.cards],
        rules=list(_rules(edition.rules, "", engine_results)),
        variants=[
            VariantContents(
                id=str(id_),
                title=str(variant.title),
                requires=list(map(str, variant.requires)),
                excludes=list(map(str, variant.excludes)),
                chosen=id_ in edition.variants,
            )
            for id_, variant in edition.game.definition.variants.items()
        ],
    )


def _card(card: ComposedCard) -> CardContents:
    return CardContents(
        id=str(card.id),
        title=to_plain(card.title),
        number=card.number,
        count=card.count,
        text=to_plain(card.text),
        short=to_plain(card.short),
        fields={name: plain_data(data) for name, data in card.fields.items()},
        back=_card(card.back) if card.back else None,
        deck=card.deck,
    )


def _rules(
    rules: Iterable[ComposedRule], parent: str, engine_results: EngineResults
) -> Iterator[RuleContents]:
    for rule in rules:
        yield RuleContents(
            id=rule.id,
            number=rule.number,
            title=to_plain(rule.title),
            text=to_plain(rule.text),
            short=to_plain(rule.short),
            summary=to_plain(rule.summary),
            note=to_plain(rule.note),
            rulings=list(map(to_plain, rule.rulings)),
            steps=list(map(to_plain, rule.steps)),
            tables=[_table(table, engine_results) for table in rule.tables],
            parent=parent,
        )
        yield from _rules(rule.rules, rule.id, engine_results)


def _table(table: ComposedTable, engine_results: EngineResults) -> dict[str, Any]:
    head, rows = list(map(to_plain, table.head)), [list(map(to_plain, row)) for row in table.rows]
    if grid := engine_results.tables.get(table.computed):
        head, rows = head or list(grid.head), list(map(list, grid.rows))
    return {"title": to_plain(table.title), "head": head, "rows": rows}
