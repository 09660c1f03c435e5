"""Diagnostic codes for booklets and summaries."""

from cardgen.codes.registry import Section

_section = Section("Booklets and summaries")

PAGE_OVERFLOW = _section.define(
    "page-overflow", "error", "", "A table that is wider than the booklet's page."
)
TEXT_LOST = _section.define("text-lost", "error", "", "A theme's CSS drops part of a rule.")
LONG_SUMMARY = _section.define("long-summary", "note", "", "The summary takes two pages.")
PAPER_TOO_SMALL = _section.define("paper-too-small", "error", "", "A booklet on paper of 50 × 50 mm.")
