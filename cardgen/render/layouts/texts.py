"""Sets a box's text: which paragraphs it has, their style, and their place in the box."""

import re
from collections.abc import Iterator

from cardgen.model.contours import Rect
from cardgen.model.ids import snake_case
from cardgen.model.prose import Data, Prose
from cardgen.render import colours
from cardgen.render.layouts.canvas import Canvas, Element, size_before_rotation
from cardgen.render.layouts.definition import Box
from cardgen.render.layouts.fields import OTHERS, is_picture
from cardgen.render.layouts.paints import WHITE, is_light, shaded

# A paragraph has a `value`, perhaps a `label`, and a `kind`: the card's `text`, a lone `line`, a `row` of
# short fields, `flavour`, or any other `paragraph`.
Paragraph = dict[str, object]
_FONT_ROLES = ("title", "narrow", "flavour")
_TAG = re.compile("<[^>]*>")
_ORDINARY = re.compile(r"[ -~]+")
_BARE_FAMILY = re.compile("[A-Za-z]+(?: [A-Za-z]+)*")
_WIDE_LETTER = 0.75  # of the font's size; a line of such letters is wider than nearly any real one


def paragraph(canvas: Canvas, kind: str, value: Data, label: str = "") -> Paragraph:
    label = label and canvas.fields.deck.label(label)
    return {"kind": kind, "label": label[:1].upper() + label[1:], "value": canvas.printing.printable(value)}


def paragraphs_of(canvas: Canvas, box: Box) -> list[Paragraph]:
    """Returns what a box's `show` lists. Of continuation cards, only one has each field."""
    printing, fields, is_flow = canvas.printing, canvas.fields, len(box.show) > 1
    values = {name: fields.value(snake_case(name)) for name in box.show if name != OTHERS}
    found: list[Paragraph] = []
    for name in box.show:
        source = fields.deck.source(snake_case(name))
        if name == OTHERS:
            row, rest = _others(canvas)
            if printing.is_first:
                found = [*row, *found, *rest]  # the row comes first, where no text can move it
        elif not (value := values[name]):
            continue
        elif source == "text" and isinstance(value, Prose):
            found.append({"kind": "text", "value": printing.paragraphs(printing.text or value)})
        elif not is_flow:
            found.append(paragraph(canvas, "line", value))
        elif printing.is_last if source == "flavour" else printing.is_first:
            found.append(paragraph(canvas, "flavour" if source == "flavour" else "paragraph", value))
    return found


def _others(canvas: Canvas) -> tuple[list[Paragraph], list[Paragraph]]:
    """Returns the fields that no box shows, each under its name: a row of the short ones, and the rest."""
    unshown = canvas.fields.unshown().items()
    fields = {name: field for name, field in unshown if not (name == "art" and is_picture(field.value))}
    canvas.fields.shown.update(fields)
    labelled = {name: paragraph(canvas, "paragraph", value, label) for name, (label, value) in fields.items()}
    brief = [labelled.pop(name) for name in fields if canvas.fields.deck.is_brief(name)]
    return [{"kind": "row", "value": brief}] if brief else [], list(labelled.values())


def text(canvas: Canvas, name: str, area: Rect, under: str, paragraphs: list[Paragraph]) -> Iterator[Element]:
    """Yields the element that holds a box's paragraphs. It has the class `fit`, so it shrinks as needed."""
    if not paragraphs:
        return
    box, main = canvas.layout.boxes[name], canvas.paint("main") or colours.NEUTRAL
    is_line = len(box.show) < 2 and paragraphs[0]["kind"] == "line"
    size = canvas.arrangement.font_sizes[name]
    if is_line:
        size = _size_for_longest_word(str(paragraphs[0]["value"]), size, size_before_rotation(box, area)[0])
    is_main = any(each["kind"] == "text" for each in paragraphs)
    classes = [
        "box fit",
        is_main and "text",
        box.decor and "decor",
        box.font in _FONT_ROLES and f"font-{box.font}",
    ]
    for where, angle in canvas.ends(box, area):
        shift, place = _place(where, box.valign or ("middle" if is_line else "top"), angle)
        yield {
            "classes": " ".join(each for each in (*classes, shift) if each),
            "style": f"{place}line-height:{box.line_height:g};{_lettering(canvas, box, size, under)}",
            "paragraphs": paragraphs,
            "label_colour": shaded(main, "deep") if is_light(under) else WHITE,
            "chip_colour": shaded(main, "pale" if is_light(under) else "dark"),
        }


def badge(
    canvas: Canvas, name: str, ground: Element, under: str, paragraphs: list[Paragraph]
) -> Element | None:
    """Returns a box's ground with its text in it, if that is one line which surely fits. Else None.

    One element is much quicker to lay out and draw than two.
    """
    box, area = canvas.layout.boxes[name], canvas.arrangement.areas[name]
    words = paragraphs[0]["value"] if len(paragraphs) == 1 and paragraphs[0]["kind"] == "line" else None
    is_plain = type(words) is str and _ORDINARY.fullmatch(words) and "src" not in ground
    is_centred = _align(box) == "center" and box.valign in (None, "middle") and not box.rotate
    if not is_plain or not is_centred or canvas.printing.low_ink or canvas.with_bleed(box, area) != area:
        return None
    size, line = (
        canvas.arrangement.font_sizes[name],
        box.border_width.within(0, canvas.scale) * bool(box.border),
    )
    width = area.width - 2 * max(line, box.padding[0].within(0, canvas.scale) if box.padding else 0)
    if len(str(words)) * size * (_WIDE_LETTER + box.letter_spacing) > width or size > area.height - 2 * line:
        return None
    style = f"line-height:{area.height - 2 * line - 0.02:.2f}mm;white-space:nowrap;"
    return {
        "classes": f"{ground['classes']} fit" + (f" font-{box.font}" if box.font in _FONT_ROLES else ""),
        "style": ground["style"] + style + _lettering(canvas, box, size, under),
        "paragraphs": paragraphs,
    }


def _align(box: Box) -> str:
    return (box.align or ("" if box.shape == "rectangle" else "centre")).replace("centre", "center")


def _lettering(canvas: Canvas, box: Box, size: float, under: str) -> str:
    declarations = {
        "color": canvas.ink(box, under),
        "font-size": f"{size:.3f}mm",
        "font-family": box.font not in ("body", *_FONT_ROLES) and _family(box.font),
        "font-weight": box.bold and "bold",
        "font-style": box.italic and "italic",
        "text-transform": box.capitals and "uppercase",
        "letter-spacing": box.letter_spacing and f"{box.letter_spacing:g}em",
        "text-align": _align(box),
    }
    return "".join(f"{name}:{value};" for name, value in declarations.items() if value)


def _family(name: str) -> str:
    # A style with no quotes or brackets is computed once for all cards, which is quicker.
    return (name if _BARE_FAMILY.fullmatch(name) else f'"{name}"') + ",PT Sans,sans-serif"


def _size_for_longest_word(words: str, size: float, width: float) -> float:
    """Returns a size from which fitting can reach the one that the longest word needs, and not break it."""
    has_words = words.isascii() or " " in words  # Chinese and Japanese break anywhere
    longest = max(map(len, _TAG.sub("", words).split()), default=1) if has_words else 1
    return min(size, width / (longest * 0.48))


def _place(area: Rect, valign: str, angle: float) -> tuple[str, str]:
    """Returns the class and style that place a text, whose height is not known, in an area."""
    across = f"left:{area.left:.2f}mm;width:{area.width:.2f}mm;max-height:{area.height:.2f}mm;"
    share = {"top": 0, "middle": 0.5, "bottom": 1}[valign]
    if not angle:
        return f"from-{valign}" if share else "", f"{across}top:{area.top + share * area.height:.2f}mm;"
    if valign == "middle" and angle in (90, 180, 270):
        return f"from-middle-{angle:g}", f"{across}top:{area.centre[1]:.2f}mm;"
    moves = f"rotate({angle:g}deg) translateY({(share - 0.5) * area.height:.2f}mm) translateY({-share:.0%})"
    return "", f"{across}top:{area.centre[1]:.2f}mm;transform-origin:50% 0;transform:{moves};"
