"""One face while its boxes are drawn: its colours, what lies under each point, and where elements go."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from cardgen import codes
from cardgen.diagnostics import Hint, Report, Span
from cardgen.model.contours import Rect
from cardgen.model.ids import snake_case
from cardgen.model.prose import Data, Prose
from cardgen.model.tree import Text
from cardgen.render import colours
from cardgen.render.layouts.arrangement import Arrangement
from cardgen.render.layouts.definition import Box
from cardgen.render.layouts.fields import CardFields
from cardgen.render.layouts.geometry import bled, opposite, turned
from cardgen.render.layouts.paints import WHITE, parse_paint, shaded

# One HTML element: its `classes` and `style`, with `src` for a picture or `paragraphs` for a text.
Element = dict[str, Any]


@dataclass(frozen=True)
class Printing:
    """What a face's elements depend on, besides its layout and its card.

    `printable` turns a value into template data, and `paragraphs` a text. `ratio` is a picture's width
    over its height. `text` is the part of the card's text that this face carries.
    """

    bleed: float
    low_ink: bool
    printable: Callable[[Data], object]
    paragraphs: Callable[[Prose], object]
    ratio: Callable[[str], float | None]
    text: Prose | None = None
    is_first: bool = True
    is_last: bool = True


class Canvas:
    """What the boxes of one face share. `pictures` gathers the files and icons that they load."""

    def __init__(
        self, fields: CardFields, arrangement: Arrangement, printing: Printing, report: Report
    ) -> None:
        self.fields, self.arrangement, self.printing, self.report = fields, arrangement, printing, report
        self.layout, self.card, self.scale = fields.deck.layout, arrangement.card, arrangement.scale
        self.pictures: dict[str, Span] = {}
        self.has_art = False
        self._grounds: list[tuple[Rect, str]] = []
        self._paints: dict[tuple[str, int | None], str] = {}

    def paint(self, text: str, known: int | None = None) -> str:
        """Returns a colour as `#rrggbb` or `#rrggbbaa`. It is empty if it names an empty field.

        Only the first `known` names of `colours:` count, so `gold: gold` means the CSS colour.
        """
        if (text, known) not in self._paints:
            paint, palette = parse_paint(text), self.layout.definition.colours
            assert paint
            if (name := Text(paint.base)) in (names := list(palette)[:known]):
                colour = self.paint(palette[name], names.index(name))
            elif name == "main" or name[0] == "$":
                colour = self._field_colour("colour" if name == "main" else snake_case(name), text)
            else:
                colour = colours.parse(name) or ""
            self._paints[text, known] = colour and shaded(colour, paint.shade, paint.opacity)
        return self._paints[text, known]

    def _field_colour(self, name: str, used: str) -> str:
        typed, card = self.fields.colour_name(name), self.fields.card
        if typed and not colours.parse(typed):
            value = self.fields.value(name, shows=False)
            span = value.span if isinstance(value, Prose) and value.span.file else card.span
            where = Hint("The layout uses it here.", used.span) if isinstance(used, Text) else None
            message = f"On card `{card.id}`: `{typed}` is no colour."
            self.report.error(codes.BAD_COLOUR, message, span, "Write a name or a code.", where)
        return colours.parse(typed) or ""

    def cover(self, area: Rect, colour: str) -> None:
        """Notes that an area is filled, for the boxes that are drawn over it."""
        self._grounds.append((area, colour[:7]))

    def ground_at(self, area: Rect) -> str:
        """Returns the colour under the middle of an area."""
        x, y = area.centre
        return next(
            (colour for under, colour in reversed(self._grounds) if under.holds(Rect(x, y, x, y))), WHITE
        )

    def ink(self, box: Box, ground: str) -> str:
        """Returns the colour of a box's text or icon."""
        colour = (box.colour and self.paint(box.colour)) or shaded(ground, "on")
        return shaded(colour[:7], "deep") if self.printing.low_ink else colour

    def with_bleed(self, box: Box, area: Rect) -> Rect:
        is_upright = box.shape == "rectangle" and not box.rotate
        return bled(area, self.card, self.printing.bleed) if is_upright else area

    def radius(self, box: Box, area: Rect) -> float:
        most = min(area.width, area.height) / 2
        return most if box.shape == "pill" else min(box.radius.within(0, self.scale), most)

    def corners(self, box: Box, area: Rect) -> str:
        """Returns the CSS that rounds a rectangle into the box's shape."""
        if box.shape == "circle":
            return "border-radius:50%;"
        return f"border-radius:{radius:.2f}mm;" if (radius := self.radius(box, area)) else ""

    def ends(self, box: Box, area: Rect) -> Iterator[tuple[Rect, float]]:
        """Yields each place of a box before it is rotated, with the angle. `both_ends` gives a second one."""
        area = turned(area) if box.rotate % 180 == 90 else area
        yield area, box.rotate % 360
        if box.both_ends:
            yield opposite(area, self.card), (box.rotate + 180) % 360

    def placed(self, box: Box, area: Rect, element: Element, turn: float = 0) -> Iterator[Element]:
        """Yields an element at each of a box's places."""
        for where, own in self.ends(box, area):
            angle = (own + turn) % 360
            classes = ["box", element.get("classes"), angle == 180 and "upside-down", box.decor and "decor"]
            style = (
                f"left:{where.left:.2f}mm;top:{where.top:.2f}mm;"
                f"width:{where.width:.2f}mm;height:{where.height:.2f}mm;{element.get('style', '')}"
            )
            rotation = "" if angle in (0, 180) else f"transform:rotate({angle:g}deg);"
            yield element | {"classes": " ".join(name for name in classes if name), "style": style + rotation}


def size_before_rotation(box: Box, area: Rect) -> tuple[float, float]:
    """Returns the width and height of an element that fills the area once it is rotated."""
    width, height = round(area.width, 2), round(area.height, 2)
    return (height, width) if box.rotate % 180 == 90 else (width, height)
