"""Turns a layout's boxes into the elements of one face, which templates/parts/layout.html prints."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from cardgen import codes, limits
from cardgen.diagnostics import Hint, Report, Span, suggest
from cardgen.icons.names import parse_icon_name
from cardgen.model.prose import Data, Prose
from cardgen.model.tree import Text
from cardgen.render import colours
from cardgen.render.assets import url_of
from cardgen.render.layouts import drawings
from cardgen.render.layouts.arrangement import Arrangement, content_area
from cardgen.render.layouts.definition import Box
from cardgen.render.layouts.fields import OTHERS, CardFields, is_picture, plain, printed_length
from cardgen.render.layouts.geometry import Area, anchor_shares, parse_focus, place_pips
from cardgen.render.layouts.paints import WHITE, is_light, is_solid, parse_paint, shaded
from cardgen.render.roles import snake_case
from cardgen.script.errors import ScriptError

Element = dict[str, Any]
_FONT_ROLES = ("body", "title", "narrow", "flavour")
_CSS_SHAPES = ("rectangle", "pill", "circle")
_LEAST_KEPT = 0.42  # of a picture that `fit: auto` crops; one that would lose more is shown whole
_LEAST_QR_MODULE = 0.25  # millimetres; a home printer blurs a finer code
_LOW_INK_LINE = 0.25
_LARGEST_SOLID = 12  # millimetres; with low ink, a larger shape is only outlined
_TAG = re.compile("<[^>]*>")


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


class FaceElements:
    """Makes one face's elements. `pictures` gathers the files and icons that they load, with their places."""

    def __init__(
        self, fields: CardFields, arrangement: Arrangement, printing: Printing, report: Report
    ) -> None:
        self._fields, self._layout, self._printing, self._report = (
            fields,
            fields.deck.layout,
            printing,
            report,
        )
        self._card, self._scale, self._areas, self._font_sizes = arrangement
        self._grounds: list[tuple[Area, str]] = []
        self._has_art = False
        self.pictures: dict[str, Span] = {}

    def make(self) -> list[Element]:
        drawn = self._drawn_boxes()
        self._grounds, made = [], {}
        # `others` is whatever the rest leave, so its boxes are filled in last.
        last = [name for name in drawn if OTHERS in self._layout.boxes[name].show]
        grounds = {}
        for name in drawn:
            made[name] = list(self._ground(name))
            grounds[name] = self._ground_at(self._areas[name])
            if name not in last:
                made[name] += self._content(name, grounds[name])
        for name in last:
            made[name] += self._content(name, grounds[name])
        return [element for elements in made.values() for element in elements]

    # Which boxes this card has

    def _drawn_boxes(self) -> list[str]:
        drawn: set[str] = set()
        for name in self._layout.placing_order:
            box = self._layout.boxes[name]
            if (
                name in self._areas
                and (not box.in_ or box.in_ in drawn)
                and self._holds(name)
                and self._has_content(box)
            ):
                drawn.add(name)
        hidden = {name for name in drawn if self._printing.low_ink and self._layout.boxes[name].decor}
        return [name for name in self._layout.boxes if name in drawn - hidden]

    def _holds(self, name: str) -> bool:
        condition, typed = self._layout.conditions.get(name), self._layout.boxes[name].if_
        try:
            return not condition or condition.holds(self._fields.tested)
        except ScriptError as error:
            card = self._fields.card
            message = f"On card `{card.id}`, the condition of the box `{name}` fails. {error.message}"
            self._report.error(
                error.code, message, error.span or typed.span, error.hint, Hint("The card.", card.span)
            )
            return False

    def _has_content(self, box: Box) -> bool:
        text = (
            "".join(f"${{{name}}}" for name in box.show)
            or box.text
            or box.art
            or box.qr
            or box.pips
            or box.icon
        )
        if not text or OTHERS in box.show:
            return True
        length = printed_length(self._fields.filled(text, shows=False))
        return 0 < length <= (box.max_length or length)

    # Colours

    def _paint(self, text: str) -> str:
        """Returns a colour as `#rrggbb` or `#rrggbbaa`. It is empty if it names an empty field."""
        paint, palette = parse_paint(text), self._layout.definition.colours
        assert paint
        if paint.base in palette and palette[Text(paint.base)] is not text:
            colour = self._paint(palette[Text(paint.base)])
        elif paint.base == "main" or paint.base[0] == "$":
            name = "colour" if paint.base == "main" else snake_case(paint.base)
            typed = self._fields.colour_name(name)
            colour = colours.parse(typed) or ""
            if typed and not colour:
                self._bad_value(
                    codes.BAD_COLOUR, name, f"`{typed}` is no colour.", "Write a name or a code.", text
                )
        else:
            colour = colours.parse(paint.base) or ""
        return colour and shaded(colour, paint.shade, paint.opacity)

    def _ground_at(self, area: Area) -> str:
        """Returns the colour under the middle of an area."""
        return next((colour for under, colour in reversed(self._grounds) if under.holds(*area.centre)), WHITE)

    def _ink(self, box: Box, ground: str) -> str:
        colour = (box.colour and self._paint(box.colour)) or shaded(ground, "on")
        return shaded(colour[:7], "deep") if self._printing.low_ink else colour

    def _bad_value(self, code: codes.Code, name: str, message: str, hint: str | None, used: str) -> None:
        value, card = self._fields.value(name, shows=False), self._fields.card
        span = value.span if isinstance(value, Prose) and value.span.file else card.span
        where = Hint("The layout uses it here.", used.span) if isinstance(used, Text) else None
        self._report.error(code, f"On card `{card.id}`: {message}", span, hint, where)

    # Fills, outlines and patterns

    def _ground(self, name: str) -> Iterator[Element]:
        box, area = self._layout.boxes[name], self._areas[name]
        fills = [colour for paint in box.fill if (colour := self._paint(paint))]
        border, line = box.border and self._paint(box.border), box.border_width.within(0, self._scale)
        outer = self._outer(box, area)
        if self._printing.low_ink:
            colour = (fills or [border])[-1]
            is_whole_card = outer.holds(0, 0) and outer.holds(*self._card)
            border, line = "" if is_whole_card or not colour else _low_ink_line(colour), _LOW_INK_LINE
            fills = [WHITE] if fills and not is_whole_card else []
            line = min(line, outer.width / 2, outer.height / 2)
        if fills and is_solid(fills[len(fills) // 2]):
            self._grounds.append((area, fills[len(fills) // 2][:7]))
        radius = self._radius(box, outer)
        # Low ink takes backgrounds away, so there a white ground that must hide something is a drawing.
        if box.shape not in _CSS_SHAPES or (
            self._printing.low_ink and fills and (self._has_art or box.shape != "rectangle")
        ):
            if fills or border:
                source = drawings.shape_address(
                    box.shape, _size(box, outer), radius, "".join(fills[:1]), border, line
                )
                yield from self._placed(box, outer, {"src": source})
            return
        corners = (
            "border-radius:50%;" if box.shape == "circle" else f"border-radius:{radius:.2f}mm;" * bool(radius)
        )
        fill = f"background:linear-gradient({','.join(fills)});" if len(fills) > 1 else ""
        fill = fill or "".join(f"background:{colour};" for colour in fills)
        outline = f"border:{line:.2f}mm solid {border};" if border else ""
        if pattern := self._pattern(box, outer):
            yield from self._placed(box, outer, {"src": pattern, "style": fill + outline + corners})
        elif fill or outline:
            yield from self._placed(box, outer, {"style": fill + outline + corners})

    def _outer(self, box: Box, area: Area) -> Area:
        return (
            area.bled(self._card, self._printing.bleed)
            if box.shape == "rectangle" and not box.rotate
            else area
        )

    def _radius(self, box: Box, area: Area) -> float:
        most = min(area.width, area.height) / 2
        return most if box.shape == "pill" else min(box.radius.within(0, self._scale), most)

    def _pattern(self, box: Box, area: Area) -> str:
        if not (name := box.pattern and plain(self._fields.filled(box.pattern))) or self._printing.low_ink:
            return ""
        if name not in drawings.PATTERNS:
            hint = suggest(name, drawings.PATTERNS)
            self._report.error(codes.BAD_LAYOUT, f"There is no pattern `{name}`.", box.pattern.span, hint)
            return ""
        is_bare = not (box.show or box.text or box.icon or box.pips)
        colour = (is_bare and box.colour and self._paint(box.colour)) or shaded(
            self._ground_at(area), "on", 0.14
        )
        return drawings.pattern_address(name, _size(box, area), self._scale, colour)

    def _placed(self, box: Box, area: Area, element: Element, turn: float = 0) -> Iterator[Element]:
        """Yields an element at its area, and again at the card's other end if the box asks for that."""
        for where, angle in self._ends(box, area):
            where = where.turned() if angle % 180 == 90 else where
            place = f"left:{where.left:.2f}mm;top:{where.top:.2f}mm;"
            place += f"width:{where.width:.2f}mm;height:{where.height:.2f}mm;"
            angle = (angle + turn) % 360
            rotation = f"transform:rotate({angle:g}deg);" * (angle not in (0, 180))
            yield element | {
                "classes": "box"
                + " upside-down" * (angle == 180)
                + " decor" * box.decor
                + element.get("classes", ""),
                "style": place + element.get("style", "") + rotation,
            }

    def _ends(self, box: Box, area: Area) -> list[tuple[Area, float]]:
        ends = [(area, box.rotate % 360), (area.opposite(self._card), (box.rotate + 180) % 360)]
        return ends if box.both_ends else ends[:1]

    # Content

    def _content(self, name: str, ground: str) -> Iterator[Element]:
        box, area = self._layout.boxes[name], self._areas[name]
        inner = content_area(box, area, self._scale)
        only = self._fields.value(snake_case(box.show[0]), shows=False) if len(box.show) == 1 else ()
        if box.art or is_picture(only):
            picture = self._fields.filled(box.art or f"${{{box.show[0]}}}")
            yield from self._art(box, inner if box.padding else self._outer(box, area), picture, ground)
        elif box.pips:
            yield from self._pips(name, box, inner, ground)
        elif box.icon:
            yield from self._placed(box, inner, self._icon(box, ground, min(inner.width, inner.height)))
        elif box.qr:
            yield from self._qr(box, inner)
        elif box.text:
            yield from self._text(
                name, box, inner, ground, [self._paragraph("line", self._fields.filled(box.text))]
            )
        elif box.show:  # the row of short fields comes first, where no text can move it
            yield from self._text(
                name,
                box,
                inner,
                ground,
                sorted(self._paragraphs(box), key=lambda each: each["kind"] != "row"),
            )

    def _address(self, picture: Prose, typed: Text, colour: str, hollow: bool = False) -> tuple[str, bool]:
        """Returns the address of a shape, icon or file, and whether it is a drawing."""
        name = next((run.target for run in picture.runs if run.kind == "icon"), plain(picture))
        if name in drawings.SHAPES:
            return drawings.icon_address(name, colour, hollow), True
        self.pictures.setdefault(name, picture.span if picture.span.file else typed.span)
        if icon := parse_icon_name(name):
            return url_of(str(icon._replace(colour=icon.colour or colour[:7]))), True
        return name if "://" in name else url_of(name), name.lower().endswith(".svg")

    def _icon(self, box: Box, ground: str, side: float = 0) -> Element:
        icon, hollow = box.icon or Text("circle"), self._printing.low_ink and side > _LARGEST_SOLID
        address, _ = self._address(self._fields.filled(icon), icon, self._ink(box, ground), hollow)
        return {"src": address, "classes": " whole"}

    def _art(self, box: Box, area: Area, picture: Prose, ground: str) -> Iterator[Element]:
        address, is_drawing = self._address(picture, box.art or box.show[0], self._ink(box, ground))
        width, height = _size(box, area)
        ratio = None if is_drawing and box.fit == "auto" else self._printing.ratio(plain(picture))
        shape = (ratio or width / height) * height / width  # above 1 if the picture is the wider
        covers = box.fit == "cover" or (
            box.fit == "auto" and not is_drawing and min(shape, 1 / shape) >= _LEAST_KEPT
        )
        style = (
            "border-radius:50%;"
            if box.shape == "circle"
            else f"border-radius:{self._radius(box, area):.2f}mm;"
        )
        if covers:
            typed = plain(self._fields.filled(box.focus or "$focus", shows=False))
            if focus := parse_focus(typed):
                self._fields.filled(box.focus or "$focus")
                across, down = _kept_in_view(focus[0], 1 / shape), _kept_in_view(focus[1], shape)
                style += f"object-position:{across:.0%} {down:.0%};"
        else:
            area = Area(
                max(area.left, 0),
                max(area.top, 0),
                min(area.right, self._card.width),
                min(area.bottom, self._card.height),
            )
            margin = 0.1 * min(area.width, area.height) if is_drawing and box.fit == "auto" else 0
            area, style = area.inset(margin, margin), ""
        self._has_art = True
        yield from self._placed(
            box, area, {"src": address, "style": style, "classes": " cover" if covers else " whole"}
        )

    def _pips(self, name: str, box: Box, area: Area, ground: str) -> Iterator[Element]:
        value = self._fields.filled(box.pips)
        typed = plain(value)
        if not (typed.isascii() and typed.isdigit() and len(typed) < 4 and int(typed) <= limits.PIPS):
            yield from self._text(name, box, area, ground, [self._paragraph("line", value)])  # such as `X`
        elif count := int(typed):
            align, icon = anchor_shares(box.align or "centre")[0], self._icon(box, ground)
            for square, upside_down in place_pips(count, area, box.arrange, align):
                yield from self._placed(box, square, icon, 180 * upside_down)

    def _qr(self, box: Box, area: Area) -> Iterator[Element]:
        text, card = plain(self._fields.filled(box.qr)), self._fields.card
        try:
            address, modules = drawings.qr_code(text)
        except ValueError:
            message = f"On card `{card.id}`: {len(text):,} characters are too many for a QR code."
            self._report.error(codes.BAD_QR_CODE, message, box.qr.span, "Use a short address.")
            return
        if min(area.width, area.height) < (needed := modules * _LEAST_QR_MODULE):
            message = f"This QR code needs a box of {needed:.1f} mm, or a phone may not read it."
            self._report.warning(
                codes.BAD_QR_CODE, message, box.qr.span, "Enlarge the box, or shorten the text."
            )
        yield from self._placed(box, area, {"src": address, "classes": " whole"})

    # Text

    def _paragraph(self, kind: str, value: Data, label: str = "") -> Element:
        label = self._fields.deck.label(label)
        return {
            "kind": kind,
            "label": label[:1].upper() + label[1:],
            "value": self._printing.printable(value),
        }

    def _paragraphs(self, box: Box) -> Iterator[Element]:
        """Yields what a box's `show` lists. Of continuation cards, only one has each field."""
        printing, is_flow = self._printing, len(box.show) > 1
        values = {name: self._fields.value(snake_case(name)) for name in box.show if name != OTHERS}
        for name in box.show:
            source = self._fields.deck.source(snake_case(name))
            if name == OTHERS:
                others = self._others()
                yield from others if printing.is_first else ()
            elif not (value := values[name]):
                continue
            elif source == "text" and isinstance(value, Prose):
                yield {"kind": "text", "value": printing.paragraphs(printing.text or value)}
            elif is_flow and source == "flavour":
                yield from [self._paragraph("flavour", value)] * printing.is_last
            elif printing.is_first or not is_flow:
                yield self._paragraph("paragraph" if is_flow else "line", value)

    def _others(self) -> list[Element]:
        """Returns the fields that no box shows, each under its name: short ones in a row, then the rest."""
        fields = {name: field for name, field in self._fields.unshown().items() if name != "text"}
        if "art" in fields and is_picture(fields["art"].value):
            del fields["art"]
        if "colour" in fields and colours.is_code(plain(fields["colour"].value)):
            del fields["colour"]
        self._fields.shown.update(fields)
        brief = [fields.pop(name) for name in list(fields) if self._fields.deck.is_brief(name)]
        row = [{"kind": "row", "value": [self._paragraph("", value, label) for label, value in brief]}]
        rest = [self._paragraph("paragraph", f.value, f.label) for f in fields.values()]
        return row * bool(brief) + rest

    def _text(
        self, name: str, box: Box, area: Area, ground: str, paragraphs: list[Element]
    ) -> Iterator[Element]:
        if not paragraphs:
            return
        is_body = len(box.show) > 1 or paragraphs[0]["kind"] != "line"
        valign = box.valign or ("top" if is_body else "middle")
        align = (box.align or ("" if box.shape == "rectangle" else "centre")).replace("centre", "center")
        size = self._font_sizes[name]
        if not is_body:
            size = _size_for_longest_word(str(paragraphs[0]["value"]), size, _size(box, area)[0])
        style = (
            f"color:{self._ink(box, ground)};font-size:{size:.3f}mm;"
            f"line-height:{box.line_height:g};"
            + "font-weight:bold;" * box.bold
            + "font-style:italic;" * box.italic
            + "text-transform:uppercase;" * box.capitals
            + f"letter-spacing:{box.letter_spacing:g}em;" * bool(box.letter_spacing)
            + f"text-align:{align};" * bool(align)
            + f'font-family:"{box.font}",var(--font-body);' * (box.font not in _FONT_ROLES)
        )
        classes = "box fit" + f" font-{box.font}" * (box.font in _FONT_ROLES[1:]) + " decor" * box.decor
        classes += " text" * any(each["kind"] == "text" for each in paragraphs)
        main = self._paint("main") or colours.NEUTRAL
        element = {
            "paragraphs": paragraphs,
            "label_colour": shaded(main, "deep") if is_light(ground) else WHITE,
            "chip_colour": shaded(main, "pale" if is_light(ground) else "dark"),
        }
        for where, angle in self._ends(box, area):
            more, place = _text_place(where.turned() if angle % 180 == 90 else where, valign, angle)
            yield element | {"classes": classes + more, "style": place + style}


def _size(box: Box, area: Area) -> tuple[float, float]:
    """Returns the width and height of an element that fills the area once it is rotated."""
    size = round(area.width, 2), round(area.height, 2)
    return (size[1], size[0]) if box.rotate % 180 == 90 else size


def _size_for_longest_word(text: str, size: float, width: float) -> float:
    """Returns a size from which fitting can reach the one that the longest word needs, and not break it."""
    longest = max(map(len, _TAG.sub("", text).split()), default=1) if text.isascii() or " " in text else 1
    return min(size, width / (longest * 0.48))


def _text_place(area: Area, valign: str, angle: float) -> tuple[str, str]:
    """Returns the class and style that place a text, whose height is not known, in an area."""
    across = f"left:{area.left:.2f}mm;width:{area.width:.2f}mm;max-height:{area.height:.2f}mm;"
    share = {"top": 0, "middle": 0.5, "bottom": 1}[valign]
    if not angle:
        return f" from-{valign}" * bool(share), f"{across}top:{area.top + share * area.height:.2f}mm;"
    moves = f"rotate({angle:g}deg) translateY({(share - 0.5) * area.height:.2f}mm) translateY({-share:.0%})"
    return "", f"{across}top:{area.centre[1]:.2f}mm;transform-origin:50% 0;transform:{moves};"


def _kept_in_view(focus: float, visible: float) -> float:
    """Returns the CSS position that brings a point of a picture nearest to the middle of its window."""
    return min(max((focus - visible / 2) / (1 - visible), 0), 1) if visible < 1 else 0.5


def _low_ink_line(colour: str) -> str:
    return "#9aa0a8" if is_light(colour) else colour[:7]
