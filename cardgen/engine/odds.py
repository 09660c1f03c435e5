"""The chance of each result of a play: exact where the dice can fall in few enough ways, and else sampled."""

import json
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import Any, TypeVar

from cardgen import limits
from cardgen.engine.context import RunContext
from cardgen.engine.inputs import Inputs
from cardgen.engine.play import Outcome, play
from cardgen.engine.ruleset import Refused, Ruleset
from cardgen.engine.states import state_data
from cardgen.model.engine_results import Grid
from cardgen.model.grammar import localised_number
from cardgen.script.errors import Budget, OverBudget
from cardgen.stats.odds import percent

H = TypeVar("H", bound=Hashable)
Choices = Mapping[str, Sequence[str]]
_SAMPLES = 2_000
_FEWEST_SAMPLES = 10


class TooManyOutcomes(Refused):
    """The dice can fall in too many ways to try them all."""

    def __init__(self) -> None:
        super().__init__(f"The dice can fall in more ways than the limit of {limits.EXACT_OUTCOMES:,}.")


class _EveryRoll:
    """Gives each sequence of rolls in turn, as an odometer counts."""

    def __init__(self) -> None:
        self._faces: list[int] = []
        self._sides: list[int] = []

    def roll(self, sides: int, purpose: str = "") -> int:
        self._sides.append(sides)
        if len(self._sides) > len(self._faces):
            self._faces.append(1)
        # Tables are often uneven, so one long run of rolls does not prove that there are too many.
        if self.ways > limits.EXACT_OUTCOMES * 50:
            raise TooManyOutcomes
        return self._faces[len(self._sides) - 1]

    @property
    def ways(self) -> int:
        return prod(self._sides)

    def advance(self) -> bool:
        """Moves on to the next sequence. Returns False after the last."""
        while self._faces and self._faces[-1] == self._sides[len(self._faces) - 1]:
            self._faces.pop()
        if self._faces:
            self._faces[-1] += 1
        self._sides.clear()
        return bool(self._faces)


def odds(
    ruleset: Ruleset,
    attempt: Callable[[RunContext], H],
    choices: Choices | None = None,
    dice: Sequence[int] = (),
    budget: Budget | None = None,
) -> dict[H, Fraction]:
    """Returns the exact chance of each result, by running `attempt` on every sequence of rolls.

    Raises TooManyOutcomes.
    """
    chances: dict[H, Fraction] = defaultdict(Fraction)
    rolls, tried, steps = _EveryRoll(), Fraction(), budget.left if budget else 0
    for runs in range(1, limits.EXACT_OUTCOMES + 1):
        result = attempt(RunContext(ruleset, Inputs(dice, choices, rolls.roll, shuffler=rolls.roll), budget))
        chances[result] += Fraction(1, rolls.ways)
        tried += Fraction(1, rolls.ways)
        if not rolls.advance():
            return dict(chances)
        is_too_slow = budget and steps - budget.left > 2 * steps * tried
        if runs == 200 and (runs > 3 * limits.EXACT_OUTCOMES * tried or is_too_slow):
            break  # at this rate a limit would be passed
    raise TooManyOutcomes


@dataclass(frozen=True)
class PlayOdds:
    """The chance of each end of a play, which is an outcome or a reason for refusing it.

    If they were sampled, `runs` says from how many plays.
    """

    ruleset: Ruleset
    results: list[tuple[Fraction, Outcome | str]]
    runs: int = 0
    seed: int = 0

    def data(self) -> dict[str, Any]:
        rows = [
            {
                "chance": str(chance),
                **({"refused": end} if isinstance(end, str) else {"state": state_data(end.after)}),
            }
            for chance, end in self.results
        ]
        return {"odds": rows, **({"sampled": {"runs": self.runs, "seed": self.seed}} if self.runs else {})}

    def grid(self) -> Grid:
        """Returns a row for each way in which the engine's view of the state can differ from the others."""
        phrase = self.ruleset.phrase
        changes = [[] if isinstance(end, str) else self._changes(end) for _, end in self.results]
        played = [
            set(each)
            for each, (_, end) in zip(changes, self.results, strict=True)
            if not isinstance(end, str)
        ]
        certain = set.intersection(*played) if len(set(map(frozenset, played))) > 1 else set()
        chances: dict[str, Fraction] = defaultdict(Fraction)
        for lines, (chance, end) in zip(changes, self.results, strict=True):
            text = "; ".join([line for line in lines if line not in certain] or lines) or phrase("no_change")
            chances[phrase("refused", reason=end) if isinstance(end, str) else text] += chance
        runs = localised_number(self.ruleset.edition.definition.language, f"{self.runs:,}")
        head = phrase("sampled", runs=runs, seed=self.seed) if self.runs else phrase("chance")
        return Grid((phrase("result"), head), tuple((text, self._printed(c)) for text, c in chances.items()))

    def _changes(self, outcome: Outcome) -> list[str]:
        return [f"{name}: {after}" for name, _, after in outcome.changes()]

    def _printed(self, chance: Fraction) -> str:
        share = localised_number(
            self.ruleset.edition.definition.language, percent(chance).replace(".0%", "%")
        )
        return share if self.runs or chance == 1 else f"{chance} ({share})"


def odds_of_play(
    ruleset: Ruleset,
    ids: Iterable[str],
    state: Any,
    *,
    choices: Choices | None = None,
    dice: Sequence[int] = (),
    seed: int = 0,
    budget: Budget | None = None,
) -> PlayOdds:
    """Works out how a play can end. `dice` fixes the first rolls. Raises MissingInput or ScriptError."""
    ends: dict[str, Outcome | str] = {}
    ids, budget = list(ids), budget or Budget(limits.JOB_STEPS)

    def attempt(context: RunContext) -> str:
        try:
            end: Outcome | str = play(context, ids, state)
        except TooManyOutcomes:
            raise
        except Refused as refusal:
            end = str(refusal)
        key = end if isinstance(end, str) else json.dumps(state_data(end.after), sort_keys=True)
        context.budget.spend(len(key) // 16)
        ends.setdefault(key, end)
        return key

    exact_budget = Budget(budget.left // 2, budget)
    try:
        exact = odds(ruleset, attempt, choices, dice, exact_budget)
        return PlayOdds(ruleset, [(chance, ends[key]) for key, chance in exact.items()])
    except (TooManyOutcomes, OverBudget) as error:
        if isinstance(error, OverBudget) and exact_budget.left > 0:
            raise
    ends.clear()
    chance, counts = random.Random(seed), Counter[str]()

    def roll(sides: int, purpose: str = "") -> int:
        return chance.randint(1, sides)

    while counts.total() < (_SAMPLES if budget.left > limits.SCRIPT_STEPS else _FEWEST_SAMPLES):
        counts[attempt(RunContext(ruleset, Inputs(dice, choices, roll, shuffler=roll), budget))] += 1
    results = [(Fraction(count, counts.total()), ends[key]) for key, count in counts.most_common()]
    return PlayOdds(ruleset, results, counts.total(), seed)
