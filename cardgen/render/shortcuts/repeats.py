"""Remembers the results that WeasyPrint would work out again for each box of a style, or use of a drawing.

WeasyPrint gives equal elements one style object, on all the cards of a batch, so results are kept on that.
"""

from functools import lru_cache
from typing import Any

import pydyf
from weasyprint import LOGGER, draw
from weasyprint.formatting_structure import boxes
from weasyprint.images import SVGImage
from weasyprint.layout import absolute, background, block, inline
from weasyprint.pdf.stream import Stream

_resolve_percentages, _strut = inline.resolve_percentages, inline.strut
_layout_box_backgrounds, _is_in_normal_flow = background.layout_box_backgrounds, boxes.Box.is_in_normal_flow
_to_bytes, _set_color = pydyf._to_bytes, Stream.set_color
_draw_border, _draw_background = draw.draw_border, draw.draw_background
_draw_svg = SVGImage.draw

_SIDES = ("top", "right", "bottom", "left")
_LENGTHS = (
    *(f"{kind}_{side}" for kind in ("margin", "padding") for side in _SIDES),
    *(f"border_{side}_width" for side in _SIDES),
    *(f"{bound}{axis}" for bound in ("", "min_", "max_") for axis in ("width", "height")),
)
_INLINE = (boxes.TextBox, boxes.LineBox, boxes.InlineBox)
_BOXES_IN_FLOW = (*_INLINE, boxes.BlockBox)
_RADII = tuple(f"border_{end}_{side}_radius" for end in ("top", "bottom") for side in ("left", "right"))
_BARE = {"background": None, **dict.fromkeys(_RADII, (0, 0))}
# Without gradients, clips and text, an SVG's operators do not depend on where it is drawn.
_FLAT_TAGS = frozenset(("svg", "g", "path", "rect", "circle", "ellipse", "line", "polyline", "polygon"))
_STATE = (
    "_current_color",
    "_current_color_stroke",
    "_current_alpha",
    "_current_alpha_stroke",
    "_current_font",
)


def _known(owner: Any) -> dict[object, Any]:
    """What is remembered of a style or a drawing. A copy, which may be altered, starts with nothing."""
    try:
        known: dict[object, Any] = owner.known
    except AttributeError:
        known = owner.known = {}
    return known


def resolve_percentages(box: Any, containing_block: Any) -> None:
    kind = type(box)
    # Flex, grid and table layout alter the styles of their boxes as they go.
    settled = kind in _INLINE or (
        kind is boxes.BlockBox and not (box.is_flex_item or box.is_grid_item or box.is_table_wrapper)
    )
    if not settled or box.style["border_collapse"] == "collapse":
        _resolve_percentages(box, containing_block)
        return
    known = _known(box.style)
    size = (
        containing_block
        if type(containing_block) is tuple
        else (containing_block.width, containing_block.height)
    )
    if size in known:
        box.__dict__.update(known[size])
    else:
        _resolve_percentages(box, containing_block)
        known[size] = {name: getattr(box, name) for name in _LENGTHS}


def layout_box_backgrounds(
    page: Any, box: Any, get_image: Any, layout_children: bool = True, style: Any = None
) -> None:
    """Passes quickly over the boxes that have no background, picture or rounded corner."""
    known = _known(box.style)
    if "bare" in known and type(box) in _BOXES_IN_FLOW and layout_children and style is None:
        box.__dict__.update(_BARE)
        for child in box.children:
            layout_box_backgrounds(page, child, get_image)
        return
    _layout_box_backgrounds(page, box, get_image, layout_children, style)
    if "seen" not in known and style is None:
        known["seen"] = True
        square = all((0, "px") in box.style[name] for name in _RADII)
        no_picture = box.style["border_image_source"][0] == box.style["mask_border_source"][0] == "none"
        if square and no_picture and box.background is None:
            known["bare"] = True


def is_in_normal_flow(box: Any) -> Any:
    known = _known(box.style)
    if "in flow" not in known:
        known["in flow"] = _is_in_normal_flow(box)
    return known["in flow"]


def strut(style: Any) -> Any:
    known = _known(style)
    if "strut" not in known:
        known["strut"] = _strut(style)
    return known["strut"]


_number_to_bytes = lru_cache(maxsize=8192)(_to_bytes)


def to_bytes(item: Any) -> Any:
    kind = type(item)
    return (
        item if kind is bytes else _number_to_bytes(item) if kind is float or kind is int else _to_bytes(item)
    )


def set_color(stream: Any, color: Any, stroke: bool = False) -> None:
    if stroke or color.space != "srgb":
        _set_color(stream, color, stroke)
        return
    stream.set_alpha(color.alpha)
    if (current := ("srgb", *color.coordinates)) != stream._current_color:
        stream._current_color = current
        stream.stream.append(_fill_colour(color.coordinates))


@lru_cache(maxsize=1024)
def _fill_colour(coordinates: tuple[float | None, ...]) -> bytes:
    return b" ".join([*(_to_bytes(channel or 0) for channel in coordinates), b"rg"])


def draw_border(stream: Any, box: Any) -> None:
    style = box.style
    widths = box.border_top_width, box.border_right_width, box.border_bottom_width, box.border_left_width
    if style["column_rule_width"] or style["border_image_source"][0] != "none":
        _draw_border(stream, box)
    elif any(widths):
        _replayed(stream, style, ("border", box.rounded_border_box(), widths), _draw_border, box)


def draw_background(stream: Any, fill: Any, *arguments: Any, **options: Any) -> None:
    if fill is None:
        return
    layers = fill.layers
    if arguments or options or len(layers) != 1 or layers[0].image or fill.style["box_shadow"]:
        _draw_background(stream, fill, *arguments, **options)
    else:
        key = "background", tuple(layers[0].painting_area), tuple(layers[0].clipped_boxes)
        _replayed(stream, fill.style, key, _draw_background, fill)


def draw_svg(image: Any, stream: Any, width: float, height: float, style: Any) -> None:
    """Draws an SVG. One of flat shapes, as most icons are, is drawn once for each size and then repeated."""
    known = _known(image)
    if "flat" not in known:
        nodes = image._svg.tree._etree_node.iter()
        known["flat"] = all(str(node.tag).rpartition("}")[2] in _FLAT_TAGS for node in nodes)

    def paint(stream: Any, image: Any) -> None:
        groups, logged = len(stream._resources["XObject"]), list[object]()

        def note(record: object) -> bool:
            logged.append(record)
            return True

        LOGGER.addFilter(note)  # only the renderer may import `weasy`, which has `logged`
        try:
            _draw_svg(image, stream, width, height, style)
        finally:
            LOGGER.removeFilter(note)
        # A fault must be reported for each card, and `opacity` makes a new group each time.
        known["flat"] = not logged and len(stream._resources["XObject"]) == groups

    if known["flat"]:
        _replayed(stream, image, (width, height), paint, image)
    else:
        _draw_svg(image, stream, width, height, style)


def _replayed(stream: Any, owner: Any, key: object, paint: Any, subject: Any) -> None:
    """Paints a flat shape, or repeats the operators that painting an equal one gave."""
    known, state = _known(owner), stream.__dict__
    key = key, *[state[name] for name in _STATE]
    last = known.get(key)
    if last and last[0] is stream._resources:  # the operators name entries of these resources
        stream.stream += last[1]
        state.update(last[2])
    else:
        start = len(stream.stream)
        paint(stream, subject)
        known[key] = stream._resources, stream.stream[start:], {name: state[name] for name in _STATE}


REPLACEMENTS: list[tuple[Any, str, Any]] = [
    *((module, "resolve_percentages", resolve_percentages) for module in (inline, block, absolute)),
    (background, "layout_box_backgrounds", layout_box_backgrounds),
    *((kind, "is_in_normal_flow", is_in_normal_flow) for kind in (boxes.TextBox, boxes.LineBox)),
    (inline, "strut", strut),
    (pydyf, "_to_bytes", to_bytes),
    (Stream, "set_color", set_color),
    (draw, "draw_border", draw_border),
    (draw, "draw_background", draw_background),
    (SVGImage, "draw", draw_svg),
]
