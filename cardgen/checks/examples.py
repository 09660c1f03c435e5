"""Runs the worked examples, and finds the clauses that none of them reaches."""

from contextlib import suppress

from cardgen import codes, limits
from cardgen.checks.editions import Editions
from cardgen.compose.variants import variant_errors
from cardgen.diagnostics import Report, Span, counted, suggest
from cardgen.engine.examples import run_example
from cardgen.engine.play import validate
from cardgen.engine.ruleset import Ruleset
from cardgen.engine.spec import Refused
from cardgen.engine.states import read_state
from cardgen.model.binding import Invalid
from cardgen.model.game import Example
from cardgen.script.errors import Budget


def edition_of(example: Example, editions: Editions) -> frozenset[str]:
    """Returns the variants under which an example is run."""
    return editions.default if example.variants is None else frozenset(map(str, example.variants))


def check_examples(editions: Editions, only: frozenset[str] | None, report: Report) -> None:
    """Runs the game's examples, or with `only` just those of that edition."""
    reached: set[Span] = set()
    changed_in_base: list[str] = []
    all_ran, budget = only is None, Budget(limits.JOB_STEPS)
    for name, example in editions.game.definition.examples.items():
        chosen = edition_of(example, editions)
        if only not in (None, chosen) or budget.left < 0:
            continue
        errors = list(variant_errors(editions.scopes.variants, example.variants or ()))
        report.extend(errors)
        ruleset = None if errors else editions.of(chosen).ruleset
        if not ruleset or not (result := run_example(example, ruleset, report, budget)):
            all_ran = False
            continue
        reached |= {ruleset.effects[path].clause.span for path in result.reached if path in ruleset.effects}
        if result.differences and name.span.file in editions.game.inherited:
            all_ran = False
            changed_in_base.append(name)
        elif result.differences:
            all_ran = False
            message = f"The engine no longer gives the result of the example `{name}`."
            way_out = "If you changed the rule on purpose, update the example."
            report.warning(codes.EXAMPLE_FAILED, message, name.span, *result.differences[:12], way_out)
        elif not example.expect and not example.refused:
            message = f"The example `{name}` expects nothing, so it cannot fail."
            report.warning(codes.EXAMPLE_FAILED, message, name.span, "Give it `expect:` or `refused:`.")
    if changed_in_base:
        report.note(
            codes.EXAMPLE_FAILED,
            f"Your changes give another result in {counted(len(changed_in_base), 'worked example')} "
            f"of the base game, such as `{changed_in_base[0]}`.",
            editions.game.span,
            "Nothing needs to change: where the booklet prints an example, it has the new result.",
        )
    for checked in editions.checked.values() if all_ran else ():
        for effect in checked.ruleset.effects.values() if checked.ruleset else ():
            if effect.clause.span not in reached:
                message = f"No example reaches the clause `{effect.clause.path}`."
                report.warning(
                    codes.UNREACHED_CLAUSE, message, effect.clause.span, "Add one under `examples:`."
                )


def check_states(ruleset: Ruleset, report: Report) -> None:
    """Reports a start state that cannot be read, and a first one that is impossible."""
    for place, node in enumerate(ruleset.edition.states.values()):
        with suppress(Invalid):
            state = read_state(node, ruleset, report)
            try:
                if place == 0:
                    validate(state, ruleset)
            except Refused as refusal:
                report.warning(codes.IMPOSSIBLE_STATE, str(refusal), node.span, "Correct this state.")


def check_play_order(editions: Editions, report: Report) -> None:
    if order := editions.game.definition.play_order:
        known = [name for path in editions.scopes.everything for name in (path, path.partition(".")[2])]
        for name in (name for name in order if name not in known):
            hint = suggest(name, known, "Name it by its id.")
            report.error(codes.UNKNOWN_CARD, f"There is no card or rule `{name}`.", name.span, hint)
