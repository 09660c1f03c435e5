"""Diagnostic codes for rulebooks."""

from cardgen.codes.registry import Section

_section = Section("Rulebooks")

NUMBERING_RESTARTS = _section.define(
    "numbering-restarts",
    "warning",
    "A rulebook's numbering starts again, so a reference could mean either of two rules.",
    "A second part that starts again at 1.1.",
)
UNREAD_NUMBERING = _section.define(
    "unread-numbering",
    "warning",
    "Much of a rulebook looks numbered or cited, but was not understood, and so was not checked.",
    "Lines that begin `1/1`, `1/2` and `1/3`, with no `--numbering 1/1`.",
)
BACKWARDS_RANGE = _section.define(
    "backwards-range",
    "error",
    "A range of rules ends before it starts. With `numbering: decimal`, 6.11 comes before 6.4.",
    "`see 6.4-6.1`",
)
TITLE_MISMATCH = _section.define(
    "title-mismatch",
    "warning",
    "The title beside a cited number belongs to another rule or card.",
    "`Anoint (2.1)`, where Anoint is 2.2 and 2.1 never mentions it.",
)
STALE_CONTENTS = _section.define(
    "stale-contents",
    "warning",
    "An entry of a rulebook's table of contents does not match the heading.",
    "The contents list `2.1 Anoint`, and 2.1 is Recruit.",
)
LEFT_OUT = _section.define(
    "left-out",
    "warning, note",
    "A part of a rulebook's file will not be printed.",
    "A table of contents, a PDF's running heads, or a picture that an HTML file takes from the web.",
)
NO_TEXT = _section.define(
    "no-text", "error, warning", "A rulebook, or a page of one, has no text to read.", "A scanned PDF."
)
