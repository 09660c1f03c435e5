"""Prepares art for print: checks that it is whole, turns it upright and reduces it to 300 dpi."""

import io
import math
import re
import struct
import warnings
import zlib
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image, ImageCms, ImageFile, ImageOps

from cardgen import codes, limits
from cardgen.diagnostics import CardgenError, failure
from cardgen.model.sizes import MM_PER_INCH, Size
from cardgen.render.svg_checks import check_drawing

PRINT_DPI = 300
_WORTH_SHRINKING = 0.8  # a smaller gain is not worth the loss of sharpness
_STEPS_TO_HALVE = 6
_FEWEST_PIXELS = 128  # an icon keeps this many, as its edges would blur at 300 dpi
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
_ORIENTATION = 0x0112
_QUARTER_TURNS = (5, 6, 7, 8)
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, LookupError, struct.error, zlib.error)
_SAVE_AGAIN = "Save it again as PNG, JPEG or SVG."


def is_svg(data: bytes) -> bool:
    return data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")


def prepared(name: str, data: bytes, largest: Size) -> bytes:
    """The image, with no more pixels than it needs to cover `largest`. Raises if it is damaged."""
    # WeasyPrint tells Pillow to pad a truncated file without a word.
    lenient, ImageFile.LOAD_TRUNCATED_IMAGES = ImageFile.LOAD_TRUNCATED_IMAGES, False
    try:
        if is_svg(data):
            check_drawing(name, data)
            return data
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_FORMATS) as image,
        ):
            if image.width * image.height > limits.IMAGE_PIXELS:
                raise Image.DecompressionBombError
            return _resampled(image, data, largest)
    except Image.DecompressionBombError:
        message = f"`{name}` has more than the limit of {limits.IMAGE_PIXELS:,} pixels."
        raise failure(codes.OVER_LIMIT, message, None, "Save it smaller.") from None
    except _DAMAGE:
        raise damaged(name) from None
    finally:
        ImageFile.LOAD_TRUNCATED_IMAGES = lenient


def reduced_size(pixels: tuple[int, int], dpi: float) -> Size | None:
    """The size in millimetres to prepare a picture for, if it prints at much more than 300 dpi.

    Sizes come in steps, so that cards which show one picture at nearly the same size share one copy.
    """
    scale = max(PRINT_DPI / dpi, _FEWEST_PIXELS / max(pixels)) if dpi else 1
    scale = 2 ** (math.ceil(math.log2(scale) * _STEPS_TO_HALVE) / _STEPS_TO_HALVE)
    return (
        Size(*(side * scale * MM_PER_INCH / PRINT_DPI for side in pixels))
        if scale < _WORTH_SHRINKING
        else None
    )


def ratio(path: Path) -> float | None:
    """A picture's width over its height, from the file's head alone. `None` if that does not say."""
    try:
        if path.suffix.lower() == ".svg":
            with path.open("rb") as file:
                root = next(ElementTree.iterparse(file, ("start",)))[1]
            sides = root.get("viewBox") or f"{root.get('width')} {root.get('height')}"
            width, height = map(float, re.findall(r"[\d.]+", sides)[-2:])
        else:
            with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as image:
                # Pillow decodes a whole PNG to look for EXIF data that is not in its head.
                turned = "exif" in image.info and image.getexif().get(_ORIENTATION) in _QUARTER_TURNS
                width, height = image.size[::-1] if turned else image.size
        return round(width / height, 4)
    except (*_DAMAGE, ZeroDivisionError, Image.DecompressionBombError):
        return None


def damaged(name: str) -> CardgenError:
    return failure(codes.BAD_IMAGE, f"`{name}` is damaged, cut short or not an image.", None, _SAVE_AGAIN)


def _resampled(image: Image.Image, data: bytes, largest: Size) -> bytes:
    photo = image.format in ("JPEG", "MPO")
    orientation = image.getexif().get(_ORIENTATION, 1)
    width, height = image.size[::-1] if orientation in _QUARTER_TURNS else image.size
    scale = max(largest.width / width, largest.height / height) * PRINT_DPI / MM_PER_INCH
    shrinks = scale < _WORTH_SHRINKING
    if shrinks:
        image.draft(None, (round(image.width * scale), round(image.height * scale)))
    image.load()
    if (
        photo
        and not shrinks
        and orientation == 1
        and image.mode != "CMYK"
        and "icc_profile" not in image.info
    ):
        return data
    ImageOps.exif_transpose(image, in_place=True)
    image = _in_srgb(image)
    if shrinks:
        size = max(1, round(width * scale)), max(1, round(height * scale))
        image = image.resize(size, Image.Resampling.LANCZOS, reducing_gap=2)
    image.info = {}
    saved = io.BytesIO()
    if photo:
        image.save(saved, "JPEG", quality=92, subsampling=0)
    else:
        image.save(saved, "PNG", compress_level=3)
    return saved.getvalue()


def _in_srgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which a plain conversion turns white
        return image.convert("I").point(lambda value: value / 256).convert("L")
    mode = "RGBA" if image.has_transparency_data else "L" if image.mode in ("1", "L") else "RGB"
    if (profile := image.info.get("icc_profile")) and image.mode in ("RGB", "RGBA", "CMYK"):
        try:
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode=mode) or image
        except ImageCms.PyCMSError:
            pass  # a viewer ignores a bad profile too
    return image if image.mode == mode else image.convert(mode)
