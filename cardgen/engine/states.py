"""Reads states, changes them for an example, writes them as data, and compares them."""

import dataclasses
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from cardgen.diagnostics import Report, Span, suggest
from cardgen.engine.ruleset import Ruleset
from cardgen.model.binding import Binder
from cardgen.model.tree import Map, Node, Seq, Text, to_data

REMOVE = "remove"
ABSENT = "none"


class Mismatch(NamedTuple):
    """A part of a state that is not as an example expects."""

    path: str
    expected: str
    actual: str
    span: Span
    meant: str = ""  # a suggestion, if the state has no such key


def read_state(node: Node, ruleset: Ruleset, report: Report) -> Any:
    """Returns the state that a tree describes. Raises Invalid, with the reasons in the report."""
    return Binder(report, ruleset.edition).bind_strict(ruleset.engine.state, node, "state")


def state_data(state: Any) -> Any:
    """Returns a state as plain data that `read_state` reads back."""
    if dataclasses.is_dataclass(state):
        pairs = ((field.name.rstrip("_"), getattr(state, field.name)) for field in dataclasses.fields(state))
        return {key: state_data(value) for key, value in pairs if value is not None}
    if isinstance(state, Mapping):
        return {str(key): state_data(value) for key, value in state.items()}
    if isinstance(state, frozenset):
        return sorted(state)
    return [state_data(item) for item in state] if isinstance(state, tuple | list) else state


def apply_overrides(state: Node, changes: Node) -> Node:
    """Returns a state with some changes. Maps are merged, and a list's entries are found by `name`."""
    if not isinstance(changes, Map) or not changes or isinstance(state, Text):
        return changes
    if isinstance(state, Seq):
        named = Map((_name_of(entry) or str(place), entry) for place, entry in enumerate(state))
        named.update((key, Map([("name", Text(key, changes.span))])) for key in changes if key not in named)
        merged = apply_overrides(named, changes)
        assert isinstance(merged, Map)
        return Seq(merged.values(), state.span)
    merged = Map(state.items(), changes.span)
    for key, change in changes.items():
        if change == REMOVE:
            merged.pop(key, None)
        else:
            merged[key] = apply_overrides(merged.get(key, Text()), change)
    return merged


def mismatches(expected: Node, actual: Any, path: str = "") -> Iterator[Mismatch]:
    """Yields what differs. A map checks only its own keys, but a list or `{}` must match in full."""
    if isinstance(expected, Map) and expected and isinstance(actual, dict | list):
        if isinstance(actual, list):
            actual = {_name_of(entry): entry for entry in actual}
        for key, item in expected.items():
            meant = "" if key in actual else suggest(key, list(actual), "") or ""
            for found in mismatches(item, actual.get(key), f"{path}.{key}".lstrip(".")):
                yield found._replace(meant=found.meant or meant)
    elif isinstance(expected, Seq) and isinstance(actual, list) and len(expected) == len(actual):
        for place, (item, found) in enumerate(zip(expected, actual, strict=True), 1):
            yield from mismatches(item, found, f"{path}.{place}")
    elif _written(to_data(expected)) != _written(actual):
        yield Mismatch(path, _written(to_data(expected)), _written(actual), expected.span)


def _name_of(entry: Any) -> str:
    name = entry.get("name", "") if isinstance(entry, dict) else ""
    return name if isinstance(name, str) else ""


def _written(data: Any) -> str:
    if isinstance(data, dict):
        return "{" + ", ".join(f"{key}: {_written(item)}" for key, item in data.items()) + "}"
    if isinstance(data, list):
        return f"[{', '.join(map(_written, data))}]"
    return ABSENT if data in (None, "") else str(data).lower() if isinstance(data, bool) else str(data)
