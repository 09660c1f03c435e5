"""Turns RGB colours and images into cyan, magenta, yellow and black ink, by a printer's ICC profile."""

import io
from functools import cache
from pathlib import Path
from typing import Any

from PIL import Image, ImageCms, ImageMath

from cardgen import codes, files
from cardgen.diagnostics import Span, failure

Colour = tuple[float, ...]  # each part from 0 to 1

_BLACK_TEXT = 0.2  # text with no part above this is black
_GREY_TEXT = 0.08  # and text whose parts are this close is grey
_FULL = 255


class Separation:
    """Separates colours for one printing condition. No colour gets more than `max_ink` percent in all."""

    def __init__(self, path: Path, max_ink: int | None) -> None:
        self.profile = files.read_bytes(path)
        self._most = (max_ink or 400) * _FULL // 100
        hint = "Ask your print shop for its CMYK output profile, a file that ends in `.icc`."
        try:
            profile = ImageCms.ImageCmsProfile(io.BytesIO(self.profile))
            if (profile.profile.xcolor_space.strip(), profile.profile.device_class) != ("CMYK", "prtr"):
                message = f"`{path.name}` is not the profile of a CMYK printer."
                raise failure(codes.BAD_PROFILE, message, Span(str(path)), hint)
            self._transform = ImageCms.buildTransform(
                ImageCms.createProfile("sRGB"),
                profile,
                "RGB",
                "CMYK",
                ImageCms.Intent.RELATIVE_COLORIMETRIC,
                flags=ImageCms.Flags.BLACKPOINTCOMPENSATION,
            )
        except (OSError, ValueError, ImageCms.PyCMSError):
            message = f"`{path.name}` cannot be read as an ICC profile."
            raise failure(codes.BAD_PROFILE, message, Span(str(path)), hint) from None
        self.name: str = profile.profile.profile_description or path.stem
        self.version = self.profile[8]
        self.colour = cache(self._colour)

    def _colour(self, rgb: Colour, is_text: bool = False) -> Colour:
        """Greys take black ink alone. So does text that is nearly grey, which would blur in four inks."""
        spread, lightness = max(rgb) - min(rgb), sum(rgb) / 3
        if is_text and max(rgb) <= _BLACK_TEXT and spread <= 1.5 * _GREY_TEXT:
            return 0, 0, 0, 1
        if spread < 0.002 or (is_text and spread <= _GREY_TEXT and lightness < 0.7):
            return 0, 0, 0, round(1 - lightness, 4)
        pixel = Image.new("RGB", (1, 1), tuple(round(min(1, max(0, part)) * _FULL) for part in rgb))
        return tuple(int(part / _FULL * 1e4) / 1e4 for part in self.image(pixel).tobytes())

    def image(self, rgb: Image.Image) -> Image.Image:
        cmyk = ImageCms.applyTransform(rgb.convert("RGB"), self._transform)
        assert cmyk
        return cmyk if most_ink(cmyk) * _FULL / 100 <= self._most else self._limited(cmyk)

    def _limited(self, cmyk: Image.Image) -> Image.Image:
        """Where there is too much ink, takes it from cyan, magenta and yellow in proportion."""
        *colours, black = cmyk.split()
        total, room = _sum(colours), ImageMath.lambda_eval(lambda given: self._most - given["k"], k=black)

        def reduced(given: dict[str, Any]) -> Any:
            kept = given["min"](given["total"], given["room"])
            return given["ink"] * kept / given["max"](given["total"], 1)

        inks = [
            ImageMath.lambda_eval(reduced, ink=ink, total=total, room=room).convert("L") for ink in colours
        ]
        return Image.merge("CMYK", [*inks, black])


def most_ink(cmyk: Image.Image) -> float:
    """The highest total of the four inks at any pixel, in percent."""
    return float(_sum(list(cmyk.split())).getextrema()[1]) * 100 / _FULL


def _sum(bands: list[Image.Image]) -> Any:
    named = {f"band{number}": band for number, band in enumerate(bands)}
    return ImageMath.lambda_eval(lambda given: sum(given[name] for name in named), **named)
