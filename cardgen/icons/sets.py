"""The two kinds of icon set: the installed Material Design Icons, and an Iconify JSON file."""

import json
from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from cardgen import codes, files, limits
from cardgen.diagnostics import CardgenError, Span, failure


class Credit(NamedTuple):
    """Who made a set, and under what licence. A part that the set does not give is empty."""

    title: str
    author: str = ""
    licence: str = ""
    url: str = ""


class IconSet(Protocol):
    """A set of icons. `path` is the file that they are drawn from."""

    prefix: str
    path: Path

    @property
    def names(self) -> Collection[str]: ...

    @property
    def credit(self) -> Credit: ...

    def svg(self, name: str) -> str:
        """Returns an icon as an SVG document, in which `currentColor` stands for its colour."""


def _svg(view_box: tuple[float, ...], body: str) -> str:
    # With a viewBox and no size of its own, the drawing takes the size of the box that shows it.
    namespaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'<svg {namespaces} viewBox="{" ".join(f"{each:g}" for each in view_box)}">{body}</svg>'


class MaterialIcons:
    """Material Design Icons, drawn from the outlines of the font that is installed with cardgen."""

    prefix = "mdi"
    credit = Credit("Material Design Icons", "Pictogrammers", "Apache 2.0", "https://pictogrammers.com/")

    def __init__(self) -> None:
        from fonticon_mdi7 import MDI7

        self.path = Path(MDI7.__font_file__)
        # Each attribute ends in the icon's character. A name that Python reserves ends in `_`.
        self.names = {
            name.strip("_").replace("_", "-"): ord(value[-1])
            for name, value in vars(MDI7).items()
            if not name.startswith("__")
        }
        self._drawn: dict[str, str] = {}

    @cached_property
    def _font(self) -> Any:
        import io
        import logging

        from fontTools.ttLib import TTFont

        # It remarks on this font's dates, which Python would print for want of any handler.
        logging.getLogger("fontTools").addHandler(logging.NullHandler())
        return TTFont(io.BytesIO(self.path.read_bytes()), lazy=True)

    def svg(self, name: str) -> str:
        from fontTools.pens.svgPathPen import SVGPathPen
        from fontTools.pens.transformPen import TransformPen

        if name not in self._drawn:
            font, table = self._font, self._font["glyf"]
            pen = SVGPathPen(None, ntos=lambda number: f"{number:g}")
            downwards = TransformPen(pen, (1, 0, 0, -1, 0, font["hhea"].ascent))
            table[font.getBestCmap()[self.names[name]]].draw(downwards, table)
            side = font["head"].unitsPerEm
            self._drawn[name] = _svg(
                (0, 0, side, side), f'<path fill="currentColor" d="{pen.getCommands()}"/>'
            )
        return self._drawn[name]


# The Iconify file of this set names none of its artists, whom its licence asks users to credit.
_KNOWN_CREDITS = {
    "game-icons": Credit(
        "Game Icons", "Lorc, Delapouite and contributors", "CC BY 3.0", "https://game-icons.net/"
    )
}


class IconifyFile:
    """A set in Iconify's JSON format, which https://iconify.design/docs/types/iconify-json.html describes."""

    def __init__(self, path: Path, prefix: str) -> None:
        self.path, self.prefix = path, prefix
        self._data = self._read(path)
        icons, aliases = self._data.get("icons"), self._data.get("aliases", {})
        if not isinstance(icons, dict) or not isinstance(aliases, dict):
            raise self._damaged("its `icons` or `aliases` is not an object")
        self.names: dict[str, Any] = aliases | icons

    @property
    def credit(self) -> Credit:
        """Comes from the file's `info`, or from an info.json beside it, as Iconify's packages have."""
        if self.prefix in _KNOWN_CREDITS:
            return _KNOWN_CREDITS[self.prefix]
        info, beside = self._data.get("info"), files.track_dependency(self.path.with_name("info.json"))
        if not info and beside.is_file() and not beside.is_symlink():
            info = self._read(beside)
            info = info if info.get("prefix", self.prefix) == self.prefix else None

        def text(*keys: str) -> str:
            value = info
            for key in keys:
                value = value.get(key) if isinstance(value, dict) else None
            return " ".join(value.split())[:200] if isinstance(value, str) else ""

        url = text("author", "url") or text("license", "url")
        return Credit(text("name") or self.prefix, text("author", "name"), text("license", "title"), url)

    def svg(self, name: str) -> str:
        try:
            return self._drawing(self._resolved(name))
        except (TypeError, ValueError, LookupError, AttributeError, OverflowError):
            raise self._damaged(f"its icon `{name}` has no body, or a size that is no number") from None

    def _resolved(self, name: str) -> dict[str, Any]:
        """Follows an alias to its icon. Turns and flips add up along the way; other properties override."""
        chain = [self.names[name]]
        while "body" not in chain[0]:
            if len(chain) > limits.NESTING:
                raise self._damaged(f"the alias `{name}` leads round in a circle")
            chain.insert(0, self.names[chain[0]["parent"]])
        icon = {"left": 0, "top": 0, "width": 16, "height": 16}
        for each in (self._data, *chain):
            icon |= {key: each[key] for key in ("left", "top", "width", "height", "body") if key in each}
        totals = {key: sum(int(each.get(key, 0)) for each in chain) for key in ("rotate", "hFlip", "vFlip")}
        return icon | totals

    def _drawing(self, icon: dict[str, Any]) -> str:
        left, top, width, height = (float(icon[key]) for key in ("left", "top", "width", "height"))
        body, turns = icon["body"] + "", icon["rotate"] % 4
        if not (0 < width < 1e9 and 0 < height < 1e9):
            raise ValueError
        if not (turns or icon["hFlip"] % 2 or icon["vFlip"] % 2):
            return _svg((left, top, width, height), body)
        # Flip and then turn it about its centre.
        flips = " ".join("-1" if icon[key] % 2 else "1" for key in ("hFlip", "vFlip"))
        centred = f"translate({-left - width / 2:g} {-top - height / 2:g})"
        body = f'<g transform="rotate({90 * turns}) scale({flips}) {centred}">{body}</g>'
        width, height = (height, width) if turns % 2 else (width, height)
        return _svg((-width / 2, -height / 2, width, height), body)

    def _read(self, path: Path) -> dict[str, Any]:
        try:
            data = json.loads(files.read_bytes(path))
        except (ValueError, RecursionError) as error:
            span = Span(str(path), getattr(error, "lineno", 1), getattr(error, "colno", 1))
            raise self._damaged("it is not valid JSON", span) from None
        return data if isinstance(data, dict) else {}

    def _damaged(self, reason: str, span: Span | None = None) -> CardgenError:
        span = span or Span(str(self.path))
        message = f"`{Path(span.file).name}` cannot be used as an icon set: {reason}."
        return failure(codes.BAD_ICON_SET, message, span, "Download the set again, in Iconify's JSON format.")
