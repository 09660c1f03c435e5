"""Diagnostic codes for commands."""

from cardgen.codes.registry import Section

_section = Section("Commands")

NOTHING_TO_PRINT = _section.define(
    "nothing-to-print",
    "error, warning",
    "There is no card to print. It is only a warning if the game has rules to print.",
    "Every count is 0.",
)
SEVERAL_GAMES = _section.define(
    "several-games",
    "error",
    "The command needs one game, and the path holds several.",
    "`cardgen play cards fog`, where `cards` holds several games.",
)
CANNOT_WRITE = _section.define(
    "cannot-write",
    "error",
    "A file, a folder or the command's own output cannot be written.",
    "`-o` names a read-only folder.",
)
ALREADY_EXISTS = _section.define(
    "already-exists",
    "error",
    "The command would overwrite a file of yours, so it wrote nothing.",
    "`cardgen new` in a folder that has a `game.yaml`.",
)
BAD_REGION = _section.define(
    "bad-region",
    "error",
    "The comment that opens a `sync` region cannot be understood.",
    "A `sync` region with an unknown option.",
)
UNCLOSED_REGION = _section.define(
    "unclosed-region",
    "error",
    "The opening and closing comments of `sync` regions do not pair up.",
    "A `sync` region with no closing comment.",
)
UNKNOWN_ID = _section.define(
    "unknown-id",
    "error",
    "A `sync` region names no card, rule, value or term of the game.",
    "`<!-- cardgen: fgo -->`, where the card is `fog`.",
)
STALE_FILE = _section.define(
    "stale-file",
    "error",
    "A Markdown file quotes the game as it no longer is.",
    "`sync --check`, after a card has changed.",
)
BAD_MANIFEST = _section.define(
    "bad-manifest",
    "error",
    "The file is not a manifest that `build` wrote, or it is damaged.",
    "`diff` of a damaged `manifest.json`.",
)
PARTIAL_BUILD = _section.define(
    "partial-build",
    "warning",
    "The build being compared printed only some cards, so the others count as never printed.",
    "`diff` of a build that was made with `--only`.",
)
BUSY_PORT = _section.define(
    "busy-port",
    "error",
    "The preview cannot listen on the port.",
    "`serve --port` with a port that is in use.",
)
INTERNAL_ERROR = _section.define(
    "internal-error",
    "error",
    "cardgen has a bug. `--verbose` shows the traceback to report.",
    "A worker process raises an exception that cardgen did not expect.",
)
BAD_ICON_SET = _section.define(
    "bad-icon-set",
    "error",
    "An Iconify file in the game's folder is damaged.",
    "An `icons.json` whose download was cut short.",
)
ICON_CREDIT = _section.define(
    "icon-credit",
    "note",
    "An icon set gives no licence, so its printed credit only names it.",
    "An Iconify file with no `info`, and no `info.json` beside it.",
)
UNKNOWN_FIELD = _section.define(
    "unknown-field",
    "error, warning",
    "No card has a field that the cards are to be counted by (an error), or that a layout names (a warning).",
    "`cardgen stats --by cots`, where the field is `cost`.",
)
BAD_DRAW = _section.define(
    "bad-draw",
    "error",
    "The odds are asked for a draw of more cards than the deck has.",
    "`--draw 7` from a deck of 6.",
)
NO_NUMBER = _section.define(
    "no-number",
    "note",
    "A condition needs a number that some cards lack, so they do not meet it.",
    '`--where "cost <= 1"`, where one card\'s cost is `X`.',
)
UNPOSTED_PICTURE = _section.define(
    "unposted-picture",
    "warning",
    "A forum post cannot show a picture that has no web address.",
    "`export --to bbcode` of rules with a picture, without `--base-url`.",
)
EDITIONS_NOT_COMPARED = _section.define(
    "editions-not-compared",
    "note",
    "`diff` left some of the game's editions out.",
    "`diff` with a build, which records one edition, of a game that has variants.",
)
