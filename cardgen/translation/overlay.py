"""Lays a language over a game, before its slots are filled."""

from collections.abc import Sequence
from dataclasses import replace

from cardgen import codes
from cardgen.checks.editions import Editions
from cardgen.diagnostics import Diagnostic, Report, Span, failure, make_diagnostic, suggest
from cardgen.model.binding import Binder
from cardgen.model.game import Game, GameDefinition
from cardgen.model.translation import Reworded, Translated, Translation, translated
from cardgen.model.tree import Map, Node, Seq, Text
from cardgen.model.verbs import VerbDefinition
from cardgen.translation.catalogue import Catalogue, languages_of, unfinished
from cardgen.translation.facts import fact_diagnostics
from cardgen.translation.messages import Message

_TERM_KEYS = ("article", "plural", "short")


def translated_game(
    game: Game, source: Editions, language: str, messages: Sequence[Message]
) -> tuple[Game, list[Diagnostic]]:
    """Returns the game in another language, and what is wrong with the translation. Raises CardgenError.

    `game` is as it was read, and `source` are its editions.
    """
    catalogue = Catalogue(source, language, messages)
    if language not in (known := languages_of(game)):
        hint = f"Start one with `cardgen translate --to {language}`."
        message = f"This game has no translation into `{language}`."
        raise failure(
            codes.MISSING_FILE, message, Span(str(catalogue.own.path)), suggest(language, known), hint
        )
    overlay = _Overlay(source.game, catalogue)
    tree = overlay.tree(game.definition.source)
    translation = Translation(
        language=language,
        words=overlay.words,
        events=overlay.events,
        names=overlay.names,
        state_names=overlay.state_names,
        source_edition=lambda chosen: source.of(chosen).edition,
    )
    game = replace(
        game,
        definition=Binder(Report()).bind(GameDefinition, tree, game.files[0].name),
        standard_verbs={name: overlay.verb(verb) for name, verb in game.standard_verbs.items()},
        translation=translation,
    )
    return game, [*catalogue.diagnostics, *overlay.diagnostics]


class _Overlay:
    """The nodes that take the place of a game's texts, by the identity of those texts."""

    def __init__(self, game: Game, catalogue: Catalogue) -> None:
        self.words: dict[str, str] = {}
        self.events: dict[str, str] = {}
        self.names: dict[str, str] = {}
        self.state_names: dict[str, Translated] = {}
        self.diagnostics: list[Diagnostic] = []
        self._nodes: dict[int, Node] = {}
        self._terms: dict[int, Map] = {}
        self._added: dict[tuple[str, ...], Node] = {("language",): Text(catalogue.language, game.span, "")}
        found = [(message, catalogue.find(message)) for message in catalogue.messages]
        named = (text for m, each in found if m.kind in ("term", "unit", "state") for text in each.texts)
        forms = {name for text in named for name in _with_forms(text)[1]}
        for message, each in found:
            if each.status == "done":
                differences = list(fact_diagnostics(message, each.texts[0], game, forms))
                self.diagnostics += differences
                # Prose with a wrong slot can still be filled, and says more there. A script would fail.
                if not differences or message.kind not in ("event", "script"):
                    self._take(message, each.texts)
                continue
            if message.optional:
                self._nodes |= {id(text): Reworded(text, text.span, text.raw) for text in message.places}
            if not message.optional or each.status == "stale":
                self.diagnostics.append(unfinished(message, each, catalogue.own.path, catalogue.language))

    def tree(self, source: Map) -> Map:
        tree = self._rewritten(source)
        for path, node in self._added.items():
            tree = _with_entry(tree, path, node)
        assert isinstance(tree, Map)
        return tree

    def verb(self, verb: VerbDefinition) -> VerbDefinition:
        full, short, does = (self._nodes.get(id(text), text) for text in (verb.full, verb.short, verb.does))
        assert isinstance(full, Text) and isinstance(short, Text) and isinstance(does, Text)
        return replace(verb, full=full, short=short, does=does)

    def _take(self, message: Message, texts: Sequence[Text]) -> None:
        text, path = texts[0], tuple(message.path.split("."))
        node: Node
        if message.kind == "word":
            self.words[str(message.text)] = str(text)
        elif message.kind == "name":
            self.names[str(message.text)] = str(text)
        elif message.kind == "event":
            self.events[path[1]] = str(text)
        elif message.kind == "script":
            [script] = message.places
            old = self._nodes.get(id(script), script)
            new = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", " ").replace("\r", " ")
            self._nodes[id(script)] = Text(str(old).replace(f'"{message.text}"', f'"{new}"'), script.span, "")
        elif message.kind == "term":
            node = self._term(message, text)
            self._terms |= {id(place): node for place in message.places}
            self._nodes |= {id(place): node["name"] for place in message.places}
        elif message.kind == "state":
            self.state_names[path[1]] = self._word_with_forms(message, text)
        elif message.kind == "unit":
            node = Seq((self._word_with_forms(message, form) for form in texts), text.span)
            self._nodes |= {id(place): node for place in message.places}
            self._added |= {} if message.places else {path: node}
        else:
            for place in message.places:
                self._nodes[id(place)] = translated(place, text, is_data=message.kind == "data")
            self._added |= {} if message.places else {path: text}

    def _term(self, message: Message, text: Text) -> Map:
        """Returns the keys of a term that its name's translation gives."""
        name, forms = self._checked_forms(text)
        keys = {key: forms.pop(key) for key in _TERM_KEYS if key in forms}
        return Map(
            [("name", translated(message.text, name)), *keys.items(), ("forms", Map(forms.items()))],
            text.span,
        )

    def _word_with_forms(self, message: Message, text: Text) -> Translated:
        word, forms = self._checked_forms(text)
        form = translated(message.text, word)
        form.forms = forms
        return form

    def _checked_forms(self, text: Text) -> tuple[Text, dict[str, Text]]:
        first, forms = _with_forms(text)
        if not first or not all(name.isidentifier() and words for name, words in forms.items()):
            hint = "Write the name first, and then each form as in `| dative: dem Hafenmeister`."
            span = text.at(0, len(text))
            self.diagnostics.append(
                make_diagnostic("error", codes.BAD_VALUE, "These forms cannot be read.", span, hint)
            )
            return text, {}
        return first, forms

    def _rewritten(self, node: Node) -> Node:
        if isinstance(node, Text):
            return self._nodes.get(id(node), node)
        if isinstance(node, Seq):
            if node and isinstance(unit := self._nodes.get(id(node[0])), Seq):
                return unit
            items = list(map(self._rewritten, node))
            return node if all(a is b for a, b in zip(items, node, strict=True)) else Seq(items, node.span)
        entries = {key: self._rewritten(item) for key, item in node.items()}
        if term := self._terms.get(id(node.get("name"))):
            # The source's article and the s of its plural belong to its language.
            kept = {key: item for key, item in entries.items() if key not in ("article", "forms", "not")}
            entries = {"plural": term["name"], **kept, **term}
        is_same = not term and all(entries[key] is item for key, item in node.items())
        return node if is_same else Map(entries.items(), node.span)


def _with_forms(text: Text) -> tuple[Text, dict[str, Text]]:
    """Parts `Hafenmeister | dative: dem Hafenmeister` into the word and its further forms."""
    first, *rest = text.split("|")
    pairs = (part.partition(":") for part in rest)
    forms = {name.strip(): Text(words.strip(), text.span, "") for name, _, words in pairs}
    return Text(first.strip(), text.span, ""), {
        Text(name, text.span, ""): words for name, words in forms.items()
    }


def _with_entry(tree: Node | None, path: tuple[str, ...], node: Node) -> Node:
    if not path:
        return node
    entries = tree if isinstance(tree, Map) else Map(span=node.span)
    inner = _with_entry(entries.get(path[0]), path[1:], node)
    return Map([*entries.items(), (Text(path[0], node.span, ""), inner)], entries.span)
