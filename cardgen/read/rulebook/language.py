"""Tells a book's language from its commonest words."""

import re
from collections import Counter

_COMMON_WORDS = {
    "en": "the and of to is that with each you your may this if are",
    "de": "der die das und ist nicht mit ein eine den wird von werden auf oder",
    "fr": "le les des et est une du dans pour qui sur au pas vous ou",
    "es": "el los las y es una del por con para su puede cada que se",
    "it": "il di che è una della per non con gli sono può ogni delle un",
    "pt": "os não uma do da em para com é ao pode cada que dos um",
    "nl": "het een van en is niet met op dat wordt zijn voor je mag de",
    "pl": "się nie na jest że lub oraz przez może każdy jeśli od po w z",
    "ru": "и в не на что с по если или может для это из его к",
    "ar": "في من على إلى أن لا أو إذا كل هذا هذه مع عن التي يمكن",
    "he": "של את על לא או אם כל עם זה הוא יכול אשר בין לפי גם",
}
_FEWEST = 3  # different words; fewer could be names or a quotation


def language_of(text: str) -> str:
    """Returns one of the languages that have labels, or nothing where the text does not show one."""
    words = Counter(re.findall(r"[^\W\d_]+", text[:200_000].lower()))
    counts = {
        language: [words[word] for word in common.split() if words[word]]
        for language, common in _COMMON_WORDS.items()
    }
    best = max(counts, key=lambda language: sum(counts[language]) * len(counts[language]))
    is_shown = len(counts[best]) >= _FEWEST and sum(counts[best]) * 14 >= words.total()
    return best if is_shown else ""
