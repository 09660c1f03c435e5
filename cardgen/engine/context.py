"""Runs cards and rules, and is a verb's only way to dice, choices and the trace."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from cardgen import limits
from cardgen.engine import timing
from cardgen.engine.inputs import Inputs, Question
from cardgen.engine.ruleset import Effect, Refused, Ruleset, Verb
from cardgen.markup.plain import to_plain
from cardgen.model.verbs import Call
from cardgen.script.errors import Budget

S = TypeVar("S")
# In a frame's memo: whether the last verb took effect, which "If you do" asks; whether its condition was
# met, which "Otherwise" asks. Each is None if only the players know.
DONE, MET = "done", "met"


class Step(NamedTuple):
    """One line of the trace, and the path of the clause or sentence behind it."""

    text: str
    clause: str


@dataclass
class Frame:
    """What belongs to the card or rule that is running."""

    owner: str
    you: str | None = None  # who it acts for, if not `player`
    player: str | None = None  # whose turn it was when it began
    memo: dict[str, Any] = field(default_factory=dict)  # what its scripts pass from sentence to sentence
    stopped: bool = False


class RunContext:
    """One play of some cards and rules."""

    def __init__(self, ruleset: Ruleset, inputs: Inputs, budget: Budget | None = None) -> None:
        self.ruleset, self.inputs, self.budget = ruleset, inputs, Budget(parent=budget)
        self.steps: list[Step] = []
        self.reached: set[str] = set()
        self.clause = ""  # the path of the clause or sentence that is running
        self.frames: list[Frame] = []
        self.state: Any = None  # the latest one that the run has seen, to show before a question
        self.scripts: Any = None  # what the scripts of this play share, once one has run

    def run(self, id_: str, state: S, you: str | None = None) -> S:
        """Runs the sentences and then the clauses of a card or rule."""
        owner = self.ruleset.edition.by_id[id_]
        with self.in_frame(id_, you) as frame:
            for number, sentence in enumerate(owner.sentences, 1):
                with self.attribute_to(f"{id_}.{number}"):
                    state = state if frame.stopped else self._sentence(sentence.text, sentence.calls, state)
            for clause in owner.clauses:
                if frame.stopped:
                    break
                with self.attribute_to(clause.path):
                    if (effect := self.ruleset.effects.get(clause.path)) and clause.calls is None:
                        state = self.apply(effect, state)
                    else:
                        state = self._sentence(to_plain(clause.full), clause.calls or (), state)
        return state

    def _sentence(self, text: str, calls: Sequence[Call], state: S) -> S:
        verbs = [self.ruleset.edition.verbs.get(call.verb) for call in calls]
        if all(verb and not verb.definition.does for verb in verbs):
            self.leave_to_players(text)
            return state
        if any(verbs):  # an engine in Python tells its own steps
            self.say(text)
        return self.perform(calls, state)

    def leave_to_players(self, text: str) -> None:
        self.event("left_to_players", text=text)
        self.frames[-1].memo.update({DONE: None, MET: None})

    def perform(self, calls: Iterable[Call], state: S) -> S:
        """Makes some calls of the running clause or sentence."""
        for call in calls:
            if self.frames[-1].stopped:
                break
            self.state = state
            if call.verb in self.ruleset.edition.verbs and self.ruleset.engine.run_script:
                state = self.ruleset.engine.run_script(call, state, self)
            else:
                with self.attribute_to(f"{self.clause}.{call.verb}"):
                    state = self.apply(self.ruleset.effects[self.clause], state)
        return state

    def apply(self, effect: Effect, state: S) -> S:
        """Runs one of the engine's own verbs, and then whatever waits for the phase that it leads to."""
        self.state = state
        self.budget.spend(100)
        after: S = effect.verb(state, self, **effect.arguments)
        phase = getattr(after, "phase", None)
        return self.reach(phase, after) if phase and phase != getattr(state, "phase", None) else after

    def reach(self, moment: str, state: S) -> S:
        """Runs the effects that wait for a moment, and those that act at it from a pile."""
        self.budget.spend(len(timing.owed_in(state)) // 8)
        state, due = timing.take_due(state, moment)
        for owed in due:
            effect, name = timing.effect_of(owed, self.ruleset), timing.moment_name(moment, self.ruleset)
            with (
                self.in_frame(timing.owner_of(owed.clause), owed.who or None),
                self.attribute_to(owed.clause),
            ):
                if owed.who in ("", moment):
                    self.event("due", moment=name, effect=effect.text)
                else:
                    self.event("due_for", moment=name, who=self.ruleset.name(owed.who), effect=effect.text)
                state = self.perform(effect, state)
        for lasting in timing.lasting_at(moment, state, self.ruleset, self.budget):
            with self.in_frame(lasting.card, lasting.who or None), self.attribute_to(lasting.clause):
                self.event("lasting", card=self.ruleset.name(lasting.card), text=lasting.text)
                assert self.ruleset.engine.run_script
                state = self.ruleset.engine.run_script(lasting.call, state, self, is_due=True)
        return state

    @contextmanager
    def in_frame(self, owner: str, you: str | None) -> Iterator[Frame]:
        if len(self.frames) > limits.VERB_NESTING:
            raise Refused(f"{self.ruleset.name(owner)} sets itself off without end.")
        self.budget.spend(10)
        self.frames.append(Frame(owner, you))
        try:
            yield self.frames[-1]
        finally:
            self.frames.pop()

    def stop(self) -> None:
        """Skips the rest of the card or rule that is running."""
        self.frames[-1].stopped = True

    @contextmanager
    def attribute_to(self, path: str) -> Iterator[None]:
        """Credits the block's steps to another clause, as when something that it queued falls due."""
        outer, self.clause = self.clause, path
        self.reached.add(path)
        try:
            yield
        finally:
            self.clause = outer

    def find_clause(self, verb: Verb) -> Effect | None:
        """Returns the edition's first clause with this verb: a rule that holds without being played."""
        effect = next(iter(self.ruleset.clauses_with_verb(verb)), None)
        if effect:
            self.reached.add(effect.clause.path)
        return effect

    def clause_arguments(self, path: str) -> Mapping[str, Any]:
        """Returns the bound arguments of the clause at `path`."""
        if path not in self.ruleset.effects:
            raise Refused(f"The state owes something to the clause `{path}`, which this edition lacks.")
        return self.ruleset.effects[path].arguments

    def event(self, event: str, /, **values: object) -> None:
        """Adds an event to the trace, in the words of its phrase."""
        self.say(self.ruleset.phrase(event, **values))

    def say(self, text: str) -> None:
        """Adds a finished line to the trace."""
        self.budget.spend(1 + len(text) // 16)
        self.steps.append(Step(text[:1].upper() + text[1:], self.clause))

    def roll(self, sides: int, purpose: str) -> int:
        """Rolls one die. `purpose` follows the word "for" in messages. The verb records the result."""
        return self.inputs.roll(sides, purpose)

    def choose(
        self,
        key: str,
        question: str,
        options: Iterable[str] | Mapping[str, str],
        barred: Mapping[str, str] | None = None,
    ) -> str:
        """Returns one of `options`, which may map answers to labels. `barred` says why others won't do."""
        labelled = options if isinstance(options, Mapping) else {option: option for option in options}
        if not labelled:
            raise Refused(f"{question} There is no legal answer.")
        return self.inputs.answer(Question(key, question, labelled, barred or {}))

    def confirm(self, key: str, question: str) -> bool:
        return self.choose(key, question, ("yes", "no")) == "yes"

    def number(self, key: str, question: str, allowed: Iterable[int]) -> int:
        return int(self.choose(key, question, map(str, allowed)))
