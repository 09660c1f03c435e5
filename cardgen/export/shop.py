"""Files for print shops: images at their exact sizes, and a PDF of one face to a page."""

from collections.abc import Sequence
from pathlib import Path

import pikepdf

from cardgen import codes
from cardgen.diagnostics import Report, counted
from cardgen.export.images import FaceImage, back_files, file_stems, pixels_of, write_images
from cardgen.impose.canvas import Canvas, PdfWriter, new_pdf
from cardgen.impose.geometry import back_turn, turn_to_fit, upright
from cardgen.impose.sheet_checks import backs_fit
from cardgen.model.contours import Rect
from cardgen.model.printed import Face, PrintedCard
from cardgen.model.sizes import MM_PER_INCH, Size

_DPI = 300
_PDF_BLEED = MM_PER_INCH / 8
_SHOP_BLEEDS = {"the-game-crafter": 37.5 / _DPI * MM_PER_INCH, "makeplayingcards": 36 / _DPI * MM_PER_INCH}
_PRODUCT_INCHES = {"poker": (2.5, 3.5), "bridge": (2.25, 3.5), "tarot": (2.75, 4.75), "mini": (1.75, 2.5)}
_PRODUCTS = {name: Size(w * MM_PER_INCH, h * MM_PER_INCH) for name, (w, h) in _PRODUCT_INCHES.items()}
# A shop's cut wanders further than half of this, so a card this near to its size can be ordered as it is.
_NEAR = 1.0


def export_shop(cards: Sequence[PrintedCard], folder: Path, report: Report, *, title: str) -> list[Path]:
    """Writes each shop's images and the PDF. Landscape faces are turned, as shops take cards upright."""
    cards = [card for card in cards if card.count]
    if not cards or not backs_fit((card.item for card in cards), report):
        return []
    orders: dict[tuple[str, Size], dict[str, PrintedCard]] = {}
    for stem, card in zip(file_stems(cards), cards, strict=True):
        orders.setdefault(_product(upright(card.front.size), report), {})[stem] = card
    files: dict[str, FaceImage] = {}
    for shop, bleed in _SHOP_BLEEDS.items():
        for (product, size), order in orders.items():
            pictures = _pictures(order, Size(size.width + 2 * bleed, size.height + 2 * bleed))
            files |= {f"{shop}/{product}/{name}": picture for name, picture in pictures.items()}
    if not (images := write_images(files, folder, _DPI, report)):
        return []
    if 0 < (backless := sum(not card.back for card in cards)) < len(cards):
        message = (
            f"The shop files have no back for {counted(backless, 'card')}; the PDF has blank pages there."
        )
        report.note(
            codes.NO_BACKS, message, None, "A `back` at the top of the game serves every card without one."
        )
    _write_pdf(cards, folder / "cards.pdf", title)
    return [*images, folder / "cards.pdf"]


def _product(card: Size, report: Report) -> tuple[str, Size]:
    """The name and size of the shop's card. A size that matches none stands for itself."""
    for name, size in _PRODUCTS.items():
        if (difference := max(abs(size.width - card.width), abs(size.height - card.height))) <= _NEAR:
            if difference > 0.05:
                message = (
                    f"The shops cut {name} cards at {size}. Cards of {card} are centred on that, unscaled."
                )
                report.note(
                    codes.SHOP_SIZE, message, None, f"For an exact match, use `--size {_inches(name)}`."
                )
            return name, size
    report.warning(
        codes.SHOP_SIZE,
        f"{card} is not a standard size at The Game Crafter or MakePlayingCards. "
        "The images are that size plus bleed, and will not fit the shops' standard templates.",
        None,
        "Use `--size` with " + ", ".join(f"`{_inches(name)}` ({name})" for name in _PRODUCTS) + ".",
    )
    return f"{card.width:g}x{card.height:g}mm", card


def _inches(product: str) -> str:
    return "{}x{}in".format(*_PRODUCT_INCHES[product])


def _upright_turns(card: PrintedCard) -> tuple[int, int]:
    """The turns of the front and the back."""
    front = card.front.size
    turn = turn_to_fit(front, upright(front))
    return turn, back_turn(turn, front, card.back.size if card.back else front)


def _pictures(order: dict[str, PrintedCard], area: Size) -> dict[str, FaceImage]:
    fronts, backs, pixels = {}, [], pixels_of(area, _DPI)
    for stem, card in order.items():
        front, back = _upright_turns(card)
        copies = f"-x{card.count}" if card.count > 1 else ""
        fronts[f"{stem}{copies}.png"] = FaceImage(card.front, front, area, pixels)
        backs.append(FaceImage(card.back, back, area, pixels) if card.back else None)
    return fronts | back_files(list(order), backs)


def _write_pdf(cards: Sequence[PrintedCard], path: Path, title: str) -> None:
    """Every copy's front and, if any card has one, its back."""
    two_sided = any(card.back for card in cards)
    with new_pdf() as writer:
        for card in cards:
            faces = (card.front, card.back) if two_sided else (card.front,)
            size = upright(card.front.size)
            pages = [
                _page(writer, face, turn, size)
                for face, turn in zip(faces, _upright_turns(card), strict=False)
            ]
            for page in pages * card.count:
                writer.add(page)
        writer.save(path, title, "long" if two_sided else None)


def _page(writer: PdfWriter, face: Face | None, turn: int, size: Size) -> pikepdf.Dictionary:
    trim = Rect.at(_PDF_BLEED, _PDF_BLEED, size)
    bleed = trim.grown(_PDF_BLEED, _PDF_BLEED)
    canvas = Canvas(writer, Size(bleed.width, bleed.height))
    if face:
        canvas.face(face, trim, turn)
    return writer.page(canvas, TrimBox=trim, BleedBox=bleed)
