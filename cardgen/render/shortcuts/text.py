"""Breaks and draws plain left-to-right text, shaping each line once.

WeasyPrint sets up a new Pango layout for each line, shapes the line about three times to find its end, and
does it all again to draw it. Here each style keeps one layout, and a line's end is predicted and confirmed.
"""

import re
import struct
from bisect import bisect_right
from functools import cache, lru_cache
from itertools import accumulate
from math import inf
from typing import Any, NamedTuple

from weasyprint import draw
from weasyprint.layout import inline
from weasyprint.text import line_break
from weasyprint.text.ffi import FROM_UNITS, ffi, pango

_split_first_line, _draw_text = inline.split_first_line, draw.draw_text

# Latin, Greek and Cyrillic with common punctuation: nothing that forces a break, combines or runs leftwards.
_PLAIN = re.compile(
    "[ -~\xa0-\xac\xae-\u02af\u0384-\u0482\u048a-\u052f\u2010-\u2015\u2018-\u2022\u2026\u2212]+"
)
# A line may always break at a space between these two, and nowhere inside the word.
_BEFORE_A_BREAK = re.compile(r"[\w.,;:!?)]")
_UNBREAKABLE_WORD = re.compile(r"\(?[^\W_]+(?:['’][^\W_]+)?\)?[.,;:!?]?")
_FONT_PROPERTIES = (
    "font_size",
    "font_family",
    "font_style",
    "font_stretch",
    "font_weight",
    "font_kerning",
    "font_variant_ligatures",
    "font_variant_position",
    "font_variant_caps",
    "font_variant_numeric",
    "font_variant_alternates",
    "font_variant_east_asian",
    "font_feature_settings",
    "font_variation_settings",
    "font_language_override",
    "lang",
)
_PLAIN_STYLE = {
    "direction": "ltr",
    "letter_spacing": "normal",
    "word_spacing": 0,
    "text_decoration_line": "none",
    "word_break": "normal",
}
_KERNING = 0.2  # the most that kerning with a space is taken to move a letter, in em
_ESTIMATE_ERROR = 0.2  # the most by which kerning and ligatures are taken to narrow a word
_MOST_LINES_KEPT = 2000
_LONGEST_LINE = 400  # characters
_GLYPH = struct.Struct("=Iiii")  # the start of Pango's record: glyph, advance and two offsets


class _Line(NamedTuple):
    """A shaped line. `glyphs` is None unless all of them come from the style's first font."""

    width: float
    height: float
    baseline: float
    glyphs: bytes | None


class _LetterWidths(dict[str, float]):
    """The width of each letter, measured when it is first asked for."""

    def __init__(self, shaper: "_Shaper") -> None:
        self._shaper = shaper

    def __missing__(self, letter: str) -> float:
        self[letter] = self._shaper.shape(letter).width
        return self[letter]


class _Shaper:
    """Shapes lines in one font at one size."""

    def __init__(self, style: Any) -> None:
        self._layout, self._font_holder = line_break.Layout(style), line_break.Layout(style)
        self._font_holder.set_text("x")
        self.font = self._font_holder.get_first_line()[0].runs.data.item.analysis.font
        del self._layout.style, self._font_holder.style  # a style would keep its whole document alive
        self._extents = ffi.new("PangoRectangle *")
        self._lines: dict[str, _Line] = {}
        self.codes: _GlyphCodes | None = None
        self.codes_for: object = None
        self.size: float = style["font_size"]
        self.letter_width = _LetterWidths(self).__getitem__

    def shape(self, text: str) -> _Line:
        if known := self._lines.get(text):
            return known
        layout, extents = self._layout.layout, self._extents
        pango.pango_layout_set_text(layout, text.encode(), -1)
        line = pango.pango_layout_get_line_readonly(layout, 0)
        pango.pango_layout_line_get_extents(line, ffi.NULL, extents)
        runs, glyphs = line.runs, None
        if runs.next == ffi.NULL and (run := runs.data).item.analysis.font == self.font:
            string = run.glyphs
            glyphs = ffi.buffer(string.glyphs, 20 * string.num_glyphs)[:]
        if len(self._lines) > _MOST_LINES_KEPT:
            self._lines.clear()
        baseline = pango.pango_layout_get_baseline(layout) * FROM_UNITS
        shaped = self._lines[text] = _Line(
            extents.width * FROM_UNITS, extents.height * FROM_UNITS, baseline, glyphs
        )
        return shaped

    def first_line(self, text: str, room: float) -> str | None:
        """The text's first line, without the space that it breaks at. None if that is in any doubt."""
        ends = list(accumulate(map(self.letter_width, text[:_LONGEST_LINE])))
        doubt, space = _KERNING * self.size, self.letter_width(" ")
        end = bisect_right(ends, room)
        end = len(text) if end == len(text) else text.rfind(" ", 0, end + 1)
        for _ in range(3):
            if end < 1 or end >= _LONGEST_LINE:
                return None
            width = self.shape(line := text[:end]).width
            if width > room + doubt:
                end = text.rfind(" ", 0, end)
            elif end == len(text):
                return line if width < room - 0.01 else None
            elif width + space > room - doubt and not self._only_just_fits(line, room):
                return None
            else:
                word = text[end + 1 : end + 60].partition(" ")[0]
                if not (_UNBREAKABLE_WORD.fullmatch(word) and _BEFORE_A_BREAK.match(line[-1])):
                    return None
                longer = end + 1 + len(word)
                least = width + space + sum(map(self.letter_width, word)) * (1 - _ESTIMATE_ERROR) - doubt
                if least > room + doubt or self.shape(text[:longer]).width > room + doubt:
                    return line
                end = longer
        return None

    def _only_just_fits(self, line: str, room: float) -> bool:
        """Whether a line fits, though the space after it may not.

        Versions of Pango differ on such a line, but WeasyPrint takes a plain last word back.
        """
        before, _, word = line.rpartition(" ")
        if not (_UNBREAKABLE_WORD.fullmatch(word) and _BEFORE_A_BREAK.match(before[-1:])):
            return False
        kerned = self.shape(line[-1] + " ").width - self.letter_width(line[-1]) - self.letter_width(" ")
        return self.shape(line).width + max(kerned, 0) < room - _KERNING * self.size / 4


def _shaper_of(style: Any) -> _Shaper | None:
    """The shaper for a style, which keeps it as an attribute. None if the style is not plain."""
    known = style.__dict__
    if "shaper" not in known:
        known["shaper"] = None
        plain = all(style[name] == value for name, value in _PLAIN_STYLE.items())
        if plain and style["white_space"] in ("normal", "nowrap") and style["font_size"] > 1:
            shapers = style.font_config.__dict__.setdefault("shapers", {})
            if (key := repr([style[name] for name in _FONT_PROPERTIES])) not in shapers:
                shapers[key] = _Shaper(style)
            known["shaper"] = shapers[key]
    shaper: _Shaper | None = known["shaper"]
    return shaper


def split_first_line(
    text: str,
    style: Any,
    context: Any,
    max_width: float | None,
    justification_spacing: float,
    is_line_start: bool = True,
    minimum: bool = False,
) -> Any:
    line = None
    if (shaper := _shaper_of(style)) and _PLAIN.fullmatch(text):
        if max_width is None or max_width == inf or style["white_space"] == "nowrap":
            line = text
        elif max_width > 4 * shaper.size:  # WeasyPrint treats a narrower room in its own way
            line = shaper.first_line(text, max_width)
            line = None if line != text and style["hyphens"] == "auto" else line
    if not (shaper and line):
        return _split_first_line(
            text, style, context, max_width, justification_spacing, is_line_start, minimum
        )
    layout = line_break.Layout.__new__(
        line_break.Layout
    )  # as WeasyPrint leaves one between layout and drawing
    layout.text, layout.max_width, layout.first_line_direction = line, max_width, 0
    layout.justification_spacing = justification_spacing
    length = len(line.encode())
    return layout, length, None if len(line) == len(text) else length + 1, *shaper.shape(line)[:3]


class _GlyphCodes(dict[bytes, str]):
    """What to write for each of Pango's glyph records. Raises KeyError for one that WeasyPrint must draw."""

    def __init__(self, font: Any, size: float) -> None:
        self.font, self.size = font, size
        self.is_usable = (
            not (font.bitmap or font.svg or font.png or font.colr) and pango.pango_version() >= 14802
        )

    def __missing__(self, record: bytes) -> str:
        glyph, advance, x_offset, y_offset = _GLYPH.unpack(record)
        if x_offset or y_offset or glyph not in self.font.to_unicode:  # its first use adds it to the font
            raise KeyError(record)
        kerning = self.font.widths[glyph] + 0.0 - advance * 1000 * FROM_UNITS / self.size
        self[record] = f"{glyph:04x}>{int(kerning)}<" if kerning else f"{glyph:04x}"
        return self[record]


@cache
def _records(length: int) -> Any:
    return struct.Struct("16s4x" * (length // 20)).unpack


def draw_text(stream: Any, box: Any, offset_x: float, text_overflow: str, block_ellipsis: Any) -> None:
    style, layout = box.style, box.pango_layout
    shaper = _shaper_of(style)
    plain = text_overflow != "ellipsis" and block_ellipsis == "none" and not layout.justification_spacing
    if shaper and plain and style["visibility"] == "visible" and box.text.strip():
        codes, string = _glyph_string(stream, shaper, layout.text)
        if codes is not None:
            stream.set_color(style["color"])
            stream.begin_text()
            stream.set_text_matrix(1, 0, 0, -1, box.position_x, box.position_y + box.baseline)
            stream.set_font_size(codes.font.hash, codes.size)
            stream.show_text(f"<{string[:-1]}" if string[-1] == "<" else f"<{string}>")
            stream.end_text()
            return
    _draw_text(stream, box, offset_x, text_overflow, block_ellipsis)


def _glyph_string(stream: Any, shaper: _Shaper, text: str) -> tuple[_GlyphCodes | None, str]:
    if not _PLAIN.fullmatch(text) or not (glyphs := shaper.shape(text).glyphs):
        return None, ""
    if shaper.codes is None or shaper.codes_for is not stream._fonts:  # each document has fonts of its own
        shaper.codes, shaper.codes_for = _GlyphCodes(*stream.add_font(shaper.font)), stream._fonts
    codes = shaper.codes
    try:
        return (
            (codes, "".join(map(codes.__getitem__, _records(len(glyphs))(glyphs))))
            if codes.is_usable
            else (None, "")
        )
    except KeyError:
        return None, ""


REPLACEMENTS: list[tuple[Any, str, Any]] = [
    (inline, "split_first_line", split_first_line),
    (inline, "can_break_text", lru_cache(maxsize=4096)(inline.can_break_text)),
    (draw, "draw_text", draw_text),
]
