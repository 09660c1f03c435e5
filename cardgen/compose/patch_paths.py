"""Finds the place in a game's tree that a patch's dotted path names."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from cardgen.diagnostics import suggest
from cardgen.model.binding import field_specs
from cardgen.model.game import Card, CardOptions, Clause, Patch, Rule, Term
from cardgen.model.tree import Map, Node, Seq, Text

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
)
_SINGLES = ("subtitle", "credits", "back", "template")
_OWNERS = {"cards": Card, "rules": Rule}


class NoTarget(Exception):
    def __init__(self, missing: str, known: list[str]) -> None:
        self.missing, self.hint = missing, suggest(missing, known)


@dataclass(frozen=True)
class Address:
    """`steps` lead from the root; `names` are the same with ids for places in lists, and so hold still.

    `node` is None where nothing stands yet. `kind` is the class whose keys may be set there.
    """

    node: Node | None
    steps: tuple[str | int, ...] = ()
    names: tuple[str, ...] = ()
    kind: type | None = None
    settable: bool = False

    def down(self, step: str | int, name: str, kind: type | None = None) -> "Address":
        child: Node | None = None
        if isinstance(self.node, Map) and isinstance(step, str):
            child = self.node.get(step)
        elif isinstance(self.node, Seq) and isinstance(step, int) and step < len(self.node):
            child = self.node[step]
        settable = self.kind is not None and name in field_specs(self.kind)
        return Address(child, (*self.steps, step), (*self.names, name), kind, settable)

    def overlaps(self, other: "Address") -> bool:
        return all(ours == theirs for ours, theirs in zip(self.names, other.names, strict=False))


def locate(tree: Map, patch: Patch) -> Address:
    """Raises NoTarget, except where a new thing may go: at an `insert`, or a `set` of one of our own keys."""
    root, (first, *rest) = Address(tree), patch.path.split(".")
    if first in _SINGLES and not rest:
        return replace(root.down(first, first), settable=True)
    if first not in _SECTIONS or not rest:
        first, rest = _section_of(root, first), [first, *rest]
    if first == "base_rules" and all(part[:1].isdigit() for part in rest):
        rest = [".".join(rest)]
    address = root.down(first, first)
    for place, name in enumerate(rest):
        parent, last = address, place == len(rest) - 1
        if place == 0 and first in _OWNERS:
            address = _owner(address, name, patch if last and patch.insert else None)
        else:
            address = _child(address, name, Term if place == 0 and first == "terms" else None, patch, last)
        may_be_new = (last and bool(patch.insert)) or (address.settable and not patch.remove)
        if address.node is None and not may_be_new:
            raise NoTarget(name, _known(parent))
    return address


def _section_of(root: Address, name: str) -> str:
    known = {
        section: _known(root.down(section, section)) for section in ("values", "terms", "cards", "rules")
    }
    if section := next((section for section, names in known.items() if name in names), None):
        return section
    raise NoTarget(name, [each for names in known.values() for each in names])


def _owners(listed: Node | None, nested: bool) -> Iterator[tuple[str, tuple[int, ...]]]:
    """Each id, and the places in the lists that lead to it."""
    for place, entry in enumerate(listed if isinstance(listed, Seq) else ()):
        if isinstance(entry, Map):
            yield str(entry.get("id")), (place,)
            if nested and "rules" in entry:
                yield from ((id_, (place, *below)) for id_, below in _owners(entry["rules"], nested))


def _find(listed: Address, name: str, kind: type) -> Address | None:
    found = None
    for place in next((places for id_, places in _owners(listed.node, kind is Rule) if id_ == name), ()):
        listed = found.down("rules", "rules") if found else listed
        found = listed.down(place, str(listed.node[place].get("id")), kind)  # type: ignore[index, union-attr]
    return found


def _owner(section: Address, name: str, inserting: Patch | None) -> Address:
    kind = _OWNERS[section.names[0]]
    neighbour = inserting and (inserting.before or inserting.after)
    if found := _find(section, name, kind):
        return found
    if not inserting or not neighbour:
        return section.down(len(section.node or ()), name, kind)
    if not (beside := _find(section, neighbour, kind)):
        raise NoTarget(neighbour, _known(section))
    place = int(beside.steps[-1]) + bool(inserting.after)
    return Address(None, (*beside.steps[:-1], place), (*beside.names[:-1], name), kind)


def _child(parent: Address, name: str, kind: type | None, patch: Patch, last: bool) -> Address:
    if isinstance(parent.node, Text):
        raise NoTarget(name, [])
    if parent.kind in (Card, Rule):
        clauses = parent.down("clauses", "clauses")
        adds_clause = last and patch.insert and isinstance(patch.with_, Map) and "do" in patch.with_
        if name in _known(clauses) or adds_clause:
            return clauses.down(name, name, Clause)
        return parent.down(name, name, CardOptions if name == "print" else None)
    if parent.kind is Clause and name not in field_specs(Clause):
        return parent.down("with", "with").down(name, name)
    if parent.names[-1] == "rules" and len(parent.names) > 1 and parent.names[0] == "rules":
        return _owner(parent, name, patch if last and patch.insert else None)
    if isinstance(parent.node, Seq):
        if name in parent.node:
            return parent.down(parent.node.index(Text(name)), name)
        if name.isdecimal() and len(name) < 9 and 1 <= int(name) <= len(parent.node) + 1:
            found = parent.down(int(name) - 1, name)
            return replace(found, node=None) if last and patch.insert else found
        raise NoTarget(name, [])
    return parent.down(name, name, Clause if parent.names[-1] == "clauses" else kind)


def _known(address: Address) -> list[str]:
    if isinstance(address.node, Seq) and address.names[-1] in _OWNERS:
        return [id_ for id_, _ in _owners(address.node, address.names[-1] == "rules")]
    if not isinstance(address.node, Map):
        return []
    inner = address.node.get("with" if address.kind is Clause else "clauses") if address.kind else None
    return [*(inner if isinstance(inner, Map) else ()), *address.node]
