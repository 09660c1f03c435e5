"""The ruler and the line of instructions, each in a strip that lies along an edge of the sheet."""

from collections.abc import Sequence

from cardgen.impose.canvas import Canvas
from cardgen.model.contours import Rect

_POINTS = 6.5
_BASELINE = 2.2
_LABEL_ROOM = 14.0
_INSET = 1.0


def draw_caption(canvas: Canvas, strip: Rect, wordings: Sequence[str]) -> None:
    """Write the first of the wordings that fits and that the font can spell."""
    font = canvas.writer.font
    for text in wordings:
        if font.covers(text) and font.width(text, _POINTS) <= _length(strip) - 2 * _INSET:
            _write(canvas, strip, _INSET, text)
            return


def draw_rulers(canvas: Canvas, strip: Rect) -> None:
    """Draws a metric ruler and one in inches, as far as the strip is long enough."""
    start = _INSET
    metric = ("100 mm", 100.0, 20) if _length(strip) >= start + 100 + _LABEL_ROOM else ("50 mm", 50.0, 10)
    for label, length, steps in (metric, ("2 in", 50.8, 8)):
        if start + length + _LABEL_ROOM > _length(strip):
            return
        ticks = [(start + length * step / steps, 1.2 if step % 2 else 0.4) for step in range(steps + 1)]
        lines = [Rect(*_point(strip, along, top), *_point(strip, along, _BASELINE)) for along, top in ticks]
        base = Rect(*_point(strip, start, _BASELINE), *_point(strip, start + length, _BASELINE))
        canvas.lines([base, *lines], 0.4)
        _write(canvas, strip, start + length + 1.5, label)
        start += length + _LABEL_ROOM


def _write(canvas: Canvas, strip: Rect, along: float, text: str) -> None:
    canvas.text(text, *_point(strip, along, _BASELINE), _POINTS, 0 if strip.width > strip.height else 270)


def _length(strip: Rect) -> float:
    return max(strip.width, strip.height)


def _point(strip: Rect, along: float, down: float) -> tuple[float, float]:
    """The point on the page that lies `along` and `down` a strip. A strip at the side reads upwards."""
    if strip.width > strip.height:
        return strip.left + along, strip.top + down
    return strip.left + down, strip.bottom - along
