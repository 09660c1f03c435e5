"""Turns a layout's boxes into the elements of one face, which templates/parts/layout.html prints."""

import re

from cardgen import limits
from cardgen.diagnostics import Hint
from cardgen.model.ids import snake_case
from cardgen.render.layouts import pictures, texts
from cardgen.render.layouts.arrangement import content_area
from cardgen.render.layouts.canvas import Canvas, Element
from cardgen.render.layouts.definition import Box
from cardgen.render.layouts.fields import OTHERS, is_picture, plain, printed_length
from cardgen.script.errors import ScriptError

_COUNT = re.compile("[0-9]{1,3}")


def elements_of(canvas: Canvas) -> list[Element]:
    """Returns a face's elements, in the order in which they are drawn."""
    made: dict[str, list[Element]] = {}
    last: dict[str, str] = {}  # `others` is whatever the rest leave, so its boxes are filled in last
    for name in _drawn_boxes(canvas):
        box, area = canvas.layout.boxes[name], canvas.arrangement.areas[name]
        made[name] = list(pictures.ground(canvas, box, area))
        if OTHERS in box.show:
            last[name] = canvas.ground_at(area)
        elif box.content:
            made[name] = _with_content(canvas, name, made[name], canvas.ground_at(area))
    for name, under in last.items():
        made[name] = _with_content(canvas, name, made[name], under)
    return [element for elements in made.values() for element in elements]


def _drawn_boxes(canvas: Canvas) -> list[str]:
    layout, drawn = canvas.layout, set[str]()
    for name in layout.placing_order:
        box = layout.boxes[name]
        has_place = name in canvas.arrangement.areas and (not box.in_ or box.in_ in drawn)
        if has_place and _holds(canvas, name) and _has_content(canvas, box):
            drawn.add(name)
    low_ink = canvas.printing.low_ink
    return [name for name, box in layout.boxes.items() if name in drawn and not (low_ink and box.decor)]


def _holds(canvas: Canvas, name: str) -> bool:
    condition, card = canvas.layout.conditions.get(name), canvas.fields.card
    try:
        return not condition or condition.holds(canvas.fields.tested)
    except ScriptError as error:
        message = f"On card `{card.id}`, the condition of the box `{name}` fails. {error.message}"
        span = error.span or canvas.layout.boxes[name].if_.span
        canvas.report.error(error.code, message, span, error.hint, Hint("The card.", card.span))
        return False


def _has_content(canvas: Canvas, box: Box) -> bool:
    if not box.content or OTHERS in box.show:
        return True
    length = printed_length(canvas.fields.filled(box.content, shows=False))
    return 0 < length <= (box.max_length or length)


def _with_content(canvas: Canvas, name: str, ground: list[Element], under: str) -> list[Element]:
    """Returns a box's ground and what it shows. `under` is the colour of what the content lies on."""
    box, area, fields = canvas.layout.boxes[name], canvas.arrangement.areas[name], canvas.fields
    inner = content_area(box, area, canvas.scale)
    if box.art or (len(box.show) == 1 and is_picture(fields.value(snake_case(box.show[0]), shows=False))):
        return [
            *ground,
            *pictures.art(canvas, box, inner if box.padding else canvas.with_bleed(box, area), under),
        ]
    if box.qr:
        return [*ground, *pictures.qr_code(canvas, box, inner)]
    if box.pips:
        if _COUNT.fullmatch(count := plain(fields.filled(box.pips))) and int(count) <= limits.PIPS:
            return [*ground, *pictures.pips(canvas, box, inner, under, int(count))]
    elif box.icon:
        return [*ground, *pictures.icon(canvas, box, inner, under)]
    if box.show:
        paragraphs = texts.paragraphs_of(canvas, box)
    else:
        paragraphs = [texts.paragraph(canvas, "line", fields.filled(box.content))]
    if len(ground) == 1 and (badge := texts.badge(canvas, name, ground[0], under, paragraphs)):
        return [badge]
    return [*ground, *texts.text(canvas, name, inner, under, paragraphs)]
