"""An open edit of one card or rule: the files as they were read, and what new values would make of them."""

import unicodedata
from collections.abc import Callable, Mapping
from pathlib import Path

from cardgen import files, limits
from cardgen.diagnostics import CardgenError
from cardgen.edit.counts import TypedCounts
from cardgen.edit.fields import Kind, fields_of, owners, splice_for, typed_in, writable_path
from cardgen.edit.source_file import LINE_END, CannotEdit, SourceFile, Splice
from cardgen.model.game import Card, Game, GameDefinition
from cardgen.model.tree import Text


def tidied(value: str) -> str:
    """Returns a typed value as it will be saved: with `\\n` for line ends, and no blanks at either end."""
    return LINE_END.sub("\n", value).strip()


class Edit:
    """The fields of one card or rule. `locked` gives the reason for each field that cannot be written.

    `place` is its index in `fields.owners`, and `encoding` the one that the user stated, if any.
    """

    def __init__(self, game: Game, definition: GameDefinition, kind: Kind, place: int, encoding: str) -> None:
        self.kind, self.place = kind, place
        owner = owners(definition, kind)[place]
        self.fields = {field.name: field for field in fields_of(owner, definition)}
        self._totals = _totals(definition)
        self.locked: dict[str, str] = {}
        self.files: dict[Path, SourceFile] = {}
        decks = (each for deck in game.definition.decks.values() for each in deck.include)
        stated = [encoding, *(getattr(each, "encoding", "") for each in (*game.definition.include, *decks))]
        for field in self.fields.values():
            try:
                path = writable_path(game, field.span)
                if path not in self.files:
                    self.files[path] = SourceFile.read(path, stated)
                splice_for(field, self.files[path], kind, "x")
            except CannotEdit as reason:
                self.locked[field.name] = str(reason)

    def changed(self, values: Mapping[str, str]) -> dict[str, str]:
        """Returns those of the values that differ from the files'. Raises CannotEdit."""
        changed = {}
        for name, typed in values.items():
            if name not in self.fields:
                raise CannotEdit(f"This {self.kind} has no `{name}` any more.")
            if (value := tidied(typed)) != tidied(self.fields[name].text):
                if name in self.locked:
                    raise CannotEdit(self.locked[name])
                if len(value) > limits.FIELD_CHARACTERS:
                    raise CannotEdit(f"`{name}` is longer than {limits.FIELD_CHARACTERS:,} characters.")
                changed[name] = value
        return changed

    def contents(self, values: Mapping[str, str]) -> dict[Path, bytes]:
        """Returns the new bytes of each file that these values change. Raises CannotEdit."""
        splices: dict[Path, list[Splice]] = {}
        for name, value in self.changed(values).items():
            path = Path(self.fields[name].span.file)
            splices.setdefault(path, []).append(
                splice_for(self.fields[name], self.files[path], self.kind, value)
            )
        return {path: self.files[path].spliced(own) for path, own in splices.items()}

    def checked_contents(
        self, values: Mapping[str, str], read: Callable[[], GameDefinition]
    ) -> dict[Path, bytes]:
        """Returns the same, once `read` has shown that each value would read back as it was typed."""
        contents, changed = self.contents(values), self.changed(values)
        try:
            with files.overriding(contents):
                definition = read()
        except CardgenError as error:
            raise CannotEdit(
                f"The file could not be read with this text: {error.diagnostics[0].message}"
            ) from None
        if (count := changed.get("count")) and not self._has_count(definition):
            raise CannotEdit(
                f"`{count[:40]}` is not a number of copies. "
                f"Write a whole number up to {limits.COPIES:,}, or nothing for one."
            )
        if _totals(definition) != self._totals:
            raise CannotEdit(
                "In this file, the text would add or remove a card or a rule. Edit the file itself."
            )
        texts = typed_in(owners(definition, self.kind)[self.place], TypedCounts(definition))
        for name, value in changed.items():
            if _normal(read_back := texts.get(name, Text())) != _normal(value):
                raise CannotEdit(
                    f"This file would give `{name}` back as “{read_back[:200]}”. Edit the file itself."
                )
        return contents

    def _has_count(self, definition: GameDefinition) -> bool:
        """Tells whether the card's count was read. A table drops a row with a bad one, and YAML the count."""
        if _totals(definition) != self._totals:
            return False
        card = owners(definition, self.kind)[self.place]
        return isinstance(card, Card) and (
            isinstance(card.count, Text) or (card.count is not None and card.count <= limits.COPIES)
        )


def _totals(definition: GameDefinition) -> tuple[int, int]:
    return len(owners(definition, "card")), len(owners(definition, "rule"))


def _normal(text: str) -> str:
    """Readers join accents to their letters, and drop blanks at the ends of lines."""
    return "\n".join(line.rstrip() for line in unicodedata.normalize("NFC", tidied(text)).split("\n"))
