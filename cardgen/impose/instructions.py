"""What a finished file holds, and the words that say how to print it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from cardgen.impose.geometry import is_wide, upright
from cardgen.impose.plan import Section
from cardgen.model.labels import worded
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


def print_settings(page: Size, flip: Flip | None, language: str = "en") -> str:
    """Says how to set the printer, in a sentence without its full stop. No flip means one-sided."""
    paper = paper_name(page) if language == "en" else paper_name(page).removesuffix(" paper")
    sides = worded(language, "one-sided")
    if flip == "long":
        sides = worded(language, "two-sided, flipped on the long edge")
    elif flip:
        sides = worded(language, "two-sided, flipped on the short edge")
    paper = worded(language, "{paper} (landscape)", paper=paper) if is_wide(page) else paper
    return worded(language, "Print on {paper} at 100% (actual size), {sides}", paper=paper, sides=sides)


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
    language = sections[0].paper.options.language
    printing = [f"{_pages(first, last, language).capitalize()}: {words}" for first, last, words in ranges]
    assembly = dict.fromkeys(sentence for section in sections for sentence in section.assembly)
    sheets = sum(len(section.sheets) if section.paper.flip else section.pages for section in sections)
    instructions = [*(printing if ranges[1:] else [ranges[0][2]]), *assembly]
    return WrittenSheets(pages, sheets, copies, " ".join(instructions))


def _how_to_print(section: Section, first: int) -> str:
    paper, count, language = section.paper, len(section.sheets), section.paper.options.language
    settings, then = print_settings(paper.page, paper.flip, language), ""
    if paper.backs == "fold":
        then = worded(language, "Fold each sheet on the dashed line, print side out, glue it, then cut.")
    elif paper.backs == "separate":
        then = worded(
            language,
            "{fronts}: fronts; {backs}: backs, to sleeve or glue behind them, "
            "or to print on the same paper turned over on its {edge}.",
            fronts=_pages(first, first + count - 1, language).capitalize(),
            backs=_pages(first + count, first + 2 * count - 1, language),
            edge=worded(language, "long edge")
            if paper.options.flip == "long"
            else worded(language, "short edge"),
        )
    return f"{settings}. {then}".rstrip()


def _pages(first: int, last: int, language: str) -> str:
    if first == last:
        return worded(language, "page {number}", number=first)
    return worded(language, "pages {first}–{last}", first=first, last=last)
