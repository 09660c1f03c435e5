"""Decides which cards go on which sheet. Each size fills sheets of its own, and the leftovers share."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cardgen.impose.geometry import Rect, upright
from cardgen.impose.paper_layout import CardGrid, PaperLayout
from cardgen.model.sizes import Size

# Between two sizes: room for the bleed and marks of both, and one straight cut parts them.
_BLOCK_GAP = 10.0


class Block(NamedTuple):
    """A grid on a sheet and the cards in it, in reading order. A card is its index in the deck."""

    grid: CardGrid
    cards: tuple[int, ...]


Sheet = tuple[Block, ...]


def pack(deck: Sequence[tuple[Size, int]], paper: PaperLayout) -> list[Sheet]:
    """Packs a deck, given as each card's size and count. Every size must fit the paper."""
    by_size: dict[Size, list[int]] = {}
    for index, (size, count) in enumerate(deck):
        by_size.setdefault(upright(size), []).extend([index] * count)
    groups = [
        (Counter(deck[index][0] for index in cards).most_common(1)[0][0], tuple(cards))
        for cards in by_size.values()
        if cards
    ]
    # Leftovers stand upright, unless laying them as flat as they go saves a sheet.
    return min((_fill_sheets(groups, paper, flat) for flat in (False, True)), key=len)


def block_rects(sheet: Sheet, paper: PaperLayout) -> list[Rect]:
    """Each block's outer cuts, centred. A part-filled sheet cuts in a stack with the full ones."""
    extents = [paper.extent(block.grid) for block in sheet]
    height = sum(extent.height for extent in extents) + _gap(paper) * (len(sheet) - 1)
    top = paper.panel.top + (paper.panel.height - height) / 2
    boxes = []
    for extent in extents:
        boxes.append(Rect.at(paper.panel.left + (paper.panel.width - extent.width) / 2, top, extent))
        top += extent.height + _gap(paper)
    return boxes


def _fill_sheets(groups: list[tuple[Size, tuple[int, ...]]], paper: PaperLayout, flat: bool) -> list[Sheet]:
    sheets: list[Sheet] = []
    last_sheets: dict[int, Sheet] = {}
    for size, cards in groups:
        grid = paper.best_grid(size)
        *full, rest = (cards[start : start + grid.capacity] for start in range(0, len(cards), grid.capacity))
        own: list[Sheet] = [(Block(grid, run),) for run in full]
        shared = _share(rest, size, last_sheets, paper, flat)
        for number, block in shared.items():
            sheets[number] = last_sheets[number] = (*map(_without_empty_rows, sheets[number]), block)
        if not shared:
            own.append((_block(rest, paper.grids(size), paper, flat) if flat else Block(grid, rest),))
        if own:
            sheets += own
            last_sheets[len(sheets) - 1] = own[-1]
    return sheets


def _share(
    cards: tuple[int, ...], size: Size, sheets: dict[int, Sheet], paper: PaperLayout, flat: bool
) -> dict[int, Block]:
    """Blocks that put all the cards in the spare room of those sheets, or none if that saves no sheet."""
    used = {
        number: sum(_height(block, paper) + _gap(paper) for block in sheet)
        for number, sheet in sheets.items()
    }
    blocks = {}
    for number in sorted(used, key=lambda number: used[number]):
        block = _block(cards, paper.grids(size, used[number]), paper, flat)
        if not block.cards:
            break
        blocks[number] = _without_empty_rows(block)
        if not (cards := cards[len(block.cards) :]):
            return blocks
    return {}


def _block(cards: tuple[int, ...], grids: list[CardGrid], paper: PaperLayout, flat: bool) -> Block:
    """As many of the cards as one of the grids takes."""
    blocks = (Block(grid, cards[: grid.capacity]) for grid in grids)
    return min(
        blocks, key=lambda block: (-len(block.cards), _height(block, paper) if flat and block.cards else 0)
    )


def _height(block: Block, paper: PaperLayout) -> float:
    return paper.extent(_without_empty_rows(block).grid).height


def _without_empty_rows(block: Block) -> Block:
    return Block(block.grid._replace(rows=math.ceil(len(block.cards) / block.grid.columns)), block.cards)


def _gap(paper: PaperLayout) -> float:
    return _BLOCK_GAP + paper.gutter
