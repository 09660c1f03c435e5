"""Picks the cards that a job works on."""

from collections.abc import Iterable

from cardgen import codes
from cardgen.diagnostics import Report, suggest
from cardgen.model.edition import ComposedCard, Edition
from cardgen.model.ids import make_id
from cardgen.pipeline.request import CardSelection


def selected_cards(edition: Edition, selection: CardSelection, report: Report) -> list[ComposedCard]:
    """Returns the cards that the user named and those of the decks that they named, or else all cards."""
    if not selection:
        return list(edition.cards)
    cards = _card_ids(edition, selection.only, report)
    decks = deck_ids(edition, selection.decks, report)
    return [card for card in edition.cards if card.id in cards or card.deck in decks]


def deck_ids(edition: Edition, names: Iterable[str], report: Report) -> set[str]:
    """Returns the ids of the decks with these ids or titles, and reports a name that no deck has."""
    by_title = {deck.title.casefold(): id_ for id_, deck in edition.decks.items()}
    ids = set()
    for name in names:
        id_ = name if name in edition.decks else by_title.get(name.casefold()) or make_id(name) or name
        if id_ in edition.decks:
            ids.add(id_)
        else:
            hint = suggest(id_, edition.decks) or "`cardgen stats` lists the decks; `decks:` declares them."
            report.error(codes.UNKNOWN_DECK, f"There is no deck `{name}`.", None, hint)
    return ids


def _card_ids(edition: Edition, names: Iterable[str], report: Report) -> set[str]:
    """Returns the ids that these names mean. A title serves for the id that is made from it."""
    known = {card.id for card in edition.cards}
    wanted = {name if name in known else make_id(name) or name: name for name in names}
    for id_ in wanted.keys() - known:
        hint = suggest(id_, sorted(known), "`cardgen show` lists the ids.")
        report.error(codes.UNKNOWN_CARD, f"There is no card `{wanted[id_]}`.", None, hint)
    return set(wanted)


def cards_to_print(edition: Edition, selection: CardSelection, report: Report) -> list[ComposedCard]:
    """Returns the selected cards that have at least one copy."""
    return [card for card in selected_cards(edition, selection, report) if card.count]


def with_figures(edition: Edition, cards: Iterable[ComposedCard]) -> list[ComposedCard]:
    """Returns `cards` and the cards that the booklet shows as figures, in the game's order."""
    ids = {card.id for card in cards}
    if edition.rules:
        from cardgen.render.booklet.outline import shown_cards  # a deck alone does not pay for this import

        ids |= shown_cards(edition)
    return [card for card in edition.cards if card.id in ids]
