"""Finished faces, which sheets, booklet figures and exports all reuse."""

from dataclasses import dataclass
from pathlib import Path

from cardgen.model.sizes import Size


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

    @property
    def look(self) -> tuple[str, str]:
        """The keys of both faces. They are equal for two cards that cannot be told apart."""
        return self.front.key, self.back.key if self.back else ""
