"""Plans the default card once for each deck, so that everything stands in the same place on all its cards.

The plan rests on estimates of how much room texts take, in coarse steps, so an edit seldom changes it.
Lengths are millimetres, and follow templates/default.css. Fitting corrects an estimate that is too low.
"""

import math
import re
import statistics
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from cardgen.model.edition import ComposedCard
from cardgen.model.prose import Data, Prose
from cardgen.model.sizes import Size, scale_of
from cardgen.render import colours, roles

_NUMBER = re.compile(r"[+−–±×x$€£-]?\s?(?:[\d.,/+×:–d-]*\d[%+*x]?|[X*?∞–—-])")
_LONGEST_NUMBER, _LONGEST_TILE, _LONGEST_TILE_LABEL, _LONGEST_DISC = 6, 22, 24, 3  # characters
_LINE, _LETTER, _PARAGRAPH_GAP = 4.3, 1.72, 0.37  # of the text at full size; the gap is in lines
_TILE_HEIGHT, _TILE_GAP, _TILE_LABEL, _TILE_LABEL_LETTER = 5.6, 0.9, 2.5, 1.05
_MOST_ROOM_FOR_TILES = 0.42
_FOOT = 6.4
_ART_SHARES = (0.62, 0.52, 0.42, 0.34, 0.27)  # of the height between head and foot
_ART_BESIDE = 0.41  # of the width
# The size, relative to full, to which the art may squeeze most texts of a deck, and its longest one.
_USUAL_TEXT, _LONGEST_TEXT = 0.9, 0.66
_COMPACT = 0.85  # the size of class `compact`, for a deck whose fields can keep their places only so
_TITLE_SIZES = (("", 4.9), ("medium", 4.2), ("long", 3.5), ("longest", 2.8))
_TITLE_BANDS = (5.3, 7.8, 12.2, 21.2, 32.0)
_TITLE_LETTER, _TITLE_LINE, _DISC = 0.55, 1.08, 8.6
_TEXT = ""  # the name of the card's text among its fields


class PlanInputs(NamedTuple):
    """What a plan needs beside the cards: the bleed, each picture's shape and each field's printed name."""

    bleed: float
    ratio_of: Callable[[str], float | None]
    label_of: Callable[[str], str]


class _Measure(NamedTuple):
    """The length of a text: its characters, and how many paragraphs they are in."""

    length: int
    paragraphs: int


class _Card(NamedTuple):
    """What the plan needs to know of one card."""

    title: int
    type: int
    cost: int
    art: str
    flavour: _Measure
    blocks: dict[str, _Measure]  # its text, and each field that has no place of its own
    numeric: set[str]


class DeckPlan:
    """The default card's design for the fronts, or the backs, of one deck at one size."""

    def __init__(self, cards: Sequence[ComposedCard], size: Size, given: PlanInputs) -> None:
        bleed, ratio_of, self._label_of = given
        self._size, self._scale = size, scale_of(size)
        self._cards = {id(card): _measured(card) for card in cards}
        measured = list(self._cards.values())
        self._columns = _column_order(cards, measured)
        self._has_words = any(card.blocks or card.flavour.length for card in measured)
        pictured = [card for card in measured if card.art]
        self._beside = bool(pictured) and self._has_words and size.width > size.height
        self._width = size.width - 6 - 2.4 * self._scale
        self._head = self._plan_head(measured, bool(pictured))
        band = 3 + (self._head["band"] + 3.6) * self._scale if self._head["band"] else 3
        self._room = max(size.height - band - self._head["strip"] * self._scale - _FOOT, 1)
        if self._beside:
            self._width = (size.width + 2 * bleed) * (1 - _ART_BESIDE) - bleed - 3 - 4.2 * self._scale
        self._tiles, self._tiles_height = self._plan_tiles(measured)
        self._flowing = [_TEXT, *(name for name in self._columns if name not in self._tiles)]
        self._all_have_a_window = 2 * len(pictured) >= len(measured) and bool(pictured)
        self._window_width = (size.width + 2 * bleed) * (_ART_BESIDE if self._beside else 1)
        ratios = [ratio_of(art) or 1.5 for art in dict.fromkeys(card.art for card in pictured)]
        self._window = self._plan_window([card for card in measured if self._has_window(card)], ratios)
        at_full_size = self._plan_places(measured, 1)
        self._reserved = at_full_size or self._plan_places(measured, _COMPACT)
        self._compact = bool(self._reserved) and not at_full_size
        bare = not (self._head["band"] or pictured or self._columns)
        self._sayings = bare and all(self._height_of(card, 1) < 0.4 * self._room for card in measured)

    def for_card(self, card: ComposedCard, art_ratio: float | None) -> dict[str, Any]:
        """The data that default.html lays one card out by."""
        own = self._cards[id(card)]
        window = self._window if self._has_window(own) else 0
        ratio = art_ratio or 1.5
        taken = self._height_of(own, 1) + (0 if self._beside else window)
        return self._head | {
            "title_class": self._title_class(own.title),
            "cost_length": own.cost,
            "compact": self._compact,
            "saying": self._sayings,
            "room": round(self._room, 1),
            "spacious": taken < 0.5 * self._room,
            "window": window,
            "beside": self._beside and bool(window),
            "fills": self._has_words and ratio > 1.1 and 0.62 < ratio * window / self._window_width < 1.4,
            "tiles": self._tiles,
            "tiles_height": self._tiles_height,
            "blocks": self._blocks_of(own),
        }

    def _plan_head(self, cards: list[_Card], has_art: bool) -> dict[str, Any]:
        """The height of the title's band and of the strip under it, in rem. Either may be 0."""
        title, cost = max(card.title for card in cards), max(card.cost for card in cards)
        disc = bool(title) and 0 < cost <= _LONGEST_DISC
        self._title_room = self._width / self._scale - _DISC * disc
        smallest = (3.5, *[2.8] * (len(_TITLE_BANDS) - 1))
        holding = (
            band
            for band, size in zip(_TITLE_BANDS, smallest, strict=True)
            if self._title_height(title, size) <= band
        )
        in_strip = max(card.type + (card.cost + 3 if card.cost and not disc else 0) for card in cards)
        lines = math.ceil(in_strip * 1.45 * self._scale / self._width)
        return {
            "band": next(holding, _TITLE_BANDS[-1]) if title else 0,
            "disc": disc,
            "strip": round(3.6 * lines + 1.6, 1) if lines else 0,
            "poster": not (self._has_words or has_art)
            and 0 < title * self._scale * 63 / self._size.width < 40 < self._size.height,
        }

    def _title_height(self, length: int, size: float) -> float:
        lines = length * _TITLE_LETTER * size / max(self._title_room, 1)
        return math.ceil(lines * (1.12 if lines > 1 else 1)) * size * _TITLE_LINE

    def _title_class(self, length: int) -> str:
        band = self._head["band"]
        return next(
            (name for name, size in _TITLE_SIZES if self._title_height(length, size) <= band), "longest"
        )

    def _plan_tiles(self, cards: list[_Card]) -> tuple[dict[str, dict[str, Any]], float]:
        """Gives a tile to each column of numbers, and to the short columns that come before any long one."""
        rows: list[dict[str, float]] = [{}]
        numeric, in_order = set(), True
        pitch = _TILE_LABEL + (_TILE_HEIGHT + _TILE_GAP) * self._scale
        for name in self._columns:
            values = [card.blocks[name] for card in cards if name in card.blocks]
            longest = max(value.length for value in values)
            if all(name in card.numeric for card in cards if name in card.blocks):
                numeric.add(name)
            short = in_order and longest <= _LONGEST_TILE and all(value.paragraphs == 1 for value in values)
            label = text_length(self._label_of(name))
            letter = (2.6 if name in numeric else 1.8) * self._scale
            width = max(longest * letter, label * _TILE_LABEL_LETTER, 6 * self._scale) + 2.4
            wanted = (name in numeric or short) and label <= _LONGEST_TILE_LABEL and width <= self._width
            new_row = sum(rows[-1].values()) + width > self._width + _TILE_GAP
            if wanted and (len(rows) + new_row) * pitch <= _MOST_ROOM_FOR_TILES * self._room:
                rows += [{}] * new_row
                rows[-1][name] = width
            else:
                in_order = False
        tiles = {}
        for row, widths in enumerate(filter(None, rows)):
            stretch, left = min((self._width + _TILE_GAP) / sum(widths.values()), 1.7), 0.0
            for name, width in widths.items():
                across = width * stretch - _TILE_GAP
                place = f"left: {left:.1f}mm; top: {row * pitch:.1f}mm; width: {across:.1f}mm"
                tiles[name], left = {"place": place, "numeric": name in numeric}, left + width * stretch
        return tiles, round(len(rows) * pitch + 0.8 * self._scale, 1) if tiles else 0

    def _has_window(self, card: _Card) -> bool:
        """A card with no art keeps the window if most cards have art, unless its text needs the room."""
        if card.art or not self._all_have_a_window:
            return bool(card.art)
        return self._height_of(card, _LONGEST_TEXT) <= self._room * (
            1 if self._beside else 1 - _ART_SHARES[-1]
        )

    def _plan_window(self, cards: list[_Card], ratios: list[float]) -> float:
        """The height of the art: the most that leaves the texts their room, and that its shape can use."""
        if not cards or self._beside:
            return round(self._room, 1) if cards else 0
        usual = sorted(self._height_of(card, _USUAL_TEXT) for card in cards)[len(cards) * 4 // 5]
        needed = max(usual, *(self._height_of(card, _LONGEST_TEXT) for card in cards))
        shares = _ART_SHARES if self._has_words else (1,)
        share = next((share for share in shares if needed <= self._room * (1 - share)), shares[-1])
        return round(max(min(self._room * share, self._window_width / statistics.median_low(ratios)), 3), 1)

    def _plan_places(self, cards: list[_Card], size: float) -> dict[str, int]:
        """The lines to keep for the text and each field, so that the next starts in one place on every card.

        Places are kept only if the longest of each fit on one card together, at `size` times full size.
        """
        if len(self._flowing) == 1:
            return {}
        lines = {
            name: math.ceil(max(self._lines(card.blocks.get(name), name, size) for card in cards))
            for name in self._flowing
        }
        flavour = max(self._lines(card.flavour, "", size) for card in cards)
        height = sum(count + _PARAGRAPH_GAP for count in (*lines.values(), flavour) if count) * _LINE * size
        room = self._room - (0 if self._beside else self._window) - self._tiles_height
        return lines if (height + 3.5) * self._scale <= room else {}

    def _blocks_of(self, card: _Card) -> list[tuple[str, int]]:
        """The card's text and fields in order, each with the lines to keep for it. The last needs none."""
        names = [name for name in self._flowing if name in card.blocks or self._reserved.get(name)]
        while names and names[-1] not in card.blocks:
            names.pop()
        return [(name, 0 if name == names[-1] else self._reserved.get(name, 0)) for name in names]

    def _height_of(self, card: _Card, size: float) -> float:
        """The height of a card's tiles and words, with the words at `size` times their full size."""
        blocks = [(name, measure) for name, measure in card.blocks.items() if name not in self._tiles]
        counts = [self._lines(measure, name, size) for name, measure in (*blocks, ("", card.flavour))]
        lines = sum(count + _PARAGRAPH_GAP for count in counts if count)
        return self._tiles_height + (lines * _LINE * size + 3.5) * self._scale if self._has_words else 0

    def _lines(self, measure: _Measure | None, label: str, size: float) -> float:
        if not measure or not measure.length:
            return 0
        across = max(self._width / (_LETTER * self._scale * size), 1)
        breaks = max(measure.paragraphs - 1, 0) * (0.5 + _PARAGRAPH_GAP)
        return math.ceil((measure.length + len(label) + bool(label)) / across) + breaks


class DeckPlans:
    """The plans of one edition. Cards share one if they have the same deck, template and size."""

    def __init__(self, cards: Iterable[ComposedCard], given: PlanInputs) -> None:
        self._given = given
        self._group_of: dict[int, list[ComposedCard]] = {}
        self._plans: dict[tuple[int, Size], DeckPlan] = {}
        groups: dict[object, list[ComposedCard]] = {}
        for card in cards:
            for side in (card, card.back):
                if side and id(side) not in self._group_of:
                    key = card.deck, side is card, side.template, card.print.size, card.print.landscape
                    self._group_of[id(side)] = groups.setdefault(key, [])
                    groups[key].append(side)

    def of(self, card: ComposedCard, size: Size) -> DeckPlan:
        if not (group := self._group_of.get(id(card))):
            return DeckPlan([card], size, self._given)
        if (key := (id(group), size)) not in self._plans:
            self._plans[key] = DeckPlan(group, size, self._given)
        return self._plans[key]


def text_length(text: str) -> int:
    """Counts characters, with a Chinese, Japanese or Korean one as two."""
    wide = 0 if text.isascii() else sum(unicodedata.east_asian_width(sign) in "WF" for sign in text)
    return len(text) + wide


def placed_fields(card: ComposedCard) -> dict[str, str]:
    """The field that fills each role, where the role says all. A colour's name may also matter in play."""
    placed = roles.roles_of(card)
    if "colour" in placed and not colours.is_code(roles.in_role(card, "colour").typed):
        del placed["colour"]
    return placed


def _measured(card: ComposedCard) -> _Card:
    placed = placed_fields(card)
    by_role = {role: card.fields[name] for role, name in placed.items()}
    others = {
        str(name): value for name, value in card.fields.items() if value and name not in placed.values()
    }
    text = card.wording_with_reminders
    return _Card(
        title=_measure(card.title).length,
        type=_measure(by_role.get("type")).length,
        cost=_measure(by_role.get("cost")).length,
        art=art.typed.strip() if isinstance(art := by_role.get("art"), Prose) else "",
        flavour=_measure(by_role.get("flavour")),
        blocks={
            name: _measure(value) for name, value in ({_TEXT: text, **others} if text else others).items()
        },
        numeric={
            name for name, value in others.items() if isinstance(value, Prose) and _is_number(value.typed)
        },
    )


def _is_number(text: str) -> bool:
    return len(text) <= _LONGEST_NUMBER and bool(_NUMBER.fullmatch(text.strip()))


def _measure(data: Data | None) -> _Measure:
    """A list or a map has no paragraphs of its own, which keeps it out of a tile."""
    if data is None:
        return _Measure(0, 0)
    if isinstance(data, Prose):
        text = "".join(["00" if run.kind == "icon" else run.text for run in data.runs]).strip()
        return _Measure(text_length(text), 1 + text.count("\n") - text.count("\n\n"))
    entries = data.items() if isinstance(data, dict) else (("", entry) for entry in data)
    return _Measure(sum(len(key) + _measure(entry).length + 3 for key, entry in entries), 0)


def _column_order(cards: Sequence[ComposedCard], measured: list[_Card]) -> list[str]:
    """The deck's fields in one order, which agrees with each card's own wherever the cards agree."""
    shown = {name for card in measured for name in card.blocks}
    orders = dict.fromkeys(tuple(str(name) for name in card.fields if name in shown) for card in cards)
    before: dict[str, set[str]] = {name: set() for names in orders for name in names}
    for names in orders:
        for earlier, later in pairwise(names):
            before[later].add(earlier)
    order: list[str] = []
    while before:
        ready = (name for name, earlier in before.items() if earlier.isdisjoint(before))
        order.append(next(ready, next(iter(before))))
        del before[order[-1]]
    return order
