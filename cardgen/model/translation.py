"""What a game carries once a translation is laid over it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from cardgen.model.tree import Text


class Translated(Text):
    """A text in a translated game. It prints as `printed`, and stands for `source`.

    Prose has the value of its translation. Data, such as a field or an argument, keeps the source's value,
    so that scripts and engines see the same in every language. `forms` are a word's further forms by name.
    """

    __slots__ = ("forms", "printed", "source")
    source: Text
    printed: Text
    forms: Mapping[str, str]


class Reworded(Text):
    """A card's text that is not translated as it stands, but worded anew from its verbs' phrases."""

    __slots__ = ()


def translated(source: Text, printed: Text, *, is_data: bool = False) -> Translated:
    value = source if is_data else printed
    text = Translated(value, value.span, value.raw)
    text.source, text.printed, text.forms = source, printed, {}
    return text


def source_of(text: Text) -> Text:
    return text.source if isinstance(text, Translated) else text


@dataclass(frozen=True, kw_only=True, eq=False)
class Translation:
    """The parts of a translation that are not in the game's definition.

    `words` are those of templates and the names of fields, and `events` the phrases of the trace.
    `state_names` are for the ids under `state:` that are no terms, and `names` for words in start states.
    `source_edition` gives the untranslated edition of some variants, whose sentences the engine runs.
    """

    language: str
    words: Mapping[str, str] = field(default_factory=dict)
    events: Mapping[str, str] = field(default_factory=dict)
    state_names: Mapping[str, Translated] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)
    source_edition: Callable[[frozenset[str]], Any]  # gives an Edition, whose module imports this one

    def with_names(self, text: str) -> str:
        """Returns a line of a worked example with the state's names, which are ids too, translated."""
        pattern = "|".join(map(re.escape, sorted(self.names, key=len, reverse=True)))
        return re.sub(rf"\b(?:{pattern})\b", lambda name: self.names[name[0]], text) if pattern else text
