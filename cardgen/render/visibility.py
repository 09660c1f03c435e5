"""Checks that each text on a laid-out page can be read in the finished PDF. Cards and booklets both use it.

The boxes say which texts there are and where. The PDF says what is painted under and over each one, and what
clips it. Only those shapes are rendered, at screen resolution, which is far quicker than the whole page.
Text in an element of class `decor` is an ornament: it may hide other text, but is not checked itself.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby, pairwise
from typing import Any, Literal, NamedTuple
from xml.etree.ElementTree import Element

from cardgen.model.sizes import PIXELS_PER_MM, POINTS_PER_PIXEL
from cardgen.render.boxes import SLACK, Box, Document, DrawnImage, Rectangle, Transform
from cardgen.render.paint_order import FlatFill, Layer, Paint, PaintedPage, Point, Rgba, painted_pages

Reason = Literal[
    "outside",
    "clipped",
    "truncated",
    "hidden",
    "undrawn",
    "tiny",
    "covered",
    "same colour",
    "overprinted",
    "faint",
]

_ASCENT, _DESCENT = 0.68, 0.1  # the part of the font's size that is surely ink, above and below the baseline
_SMALLEST_POINTS = 2.0
_LARGE_POINTS = 14.0
# Contrast ratios, as WCAG defines them: from 1 for none to 21 for black on white.
_INVISIBLE, _LEAST_FOR_LARGE, _LEAST = 1.25, 2.2, 3.0
_OTHER_HUE = (
    60  # colours that differ by this much in one channel can be told apart, however alike in brightness
)
_PAPER = (255, 255, 255)
_OPAQUE = 190
# The shares of a letter's place that must be covered, invisible or faint for the letter to be so.
_COVERED_SHARE, _INVISIBLE_SHARE, _FAINT_SHARE = 0.45, 0.8, 0.5
_FAINT_LETTERS = 0.15  # the share of a text's letters that must be faint for a warning
_OVERLAP = 2.0  # pixels
_TIGHTEST_SPACING = -0.15  # of the font's size; with less, letters run into one another
SQUEEZED = "has a `letter-spacing` so tight that its letters print over one another"


class Unreadable(NamedTuple):
    """One text that cannot be read, or only with difficulty. `page` counts from 0.

    `predicate` completes a sentence that starts with the text: "is covered by something drawn over it".
    """

    page: int
    element: Element | None
    text: str
    reason: Reason
    predicate: str

    @property
    def is_lost(self) -> bool:
        """Whether it is an error. The rest are warnings."""
        return self.reason not in ("overprinted", "faint")


class ShownImage(NamedTuple):
    """A picture in a box, with its resolution on paper. That is infinite for a drawing, and 0 if unknown."""

    box: Box
    image: DrawnImage
    dpi: float
    decor: bool


@dataclass(slots=True, eq=False)
class _Text:
    """A run of text on one line, or one letter of a drawing. `corners` go clockwise from its upper left."""

    text: str
    element: Element | None
    block: object
    corners: list[Point]
    bounds: Rectangle
    origin: Point
    size: float
    decor: bool
    paint: Paint | None = None
    is_drawn_letter: bool = False

    def letters(self) -> Iterator[Rectangle]:
        """The rough place of each letter, without spaces or the part below the baseline."""
        (left, top), (right, end), _, (x, y) = self.corners
        count = (
            1
            if self.is_drawn_letter
            else max(round(math.dist((left, top), (right, end)) / self.size / 0.55), 1)
        )
        across = Transform((right - left) / count, (end - top) / count, x - left, y - top, left, top)
        for place in range(count):
            if not self.text[len(self.text) * (2 * place + 1) // (2 * count)].isspace() or count == 1:
                yield Rectangle(place, 0.1, place + 1, 0.87).through(across)


class PageContents:
    """The texts and pictures inside one box, which is a whole page or a card. Text must stay within `area`.

    `unreadable` starts with what the layout alone shows, and `check` adds to it.
    """

    def __init__(self, box: Box, area: Rectangle, page_height: float) -> None:
        self.area, self.page_height = area, page_height
        self.unreadable: list[Unreadable] = []
        self.text = ""
        self.families: set[str] = set()
        self.images: list[ShownImage] = []
        self.is_cut_sideways = False
        self._texts: list[_Text] = []
        self._drawings: list[tuple[Box, bool]] = []
        self._visit(box, box, area, None, False)

    def _visit(
        self, box: Box, block: Box, visible: Rectangle, transform: Transform | None, decor: bool
    ) -> None:
        if box.is_text:
            self._visit_text(box, block, visible, transform, decor)
            return
        if not box.is_line:
            decor = decor or box.has_class("decor")
            if own := box.transform:
                transform = own.then(transform)
            if not box.is_inline:
                block = box
                if box.clips:
                    visible = visible.shared_with(box.padding_area.through(transform))
                if not decor and box.is_truncated:
                    cut = "may be cut short by `text-overflow` or `max-lines`"
                    self.unreadable.append(Unreadable(0, box.element, box.all_text(), "truncated", cut))
                    decor = True  # one reason is enough
            if images := box.images:
                self.images += [ShownImage(box, image, _dpi(image, transform), decor) for image in images]
                if box.is_lettered_drawing:
                    self._drawings.append((box, decor))
                    self.text += "".join(letter for letter, _, _ in _letters_in(box.element, decor))
        for child in box.children:
            self._visit(child, block, visible, transform, decor)

    def _visit_text(
        self, box: Box, block: Box, visible: Rectangle, transform: Transform | None, decor: bool
    ) -> None:
        words = box.text
        if not box.is_visible:
            if words.strip() and not decor:
                self.unreadable.append(
                    Unreadable(0, box.element, words, "hidden", "has `visibility: hidden`")
                )
            return
        self.text += words
        self.families.add(box.font_family)
        if not words.strip():
            return
        size, left, baseline = box.font_size, box.x, box.baseline
        ink = Rectangle(left, baseline - _ASCENT * size, left + box.width, baseline + _DESCENT * size)
        corners = [(left, ink.top), (ink.right, ink.top), (ink.right, ink.bottom), (left, ink.bottom)]
        text = _Text(words, box.element, block, corners, ink, (left, baseline), size, decor)
        if transform:
            text.corners = [transform.apply(*corner) for corner in corners]
            text.bounds, text.origin = ink.through(transform), transform.apply(left, baseline)
            text.size *= transform.scale
        if decor or self._is_in_sight(text, visible):
            self._texts.append(text)
            if not decor and len(words.strip()) > 1 and box.letter_spacing < _TIGHTEST_SPACING * size - 0.01:
                self._add(text, "overprinted", SQUEEZED)

    def _is_in_sight(self, text: _Text, visible: Rectangle) -> bool:
        ink, area = text.bounds, self.area
        if not visible.holds(ink):
            self.is_cut_sideways |= ink.left < visible.left - SLACK or ink.right > visible.right + SLACK
            past = max(
                area.left - ink.left, area.top - ink.top, ink.right - area.right, ink.bottom - area.bottom
            )
            if past > SLACK:
                self._add(text, "outside", f"runs {past / PIXELS_PER_MM:.1f} mm past the edge")
            else:
                self._add(text, "clipped", "is clipped by the box around it")
        elif (points := text.size * POINTS_PER_PIXEL) < _SMALLEST_POINTS:
            self._add(text, "tiny", f"is only {points:.1f} pt high")
        else:
            return True
        return False

    def _add(self, text: _Text, reason: Reason, predicate: str) -> None:
        words = (
            " ".join("".join(text.element.itertext()).split())
            if text.is_drawn_letter and text.element is not None
            else ""
        )
        self.unreadable.append(Unreadable(0, text.element, words or text.text.strip(), reason, predicate))

    def inks(self) -> list[tuple[Rectangle, str]]:
        """The place and the characters of each run of text that is not an ornament."""
        return [(text.bounds, text.text) for text in self._texts if not text.decor]

    def check(self, page: PaintedPage) -> None:
        """Adds what only the finished page shows to `unreadable`."""
        shapes = [paint for paint in page.paints if not paint.is_text]
        unmatched = _match(self._texts, [paint for paint in page.paints if paint.is_text])
        texts = self._texts + list(self._drawn_letters(unmatched) if self._drawings else ())
        shapes += [text.paint for text in texts if text.decor and text.paint]
        painted: list[_Text] = []
        for text in texts:
            if text.decor or (text.is_drawn_letter and not self._is_in_sight(text, self.area)):
                continue
            if not text.paint:
                if any(map(str.isalnum, text.text)):
                    self._add(text, "undrawn", "is not drawn")
            elif any(not _surrounds(clip, _shrunk(text.corners)) for clip in text.paint.clips()):
                self._add(text, "clipped", "is clipped by the shape around it")
            else:
                painted.append(text)
        verdicts = dict(_judge_colours(page, painted, shapes))
        clear = [text for text in painted if text not in verdicts]
        for text, (reason, predicate) in verdicts.items():
            if not any(_is_copy(text, other) for other in clear):  # a shadow or a halo need not be legible
                self._add(text, reason, predicate)
        for text, other in _overprinted(painted):
            self._add(text, "overprinted", f"prints over “{opening(other.text.strip())}”")

    def _drawn_letters(self, paints: list[Paint]) -> Iterator[_Text]:
        """The letters of inline SVG, which WeasyPrint paints one at a time."""
        for number, grouped in groupby(paints, Paint.drawing):
            if number is not None:
                (box, decor), own = self._drawings[number], list(grouped)
                letters = [each for each in _letters_in(box.element, decor) if not each[0].isspace()]
                if len(letters) != len(own):  # as with `<use>`, which draws a text again
                    letters = [("?", box.element, all(each[2] for each in letters))] * len(own)
                for paint, (letter, element, is_decor) in zip(own, letters, strict=True):
                    corners, size = paint.corners(), paint.font_size()
                    yield _Text(
                        letter,
                        element,
                        element,
                        corners,
                        paint.bounds(),
                        paint.origin(),
                        size,
                        is_decor,
                        paint,
                        True,
                    )


def check_document(document: Document, pdf: bytes) -> list[Unreadable]:
    """Checks every page of a document. `pdf` is what its `write` returned."""
    pages = [
        PageContents(page.box, Rectangle(0, 0, page.width, page.height), page.height)
        for page in document.pages
    ]
    check_pages(pages, pdf)
    found = (each._replace(page=number) for number, page in enumerate(pages) for each in page.unreadable)
    return list(dict.fromkeys(found))


def check_pages(pages: Sequence[PageContents], pdf: bytes) -> None:
    """Checks each page of a PDF against the contents that it was written from."""
    for painted, contents in zip(
        painted_pages(pdf, [page.page_height for page in pages]), pages, strict=True
    ):
        contents.check(painted)


def opening(text: str) -> str:
    """The start of a text, to quote in a message."""
    return text if len(text) <= 30 else text[:30].rstrip() + "…"


def _dpi(image: DrawnImage, transform: Transform | None) -> float:
    if not image.pixels:
        return math.inf
    scale = (
        max(math.hypot(transform.a, transform.b), math.hypot(transform.c, transform.d)) if transform else 1
    )
    inches_a_pixel = scale * max(image.size[0] / image.pixels[0], image.size[1] / image.pixels[1]) / 96
    return 1 / inches_a_pixel if inches_a_pixel else 0


def _letters_in(
    element: Element | None, decor: bool, lettered: bool = False
) -> Iterator[tuple[str, Element | None, bool]]:
    """Each character of a drawing's `<text>` elements, with its element and whether it is an ornament."""
    if element is None or not isinstance(element.tag, str) or element.tag.endswith(("}title", "}desc")):
        return
    decor = decor or "decor" in element.get("class", "").split()
    lettered = lettered or element.tag.endswith("}text")
    yield from ((letter, element, decor) for letter in (element.text or "") * lettered)
    for child in element:
        yield from _letters_in(child, decor, lettered)
        yield from ((letter, element, decor) for letter in (child.tail or "") * lettered)


def _match(texts: list[_Text], paints: list[Paint]) -> list[Paint]:
    """Gives each text the paint that starts where it does. Returns the paints that are left."""
    by_place: dict[tuple[int, int], list[Paint]] = {}
    for paint in paints:
        x, y = paint.origin()
        by_place.setdefault((round(x), round(y)), []).append(paint)
    for text in texts:
        if there := by_place.get((round(text.origin[0]), round(text.origin[1]))):
            text.paint = there.pop(0)
    left = {paint: paint.bounds() for there in by_place.values() for paint in there}
    for text in texts:
        if not text.paint:  # its first letter is shifted, or its start was rounded the other way
            near = [paint for paint, bounds in left.items() if _touch(bounds, text.bounds)]
            if paint_ := min(near, key=lambda paint: math.dist(paint.origin(), text.origin), default=None):
                text.paint = paint_
                del left[paint_]
    return sorted(left, key=lambda paint: paint.order)


# Colours


def _judge_colours(
    page: PaintedPage, texts: list[_Text], shapes: list[Paint]
) -> Iterator[tuple[_Text, tuple[Reason, str]]]:
    """Finds texts that are covered, or too like their ground."""
    placed = [(shape, shape.bounds()) for shape in sorted(shapes, key=lambda shape: -shape.order)]
    flat_fill = cache(Paint.flat_fill)
    bounds_of = dict(placed)
    # Texts under the same first shape, or under none, can share their two renderings.
    groups: dict[float, tuple[list[_Text], set[Paint], set[Paint]]] = {}
    for text in texts:
        assert text.paint
        order, (left, top, right, bottom) = text.paint.order, text.bounds
        touching = [
            shape for shape, (a, b, c, d) in placed if a < right and c > left and b < bottom and d > top
        ]
        over = [shape for shape in touching if shape.order > order]
        if not over and _is_plainly_clear(text, ((flat_fill(each), bounds_of[each]) for each in touching)):
            continue
        key = min(shape.order for shape in over) if over else math.inf
        members, below, above = groups.setdefault(key, ([], set(), set()))
        members.append(text)
        below.update(shape for shape in touching if shape.order < order)
        above.update(over)
    for members, below, above in groups.values():
        lefts, tops, rights, bottoms = zip(*(text.bounds for text in members), strict=True)
        area = Rectangle(min(lefts), min(tops), max(rights), max(bottoms))
        ground = page.render(below, area, on_paper=True) if below else None
        cover = page.render(above, area, on_paper=False) if above else None
        for text in members:
            if verdict := _judge(text, ground, cover):
                yield text, verdict


def _is_plainly_clear(text: _Text, below: Iterable[tuple[FlatFill | None, Rectangle]]) -> bool:
    """Whether a text stands out from each flat colour that may show under it. Most need no rendering then.

    `below` goes from the top down.
    """
    assert text.paint
    inks, least = tuple(text.paint.colours() or ()), _least_contrast(text)
    for fill, bounds in below:
        if not fill or not _is_always_clear(inks, fill.colour, fill.colour, least):
            return False
        if fill.is_rectangle and bounds.holds(text.bounds):
            return True
    return _is_always_clear(inks, _PAPER, _PAPER, least)


def _least_contrast(text: _Text) -> float:
    return _LEAST_FOR_LARGE if text.size * POINTS_PER_PIXEL >= _LARGE_POINTS else _LEAST


def _judge(text: _Text, ground: Layer | None, cover: Layer | None) -> tuple[Reason, str] | None:
    assert text.paint
    colours = text.paint.colours()
    inks = None if colours is None else tuple(colours)
    least = _least_contrast(text)
    if cover and not cover.crop(text.bounds).getbbox():
        cover = None
    if not cover:
        extremes: Any = ground.crop(text.bounds).getextrema() if ground else ((255, 255),) * 3
        darkest, lightest = zip(*extremes, strict=True)
        if inks is None or _is_always_clear(inks, darkest, lightest, least):
            return None
    letters, faint, lowest = 0, 0, least
    for place in text.letters():
        pixels = _pixels(place, ground, cover)
        total, letters = pixels.total(), letters + 1
        if sum(count for (_, over), count in pixels.items() if over[3] > _OPAQUE) >= _COVERED_SHARE * total:
            return "covered", "is covered by something drawn over it"
        if inks is not None:
            seen = [(*_contrast(inks, under, over), count) for (under, over), count in pixels.items()]
            if sum(count for _, invisible, count in seen if invisible) >= _INVISIBLE_SHARE * total:
                return "same colour", "has the colour of its ground"
            if sum(count for ratio, _, count in seen if ratio < least) > _FAINT_SHARE * total:
                faint, lowest = faint + 1, min(lowest, max(seen, key=lambda each: each[2])[0])
    if faint and faint >= _FAINT_LETTERS * letters:
        ratio = math.floor(min(lowest, least - 0.1) * 10) / 10
        return "faint", f"has a contrast of {ratio:g} to 1 with its ground, and needs {least:g}"
    return None


def _pixels(place: Rectangle, ground: Layer | None, cover: Layer | None) -> Counter[tuple[bytes, bytes]]:
    """Counts each pair of a colour under the text and a colour over it."""
    under = ground.crop(place).tobytes() if ground else b""
    over = cover.crop(place).tobytes() if cover else b""
    count = max(len(under) // 3, len(over) // 4, 1)
    under, over = under or b"\xff" * 3 * count, over or bytes(4 * count)
    return Counter((under[3 * i : 3 * i + 3], over[4 * i : 4 * i + 4]) for i in range(count))


@lru_cache(maxsize=4096)
def _is_always_clear(
    inks: tuple[Rgba, ...], darkest: tuple[int, ...], lightest: tuple[int, ...], least: float
) -> bool:
    """Whether a solid ink stands out from every colour between the ground's darkest and lightest."""
    solid = (_luminance(ink[:3]) for ink in inks if ink[3] == 255)
    return any(_luminance(darkest) >= least * ink or ink >= least * _luminance(lightest) for ink in solid)


@lru_cache(maxsize=65536)
def _contrast(inks: tuple[Rgba, ...], under: bytes, over: bytes) -> tuple[float, bool]:
    """The contrast ratio of a text at one point, and whether the text is invisible there."""
    beside, best, distance = _blend(over, under), 1.0, 0.0
    for ink in inks:
        shown = _blend(over, _blend(ink, under))
        darker, lighter = sorted((_luminance(shown), _luminance(beside)))
        best = max(best, lighter / darker)
        distance = max(distance, *(abs(one - other) for one, other in zip(shown, beside, strict=True)))
    return best, best < _INVISIBLE and distance < _OTHER_HUE


def _blend(top: Sequence[float], bottom: Sequence[float]) -> list[float]:
    return [below + (above - below) * top[3] / 255 for above, below in zip(top, bottom, strict=False)]


def _luminance(colour: Sequence[float]) -> float:
    """WCAG's relative luminance, plus the 0.05 that its contrast ratio adds."""
    red, green, blue = (c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05)


# Geometry


def _overprinted(texts: list[_Text]) -> Iterator[tuple[_Text, _Text]]:
    """Pairs of texts that overlap. Lines of one block may touch, as a tight `line-height` makes them."""
    ordered = sorted(texts, key=lambda text: text.bounds.top)
    for place, text in enumerate(ordered):
        left, _, right, bottom = text.bounds
        for other in ordered[place + 1 :]:
            if other.bounds.top >= bottom - _OVERLAP:
                break
            if other.bounds.left >= right - _OVERLAP or other.bounds.right <= left + _OVERLAP:
                continue
            if (
                text.is_drawn_letter
                and other.is_drawn_letter
                and (text.block is other.block or _is_copy(text, other))
            ):
                continue
            allowed = (
                max(0.45 * min(text.size, other.size), _OVERLAP) if text.block is other.block else _OVERLAP
            )
            if _depth_of_overlap(text.corners, other.corners) > allowed:
                yield text, other
                break


def _is_copy(text: _Text, other: _Text) -> bool:
    return text.text == other.text and math.dist(text.origin, other.origin) < 0.2 * text.size


def _depth_of_overlap(one: list[Point], other: list[Point]) -> float:
    """How far two parallelograms reach into each other, along the axis on which that is least."""
    depth = math.inf
    for (x1, y1), (x2, y2) in (*pairwise(one[:3]), *pairwise(other[:3])):
        length = math.hypot(x2 - x1, y2 - y1) or 1
        first, second = (
            [(x * (y1 - y2) + y * (x2 - x1)) / length for x, y in shape] for shape in (one, other)
        )
        depth = min(depth, min(max(first), max(second)) - max(min(first), min(second)))
    return depth


def _touch(one: Rectangle, other: Rectangle) -> bool:
    both = one.shared_with(other)
    return both.width >= 0 and both.height >= 0


def _shrunk(corners: list[Point]) -> list[Point]:
    """The corners, each moved a little towards the middle. A letter seldom fills its corners."""
    moved = []
    for (x, y), *neighbours in zip(
        corners, corners[1:] + corners[:1], corners[-1:] + corners[:-1], strict=True
    ):
        steps = [(min(0.5, 2 * SLACK / (math.dist((x, y), to) or 1)), to) for to in neighbours]
        moved.append(
            (x + sum(s * (to[0] - x) for s, to in steps), y + sum(s * (to[1] - y) for s, to in steps))
        )
    return moved


def _surrounds(polygons: list[list[Point]], points: list[Point]) -> bool:
    """Whether a path winds round each of the points."""
    edges = [edge for polygon in polygons for edge in pairwise([*polygon, polygon[0]])]
    return all(
        sum(
            1 if y2 > y1 else -1
            for (x1, y1), (x2, y2) in edges
            if (y1 <= y) != (y2 <= y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
        )
        for x, y in points
    )
