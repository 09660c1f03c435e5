"""The drawings that layouts make themselves, as SVG: shapes, patterns and QR codes."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import cycle, groupby
from urllib.parse import quote

Point = tuple[float, float]


def _polygon(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{round(x, 2):g} {round(y, 2):g}" for x, y in points) + "Z"


def _polar(reach: float, turns: float) -> Point:
    return 50 + reach * math.sin(turns * math.tau), 50 - reach * math.cos(turns * math.tau)


def _star(points: int, inner: float, outer: float = 50, centre: float = 50) -> str:
    corners = (((inner if step % 2 else outer), step * math.pi / points) for step in range(2 * points))
    return _polygon((50 + reach * math.sin(turn), centre - reach * math.cos(turn)) for reach, turn in corners)


def _disc(x: float, y: float, radius: float) -> str:
    arc = f"a{radius:.2f} {radius:.2f} 0 1 1"
    return f"M{x - radius:.2f} {y:.2f}{arc} {2 * radius:.2f} 0{arc} {-2 * radius:.2f} 0Z"


# Each fills a square of side 100.
SHAPES = {
    "circle": _disc(50, 50, 50),
    "square": "M0 0H100V100H0Z",
    "diamond": "M50 0L100 50L50 100L0 50Z",
    "hexagon": "M50 0L96 25V75L50 100L4 75V25Z",
    "octagon": "M29 0H71L100 29V71L71 100H29L0 71V29Z",
    "triangle": "M50 4L100 92H0Z",
    "shield": "M50 0Q72 9 96 9V48C96 74 76 91 50 100C24 91 4 74 4 48V9Q28 9 50 0Z",
    "banner": "M0 0H100V100L50 82L0 100Z",
    "ribbon": "M0 0H100L95 50L100 100H0L5 50Z",
    "star": _star(5, 22, 52, 55),
    "burst": _star(12, 41),
    "sparkle": "M50 0Q56 44 100 50Q56 56 50 100Q44 56 0 50Q44 44 50 0Z",
    "compass": _star(4, 13) + "M22 22L50 41L78 22L59 50L78 78L50 59L22 78L41 50Z",
    "heart": "M50 96C38 76 2 56 2 30C2 13 14 4 27 4C38 4 47 12 50 23C53 12 62 4 73 4C86 4 98 13 98 30"
    "C98 56 62 76 50 96Z",
    "spade": "M50 0C62 20 95 38 95 61C95 74 86 82 74 82C65 82 58 77 54 70C55 83 59 93 67 100H33C41 93"
    " 45 83 46 70C42 77 35 82 26 82C14 82 5 74 5 61C5 38 38 20 50 0Z",
    "club": _disc(50, 24, 23) + _disc(24, 59, 23) + _disc(76, 59, 23) + _disc(50, 50, 12)
    + "M46 55H54C54 80 58 92 67 100H33C42 92 46 80 46 55Z",
    "lozenge": "M50 0Q67 28 90 50Q67 72 50 100Q33 72 10 50Q33 28 50 0Z",
    "drop": "M50 0C60 22 86 42 86 65C86 85 70 100 50 100C30 100 14 85 14 65C14 42 40 22 50 0Z",
    "moon": "M58 1C26 -2 4 22 4 50C4 78 26 100 54 100C73 100 89 90 97 74C58 86 22 38 58 1Z",
    "sun": _disc(50, 50, 24)
    + "".join(_polygon([_polar(31, (n - 0.4) / 12), _polar(50, n / 12), _polar(31, (n + 0.4) / 12)])
              for n in range(12)),
    "bolt": "M62 0L16 57H45L36 100L84 39H54Z",
    "leaf": "M94 4C98 56 74 90 27 81C36 62 50 47 68 33C40 46 22 66 11 98L4 95"
    "C7 87 10 80 14 73C0 30 40 6 94 4Z",
    "flower": "".join(_disc(*_polar(33, petal / 6), 16) for petal in range(6)) + _disc(50, 50, 13),
    "crown": "M12 74L4 30L30 52L50 18L70 52L96 30L88 74ZM12 80H88V92H12Z"
    + _disc(50, 13, 7) + _disc(6, 26, 6) + _disc(94, 26, 6),
    "tower": "M20 4H33V16H43V4H57V16H67V4H80V30L71 38L75 86H86V98H59V76Q50 60 41 76V98H14V86H25L29 38L20 30Z",
    "sword": "M50 0L59 13V62H41V13ZM26 65H74V73H55V87H45V73H26Z" + _disc(50, 93, 7),
    "hourglass": "M18 0H82V9H18ZM18 91H82V100H18ZM25 13H75C75 34 62 42 55 50C62 58 75 66 75 87H25"
    "C25 66 38 58 45 50C38 42 25 34 25 13Z",
    "bubble": "M50 4C78 4 100 20 100 42C100 64 78 80 50 80Q44 80 39 79Q28 93 10 96Q19 85 19 72C7 65 0 54 0 42"
    "C0 20 22 4 50 4Z",
}  # fmt: skip


def _address(view: str, body: str, stretches: bool = False) -> str:
    ratio = " preserveAspectRatio='none'" if stretches else ""
    svg = f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='{view}'{ratio}>{body}</svg>"
    return "data:image/svg+xml," + quote(svg, safe=" =:/,")


def _paint(kind: str, colour: str) -> str:
    """Writes a fill or a stroke. A colour is `#rrggbb` or `#rrggbbaa`."""
    opacity = f" {kind}-opacity='{int(colour[7:], 16) / 255:.2f}'" if colour[7:] else ""
    return f"{kind}='{colour[:7] or 'none'}'{opacity}"


@lru_cache(maxsize=512)
def icon_address(shape: str, colour: str, hollow: bool = False) -> str:
    """Returns the address of a shape that keeps its proportions."""
    if hollow:
        paint = f"fill='none' {_paint('stroke', colour)} stroke-width='1.6' stroke-linejoin='round'"
        return _address("-1 -1 102 102", f"<path {paint} d='{SHAPES[shape]}'/>")
    return _address("0 0 100 100", f"<path {_paint('fill', colour)} d='{SHAPES[shape]}'/>")


def _stretched(path: str, x: float, y: float) -> str:
    """Scales a path's numbers. A transform would also stretch its outline, and make it uneven."""

    def scaled(command: re.Match[str]) -> str:
        factors = {"H": (x,), "V": (y,), "a": (x, y, 1, 1, 1, x, y)}.get(command[1], (x, y))
        numbers = zip(map(float, command[2].split()), cycle(factors))
        return command[1] + " ".join(f"{round(number * factor, 2):g}" for number, factor in numbers)

    return re.sub(r"([A-Za-z])([^A-Za-z]*)", scaled, path)


@lru_cache(maxsize=512)
def shape_address(shape: str, size: Point, radius: float, fill: str, border: str, line: float) -> str:
    """Returns the address of a shape that fills a box of `size`, with its outline inside the box."""
    line = line if border else 0
    width, height = (max(side - line, 0.01) for side in size)
    paint = f"{_paint('fill', fill)} {_paint('stroke', border)} stroke-linejoin='round'"
    if shape in SHAPES:
        path = _stretched(SHAPES[shape], width / 100, height / 100)
        move = f"translate({line / 2:.3f} {line / 2:.3f})"
        body = f"<path {paint} stroke-width='{line:.3f}' transform='{move}' d='{path}'/>"
    else:
        place = f"x='{line / 2:.3f}' y='{line / 2:.3f}' width='{width:.2f}' height='{height:.2f}'"
        body = f"<rect {paint} stroke-width='{line:.3f}' {place} rx='{radius:.2f}'/>"
    return _address(f"0 0 {size[0]:.2f} {size[1]:.2f}", body, stretches=True)


# A pattern is drawn round (0, 0), out to `x` and `y` each way, in units of about a millimetre.


def _steps(reach: float, step: float) -> list[float]:
    count = int(reach / step) + 1
    return [number * step for number in range(-count, count + 1)]


def _staggered(x: float, y: float, across: float, down: float) -> Iterator[Point]:
    rows = _steps(y + down, down)
    for number, row in enumerate(rows, len(rows) // 2):
        yield from ((column + number % 2 * across / 2, row) for column in _steps(x + across / 2, across))


def _rays(x: float, y: float) -> str:
    reach = 1.1 * math.hypot(x, y)
    edges = [
        (reach * math.sin(turn), reach * math.cos(turn))
        for turn in ((n - 0.5) * math.pi / 12 for n in range(24))
    ]
    return _polygon((round(a), round(b)) for n in range(0, 24, 2) for a, b in ((0, 0), *edges[n : n + 2]))


def _lattice(x: float, y: float) -> str:
    lines = _steps(x + y, 6)
    return "".join(
        f"M{at - way * y:.1f} {-y:.1f}l{way * 2 * y:.1f} {2 * y:.1f}" for at in lines for way in (1, -1)
    )


def _stripes(x: float, y: float) -> str:
    return "".join(
        _polygon([(at + y, -y), (at + y + 3.5, -y), (at - y + 3.5, y), (at - y, y)])
        for at in _steps(x + y, 7)
    )


def _rows_of(unit: str, width: float, down: float) -> Callable[[float, float], str]:
    def draw(x: float, y: float) -> str:
        columns = _steps(x, width)
        return "".join(f"M{columns[0]:g} {row:g}" + unit * len(columns) for row in _steps(y + down, down))

    return draw


def _tiles_of(unit: str, across: float, down: float) -> Callable[[float, float], str]:
    return lambda x, y: "".join(f"M{a:g} {b:g}{unit}" for a, b in _staggered(x, y, across, down))


def _rings(x: float, y: float) -> str:
    return "".join(_disc(0, 0, radius) for radius in _steps(math.hypot(x, y), 3) if radius > 0)


# Each pattern's path, and the width of its line; 0 if it is filled.
PATTERNS: dict[str, tuple[Callable[[float, float], str], float]] = {
    "lattice": (_lattice, 0.35),
    "scales": (_tiles_of("m-4 0a4 4 0 0 0 8 0", 8, 4), 0.4),
    "chevrons": (_rows_of("l4 -3l4 3", 8, 4.5), 1.1),
    "stars": (
        _tiles_of("m0 -2.4q.3 2.1 2.4 2.4q-2.1 .3 -2.4 2.4q-.3 -2.1 -2.4 -2.4q2.1 -.3 2.4 -2.4z", 9, 4.5),
        0,
    ),
    "waves": (_rows_of("q2.5 -2.4 5 0q2.5 2.4 5 0", 10, 3.6), 0.6),
    "diamonds": (_tiles_of("m0 -4l2.6 4l-2.6 4l-2.6 -4z", 6.6, 5), 0),
    "rays": (_rays, 0),
    "dots": (_tiles_of("m-1.2 0a1.2 1.2 0 1 1 2.4 0a1.2 1.2 0 1 1 -2.4 0z", 7, 3.5), 0),
    "stripes": (_stripes, 0),
    "rings": (_rings, 0.45),
}
_WIDEST_PATTERN = 150  # units; a larger box gets a coarser pattern, not a longer path


@lru_cache(maxsize=256)
def pattern_address(pattern: str, size: Point, scale: float, colour: str) -> str:
    """Returns the address of a pattern that fills a box of `size`."""
    scale = max(scale, max(size) / _WIDEST_PATTERN)
    (draw, line), x, y = PATTERNS[pattern], size[0] / scale / 2, size[1] / scale / 2
    paint = (
        f"fill='none' {_paint('stroke', colour)} stroke-width='{line}'" if line else _paint("fill", colour)
    )
    return _address(f"{-x:.2f} {-y:.2f} {2 * x:.2f} {2 * y:.2f}", f"<path {paint} d='{draw(x, y)}'/>", True)


@lru_cache(maxsize=64)
def qr_code(text: str) -> tuple[str, int]:
    """Returns a QR code's address, and its width in modules with the quiet zone. Raises ValueError."""
    import segno

    rows = [list(row) for row in segno.make_qr(text, error="m", encoding="utf-8").matrix_iter(border=4)]
    bars = []
    for y, row in enumerate(rows):
        x = 0
        for dark, run in groupby(row):
            length = len(list(run))
            bars += [f"M{x} {y}h{length}v1h-{length}z"] * bool(dark)
            x += length
    side = len(rows)
    body = f"<rect width='{side}' height='{side}' fill='#fff'/><path d='{''.join(bars)}'/>"
    return _address(f"0 0 {side} {side}", body), side
