"""Stores the pictures that a rulebook holds in `data:` addresses, so that they print like any other file."""

import re
from base64 import b64decode

from cardgen import files
from cardgen.read.rulebook.source import Line

_DATA_ADDRESS = re.compile(r"data:image/(png|jpe?g|gif|webp);base64,([\w+/=\r\n]++)", re.ASCII)


def stored_picture(address: str) -> str | None:
    """Returns the picture's name in the game, or None if the address holds no picture."""
    if not (found := _DATA_ADDRESS.fullmatch(address)):
        return None
    try:
        return files.store_picture(b64decode(found[2]), found[1])
    except ValueError:
        return None


def with_stored_pictures(line: Line) -> Line:
    """Replaces each such address in a typed line of Markdown with its picture's name."""
    named = ((*found.span(), stored_picture(found[0])) for found in _DATA_ADDRESS.finditer(line.text))
    changes = [(start, end, name) for start, end, name in named if name]
    return line.replaced(changes) if changes else line
