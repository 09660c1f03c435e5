"""Checks one laid-out face: that all its text is there and can be read, and that its art is sharp."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from html import unescape
from xml.etree.ElementTree import Element

from cardgen import codes
from cardgen.diagnostics import Diagnostic, Severity, make_diagnostic
from cardgen.model.contours import Rect
from cardgen.model.outlines import Outline
from cardgen.model.sizes import PIXELS_PER_MM
from cardgen.render.faces.expected_text import first_missing, letters
from cardgen.render.faces.types import FaceHtml
from cardgen.render.visibility import SQUEEZED, PageContents, Reason, Unreadable, opening

_COARSE_DPI = 150
_SHRINK = "Shorten it, or give its element the class `fit` and a height, so that it shrinks."
_ORNAMENT = "If it is only an ornament, give it the class `decor`."
_RECOLOUR = "Give the text or its ground another colour."
_LOW_INK = "With `--ink low`, text is black and backgrounds go, but pictures stay unless they are `decor`."
_VERDICTS: dict[Reason, tuple[Severity, codes.Code, str]] = {
    "outside": ("error", codes.TEXT_OVERFLOW, _SHRINK),
    "clipped": ("error", codes.TEXT_OVERFLOW, _SHRINK),
    "truncated": ("error", codes.TEXT_OVERFLOW, _SHRINK),
    "undrawn": ("error", codes.TEXT_LOST, "Look for a transform or a font size of zero."),
    "tiny": ("error", codes.TEXT_LOST, "Set it larger."),
    "covered": ("error", codes.TEXT_LOST, "Move one of them, or give the text a `position` and a `z-index`."),
    "same colour": ("error", codes.TEXT_LOST, _RECOLOUR),
    "overprinted": ("warning", codes.TEXT_OVERLAP, _SHRINK),
    "faint": ("warning", codes.LOW_CONTRAST, _RECOLOUR),
}
# Markup as its author meant it: whole comments, scripts and tags. A quote that is never closed ends at `>`.
_MARKUP = re.compile(
    r"""<!--.*?-->|<(script|style|title|template|desc)\b.*?</\1>|<(?:[^<>"']|"[^"<]*"|'[^'<]*')*+>|<[^<>]*>""",
    re.DOTALL | re.IGNORECASE,
)
_TAG = re.compile(r"</?[a-z][^<>]*>")
_UNPRINTED_TAGS = ("script", "style", "title", "template", "desc")


def unreadable_text(contents: PageContents, face: Element, low_ink: bool) -> Iterator[Diagnostic]:
    """An error for the first text that is lost, else a warning of each kind."""
    found = [
        each for each in contents.unreadable if each.reason in _VERDICTS
    ]  # `missing_text` tells the rest
    lost = [each for each in found if each.is_lost]
    for each in lost[:1] or {each.reason: each for each in reversed(found)}.values():
        severity, code, way_out = _VERDICTS[each.reason]
        way_out = "Give the letters more room." if each.predicate == SQUEEZED else way_out
        message = f"The text “{opening(each.text)}” {each.predicate}."
        about_ink = _LOW_INK if low_ink and way_out == _RECOLOUR else None
        yield make_diagnostic(
            severity, code, message, None, _where(each, face), about_ink, way_out, _ORNAMENT
        )


def _where(unreadable: Unreadable, face: Element) -> str | None:
    """Names the element that holds a text, so that its line can be found in the template."""
    parents = {child: parent for parent in face.iter() for child in parent}
    element = unreadable.element
    while element is not None and element is not face:
        tag = element.tag.rpartition("}")[2]
        if own := [name for name in element.get("class", "").split() if name != "fit" and name[0] != "_"]:
            return f"It is in an element of class `{own[0]}`."
        if tag not in ("p", "b", "i", "em", "strong", "span"):
            return f"It is in a `<{tag}>` element."
        element = parents.get(element)
    return None


def missing_text(html: FaceHtml, face: Element, contents: PageContents) -> Iterator[Diagnostic]:
    """Reports text that never reached the layout: swallowed by the markup, hidden, or left out."""
    if any(each.is_lost and each.reason != "hidden" for each in contents.unreadable):
        return
    meant = unescape(_MARKUP.sub(" ", html.html))
    if lost := _first_absent(meant, letters("".join(_parsed_texts(face)))):
        message = f"The template's markup swallows the text “{opening(lost)}”."
        hint = "Look for a tag, a quote or a comment before it that is never closed."
        yield make_diagnostic("error", codes.TEXT_LOST, message, None, hint)
    elif html.wordings and all(missing := [first_missing(each, contents.text) for each in html.wordings]):
        if letters(missing[0])[:20] in letters(unescape(_TAG.sub("", html.html))):
            hint = "Look for `display: none` or `visibility: hidden`, or for a comment around it."
        else:
            hint = "Print all of `{{ card.text }}`. Text that is not for print needs another key or role."
        message = f"The template does not print the text “{opening(missing[0])}”."
        yield make_diagnostic("warning", codes.UNPRINTED_TEXT, message, None, hint)
    elif hidden := _first_hidden(face, contents):
        message = f"The text “{opening(hidden)}” is hidden, so it is not printed."
        hint = "Look for `display: none` or `visibility: hidden`."
        yield make_diagnostic("warning", codes.UNPRINTED_TEXT, message, None, hint, _ORNAMENT)


def _first_hidden(face: Element, contents: PageContents) -> str:
    """The first text of the face's HTML that has no visible box, and is no ornament."""
    texts = list(_parsed_texts(face, with_decor=False))
    shown = letters(contents.text.upper())  # as `text-transform` may have made it
    if (written := letters("".join(texts).upper())) in shown:
        return ""
    lacking = Counter(written) - Counter(shown)
    own = [(" ".join(text.split()), letters(text.upper())) for text in texts]
    absent = [text for text, each in own if each not in shown and not lacking.keys().isdisjoint(each)]
    # A hidden title may also be a word of the text. Then only the count of its letters tells.
    return next(iter(absent or (text for text, each in own if each and Counter(each) <= lacking)), "")


def is_partly_laid_out(face: Element, contents: PageContents) -> bool:
    """Whether any of the face's text has no box."""
    written, shown = letters("".join(_parsed_texts(face))), letters(contents.text)
    return written != shown and bool(Counter(written) - Counter(shown))


def _first_absent(text: str, present: str) -> str:
    if letters(text) == present:
        return ""
    words = text.split()
    absent = (place for place, word in enumerate(words) if letters(word) not in present)
    return " ".join(words[next(absent, len(words)) :][:10])


def _parsed_texts(element: Element, with_decor: bool = True) -> Iterator[str]:
    if not with_decor and "decor" in element.get("class", "").split():
        return
    if isinstance(element.tag, str) and element.tag.rpartition("}")[2] not in _UNPRINTED_TAGS:
        yield element.text or ""
        for child in element:
            yield from _parsed_texts(child, with_decor)
            yield child.tail or ""


def text_outside(outline: Outline, contents: PageContents) -> Iterator[Diagnostic]:
    """A diagnostic for the first text that passes a piece's cut or leaves its safe area."""
    from cardgen.render.faces import shapes  # it brings the game's model, which a worker seldom needs

    left, top = contents.area.left / PIXELS_PER_MM, contents.area.top / PIXELS_PER_MM
    lines = [
        (Rect(*(side / PIXELS_PER_MM for side in ink)).moved(-left, -top), opening(text.strip()))
        for ink, text in contents.inks()
    ]
    if diagnostic := shapes.check_text(outline, lines):
        yield diagnostic


def coarse_art(contents: PageContents, names: dict[int, str]) -> Iterator[Diagnostic]:
    """A warning for each picture that is drawn too large for its pixels."""
    lowest: dict[tuple[int, tuple[int, int]], float] = {}
    for _, image, dpi, decor in contents.images:
        if image.pixels and dpi and not decor:
            key = image.identity, image.pixels
            lowest[key] = min(dpi, lowest.get(key, dpi))
    for (identity, pixels), dpi in lowest.items():
        if dpi < _COARSE_DPI - 0.5:
            message = f"`{names.get(identity, 'An image')}` prints at {dpi:.0f} dpi, so it will look blurred."
            needed = " × ".join(str(math.ceil(side * 300 / dpi)) for side in pixels)
            hint = f"For 300 dpi it needs {needed} pixels."
            yield make_diagnostic("warning", codes.LOW_RESOLUTION, message, None, hint)
