"""Has the engine work out the examples and tables that an edition prints."""

from cardgen import codes
from cardgen.checks.examples import edition_of
from cardgen.diagnostics import Report
from cardgen.engine.examples import run_example
from cardgen.engine.inputs import MissingInput
from cardgen.engine.spec import Refused
from cardgen.model.engine_results import EngineResults, Grid, WorkedExample
from cardgen.model.tree import Text
from cardgen.pipeline.load import LoadedGame


def engine_results_of(loaded: LoadedGame, report: Report, *, examples: bool = True) -> EngineResults:
    worked = {name: _worked(name, loaded, report) for name in loaded.edition.example_texts if examples}
    return EngineResults(
        {name: example for name, example in worked.items() if example}, _tables(loaded, report)
    )


def _worked(name: str, loaded: LoadedGame, report: Report) -> WorkedExample | None:
    """The default edition shows each example under its own variants. Another shows those that hold in it."""
    edition = loaded.edition
    example = edition.definition.examples[Text(name)]
    own = edition_of(example, loaded.editions)
    is_own = edition.is_default or own == set(edition.variants)
    ruleset = loaded.editions.of(own).ruleset if is_own else loaded.ruleset
    trial = ruleset and run_example(example, ruleset, report if is_own else Report())
    if not ruleset or not trial or not (trial.outcome or trial.refusal) or (trial.differences and not is_own):
        return None
    title, text = edition.example_texts[name]
    return WorkedExample(
        id=name,
        title=title,
        text=text,
        variant_names=tuple(ruleset.edition.variant_names()) if edition.is_default else (),
        steps=tuple(step.text for step in trial.outcome.steps) if trial.outcome else (),
        changes=tuple(row for row in trial.outcome.rows() if row[1] != row[2]) if trial.outcome else (),
        refusal=trial.refusal,
    )


def _tables(loaded: LoadedGame, report: Report) -> dict[str, Grid]:
    tables = {}
    for name in {table.computed for rule in loaded.edition.all_rules for table in rule.tables} - {Text()}:
        try:
            if loaded.ruleset:
                tables[str(name)] = loaded.ruleset.engine.tables[name](loaded.ruleset)
        except (Refused, MissingInput) as reason:
            message = f"The engine cannot work out the table `{name}`: {reason}"
            report.error(codes.BAD_TABLE, message, name.span, "Check the values that it is made from.")
    return tables
