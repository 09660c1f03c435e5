"""How a game is printed and how its tables are read. Each option is a YAML key and a flag alike."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from cardgen.diagnostics import Span
from cardgen.model import sizes
from cardgen.model.binding import NOT_A_KEY, Natural, Parsed
from cardgen.model.outlines import Shape, Tab
from cardgen.model.sizes import Offset, Size
from cardgen.model.tree import EMPTY, NOWHERE, Text

CardSize = Annotated[Size, Parsed(sizes.parse_card_size)]
Length = Annotated[float, Parsed(sizes.parse_length)]
Points = Annotated[float, Parsed(sizes.parse_points)]
CardThickness = Annotated[sizes.Thickness, Parsed(sizes.parse_thickness)]
Backs = Literal["duplex", "fold", "separate", "none"]
Flip = Literal["long", "short"]
Marks = Literal["edge", "lines", "silhouette", "none"]
Ink = Literal["full", "low"]
Overflow = Literal["error", "continue", "short"]
Booklet = Literal["half", "full"]
Summary = Literal["sheet", "cards", "stand", "all"]


@dataclass(frozen=True)
class PrintOptions:
    """How the game is printed. A flag of the same name wins."""

    paper: Annotated[Size, Parsed(sizes.parse_paper), "A named paper, or WxH."] = sizes.PAPERS["a4"]
    size: Annotated[CardSize, "A named card size, or WxH."] = sizes.DEFAULT_CARD_SIZE
    shape: Annotated[Shape, "The outline along which cards are cut."] = "rectangle"
    corners: Annotated[Length | None, "The radius to which corners are rounded."] = None
    tile: Annotated[bool, "Print each card as a board, over as many sheets as it needs."] = False
    landscape: Annotated[bool, "Lay cards out with the long side across."] = False
    margin: Annotated[Length, "The edge of the paper that the printer cannot reach."] = 5.0
    bleed: Annotated[Length | None, "Give each card its own bleed. Left out, cards touch."] = None
    backs: Annotated[Backs | None, "Left out: duplex if any card has a back, else none."] = None
    flip: Annotated[Flip, "The edge on which the printer turns the sheet."] = "long"
    back_offset: Annotated[Offset, Parsed(sizes.parse_offset), "Move the backs right and down."] = Offset(
        0.0, 0.0
    )
    marks: Annotated[Marks, "Cut marks."] = "edge"
    ink: Annotated[Ink, "`low` drops backgrounds, for playtests."] = "full"
    min_text: Annotated[Points, "The smallest size to which text may shrink."] = 6.0
    overflow: Annotated[Overflow, "What to do with text that does not fit even then."] = "error"
    booklet: Annotated[Booklet, "Pages of half the paper, or full size in two columns."] = "half"
    cover: Annotated[bool | None, "Give the booklet a cover. Left out: if it is long enough."] = None
    contents: Annotated[bool | None, "Give the booklet contents. Left out: if it is long enough."] = None
    index: Annotated[bool | None, "Give the booklet an index. Left out: if it is long enough."] = None
    summary: Annotated[Summary, "The summary's forms beside its sheet: reference cards or a stand."] = "sheet"
    players: Annotated[Natural, "How many sets of reference cards to print."] = 1
    draft: Annotated[bool, "Print a marked placeholder for missing art."] = False
    # The language of the printing instructions, which `--language` sets.
    language: str = field(default="en", metadata=NOT_A_KEY)


@dataclass(frozen=True, kw_only=True)
class BoardGrid:
    """A grid of squares or hexes, drawn over a face."""

    shape: Annotated[Literal["square", "hex", "hex_flat"], "The shape of its cells."] = "square"
    size: Annotated[Length, "A square's side, or the distance across a hex's flats."] = 25.0
    margin: Annotated[Length | None, "The least room between the grid and the face's edge."] = None
    coordinates: Annotated[Literal["letters", "numbers", "none"], "Label cells as B3, as 0203, or not."] = (
        "letters"
    )
    span: Span = NOWHERE


@dataclass(frozen=True, kw_only=True)
class Track:
    """A row of numbered spaces, drawn over a face."""

    title: Annotated[Text, "Its printed name."] = EMPTY
    from_: Annotated[int, "The first number."] = 0
    to: Annotated[int, "The last number."]
    size: Annotated[Length, "The side of a space."] = 14.0
    at: Annotated[
        tuple[Length, ...], "The first space's top left corner, right and down from the face's."
    ] = ()
    direction: Annotated[
        Literal["right", "left", "down", "up", "around"], "`around` runs clockwise round the face's edge."
    ] = "right"
    span: Span = NOWHERE


@dataclass(frozen=True, kw_only=True)
class PieceOptions:
    """The options of a card or deck that say how it is cut and how it is put on sheets."""

    shape: Annotated[Shape | None, "The outline along which it is cut."] = None
    corners: Annotated[Length | None, "The radius to which its corners are rounded."] = None
    tab: Annotated[Tab | None, "Where a divider's tab is. Left out, dividers take turns."] = None
    tile: Annotated[bool | None, "Print it as a board, over as many sheets as it needs."] = None
    grid: Annotated[BoardGrid | None, "A grid to draw over it."] = None
    tracks: Annotated[tuple[Track, ...] | None, "Numbered tracks to draw over it."] = None
    bleed: Annotated[Length | None, "Give it its own bleed."] = None
    backs: Annotated[Backs | None, "How its back is printed."] = None
    marks: Annotated[Marks | None, "Its cut marks."] = None


@dataclass(frozen=True)
class TableOptions:
    """How to read a table or a rulebook. cardgen works out whatever is left out."""

    sheet: Annotated[tuple[Text, ...], "The workbook's sheets, by name or number, or `all`."] = ()
    encoding: Annotated[Text, "The text encoding, such as cp850."] = EMPTY
    delimiter: Annotated[Text, "The character between cells, or `tab`."] = EMPTY
    header: Annotated[Text, "The number of the header's row, or `none`."] = EMPTY
    numbering: Annotated[Text, "For a rulebook: a rule's number as it writes them, such as 1-2-1."] = EMPTY
    columns: Annotated[dict[Text, Text], "Each role (title, text, count...) and its column."] = field(
        default_factory=dict
    )
