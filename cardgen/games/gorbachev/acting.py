"""What the verbs share: when one may act, and how it asks for what the abridged rules leave out."""

from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from typing import Any, TypeVar, cast

from cardgen.engine.context import RunContext
from cardgen.engine.spec import Refused
from cardgen.games.gorbachev.board import box_name, marker_name
from cardgen.games.gorbachev.state import State

V = TypeVar("V", bound=Callable[..., State])
DONE = "done"
# No rule of the game: a question needs a list of answers, and this is where the list ends.
MOST_EFFORTS = 20


def in_play(verb: V) -> V:
    """The verb is skipped once the run has ended the game, and refused while a Coup waits."""

    @wraps(verb)
    def guarded(state: State, context: RunContext, **arguments: Any) -> State:
        ruleset = context.ruleset
        if state.over:
            return state
        for marker in state.fallen(ruleset):
            where = box_name(marker, state.boxes[marker], ruleset)
            raise Refused(
                f"Settle the {ruleset.name('coup')} first: {marker_name(marker, ruleset)} is in {where}."
            )
        return verb(state, context, **arguments)

    return cast(V, guarded)


def pick(context: RunContext, key: str, question: str, ids: Iterable[str]) -> str:
    """One of some terms or rules, by its id or its printed name."""
    return pick_legal(context, key, question, dict.fromkeys(ids, ""))


def pick_legal(context: RunContext, key: str, question: str, variant_errors: Mapping[str, str]) -> str:
    """`objections` has every answer that a player might try, with the reason against it if there is one."""
    legal = {
        answer: context.ruleset.name(answer) for answer, objection in variant_errors.items() if not objection
    }
    barred = {answer: objection for answer, objection in variant_errors.items() if objection}
    return context.choose(key, question, legal, barred)


def pick_or_stop(
    context: RunContext, key: str, question: str, variant_errors: Mapping[str, str]
) -> str | None:
    answer = pick_legal(context, key, question, {**variant_errors, DONE: ""})
    return None if answer == DONE else answer


def refuse_if(objection: str) -> None:
    if objection:
        raise Refused(objection)


def ask_efforts(context: RunContext, key: str, source: str) -> int:
    question = f"How many {context.ruleset.name('effort')}s does {source} give?"
    return context.number(key, question, range(MOST_EFFORTS + 1))
