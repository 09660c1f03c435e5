"""The cards that the preview shows. Each keeps its last good faces until it has new ones."""

import itertools
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from cardgen.markup.plain import to_plain
from cardgen.model.edition import ComposedCard
from cardgen.model.printed import Face, PrintedCard
from cardgen.model.prose import prose_in

_FEW_EDITS = 12
_SCREENFUL = 24
_LARGEST_PART = 512  # a save throws away the part that is under way
_revisions = itertools.count(1)


@dataclass(frozen=True)
class DeckEntry:
    """One card in the preview."""

    card: ComposedCard
    title: str
    words: str  # what a search looks in
    printed: tuple[PrintedCard, ...] = ()
    tried: bool = False  # whether it has been laid out since it last changed
    failed: bool = False


@dataclass(frozen=True, eq=False)
class PreviewDeck:
    """The cards in the preview at one moment. A change makes a new deck, with a new `revision`.

    `entries` also has the cards that only the booklet shows; `listed` are the ids of the others.
    """

    entries: Mapping[str, DeckEntry] = field(default_factory=dict)
    listed: Collection[str] = ()
    revision: int = field(default_factory=lambda: next(_revisions))

    def with_cards(self, cards: Iterable[ComposedCard], listed: Collection[str]) -> "PreviewDeck":
        """Returns a deck of these cards, with the faces that they have in this one."""
        entries = {}
        for card in cards:
            old = self.entries.get(card.id)
            if old and _content(old.card) == _content(card):
                entries[card.id] = replace(old, card=card)
            else:
                entries[card.id] = DeckEntry(
                    card, to_plain(card.title), _words(card), old.printed if old else ()
                )
        return PreviewDeck(entries, listed)

    def parts(self, in_view: Callable[[], Collection[str]]) -> Iterator[list[ComposedCard]]:
        """Yields the cards in the order of work: the few edited ones, those on the screen, then the rest."""
        waiting = {id_: entry.card for id_, entry in self.entries.items()}
        edited = [id_ for id_, entry in self.entries.items() if not entry.tried]
        if 0 < len(edited) <= _FEW_EDITS:
            yield [waiting.pop(id_) for id_ in edited]
        size = _SCREENFUL
        while waiting:
            seen = in_view()
            ids = [id_ for id_ in waiting if id_ in seen and len(waiting) > _SCREENFUL][:_LARGEST_PART]
            yield [waiting.pop(id_) for id_ in ids or list(waiting)[:size]]
            size = min(size * 4, _LARGEST_PART)

    def with_faces(self, cards: Iterable[ComposedCard], printed: Iterable[PrintedCard]) -> "PreviewDeck":
        """Returns the deck with new faces for `cards`. A card that is missing from `printed` has failed."""
        made = {id_: tuple(parts) for id_, parts in itertools.groupby(printed, lambda card: card.id)}
        changed = {}
        for card in cards:
            old = self.entries[card.id]
            new = replace(old, printed=made.get(card.id, old.printed), tried=True, failed=card.id not in made)
            if new != old:
                changed[card.id] = new
        return PreviewDeck({**self.entries, **changed}, self.listed) if changed else self

    def printed(self) -> list[PrintedCard]:
        return [card for entry in self.entries.values() for card in entry.printed]

    @cached_property
    def faces(self) -> dict[str, Face]:
        return {face.key: face for card in self.printed() for face in (card.front, card.back) if face}


def _content(card: ComposedCard | None) -> object:
    """Returns what a card says, without its place in the file, which moves when a line is added."""
    return card and (card.title, card.number, card.wording, card.fields, card.template, _content(card.back))


def _words(card: ComposedCard) -> str:
    texts = (card.wording, *prose_in(card.fields), *((card.back.title, card.back.text) if card.back else ()))
    return " ".join(filter(None, map(to_plain, texts)))
