"""Diagnostic codes for templates, art and card layout."""

from cardgen.codes.registry import Section

_section = Section("Templates, art and card layout")

TEXT_OVERFLOW = _section.define("text-overflow", "error", "", "900 words on a poker card.")
SHORT_TEXT = _section.define(
    "short-text", "note", "", "The full text does not fit, so `overflow: short` prints the short one."
)
UNPRINTED_TEXT = _section.define(
    "unprinted-text", "warning", "", "A card has text, and its template has `{{ card.txt }}`."
)
TEXT_OVERLAP = _section.define("text-overlap", "warning", "", "A template puts the title over the cost.")
MISSING_CHARACTER = _section.define("missing-character", "error", "", "A character that no font has.")
SYSTEM_FONT = _section.define(
    "system-font",
    "warning, note",
    "",
    "A character that only this computer's fonts have. A font that is not under `fonts:` is a note.",
)
BAD_FONT = _section.define("bad-font", "error", "", "A damaged TTF.")
BAD_IMAGE = _section.define("bad-image", "error", "", "A PNG that is cut short.")
LOW_RESOLUTION = _section.define(
    "low-resolution", "warning", "", "Art of 100 × 140 pixels across a whole card."
)
NOT_DRAWN = _section.define("not-drawn", "error", "", "An SVG that WeasyPrint cannot draw.")
TEMPLATE_ERROR = _section.define("template-error", "error", "", "`{% if %}` in a template.")
BAD_ENCODING = _section.define("bad-encoding", "error", "", "A template that is not UTF-8.")
IGNORED_STYLE = _section.define("ignored-style", "warning", "", "`box-shadow` in a stylesheet.")
NO_NETWORK = _section.define("no-network", "error", "", "`@import url(https://…)`")
ATTACHMENT = _section.define("attachment", "error", "", '`<link rel="attachment">` in a template.')
LAYOUT_FAILED = _section.define("layout-failed", "error", "", "WeasyPrint fails on a template.")
MISSING_PANGO = _section.define("missing-pango", "error", "", "The Pango library is not installed.")
