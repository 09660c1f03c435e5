"""Gathers all that `cardgen stats` tells of a game, deck by deck."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from cardgen.diagnostics import Report
from cardgen.model.edition import ComposedCard, ComposedDeck
from cardgen.model.tree import Text
from cardgen.stats.counts import (
    Outlier,
    copies,
    count_by,
    field_names,
    find_field,
    number_in,
    outliers,
    values_of,
)
from cardgen.stats.filters import cards_where
from cardgen.stats.odds import chance_of_drawing, check_draw

_MOST_VALUES, _LONGEST_VALUE = 24, 56  # of a field that is worth a chart


@dataclass(frozen=True, kw_only=True)
class Question:
    """What the user asked. `where` picks the cards to draw, or with no `draw` the cards to count."""

    by: tuple[str, ...]
    where: Text
    draw: int
    at_least: int


@dataclass(frozen=True, kw_only=True)
class Odds:
    """The chance of a draw from `copies` cards, of which `matching` are wanted."""

    draw: int
    copies: int
    matching: int
    chance: Fraction

    def data(self) -> dict[str, Any]:
        return {"draw": self.draw, "matching": self.matching, "chance": str(self.chance)}


@dataclass(frozen=True, kw_only=True)
class DeckSummary:
    """The figures of one deck. The cards that are in no deck have the id ""."""

    id: str
    title: str
    cards: int
    copies: int
    fields: dict[str, dict[str, int]]
    blanks: dict[str, int]  # the copies that have no value for each field
    outliers: list[Outlier]
    odds: Odds | None

    def tells_much(self, field: str) -> bool:
        """Tells a field worth a chart from one such as art or flavour, which differs on every card."""
        words = [value for value in self.fields[field] if number_in(value) is None]
        seldom_shared = len(words) >= self.cards or 2 * sum(self.fields[field].values()) < 3 * len(words)
        is_unique = (len(words) > 6 and seldom_shared) or any(len(word) > _LONGEST_VALUE for word in words)
        return 0 < len(self.fields[field]) <= _MOST_VALUES and not is_unique

    def data(self) -> dict[str, Any]:
        """Returns plain data, as `cardgen stats --format json` prints it."""
        data = {name: getattr(self, name) for name in ("id", "title", "cards", "copies", "fields")}
        data["outliers"] = [each._asdict() for each in self.outliers]
        return data | (self.odds.data() if self.odds else {})


@dataclass(frozen=True)
class Summary:
    """The figures of each deck, and the odds of a draw from all of them shuffled together."""

    decks: list[DeckSummary]
    odds: Odds | None


def summarise(
    cards: Sequence[ComposedCard], decks: Mapping[str, ComposedDeck], question: Question, report: Report
) -> Summary:
    """Answers the question for these cards. Raises CardgenError if it makes no sense for them."""
    fields = [find_field(cards, name, None) for name in question.by]
    wanted = {card.id for card in (cards_where(cards, question.where, report) if question.where else cards)}
    check_draw(question.draw, copies(cards), None)

    def odds(deck: Sequence[ComposedCard]) -> Odds | None:
        if not question.draw:
            return None
        total, matching = copies(deck), copies(card for card in deck if card.id in wanted)
        draw = min(question.draw, total)  # one deck of several may be smaller than the draw
        chance = chance_of_drawing(matching, total, draw, question.at_least)
        return Odds(draw=draw, copies=total, matching=matching, chance=chance)

    by_deck: dict[str, list[ComposedCard]] = {}
    for card in cards:
        by_deck.setdefault(card.deck, []).append(card)
    summaries = []
    for id_, deck in by_deck.items():
        counted = deck if question.draw else [card for card in deck if card.id in wanted]
        names = fields or field_names(counted)
        summaries.append(
            DeckSummary(
                id=id_,
                title=decks[id_].title if id_ else "",
                cards=len(counted),
                copies=copies(counted),
                fields={name: count_by(counted, name) for name in names},
                blanks={
                    name: copies(card for card in counted if not values_of(card, name)) for name in names
                },
                outliers=outliers(counted, names),
                odds=odds(deck),
            )
        )
    return Summary(summaries, odds(cards))
