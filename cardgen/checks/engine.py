"""Checks an edition against its engine, in both directions."""

from typing import Any

from cardgen import codes
from cardgen.checks.sentence_order import check_sentence_order
from cardgen.diagnostics import Report, suggest
from cardgen.engine.ruleset import Ruleset
from cardgen.engine.spec import MANUAL, Engine
from cardgen.games import engine_names, find_engine
from cardgen.model.edition import ComposedRule, Edition
from cardgen.model.game import GameDefinition


def has_engine(definition: GameDefinition) -> bool:
    """Tells whether a game names a bundled engine, or declares one of its own."""
    return bool(definition.engine or definition.verbs) or definition.state is not None


def check_against_engine(edition: Edition, report: Report) -> Ruleset | None:
    """Returns the edition's ruleset, if it has an engine and can be played."""
    name = edition.definition.engine
    bundled = find_engine(name) if name else None
    if name and not bundled:
        hint = (
            f"{suggest(name, engine_names())} For a game of your own, write `state:` in place of `engine:`."
        )
        report.error(codes.UNKNOWN_ENGINE, f"There is no engine `{name}`.", name.span, hint)
        return None
    tables = bundled.tables if bundled else {}
    for table in (table for rule in edition.all_rules for table in rule.tables if not table.odds):
        if table.computed and table.computed not in tables:
            hint = suggest(table.computed, tables) or "Type the table in as `rows:`, or ask for `odds:`."
            message = f"No engine works out a table `{table.computed}`."
            report.error(codes.BAD_TABLE, message, table.computed.span, hint)
    _check_odds_tables(edition, report)
    if not has_engine(edition.definition):
        _check_without_engine(edition, report)
        return None
    found = Report()
    engine = _with_own_verbs(edition, bundled, found) if edition.verbs or not bundled else bundled
    ruleset = Ruleset(edition, engine, found)
    _check_needs(ruleset, found)
    for rule in edition.all_rules:
        _check_changes(rule, ruleset, report)
    report.extend(found)
    return ruleset if ruleset.is_valid and not found.failed() else None


def _with_own_verbs(edition: Edition, bundled: Engine[Any] | None, report: Report) -> Engine[Any]:
    from cardgen.verbs.engine import engine_with_verbs

    definition, engine = edition.definition, engine_with_verbs(edition, bundled)
    if bundled and definition.state is not None:
        message = "A game with `engine:` has that engine's state, and cannot declare its own."
        report.error(codes.BAD_VALUE, message, definition.source.key_span("state"), "Remove one of the two.")
    for name in (name for name in definition.verbs if name in engine.by_name):
        message = f"The engine has a verb `{name}` already."
        report.error(
            codes.DUPLICATE_ID, message, name.span, "Rename yours. To reword the engine's, use `phrases:`."
        )
    if any(verb.definition.does and not verb.is_standard for verb in edition.verbs.values()):
        from cardgen.verbs.script_checks import check_scripts

        check_scripts(edition, engine, report)
    check_sentence_order(edition, report)
    return engine


def _check_odds_tables(edition: Edition, report: Report) -> None:
    known = [
        *edition.definition.examples,
        *(i for i, each in edition.by_id.items() if each.sentences or each.clauses),
    ]
    for name in (table.odds for rule in edition.all_rules for table in rule.tables if table.odds):
        if name not in known or not has_engine(edition.definition):
            hint = suggest(name, known, "Name a card, rule or example that the game's engine runs.")
            report.error(codes.BAD_TABLE, f"No engine can give the odds of `{name}`.", name.span, hint)


def _check_without_engine(edition: Edition, report: Report) -> None:
    way_out = "Declare the game's `state:` and `verbs:`"
    for clause in edition.clauses:
        if clause.verb != MANUAL:
            message = f"This game has no engine to run `{clause.verb}`."
            report.error(codes.UNKNOWN_VERB, message, clause.verb.span, f"{way_out}, or write `do: manual`.")
    for name in edition.definition.examples:
        message = f"This game has no engine, so the example `{name}` is printed without being run."
        report.warning(codes.UNKNOWN_ENGINE, message, name.span, f"{way_out} to run it.")


def _check_needs(ruleset: Ruleset, report: Report) -> None:
    """Reports terms, base rules and phrases that only one of the engine and the game has."""
    engine, definition = ruleset.engine, ruleset.edition.definition
    for kind, ids in engine.terms.items():
        for id_ in ids:
            if (term := ruleset.edition.terms.get(id_)) is None or term.kind != kind:
                message = f"The engine needs the term `{id_}`, of the kind `{kind}`."
                span = next((key.span for key in definition.terms if key == id_), definition.engine.span)
                report.error(
                    codes.ENGINE_NEEDS, message, span, f"Declare it under `terms:`, with `kind: {kind}`."
                )
    for key, typed in definition.terms.items():
        if typed.kind in engine.terms and key not in engine.terms[typed.kind]:
            hint = suggest(key, engine.terms[typed.kind], "Give it another `kind:`, or remove it.")
            report.error(codes.ENGINE_LACKS, f"The engine knows no {typed.kind} `{key}`.", key.span, hint)
    for number in engine.base_rules:
        if number not in definition.base_rules and number not in ruleset.edition.game.base_book:
            message = f"The engine implements base rule {number}, which the game does not declare."
            report.error(codes.ENGINE_NEEDS, message, definition.engine.span, "Add it under `base_rules:`.")
    for verb in definition.phrases:
        if verb != MANUAL and verb not in engine.by_name:
            hint = suggest(verb, engine.by_name, "Remove this. A verb under `verbs:` has its phrases there.")
            report.error(codes.UNKNOWN_VERB, f"The engine has no verb `{verb}`.", verb.span, hint)


def _check_changes(rule: ComposedRule, ruleset: Ruleset, report: Report) -> None:
    """Reports a rule whose `replaces` and `adds_to` are not the base rules that its verbs alter."""
    effects = [ruleset.effects[clause.path] for clause in rule.clauses if clause.path in ruleset.effects]
    altered = {number for effect in effects for number in ruleset.engine.changes.get(effect.verb, ())}
    declared = {base.number for base in (*rule.replaces, *rule.adds_to)}
    if not altered or len(effects) < len(rule.clauses):
        return
    for number in sorted(altered - declared):
        message = f"`{rule.id}` changes base rule {number}, and does not say so."
        report.error(codes.WRONG_BASE_RULE, message, rule.span, "List it under `replaces:` or `adds_to:`.")
    for number in sorted(declared - altered):
        message = f"`{rule.id}` says that it changes base rule {number}, but none of its clauses does."
        report.error(
            codes.WRONG_BASE_RULE, message, rule.span, f"Its clauses change {', '.join(sorted(altered))}."
        )
