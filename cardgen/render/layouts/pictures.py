"""Draws all of a box but its text: its fill, outline and pattern, art, icons, pips and QR codes."""

from collections.abc import Iterator

from cardgen import codes
from cardgen.diagnostics import suggest
from cardgen.icons.names import parse_icon_name
from cardgen.model.contours import Rect
from cardgen.model.tree import Text
from cardgen.render.assets import url_of
from cardgen.render.layouts import drawings
from cardgen.render.layouts.canvas import Canvas, Element, size_before_rotation
from cardgen.render.layouts.definition import ROUNDED_SHAPES, Box
from cardgen.render.layouts.fields import plain
from cardgen.render.layouts.geometry import anchor_shares, parse_focus, place_pips
from cardgen.render.layouts.paints import WHITE, is_light, is_solid, shaded

_LEAST_KEPT = 0.42  # of a picture that `fit: auto` crops; one that would lose more is shown whole
_LEAST_QR_MODULE = 0.25  # millimetres; a home printer blurs a finer code
_LOW_INK_LINE, _LOW_INK_GREY = 0.25, "#9aa0a8"
_LARGEST_SOLID = 12  # millimetres; with low ink, a larger shape is only outlined
_PIP = Text("circle")


def ground(canvas: Canvas, box: Box, area: Rect) -> Iterator[Element]:
    """Yields a box's fill, outline and pattern."""
    if not (box.fill or box.border or box.pattern):
        return
    outer, low_ink = canvas.with_bleed(box, area), canvas.printing.low_ink
    fills = [colour for paint in box.fill if (colour := canvas.paint(paint))]
    border, line = box.border and canvas.paint(box.border), box.border_width.within(0, canvas.scale)
    if low_ink:
        colour = (fills or [border])[-1]
        if not colour or outer.holds(Rect.at(0, 0, canvas.card)):
            return
        fills, border = [WHITE] if fills else [], _LOW_INK_GREY if is_light(colour) else colour[:7]
        line = min(_LOW_INK_LINE, outer.width / 2, outer.height / 2)
    if fills and is_solid(middle := fills[len(fills) // 2]):
        canvas.cover(area, middle)
    # Low ink takes backgrounds away, so there a white ground that must hide something is a drawing.
    must_hide = low_ink and fills and (canvas.has_art or box.shape != "rectangle")
    if box.shape not in ROUNDED_SHAPES or must_hide:
        size, radius = size_before_rotation(box, outer), canvas.radius(box, outer)
        address = drawings.shape_address(box.shape, size, radius, "".join(fills[:1]), border, line)
        yield from canvas.placed(box, outer, {"src": address})
        return
    fill = f"linear-gradient({','.join(fills)})" if len(fills) > 1 else "".join(fills)
    style = (fill and f"background:{fill};") + (border and f"border:{line:.2f}mm solid {border};")
    pattern = {"src": address} if (address := _pattern(canvas, box, outer)) else {}
    if style or pattern:
        yield from canvas.placed(box, outer, {"style": style + canvas.corners(box, outer), **pattern})


def _pattern(canvas: Canvas, box: Box, area: Rect) -> str:
    if not (name := box.pattern and plain(canvas.fields.filled(box.pattern))) or canvas.printing.low_ink:
        return ""
    if name not in drawings.PATTERNS:
        hint = suggest(name, drawings.PATTERNS)
        canvas.report.error(codes.BAD_LAYOUT, f"There is no pattern `{name}`.", box.pattern.span, hint)
        return ""
    own = "" if box.content or not box.colour else canvas.paint(box.colour)
    colour = own or shaded(canvas.ground_at(area), "on", 0.14)
    return drawings.pattern_address(name, size_before_rotation(box, area), canvas.scale, colour)


def _address(canvas: Canvas, typed: Text, colour: str, hollow: bool = False) -> tuple[str, bool]:
    """Returns the address of the shape, icon or file that a text names, and whether it is a drawing."""
    picture = canvas.fields.filled(typed)
    name = next((run.target for run in picture.runs if run.kind == "icon"), plain(picture))
    if name in drawings.SHAPES:
        return drawings.icon_address(name, colour, hollow), True
    canvas.pictures.setdefault(name, picture.span if picture.span.file else typed.span)
    if named := parse_icon_name(name):
        return url_of(str(named._replace(colour=named.colour or colour[:7]))), True
    return name if "://" in name else url_of(name), name.lower().endswith(".svg")


def icon(canvas: Canvas, box: Box, area: Rect, under: str) -> Iterator[Element]:
    hollow = canvas.printing.low_ink and min(area.width, area.height) > _LARGEST_SOLID
    address, _ = _address(canvas, box.icon, canvas.ink(box, under), hollow)
    return canvas.placed(box, area, {"src": address, "classes": "whole"})


def pips(canvas: Canvas, box: Box, area: Rect, under: str, count: int) -> Iterator[Element]:
    address, _ = _address(canvas, box.icon or _PIP, canvas.ink(box, under))
    squares = place_pips(count, area, box.arrange, anchor_shares(box.align or "centre")[0]) if count else []
    for square, upside_down in squares:
        yield from canvas.placed(box, square, {"src": address, "classes": "whole"}, 180 if upside_down else 0)


def art(canvas: Canvas, box: Box, area: Rect, under: str) -> Iterator[Element]:
    address, is_drawing = _address(canvas, box.content, canvas.ink(box, under))
    is_whole = box.fit == "contain" or (box.fit == "auto" and is_drawing)
    width, height = size_before_rotation(box, area)
    ratio = None if is_whole else canvas.printing.ratio(plain(canvas.fields.filled(box.content)))
    wider = ratio * height / width if ratio else 1  # above 1 if the picture is wider than its window
    canvas.has_art = True
    if is_whole or (box.fit == "auto" and min(wider, 1 / wider) < _LEAST_KEPT):
        margin = 0.1 * min(width, height) if is_drawing and box.fit == "auto" else 0
        inside = area.within(Rect.at(0, 0, canvas.card)).grown(-margin, -margin)
        return canvas.placed(box, inside, {"src": address, "classes": "whole"})
    style, named = canvas.corners(box, area), box.focus or "$focus"
    if focus := parse_focus(plain(canvas.fields.filled(named, shows=False))):
        canvas.fields.filled(named)  # it is used, so `others` leaves it out
        style += f"object-position:{_in_view(focus[0], 1 / wider):.0%} {_in_view(focus[1], wider):.0%};"
    return canvas.placed(box, area, {"src": address, "classes": "cover", "style": style})


def _in_view(focus: float, visible: float) -> float:
    """Returns the CSS position that brings a point of a picture nearest to the middle of its window."""
    return min(max((focus - visible / 2) / (1 - visible), 0), 1) if visible < 1 else 0.5


def qr_code(canvas: Canvas, box: Box, area: Rect) -> Iterator[Element]:
    text, report = plain(canvas.fields.filled(box.qr)), canvas.report
    try:
        address, modules = drawings.qr_code(text)
    except ValueError:
        message = f"On card `{canvas.fields.card.id}`: {len(text):,} characters are too many for a QR code."
        report.error(codes.BAD_QR_CODE, message, box.qr.span, "Use a short address.")
        return
    if min(area.width, area.height) < (needed := modules * _LEAST_QR_MODULE):
        message = f"This QR code needs a box of {needed:.1f} mm, or a phone may not read it."
        report.warning(codes.BAD_QR_CODE, message, box.qr.span, "Enlarge the box, or shorten the text.")
    yield from canvas.placed(box, area, {"src": address, "classes": "whole"})
