"""The rule and card numbers that prose cites: found, checked and turned into links."""

import re

from cardgen.diagnostics import Report
from cardgen.model.citation_targets import CitationTargets
from cardgen.model.prose import Run
from cardgen.model.tree import Text

_NUMERAL = re.compile(r"[0-9]|\b[IVX]+\b")
_SIGNS = re.compile(r"\.[0-9]|§|card|rule|section|chapter|\(see", re.IGNORECASE)


def could_cite(text: str) -> bool:
    """False only where `find_citations` would find nothing."""
    return bool(_NUMERAL.search(text) and _SIGNS.search(text))


def find_citations(
    text: Text, citation_targets: CitationTargets, report: Report
) -> list[tuple[int, int, Run]]:
    """The start, end and link of each number that cites a rule or card, in order."""
    # Most decks cite nothing, and need not compile all the patterns.
    from cardgen.compose.citations.classify import citation_of
    from cardgen.compose.citations.index import index_of
    from cardgen.compose.citations.resolve import Resolver
    from cardgen.compose.citations.scan import number_lists_in, visible

    index, prose = index_of(citation_targets), visible(text)
    resolver = Resolver(text, index, report)
    links: list[tuple[int, int, Run]] = []
    for numbers in number_lists_in(prose):
        if not index.in_name(prose, numbers.mentions[0]) and (citation := citation_of(numbers, index)):
            links += resolver.links(numbers, citation)
    return links
