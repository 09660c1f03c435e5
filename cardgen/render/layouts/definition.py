"""The keys of a layout file, as dataclasses. The JSON Schema of layouts is made from them."""

import json
import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

from cardgen.diagnostics import Span
from cardgen.model.binding import Natural, Parsed
from cardgen.model.ids import snake_case
from cardgen.model.schema import Schema, schema_of
from cardgen.model.sizes import parse_length
from cardgen.model.tree import EMPTY, NOWHERE, Map, Text
from cardgen.render.layouts.drawings import PATTERNS, SHAPES

CONTENT_KEYS = ("show", "text", "art", "qr", "pips")
ROUNDED_SHAPES = ("rectangle", "pill", "circle")  # those that CSS can draw, and clip art to
_TERM = re.compile(r"\s*([-+]?)\s*([0-9]{1,4}(?:\.[0-9]*)?|\.[0-9]+)\s*(mm|cm|in|pt|rem|%)?\s*")
_MOST_TERMS = 6

Anchor = Literal[
    "top_left",
    "top",
    "top_right",
    "left",
    "centre",
    "center",
    "right",
    "bottom_left",
    "bottom",
    "bottom_right",
]


class Length(NamedTuple):
    """A sum of millimetres, of `rem` that follow the card's size, and of a share of the room."""

    millimetres: float = 0
    rem: float = 0
    share: float = 0

    def within(self, room: float, scale: float) -> float:
        """Returns it in millimetres."""
        return self.millimetres + self.rem * scale + self.share * room


NO_LENGTH, _LINE, _TEXT = Length(), Length(rem=0.3), Length(rem=3.3)


def parse_sum(text: str) -> Length:
    """Reads a length such as `4mm`, `2rem` or `100% - 8mm`."""
    sums, position = {"mm": 0.0, "rem": 0.0, "%": 0.0}, 0
    for _ in range(_MOST_TERMS):
        if not (term := _TERM.match(text.lower(), position)) or (position and not term[1]):
            break
        unit = term[3] or "mm"
        amount = float(term[2]) if unit in sums else parse_length(term[2] + unit)
        sums[unit if unit in sums else "mm"] += -amount if term[1] == "-" else amount
        if (position := term.end()) == len(text):
            return Length(sums["mm"], sums["rem"], sums["%"] / 100)
    raise ValueError("Write a length such as `4mm`, `2rem` or `50%`, or a sum such as `100% - 8mm`.")


def _side(text: str) -> Length | None:
    return None if text == "rest" else parse_sum(text)


def _unsigned(text: str) -> Length:
    if min(length := parse_sum(text)) < 0 or length.share:
        raise ValueError("Write a length of 0 or more, such as `0.5mm` or `1rem`.")
    return length


def _font_size(text: str) -> Length:
    length = _unsigned(f"{text}pt" if text[-1:].isdigit() else text)
    if not 0 < length.within(0, 1) <= 500:
        raise ValueError("Write a size such as `9pt` or `3.2rem`.")
    return length


def _number(low: float, high: float) -> Parsed:
    def parse(text: str) -> float:
        if re.fullmatch(r"[-+]?[0-9]{0,4}\.?[0-9]{1,4}", text) and low <= float(text) <= high:
            return float(text)
        raise ValueError(f"Write a number from {low:g} to {high:g}.")

    return Parsed(parse)


def _font(text: str) -> str:
    if not re.fullmatch(r"[\w][\w .-]{0,60}", text):
        raise ValueError("Write `body`, `title`, `narrow`, `flavour`, or the name of a font family.")
    return str(text)


if TYPE_CHECKING:
    Shape = str
else:
    Shape = Literal["rectangle", "pill", *SHAPES]
Offset = Annotated[Length, Parsed(parse_sum)]
Side = Annotated[Length | None, Parsed(_side)]
Width = Annotated[Length, Parsed(_unsigned)]


@dataclass(frozen=True, kw_only=True)
class Box:
    """A rectangle on the card, with what it shows and how it looks."""

    show: Annotated[tuple[Text, ...], "The field that it shows, or several, one under another."] = ()
    text: Annotated[Text, "Its words, in which `$name` is a field."] = EMPTY
    art: Annotated[Text, "Its picture: a file, or `$name` for the file that a field names."] = EMPTY
    icon: Annotated[Text, "A shape, an icon's name or a file. With `pips`, what is repeated."] = EMPTY
    pips: Annotated[Text, "How many times to repeat the icon, as in `$cost`."] = EMPTY
    qr: Annotated[Text, "The text of a QR code, in which `$name` is a field."] = EMPTY

    if_: Annotated[Text, "An expression. Only cards for which it holds have the box."] = EMPTY
    if_deck: Annotated[Text, "Fields joined by `and`, `or` and `not`, which the deck must have."] = EMPTY
    max_length: Annotated[Natural, "The most characters that it takes. A longer value goes to `others`."] = 0

    anchor: Annotated[Anchor, "The point of its room from which it is placed."] = "top_left"
    at: Annotated[tuple[Offset, ...], "How far in from the anchor it lies: [across, down]."] = ()
    size: Annotated[tuple[Side, ...], "[width, height]. `rest` fills the room, less `at` on both sides."] = ()
    in_: Annotated[Text, "The box that is its room, in place of the card."] = EMPTY
    below: Annotated[Text, "The box under which its room starts."] = EMPTY
    above: Annotated[Text, "The box over which its room ends."] = EMPTY
    right_of: Annotated[Text, "The box to the right of which its room starts."] = EMPTY
    left_of: Annotated[Text, "The box to the left of which its room ends."] = EMPTY
    behind: Annotated[Text, "The box before which it is drawn. Left out, later boxes lie on top."] = EMPTY
    makes_room_for: Annotated[Text, "A box of text, for which it shrinks in a deck of long texts."] = EMPTY
    rotate: Annotated[float, _number(-360, 360), "Degrees clockwise."] = 0
    both_ends: Annotated[bool, "Draw it again, upside down, at the card's other end."] = False

    shape: Annotated[Shape, "Its outline."] = "rectangle"
    radius: Annotated[Width, "The radius of a rectangle's corners."] = NO_LENGTH
    fill: Annotated[tuple[Text, ...], "Its colour, or several for a gradient from top to bottom."] = ()
    border: Annotated[Text, "The colour of its outline."] = EMPTY
    border_width: Annotated[Width, "The width of its outline."] = _LINE
    pattern: Annotated[Text, f"A pattern over its fill: {', '.join(PATTERNS)}."] = EMPTY
    colour: Annotated[Text, "The colour of its text, icon or pattern. Left out, one that reads."] = EMPTY
    decor: Annotated[bool, "It is only an ornament, which `--ink low` leaves out."] = False

    padding: Annotated[tuple[Width, ...], "The space round its content: [across, down]."] = ()
    font: Annotated[str, Parsed(_font), "`body`, `title`, `narrow`, `flavour` or a family."] = "body"
    font_size: Annotated[Length, Parsed(_font_size), "The largest size of its text."] = _TEXT
    line_height: Annotated[float, _number(0.8, 3), "As a multiple of the font's size."] = 1.2
    letter_spacing: Annotated[float, _number(0, 1), "As a share of the font's size."] = 0
    bold: Annotated[bool, "Set its text in bold."] = False
    italic: Annotated[bool, "Set its text in italics."] = False
    capitals: Annotated[bool, "Set its text in capitals."] = False
    align: Annotated[Literal["left", "centre", "center", "right"] | None, "Where lines or pips lie."] = None
    valign: Annotated[
        Literal["top", "middle", "bottom"] | None, "Where its text lies from top to bottom."
    ] = None
    fit: Annotated[Literal["auto", "cover", "contain"], "Whether art fills the box, or shows whole."] = "auto"
    focus: Annotated[Text, "The part of the art to keep: `top`, `30% 60%` or `$name`."] = EMPTY
    arrange: Annotated[Literal["row", "column", "grid", "playing_card"], "How pips stand."] = "row"

    span: Span = NOWHERE
    source: Map = field(default_factory=Map, compare=False)

    @cached_property
    def content(self) -> Text:
        """What it shows, as a text with slots. It is empty for a box that is only a shape."""
        if self.show:
            return Text("".join(f"${{{snake_case(name)}}}" for name in self.show), self.show[0].span, "")
        return self.text or self.art or self.qr or self.pips or self.icon

    @property
    def neighbours(self) -> tuple[Text, ...]:
        """The boxes by which it is placed."""
        return tuple(filter(None, (self.in_, self.below, self.above, self.right_of, self.left_of)))


@dataclass(frozen=True, kw_only=True)
class Choice:
    """A value, such as a colour or an icon, that is picked by one of the card's fields."""

    by: Annotated[Text, "The field that picks it."] = EMPTY
    options: Annotated[dict[Text, Text], "The value for each of the field's. Commas part alternatives."] = (
        field(default_factory=dict)
    )
    otherwise: Annotated[tuple[Text, ...], "The value for any other. Of a list, each gets its own."] = ()


@dataclass(frozen=True, kw_only=True)
class LayoutDefinition:
    """A cardgen layout."""

    about: Annotated[Text, "One line on what it is for."] = EMPTY
    extends: Annotated[Text, "A bundled layout, or another of the game's, that this one changes."] = EMPTY
    back: Annotated[Text, "The layout of its cards' backs, where they name none."] = EMPTY
    landscape: Annotated[bool, "On an upright card, turn it so that its long side is across."] = False
    fields_: Annotated[dict[Text, Text | tuple[Text, ...]], "The column that fills each of its names."] = (
        field(default_factory=dict)
    )
    ignore: Annotated[tuple[Text, ...], "Fields that are not for print."] = ()
    colours: Annotated[dict[Text, Text], "Colours by name. `main` is the card's."] = field(
        default_factory=dict
    )
    choices: Annotated[dict[Text, Choice], "Values that a field picks."] = field(default_factory=dict)
    boxes: Annotated[dict[Text, Box | Literal["none"]], "The boxes by name. `none` removes one."] = field(
        default_factory=dict
    )


def layout_schema_json() -> str:
    """Returns the JSON Schema of layout files."""
    classes: dict[str, Schema] = {}
    schema_of(LayoutDefinition, classes)
    root = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "cardgen layout"}
    return (
        json.dumps(root | classes.pop(LayoutDefinition.__name__) | {"definitions": classes}, indent=1) + "\n"
    )
