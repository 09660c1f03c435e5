"""Makes the rows of the tables that a rule prints about the game's own cards."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from cardgen import codes
from cardgen.diagnostics import Report, failure, suggest
from cardgen.model.edition import ComposedCard, ComposedDeck
from cardgen.model.game import TableStats
from cardgen.model.grammar import localised_number
from cardgen.model.prose import Prose, literal
from cardgen.stats.counts import copies, count_by, find_field, values_of
from cardgen.stats.filters import cards_where
from cardgen.stats.odds import chance_of_drawing, check_draw, percent

Row = tuple[Prose, ...]


class StatsTable(NamedTuple):
    """A table's own column heads, which the rule may replace, and its rows."""

    head: Row
    rows: list[Row]


def components_table(
    cards: Sequence[ComposedCard], decks: Mapping[str, ComposedDeck], labels: Mapping[str, str]
) -> StatsTable:
    """Lists how many copies each deck has. Cards that are in no deck come first."""
    titles = {"": labels["cards"]} | {id_: deck.title for id_, deck in decks.items()}
    counts = [(title, copies(card for card in cards if card.deck == id_)) for id_, title in titles.items()]
    return StatsTable((), [_row(count, title) for title, count in counts if count])


def stats_table(
    asked: TableStats,
    cards: Sequence[ComposedCard],
    decks: Mapping[str, ComposedDeck],
    labels: Mapping[str, str],
    report: Report,
    field_label: Callable[[str], str],
    language: str,
) -> StatsTable:
    """Makes a table of counts or of odds. Raises CardgenError."""
    if bool(asked.by) == bool(asked.draw) or (asked.draw and not asked.where):
        hint = "Give `by` for counts, or `draw` and `where` for odds."
        raise failure(codes.BAD_TABLE, "These `stats` do not say what to print.", asked.span, hint)
    if asked.deck and asked.deck not in decks:
        hint = suggest(asked.deck, decks) or "Declare it under `decks:`."
        raise failure(codes.UNKNOWN_DECK, f"There is no deck `{asked.deck}`.", asked.deck.span, hint)
    deck = [card for card in cards if card.count and (not asked.deck or card.deck == asked.deck)]
    wanted = cards_where(deck, asked.where, report) if asked.where else deck
    if asked.draw:
        check_draw(max(asked.draw), copies(deck), asked.span)
        chances = (chance_of_drawing(copies(wanted), copies(deck), n, asked.at_least) for n in asked.draw)
        shares = (localised_number(language, percent(chance)) for chance in chances)
        rows = [_row(draw, share) for draw, share in zip(asked.draw, shares, strict=True)]
        return StatsTable(_row(labels["cards_drawn"], labels["chance"]), rows)
    field = find_field(deck, asked.by, asked.by.span)
    printed = {text: prose for card in wanted for text, prose in values_of(card, field).items()}
    rows = [(printed[value], *_row(count)) for value, count in count_by(wanted, field).items()]
    if blank := copies(card for card in wanted if not values_of(card, field)):
        rows.append(_row("—", blank))
    name = field_label(field)
    head = _row(name[:1].upper() + name[1:], labels["cards"])
    return StatsTable(head, [*rows, _row(labels["total"], copies(wanted))])


def _row(*cells: object) -> Row:
    return tuple(literal(str(cell)) for cell in cells)
