"""Finds where each of an edition's values is printed, so that `diff` can tell a changed value once."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from cardgen import files
from cardgen.diagnostics import CardgenError, Span
from cardgen.markup.plain import to_plain
from cardgen.model.edition import ComposedCard, ComposedRule, Edition
from cardgen.model.prose import Data, Prose, prose_in
from cardgen.model.tree import Map, Node, Seq


def value_uses(edition: Edition) -> dict[str, dict[str, Any]]:
    """Returns each value by its path, as plain data for a manifest. A map has an entry for each of its keys.

    An entry has the value's `text`, the ids of the `cards` and `rules` whose words print it, and under
    `templates` the ids of the cards whose own template names it.
    """
    uses: dict[str, dict[str, Any]] = {}
    paths: dict[Span, list[str]] = {}
    for name, node in edition.values.items():
        for path, text, spans in _leaves(str(name), node, edition.printed_values.get(name, ())):
            uses[path] = {"text": text, "cards": [], "rules": [], "templates": []}
            for span in spans:
                paths.setdefault(span, []).append(path)
    if not uses:
        return uses

    @cache
    def named_by(template: str) -> list[str]:
        words = set(re.findall(r"\w+", _template_source(edition, template)))
        return [path for path in uses if path.partition(".")[0] in words]

    def note(key: str, id_: str, texts: Iterator[Prose]) -> None:
        for path in {path for prose in texts for span in prose.facts for path in paths.get(span, ())}:
            uses[path][key].append(str(id_))

    for card in edition.cards:
        note("cards", card.id, _card_texts(card))
        for path in {path for side in (card, card.back) if side for path in named_by(side.template)}:
            uses[path]["templates"].append(str(card.id))
    for rule in edition.all_rules:
        note("rules", rule.id, _rule_texts(rule))
    return uses


def _leaves(path: str, node: Node, data: Data) -> Iterator[tuple[str, str, set[Span]]]:
    if isinstance(node, Map) and isinstance(data, dict):
        for key, item in node.items():
            yield from _leaves(f"{path}.{key}", item, data.get(key, ()))
    else:
        yield path, ", ".join(map(to_plain, prose_in(data))), set(_spans(node))


def _spans(node: Node) -> Iterator[Span]:
    if isinstance(node, Map | Seq):
        for item in node.values() if isinstance(node, Map) else node:
            yield from _spans(item)
    else:
        yield node.span


def _card_texts(card: ComposedCard) -> Iterator[Prose]:
    yield from (card.title, card.text, card.short, *prose_in(card.fields))
    if card.back:
        yield from _card_texts(card.back)


def _rule_texts(rule: ComposedRule) -> Iterator[Prose]:
    yield from (rule.title, rule.text, rule.short, rule.summary, rule.note, *rule.rulings, *rule.steps)
    for table in rule.tables:
        yield from prose_in((table.title, table.head, table.rows))


def _template_source(edition: Edition, template: str) -> str:
    """Returns the text of the game's own template or layout of this name, or "" if it has none."""
    for suffix in (".html", ".yaml"):
        with suppress(CardgenError):
            name = f"templates/{template.removesuffix(suffix)}{suffix}"
            path = files.resolve_in_folder(edition.game.folder, name, None)
            return files.read_bytes(path).decode(errors="replace")
    return ""
