"""Reports keys, labels, examples and rulings that would have no effect."""

from collections.abc import Iterable

from cardgen import codes
from cardgen.diagnostics import Report, Span, suggest
from cardgen.model.binding import field_specs
from cardgen.model.edition import Edition
from cardgen.model.game import COUNT_NAMES, Card
from cardgen.model.labels import LABELS
from cardgen.model.tree import span_of


def check_structure(edition: Edition, report: Report) -> None:
    if not edition.game.bare:
        _check_fields(edition, report)
    examples = edition.definition.examples
    for name in (name for rule in edition.all_rules for name in rule.examples if name not in examples):
        hint = suggest(name, examples) or "Declare it under `examples:`."
        report.error(codes.UNKNOWN_EXAMPLE, f"There is no example `{name}`.", span_of(name), hint)
    for label in edition.definition.labels:
        if label not in LABELS:
            near = suggest(label, LABELS, f"The labels are: {', '.join(LABELS)}.")
            report.error(codes.UNKNOWN_KEY, f"There is no label `{label}`.", label.span, near)


def check_rulings_printed(editions: Iterable[Edition], report: Report) -> None:
    given: set[Span] = set()
    printed: set[Span] = set()
    for edition in editions:
        given |= {clause.ruling.span for clause in edition.clauses if clause.ruling}
        printed |= {ruling.span for rule in edition.all_rules for ruling in rule.rulings}
    for span in given - printed:
        hint = "A card's rulings go in the booklet: give some rule `quote:` and the card's id."
        report.warning(codes.UNPRINTED_RULING, "This ruling is printed nowhere.", span, hint)


def _check_fields(edition: Edition, report: Report) -> None:
    """Warns of a card's key that is surely a slip. Any other key is allowed."""
    own = {"".join(sorted(key)): key for key in field_specs(Card)}
    for card in edition.definition.cards:
        for key in card.fields:
            meant = "count" if key.lower() in COUNT_NAMES else own.get("".join(sorted(key.lower())))
            if meant and span_of(key).file.lower().endswith((".yaml", ".yml")):
                message = f"`{key}` is taken as a field of your own, and only printed."
                report.warning(codes.OWN_FIELD, message, span_of(key), f"Did you mean `{meant}`?")
