"""Checks a laid-out face for text that is cut off or printed over, and for art that is too coarse."""

import math
from collections.abc import Iterator

from cardgen import codes
from cardgen.diagnostics import Diagnostic, make_diagnostic
from cardgen.model.contours import Rect
from cardgen.model.outlines import Outline
from cardgen.model.sizes import PIXELS_PER_MM
from cardgen.render.boxes import Box, DrawnImage, Rectangle, Transform
from cardgen.render.faces import shapes

_COARSE_DPI = 150
_WAYS_OUT = (
    "Shorten it, or give its element the class `fit` and a height, so that it shrinks.",
    "If it is only an ornament, give it the class `decor`.",
)


def opening(text: str) -> str:
    """The start of a text, to quote in a message."""
    return text if len(text) <= 30 else text[:30].rstrip() + "…"


class FaceContents:
    """What one face shows, gathered in one walk through its boxes.

    `lost` is the error for the first text that is cut off. `images` has every picture's identity.
    """

    def __init__(self, face: Box) -> None:
        self.text = ""
        self.lost: Diagnostic | None = None
        self.families: set[str] = set()
        self.images: set[int] = set()
        self._rasters: list[DrawnImage] = []
        self._inks: list[tuple[Rectangle, str]] = []
        self._lines: list[tuple[Rectangle, Box, str]] = []
        self._card = face.content_area
        self._visit(face, face, self._card, None, False)

    def overlaps(self) -> Iterator[Diagnostic]:
        """A warning for the first two texts that print over each other."""
        lines = sorted(self._lines, key=lambda line: line[0].top)
        for place, (area, block, text) in enumerate(lines):
            for other_area, other_block, other_text in lines[place + 1 :]:
                if other_area.top >= area.bottom:
                    break
                both = area.shared_with(other_area)
                if other_block is not block and min(both.width, both.height) > 2:
                    message = f"“{opening(text)}” and “{opening(other_text)}” print over each other."
                    yield make_diagnostic("warning", codes.TEXT_OVERLAP, message, None, *_WAYS_OUT)
                    return

    def outside(self, outline: Outline) -> Iterator[Diagnostic]:
        """A diagnostic for the first text that passes a piece's cut or leaves its safe area."""
        lines = [
            (Rect(*(side / PIXELS_PER_MM for side in ink)), opening(text.strip())) for ink, text in self._inks
        ]
        left, top = self._card.left / PIXELS_PER_MM, self._card.top / PIXELS_PER_MM
        if diagnostic := shapes.check_text(outline, [(ink.moved(-left, -top), text) for ink, text in lines]):
            yield diagnostic

    def coarse_art(self, names: dict[int, str]) -> Iterator[Diagnostic]:
        """A warning for each picture that is drawn too large for its pixels."""
        lowest: dict[tuple[int, tuple[int, int]], float] = {}
        for identity, pixels, size in self._rasters:
            assert pixels
            dpi = 96 * min(pixels[0] / size[0], pixels[1] / size[1])
            lowest[identity, pixels] = min(dpi, lowest.get((identity, pixels), dpi))
        for (identity, pixels), dpi in lowest.items():
            if round(dpi) < _COARSE_DPI:
                message = (
                    f"`{names.get(identity, 'An image')}` prints at {dpi:.0f} dpi, so it will look blurred."
                )
                needed = " × ".join(str(math.ceil(side * 300 / dpi)) for side in pixels)
                hint = f"For 300 dpi it needs {needed} pixels."
                yield make_diagnostic("warning", codes.LOW_RESOLUTION, message, None, hint)

    def _visit(
        self, box: Box, block: Box, visible: Rectangle, transform: Transform | None, decor: bool
    ) -> None:
        if box.is_text:
            self.text += box.text
            self.families.add(box.font_family)
            if not decor and box.text.strip() and box.is_visible:
                self._check(box, block, visible, transform)
            return
        if not box.is_line:
            decor = decor or box.has_class("decor")
            if own := box.transform:
                transform = own.then(transform)
            if not box.is_inline:
                block = box
                if box.clips:
                    visible = visible.shared_with(box.padding_area.through(transform))
                if not decor and box.is_truncated:
                    self._lose(box.all_text(), "may be cut short by `text-overflow` or `max-lines`")
            for image in box.images:
                self.images.add(image.identity)
                if image.pixels and min(image.size) > 0 and not decor:
                    self._rasters.append(image)
        for child in box.children:
            self._visit(child, block, visible, transform, decor)

    def _check(self, box: Box, block: Box, visible: Rectangle, transform: Transform | None) -> None:
        size, baseline, card = box.font_size, box.baseline, self._card
        ink = Rectangle(box.x, baseline - 0.68 * size, box.x + box.width, baseline + 0.1 * size)
        ink = ink.through(transform)
        self._inks.append((ink, box.text))
        if not card.holds(ink):
            past = max(
                card.left - ink.left, card.top - ink.top, ink.right - card.right, ink.bottom - card.bottom
            )
            self._lose(box.text, f"runs {past / PIXELS_PER_MM:.1f} mm past the card's edge")
        elif not visible.holds(ink):
            self._lose(box.text, "is clipped by the box around it")
        elif not transform:
            self._lines.append((ink, block, box.text.strip()))

    def _lose(self, text: str, how: str) -> None:
        message = f"The text “{opening(text.strip())}” {how}."
        self.lost = self.lost or make_diagnostic("error", codes.TEXT_OVERFLOW, message, None, *_WAYS_OUT)
