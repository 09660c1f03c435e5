"""Picks the cards that a job works on."""

from collections.abc import Iterable

from cardgen import codes
from cardgen.diagnostics import Report, suggest
from cardgen.model.edition import ComposedCard, Edition
from cardgen.model.ids import make_id
from cardgen.pipeline.request import CardSelection


def selected_cards(edition: Edition, selection: CardSelection, report: Report) -> list[ComposedCard]:
    """Returns the cards that the user named, or all of them. A title serves for the id made from it."""
    if not selection:
        return list(edition.cards)
    known = {card.id for card in edition.cards}
    wanted = {name if name in known else make_id(name) or name: name for name in selection.only}
    for id_ in wanted.keys() - known:
        hint = suggest(id_, sorted(known), "`cardgen show` lists the ids.")
        report.error(codes.UNKNOWN_CARD, f"There is no card `{wanted[id_]}`.", None, hint)
    return [card for card in edition.cards if card.id in wanted]


def cards_to_print(edition: Edition, selection: CardSelection, report: Report) -> list[ComposedCard]:
    """Returns the selected cards that have at least one copy."""
    return [card for card in selected_cards(edition, selection, report) if card.count]


def with_figures(edition: Edition, cards: Iterable[ComposedCard]) -> list[ComposedCard]:
    """Returns `cards` and the cards that the booklet shows as figures, in the game's order."""
    ids = {card.id for card in cards} | {id_ for rule in edition.all_rules for id_ in rule.figures}
    return [card for card in edition.cards if card.id in ids]
