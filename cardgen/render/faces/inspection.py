"""What a finished face would lose or blur: text past the cut, clipped or overprinted, and coarse art."""

import math
from collections.abc import Iterator
from typing import Any

from cardgen import codes
from cardgen.render import weasy
from cardgen.render.faces import boxes
from cardgen.render.faces.boxes import PIXELS_PER_MM, Box, Rectangle
from cardgen.render.faces.records import Problem

_COARSE_DPI = 150
_WAYS_OUT = (
    "Shorten it, or give its element the class `fit` and a height, so that it shrinks.",
    "If it is only an ornament, give it the class `decor`.",
)


class Inspection:
    """`images` has each raster image with its lowest resolution; `lost` is the first text that is cut."""

    def __init__(self, face: Box) -> None:
        self.text = ""
        self.lost: Problem | None = None
        self.families: set[str] = set()
        self.images: dict[Any, float] = {}
        self._lines: list[tuple[Rectangle, Box, str]] = []
        self._card = boxes.content_area(face)
        self._visit(face, face, self._card, None, False)

    def overprinted(self) -> Iterator[Problem]:
        lines = sorted(self._lines, key=lambda line: line[0].top)
        for place, (area, block, text) in enumerate(lines):
            for other_area, other_block, other_text in lines[place + 1 :]:
                if other_area.top >= area.bottom:
                    break
                both = area.shared_with(other_area)
                if other_block is not block and min(both.right - both.left, both.bottom - both.top) > 2:
                    message = (
                        f"“{boxes.opening(text)}” and “{boxes.opening(other_text)}” print over each other."
                    )
                    yield Problem("warning", codes.TEXT_OVERLAP, message, _WAYS_OUT)
                    return

    def coarse(self, names: dict[Any, str]) -> Iterator[Problem]:
        for image, dpi in self.images.items():
            if round(dpi) < _COARSE_DPI:
                message = (
                    f"`{names.get(image, 'An image')}` prints at {dpi:.0f} dpi, so it will look blurred."
                )
                needed = " × ".join(str(math.ceil(side * 300 / dpi)) for side in (image.width, image.height))
                yield Problem(
                    "warning", codes.LOW_RESOLUTION, message, (f"For 300 dpi it needs {needed} pixels.",)
                )

    def _visit(self, box: Box, block: Box, visible: Rectangle, matrix: Any, decor: bool) -> None:
        kind = boxes.kind(box)
        if kind == "TextBox":
            self.text += box.text
            self.families.add(box.style["font_family"][0])
            if not decor and box.text.strip() and box.style["visibility"] == "visible":
                self._check(box, block, visible, matrix)
            return
        if kind != "LineBox":
            decor = decor or boxes.has_class(box, "decor")
            if box.transformation_matrix:
                matrix = box.transformation_matrix @ matrix if matrix else box.transformation_matrix
            if kind != "InlineBox":
                block = box
                if box.style["overflow"] != "visible":
                    visible = visible.shared_with(boxes.padding_area(box).through(matrix))
                if not decor and _is_truncated(box):
                    self._lose(boxes.text_of(box), "may be cut short by `text-overflow` or `max-lines`")
            if not decor:
                self._note_images(box)
        for child in boxes.children(box):
            self._visit(child, block, visible, matrix, decor)

    def _check(self, box: Box, block: Box, visible: Rectangle, matrix: Any) -> None:
        size, baseline = box.style["font_size"], box.position_y + box.baseline
        ink = Rectangle(
            box.position_x, baseline - 0.68 * size, box.position_x + box.width, baseline + 0.1 * size
        )
        ink = ink.through(matrix)
        if not self._card.holds(ink):
            card = self._card
            past = max(
                card.left - ink.left, card.top - ink.top, ink.right - card.right, ink.bottom - card.bottom
            )
            self._lose(box.text, f"runs {past / PIXELS_PER_MM:.1f} mm past the card's edge")
        elif not visible.holds(ink):
            self._lose(box.text, "is clipped by the box around it")
        elif not matrix:
            self._lines.append((ink, block, box.text.strip()))

    def _lose(self, text: str, how: str) -> None:
        message = f"The text “{boxes.opening(text.strip())}” {how}."
        self.lost = self.lost or Problem("error", codes.TEXT_OVERFLOW, message, _WAYS_OUT)

    def _note_images(self, box: Box) -> None:
        drawn = [(layer.image, layer.size) for layer in (box.background.layers if box.background else ())]
        if hasattr(box, "replacement") and box.width and box.height:
            drawn.append((box.replacement, weasy.load().layout.replaced.replacedbox_layout(box)[:2]))
        for image, size in drawn:
            if boxes.kind(image) == "RasterImage" and min(size) > 0:
                dpi = 96 * min(image.width / size[0], image.height / size[1])
                self.images[image] = min(dpi, self.images.get(image, dpi))


def _is_truncated(box: Box) -> bool:
    """WeasyPrint drops such text from the layout, so only the sign that it leaves can tell."""
    style = box.style
    if style["max_lines"] != "none" or style["continue"] == "discard":
        lines = sum(boxes.kind(inner) == "LineBox" for inner in boxes.descendants(box))
        return bool(style["max_lines"] == "none" or lines >= style["max_lines"])
    if style["text_overflow"] == "ellipsis" and style["overflow"] != "visible":
        return any(boxes.kind(line) == "LineBox" and line.width > box.width for line in box.children)
    return False
