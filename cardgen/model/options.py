"""How a game is printed and how its tables are read. Each option is a YAML key and a flag alike."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from cardgen.model import sizes
from cardgen.model.binding import Parsed
from cardgen.model.sizes import Offset, Size
from cardgen.model.tree import EMPTY, Text

CardSize = Annotated[Size, Parsed(sizes.parse_card_size)]
Length = Annotated[float, Parsed(sizes.parse_length)]
Points = Annotated[float, Parsed(sizes.parse_points)]
Backs = Literal["duplex", "fold", "separate", "none"]
Flip = Literal["long", "short"]
Marks = Literal["edge", "lines", "none"]
Ink = Literal["full", "low"]
Overflow = Literal["error", "continue", "short"]
Booklet = Literal["half", "full"]


@dataclass(frozen=True)
class PrintOptions:
    """How the game is printed. A flag of the same name wins."""

    paper: Annotated[Size, Parsed(sizes.parse_paper), "A named paper, or WxH."] = sizes.PAPERS["a4"]
    size: Annotated[CardSize, "A named card size, or WxH."] = sizes.CARD_SIZES["poker"]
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
    draft: Annotated[bool, "Print a marked placeholder for missing art."] = False


@dataclass(frozen=True)
class TableOptions:
    """How to read a table. cardgen works out whatever is left out."""

    sheet: Annotated[Text, "The workbook sheet's name or number."] = EMPTY
    encoding: Annotated[Text, "The text encoding, such as cp850."] = EMPTY
    delimiter: Annotated[Text, "The character between cells, or `tab`."] = EMPTY
    header: Annotated[Text, "The number of the header's row, or `none`."] = EMPTY
    columns: Annotated[dict[Text, Text], "Each role (title, text, count...) and its column."] = field(
        default_factory=dict
    )
