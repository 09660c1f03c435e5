"""Says what a book holds and where its references lead, for the PDF, the web page and Markdown alike."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Literal

from cardgen.markup.definitions import Definitions
from cardgen.markup.inline import Mark
from cardgen.markup.plain import to_plain
from cardgen.markup.spans import CARD_SCHEME, Code, Link, Masked, Piece
from cardgen.model.edition import (
    ComposedBaseRule,
    ComposedCard,
    ComposedRule,
    ComposedTable,
    ComposedTerm,
    Edition,
)
from cardgen.model.engine_results import EngineResults, WorkedExample
from cardgen.model.grammar import direction_of
from cardgen.model.ids import make_id
from cardgen.model.prose import Data, Prose, Run, joined, literal

DAGGER = "†"
_FEWEST_ENTRIES, _MOST_WITH_THIRD_LEVEL = 4, 32
_ART_FILE = re.compile(r"\.(?:png|jpe?g|svg|webp|gif|tiff?|bmp)$", re.IGNORECASE)


def _anchor(kind: str, name: str) -> str:
    """Makes an anchor of plain ASCII. Different names give different anchors."""
    return f"{kind}-" + re.sub(r"[^A-Za-z0-9_.-]", lambda match: f"~{ord(match[0]):x}~", name)


def rule_anchor(rule: ComposedRule) -> str:
    return _anchor("rule", rule.anchor.removeprefix("rule-"))


def card_anchor(card_id: str) -> str:
    return _anchor("card", card_id)


def term_anchor(term_id: str) -> str:
    return _anchor("term", term_id)


def base_anchor(number: str) -> str:
    return _anchor("base", number)


class Targets:
    """The places that one document has for references to lead to. `cards` are the ids that it shows."""

    def __init__(self, edition: Edition, cards: Collection[str]) -> None:
        self._edition = edition
        self._anchors = {
            "rule": {rule.anchor: rule_anchor(rule) for rule in edition.all_rules},
            "card": {card: card_anchor(card) for card in cards},
            "term": {term.id: term_anchor(term.id) for term in glossary(edition)},
            "base_rule": {number: base_anchor(number) for number in edition.base_rules},
        }

    def of(self, run: Run) -> str | None:
        return self._anchors.get(run.kind, {}).get(run.target)

    def of_fragment(self, fragment: str) -> str | None:
        """Where a Markdown link such as `#61-tolls` leads."""
        return self._fragments.get(_letters(fragment))

    @cached_property
    def _fragments(self) -> dict[str, str]:
        return {
            _letters(name): rule_anchor(rule)
            for rule in reversed(self._edition.all_rules)
            for name in (rule.id, to_plain(rule.title), rule_name(rule))
            if _letters(name)
        }


def _letters(name: str) -> str:
    return make_id(name).replace("_", "")


@dataclass(frozen=True)
class ContentsEntry:
    """A line of the contents."""

    level: int
    anchor: str
    number: str
    title: str

    @property
    def name(self) -> str:
        return f"{self.number} {self.title}".strip()


def one_line(prose: Prose) -> str:
    """A title as plain text, without the addresses of its links or the calls of its footnotes."""
    if not re.search(r"[\[<`&\\]", prose.typed):
        return " ".join(to_plain(prose).split())
    masked = Masked(prose)
    return " ".join("".join(_plain(masked.pieces(masked.text))).split())


def _plain(pieces: Iterable[Piece]) -> Iterator[str]:
    for piece in pieces:
        match piece:
            case Run():
                yield piece.text
            case Mark("line" | "paragraph"):
                yield " "
            case Link(_, inside) | Code(inside):
                yield from _plain(inside)


def direction(edition: Edition) -> Literal["ltr", "rtl"]:
    """The way that a book is read, from the letters at the start of its rules."""
    texts = (prose.typed[:400] for prose in islice(book_prose(edition), 60))
    return direction_of("".join(texts) or edition.title)


def rule_name(rule: ComposedRule) -> str:
    return f"{rule.number} {one_line(rule.title)}".strip()


def levelled(rules: Iterable[ComposedRule], level: int = 1) -> Iterator[tuple[int, ComposedRule]]:
    """Each rule in reading order, with one more than the number of headings above it."""
    for rule in rules:
        yield level, rule
        yield from levelled(rule.rules, level + bool(rule.title))


def rule_prose(rule: ComposedRule) -> Iterator[Prose]:
    """All the prose of one rule, without its subsections."""
    cells = (
        cell for table in rule.tables for row in ((table.title,), table.head, *table.rows) for cell in row
    )
    return filter(None, (rule.title, rule.text, *rule.steps, *cells, *rule.rulings, rule.note, rule.summary))


def book_prose(edition: Edition) -> Iterator[Prose]:
    """All the prose that a booklet or a summary prints, apart from the cards'."""
    for rule in edition.all_rules:
        yield from rule_prose(rule)
    examples = (text for texts in edition.example_texts.values() for text in texts)
    matter = (
        *(base.text for base in edition.base_rules.values()),
        *(t.definition for t in edition.terms.values()),
    )
    yield from filter(None, (*examples, *matter, edition.credits))


def contents(edition: Edition, always: bool = False) -> list[ContentsEntry]:
    """Lists two levels of headings, or three if they are few. A handful gives no list, unless `always`."""
    entries = list(_entries(edition.rules, 3))
    if len(entries) > _MOST_WITH_THIRD_LEVEL:
        return list(_entries(edition.rules, 2))
    return entries if always or len(entries) >= _FEWEST_ENTRIES else []


def _entries(rules: Iterable[ComposedRule], depth: int, level: int = 1) -> Iterator[ContentsEntry]:
    """Under a heading, a numbered rule uses up a level even if it has no title, and so no entry."""
    for rule in rules if depth else ():
        if rule.title:
            yield ContentsEntry(level, rule_anchor(rule), rule.number, one_line(rule.title))
        is_level = bool(rule.title or (rule.number and level > 1))
        yield from _entries(rule.rules, depth - is_level, level + bool(rule.title))


def alphabetical(name: str) -> tuple[str, str]:
    """A sort key that files `É` under `E`, and 2 before 10."""
    letters = unicodedata.normalize("NFD", name.casefold().replace("й", "и\uffff").replace("ł", "l\uffff"))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.sub(r"\d+", lambda number: number[0].zfill(9), bare), name


def glossary(edition: Edition) -> list[ComposedTerm]:
    """The terms that have a definition or an abbreviation."""
    terms = (term for term in edition.terms.values() if term.definition or _is_abbreviated(term))
    return sorted(terms, key=lambda term: alphabetical(term.name))


def _is_abbreviated(term: ComposedTerm) -> bool:
    """Whether its short name needs explaining. One made of the name's own words does not."""
    return not set(term.short.casefold().split()) <= set(term.name.casefold().split())


def is_indexed(term: ComposedTerm) -> bool:
    """Whether the index lists a term. A word in lower case is listed only if the game defines it."""
    return bool(term.definition) or not term.name[:1].islower()


def index_names(term: ComposedTerm) -> list[str]:
    """The typed words that the index takes for a mention of a term: its name, and a short one such as US."""
    short = [term.short] if not term.short.islower() else []
    return [name for name in (term.name, *short) if len(name) > 1] if is_indexed(term) else []


def card_named(edition: Edition, name: str) -> ComposedCard | None:
    """The card that `card:NAME` shows, by its id or by the title that its id is made from."""
    found = name and (edition.by_id.get(f"cards.{name}") or edition.by_id.get(f"cards.{make_id(name)}"))
    return found if isinstance(found, ComposedCard) else None


def shown_cards(edition: Edition) -> set[str]:
    """The ids of the cards that the booklet shows as figures, under `figures:` or in its text."""
    book = list(book_prose(edition))
    ids = {card for rule in edition.all_rules for card in rule.figures}
    if any(CARD_SCHEME in prose.typed for prose in book):
        definitions = Definitions.of(book)
        named = (card_named(edition, each.card) for prose in book for each in definitions.pictures_in(prose))
        ids |= {card.id for card in named if card}
    return ids


def changes(rule: ComposedRule) -> list[tuple[str, ComposedBaseRule]]:
    """The base rules that a rule changes, each after the key of its label."""
    return [("replaces", base) for base in rule.replaces] + [("adds_to", base) for base in rule.adds_to]


def figures(rule: ComposedRule, edition: Edition) -> list[ComposedCard]:
    found = (edition.by_id.get(f"cards.{card_id}") for card_id in rule.figures)
    return [card for card in found if isinstance(card, ComposedCard)]


def examples(rule: ComposedRule, engine_results: EngineResults) -> list[WorkedExample]:
    return [engine_results.examples[name] for name in rule.examples if name in engine_results.examples]


def cells(table: ComposedTable, engine_results: EngineResults) -> list[tuple[Prose, ...]]:
    """A table's cells: the head, which may be empty, and then the rows."""
    if grid := engine_results.tables.get(table.computed):
        head, *rows = (tuple(map(literal, row)) for row in (grid.head, *grid.rows))
        return [table.head or head, *rows]
    return [table.head, *table.rows]


def has_own_summary(rule: ComposedRule) -> bool:
    return bool(rule.summary or rule.short or rule.steps or any(table.summary for table in rule.tables))


def is_summarised(rule: ComposedRule) -> bool:
    return has_own_summary(rule) or any(map(is_summarised, rule.rules))


def facts(card: ComposedCard) -> list[tuple[str, Data]]:
    """A card's own fields, without those that only name its art."""
    return [
        (name.replace("_", " "), data)
        for name, data in card.fields.items()
        if data and not (isinstance(data, Prose) and _ART_FILE.search(data.typed))
    ]


def as_prose(data: Data) -> Prose:
    """Writes a list or a map on one line."""
    if isinstance(data, Prose):
        return data
    if isinstance(data, dict):
        pairs = (joined([literal(key), as_prose(item)], Run("text", ": ")) for key, item in data.items())
        return joined(pairs, Run("text", "; "))
    return joined(map(as_prose, data), Run("text", ", "))
