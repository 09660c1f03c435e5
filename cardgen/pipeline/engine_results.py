"""Has the engine work out the examples and tables that an edition prints."""

from cardgen import codes, limits
from cardgen.checks.engine import has_engine
from cardgen.checks.examples import edition_of
from cardgen.diagnostics import Hint, Report
from cardgen.engine.events import word_event
from cardgen.engine.examples import run_example, start_of
from cardgen.engine.inputs import MissingInput
from cardgen.engine.odds import odds_of_play
from cardgen.engine.spec import Refused, Ruleset
from cardgen.model.binding import Invalid
from cardgen.model.engine_results import EngineResults, Grid, WorkedExample
from cardgen.model.game import Example
from cardgen.model.tree import Text
from cardgen.pipeline.load import LoadedGame
from cardgen.script.errors import Budget, ScriptError


def engine_results_of(loaded: LoadedGame, report: Report, *, examples: bool = True) -> EngineResults:
    budget = Budget(limits.JOB_STEPS)
    worked = {
        name: _worked(name, loaded, report, budget) for name in loaded.edition.example_texts if examples
    }
    return EngineResults(
        {name: example for name, example in worked.items() if example}, _tables(loaded, report)
    )


def _worked(name: str, loaded: LoadedGame, report: Report, budget: Budget) -> WorkedExample | None:
    """Runs an example for print.

    The default edition shows each example under its own variants. Another shows those that hold in it.
    """
    edition = loaded.edition
    example, (title, text) = edition.definition.examples[Text(name)], edition.example_texts[name]
    if not has_engine(edition.definition):
        return WorkedExample(id=name, title=title, text=text, steps=(word_event("not_run", {}, edition),))
    own = edition_of(example, loaded.editions)
    is_own = edition.is_default or own == set(edition.variants)
    ruleset = loaded.editions.of(own).ruleset if is_own else loaded.ruleset
    result = ruleset and run_example(example, ruleset, report if is_own else Report(), budget)
    if (
        not ruleset
        or not result
        or not (result.outcome or result.refusal)
        or (result.differences and not is_own)
    ):
        return None
    named = edition.game.translation.with_names if edition.game.translation else str
    changes = result.outcome.changes() if result.outcome else ()
    return WorkedExample(
        id=name,
        title=title,
        text=text,
        variant_names=tuple(ruleset.edition.variant_names()) if edition.is_default else (),
        steps=tuple(named(step.text) for step in result.outcome.steps) if result.outcome else (),
        changes=tuple((named(part), named(before), named(after)) for part, before, after in changes),
        refusal=named(result.refusal),
    )


def _tables(loaded: LoadedGame, report: Report) -> dict[str, Grid]:
    if not (ruleset := loaded.ruleset):
        return {}
    asked = {table.computed: table for rule in loaded.edition.all_rules for table in rule.tables}
    grids, budget = {}, Budget(limits.JOB_STEPS)
    for left, (name, table) in zip(range(len(asked), 0, -1), asked.items(), strict=True):
        try:
            if table.odds:
                share = Budget(max(budget.left // left, 2 * limits.SCRIPT_STEPS), budget)
                grids[str(name)] = _odds_table(table.odds, ruleset, report, share)
            elif name in ruleset.engine.tables:
                grids[str(name)] = ruleset.engine.tables[name](ruleset)
        except Invalid:
            continue
        except ScriptError as error:
            error.span = error.span or name.span
            report.add(error.diagnostic(Hint("It happens while this table is worked out.", name.span)))
        except (Refused, MissingInput) as reason:
            hint = "Check the values that it is made from."
            if table.odds and isinstance(reason, MissingInput):
                hint = f"Name a worked example that gives the players' choices. {reason.hint}"
            message = f"The engine cannot work out the table `{name}`: {reason}"
            report.error(codes.BAD_TABLE, message, name.span, hint)
    return grids


def _odds_table(name: Text, ruleset: Ruleset, report: Report, budget: Budget) -> Grid:
    """Returns the odds of a card or rule from the first state, or of an example with its dice left open."""
    example = ruleset.edition.definition.examples.get(name) or Example(play=(name,), span=name.span)
    state = start_of(example, ruleset, report)
    return odds_of_play(ruleset, example.play, state, choices=example.choices, budget=budget).grid()
