"""Traces changes of wording back to the values that caused them."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from cardgen.diff.changes import Change, PlainData, edits, replacements


def with_values(changes: Sequence[Change], old: PlainData, new: PlainData) -> list[Change]:
    """Sets each change's `causes`, and adds a change for each value whose change no wording shows.

    A manifest that records no values gives no causes.
    """
    before, after = old.get("values", {}), new.get("values", {})
    changed = {
        path: edits(before[path]["text"], use["text"])
        for path, use in after.items()
        if path in before and before[path]["text"] != use["text"]
    }
    printed_by: dict[tuple[str, str], list[str]] = {}
    for path in changed:
        for noun in ("card", "rule"):
            for id_ in after[path][f"{noun}s"]:
                printed_by.setdefault((noun, id_), []).append(path)

    traced = []
    for change in changes:
        paths = printed_by.get((change.noun, change.id), []) if change.kind == "changed" else []
        own = [pair for part in change.parts.values() for pair in replacements(part)]
        causes = {
            path: [pair for pair in own if _follows(pair, replacements(changed[path]))] for path in paths
        }
        traced.append(replace(change, causes={path: pairs for path, pairs in causes.items() if pairs}))
    shown = {path for change in traced for path in change.causes}
    names = {card["id"]: card["title"] or card["id"] for card in new["cards"]}
    for path, its_edits in changed.items():
        if path not in shown or after[path]["templates"]:
            cards = {id_: names.get(id_, id_) for id_ in after[path]["templates"]}
            traced.append(Change("changed", "value", path, path, {"text": its_edits}, shown_on=cards))
    return traced


def _follows(pair: tuple[str, str], value_pairs: Collection[tuple[str, str]]) -> bool:
    """Tells whether a replacement in a text is one of a value's, but for plurals and a list's commas."""
    for removed, added in value_pairs:
        gone, come = _words(removed), _words(added)
        was, now = _words(pair[0]), _words(pair[1])
        if set(gone) <= set(was) and set(come) <= set(now):
            rest_was, rest_now = list(_others(was, gone)), list(_others(now, come))
            if len(rest_was) == len(rest_now) and all(map(_same_noun, rest_was, rest_now)):
                return True
    return False


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _others(words: Sequence[str], known: Collection[str]) -> Iterator[str]:
    return (word for word in words if word not in known and word != "and")


def _same_noun(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=len)
    return one == other or (one.isalpha() and len(shorter) > 2 and longer.startswith(shorter[:-1]))
