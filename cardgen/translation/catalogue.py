"""Finds each message's translation into one language: in a table's columns, PO files or cardgen's own."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from cardgen import codes, files
from cardgen.checks.editions import Editions
from cardgen.compose.decks import field_name
from cardgen.diagnostics import Diagnostic, Hint, Span, failure, make_diagnostic, suggest
from cardgen.model.folder import layers
from cardgen.model.game import Card, Game
from cardgen.model.labels import LOCALE_FOLDER
from cardgen.model.tree import Text
from cardgen.translation.messages import Message
from cardgen.translation.po_file import PoFile, Status

LANGUAGE = re.compile(r"[a-z]{2,3}(?:[-_][A-Za-z0-9]{2,8}){0,3}")


class Found(NamedTuple):
    """What there is for one message. `texts` are its translation, or its plural forms, if it is done."""

    status: Status
    texts: Sequence[Text] = ()
    span: Span | None = None


def languages_of(game: Game) -> list[str]:
    """Returns the languages into which a game has a translation."""
    names = {path.stem for path in files.matching(game.folder, "locale/*.po")}
    return sorted(filter(LANGUAGE.fullmatch, {*names, *map(str, game.definition.translated_columns)}))


class Catalogue:
    """One game's translations into one language. Making one raises CardgenError if a file is damaged."""

    def __init__(self, editions: Editions, language: str, messages: Sequence[Message]) -> None:
        if not LANGUAGE.fullmatch(language):
            hint = "Give a code such as `de` or `pt-BR`."
            raise failure(codes.BAD_VALUE, f"`{language}` is not the code of a language.", None, hint)
        self.language = language
        self.own, *self._inherited = (
            PoFile(layer, f"locale/{language}.po") for layer in layers(editions.game.folder)
        )
        self.bundled = PoFile(LOCALE_FOLDER, f"{re.split('[-_]', language)[0]}.po")
        names = (name for file in (self.own, *self._inherited) for name in file.added_names())
        self.messages = list({message.path: message for message in (*messages, *names)}.values())
        self._paths = frozenset(message.path for message in self.messages)
        self.diagnostics: list[Diagnostic] = []
        self._cells = dict(self._translated_cells(editions))

    def find(self, message: Message) -> Found:
        """Returns the first finished translation, or else what the nearest file has."""
        if cell := next((self._cells[id(text)] for text in message.places if id(text) in self._cells), None):
            return Found("done", [cell], cell.span)
        best = Found("missing")
        for file in (self.own, *self._inherited, *[self.bundled] * message.shared):
            status, entry = file.match(message, self._paths)
            if entry and status == "done":
                return Found(status, file.texts(entry), file.span(entry))
            if entry and best.span is None and file is not self.bundled:
                best = Found(status, (), file.span(entry))
            if status == "stale":
                break
        return best

    def needs_entry(self, message: Message) -> bool:
        """Tells whether the game's own PO file should have an entry for a message."""
        own = self.own.match(message, self._paths)
        if own.status != "missing" or (message.shared and not self._inherited):
            return True
        return not message.optional and self.find(message).status != "done"

    def counts(self) -> Counter[Status]:
        found = ((message, self.find(message).status) for message in self.messages)
        return Counter(status for message, status in found if not (message.optional and status == "missing"))

    def _translated_cells(self, editions: Editions) -> Iterator[tuple[int, Text]]:
        """Yields the identity of each text that a column translates, and that column's cell."""
        definition = editions.game.definition
        cards = [*definition.cards, *(card for deck in definition.decks.values() for card in deck.cards)]
        for key, column in definition.translated_columns.get(Text(self.language), {}).items():
            if not any(field_name(card, column) for card in cards):
                hint = suggest(
                    column, {name for card in cards for name in card.fields}, "Name a column's heading."
                )
                message = f"No card has a column `{column}`."
                self.diagnostics.append(
                    make_diagnostic("error", codes.UNKNOWN_KEY, message, column.span, hint)
                )
            for card in cards:
                source, cell = _part(card, key), _part(card, column)
                if source and cell:
                    yield id(source), cell


def unfinished(message: Message, found: Found, path: Path, language: str) -> Diagnostic:
    """Returns the warning for a message that has no finished translation."""
    words = " ".join(message.text.split())
    words = words if len(words) <= 60 else f"{words[:59]}…"
    source = None if message.shared else message.text.span
    there = Hint("The source is here.", source) if found.span and source else None
    if found.status == "stale":
        text = (
            f"The translation of `{message.path}` is out of date, fuzzy or unfinished, so the source prints."
        )
        hint = f"Run `cardgen translate --to {language}`, mend the entry, and remove its `fuzzy` mark."
        return make_diagnostic("warning", codes.STALE_TRANSLATION, text, found.span, there, hint)
    text = f"`{message.path}` has no translation, so the source is printed: “{words}”"
    hint = (
        "Fill in its `msgstr`."
        if found.span
        else f"Run `cardgen translate --to {language}` to add its entry."
    )
    return make_diagnostic(
        "warning", codes.UNTRANSLATED, text, found.span or source or Span(str(path)), there, hint
    )


def _part(card: Card, key: str) -> Text | None:
    node = (
        getattr(card, key)
        if key in ("title", "text", "short")
        else card.fields.get(field_name(card, key) or "")
    )
    return node if isinstance(node, Text) else None
