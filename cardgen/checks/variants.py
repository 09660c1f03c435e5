"""Checks how variants are declared, and typed numbers whose meaning a variant shifts."""

import re

from cardgen import codes
from cardgen.checks.editions import Editions, flags_for
from cardgen.compose.variants import Variants, order_cycles, variant_errors, with_required_variants
from cardgen.diagnostics import Report, suggest
from cardgen.model.game import ANY_VARIANT, Conditional, Game, Quote, all_rules
from cardgen.model.tree import span_of, texts_in


def check_declarations(game: Game, variants: Variants, report: Report) -> None:
    definition = game.definition
    conditions: list[Conditional] = [*all_rules(definition.rules), *(card.print for card in definition.cards)]
    conditions += [deck.print for deck in definition.decks.values()]
    conditions += [card.print for deck in definition.decks.values() for card in deck.cards]
    conditions += definition.patches
    conditions += [patch for variant in variants.values() for patch in variant.patches]
    names = [name for each in conditions for name in (*each.when, *each.unless) if name != ANY_VARIANT]
    names += [name for v in variants.values() for name in (*v.requires, *v.excludes, *v.after)]
    for name in (name for name in names if name not in variants):
        hint = suggest(name, variants) or "Declare it under `variants:`."
        report.error(codes.UNKNOWN_VARIANT, f"There is no variant `{name}`.", name.span, hint)
    report.extend(order_cycles(variants))
    for id_ in definition.variants:
        if id_ in (ANY_VARIANT, "none"):
            report.error(
                codes.BAD_ID, f"`{id_}` has a meaning of its own.", span_of(id_), "Rename the variant."
            )
        elif clash := next(variant_errors(variants, with_required_variants(variants, [id_])), None):
            message = f"`{id_}` can never be chosen: {clash.message}"
            report.error(codes.ILLEGAL_MIX, message, span_of(id_), "Drop a `requires` or an `excludes`.")


def check_shifted_numbers(editions: Editions, report: Report) -> None:
    first, *others = (checked.edition for checked in editions.checked.values())
    for edition in others:
        for span, target in edition.usage.citations.items():
            if first.usage.citations.get(span, target) != target:
                report.error(
                    codes.REMOVED_REFERENCE,
                    "This number means another rule or card once a variant has renumbered them.",
                    span,
                    "Cite it by a slot such as `$its_id`, or give the rules fixed numbers.",
                    f"Found with {flags_for(edition.variants)}.",
                )


def check_variants_mentioned(editions: Editions, report: Report) -> None:
    """Notes each variant of which the game's rules never speak. Those of its base are left to the base."""
    game = editions.game
    if not game.definition.variants or not game.definition.rules:
        return
    rules = list(all_rules(game.definition.rules))
    words = " ".join(texts_in(game.definition.source["rules"]))
    named = {name for rule in rules for name in rule.when}
    named |= {quote.variant for rule in rules for quote in rule.quote if isinstance(quote, Quote)}
    for id_, variant in game.definition.variants.items():
        if (
            id_.span.file in game.inherited
            or id_ in named
            or re.search(rf"variants\.{re.escape(id_)}\b", words)
        ):
            continue
        scope = editions.scopes.of(with_required_variants(editions.scopes.variants, [id_]))
        has_own_rules = scope.definition.source["rules"] is not scope.without(id_).definition.source["rules"]
        if not has_own_rules and variant.title not in words:
            hint = f"Add a rule with `when: {id_}`, or name it in one with `$variants.{id_}`."
            report.note(codes.UNMENTIONED_VARIANT, f"No rule mentions the variant `{id_}`.", id_.span, hint)
