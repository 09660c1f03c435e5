"""Finds the icon sets that a game can use, and an icon in them."""

import os
import re
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from pathlib import Path

from cardgen import codes, files
from cardgen.diagnostics import Span, closest, failure
from cardgen.icons.names import PREFIX_PATTERN, IconName, parse_icon_name
from cardgen.icons.sets import IconifyFile, IconSet, MaterialIcons
from cardgen.model.folder import layers

_PLACES = ("*.json", "*/*.json", "icons/**/*.json", "node_modules/@iconify-json/*/icons.json")
_PREFIX = re.compile(rf'"prefix"\s*:\s*"({PREFIX_PATTERN})"'.encode())
_END_BYTES = 16_384
_GET_A_SET = "Put the set's Iconify JSON file in the game's folder, or in `icons/` there."


class IconLibrary:
    """The icon sets of the game in `folder`. A file is read when an icon of its set is first wanted."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @cached_property
    def _files(self) -> dict[str, Path]:
        found: dict[str, Path] = {}
        for folder, path in (
            (f, p) for f in layers(self._folder) for at in _PLACES for p in files.matching(f, at)
        ):
            with suppress(OSError, RuntimeError):
                is_ours = path.is_file() and path.resolve().is_relative_to(folder.resolve())
                if is_ours and (prefix := _prefix_of(path)):
                    found.setdefault(prefix, path)
        return found

    @property
    def prefixes(self) -> list[str]:
        return list(dict.fromkeys([*self._files, MaterialIcons.prefix]))

    def icon_set(self, prefix: str, span: Span | None = None) -> IconSet:
        """Returns a set. The game's own file wins over the installed set. Raises CardgenError."""
        if path := self._files.get(prefix):
            return _iconify_file(path, prefix, files.signature(files.track_dependency(path)))
        if prefix == MaterialIcons.prefix:
            return _material_icons()
        near = closest(prefix, self.prefixes)
        message = f"There is no icon set `{prefix}`."
        raise failure(codes.UNKNOWN_ICON, message, span, near and f"Did you mean `{near}`?", _GET_A_SET)

    def set_of(self, icon: IconName, span: Span | None = None) -> IconSet:
        """Returns the set that has this icon. Raises CardgenError if its set, name or colour is unknown."""
        icon_set = self.icon_set(icon.prefix, span)
        if icon.name not in icon_set.names:
            near = closest(icon.name, icon_set.names)
            raise failure(
                codes.UNKNOWN_ICON,
                f"The icon set `{icon.prefix}` has no `{icon.name}`.",
                span,
                near and f"Did you mean `{icon.prefix}:{near}`?",
                "`cardgen icons WORD` searches the names.",
            )
        if icon.colour and not _is_colour(icon.colour):
            hint = f"Write a CSS name or a code, as in `{icon._replace(colour='#c00')}`."
            raise failure(codes.UNKNOWN_ICON, f"`{icon.colour}` is no colour.", span, hint)
        return icon_set

    def svg(self, icon: IconName, span: Span | None = None) -> bytes:
        """Returns the icon as an SVG file. Raises CardgenError."""
        drawing = self.set_of(icon, span).svg(icon.name)
        return (drawing.replace("currentColor", icon.colour) if icon.colour else drawing).encode(
            errors="replace"
        )

    def search(self, words: list[str]) -> list[IconName]:
        """Returns the icons whose full names hold all the words: whole words first, then shorter names."""
        wanted = [part for word in words for part in re.findall(r"[^\s:_-]+", word.lower())]
        icons = [
            IconName(prefix, name)
            for prefix in self.prefixes
            for name in self.icon_set(prefix).names
            if all(word in name or word in prefix.split("-") for word in wanted)
        ]
        return sorted(
            icons, key=lambda icon: (len({*wanted} - {*icon.name.split("-")}), len(icon.name), icon)
        )


def named_icon(folder: Path, name: str) -> IconName | None:
    """Returns the icon that an image's name means. A file of that very name wins, and gives None."""
    icon = parse_icon_name(name)
    return None if not icon or os.path.lexists(folder / name) else icon


def check_image(folder: Path, name: str, span: Span | None) -> None:
    """Raises CardgenError unless `name` is an icon, or a file in the game's folder."""
    if icon := named_icon(folder, name):
        IconLibrary(folder).set_of(icon, span)
    else:
        files.resolve_in_folder(folder, name, span)


def _prefix_of(path: Path) -> str | None:
    """Tells an Iconify file by its two ends, as a set can be tens of megabytes long."""
    with path.open("rb") as file:
        ends = file.read(_END_BYTES)
        file.seek(max(file.tell(), path.stat().st_size - _END_BYTES))
        ends += file.read()
    match = _PREFIX.search(ends)
    return match[1].decode() if match and re.search(rb'"(icons|aliases)"\s*:\s*\{', ends) else None


def _is_colour(text: str) -> bool:
    from tinycss2.color4 import parse_color

    return parse_color(text) is not None


_material_icons = cache(MaterialIcons)


@lru_cache(maxsize=8)
def _iconify_file(path: Path, prefix: str, _signature: str) -> IconifyFile:
    return IconifyFile(path, prefix)
