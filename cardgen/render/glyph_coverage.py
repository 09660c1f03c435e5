"""Finds and reports characters that the game's fonts lack."""

import unicodedata
from collections.abc import Iterable

from cardgen import codes
from cardgen.diagnostics import Diagnostic, Span, make_diagnostic
from cardgen.render.fonts import Fonts

_OWN_FONT = "Put a font that has them in the game's folder, and list it under `fonts:`."


def foreign_characters(text: str, fonts: Fonts) -> str:
    """The characters of a text that neither the bundled fonts nor the game's own have."""
    if text.isascii() and text.isprintable():
        return ""
    return "".join(sorted(sign for sign in set(text) if ord(sign) not in fonts.characters and _shows(sign)))


def _shows(sign: str) -> bool:
    invisible = sign.isspace() or unicodedata.category(sign) == "Cf" or "\ufe00" <= sign <= "\ufe0f"
    return not invisible and sign != "\u2011"  # shaping turns a non-breaking hyphen into a plain one


def missing_diagnostic(signs: Iterable[str], subject: str, span: Span | None, draft: bool) -> Diagnostic:
    """Reports characters that no font has: an error, or in a draft a warning."""
    message = f"No font has {_listed(signs)}, used in {subject}."
    meanwhile = "This draft prints a box in its place." if draft else "`--draft` prints a box meanwhile."
    hints = _OWN_FONT, "Or use an icon in its place.", meanwhile
    return make_diagnostic("warning" if draft else "error", codes.MISSING_CHARACTER, message, span, *hints)


def system_warning(signs: Iterable[str], subject: str, span: Span | None) -> Diagnostic:
    message = (
        f"A font of this computer prints {_listed(signs)} in {subject}, so another may print it otherwise."
    )
    return make_diagnostic("warning", codes.SYSTEM_FONT, message, span, _OWN_FONT)


def _listed(signs: Iterable[str]) -> str:
    ordered = sorted(set(signs))
    named = [f"{f'`{sign}` ' if sign.isprintable() else ''}(U+{ord(sign):04X})" for sign in ordered[:5]]
    return ", ".join(named) + (f" and {len(ordered) - 5:,} more" if len(ordered) > 5 else "")
