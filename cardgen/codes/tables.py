"""Diagnostic codes for tables, JSON and text encodings."""

from cardgen.codes.registry import Section

_section = Section("Tables, JSON and text encodings")

BAD_COUNT = _section.define(
    "bad-count",
    "error",
    "A cell of the count column is not a whole number of copies.",
    "`-1`, `2.5` or `two` under `Qty`.",
)
RAGGED_ROW = _section.define(
    "ragged-row",
    "error, warning",
    "A CSV row has more cells than the header (an error) or fewer (a warning).",
    "`Fox,Draw, then discard` under `Name,Text`.",
)
UNCLOSED_QUOTE = _section.define(
    "unclosed-quote", "error", "A CSV cell opens a quote and does not close it.", '`Fox,"Draw a card`'
)
STRAY_QUOTE = _section.define(
    "stray-quote",
    "warning",
    "A CSV cell has quotes that are not doubled, or its quotes seem to enclose later rows.",
    '`Fox,"Stop" she said`',
)
ERROR_CELL = _section.define(
    "error-cell", "error", "A cell holds a spreadsheet's error in place of a value.", "`#REF!`"
)
UNCALCULATED_CELL = _section.define(
    "uncalculated-cell",
    "error",
    "A formula was saved without its value.",
    "A workbook that a script wrote and no spreadsheet program has saved.",
)
DATE_CELL = _section.define(
    "date-cell",
    "warning",
    "A cell is stored as a date, which may not be what was typed.",
    "`1/2`, which the spreadsheet turned into 2 January.",
)
ASSUMED_HEADER = _section.define(
    "assumed-header",
    "warning",
    "It is not certain which row holds the headings, or whether any does.",
    "A table that starts `Fox,Quick`.",
)
ASSUMED_SHEET = _section.define(
    "assumed-sheet",
    "warning",
    "A workbook's first sheet did not look like cards, so a later one was read.",
    "A sheet `Read me` before the sheet `Cards`.",
)
ASSUMED_ENCODING = _section.define(
    "assumed-encoding",
    "warning",
    "A file is not UTF-8, and was read as Windows-1252.",
    "Excel's plain CSV, with `Poção` in it.",
)
UNKNOWN_ENCODING = _section.define(
    "unknown-encoding",
    "error",
    "A file's encoding cannot be told, or the stated one does not exist.",
    "A CSV file in code page 850, without `--encoding`.",
)
WRONG_ENCODING = _section.define(
    "wrong-encoding",
    "error",
    "Part of a file is not valid in the file's encoding.",
    "A Windows-1252 file read with `--encoding utf-8`.",
)
GARBLED_TEXT = _section.define(
    "garbled-text", "warning", "Letters were garbled before the file was saved.", "`Ã©` where `é` was meant."
)
DOUBTFUL_ROW = _section.define(
    "doubtful-row",
    "warning",
    "It is not certain whether a row is a card. The message says how it was read.",
    "A last row `Total,9`.",
)
DOUBTFUL_COLUMN = _section.define(
    "doubtful-column",
    "warning",
    "A column has no heading or a repeated one, or its role is not certain.",
    "The header `Name,Qty,Count`.",
)
REPEATED_ID = _section.define(
    "repeated-id",
    "warning",
    "An id column holds a value twice, so it was read as an ordinary field.",
    "Two rows with the `Id` 7.",
)
UNKNOWN_COLUMN = _section.define(
    "unknown-column",
    "error, warning",
    "An option names a column that the table does not have. Under `ignore` it is a warning.",
    "`--column title=Nmae`",
)
UNKNOWN_SHEET = _section.define(
    "unknown-sheet",
    "error, warning",
    "An option names a sheet that is not there. For a CSV file it is a warning.",
    "`--sheet Crads`",
)
UNKNOWN_ROLE = _section.define(
    "unknown-role",
    "warning",
    "An option gives a column a name that is no role, but looks as if it were meant as one.",
    "`--column titel=Name`",
)
BAD_WORKBOOK = _section.define(
    "bad-workbook",
    "error",
    "A workbook is damaged, locked, or in a format that cardgen does not read.",
    "An XLSX file with a password.",
)
NOT_A_TABLE = _section.define(
    "not-a-table",
    "error",
    "A file that is named like a table holds something else.",
    "A sign-in page that was downloaded as `deck.csv`.",
)
NOT_TEXT = _section.define(
    "not-text", "error", "A file that should be text holds binary data.", "A picture named `deck.csv`."
)
NO_CARDS = _section.define(
    "no-cards", "error", "A table or list holds no card.", "A header with no row below it."
)
JSON_SYNTAX = _section.define("json-syntax", "error", "The file is not valid JSON.", "`{title: Fog}`")
UNREAD_KEY = _section.define(
    "unread-key",
    "warning",
    "Keys beside a list of cards were not read.",
    "`version: 2` beside `cards:` in a JSON file.",
)
NUMBER_FORMAT = _section.define(
    "number-format",
    "warning",
    "A cell's number format hides its value, or is one that cardgen cannot apply.",
    "`5` in the format `;;;`, or a format for Chinese numerals.",
)
UNREAD_SHEET = _section.define(
    "unread-sheet",
    "warning",
    "A workbook's sheet seems to hold cards, but was not read.",
    "A sheet `Events` whose headings differ from those of the first sheet, without `--sheet all`.",
)
UNREAD_PICTURE = _section.define(
    "unread-picture",
    "warning",
    "A picture on a sheet of cards is no card's art.",
    "A second picture in one row, or a picture that is only linked.",
)
