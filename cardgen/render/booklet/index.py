"""Makes the index of terms, from the finished pages."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from cardgen.model.edition import Edition
from cardgen.render.booklet.assembly import page_anchor
from cardgen.render.booklet.jobs import PageFacts
from cardgen.render.booklet.outline import alphabetical


@dataclass(frozen=True)
class IndexEntry:
    """One term of the index. `places` has each page or range of pages, with the anchor that leads there."""

    name: str
    places: list[tuple[str, str]]


def index_of(edition: Edition, pages: Sequence[PageFacts]) -> list[IndexEntry]:
    """Lists the terms that the pages mention, in alphabetical order."""
    found: dict[str, set[int]] = {}
    for number, page in enumerate(pages, 1):
        for term in page.terms:
            if term in edition.terms:
                found.setdefault(edition.terms[term].name, set()).add(number)
    return [
        IndexEntry(name, [(_printed(run), page_anchor(run[0])) for run in _ranges(sorted(found[name]))])
        for name in sorted(found, key=alphabetical)
    ]


def _ranges(numbers: Iterable[int]) -> list[list[int]]:
    consecutive = groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])
    return [[number for _, number in run] for _, run in consecutive]


def _printed(run: Sequence[int]) -> str:
    return str(run[0]) if len(run) == 1 else f"{run[0]}–{run[-1]}"
