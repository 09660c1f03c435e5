"""What an engine declares, and an edition bound to it with every argument and value typed."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, Generic, NamedTuple, TypeVar, get_type_hints

from cardgen import codes
from cardgen.diagnostics import Report, suggest
from cardgen.markup.plain import to_plain
from cardgen.model.binding import Binder, FieldSpec, Invalid
from cardgen.model.edition import ComposedClause, Edition
from cardgen.model.engine_results import Grid
from cardgen.model.units import with_unit

_ARGUMENT_CODES = (codes.UNKNOWN_ARGUMENT, codes.MISSING_ARGUMENT, codes.BAD_ARGUMENT)
S = TypeVar("S")
T = TypeVar("T")
MANUAL = "manual"

# `def age(state, turn, *, who: Offices, sp: int) -> State`: the keywords are the clause's `with`.
Verb = Callable[..., Any]


class Refused(Exception):
    """An illegal move or an impossible state, with the reason in a player's words."""


@dataclass(frozen=True, eq=False)
class Value(Generic[T]):
    """An entry under `values:` that an engine reads, and the type that it must have."""

    name: str
    kind: Any


class Pending(NamedTuple):
    """What a later phase owes. `clause` is the path of the clause behind it."""

    phase: str
    text: str
    clause: str = ""
    who: str = ""


@dataclass(frozen=True, kw_only=True, eq=False)
class Engine(Generic[S]):
    """`state` is a frozen dataclass, which states in YAML are bound to.

    `view` describes a state as rows of a unique name and a line. `validate` raises Refused.
    `terms` lists, for each kind that the engine knows in full, its ids.
    `changes` gives the base rules that a verb alters, which the rule that uses it must declare.
    `tables` are those that a rule may print as `computed`.
    """

    state: type[S]
    verbs: Sequence[Verb]
    view: Callable[[S, "Ruleset"], Sequence[tuple[str, str]]]
    validate: Callable[[S, "Ruleset"], None]
    pending: Callable[[S, "Ruleset"], Sequence[Pending]] = lambda state, ruleset: ()
    terms: Mapping[str, Sequence[str]] = field(default_factory=dict)
    values: Sequence[Value[Any]] = ()
    base_rules: Sequence[str] = ()
    changes: Mapping[Verb, Sequence[str]] = field(default_factory=dict)
    tables: Mapping[str, Callable[["Ruleset"], Grid]] = field(default_factory=dict)

    @cached_property
    def by_name(self) -> dict[str, Verb]:
        return {verb.__name__.rstrip("_"): verb for verb in self.verbs}


@cache
def parameters_of(verb: Verb) -> dict[str, FieldSpec]:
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


class Ruleset:
    """Binding reports every disagreement. Only a `sound` ruleset can be played."""

    def __init__(self, edition: Edition, engine: Engine[Any], report: Report) -> None:
        self.edition, self.engine = edition, engine
        self.effects: dict[str, Effect] = {}
        self._values: dict[Value[Any], Any] = {}
        arguments = Binder(report, edition, _ARGUMENT_CODES, "argument")
        values = Binder(report, edition)
        for clause in edition.clauses:
            if clause.verb != MANUAL:
                with suppress(Invalid):
                    self.effects[clause.path] = self._effect(clause, arguments)
        for value in engine.values:
            with suppress(Invalid):
                self._values[value] = self._bound(value, values)
        self.is_valid = arguments.faults == values.faults == 0

    def _effect(self, clause: ComposedClause, binder: Binder) -> Effect:
        if not (verb := self.engine.by_name.get(clause.verb)):
            hint = suggest(clause.verb, self.engine.by_name) or "Write `do: manual` to leave it to players."
            message = f"The engine has no verb `{clause.verb}`."
            raise binder.invalid(message, clause.verb.span, hint, codes.UNKNOWN_VERB)
        return Effect(clause, verb, binder.keywords(parameters_of(verb), clause.arguments, clause.verb))

    def _bound(self, value: Value[Any], binder: Binder) -> Any:
        if value.name not in self.edition.values:
            message = f"The engine needs the value `{value.name}`, which the game lacks."
            hint = f"Add `{value.name}:` under `values:`."
            raise binder.invalid(message, self.edition.definition.engine.span, hint, codes.ENGINE_NEEDS)
        return binder.bind(value.kind, self.edition.values[value.name], value.name)

    def value(self, value: Value[T]) -> T:
        bound: T = self._values[value]
        return bound

    def clauses_with_verb(self, verb: Verb) -> list[Effect]:
        """The edition's clauses with this verb, cards first."""
        return [effect for effect in self.effects.values() if effect.verb is verb]

    def name(self, id_: str) -> str:
        """How a term, card or rule is printed."""
        if term := self.edition.terms.get(id_):
            return term.name
        return to_plain(owner.title) if (owner := self.edition.by_id.get(id_)) else id_

    def name_with_article(self, id_: str) -> str:
        """A term's name after its article, if it has one."""
        term = self.edition.definition.terms.get(id_)  # type: ignore[call-overload]
        return f"{term.article if term else ''} {self.name(id_)}".lstrip()

    def amount(self, number: int, name: str) -> str:
        """`amount(3, "sp")` is `3 SP`, by the game's `units:`."""
        return with_unit(str(number), name, self.edition.definition.units)
