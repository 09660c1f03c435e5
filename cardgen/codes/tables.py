"""Diagnostic codes for tables, JSON and text encodings."""

from cardgen.codes.registry import Section

_section = Section("Tables, JSON and text encodings")

BAD_COUNT = _section.define("bad-count", "error", "A count such as `-1`, `2.5` or `two`.", "Mend the cell.")
RAGGED_ROW = _section.define(
    "ragged-row",
    "error",
    "A CSV row has more cells than the header (an error) or fewer (a warning).",
    "Quote cells that hold the delimiter or a line break.",
)
UNCLOSED_QUOTE = _section.define(
    "unclosed-quote",
    "error",
    "A CSV cell's quotes do not pair.",
    "Quote the whole cell, and double the quotes inside.",
)
STRAY_QUOTE = _section.define(
    "stray-quote",
    "error",
    "A CSV cell's quotes do not pair.",
    "Quote the whole cell, and double the quotes inside.",
)
ERROR_CELL = _section.define(
    "error-cell", "error", "A cell holds `#REF!` or the like.", "Mend it, or ignore the column."
)
UNCALCULATED_CELL = _section.define(
    "uncalculated-cell", "error", "A program wrote a formula and no value.", "Open the workbook and save it."
)
DATE_CELL = _section.define(
    "date-cell",
    "error",
    "The spreadsheet may have turned `1/2` into a date.",
    "Format the column as text, and retype.",
)
ASSUMED_HEADER = _section.define("assumed-header", "error", "The guess may be wrong.", "State the option.")
ASSUMED_SHEET = _section.define("assumed-sheet", "error", "The guess may be wrong.", "State the option.")
ASSUMED_ENCODING = _section.define(
    "assumed-encoding", "error", "The guess may be wrong.", "State the option."
)
UNKNOWN_ENCODING = _section.define(
    "unknown-encoding",
    "error",
    "The bytes are not text in the assumed or stated encoding.",
    "State it, or save as UTF-8.",
)
WRONG_ENCODING = _section.define(
    "wrong-encoding",
    "error",
    "The bytes are not text in the assumed or stated encoding.",
    "State it, or save as UTF-8.",
)
GARBLED_TEXT = _section.define(
    "garbled-text", "error", "The file already holds letters such as `Ã©`.", "Export it again."
)
DOUBTFUL_ROW = _section.define(
    "doubtful-row", "error", "A row may be a total, comment, unit or heading.", "Delete it, or fill it in."
)
DOUBTFUL_COLUMN = _section.define(
    "doubtful-column", "error", "A heading is blank or repeated, or an id is.", "Rename it."
)
REPEATED_ID = _section.define(
    "repeated-id", "error", "A heading is blank or repeated, or an id is.", "Rename it."
)
UNKNOWN_COLUMN = _section.define(
    "unknown-column", "error", "An option names something that is not there.", "See the hint."
)
UNKNOWN_SHEET = _section.define(
    "unknown-sheet", "error", "An option names something that is not there.", "See the hint."
)
UNKNOWN_ROLE = _section.define(
    "unknown-role", "error", "An option names something that is not there.", "See the hint."
)
BAD_WORKBOOK = _section.define(
    "bad-workbook",
    "error",
    "The file is damaged, locked, or of another kind.",
    "Save it again as XLSX or CSV.",
)
NOT_A_TABLE = _section.define(
    "not-a-table",
    "error",
    "The file is damaged, locked, or of another kind.",
    "Save it again as XLSX or CSV.",
)
NOT_TEXT = _section.define(
    "not-text", "error", "The file is damaged, locked, or of another kind.", "Save it again as XLSX or CSV."
)
NO_CARDS = _section.define(
    "no-cards", "error", "Nothing stands below the header.", "Add cards, or choose another sheet."
)
JSON_SYNTAX = _section.define("json-syntax", "error", "A JSON file is faulty at that place.", "See the hint.")
UNREAD_KEY = _section.define(
    "unread-key",
    "error",
    "Other keys stand beside a loose list of cards.",
    "Write a game, and include the list.",
)
