"""Files for print shops: images at their exact sizes, and PDFs of one face to a page."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pikepdf

from cardgen import codes
from cardgen.diagnostics import Report, counted
from cardgen.export.images import FaceImage, back_files, file_stems, write_images
from cardgen.export.shop_sizes import DPI, SHOPS, Product
from cardgen.impose.canvas import Canvas, PdfWriter, new_pdf
from cardgen.impose.geometry import back_turn, turn_to_fit, upright
from cardgen.model.contours import Rect
from cardgen.model.printed import KINDS, Face, PrintedCard
from cardgen.model.sizes import MM_PER_INCH, Size

PDF_BLEED = MM_PER_INCH / 8
_EXACT = 0.05


def export_shop(cards: Sequence[PrintedCard], folder: Path, report: Report, *, title: str) -> list[Path]:
    """Writes each shop's images, and a PDF each of cards, pieces and boards."""
    cards = [
        replace(card, back=card.back or card.front) if card.cutout.outline.shape == "standee" else card
        for card in cards
        if card.count
    ]
    orders: dict[tuple[str, Product], dict[str, PrintedCard]] = {}
    products: dict[object, list[Product]] = {}
    for stem, card in zip(file_stems(cards), cards, strict=True):
        if (key := (card.cutout.outline.shape, upright(card.front.size))) not in products:
            products[key] = _products(card, report)
        for shop, product in zip(SHOPS, products[key], strict=True):
            orders.setdefault((shop.folder, product), {})[stem] = card
    files = {
        f"{shop}/{product.name}/{name}": image
        for (shop, product), order in orders.items()
        for name, image in _images(order, product).items()
    }
    if not (written := write_images(files, folder, DPI, report)):
        return []
    for kind in KINDS:
        if own := [card for card in cards if card.cutout.kind == kind]:
            written.append(folder / f"{kind}.pdf")
            _write_pdf(own, written[-1], title, report)
    return written


def _products(card: PrintedCard, report: Report) -> list[Product]:
    """What to order from each shop. Where a shop has nothing near, the card's own size stands."""
    outline = card.cutout.outline
    size = upright(outline.size) if outline.shape == "rectangle" else outline
    found = [shop.product_for(outline) for shop in SHOPS]
    for shop, product in zip(SHOPS, found, strict=True):
        if product and product.difference(outline.size) > _EXACT:
            message = (
                f"{shop.title} cuts `{product.name}` at {product.size}. "
                f"Faces of {size} are centred on that, unscaled."
            )
            hint = "For an exact match, give the size as `{:g}x{:g}mm`.".format(*product.size)
            report.note(codes.SHOP_SIZE, message, None, hint)
        elif not product and any(found) and card.cutout.kind == "cards":
            message = (
                f"cardgen has no template of {size} for {shop.title}. Its images are that size plus bleed."
            )
            report.note(codes.SHOP_SIZE, message, None, "Compare them with the shop's template.")
    if not any(found) and card.cutout.kind == "cards":
        sizes = [
            f"`{each.size.width:g}x{each.size.height:g}mm` ({each.name})"
            for each in SHOPS[0].products
            if not each.name.endswith("chit")
        ]
        report.warning(
            codes.SHOP_SIZE,
            f"{size} is not a standard size at The Game Crafter or MakePlayingCards. "
            "The images are that size plus bleed, and will not fit the shops' standard templates.",
            card.span,
            f"The card sizes that cardgen knows are {', '.join(sizes)}.",
        )
    elif not any(found):
        message = f"Some {card.cutout.kind} match nothing that cardgen knows the shops to cut."
        report.note(codes.SHOP_SIZE, message, None, "Their images are their own size plus bleed.")
    return [product or shop.custom_product(outline) for shop, product in zip(SHOPS, found, strict=True)]


def _turns(card: PrintedCard, place: Size) -> tuple[int, int]:
    """The turns of the front and the back that fit them to a place."""
    front = card.front.size
    turn = turn_to_fit(front, place)
    return turn, back_turn(turn, front, card.back.size if card.back else front)


def _images(order: dict[str, PrintedCard], product: Product) -> dict[str, FaceImage]:
    fronts, backs = {}, []
    for stem, card in order.items():
        front, back = _turns(card, product.size)
        copies = f"-x{card.count}" if card.count > 1 else ""
        fronts[f"{stem}{copies}.png"] = FaceImage(card.front, front, product.area, product.pixels)
        backs.append(FaceImage(card.back, back, product.area, product.pixels) if card.back else None)
    return fronts | back_files(list(order), backs)


def _write_pdf(cards: Sequence[PrintedCard], path: Path, title: str, report: Report) -> None:
    """Writes every copy's front and, if any card of its deck has one, its back. Such decks come first."""
    two_sided = {card.deck for card in cards if card.back}
    if backless := sum(not card.back for card in cards if card.deck in two_sided):
        message = (
            f"The shop files have no back for {counted(backless, 'card')}; the PDF has blank pages there."
        )
        hint = "A `back` at the top of the game serves every card without one."
        report.note(codes.NO_BACKS, message, None, hint)
    with new_pdf() as writer:
        for card in sorted(cards, key=lambda card: card.deck not in two_sided):
            faces = (card.front, card.back) if card.deck in two_sided else (card.front,)
            # Shops take cards with the long side down.
            size = upright(card.front.size) if card.cutout.kind == "cards" else card.front.size
            pages = [
                _page(writer, face, turn, size) for face, turn in zip(faces, _turns(card, size), strict=False)
            ]
            for page in pages * card.count:
                writer.add(page)
        mixed = bool(two_sided) and any(card.deck not in two_sided for card in cards)
        writer.save(path, title, "long" if two_sided else None, preset=not mixed)


def _page(writer: PdfWriter, face: Face | None, turn: int, size: Size) -> pikepdf.Dictionary:
    trim = Rect.at(PDF_BLEED, PDF_BLEED, size)
    bleed = trim.grown(PDF_BLEED, PDF_BLEED)
    canvas = Canvas(writer, bleed.size)
    if face:
        canvas.face(face, trim, turn)
    return writer.page(canvas, TrimBox=trim, BleedBox=bleed)
