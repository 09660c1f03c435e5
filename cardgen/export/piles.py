"""Sorts cards into the piles of a virtual table, and renders a pile as gapless grids of faces."""

import math
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from cardgen.export.images import FaceImage, pixels_of, render
from cardgen.impose.geometry import back_turn, is_wide, turn_to_fit, upright
from cardgen.model.ids import title_from
from cardgen.model.printed import PrintedCard
from cardgen.model.sizes import Size

MOST_PIXELS = 4096  # along either side of an image
_COLUMNS, _ROWS = 10, 7
_DPI = 300
_PLAIN_BACK = (90, 96, 104)


class Pile(NamedTuple):
    """Cards or pieces of one deck, shape and size."""

    title: str
    cards: list[PrintedCard]

    @property
    def size(self) -> Size:
        """The way round that its cards lie in a grid: upright, unless all are landscape."""
        size = upright(self.cards[0].front.size)
        return size.turned() if all(is_wide(card.front.size) for card in self.cards) else size


class FaceGrid(NamedTuple):
    """Up to 70 cards of a pile, with their faces in reading order. `backs` has None for a card without."""

    cards: Sequence[PrintedCard]
    columns: int
    rows: int
    fronts: list[FaceImage]
    backs: list[FaceImage | None]

    @property
    def has_one_back(self) -> bool:
        return len(set(self.backs)) == 1

    def write_fronts(self, path: Path) -> None:
        self._write(path, self.fronts, self.columns, self.rows)

    def write_backs(self, path: Path) -> None:
        """Writes the one back that all share, or else a grid that matches the fronts."""
        if self.has_one_back:
            self._write(path, self.backs[:1], 1, 1)
        else:
            self._write(path, self.backs, self.columns, self.rows)

    def _write(self, path: Path, faces: Sequence[FaceImage | None], columns: int, rows: int) -> None:
        (width, height), shaped = self.fronts[0].pixels, any(face.cut for face in self.fronts)
        size = columns * width, rows * height
        sheet = Image.new("RGBA", size) if shaped else Image.new("RGB", size, _PLAIN_BACK)
        filled = {slot: face for slot, face in enumerate(faces) if face}
        for slot, image in zip(filled, render(list(filled.values())), strict=True):
            sheet.paste(image, (slot % columns * width, slot // columns * height))
        sheet.save(path)


def piles_of(cards: Sequence[PrintedCard], title: str, deck_titles: Mapping[str, str]) -> list[Pile]:
    """Makes a pile of each deck, and of each size in it.

    Cards in no deck make a pile for each file, if each file has one back and the backs differ.
    """
    backs: dict[str, set[str]] = {}
    for card in cards:
        if not card.deck:
            backs.setdefault(card.span.file if card.span else "", set()).add(card.look[1])
    by_back = all(len(own) == 1 for own in backs.values()) and len(set[str]().union(*backs.values())) > 1
    piles: dict[object, Pile] = {}
    for card in cards:
        name, source = deck_titles.get(card.deck, title), ""
        if by_back and not card.deck:
            name, source = title_from(Path(card.span.file).stem) if card.span else title, card.look[1]
        key = card.deck, source, card.cutout.tile, card.cutout.outline.shape, upright(card.front.size)
        piles.setdefault(key, Pile(name, [])).cards.append(card)
    return list(piles.values())


def grids_of(pile: Pile, *, least_side: int = 1, cut_out: bool = False) -> Iterator[FaceGrid]:
    """Divides a pile into grids of at least `least_side` columns and rows.

    With `cut_out`, what lies outside a piece's outline is transparent.
    """
    size = pile.size
    for start in range(0, len(pile.cards), _COLUMNS * _ROWS):
        cards = pile.cards[start : start + _COLUMNS * _ROWS]
        columns, rows = _best_grid(len(cards), size, least_side)
        pixels = fitted_pixels(size, columns, rows)
        fronts, backs = [], list[FaceImage | None]()
        for card in cards:
            turn, outline = turn_to_fit(card.front.size, size), card.cutout.outline
            shaped = cut_out and not outline.is_plain
            fronts.append(FaceImage(card.front, turn, size, pixels, outline if shaped else None))
            backs.append(
                FaceImage(
                    card.back,
                    back_turn(turn, card.front.size, card.back.size),
                    size,
                    pixels,
                    outline.from_behind() if shaped else None,
                )
                if card.back
                else None
            )
        yield FaceGrid(cards, columns, rows, fronts, backs)


def fitted_pixels(size: Size, columns: int = 1, rows: int = 1) -> tuple[int, int]:
    """The pixels of one face at 300 dpi, or fewer if a grid of them would be too large."""
    width, height = pixels_of(size, _DPI)
    scale = min(1, MOST_PIXELS // columns / width, MOST_PIXELS // rows / height)
    return max(1, round(width * scale)), max(1, round(height * scale))


def _best_grid(count: int, size: Size, least: int) -> tuple[int, int]:
    """The columns and rows that give the sharpest cards, then the fewest slots."""
    grids = [(columns, max(least, math.ceil(count / columns))) for columns in range(least, _COLUMNS + 1)]
    return min(
        (grid for grid in grids if grid[1] <= _ROWS),
        key=lambda grid: (-math.prod(fitted_pixels(size, *grid)), math.prod(grid), abs(grid[0] - grid[1])),
    )
