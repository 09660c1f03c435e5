"""A tuck box: its measures, the flat net that folds into it, and the net's place on the paper.

Seen from the printed side, the walls run from left to right: side, front, side, back, glue tab. The lid
hangs from the back and the bottom from the front. Each has a flap that tucks in, over two dust flaps.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Literal, NamedTuple

from cardgen import codes
from cardgen.diagnostics import Report, Span
from cardgen.impose.instructions import paper_name
from cardgen.impose.paper_layout import PaperLayout
from cardgen.impose.plan import Label, Placement, PlannedSheet, Section, SheetLayout
from cardgen.impose.sheet_layout import margin_strips, outer_edge
from cardgen.model.contours import Contour, Point, Rect, Vertex
from cardgen.model.labels import worded
from cardgen.model.options import PrintOptions
from cardgen.model.sizes import PAPERS, Size

PanelName = Literal["front", "back", "left", "right", "top", "bottom"]
PANELS: tuple[PanelName, ...] = ("front", "back", "left", "right", "top", "bottom")
CLEARANCE = 2.5  # round the deck, in each direction
_LEAST_DEPTH = 7.0  # below this, the sides cannot be folded
_WIDE_SIDE = 45.0  # a side this wide has its text across, and a narrower one along
_NOTCH_WIDTH, _NOTCH_DEPTH = 12.5, 4.5
_LINE_ROOM = 0.5


class BoxSize(NamedTuple):
    """A box's three measures, in millimetres."""

    width: float
    height: float
    depth: float

    @staticmethod
    def for_stack(card: Size, stack: float) -> "BoxSize":
        """The box for a stack of cards of that size and that thickness."""
        depth = max(_LEAST_DEPTH, round(stack + CLEARANCE, 2))
        return BoxSize(round(card.width + CLEARANCE, 2), round(card.height + CLEARANCE, 2), depth)

    def __str__(self) -> str:
        return " × ".join(f"{round(side, 1):g}" for side in self) + " mm"

    def face(self, panel: PanelName) -> Size:
        """The size of a panel's face, the way round that it is read."""
        if panel in ("front", "back"):
            return Size(self.width, self.height)
        if panel in ("top", "bottom"):
            return Size(self.width, self.depth)
        side = Size(self.depth, self.height)
        return side if self.depth >= _WIDE_SIDE else side.turned()


class Net(NamedTuple):
    """One piece of card, unfolded. Each panel has its place, and the turn that its face needs there."""

    cut: Contour
    slits: list[Contour]
    folds: list[Contour]
    panels: dict[PanelName, tuple[Rect, int]]
    glue_tab: Rect


def net_of(box: BoxSize, walls: Sequence[PanelName]) -> Net:
    """The net of a row of walls, with a glue tab after the last. The walls' top left corner is the origin."""
    tab = min(10.0, box.depth - 1)
    upper: list[Vertex] = []
    lower: list[Vertex] = []
    slits, folds, panels, left = [], [], dict[PanelName, tuple[Rect, int]](), 0.0
    for wall in walls:
        is_side = wall in ("left", "right")
        rect = Rect.at(left, 0, Size(box.depth if is_side else box.width, box.height))
        panels[wall] = rect, 90 if is_side and box.depth < _WIDE_SIDE else 0
        folds.append(Contour.line((rect.right, 0), (rect.right, box.height)))
        for y, outwards, edge in ((0.0, -1, upper), (box.height, 1, lower)):
            if is_side:
                edge += _dust_flap(rect, y, outwards, box)
                folds.append(Contour.line((rect.left, y), (rect.right, y)))
            elif (wall == "back") == (outwards < 0):
                hinge = y + outwards * box.depth
                edge += _lid(rect, y, outwards, box)
                lock = min(5.0, box.width / 8)  # slits at the flap's shoulders catch the dust flaps
                folds.append(Contour.line((rect.left, y), (rect.right, y)))
                folds.append(Contour.line((rect.left + lock, hinge), (rect.right - lock, hinge)))
                slits.append(Contour.line((rect.left, hinge), (rect.left + lock, hinge)))
                slits.append(Contour.line((rect.right - lock, hinge), (rect.right, hinge)))
                lid = Rect(rect.left, min(y, hinge), rect.right, max(y, hinge))
                panels["top" if outwards < 0 else "bottom"] = lid, 180 if outwards < 0 else 0
            else:
                edge += [Vertex(rect.left, y), *(_thumb_notch(rect) if wall == "front" else ())]
        left = rect.right
    taper = min(tab / 2, box.height / 4)
    glue = [(left, 0), (left + tab, taper), (left + tab, box.height - taper), (left, box.height)]
    cut = Contour((*upper, *(Vertex(*point) for point in glue), *_reversed(lower)))
    return Net(cut, slits, folds, panels, Rect(left, taper, left + tab, box.height - taper))


def _dust_flap(wall: Rect, y: float, outwards: int, box: BoxSize) -> list[Vertex]:
    length = min(max(8.0, 0.6 * box.depth), 0.45 * box.width)
    taper, end = min(3.0, box.depth / 5), y + outwards * length
    return [Vertex(wall.left, y), Vertex(wall.left + taper, end), Vertex(wall.right - taper, end)]


def _lid(wall: Rect, y: float, outwards: int, box: BoxSize) -> list[Vertex]:
    """The edge of a lid and its flap, from left to right. The flap's corners are round."""
    length = min(max(12.0, 0.6 * box.depth), 20.0, 0.45 * box.height)
    radius, end = min(0.6 * length, box.width / 3), y + outwards * (box.depth + length)
    sweep, shoulder = -outwards * math.pi / 2, end - outwards * radius
    return [
        Vertex(wall.left, y),
        Vertex(wall.left, shoulder, sweep),
        Vertex(wall.left + radius, end),
        Vertex(wall.right - radius, end, sweep),
        Vertex(wall.right, shoulder),
    ]


def _thumb_notch(wall: Rect) -> list[Vertex]:
    half = min(_NOTCH_WIDTH, wall.width / 3) / 2
    sweep = -4 * math.atan(min(_NOTCH_DEPTH, 0.75 * half) / half)
    return [Vertex(wall.centre[0] - half, 0, sweep), Vertex(wall.centre[0] + half, 0)]


def _reversed(edge: list[Vertex]) -> list[Vertex]:
    before = [0.0, *(vertex.sweep for vertex in edge)]
    return [vertex._replace(sweep=-sweep) for vertex, sweep in zip(edge, before, strict=False)][::-1]


def _ways_to_split(box: BoxSize) -> Iterator[list[Net]]:
    yield [net_of(box, ("left", "front", "right", "back"))]
    yield [net_of(box, ("left", "front")), net_of(box, ("right", "back"))]


def _fitted(box: BoxSize, options: PrintOptions) -> tuple[list[Net], PaperLayout] | None:
    """The net in one part if it fits the paper, else in two."""
    for nets, page in product(_ways_to_split(box), (options.paper, options.paper.turned())):
        paper = PaperLayout(page, "columns", "none", options)
        room = paper.printable.grown(-_LINE_ROOM, -_LINE_ROOM)
        if all(net.cut.bounds.width <= room.width and net.cut.bounds.height <= room.height for net in nets):
            return nets, paper
    return None


def plan_box(box: BoxSize, options: PrintOptions, span: Span | None, report: Report) -> list[Section]:
    """Plans the sheets, whose cards are the faces of PANELS. After reporting an error the plan is empty."""
    if not (fitted := _fitted(box, options)):
        papers = [
            f"`--paper {name}`"
            for name, size in PAPERS.items()
            if _fitted(box, PrintOptions(paper=size, margin=options.margin, marks=options.marks))
        ]
        report.error(
            codes.BOX_TOO_LARGE,
            f"The box is {box}, and does not fit on {paper_name(options.paper)} even in two parts.",
            span,
            f"It fits with {' or '.join(papers)}." if papers else None,
            "List fewer decks under `holds`, or check `thickness`.",
        )
        return []
    nets, paper = fitted
    language = paper.options.language
    sheets = [
        PlannedSheet(
            _lay_out(net, paper),
            tuple(range(len(PANELS))),
            worded(language, "Box, part {number}", number=number) if nets[1:] else worded(language, "Box"),
            worded(language, "Cut the solid lines and fold the dashed ones."),
        )
        for number, net in enumerate(nets, 1)
    ]
    gluing = (
        worded(language, "each part's tab inside the other's side")
        if nets[1:]
        else worded(language, "the tab inside the far side")
    )
    assembly = worded(
        language,
        "Use heavy card. Cut the solid lines, score and fold the dashed ones with the print outside, "
        "glue {tabs}, and tuck in the ends.",
        tabs=gluing,
    )
    return [Section(paper, sheets, (assembly,))]


def _lay_out(net: Net, paper: PaperLayout) -> SheetLayout:
    layout, bounds = SheetLayout(paper), net.cut.bounds
    shift = paper.printable.centre[0] - bounds.centre[0], paper.printable.centre[1] - bounds.centre[1]
    strips, free = margin_strips(bounds.moved(*shift), paper)
    page, bleed = layout.front, outer_edge(math.inf, paper).bleed
    page.strips.extend(strips)
    for name, (rect, turn) in net.panels.items():
        shown = (
            _with_bleed(rect, [other for other, _ in net.panels.values()], bleed).moved(*shift).within(free)
        )
        page.faces.append(
            Placement(PANELS.index(name), False, rect.moved(*shift), turn, (Contour.of(shown),))
        )
    layout.cuts.extend(cut.moved(*shift) for cut in (net.cut, *net.slits))
    layout.folds.extend(fold.moved(*shift) for fold in net.folds)
    if paper.options.marks != "silhouette":
        page.lines.extend(layout.cuts)
        page.dashes.extend(layout.folds)
    tab = net.glue_tab.moved(*shift)
    page.labels.append(
        Label(worded(paper.options.language, "glue"), (tab.right - 0.8, tab.centre[1]), 6, 270)
    )
    layout.add_registration_marks()
    return layout


def _with_bleed(panel: Rect, panels: list[Rect], bleed: float) -> Rect:
    """A panel's art runs on past each edge where no other panel is, over the flaps and the waste."""
    (x, y), step = panel.centre, 0.1
    probes: list[Point] = [
        (panel.left - step, y),
        (x, panel.top - step),
        (panel.right + step, y),
        (x, panel.bottom + step),
    ]
    left, top, right, bottom = (
        0 if any(other.holds(Rect(*probe, *probe)) for other in panels) else bleed for probe in probes
    )
    return Rect(panel.left - left, panel.top - top, panel.right + right, panel.bottom + bottom)
