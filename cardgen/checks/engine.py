"""An edition against its engine, in both directions."""

from cardgen import codes
from cardgen.diagnostics import Report, suggest
from cardgen.engine.ruleset import Ruleset
from cardgen.engine.spec import MANUAL
from cardgen.games import engine_names, find_engine
from cardgen.model.edition import ComposedRule, Edition


def check_against_engine(edition: Edition, report: Report) -> Ruleset | None:
    """The ruleset, if the edition has an engine and can be played."""
    name = edition.definition.engine
    engine = find_engine(name) if name else None
    if name and not engine:
        hint = f"{suggest(name, engine_names())} A game with no engine leaves `engine:` out."
        report.error(codes.UNKNOWN_ENGINE, f"There is no engine `{name}`.", name.span, hint)
        return None
    tables = engine.tables if engine else {}
    for computed in (table.computed for rule in edition.all_rules for table in rule.tables):
        if computed and computed not in tables:
            hint = suggest(computed, tables) or "Type the table in as `rows:`."
            report.error(codes.BAD_TABLE, f"No engine works out a table `{computed}`.", computed.span, hint)
    if not engine:
        _check_without_engine(edition, report)
        return None
    found = Report()
    ruleset = Ruleset(edition, engine, found)
    _check_needs(ruleset, found)
    for rule in edition.all_rules:
        _check_changes(rule, ruleset, report)
    report.extend(found)
    return ruleset if ruleset.is_valid and not found.failed() else None


def _check_without_engine(edition: Edition, report: Report) -> None:
    for clause in edition.clauses:
        if clause.verb != MANUAL:
            message = f"This game has no engine to execute `{clause.verb}`."
            report.error(
                codes.UNKNOWN_VERB, message, clause.verb.span, "Write `do: manual`, or set `engine:`."
            )
    for name in edition.definition.examples:
        message = f"This game has no engine to run the example `{name}`."
        report.error(codes.UNKNOWN_ENGINE, message, name.span, "Set `engine:`, or tell it in a rule's text.")


def _check_needs(ruleset: Ruleset, report: Report) -> None:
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
        if number not in definition.base_rules:
            message = f"The engine implements base rule {number}, which the game does not declare."
            report.error(codes.ENGINE_NEEDS, message, definition.engine.span, "Add it under `base_rules:`.")
    for verb in definition.phrases:
        if verb != MANUAL and verb not in engine.by_name:
            hint = suggest(verb, engine.by_name) or "Remove its phrase."
            report.error(codes.UNKNOWN_VERB, f"The engine has no verb `{verb}`.", verb.span, hint)


def _check_changes(rule: ComposedRule, ruleset: Ruleset, report: Report) -> None:
    """A rule's `replaces` and `adds_to` must be the base rules that its verbs really alter."""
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
