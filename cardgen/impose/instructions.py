"""What a finished file holds, and the words that say how to print it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from cardgen.impose.geometry import is_wide, upright
from cardgen.impose.plan import Section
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


def describe_sections(sections: Sequence[Section], copies: int) -> WrittenSheets:
    """Counts a file's pages and sheets, and says how to print each range of pages and what to do then."""
    ranges: list[tuple[int, int, str]] = []
    pages = 0
    for section in sections:
        first, pages = pages + 1, pages + section.pages
        words = _how_to_print(section, first)
        # One page at the end of a two-sided file has nothing behind it, so it needs no settings of its own.
        lone = section is sections[-1] and section.pages == 1 and section.paper.backs == "none"
        follows_duplex = all(s.paper.flip and s.paper.page == section.paper.page for s in sections[:-1])
        if ranges and (words == ranges[-1][2] or (lone and follows_duplex)):
            first, _, words = ranges.pop()
        ranges.append((first, pages, words))
    printing = [f"{_pages(first, last).capitalize()}: {words}" for first, last, words in ranges]
    assembly = dict.fromkeys(sentence for section in sections for sentence in section.assembly)
    sheets = sum(len(section.sheets) if section.paper.flip else section.pages for section in sections)
    instructions = [*(printing if ranges[1:] else [ranges[0][2]]), *assembly]
    return WrittenSheets(pages, sheets, copies, " ".join(instructions))


def _how_to_print(section: Section, first: int) -> str:
    paper, count = section.paper, len(section.sheets)
    settings = print_settings(paper.page, paper.flip)
    if paper.backs == "fold":
        return f"{settings}. Fold each sheet on the dashed line, print side out, glue it, then cut."
    if paper.backs == "separate":
        fronts, backs = _pages(first, first + count - 1), _pages(first + count, first + 2 * count - 1)
        return (
            f"{settings}. {fronts.capitalize()}: fronts; {backs}: backs, to sleeve or glue behind them, "
            f"or to print on the same paper turned over on its {paper.options.flip} edge."
        )
    return f"{settings}."


def _pages(first: int, last: int) -> str:
    return f"page {first}" if first == last else f"pages {first}–{last}"
