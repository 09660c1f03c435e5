"""Runs all the checks of a game, in order."""

from collections.abc import Collection

from cardgen import codes, limits
from cardgen.checks.coverage import check_coverage
from cardgen.checks.editions import CheckedEdition, Editions
from cardgen.checks.engine import has_engine
from cardgen.checks.examples import check_examples, check_play_order, check_states
from cardgen.checks.review.record import check_review
from cardgen.checks.sentences import check_script_values
from cardgen.checks.structure import check_rulings_printed
from cardgen.checks.unused import check_unused
from cardgen.checks.variants import check_declarations, check_shifted_numbers, check_variants_mentioned
from cardgen.checks.vocabulary import check_vocabulary
from cardgen.compose.edition import chosen_scope
from cardgen.diagnostics import Report


def check_game(editions: Editions, variants: Collection[str] | None) -> CheckedEdition:
    """Checks the edition of these variants; with None, every edition. Returns the chosen or default one."""
    report, game = editions.report, editions.game
    check_declarations(game, editions.scopes.variants, report)
    chosen = chosen_scope(editions.scopes, variants).chosen
    main = editions.of(chosen)
    if not game.translation:
        check_review(editions, None if variants is None else chosen, report)
    if variants is None:
        for legal in editions.legal.sets:
            editions.of(legal)
    if game.translation:  # the rest does not depend on the language
        return main
    check_coverage(main.edition, report)
    if main.ruleset:
        check_states(main.ruleset, report)
    if has_engine(game.definition):
        check_examples(editions, None if variants is None else chosen, report)
        check_play_order(editions, report)
    composed = [checked.edition for checked in editions.checked.values()]
    check_vocabulary(composed, report)
    if variants is None:
        check_shifted_numbers(editions, report)
        check_variants_mentioned(editions, report)
        check_unused(editions.checked.values(), report)
        check_script_values(composed, report)
        if not report.failed():  # a wrong `quote:` would make its rulings look lost
            check_rulings_printed(composed, report)
    return main


def note_extent(editions: Editions, report: Report) -> None:
    """Adds a note if the game has too many editions for all to be checked."""
    if not editions.legal.complete:
        report.note(
            codes.MANY_EDITIONS,
            f"There are more than {limits.EDITIONS} editions, so each variant and every pair was checked.",
            editions.game.definition.source.key_span("variants"),
            "A larger mix is checked when you name it with `--variant`.",
        )
