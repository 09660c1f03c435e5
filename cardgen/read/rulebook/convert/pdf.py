"""Reads a rulebook from a PDF's text layer."""

import json
import re
import subprocess
import sys
import tempfile
import time
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from cardgen import codes, files, limits
from cardgen.diagnostics import Report, Span, counted, failure
from cardgen.interrupts import checkpoint
from cardgen.read.rulebook.convert.pages import Segment, lines_of_pages
from cardgen.read.rulebook.source import BookFile

_SPLIT = "Split it into several books."
_REFUSALS = {
    "locked": (codes.UNREADABLE_FILE, "is locked with a password", "Save a copy that has no password."),
    "damaged": (codes.UNREADABLE_FILE, "is damaged, or is no PDF file", "Download or export it again."),
    "pages": (codes.OVER_LIMIT, f"has more pages than the limit of {limits.BOOK_PAGES:,}", _SPLIT),
    "characters": (
        codes.OVER_LIMIT,
        f"has more characters than the limit of {limits.BOOK_CHARACTERS:,}",
        _SPLIT,
    ),
    "slow": (codes.OVER_LIMIT, f"takes longer to read than the limit of {limits.PDF_SECONDS} s", _SPLIT),
    "crashed": (codes.UNREADABLE_FILE, "is damaged, or needs more memory than the limit", "Export it again."),
}
_SAVE = "To add them, save the book with `cardgen export --to markdown`, and edit that."
_OCR = "Run it through a text recognition (OCR) program, such as OCRmyPDF, and read the result."
_FEWEST_WORDS = 8  # a scanned page may still have a stamp or a page number as text
_SHADOW = 0.25  # the furthest that it lies from its word, as a share of the size
_RECENT = 8  # uses of a word that a shadow is compared with
_UNPRINTABLE = re.compile(r"[\x00-\x1f\ue000-\uf8ff\ufffd]")
_BULLET = re.compile(r"^[\uf0a7\uf0b7\uf0d8\uf0fc]$")  # of the symbol fonts that Word uses
_LIGATURE = re.compile(r"[\ufb00-\ufb06]")


def read_pdf(path: Path, report: Report, folder: Path | None) -> BookFile:
    pages, file = _pages(path), str(path)
    scanned = [
        n for n, page in enumerate(pages, 1) if page["pictures"] and len(page["words"]) < _FEWEST_WORDS
    ]
    text = "".join(word[0] for page in pages for word in page["words"])
    if not text or len(scanned) == len(pages) or len(scanned) > len(pages) * 0.8:
        message = f"`{path.name}` has no text layer: its pages are pictures, as a scan's are."
        raise failure(codes.NO_TEXT, message, Span(file), _OCR)
    if len(_UNPRINTABLE.findall(text)) * 4 > len(text):
        message = f"The text layer of `{path.name}` does not say which letters it prints."
        raise failure(codes.NO_TEXT, message, Span(file), _OCR)
    if scanned:
        listed = ", ".join(map(str, scanned[:20])) + ", …" * (len(scanned) > 20)
        message = f"{counted(len(scanned), 'page')} had pictures but almost no text to read: {listed}."
        report.warning(codes.NO_TEXT, message, Span(file, scanned[0]), f"If they hold rules: {_OCR}")
    if unknown := [
        n for n, page in enumerate(pages, 1) if any(_is_unknown(word[0]) for word in page["words"])
    ]:
        message = f"Symbols that are no text, such as icons, are left out on {counted(len(unknown), 'page')}."
        report.warning(codes.LEFT_OUT, message, Span(file, unknown[0]), _SAVE)
    if pictured := [number for number, page in enumerate(pages, 1) if page["pictures"]]:
        message = f"Only a PDF's text is read. The pictures on {counted(len(pictured), 'page')} are left out."
        report.note(codes.LEFT_OUT, message, Span(file, pictured[0]), _SAVE)
    segments = [list(_segments(page["words"], Span(file, number))) for number, page in enumerate(pages, 1)]
    return lines_of_pages(file, segments, report, bool(folder))


def _is_unknown(word: str) -> bool:
    return bool(_UNPRINTABLE.search(word) and not _BULLET.match(word))


def page_texts(path: Path) -> list[str]:
    """The text of each page, in which the places of diagnostics count their columns."""
    return [" ".join(word[0] for word in page["words"]).replace("\xad", "-") for page in _pages(path)]


def _pages(path: Path) -> list[dict[str, Any]]:
    result = _extracted(files.read_bytes(path))
    if "error" in result:
        code, what, hint = _REFUSALS[result["error"]]
        raise failure(code, f"`{path.name}` {what}.", Span(str(path)), hint)
    pages: list[dict[str, Any]] = result["pages"]
    return pages


@lru_cache(maxsize=2)  # the excerpts under diagnostics ask again, and so does the preview after each edit
def _extracted(data: bytes) -> dict[str, Any]:
    arguments = map(str, (limits.BOOK_PAGES, limits.BOOK_CHARACTERS, limits.PDF_BYTES))
    command = [sys.executable, "-P", str(Path(__file__).with_name("pdf_words.py")), *arguments]
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as written:
        given.write(data)
        given.seek(0)
        process = subprocess.Popen(command, stdin=given, stdout=written, stderr=subprocess.DEVNULL)
        deadline = time.monotonic() + limits.PDF_SECONDS
        try:
            while process.poll() is None and time.monotonic() < deadline:
                time.sleep(0.02)
                checkpoint()
            status = process.poll()
        finally:
            process.kill()
            process.wait()
        if status != 0:
            return {"error": "slow" if status is None else "crashed"}
        written.seek(0)
        result: dict[str, Any] = json.load(written)
    for page in result.get("pages", ()):
        for word in page["words"]:
            word[0] = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), word[0])
    return result


def _segments(words: list[list[Any]], page: Span) -> Iterator[Segment]:
    """Joins the words that stand side by side, up to a gap as wide as the text is high.

    A word that is drawn again in the same place, for a shadow or an outline, is read once.
    """
    last: Segment | None = None
    column = 1
    drawn: dict[tuple[str, int], list[tuple[float, float]]] = defaultdict(list)
    for text, left, right, baseline, size, bold, upright in words:
        start, column = column, column + len(text) + 1
        alike, reach = drawn[text, round(size)], min(size, right - left) * _SHADOW
        if any(abs(left - x) < reach and abs(baseline - y) < size * _SHADOW for x, y in alike[-_RECENT:]):
            continue
        alike.append((left, baseline))
        if not (text := _UNPRINTABLE.sub("", _BULLET.sub("•", text))):
            continue
        beside = last and abs(baseline - last.baseline) < last.size * 0.6 and upright
        if last and ((beside and -size < left - last.right < size * 0.9) or not (upright or last.upright)):
            length = len(last.text) + 1 + len(text)
            bold_length = length if bold and last.bold == len(last.text) else last.bold
            size = size if len(last.text) < 3 else last.size  # a bullet's size is not the line's
            last = last._replace(text=f"{last.text} {text}", right=right, bold=bold_length, size=size)
        else:
            yield from [last] if last else []
            span = page._replace(column=start)
            last = Segment(text, left, right, baseline, size, len(text) * bold, span, upright)
    yield from [last] if last else []
