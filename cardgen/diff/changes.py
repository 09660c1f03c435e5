"""Compares two versions' cards and rules, word by word."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any, Literal, NamedTuple

PlainData = dict[str, Any]
_WORD = re.compile(r"\s+|\w+(?:['’.,]\w+)*|.")
_NOT_PRINTED = ("id", "parent")


class Edit(NamedTuple):
    """A run of words that was kept, removed or added."""

    kind: Literal["same", "removed", "added"]
    text: str


@dataclass(frozen=True)
class Change:
    """A card or rule that differs. `parts` has the edits of each part, such as `text` or `count`."""

    kind: Literal["added", "removed", "changed"]
    noun: Literal["card", "rule"]
    id: str
    name: str
    parts: dict[str, list[Edit]]


def changes_between(old: PlainData, new: PlainData) -> list[Change]:
    """Lists the changes from one edition's `Contents`, as plain data, to another's."""
    return [*_changes("card", old["cards"], new["cards"]), *_changes("rule", old["rules"], new["rules"])]


def _changes(
    noun: Literal["card", "rule"], old: Sequence[PlainData], new: Sequence[PlainData]
) -> Iterator[Change]:
    for before, after in _paired(old, new):
        was, now = dict(_parts(before)), dict(_parts(after))
        entry = after or before
        if not before or not after:
            was, now = (
                {k: v for k, v in each.items() if k not in ("title", "number")} for each in (was, now)
            )
        parts = {
            key: edits(was.get(key, ""), now.get(key, ""))
            for key in now | was
            if was.get(key) != now.get(key)
        }
        name = " ".join(filter(None, (entry["number"], entry["title"]))) or entry["id"]
        if parts or not before or not after:
            yield Change(
                "added" if not before else "changed" if after else "removed", noun, entry["id"], name, parts
            )


def _paired(old: Sequence[PlainData], new: Sequence[PlainData]) -> list[tuple[PlainData, PlainData]]:
    """Pairs old and new entries by id, and the rest by text, since an id can change with its title."""
    left, partners = dict(enumerate(old)), dict[int, PlainData]()
    for keys in (("id", "text"), ("title", "text"), ("id",), ("text",)):
        waiting: dict[tuple[str, ...], list[int]] = {}
        for place, entry in reversed(left.items()):
            waiting.setdefault(tuple(entry[key] for key in keys), []).append(place)
        for place, entry in enumerate(new):
            wanted = tuple(entry[key] for key in keys)
            if place not in partners and any(wanted) and waiting.get(wanted):
                partners[place] = left.pop(waiting[wanted].pop())
    return [
        *((partners.get(place, {}), entry) for place, entry in enumerate(new)),
        *((e, {}) for e in left.values()),
    ]


def _parts(entry: PlainData, prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in entry.items():
        if key == "back" and value:
            yield from _parts({name: part for name, part in value.items() if name != "count"}, "back ")
        elif key == "fields":
            yield from ((prefix + name, _flat(field)) for name, field in value.items())
        elif key not in _NOT_PRINTED and (text := _flat(value)):
            yield prefix + key, text


def _flat(value: Any) -> str:
    if isinstance(value, dict) and "rows" in value:
        return "\n".join(filter(None, [value["title"], *map(" | ".join, [value["head"], *value["rows"]])]))
    if isinstance(value, dict):
        return "; ".join(f"{key}: {_flat(item)}" for key, item in value.items())
    return "\n".join(map(_flat, value)) if isinstance(value, list) else "" if value is None else str(value)


def edits(old: str, new: str) -> list[Edit]:
    """Returns the edits, word by word, that turn `old` into `new`."""
    was, now = _WORD.findall(old), _WORD.findall(new)
    found: list[Edit] = []
    removed = added = ""
    # On long texts the matcher takes quadratic time unless it may skip the commonest words.
    blocks = SequenceMatcher(None, was, now, autojunk=len(now) > 2000).get_opcodes()
    for place, (tag, start, end, first, last) in enumerate(blocks):
        before, after = "".join(was[start:end]), "".join(now[first:last])
        # A lone space between two changes belongs to them.
        if tag != "equal" or (before == " " and 0 < place < len(blocks) - 1):
            removed, added = removed + before, added + after
        else:
            found += [Edit("removed", removed), Edit("added", added), Edit("same", before)]
            removed = added = ""
    return [edit for edit in (*found, Edit("removed", removed), Edit("added", added)) if edit.text]
