"""Decodes text files, and refuses one whose encoding is uncertain."""

import codecs
import re
import unicodedata
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from cardgen import codes, files
from cardgen.diagnostics import CardgenError, Report, Span, failure
from cardgen.model.tree import EMPTY, Text

# UTF-32's marks come first, as one of them starts with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_ALIASES = {"ansi": "cp1252", "mac": "mac-roman", "unicode": "utf-16"}
_NOT_FOR_FILES = ("idna", "punycode", "undefined", "unicode-escape", "raw-unicode-escape")
_SAMPLE = 2**20
_FENCE = re.compile(r"\s*```\w* *(?=\n)")
_DETACHED = re.compile(".?[\u0300-\u036f\u1100-\u11ff\u3099\u309a]{1,30}")
_CONTROL = re.compile(r"[\x00-\x07\x0e-\x19\x1b]")  # text copied from a PDF may have 8 for a tab
_ASCII_WORD = re.compile(rb"[A-Za-z\x80-\xff]{1,60}")
_UTF8_LETTER = re.compile(rb"[\xc3-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}")
_GARBLED = re.compile("Ã[\xa1-\xbc]|â€[™œ“”¦˜]|\ufffd")
_LETTER = "A-Za-zÀ-ÖØ-öø-ÿŒœŠšŽžŸ"
# What Western words never do, and other code pages read as Windows-1252 often do.
_ODD = re.compile(
    rf"[\ufffd]|[À-ÖØ-öø-ÿ]{{4}}|[a-zà-öø-ÿ][À-ÖØ-ÞŒŠŽŸ]|[{_LETTER}][‚„ƒˆ˜‡‰¤¢£¥¦¨¯¸¬]"
    rf"|[‚ƒˆ˜‡‰¤¦¨¯¸¬£¥³¹][{_LETTER}]{{2}}|[{_LETTER}][†‹›¡¿§©«±²³¶¹¼½¾÷][{_LETTER}]|^[À-ÖØ-öø-ÿ]{{3}}$"
)
_WESTERN = (
    "àâæçéèêëîïôœùûüÿ",
    "äöüßé",
    "áàâãçéêíóôõúü",
    "áéíóúñüàèòïç",
    "àèéìòù",
    "æøåäöéü",
    "áæðéíóöúýþ",
)
_NEIGHBOURS = {"cp1250": ("áčďéěíňóřšťúůýž", "ąćęłńóśźż", "áéíóöőúüű", "ăâîşţ"), "cp1254": ("çğıöşüâîû",)}
_LIKELY = ("cp850", "mac-roman", "cp1250", "cp1251", "cp1254")


class Decoded(NamedTuple):
    """A file's text, and the name of the encoding that it was read in."""

    text: str
    encoding: str


def read_text(path: Path, report: Report, encoding: Text = EMPTY) -> str:
    """Reads a text file, with every line end as `\\n`. Raises if the encoding is uncertain."""
    return decode(files.read_bytes(path), str(path), report, encoding).text


def decode(data: bytes, file: str, report: Report, encoding: Text = EMPTY) -> Decoded:
    """Decodes bytes by their byte order mark, else as stated, else as their content suggests."""
    stated = _codec(encoding, file) if encoding else ""
    mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
    data = data[len(mark) :]
    if mark:
        codec = _MARKS[mark]
    elif stated in ("", "utf-16"):
        codec = _unmarked_utf16(data) or stated
    else:
        codec = stated
    text, codec = (
        (_decode_strictly(data, codec, file), codec) if codec else _decode_without_mark(data, file, report)
    )
    text = text.lstrip("\ufeff").rstrip("\x1a\0").replace("\r\n", "\n").replace("\r", "\n")
    _refuse_binary(text, file)
    _warn_if_garbled(text, file, report)
    return Decoded(text, "Windows-1252" if codec == "cp1252" else re.sub("-[lb]e$", "", codec).upper())


def strip_code_fence(text: str) -> str:
    """Removes a Markdown code fence that was copied along with the text. Lines keep their numbers."""
    opening = _FENCE.match(text)
    if opening and (body := text[opening.end() :].rstrip()).endswith("\n```"):
        return "\n" * opening[0].count("\n") + body.removesuffix("```")
    return text


def compose_accents(text: str) -> str:
    """Joins accents to their letters, as fonts have them. Plain NFC would also swap some ideographs."""
    return (
        text if text.isascii() else _DETACHED.sub(lambda found: unicodedata.normalize("NFC", found[0]), text)
    )


def _codec(encoding: Text, file: str) -> str:
    name = encoding.strip().lower()
    try:
        codec = codecs.lookup(_ALIASES.get(name, name)).name
        if codec not in _NOT_FOR_FILES:
            "a".encode(codec)  # refuses codecs such as `zip` that do not give text
            return codec
    except (LookupError, ValueError):
        pass
    raise failure(
        codes.UNKNOWN_ENCODING,
        f"`{encoding}` is not the name of a text encoding.",
        encoding.span if encoding.span.file else Span(file),
        "Usual ones are `utf-8`, `utf-16`, `cp1252`, `cp1250`, `cp1251`, `cp850` and `mac-roman`.",
    )


def _unmarked_utf16(data: bytes) -> str:
    """Detects UTF-16 by the zero half of each ASCII character."""
    even, odd = data[:4096:2].count(0), data[1:4096:2].count(0)
    if max(even, odd) * 40 < min(len(data), 4096) or max(even, odd) <= 4 * min(even, odd) + 1:
        return ""
    return "utf-16-le" if odd > even else "utf-16-be"


def _decode_strictly(data: bytes, codec: str, file: str) -> str:
    try:
        return data.decode(codec)
    except UnicodeDecodeError as error:
        raise failure(
            codes.WRONG_ENCODING,
            f"The file is not valid {codec.upper()} text at this place.",
            _span_after(data[: error.start].decode(codec, "replace"), file),
            _encoding_hint("NAME"),
        ) from None


def _decode_without_mark(data: bytes, file: str, report: Report) -> tuple[str, str]:
    try:
        return data.decode("utf-8"), "utf-8"
    except UnicodeDecodeError as error:
        first_bad = error.start
    text = data.decode("cp1252", "replace")
    _refuse_binary(text.rstrip("\x1a\0"), file)
    span = _span_after(data[:first_bad].decode("utf-8"), file)
    sample = data[max(0, first_bad - _SAMPLE) : first_bad + _SAMPLE]
    words = list(dict.fromkeys(word for word in _ASCII_WORD.findall(sample) if not word.isascii()))
    if any(_is_utf8_word(word) for word in words) and _mostly_utf8(words):
        message = "The file is UTF-8 text, but this line holds a character in another encoding."
        raise failure(codes.WRONG_ENCODING, message, span, "Retype it, and save the file as UTF-8.")
    western = [word.decode("cp1252", "replace") for word in words]
    odd = [word for word, read in zip(words, western, strict=True) if _ODD.search(read)]
    neighbour = _likelier_code_page(words)
    if neighbour or "\ufffd" in text or len(odd) * 8 > len(words):
        raise _uncertain_encoding(sample, max((odd or words)[:8], key=len), neighbour, span)
    report.warning(
        codes.ASSUMED_ENCODING,
        f"The file is not UTF-8, so it was read as Windows-1252, which gives {_backticked(western[:3])}.",
        span,
        "If that is right, save it as UTF-8, or state `cp1252`, to end this warning.",
        _encoding_hint("NAME"),
    )
    return text, "cp1252"


def _is_utf8_word(word: bytes) -> bool:
    return "\ufffd" not in word.decode("utf-8", "replace") and bool(_UTF8_LETTER.search(word))


def _mostly_utf8(words: list[bytes]) -> bool:
    """Tells whether more words are valid UTF-8 than chance would give in another encoding."""
    return sum(map(_is_utf8_word, words)) * 4 >= len(words)


def _likelier_code_page(words: list[bytes]) -> str:
    """Finds a code page whose letters spell one language, where Windows-1252's spell none."""

    def fits(codec: str, alphabets: Iterable[str]) -> bool:
        read = b"".join(words).decode(codec, "replace").lower()
        letters = {letter for letter in read if letter.isalpha() and not letter.isascii()}
        return any(letters <= set(alphabet) for alphabet in alphabets)

    if fits("cp1252", _WESTERN):
        return ""
    western = [word.decode("cp1252", "replace") for word in words]
    for codec, alphabets in _NEIGHBOURS.items():
        changed = sum(
            word.decode(codec, "replace") != read for word, read in zip(words, western, strict=True)
        )
        if changed >= 3 and fits(codec, alphabets):
            return codec
    return ""


def _uncertain_encoding(sample: bytes, word: bytes, neighbour: str, span: Span) -> CardgenError:
    from charset_normalizer import from_bytes

    detected = [match.encoding for match in islice(from_bytes(sample[: 2**16]), 2)]
    readings: dict[str, str] = {}
    for codec in filter(None, (neighbour, *_LIKELY, *detected)):
        reading = word.decode(codec, "replace")
        if reading.isalpha() and reading[1:] in (reading[1:].lower(), reading[1:].upper()):
            readings.setdefault(reading, codec)
    choices = ", ".join(f"`{reading}` in `{codec}`" for reading, codec in readings.items())
    return failure(
        codes.UNKNOWN_ENCODING,
        "The file's encoding is in doubt: it is not UTF-8, and Windows-1252 gives words such as "
        f"`{word.decode('cp1252', 'replace')}`.",
        span,
        f"That word would be {choices}." if choices else None,
        _encoding_hint(next(iter(readings.values()), "NAME")),
    )


def _refuse_binary(text: str, file: str) -> None:
    controls = len(_CONTROL.findall(text, 0, 4096))
    if "\0" in text and controls <= 1:
        message = "The file holds an invisible NUL character here, which text never does."
        raise failure(codes.NOT_TEXT, message, _span_after(text[: text.index("\0")], file), "Delete it.")
    if "\0" in text or controls > 8:
        raise failure(
            codes.NOT_TEXT,
            f"`{Path(file).name}` is not a text file.",
            Span(file),
            "Check that its name ends as its format does, or save it again as UTF-8 text.",
        )


def _warn_if_garbled(text: str, file: str, report: Report) -> None:
    if not text.isascii() and (found := _GARBLED.search(text)):
        report.warning(
            codes.GARBLED_TEXT,
            f"`{found[0]}` looks like a letter that was garbled before the file was saved.",
            _span_after(text[: found.start()], file),
            "Export the file again from its source, as UTF-8, or retype the word.",
        )


def _encoding_hint(codec: str) -> str:
    return (
        f"State the encoding with `--encoding {codec}`, or `encoding: {codec}` in the file's `include:` "
        "entry; or save the file as UTF-8."
    )


def _span_after(before: str, file: str) -> Span:
    before = before.replace("\r\n", "\n").replace("\r", "\n")
    return Span(file, before.count("\n") + 1, len(before) - before.rfind("\n"))


def _backticked(words: Iterable[str]) -> str:
    return ", ".join(f"`{word}`" for word in words)
