"""Diagnostic codes for the engine."""

from cardgen.codes.registry import Section

_section = Section("The engine")

UNKNOWN_ENGINE = _section.define("unknown-engine", "error", "", "`engine: chess`")
UNKNOWN_VERB = _section.define("unknown-verb", "error", "", "`do: agee`")
MISSING_ARGUMENT = _section.define("missing-argument", "error", "", "`do: age` with no `sp`.")
UNKNOWN_ARGUMENT = _section.define("unknown-argument", "error", "", "`with: {spp: 3}`")
BAD_ARGUMENT = _section.define("bad-argument", "error", "", "`with: {sp: three}`")
ENGINE_NEEDS = _section.define(
    "engine-needs", "error", "", "The engine relies on a term that the game lacks."
)
ENGINE_LACKS = _section.define(
    "engine-lacks", "error", "", "The game declares a phase that the engine does not know."
)
ENGINE_DIFFERS = _section.define(
    "engine-differs", "error", "", '`toll: 3` in the game, and `"toll": 4` in `engine.json`.'
)
WRONG_BASE_RULE = _section.define(
    "wrong-base-rule", "error", "", "`replaces: [6.4]` on a rule whose clauses change 6.5."
)
DIE_GAP = _section.define("die-gap", "error", "", "Rows `1-2` and `4-6` for a d6.")
DIE_OVERLAP = _section.define("die-overlap", "error", "", "Rows `1-3` and `3-6`.")
UNKNOWN_COUNTRY = _section.define("unknown-country", "error", "", "A neighbour that is not on the map.")
ONE_WAY_LINK = _section.define(
    "one-way-link", "error", "", "A country lists a neighbour that does not list it."
)
UNKNOWN_EXAMPLE = _section.define("unknown-example", "error", "", "`examples: [the_cuop]`")
UNKNOWN_STATE = _section.define("unknown-state", "error", "", "`state: opning`")
IMPOSSIBLE_STATE = _section.define(
    "impossible-state", "error, warning", "", "A state that the engine rules out. In `play` it is an error."
)
EXAMPLE_FAILED = _section.define("example-failed", "warning", "", "An age is expected to be 63, and is 64.")
UNREACHED_CLAUSE = _section.define(
    "unreached-clause", "warning", "", "A new clause, and no example that plays it."
)
ILLEGAL_PLAY = _section.define("illegal-play", "error", "", "`play` of a card in the wrong phase.")
MISSING_INPUT = _section.define("missing-input", "error", "", "`--dice 2`, where two rolls are needed.")
UNUSED_INPUT = _section.define("unused-input", "warning", "", "`--dice 2,20`, where one is.")
