"""Runs a worked example, and says how the result differs from what it expects."""

from dataclasses import dataclass
from typing import Any

from cardgen import codes
from cardgen.diagnostics import Hint, Report, suggest
from cardgen.engine.context import RunContext
from cardgen.engine.inputs import Inputs, MissingInput
from cardgen.engine.play import Outcome, play
from cardgen.engine.ruleset import Refused, Ruleset
from cardgen.engine.states import apply_overrides, mismatches, read_state
from cardgen.model.binding import Invalid
from cardgen.model.game import Example
from cardgen.model.tree import Map, Node
from cardgen.script.errors import Budget, ScriptError


@dataclass(frozen=True)
class ExampleResult:
    """What came of an example: an `outcome`, a `refusal`, or neither if it lacked an input."""

    outcome: Outcome | None
    refusal: str
    reached: set[str]
    differences: list[Hint]


def run_example(
    example: Example, ruleset: Ruleset, report: Report, budget: Budget | None = None
) -> ExampleResult | None:
    """Runs an example. Returns None after reporting an error in it, or in a script."""
    try:
        state = start_of(example, ruleset, report)
    except Invalid:
        return None
    inputs = Inputs(example.dice, example.choices)
    context = RunContext(ruleset, inputs, budget)
    try:
        outcome = play(context, example.play, state)
    except ScriptError as error:
        error.span = error.span or example.span
        report.add(error.diagnostic(Hint("It happens in this example.", example.span)))
        return None
    except MissingInput as missing:
        return ExampleResult(None, "", context.reached, [Hint(f"{missing} {missing.hint}")])
    except Refused as refusal:
        as_expected = example.refused and example.refused.casefold() in str(refusal).casefold()
        expected = f"a refusal with `{example.refused}`" if example.refused else "a legal play"
        difference = Hint(f"Expected {expected}, but the engine refuses: {refusal}")
        return ExampleResult(None, str(refusal), context.reached, [] if as_expected else [difference])
    data = outcome.data()
    differences = [
        Hint(
            f"`{found.path}`: expected {found.expected}, actual {found.actual}. {found.meant}".strip(),
            found.span,
        )
        for found in mismatches(example.expect, data["state"] | {"pending": data["pending"]})
        if example.expect
    ]
    differences += [Hint(f"The run never used {unused}.") for unused in inputs.left_over()]
    if example.refused:
        differences.append(Hint("Expected a refusal, but the engine allows the play.", example.refused.span))
    return ExampleResult(outcome, "", context.reached, differences)


def start_of(example: Example, ruleset: Ruleset, report: Report) -> Any:
    """Returns the state from which an example starts. Raises Invalid, with the reasons in the report."""
    edition = ruleset.edition
    if unknown := [id_ for id_ in example.play if id_ not in edition.by_id]:
        for id_ in unknown:
            hint = suggest(id_, edition.by_id, "Check the example's `variants:`.")
            report.error(codes.UNKNOWN_CARD, f"There is no card or rule `{id_}` to play.", id_.span, hint)
        raise Invalid
    start: Node
    if isinstance(example.state, Map):
        start = example.state
    elif not example.state:
        start = next(iter(edition.states.values()), Map(span=example.span))
    elif example.state in edition.states:
        start = edition.states[example.state]
    else:
        hint = suggest(example.state, edition.states) or "Declare it under `states:`."
        report.error(codes.UNKNOWN_STATE, f"There is no state `{example.state}`.", example.state.span, hint)
        raise Invalid
    return read_state(apply_overrides(start, example.with_) if example.with_ else start, ruleset, report)
