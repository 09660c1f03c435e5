"""Diagnostic codes for files."""

from cardgen.codes.registry import Section

_section = Section("Files")

MISSING_FILE = _section.define(
    "missing-file", "error, warning", "", "`art: fgo.png`. With `--draft`, missing art is a warning."
)
UNREADABLE_FILE = _section.define("unreadable-file", "error", "", "A file without read permission.")
UNKNOWN_FILE_TYPE = _section.define("unknown-file-type", "error", "", "`cardgen check rules.docx`")
OUTSIDE_FOLDER = _section.define("outside-folder", "error", "", "`include: [../other.yaml]`")
DUPLICATE_INCLUDE = _section.define("duplicate-include", "error", "", "`include: [a.yaml, a.yaml]`")
UNKNOWN_FORMAT = _section.define("unknown-format", "error", "", "`format: 2`")
YAML_SYNTAX = _section.define("yaml-syntax", "error", "", "`text: Effect: draw two`")
YAML_CUT = _section.define(
    "yaml-cut", "error, warning", "", "`text: Draw card #3`, which YAML cuts at the `#`."
)
DUPLICATE_KEY = _section.define("duplicate-key", "error", "", "`title:` twice in one card.")
UNKNOWN_KEY = _section.define("unknown-key", "error", "", "`rulez:`")
MISSING_KEY = _section.define("missing-key", "error", "", "A term with no `name`.")
BAD_VALUE = _section.define("bad-value", "error", "", "`count: two`")
BAD_ID = _section.define("bad-id", "error", "", "`id: Fog Bank`")
OWN_FIELD = _section.define("own-field", "warning", "", "`qty: 2` on a card, where `count` is meant.")
TABLE_READ = _section.define("table-read", "note", "", "How a table's columns were understood.")
LONE_FILE = _section.define(
    "lone-file", "note", "", "`cardgen build deck.csv`, where a `game.yaml` beside it includes it."
)
OVER_LIMIT = _section.define("over-limit", "error", "", "`count: 174430`")
