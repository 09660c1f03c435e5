"""One run: it executes clauses, and is a verb's only way to dice, choices and the trace."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from cardgen import limits
from cardgen.engine.inputs import Inputs, Question
from cardgen.engine.ruleset import Effect, Refused, Ruleset, Verb
from cardgen.markup.plain import to_plain

S = TypeVar("S")


class Step(NamedTuple):
    """One thing that happened, and the path of the clause behind it."""

    text: str
    clause: str


class RunContext:
    def __init__(self, ruleset: Ruleset, inputs: Inputs) -> None:
        self.ruleset, self._inputs = ruleset, inputs
        self.steps: list[Step] = []
        self.reached: set[str] = set()
        self.clause = ""  # the path of the clause being executed, for an obligation to remember
        self._stopped: list[bool] = []

    def run(self, id_: str, state: S) -> S:
        """Execute the clauses of a card or rule, in order."""
        if len(self._stopped) > limits.NESTING:
            raise Refused(f"{self.ruleset.name(id_)} sets itself off without end.")
        self._stopped.append(False)
        for clause in self.ruleset.edition.by_id[id_].clauses:
            if self._stopped[-1]:
                break
            with self.attribute_to(clause.path):
                if effect := self.ruleset.effects.get(clause.path):
                    state = effect.verb(state, self, **effect.arguments)
                else:
                    self.say(f"Left to the players: {to_plain(clause.full)}")
        self._stopped.pop()
        return state

    def stop(self) -> None:
        """Skip the remaining clauses of the card or rule that is running."""
        self._stopped[-1] = True

    @contextmanager
    def attribute_to(self, path: str) -> Iterator[None]:
        """Credit steps to another clause, as when an obligation falls due."""
        outer, self.clause = self.clause, path
        self.reached.add(path)
        try:
            yield
        finally:
            self.clause = outer

    def find_clause(self, verb: Verb) -> Effect | None:
        """The edition's first clause with this verb: a rule that holds whether or not it is played."""
        effect = next(iter(self.ruleset.clauses_with_verb(verb)), None)
        if effect:
            self.reached.add(effect.clause.path)
        return effect

    def clause_arguments(self, path: str) -> Mapping[str, Any]:
        """Those of the clause that queued an obligation."""
        if path not in self.ruleset.effects:
            raise Refused(f"The state owes something to the clause `{path}`, which this edition lacks.")
        return self.ruleset.effects[path].arguments

    def say(self, text: str) -> None:
        self.steps.append(Step(text[:1].upper() + text[1:], self.clause))

    def roll(self, sides: int, purpose: str) -> int:
        """`purpose` follows the word `for`. The verb says what was rolled."""
        return self._inputs.roll(sides, purpose)

    def choose(
        self,
        key: str,
        question: str,
        options: Iterable[str] | Mapping[str, str],
        barred: Mapping[str, str] | None = None,
    ) -> str:
        """One of `options`, which may map each answer to its label. `barred` says why others are illegal."""
        labelled = options if isinstance(options, Mapping) else {option: option for option in options}
        if not labelled:
            raise Refused(f"{question} There is no legal answer.")
        return self._inputs.answer(Question(key, question, labelled, barred or {}))

    def confirm(self, key: str, question: str) -> bool:
        return self.choose(key, question, ("yes", "no")) == "yes"

    def number(self, key: str, question: str, allowed: Iterable[int]) -> int:
        return int(self.choose(key, question, map(str, allowed)))
