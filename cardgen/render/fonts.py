"""The bundled fonts and the game's own, under private names so that no installed font stands in."""

import hashlib
import importlib
import io
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cardgen import codes, files
from cardgen.diagnostics import CardgenError, Report, Span, failure
from cardgen.model.tree import span_of

if TYPE_CHECKING:  # workers need no model
    from cardgen.model.edition import Edition

_BUNDLED = {
    "PT Sans": "fontpkg_pt_sans",
    "PT Sans Narrow": "fontpkg_pt_sans_narrow",
    "PT Serif": "fontpkg_pt_serif",
    "Russo One": "fontpkg_russo_one",
}
_GENERIC = ("serif", "sans-serif", "monospace", "cursive", "fantasy", "system-ui")
_ROLES = ("body", "title", "flavour")  # a font of this name takes the theme's --font-<role>
_DECLARATION = re.compile(
    r"""((?<![\w-])(?:font|font-family|--[\w-]*font[\w-]*)\s*:|font-family=["'])([^;{}<>=]*)"""
)


class FontFile(NamedTuple):
    """One style of one family."""

    family: str
    bold: bool
    italic: bool
    path: Path
    span: Span | None = None


def own_fonts(edition: "Edition", report: Report) -> Iterator[FontFile]:
    for family, given in edition.definition.fonts.items():
        names = (
            [given]
            if isinstance(given, str)
            else [given.regular, given.bold, given.italic, given.bold_italic]
        )
        for place, name in enumerate(names):
            if name:
                span = span_of(name, edition.game.span)
                try:
                    path = files.resolve_in_folder(edition.game.folder, name, span)
                    yield FontFile(str(family), place % 2 == 1, place > 1, path, span)
                except CardgenError as error:
                    report.extend(error.diagnostics)


def _bundled_fonts() -> Iterator[FontFile]:
    for family, package in _BUNDLED.items():
        for path in sorted((importlib.import_module(package).ROOT / "files").glob("*.ttf")):
            yield FontFile(family, "Bold" in path.name, "Italic" in path.name, path)


def characters_in(font: FontFile) -> frozenset[int]:
    from fontTools.ttLib import TTFont

    data = io.BytesIO(files.read_bytes(font.path, font.span))
    try:
        with TTFont(data, fontNumber=0, lazy=True) as opened:
            # Glyph names are slow to read, and not needed here.
            opened.setGlyphOrder([str(glyph) for glyph in range(opened["maxp"].numGlyphs)])
            for tag in opened.reader.tables:
                opened.reader[tag]  # raises if the file is cut short
            return frozenset(opened.getBestCmap() or ())
    except Exception:  # fontTools raises many kinds on a damaged file
        message = f"`{font.path.name}` is damaged, or is not a font."
        raise failure(codes.BAD_FONT, message, font.span, "Use a TTF, OTF or WOFF file.") from None


class Fonts:
    """The fonts of one edition: the game's own, then the bundled ones. Raises if a file is missing."""

    def __init__(self, edition: "Edition") -> None:
        report = Report()
        self.own = tuple(own_fonts(edition, report))
        report.stop_if_failed()
        taken = {font.family.casefold() for font in self.own}
        self.files = (*self.own, *(font for font in _bundled_fonts() if font.family.casefold() not in taken))
        self._families = {font.family.casefold(): _private(font.family) for font in self.files}
        names = "|".join(map(re.escape, sorted(self._families, key=len, reverse=True)))
        self._name = re.compile(rf"""(?<![\w'"-])(['"]?)({names})\1(?=\s*(?:[,!)"']|$))""", re.IGNORECASE)

    def css(self) -> str:
        return "".join(
            f"@font-face {{font-family: {_private(font.family)}; src: url(/fonts/{place});"
            f"font-weight: {700 if font.bold else 400}; font-style: {'italic' if font.italic else 'normal'}}}"
            for place, font in enumerate(self.files)
        )

    def roles_css(self) -> str:
        roles = (f"--font-{role}: {role}, PT Sans;" for role in _ROLES if role in self._families)
        return f":root {{{''.join(roles)}}}"

    def rewrite_font_names(self, css: str) -> str:
        """Gives each of our families its private name, in a stylesheet or a drawing."""
        return _DECLARATION.sub(lambda found: found[1] + self.private_families(found[2]), css)

    def private_families(self, families: str) -> str:
        return self._name.sub(lambda name: _private(name[2]), families)

    @cached_property
    def characters(self) -> frozenset[int]:
        """The characters that these fonts can print. Raises if one is damaged."""
        upright = (font for font in self.files if font in self.own or not (font.bold or font.italic))
        return frozenset().union(*map(characters_in, upright))


def is_undeclared(family: str) -> bool:
    """Whether a family, as a laid-out box names it, is neither ours, the game's nor generic."""
    return not family.startswith("cardgen-") and family.lower() not in _GENERIC


def _private(family: str) -> str:
    name = family.casefold()
    plain = re.sub("[^a-z0-9]", "", name)
    exact = plain == name.replace(" ", "")
    return f"cardgen-{plain}{'' if exact else hashlib.sha256(name.encode()).hexdigest()[:6]}-font"
