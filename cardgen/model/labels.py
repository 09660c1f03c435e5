"""The fixed words that cardgen prints. English is here, and other languages are in cardgen/locale/."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

LOCALE_FOLDER = Path(__file__).parents[1] / "locale"
LABELS = {
    "and": "and",
    "or": "or",
    "then": "then",
    "continued": "continued",
    "short_text": "Short text",
    "contents": "Contents",
    "rules": "Rules",
    "summary": "Summary",
    "cards": "Cards",
    "back": "Back",
    "edition": "Edition",
    "no_variants": "No variants",
    "note": "Design note",
    "ruling": "Ruling: this kit’s own reading",
    "example": "Example",
    "before": "Before",
    "after": "After",
    "refused": "Not allowed",
    "replaces": "Replaces base rule",
    "adds_to": "Adds to base rule",
    "base_rules": "Base rules",
    "base_rules_note": "A number marked † is a rule of the game’s own rulebook.",
    "glossary": "Glossary",
    "index": "Index",
    "icons": "Icons",
    "total": "Total",
    "cards_drawn": "Cards drawn",
    "chance": "Chance",
    "remark": "Note",
    "tip": "Tip",
    "important": "Important",
    "warning": "Warning",
    "caution": "Caution",
    "search": "Search",
    "no_results": "Nothing found",
    "credits": "Credits",
    "continues": "Continues on the next page",
    "errata": "Errata",
    "added": "Added",
    "removed": "Removed",
    "new_look": "New look",
    "also_in": "Also in",
    "changed": "Changed",
}


def labels_for(language: str, overrides: Mapping[str, str]) -> dict[str, str]:
    """Returns a language's labels with the game's own on top. English stands in for any that we lack."""
    known = own_words(language)
    labels = {key: known.get(f"labels.{key}", english) for key, english in LABELS.items()}
    return labels | {str(key): str(word) for key, word in overrides.items()}


def worded(language: str, english: str, **values: object) -> str:
    """Returns one of cardgen's own sentences in a language, with its `{names}` filled."""
    return own_words(language).get(english, english).format(**values)


@cache
def own_words(language: str) -> dict[str, str]:
    """Returns cardgen's own translations into a language, each by its `msgctxt` or else its English."""
    code = language.lower().replace("_", "-").partition("-")[0]
    if not (code.isalpha() and len(code) <= 3 and (path := LOCALE_FOLDER / f"{code}.po").is_file()):
        return {}
    import polib

    return {
        entry.msgctxt or entry.msgid: entry.msgstr for entry in polib.pofile(str(path)).translated_entries()
    }
