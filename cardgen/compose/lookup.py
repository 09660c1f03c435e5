"""Finds what a slot's path names, and resolves the slots inside values."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from cardgen import codes, limits
from cardgen.compose.decks import Computed, field_name
from cardgen.compose.scope import Owner, Scope
from cardgen.compose.slot_syntax import before_capital, whole_slot
from cardgen.compose.slots import (
    BaseRuleRef,
    FilledText,
    LookupContext,
    OwnerRef,
    SlotError,
    SlotTarget,
    TextRef,
    ValueRef,
)
from cardgen.diagnostics import Hint, Report, Span, suggest
from cardgen.model.binding import natural_number
from cardgen.model.edition import Usage
from cardgen.model.game import Card, Rule
from cardgen.model.ids import make_id, title_from
from cardgen.model.tree import Map, Node, Seq, Text, Unresolved
from cardgen.model.units import unit_of

if TYPE_CHECKING:
    from cardgen.compose.computed_fields import Calculator

THIS = "this"
SUFFIXES = ("name", "short", "plural", "the", "and", "or", "number", "title", "count")
_UNKNOWN = {
    "value": codes.UNKNOWN_VALUE,
    "term": codes.UNKNOWN_TERM,
    "rule": codes.UNKNOWN_RULE,
    "card": codes.UNKNOWN_CARD,
    "variant": codes.UNKNOWN_VARIANT,
}
_SECTIONS = {"values": "value", "terms": "term", "cards": "card", "rules": "rule"}
_COUNTS = {"true": "1", "false": "0"}
_PROSE_KEYS = ("text", "short", "summary", "note", "ruling", "full")


class Lookup:
    """Finds the targets of slots, and reports those that have none.

    `plain` fills a text. It is needed for a value that holds slots among its words.
    """

    def __init__(self, report: Report, usage: Usage, plain: Callable[[Text, LookupContext], str]) -> None:
        self.report, self.usage, self._plain = report, usage, plain
        self._resolved: dict[tuple[int, int, int, str], tuple[Node, Node]] = {}
        self._sizes: dict[int, int] = {}
        self._open: dict[tuple[int, int, int, bool], str] = {}
        self.front_reads = 0  # how often a back has used its front; one that has not can be shared

    @contextmanager
    def cycle_guard(
        self, text: Text, path: str, context: LookupContext, printing: bool = False
    ) -> Iterator[None]:
        """Raises SlotError if the slot being followed leads back to itself."""
        key = (id(text), id(context.scope), id(context.owner), printing)
        if key in self._open:
            ring = [*list(self._open.values())[list(self._open).index(key) :], path]
            names = sorted({f"`${name}`" for name in ring if name})
            if len(names) == 1:
                raise SlotError(codes.CYCLE, f"{names[0]} leads back to itself.", "Give it a real value.")
            message = f"These slots lead back to each other: {', '.join(names)}."
            raise SlotError(codes.CYCLE, message, "Give one a real value.")
        if len(self._open) > 2 * limits.NESTING:
            raise SlotError(
                codes.OVER_LIMIT, "Slots lead to slots too many times over.", "Name the value directly."
            )
        self._open[key] = path
        try:
            yield
        finally:
            del self._open[key]

    def report_error(self, error: SlotError, span: Span, context: LookupContext) -> None:
        if error.code:
            self.report.error(error.code, error.message, span, error.hint, _worded_by_phrase(span, context))

    def resolved(self, node: Node, context: LookupContext) -> Node:
        """Returns `node`, with each value that is one slot replaced by the node that the slot names."""
        if not context.scope.scopes.has_slots(node):
            return node
        key = (id(node), id(context.scope), id(context.owner), context.clause)
        if key not in self._resolved:
            # Holding `node` keeps its id unique. In a cycle, the inner attempt marks it unresolved.
            self._resolved.setdefault(key, (node, self._resolve(node, context)))
        return self._resolved[key][1]

    def count_of(self, card: Card, scope: Scope) -> int:
        """Returns how many copies a card has. One whose count has an error is taken to have one."""
        if not isinstance(card.count, Text):
            return 1 if card.count is None else card.count
        count = self.resolved(card.count, LookupContext(scope, card))
        try:
            return 1 if isinstance(count, Unresolved) else natural_number(_COUNTS.get(str(count), str(count)))
        except ValueError:
            message = f"The card `{card.id}` would have `{count or 'no'}` copies."
            hint = "A count is a whole number, 0 or more. `//` divides and rounds down."
            self.report.error(
                codes.BAD_VALUE, message, card.count.span, hint, Hint("The card is here.", card.span)
            )
            return 1

    @cached_property
    def _calculator(self) -> "Calculator":
        from cardgen.compose.computed_fields import Calculator

        return Calculator(self)

    def _resolve(self, node: Node, context: LookupContext) -> Node:
        if isinstance(node, Computed):
            try:
                with self.cycle_guard(node, node.name, context):
                    return self._calculator.value(node, context)
            except SlotError as error:
                self.report_error(error, node.span, context)
                return Unresolved("?", node.span, "")
        if not isinstance(node, Text):
            items = [
                self.resolved(item, context) for item in (node.values() if isinstance(node, Map) else node)
            ]
            whole = (
                Map(zip(node, items, strict=True), node.span)
                if isinstance(node, Map)
                else Seq(items, node.span)
            )
            self._sizes[id(whole)] = 1 + sum(self._sizes.get(id(item), 1) for item in items)
            if self._sizes[id(whole)] <= limits.FIELD_CHARACTERS:
                return whole
            self.report.error(
                codes.OVER_LIMIT, "With its slots filled, this is too large.", node.span, "Split it."
            )
            return Text("", node.span)
        path, name = whole_slot(node), None
        try:
            with self.cycle_guard(node, path, context):
                target = self.find_lone(node, context)
                if isinstance(target, ValueRef) and not target.suffixes and target.node.span.file:
                    return target.node
                if isinstance(target, ValueRef) and not target.suffixes:
                    name = str(target.node)
                elif isinstance(target, OwnerRef) and not target.suffix:
                    name = target.owner.id
                filled = FilledText(name or self._plain(node, context), node.span, "")
        except SlotError as error:
            self.report_error(error, node.at(0, len(node)), context)
            return Unresolved(node, node.span, "")
        filled.source, filled.context = node, context
        return filled

    def find_lone(self, text: Text, context: LookupContext) -> SlotTarget | None:
        """Returns the target of a text that is one slot and nothing else. Raises SlotError."""
        try:
            return self.find(path, context) if (path := whole_slot(text)) else None
        except SlotError as error:
            if error.code == codes.UNKNOWN_SLOT and before_capital(text):
                return None
            raise

    def find(self, path: str, context: LookupContext) -> SlotTarget:
        """Returns the target of a slot's path. Raises SlotError."""
        first, *rest = path.split(".")
        scope, owner = context.scope, context.owner
        if owner and context.clause and first in owner.clauses[Text(context.clause)].with_:
            return self._in_clause(context, [first, *rest])
        if owner and first in owner.clauses:
            return self._in_clause(LookupContext(scope, owner, first), rest)
        if owner and (own := self._own_name(context, owner, first, rest)):
            return own
        if rest and first == "decks" and scope.definition.decks:
            return self._deck(scope, rest)
        if rest and first == "base_rules":
            return self._base_rule(scope, rest)
        if rest and first == "variants":
            return self._variant(scope, rest)
        if not (rest and first in _SECTIONS):
            first, rest = self._section_of(first, context), [first, *rest]
        name, *rest = rest
        if first == "base_rules":
            return self._base_rule(scope, [name, *rest])
        self.usage.names.add(f"{first}.{name}")
        if first == "values" and name in scope.definition.values:
            return self._follow_path(scope.definition.values[name], LookupContext(scope), name, rest)
        if first == "terms" and name in scope.terms:
            if rest == ["reminder"] and scope.terms[name].reminder:
                return TextRef(scope.terms[name].reminder, LookupContext(scope))
            return self._follow_path(Text(name), LookupContext(scope), "", rest)
        if first in ("cards", "rules") and (found := _members(scope, first).get(name)):
            assert isinstance(found, Card | Rule)
            return self._in_owner(LookupContext(scope, found), found, rest)
        raise _unknown(_SECTIONS[first], name, _members(scope, first), scope)

    def _own_name(
        self, context: LookupContext, owner: Owner, first: str, rest: list[str]
    ) -> SlotTarget | None:
        """Finds `$this`, or a field that the card's deck generates or computes; else returns None."""
        scope = context.scope
        deck = (
            scope.definition.decks.get(Text(owner.deck)) if isinstance(owner, Card) and owner.deck else None
        )
        if deck and (first in deck.each or first in deck.computed):
            rest = [first, *rest]
        elif first != THIS or (not deck and any(THIS in _members(scope, section) for section in _SECTIONS)):
            return None  # outside a deck, what the game itself calls `this` comes first
        if isinstance(owner, Card) and owner.front and not (rest and field_name(owner, rest[0])):
            owner = owner.front
            self.front_reads += 1
        return self._in_owner(LookupContext(scope, owner), owner, rest)

    def _deck(self, scope: Scope, rest: list[str]) -> SlotTarget:
        name, *rest = rest
        if name not in scope.decks:
            if name in scope.scopes.game.definition.decks:
                raise removed_error(name)
            raise SlotError(codes.UNKNOWN_DECK, f"There is no deck `{name}`.", suggest(name, scope.decks))
        deck = scope.decks[name]
        if rest in ([], ["title"]):
            return TextRef(deck.title or Text(title_from(name), deck.span, ""), LookupContext(scope))
        if rest != ["count"]:
            raise _no_such_part(name, ".".join(rest), ["title", "count"])
        copies = sum(self.count_of(card, scope) for card in scope.cards.values() if card.deck == name)
        return ValueRef(Text(str(copies), deck.span, ""), scope)

    def _section_of(self, name: str, context: LookupContext) -> str:
        scope = context.scope
        if name in scope.terms and name not in scope.definition.values:
            return "terms"  # by far the commonest
        for pair in (("values", "terms"), ("rules", "cards")):
            found = [section for section in pair if name in _members(scope, section)]
            if found == ["rules", "cards"]:
                # An id that the user typed outranks one that we made from a title.
                found = [s for s in found if getattr(scope, s)[name].id.raw != ""] or found
            if len(found) == 2:
                hint = f"Write `${found[0]}.{name}` or `${found[1]}.{name}`."
                raise SlotError(codes.AMBIGUOUS_SLOT, f"`${name}` could mean two things.", hint)
            if found:
                return found[0]
        if any(rule.id == name for rule in scope.base_rules.values()):
            return "base_rules"
        clauses = context.owner.clauses if context.owner else {}
        own = clauses[Text(context.clause)].with_ if context.clause else ()
        if isinstance(context.owner, Card) and field_name(context.owner, name):
            hint = f"For this card's own field, write `${THIS}.{name}`."
            raise SlotError(codes.UNKNOWN_SLOT, f"Nothing is called `{name}`.", hint)
        raise _unknown(
            "slot", name, [*own, *clauses, *(n for s in _SECTIONS for n in _members(scope, s))], scope
        )

    def _in_owner(self, context: LookupContext, owner: Owner, rest: list[str]) -> SlotTarget:
        if rest in ([], ["title"], ["number"]):
            return OwnerRef(owner, context.scope, "".join(rest))
        name, *rest = rest
        if name in owner.clauses:
            return self._in_clause(LookupContext(context.scope, owner, name), rest)
        if isinstance(owner, Card) and name == "count":
            count = Text(str(self.count_of(owner, context.scope)), owner.span, "")
            return self._follow_path(count, context, name, rest)
        own: Mapping[str, Node] = (
            {"steps": Seq(owner.steps, owner.span)} if isinstance(owner, Rule) else owner.fields
        )
        if name in own:
            return self._follow_path(own[name], context, name, rest)
        if isinstance(owner, Card) and name not in _PROSE_KEYS and (key := field_name(owner, name)):
            return self._follow_path(own[key], context, make_id(name), rest)
        if name in _PROSE_KEYS and not rest and (text := getattr(owner, name, None)):
            return TextRef(text, context)
        raise _no_such_part(owner.id, name, [*owner.clauses, *own, "title", "number"])

    def _in_clause(self, context: LookupContext, rest: list[str]) -> SlotTarget:
        assert context.owner
        clause = context.owner.clauses[Text(context.clause)]
        name, *rest = (rest[1:] if rest[:1] == ["with"] else rest) or [""]
        if name in clause.with_:
            return self._follow_path(clause.with_[name], context, name, rest, is_argument=True)
        if name in _PROSE_KEYS and not rest and (text := getattr(clause, name, None)):
            return TextRef(text, context)
        if not name:
            hint = f"Name one of its arguments, as in `${context.clause}.{next(iter(clause.with_), 'name')}`."
            raise SlotError(
                codes.WRONG_KIND, f"`{context.clause}` is a clause, which a slot cannot print.", hint
            )
        raise _no_such_part(context.clause, name, clause.with_)

    def _follow_path(
        self, node: Node, context: LookupContext, unit: str, rest: list[str], is_argument: bool = False
    ) -> ValueRef:
        """Follows the rest of a path into a value.

        It resolves no more than the path needs, so that one entry of a map may refer to another.
        """
        suffixes: set[str] = set()
        parent, done = unit, False
        for name in rest:
            if isinstance(node, Text) and not done:
                node, done = self.resolved(node, context), True
            if isinstance(node, Unresolved):
                raise SlotError
            if isinstance(node, Map) and name in node and not suffixes:
                node, parent = node[name], name
                unit = name if unit_of(name, context.scope.definition.units) else unit
            elif isinstance(node, Seq) and name.isdecimal() and len(name) < 9 and 1 <= int(name) <= len(node):
                node = node[int(name) - 1]
            elif name in SUFFIXES or name in context.scope.form_names:
                suffixes.add(name)
            else:
                raise _no_such_part(
                    parent or str(node), name, [*(node if isinstance(node, Map) else ()), *SUFFIXES]
                )
        return ValueRef(
            node if done else self.resolved(node, context),
            context.scope,
            unit,
            is_argument,
            frozenset(suffixes),
        )

    def _base_rule(self, scope: Scope, rest: list[str]) -> SlotTarget:
        suffix = rest.pop() if len(rest) > 1 and rest[-1] in ("title", "number", "text") else "number"
        name = ".".join(rest)
        numbers = {
            key: number for number, rule in scope.base_rules.items() for key in (rule.id, number) if key
        }
        if name not in numbers:
            raise SlotError(
                codes.UNKNOWN_RULE,
                f"There is no base rule `{name}`.",
                suggest(name, numbers) or "Declare it under `base_rules:`.",
            )
        self.usage.names.add(f"base_rules.{numbers[name]}")
        if suffix == "number":
            return BaseRuleRef(numbers[name])
        return TextRef(getattr(scope.base_rules[numbers[name]], suffix), LookupContext(scope))

    def _variant(self, scope: Scope, rest: list[str]) -> SlotTarget:
        name, *rest = rest
        if not (variant := scope.scopes.variants.get(name)):
            raise _unknown("variant", name, scope.scopes.variants, scope)
        if rest in ([], ["title"], ["short"]):
            return TextRef((rest == ["short"] and variant.short) or variant.title, LookupContext(scope))
        return self.find(".".join(rest), LookupContext(scope.under(name)))


def _worded_by_phrase(span: Span, context: LookupContext) -> Hint | None:
    """Returns a hint that points at the clause, if the error is in the shared phrase that it uses."""
    clause = context.owner.clauses.get(Text(context.clause)) if context.owner else None
    phrase = clause and context.scope.definition.phrases.get(clause.verbs[0])
    for text in (phrase.full, phrase.short) if phrase else ():
        if clause and text and text.span[:3] <= span[:3] <= text.at(len(text) - 1)[:3]:
            return Hint("This clause is worded by the phrase. Does it lack an argument?", clause.span)
    return None


def _members(scope: Scope, section: str) -> Mapping[str, object]:
    return scope.definition.values if section == "values" else getattr(scope, section)


def _unknown(noun: str, name: str, known: Iterable[str], scope: Scope) -> SlotError:
    game = scope.scopes.game.definition
    sections = [s for s, each in _SECTIONS.items() if noun in (each, "slot")]
    elsewhere = {
        *scope.scopes.everything,
        *(f"values.{v}" for v in game.values),
        *(f"terms.{t}" for t in game.terms),
    }
    if any(f"{section}.{name}" in elsewhere for section in sections):
        return removed_error(name)
    if noun in _SECTIONS.values() and (
        other := next((s for s in _SECTIONS if name in _members(scope, s)), None)
    ):
        return SlotError(
            codes.WRONG_KIND, f"`{name}` is a {_SECTIONS[other]}, not a {noun}.", f"Write `${other}.{name}`."
        )
    if noun != "slot":
        hint = suggest(name, known, f"Declare it under `{noun}s:`.")
        return SlotError(_UNKNOWN[noun], f"There is no {noun} `{name}`.", hint)
    way_out = "Declare it under `values:` or `terms:`, or as a rule's or card's `id`. `$$` is a dollar sign."
    return SlotError(codes.UNKNOWN_SLOT, f"Nothing is called `{name}`.", suggest(name, known, way_out))


def removed_error(name: str) -> SlotError:
    hint = "Reword this with a patch, or give its card or rule a `when:` or `unless:`."
    return SlotError(codes.REMOVED_REFERENCE, f"`{name}` is not part of this edition.", hint)


def _no_such_part(parent: str, name: str, known: Iterable[str]) -> SlotError:
    hint = suggest(name, known, "If the slot ends before the dot, write it in braces: `${name}`.")
    return SlotError(codes.UNKNOWN_SLOT, f"`{parent}` has no `{name}`.", hint)
