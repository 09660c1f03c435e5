"""Files for cutting machines: each sheet's cuts and folds as SVG and as DXF, in millimetres."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

from cardgen.impose.plan import Section, SheetLayout
from cardgen.model.contours import Contour

# Each layer's name, its colour in SVG, and its colour's number in DXF.
_LAYERS = (("cut", "#ff0000", 1), ("fold", "#0000ff", 5))


def write_cut_files(sections: Sequence[Section], folder: Path, stem: str) -> list[Path]:
    """Writes STEM-N.svg and STEM-N.dxf for sheet N of STEM.pdf, as seen from the sheet's front."""
    texts: dict[int, dict[str, str]] = {}
    written = []
    sheets = (sheet for section in sections for sheet in section.sheets)
    for number, sheet in enumerate(sheets, 1):
        if id(sheet.layout) not in texts:
            texts[id(sheet.layout)] = {"svg": _svg(sheet.layout), "dxf": _dxf(sheet.layout)}
        for suffix, text in texts[id(sheet.layout)].items():
            written.append(folder / f"{stem}-{number}.{suffix}")
            written[-1].write_text(text, "ascii")
    return written


def _svg(layout: SheetLayout) -> str:
    width, height = (f"{side:g}" for side in layout.paper.page)
    lines = [
        '<svg xmlns="http://www.w3.org/2000/svg" '
        'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" '
        f'width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">'
    ]
    for (name, colour, _), contours in zip(_LAYERS, (layout.cuts, layout.folds), strict=True):
        lines.append(
            f'<g id="{name}" inkscape:groupmode="layer" inkscape:label="{name}" fill="none" '
            f'stroke="{colour}" stroke-width="0.1">'
        )
        lines += [*(f'<path d="{contour.svg_path()}"/>' for contour in contours), "</g>"]
    return "\n".join([*lines, "</svg>", ""])


def _dxf(layout: SheetLayout) -> str:
    """Release 12 of the format, which cutters' programs read. Its origin is the page's bottom left corner."""
    width, height = layout.paper.page
    tags: list[tuple[int, object]] = [(0, "SECTION"), (2, "HEADER"), (9, "$ACADVER"), (1, "AC1009")]
    tags += [(9, "$INSUNITS"), (70, 4), (9, "$MEASUREMENT"), (70, 1)]  # millimetres
    tags += [(9, "$LIMMIN"), (10, 0), (20, 0), (9, "$LIMMAX"), (10, f"{width:g}"), (20, f"{height:g}")]
    tags += [(0, "ENDSEC"), (0, "SECTION"), (2, "TABLES"), (0, "TABLE"), (2, "LAYER"), (70, len(_LAYERS))]
    for name, _, colour in _LAYERS:
        tags += [(0, "LAYER"), (2, name), (70, 0), (62, colour), (6, "CONTINUOUS")]
    tags += [(0, "ENDTAB"), (0, "ENDSEC"), (0, "SECTION"), (2, "ENTITIES")]
    for (name, *_), contours in zip(_LAYERS, (layout.cuts, layout.folds), strict=True):
        tags += (tag for contour in contours for tag in _polyline(contour, name, height))
    tags += [(0, "ENDSEC"), (0, "EOF")]
    return "".join(f"{code:>3}\n{value}\n" for code, value in tags)


def _polyline(contour: Contour, layer: str, height: float) -> Iterator[tuple[int, object]]:
    yield from [(0, "POLYLINE"), (8, layer), (66, 1), (10, 0), (20, 0), (30, 0), (70, int(contour.closed))]
    for x, y, sweep in contour.vertices:
        yield from [(0, "VERTEX"), (8, layer), (10, f"{x:.4f}"), (20, f"{height - y:.4f}")]
        if sweep:  # a bulge is the tangent of a quarter of the arc's angle, anticlockwise
            yield 42, f"{-math.tan(sweep / 4):.8f}"
    yield from [(0, "SEQEND"), (8, layer)]
