"""Faces made without a renderer, and ways to measure the PDFs that they end up in."""

from dataclasses import replace
from typing import NamedTuple

import pdfplumber
import pikepdf
import pypdfium2

from cardgen.model.printed import Cutout, Face, PrintedCard
from cardgen.model.sizes import CARD_SIZES, POINTS_PER_MM

POKER = CARD_SIZES["poker"]
BLEED = 3.2
ORIGIN = (40.0, 900.0)
FRONT, BACK, BLEED_COLOUR, CORNER = (255, 255, 153), (153, 204, 255), (0, 0, 102), (255, 0, 0)


def make_cards(folder, *specs):
    """Each spec is (name, size, count, the back's size or None). Card `a` reads `Fa`, and its back `Ba`.

    A face has a dark bleed and a red square in its top left corner.
    """
    file = folder / "faces.pdf"
    pdf = pikepdf.new()
    font = pdf.make_indirect(
        pikepdf.Dictionary(Type=pikepdf.Name.Font, Subtype=pikepdf.Name.Type1, BaseFont=pikepdf.Name.Courier)
    )

    def fill(colour, *box):
        return " ".join(
            [*(f"{part / 255:.3f}" for part in colour), "rg", *(f"{n:.4f}" for n in box), "re f "]
        )

    def face(label, size, colour):
        width, height = (side * POINTS_PER_MM for side in size)
        page = pdf.add_blank_page(page_size=(width + 80, height + 940))
        page.Resources = pikepdf.Dictionary(Font=pikepdf.Dictionary(F=font))
        page.Contents = pdf.make_stream(
            (
                f"1 0 0 1 {ORIGIN[0]} {ORIGIN[1]} cm "
                + fill(BLEED_COLOUR, -30, -30, width + 60, height + 60)
                + fill(colour, 0, 0, width, height)
                + fill(CORNER, 0, height - 14, 14, 14)
                + f"0 g BT /F 20 Tf {width / 2:.4f} {height / 2:.4f} Td ({label}) Tj ET"
            ).encode()
        )
        return Face(key=label, file=file, page=len(pdf.pages) - 1, origin=ORIGIN, size=size, bleed=BLEED)

    cards = [
        PrintedCard(
            id=name,
            title=name.title(),
            count=count,
            front=face(f"F{name}", size, FRONT),
            back=back and face(f"B{name}", back, BACK),
        )
        for name, size, count, back in specs
    ]
    pdf.save(file)
    return cards


def poker_cards(folder, names, back=POKER):
    return make_cards(folder, *((str(name), POKER, 1, back) for name in names))


def piece_cards(folder, *specs):
    """Each spec is (name, outline, count, whether it has a back)."""
    cards = make_cards(
        folder, *((name, o.size, count, o.size if back else None) for name, o, count, back in specs)
    )
    return [replace(card, own_cutout=Cutout(spec[1])) for card, spec in zip(cards, specs, strict=True)]


class Seen(NamedTuple):
    """A face on a page: its middle in millimetres from the top left, and where its top points."""

    label: str
    x: float
    y: float
    up: tuple[int, int]


class Page(NamedTuple):
    width: float
    height: float
    faces: list[Seen]
    black_lines: list[tuple[float, float, float, float]]
    grey_lines: list[tuple[float, float, float, float]]
    words: str


def read_pages(path):
    with pdfplumber.open(path) as pdf:
        return [_read_page(page) for page in pdf.pages]


def _read_page(page):
    faces = []
    for char in page.chars:
        if char["fontname"] != "Courier":
            continue
        if char["text"] in "FB":
            _, _, c, d, x, y = char["matrix"]
            faces.append(
                Seen("", x / POINTS_PER_MM, (page.height - y) / POINTS_PER_MM, (round(c), -round(d)))
            )
        faces[-1] = faces[-1]._replace(label=faces[-1].label + char["text"])

    def lines(grey):
        found = [line for line in page.lines if line["stroking_color"] in (grey, (grey,))]
        assert all(line["linewidth"] >= 0.25 for line in found)
        return [tuple(line[side] / POINTS_PER_MM for side in ("x0", "top", "x1", "bottom")) for line in found]

    words = "".join(char["text"] for char in page.chars if "PTSans" in char["fontname"])
    return Page(page.width / POINTS_PER_MM, page.height / POINTS_PER_MM, faces, lines(0), lines(0.5), words)


def picture(path, number=0, pixels_per_mm=4):
    with pypdfium2.PdfDocument(path) as pdf:
        return pdf[number].render(scale=pixels_per_mm / POINTS_PER_MM).to_pil().convert("RGB")
