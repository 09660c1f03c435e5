"""A layout's colours: a name, code or field, perhaps with a shade and an opacity, as in `main.dark 80%`."""

import re
from functools import lru_cache
from typing import NamedTuple

from cardgen.render import colours

WHITE = "#ffffff"
# How far each shade is mixed towards white, or towards black if that is negative.
_MIXES = {"tint": 0.92, "pale": 0.8, "soft": 0.55, "light": 0.2, "dark": -0.5}
SHADES = (*_MIXES, "deep", "on")
_PAINT = re.compile(r"(\$\w+|#?\w+)(?:\.(\w+))?(?: +(100|[0-9]{1,2})%)?")


class Paint(NamedTuple):
    """A colour as a layout writes it."""

    base: str
    shade: str
    opacity: float


@lru_cache(maxsize=1024)
def parse_paint(text: str) -> Paint | None:
    match = _PAINT.fullmatch(text.strip())
    return match and Paint(match[1], match[2] or "", int(match[3] or 100) / 100)


@lru_cache(maxsize=4096)
def shaded(colour: str, shade: str, opacity: float = 1) -> str:
    """Returns a shade of `#rrggbb`. An opacity under 1 adds two digits."""
    colour, alpha = colour[:7], colour[7:]
    if shade in _MIXES:
        mix = _MIXES[shade]
        parts = (part + ((255 - part) if mix > 0 else part) * mix for part in bytes.fromhex(colour[1:]))
        colour = "#" + bytes(map(round, parts)).hex()
    elif shade:
        colour = colours.shades(colour)["on_colour" if shade == "on" else shade]
    return colour + (f"{round(opacity * 255):02x}" if opacity < 1 else alpha)


def is_light(colour: str) -> bool:
    return shaded(colour[:7], "on") != WHITE


def is_solid(colour: str) -> bool:
    """Whether a colour hides most of what is under it."""
    return int(colour[7:] or "ff", 16) > 160
