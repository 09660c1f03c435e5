"""Diagnostic codes for the engine."""

from cardgen.codes.registry import Section

_section = Section("The engine")

UNKNOWN_ENGINE = _section.define(
    "unknown-engine",
    "error, warning",
    "The game names no known engine, or has none and needs one. An example that cannot be run is a warning.",
    "`engine: chess`",
)
UNKNOWN_VERB = _section.define(
    "unknown-verb", "error", "A clause names a verb that the game does not have.", "`do: agee`"
)
MISSING_ARGUMENT = _section.define(
    "missing-argument",
    "error",
    "A clause does not give an argument that its verb needs.",
    "`do: age` with no `sp`.",
)
UNKNOWN_ARGUMENT = _section.define(
    "unknown-argument", "error", "A clause gives an argument that its verb does not take.", "`with: {spp: 3}`"
)
BAD_ARGUMENT = _section.define(
    "bad-argument", "error", "An argument is not of the type that its verb takes.", "`with: {sp: three}`"
)
UNKNOWN_SENTENCE = _section.define(
    "unknown-sentence",
    "warning",
    "A sentence matches no verb's phrase, so the engine cannot run it.",
    "`Gian 2 coins.`",
)
AMBIGUOUS_SENTENCE = _section.define(
    "ambiguous-sentence",
    "error",
    "A sentence can be read in two ways.",
    "Two verbs with the phrase `Take $coins.`",
)
MISPLACED_SENTENCE = _section.define(
    "misplaced-sentence",
    "warning",
    "A sentence depends on a roll or a result that nothing before it gives.",
    "`text: Roll a d6. On 7, gain a coin.`",
)
SHORT_DIFFERS = _section.define(
    "short-differs",
    "error, warning",
    "A card's short text does something other than its full text. If it matches no phrase, it is a warning.",
    "`text: Gain 2 coins.` and `short: Lose 2 coins.`",
)
SENTENCE_COUNT = _section.define(
    "sentence-count",
    "note",
    "How many cards and sentences the engine runs.",
    "`cardgen check` of any game that has `state:`.",
)
SCRIPT_ERROR = _section.define(
    "script-error", "error", "A script or an expression has a mistake.", "`you.cions += 1`"
)
UNUSED_ARGUMENT = _section.define(
    "unused-argument",
    "warning",
    "A verb's phrase prints an argument that its script never reads.",
    "`full: Gain $coins.` and `does: you.coins += 1`",
)
HIDDEN_AMOUNT = _section.define(
    "hidden-amount",
    "warning",
    "A script uses a number other than 0 or 1, or a value, that is not printed.",
    "`full: Gain a bonus.` and `does: you.coins += 3`",
)
ENGINE_NEEDS = _section.define(
    "engine-needs",
    "error",
    "The engine relies on something that the game lacks.",
    "A copy of a kit from which a term was deleted.",
)
ENGINE_LACKS = _section.define(
    "engine-lacks",
    "error",
    "The game has something that the engine does not know.",
    "A new phase in a copy of a kit.",
)
ENGINE_DIFFERS = _section.define(
    "engine-differs",
    "error",
    "The game and another program's manifest disagree.",
    '`toll: 3` in the game, and `"toll": 4` in `engine.json`.',
)
WRONG_BASE_RULE = _section.define(
    "wrong-base-rule",
    "error",
    "A rule does not name the base rules that its clauses change.",
    "`replaces: [6.4]` on a rule whose clauses change 6.5.",
)
DIE_GAP = _section.define(
    "die-gap", "error", "A die table has no row for some face.", "Rows `1-2` and `4-6` for a d6."
)
DIE_OVERLAP = _section.define(
    "die-overlap",
    "error",
    "A die table has two rows for one face, or a row for a face that the die lacks.",
    "Rows `1-3` and `3-6`.",
)
UNKNOWN_COUNTRY = _section.define(
    "unknown-country",
    "error",
    "Twilight Struggle's map has no such country.",
    "A neighbour that is not on the map.",
)
ONE_WAY_LINK = _section.define(
    "one-way-link",
    "error",
    "A place on a map lists a neighbour that does not list it.",
    "Hull lists Leith, and Leith lists only Bergen.",
)
UNKNOWN_EXAMPLE = _section.define(
    "unknown-example", "error", "A rule names a worked example that the game lacks.", "`examples: [the_cuop]`"
)
UNKNOWN_STATE = _section.define(
    "unknown-state", "error", "An example names a start state that the game lacks.", "`state: opning`"
)
IMPOSSIBLE_STATE = _section.define(
    "impossible-state",
    "error, warning",
    "The engine rules out a state. In `play` it is an error.",
    "Two politicians in one office.",
)
EXAMPLE_FAILED = _section.define(
    "example-failed",
    "warning",
    "The engine does not give the result that an example expects.",
    "An age is expected to be 63, and is 64.",
)
UNREACHED_CLAUSE = _section.define(
    "unreached-clause",
    "warning",
    "No worked example runs a clause.",
    "A new clause, and no example that plays it.",
)
ILLEGAL_PLAY = _section.define(
    "illegal-play", "error", "The rules do not allow a play.", "`play` of a card in the wrong phase."
)
MISSING_INPUT = _section.define(
    "missing-input",
    "error",
    "A play needs a roll or an answer that was not given.",
    "`--dice 2`, where two rolls are needed.",
)
UNUSED_INPUT = _section.define(
    "unused-input",
    "warning",
    "A play did not use a roll or an answer that was given.",
    "`--dice 2,20`, where one roll is needed.",
)
