"""Looks up an edition's rules and cards by number and by title."""

import re
from collections import defaultdict
from functools import cached_property
from weakref import WeakKeyDictionary

from cardgen.compose.citations.scan import Mention, Scanner
from cardgen.model.citation_targets import CitationTarget, CitationTargets
from cardgen.model.rule_numbers import ROMANS, STEM, Key, ancestors_of, anchor_of, key_of, order_of, shape_of

Words = tuple[str, ...]

FEWEST_RULES = 10  # for a book whose series shows which numbers are likely to be its own
_LARGEST_SLIP = 3  # chapters

_WORD = re.compile(r"[^\W_]+")
_STEM = re.compile(STEM)
_CITED_TITLE = re.compile(r"\b\w{1,40}+[*_]{0,3} \((?:see )?(?:rule )?[0-9]")
_CITING_TITLE = re.compile(r"(?i)(?:[(\[§]|\bsee) ?(?:rule )?[0-9]+[-.a-z][0-9]")
_LIST_ITEM = re.compile(
    r"(?:^[ >*•-]{0,12}(?:Step )?\(?|(?<=\s)\(|(?<=[:;.,] ))([a-zA-Z]|[ivxIVX]{2,5}|[0-9]{1,2})\\?[.):][\s*]",
    re.MULTILINE,
)


def words_of(title: str) -> Words:
    return tuple(word.removesuffix("s") for word in _WORD.findall(title.casefold()))


def stems_of(words: Words) -> frozenset[str]:
    return frozenset(word[:4] for word in words)


class Numbering:
    """One series of numbers: the rules, the base rules or the cards."""

    def __init__(self, entries: dict[str, CitationTarget], decimal: bool = False) -> None:
        self.entries, self.decimal = entries, decimal
        self.numbers = {key_of(number): number for number in reversed(entries)}
        self._items: dict[str, frozenset[str]] = {}
        self._subjects: dict[Key, frozenset[str]] = {}

    def __bool__(self) -> bool:
        return bool(self.entries)

    def find(self, number: str) -> CitationTarget | None:
        if number in self.entries:
            return self.entries[number]
        known = self.numbers.get(key_of(number)) or self._numbers_by_value.get(self.by_value(key_of(number)))
        return self.entries[known] if known else None

    def by_value(self, key: Key) -> Key:
        """One key for `068` and `68`, and in a book with Roman chapters, one for `IV` and `4`."""
        first = "".join(key[:1])
        is_roman = first in ROMANS and ("ii",) in self.numbers
        return (str(ROMANS.index(first) + 1) if is_roman else first.lstrip("0"), *key[1:])

    def find_within(self, number: str) -> CitationTarget | None:
        """The rule that holds a place with no heading: an item of its list, or a chapter's start."""
        key = key_of(number)
        if below := self._first_below.get(key):
            return self.entries[below]
        for cut in range(len(key) - 1, max(0, len(key) - 3), -1):
            if parent := self.numbers.get(key[:cut]):
                return self.entries[parent] if self._holds(parent, key[cut:], number) else None
        return None

    def _holds(self, parent: str, rest: Key, number: str) -> bool:
        key, items = key_of(parent), self._items_of(parent)
        subrules = [child[-1] for child in self.children.get(key, ())[-1:]]
        if rest[0].isdigit():
            return (len(key) > 1 or "(" in number) and not subrules and items.issuperset(rest)
        if rest[0] in items:
            return True
        if re.search(r"\.[IVX]+\.?[a-z]?$", number):  # Roman numerals often stand with no mark after them
            return "ii" not in items and set(subrules).isdisjoint(ROMANS)
        # With no letters in sight, the letter may count the rule's bullets or paragraphs.
        lettered = any(map(str.isalpha, subrules)) or not items.isdisjoint(("a", ROMANS[0]))
        return not lettered and (" " in number or not self._spells_out_letters)

    def _items_of(self, number: str) -> frozenset[str]:
        if number not in self._items:
            text = self.entries[number].text
            items = [item.lower() for item in _LIST_ITEM.findall(text)]
            counted = (
                map(str, range(1, items.count("1") + 1)) if "2" not in items else ()
            )  # `1.` on each item
            self._items[number] = frozenset([*items, *counted])
        return self._items[number]

    def subjects_of(self, key: Key) -> frozenset[str]:
        """The words of a rule, of its subrules and of the titles above it."""
        if key not in self._subjects:
            within = [self.entries[self.numbers[near]] for near in (key, *self.children.get(key, ()))]
            above = [self.numbers[near] for near in ancestors_of(key, decimal=True) if near in self.numbers]
            said = [_CITED_TITLE.sub("", entry.text) for entry in within]
            said += [entry.title for entry in (*within, *(self.entries[number] for number in above))]
            self._subjects[key] = stems_of(words_of(" ".join(said)))
        return self._subjects[key]

    @cached_property
    def _spells_out_letters(self) -> bool:
        return any(re.search("[0-9][a-z]$", number) for number in self.entries)

    @cached_property
    def _numbers_by_value(self) -> dict[Key, str]:
        return {self.by_value(key): number for key, number in self.numbers.items()}

    @cached_property
    def _first_below(self) -> dict[Key, str]:
        ordered = sorted(self.numbers, key=lambda key: order_of(key, self.decimal), reverse=True)
        return {key[:size]: self.numbers[key] for key in ordered for size in range(1, len(key))}

    @cached_property
    def children(self) -> dict[Key, list[Key]]:
        """Maps each key to those directly below it, in order. The empty key has the top level."""
        children = defaultdict(list)
        for key in sorted(self.numbers, key=lambda key: order_of(key, self.decimal)):
            children[key[:-1]].append(key)
        return dict(children)

    @cached_property
    def depth(self) -> int:
        return max(map(len, self.numbers), default=0)

    @cached_property
    def has_digits_below_chapters(self) -> bool:
        """Whether the rules are like 1.1, and none is like 1.a."""
        return {key[1].isdigit() for key in self.numbers if len(key) > 1} == {True}

    @cached_property
    def chapters(self) -> frozenset[str]:
        return frozenset(self.by_value(key)[0] for key in self.numbers if key)

    @cached_property
    def titled(self) -> dict[Words, list[str]]:
        titled = defaultdict(list)
        for number, entry in self.entries.items():
            titled[words_of(entry.title)].append(number)
        titled.pop((), None)
        return dict(titled)


class Index:
    """All that an edition's texts can cite."""

    def __init__(self, citation_targets: CitationTargets) -> None:
        self.rules = Numbering(citation_targets.rules, citation_targets.decimal)
        self.base_rules = Numbering(citation_targets.base_rules, citation_targets.decimal)
        self.absent_rules = Numbering(citation_targets.absent_rules)
        self.cards = Numbering(citation_targets.cards)
        self.absent_cards = Numbering(citation_targets.absent_cards)
        self._rule_series = (self.rules, self.base_rules, self.absent_rules)
        self.has_rules = any(self._rule_series)
        numbers = [number for series in self._rule_series for number in series.entries]
        self.from_rulebook, self.is_chapter = citation_targets.from_rulebook, citation_targets.is_chapter
        self.is_english = citation_targets.language.lower().startswith("en")
        self.scanner = Scanner(numbers)
        self.shapes = frozenset(map(shape_of, numbers))
        self.hundreds = frozenset(number[0] for number in numbers if re.fullmatch("[0-9]{3}", number))
        self._sections = citation_targets.sections
        self.has_lettered_chapters = any(re.match("[A-Z]+[0-9]", number) for number in numbers)
        # All of its numbers begin with one letter, as those of one volume among several do.
        self._is_one_volume = len({number[0] for number in numbers}) == 1 and numbers[0][0].isalpha()
        self.has_many_rules = len(self.rules.entries) + len(self.base_rules.entries) >= FEWEST_RULES
        self.pads_numbers = any(re.search(r"\.0[0-9]", number) for number in numbers)
        self.has_roman_chapters = any(key_of(number)[:1] == ("ii",) for number in numbers)
        self.has_cards = bool(self.cards or self.absent_cards)
        self._names: set[str] = set()
        self._reaches: dict[str, set[tuple[int, int]]] = defaultdict(set)
        for name in citation_targets.names:
            is_citing = self.from_rulebook and (_CITING_TITLE.search(name) or name.count(" ") > 5)
            for number in () if is_citing or _STEM.fullmatch(name) else _STEM.finditer(name):
                self._names.add(name.replace("\xa0", " "))
                self._reaches[number[0]].add((number.start(), len(name)))

    def is_rule(self, number: str) -> bool:
        return any(series.find(number) for series in self._rule_series)

    def is_card(self, number: str) -> bool:
        return bool(self.cards.find(number) or self.absent_cards.find(number))

    def has_chapter_of(self, number: str) -> bool:
        return any(series.by_value(key_of(number))[0] in series.chapters for series in self._rule_series)

    def could_have(self, number: str) -> bool:
        """Whether a number fits the book's series. A slip does, and a law's or another book's seldom does."""
        key = self.rules.by_value(key_of(number))
        if not self.has_many_rules or not self.rules:
            return not (self._is_one_volume and len(key) > 1) or self.has_chapter_of(number)
        if len(key) > self.rules.depth + 1:  # one more part may name an item of a list
            return False
        if "".join(key[1:2]).isalpha() and self.rules.has_digits_below_chapters:
            return False
        if key[0].isalpha():
            is_lettered = not self._is_one_volume and any(map(str.isalpha, self.rules.chapters))
            return is_lettered or self.has_chapter_of(number)
        near = (str(abs(int(key[0] or 0) + slip)) for slip in range(-_LARGEST_SLIP, _LARGEST_SLIP + 1))
        return any(map(self.has_chapter_of, near))

    def at_anchor(self, anchor: str) -> CitationTarget | None:
        """The rule that a link leads to, by its number, its title or its id."""
        by_number = self.rules.find(anchor) or self.rules.find_within(anchor) if key_of(anchor) else None
        return by_number or self._anchors.get(anchor_of(anchor))

    @cached_property
    def _anchors(self) -> dict[str, CitationTarget]:
        anchors: dict[str, CitationTarget] = {}
        for number, entry in (*(("", section) for section in self._sections), *self.rules.entries.items()):
            for name in (entry.title, number + entry.title, entry.target, entry.target.removeprefix("rule-")):
                anchors.setdefault(anchor_of(name), entry)
        return anchors

    @cached_property
    def texts(self) -> list[str]:
        return [entry.text for entry in (*self.rules.entries.values(), *self._sections)]

    @cached_property
    def line_starts(self) -> frozenset[Key]:
        """The numbers that are no rule's, but open a line or a sentence as a misread heading would."""
        titles = (entry.title for entry in self.rules.entries.values())
        stray = r"(?:[^\w\s]?[0-9]? )?"  # what a PDF's text has in place of an icon
        opening = re.compile(
            rf"(?m)(?:^[\s>*_(\[|#\\-]*+{stray}|\*\*\(?|(?<=[a-z)][.!?] ){stray}[(\[]?"
            r"|\((?=[^()]{1,20}\) [A-Z]))"
            rf"({self.scanner.pattern})"
            r"[.:)\]*_|\\]*+ [\W_]{0,12}+(?=(\w))"
        )
        return frozenset(
            key_of(number)
            for text in (*self.texts, *titles)
            for number, letter in opening.findall(text)
            if letter.isalpha() and not letter.islower() and not self.is_rule(number)
        )

    def in_name(self, text: str, mention: Mention) -> bool:
        """Whether the number is part of a title or term, such as `Robot 2.0`."""
        stem = _STEM.match(text, mention.start)
        return any(
            re.sub(r"\s", " ", text[mention.start - lead : mention.start - lead + length]) in self._names
            for lead, length in (self._reaches.get(stem[0], ()) if stem else ())
        )


_INDEXES: WeakKeyDictionary[CitationTargets, Index] = WeakKeyDictionary()


def index_of(citation_targets: CitationTargets) -> Index:
    if citation_targets not in _INDEXES:
        _INDEXES[citation_targets] = Index(citation_targets)
    return _INDEXES[citation_targets]
