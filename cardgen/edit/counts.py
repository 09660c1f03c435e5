"""Finds the count of each card as it is typed, since a card itself keeps only the number."""

from collections.abc import Iterator

from cardgen.model.game import Card, GameDefinition
from cardgen.model.tree import EMPTY, Map, Node, Seq, Text


class TypedCounts:
    """The counts that are typed in one game's files."""

    def __init__(self, definition: GameDefinition) -> None:
        self._decks = definition.decks
        self._typed = {
            (entry.span, entry.get("id", EMPTY)): count
            for entry in _card_entries(definition.source)
            if isinstance(count := entry.get("count"), Text)
        }

    def of(self, card: Card) -> Text:
        """Returns a text with no place if the card gives no count, and the deck's if that computes it."""
        typed = self._typed.get((card.span, card.id), EMPTY)
        if isinstance(card.count, Text) and card.count.span != typed.span:
            return card.count
        deck = self._decks.get(Text(card.deck))
        if typed.raw != "" or (deck and "count" in deck.each):
            return typed
        # The reader of tables marks every count as worked out, since it reads `x3` as `3`.
        return Text(typed, typed.span)


def _card_entries(game: Map) -> Iterator[Map]:
    decks = game.get("decks")
    for holder in (game, *(decks.values() if isinstance(decks, Map) else ())):
        cards: Node = holder.get("cards", EMPTY) if isinstance(holder, Map) else EMPTY
        yield from (card for card in (cards if isinstance(cards, Seq) else [cards]) if isinstance(card, Map))
