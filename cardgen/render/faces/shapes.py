"""What a face's outline adds to rendering: a default template, paths, a board's markings and a check."""

from functools import lru_cache
from html import escape

from markupsafe import Markup

from cardgen import codes
from cardgen.diagnostics import Diagnostic, make_diagnostic
from cardgen.model.board_markings import Markings
from cardgen.model.contours import Contour, Rect, distance_outside
from cardgen.model.outlines import Outline
from cardgen.model.printed import Cutout

_LEAST_CARD = 40.0  # a rounded face narrower than this looks like a piece, not a card
_SLACK = 0.3  # millimetres; letters do not fill the corners of their line
_LINE = "#3a424b"


def looks_like_a_card(cutout: Cutout) -> bool:
    shape, size = cutout.outline.shape, cutout.outline.size
    return not cutout.tile and (shape == "rectangle" or (shape == "rounded" and min(size) >= _LEAST_CARD))


def default_template(cutout: Cutout) -> str | None:
    """The template that stands in for `default` and `back`, or None on a card."""
    if looks_like_a_card(cutout):
        return None
    return "board" if cutout.tile else "divider" if cutout.outline.shape == "divider" else "piece"


@lru_cache(maxsize=64)
def shape_context(outline: Outline, heading: Rect | None) -> dict[str, object]:
    """What a template sees of the outline, under `face`. Lengths are in millimetres."""
    return {
        "shape": outline.shape,
        "corners": outline.corners,
        "safe_margin": round(outline.safe_margin, 2),
        "safe": _area(outline.text_area),
        "cut_path": outline.cut.svg_path(),
        "safe_path": outline.safe.svg_path(),
        "rim_path": outline.grown(-0.7 * outline.safe_margin).svg_path(),
        "body": _area(outline.body),
        "tab": _area(outline.tab_area),
        "heading": _area(heading or outline.text_area),
    }


def _area(rect: Rect) -> dict[str, object]:
    lengths = {"left": rect.left, "top": rect.top, "width": rect.width, "height": rect.height}
    rounded = {name: round(length, 2) for name, length in lengths.items()}
    style = "; ".join(f"{name}: {length}mm" for name, length in rounded.items())
    return {**rounded, "style": Markup(f"position: absolute; {style}")}


def markings_html(outline: Outline, markings: Markings, over_art: bool) -> str:
    """A board's grid and tracks, as a drawing that lies over the whole face."""
    if not markings.cells and not markings.tracks:
        return ""
    lines = " ".join(Contour.polygon(cell.polygon).svg_path() for cell in markings.cells)
    parts = [f'<path d="{lines}" fill="none" stroke="#fff" stroke-width="0.7"/>'] * (over_art and bool(lines))
    parts += [f'<path d="{lines}" fill="none" stroke="{_LINE}" stroke-width="0.25"/>'] * bool(lines)
    for polygon, label in markings.cells:
        if label:
            bounds = Contour.polygon(polygon).bounds
            size = min(3.2, max(2.12, bounds.width / 8))
            drop = size * 1.15 + (0.13 * bounds.height if bounds.height > bounds.width + 0.01 else 0)
            parts.append(_label(label, bounds.centre[0], bounds.top + drop, size, over_art))
    for title, (x, y), spaces in markings.tracks:
        for rect, number in spaces:
            fill = "#e4e8ec" if number % 5 == 0 else "#fff"
            parts.append(
                f'<path d="{Contour.of(rect).svg_path()}" fill="{fill}" stroke="{_LINE}" stroke-width="0.3"/>'
            )
            size = min(min(rect.size) * 0.45, rect.width * 1.4 / len(str(number)))
            parts.append(
                _label(str(number), rect.centre[0], rect.centre[1] + size * 0.35, size, False, bold=True)
            )
        if title:
            parts.append(_label(title, x, y, 4.2, over_art, bold=True, centred=False))
    width, height = (round(side, 3) for side in outline.size)
    return (
        f'<svg class="board-markings" viewBox="0 0 {width} {height}" font-family="PT Sans" '
        f'style="position: absolute; left: 0; top: 0; width: {width}mm; height: {height}mm">'
        f"{''.join(parts)}</svg>"
    )


def _label(
    text: str, x: float, y: float, size: float, backed: bool, bold: bool = False, centred: bool = True
) -> str:
    """A line of SVG text. With `backed` it stands on a white patch, so that it shows on any art."""
    width = size * (0.6 * len(text) + 0.4)
    left = x - (width / 2 if centred else 0.2 * size)
    area = Contour.of(Rect(left, y - 0.9 * size, left + width, y + 0.25 * size))
    patch = f'<path d="{area.svg_path()}" fill="#fff"/>'
    style = ' text-anchor="middle"' * centred + ' font-weight="bold"' * bold
    words = (
        f'<text x="{x:.2f}" y="{y:.2f}" font-size="{size:.2f}" fill="#1d2126"{style}>{escape(text)}</text>'
    )
    return patch * backed + words


def check_text(outline: Outline, lines: list[tuple[Rect, str]]) -> Diagnostic | None:
    """Reports the first line of text that passes the cut, or else the first that leaves the safe area."""
    hint = 'Keep it in an element with `style="{{ face.safe.style }}"` and the class `fit`.'
    on_tab = outline.tab_area if outline.shape == "divider" else None
    for path, past_cut in ((outline.cut.points(), True), (outline.safe.points(), False)):
        for ink, text in lines:
            if (past := max(distance_outside(path, corner) for corner in ink.corners)) <= _SLACK:
                continue
            if past_cut:
                message = f"The text “{text}” runs {past:.1f} mm past the cut of the {outline}."
                return make_diagnostic("error", codes.TEXT_OVERFLOW, message, None, hint)
            if not (on_tab and on_tab.holds(ink)):
                message = (
                    f"The text “{text}” is {past:.1f} mm outside the safe area, so a stray cut may touch it."
                )
                return make_diagnostic("warning", codes.UNSAFE_TEXT, message, None, hint)
    return None
