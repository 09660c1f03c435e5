"""Ids: snake_case names that are safe in slots and file names."""

import re
import unicodedata
from functools import lru_cache

ID = re.compile(r"[^\W_](?:\w{0,99})")


def make_id(title: str) -> str:
    """Makes an id from a title: `Poção de Cura` gives `pocao_de_cura`.

    Other scripts keep their letters. A title with no letters or digits gives an empty id.
    """
    words = re.sub(r"</?\w{1,6} ?/?>|['’]", "", title[:400]).casefold()
    unaccented = "".join(_ascii_base(letter) for letter in unicodedata.normalize("NFC", words))
    return re.sub(r"[\W_]+", "_", unaccented)[:60].strip("_")


@lru_cache(maxsize=1024)
def snake_case(name: str) -> str:
    """Returns a field's name as templates and conditions spell it: `Hit Points` is `hit_points`.

    Unlike an id, it keeps its accents and its whole length.
    """
    return re.sub(r"\W+", "_", name.casefold()).strip("_")


def title_from(id_: str) -> str:
    """Makes a title from an id or a file's name: `sea_events` gives `Sea Events`."""
    words = id_.replace("_", " ").replace("-", " ")
    return words.title() if words.islower() else words


def _ascii_base(letter: str) -> str:
    base = unicodedata.normalize("NFD", letter)[0]
    return base if base.isascii() else letter
