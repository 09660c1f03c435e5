"""Diagnostic codes for wordings and vocabulary."""

from cardgen.codes.registry import Section

_section = Section("Wordings and vocabulary")

MISSING_WORDING = _section.define(
    "missing-wording",
    "error",
    "A clause lacks its full or its short wording.",
    "A clause with no `full:` and no shared wording under `phrases`.",
)
UNPRINTED_ARGUMENT = _section.define(
    "unprinted-argument",
    "error",
    "A wording leaves out one of its clause's arguments.",
    "`with: {coins: 2}` and `short: Pay.`",
)
NEEDLESS_WAIVER = _section.define(
    "needless-waiver",
    "warning",
    "`short_omits` excuses something that is not left out.",
    "`short_omits:` on a clause whose short wording omits nothing.",
)
TYPED_NUMBER = _section.define(
    "typed-number",
    "error",
    "A number is typed into a clause's wording, where the engine cannot see it.",
    "`full: Pay 2 coins.` Write `\\2` for a number that is no amount.",
)
SHORT_NUMBER = _section.define(
    "short-number",
    "warning",
    "The short text and the full text give different numbers.",
    "`text: Pay 3.` and `short: Pay 4.`",
)
UNPRINTED_RULING = _section.define(
    "unprinted-ruling",
    "warning",
    "A ruling is printed nowhere.",
    "A `ruling:` on a card that no rule quotes.",
)
WRONG_SPELLING = _section.define(
    "wrong-spelling",
    "warning",
    "A text uses a spelling that a term rules out.",
    "`Port Master`, with `not: [Port Master]`.",
)
NEAR_MISS = _section.define(
    "near-miss",
    "warning",
    "A name is nearly one of the game's terms.",
    "`Promotion Phase`, in a game whose declared phases lack it.",
)
UNREVIEWED = _section.define(
    "unreviewed",
    "warning, note",
    "A text has changed since it was [reviewed](review.md). A new one is a note.",
    "`must` becomes `may` in a rule that has a summary.",
)
BAD_REVIEW_LOCK = _section.define(
    "bad-review-lock", "error", "`review.lock` is damaged.", "A merge conflict is left in it."
)
BAD_IGNORE = _section.define(
    "bad-ignore",
    "warning",
    "A `cardgen-ignore` comment lacks its code or its reason.",
    "`# cardgen-ignore: near-miss`, with no reason.",
)
UNUSED_IGNORE = _section.define(
    "unused-ignore",
    "note",
    "A `cardgen-ignore` comment silences nothing.",
    "Such a comment, with no diagnostic to silence.",
)
