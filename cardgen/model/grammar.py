"""Plurals, lists, decimals and the direction of writing, by Unicode's data. English needs no Babel."""

import re
import unicodedata
from collections import Counter
from decimal import Decimal
from functools import cache
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from babel import Locale

_CATEGORIES = ("zero", "one", "two", "few", "many", "other")
_SAMPLE = range(201)  # whole numbers enough to meet each of a language's forms
_LAST_NUMBER = re.compile(r"[0-9]{1,18}(?:[.,][0-9]{1,9})?\Z")


@cache
def _locale(language: str) -> "Locale | None":
    if language.lower().replace("_", "-").partition("-")[0] == "en":
        return None
    from babel import Locale, UnknownLocaleError

    for name in (language.replace("-", "_"), re.split("[-_]", language)[0]):
        try:
            return Locale.parse(name)
        except (UnknownLocaleError, ValueError):
            continue
    return None


@cache
def plural_categories(language: str) -> tuple[str, ...]:
    """Returns the forms that whole numbers take, in order: `one`, `few` and `many` in Polish."""
    locale = _locale(language)
    used = {locale.plural_form(number) for number in _SAMPLE} if locale else {"one", "other"}
    return tuple(category for category in _CATEGORIES if category in used)


def plural_index(amount: str, language: str, count: int) -> int:
    """Returns which of `count` forms follows an amount. A range takes the form of its last number.

    With fewer forms than the language has, the first is for one and the last for all else.
    """
    locale, last = _locale(language) if count > 1 else None, _LAST_NUMBER.search(amount)
    if not locale or not last:
        return 0 if amount.lstrip("+-−") == "1" else count - 1
    category, categories = locale.plural_form(Decimal(last[0].replace(",", "."))), plural_categories(language)
    if count < len(categories):
        return 0 if category == "one" else count - 1
    if category in categories:
        return categories.index(category)
    # A fraction has a form of its own in Polish and Russian. It is a fourth if given, and most like `few`.
    return categories.index("few") if count == len(categories) and "few" in categories else count - 1


def plural_forms_header(language: str) -> str:
    """Returns a PO file's `Plural-Forms`, with the forms in the order of `plural_categories`."""
    from gettext import c2py

    from babel.messages.plurals import get_plural
    from babel.plural import PluralRule, to_gettext

    if not (locale := _locale(language)):
        return "nplurals=2; plural=(n != 1);"
    categories, usual = plural_categories(language), get_plural(locale)
    index = c2py(usual.plural_expr)
    if all(index(number) == categories.index(locale.plural_form(number)) for number in _SAMPLE):
        return f"nplurals={len(categories)}; plural={usual.plural_expr};"
    return to_gettext(
        PluralRule({category: locale.plural_form.rules[category] for category in categories[:-1]})
    )


@cache
def list_separators(language: str, word: str) -> tuple[str, str] | None:
    """Returns what stands between a list's items and before its last, for `and` or `or`; in English, None."""
    locale = _locale(language)
    patterns = locale.list_patterns.get("standard" if word == "and" else "or") if locale else None
    if not patterns or not {"middle", "end"} <= set(patterns):
        return None
    return patterns["middle"].format("", ""), patterns["end"].format("", "")


def localised_number(language: str, number: str) -> str:
    """Returns a number that is written as in English, such as 1,000 or 16.7, for another language's readers.

    Where the comma is decimal, thousands are not grouped: some fonts lack the narrow space for that.
    """
    locale = _locale(language)
    has_comma = locale and locale.number_symbols["latn"]["decimal"] == ","
    return number.replace(",", "").replace(".", ",") if has_comma else number


def direction_of(text: str) -> Literal["ltr", "rtl"]:
    """Returns the direction in which most of a text's letters are written."""
    if text.isascii():
        return "ltr"
    kinds = Counter(map(unicodedata.bidirectional, text))
    return "rtl" if kinds["R"] + kinds["AL"] > kinds["L"] else "ltr"
