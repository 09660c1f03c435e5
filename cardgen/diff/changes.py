"""Compares two versions' cards and rules, word by word."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import groupby
from typing import Any, Literal, NamedTuple

from cardgen import limits

PlainData = dict[str, Any]
# An icon's token, such as [coin] or {T}, is one word.
_WORD = re.compile(r"\s+|\[[\w:()#-]{1,99}\](?!\()|\{[\w/]{1,40}\}|\w+(?:['’.,]\w+)*|.")
_NOT_PRINTED = ("id", "parent")


class Edit(NamedTuple):
    """A run of words that was kept, removed or added."""

    kind: Literal["same", "removed", "added"]
    text: str


@dataclass(frozen=True)
class Change:
    """A card, rule, value or variant that differs. `parts` has the edits of each part, such as `text`."""

    kind: Literal["added", "removed", "changed"]
    noun: Literal["card", "rule", "value", "variant"]
    id: str
    name: str
    parts: dict[str, list[Edit]]
    variants: tuple[str, ...] | None = None  # the edition that shows it, if that is not the one loaded
    causes: dict[str, list[tuple[str, str]]] = field(default_factory=dict)  # replacements, by value
    shown_on: dict[str, str] = field(default_factory=dict)  # cards whose template prints a value

    @property
    def follows_from_values(self) -> bool:
        """Tells whether changed values account for all of it."""
        caused = {pair for pairs in self.causes.values() for pair in pairs}
        return bool(caused) and all(caused.issuperset(replacements(each)) for each in self.parts.values())


def replacements(edits: Sequence[Edit]) -> list[tuple[str, str]]:
    """Returns each stretch of removed words with the words that were added in its place."""
    runs = (dict(run) for same, run in groupby(edits, lambda edit: edit.kind == "same") if not same)
    return [(run.get("removed", ""), run.get("added", "")) for run in runs]


def changes_between(old: PlainData, new: PlainData) -> list[Change]:
    """Lists the changes from one edition's `Contents`, as plain data, to another's."""
    return [*_changes("card", old["cards"], new["cards"]), *_changes("rule", old["rules"], new["rules"])]


def _changes(
    noun: Literal["card", "rule"], old: Sequence[PlainData], new: Sequence[PlainData]
) -> Iterator[Change]:
    by_id = [{entry["id"]: entry for entry in side} for side in (old, new)]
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
        name = _name(entry, by_id[bool(after)])
        if parts or not before or not after:
            yield Change(
                "added" if not before else "changed" if after else "removed", noun, entry["id"], name, parts
            )


def _name(entry: PlainData, by_id: dict[str, PlainData]) -> str:
    """Returns what players know an entry by. A rule with no number or title takes that of the one above."""
    above = entry
    for _ in range(limits.NESTING):
        if name := " ".join(filter(None, (above["number"], above["title"]))):
            return name
        if not above.get("parent") or above["parent"] not in by_id:
            break
        above = by_id[above["parent"]]
    return str(entry["id"])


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
