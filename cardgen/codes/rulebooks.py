"""Diagnostic codes for rulebooks."""

from cardgen.codes.registry import Section

_section = Section("Rulebooks")

NUMBERING_RESTARTS = _section.define(
    "numbering-restarts", "warning", "", "A rulebook's second part starts again at 1.1."
)
BACKWARDS_RANGE = _section.define(
    "backwards-range", "error", "", "`6.4-6.1`. With `numbering: decimal`, 6.11 comes before 6.4."
)
TITLE_MISMATCH = _section.define(
    "title-mismatch", "warning", "", "`Anoint (2.1)`, where Anoint is 2.2 and 2.1 never mentions it."
)
STALE_CONTENTS = _section.define(
    "stale-contents", "warning", "", "A rulebook's contents list `2.1 Anoint`, and 2.1 is Recruit."
)
