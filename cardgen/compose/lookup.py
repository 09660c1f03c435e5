"""What a slot's path means, and values with their slots resolved."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager

from cardgen import codes, limits
from cardgen.compose.scope import Owner, Scope
from cardgen.compose.slots import (
    BaseReference,
    Filled,
    LookupContext,
    Meaning,
    Reference,
    SlotError,
    TextRef,
    ValueRef,
    whole_slot,
)
from cardgen.diagnostics import Hint, Report, Span, suggest
from cardgen.model.edition import Usage
from cardgen.model.game import Card, Rule
from cardgen.model.tree import Map, Node, Seq, Text, Unresolved
from cardgen.model.units import unit_of

SUFFIXES = ("name", "short", "plural", "the", "and", "or", "number", "title", "count")
_UNKNOWN = {
    "value": codes.UNKNOWN_VALUE,
    "term": codes.UNKNOWN_TERM,
    "rule": codes.UNKNOWN_RULE,
    "card": codes.UNKNOWN_CARD,
    "variant": codes.UNKNOWN_VARIANT,
}
_SECTIONS = {"values": "value", "terms": "term", "cards": "card", "rules": "rule"}
_PROSE_KEYS = ("text", "short", "summary", "note", "ruling", "full")


class Lookup:
    """`plain` fills a text, for a value that holds slots among its words."""

    def __init__(self, report: Report, usage: Usage, plain: Callable[[Text, LookupContext], str]) -> None:
        self.report, self.usage, self._plain = report, usage, plain
        self._resolved: dict[tuple[int, int, int, str], tuple[Node, Node]] = {}
        self._sizes: dict[int, int] = {}
        self._open: dict[tuple[int, int, bool], str] = {}

    @contextmanager
    def following(
        self, text: Text, path: str, place: LookupContext, printing: bool = False
    ) -> Iterator[None]:
        """Guards against a slot that leads back to itself."""
        key = (id(text), id(place.scope), printing)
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

    def reported(self, fault: SlotError, span: Span, place: LookupContext) -> None:
        # An unreadable include would make every name in it look unknown.
        if fault.code and (place.scope.scopes.game.complete or not fault.code.startswith("unknown")):
            self.report.error(fault.code, fault.message, span, fault.hint, _worded_by_phrase(span, place))

    def resolved(self, node: Node, place: LookupContext) -> Node:
        """`node`, with each value that is one slot replaced by the very node that it names."""
        if not place.scope.scopes.has_slots(node):
            return node
        key = (id(node), id(place.scope), id(place.owner), place.clause)
        if key not in self._resolved:
            # Holding `node` keeps its id unique. In a cycle, the inner attempt marks it unresolved.
            self._resolved.setdefault(key, (node, self._resolve(node, place)))
        return self._resolved[key][1]

    def _resolve(self, node: Node, place: LookupContext) -> Node:
        if not isinstance(node, Text):
            items = [
                self.resolved(item, place) for item in (node.values() if isinstance(node, Map) else node)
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
            with self.following(node, path, place):
                meaning = self.meaning(path, place) if path else None
                if isinstance(meaning, ValueRef) and not meaning.suffixes and meaning.node.span.file:
                    return meaning.node
                if isinstance(meaning, ValueRef) and not meaning.suffixes:
                    name = str(meaning.node)
                elif isinstance(meaning, Reference) and not meaning.suffix:
                    name = meaning.owner.id
                filled = Filled(name or self._plain(node, place), node.span, "")
        except SlotError as fault:
            self.reported(fault, node.at(0, len(node)), place)
            return Unresolved(node, node.span, "")
        filled.source, filled.place = node, place
        return filled

    def meaning(self, path: str, place: LookupContext) -> Meaning:
        """Raises SlotError."""
        first, *rest = path.split(".")
        scope, owner = place.scope, place.owner
        if owner and place.clause and first in owner.clauses[Text(place.clause)].with_:
            return self._in_clause(place, [first, *rest])
        if owner and first in owner.clauses:
            return self._in_clause(LookupContext(scope, owner, first), rest)
        if rest and first == "base_rules":
            return self._base_rule(scope, rest)
        if rest and first == "variants":
            return self._variant(scope, rest)
        if not (rest and first in _SECTIONS):
            first, rest = self._section_of(first, place), [first, *rest]
        name, *rest = rest
        if first == "base_rules":
            return self._base_rule(scope, [name, *rest])
        self.usage.names.add(f"{first}.{name}")
        if first == "values" and name in scope.definition.values:
            return self._into(scope.definition.values[name], LookupContext(scope), name, rest)
        if first == "terms" and name in scope.terms:
            return self._into(Text(name), LookupContext(scope), "", rest)
        if first in ("cards", "rules") and (found := _members(scope, first).get(name)):
            assert isinstance(found, Card | Rule)
            return self._in_owner(LookupContext(scope, found), found, rest)
        raise _unknown(_SECTIONS[first], name, _members(scope, first), scope)

    def _section_of(self, name: str, place: LookupContext) -> str:
        scope = place.scope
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
        clauses = place.owner.clauses if place.owner else {}
        own = clauses[Text(place.clause)].with_ if place.clause else ()
        raise _unknown(
            "slot", name, [*own, *clauses, *(n for s in _SECTIONS for n in _members(scope, s))], scope
        )

    def _in_owner(self, place: LookupContext, owner: Owner, rest: list[str]) -> Meaning:
        if rest in ([], ["title"], ["number"]):
            return Reference(owner, place.scope, "".join(rest))
        name, *rest = rest
        if name in owner.clauses:
            return self._in_clause(LookupContext(place.scope, owner, name), rest)
        own: dict[str, Node] = (
            {"steps": Seq(owner.steps, owner.span)}
            if isinstance(owner, Rule)
            else {**owner.fields, "count": Text(str(owner.count), owner.span, "")}
        )
        if name in own:
            return self._into(own[name], place, name, rest)
        if name in _PROSE_KEYS and not rest and (text := getattr(owner, name, None)):
            return TextRef(text, place)
        raise _lacking(owner.id, name, [*owner.clauses, *own, "title", "number"])

    def _in_clause(self, place: LookupContext, rest: list[str]) -> Meaning:
        assert place.owner
        clause = place.owner.clauses[Text(place.clause)]
        name, *rest = (rest[1:] if rest[:1] == ["with"] else rest) or [""]
        if name in clause.with_:
            return self._into(clause.with_[name], place, name, rest, argued=True)
        if name in _PROSE_KEYS and not rest and (text := getattr(clause, name, None)):
            return TextRef(text, place)
        if not name:
            hint = f"Name one of its arguments, as in `${place.clause}.{next(iter(clause.with_), 'name')}`."
            raise SlotError(
                codes.WRONG_KIND, f"`{place.clause}` is a clause, which a slot cannot print.", hint
            )
        raise _lacking(place.clause, name, clause.with_)

    def _into(
        self, node: Node, place: LookupContext, unit: str, rest: list[str], argued: bool = False
    ) -> ValueRef:
        """Resolves no more than the path needs, so that one entry of a map may borrow from another."""
        suffixes: set[str] = set()
        parent, done = unit, False
        for name in rest:
            if isinstance(node, Text) and not done:
                node, done = self.resolved(node, place), True
            if isinstance(node, Unresolved):
                raise SlotError
            if isinstance(node, Map) and name in node and not suffixes:
                node, parent = node[name], name
                unit = name if unit_of(name, place.scope.definition.units) else unit
            elif isinstance(node, Seq) and name.isdecimal() and len(name) < 9 and 1 <= int(name) <= len(node):
                node = node[int(name) - 1]
            elif name in SUFFIXES:
                suffixes.add(name)
            else:
                raise _lacking(
                    parent or str(node), name, [*(node if isinstance(node, Map) else ()), *SUFFIXES]
                )
        return ValueRef(
            node if done else self.resolved(node, place), place.scope, unit, argued, frozenset(suffixes)
        )

    def _base_rule(self, scope: Scope, rest: list[str]) -> Meaning:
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
        if suffix == "number":
            return BaseReference(numbers[name])
        return TextRef(getattr(scope.base_rules[numbers[name]], suffix), LookupContext(scope))

    def _variant(self, scope: Scope, rest: list[str]) -> Meaning:
        name, *rest = rest
        if not (variant := scope.scopes.variants.get(name)):
            raise _unknown("variant", name, scope.scopes.variants, scope)
        if rest in ([], ["title"], ["short"]):
            return TextRef((rest == ["short"] and variant.short) or variant.title, LookupContext(scope))
        return self.meaning(".".join(rest), LookupContext(scope.under(name)))


def _worded_by_phrase(span: Span, place: LookupContext) -> Hint | None:
    """For a fault in a house phrase, the clause that uses it."""
    clause = place.owner.clauses.get(Text(place.clause)) if place.owner else None
    phrase = clause and place.scope.definition.phrases.get(clause.do)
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
        return removed(name)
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


def removed(name: str) -> SlotError:
    hint = "Reword this with a patch, or give its card or rule a `when:` or `unless:`."
    return SlotError(codes.REMOVED_REFERENCE, f"`{name}` is not part of this edition.", hint)


def _lacking(parent: str, name: str, known: Iterable[str]) -> SlotError:
    hint = suggest(name, known, "If the slot ends before the dot, write it in braces: `${name}`.")
    return SlotError(codes.UNKNOWN_SLOT, f"`{parent}` has no `{name}`.", hint)
