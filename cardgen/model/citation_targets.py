"""What a number in prose can refer to."""

from dataclasses import dataclass, field
from typing import NamedTuple

from cardgen import codes
from cardgen.diagnostics import Span

REFERENCE_ERRORS = (codes.UNKNOWN_RULE, codes.UNKNOWN_CARD, codes.REMOVED_REFERENCE, codes.WRONG_KIND)


class CitationTarget(NamedTuple):
    """A rule or card that a number can refer to.

    `target` is what a Run that refers to it carries. `text` is a rule's own, as typed.
    """

    target: str
    title: str
    span: Span
    text: str = ""


@dataclass(frozen=True, kw_only=True, eq=False)
class CitationTargets:
    """All that the numbers in an edition's prose can refer to.

    Each map is keyed by number as typed. `absent_*` exist in the game, but not in this edition.

    `names` are titles and terms, whose digits are no references.
    """

    rules: dict[str, CitationTarget] = field(default_factory=dict)
    base_rules: dict[str, CitationTarget] = field(default_factory=dict)
    cards: dict[str, CitationTarget] = field(default_factory=dict)
    absent_rules: dict[str, CitationTarget] = field(default_factory=dict)
    absent_cards: dict[str, CitationTarget] = field(default_factory=dict)
    names: frozenset[str] = frozenset()
    decimal: bool = False
    sections: tuple[CitationTarget, ...] = ()  # those of the rules that have no number
    from_rulebook: bool = False  # the numbers were learnt from a rulebook, and not given as keys in YAML
    is_chapter: bool = False  # the rulebook is one of several numbered files, and is read alone
    language: str = "en"
