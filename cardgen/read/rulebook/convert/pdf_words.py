"""A script that reads a PDF from its input, and writes each page's words and their positions as JSON.

It runs in a process of its own, since PDFium is not thread-safe, and a damaged file can crash it or keep it
busy. Its arguments are the limits on pages, characters and bytes of memory.
"""

import ctypes
import json
import math
import sys
from contextlib import suppress
from typing import Any

import pypdfium2
from pypdfium2 import raw

_SOFT_HYPHENS = "\x02\xad\ufffe"


def _words(page: Any, text: Any) -> list[tuple[str, float, float, float, float, bool, bool]]:
    """Each word's text, left, right, baseline from the top and size, and whether it is bold and upright."""
    codes = (raw.FPDFText_GetUnicode(text, index) for index in range(text.count_chars()))
    characters = [chr(code) if 0 < code < 0x110000 else "\ufffd" for code in codes]
    words, start = [], 0
    for index, character in enumerate([*characters, " "]):
        is_space = character.isspace()
        if is_space or character in _SOFT_HYPHENS:
            if (end := index + (not is_space)) > start:
                word = "".join(characters[start:index]) + "\xad" * (not is_space)
                word = word.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
                words.append((word, *_geometry(page, text, start, end - 1)))
            start = index + 1
    return words


def _geometry(page: Any, text: Any, first: int, last: int) -> tuple[float, float, float, float, bool, bool]:
    matrix, x, y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetMatrix(text, first, matrix)
    raw.FPDFText_GetCharOrigin(text, first, x, y)
    left, bottom, right, top = text.get_charbox(last, loose=True)
    font = ctypes.create_string_buffer(200)
    raw.FPDFText_GetFontInfo(text, first, font, len(font), None)
    bold = any(weight in font.value.lower() for weight in (b"bold", b"black", b"heavy", b"demi", b"bx"))
    size = raw.FPDFText_GetFontSize(text, first) * math.hypot(matrix.c, matrix.d)
    turns = page.get_rotation() // 90
    start, baseline, end = [
        (x.value, -y.value, right),
        (y.value, x.value, top),
        (-x.value, y.value, -left),
        (-y.value, -x.value, -bottom),
    ][turns]
    upright = abs(math.remainder(math.atan2(matrix.b, matrix.a) - turns * math.pi / 2, math.tau)) < 0.1
    return start, max(start, end), baseline, size or 1, bold, upright


def _read(data: bytes, most_pages: int, most_characters: int) -> dict[str, object]:
    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        return {"error": "locked" if "password" in str(error) or "security" in str(error) else "damaged"}
    if len(document) > most_pages:
        return {"error": "pages"}
    pages = []
    for page in document:
        text = page.get_textpage()
        if (most_characters := most_characters - text.count_chars()) < 0:
            return {"error": "characters"}
        pictures = sum(1 for _ in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
        pages.append({"words": _words(page, text), "pictures": pictures})
        page.close()
    return {"pages": pages}


if __name__ == "__main__":
    pages, characters, memory = map(int, sys.argv[1:])
    with suppress(ImportError, ValueError, OSError):  # Windows and macOS have no such limit
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    json.dump(_read(sys.stdin.buffer.read(), pages, characters), sys.stdout)
