"""Renders faces as images, and names their files."""

import io
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import pypdfium2
from PIL import Image, ImageDraw

from cardgen import codes, limits
from cardgen.diagnostics import Report
from cardgen.impose.canvas import Canvas, new_pdf
from cardgen.model.contours import Rect
from cardgen.model.ids import make_id
from cardgen.model.outlines import Outline
from cardgen.model.printed import Face, PrintedCard
from cardgen.model.sizes import MM_PER_INCH, Size

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]")
_SMOOTHED_PIXELS = 4_000_000
_NAME_LETTERS = 48  # At four bytes each, with a suffix, within a file system's 255.


class FaceImage(NamedTuple):
    """An image to render: a face, turned `turn` degrees clockwise, in the middle of `area`.

    With `cut`, what lies outside that outline is transparent.
    """

    face: Face
    turn: int
    area: Size
    pixels: tuple[int, int]
    cut: Outline | None = None


def pixels_of(size: Size, dpi: float) -> tuple[int, int]:
    width, height = (max(1, round(side / MM_PER_INCH * dpi)) for side in size)
    return width, height


def safe_name(text: str, otherwise: str) -> str:
    """Makes a file name from any text. It has no dots or hyphens, which are left for suffixes."""
    name = make_id(text)[:_NAME_LETTERS] or otherwise
    return f"{name}_" if _WINDOWS_DEVICE.fullmatch(name) else name


def file_stems(cards: Sequence[PrintedCard]) -> list[str]:
    """Gives each card a different file name. `back` is kept for a shared back."""
    taken, stems = {"back": 1}, []
    for card in cards:
        name = safe_name(card.id, "card") + (f"-part{card.part}" if card.part > 1 else "")
        taken[name] = taken.get(name, 0) + 1
        stems.append(name if taken[name] == 1 else f"{name}-{taken[name]}")
    return stems


def back_files(stems: Sequence[str], backs: Sequence[FaceImage | None]) -> dict[str, FaceImage]:
    """Names the backs: one `back.png` if all cards share it, else a file for each card that has one."""
    if len(backs) > 1 and backs[0] and len(set(backs)) == 1:
        return {"back.png": backs[0]}
    return {f"{stem}-back.png": back for stem, back in zip(stems, backs, strict=True) if back}


def write_images(files: Mapping[str, FaceImage], folder: Path, dpi: float, report: Report) -> list[Path]:
    """Write each picture as a PNG file, or report that one is too large and write none."""
    names: dict[FaceImage, list[str]] = {}
    for name, picture in files.items():
        names.setdefault(picture, []).append(name)
        if math.prod(picture.pixels) > limits.IMAGE_PIXELS:
            message = (
                f"A card of {picture.face.size} at {dpi:g} dpi is larger than the limit of "
                f"{limits.IMAGE_PIXELS:,} pixels."
            )
            report.error(codes.OVER_LIMIT, message, None, "Use a lower `--dpi` or a smaller `--size`.")
            return []
    for same, image in zip(names.values(), render(list(names)), strict=True):
        encoded = io.BytesIO()
        image.save(encoded, "PNG", dpi=(dpi, dpi))
        for name in same:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(encoded.getvalue())
    return [folder / name for name in files]


def render(pictures: Sequence[FaceImage]) -> Iterator[Image.Image]:
    """Renders each image at exactly its size in pixels, one at a time."""
    if not pictures:
        return
    pages = io.BytesIO()
    with new_pdf() as writer:
        for picture in pictures:
            area = _inked(picture).area
            size = _turned(picture)
            canvas = Canvas(writer, area)
            trim = Rect.at((area.width - size.width) / 2, (area.height - size.height) / 2, size)
            canvas.face(picture.face, trim, picture.turn)
            writer.add(writer.page(canvas))
        writer.finish()
        writer.pdf.save(pages, compress_streams=False)
    with pypdfium2.PdfDocument(pages.getvalue()) as pdf:
        for number, picture in enumerate(pictures):
            image = _extend_edges(_rasterise(pdf[number], *_inked(picture).pixels), *picture.pixels)
            if picture.cut:
                image.putalpha(_mask(picture, picture.cut))
            yield image


def _mask(picture: FaceImage, outline: Outline) -> Image.Image:
    """White inside the outline and black outside. It is drawn large and reduced, which smooths its edge."""
    size, area, (width, height) = _turned(picture), picture.area, picture.pixels
    frame = Rect.at((area.width - size.width) / 2, (area.height - size.height) / 2, size)
    finer = 3 if width * height < _SMOOTHED_PIXELS else 1
    across, down = finer * width / area.width, finer * height / area.height
    mask = Image.new("L", (finer * width, finer * height))
    points = outline.cut.placed(frame, picture.turn).points()
    ImageDraw.Draw(mask).polygon([(x * across, y * down) for x, y in points], 255)
    return mask.reduce(finer)


def _turned(picture: FaceImage) -> Size:
    return picture.face.size.turned() if picture.turn % 180 else picture.face.size


def _inked(picture: FaceImage) -> FaceImage:
    """The part of the picture that the face and its bleed cover."""
    lengths, counts = [], []
    for side, length, count in zip(_turned(picture), picture.area, picture.pixels, strict=True):
        bare = max(0, math.ceil((length - side - 2 * picture.face.bleed) / 2 * count / length - 0.01))
        counts.append(count - 2 * bare)
        lengths.append(length * counts[-1] / count)
    return picture._replace(area=Size(*lengths), pixels=(counts[0], counts[1]))


def _rasterise(page: pypdfium2.PdfPage, width: int, height: int) -> Image.Image:
    # `page.render` takes a scale and rounds up, which can add a row of pixels.
    bitmap = pypdfium2.PdfBitmap.new_native(width, height, pypdfium2.raw.FPDFBitmap_BGR)
    bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
    pypdfium2.raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, 0)
    image: Image.Image = bitmap.to_pil().convert("RGB")
    bitmap.close()
    page.close()
    return image


def _extend_edges(image: Image.Image, width: int, height: int) -> Image.Image:
    """Repeat the outermost pixels up to that size, where a shop wants a little more bleed than there is."""
    if image.size == (width, height):
        return image
    x, y = (width - image.width) // 2, (height - image.height) // 2
    spread = Image.new("RGB", (width, height))
    spread.paste(image, (x, y))
    for step in range(x):
        spread.paste(image.crop((0, 0, 1, image.height)), (step, y))
        spread.paste(image.crop((image.width - 1, 0, image.width, image.height)), (width - 1 - step, y))
    for step in range(y):
        spread.paste(spread.crop((0, y, width, y + 1)), (0, step))
        spread.paste(spread.crop((0, height - y - 1, width, height - y)), (0, height - 1 - step))
    return spread
