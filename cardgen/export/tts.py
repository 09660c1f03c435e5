"""Tabletop Simulator: sheets of faces, and a saved object with one deck for each card size."""

import json
import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from PIL import Image

from cardgen.diagnostics import Report
from cardgen.export.images import FaceImage, pixels_of, render, safe_name
from cardgen.impose.geometry import back_turn, is_wide, turn_to_fit, upright
from cardgen.impose.sheet_checks import backs_fit
from cardgen.model.printed import PrintedCard
from cardgen.model.sizes import CARD_SIZES, Size

_COLUMNS, _ROWS, _SHEET_PIXELS = 10, 7, 4096
_DPI = 300
_PLAIN_BACK = (90, 96, 104)
# The simulator reads these in a name as formatting.
_MARKUP = re.compile(r"\[(?=(?:/?(?:[biusc]|su[bp]|url[^\[\]]*)|[0-9a-f]{2,8}|-)\])", re.IGNORECASE)

Json = dict[str, Any]


def export_tts(
    cards: Sequence[PrintedCard], folder: Path, report: Report, *, title: str, base_url: str
) -> list[Path]:
    """Writes the images and the saved object. The simulator will load the images from `base_url`."""
    cards = [card for card in cards if card.count]
    if not cards or not backs_fit((card.item for card in cards), report):
        return []
    by_size: dict[Size, list[PrintedCard]] = {}
    for card in cards:
        by_size.setdefault(upright(card.front.size), []).append(card)
    folder.mkdir(parents=True, exist_ok=True)
    name = safe_name(title, "deck")
    sheets = _Sheets(folder, name, base_url)
    decks, position = [], 0.0
    for size, deck in by_size.items():
        lying = size.turned() if all(is_wide(card.front.size) for card in deck) else size
        scale = round(lying.height / CARD_SIZES["poker"].height, 3)
        decks.append(_deck(deck, lying, sheets, title, _transform(position, scale)))
        position += 1 + max(size) / 20
    saved = folder / f"{name}.json"
    saved.write_text(json.dumps({"SaveName": title, "ObjectStates": decks}) + "\n", encoding="utf-8")
    return [*sheets.files, saved]


class _Sheets:
    """Writes the images, and numbers the sheets through all the decks."""

    def __init__(self, folder: Path, name: str, base_url: str) -> None:
        self._folder, self._name, self._base_url = folder, name, base_url.removesuffix("/")
        self._count = 0
        self.files: list[Path] = []

    def add(self, cards: Sequence[PrintedCard], size: Size) -> tuple[int, Json]:
        """The sheet's key, and its entry in `CustomDeck`."""
        self._count += 1
        grid = _grid(len(cards), size)
        pixels = _slot_pixels(size, *grid)
        fronts, backs = [], []
        for card in cards:
            turn = turn_to_fit(card.front.size, size)
            fronts.append(FaceImage(card.front, turn, size, pixels))
            back = card.back
            backs.append(
                FaceImage(back, back_turn(turn, card.front.size, back.size), size, pixels) if back else None
            )
        unique = len(set(backs)) > 1
        return self._count, {
            "FaceURL": self._write("fronts", fronts, grid, pixels),
            "BackURL": self._write(
                "backs", backs if unique else backs[:1], grid if unique else (1, 1), pixels
            ),
            "NumWidth": grid[0],
            "NumHeight": grid[1],
            "BackIsHidden": True,  # Else the last slot is taken for the hidden face.
            "UniqueBack": unique,
            "Type": 0,
        }

    def _write(
        self, side: str, pictures: Sequence[FaceImage | None], grid: tuple[int, int], pixels: tuple[int, int]
    ) -> str:
        (columns, rows), (width, height) = grid, pixels
        sheet = Image.new("RGB", (columns * width, rows * height), _PLAIN_BACK)
        filled = {slot: picture for slot, picture in enumerate(pictures) if picture}
        for slot, image in zip(filled, render(list(filled.values())), strict=True):
            sheet.paste(image, (slot % columns * width, slot // columns * height))
        path = self._folder / f"{self._name}-{self._count}-{side}.png"
        sheet.save(path)
        self.files.append(path)
        return f"{self._base_url}/{quote(path.name)}" if self._base_url else quote(path.name)


def _grid(count: int, size: Size) -> tuple[int, int]:
    """The columns and rows that give the sharpest cards, then the fewest slots. The least is 2 by 2."""
    grids = [(columns, max(2, math.ceil(count / columns))) for columns in range(2, _COLUMNS + 1)]
    return min(
        (grid for grid in grids if grid[1] <= _ROWS),
        key=lambda grid: (-math.prod(_slot_pixels(size, *grid)), math.prod(grid), abs(grid[0] - grid[1])),
    )


def _slot_pixels(size: Size, columns: int, rows: int) -> tuple[int, int]:
    width, height = pixels_of(size, _DPI)
    scale = min(1, _SHEET_PIXELS // columns / width, _SHEET_PIXELS // rows / height)
    return max(1, round(width * scale)), max(1, round(height * scale))


def _deck(cards: Sequence[PrintedCard], size: Size, sheets: _Sheets, title: str, transform: Json) -> Json:
    entries: Json = {}
    copies: list[Json] = []
    for start in range(0, len(cards), _COLUMNS * _ROWS):
        on_sheet = cards[start : start + _COLUMNS * _ROWS]
        key, entry = sheets.add(on_sheet, size)
        entries[str(key)] = entry
        for slot, card in enumerate(on_sheet):
            copy = {
                "Name": "Card",
                "Nickname": _as_text(card.title),
                "CardID": 100 * key + slot,
                "SidewaysCard": is_wide(card.front.size) != is_wide(size),
                "Transform": transform,
            }
            copies += [copy] * card.count
    if len(copies) == 1:  # The simulator has no deck of one card.
        return {**copies[0], "CustomDeck": entries}
    return {
        "Name": "DeckCustom",
        "Nickname": _as_text(title),
        "Transform": transform,
        "DeckIDs": [copy["CardID"] for copy in copies],
        "CustomDeck": entries,
        "ContainedObjects": copies,
    }


def _transform(position: float, scale: float) -> Json:
    """Face down on the table."""
    place = {"posX": round(position, 2), "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180}
    return {**place, "scaleX": scale, "scaleY": 1, "scaleZ": scale}


def _as_text(name: str) -> str:
    return _MARKUP.sub("[\N{ZERO WIDTH SPACE}", name)
