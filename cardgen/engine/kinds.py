"""Types for an engine's arguments, values and states: terms, cards, dice and die tables. All are public."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Annotated, Any, Literal, get_args, get_origin

from cardgen import codes
from cardgen.diagnostics import closest, suggest
from cardgen.model.binding import Binder, Invalid, Parsed, Reader, whole_number
from cardgen.model.edition import Edition
from cardgen.model.tree import Map, Node, Seq, Text

_FACES = re.compile(r"([0-9]{1,3})(?: ?[-–] ?([0-9]{1,3}))?")


class TermOf(Reader):
    """`Annotated[str, TermOf("office", "place")]` is the id of a term of one of these kinds."""

    def __init__(self, *kinds: str) -> None:
        self.kinds = kinds

    def read(self, kind: Any, node: Node, binder: Binder, name: str) -> str:
        edition: Edition = binder.context
        typed = binder.expect_node(Text, node, name)
        term = edition.terms.get(typed)
        if term and term.kind in self.kinds:
            return str(typed)
        wanted = " or ".join(self.kinds)
        known = {each.id: each.name for each in edition.terms.values() if each.kind in self.kinds}
        if term:
            message = f"`{typed}` is a term of the kind `{term.kind}`, where `{name}` takes `{wanted}`."
            raise binder.invalid(message, typed.span, suggest("", known), codes.WRONG_KIND)
        by_name = {printed: id_ for id_, printed in known.items()}
        meant = by_name.get(closest(typed, by_name, 0.85) or "", typed)
        hint = suggest(meant, known) or "Use an id from `terms:`."
        raise binder.invalid(f"There is no {wanted} `{typed}`.", typed.span, hint, codes.UNKNOWN_TERM)


class _Existing(Reader):
    """Reads the id of one of the edition's cards or rules."""

    def read(self, kind: Any, node: Node, binder: Binder, name: str) -> str:
        edition: Edition = binder.context
        if (typed := binder.expect_node(Text, node, name)) in edition.by_id:
            return str(typed)
        hint = suggest(typed, edition.by_id, "Use the id of a card or rule of this edition.")
        raise binder.invalid(f"There is no card or rule `{typed}`.", typed.span, hint, codes.UNKNOWN_CARD)


def _faces(text: str) -> range:
    match = _FACES.fullmatch(text.strip())
    if match and (faces := range(int(match[1]), int(match[2] or match[1]) + 1)):
        return faces
    raise ValueError("Write one face of the die, or a rising range such as `4-6`.")


def _sides(text: str) -> int:
    if re.fullmatch("d[0-9]{1,3}", text) and (sides := whole_number(text[1:])) >= 2:
        return sides
    raise ValueError("Write a die such as `d6` or `d20`.")


CardOrRule = Annotated[str, _Existing()]
Faces = Annotated[range, Parsed(_faces)]
Die = Annotated[int, Parsed(_sides)]


@dataclass(frozen=True)
class DieTable(Reader):
    """`Annotated[dict[Faces, T], DieTable("die")]` has one row for each face, with no gap or overlap.

    `die` is a number of sides, or the name of the `Die` beside the table.
    """

    die: int | str

    def read(self, kind: Any, node: Node, binder: Binder, name: str) -> Any:
        beside = binder.siblings.get(self.die, Seq()) if isinstance(self.die, str) else Text(f"d{self.die}")
        table = binder.bind_strict(kind, binder.expect_node(Map, node, name), name)
        try:
            sides = _sides(beside if isinstance(beside, Text) else "")
        except ValueError:
            return table  # the die itself is reported
        assert isinstance(node, Map)
        rows = Counter(face for key in node for face in _faces(key))
        before = binder.error_count
        if gaps := [face for face in range(1, sides + 1) if face not in rows]:
            message = f"`{name}` has no row for {_listed(gaps)} on a d{sides}."
            binder.invalid(message, node.span, "Add a row, or widen a range.", codes.DIE_GAP)
        if doubled := [face for face, count in rows.items() if count > 1]:
            message = f"`{name}` has more than one row for {_listed(doubled)}."
            binder.invalid(message, node.span, "Narrow one of the ranges.", codes.DIE_OVERLAP)
        if beyond := [face for face in rows if not 1 <= face <= sides]:
            message = f"`{name}` has a row for {_listed(beyond)}, which a d{sides} cannot show."
            binder.invalid(message, node.span, "Narrow the range, or change the die.", codes.DIE_OVERLAP)
        if binder.error_count != before:
            raise Invalid
        return table


def type_name(kind: Any) -> str:
    """Returns what a list of verbs calls an argument's type, such as `list of office`."""
    named = {Die: "die", Faces: "range", CardOrRule: "card or rule", int: "number", bool: "flag"}
    origin, parts = get_origin(kind), [part for part in get_args(kind) if part not in (type(None), ...)]
    if kind in named or not origin:
        return named.get(kind, "text")
    if origin is Annotated:
        terms = [each for note in parts[1:] if isinstance(note, TermOf) for each in note.kinds]
        return " or ".join(terms) or type_name(parts[0])
    if origin is Literal:
        return " or ".join(f"`{part}`" for part in parts)
    if origin in (tuple, frozenset):
        return f"list of {type_name(parts[0])}"
    return (
        f"map of {' to '.join(map(type_name, parts))}"
        if origin is dict
        else " or ".join(map(type_name, parts))
    )


def _listed(faces: list[int]) -> str:
    return ", ".join(map(str, sorted(faces)[:20]))
