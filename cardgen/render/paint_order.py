"""Reads what a finished PDF paints, in order, and renders chosen parts of it. It is the adapter for PDFium.

Lengths are CSS pixels from the page's upper left corner, as in `boxes`. PDFium is not safe in threads.
"""

import ctypes
import math
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium
from PIL import Image

from cardgen.model.sizes import POINTS_PER_PIXEL
from cardgen.render.boxes import DRAWING_MARK, Rectangle, Transform

Point = tuple[float, float]
Rgba = tuple[int, int, int, int]

_FILLED = (pdfium.FPDF_TEXTRENDERMODE_FILL, pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE)
_STROKED = (pdfium.FPDF_TEXTRENDERMODE_STROKE, pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE)
_PATTERN_GREY = 0xBF  # what PDFium gives as the colour of a pattern
_LARGEST_RENDERING = 1500  # pixels along a side; a board is rendered more coarsely

# PDFium answers through pointers. Making these once is much quicker than at each call.
_FLOATS = [ctypes.c_float() for _ in range(4)]
_CHANNELS = [ctypes.c_uint() for _ in range(4)]
_MATRIX = pdfium.FS_MATRIX()


class _Space(NamedTuple):
    """What a paint inherits from the groups around it."""

    to_page: Transform
    opacity: float
    groups: tuple[tuple[Any, Transform], ...]
    drawing: int | None


class FlatFill(NamedTuple):
    """A shape's one colour, and whether the shape fills its bounds."""

    colour: tuple[int, int, int]
    is_rectangle: bool


class Paint:
    """One thing that a page paints: a piece of text, a shape or a picture. `order` counts from 0."""

    __slots__ = ("_handle", "_shown", "_space", "is_text", "order")

    def __init__(self, handle: Any, space: _Space, order: int, is_text: bool) -> None:
        self._handle, self._space, self._shown = handle, space, True
        self.order, self.is_text = order, is_text

    def bounds(self) -> Rectangle:
        pdfium.FPDFPageObj_GetBounds(self._handle, *_FLOATS)
        return Rectangle(*[number.value for number in _FLOATS]).through(self._space.to_page)

    def origin(self) -> Point:
        """Where a text's baseline starts."""
        pdfium.FPDFPageObj_GetMatrix(self._handle, _MATRIX)
        return self._space.to_page.apply(_MATRIX.e, _MATRIX.f)

    def corners(self) -> list[Point]:
        """The corners of a text's ink, which turn with it."""
        quad = pdfium.FS_QUADPOINTSF()
        pdfium.FPDFPageObj_GetRotatedBounds(self._handle, quad)
        points = (quad.x4, quad.y4), (quad.x3, quad.y3), (quad.x2, quad.y2), (quad.x1, quad.y1)
        return [self._space.to_page.apply(*point) for point in points]

    def font_size(self) -> float:
        """A text's size as printed, with every transform applied."""
        pdfium.FPDFTextObj_GetFontSize(self._handle, _FLOATS[0])
        return _FLOATS[0].value * _matrix_of(self._handle).then(self._space.to_page).scale

    def colours(self) -> list[Rgba] | None:
        """The colours of a text's fill and outline. None if one of them is a gradient or a pattern."""
        mode, colours = pdfium.FPDFTextObj_GetTextRenderMode(self._handle), []
        for modes, read in (
            (_FILLED, pdfium.FPDFPageObj_GetFillColor),
            (_STROKED, pdfium.FPDFPageObj_GetStrokeColor),
        ):
            if mode in modes:
                if not read(self._handle, *_CHANNELS):
                    return None
                red, green, blue, alpha = _CHANNELS
                if red.value == green.value == blue.value == _PATTERN_GREY and self.drawing() is not None:
                    return None
                colours.append((red.value, green.value, blue.value, round(alpha.value * self._space.opacity)))
        return colours

    def flat_fill(self) -> FlatFill | None:
        """Describes a shape that is only filled, with one opaque colour. None for any other paint."""
        handle, fill, stroke = self._handle, ctypes.c_int(), ctypes.c_int()
        if not pdfium.FPDFPath_GetDrawMode(handle, fill, stroke) or stroke.value or not fill.value:
            return None
        if self._space.groups or pdfium.FPDFPageObj_HasTransparency(handle):
            return None
        if not pdfium.FPDFPageObj_GetFillColor(handle, *_CHANNELS):
            return None
        colour = _CHANNELS[0].value, _CHANNELS[1].value, _CHANNELS[2].value
        if colour == (_PATTERN_GREY,) * 3:
            return None
        clipped = pdfium.FPDFClipPath_CountPaths(pdfium.FPDFPageObj_GetClipPath(handle)) > 0
        return FlatFill(colour, not clipped and _is_upright_rectangle(handle))

    def clips(self) -> Iterator[list[list[Point]]]:
        """Each path that clips it, as a list of polygons."""
        for handle, to_page in (*self._space.groups, (self._handle, self._space.to_page)):
            clip = pdfium.FPDFPageObj_GetClipPath(handle)
            for path in range(pdfium.FPDFClipPath_CountPaths(clip)):
                yield [[to_page.apply(*point) for point in polygon] for polygon in _polygons(clip, path)]

    def drawing(self) -> int | None:
        """The number of the inline drawing that it is part of, if `Document.write` marked one."""
        return _drawing_of(self._handle) if self._space.drawing is None else self._space.drawing

    def show(self, shown: bool) -> None:
        if shown != self._shown:
            self._shown = shown
            pdfium.FPDFPageObj_SetIsActive(self._handle, shown)


class Layer(NamedTuple):
    """A rendering of part of a page, whose upper left corner is at `left`, `top`."""

    image: Image.Image
    left: int
    top: int
    scale: float

    def crop(self, area: Rectangle) -> Image.Image:
        """The pixels in an area, and at least one."""
        image, scale = self.image, self.scale
        left = min(max(round((area.left - self.left) * scale), 0), image.width - 1)
        top = min(max(round((area.top - self.top) * scale), 0), image.height - 1)
        right = min(max(round((area.right - self.left) * scale), left + 1), image.width)
        bottom = min(max(round((area.bottom - self.top) * scale), top + 1), image.height)
        return image.crop((left, top, right, bottom))


class PaintedPage:
    """One page of the PDF. `paints` has all that it paints, from the bottom up."""

    def __init__(self, page: Any, height: float) -> None:
        self._page, self._height = page.raw, height
        self.paints: list[Paint] = []
        pixels = 1 / POINTS_PER_PIXEL
        space = _Space(Transform(pixels, 0, 0, -pixels, 0, height), 1, (), None)
        count = pdfium.FPDFPage_CountObjects(page.raw)
        self._gather([pdfium.FPDFPage_GetObject(page.raw, place) for place in range(count)], space)

    def render(self, paints: Collection[Paint], area: Rectangle, on_paper: bool) -> Layer:
        """Renders only these paints: on white paper as RGB, or on nothing as RGBA."""
        for paint in self.paints:
            paint.show(paint in paints)
        left, top = math.floor(area.left), math.floor(area.top)
        scale = min(1, _LARGEST_RENDERING / max(area.width, area.height, 1))
        width, height = (math.ceil(side * scale) + 2 for side in (area.width, area.height))
        pixels = bytearray(b"\xff" if on_paper else b"\0") * (4 * width * height)
        buffer = (ctypes.c_char * len(pixels)).from_buffer(pixels)
        kind = pdfium.FPDFBitmap_BGRx if on_paper else pdfium.FPDFBitmap_BGRA
        bitmap = pdfium.FPDFBitmap_CreateEx(width, height, kind, buffer, 4 * width)
        # PDFium starts from the corner of the media box, which lies outside the page if that has bleed.
        pdfium.FPDFPage_GetMediaBox(self._page, *_FLOATS)
        x, y = _FLOATS[0].value / POINTS_PER_PIXEL, self._height - _FLOATS[3].value / POINTS_PER_PIXEL
        zoom = scale / POINTS_PER_PIXEL
        matrix = pdfium.FS_MATRIX(zoom, 0, 0, zoom, (x - left) * scale, (y - top) * scale)
        pdfium.FPDF_RenderPageBitmapWithMatrix(
            bitmap, self._page, matrix, pdfium.FS_RECTF(0, 0, width, height), 0
        )
        pdfium.FPDFBitmap_Destroy(bitmap)
        mode, order = ("RGB", "BGRX") if on_paper else ("RGBA", "BGRA")
        return Layer(Image.frombytes(mode, (width, height), pixels, "raw", order), left, top, scale)

    def _gather(self, handles: list[Any], space: _Space) -> None:
        for handle in handles:
            kind = pdfium.FPDFPageObj_GetType(handle)
            if kind != pdfium.FPDF_PAGEOBJ_FORM:
                self.paints.append(Paint(handle, space, len(self.paints), kind == pdfium.FPDF_PAGEOBJ_TEXT))
                continue
            opacity = _CHANNELS[3].value / 255 if pdfium.FPDFPageObj_GetFillColor(handle, *_CHANNELS) else 1
            inner = _Space(
                _matrix_of(handle).then(space.to_page),
                space.opacity * opacity,
                (*space.groups, (handle, space.to_page)),
                _drawing_of(handle) if space.drawing is None else space.drawing,
            )
            count = pdfium.FPDFFormObj_CountObjects(handle)
            self._gather([pdfium.FPDFFormObj_GetObject(handle, place) for place in range(count)], inner)


def painted_pages(pdf: bytes, heights: Sequence[float]) -> Iterator[PaintedPage]:
    """Opens each page in turn. `heights` are those of the laid-out pages."""
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        last = None
        for number, height in enumerate(heights):
            page = document[number]
            if last:  # it was kept open until now, so that PDFium need not load their fonts again
                last.close()
            yield PaintedPage(page, height)
            last = page


def _matrix_of(handle: Any) -> Transform:
    pdfium.FPDFPageObj_GetMatrix(handle, _MATRIX)
    return Transform(_MATRIX.a, _MATRIX.b, _MATRIX.c, _MATRIX.d, _MATRIX.e, _MATRIX.f)


def _is_upright_rectangle(path: Any) -> bool:
    if pdfium.FPDFPath_CountSegments(path) != 5 or (matrix := _matrix_of(path)).b or matrix.c:
        return False
    points = []
    for place in range(5):
        pdfium.FPDFPathSegment_GetPoint(pdfium.FPDFPath_GetPathSegment(path, place), _FLOATS[0], _FLOATS[1])
        points.append((_FLOATS[0].value, _FLOATS[1].value))
    return len(set(points)) == 4 and all(x1 == x2 or y1 == y2 for (x1, y1), (x2, y2) in pairwise(points))


def _drawing_of(handle: Any) -> int | None:
    for place in range(pdfium.FPDFPageObj_CountMarks(handle)):
        buffer, length = (ctypes.c_ushort * 40)(), ctypes.c_ulong()
        pdfium.FPDFPageObjMark_GetName(pdfium.FPDFPageObj_GetMark(handle, place), buffer, 80, length)
        name = bytes(buffer).decode("utf-16-le").rstrip("\0")
        if name.startswith(DRAWING_MARK):
            return int(name.removeprefix(DRAWING_MARK))
    return None


def _polygons(clip: Any, path: int) -> list[list[Point]]:
    """A clip path's outlines, with each curve as four straight lines."""
    polygons: list[list[Point]] = []
    curve: list[Point] = []
    for place in range(pdfium.FPDFClipPath_CountPathSegments(clip, path)):
        segment = pdfium.FPDFClipPath_GetPathSegment(clip, path, place)
        pdfium.FPDFPathSegment_GetPoint(segment, _FLOATS[0], _FLOATS[1])
        point, kind = (_FLOATS[0].value, _FLOATS[1].value), pdfium.FPDFPathSegment_GetType(segment)
        if kind == pdfium.FPDF_SEGMENT_MOVETO or not polygons:
            polygons.append([point])
        elif kind != pdfium.FPDF_SEGMENT_BEZIERTO:
            polygons[-1].append(point)
        elif len(curve) < 2:
            curve.append(point)
        else:
            polygons[-1] += [_on_curve([polygons[-1][-1], *curve, point], t) for t in (0.25, 0.5, 0.75, 1)]
            curve = []
    return polygons


def _on_curve(controls: list[Point], t: float) -> Point:
    weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
    x, y = (sum(w * point[axis] for w, point in zip(weights, controls, strict=True)) for axis in (0, 1))
    return x, y
