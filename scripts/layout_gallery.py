"""Remakes the pictures of docs/layouts.md from real output. Usage: layout_gallery.py [FOLDER [FLAG...]]

It paints some landscapes as art, prints docs/gallery/game.yaml, and lays each deck's cards in a row.
The flags are those of `cardgen export`, such as `--ink low`.
"""

import math
import random
import shutil
import subprocess
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

import yaml
from PIL import Image, ImageColor, ImageDraw

from cardgen.model.ids import make_id

GALLERY = Path(__file__).parents[1] / "docs" / "gallery"
# Each scene's sky from top to bottom, its sun, its nearest ridge, and how jagged its ridges are.
SCENES = {
    "dusk": ("#2b2d6e", "#f7a35c", "#ffe9b0", "#1a1b3d", 0.5),
    "forest": ("#7fbfd0", "#f3f0cf", "#ffffff", "#143d2e", 0.62),
    "dunes": ("#e8733b", "#ffe2a0", "#fff6dc", "#6e2a18", 0.3),
    "night": ("#0b1433", "#5379ad", "#f2f4ff", "#0a1226", 0.58),
}
ART, RIDGES = (1100, 1100), 5
HEIGHT, GAP, GROUND = 440, 18, "#e9e6df"


def mixed(first: str, second: str, share: float) -> tuple[int, ...]:
    pairs = zip(ImageColor.getrgb(first), ImageColor.getrgb(second), strict=True)
    return tuple(round(a + (b - a) * share) for a, b in pairs)


def ridge(chance: random.Random, jagged: float) -> list[float]:
    """Returns heights about 0, by displacing midpoints."""
    heights, reach = [chance.uniform(-1, 1) for _ in range(4)], 1.0
    for _ in range(6):
        reach *= jagged
        middles = [(a + b) / 2 + chance.uniform(-reach, reach) for a, b in pairwise(heights)]
        heights = [*(height for pair in zip(heights, middles, strict=False) for height in pair), heights[-1]]
    return heights


def landscape(name: str) -> Image.Image:
    top, horizon, sun, near, jagged = SCENES[name]
    (width, height), chance = ART, random.Random(name)
    image = Image.new("RGB", ART)
    draw = ImageDraw.Draw(image)
    for y in range(height):
        draw.line((0, y, width, y), mixed(top, horizon, min(y / height / 0.55, 1) ** 1.5))
    draw.circle((width * chance.uniform(0.35, 0.65), height * 0.36), 85, sun)
    for number in range(1, RIDGES + 1):
        heights, level = ridge(chance, jagged), height * (0.38 + 0.075 * number)
        line = [(width * x / (len(heights) - 1), level + 60 * each) for x, each in enumerate(heights)]
        draw.polygon(
            [*line, (width, height), (0, height)], mixed(horizon, near, math.pow(number / RIDGES, 0.8))
        )
    return image


def row(paths: list[Path]) -> Image.Image:
    cards = [Image.open(path).convert("RGB") for path in paths]
    scale = HEIGHT / max(cards[0].size)
    cards = [
        card.resize((round(card.width * scale), round(card.height * scale)), Image.Resampling.LANCZOS)
        for card in cards
    ]
    image = Image.new(
        "RGB", (sum(card.width + GAP for card in cards) + GAP, cards[0].height + 2 * GAP), GROUND
    )
    left = GAP
    for card in cards:
        mask = Image.new("L", (card.width * 4, card.height * 4))
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), 56, 255)
        image.paste(card, (left, GAP), mask.resize(card.size, Image.Resampling.LANCZOS))
        left += card.width + GAP
    return image


def main(output: Path, flags: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        game = Path(scratch, "gallery")
        (game / "art").mkdir(parents=True)
        shutil.copy(GALLERY / "game.yaml", game)
        for name in SCENES:
            landscape(name).save(game / "art" / f"{name}.png", compress_level=1)
        command = [
            sys.executable,
            "-m",
            "cardgen",
            "export",
            str(game),
            "--to",
            "png",
            "-o",
            scratch + "/out",
        ]
        subprocess.run([*command, *flags], check=True)
        pictures = Path(scratch, "out", "gallery", "png")
        for name, deck in yaml.safe_load((game / "game.yaml").read_text("utf-8"))["decks"].items():
            ids = [card.get("id") or make_id(card["title"]) for card in deck["cards"]]
            picture = row([pictures / f"{id_}.png" for id_ in (*ids, f"{ids[0]}-back")])
            picture.save(output / f"{name}.jpg", quality=88, subsampling=0, optimize=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else GALLERY, sys.argv[2:])
