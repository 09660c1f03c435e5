"""Composes an Edition from a game and a choice of variants."""

from collections.abc import Collection

from cardgen.compose.cards import composed_box, composed_cards, composed_decks
from cardgen.compose.interpolate import Interpolator
from cardgen.compose.passages import phrasebook_of
from cardgen.compose.rules import RuleComposer
from cardgen.compose.scope import Scope, Scopes
from cardgen.compose.slots import LookupContext, ValueRef
from cardgen.compose.variants import variant_errors
from cardgen.diagnostics import CardgenError, Report
from cardgen.markup.plain import to_plain
from cardgen.model.edition import ComposedTerm, Edition
from cardgen.model.game import Game
from cardgen.model.ids import title_from
from cardgen.model.prose import SEAM, Data, Prose, joined, prose_in
from cardgen.model.tree import Map, Node


def compose(game: Game, variants: Collection[str] | None, report: Report) -> Edition:
    """Returns the edition of these variants, or with None the default one.

    Raises CardgenError for an illegal mix.
    """
    return compose_scope(chosen_scope(Scopes(game), variants), report)


def chosen_scope(scopes: Scopes, variants: Collection[str] | None) -> Scope:
    """Returns the scope of these variants. Raises CardgenError for an illegal mix."""
    chosen = scopes.game.definition.default_variants if variants is None else variants
    chosen = [name for name in chosen if name in scopes.variants or not scopes.game.may_have_lost(name)]
    if errors := list(variant_errors(scopes.variants, chosen)):
        raise CardgenError(errors)
    return scopes.of(frozenset(map(str, chosen)))


def compose_scope(scope: Scope, report: Report) -> Edition:
    """Fills every slot of the scope's cards, rules, terms and values."""
    report.extend(scope.diagnostics)
    game, definition = scope.scopes.game, scope.definition
    interpolator, context = Interpolator(scope, report), LookupContext(scope)
    phrasebook = phrasebook_of(interpolator, scope)
    cards, decks = composed_cards(interpolator), composed_decks(interpolator)
    rules = RuleComposer(interpolator, cards, decks)
    values, states = (
        _resolved(interpolator, definition.values),
        _resolved(interpolator, Map(definition.states.items())),
    )
    return Edition(
        game=game,
        definition=definition,
        variants=tuple(name for name in scope.scopes.variants if name in scope.chosen),
        title=to_plain(interpolator.fill(definition.title, context)) or title_from(game.id),
        subtitle=interpolator.fill(definition.subtitle, context),
        credits=interpolator.fill(definition.credits, context, blocks=True),
        labels=interpolator.labels,
        cards=cards,
        box=composed_box(interpolator, cards),
        decks=decks,
        rules=rules.composed(definition.rules),
        terms={
            str(id_): ComposedTerm(
                id=str(id_),
                name=str(term.name),
                short=str(term.short),
                kind=str(term.kind),
                definition=joined(
                    (interpolator.fill(t, context) for t in (term.definition, term.reminder)), SEAM
                ),
            )
            for id_, term in scope.terms.items()
        },
        values=values,
        printed_values={str(name): _printed(interpolator, name, node) for name, node in values.items()},
        state=phrasebook.state if phrasebook else None,
        verbs=phrasebook.verbs if phrasebook else {},
        counter_units=dict(phrasebook.vocabulary.units) if phrasebook else {},
        states=states,
        example_texts=_example_texts(interpolator),
        base_rules=rules.listed_base_rules(),  # last, as any text may cite one
        usage=interpolator.usage,
    )


def _resolved(interpolator: Interpolator, entries: Map) -> Map:
    context = LookupContext(interpolator.scope)
    return Map(
        ((name, interpolator.lookup.resolved(node, context)) for name, node in entries.items()), entries.span
    )


def _printed(interpolator: Interpolator, name: str, node: Node) -> Data:
    """Returns a value as templates print it.

    A large table is printed once for all editions that have the same table, terms and units.
    """
    scope, source = interpolator.scope, interpolator.scope.definition.source
    key = (name, id(node), id(source.get("terms")), id(source.get("units")), id(source.get("icons")))
    if key in scope.scopes.printed:
        return scope.scopes.printed[key]
    data = interpolator.structured(ValueRef(node, scope, name))
    kinds = {run.kind for prose in prose_in(data) for run in prose.runs}
    if node is scope.definition.values[name] and kinds.isdisjoint(("card", "rule", "base_rule")):
        scope.scopes.printed[key] = data
    return data


def _example_texts(interpolator: Interpolator) -> dict[str, tuple[Prose, Prose]]:
    """Returns the title and text of each example that this edition may print.

    Each is filled with the facts of the example's own edition.
    """
    scope, texts = interpolator.scope, {}
    default = frozenset(scope.scopes.game.definition.default_variants)
    listed = {name for rule, _ in scope.numbered_rules for name in rule.examples}
    for name, example in scope.definition.examples.items():
        needs = default if example.variants is None else frozenset(example.variants)
        fits = example.variants is None or needs <= scope.chosen
        if name in listed and (scope.chosen == default or fits):
            legal = not any(variant_errors(scope.scopes.variants, needs))
            context = LookupContext(scope.scopes.of(needs) if scope.chosen == default and legal else scope)
            texts[str(name)] = (
                interpolator.fill(example.title, context),
                interpolator.fill(example.text, context),
            )
    return texts
