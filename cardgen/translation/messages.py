"""Collects every text of a game that a reader sees, each with the path that names it in a PO file."""

import dataclasses
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal

from cardgen import files
from cardgen.checks.editions import Editions
from cardgen.checks.engine import has_engine
from cardgen.compose.decks import Computed
from cardgen.compose.scope import Scope
from cardgen.compose.slot_syntax import SLOT
from cardgen.diagnostics import CardgenError, Span
from cardgen.engine.events import event_phrases
from cardgen.games import find_engine
from cardgen.model import shapes
from cardgen.model.edition import Edition
from cardgen.model.folder import layers
from cardgen.model.game import Card, Clause, Deck, Rule, Term
from cardgen.model.ids import title_from
from cardgen.model.tree import Map, Node, Seq, Text, texts_in
from cardgen.model.verbs import VerbDefinition, all_calls

Kind = Literal["prose", "data", "term", "unit", "script", "event", "word", "name", "state"]
# The keys that hold prose, in whichever part of the file format they stand.
_PROSE_KEYS = frozenset(
    [
        "title",
        "subtitle",
        "credits",
        "text",
        "short",
        "full",
        "ruling",
        "note",
        "summary",
        "steps",
        "head",
        "rows",
        "plural",
        "definition",
        "reminder",
    ]
)
_OTHER_SECTIONS = ("base_rules", "labels", "phrases", "terms", "decks", "box", "back", "variants", "examples")
_WALKED_ELSEWHERE = ("cards", "rules", "patches")
_UNPRINTED_FIELDS = ("colour", "color", "art", "image")
_NO_WORDS = re.compile(rf"{SLOT.pattern}|\[[\w:#-]+\]|<[^<>]*>|\bd[0-9]+\b")
_NAMES_A_THING = re.compile(
    r"none|true|false|#[0-9a-fA-F]{3,8}|\S+://\S+|[\w-]+:[\w:#-]+|[^\n]+\.(?:png|jpe?g|svg|webp|gif)"
)
SCRIPT_SENTENCE = re.compile(r'"((?=[^"\n]* )[^"\\\n]*[.?!])"')
_TEMPLATE_WORDS = re.compile(r"""\b_\(\s*(?:"([^"\\\n]+)"|'([^'\\\n]+)')\s*\)""")


@dataclass
class Message:
    """One text to translate.

    `places` are the game's texts that it stands for. A unit has a `plural`. An `optional` text is worded from
    its verbs' phrases unless it is translated. A `shared` one is cardgen's own, and may come translated.
    """

    path: str
    text: Text
    kind: Kind = "prose"
    places: list[Text] = field(default_factory=list)
    plural: str = ""
    optional: bool = False
    shared: bool = False


def messages_of(editions: Editions) -> list[Message]:
    """Returns the texts of every edition, in the order of the game."""
    collector = _Collector(editions)
    for chosen in dict.fromkeys([*editions.legal.sets, *editions.checked]):
        collector.add_scope(editions.scopes.of(chosen))
    collector.add_events()
    collector.add_template_words()
    return list(collector.messages.values())


def has_words(text: str) -> bool:
    return bool(re.search(r"[^\W\d_]", _NO_WORDS.sub("", text)))


class _Collector:
    """Walks editions, smallest first. A text is named by the first place where it is met."""

    def __init__(self, editions: Editions) -> None:
        self._editions, self._game = editions, editions.game
        self.messages: dict[str, Message] = {}
        self._seen: set[int] = set()
        self._repeated: dict[tuple[str, str], Message] = {}
        self._variant_of = {
            id(text): str(name)
            for name, variant in self._game.definition.variants.items()
            for patch in variant.patches
            for node in (patch.to, patch.with_)
            if node is not None
            for text in texts_in(node)
        }

    def add_scope(self, scope: Scope) -> None:
        self._scope, definition = scope, scope.definition
        runs_sentences = definition.state is not None or bool(definition.verbs)
        self._edition = self._editions.of(scope.chosen).edition if runs_sentences else None
        if not definition.title:
            self._add_made("title", title_from(self._game.id))
        for key in ("title", "subtitle", "credits"):
            self._add(key, getattr(definition, key))
        for id_, card in scope.cards.items():
            self._walk(f"cards.{id_}", card)
        for rule, _ in scope.numbered_rules:
            self._walk(f"rules.{rule.id}", rule)
        for key in _OTHER_SECTIONS:
            self._walk(key, getattr(definition, key), is_prose=key in ("base_rules", "labels"))
        for name, forms in definition.units.items():
            if forms:
                self._add(f"units.{name}", forms[0], "unit", plural=forms[-1])
        self._data("values", definition.values, is_field=False)
        for name in _names_in(Map(definition.states.items())):
            self._add_made(f"names.{name}", name, "name")
        if self._edition:
            self._add_verbs(self._edition)
            self._add_state(self._edition)

    def _walk(self, path: str, value: object, is_prose: bool = False) -> None:
        if isinstance(value, Text):
            if is_prose and value != "none":
                self._add(path, value)
        elif isinstance(value, dict) and not isinstance(value, Map):
            for key, item in value.items():
                self._walk(f"{path}.{key}", item, is_prose)
        elif isinstance(value, tuple) and not hasattr(value, "_fields"):
            for number, item in enumerate(value, 1):
                self._walk(f"{path}.{number}", item, is_prose)
        elif dataclasses.is_dataclass(value) and id(value) not in self._seen:
            self._seen.add(id(value))
            self._own_parts(path, value)
            for key in (each.name for each in dataclasses.fields(value)):
                if key not in _WALKED_ELSEWHERE:
                    inner = path if key == "clauses" else f"{path}.{key}"
                    self._walk(inner, getattr(value, key), key in _PROSE_KEYS)

    def _own_parts(self, path: str, value: object) -> None:
        """Adds the texts that are not plain prose under one of the usual keys."""
        if isinstance(value, Term):
            self._add(f"{path}.name", value.name, "term")
        elif isinstance(value, Clause) and not self._edition:
            self._data(f"{path}.with", value.with_, is_field=False)
        elif isinstance(value, Deck) and not value.title:
            self._add_made(f"{path}.title", title_from(path.rpartition(".")[2]))
        elif isinstance(value, Card):
            self._add(f"{path}.title", value.title, repeats="back" if path.endswith(".back") else "")
            if self._is_all_verbs(value):
                self._add(f"{path}.text", value.text, optional=True)
                self._add(f"{path}.short", value.short, optional=True)
            for key, node in value.fields.items():
                if key.lower() not in _UNPRINTED_FIELDS and key not in self._scope.translation_columns:
                    self._add_made(f"fields.{key}", key.replace("_", " "), "word")
                    own = node.own if isinstance(node, Computed) else node
                    self._data(f"{path}.{key}", own or Text(), is_field=True, repeats=key)

    def _is_all_verbs(self, card: Card) -> bool:
        composed = self._edition.by_id.get(f"cards.{card.id}") if self._edition else None
        sentences = composed.sentences if composed and "(" not in card.text + card.short else ()
        return bool(sentences) and all(sentence.calls for sentence in sentences)

    def _data(self, path: str, node: Node, *, is_field: bool, repeats: str = "") -> None:
        """Adds the words in a value. Except in a field, a lone word in small letters is an id."""
        if isinstance(node, Map | Seq):
            for key, item in node.items() if isinstance(node, Map) else enumerate(node, 1):
                self._data(f"{path}.{key}", item, is_field=is_field, repeats=repeats)
            return
        scope = self._scope
        is_id = (
            node in scope.terms
            or node in scope.definition.icons
            or (not is_field and re.fullmatch("[a-z0-9_]+", node))
        )
        if not is_id and not _NAMES_A_THING.fullmatch(node):
            self._add(path, node, "data", repeats=repeats)

    def _add_verbs(self, edition: Edition) -> None:
        """Adds the game's own verbs, and the standard ones that it uses."""
        owners: list[Card | Rule | object] = [*edition.cards, *edition.all_rules]
        calls = [c for owner in owners for each in getattr(owner, "sentences", ()) for c in each.calls]
        calls += [call for clause in edition.clauses for call in clause.calls or ()]
        used = {call.verb for call in all_calls(tuple(calls))}
        for name, verb in edition.verbs.items():
            if name in used or name in edition.definition.verbs:
                self._verb(f"verbs.{name}", verb.definition)

    def _verb(self, path: str, verb: VerbDefinition) -> None:
        own_files = set(map(str, self._game.files))
        for key in ("full", "short"):
            text = getattr(verb, key)
            self._add(f"{path}.{key}", text, shared=text.span.file not in own_files, always=True)
        if id(verb.does) not in self._seen:
            self._seen.add(id(verb.does))
            for number, match in enumerate(SCRIPT_SENTENCE.finditer(verb.does), 1):
                text = Text(match[1], verb.does.at(match.start(1)))
                message = Message(f"{path}.does.{number}", text, "script", [verb.does])
                message.shared = text.span.file not in own_files
                self._store(message)

    def _add_state(self, edition: Edition) -> None:
        """Adds the units and names that the state's ids stand in for, where the game declares none."""
        definition = edition.definition
        for name, unit in edition.counter_units.items():
            if not any(name == key or name.endswith(f"_{key}") for key in definition.units):
                self._add_made(f"units.{name}", unit[0], "unit", plural=unit[-1])
        taken = {*edition.terms, shapes.YOU}
        for id_ in _state_ids(edition.state) if edition.state else ():
            if id_ not in taken:
                self._add_made(f"state.{id_}", id_.replace("_", " "), "state")

    def add_events(self) -> None:
        definition = self._game.definition
        if not has_engine(definition):
            return
        engine = find_engine(definition.engine) if definition.engine else None
        own = event_phrases(engine.events) if engine and engine.events else {}
        for name, phrase in (event_phrases() | own).items():
            if has_words(phrase):
                text = Text(phrase, definition.engine.span if definition.engine else self._game.span, "")
                self._store(Message(f"events.{name}", text, "event", shared=name not in own))

    def add_template_words(self) -> None:
        """Adds each `_("...")` of the game's templates."""
        for layer in layers(self._game.folder):
            for path in files.matching(layer, "templates/**/*"):
                with suppress(CardgenError):
                    if path.suffix in (".html", ".svg", ".yaml"):
                        inside = files.resolve_in_folder(layer, path.relative_to(layer).as_posix(), None)
                        self._template_words(str(path), files.read_bytes(inside).decode(errors="replace"))

    def _template_words(self, file: str, source: str) -> None:
        for match in _TEMPLATE_WORDS.finditer(source):
            words, span = match[1] or match[2], Span(file, source.count("\n", 0, match.start()) + 1)
            self.messages.setdefault(
                f"templates.{words}", Message(f"templates.{words}", Text(words, span, ""), "word")
            )

    def _add_made(self, path: str, words: str, kind: Kind = "prose", plural: str = "") -> None:
        """Adds a text that cardgen makes from an id, and that stands nowhere in the files."""
        if has_words(words):
            self.messages.setdefault(
                path, Message(path, Text(words, self._game.span, ""), kind, plural=plural)
            )

    def _add(
        self,
        path: str,
        text: Text,
        kind: Kind = "prose",
        *,
        repeats: str = "",
        always: bool = False,
        plural: str = "",
        optional: bool = False,
        shared: bool = False,
    ) -> None:
        """Adds a text once. Equal texts with the same `repeats`, such as a field's name, are one message."""
        if id(text) in self._seen or not text:
            return
        self._seen.add(id(text))
        if not (always or optional or has_words(text)):
            return
        if repeats and (earlier := self._repeated.get((repeats, text))):
            earlier.places.append(text)
            return
        variant = self._variant_of.get(id(text))
        path = f"variants.{variant}.{path}" if variant else path
        message = Message(path, text, kind, [text], str(plural), optional, shared)
        self._repeated[repeats, text] = message
        self._store(message)

    def _store(self, message: Message) -> None:
        first, number = message.path, 1
        while message.path in self.messages:
            number += 1
            message.path = f"{first}~{number}"
        self.messages[message.path] = message


def _names_in(node: Node) -> Iterator[Text]:
    """Yields the `name` of each thing in a start state, by which worked examples call it."""
    if isinstance(node, Map) and isinstance(name := node.get("name"), Text):
        yield name
    for item in node.values() if isinstance(node, Map) else node if isinstance(node, Seq) else ():
        yield from _names_in(item)


def _state_ids(shape: shapes.Shape) -> Iterator[str]:
    """Yields the ids that a trace prints: those of the state's parts, members and choices."""
    if isinstance(shape, shapes.Record):
        fields: Mapping[str, shapes.Shape] = shape.fields
        for name, part in fields.items():
            yield from () if isinstance(part, shapes.Group) else (name,)
            yield from _state_ids(part)
    elif isinstance(shape, shapes.Group):
        yield from shape.facts
        yield from _state_ids(shape.member)
    elif isinstance(shape, shapes.Choice):
        yield from shape.options
