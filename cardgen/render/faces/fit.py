"""Fits text: finds whether each element of class `fit` holds its text, and the size at which it would."""

import math
import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, takewhile
from typing import NamedTuple
from xml.etree.ElementTree import Element

from cardgen.model.sizes import PIXELS_PER_MM, POINTS_PER_PIXEL, Size, scale_of
from cardgen.render.boxes import SLACK, Box
from cardgen.render.faces.types import TextOverflow
from cardgen.render.visibility import opening

NUMBER = "data-fit"  # the attribute that numbers a face's `fit` elements
_STEP = 0.25  # points; each further size costs a font lookup
_SAFE = 3 * PIXELS_PER_MM
_SURELY_SHRINKS = 0.93
_LEAST_FOR_A_WORD = 0.65  # a word that needs smaller text than this is broken instead
_CROWDED = 0.09  # characters to a square millimetre, past which text will hardly fit at its full size
_LONGEST_LINE = 50_000  # characters; Pango cannot measure much more
_WORD = re.compile(r"[\u2e80-\ud7ff]|[^ \-\u2e80-\ud7ff]+-?|.")
# Rough widths. Each stretch of text is scaled to its measured width, so only the proportions count.
_WIDTHS = {
    **dict.fromkeys(" \xa0iljI.,:;'’!|", 0.5),
    **dict.fromkeys("frt-()", 0.65),
    **dict.fromkeys("csz", 0.85),
    **dict.fromkeys("ABCDGHKNOQRUVX", 1.2),
    **dict.fromkeys("mwMW", 1.5),
}


class FitOverride(NamedTuple):
    """The style that fitting forces on one element.

    `unwrapped` sets each paragraph on one line, which is a quick way to measure its words.
    """

    points: float | None = None
    breaks_words: bool = False
    unwrapped: bool = False

    def css(self) -> str:
        size = f";font-size: {self.points}pt !important" if self.points else ""
        breaks = ";overflow-wrap: anywhere !important" if self.breaks_words else ""
        return size + breaks + (";white-space: nowrap" if self.unwrapped else "")


@dataclass
class Fit:
    """How well one `fit` element holds its text, in one layout.

    `height` is what its content takes, and `over` is how much of that has no room. `width` is 1 if full.
    `spare` is the room left, where the boxes around it are plain enough to tell.
    """

    box: Box
    height: float
    over: float
    width: float
    spare: float | None

    @property
    def points(self) -> float:
        return float(round(self.box.font_size * POINTS_PER_PIXEL, 2))

    @property
    def fits(self) -> bool:
        return self.over <= SLACK and self.width <= 1

    def next_override(self, override: FitOverride, floor: float, coarse_steps: bool) -> FitOverride:
        """The largest size that should fit. `coarse_steps` is for when predictions have failed."""
        if self.points < floor - 0.01:
            return override._replace(points=floor)
        if self.fits:
            return override
        for_width = self.points / max(self.width, 1)
        too_long = self.width > 1 and for_width < max(floor, self.points * _LEAST_FOR_A_WORD)
        if too_long and not override.breaks_words:
            return override._replace(breaks_words=True)
        if self.points <= floor + 0.01:
            return override
        points = min(for_width, self.points * (0.85 if coarse_steps else 1) - 0.01)
        return override._replace(points=self._predicted(points, floor, self.height - self.over, False))

    def after_measuring(self, floor: float) -> FitOverride:
        """Predicts a size from an unwrapped layout. Near full size, or in doubt, it leaves the size."""
        if self.spare is None or self.box.hyphenates or self.points <= floor:
            return FitOverride()
        points = self._predicted(self.points, floor, self.height - self.over + self.spare, True)
        return FitOverride(points if points < self.points * _SURELY_SHRINKS else None)

    def _predicted(self, largest: float, floor: float, room: float, unwrapped: bool) -> float:
        blocks = list(_paragraphs(self.box, unwrapped))
        lines = sum(block.height for block in blocks)
        gaps = max(self.height - lines, 0)
        stacked = self.height / (lines + gaps)  # blocks side by side take less height than their sum

        def too_high(step: int) -> bool:
            scale = step * _STEP / self.points
            return (
                sum(block.height_at(scale) for block in blocks) + gaps
            ) * scale * stacked > room + SLACK / 2

        steps = range(math.ceil(floor / _STEP), math.floor(largest / _STEP) + 1)
        fitting = bisect_left(steps, True, key=too_high)
        return steps[fitting - 1] * _STEP if fitting else floor

    def overflow(self) -> TextOverflow:
        sideways = self.over <= SLACK
        over = (self.width - 1) * self.box.width if sideways else self.over
        heights = [box.height for box in self.box.descendants() if box.is_line]
        lines = math.ceil(over / (sum(heights) / len(heights))) if sum(heights) else 1
        share = 1 / self.width if sideways else max(1 - over / self.height, 0)
        return TextOverflow(share, over / PIXELS_PER_MM, lines, opening(self.box.all_text()), sideways)


def fit_elements(face: Element) -> Iterator[tuple[int, Element]]:
    """The elements of class `fit`, numbered from 1."""
    return enumerate((element for element in face.iter() if "fit" in element.get("class", "").split()), 1)


def first_overrides(face: Element, size: Size) -> dict[int, FitOverride]:
    """Has the first layout only measure crowded text, since wrapping it at full size would be wasted."""
    crowded = _CROWDED * size.width * size.height / scale_of(size) ** 2
    return {
        number: FitOverride(unwrapped=True)
        for number, element in fit_elements(face)
        if crowded < sum(map(len, element.itertext())) < _LONGEST_LINE
    }


def next_overrides(
    overrides: dict[int, FitOverride], fits: dict[int, Fit], floor: float, coarse_steps: bool
) -> dict[int, FitOverride]:
    """The overrides for the next layout. They equal the last ones once nothing more can be gained."""
    if any(override.unwrapped for override in overrides.values()):
        return {number: fits[number].after_measuring(floor) for number in overrides if number in fits}
    changed = dict(overrides)
    for number, fit in fits.items():
        override = overrides.get(number, FitOverride())
        if (better := fit.next_override(override, floor, coarse_steps)) != override:
            changed[number] = better
    return changed


def main_text(fits: list[Fit]) -> Fit | None:
    """A face's main text: that of class `text`, else the one that takes most room."""
    body = [fit for fit in fits if fit.box.has_class("text")] or fits
    if len(body) > 1:
        return max(body, key=lambda fit: len(fit.box.all_text()) * fit.points**2)
    return body[0] if body else None


def fits_in(face: Box) -> dict[int, Fit]:
    """Measures each `fit` element that holds something, and returns them by number."""
    fits: dict[int, Fit] = {}
    sharing: dict[Box, list[Fit]] = {}
    for number, box, ancestors in _numbered(face, ()):
        top, bottom, width = _extent(box)
        if number in fits or bottom <= top:
            continue
        area = box.content_area
        limit = area.top + min(area.height, box.max_height)  # WeasyPrint lets a flex item outgrow its limit
        over = max(bottom - limit, 0) + max(area.top - top, 0)
        fit = fits[number] = Fit(box, bottom - top, over, width, None)
        if _has_a_height(box):
            fit.spare = max(_tallest(box) - fit.height, 0) if _is_plain(box) else None
        elif over <= SLACK:
            # With no height of its own, it gives way to whatever it makes overflow.
            if (past_cut := bottom - face.content_area.bottom) > SLACK:
                fit.over = past_cut + _SAFE
            holders = _holders(box, ancestors)
            for holder in filter(_has_a_height, holders):
                sharing.setdefault(holder, []).append(fit)
            if all(map(_is_plain, (box, *holders))) and sum(map(_has_a_height, holders)) == 1:
                fit.spare = 0
    for holder, inside in sharing.items():
        over = _overflow_of(holder)
        for fit in inside:
            if over > SLACK:
                fit.over = max(fit.over, over * fit.height / sum(other.height for other in inside), 2 * SLACK)
            if fit.spare is not None:
                fit.spare = max(-over, 0) if len(inside) == 1 else None
    return fits


def _has_a_height(box: Box) -> bool:
    return box.has_own_height or box.max_height < math.inf


def _tallest(box: Box) -> float:
    return box.max_height if not box.has_own_height and box.max_height < math.inf else box.height


def _is_plain(box: Box) -> bool:
    """Whether it is an ordinary block, whose size owes nothing to its neighbours' text."""
    return box.is_block and not (box.is_flex_or_grid_item or box.is_floated or box.has_columns)


def _holders(box: Box, ancestors: tuple[Box, ...]) -> list[Box]:
    """The boxes in whose flow it lies."""
    holders: list[Box] = []
    for ancestor in reversed(ancestors):
        if (holders[-1] if holders else box).is_absolute:
            break
        holders.append(ancestor)
    return holders


def _overflow_of(holder: Box) -> float:
    """How far a box's content overflows it. This is less than 0 if it has room to spare."""
    flowing, top = holder.in_flow, holder.content_area.top
    bottom = max(child.border_area.bottom for child in flowing)
    centred = holder.is_flex  # which may overflow at the top as well
    start = min(top, *(child.y for child in flowing)) if centred else top
    return float(bottom - start - _tallest(holder))


def _numbered(box: Box, ancestors: tuple[Box, ...]) -> Iterator[tuple[int, Box, tuple[Box, ...]]]:
    if box.is_text or box.is_inline:
        return
    element = None if box.is_line or "::" in box.tag else box.element
    if element is not None and (number := element.get(NUMBER)):
        yield int(number), box, ancestors
    for child in box.children:
        yield from _numbered(child, (*ancestors, box))


def _extent(box: Box) -> tuple[float, float, float]:
    """The top and bottom of what flows in it, and its widest line as a share of the room for it."""
    top, bottom, width = math.inf, -math.inf, 0.0
    area = box.content_area
    pending = [box]
    while pending:
        block = pending.pop()
        for child in block.in_flow:
            if child.is_line:
                start, height = child.y, child.height
                needed = sum(inner.margin_width for inner in child.in_flow)
                width = max(width, (needed - SLACK) / max(min(block.width, box.width), 1))
            else:
                border = child.border_area
                start, height = border.top, border.height
                pending.append(child)
                if (child.is_table or child.is_block) and child.children:
                    inner = child.content_area
                    reach = max(inner.right - area.left, area.right - inner.left)
                    width = max(width, (reach - SLACK) / max(box.width, 1))
            top, bottom = min(top, start), max(bottom, start + height)
    return top, bottom, width


class _Paragraph:
    """Estimates a paragraph's height at another text size, from the widths of its words in one layout."""

    def __init__(self, block: Box, lines: list[Box], unwrapped: bool) -> None:
        self._width = block.width
        self._wraps = unwrapped or block.white_space not in ("nowrap", "pre")
        self._count = len(lines)
        self._most = math.inf if unwrapped else len(lines)
        self.height = sum(line.height for line in lines)
        self._words: list[list[float]] = []
        space = block.font_size * 0.26
        gap = 0.0
        for line in lines:
            joined, text = False, ""
            for text, width in _pieces(line):
                if text == " ":
                    gap, joined = width, False
                elif text == "\n":
                    gap, joined = math.inf, False
                else:
                    if joined:
                        self._words[-1][1] += width
                    else:
                        self._words.append([gap, width])
                    gap, joined = 0, not _may_break_after(text)
            gap = gap or (0 if _may_break_after(text) else space)

    def height_at(self, scale: float) -> float:
        """Its height with the text scaled, before that scale is applied to the height itself."""
        if not self._wraps:
            return float(self.height)
        lines, used, room = 1, 0.0, self._width / scale
        for gap, width in self._words:
            if used and used + gap + width > room:
                lines, used = lines + 1, width
            else:
                used += width + (gap if used else 0)
        return float(self.height * min(lines, self._most) / self._count)


def _may_break_after(text: str) -> bool:
    return text.endswith("-") or "\u2e80" <= text[-1:] <= "\ud7ff"


def _pieces(box: Box) -> Iterator[tuple[str, float]]:
    for child in box.in_flow:
        if child.tag == "br":
            yield "\n", 0
        elif child.is_text:
            words = _WORD.findall(child.text)
            rough = [sum([_WIDTHS.get(sign, 1) for sign in word]) for word in words]
            unit = child.width / (sum(rough) or 1)
            yield from zip(words, (width * unit for width in rough), strict=True)
        elif child.is_inline:
            if edges := child.margin_width - child.width:
                yield "", edges
            yield from _pieces(child)
        elif not child.is_floated:
            yield "", child.margin_width


def _paragraphs(box: Box, unwrapped: bool) -> Iterator[_Paragraph]:
    inside = box.in_flow
    if lines := [child for child in inside if child.is_line]:
        yield _Paragraph(box, lines, unwrapped)
    else:
        for child in inside:
            yield from _paragraphs(child, unwrapped)


def breaks_too_early(box: Box) -> bool:
    """Whether a line ends though the next word would fit on it, as `line_ends` describes."""
    inside = box.children
    if not inside or not inside[0].is_line:
        return any(map(breaks_too_early, inside))
    size = box.font_size
    for line, following in pairwise(inside):
        if (room := box.width - line.width - size) > 2 * size and following.is_line:
            word = sum(width for _, width in takewhile(lambda piece: piece[0] != " ", _pieces(following)))
            wraps = all(inner.white_space == "normal" for inner in following.descendants())
            if word < room and wraps and all(inner.tag != "br" for inner in line.descendants()):
                return True
    return False
