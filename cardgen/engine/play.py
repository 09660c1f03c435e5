"""Plays cards and rules from a state."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from cardgen.engine import timing
from cardgen.engine.context import RunContext, Step
from cardgen.engine.ruleset import Pending, Ruleset
from cardgen.engine.states import state_data


@dataclass(frozen=True)
class Outcome:
    """A finished play: the states before and after, and the trace."""

    ruleset: Ruleset
    before: Any
    after: Any
    steps: Sequence[Step]

    @property
    def pending(self) -> Sequence[Pending]:
        return timing.pending(self.after, self.ruleset)

    def rows(self) -> list[tuple[str, str, str]]:
        """Returns each row of the engine's view: its name, before and after."""
        before, after = (dict(self.ruleset.engine.view(s, self.ruleset)) for s in (self.before, self.after))
        return [(name, before.get(name, "—"), after.get(name, "—")) for name in before | after]

    def changes(self) -> list[tuple[str, str, str]]:
        return [row for row in self.rows() if row[1] != row[2]]

    def data(self) -> dict[str, Any]:
        return {
            "state": state_data(self.after),
            "pending": [owed._asdict() for owed in self.pending],
            "steps": [step._asdict() for step in self.steps],
        }


def validate(state: Any, ruleset: Ruleset) -> None:
    """Raises Refused if a state is impossible."""
    ruleset.engine.validate(state, ruleset)
    for owed in timing.owed_in(state):
        if owed.until:
            timing.effect_of(owed, ruleset)


def play(context: RunContext, ids: Iterable[str], state: Any) -> Outcome:
    """Runs cards and rules in order. Raises Refused, MissingInput or ScriptError."""
    validate(state, context.ruleset)
    after = state
    for id_ in ids:
        after = context.run(id_, after)
    if context.scripts:  # an engine's own verbs keep its state possible, but a script may not
        validate(after, context.ruleset)
    return Outcome(context.ruleset, state, after, context.steps)
