"""Diagnostic codes for references."""

from cardgen.codes.registry import Section

_section = Section("References")

UNKNOWN_RULE = _section.define(
    "unknown-rule",
    "error, warning",
    "A text cites a rule that the game does not have.",
    "`see 7.8`, with no such rule.",
)
UNKNOWN_CARD = _section.define(
    "unknown-card",
    "error",
    "A text, back, quote or figure names a card that the game does not have.",
    "`Card 99`, or `back: fgo`",
)
UNKNOWN_DECK = _section.define(
    "unknown-deck", "error", "A flag or slot names a deck that the game does not have.", "`--deck cretures`"
)
UNKNOWN_SLOT = _section.define(
    "unknown-slot",
    "error, warning",
    "A slot names nothing. It is a warning if a space may be missing, as in `$fog.Then`.",
    "`$tol`",
)
UNKNOWN_TERM = _section.define(
    "unknown-term",
    "error",
    "A slot or argument names a term that is not declared.",
    "`$terms.mastr`, or `who: kgb_hed`",
)
UNKNOWN_VALUE = _section.define(
    "unknown-value", "error", "A slot names a value that is not declared.", "`$values.tol`"
)
UNKNOWN_CLAUSE = _section.define(
    "unknown-clause",
    "error",
    "A quote names a clause that its card or rule does not have.",
    "`quote: [{of: fog, clauses: [pya]}]`",
)
UNKNOWN_ICON = _section.define(
    "unknown-icon",
    "error, warning",
    "Something looks like an icon, and none has that name.",
    "`[swrod]`, where `[sword]` is declared. In a template, `game.icons.swrod` is an error.",
)
UNKNOWN_TEMPLATE = _section.define(
    "unknown-template", "error", "No template has this name.", "`template: wether`"
)
AMBIGUOUS_SLOT = _section.define(
    "ambiguous-slot",
    "error",
    "A slot could mean two things.",
    "`$toll`, where a value and a term have that name.",
)
WRONG_KIND = _section.define(
    "wrong-kind",
    "error",
    "A name exists, but is another kind of thing than is needed here.",
    "`Card 6.4`, where 6.4 is a rule.",
)
CYCLE = _section.define(
    "cycle",
    "error",
    "Slots, computed fields, variants or games depend on each other in a circle.",
    "`values: {a: $b, b: $a}`",
)
DUPLICATE_ID = _section.define(
    "duplicate-id", "error", "Two cards or two rules have the same id.", "Two cards with `id: fog`."
)
DUPLICATE_NUMBER = _section.define(
    "duplicate-number",
    "error, warning",
    "Two cards or two rules have the same number.",
    "Two rules numbered 4.2.",
)
BAD_TABLE = _section.define(
    "bad-table",
    "error",
    "A rule's table has no source, or rows of the wrong length.",
    "A row of two cells under three column heads.",
)
UNUSED_TERM = _section.define(
    "unused-term", "note", "Nothing uses this term.", "A term `master` that no text names."
)
UNUSED_VALUE = _section.define(
    "unused-value", "note", "Nothing uses this value.", "`toll: 3`, and no `$toll` anywhere."
)
