"""Diagnostic codes for templates, art and card layout."""

from cardgen.codes.registry import Section

_section = Section("Templates, art and card layout")

TEXT_OVERFLOW = _section.define(
    "text-overflow",
    "error",
    "Text does not fit its box, passes the cut or is clipped.",
    "900 words on a poker card.",
)
SHORT_TEXT = _section.define(
    "short-text",
    "note",
    "A card carries its short text in place of the full one.",
    "The full text does not fit, and the card has `overflow: short`.",
)
UNPRINTED_TEXT = _section.define(
    "unprinted-text",
    "warning",
    "A template leaves out a card's text or part of it, or a style hides text on a card.",
    "A card has text, and its template has `{{ card.text|truncate(40) }}`.",
)
UNKNOWN_ATTRIBUTE = _section.define(
    "unknown-attribute",
    "warning",
    "A template prints something that does not exist, so a gap is left.",
    "`{{ card.cots }}`, when no card has such a field.",
)
TEXT_OVERLAP = _section.define(
    "text-overlap", "warning", "Two texts print over each other.", "A template puts the title over the cost."
)
LOW_CONTRAST = _section.define(
    "low-contrast",
    "warning",
    "Text is too like its ground to be read with ease.",
    "Light grey text on white.",
)
MISSING_CHARACTER = _section.define(
    "missing-character",
    "error, warning",
    "No font has a character, so it would print as a box. In a draft this is a warning.",
    "A rare symbol in a card's text.",
)
SYSTEM_FONT = _section.define(
    "system-font",
    "warning, note",
    "Text is printed in one of this computer's fonts, so another computer may print it differently.",
    "A character that only this computer's fonts have. A font that is not under `fonts:` is a note.",
)
BAD_FONT = _section.define("bad-font", "error", "A font file cannot be read.", "A damaged TTF.")
BAD_IMAGE = _section.define(
    "bad-image",
    "error, warning",
    "A picture cannot be read. In a draft this is a warning.",
    "A PNG that is cut short.",
)
LOW_RESOLUTION = _section.define(
    "low-resolution",
    "warning",
    "A picture prints at under 150 dpi.",
    "Art of 100 × 140 pixels across a whole card.",
)
NOT_DRAWN = _section.define(
    "not-drawn",
    "error",
    "A drawing or a font could not be put on the page.",
    "An SVG that takes a shape from another file.",
)
TEMPLATE_ERROR = _section.define(
    "template-error", "error", "A template has a mistake in its Jinja tags.", "`{% if %}` in a template."
)
BAD_ENCODING = _section.define(
    "bad-encoding", "error", "A template or stylesheet is not UTF-8.", "A theme saved as UTF-16."
)
IGNORED_STYLE = _section.define(
    "ignored-style",
    "warning",
    "WeasyPrint does not know a style, and prints without it.",
    "`text-shadow` in a stylesheet.",
)
NO_NETWORK = _section.define(
    "no-network",
    "error",
    "A file is named by a web address, and a build never uses the network.",
    "`@import url(https://…)`",
)
ATTACHMENT = _section.define(
    "attachment",
    "error",
    "A template asks for a file to be attached to the PDF.",
    '`<link rel="attachment">` in a template.',
)
LAYOUT_FAILED = _section.define(
    "layout-failed", "error", "WeasyPrint failed on a card or a booklet.", "A stylesheet that imports itself."
)
MISSING_PANGO = _section.define(
    "missing-pango",
    "error",
    "The Pango library, which printing needs, was not found.",
    "`cardgen build` on a new computer.",
)
