"""Shows cards as figures: room is left for each in the text, and its finished face is then drawn there."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import pikepdf

from cardgen import codes
from cardgen.diagnostics import Report
from cardgen.markup.rule_html import Pointer
from cardgen.markup.spans import Picture
from cardgen.model.edition import ComposedCard, Edition
from cardgen.model.outlines import Outline
from cardgen.model.printed import Face, PrintedCard
from cardgen.model.prose import Prose
from cardgen.model.sizes import POINTS_PER_MM
from cardgen.pdf import FaceForms
from cardgen.render.booklet import pointers
from cardgen.render.booklet.figure_html import figure_html
from cardgen.render.booklet.outline import card_anchor, card_named
from cardgen.render.booklet.source_spans import span_within
from cardgen.render.booklet.text_checks import BY_POSITION

GAP = 4.0
_MOST_ACROSS = 3
_LEGIBLE_POINTS = 5.5
_LARGEST_SCALE, _BESIDE_SHARE, _HEIGHT_SHARE = 0.9, 0.48, 0.5
_LONE_SCALE, _LONE_POINTS = 0.68, 6.5
_TALLEST_IN_TEXT, _BESIDE_LEGEND = 0.7, 0.53  # shares of a column
_POINTER_ROOM, _POINTER_SPACING = 7.5, 5.0  # millimetres: beside a card; from one number to the next
_MILLIMETRES = {"mm": 1, "cm": 10, "in": 25.4, "pt": 25.4 / 72, "px": 25.4 / 96, "em": 3.3}
_CORNER = 2.5


@dataclass(frozen=True)
class Figure:
    """The room for one card. `id` names its empty box, and references to the card lead to `anchor`."""

    id: str
    anchor: str
    caption: str
    width: float
    height: float


@dataclass(frozen=True)
class Drawing:
    """What is drawn into a figure's box once the pages are finished."""

    face: Face
    outline: Outline
    lines: Sequence[pointers.Line] = ()


class Figures:
    """Sizes the card figures of one booklet. `width` and `height` are those of a column of text."""

    def __init__(
        self, edition: Edition, cards: Iterable[PrintedCard], width: float, height: float, report: Report
    ) -> None:
        self._edition, self._report = edition, report
        self._width, self._height = width, height
        self._parts: dict[str, list[PrintedCard]] = {}
        for card in cards:
            self._parts.setdefault(card.id, []).append(card)
        self._shown: set[str] = set()
        self.drawings: dict[str, Drawing] = {}

    def has(self, card_id: str) -> bool:
        return card_id in self._parts

    def rows(self, cards: Sequence[ComposedCard]) -> list[list[Figure]]:
        """Arranges cards in rows: as many across as leave the cards' text legible, all at one scale."""
        parts = [part for card in cards for part in self._parts.get(card.id, ())]
        if not parts:
            return []
        faces = [part.front for part in parts]
        smallest = min(face.text_points or 2 * _LEGIBLE_POINTS for face in faces)
        most = 2 if len(parts) == 4 else min(len(parts), _MOST_ACROSS)
        legible = (n for n in range(most, 2, -1) if smallest * self._scale(faces, n) >= _LEGIBLE_POINTS)
        across = next(legible, 2)
        figures = [self._figure(part, self._scale(faces, across)) for part in parts]
        return [figures[start : start + across] for start in range(0, len(figures), across)]

    def in_text(self, picture: Picture, caption: str, labelled: list[Pointer], prose: Prose) -> str:
        """Writes the figure for `![](card:ID)`."""
        card, labels = card_named(self._edition, picture.card), [each.label for each in labelled]
        if not card or not self.has(card.id):
            return figure_html(picture, "", caption, labels, [])
        printed = self._parts[card.id][0]
        figure = self._figure(printed, self._scale_in_text(printed.front, picture, bool(labels)))
        points = self._points(printed.front, card, [each.part for each in labelled], prose)
        lines = pointers.lines_to(points, 100 * _POINTER_SPACING / figure.height)
        self.drawings[figure.id] = Drawing(printed.front, printed.cutout.outline, lines)
        room = f'<div id="{figure.id}" style="height: {figure.height}mm"></div>'
        shown = f'<div id="{figure.anchor}">{room}</div>' if figure.anchor else room
        beside = bool(labels) and figure.width + _POINTER_ROOM <= _BESIDE_LEGEND * self._width
        return figure_html(picture, shown, caption, labels, lines, figure.width, beside)

    def _scale_in_text(self, face: Face, picture: Picture, has_pointers: bool) -> float:
        room = (
            self._width * (0.55 if picture.place in ("left", "right") else 1)
            - 2 * _POINTER_ROOM * has_pointers
        )
        if given := re.fullmatch(r"([\d.]+)(\D+)", picture.width):
            wanted = float(given[1]) * _MILLIMETRES.get(given[2], self._width / 100)
        else:
            wanted = face.size.width * self._scale([face], 1)
        return min(min(wanted, room) / face.size.width, self._height * _TALLEST_IN_TEXT / face.size.height)

    def _points(self, face: Face, card: ComposedCard, parts: list[str], prose: Prose) -> list[pointers.Point]:
        named = [part for part in parts if not pointers.typed_point(part)]
        found = pointers.find_on_face(face, card, named) if named else {}
        for part in set(named) - found.keys():
            self._report.error(
                codes.UNKNOWN_PART,
                f"`{part}` was not found on the face of card `{card.id}`.",
                span_within(self._edition, prose, re.escape(f"@{part}")),
                'Point at some words that the card prints, as in `@"Draw 2"`.',
                BY_POSITION,
            )
        return [pointers.typed_point(part) or found.get(part, pointers.Point(0, 0)) for part in parts]

    def _scale(self, faces: Sequence[Face], across: int) -> float:
        room = (self._width - GAP * (across - 1)) / across - 0.1
        if len(faces) == 1:
            wide = faces[0].size.width > faces[0].size.height
            room = self._width * (0.8 if wide else _BESIDE_SHARE)
            # Alone it leaves white space beside it, so it is no larger than its text needs.
            needed = max(_LONE_SCALE, _LONE_POINTS / (faces[0].text_points or 2 * _LONE_POINTS))
            room = min(room, needed * faces[0].size.width)
        widest, tallest = (max(sides) for sides in zip(*(face.size for face in faces), strict=True))
        return min(_LARGEST_SCALE, room / widest, self._height * _HEIGHT_SHARE / tallest)

    def _figure(self, card: PrintedCard, scale: float) -> Figure:
        name, parts = f"figure-{len(self.drawings)}", len(self._parts[card.id])
        anchor = "" if card.id in self._shown else card_anchor(card.id)
        self.drawings[name] = Drawing(card.front, card.cutout.outline)
        self._shown.add(card.id)
        caption = card.title + (f" ({card.part}/{parts})" if parts > 1 else "")
        width, height = (round(side * scale, 2) for side in card.front.size)
        return Figure(name, anchor, caption, width, height)


def draw(page: pikepdf.Page, forms: FaceForms, placed: Sequence[tuple[Drawing, Sequence[float]]]) -> None:
    """Draws each face into its box, cut along its outline."""
    commands = ["Q"]
    for drawing, corners in placed:
        face, box = drawing.face, pikepdf.Rectangle(*corners)
        # WeasyPrint's pages share their resources, so a name must stand for one face throughout.
        label = pikepdf.Name(f"/Card-{face.key}")
        name = page.add_resource(forms.form(face), pikepdf.Name.XObject, label)
        scale, edge = box.width / (face.size.width * POINTS_PER_MM), _cut_path(drawing.outline)
        commands.append(
            f"q {scale:.5f} 0 0 {scale:.5f} {box.llx:.3f} {box.lly:.3f} cm "
            f"q {edge} W n {name} Do Q 0.35 G {0.4 / scale:.3f} w {edge} S Q"
        )
        commands += (_pointer_line(line, box) for line in drawing.lines)
    page.contents_add(b"q\n", prepend=True)
    page.contents_add("\n".join(commands).encode())


def _pointer_line(line: pointers.Line, box: pikepdf.Rectangle) -> str:
    """Draws the part of a pointer that lies on the face, with a white edge that shows on any colour."""
    start, x = box.llx if line.from_left else box.urx, box.llx + box.width * line.end.x / 100
    y, end = (box.ury - box.height * percent / 100 for percent in (line.y, line.end.y))
    path, dot = f"{start:.2f} {y:.2f} m {x:.2f} {y:.2f} l {x:.2f} {end:.2f} l S", f"{x:.2f} {end:.2f}"
    white, dark = (
        f"{grey} G 0 J {wide} w {path} 1 J {wide + 2.6} w {dot} m {dot} l S"
        for grey, wide in ((1, 2), (0.15, 0.8))
    )
    return f"q {white} {dark} Q"


def _cut_path(outline: Outline) -> str:
    """The outline as a PDF path, from the face's lower left corner. A plain card gets round corners."""
    shown = outline._replace(corners=_CORNER) if outline.is_plain else outline
    points = (
        f"{x * POINTS_PER_MM:.2f} {(outline.size.height - y) * POINTS_PER_MM:.2f}"
        for x, y in shown.cut.points()
    )
    return f"{next(points)} m {' l '.join(points)} l h"
