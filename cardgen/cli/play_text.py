"""Shows a play at the terminal: its questions as they come, its result, and its odds."""

from collections.abc import Iterable, Sequence
from typing import Any

import typer

from cardgen.cli.terminal import printable
from cardgen.engine.context import RunContext, Step
from cardgen.engine.inputs import Inputs, Question
from cardgen.engine.odds import PlayOdds
from cardgen.engine.play import Outcome
from cardgen.engine.timing import moment_name

_MOST_ROWS = 60  # past this many, as with a large map, only the rows that change are shown


class Questioner:
    """Asks the players a question, after showing them the state, the dice and the steps so far."""

    context: RunContext

    def __init__(self, start: Any) -> None:
        self._start, self._steps_shown = start, 0

    def ask(self, question: Question) -> str:
        options = list(question.options)
        # Where the answers are numbers themselves, a menu's numbers would mislead.
        is_numeric = any(o.lstrip("+-").isdigit() and question.options[o] == o for o in options)
        by_number = {} if is_numeric else dict(enumerate(options, 1))
        menu = [f"  {number}. {question.options[option]}" for number, option in by_number.items()]
        lines = [*self._so_far(), "", question.text, *(menu or [f"  {', '.join(options)}"])]
        typer.echo(printable("\n".join(lines)), err=True)
        while True:
            typed: str = typer.prompt(question.key, err=True).strip()
            if answer := question.match(typed) or (typed.isdecimal() and by_number.get(int(typed[:9]))):
                return answer
            typer.echo(question.barred.get(typed, "That is none of the answers."), err=True)

    def _so_far(self) -> list[str]:
        context = self.context
        now = Outcome(context.ruleset, self._start, context.state or self._start, context.steps)
        lines = ["", "State (* changed)", *_state_lines(now, after=True)]
        if steps := _step_lines(context.steps)[self._steps_shown :]:
            lines += ["", "Steps so far" if not self._steps_shown else "Further steps", *steps]
        self._steps_shown = len(context.steps)
        rolled = context.inputs.rolled
        return [*lines, "", f"Dice so far: {', '.join(map(str, rolled))}"] if rolled else lines


def outcome_text(outcome: Outcome, inputs: Inputs, seed: int) -> str:
    lines = ["Before", *_state_lines(outcome, after=False), "", "Steps", *_step_lines(outcome.steps)]
    lines += ["", "After (* changed)", *_state_lines(outcome, after=True)]
    if outcome.pending:
        lines += ["", "Pending"]
        for owed in outcome.pending:
            when = moment_name(owed.phase, outcome.ruleset)
            lines.append(f"    {when}: {owed.text}" + f"  [{owed.clause}]" * bool(owed.clause))
    flags = [f"--dice {','.join(map(str, inputs.rolled))}"] if inputs.rolled else []
    flags += [f"--seed {seed}"] if inputs.has_shuffled else []
    return "\n".join([*lines, "", f"To roll the same again: {' '.join(flags)}"] if flags else lines)


def _state_lines(outcome: Outcome, *, after: bool) -> list[str]:
    changed = {name for name, _, _ in outcome.changes()}
    rows = outcome.ruleset.engine.view(outcome.after if after else outcome.before, outcome.ruleset)
    shown = [row for place, row in enumerate(rows) if place < _MOST_ROWS or row[0] in changed]
    width = max((len(name) for name, _ in shown), default=0)
    lines = [f"  {'*' if after and name in changed else ' '} {name:{width}}  {text}" for name, text in shown]
    more = len(rows) - len(shown)
    return [*lines, f"    and {more:,} more that do not change (see --format json)"] if more else lines


def _step_lines(steps: Iterable[Step]) -> list[str]:
    return [f"  {number:>2}. {step.text}  [{step.clause}]" for number, step in enumerate(steps, 1)]


def odds_text(odds: PlayOdds) -> str:
    grid = odds.grid()
    rows: Sequence[tuple[str, ...]] = grid.rows
    width = max(len(chance) for _, chance in rows)
    lines = [f"  {chance:>{width}}  {result}" for result, chance in rows]
    if odds.runs:
        how = f"These chances are sampled from {odds.runs:,} random plays with --seed {odds.seed}"
        return "\n".join([f"There are too many outcomes to try them all. {how}.", *lines])
    return "\n".join(["Exact odds", *lines])
