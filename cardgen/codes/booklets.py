"""Diagnostic codes for booklets and summaries."""

from cardgen.codes.registry import Section

_section = Section("Booklets and summaries")

PAGE_OVERFLOW = _section.define(
    "page-overflow",
    "error",
    "Text runs off a page of a booklet or a summary.",
    "A theme gives a paragraph a fixed width that is wider than the page.",
)
TEXT_LOST = _section.define(
    "text-lost",
    "error, warning",
    "Text of a booklet or a summary cannot be seen. It is a warning if the theme hides it on purpose.",
    "A theme gives notes `height: 12mm; overflow: hidden`.",
)
UNKNOWN_FOOTNOTE = _section.define(
    "unknown-footnote",
    "warning",
    "A footnote is called but never defined.",
    "`[^3]` with no `[^3]: ...` line.",
)
UNKNOWN_PART = _section.define(
    "unknown-part",
    "error",
    "A figure's pointer names a part that the card or picture does not have.",
    "`- @cost What it costs` under a card with no cost.",
)
LONG_SUMMARY = _section.define(
    "long-summary", "note", "The summary does not fit on one page.", "Sixty rules each have a summary line."
)
PAPER_TOO_SMALL = _section.define(
    "paper-too-small",
    "error",
    "The paper or card leaves too little room for a column of text.",
    "A booklet on paper of 50 × 50 mm.",
)
