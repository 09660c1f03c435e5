"""Arranges a layout for one deck: which boxes it has, and where. All of the deck's cards share the result."""

import math
from collections import Counter
from typing import NamedTuple

from cardgen import codes
from cardgen.diagnostics import CardgenError, Diagnostic, make_diagnostic
from cardgen.model.contours import Rect
from cardgen.model.ids import snake_case
from cardgen.model.sizes import POINTS_PER_MM, Size, scale_of
from cardgen.render.layouts.definition import Box, Length
from cardgen.render.layouts.fields import OTHERS, DeckFields, plain
from cardgen.render.layouts.geometry import pair, place_boxes
from cardgen.render.layouts.slots import SEPARATOR, names_in, simple_condition

# A box makes room in a few coarse steps, so that an edit to one card seldom moves the whole deck.
_FACTORS = (1, 0.85, 0.7, 0.55, 0.4, 0.25)
_STEPS_FOR_TEXT = 4  # a box that holds text itself gives up less
_ROW_LENGTH = 1.6  # short fields in a row take this much more room than their letters would
_SMALLEST = 6.4 / POINTS_PER_MM  # a little over the default `min_text`, as the lengths are estimates
_TEXT_SIZES = (1, 0.9, 0.8, 0.7, 0.6)
_MOST_CARDS = 0.85  # the share of a deck that should have one size of text
_COMFORTABLE = 7.5 / POINTS_PER_MM  # the size at which most of a poker deck's texts should fit
_LETTER_WIDTH = 0.46  # of the font's size, with what is lost at the ends of lines


class Arrangement(NamedTuple):
    """The areas and text sizes of the boxes that a deck has. `card` is its size, turned if the layout is."""

    card: Size
    scale: float
    areas: dict[str, Rect]
    font_sizes: dict[str, float]


def arrange(deck: DeckFields, size: Size, low_ink: bool) -> Arrangement:
    """Works out which boxes a deck's cards have, and where.

    Raises CardgenError if a box has no room on a card of this size.
    """
    layout, scale = deck.layout, scale_of(size)
    card = size.turned() if layout.definition.landscape and size.width < size.height else size
    facts = {"landscape": card.width > card.height, "low_ink": low_ink}
    boxes = [(name, layout.boxes[name]) for name in layout.placing_order]
    absent = set(layout.removed)
    for name, box in boxes:
        if box.in_ in absent or not _is_in_deck(box, deck, facts):
            absent.add(name)
    factors: dict[str, float] = {}
    for name, box in boxes:
        if (other := box.makes_room_for) and not absent & {name, other}:
            text, texts = layout.boxes[other], _paragraph_lengths(layout.boxes[other], deck)
            for factors[name] in _FACTORS[:_STEPS_FOR_TEXT] if box.show or box.text else _FACTORS:
                area = place_boxes(boxes, card, scale, absent, factors)[other]
                is_roomy = (
                    _share_fitting(texts, text, area, scale, _least_size(text, scale) * 1.1) >= _MOST_CARDS
                )
                if is_roomy and _share_fitting(texts, text, area, scale, _SMALLEST) == 1:
                    break
    placed = place_boxes(boxes, card, scale, absent, factors)
    areas = {name: area for name, area in placed.items() if name not in absent}
    if errors := [
        e for name, area in areas.items() if (e := _misplaced(name, layout.boxes[name], area, card, scale))
    ]:
        raise CardgenError(errors[:3])
    sizes = {name: _font_size(layout.boxes[name], deck, area, scale) for name, area in areas.items()}
    return Arrangement(card, scale, areas, sizes)


def content_area(box: Box, area: Rect, scale: float) -> Rect:
    across, down = pair(box.padding, Length())
    return area.grown(-across.within(0, scale), -down.within(0, scale))


def _is_in_deck(box: Box, deck: DeckFields, facts: dict[str, bool]) -> bool:
    def has(name: str) -> bool:
        return facts[name] if name in facts else deck.has(snake_case(name))

    if box.if_deck and not any(
        all(has(n) == wanted for n, wanted in terms) for terms in simple_condition(box.if_deck)
    ):
        return False
    if box.show:
        return OTHERS in box.show or any(map(has, box.show))
    parts = box.content.split(SEPARATOR)
    return any(not (names := list(names_in(part))) or any(map(has, names)) for part in parts)


def _paragraph_lengths(box: Box, deck: DeckFields) -> Counter[tuple[int, ...]]:
    """Returns, for each card, roughly how many letters each paragraph of the box has."""
    shown = {deck.source(name) for name in (*map(snake_case, box.show), *names_in(box.text))}
    cards = Counter[tuple[int, ...]]()
    for fields in deck.cards:
        lengths, in_a_row = [], 0
        for name, (label, value) in fields.items():
            if name in shown:
                lengths += [len(line) for line in plain(value).split("\n") if line]
            elif OTHERS in shown and name not in deck.placed and name not in deck.ignored:
                length = len(label) + len(plain(value)) + 3
                if deck.is_brief(name):
                    in_a_row += round(length * _ROW_LENGTH)
                else:
                    lengths.append(length)
        cards[(*lengths, in_a_row)] += 1
    return cards


def _font_size(box: Box, deck: DeckFields, area: Rect, scale: float) -> float:
    """Returns the size of a box's text: one that suits most of the deck, so that few cards differ from it."""
    largest = box.font_size.within(0, scale)
    if "text" not in map(deck.source, map(snake_case, box.show)) and OTHERS not in box.show:
        return largest
    texts = _paragraph_lengths(box, deck)
    sizes = (largest * step for step in _TEXT_SIZES)
    size = next((size for size in sizes if _share_fitting(texts, box, area, scale, size) >= _MOST_CARDS), 0)
    return max(size, _least_size(box, scale))


def _least_size(box: Box, scale: float) -> float:
    return min(box.font_size.within(0, scale), _COMFORTABLE * max(scale, 0.9))


def _share_fitting(cards: Counter[tuple[int, ...]], box: Box, area: Rect, scale: float, size: float) -> float:
    """Estimates the share of the cards whose text fits at a size."""
    inner = content_area(box, area, scale)
    letter = _LETTER_WIDTH * (0.8 if box.font == "narrow" else 1)
    in_a_line, room = max(inner.width / (size * letter), 1), inner.height / size / box.line_height
    fitting = (
        count
        for lengths, count in cards.items()
        if sum(math.ceil(length / in_a_line) + 0.35 for length in lengths if length) <= room
    )
    return sum(fitting) / cards.total()


def _misplaced(name: str, box: Box, area: Rect, card: Size, scale: float) -> Diagnostic | None:
    inner = content_area(box, area, scale)
    if min(inner.width, inner.height) <= 0:
        reason, key, hint = "has no room", "size", "Give it a smaller `at` or `padding`, or a larger `size`."
    elif area.right <= 0 or area.bottom <= 0 or area.left >= card.width or area.top >= card.height:
        reason, key, hint = "lies off the card", "at", "`at` is measured inwards from the `anchor`."
    else:
        return None
    span = box.source[key].span if key in box.source else box.span
    message = f"On a card of {card}, the box `{name}` {reason}."
    return make_diagnostic(
        "error", codes.BAD_LAYOUT, message, span, hint, "Lengths in `rem` and `%` suit any size."
    )
