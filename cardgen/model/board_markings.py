"""Where the cells of a board's grid and the spaces of its tracks lie on its face."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardgen import codes, limits
from cardgen.diagnostics import column_letters, failure
from cardgen.model.contours import Point, Rect
from cardgen.model.edition import ComposedCard
from cardgen.model.options import BoardGrid, Track
from cardgen.model.outlines import Outline
from cardgen.model.printed import Cutout
from cardgen.model.prose import prose_in
from cardgen.model.sizes import Size

_SMALLEST = 6.0  # of a cell or space, so that its label can be read
_GAP = 3.0
TRACK_TITLE_HEIGHT = 6.0
_LINE_HEIGHT, _LETTER_WIDTH = 6.0, 2.6  # of a board's text, with room to spare
_NOT_WORDS = ("art", "image", "colour", "color")


class GridCell(NamedTuple):
    """One cell of a board's grid."""

    polygon: list[Point]
    label: str


class PlacedTrack(NamedTuple):
    """A track's spaces with their numbers, and where the baseline of its title starts."""

    title: str
    title_at: Point
    spaces: list[tuple[Rect, int]]


class Markings(NamedTuple):
    """All that is drawn over a board. `heading` is the room that they leave for its title and text."""

    heading: Rect
    cells: list[GridCell]
    tracks: list[PlacedTrack]


def markings_for(card: ComposedCard, cutout: Cutout) -> Markings | None:
    """The markings on one side of a card, or None if it is neither a board nor has any. Raises as below."""
    if not (cutout.tile or card.print.grid or card.print.tracks):
        return None
    fields = (value for name, value in card.fields.items() if name.casefold() not in _NOT_WORDS)
    texts = [card.wording, *(prose for value in fields for prose in prose_in(value))]
    letters = sum(len(text.typed) + 10 for text in texts if text)
    heading = _heading_height(cutout.outline, bool(card.title), letters)
    return markings_of(cutout.outline, card.print.grid, card.print.tracks or (), heading)


def _heading_height(outline: Outline, has_title: bool, letters: int) -> float:
    title = min(20, max(9, outline.size.height / 16)) if has_title else 0
    return title + _LINE_HEIGHT * math.ceil(letters * _LETTER_WIDTH / outline.text_area.width)


def markings_of(
    outline: Outline, grid: BoardGrid | None, tracks: Sequence[Track], heading_height: float
) -> Markings:
    """Shares a face out between its heading, tracks and grid. Raises if something does not fit.

    Tracks round the edge come first, then the heading at the top and the other tracks at the bottom.
    The grid fills what is left.
    """
    free, placed = outline.text_area.grown(-_GAP, -_GAP), []
    for track in tracks:
        _check(track)
        if track.direction == "around":
            spaces = _around(track, free)
            free = free.grown(-track.size - _GAP, -track.size - _GAP)
            placed.append(PlacedTrack(track.title, (free.left, free.bottom), spaces))
            free = free._replace(bottom=free.bottom - TRACK_TITLE_HEIGHT * bool(track.title))
    # With nothing else on the face, the heading may take all of it.
    height = min(free.height / 2, heading_height) if grid or tracks else free.height
    heading = free._replace(bottom=free.top + height)
    free = free._replace(top=heading.bottom + _GAP * bool(height))
    for track in reversed([track for track in tracks if track.direction != "around"]):
        spaces = _straight(track, outline.text_area if track.at else free)
        used = Rect.around(rect for rect, _ in spaces)
        placed.append(PlacedTrack(track.title, (used.left, used.top - 1.5), spaces))
        if not track.at and track.direction in ("right", "left"):
            free = free._replace(bottom=used.top - _GAP - TRACK_TITLE_HEIGHT * bool(track.title))
        elif not track.at:
            free = free._replace(left=max(used.right, used.left + 2.2 * len(track.title)) + _GAP)
    if grid and grid.margin is not None:
        free = Rect.at(0, 0, outline.size).grown(-grid.margin, -grid.margin)
    return Markings(heading, list(_cells(grid, free)) if grid else [], placed)


def _numbers(track: Track) -> range:
    step = 1 if track.to >= track.from_ else -1
    return range(track.from_, track.to + step, step)


def _check(track: Track) -> None:
    if len(track.at) not in (0, 2):
        raise failure(codes.BAD_VALUE, "`at` takes two lengths.", track.span, "Write `at: [10mm, 20mm]`.")
    if track.size < _SMALLEST:
        message = f"Spaces of {track.size:g} mm are too small for their numbers."
        raise failure(codes.BAD_VALUE, message, track.span, f"Give a `size` of {_SMALLEST:g}mm or more.")


def _too_long(track: Track, room: int) -> Exception:
    message = f"The track has {len(_numbers(track)):,} spaces, and the board has room for {max(room, 0):,}."
    return failure(codes.BOARD_MARKINGS, message, track.span, "Give it a smaller `size`, or fewer numbers.")


def _straight(track: Track, area: Rect) -> list[tuple[Rect, int]]:
    """A row or column of spaces, which carries on in a further one when it meets the edge of `area`."""
    numbers, side, level = _numbers(track), track.size, track.direction in ("right", "left")
    forwards = 1 if track.direction in ("right", "down") else -1
    area = area._replace(top=area.top + TRACK_TITLE_HEIGHT * bool(track.title and not track.at))
    (start, before, end, after) = area if level else (area.top, area.left, area.bottom, area.right)
    along, beside = (track.at if level else track.at[::-1]) or (start if forwards > 0 else end - side, before)
    in_line = math.floor(((end - along) if forwards > 0 else (along + side - start)) / side + 1e-6)
    room = max(in_line, 0) * math.floor((after - beside) / side + 1e-6)
    if len(numbers) > room or along + side > end + 1e-6:
        raise _too_long(track, room * (along + side <= end + 1e-6))
    if level and not track.at:
        beside = after - side * math.ceil(len(numbers) / in_line)
    spaces = []
    for index, number in enumerate(numbers):
        corner = along + forwards * (index % in_line) * side, beside + index // in_line * side
        spaces.append((Rect.at(*(corner if level else corner[::-1]), Size(side, side)), number))
    return spaces


def _around(track: Track, area: Rect) -> list[tuple[Rect, int]]:
    """Spaces clockwise from the top left corner, stretched so that they close the loop."""
    numbers, side = _numbers(track), track.size
    inner = area.grown(-side, -side)
    room = 4 + 2 * sum(math.floor(length / _SMALLEST) for length in inner.size) if min(inner.size) > 0 else 0
    if len(numbers) > room:
        raise _too_long(track, room)
    pairs = max(2, math.ceil((len(numbers) - 4) / 2))
    across = min(pairs - 1, max(1, round(pairs * inner.width / sum(inner.size))))
    xs, ys = (
        [low - side, *(low + (high - low) * step / count for step in range(count + 1)), high + side]
        for low, high, count in ((inner.left, inner.right, across), (inner.top, inner.bottom, pairs - across))
    )
    right, bottom = len(xs) - 2, len(ys) - 2
    places = [(x, 0) for x in range(right)] + [(right, y) for y in range(bottom)]
    places += [(right - x, bottom - y) for x, y in places]
    return [(Rect(xs[x], ys[y], xs[x + 1], ys[y + 1]), n) for (x, y), n in zip(places, numbers, strict=False)]


def _cells(grid: BoardGrid, area: Rect) -> Iterator[GridCell]:
    """Whole cells, centred in `area`. Each second row of `hex`, or column of `hex_flat`, is set off."""
    if grid.size < _SMALLEST:
        message = f"Cells of {grid.size:g} mm are too small to use."
        raise failure(codes.BAD_VALUE, message, grid.span, f"Give a `size` of {_SMALLEST:g}mm or more.")
    cell = Outline.of(grid.shape, Size(grid.size, grid.size))
    (width, height), half = cell.size, grid.size / 2
    step_x, shift_y = (0.75 * width, half) if grid.shape == "hex_flat" else (width, 0)
    step_y, shift_x = (0.75 * height, half) if grid.shape == "hex" else (height, 0)
    columns = math.floor((area.width - width - shift_x) / step_x + 1e-6) + 1
    rows = math.floor((area.height - height - shift_y) / step_y + 1e-6) + 1
    if min(columns, rows) < 1:
        message = f"The board has no room for a cell of {grid.size:g} mm."
        raise failure(codes.BOARD_MARKINGS, message, grid.span, "Give the grid a smaller `size` or `margin`.")
    if columns * rows > limits.GRID_CELLS:
        message = f"The grid has {columns * rows:,} cells, past the limit of {limits.GRID_CELLS:,}."
        raise failure(codes.OVER_LIMIT, message, grid.span, "Give it a larger `size`.")
    left = area.centre[0] - ((columns - 1) * step_x + width + shift_x) / 2
    top = area.centre[1] - ((rows - 1) * step_y + height + shift_y) / 2
    for row in range(rows):
        for column in range(columns):
            x, y = left + column * step_x + row % 2 * shift_x, top + row * step_y + column % 2 * shift_y
            labels = {
                "letters": f"{column_letters(column)}{row + 1}",
                "numbers": f"{column + 1:02}{row + 1:02}",
            }
            yield GridCell([(x + a, y + b) for a, b in cell.polygon], labels.get(grid.coordinates, ""))
