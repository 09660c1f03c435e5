"""Writes the HTML of a figure: a picture or the room for a card, with its pointers, legend and caption."""

from collections.abc import Sequence

from cardgen.markup.spans import Picture
from cardgen.render.booklet.pointers import Line

_CLASSES = {
    "left": "book-left book-float",
    "right": "book-right book-float",
    "wide": "book-wide book-float",
    "here": "",
    "": "book-float",
}
_WIDTH_BESIDE_TEXT, _WIDTH_WITH_POINTERS = "42%", "70%"


def figure_html(
    picture: Picture,
    shown: str,
    caption: str,
    labels: Sequence[str],
    lines: Sequence[Line],
    card_width: float | None = None,
    legend_beside: bool = False,
) -> str:
    """Wraps what is `shown`. `lines`, if any, go with `labels` in order. `card_width` is in mm."""
    beside_text = picture.place in ("left", "right")
    width = f"{card_width}mm" if card_width else picture.width
    width = width or (_WIDTH_BESIDE_TEXT if beside_text else _WIDTH_WITH_POINTERS if lines else "")
    classes = [
        "book-picture",
        _CLASSES[picture.place],
        "book-sized" * bool(width),
        "book-pointed" * bool(lines),
    ]
    classes += ["book-legend-beside"] * (legend_beside and not beside_text)
    style = f' style="width: {width}"' if width else ""
    outer, inner = (style, "") if beside_text else ("", style)
    legend = "".join(
        f'<li><span class="book-disc">{n}</span>{label}</li>' for n, label in enumerate(labels, 1)
    )
    pointers = "".join(_pointer(number, line) for number, line in enumerate(lines, 1))
    return (
        f'<figure class="{" ".join(filter(None, classes))}"{outer}>'
        f'<div class="book-frame"{inner}>{shown}{pointers}</div>'
        + (f'<ol class="book-legend">{legend}</ol>' if legend else "")
        + (f"<figcaption class='book-under'>{caption}</figcaption>" if caption else "")
        + "</figure>"
    )


def _pointer(number: int, line: Line) -> str:
    side, across = ("left", line.end.x) if line.from_left else ("right", 100 - line.end.x)
    top, bottom = sorted((line.y, line.end.y))
    return (
        f'<div class="book-pointer book-from-{side} book-along-{"top" if top == line.y else "bottom"}" '
        f'style="top: {top:g}%; height: {bottom - top:.1f}%; width: {across:.1f}%"></div>'
        f'<div class="book-dot" style="top: {line.end.y:g}%; left: {line.end.x:g}%"></div>'
        f'<div class="book-disc book-from-{side}" style="top: {line.y:g}%">{number}</div>'
    )
