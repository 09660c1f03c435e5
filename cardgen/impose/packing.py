"""Decides which cards go on which sheet. Each size fills sheets of its own, and the leftovers share."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cardgen.impose.grids import CardGrid, Footprint
from cardgen.impose.paper_layout import PaperLayout
from cardgen.model.contours import Rect

# Between two sizes: room for the bleed and marks of both, and one straight cut parts them.
_BLOCK_GAP = 10.0


class Block(NamedTuple):
    """A grid on a sheet and the cards in it, in reading order. A card is its index in the deck."""

    grid: CardGrid
    cards: tuple[int, ...]


Sheet = tuple[Block, ...]


def pack(deck: Sequence[tuple[Footprint, int]], paper: PaperLayout) -> list[Sheet]:
    """Packs a deck, given as each card's footprint and count. Every one must fit the paper."""
    alike: dict[Footprint, list[int]] = {}
    for index, (footprint, count) in enumerate(deck):
        alike.setdefault(footprint.upright(), []).extend([index] * count)
    groups = [
        (Counter(deck[index][0] for index in cards).most_common(1)[0][0], tuple(cards))
        for cards in alike.values()
        if cards
    ]
    # Leftovers stand upright, unless laying them as flat as they go saves a sheet.
    return min((_fill_sheets(groups, paper, flat) for flat in (False, True)), key=len)


def block_rects(sheet: Sheet, paper: PaperLayout) -> list[Rect]:
    """Each block's outer cuts, centred. A part-filled sheet cuts in a stack with the full ones."""
    extents = [block.grid.extent for block in sheet]
    height = sum(extent.height for extent in extents) + _gap(paper) * (len(sheet) - 1)
    top = paper.panel.top + (paper.panel.height - height) / 2
    rects = []
    for extent in extents:
        rects.append(Rect.at(paper.panel.left + (paper.panel.width - extent.width) / 2, top, extent))
        top += extent.height + _gap(paper)
    return rects


def _fill_sheets(
    groups: list[tuple[Footprint, tuple[int, ...]]], paper: PaperLayout, flat: bool
) -> list[Sheet]:
    sheets: list[Sheet] = []
    last_sheets: dict[int, Sheet] = {}
    for footprint, cards in groups:
        grid = paper.best_grid(footprint)
        *full, rest = (cards[start : start + grid.capacity] for start in range(0, len(cards), grid.capacity))
        own: list[Sheet] = [(Block(grid, run),) for run in full]
        shared = _share(rest, footprint, last_sheets, paper, flat)
        for number, block in shared.items():
            sheets[number] = last_sheets[number] = (*map(_without_empty_rows, sheets[number]), block)
        if not shared:
            own.append((_block(rest, paper.grids(footprint), flat) if flat else Block(grid, rest),))
        if own:
            sheets += own
            last_sheets[len(sheets) - 1] = own[-1]
    return sheets


def _share(
    cards: tuple[int, ...], footprint: Footprint, sheets: dict[int, Sheet], paper: PaperLayout, flat: bool
) -> dict[int, Block]:
    """Blocks that put all the cards in the spare room of those sheets, or none if that saves no sheet."""
    used = {number: sum(_height(block) + _gap(paper) for block in sheet) for number, sheet in sheets.items()}
    blocks = {}
    for number in sorted(used, key=lambda number: used[number]):
        block = _block(cards, paper.grids(footprint, used[number]), flat)
        if not block.cards:
            break
        blocks[number] = _without_empty_rows(block)
        if not (cards := cards[len(block.cards) :]):
            return blocks
    return {}


def _block(cards: tuple[int, ...], grids: list[CardGrid], flat: bool) -> Block:
    """As many of the cards as one of the grids takes."""
    blocks = (Block(grid, cards[: grid.capacity]) for grid in grids)
    return min(blocks, key=lambda block: (-len(block.cards), _height(block) if flat and block.cards else 0))


def _height(block: Block) -> float:
    return _without_empty_rows(block).grid.extent.height


def _without_empty_rows(block: Block) -> Block:
    return Block(block.grid.rows_for(len(block.cards)), block.cards)


def _gap(paper: PaperLayout) -> float:
    return _BLOCK_GAP + paper.gutter
