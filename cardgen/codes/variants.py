"""Diagnostic codes for variants."""

from cardgen.codes.registry import Section

_section = Section("Variants")

UNKNOWN_VARIANT = _section.define(
    "unknown-variant", "error", "No variant has this id.", "`requires: [cheep]`"
)
ILLEGAL_MIX = _section.define(
    "illegal-mix",
    "error",
    "The chosen variants break a `requires` or an `excludes`.",
    "`--variant cheap --variant dear`, where one excludes the other.",
)
BAD_PATCH = _section.define(
    "bad-patch", "error", "The keys of a patch do not go together.", "`set:` with no `to:`."
)
PATCH_TARGET = _section.define(
    "patch-target",
    "error",
    "A patch names something that does not exist, or that no patch can change.",
    "`set: tole`",
)
PATCH_COLLISION = _section.define(
    "patch-collision",
    "error",
    "Two variants change the same thing, and nothing says which comes first.",
    "Two variants set `toll`, with no `after` or `excludes`.",
)
REMOVED_REFERENCE = _section.define(
    "removed-reference",
    "error",
    "A text refers to something that a variant removes or renumbers.",
    "`see 2.1`, in an edition that removes 2.1.",
)
UNMENTIONED_VARIANT = _section.define(
    "unmentioned-variant",
    "note",
    "A game has rules, and none of them mentions one of its variants.",
    "A new variant that only sets a value.",
)
MANY_EDITIONS = _section.define(
    "many-editions",
    "note",
    "There are too many editions to check each, so single variants and pairs were checked.",
    "Seven variants that all mix: 128 editions.",
)
