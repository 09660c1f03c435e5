"""The attributes that a card has in a script."""

from functools import cached_property
from typing import Any

from cardgen.markup.plain import plain_data, to_plain
from cardgen.model.edition import ComposedCard, ComposedRule, Edition
from cardgen.model.ids import make_id
from cardgen.model.prose import Data, Prose, untranslated
from cardgen.script.values import field_value, typed_value

_OWN = ("id", "title", "number", "count", "deck")


class CardFields:
    """Gives each card every field that any card has, named as an id is: `Hit Points` is `hit_points`.

    A card that leaves a field blank has 0 if the others hold numbers there, and else an empty text.
    """

    def __init__(self, edition: Edition) -> None:
        self._cards = edition.cards
        self._blanks: dict[str, int | str] = {}

    @cached_property
    def _keys(self) -> dict[str, list[str]]:
        keys: dict[str, list[str]] = {}
        for key in dict.fromkeys(key for card in self._cards for key in card.fields):
            for name in {key, make_id(key)}:
                keys.setdefault(name, []).append(key)
        return keys

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset((*_OWN, *self._keys))

    def value(self, owner: ComposedCard | ComposedRule, name: str) -> Any:
        value = self._typed(owner, name)
        if value not in (None, ""):
            return value
        if name not in self._blanks:
            others = [self._typed(card, name) for card in self._cards]
            self._blanks[name] = 0 if any(type(each) in (int, float) for each in others) else ""
        return self._blanks[name]

    def _typed(self, owner: ComposedCard | ComposedRule, name: str) -> Any:
        fields = owner.fields if isinstance(owner, ComposedCard) else {}
        if key := next((key for key in self._keys.get(name, ()) if key in fields), None):
            return typed_value(field_data(fields[key]))
        if name == "title":
            return to_plain(owner.title)
        own = getattr(owner, name, None) if name in _OWN else None
        return field_value(own) if name == "number" and own else str(own) if isinstance(own, str) else own


def field_data(data: Data) -> object:
    """Returns a field as plain text. Where a slot printed an amount or a term, it is the number or the id."""
    data = untranslated(data)
    if isinstance(data, Prose) and [run.kind for run in data.runs] == ["amount"]:
        return data.typed.split()[0].replace("−", "-")
    if isinstance(data, Prose) and [run.kind for run in data.runs] == ["term"]:
        return data.runs[0].target
    return plain_data(data)
