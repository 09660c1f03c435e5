"""The typed adapter for WeasyPrint's laid-out pages and boxes.

WeasyPrint never says that something did not fit, so cardgen reads its boxes, which are private. Only this
module reads them. It uses no default for a missing attribute and no class name as a string, so a rename
upstream raises. tests/render/test_boxes.py checks each attribute against a real layout.

Lengths are CSS pixels, measured from the page's upper left corner.
"""

import copy
import io
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, cached_property, partial
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

SLACK = 0.5  # a difference this small is rounding, not overflow
DRAWING_MARK = "Drawing"  # with its number on the page, it marks a drawing that has text, in the PDF
_SVG_TEXT = "{http://www.w3.org/2000/svg}text"


class Rectangle(NamedTuple):
    """An upright rectangle."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def holds(self, other: "Rectangle") -> bool:
        across = other.left >= self.left - SLACK and other.right <= self.right + SLACK
        return across and other.top >= self.top - SLACK and other.bottom <= self.bottom + SLACK

    def shared_with(self, other: "Rectangle") -> "Rectangle":
        """The overlap. Its width or height is negative if there is none."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        return Rectangle(left, top, min(self.right, other.right), min(self.bottom, other.bottom))

    def through(self, transform: "Transform | None") -> "Rectangle":
        """The smallest upright rectangle that holds this one once it is transformed."""
        if not transform:
            return self
        (a, b, c, d, e, f), (left, top, right, bottom) = transform, self
        x1, x2, y1, y2 = a * left, a * right, d * top, d * bottom
        if not (b or c):
            return Rectangle(min(x1, x2) + e, min(y1, y2) + f, max(x1, x2) + e, max(y1, y2) + f)
        xs = [x + c * y + e for x in (x1, x2) for y in (top, bottom)]
        ys = [y + b * x + f for y in (y1, y2) for x in (left, right)]
        return Rectangle(min(xs), min(ys), max(xs), max(ys))


class Transform(NamedTuple):
    """An affine transform, with its six numbers in the order of CSS and PDF."""

    a: float
    b: float
    c: float
    d: float
    e: float
    f: float

    @property
    def scale(self) -> float:
        """How much it enlarges a length, on average."""
        return math.sqrt(abs(self.a * self.d - self.b * self.c))

    def apply(self, x: float, y: float) -> tuple[float, float]:
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def then(self, outer: "Transform | None") -> "Transform":
        """This transform, followed by `outer`."""
        if not outer:
            return self
        a, b, c, d, _, _ = outer
        return Transform(
            self.a * a + self.b * c,
            self.a * b + self.b * d,
            self.c * a + self.d * c,
            self.c * b + self.d * d,
            *outer.apply(self.e, self.f),
        )


class DrawnImage(NamedTuple):
    """A picture that a box shows. `pixels` is None for a drawing; `size` is how large it is drawn."""

    identity: int
    pixels: tuple[int, int] | None
    size: tuple[float, float]


class Bookmark(NamedTuple):
    """An entry of the PDF's outline, and the place on its page that it leads to."""

    level: int
    label: str
    x: float
    y: float
    closed: bool


class _Classes:
    """WeasyPrint's private classes and functions. They are imported late, as WeasyPrint is slow to load."""

    def __init__(self) -> None:
        from weasyprint.formatting_structure import boxes
        from weasyprint.images import RasterImage, SVGImage
        from weasyprint.layout import block
        from weasyprint.layout.absolute import AbsolutePlaceholder
        from weasyprint.layout.replaced import replacedbox_layout

        self.text, self.line, self.inline = boxes.TextBox, boxes.LineBox, boxes.InlineBox
        self.block, self.flex, self.table = boxes.BlockBox, boxes.FlexBox, boxes.TableBox
        self.replaced, self.margin, self.placeholder = boxes.ReplacedBox, boxes.MarginBox, AbsolutePlaceholder
        self.cell, self.footnotes = boxes.TableCellBox, boxes.FootnoteAreaBox
        self.raster, self.drawing, self.replaced_layout = RasterImage, SVGImage, replacedbox_layout
        self.block_layout = block


_classes = cache(_Classes)


class Box:
    """One laid-out box: a block, a line, an inline element, a run of text or a picture.

    Its place is the one it has before any CSS `transform`.
    """

    __slots__ = ("_children", "_raw", "is_inline", "is_line", "is_text")

    def __init__(self, raw: Any) -> None:
        classes = _classes()
        if type(raw) is classes.placeholder:  # a positioned box stands among its siblings as one
            raw = raw._box
        self._raw = raw
        self._children: list[Box] | None = None
        self.is_text = isinstance(raw, classes.text)
        self.is_line = isinstance(raw, classes.line)
        self.is_inline = isinstance(raw, classes.inline)

    # The tree

    @property
    def children(self) -> list["Box"]:
        if self._children is None:
            self._children = [Box(child) for child in self._raw.children]
        return self._children

    @property
    def in_flow(self) -> list["Box"]:
        """The children that are not absolutely positioned."""
        return [child for child in self.children if not child._raw.is_absolutely_positioned()]

    def descendants(self) -> Iterator["Box"]:
        """This box and all that it holds, in the document's order."""
        pending = [self]
        while pending:
            box = pending.pop()
            yield box
            pending += reversed(box.children)

    # What it is

    @property
    def element(self) -> Element | None:
        """The element that it comes from. A line or a run of text has its parent's."""
        element: Element | None = self._raw.element
        return element

    @property
    def tag(self) -> str:
        """Its element's tag, such as `p`, or `p::before` for generated content."""
        return self._raw.element_tag or ""

    def has_class(self, name: str) -> bool:
        element = self._raw.element
        return element is not None and name in element.get("class", "").split()

    @property
    def text(self) -> str:
        """The characters of a run of text. Any other box has none."""
        return self._raw.text if self.is_text else ""

    def all_text(self) -> str:
        """All the text in it, with single spaces between words and lines."""
        return " ".join("".join(" " if box.is_line else box.text for box in self.descendants()).split())

    @property
    def is_block(self) -> bool:
        """Whether it is an ordinary block: not a flex or grid container, a table or a cell."""
        return type(self._raw) is _classes().block

    @property
    def is_flex(self) -> bool:
        return isinstance(self._raw, _classes().flex)

    @property
    def is_table(self) -> bool:
        return type(self._raw) is _classes().table

    @property
    def is_table_cell(self) -> bool:
        return isinstance(self._raw, _classes().cell)

    @property
    def is_table_wrapper(self) -> bool:
        """Whether it is the block that holds a table with its caption."""
        return bool(self._raw.is_table_wrapper)

    @property
    def is_picture(self) -> bool:
        """Whether it is an `<img>`, an inline `<svg>` or the like."""
        return isinstance(self._raw, _classes().replaced)

    @property
    def is_lettered_drawing(self) -> bool:
        """Whether it is an inline `<svg>` that holds `<text>`."""
        return self.is_picture and _has_drawn_text(self._raw.element)

    @property
    def is_page_margin(self) -> bool:
        """Whether it is a running head or foot."""
        return isinstance(self._raw, _classes().margin)

    @property
    def is_absolute(self) -> bool:
        return bool(self._raw.is_absolutely_positioned())

    @property
    def is_floated(self) -> bool:
        return bool(self._raw.is_floated())

    @property
    def is_flex_or_grid_item(self) -> bool:
        return bool(self._raw.is_flex_item or self._raw.is_grid_item)

    # Where it is

    @property
    def x(self) -> float:
        """The left of its margin."""
        return float(self._raw.position_x)

    @property
    def y(self) -> float:
        """The top of its margin."""
        return float(self._raw.position_y)

    @property
    def width(self) -> float:
        """The width of its content."""
        return float(self._raw.width)

    @property
    def height(self) -> float:
        """The height of its content."""
        return float(self._raw.height)

    @property
    def margin_width(self) -> float:
        """Its width with padding, borders and margins."""
        return float(self._raw.margin_width())

    @property
    def max_height(self) -> float:
        """Its `max-height`, which is infinite if it has none."""
        declared = self._raw.style["max_height"]
        return math.inf if declared == (math.inf, "px") else float(self._raw.max_height)

    @property
    def baseline(self) -> float:
        """The y of the line that a run of text stands on."""
        return float(self._raw.position_y + self._raw.baseline)

    @property
    def content_area(self) -> Rectangle:
        raw = self._raw
        left, top = raw.content_box_x(), raw.content_box_y()
        return Rectangle(left, top, left + raw.width, top + raw.height)

    @property
    def padding_area(self) -> Rectangle:
        raw = self._raw
        left, top = raw.padding_box_x(), raw.padding_box_y()
        return Rectangle(left, top, left + raw.padding_width(), top + raw.padding_height())

    @property
    def border_area(self) -> Rectangle:
        raw = self._raw
        left, top = raw.border_box_x(), raw.border_box_y()
        return Rectangle(left, top, left + raw.border_width(), top + raw.border_height())

    @property
    def transform(self) -> Transform | None:
        """Its own CSS `transform`, which moves all that it holds as well."""
        matrix = self._raw.transformation_matrix
        return Transform(*matrix.values) if matrix else None

    # Its style

    @property
    def font_size(self) -> float:
        return float(self._raw.style["font_size"])

    @property
    def letter_spacing(self) -> float:
        """The pixels that its style adds after each letter."""
        spacing = self._raw.style["letter_spacing"]
        return 0 if spacing == "normal" else float(spacing)

    @property
    def font_family(self) -> str:
        """The first family that its style asks for."""
        return str(self._raw.style["font_family"][0])

    @property
    def white_space(self) -> str:
        return str(self._raw.style["white_space"])

    @property
    def hyphenates(self) -> bool:
        return bool(self._raw.style["hyphens"] == "auto")

    @property
    def is_visible(self) -> bool:
        """False under `visibility: hidden`. A box with `display: none` does not exist."""
        return bool(self._raw.style["visibility"] == "visible")

    @property
    def clips(self) -> bool:
        """Whether it hides what overflows it."""
        return bool(self._raw.style["overflow"] != "visible")

    @property
    def has_columns(self) -> bool:
        style = self._raw.style
        return (style["column_count"], style["column_width"]) != ("auto", "auto")

    @property
    def has_own_height(self) -> bool:
        """Whether its style sets its height, by `height` or by both `top` and `bottom`."""
        style = self._raw.style
        stretched = self.is_absolute and "auto" not in (style["top"], style["bottom"])
        return bool(stretched or style["height"] != "auto")

    @property
    def is_truncated(self) -> bool:
        """Whether `text-overflow` or `max-lines` may have cut its text.

        WeasyPrint drops such text from the layout, so only the traces that this leaves can tell.
        """
        style = self._raw.style
        if style["max_lines"] != "none" or style["continue"] == "discard":
            lines = sum(box.is_line for box in self.descendants())
            return bool(style["max_lines"] == "none" or lines >= style["max_lines"])
        if style["text_overflow"] == "ellipsis" and self.clips:
            return any(line.is_line and line.width > self.width for line in self.children)
        return False

    @property
    def images(self) -> list[DrawnImage]:
        """The pictures that it shows itself, as its content, background or border."""
        if self.is_text or self.is_line:
            return []
        raw, classes = self._raw, _classes()
        drawn = [(layer.image, layer.size) for layer in raw.background.layers] if raw.background else []
        if raw.style["border_image_source"][0] == "url":
            drawn.append((raw.border_image, (0, 0)))
        if raw.style["mask_border_source"][0] == "url":
            drawn.append((raw.mask_border_image, (0, 0)))
        if isinstance(raw, classes.replaced):
            size = classes.replaced_layout(raw)[:2] if raw.width and raw.height else (0, 0)
            drawn.append((raw.replacement, size))
        return [
            DrawnImage(
                id(image), (image.width, image.height) if type(image) is classes.raster else None, size
            )
            for image, size in drawn
            if isinstance(image, (classes.raster, classes.drawing))
        ]

    def replace_image(self, identity: int, substitute: "Raster") -> None:
        """Draws `substitute` in place of one of its `images`, at the same size."""
        raw = self._raw
        for place, layer in enumerate(raw.background.layers if raw.background else ()):
            if id(layer.image) == identity:
                raw.background.layers[place] = layer._replace(image=substitute._raw)
        if self.is_picture and id(raw.replacement) == identity:
            drawn = copy.copy(substitute._raw)
            _replace(drawn, get_intrinsic_size=raw.replacement.get_intrinsic_size)
            raw.replacement = drawn


class Raster:
    """A PNG or JPEG, ready to be drawn. A PDF embeds those of one `name` once."""

    def __init__(self, name: str, data: bytes) -> None:
        from PIL import Image

        self._raw = _classes().raster(Image.open(io.BytesIO(data)), name, data)


class Page:
    """One laid-out page."""

    def __init__(self, raw: Any) -> None:
        self._raw = raw
        self.width: float = raw.width
        self.height: float = raw.height

    @cached_property
    def box(self) -> Box:
        """The whole page. Its `content_area` is the room inside the margins."""
        return Box(self._raw._page_box)

    @property
    def content(self) -> Box:
        """The box of `<html>`: the page without its running heads and feet."""
        return self.box.children[0]

    @property
    def footnotes(self) -> Box | None:
        """The area at the page's foot, if the page has footnotes."""
        return next((box for box in self.box.children if isinstance(box._raw, _classes().footnotes)), None)

    @property
    def anchors(self) -> dict[str, Rectangle]:
        """The place of each element that has an id, by that id."""
        return {name: Rectangle(*place) for name, place in self._raw.anchors.items()}

    @property
    def link_targets(self) -> list[str]:
        """The ids that its links lead to."""
        return sorted({target for kind, target, _, _ in self._raw.links if kind == "internal"})

    @property
    def bookmarks(self) -> list[Bookmark]:
        return [
            Bookmark(level, label, x, y, state == "closed")
            for level, label, (x, y), state in self._raw.bookmarks
        ]

    def with_only(self, box: Box, width: float, height: float) -> "Page":
        """A page of this size that shows one of this page's boxes, and no background, link or bookmark."""
        raw = copy.copy(self._raw)
        page_box = raw._page_box.copy_with_children([box._raw])
        _replace(page_box, background=None, canvas_background=None)
        _replace(raw, _page_box=page_box, width=width, height=height, bleed=dict.fromkeys(raw.bleed, 0))
        _replace(raw, links=[], bookmarks=[], anchors={}, forms={None: []})
        return Page(raw)


class Document:
    """A laid-out document."""

    def __init__(self, raw: Any) -> None:
        self._raw = raw
        self.pages = [Page(page) for page in raw.pages]

    def with_pages(self, pages: Sequence[Page]) -> "Document":
        """A document of these pages, which may come from other layouts by the same renderer."""
        document = Document(self._raw.copy([page._raw for page in pages]))
        document.pages = list(pages)
        return document

    def keep_links_to(self, ids: Iterable[str]) -> None:
        """Keeps links to these ids though no page has them, for pages that will be joined to others."""
        anchors = self._raw.pages[-1].anchors
        for name in ids:
            anchors.setdefault(name, (0, 0, 0, 0))

    def write(
        self, without_links_to: Iterable[str] = (), after_page: Callable[[], None] | None = None
    ) -> bytes:
        """Writes the PDF, and calls `after_page` once each page is drawn.

        Links whose address starts with one of `without_links_to` become plain text.
        """
        starts = tuple(without_links_to)
        for page in self._raw.pages:
            page.links = [link for link in page.links if not link[1].startswith(starts)]
            page.paint = partial(_paint, page, after_page)
        try:
            return bytes(self._raw.write_pdf())
        finally:
            for page in self._raw.pages:
                vars(page).pop("paint", None)

    @property
    def missing_characters(self) -> set[str]:
        """The characters that print as empty boxes. They are known only after `write`."""
        return {chr(code) for font in self._raw.fonts.values() for code in font.missing}


def _paint(page: Any, afterwards: Callable[[], None] | None, *arguments: object) -> None:
    """Draws a page, with each lettered drawing marked so that its letters can be found in the PDF."""
    page_box = Box(page._page_box)
    if any(_has_drawn_text(child.element) for child in page_box.children):
        for number, box in enumerate(box for box in page_box.descendants() if box.is_lettered_drawing):
            _replace(box._raw.replacement, draw=partial(_draw_marked, box._raw.replacement, number))
    type(page).paint(page, *arguments)
    if afterwards:
        afterwards()


def _draw_marked(drawing: Any, number: int, stream: Any, *arguments: object) -> None:
    stream.begin_marked_content(f"{DRAWING_MARK}{number}")
    type(drawing).draw(drawing, stream, *arguments)
    stream.end_marked_content()


def _has_drawn_text(element: Element | None) -> bool:
    return element is not None and next(element.iter(_SVG_TEXT), None) is not None


class Attempt(NamedTuple):
    """How far a flow's blocks got on one page or in one column.

    `stop` is the place of the first block that did not end there, if any, and that block `is_split` if it
    began there. `gap` is the room that was left.
    """

    is_empty: bool
    stop: int | None
    is_split: bool
    gap: float


class FlowStep:
    """The layout of one page's or one column's share of a flow. It can be tried with the blocks in any order.

    The last attempt stands. The blocks before the one at which the step starts must keep their places.
    """

    def __init__(
        self, lay_out: Callable[..., Any], arguments: tuple[Any, ...], named: dict[str, Any]
    ) -> None:
        self._lay_out, self._arguments, self._named = lay_out, arguments, named
        self._context, self._box, self._bottom_space, _, _, *self._positioned, self._margins = arguments[:8]
        self._start = (self._box.position_y, self._box.margin_top, list(self._margins or ()))
        self._result: Any = None
        self.element: Element = self._box.element

    @property
    def blocks(self) -> list[Box]:
        """The flow's blocks. They are not laid out, so they have no place or size."""
        return [Box(child) for child in self._box.children]

    @property
    def is_trial(self) -> bool:
        """Whether WeasyPrint is only measuring, or is balancing the last columns."""
        return bool(math.isinf(self._bottom_space) or (self._context.in_column and self._bottom_space > 1))

    def are_tied(self, before: Box, after: Box) -> bool:
        """Whether the styles of two blocks forbid a break between them."""
        block = _classes().block_layout
        return bool(
            block.avoid_page_break(block.block_level_page_break(before._raw, after._raw), self._context)
        )

    def attempt(self, order: Sequence[Box]) -> Attempt:
        """Undoes the last attempt, and lays out the blocks in this order."""
        if self._result and self._result[0]:
            _classes().block_layout.remove_placeholders(self._context, [self._result[0]], *self._positioned)
        top, margin, margins = self._start
        _replace(self._box, children=tuple(box._raw for box in order), position_y=top, margin_top=margin)
        if self._margins is not None:
            self._margins[:] = margins
        self._result = self._lay_out(*self._arguments, **self._named)
        laid, resume_at = self._result[:2]
        if not laid or not resume_at:
            return Attempt(not laid, None, False, 0)
        ((stop, inside),) = resume_at.items()
        ends = [each.position_y + each.margin_height() for each in laid.children if each.is_in_normal_flow()]
        gap = self._context.page_bottom - self._bottom_space - max(ends) if ends else 0
        return Attempt(False, stop, inside is not None, gap)


@contextmanager
def stepping_into_flows(attribute: str, lay_out: Callable[[FlowStep], None]) -> Iterator[None]:
    """Hands `lay_out` each step in the layout of an element that has `attribute`. It must make an attempt.

    This replaces one of WeasyPrint's functions for the length of the `with` block, so it is for workers.
    """
    module = _classes().block_layout
    original = module.block_container_layout

    def stand_in(*arguments: Any, **named: Any) -> Any:
        box = arguments[1]
        # An anonymous box has its parent's element, and holds only lines.
        if (
            box.element is None
            or attribute not in box.element.attrib
            or not box.children
            or Box(box.children[0]).is_line
        ):
            return original(*arguments, **named)
        step = FlowStep(original, arguments, named)
        lay_out(step)
        return step._result

    module.block_container_layout = stand_in
    try:
        yield
    finally:
        module.block_container_layout = original


def _replace(raw: Any, **attributes: object) -> None:
    """Sets attributes that must exist already, since setting a renamed one would do nothing."""
    for name, value in attributes.items():
        getattr(raw, name)
        setattr(raw, name, value)
