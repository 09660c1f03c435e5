"""Writes `engine.json`, and compares a game with the one that someone else's engine wrote."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from cardgen import codes
from cardgen.diagnostics import Hint, Report, Span, closest, suggest
from cardgen.markup.plain import to_plain
from cardgen.model.edition import Edition
from cardgen.model.tree import Map, Node, Seq, Text, span_of, to_tree
from cardgen.model.verbs import Amount, Argument, Dice, NestedEffect, all_calls
from cardgen.phrases.wording import range_text
from cardgen.verbs.card_fields import field_data

_NOUNS = {
    "terms": "term",
    "values": "value",
    "rules": "rule",
    "cards": "card",
    "fields": "field",
    "clauses": "clause",
}
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]{0,8}[1-9])?")
_ANY_NUMBER = re.compile(r"[-+]?[0-9]{1,15}(\.[0-9]{1,9})?")


def engine_manifest(edition: Edition) -> dict[str, dict[str, Any]]:
    """Returns the game's side. Sections for fields and clauses are there only if it has some."""
    fields = {
        c.id: {k: _json(to_tree(field_data(v))) for k, v in c.fields.items()}
        for c in edition.cards
        if c.fields
    }
    further = {"fields": fields, "clauses": {path: entry for path, entry, _ in _clauses(edition)}}
    return {
        "terms": {id_: term.name for id_, term in edition.terms.items()},
        "values": _json(edition.values),
        "rules": {rule.number: to_plain(rule.title) for rule in edition.all_rules if rule.number},
        "cards": {card.id: to_plain(card.title) for card in edition.cards},
        **{section: entries for section, entries in further.items() if entries},
    }


def _clauses(edition: Edition) -> Iterator[tuple[str, Any, Span]]:
    """Yields what each clause does, and each sentence that matches. A sentence is named as `fog.2`."""
    for clause in edition.clauses:
        verbs = [call.verb for call in all_calls(clause.calls or ())]
        entry = {"do": verbs if len(verbs) > 1 else str(clause.verb), "with": _json(clause.arguments)}
        yield clause.path, entry, clause.span
    for id_, owner in edition.by_id.items():
        for number, sentence in enumerate(owner.sentences if "." not in id_ else (), 1):
            if sentence.calls:
                yield f"{id_}.{number}", _argument(NestedEffect(sentence.calls)), sentence.span


def _argument(value: Argument) -> Any:
    if isinstance(value, NestedEffect):
        calls = [{"do": call.verb, "with": {k: _argument(v) for k, v in call.arguments}} for call in value]
        return calls[0] if len(calls) == 1 else calls
    if isinstance(value, Amount):
        return {value.name: value.number}
    if isinstance(value, Dice):
        return f"{value.number if value.number > 1 else ''}d{value.sides}"
    if isinstance(value, range):
        return range_text(value).replace("–", "-")
    return [_argument(item) for item in value] if isinstance(value, tuple) else value


def _json(node: Node) -> Any:
    """Returns a tree as JSON data. Text becomes a number only if nothing is lost: `007` stays text."""
    if isinstance(node, Map):
        return {str(key): _json(item) for key, item in node.items()}
    if isinstance(node, Seq):
        return [_json(item) for item in node]
    return json.loads(node) if _PLAIN_NUMBER.fullmatch(node) or node in ("true", "false") else str(node)


def check_manifest(edition: Edition, path: Path, report: Report) -> None:
    from cardgen.read.json_tree import read_json

    manifest = read_json(path, report)
    shape = (
        f"Write an object with any of {', '.join(_NOUNS)}, each an object. `export --to engine` shows how."
    )
    if not isinstance(manifest, Map):
        report.error(codes.BAD_VALUE, "This is no engine manifest.", manifest.span, shape)
        return
    ours, places = engine_manifest(edition), _places(edition)
    for section, entries in manifest.items():
        if section not in _NOUNS:
            message = f"An engine manifest has no key `{section}`."
            report.error(codes.UNKNOWN_KEY, message, span_of(section), suggest(section, _NOUNS))
        elif not isinstance(entries, Map):
            report.error(codes.BAD_VALUE, f"`{section}` must be an object.", entries.span, shape)
        else:
            known = ours.get(section, {})
            if section == "fields":
                known, entries = _each_field(known, entries)
            if section == "rules":
                base = edition.base_rules
                known = {n: to_plain(rule.title) for n, rule in base.items() if n in entries} | known
            _compare(_NOUNS[section], known, entries, places[section], report)


def _each_field(ours: Mapping[str, Mapping[str, Any]], theirs: Map) -> tuple[dict[str, Any], Map]:
    """Returns both sides by `card.field`. A field that the engine has for no card is left out."""
    flat = Map(span=theirs.span)
    for card, fields in theirs.items():
        for name, node in fields.items() if isinstance(fields, Map) else [("", fields)]:
            flat[Text(f"{card}.{name}".rstrip("."), span_of(name, node.span))] = node
    names = {key.partition(".")[2] for key in flat}
    return {f"{card}.{k}": v for card, own in ours.items() for k, v in own.items() if k in names}, flat


def _compare(
    noun: str, ours: Mapping[str, Any], theirs: Map, places: dict[str, Span], report: Report
) -> None:
    for key, node in theirs.items():
        if key not in ours:
            near = closest(key, ours.keys() - theirs.keys())
            hint = f"The game has `{near}`." if near else "Add it to the game, or drop it from the engine."
            message = f"The engine has the {noun} `{key}`, which the game lacks."
            report.error(codes.ENGINE_NEEDS, message, span_of(key, node.span), hint)
        elif not _same(to_tree(ours[key]), node):
            printed, executed = (json.dumps(v, ensure_ascii=False)[:200] for v in (ours[key], _json(node)))
            message = f"The {noun} `{key}` is {printed} in the game, and {executed} in the engine."
            report.error(
                codes.ENGINE_DIFFERS, message, places.get(key), Hint("The engine's is here.", node.span)
            )
    for key in (key for key in ours if key not in theirs):
        hint_there = Hint("Add it to the engine, or drop it from the game.", theirs.span)
        report.error(codes.ENGINE_LACKS, f"The engine lacks the {noun} `{key}`.", places.get(key), hint_there)


def _same(ours: Node, theirs: Node) -> bool:
    if isinstance(ours, Map) and isinstance(theirs, Map):
        return ours.keys() == theirs.keys() and all(_same(ours[key], theirs[key]) for key in ours)
    if isinstance(ours, Seq) and isinstance(theirs, Seq):
        return len(ours) == len(theirs) and all(map(_same, ours, theirs))
    if isinstance(ours, str) and isinstance(theirs, str) and all(map(_ANY_NUMBER.fullmatch, (ours, theirs))):
        return float(ours) == float(theirs)
    return ours == theirs


def _places(edition: Edition) -> dict[str, dict[str, Span]]:
    definition = edition.definition
    return {
        "terms": {id_: term.name.span for id_, term in definition.terms.items()},
        "values": {name: node.span for name, node in definition.values.items()},
        "rules": {n: n.span for n in definition.base_rules} | {r.number: r.span for r in edition.all_rules},
        "cards": {card.id: card.span for card in edition.cards},
        "fields": {f"{c.id}.{key}": node.span for c in definition.cards for key, node in c.fields.items()},
        "clauses": {path: span for path, _, span in _clauses(edition)},
    }
