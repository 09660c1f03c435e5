"""What an engine declares, and an edition bound to it with every argument and value typed."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar, get_type_hints

from cardgen import codes
from cardgen.diagnostics import Report, Span, suggest
from cardgen.engine.events import word_event
from cardgen.markup.plain import to_plain
from cardgen.model.binding import Binder, FieldSpec, Invalid
from cardgen.model.edition import ComposedClause, Edition
from cardgen.model.engine_results import Grid
from cardgen.model.tree import Map, Text, span_of
from cardgen.model.units import with_unit
from cardgen.model.verbs import Call, Sentence, all_calls

S = TypeVar("S")
T = TypeVar("T")
MANUAL = "manual"
_ARGUMENT_CODES = (codes.UNKNOWN_ARGUMENT, codes.MISSING_ARGUMENT, codes.BAD_ARGUMENT)

# `def age(state, context, *, who: Offices, sp: int) -> State`: the keywords are the clause's `with`.
Verb = Callable[..., Any]


class Refused(Exception):
    """An illegal move or an impossible state, with the reason in a player's words."""


@dataclass(frozen=True, eq=False)
class Value(Generic[T]):
    """An entry under `values:` that an engine reads, and the type that it must have."""

    name: str
    kind: Any


class Pending(NamedTuple):
    """Something that is still to happen: when, what, the path of the clause behind it, and to whom."""

    phase: str
    text: str
    clause: str = ""
    who: str = ""


@dataclass(frozen=True, kw_only=True, eq=False)
class Engine(Generic[S]):
    """A game's behaviour, and what it needs from the game's files."""

    state: type[S]  # a frozen dataclass, by whose annotations states are read
    verbs: Sequence[Verb]
    view: Callable[[S, "Ruleset"], Sequence[tuple[str, str]]]  # a state as rows of a unique name and a line
    validate: Callable[[S, "Ruleset"], None]  # raises Refused for an impossible state
    pending: Callable[[S, "Ruleset"], Sequence[Pending]] = lambda state, ruleset: ()
    terms: Mapping[str, Sequence[str]] = field(default_factory=dict)  # all ids of each kind that it knows
    values: Sequence[Value[Any]] = ()
    base_rules: Sequence[str] = ()
    changes: Mapping[Verb, Sequence[str]] = field(default_factory=dict)  # the base rules that a verb alters
    tables: Mapping[str, Callable[["Ruleset"], Grid]] = field(default_factory=dict)  # for `computed:`
    events: Path | None = None  # a YAML file with a phrase for each event that its verbs record
    run_script: Callable[..., Any] | None = None  # set by cardgen, for the verbs of the game's own files

    @cached_property
    def by_name(self) -> dict[str, Verb]:
        return {verb.__name__.rstrip("_"): verb for verb in self.verbs}


@cache
def parameters_of(verb: Verb) -> dict[str, FieldSpec]:
    """Returns the arguments that a verb takes from a clause's `with`."""
    kinds = get_type_hints(verb, include_extras=True)
    return {
        name.rstrip("_"): FieldSpec(name, kinds[name], parameter.default is parameter.empty)
        for name, parameter in inspect.signature(verb).parameters.items()
        if parameter.kind is parameter.KEYWORD_ONLY
    }


class Effect(NamedTuple):
    """A clause that is ready to run. `arguments` are keyed by the verb's parameters."""

    clause: ComposedClause
    verb: Verb
    arguments: Mapping[str, Any]


def _perform_calls(state: S, context: Any, *, calls: Sequence[Call]) -> S:
    """The verb of a clause that names several verbs, or one from the game's own files."""
    result: S = context.perform(calls, state)
    return result


class Ruleset:
    """An edition bound to an engine. Making one reports every disagreement. Only a valid one can play.

    `effects` has each clause by its path. Where a clause has several verbs, each of the engine's is there
    too, as `card.clause.verb`.
    """

    def __init__(self, edition: Edition, engine: Engine[Any], report: Report) -> None:
        self.edition, self.engine = edition, engine
        self.effects: dict[str, Effect] = {}
        self._values: dict[Value[Any], Any] = {}
        arguments = Binder(report, edition, _ARGUMENT_CODES, "argument")
        values = Binder(report, edition)
        for clause in edition.clauses:
            with suppress(Invalid):
                if clause.calls is not None:
                    self._bind_calls(clause, clause.calls, arguments)
                elif clause.verb != MANUAL:
                    self._bind(clause, arguments)
        for value in engine.values:
            with suppress(Invalid):
                self._values[value] = self._bound_value(value, values)
        self.is_valid = arguments.error_count == values.error_count == 0

    def _bind(self, clause: ComposedClause, binder: Binder) -> None:
        verb = self._verb(clause.verb, binder)
        arguments = binder.keywords(parameters_of(verb), clause.arguments, clause.verb)
        self.effects[clause.path] = Effect(clause, verb, arguments)

    def _bind_calls(self, clause: ComposedClause, calls: tuple[Call, ...], binder: Binder) -> None:
        if not calls:
            binder.error_count += 1  # reported while composing
            return
        own, given = self.edition.verbs, clause.arguments
        names = [Text(c.verb, span_of(c.verb, clause.span)) for c in all_calls(calls) if c.verb not in own]
        parameters = {name: parameters_of(self._verb(name, binder)) for name in names}
        known = [key for each in parameters.values() for key in each]
        known += [key for call in all_calls(calls) for key, _ in call.arguments]
        for key in (key for key in given if names and key not in known):
            message, hint = f"No verb of this clause takes `{key}`.", suggest(key, known) or "Remove it."
            binder.invalid(message, span_of(key, clause.span), hint, codes.UNKNOWN_ARGUMENT)
        for name, taken in parameters.items():
            part = Map(((key, node) for key, node in given.items() if key in taken), given.span)
            self._bind(replace(clause, name=f"{clause.name}.{name}", verb=name, arguments=part), binder)
        self.effects[clause.path] = Effect(clause, _perform_calls, {"calls": calls})

    def _verb(self, name: Text, binder: Binder) -> Verb:
        if verb := self.engine.by_name.get(name):
            return verb
        known = [*self.edition.verbs, *self.engine.by_name]
        alike = [each for each in known if not set(each.split("_")).isdisjoint(name.split("_"))] or known
        some = f"Some that it has: {', '.join(f'`{each}`' for each in alike[:6])}." if known else ""
        way_out = "`cardgen show --verbs` lists all. Declare a new one under `verbs:`, or write `do: manual`."
        hint = f"{suggest(name, known, some)} {way_out}".lstrip()
        raise binder.invalid(f"The game has no verb `{name}`.", name.span, hint, codes.UNKNOWN_VERB)

    def _bound_value(self, value: Value[Any], binder: Binder) -> Any:
        if value.name not in self.edition.values:
            message = f"The engine needs the value `{value.name}`, which the game lacks."
            hint = f"Add `{value.name}:` under `values:`."
            raise binder.invalid(message, self.edition.definition.engine.span, hint, codes.ENGINE_NEEDS)
        return binder.bind(value.kind, self.edition.values[value.name], value.name)

    def value(self, value: Value[T]) -> T:
        bound: T = self._values[value]
        return bound

    def clauses_with_verb(self, verb: Verb) -> list[Effect]:
        """Returns the edition's clauses that have this verb, cards first."""
        return [effect for effect in self.effects.values() if effect.verb is verb]

    def calls_at(self, path: str) -> tuple[Call, ...]:
        """Returns the calls of a clause, or of a sentence such as `levy.2`. An unknown path has none."""
        if effect := self.effects.get(path):
            return effect.clause.calls or ()
        return sentence.calls if (sentence := self._sentence(path)) else ()

    def span_at(self, path: str) -> Span:
        """Returns the place of a clause or sentence."""
        found = self.effects[path].clause if path in self.effects else self._sentence(path)
        return found.span if found else self.edition.game.span

    def _sentence(self, path: str) -> Sentence | None:
        id_, _, number = path.rpartition(".")
        sentences = owner.sentences if (owner := self.edition.by_id.get(id_)) else ()
        return next((each for place, each in enumerate(sentences, 1) if str(place) == number), None)

    def name(self, id_: str) -> str:
        """Returns how a term, card or rule is printed."""
        if term := self.edition.terms.get(id_):
            return term.name
        return (to_plain(owner.title) or id_) if (owner := self.edition.by_id.get(id_)) else id_

    def name_with_article(self, id_: str) -> str:
        """Returns a term's name after its article, if it has one."""
        term = self.edition.definition.terms.get(Text(id_))
        return f"{term.article if term else ''} {self.name(id_)}".lstrip()

    def amount(self, number: int, name: str) -> str:
        """Returns a number with its unit: `amount(3, "sp")` is `3 SP`, by the game's `units:`."""
        definition = self.edition.definition
        return with_unit(str(number), name, definition.units, definition.language)

    def listed(self, words: Iterable[str], last: str = "and") -> str:
        """Joins words as in `a, b and c`. `last` is the label `and` or `or`."""
        *others, final = [*words] or [""]
        return f"{', '.join(others)} {self.edition.labels[last]} {final}" if others else final

    def phrase(self, event: str, /, **values: object) -> str:
        """Returns the words for an event, or for a part of one."""
        return word_event(event, values, self.edition, self.engine.events)
