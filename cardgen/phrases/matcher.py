"""Finds the verbs that a text's sentences spell out.

All phrases share one tree that forks at each word or slot, so the time hardly depends on the number of verbs.
A general parser such as Lark's Earley would try every phrase at every word, and has no budget.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

from cardgen import limits
from cardgen.model.verbs import Argument, Call, NestedEffect, manual_call, nested_effect
from cardgen.phrases.arguments import read_single
from cardgen.phrases.phrase import ArgumentSlot, Phrase, SlotPattern, Subject, pattern_of, said_of, subject_in
from cardgen.phrases.vocabulary import Vocabulary
from cardgen.phrases.words import STOP, Word, with_lists_joined, without_reminders

V = TypeVar("V", covariant=True)
# Of several readings the cheapest wins: the phrase for this kind of text before the other, a game's own verb
# before a standard one, and a word as it is typed before its singular or plural.
_OTHER_PHRASE_COST, _STANDARD_COST, _OTHER_FORM_COST = 10_000, 100, 1
_CHOICE = "choose_one"  # the standard verb that a plain "or" stands for
# All texts share one limit on steps, which grows back at this rate, so that many slow ones cannot add up.
_STEPS_A_WORD = 100


class TooComplex(Exception):
    """A text would take too long to match."""


class MatchedSentence(NamedTuple):
    """A sentence, by its words, and each way to read it: none, one, or two of several."""

    words: Sequence[Word]
    readings: list[tuple[Call, ...]]


class _Fork:
    """A point in the tree of phrases: the words and slots that may follow, and the phrases that end here."""

    def __init__(self) -> None:
        self.words: dict[str, _Fork] = {}
        self.slots: dict[SlotPattern, _Fork] = {}
        self.ends: list[tuple[Phrase, list[str], bool]] = []

    def add(self, phrase: Phrase, vocabulary: Vocabulary) -> None:
        fork, names, is_open = self, [], False
        for part in pattern_of(phrase, vocabulary):
            is_open = isinstance(part, ArgumentSlot) and part.pattern.type.kind == "effect"
            if isinstance(part, ArgumentSlot):
                fork = fork.slots.setdefault(part.pattern, _Fork())
                names.append(part.name)
            else:
                fork = fork.words.setdefault(part, _Fork())
        fork.ends.append((phrase, names, is_open))


class Matcher:
    """Matches texts against one edition's phrases."""

    def __init__(self, phrases: Iterable[Phrase], vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._phrases = list(phrases)
        self.steps_left = limits.MATCH_STEPS
        self._trees: dict[Subject, _Fork] = {}
        self.standing = {phrase.verb.name for phrase in self._phrases if phrase.verb.definition.stands}
        self.has_choice = any(each.verb.name == _CHOICE and each.verb.is_standard for each in self._phrases)

    def tree(self, subject: Subject) -> _Fork:
        if subject not in self._trees:
            root = self._trees[subject] = _Fork()
            for phrase in self._phrases:
                root.add(said_of(subject, phrase), self.vocabulary)
        return self._trees[subject]

    def sentences(
        self, text: str, icons: Iterable[str] = (), *, short: bool = False
    ) -> list[MatchedSentence]:
        """Cuts a text into sentences and matches each. Raises TooComplex."""
        words = without_reminders(self.vocabulary.words(text, tuple(icons)))
        if "\n" in text:
            words = with_lists_joined(words, text, *(self.vocabulary.joiners[key] for key in ("and", "or")))
        search, found, start = _Search(self, text, words, short), [], 0
        while start < len(words):
            end, readings = search.sentence(start)
            if any(word.key.isalnum() or word.is_icon for word in words[start:end]) or readings:
                found.append(MatchedSentence(words[start:end], readings))
            start = end + 1
        return found

    def argument(self, text: str, pattern: SlotPattern) -> list[Argument]:
        """Returns each way to read a whole text as one argument. Raises TooComplex."""
        words = self.vocabulary.words(text.rstrip(". "))
        readings = _cheapest(_Search(self, text, words, False).argument(pattern, _Start(0, "you")))
        return [reading.value for reading in readings if reading.end == len(words)]


class _Reading(NamedTuple, Generic[V]):
    """One way to read the words up to `end`. An open one ends in an effect, which takes all the rest."""

    end: int
    value: V
    cost: int = 0
    is_open: bool = False


class _Start(NamedTuple):
    """Where something is looked for, and who acts there.

    An effect that `opens` a phrase cannot open with an effect itself, or the search would never move on.
    """

    place: int
    subject: Subject
    opens: bool = False

    def at(self, place: int) -> "_Start":
        return _Start(place, self.subject, self.opens)


class _Search:
    """The matching of one text. It remembers what it found at each word, so nothing is tried twice."""

    def __init__(self, matcher: Matcher, text: str, words: Sequence[Word], short: bool) -> None:
        self._matcher, self._vocabulary = matcher, matcher.vocabulary
        self._text, self._words, self._short = text, words, short
        self._keys = [*(word.key for word in words), STOP]
        self._calls: dict[_Start, list[_Reading[Call]]] = {}
        self._depth = 0
        or_ = self._vocabulary.joiners["or"]
        self._may_choose = matcher.has_choice and any(
            pair[0] == or_ and pair[1] != "more"
            for pair in pairwise(self._keys)  # not for "3 or more"
        )
        matcher.steps_left = min(limits.MATCH_STEPS, matcher.steps_left + _STEPS_A_WORD * len(words))

    def sentence(self, start: int) -> tuple[int, list[tuple[Call, ...]]]:
        """Returns where the sentence ends, and its readings. A phrase of several sentences counts as one."""
        then = self._vocabulary.joiners["then"]
        [start] = self._after(start, self._vocabulary.joiners["and"]) or [start]
        whole = [
            reading._replace(is_open=False)
            for place in (start, *self._after(start, then, ","), *self._after(start, then))
            for reading in (*self._effects(_Start(place, "you")), *self._lasting(_Start(place, "you")))
            if self._keys[reading.end] == STOP or self._another_case_follows(reading)
        ]
        end = max((reading.end for reading in whole), default=self._keys.index(STOP, start))
        return end, [each.value for each in _cheapest(whole) if each.end == end]

    def _another_case_follows(self, reading: _Reading[tuple[Call, ...]]) -> bool:
        """Tells whether a new sentence starts before the full stop, as in "On 1, …, on 2, …" or "…; …"."""
        if self._keys[reading.end] not in ((",", ";") if reading.is_open else (";",)):
            return False
        [place] = self._after(reading.end + 1, self._vocabulary.joiners["and"]) or [reading.end + 1]
        return any(
            not reading.is_open or _is_another_case(each.value, reading.value[-1].verb)
            for each in self._calls_at(_Start(place, "you"))
        )

    def _lasting(self, start: _Start) -> Iterator[_Reading[tuple[Call, ...]]]:
        """Reads a lasting effect, which must be a sentence by itself."""
        for end, call, cost, _ in self._calls_at(start):
            if call.verb in self._matcher.standing:
                yield _Reading(end, (call,), cost)

    def _effects(self, start: _Start, *, commas: bool = True) -> list[_Reading[tuple[Call, ...]]]:
        """Reads one or more calls that are joined by "and", "then" or a comma."""
        found: list[_Reading[tuple[Call, ...]]] = []
        growing: list[_Reading[tuple[Call, ...]]] = [_Reading(start.place, ())]
        while growing:
            longer = [
                _Reading(call.end, (*before.value, call.value), before.cost + call.cost, call.is_open)
                for before in growing
                for place in (self._after_joiner(before.end, commas) if before.value else (start.place,))
                for call in (*self._calls_at(start.at(place)), *self._choices(start, place))
                if call.value.verb not in self._matcher.standing
            ]
            self._spend(len(longer))
            longer = _cheapest(longer)
            found += longer
            growing = [reading for reading in longer if not reading.is_open]
        return _cheapest(found)

    def _choices(self, start: _Start, place: int) -> Iterator[_Reading[Call]]:
        """Reads "A or B" and "A, B or C" as a choice between single verbs.

        It opens an effect or follows "then", since "A and B or C" could mean two things.
        """
        is_first = place == start.place or self._keys[place - 1] == self._vocabulary.joiners["then"]
        if not (self._may_choose and is_first):
            return

        def option(at: int) -> list[_Reading[Argument]]:
            return [
                _Reading(end, nested_effect((call,), self._typed(at, end)), cost)
                for end, call, cost, is_open in self._calls_at(start.at(at))
                if not is_open and call.verb not in self._matcher.standing
            ]

        for end, options, cost, _ in self._list(option, place, ",", is_choice=True):
            if len(options) > 1:
                yield _Reading(end, Call(_CHOICE, (("options", options),)), cost + _STANDARD_COST, True)

    def _after_joiner(self, place: int, commas: bool) -> Iterator[int]:
        and_, then = self._vocabulary.joiners["and"], self._vocabulary.joiners["then"]
        if self._keys[place] == ",":
            place += 1
            if commas:
                yield place
        for joiner in ((and_,), (then,), (and_, then)):
            yield from self._after(place, *joiner)

    def _after(self, place: int, *keys: str) -> list[int]:
        """Returns the place after these words if they stand here, and else nothing."""
        end = place + len(keys)
        return [end] if end < len(self._keys) and tuple(self._keys[place:end]) == keys else []

    def _calls_at(self, start: _Start) -> list[_Reading[Call]]:
        if start not in self._calls:
            self._depth += 1
            if self._depth > limits.VERB_NESTING:
                raise TooComplex
            english, places = self._vocabulary.english, [start.place]
            if english and start.subject == "you":
                places += self._after(start.place, "you")
            tree = self._matcher.tree(start.subject if english else "you")
            self._calls[start] = _cheapest(
                [each for place in places for each in self._walk(tree, start.at(place))]
            )
            self._depth -= 1
        return self._calls[start]

    def _walk(self, root: _Fork, start: _Start) -> Iterator[_Reading[Call]]:
        """Follows the tree of phrases along the words, and yields a call for each phrase that ends."""
        waiting: list[tuple[_Fork, int, tuple[Argument, ...], int]] = [(root, start.place, (), 0)]
        while waiting:
            fork, place, values, cost = waiting.pop()
            self._spend(1 + len(fork.ends))
            for phrase, names, is_open in fork.ends:
                if place > start.place and (call := _call(phrase, names, values)):
                    if not phrase.verb.definition.does:
                        call = manual_call(call, self._typed(start.place, place))
                    own = _STANDARD_COST * phrase.verb.is_standard
                    own += _OTHER_PHRASE_COST * (phrase.is_short != self._short and bool(phrase.verb.short))
                    # "You may $cost to $then" wins over "You may" with "Pay $amounts to $then" in it.
                    own += _OTHER_FORM_COST * (phrase.verb.is_standard and is_open and phrase.is_also)
                    yield _Reading(place, call, cost + own, is_open)
            place += fork is not root and self._keys[place] == ","
            if place >= len(self._words):
                continue
            # A phrase's first word is mostly a verb, whose "s" says who acts.
            key = self._keys[place]
            for form in dict.fromkeys((key,) if fork is root else self._vocabulary.forms(key)):
                if form in fork.words:
                    waiting.append(
                        (fork.words[form], place + 1, values, cost + _OTHER_FORM_COST * (form != key))
                    )
            for pattern, following in fork.slots.items():
                opens = fork is root and pattern.type.kind == "effect"
                inside = _Start(place, subject_in(pattern, start.subject), opens)
                for reading in () if opens and start.opens else self.argument(pattern, inside):
                    waiting.append((following, reading.end, (*values, reading.value), cost + reading.cost))

    def argument(self, pattern: SlotPattern, start: _Start) -> list[_Reading[Argument]]:
        """Reads what fills one slot."""
        self._spend(1)
        if not pattern.type.is_list:
            return self._item(pattern, start, commas=True)

        def parted_by(separator: str) -> list[_Reading[tuple[Argument, ...]]]:
            # Where commas part the items, they do not join effects.
            return self._list(
                lambda at: self._item(pattern, start.at(at), commas=separator == ";"),
                start.place,
                separator,
                is_choice="or" in pattern.suffixes,
            )

        if pattern.type.kind != "effect":
            return list(parted_by(","))
        return [each for each in (*parted_by(","), *parted_by(";")) if len(each.value) > 1]

    def _item(self, pattern: SlotPattern, start: _Start, *, commas: bool) -> list[_Reading[Argument]]:
        if pattern.type.kind != "effect":
            return [
                _Reading(*each) for each in read_single(pattern, self._words, start.place, self._vocabulary)
            ]
        return [
            _Reading(end, nested_effect(calls, self._typed(start.place, end)), cost)
            for end, calls, cost, _ in self._effects(start, commas=commas)
        ]

    def _list(
        self,
        items_at: Callable[[int], list[_Reading[Argument]]],
        start: int,
        separator: str,
        *,
        is_choice: bool,
    ) -> list[_Reading[tuple[Argument, ...]]]:
        """Reads "A", "A, B" or "A, B and C", or for a choice "A, B or C"."""
        last = self._vocabulary.joiners["or" if is_choice else "and"]
        found: list[_Reading[tuple[Argument, ...]]] = []
        growing: list[tuple[_Reading[tuple[Argument, ...]], bool]] = [(_Reading(start, ()), False)]
        while growing:
            longer: list[_Reading[tuple[Argument, ...]]] = []
            for before, is_last in growing:
                for item in items_at(before.end):
                    reading = _Reading(item.end, (*before.value, item.value), before.cost + item.cost)
                    found += [reading] if is_last or not (is_choice and before.value) else []
                    longer += [reading] if not is_last or is_choice else []
            self._spend(len(longer))
            growing = []
            for reading in _cheapest(longer):
                ends = self._after(reading.end, separator, last)
                ends += self._after(reading.end, last) if separator == "," else []
                growing += [(reading._replace(end=end), True) for end in ends]
                growing += [(reading._replace(end=end), False) for end in self._after(reading.end, separator)]
        return _cheapest(found)

    def _typed(self, start: int, end: int) -> str:
        return " ".join(self._text[self._words[start].start : self._words[end - 1].end].split())

    def _spend(self, steps: int) -> None:
        self._matcher.steps_left -= steps
        if self._matcher.steps_left < 0:
            raise TooComplex


def _call(phrase: Phrase, names: Sequence[str], values: Sequence[Argument]) -> Call | None:
    """Returns None if an argument has two values, or if an effect would swallow the next case."""
    given: dict[str, Argument] = {}
    for name, value in zip(names, values, strict=True):
        if name and given.setdefault(name, value) != value:
            return None
    effects = (value for value in values if isinstance(value, NestedEffect))
    if any(_is_another_case(call, phrase.verb.name) for effect in effects for call in effect[1:]):
        return None
    return Call(phrase.verb.name, tuple((name, given[name]) for name in phrase.verb.takes))


def _is_another_case(call: Call, verb: str) -> bool:
    return call.verb in (verb, "otherwise")


def _cheapest(readings: list[_Reading[V]]) -> list[_Reading[V]]:
    """Keeps the cheapest readings that end at each word: two at most, which is enough to show a doubt."""
    if len(readings) < 2:
        return readings
    kept: dict[tuple[int, bool], list[_Reading[V]]] = {}
    for reading in sorted(readings, key=lambda each: each.cost):
        rivals = kept.setdefault((reading.end, reading.is_open), [])
        if not rivals or (len(rivals) == 1 and rivals[0].cost == reading.cost and rivals[0] != reading):
            rivals.append(reading)
    return [reading for rivals in kept.values() for reading in rivals]
