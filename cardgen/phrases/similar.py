"""Compares sentences that no engine runs: which say nearly the same, and which phrase one is nearest to."""

import difflib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cardgen.phrases.words import Word, sentences_in, singular, split_words, without_reminders

_NUMBER = "#"
_MOST_CANDIDATES = 4


class Wording(NamedTuple):
    """One way in which a deck words something, with an example of it and the cards that use it."""

    text: str
    cards: list[str]


def skeleton(words: Iterable[Word]) -> tuple[str, ...]:
    """Returns a sentence's words with numbers, plurals and commas evened out."""
    return tuple(_NUMBER if word.key.isdigit() else singular(word.key) for word in words if word.key != ",")


def similar_wordings(texts: Iterable[tuple[str, str]], *, english: bool) -> list[list[Wording]]:
    """Groups the sentences of cards, given as id and text, that differ in a word or in how a number is spelt.

    Sentences that differ only in an amount are one wording. The groups with most wordings come first.
    """
    wordings: dict[tuple[tuple[str, ...], tuple[bool, ...]], Wording] = {}
    for id_, text in texts:
        for words in sentences_in(without_reminders(split_words(text, english=english))):
            typed = [text[word.start : word.end].lower() for word in words if word.key.isdigit()]
            spelt = tuple(number.isalpha() and number not in ("a", "an") for number in typed)
            sentence = " ".join(text[words[0].start : words[-1].end].split())
            wordings.setdefault((skeleton(words), spelt), Wording(sentence, [])).cards.append(id_)
    # The commonest wording leads each group, so that a chain of small differences does not join two.
    groups: list[list[Wording]] = []
    leaders: dict[tuple[str, ...], list[Wording]] = {}
    for (keys, _), wording in sorted(wordings.items(), key=lambda each: -len(each[1].cards)):
        blanked = [(*keys[:n], "", *keys[n + 1 :]) for n in range(len(keys)) if 2 < len(keys) <= 60]
        group = next((leaders[each] for each in (keys, *blanked) if each in leaders), None)
        if group is None:
            groups.append(group := [])
            leaders |= dict.fromkeys((keys, *blanked), group)
        group.append(wording)
    return sorted(groups, key=lambda group: (-len(group), -sum(len(each.cards) for each in group)))


class PhraseIndex:
    """Finds the phrase that is most like a sentence."""

    def __init__(self, phrases: Iterable[tuple[str, str]]) -> None:
        """Each phrase comes as its text, and its verb."""
        self._phrases = [(skeleton(split_words(text)), text, verb) for text, verb in phrases]
        self._by_word: dict[str, list[int]] = defaultdict(list)
        for number, (keys, _, _) in enumerate(self._phrases):
            for key in set(keys):
                self._by_word[key] += [number] if key.isalpha() else []

    def nearest(self, words: Sequence[Word]) -> tuple[str, str] | None:
        keys = skeleton(words[:60])
        known = [key if key in self._by_word else self._respelt(key) for key in keys if key.isalpha()]
        shared = Counter[int]()
        for key in dict.fromkeys(known):
            shared.update(self._by_word.get(key, ()))
        best = sorted(shared, key=lambda n: -shared[n] / (len(self._phrases[n][0]) + len(known)))
        scored = [
            (
                difflib.SequenceMatcher(None, known, [k for k in self._phrases[n][0] if k.isalpha()]).ratio(),
                -n,
            )
            for n in best[:_MOST_CANDIDATES]
        ]
        return self._phrases[-max(scored)[1]][1:] if scored else None

    def _respelt(self, key: str) -> str:
        alike = (word for word in self._by_word if word[0] == key[0] and abs(len(word) - len(key)) < 2)
        return next(iter(difflib.get_close_matches(key, alike, 1, 0.75)), key)
