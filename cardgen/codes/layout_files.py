"""Diagnostic codes for layouts: card templates that are written in YAML."""

from cardgen.codes.registry import Section

_section = Section("Layout files")

BAD_LAYOUT = _section.define(
    "bad-layout",
    "error",
    "A layout's boxes cannot be placed or drawn as it says.",
    "`below: titel`, where the box is called `title`.",
)
BAD_COLOUR = _section.define(
    "bad-colour", "error", "A layout, or a field that it paints with, names no colour.", "`fill: gren`"
)
BAD_QR_CODE = _section.define(
    "bad-qr-code",
    "error, warning",
    "A text is too long for any QR code, which is an error, or for a phone to read at the box's size.",
    "An address of 200 characters in a box of 8 mm.",
)
UNPRINTED_FIELD = _section.define(
    "unprinted-field",
    "warning, note",
    "A card has a field that its layout does not show. With an HTML template, it is a note.",
    "A card has `range: 3`, and its layout has neither `show: range` nor `show: others`.",
)
