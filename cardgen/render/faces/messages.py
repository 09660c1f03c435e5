"""Reports what the layout found, naming the cards and pointing at the line that is the cause."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from cardgen import codes
from cardgen.diagnostics import Diagnostic, Report
from cardgen.render import glyph_coverage, roles
from cardgen.render.faces.templates import FaceContent
from cardgen.render.faces.types import LayoutResult
from cardgen.render.template_lines import TemplateLines

_MOST_NAMED = 3  # cards, in a diagnostic that many share
_CARD_TEXT = re.compile("“[^”]*”")
# These quote a style, a file or a font. If the template holds it, the template is the cause.
_ABOUT_A_QUOTE = (
    codes.IGNORED_STYLE,
    codes.MISSING_FILE,
    codes.BAD_IMAGE,
    codes.OUTSIDE_FOLDER,
    codes.NO_NETWORK,
    codes.NOT_DRAWN,
    codes.ATTACHMENT,
    codes.SYSTEM_FONT,
    codes.LOW_RESOLUTION,
)


def report_results(
    results: Sequence[tuple[FaceContent, LayoutResult]], folder: Path, draft: bool, report: Report
) -> None:
    """Cards that share a diagnostic are named in one, which quotes the first card's text."""
    sharing: dict[object, tuple[Diagnostic, list[FaceContent]]] = {}
    missing: dict[str, list[FaceContent]] = {}
    borrowing: list[FaceContent] = []
    borrowed: set[str] = set()
    for content, result in results:
        for diagnostic in result.diagnostics:
            # Each card whose text overflows needs an edit of its own.
            alike = (
                diagnostic.message
                if diagnostic.code == codes.TEXT_OVERFLOW
                else _CARD_TEXT.sub("", diagnostic.message)
            )
            sharing.setdefault(replace(diagnostic, message=alike), (diagnostic, []))[1].append(content)
        if result.missing_characters:
            missing.setdefault(result.missing_characters, []).append(content)
        if result.system_characters:
            borrowing.append(content)
            borrowed.update(result.system_characters)
    for diagnostic, contents in sharing.values():
        if span := diagnostic.span:
            report.add(replace(diagnostic, span=span._replace(file=str(folder / span.file))))
        else:
            report.add(on_cards(diagnostic, contents, folder))
    for characters, contents in missing.items():
        report.add(
            glyph_coverage.missing_diagnostic(characters, _named(contents), contents[0].card.span, draft)
        )
    if borrowing:
        report.add(glyph_coverage.system_warning(borrowed, _named(borrowing), borrowing[0].card.span))


def on_cards(diagnostic: Diagnostic, contents: list[FaceContent], folder: Path) -> Diagnostic:
    """Names the cards in a diagnostic, and points it at the first one's art, template or own line."""
    card, message = contents[0].card, diagnostic.message
    art, lines = roles.in_role(card, "art"), TemplateLines(folder, card.template)
    if art.span.file and art.typed in message:
        span = art.span
    else:
        span = (lines.place_of_quote(message) if diagnostic.code in _ABOUT_A_QUOTE else None) or card.span
    about_colour = diagnostic.code == codes.LOW_CONTRAST or "colour of its ground" in message
    placed = lines.with_placed_hints(diagnostic, about_colour)
    cause = None
    if diagnostic.code == codes.UNPRINTED_TEXT:
        cause = lines.about_unclosed() or lines.about_text()
    elif "swallows" in message or (diagnostic.code == codes.IGNORED_STYLE and span == card.span):
        cause = lines.about_unclosed()
    hints = (*placed.hints, cause) if cause else placed.hints
    return replace(placed, message=f"On {_named(contents)}: {message}", span=span, hints=hints)


def _named(contents: list[FaceContent]) -> str:
    subjects = list(dict.fromkeys(content.subject for content in contents))
    more = f" and {len(subjects) - _MOST_NAMED:,} more" if len(subjects) > _MOST_NAMED else ""
    return ", ".join(subjects[:_MOST_NAMED]) + more
