"""Diagnostic codes for references."""

from cardgen.codes.registry import Section

_section = Section("References")

UNKNOWN_RULE = _section.define("unknown-rule", "error", "", "`see 7.8`, with no such rule.")
UNKNOWN_CARD = _section.define("unknown-card", "error", "", "`Card 99`, or `back: fgo`")
UNKNOWN_DECK = _section.define("unknown-deck", "error", "", "`--deck cretures`")
UNKNOWN_SLOT = _section.define("unknown-slot", "error", "", "`$tol`")
UNKNOWN_TERM = _section.define("unknown-term", "error", "", "`$terms.mastr`, or `who: kgb_hed`")
UNKNOWN_VALUE = _section.define("unknown-value", "error", "", "`$values.tol`")
UNKNOWN_CLAUSE = _section.define("unknown-clause", "error", "", "`quote: [{of: fog, clauses: [pya]}]`")
UNKNOWN_ICON = _section.define(
    "unknown-icon",
    "error, warning",
    "",
    "`[swrod]`, where `[sword]` is declared. In a template, `game.icons.swrod` is an error.",
)
UNKNOWN_TEMPLATE = _section.define("unknown-template", "error", "", "`template: wether`")
AMBIGUOUS_SLOT = _section.define(
    "ambiguous-slot", "error", "", "`$toll`, where a value and a term have that name."
)
WRONG_KIND = _section.define("wrong-kind", "error", "", "`Card 6.4`, where 6.4 is a rule.")
CYCLE = _section.define("cycle", "error", "", "`values: {a: $b, b: $a}`")
DUPLICATE_ID = _section.define("duplicate-id", "error", "", "Two cards with `id: fog`.")
DUPLICATE_NUMBER = _section.define("duplicate-number", "error", "", "Two rules numbered 4.2.")
BAD_TABLE = _section.define("bad-table", "error", "", "A row of two cells under three column heads.")
UNUSED_TERM = _section.define("unused-term", "note", "", "`toll: 3`, and no `$toll` anywhere.")
UNUSED_VALUE = _section.define("unused-value", "note", "", "`toll: 3`, and no `$toll` anywhere.")
