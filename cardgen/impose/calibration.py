"""The two-sided test sheet that measures a printer's scale and how far its backs drift.

The back bears two staircases of steps, each step as far from its staircase's middle line as its
label says. The front bears those two middle lines. So the step that a line shows through is how
far the back must move.
"""

from pathlib import Path

from cardgen import codes
from cardgen.diagnostics import failure
from cardgen.impose.canvas import Canvas, new_pdf
from cardgen.impose.geometry import is_wide
from cardgen.impose.grids import Footprint
from cardgen.impose.instructions import paper_name, print_settings
from cardgen.impose.paper_layout import choose_paper_layout
from cardgen.model.contours import Mirror, Rect
from cardgen.model.options import PrintOptions
from cardgen.model.sizes import POINTS_PER_MM, Size

_READINGS = [quarter / 4 for quarter in range(-20, 21)]
# Everything lies in a square in the middle of the page: at least this large, and larger if it can.
_SMALLEST, _LARGEST = 134.0, 185.0
_STAIRS_ROOM = 26.0
_LINE_POINTS = 0.5


def write_calibration(options: PrintOptions, path: Path) -> str:
    """Write the sheet, lying as the card sheets of these options do, and say how to use it."""
    card = options.size.turned() if options.landscape and not is_wide(options.size) else options.size
    paper = choose_paper_layout({Footprint("cards", card): 1}, options, "duplex")
    side = min(paper.printable.width, paper.printable.height, _LARGEST)
    if side < _SMALLEST:
        message = (
            f"The test sheet does not fit on {paper_name(paper.page)} inside {options.margin:g} mm margins."
        )
        raise failure(
            codes.PAPER_TOO_SMALL, message, None, "Use A5 or larger paper, with a margin of 7 mm or less."
        )
    square = Rect.at((paper.page.width - side) / 2, (paper.page.height - side) / 2, Size(side, side))
    across = square._replace(right=square.left + _STAIRS_ROOM)
    down = square._replace(left=across.right, top=square.bottom - _STAIRS_ROOM)
    words = Rect(across.right + 2, square.top, square.right, down.top - 2)
    settings = print_settings(paper.page, options.flip)
    with new_pdf() as writer:
        front = Canvas(writer, paper.page)
        back = Canvas(writer, paper.page, options.back_offset)
        lines = [_draw_across(back, across), _draw_down(back, down)]
        _draw_back_words(back, words, options)
        front.lines([line.mirrored(paper.page, paper.mirror) for line in lines], _LINE_POINTS)
        _draw_front_words(front, words, paper.mirror, settings)
        writer.add(writer.page(front))
        writer.add(writer.page(back))
        writer.save(path, "Printer test sheet", options.flip)
    return f"{settings}. Measure the ruler on side 1, then hold side 2 up to a light and read the offset."


def _draw_across(canvas: Canvas, area: Rect) -> Rect:
    """Draw the staircase for X, and return its middle line."""
    middle, pitch = area.left + 7, (area.height - 8) / len(_READINGS)
    canvas.text("X", middle - 5, area.top + 4, 13)
    for number, reading in enumerate(_READINGS):
        x, top = middle + reading, area.top + 8 + number * pitch
        canvas.lines([Rect(x, top, x, top + pitch * 0.8)], _LINE_POINTS)
        canvas.text(f"{reading:g}", x + 2, top + pitch * 0.4 + 0.8, 7)
    return Rect(middle, area.top + 5, middle, area.bottom)


def _draw_down(canvas: Canvas, area: Rect) -> Rect:
    """Draw the staircase for Y, and return its middle line."""
    middle, pitch = area.bottom - 7, (area.width - 6) / len(_READINGS)
    canvas.text("Y", area.left, middle - 3, 13)
    for number, reading in enumerate(_READINGS):
        left, y = area.left + 6 + number * pitch, middle + reading
        canvas.lines([Rect(left, y, left + pitch * 0.8, y)], _LINE_POINTS)
        canvas.text(f"{reading:g}", left + pitch * 0.4 + 0.8, y - 2, 7, turn=270)
    return Rect(area.left + 3, middle, area.right, middle)


def _draw_back_words(canvas: Canvas, area: Rect, options: PrintOptions) -> None:
    x, y = options.back_offset
    lying = "landscape" if is_wide(canvas.size) else "portrait"
    made_with = f"This sheet was made with --back-offset {x:g}mm,{y:g}mm. Add that to the numbers you read."
    paragraphs = [
        "1. Hold this side towards you, against a lamp or a window. Two long lines show through.",
        "2. On each staircase, X and Y, find the step that lies on the line, and read its number.",
        "3. Build your cards with those numbers, minus signs included:",
        f"--back-offset {'_' * 8}mm,{'_' * 8}mm   (X, then Y)",
        made_with if x or y else "To check, make this sheet again with that option: both should read 0.",
        f"The numbers hold for {lying} sheets flipped on the {options.flip} edge. If the lines are nowhere "
        "near the staircases, the printer flipped on the other edge.",
    ]
    _draw_words(canvas, area, "Side 2: the back offset", paragraphs)


def _draw_front_words(canvas: Canvas, behind: Rect, mirror: Mirror, settings: str) -> None:
    """Keep to the area behind the back's words, so that nothing else shows through the staircases."""
    area = behind.mirrored(canvas.size, mirror)
    paragraphs = [
        f"{settings}.",
        "Lay a real ruler along this one, which should be 100 mm long. Each millimetre that it is short or "
        "long is a scale error of 1%. If there is one, turn off Fit to page and print again.",
        "When the scale is right, turn the sheet over.",
    ]
    y, left = _draw_words(canvas, area, "Side 1: the scale", paragraphs) + 14, area.left + 1
    ticks = [
        Rect(left + mm, y - (4 if mm % 10 == 0 else 3 if mm % 5 == 0 else 2), left + mm, y)
        for mm in range(101)
    ]
    canvas.lines([Rect(left, y, left + 100, y), *ticks], 0.3)
    for mm in range(0, 101, 10):
        canvas.text(
            "100 mm" if mm == 100 else str(mm), left + mm, y - 5, 7, anchor=0.75 if mm == 100 else 0.5
        )
    y += 4
    ticks = [Rect(left + 3.175 * n, y, left + 3.175 * n, y + (2 if n % 8 else 4)) for n in range(33)]
    canvas.lines([Rect(left, y, left + 101.6, y), *ticks], 0.3)
    for inch in range(5):
        canvas.text("4 in" if inch == 4 else str(inch), left + 25.4 * inch, y + 7, 7, anchor=0.5)


def _draw_words(canvas: Canvas, area: Rect, heading: str, paragraphs: list[str]) -> float:
    """Write a heading and wrapped paragraphs, and return where they end."""
    points = min(12, area.width / 11)
    leading = points * 1.3 / POINTS_PER_MM
    y = area.top + 1.5 * leading
    canvas.text(heading, area.left, y, points * 1.7)
    for paragraph in paragraphs:
        lines: list[str] = []
        for word in paragraph.split(" "):
            if lines and canvas.writer.font.width(f"{lines[-1]} {word}", points) <= area.width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        y += leading * 0.7
        for line in lines:
            y += leading
            canvas.text(line, area.left, y, points)
    return y
