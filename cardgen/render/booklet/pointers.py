"""Places a figure's labelled pointers: where each one points, and where its number stands."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from typing import NamedTuple

from cardgen.markup.plain import to_plain
from cardgen.model.edition import ComposedCard
from cardgen.model.ids import snake_case
from cardgen.model.printed import Face
from cardgen.model.sizes import POINTS_PER_MM
from cardgen.render import roles
from cardgen.render.booklet.outline import as_prose

_POINT = re.compile(r"(\d{1,3}(?:\.\d+)?)%, ?(\d{1,3}(?:\.\d+)?)%")
_CLEARANCE = 2.0  # percent of the width, between a pointer's end and the text that it points at
_Area = tuple[float, float, float, float]  # left, top, right and bottom, in percent of the figure


class Point(NamedTuple):
    """A place on a figure, in percent of its width and height from the upper left corner."""

    x: float
    y: float


class Line(NamedTuple):
    """A pointer's line. It comes in from one side at height `y`, and turns up or down to its `end`."""

    from_left: bool
    y: float
    end: Point


def typed_point(part: str) -> Point | None:
    """Reads a place that is given as `20%,80%`."""
    match = _POINT.fullmatch(part)
    return Point(*(min(float(each), 100.0) for each in match.groups())) if match else None


def card_parts(card: ComposedCard) -> dict[str, str]:
    """The names that a pointer can use for the parts of a card, each with its text."""
    fields = {snake_case(name): to_plain(as_prose(data)) for name, data in card.fields.items()}
    fields |= {role: fields[snake_case(name)] for role, name in roles.roles_of(card).items()}
    own = {"title": to_plain(card.title), "text": to_plain(card.wording), "number": card.number}
    return {name: text for name, text in (fields | own).items() if text}


def find_on_face(face: Face, card: ComposedCard, parts: Sequence[str]) -> dict[str, Point]:
    """Finds each part, or words in double quotes, on a finished face. What is not there is left out."""
    import pypdfium2

    with closing(pypdfium2.PdfDocument(face.file)) as pdf:
        page = pdf[face.page]
        text = page.get_textpage()
        letters = [
            (letter, area)
            for at in range(text.count_chars())
            if _is_on_face(area := _area(face, text.get_charbox(at)))
            for letter in _comparable(text.get_text_range(at, 1))
        ]
        images = [
            _area(face, each.get_bounds()) for each in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
        ]
    known = card_parts(card)
    areas = dict(_text_areas(letters, known))
    if images and "art" in known:
        areas["art"] = max(images, key=lambda area: (area[2] - area[0]) * (area[3] - area[1]))
    for part in parts:
        areas |= _text_areas(letters, {part: part[1:-1]} if part.startswith('"') else {})
    named = {part: areas.get(part) or areas.get(snake_case(part)) for part in parts}
    return {part: _beside(area) for part, area in named.items() if area}


def _comparable(text: str) -> str:
    return "".join(sign for sign in text.casefold() if sign.isalnum() or sign in "*+/")


def _area(face: Face, box: Sequence[float]) -> _Area:
    (x, y), (width, height) = face.origin, (side * POINTS_PER_MM / 100 for side in face.size)
    return (
        (box[0] - x) / width,
        100 - (box[3] - y) / height,
        (box[2] - x) / width,
        100 - (box[1] - y) / height,
    )


def _is_on_face(area: _Area) -> bool:
    return min(area[2:]) > 0 and max(area[:2]) < 100


def _text_areas(
    letters: Sequence[tuple[str, _Area]], texts: Mapping[str, str]
) -> Iterator[tuple[str, _Area]]:
    """Finds the longest texts first, so that a cost of 2 is not found in "Draw 2 cards"."""
    printed = "".join(letter for letter, _ in letters)
    found: dict[str, _Area] = {}
    for name, text in sorted(texts.items(), key=lambda item: -len(item[1])):
        pieces = [_comparable(piece) for piece in re.split(r"\[[^\]]*\]", text)]  # icons print no letters
        wanted = "".join(pieces)
        start = printed.find(wanted) if wanted not in found else -1
        if wanted and start < 0 and len(wanted) > 20:
            start = printed.find(wanted[:20])
        if wanted and start >= 0:
            end = min(start + len(wanted), len(printed))
            left, top, right, bottom = zip(*(area for _, area in letters[start:end]), strict=True)
            found[wanted] = (min(left), min(top), max(right), max(bottom))
            printed = printed[:start] + " " * (end - start) + printed[end:]
        if wanted in found:
            yield name, found[wanted]


def _beside(area: _Area) -> Point:
    """The point beside an area, on the side that is nearer the card's edge."""
    left, top, right, bottom = area
    x = left - _CLEARANCE if left <= 100 - right + 10 else right + _CLEARANCE
    return Point(round(min(max(x, 2), 98), 1), round(min(max((top + bottom) / 2, 2), 98), 1))


def lines_to(points: Sequence[Point], spacing: float) -> list[Line]:
    """Gives each point a line from the nearer side. Numbers on one side stand `spacing` percent apart."""
    lines: dict[int, Line] = {}
    for from_left in (True, False):
        side = sorted((point.y, at) for at, point in enumerate(points) if (point.x <= 50) == from_left)
        step, above = min(spacing, 100 / max(len(side), 1)), -100.0
        for place, (y, at) in enumerate(side):
            above = min(max(y, above + step), 100 - step * (len(side) - 1 - place))
            lines[at] = Line(from_left, round(above, 1), points[at])
    return [lines[at] for at in range(len(points))]
