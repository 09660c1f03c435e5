"""Finds the texts of a card or rule that can be edited, and where each of them stands."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from cardgen import files
from cardgen.diagnostics import Span
from cardgen.edit import text_splices, yaml_splices
from cardgen.edit.counts import TypedCounts
from cardgen.edit.source_file import CannotEdit, SourceFile, Splice
from cardgen.model.game import Card, Game, GameDefinition, Rule, all_rules
from cardgen.model.tree import Seq, Text

Kind = Literal["card", "rule"]
_YAML = (".yaml", ".yml", ".json")
_TABLES = (".csv", ".tsv")
_RULEBOOKS = (".md", ".markdown", ".txt")
_ALWAYS_OFFERED = {"card": ("title", "text", "short", "count"), "rule": ("title", "text", "summary")}


class Field(NamedTuple):
    """One text of a card or rule. A text that is not typed yet is empty, and has no place of its own.

    For such a text in a table, `like` is another card that has it: its place, and that text's.
    """

    name: str
    text: Text
    owner: Span
    like: tuple[Span, Span] | None = None

    @property
    def span(self) -> Span:
        return self.text.span if self.text.span.file else self.owner


def owners(definition: GameDefinition, kind: Kind) -> Sequence[Card | Rule]:
    """Returns the cards, or the rules in reading order. An edit never changes an entry's place in this."""
    return definition.cards if kind == "card" else list(all_rules(definition.rules))


def texts_of(owner: Card | Rule) -> dict[str, Text]:
    """Returns the texts that are typed in a card or rule, by the name that the editor shows."""
    keys = (
        ("title", "text", "short")
        if isinstance(owner, Card)
        else ("title", "text", "summary", "note", "ruling")
    )
    texts = {key: getattr(owner, key) for key in keys}
    for name, clause in owner.clauses.items():
        texts |= {f"{name}: full": clause.full, f"{name}: short": clause.short}
    if isinstance(owner, Rule):
        texts |= {f"step {number}": step for number, step in enumerate(owner.steps, 1)}
    else:
        for key, node in owner.fields.items():
            items = (
                {f"{key} {n}": item for n, item in enumerate(node, 1)}
                if isinstance(node, Seq)
                else {key: node}
            )
            texts |= {str(name): item for name, item in items.items() if isinstance(item, Text)}
    return {name: text for name, text in texts.items() if text.span.file}


def typed_in(owner: Card | Rule, counts: TypedCounts) -> dict[str, Text]:
    """Returns its texts, and a card's count."""
    count = counts.of(owner) if isinstance(owner, Card) else Text()
    return texts_of(owner) | ({"count": count} if count.span.file else {})


def fields_of(owner: Card | Rule, definition: GameDefinition) -> list[Field]:
    """Returns the texts that it has, and blank ones for those that it could have."""
    kind: Kind = "card" if isinstance(owner, Card) else "rule"
    counts = TypedCounts(definition)
    texts, suffix = typed_in(owner, counts), Path(owner.span.file).suffix.lower()
    blanks: dict[str, tuple[Span, Span] | None] = dict.fromkeys(
        _ALWAYS_OFFERED[kind] if suffix in _YAML else ()
    )
    if isinstance(owner, Card):
        alike = (
            each for each in definition.cards if (each.span.file, each.deck) == (owner.span.file, owner.deck)
        )
        for other in alike:
            own = {"title": other.title, "text": other.text, "short": other.short, **other.fields}
            for name, text in (*own.items(), ("count", counts.of(other))):
                if isinstance(text, Text) and text.span.file == owner.span.file and not blanks.get(name):
                    blanks[str(name)] = (other.span, text.span)
        blanks = {name: like for name, like in blanks.items() if name not in owner.fields}
    order = dict.fromkeys(
        [*(name for name in _ALWAYS_OFFERED[kind] if name in texts | blanks), *texts, *blanks]
    )
    return [Field(name, texts.get(name, Text()), owner.span, blanks.get(name)) for name in order]


def writable_path(game: Game, span: Span) -> Path:
    """Returns the file of a place. Raises CannotEdit unless it is a text source in the game's own folder."""
    path, folder = Path(span.file), Path(game.folder).resolve()
    where = f"`{path.name}`, " + (span.position if span.sheet else f"line {span.line}")
    if path.resolve().is_relative_to(files.BUNDLED_GAMES.resolve()):
        kit = path.resolve().relative_to(files.BUNDLED_GAMES.resolve()).parts[0]
        raise CannotEdit(
            f"This is in a bundled kit ({where}). For a copy to edit, run `cardgen new mine --from {kit}`."
        )
    if not span.file or not path.resolve().is_relative_to(folder):
        raise CannotEdit(f"This is outside the game's own folder ({where}). Edit it there, or patch it.")
    if not {path.suffix.lower(), path.resolve().suffix.lower()} <= {*_YAML, *_TABLES, *_RULEBOOKS}:
        raise CannotEdit(f"cardgen does not write such files. Edit {where}, and save it.")
    return path


def splice_for(field: Field, file: SourceFile, kind: Kind, value: str) -> Splice:
    """Returns the splice that gives a field this value. Raises CannotEdit."""
    suffix, is_typed = file.path.suffix.lower(), bool(field.text.span.file)
    if field.text.raw == "" and field.text:
        raise CannotEdit(
            f"This is worked out from other values. Edit `{file.path.name}`, line {field.span.line}."
        )
    if suffix in _YAML:
        if is_typed:
            return yaml_splices.set_value(file, field.span, value)
        return yaml_splices.add_key(file, field.owner, field.name, value)
    if is_typed and kind == "card" and suffix in (*_TABLES, ".txt"):
        return text_splices.set_cell(file, field.text, value)
    if is_typed and kind == "rule":
        return text_splices.set_passage(file, field.text, value)
    if field.like and suffix in _TABLES:
        return text_splices.fill_cell(file, field.owner, *field.like, value)
    raise CannotEdit(f"Edit this in `{file.path.name}`, at line {field.span.line}.")
