"""What is sent to a worker for layout, and what comes back. None of it holds the game folder's path."""

from dataclasses import dataclass, field
from typing import NamedTuple

from cardgen.diagnostics import Diagnostic
from cardgen.model.outlines import Outline
from cardgen.model.sizes import Size


class RenderOptions(NamedTuple):
    """The options that all the faces of a build share. No art needs to cover more than `largest`."""

    bleed: float
    largest: Size
    low_ink: bool
    draft: bool
    language: str


class Style(NamedTuple):
    """One of a template's stylesheets: the text of a `<style>`, or the address in a `<link>`."""

    linked: bool
    text: str


@dataclass(frozen=True)
class FaceHtml:
    """A filled template, ready for layout.

    `subject` names a card that has it, for messages. One of `wordings`, full or short, must be printed.
    """

    html: str
    styles: tuple[Style, ...]
    size: Size
    min_text: float
    subject: str = field(compare=False, repr=False)
    outline: Outline | None = None  # of a piece, whose text must stay in its safe area
    wordings: tuple[str, ...] = ()

    def look(self) -> str:
        """All of it that shapes the face. Manifests record a digest of this, so its form is fixed."""
        parts = f"html={self.html!r}, styles={self.styles!r}, size={self.size!r}, min_text={self.min_text!r}"
        return f"Design({parts}){self.outline or ''}"


class TextOverflow(NamedTuple):
    """Text that does not fit at the smallest size: the share of it that does, and how much is over."""

    share: float
    millimetres: float
    lines: int
    opening: str
    sideways: bool


@dataclass(kw_only=True)
class LayoutResult:
    """One laid-out face.

    It is on `page` of the file `batch_pdf`, unless its text overflowed. `dependencies` has a digest of each
    file that it loaded, by address. A diagnostic with no span is the card's; any other span's file is
    relative to the game's folder.
    """

    batch_pdf: str = ""
    page: int = 0
    origin: tuple[float, float] = (0, 0)
    text_points: float | None = None
    is_shrunk: bool = False
    overflow: TextOverflow | None = None
    diagnostics: list[Diagnostic] = field(default_factory=list)
    system_characters: str = ""
    missing_characters: str = ""
    dependencies: dict[str, str] = field(default_factory=dict)

    @property
    def cacheable(self) -> bool:
        """A face that failed is laid out again, since a new font or file may have mended it."""
        return not self.missing_characters and all(each.severity != "error" for each in self.diagnostics)
