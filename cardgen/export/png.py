"""Each face as a PNG file, trimmed to the card's outline."""

from collections.abc import Sequence
from pathlib import Path

from cardgen import codes
from cardgen.diagnostics import Report
from cardgen.export.images import FaceImage, back_files, file_stems, pixels_of, write_images
from cardgen.model.outlines import Outline
from cardgen.model.printed import Face, PrintedCard

_LOWEST_DPI, _HIGHEST_DPI = 10, 2400


def export_png(cards: Sequence[PrintedCard], folder: Path, report: Report, *, dpi: float) -> list[Path]:
    """Writes an image of each front and back, named after its card."""
    if not _LOWEST_DPI <= dpi <= _HIGHEST_DPI:
        message = f"A resolution of {dpi} dpi is not between {_LOWEST_DPI} and {_HIGHEST_DPI}."
        report.error(codes.BAD_DPI, message, None, "Use `--dpi 300` for print, or `--dpi 150` for a screen.")
        return []

    def picture(face: Face, outline: Outline) -> FaceImage:
        return FaceImage(face, 0, face.size, pixels_of(face.size, dpi), None if outline.is_plain else outline)

    stems = file_stems(cards)
    files = {
        f"{stem}.png": picture(card.front, card.cutout.outline)
        for stem, card in zip(stems, cards, strict=True)
    }
    files |= back_files(
        stems,
        [picture(card.back, card.cutout.outline.from_behind()) if card.back else None for card in cards],
    )
    return write_images(files, folder, dpi, report)
