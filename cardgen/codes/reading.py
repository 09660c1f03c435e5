"""Diagnostic codes for files and YAML."""

from cardgen.codes.registry import Section

_section = Section("Files")

MISSING_FILE = _section.define(
    "missing-file",
    "error, warning",
    "A file that the game names is not there. With `--draft`, missing art is a warning.",
    "`art: fgo.png`",
)
UNREADABLE_FILE = _section.define(
    "unreadable-file", "error", "A file is there, but cannot be opened.", "A file without read permission."
)
UNKNOWN_FILE_TYPE = _section.define(
    "unknown-file-type", "error", "cardgen has no reader for a file's ending.", "`cardgen check deck.numbers`"
)
OUTSIDE_FOLDER = _section.define(
    "outside-folder", "error", "A path leads out of the game's folder.", "`include: [../other.yaml]`"
)
DUPLICATE_INCLUDE = _section.define(
    "duplicate-include", "error", "One file is included twice.", "`include: [a.yaml, a.yaml]`"
)
UNKNOWN_FORMAT = _section.define(
    "unknown-format",
    "error",
    "The file is in a version of the format that this cardgen does not read.",
    "`format: 2`",
)
YAML_SYNTAX = _section.define(
    "yaml-syntax",
    "error",
    "The file is not valid YAML. Most often a value needs quotes.",
    "`text: Effect: draw two`",
)
YAML_CUT = _section.define(
    "yaml-cut",
    "error, warning",
    "YAML would drop part of a value that has no quotes.",
    "`text: Draw card #3`, which YAML cuts at the `#`.",
)
DUPLICATE_KEY = _section.define(
    "duplicate-key",
    "error",
    "A key is given twice in one map, or in two files of a game.",
    "`title:` twice in one card.",
)
UNKNOWN_KEY = _section.define("unknown-key", "error", "The format has no such key in this place.", "`rulez:`")
MISSING_KEY = _section.define("missing-key", "error", "A required key is left out.", "A term with no `name`.")
BAD_VALUE = _section.define(
    "bad-value", "error", "A key or an option has a value of the wrong kind.", "`count: two`"
)
BAD_ID = _section.define(
    "bad-id",
    "error",
    "An id has characters other than small letters, digits and underscores.",
    "`id: Fog Bank`",
)
OWN_FIELD = _section.define(
    "own-field",
    "warning",
    "A card's own field looks like a misspelt or foreign name for one of cardgen's keys.",
    "`qty: 2` on a card, where `count` is meant.",
)
TABLE_READ = _section.define(
    "table-read",
    "note",
    "Says how a table was read: its header, the roles of its columns and any rows left out.",
    "`cardgen check deck.csv`",
)
LONE_FILE = _section.define(
    "lone-file",
    "note",
    "A file was read alone, although a game beside it includes it.",
    "`cardgen build deck.csv`, where `game.yaml` lists `deck.csv`.",
)
OVER_LIMIT = _section.define(
    "over-limit", "error", "The input is past one of the limits in docs/safety.md.", "`count: 174430`"
)
INCLUDED_OPTION = _section.define(
    "included-option",
    "note",
    "An included file with cards of its own sets a size, template or back, which applies to the whole game.",
    "`print: {size: tarot}` in `big.yaml`, under the game's `include:` and not a deck's.",
)
