"""Tabletop Simulator: images of the faces, and a saved object with the decks, pieces and boards."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from PIL import ImageOps

from cardgen.export.images import FaceImage, render, safe_name
from cardgen.export.piles import Pile, fitted_pixels, grids_of
from cardgen.impose.geometry import back_turn, is_wide
from cardgen.model.outlines import Outline, Shape
from cardgen.model.printed import Face, PrintedCard
from cardgen.model.sizes import CARD_SIZES, Size

# The simulator reads these in a name as formatting.
_MARKUP = re.compile(r"\[(?=(?:/?(?:[biusc]|su[bp]|url[^\[\]]*)|[0-9a-f]{2,8}|-)\])", re.IGNORECASE)
_MM_PER_UNIT = 28.8  # at which a poker card has the scale 1
_TILE_TYPES: dict[Shape, int] = {"square": 0, "hex": 1, "hex_flat": 1, "circle": 2, "rounded": 3}
_ROUNDED_TILE = 3
_LEAST_CARD = 40.0  # a rounded face narrower than this is a tile
_THICKNESS = 0.1
_STACK = 25  # copies of a piece, before the next stack begins
_TOKEN_BORDER = 4  # transparent pixels, which help the simulator to find the outline

Json = dict[str, Any]


def export_tts(piles: Sequence[Pile], folder: Path, *, title: str, base_url: str) -> list[Path]:
    """Writes the images and the saved object. The simulator will load the images from `base_url`."""
    folder.mkdir(parents=True, exist_ok=True)
    name = safe_name(title, "deck")
    images = _Images(folder, name, base_url)
    objects, x = list[Json](), 0.0
    for pile in piles:
        cutout, step = pile.cards[0].cutout, 0.5 + max(pile.size) / _MM_PER_UNIT
        is_large = cutout.outline.shape == "rounded" and min(pile.size) >= _LEAST_CARD
        x += step / 2 * bool(objects)
        if not cutout.tile and (cutout.kind == "cards" or is_large):
            objects.append(_deck(pile, images, x))
        else:
            objects += _pieces(pile, images, x, step)
        x += step / 2
    saved = folder / f"{name}.json"
    saved.write_text(json.dumps({"SaveName": title, "ObjectStates": objects}) + "\n", encoding="utf-8")
    return [*images.files, saved]


class _Images:
    """Names the image files, with one series of numbers through the whole game, and gives their addresses."""

    def __init__(self, folder: Path, name: str, base_url: str) -> None:
        self._folder, self._name, self._base_url = folder, name, base_url.removesuffix("/")
        self._single: dict[FaceImage, str] = {}
        self.number = 0
        self.files: list[Path] = []

    def new_file(self, kind: str) -> tuple[Path, str]:
        """A file for the present number, and its address."""
        path = self._folder / f"{self._name}-{self.number}-{kind}.png"
        self.files.append(path)
        return path, f"{self._base_url}/{quote(path.name)}" if self._base_url else quote(path.name)

    def of_piece(self, face: Face, outline: Outline, turn: int, kind: str) -> str:
        """Writes one face of a piece, once, and returns its address."""
        area = face.size.turned() if turn % 180 else face.size
        if kind == "tile" and outline.shape in ("hex", "hex_flat"):
            area = Size(max(area), max(area))
        wanted = FaceImage(face, turn, area, fitted_pixels(area), outline if kind == "token" else None)
        if wanted not in self._single:
            self.number += 1
            path, self._single[wanted] = self.new_file(kind)
            [image] = render([wanted])
            if kind == "figure":  # without the foot
                image = image.crop(
                    (0, 0, image.width, round(image.height * outline.body.height / area.height))
                )
            (ImageOps.expand(image, _TOKEN_BORDER) if kind == "token" else image).save(path)
        return self._single[wanted]


def _deck(pile: Pile, images: _Images, x: float) -> Json:
    transform = _transform(x, 1, 0, pile.size.height / CARD_SIZES["poker"].height) | {
        "rotZ": 180
    }  # face down
    entries: Json = {}
    copies: list[Json] = []
    for grid in grids_of(pile, least_side=2):
        images.number += 1
        (fronts, face_url), (backs, back_url) = images.new_file("fronts"), images.new_file("backs")
        grid.write_fronts(fronts)
        grid.write_backs(backs)
        entries[str(images.number)] = {
            "FaceURL": face_url,
            "BackURL": back_url,
            "NumWidth": grid.columns,
            "NumHeight": grid.rows,
            "BackIsHidden": True,  # Else the last slot is taken for the hidden face.
            "UniqueBack": not grid.has_one_back,
            "Type": 0,
        }
        for slot, card in enumerate(grid.cards):
            copy = {
                "Name": "Card",
                "Nickname": _as_text(card.title),
                "CardID": 100 * images.number + slot,
                "SidewaysCard": is_wide(card.front.size) != is_wide(pile.size),
                "Transform": transform,
            }
            copies += [copy] * card.count
    if len(copies) == 1:  # The simulator has no deck of one card.
        return {**copies[0], "CustomDeck": entries}
    return {
        "Name": "DeckCustom",
        "Nickname": _as_text(pile.title),
        "Transform": transform,
        "DeckIDs": [copy["CardID"] for copy in copies],
        "CustomDeck": entries,
        "ContainedObjects": copies,
    }


def _pieces(pile: Pile, images: _Images, x: float, step: float) -> Iterator[Json]:
    """Every copy of each piece, in a row of stacks. Standees and boards do not stack."""
    stack = -1
    for card in pile.cards:
        piece, scale = _piece(card, images)
        height = _STACK if piece["Name"] in ("Custom_Tile", "Custom_Token") else 1
        for copy in range(card.count):
            stack += copy % height == 0
            transform = _transform(x, 1 + copy % height * 1.5 * _THICKNESS, -stack * step, scale)
            placed = {**piece, "Nickname": _as_text(card.title), "Description": _as_text(pile.title)}
            placed["Transform"] = transform
            if "States" in piece:
                placed["States"] = {"2": {**placed, "States": {}, **piece["States"]["2"]}}
            yield placed


def _piece(card: PrintedCard, images: _Images) -> tuple[Json, float]:
    """The kind of object that suits a piece, with its images; and its scale."""
    outline, size = card.cutout.outline, card.front.size

    def urls(kind: str, turn: int = 0) -> Json:
        front = images.of_piece(card.front, outline, turn, kind)
        back = card.back and images.of_piece(
            card.back, outline.from_behind(), back_turn(turn, size, size), kind
        )
        return {"ImageURL": front, "ImageSecondaryURL": back or front}

    if card.cutout.tile and not card.back:
        image = urls("board") | {"ImageSecondaryURL": "", "WidthScale": round(size.width / size.height, 4)}
        return {"Name": "Custom_Board", "Locked": True, "CustomImage": image}, size.height / _MM_PER_UNIT / 18
    if outline.shape == "standee":
        return {"Name": "Figurine_Custom", "CustomImage": urls("figure")}, size.height / _MM_PER_UNIT / 2
    if card.cutout.tile or outline.shape in _TILE_TYPES:
        kind = _TILE_TYPES.get(outline.shape, 0) or (_ROUNDED_TILE if outline.corners else 0)
        tile = {"Type": kind, "Thickness": _THICKNESS, "Stackable": False, "Stretch": True}
        image = urls("tile", 270 if outline.shape == "hex" else 0) | {"CustomTile": tile}
        depth = max(size) if kind == 1 else size.height
        return {"Name": "Custom_Tile", "CustomImage": image}, depth / _MM_PER_UNIT / 2
    # A token is cut out along its image's transparency. It has one image, so a back is a second state.
    token = {"CustomToken": {"Thickness": _THICKNESS, "MergeDistancePixels": 10, "Stackable": False}}
    front, back = ({"ImageURL": url, "ImageSecondaryURL": "", **token} for url in urls("token").values())
    states = {"States": {"2": {"CustomImage": back}}} if card.back else {}
    return {"Name": "Custom_Token", "CustomImage": front, **states}, max(size) / _MM_PER_UNIT / 4


def _transform(x: float, y: float, z: float, scale: float) -> Json:
    place = {"posX": round(x, 2), "posY": round(y, 2), "posZ": round(z, 2), "rotX": 0, "rotY": 180, "rotZ": 0}
    return {**place, "scaleX": round(scale, 3), "scaleY": 1, "scaleZ": round(scale, 3)}


def _as_text(name: str) -> str:
    return _MARKUP.sub("[\N{ZERO WIDTH SPACE}", name)
