"""What verbs share in putting questions and telling results."""

from collections.abc import Iterable, Mapping

from cardgen.engine.context import RunContext
from cardgen.engine.spec import Refused, Verb
from cardgen.games.twilight_struggle.state import State


def listed(names: Iterable[str], last: str = "and") -> str:
    *others, final = [*names] or ["none"]
    return f"{', '.join(others)} {last} {final}" if others else final


def with_sign(modifier: int) -> str:
    return f"{modifier:+}".replace("-", "−") if modifier else "0"


def faces_text(faces: range) -> str:
    return f"{faces[0]}–{faces[-1]}" if len(faces) > 1 else str(faces[0])


def choose_named(
    context: RunContext, key: str, question: str, ids: Iterable[str], barred: Mapping[str, str] | None = None
) -> str:
    """One of some terms or cards, by its id or its printed name. `barred` says why some will not do."""
    barred = barred or {}
    return context.choose(
        key, question, {i: context.ruleset.name(i) for i in ids if i not in barred}, barred=barred
    )


def run_rule_with(state: State, context: RunContext, *verbs: Verb) -> State:
    """Run the rule that has one of these verbs, in the form that this edition gives it."""
    for verb in verbs:
        if effects := context.ruleset.clauses_with_verb(verb):
            return context.run(effects[0].clause.owner, state)
    raise Refused(f"This edition has no rule that does `{verbs[0].__name__}`.")
