"""Diagnostic codes for wordings and vocabulary."""

from cardgen.codes.registry import Section

_section = Section("Wordings and vocabulary")

MISSING_WORDING = _section.define(
    "missing-wording", "error", "", "A clause with no `full:` and no house phrase."
)
UNPRINTED_ARGUMENT = _section.define(
    "unprinted-argument", "error", "", "`with: {coins: 2}` and `short: Pay.`"
)
NEEDLESS_WAIVER = _section.define(
    "needless-waiver", "warning", "", "`short_omits:` on a clause whose short wording omits nothing."
)
TYPED_NUMBER = _section.define(
    "typed-number", "error", "", "`full: Pay 2 coins.` Write `\\2` for a number that is no amount."
)
SHORT_NUMBER = _section.define("short-number", "warning", "", "`text: Pay 3.` and `short: Pay 4.`")
UNPRINTED_RULING = _section.define(
    "unprinted-ruling", "warning", "", "A `ruling:` on a card that no rule quotes."
)
WRONG_SPELLING = _section.define("wrong-spelling", "warning", "", "`Port Master`, with `not: [Port Master]`.")
NEAR_MISS = _section.define(
    "near-miss", "warning", "", "`Promotion Phase`, in a game whose declared phases lack it."
)
BAD_IGNORE = _section.define("bad-ignore", "warning", "", "`# cardgen-ignore: near-miss`, with no reason.")
UNUSED_IGNORE = _section.define("unused-ignore", "note", "", "Such a comment, with no finding to silence.")
