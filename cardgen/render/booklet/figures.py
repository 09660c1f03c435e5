"""Shows cards as figures: room is left for each in the text, and its finished face is then drawn there."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import pikepdf

from cardgen.model.edition import ComposedCard
from cardgen.model.printed import Face, PrintedCard
from cardgen.model.sizes import POINTS_PER_MM
from cardgen.pdf import FaceForms
from cardgen.render.booklet.outline import card_anchor

GAP = 4.0
_MOST_ACROSS = 3
_LEGIBLE_POINTS = 5.5
_LARGEST_SCALE, _BESIDE_SHARE, _HEIGHT_SHARE = 0.9, 0.48, 0.5
_LONE_SCALE, _LONE_POINTS = 0.68, 6.5
_CORNER = 2.5
_CURVE = 0.4477  # how far a Bézier handle of a quarter circle lies from the corner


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


class Figures:
    """Sizes the card figures of one booklet. `width` and `height` are those of a column of text."""

    def __init__(self, cards: Iterable[PrintedCard], width: float, height: float) -> None:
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
        self.drawings[name] = Drawing(card.front)
        self._shown.add(card.id)
        caption = card.title + (f" ({card.part}/{parts})" if parts > 1 else "")
        width, height = (round(side * scale, 2) for side in card.front.size)
        return Figure(name, anchor, caption, width, height)


def draw(page: pikepdf.Page, forms: FaceForms, placed: Sequence[tuple[Drawing, Sequence[float]]]) -> None:
    """Draws each face into its box, cut and outlined as a card is."""
    commands = ["Q"]
    for drawing, corners in placed:
        face, box = drawing.face, pikepdf.Rectangle(*corners)
        # WeasyPrint's pages share their resources, so a name must stand for one face throughout.
        label = pikepdf.Name(f"/Card-{face.key}")
        name = page.add_resource(forms.form(face), pikepdf.Name.XObject, label)
        width, height = (side * POINTS_PER_MM for side in face.size)
        scale, edge = box.width / width, _rounded(width, height, _CORNER * POINTS_PER_MM)
        commands.append(
            f"q {scale:.5f} 0 0 {scale:.5f} {box.llx:.3f} {box.lly:.3f} cm "
            f"q {edge} W n {name} Do Q 0.35 G {0.4 / scale:.3f} w {edge} S Q"
        )
    page.contents_add(b"q\n", prepend=True)
    page.contents_add("\n".join(commands).encode())


def _rounded(width: float, height: float, radius: float) -> str:
    handle = radius * _CURVE
    steps = [
        ("m", radius, 0),
        ("l", width - radius, 0),
        ("c", width - handle, 0, width, handle, width, radius),
        ("l", width, height - radius),
        ("c", width, height - handle, width - handle, height, width - radius, height),
        ("l", radius, height),
        ("c", handle, height, 0, height - handle, 0, height - radius),
        ("l", 0, radius),
        ("c", 0, handle, handle, 0, radius, 0),
    ]
    return " ".join(f"{' '.join(f'{n:.3f}' for n in numbers)} {verb}" for verb, *numbers in steps) + " h"
