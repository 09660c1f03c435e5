"""What pieces, boards and the box take from the game, and what they do not."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import cycle

from cardgen.model.edition import ComposedCard
from cardgen.model.game import Card, GameDefinition
from cardgen.model.outlines import Tab

_TABS: tuple[Tab, ...] = ("left", "centre", "right")


def takes_game_template(card: Card, game: GameDefinition) -> bool:
    """The game's `template` is made for the game's cards, so a piece of another shape does not take it."""
    return card.print.shape in (None, game.print.shape) and card.print.tile in (None, game.print.tile)


def takes_game_back(card: Card, game: GameDefinition) -> bool:
    """Boards, standees and dividers have a back only if they or their deck name one."""
    apart = bool(card.print.tile) or card.print.shape in ("standee", "divider")
    return takes_game_template(card, game) or not apart


def with_tabs(cards: Iterable[ComposedCard], game: GameDefinition) -> Iterator[ComposedCard]:
    """Gives the dividers that name no `tab` each place in turn, so that one does not hide the next."""
    tabs = cycle(_TABS)
    for card in cards:
        needs_tab = (card.print.shape or game.print.shape) == "divider" and not card.print.tab
        yield replace(card, print=replace(card.print, tab=next(tabs))) if needs_tab else card
