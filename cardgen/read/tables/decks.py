"""Reads several sheets of a workbook, each as a deck."""

from collections import Counter
from dataclasses import replace

from cardgen import codes
from cardgen.diagnostics import CardgenError, Report
from cardgen.model.ids import ID, make_id
from cardgen.model.options import TableOptions
from cardgen.model.tree import Map, Seq, Text
from cardgen.read.headings import normalise_heading
from cardgen.read.sheet import Sheet
from cardgen.read.tables.cards import sheet_cards
from cardgen.read.tables.header import likely_header


def sheet_decks(sheets: list[Sheet], options: TableOptions, report: Report) -> Map:
    """Returns a value for `decks:`. Raises if a sheet cannot be read, once all have been tried."""
    headers = [likely_header(sheet, options) for sheet in sheets]
    headings = [set(map(normalise_heading, row.cells.values())) if row else set() for row in headers]
    anywhere = set[str]().union(*headings)
    decks: dict[Text, tuple[Sheet, Seq]] = {}
    failed = False
    for sheet, own in zip(sheets, headings, strict=True):
        try:
            cards = sheet_cards(sheet, _without_columns(options, anywhere - own), report)
            decks[_deck_id(sheet, decks)] = sheet, cards
        except CardgenError as error:
            report.extend(error.diagnostics)
            failed = True
    if failed:
        raise CardgenError(report)
    cards_by_deck = {
        id_: [card for card in cards if isinstance(card, Map)] for id_, (_, cards) in decks.items()
    }
    _separate_ids(cards_by_deck, report)
    _link_backs([card for cards in cards_by_deck.values() for card in cards])
    entries = (
        (id_, Map([("title", Text(sheet.name, id_.span, "")), ("cards", cards)], id_.span))
        for id_, (sheet, cards) in decks.items()
    )
    return Map(entries, sheets[0].span())


def _without_columns(options: TableOptions, absent: set[str]) -> TableOptions:
    """Drops the roles that the user gave to columns which only other sheets have."""
    columns = {}
    for role, stated in options.columns.items():
        names = stated.split(",") if normalise_heading(stated) not in absent else []
        if kept := [name for name in names if normalise_heading(name) not in absent]:
            columns[role] = Text(",".join(kept), stated.span, "")
    return replace(options, columns=columns)


def _deck_id(sheet: Sheet, taken: dict[Text, tuple[Sheet, Seq]]) -> Text:
    stem = make_id(sheet.name)
    stem = id_ = stem if ID.fullmatch(stem) else f"sheet_{stem}".rstrip("_")
    uses = 1
    while id_ in taken:
        uses += 1
        id_ = f"{stem}_{uses}"
    return Text(id_, sheet.span(), "")


def _separate_ids(decks: dict[Text, list[Map]], report: Report) -> None:
    """Keeps ids and numbers apart where each sheet counts from 1, as they belong to the whole game."""

    def first_repeat(key: str) -> Text | None:
        values = [
            value for cards in decks.values() for card in cards if isinstance(value := card.get(key), Text)
        ]
        uses = Counter(value.casefold() for value in values)
        return next((value for value in values if uses[value.casefold()] > 1), None)

    if repeat := first_repeat("id"):
        message = f"The id `{repeat}` is on several sheets, so each id now starts with its deck's id."
        report.note(codes.TABLE_READ, message, repeat.span)
        for deck, cards in decks.items():
            own = {str(card["id"]) for card in cards if "id" in card}
            for card, key in ((card, key) for card in cards for key in ("id", "back")):
                if isinstance(value := card.get(key), Text) and value in own:
                    card[key] = Text(f"{deck}_{value}", value.span, "")
    if repeat := first_repeat("number"):
        message = f"The number `{repeat}` is on several sheets, so the numbers are a field like any other."
        report.note(codes.TABLE_READ, message, repeat.span)
        for card in (card for cards in decks.values() for card in cards if "number" in card):
            card["No." if "Number" in card else "Number"] = card.pop("number")


def _link_backs(cards: list[Map]) -> None:
    """Makes a back that only names a card of another sheet that card."""
    names = Counter(name for card in cards for name in _names(card))
    for card in cards:
        back = card.get("back")
        if isinstance(back, Map) and list(back) == ["text"] and isinstance(text := back["text"], Text):
            name = text if names[text] else text.casefold()
            if names[name] == 1 and name not in _names(card):
                card["back"] = text


def _names(card: Map) -> set[str]:
    return {str(card.get("id", "")), str(card.get("title", "")).casefold()}
