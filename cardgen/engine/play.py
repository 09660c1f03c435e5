"""Playing cards and rules from a state, and the exact odds of doing so."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeVar

from cardgen.engine.context import RunContext, Step
from cardgen.engine.inputs import Inputs
from cardgen.engine.ruleset import Pending, Ruleset
from cardgen.engine.states import state_data

H = TypeVar("H", bound=Hashable)


@dataclass(frozen=True)
class Outcome:
    ruleset: Ruleset
    before: Any
    after: Any
    steps: Sequence[Step]

    @property
    def pending(self) -> Sequence[Pending]:
        return self.ruleset.engine.pending(self.after, self.ruleset)

    def rows(self) -> list[tuple[str, str, str]]:
        """Each row of the engine's view: its name, before and after."""
        before, after = (dict(self.ruleset.engine.view(s, self.ruleset)) for s in (self.before, self.after))
        return [(name, before.get(name, "—"), after.get(name, "—")) for name in before | after]

    def data(self) -> dict[str, Any]:
        return {
            "state": state_data(self.after),
            "pending": [owed._asdict() for owed in self.pending],
            "steps": [step._asdict() for step in self.steps],
        }


def play(context: RunContext, ids: Iterable[str], state: Any) -> Outcome:
    """Raises Refused or MissingInput. States are frozen, so a refusal changes nothing."""
    context.ruleset.engine.validate(state, context.ruleset)
    after = state
    for id_ in ids:
        after = context.run(id_, after)
    return Outcome(context.ruleset, state, after, context.steps)


class _NeedsDie(Exception):
    def __init__(self, sides: int) -> None:
        self.sides = sides


def odds(
    ruleset: Ruleset, attempt: Callable[[RunContext], H], choices: Mapping[str, Sequence[str]] | None = None
) -> dict[H, Fraction]:
    """The exact chance of each result, by running `attempt` on every sequence of rolls. It must end."""

    def no_more_dice(sides: int, purpose: str) -> int:
        raise _NeedsDie(sides)

    chances: dict[H, Fraction] = defaultdict(Fraction)
    waiting: list[tuple[tuple[int, ...], Fraction]] = [((), Fraction(1))]
    while waiting:
        dice, chance = waiting.pop()
        try:
            chances[attempt(RunContext(ruleset, Inputs(dice, choices, no_more_dice)))] += chance
        except _NeedsDie as die:
            waiting += [((*dice, face), chance / die.sides) for face in range(1, die.sides + 1)]
    return dict(chances)
