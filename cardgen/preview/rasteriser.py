"""Turns faces and pages into PNG images. PDFium is not thread-safe, so one thread makes them all."""

import io
import math
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pypdfium2
from PIL import Image

from cardgen.export.images import FaceImage, render
from cardgen.model.printed import Face
from cardgen.model.sizes import Size

_MOST_PIXELS = 16_000_000


class Rasteriser:
    """Makes images on its own thread. An image is `width` pixels wide, unless it would be huge."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)

    def __enter__(self) -> "Rasteriser":
        return self

    def __exit__(self, *_: object) -> None:
        self._thread.shutdown(cancel_futures=True)

    def face(self, face: Face, width: int) -> Future[bytes]:
        """Draws a face with its bleed."""
        return self._thread.submit(_face, face, width)

    def page(self, file: Path, index: int, width: int) -> Future[bytes]:
        return self._thread.submit(_page, file, index, width)


def _face(face: Face, width: int) -> bytes:
    area = Size(*(side + 2 * face.bleed for side in face.size))
    [image] = render([FaceImage(face, 0, area, _pixels(area, width))])
    return _png(image)


def _page(file: Path, index: int, width: int) -> bytes:
    with pypdfium2.PdfDocument(file) as pdf, closing(pdf[index]) as page:
        size = Size(*page.get_size())
        with closing(page.render(_pixels(size, width)[0] / size.width)) as bitmap:
            return _png(bitmap.to_pil())


def _pixels(size: Size, width: int) -> tuple[int, int]:
    scale = min(width / size.width, math.sqrt(_MOST_PIXELS / math.prod(size)))
    return max(1, round(size.width * scale)), max(1, round(size.height * scale))


def _png(image: Image.Image) -> bytes:
    encoded = io.BytesIO()
    image.save(encoded, "PNG", compress_level=1)
    return encoded.getvalue()
