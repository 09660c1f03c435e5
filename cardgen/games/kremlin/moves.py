"""The few things that can happen to a politician, each with its line in the trace."""

from collections.abc import Iterable, Iterator

from cardgen.engine.context import RunContext
from cardgen.games.kremlin.state import Politician, State
from cardgen.games.kremlin.vocabulary import CANDIDATE, CHIEF, OFFICES, RETIREMENT_AGE, SIBERIA, WALL
from cardgen.model.binding import Natural


def holders(state: State, context: RunContext, offices: Iterable[str]) -> Iterator[Politician]:
    """Those whom a clause strikes. A vacant office is skipped."""
    for office in dict.fromkeys(offices):
        if not state.at(office):
            context.say(f"The office of {context.ruleset.name(office)} is vacant, so it is skipped.")
        yield from state.at(office)


def titled(man: Politician, context: RunContext) -> str:
    return f"{context.ruleset.name(man.at)} {man.name}" if man.is_seated else man.name


def add_stress(state: State, context: RunContext, name: str, sp: int) -> State:
    man = state[name]
    context.say(f"{titled(man, context)} ages {context.ruleset.amount(sp, 'sp')}, to {man.age + sp}.")
    return state.with_man(name, age=man.age + sp)


def seat(state: State, context: RunContext, name: str, at: str, how: str = "") -> State:
    post = f"a {context.ruleset.name(at)}" if at == CANDIDATE else context.ruleset.name(at)
    context.say(f"{name} becomes {post}{how}.")
    return state.with_man(name, at=at)


def send(state: State, context: RunContext, name: str, to: str, how: str = "goes") -> State:
    """Out of his seat. Declared IP is lost in Siberia and in the Wall, and kept elsewhere."""
    man = state[name]
    kept = {} if to in (SIBERIA, WALL) else man.declared
    influence = ""
    if man.declared and to != WALL:
        influence = f" and {'keeps' if kept else 'loses'} his declared IP"
    context.say(f"{name} {how} to {context.ruleset.name_with_article(to)}{influence}.")
    state = state.with_man(name, at=to, declared=kept, sanatorium=False, co_chief=None)
    if man.at == CHIEF and state.chiefs:
        context.say(f"{state.chiefs[0].name} is now the only {context.ruleset.name(CHIEF)}.")
        state = state.with_man(state.chiefs[0].name, co_chief=None)
    return state


def retire_as_usual(state: State, context: RunContext) -> State:
    return retire(state, context, age=context.ruleset.value(RETIREMENT_AGE))


def retire(state: State, context: RunContext, *, age: Natural) -> State:
    for man in state.at(*OFFICES):
        if man.age >= age:
            state = send(state, context, man.name, WALL, f"is {man.age} and retires")
    return state
