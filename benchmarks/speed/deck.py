"""The deck that every tool prints."""

import csv
import random
from pathlib import Path

from PIL import Image

_WORDS = (
    "ship harbour toll cargo crew storm draw discard pay gain each player may must turn round card coin "
    "before after unless until another reveal choose move space port the a of to and if then your"
)


def write_deck(
    path: Path, cards: int, words: tuple[int, int] = (25, 60), copies: int = 1, photographs: bool = False
) -> Path:
    """Distinct cards, each with one bold phrase. The same arguments give the same file."""
    chance, vocabulary = random.Random(cards), _WORDS.split()
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file)
        rows.writerow(["id", "title", "cost", "text", *["count"] * (copies > 1), *["art"] * photographs])
        for number in range(1, cards + 1):
            text = chance.choices(vocabulary, k=chance.randint(*words))
            bold = chance.randrange(1, len(text) - 2)
            text[bold], text[bold + 1] = f"**{text[bold]}", f"{text[bold + 1]}**"
            title = " ".join(chance.choices(vocabulary[:6], k=2)).title()
            row = [f"c{number}", f"{title} {number}", chance.randint(0, 9), " ".join(text).capitalize() + "."]
            art = [_write_photograph(path.parent, number)] if photographs else []
            rows.writerow([*row, *[copies] * (copies > 1), *art])
    return path


def write_counters(path: Path, counters: int, copies: int = 1) -> None:
    """Distinct wargame counters, each with a name, a symbol and three factors."""
    chance = random.Random(counters)
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file)
        rows.writerow(["title", "type", "side", "attack", "defence", "move", "count"])
        for number in range(1, counters + 1):
            kind, side = chance.choice(("infantry", "armour", "artillery")), chance.choice(("red", "blue"))
            rows.writerow([number, kind, side, *chance.choices(range(1, 10), k=3), copies])


def _write_photograph(folder: Path, number: int) -> str:
    """Writes a distinct JPEG of 3 megapixels, with soft shapes and grain as a photograph has."""
    path = folder / f"photograph-{number}.jpg"
    if not path.exists():
        chance = random.Random(number)
        shapes, grain = (
            Image.frombytes("RGB", size, chance.randbytes(3 * size[0] * size[1]))
            for size in ((12, 9), (500, 375))
        )
        Image.blend(shapes.resize(grain.size, Image.Resampling.BICUBIC), grain, 0.15).resize(
            (2000, 1500)
        ).save(path, quality=85)
    return path.name


def edit_one_card(path: Path) -> None:
    """Every call gives the middle card a text that it never had."""
    lines = path.read_text("utf-8").split("\n")
    lines[len(lines) // 2] += " Go."
    path.write_text("\n".join(lines), "utf-8")
