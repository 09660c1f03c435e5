"""Finds the place in a game's tree that a patch's dotted path names."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from cardgen.diagnostics import suggest
from cardgen.model.binding import field_specs
from cardgen.model.game import Card, CardOptions, Clause, Deck, DeckOptions, GameDefinition, Patch, Rule, Term
from cardgen.model.tree import Map, Node, Seq, Text

_OWNERS = {"cards": Card, "rules": Rule}
_ENTRY_KINDS = {"terms": Term, "decks": Deck}
_OPTION_KINDS: dict[type, type] = {Card: CardOptions, Deck: DeckOptions}
# In `set: title`, a value, term, card or rule called `title` is meant if there is one. Not so for these keys.
_SECTIONS = (
    "values",
    "terms",
    "cards",
    "rules",
    "base_rules",
    "units",
    "phrases",
    "icons",
    "labels",
    "states",
    "state",
    "verbs",
)
_SINGLES = ("subtitle", "credits", "back", "template")
_FIXED_FOR_VARIANTS = ("variants", "default_variants", "examples")
# What is settled before any variant is applied, and what to do instead.
_FIXED = {
    "print": "Patch a deck's or a card's `print`. The game's is set in its own file, or by a flag.",
    "include": "Include the file in the game or a deck, and give its cards or the deck `print: {when: ...}`.",
} | dict.fromkeys(
    ("format", "id", "engine", "extends", "patches", *_FIXED_FOR_VARIANTS), "It is the same in every edition."
)


class FixedTarget(Exception):
    """A patch names a key that no patch can change."""

    def __init__(self, key: str) -> None:
        self.key, self.hint = key, _FIXED[key]


class MissingTarget(Exception):
    """A part of a patch's path names nothing."""

    def __init__(self, missing: str, known: list[str]) -> None:
        self.missing, self.hint = missing, suggest(missing, known)


@dataclass(frozen=True)
class PatchTarget:
    """A place in a game's tree that a patch changes.

    `steps` lead to it from the root. `names` are the same with ids in place of list positions, so they stay
    true when a list changes. `node` is None where nothing stands yet. `kind` is the class whose keys may be
    set there.
    """

    node: Node | None
    steps: tuple[str | int, ...] = ()
    names: tuple[str, ...] = ()
    kind: type | None = None
    settable: bool = False

    def down(self, step: str | int, name: str, kind: type | None = None) -> "PatchTarget":
        child: Node | None = None
        if isinstance(self.node, Map) and isinstance(step, str):
            child = self.node.get(step)
        elif isinstance(self.node, Seq) and isinstance(step, int) and step < len(self.node):
            child = self.node[step]
        settable = self.kind is not None and name in field_specs(self.kind)
        return PatchTarget(child, (*self.steps, step), (*self.names, name), kind, settable)

    def overlaps(self, other: "PatchTarget") -> bool:
        return all(ours == theirs for ours, theirs in zip(self.names, other.names, strict=False))


def locate(tree: Map, patch: Patch, in_variant: bool = True) -> PatchTarget:
    """Finds the place that a patch names.

    Raises MissingTarget, except where a new thing may go: at an `insert`, or at a `set` of one of cardgen's
    own keys.
    """
    root, (first, *rest) = PatchTarget(tree), patch.path.split(".")
    if first not in (_SECTIONS if rest else _SINGLES):
        try:
            first, rest = _section_of(root, first), [first, *rest]
        except MissingTarget:
            if first in _FIXED and (in_variant or first not in _FIXED_FOR_VARIANTS):
                raise FixedTarget(first) from None
            if first not in field_specs(GameDefinition) or (first in (*_SECTIONS, "decks") and not rest):
                raise
    if not rest:
        if patch.remove and first not in tree:
            raise MissingTarget(first, [])
        return replace(root.down(first, first), settable=True)
    if first == "base_rules" and all(part[:1].isdigit() for part in rest):
        rest = [".".join(rest)]
    target = root.down(first, first)
    for index, name in enumerate(rest):
        parent, last = target, index == len(rest) - 1
        if index == 0 and first in _OWNERS:
            lists = _card_lists(root) if first == "cards" else [target]
            target = _owner(lists, name, _OWNERS[first], patch if last and patch.insert else None)
        else:
            target = _child(target, name, _ENTRY_KINDS.get(first) if index == 0 else None, patch, last)
        may_be_new = (last and bool(patch.insert)) or (target.settable and not patch.remove)
        if target.node is None and not may_be_new:
            raise MissingTarget(name, _names_in(root, first) if index == 0 else _known(parent))
    return target


def _card_lists(root: PatchTarget) -> list[PatchTarget]:
    """Returns the list of the cards in no deck, and then each deck's."""
    decks = root.down("decks", "decks")
    holders = [root, *(decks.down(id_, id_, Deck) for id_ in _known(decks))]
    return [holder.down("cards", "cards") for holder in holders]


def _names_in(root: PatchTarget, section: str) -> list[str]:
    lists = _card_lists(root) if section == "cards" else [root.down(section, section)]
    return [name for listed in lists for name in _known(listed)]


def _section_of(root: PatchTarget, name: str) -> str:
    known = {section: _names_in(root, section) for section in ("values", "terms", "cards", "rules", "decks")}
    if name == "decks" and known["decks"]:
        raise MissingTarget(name, [])
    if section := next((section for section, names in known.items() if name in names), None):
        return section
    raise MissingTarget(name, [each for names in known.values() for each in names])


def _owners(listed: Node | None, nested: bool) -> Iterator[tuple[str, tuple[int, ...]]]:
    """Yields each id, with the list positions that lead to it."""
    for index, entry in enumerate(listed if isinstance(listed, Seq) else ()):
        if isinstance(entry, Map):
            yield str(entry.get("id")), (index,)
            if nested and "rules" in entry:
                yield from ((id_, (index, *below)) for id_, below in _owners(entry["rules"], nested))


def _find(listed: PatchTarget, name: str, kind: type) -> PatchTarget | None:
    found = None
    for index in next((places for id_, places in _owners(listed.node, kind is Rule) if id_ == name), ()):
        listed = found.down("rules", "rules") if found else listed
        found = listed.down(index, str(listed.node[index].get("id")), kind)  # type: ignore[index, union-attr]
    return found


def _owner(lists: list[PatchTarget], name: str, kind: type, inserting: Patch | None) -> PatchTarget:
    """Finds a card or rule in any of the lists. A new one goes beside its neighbour, or in the first list."""

    def find(id_: str) -> PatchTarget | None:
        return next(filter(None, (_find(listed, id_, kind) for listed in lists)), None)

    neighbour = inserting and (inserting.before or inserting.after)
    if found := find(name):
        return found
    if not inserting or not neighbour:
        return lists[0].down(len(lists[0].node or ()), name, kind)
    if not (beside := find(neighbour)):
        raise MissingTarget(neighbour, [id_ for listed in lists for id_ in _known(listed)])
    index = int(beside.steps[-1]) + bool(inserting.after)
    return PatchTarget(None, (*beside.steps[:-1], index), (*beside.names[:-1], name), kind)


def _child(parent: PatchTarget, name: str, kind: type | None, patch: Patch, last: bool) -> PatchTarget:
    if isinstance(parent.node, Text):
        raise MissingTarget(name, [])
    if parent.kind in (Card, Rule):
        clauses = parent.down("clauses", "clauses")
        adds_clause = last and patch.insert and isinstance(patch.with_, Map) and "do" in patch.with_
        if name in _known(clauses) or adds_clause:
            return clauses.down(name, name, Clause)
    if parent.kind is Deck and name == "include":
        raise FixedTarget(name)
    if parent.kind in (Card, Rule, Deck):
        return parent.down(name, name, _OPTION_KINDS.get(parent.kind) if name == "print" else None)
    if parent.names[0] == "decks" and parent.names[2:] == ("cards",):
        return _owner([parent], name, Card, patch if last and patch.insert else None)
    if parent.kind is Clause and name not in field_specs(Clause):
        return parent.down("with", "with").down(name, name)
    if parent.names[-1] == "rules" and len(parent.names) > 1 and parent.names[0] == "rules":
        return _owner([parent], name, Rule, patch if last and patch.insert else None)
    if isinstance(parent.node, Seq):
        if name in parent.node:
            return parent.down(parent.node.index(Text(name)), name)
        if name.isdecimal() and len(name) < 9 and 1 <= int(name) <= len(parent.node) + 1:
            found = parent.down(int(name) - 1, name)
            return replace(found, node=None) if last and patch.insert else found
        raise MissingTarget(name, [])
    return parent.down(name, name, Clause if parent.names[-1] == "clauses" else kind)


def _known(target: PatchTarget) -> list[str]:
    if isinstance(target.node, Seq) and target.names[-1] in _OWNERS:
        return [id_ for id_, _ in _owners(target.node, target.names[-1] == "rules")]
    if not isinstance(target.node, Map):
        return []
    inner = target.node.get("with" if target.kind is Clause else "clauses") if target.kind else None
    return [*(inner if isinstance(inner, Map) else ()), *target.node]
