"""Makes the README's picture from real output. Usage: readme_picture.py OUTPUT PICTURE"""

import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pypdfium2
from PIL import Image, ImageDraw, ImageFilter

from cardgen.checks.suppressions import SuppressingReport
from cardgen.export.game import ExportOptions, export_game
from cardgen.files import bundled_games
from cardgen.pipeline.load import load_game
from cardgen.pipeline.request import CardSelection, LoadOptions

CARDS = {
    "harbour": ("pilot", "levy"),
    "kremlin": ("card_68", "gorbachev"),
    "twilight_struggle": ("korean_war",),
    "gorbachev": ("coup_procedure",),
}
PAGES = (
    ("harbour/pieces.pdf", 0),
    ("harbour/box.pdf", 0),
    ("kremlin/rules.pdf", 0),
    ("kremlin/rules.pdf", 2),
    ("gorbachev/summary.pdf", 0),
)
WIDTH, GAP, GROUND = 1800, 28, "#e9e6df"


def cards(scratch: Path) -> list[Image.Image]:
    images = []
    for game, ids in CARDS.items():
        report, options = (
            SuppressingReport(),
            ExportOptions(target="png", cards=CardSelection(only=ids), dpi=200),
        )
        export_game(load_game(bundled_games()[game], LoadOptions(), report), scratch, options, report)
        images += [Image.open(scratch / game / "png" / f"{id_}.png").convert("RGB") for id_ in ids]
    return images


def page(path: Path, index: int) -> Image.Image:
    with closing(pypdfium2.PdfDocument(path)) as pdf:
        image: Image.Image = pdf[index].render(scale=2).to_pil().convert("RGB")
        return image


def row(images: list[Image.Image], corner: int) -> Image.Image:
    """All at one height, side by side across the picture."""
    height = round((WIDTH - GAP * (len(images) + 1)) / sum(each.width / each.height for each in images))
    strip, left = Image.new("RGB", (WIDTH, height + GAP), GROUND), GAP
    for image in images:
        size = round(image.width * height / image.height), height
        outline = Image.new("L", image.size)
        ImageDraw.Draw(outline).rounded_rectangle((0, 0, *image.size), corner, fill=255)
        outline = outline.resize(size, Image.Resampling.LANCZOS)
        shadow = Image.new("L", strip.size)
        shadow.paste(90, (left + 1, 10), outline)
        strip.paste("black", mask=shadow.filter(ImageFilter.GaussianBlur(4)))
        strip.paste(image.resize(size, Image.Resampling.LANCZOS), (left, 7), outline)
        left += size[0] + GAP
    return strip


def main(output: Path, path: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        top = row(cards(Path(scratch)), corner=24)
    bottom = row([page(output / name, index) for name, index in PAGES], corner=0)
    picture = Image.new("RGB", (WIDTH, GAP - 7 + top.height + bottom.height), GROUND)
    picture.paste(top, (0, GAP - 7))
    picture.paste(bottom, (0, GAP - 7 + top.height))
    picture.quantize(dither=Image.Dither.NONE, method=Image.Quantize.FASTOCTREE).save(path, optimize=True)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
