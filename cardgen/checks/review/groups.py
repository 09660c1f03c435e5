"""Collects the groups of texts that must agree with each other, such as a card's text and its short text."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cardgen.compose.scope import Owner, Scope, Scopes
from cardgen.diagnostics import Span
from cardgen.model.game import Card, Rule, Wording
from cardgen.model.tree import Map, Node, Text

Words = tuple[tuple[str, str], ...]  # each member's name and its words, as the record stores them
_VERB_KEYS = ("takes", "stands", "does", "full", "short", "also")


class Member(NamedTuple):
    """One text of a group. `words` are as typed, with slots unfilled and spaces folded."""

    name: str
    words: str
    span: Span


class Group(NamedTuple):
    """Texts that must agree.

    `path` names it as a patch would, and `subject` as a message would. `variants` is the smallest edition
    in which it has these words.
    """

    path: str
    subject: str
    members: tuple[Member, ...]
    variants: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return f"{self.path} (with {', '.join(self.variants)})" if self.variants else self.path

    @property
    def words(self) -> Words:
        return tuple((member.name, member.words) for member in self.members)


def groups_in(scopes: Iterable[Scope]) -> list[Group]:
    """Returns the groups of these editions. One that several editions share counts once."""
    found: dict[tuple[str, Words], Group] = {}
    for scope in scopes:
        variants = tuple(sorted(scope.chosen))
        for path, subject, members in _groups(scope):
            name = _folded(path).replace(": ", ":")  # in the record, ": " ends a file's name
            group = Group(name, subject, tuple(m for m in members if m.words), variants)
            if len(group.members) > 1:
                found.setdefault((name, group.words), group)
    return list(found.values())


def patch_groups(scopes: Scopes) -> list[Group]:
    """Returns a group for each of the game's own patches that changes something in its base."""
    groups: dict[str, Group] = {}
    for patch, node in scopes.replaced:
        if node.span.file in scopes.game.inherited:
            path, span = _folded(patch.path).replace(": ", ":"), patch.path.span
            action = "set" if patch.set else "replace" if patch.replace else "remove"
            original = Member("original", _folded(_as_text(node)) or "nothing", span)
            members = (original, Member("change", f"{action} {path}", span))
            groups.setdefault(path, Group(f"patches.{path}", f"the patch `{path}`", members))
    return list(groups.values())


def _groups(scope: Scope) -> Iterator[tuple[str, str, list[Member]]]:
    typed: set[object] = set()
    for id_, card in scope.cards.items():
        if (texts := (card.span, card.text, card.short, *map(id, card.clauses.values()))) in typed:
            continue  # another card was generated from the same texts
        typed.add(texts)
        subject = f"the card `{id_}`"
        yield f"cards.{id_}", subject, [_member("text", card.text), _member("short", card.short)]
        yield from _clauses(scope, card)
    for rule, number in scope.numbered_rules:
        path, subject = f"rules.{rule.id}", f"rule {number}" if number else f"the rule `{rule.id}`"
        text = _rule_text(scope, rule)
        if rule.summary and rule.summary != "none":
            yield path, subject, [*text, _member("summary", rule.summary)] if text else []
        for cited in (each for each in (*rule.replaces, *rule.adds_to) if each in scope.base_rules):
            base = scope.base_rules[cited]
            words = _folded(f"{base.title}: {base.text}" if base.text else base.title)
            member = Member("base rule", words, (base.text or base.title).span)
            yield f"{path}.base_rules.{cited}", subject, [*text, member]
        yield from _clauses(scope, rule)
    verbs = scope.definition.source.get("verbs")
    for name, verb in verbs.items() if isinstance(verbs, Map) else ():
        if isinstance(verb, Map):
            members = [_member(key, verb[key]) for key in _VERB_KEYS if key in verb]
            yield f"verbs.{name}", f"the verb `{name}`", members


def _clauses(scope: Scope, owner: Owner) -> Iterator[tuple[str, str, list[Member]]]:
    for name, clause in owner.clauses.items():
        shared = scope.definition.phrases.get(clause.verbs[0], Wording())
        members = [
            _member("verb", Text(", ".join(clause.verbs), clause.verbs[0].span)),
            Member("arguments", _folded(", ".join(sorted(clause.with_))), clause.with_.span),
            _member("full", clause.full or shared.full),
            _member("short", clause.short or shared.short),
        ]
        section = "cards" if isinstance(owner, Card) else "rules"
        yield f"{section}.{owner.id}.{name}", f"the clause `{owner.id}.{name}`", members


def _rule_text(scope: Scope, rule: Rule) -> list[Member]:
    """Returns what a rule says in its own words: its text, and its clauses' full wordings."""
    shared = scope.definition.phrases
    wordings = (
        clause.full or shared.get(clause.verbs[0], Wording()).full for clause in rule.clauses.values()
    )
    texts = [text for text in (rule.text, *wordings) if text]
    return [Member("text", _folded(" ".join(texts)), texts[0].span)] if texts else []


def _member(name: str, node: Node) -> Member:
    if name == "does" and isinstance(node, Text):  # in a script, the start of a line has a meaning
        lines = (line.rstrip() for line in node.splitlines())
        return Member(name, "\n".join(filter(None, lines)), node.span)
    return Member(name, _folded(_as_text(node)), node.span)


def _as_text(node: Node) -> str:
    if isinstance(node, Map):
        return ", ".join(f"{key}: {_as_text(item)}" for key, item in node.items())
    return str(node) if isinstance(node, Text) else " | ".join(map(_as_text, node))


def _folded(text: str) -> str:
    return " ".join(text.split())
