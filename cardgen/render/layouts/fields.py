"""Gives the names in a layout their values on a card, and keeps account of the fields that were shown."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from cardgen.markup.plain import plain_data
from cardgen.model.edition import ComposedCard
from cardgen.model.ids import snake_case
from cardgen.model.prose import Data, Prose, joined, literal, prose_in, untranslated
from cardgen.model.tree import Text
from cardgen.render import colours, roles
from cardgen.render.layouts.definition import Choice
from cardgen.render.layouts.loading import Layout
from cardgen.render.layouts.slots import SEPARATOR, Slot, pieces_of
from cardgen.script.values import typed_value

OTHERS = "others"
# The names that a layout may use in any game. A deck may lack them without a warning.
CARD_NAMES = ("title", "text", "number", "type", "cost", "flavour", "art", "focus")
FACE_NAMES = (
    "id",
    "count",
    "short",
    "colour",
    "deck",
    "deck_colour",
    "game",
    "notice",
    "small_print",
    "landscape",
    "low_ink",
    "art_is_icon",
)
_STAT_NAME = re.compile(r"stat_[1-9]")
_BRIEF = 14  # characters
_USUAL_STATS = (
    ("attack", "atk", "power", "strength", "might", "damage"),
    ("defence", "defense", "def", "health", "hp", "hit_points", "life", "toughness"),
)
_STAT = re.compile(r"[-+−]?[0-9]{1,3}(?:[.,/][0-9])?\+?|[-–—*?Xx]")


def is_built_in(name: str) -> bool:
    return name in (*CARD_NAMES, *FACE_NAMES, OTHERS) or bool(_STAT_NAME.fullmatch(name))


class Field(NamedTuple):
    """Something that a card has to show, under the name that the user gave it."""

    label: str
    value: Data


def fields_of(card: ComposedCard, with_reminders: bool = False) -> dict[str, Field]:
    """Returns all that a card has to show, by its name in a layout. `Flavor Text` is `flavour`."""
    text = card.wording_with_reminders if with_reminders else card.wording
    own = {"title": card.title, "text": text, "number": literal(card.number)}
    found = {name: Field(name, value) for name, value in own.items() if value}
    by_role = {name: role for role, name in roles.roles_of(card).items()}
    for label, value in card.fields.items():
        name = by_role.get(label) or snake_case(label)
        while name in found or name in own:  # two columns that differ only by case or punctuation
            name += "_"
        if any(prose_in(value)):
            found[name] = Field(str(label).replace("_", " "), value)
    return found


def plain(value: Data) -> str:
    """Returns a value as typed, with a list's items run together."""
    if isinstance(value, Prose):
        return value.typed.strip()
    return ", ".join(prose.typed for prose in prose_in(value))


def is_picture(value: Data) -> bool:
    """Whether a value names an image file or an icon. A web address does not."""
    return isinstance(value, Prose) and roles.names_image(value) and "://" not in value.typed


class DeckFields:
    """The fields of the cards that share a deck and a layout, and which of them fills each name."""

    def __init__(
        self,
        layout: Layout,
        cards: Sequence[ComposedCard],
        game: Sequence[ComposedCard],
        label_of: Callable[[str], str] = str,
    ) -> None:
        """`label_of` gives a field's name in the edition's language."""
        self.layout, self._game, self.label = layout, game, label_of
        self.cards = [fields_of(card, bool(card.reminders)) for card in cards]
        self.values: dict[str, list[Data]] = {}
        self._spellings: dict[str, str] = {}
        for fields in self.cards:
            for name, (label, value) in fields.items():
                self.values.setdefault(name, []).append(value)
                self._spellings.setdefault(snake_case(label), name)
        self.ignored = {self.column(name) for name in layout.definition.ignore}
        self.choices = {snake_case(name): choice for name, choice in layout.definition.choices.items()}
        self._brief: dict[str, bool] = {}
        self._sources: dict[str, str] = {}
        for name, columns in layout.definition.fields_.items():
            candidates = [
                self.column(each) for each in ((columns,) if isinstance(columns, Text) else columns)
            ]
            self._sources[snake_case(name)] = next(
                (each for each in candidates if each in self.values or each in FACE_NAMES), ""
            )
        stats = sorted(
            name for name in layout.names if _STAT_NAME.fullmatch(name) and name not in self._sources
        )
        self._sources |= zip(stats, self._spare_numbers(), strict=False)
        self._orders: dict[str, dict[str, int]] = {}

    def column(self, typed: str) -> str:
        """Returns the name of the field that a user's spelling means."""
        name = snake_case(typed)
        return name if name in self.values else self._spellings.get(name, name)

    def source(self, name: str) -> str:
        """Returns the field that fills one of the layout's names. It is empty if a mapping found none."""
        return self._sources[name] if name in self._sources else self.column(name)

    def has(self, name: str) -> bool:
        """Whether any card could have a value for this name."""
        if choice := self.choices.get(name):
            return bool(choice.otherwise) or self.has(snake_case(choice.by))
        if name == OTHERS:
            return bool(self.values.keys() - self.placed - self.ignored)
        source = self.source(name)
        return (source in self.values and source not in self.ignored) or source in FACE_NAMES

    @cached_property
    def placed(self) -> set[str]:
        """The fields that have a box on every card, as against those that are left to `others`."""
        limited = [box for box in self.layout.boxes.values() if box.max_length and len(box.show) == 1]
        sources = ((self.source(snake_case(box.show[0])), box.max_length) for box in limited)
        too_long = {
            source
            for source, most in sources
            if any(printed_length(_run_together(value)) > most for value in self.values.get(source, ()))
        }
        return {self.source(name) for name in self.layout.names} - too_long

    def holds_numbers(self, source: str) -> bool:
        return any(
            isinstance(typed_value(plain(value)), int | float) for value in self.values.get(source, ())
        )

    def place_of(self, source: str, value: str) -> int:
        """Returns where a value first comes among the different ones that the game has for a field."""
        if source not in self._orders:
            found = (fields_of(card).get(source) for card in self._game)
            keys = dict.fromkeys(
                roles.main_name(plain(untranslated(field.value))) for field in found if field
            )
            self._orders[source] = {key: place for place, key in enumerate(keys)}
        return self._orders[source].get(value, 0)

    def is_brief(self, name: str) -> bool:
        """Whether a column is short on every card, so that it can stand in a row with others."""
        if name not in self._brief:
            values = self.values.get(name, ())
            is_short = all(isinstance(value, Prose) and printed_length(value) <= _BRIEF for value in values)
            self._brief[name] = is_short and len(name) <= _BRIEF
        return self._brief[name]

    def _spare_numbers(self) -> list[str]:
        """Returns the columns of short numbers that have no box of their own, the likeliest stats first."""
        taken = {*map(self.source, self.layout.names), *self.ignored, "title", "text", "number"}
        spare = [
            name
            for name, values in self.values.items()
            if name not in taken
            and self.is_brief(name)
            and all(_STAT.fullmatch(plain(each)) for each in values)
        ]
        return sorted(
            spare,
            key=lambda name: (
                next((place for place, words in enumerate(_USUAL_STATS) if name in words), len(_USUAL_STATS)),
                2 * len(self.values[name]) < len(self.cards),
            ),
        )


def printed_length(value: Prose) -> int:
    """Counts characters, with an icon as one."""
    return sum(1 if run.kind == "icon" else len(run.text.replace("*", "") or run.text) for run in value.runs)


class CardFields:
    """The values of a layout's names on one face. `shown` gathers the fields that its boxes have used.

    `face` has the values of FACE_NAMES, and `deck_place` is the deck's place among the game's.
    """

    def __init__(self, deck: DeckFields, card: ComposedCard, face: dict[str, str], deck_place: int) -> None:
        self.deck, self.card, self._face, self._deck_place = deck, card, face, deck_place
        self.own = {name: field for name, field in fields_of(card).items() if name not in deck.ignored}
        self.shown: set[str] = set()
        self._chosen: dict[tuple[str, bool], Prose] = {}

    def value(self, name: str, shows: bool = True) -> Data:
        """Returns a name's value, which is empty if the card has none."""
        if choice := self.deck.choices.get(name):
            if (name, shows) not in self._chosen:
                self._chosen[name, shows] = self._choose(choice, shows)
            return self._chosen[name, shows]
        source = self.deck.source(name)
        if field := self.own.get(source):
            if shows:
                self.shown.add(source)
            return field.value
        return self.card.short if source == "short" else literal(self._face.get(source, ""))

    def colour_name(self, name: str) -> str:
        """Returns the colour that a name gives. That shows a code, but not a word such as `Red`."""
        typed = plain(self.value(name, shows=False))
        if colours.is_code(typed):
            self.value(name)
        # The card's own `colour` may be a word that is no colour. It then has its type's or its deck's.
        is_own = self.deck.source(name) == "colour" and not colours.parse(typed)
        return self._face["colour"] if is_own else typed

    def filled(self, text: str, shows: bool = True) -> Prose:
        """Fills a text's slots. A part between ` · ` is left out if it has slots and they are all empty."""
        if len(pieces := pieces_of(text)) == 1 and isinstance(pieces[0], Slot):
            return self._slot(pieces[0], shows)
        parts = []
        for part in text.split(SEPARATOR):
            pieces = pieces_of(part)
            slots = {piece: self._slot(piece, shows) for piece in pieces if isinstance(piece, Slot)}
            if not slots or any(slots.values()):
                parts.append(joined((literal(p) if isinstance(p, str) else slots[p] for p in pieces), None))
        return joined(parts, literal(SEPARATOR).runs[0])

    def tested(self, name: str) -> object:
        """Returns a name's value as a condition sees it. An empty cell in a column of numbers is 0."""
        name = snake_case(name)
        source = self.deck.source(name)
        value = self.value(name, shows=source not in CARD_NAMES)
        if not value:
            return 0 if self.deck.holds_numbers(source) else ""
        return typed_value(plain_data(untranslated(value)))

    def unshown(self) -> dict[str, Field]:
        """Returns the fields that no box has used, in the deck's order.

        The text is left to the check that every template has, and a colour's code is not for print.
        """
        left = {
            name: self.own[name] for name in self.deck.values if name in self.own and name not in self.shown
        }
        left.pop("text", None)
        if "colour" in left and colours.is_code(plain(left["colour"].value)):
            del left["colour"]
        return left

    def _slot(self, slot: Slot, shows: bool) -> Prose:
        if slot.is_label:
            field = self.own.get(self.deck.source(slot.name))
            return literal(self.deck.label(field.label) if field else "")
        value = self.value(slot.name, shows)
        return value if isinstance(value, Prose) else _run_together(value)

    def _choose(self, choice: Choice, shows: bool) -> Prose:
        """A listed option stands for the field's value, so shows it. One from `otherwise` does not."""
        by = snake_case(choice.by)
        key = roles.main_name(plain(untranslated(self.value(by, shows=False))))
        for keys, option in choice.options.items():
            if key and key in (keys.casefold(), *map(str.strip, keys.casefold().split(","))):
                if option:
                    self.value(by, shows)
                return self.filled(option, shows)
        if not choice.otherwise:
            return Prose()
        source = self.deck.source(by)
        place = self.deck.place_of(source, key) if source in self.own else self._deck_place
        return self.filled(choice.otherwise[place % len(choice.otherwise)], shows)


def _run_together(value: Data) -> Prose:
    if isinstance(value, Prose):
        return value
    if isinstance(value, dict):
        items = [joined([literal(f"{key} "), _run_together(item)], None) for key, item in value.items()]
    else:
        items = list(map(_run_together, value))
    return joined(items, literal(", ").runs[0])
