"""The names that can fill a phrase's slots in one edition: terms, cards, members, piles and units."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from cardgen.model.prose import Run
from cardgen.model.verbs import ArgumentType
from cardgen.phrases.words import Word, english_forms, split_words


class Name(NamedTuple):
    """Something that an argument can name. `run` prints it in full, and `others` are further spellings."""

    id: str
    run: Run
    short: str = ""
    plural: str = ""
    article: str = ""
    others: tuple[str, ...] = ()
    optional_article: str = ""  # printed only where a slot says `.the`
    forms: Mapping[str, str] = {}  # such as `dative`


class _Branch:
    """A point in a tree of names, which forks at each word."""

    def __init__(self) -> None:
        self.next: dict[str, _Branch] = defaultdict(_Branch)
        self.ids: dict[str, None] = {}


class Spellings:
    """Finds which of some names start at a place in a text."""

    def __init__(self, vocabulary: "Vocabulary", spellings: Iterable[tuple[str, str]]) -> None:
        self._forms = vocabulary.forms
        self._root = _Branch()
        for spelling, id_ in spellings:
            branch = self._root
            for word in vocabulary.words(spelling.replace("_", " ") if spelling[:1].isalnum() else spelling):
                branch = branch.next[word.key]
            branch.ids[id_] = None
            # An icon's token may be the name too, underscores and all.
            self._root.next[spelling.casefold().replace(" ", "_")].ids[id_] = None

    def at(self, words: Sequence[Word], start: int) -> Iterator[tuple[int, str]]:
        """Yields where each name ends, and its id. An exact word wins over its singular or plural."""
        branch = self._root
        for place in range(start, len(words)):
            key = next((form for form in self._forms(words[place].key) if form in branch.next), None)
            if key is None:
                return
            branch = branch.next[key]
            for id_ in branch.ids:
                yield place + 1, id_


class Vocabulary:
    """The names that can fill a phrase's slots in one edition.

    `units` has the printed forms of each counter's unit. `joiners` has the words for and, or and then.
    """

    def __init__(
        self,
        names: Mapping[ArgumentType, Iterable[Name]],
        units: Mapping[str, tuple[str, ...]],
        icons: Mapping[str, Run],
        joiners: Mapping[str, str],
        *,
        language: str,
    ) -> None:
        self.units, self.icons, self.joiners = units, icons, joiners
        self.language, self.english = language, language.startswith("en")
        self._given = names
        self._names: dict[ArgumentType, dict[str, Name]] = {}
        self._spellings: dict[object, Spellings] = {}
        self._irregular: dict[str, tuple[str, ...]] = {}
        for forms in units.values():
            keys = tuple(words[0].key for words in map(self.words, forms) if len(words) == 1)
            self._irregular |= {key: (key, *keys) for key in keys}

    def words(self, text: str, icons: Collection[str] = ()) -> list[Word]:
        return split_words(text, {*self.icons, *icons} if icons else self.icons, english=self.english)

    def forms(self, key: str) -> tuple[str, ...]:
        """Returns a word, and then the words that count as the same."""
        return self._irregular.get(key) or (english_forms(key) if self.english else (key,))

    def names(self, kind: ArgumentType) -> dict[str, Name]:
        kind = kind._replace(is_list=False)
        if kind not in self._names:
            self._names[kind] = {name.id: name for name in self._given.get(kind, ())}
        return self._names[kind]

    def spellings_of(self, kind: ArgumentType) -> Spellings:
        if kind not in self._spellings:
            self._spellings[kind] = Spellings(
                self, (pair for name in self.names(kind).values() for pair in _spellings(name))
            )
        return self._spellings[kind]

    def spellings_of_unit(self, forms: tuple[str, ...]) -> Spellings:
        if ("unit", forms) not in self._spellings:
            self._spellings["unit", forms] = Spellings(self, ((form, "") for form in forms))
        return self._spellings["unit", forms]


def _spellings(name: Name) -> Iterator[tuple[str, str]]:
    for spelling in filter(None, (name.run.text, name.short, name.plural, *name.others)):
        yield spelling, name.id
        if article := name.article or name.optional_article:
            yield f"{article} {spelling}", name.id
