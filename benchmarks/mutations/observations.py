"""What a game prints and what its engine does, taken from finished texts and runs."""

import dataclasses
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from cardgen.checks.examples import edition_of
from cardgen.diagnostics import Report
from cardgen.engine.examples import run_example
from cardgen.model.edition import ComposedClause, ComposedRule, Edition
from cardgen.model.game import Card, Rule, all_rules
from cardgen.model.prose import Prose
from cardgen.pipeline.engine_results import engine_results_of
from cardgen.pipeline.load import LoadedGame

_NEVER_PRINTED = ("id", "anchor", "span", "clauses", "sentences")


@dataclass(frozen=True)
class Observed:
    """Each is keyed by edition. `executed` and `values` are what the engine was given.

    A clause's `wordings` are the texts that must state its arguments: the full, and the short unless waived.
    """

    printed: dict[Any, Any] = field(default_factory=dict)
    wordings: dict[Any, list[Any]] = field(default_factory=dict)
    executed: dict[Any, Any] = field(default_factory=dict)
    values: dict[Any, Any] = field(default_factory=dict)


def observed(loaded: LoadedGame) -> Observed:
    seen = Observed()
    for chosen, checked in loaded.editions.checked.items():
        edition, rules = checked.edition, checked.ruleset
        parts = (edition.title, edition.subtitle, edition.credits, edition.cards, edition.rules)
        lists = (edition.terms.values(), edition.base_rules.values(), edition.example_texts.values())
        seen.printed[chosen] = _as_text((*parts, *map(tuple, lists)))
        waived = _waived(edition)
        for path, effect in rules.effects.items() if rules else ():
            seen.executed[chosen, path] = (effect.verb, effect.arguments)
            seen.wordings[chosen, path] = _wordings(effect.clause, edition, path in waived)
        for owner in edition.by_id.values():
            if calls := [call for sentence in owner.sentences for call in sentence.calls]:
                seen.executed[chosen, owner.id] = calls
                seen.wordings[chosen, owner.id] = [[sentence.text for sentence in owner.sentences]]
        seen.values[chosen] = rules and [
            *(rules.value(value) for value in rules.engine.values),
            *(edition.values[name] for name in edition.usage.script_values),
            repr(edition.state),
        ]
    return seen


class Runs(NamedTuple):
    """`results` are final states, refusals and worked-out tables. `traces` are steps and their clauses."""

    results: dict[str, Any]
    traces: dict[str, Any]


def runs_of(loaded: LoadedGame) -> Runs:
    runs = Runs({"": engine_results_of(loaded, Report(), examples=False).tables}, {})
    for name, example in loaded.edition.game.definition.examples.items():
        rules = loaded.editions.of(edition_of(example, loaded.editions)).ruleset
        if trial := rules and run_example(example, rules, Report()):
            runs.results[name] = (trial.refusal, trial.outcome and trial.outcome.after)
            runs.traces[name] = (trial.reached, trial.outcome and trial.outcome.steps)
    return runs


def _waived(edition: Edition) -> set[str]:
    owners: tuple[Card | Rule, ...] = (*edition.definition.cards, *all_rules(edition.definition.rules))
    return {f"{o.id}.{name}" for o in owners for name, clause in o.clauses.items() if clause.short_omits}


def _wordings(clause: ComposedClause, edition: Edition, waived: bool) -> list[Any]:
    rule = edition.by_id.get(f"rules.{clause.owner}")
    tables = _as_text(rule.tables) if isinstance(rule, ComposedRule) else None
    texts = [clause.full, clause.short] if clause.short and not waived else [clause.full]
    return [(text.typed, tables) for text in texts]


def _as_text(part: Any) -> Any:
    """Without link targets and ids, which no reader sees."""
    if isinstance(part, Prose):
        return part.typed
    if isinstance(part, tuple):
        return [_as_text(item) for item in part]
    if isinstance(part, dict):
        return {key: _as_text(item) for key, item in part.items()}
    kind: type = type(part)
    return [_as_text(getattr(part, name)) for name in _printed_fields(kind)] or part


@cache
def _printed_fields(kind: type) -> list[str]:
    names = [each.name for each in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    return [name for name in names if name not in _NEVER_PRINTED]
