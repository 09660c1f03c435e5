"""Diagnostic codes for variants."""

from cardgen.codes.registry import Section

_section = Section("Variants")

UNKNOWN_VARIANT = _section.define("unknown-variant", "error", "", "`requires: [cheep]`")
ILLEGAL_MIX = _section.define(
    "illegal-mix", "error", "", "`--variant cheap --variant dear`, where one excludes the other."
)
BAD_PATCH = _section.define("bad-patch", "error", "", "`set:` with no `to:`.")
PATCH_TARGET = _section.define("patch-target", "error", "", "`set: tole`")
PATCH_COLLISION = _section.define(
    "patch-collision", "error", "", "Two variants set `toll`, with no `after` or `excludes`."
)
REMOVED_REFERENCE = _section.define(
    "removed-reference", "error", "", "`see 2.1`, in an edition that removes 2.1."
)
MANY_EDITIONS = _section.define("many-editions", "note", "", "Seven variants that all mix: 128 editions.")
