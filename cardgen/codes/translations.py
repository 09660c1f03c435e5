"""Diagnostic codes for translations."""

from cardgen.codes.registry import Section

_section = Section("Translations")

UNTRANSLATED = _section.define(
    "untranslated",
    "warning",
    "A text has no translation, so the source is printed.",
    "A new card, with `--language de`.",
)
STALE_TRANSLATION = _section.define(
    "stale-translation",
    "warning",
    "A text has changed since it was translated, or its entry is marked fuzzy. The source is printed.",
    "`must` becomes `may` in the source.",
)
UNFINISHED_TRANSLATION = _section.define(
    "unfinished-translation",
    "note",
    "A PO file has stale or missing texts. `check` counts them when no language is asked for.",
    "A new card, in a game with `locale/de.po`.",
)
TRANSLATION_DIFFERS = _section.define(
    "translation-differs",
    "error, warning",
    "A translation has other slots, icons or numbers than its source.",
    "`Pay $toll.` is translated as `Zahle 3.`",
)
BAD_PO_FILE = _section.define(
    "bad-po-file", "error", "A PO file is damaged.", "A `msgstr` with no closing quote."
)
