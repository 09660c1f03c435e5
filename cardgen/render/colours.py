"""Reads colours, picks one for each type of card, and derives shades that go with it."""

import colorsys
import re
import zlib
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

Rgb = tuple[float, ...]
NEUTRAL = "#2f4b66"
# All dark enough for white titles.
_BRIGHT = ("#a8362f", "#1f5f9e", "#2e7247", "#6a4396", "#b0560f", "#0f7079", "#9c2f68")
_SOBER = ("#8f6b00", "#3c4296", "#66691c", "#77502f", "#4a545e")
_NAMED = {"red": "#a8362f", "blue": "#1f5f9e", "green": "#2e7247", "purple": "#6a4396", "yellow": "#f0c22e"}
_HEX = re.compile("#?([0-9a-f]{6})|#([0-9a-f]{3})")


def type_colours(types: Iterable[str]) -> dict[str, str]:
    """Gives each type a colour, picked by its name unless an earlier type has that one."""
    chosen: dict[str, str] = {}
    for name in dict.fromkeys(filter(None, types)):
        start = zlib.crc32(name.encode(errors="replace"))
        place = start % len(_BRIGHT)
        taken = set(islice(chosen.values(), 50))
        free = (colour for colour in _BRIGHT[place:] + _BRIGHT[:place] + _SOBER if colour not in taken)
        spare = _hex(colorsys.hls_to_rgb(start % 360 / 360, 0.32, 0.55))
        chosen[name] = _NAMED.get(name) or next(free, spare)
    return chosen


def is_code(text: str) -> bool:
    """Whether a colour is a code such as `#c00`. A word such as `Red` may also matter in play."""
    return bool(_HEX.fullmatch(text.strip().lower()))


@lru_cache(maxsize=1024)
def parse(text: str) -> str | None:
    text = text.strip().lower()
    if match := _HEX.fullmatch(text):
        return "#" + (match[1] or "".join(digit * 2 for digit in match[2]))
    if text in _NAMED or not text:
        return _NAMED.get(text)
    from PIL import ImageColor

    try:
        return _hex(tuple(min(part / 255, 1) for part in ImageColor.getrgb(text)[:3]))
    except ValueError:
        return None


@lru_cache(maxsize=1024)
def shades(colour: str) -> dict[str, str]:
    """The colour, what reads on it, a pale tint of it, and a shade that reads on white."""
    rgb = deep = tuple(part / 255 for part in bytes.fromhex(colour[1:]))
    while luminance(deep) > 0.16:
        deep = tuple(part * 0.9 for part in deep)
    return {
        "colour": colour,
        "on_colour": "#ffffff" if luminance(rgb) < 0.22 else "#1d2126",
        "tint": _hex(tuple(0.9 + part * 0.1 for part in rgb)),
        "deep": _hex(deep),
    }


def luminance(rgb: Rgb) -> float:
    """Returns how light a colour looks, from 0 for black to 1 for white."""
    return float(sum(weight * part**2.2 for weight, part in zip((0.2126, 0.7152, 0.0722), rgb, strict=True)))


def _hex(rgb: Rgb) -> str:
    return "#" + "".join(f"{round(part * 255):02x}" for part in rgb)
