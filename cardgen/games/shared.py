"""What the bundled engines share: rules that only stand in an edition, questions, and numbers as text."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from inspect import Parameter, Signature
from typing import Any

from cardgen.engine.ruleset import Effect
from cardgen.engine.spec import Refused, Ruleset, RunContext, Verb


def standing_rule(name: str, meaning: str, /, is_told: bool = False, **argument_types: Any) -> Verb:
    """Declares a verb that changes nothing itself, but states a rule for other verbs to follow.

    They read its arguments with `clause_arguments`. If it `is_told`, running its own clause records
    the event of its name, with its arguments as the slots.
    """

    def verb(state: Any, context: RunContext, **arguments: Any) -> Any:
        if is_told:
            context.event(name, **arguments)
        return state

    verb.__name__, verb.__doc__, verb.__annotations__ = name, meaning, argument_types
    keywords = [Parameter(argument, Parameter.KEYWORD_ONLY) for argument in argument_types]
    verb.__signature__ = Signature(keywords)  # type: ignore[attr-defined]
    return verb


@contextmanager
def clause_arguments(context: RunContext, verb: Verb) -> Iterator[Mapping[str, Any]]:
    """Gives the arguments of the edition's clause with this verb, and credits the block's steps to it."""
    if not (effect := context.find_clause(verb)):
        raise Refused(f"This play needs a clause with `do: {verb.__name__}`, which the edition lacks.")
    with context.attribute_to(effect.clause.path):
        yield effect.arguments


def clauses_named(ruleset: Ruleset, verb: str) -> list[Effect]:
    """Returns the edition's clauses with `do: verb`, for a module that the verbs themselves import."""
    return ruleset.clauses_with_verb(ruleset.engine.by_name[verb])


def choose_named(
    context: RunContext, key: str, question: str, ids: Iterable[str], barred: Mapping[str, str] | None = None
) -> str:
    """Asks for one of some terms, cards or rules, by id or printed name. `barred` says why some won't do."""
    barred = barred or {}
    options = {id_: context.ruleset.name(id_) for id_ in ids if id_ not in barred}
    return context.choose(key, question, options, barred)


def with_sign(modifier: int) -> str:
    """Writes a modifier as `+1`, `0` or `−1`."""
    return f"{modifier:+}".replace("-", "−") if modifier else "0"


def faces_text(faces: range) -> str:
    """Writes some faces of a die as `4–6`, or `6`."""
    return f"{faces[0]}–{faces[-1]}" if len(faces) > 1 else str(faces[0])
