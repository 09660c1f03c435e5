"""Holds everything that has a name or a number under one set of variants."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from cardgen.compose.decks import Computed, with_deck_cards
from cardgen.compose.numbering import assign_numbers
from cardgen.compose.patches import edition_tree, with_own_patches
from cardgen.compose.variants import Variants, with_required_variants
from cardgen.diagnostics import Report
from cardgen.model.binding import Binder
from cardgen.model.citation_targets import CitationTarget, CitationTargets
from cardgen.model.game import BaseRule, Card, Game, GameDefinition, Rule, Term
from cardgen.model.ids import make_id
from cardgen.model.prose import Data
from cardgen.model.translation import Translated
from cardgen.model.tree import Map, Node, Text, span_of

Owner = Card | Rule


class Scopes:
    """All the scopes of one game, and the caches that they share.

    Each scope is made once, since editions refer to each other's facts. `game` has its own `patches`
    applied, and `replaced` is what they replaced.
    """

    def __init__(self, game: Game) -> None:
        self.diagnostics = Report()
        game, self.replaced = with_own_patches(game, self.diagnostics)
        self.game = game
        self.variants: Variants = {str(name): variant for name, variant in game.definition.variants.items()}
        self.pieces: dict[tuple[int, bool, bool], tuple[Text, list[Any]]] = {}  # texts as Tokenizer cut them
        self.printed: dict[tuple[object, ...], Data] = {}  # values that print alike in every edition
        self._slotted: dict[int, tuple[Node, bool]] = {}
        self._made: dict[frozenset[str], Scope] = {}

    def of(self, chosen: frozenset[str]) -> "Scope":
        if chosen not in self._made:
            self._made[chosen] = Scope(self, chosen)
        return self._made[chosen]

    def has_slots(self, node: Node) -> bool:
        if isinstance(node, Text):
            return "$" in node or isinstance(node, Computed)
        if id(node) not in self._slotted:
            self._slotted[id(node)] = (
                node,
                any(map(self.has_slots, node.values() if isinstance(node, Map) else node)),
            )
        return self._slotted[id(node)][1]

    @cached_property
    def everything(self) -> dict[str, tuple[Owner, str]]:
        """Each card and rule of any edition, with its number, by `cards.id` and `rules.id`."""
        scopes = [self.of(with_required_variants(self.variants, [name])) for name in self.variants]
        found: dict[str, tuple[Owner, str]] = {}
        for definition in (scope.definition for scope in (self.of(frozenset()), *scopes)):
            cards = {f"cards.{card.id}": (card, str(card.number)) for card in definition.cards}
            rules = {
                f"rules.{r.id}": (r, number) for r, number in assign_numbers(definition.rules, lambda _: True)
            }
            found = {**cards, **rules, **found}
        return found


class Scope:
    """A game with one set of variants applied, and its cards, rules and terms by id.

    Slots are still unfilled. `diagnostics` are those found while patching.
    """

    def __init__(self, scopes: Scopes, chosen: frozenset[str]) -> None:
        self.scopes, self.chosen, self.diagnostics = scopes, chosen, Report()
        game = scopes.game
        self.diagnostics.extend(scopes.diagnostics)
        definition = game.definition
        tree = edition_tree(definition, scopes.variants, chosen, self.diagnostics)
        if tree is not definition.source:
            definition = Binder(self.diagnostics).bind(GameDefinition, tree, game.files[0].name)
        self.definition = with_deck_cards(definition, self.diagnostics)
        self.numbered_rules = list(assign_numbers(self.definition.rules, lambda rule: rule.holds_in(chosen)))
        self._numbers = {
            id(rule): (number, index) for index, (rule, number) in enumerate(self.numbered_rules)
        }
        self.cards = {str(card.id): card for card in self.definition.cards if card.print.holds_in(chosen)}
        self.decks = {
            str(i): deck for i, deck in self.definition.decks.items() if deck.print.holds_in(chosen)
        }
        self.rules = {str(rule.id): rule for rule, _ in self.numbered_rules if rule.id}
        self.terms: dict[str, Term] = dict(self.definition.terms.items())
        self.base_rules: dict[str, BaseRule] = {
            number: BaseRule(title=rule) if isinstance(rule, Text) else rule
            for number, rule in (game.base_book | self.definition.base_rules).items()
        }

    @cached_property
    def form_names(self) -> frozenset[str]:
        """The names of the forms that any term or unit has, such as `dative`. A slot may end in one."""
        units = (
            form for forms in self.definition.units.values() for form in forms if isinstance(form, Translated)
        )
        names = {name for term in self.terms.values() for name in term.forms}
        translation = self.scopes.game.translation
        words = (*units, *(translation.state_names.values() if translation else ()))
        return frozenset((*names, *(name for word in words for name in word.forms)))

    @cached_property
    def translation_columns(self) -> frozenset[str]:
        """The cards' fields that hold another language, and so are not printed as fields."""
        columns = {make_id(c) for each in self.definition.translated_columns.values() for c in each.values()}
        keys = {key for card in self.definition.cards for key in card.fields} if columns else ()
        return frozenset(key for key in keys if make_id(key) in columns)

    def number(self, owner: Owner) -> str:
        return str(owner.number) if isinstance(owner, Card) else self._numbers[id(owner)][0]

    def anchor(self, rule: Rule) -> str:
        return f"rule-{rule.id}" if rule.id else f"part-{self._numbers[id(rule)][1]}"

    def under(self, variant: str) -> "Scope":
        """Returns this scope if it has the variant, else the smallest one that has."""
        return (
            self
            if variant in self.chosen
            else self.scopes.of(with_required_variants(self.scopes.variants, [variant]))
        )

    def without(self, variant: str) -> "Scope":
        """Returns this scope without the variant, and without those that require it."""
        needs = {name: with_required_variants(self.scopes.variants, [name]) for name in self.chosen}
        return self.scopes.of(frozenset(name for name in self.chosen if variant not in needs[name]))

    @cached_property
    def citation_targets(self) -> CitationTargets:
        rules = {
            n: CitationTarget(self.anchor(r), r.title, r.span, r.text)
            for r, n in reversed(self.numbered_rules)
            if n
        }
        cards = {
            str(c.number): CitationTarget(c.id, c.title, c.span) for c in self.cards.values() if c.number
        }
        owners: list[Owner] = [*self.cards.values(), *self.rules.values()]
        names = [*(owner.title for owner in owners), *(term.name for term in self.terms.values())]
        return CitationTargets(
            rules=dict(reversed(rules.items())),
            base_rules={
                n: CitationTarget(n, rule.title, span_of(n), rule.text) for n, rule in self.base_rules.items()
            },
            cards=cards,
            absent_rules={number: entry for number, entry in self._absent(Rule) if number not in rules},
            absent_cards={number: entry for number, entry in self._absent(Card) if number not in cards},
            names=frozenset(filter(None, [*names, self.definition.title])),
            decimal=self.definition.numbering == "decimal",
            sections=tuple(
                CitationTarget(self.anchor(r), r.title, r.span, r.text)
                for r, n in self.numbered_rules
                if not n
            ),
            from_rulebook=self.scopes.game.has_rulebook or bool(self.scopes.game.base_book),
            is_chapter=self.scopes.game.is_chapter,
            language=self.definition.language,
        )

    def _absent(self, kind: type[Owner]) -> Iterator[tuple[str, CitationTarget]]:
        present = self.cards if kind is Card else self.rules
        for owner, number in self.scopes.everything.values() if self.scopes.variants else ():
            if number and isinstance(owner, kind) and owner.id not in present:
                yield number, CitationTarget(owner.id, owner.title, owner.span)
