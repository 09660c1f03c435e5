"""Gathers the cards of a game's decks, and gives each the settings that it leaves to its deck."""

from dataclasses import replace

from cardgen.model.game import Card, Deck, GameDefinition


def with_deck_cards(definition: GameDefinition) -> GameDefinition:
    """Returns the definition with every deck's cards added to its `cards`."""
    if not definition.decks:
        return definition
    cards = (_in_deck(card, str(id_), deck) for id_, deck in definition.decks.items() for card in deck.cards)
    return replace(definition, cards=(*definition.cards, *cards))


def _in_deck(card: Card, id_: str, deck: Deck) -> Card:
    return replace(
        card,
        deck=id_,
        template=card.template or deck.template,
        back=deck.back if card.back is None else card.back,
        print=card.print.within(deck.print),
    )
