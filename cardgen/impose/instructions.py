"""What a finished file holds, and the words that say how to print it."""

import math
from dataclasses import dataclass

from cardgen.impose.geometry import is_wide, upright
from cardgen.model.options import Flip
from cardgen.model.sizes import PAPERS, Size


@dataclass(frozen=True)
class WrittenSheets:
    """What a written PDF holds: its pages, the sheets of paper that they take, and the copies of cards."""

    pages: int
    sheets: int
    cards: int
    instructions: str


def paper_name(paper: Size) -> str:
    names = (name.title() for name, size in PAPERS.items() if math.dist(size, upright(paper)) < 0.1)
    return next(names, f"{upright(paper)} paper")


def print_settings(page: Size, flip: Flip | None) -> str:
    """Says how to set the printer, in a sentence without its full stop. No flip means one-sided."""
    sides = f"two-sided, flipped on the {flip} edge" if flip else "one-sided"
    return (
        f"Print on {paper_name(page)}{' (landscape)' if is_wide(page) else ''} at 100% (actual size), {sides}"
    )
