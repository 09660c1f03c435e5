"""Gives a named icon the colour of the text round it.

WeasyPrint draws `currentColor` in an SVG image as black, whatever the colour of the page's text. But it
hands an image the style of the box that shows it, so an icon can be drawn afresh for each colour.
"""

from functools import cache
from typing import Any
from xml.etree.ElementTree import fromstring

from cardgen.render.fetcher import Fetcher


def follow_text_colour(image: Any, url: str, fetcher: Fetcher) -> None:
    """Changes how WeasyPrint's image draws itself, if it is an icon with no colour of its own."""
    if not image or "currentColor" not in (svg := fetcher.icons.get(url, "")):
        return

    @cache
    def in_colour(colour: str) -> Any:
        return type(image)(fromstring(svg.replace("currentColor", colour)), url, fetcher, None)

    def draw(stream: Any, width: float, height: float, style: Any) -> None:
        in_colour(_css(style["color"])).draw(stream, width, height, style)

    image.draw = draw


def _css(colour: Any) -> str:
    try:
        red, green, blue = (255 * (part or 0) for part in colour.to("srgb").coordinates)
    except NotImplementedError:  # such as `device-cmyk()`
        return "black"
    return f"rgba({red:.0f},{green:.0f},{blue:.0f},{colour.alpha:.3f})"
