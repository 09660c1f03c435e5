"""Finds what differs between two states, and records it in the trace."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from cardgen.engine.context import RunContext
from cardgen.engine.ruleset import Ruleset
from cardgen.model import shapes
from cardgen.verbs.state_view import label_of, member_name, worded


class _Change(NamedTuple):
    """One part of the state, before and after."""

    label: str
    shape: shapes.Shape
    before: Any
    after: Any


def record_changes(shape: shapes.Record, before: Any, after: Any, context: RunContext) -> None:
    """Adds an event for each part that differs. What left one list and came to another has moved."""
    ruleset, lists = context.ruleset, []
    for change in _changes(shape, before, after, "", "", ruleset):
        if isinstance(change.shape, shapes.ListOf) and not isinstance(change.shape.item, shapes.Record):
            old, new = Counter(map(str, change.before or ())), Counter(map(str, change.after or ()))
            lists.append((change, old - new, new - old))
        else:
            old_text, new_text = (worded(change.shape, each, ruleset) for each in change[2:])
            context.event("changed", part=change.label, before=old_text, after=new_text)
    for source, gone, _ in lists:
        for target, _, come in lists:
            if moved := gone & come:
                items = worded(source.shape, list(moved.elements()), ruleset)
                context.event("moved", items=items, before=source.label, after=target.label)
                gone -= moved
                come -= moved
    for change, gone, come in lists:
        for event, counts in (("removed", gone), ("added", come)):
            if counts:
                context.event(
                    event, part=change.label, items=worded(change.shape, list(counts.elements()), ruleset)
                )
        if sorted(map(str, change.before or ())) == sorted(map(str, change.after or ())):
            context.event("reordered", part=change.label)


def _changes(
    shape: shapes.Shape, before: Any, after: Any, owner: str, name: str, ruleset: Ruleset
) -> Iterator[_Change]:
    if before == after:
        return
    label = label_of(owner, name, ruleset)
    if isinstance(shape, shapes.Record) and before is not None and after is not None:
        for key, part in shape.fields.items():
            yield from _changes(part, before.get(key), after.get(key), label, key, ruleset)
    elif isinstance(shape, shapes.Group) or _has_named_records(shape, before, after):
        member = shape.member if isinstance(shape, shapes.Group) else shape.item  # type: ignore[union-attr]
        old, new = _by_name(before), _by_name(after)
        for key in {**old, **new}:
            yield from _changes(member, old.get(key), new.get(key), "", member_name(key, ruleset), ruleset)
    elif isinstance(shape, shapes.MapOf):
        for key in {**(before or {}), **(after or {})}:
            yield from _changes(
                shape.item, (before or {}).get(key), (after or {}).get(key), label, key, ruleset
            )
    else:
        yield _Change(label, shape, before, after)


def _has_named_records(shape: shapes.Shape, *lists: Any) -> bool:
    is_records = isinstance(shape, shapes.ListOf) and isinstance(shape.item, shapes.Record)
    return is_records and all("name" in entry for entries in lists for entry in entries or ())


def _by_name(members: Any) -> Mapping[str, Any]:
    return members if isinstance(members, Mapping) else {entry["name"]: entry for entry in members or ()}
