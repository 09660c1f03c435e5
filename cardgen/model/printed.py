"""Finished faces, which sheets, booklet figures and exports all reuse."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple

from cardgen.diagnostics import Span
from cardgen.model.options import Backs, Marks, PrintOptions
from cardgen.model.outlines import Outline
from cardgen.model.sizes import Size

Kind = Literal["cards", "pieces", "boards"]
KINDS: tuple[Kind, ...] = ("cards", "pieces", "boards")


class Cutout(NamedTuple):
    """The piece of paper that a card is printed on, with the sheet options that the card or its deck set."""

    outline: Outline
    tile: bool = False
    bleed: float | None = None
    backs: Backs | None = None
    marks: Marks | None = None

    @property
    def kind(self) -> Kind:
        """Which file it is printed in."""
        return "boards" if self.tile else "cards" if self.outline.shape == "rectangle" else "pieces"

    def options(self, game: PrintOptions) -> PrintOptions:
        """The options of its sheets. `backs: none` for the game turns off every back."""
        return replace(
            game,
            bleed=game.bleed if self.bleed is None else self.bleed,
            backs="none" if game.backs == "none" else self.backs or game.backs,
            marks=self.marks or game.marks,
        )


@dataclass(frozen=True)
class SheetItem:
    """All that planning the sheets needs to know of a card, so that it can be done before rendering."""

    id: str
    count: int
    cutout: Cutout
    back: Size | None = None
    deck: str = ""
    title: str = ""
    span: Span | None = None


@dataclass(frozen=True, kw_only=True)
class Face:
    """One laid-out side of a card: a region of one page of a PDF file.

    `key` is a digest of all that affects its look, and of nothing else, such as a folder's path.
    `origin` is the trimmed card's lower left corner on that page, in PDF points. The artwork
    goes on for `bleed` millimetres past the cut.
    """

    key: str
    file: Path
    page: int
    origin: tuple[float, float]
    size: Size
    bleed: float
    text_points: float | None = None


@dataclass(frozen=True, kw_only=True)
class PrintedCard:
    """A card ready for a sheet. Continuation cards share its id, and count `part` up from 1."""

    id: str
    title: str
    count: int
    front: Face
    back: Face | None = None
    part: int = 1
    deck: str = ""
    span: Span | None = None
    own_cutout: Cutout | None = None

    @property
    def cutout(self) -> Cutout:
        """How it is cut. Unless it says otherwise, that is along the edges of its front."""
        return self.own_cutout or Cutout(Outline(self.front.size))

    @property
    def item(self) -> SheetItem:
        back = self.back.size if self.back else None
        return SheetItem(self.id, self.count, self.cutout, back, self.deck, self.title, self.span)

    @property
    def look(self) -> tuple[str, str]:
        """The keys of both faces. They are equal for two cards that cannot be told apart."""
        return self.front.key, self.back.key if self.back else ""
