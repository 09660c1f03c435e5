"""Composes an edition's verbs: the types of their arguments, their phrases, and the names that fill them."""

import keyword
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import get_args

from cardgen import codes
from cardgen.compose.interpolate import Interpolator
from cardgen.compose.slot_syntax import slots_in
from cardgen.compose.slots import LookupContext
from cardgen.diagnostics import suggest
from cardgen.model import shapes
from cardgen.model.edition import NO_PROSE
from cardgen.model.prose import BROKEN, Prose, Run, joined
from cardgen.model.translation import Translated
from cardgen.model.tree import Text
from cardgen.model.units import unit_of
from cardgen.model.verbs import ArgumentKind, ArgumentType, ComposedVerb, VerbDefinition
from cardgen.phrases.phrase import SUFFIXES, argument_path, argument_run, icons_in, plain_text
from cardgen.phrases.vocabulary import Name, Vocabulary
from cardgen.phrases.words import singular

_BUILT_IN_TYPES = tuple(kind for kind in get_args(ArgumentKind) if kind not in ("term", "member"))
_NAMED_KINDS = ("counter", "pile", "card", "rule", "moment", "term", "member")
_PHASE = "phase"


def vocabulary_of(interpolator: Interpolator, state: shapes.Record | None) -> Vocabulary:
    """Returns the names that this edition's sentences can use."""
    scope, definition = interpolator.scope, interpolator.scope.definition
    fields = shapes.your_fields(state) if state else {}
    terms = {
        str(id_): Name(
            str(id_),
            Run("term", str(t.name), str(id_)),
            t.short,
            t.plural,
            t.article,
            forms=dict(t.forms.items()),
        )
        for id_, t in scope.terms.items()
    }

    def named(id_: str) -> Name:
        name = scope.scopes.game.state_name(id_)
        forms = name.forms if isinstance(name, Translated) else {}
        return terms.get(id_) or Name(id_, Run("text", str(name)), forms=forms)

    counters = [name for name, shape in fields.items() if isinstance(shape, shapes.Number)]
    units = {
        name: tuple(unit_of(name, definition.units)) or _implied_unit(named(name))
        for name in (*counters, "cards")
    }
    names: dict[ArgumentType, Iterator[Name] | list[Name]] = {
        ArgumentType("counter"): [_counter(named(name), units[name]) for name in counters],
        ArgumentType("pile"): [
            named(name)._replace(others=(name, f"{name} pile"))
            for name in fields
            if shapes.is_pile(fields[name])
        ],
        ArgumentType("moment"): [
            _moment(named(id_), id_ in terms and scope.terms[id_].kind == _PHASE)
            for id_ in _moments(interpolator, state)
        ],
        ArgumentType("card"): _owners(interpolator, "card"),
        ArgumentType("rule"): _owners(interpolator, "rule"),
        ArgumentType("term"): list(terms.values()),
    }
    for kind in {str(term.kind) for term in scope.terms.values() if term.kind}:
        names[ArgumentType("term", kind)] = [
            (_moment(terms[id_], True) if kind == _PHASE else terms[id_])
            for id_, term in scope.terms.items()
            if term.kind == kind
        ]
    for name, group in (shapes.groups_of(state) if state else {}).items():
        names[ArgumentType("member", name)] = list(map(named, group.facts))
    context, labels = LookupContext(scope), interpolator.labels
    forms = dict.fromkeys(form for unit in (*units.values(), *definition.units.values()) for form in unit)
    icons = icons_in(
        [run for f in forms if not f[:1].isalnum() for run in interpolator.fill(Text(f), context).runs]
    )
    joiners = {word: labels.get(word, word).casefold() for word in ("and", "or", "then")}
    return Vocabulary(names, units, icons, joiners, language=definition.language)


def _implied_unit(name: Name) -> tuple[str, ...]:
    """Returns the unit of a counter that `units:` lacks: `coins` is a coin or coins, and `gold` is gold."""
    return (name.run.text, name.plural) if name.plural else (singular(name.run.text), name.run.text)


def _counter(name: Name, unit: tuple[str, ...]) -> Name:
    return Name(name.id, Run("text", unit[-1]), others=(*unit, name.id, name.run.text, name.short))


def _moment(name: Name, is_phase: bool) -> Name:
    """Lets a phase have "the" before it, where its term gives no article."""
    return name._replace(optional_article="the") if is_phase else name


def _moments(interpolator: Interpolator, state: shapes.Record | None) -> list[str]:
    phases = [str(id_) for id_, term in interpolator.scope.terms.items() if term.kind == _PHASE]
    choices = (s for s in (state.fields.values() if state else ()) if isinstance(s, shapes.Choice))
    return list(
        dict.fromkeys([*phases, *(o for choice in choices if not choice.group for o in choice.options)])
    )


def _owners(interpolator: Interpolator, kind: str) -> Iterator[Name]:
    scope = interpolator.scope
    for id_, card in scope.cards.items() if kind == "card" else ():
        title = plain_text(interpolator.fill(card.title, LookupContext(scope, card))) or id_
        yield Name(id_, Run("card", title, id_), others=(f"card {card.number}",) if card.number else ())
    for id_, rule in scope.rules.items() if kind == "rule" else ():
        title, number = (
            plain_text(interpolator.fill(rule.title, LookupContext(scope, rule))),
            scope.number(rule),
        )
        key = f"rules.{id_}" if id_ in scope.cards else id_
        yield Name(key, Run("rule", title or number or id_, scope.anchor(rule)), others=(number,))


class VerbComposer:
    """Reads `verbs:` beside the standard verbs, and reports what is wrong with their types and phrases."""

    def __init__(
        self, interpolator: Interpolator, state: shapes.Record | None, vocabulary: Vocabulary
    ) -> None:
        self._interpolator, self._report, self._scope = interpolator, interpolator.report, interpolator.scope
        self._state, self._vocabulary = state, vocabulary
        groups = shapes.groups_of(state) if state else {}
        self._built_in = {kind: ArgumentType(kind) for kind in _BUILT_IN_TYPES} | {
            "dice": ArgumentType("die"),
            "int": ArgumentType("number"),
        }
        self._types = {
            **self._built_in,
            **{str(t.kind): ArgumentType("term", str(t.kind)) for t in self._scope.terms.values() if t.kind},
            **{word: ArgumentType("member", name) for name in groups for word in (singular(name), name)},
            "number": ArgumentType("number"),
            "effect": ArgumentType("effect"),
        }
        self.failed: set[str] = set()

    def verbs(self) -> dict[str, ComposedVerb]:
        own, standard = self._scope.definition.verbs, self._scope.scopes.game.standard_verbs
        verbs = {}
        for name in {**own, **standard}:
            definition, is_standard = own.get(name), name not in own
            if definition is None or (name in standard and _rewords(definition, standard[name])):
                definition = _reworded(standard[name], definition)
            errors = self._report.count()
            is_builtin = name in standard and definition.takes is standard[name].takes
            takes = self._takes(definition, self._built_in if is_builtin else self._types)
            if self._has_needs(definition, is_builtin) and (
                not is_builtin or all(map(self._can_be_filled, takes.values()))
            ):
                verbs[str(name)] = self._verb(name, definition, takes, is_standard or is_builtin)
            if self._report.count() > errors and self._has_errors(verbs.get(name)):
                self.failed.add(str(name))
                verbs.pop(name, None)
        return verbs

    def _has_errors(self, verb: ComposedVerb | None) -> bool:
        if verb is None or len(verb.takes) < len(verb.definition.takes):
            return True
        return not verb.full or any(BROKEN in phrase.facts for phrase in (verb.full, verb.short, *verb.also))

    def _has_needs(self, definition: VerbDefinition, is_standard: bool) -> bool:
        fields = {**self._state.fields, **shapes.your_fields(self._state)} if self._state else {}
        # A `hand` that is only a number has no cards to draw into.
        known = [name for name, shape in fields.items() if isinstance(shape, shapes.ListOf | shapes.Group)]
        missing = [name for name in definition.needs if name not in known]
        for name in missing * (not is_standard):
            hint = suggest(name, known, "Declare it under `state:`.")
            self._report.error(codes.BAD_VALUE, f"The state has no pile or group `{name}`.", name.span, hint)
        return not missing

    def _can_be_filled(self, type_: ArgumentType) -> bool:
        type_ = type_._replace(kind="counter") if type_.kind == "amount" else type_
        return type_.kind not in _NAMED_KINDS or bool(self._vocabulary.names(type_))

    def _takes(
        self, definition: VerbDefinition, known: Mapping[str, ArgumentType]
    ) -> dict[str, ArgumentType]:
        takes = {}
        for name, typed in definition.takes.items():
            word = typed if isinstance(typed, Text) else Text(f"list of {' '.join(typed)}", name.span)
            item = word.removeprefix("list of ")
            if not name.isidentifier() or keyword.iskeyword(name) or not name[0].islower():
                hint = "Use a name that starts with a small letter, and is no word of the script language."
                self._report.error(codes.BAD_ID, f"An argument cannot be called `{name}`.", name.span, hint)
            elif type_ := known.get(item) or known.get(singular(item)):
                takes[str(name)] = type_._replace(is_list=item != word)
            else:
                hint_ = suggest(item, known, f"Choose from: {', '.join(known)}, or a `list of` one of them.")
                self._report.error(codes.BAD_VALUE, f"There is no type `{item}`.", word.span, hint_)
        return takes

    def _verb(
        self, name: Text, definition: VerbDefinition, takes: dict[str, ArgumentType], is_standard: bool
    ) -> ComposedVerb:
        if not definition.full:
            hint = "Give it `full:`, with a slot for each argument."
            self._report.error(codes.MISSING_WORDING, f"The verb `{name}` has no phrase.", name.span, hint)
        full, short, *also = (
            self._phrase(name, text, definition, text is definition.short)
            for text in (definition.full, definition.short, *definition.also)
        )
        return ComposedVerb(
            name=name,
            takes=takes,
            full=full,
            short=short,
            also=tuple(also),
            definition=definition,
            is_standard=is_standard,
        )

    def _phrase(self, verb: str, text: Text, definition: VerbDefinition, short: bool) -> Prose:
        """Fills a phrase's other slots, and keeps those of its arguments."""
        if not text:
            return NO_PROSE
        parts, position, errors = [], 0, self._report.count()
        for slot in slots_in(text):
            name, *suffixes = slot.path.split(".")
            if name in definition.takes:
                parts += [self._filled(text, position, slot.start, short), Prose((argument_run(slot.path),))]
                position = slot.end
                for suffix in (
                    suffix for suffix in suffixes if suffix not in (*SUFFIXES, *self._scope.form_names)
                ):
                    span = text.at(slot.start, slot.end - slot.start)
                    self._report.error(
                        codes.UNKNOWN_SLOT, f"`{name}` has no `{suffix}`.", span, suggest(suffix, SUFFIXES)
                    )
        prose = joined([*parts, self._filled(text, position, len(text), short)], None)
        printed = {path[0] for path in map(argument_path, prose.runs) if path}
        for name in (name for name in definition.takes if name not in printed):
            message = f"This phrase of `{verb}` leaves out its argument `{name}`."
            self._report.error(codes.UNPRINTED_ARGUMENT, message, text.span, f"Print it with `${name}`.")
        has_words = any(run.text.strip(" .*") for run in prose.runs if not argument_path(run))
        if (
            not has_words
            and definition.takes
            and all(kind.endswith("effect") for kind in map("".join, definition.takes.values()))
        ):
            message = f"This phrase of `{verb}` is only an effect, so it would match any sentence."
            self._report.error(codes.BAD_VALUE, message, text.span, "Give it a word of its own.")
        facts = prose.facts | ({BROKEN} if self._report.count() > errors and self._report.failed() else set())
        return replace(prose, span=text.span, facts=facts)

    def _filled(self, text: Text, start: int, end: int, short: bool) -> Prose:
        part = Text(text[start:end], text.at(start), "" if text.raw == "" else None)
        if all(character.isalpha() or character in " .,:;+−" for character in part):
            return Prose((Run("markup", str(part)),) if part else ())
        return self._interpolator.fill(part, LookupContext(self._scope), short=short)


def _rewords(own: VerbDefinition, standard: VerbDefinition) -> bool:
    """Tells whether an entry only gives a standard verb other phrases."""
    slots = {
        slot.path.partition(".")[0] for text in (own.full, own.short, *own.also) for slot in slots_in(text)
    }
    return not own.takes and not own.does and (not standard.takes or not slots.isdisjoint(standard.takes))


def _reworded(standard: VerbDefinition, own: VerbDefinition | None) -> VerbDefinition:
    """A new full phrase replaces all the standard ones, so that none is left in another language."""
    if own is None:
        return standard
    if own.full:
        return replace(standard, full=own.full, short=own.short, also=own.also)
    return replace(standard, short=own.short or standard.short, also=(*standard.also, *own.also))
