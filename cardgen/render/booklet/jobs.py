"""What the build sends to a layout worker, and what it gets back."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from cardgen.diagnostics import Diagnostic
from cardgen.model.sizes import Size
from cardgen.render.assets import Assets

# How a worker chooses the text size: as given, so that a book ends well, or so that the text fills its pages.
Fit = Literal["as-given", "book", "folded-book", "part", "sheet", "cards", "stand"]


@dataclass(frozen=True)
class Setup:
    """What all the jobs of one document share. `subject` names the document in diagnostics."""

    assets: Assets
    stylesheet: str
    paper: Size
    draft: bool
    low_ink: bool
    subject: str
    right_to_left: bool


@dataclass(frozen=True)
class Job:
    """Some HTML to lay out.

    `expected` is the HTML of each text that it must print. With `ends_in_placeholder`, the last page only
    gives links something to count, and is dropped. A job that is an `overlay` is not checked for visibility.
    """

    html: str
    css: str
    fit: Fit = "as-given"
    expected: tuple[str, ...] = ()
    ends_in_placeholder: bool = False
    overlay: bool = False


class Bookmark(NamedTuple):
    """An entry of a PDF's outline, and where on its page it leads."""

    level: int
    label: str
    x: float
    y: float
    closed: bool


@dataclass(frozen=True)
class PageFacts:
    """What is on one page. Places are in PDF points, and `anchors` holds each id's rectangle.

    `filled` is how far down the text reaches, from 0 to 1. `chapters` are the main headings on it.
    """

    anchors: dict[str, tuple[float, float, float, float]]
    link_targets: list[str]
    bookmarks: list[Bookmark]
    terms: list[str]
    chapters: list[str]
    filled: float


class Unplaced(NamedTuple):
    """A diagnostic from a worker, which knows no source. The build finds its span by `text` or `url`.

    `{page}` in its message stands for `page`, which counts from 0 within the job.
    """

    diagnostic: Diagnostic
    text: str = ""
    url: str = ""
    page: int | None = None


@dataclass(frozen=True)
class Part:
    """The finished pages of one job. `loaded` has a digest of each file that they show, by its address."""

    pdf: bytes
    pages: list[PageFacts]
    diagnostics: list[Unplaced] = field(default_factory=list)
    loaded: dict[str, str] = field(default_factory=dict)
