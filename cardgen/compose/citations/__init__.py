"""The rule and card numbers that prose cites: found, checked and turned into links."""

import re
from functools import cache

from cardgen.diagnostics import Report
from cardgen.model import reference_words
from cardgen.model.citation_targets import CitationTargets
from cardgen.model.prose import Run
from cardgen.model.tree import Text

_NUMERAL = re.compile(r"[0-9]|\b[IVX]+\b|\w [A-Z]\b")
_SHAPES = re.compile(r"\.[0-9]|[0-9][^\s,]?[0-9a-z]|[A-Z]-?[0-9]|[0-9]\.[A-Z]|[§¶]")


@cache
def _words() -> re.Pattern[str]:
    return re.compile(rf"\b(?:card|{reference_words.RULE_WORDS}|{reference_words.SEE})", re.IGNORECASE)


def could_cite(text: str) -> bool:
    """False only where `find_citations` would find nothing."""
    return "](#" in text or bool(_NUMERAL.search(text) and (_SHAPES.search(text) or _words().search(text)))


def find_citations(
    text: Text, citation_targets: CitationTargets, report: Report, anchors: bool = True
) -> list[tuple[int, int, Run]]:
    """The start, end and link of each number that cites a rule or card, in order.

    With `anchors`, a Markdown link such as `[Setup](#setup)` cites the rule that it leads to.
    """
    # Most decks cite nothing, and need not compile all the patterns.
    from cardgen.compose.citations.classify import citations_in
    from cardgen.compose.citations.index import index_of
    from cardgen.compose.citations.resolve import Resolver

    index = index_of(citation_targets)
    resolver = Resolver(text, index, report)
    links = [
        link for numbers, citation in citations_in(text, index) for link in resolver.links(numbers, citation)
    ]
    return resolver.with_anchor_links(links) if anchors and "](#" in text else links
