"""Diagnostic codes for commands."""

from cardgen.codes.registry import Section

_section = Section("Commands")

NOTHING_TO_PRINT = _section.define("nothing-to-print", "error, warning", "", "Every count is 0.")
SEVERAL_GAMES = _section.define(
    "several-games", "error", "", "`cardgen play cards fog`, where `cards` holds three games."
)
CANNOT_WRITE = _section.define("cannot-write", "error", "", "`-o` names a read-only folder.")
ALREADY_EXISTS = _section.define(
    "already-exists", "error", "", "`cardgen new` in a folder that has a `game.yaml`."
)
BAD_REGION = _section.define("bad-region", "error", "", "A `sync` region with an unknown option.")
UNCLOSED_REGION = _section.define("unclosed-region", "error", "", "A `sync` region with no closing mark.")
UNKNOWN_ID = _section.define("unknown-id", "error", "", "A `sync` region that names no card, rule or value.")
STALE_FILE = _section.define("stale-file", "error", "", "`sync --check`, after a card has changed.")
BAD_MANIFEST = _section.define("bad-manifest", "error", "", "`diff` of a damaged `manifest.json`.")
PARTIAL_BUILD = _section.define(
    "partial-build", "warning", "", "`diff` of a build that was made with `--only`."
)
BUSY_PORT = _section.define("busy-port", "error", "", "`serve --port` with a port that is in use.")
INTERNAL_ERROR = _section.define("internal-error", "error", "", "cardgen itself fails during a preview.")
