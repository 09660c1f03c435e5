"""Finds the cards in YAML or JSON that is not in cardgen's format."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from cardgen import codes, limits
from cardgen.diagnostics import Report, Span, failure
from cardgen.model.options import TableOptions
from cardgen.model.tree import EMPTY, Map, Node, Seq, Text, span_of
from cardgen.read.tables.cards import make_cards, sheet_cards
from cardgen.read.tables.columns import Column, assign_roles, normalise_heading, role_of_heading
from cardgen.read.tables.sheet import Row, Sheet, clean_value, comma_list, quote_value

_WRAPPERS = ("cards", "deck", "decks", "data", "items", "rows", "records", "results")
_SENTENCE = re.compile(r".{60,}|.* .*[.?]\s*", re.DOTALL)


class _CardNode(NamedTuple):
    """A card, the key under which it stands, and the names of the groups around it."""

    fields: Map
    key: Text = EMPTY
    groups: tuple[Text, ...] = ()


def generic_cards(node: Node, options: TableOptions, report: Report) -> Seq:
    """Reads the data's cards, giving keys their roles as a table's headings get theirs.

    Raises if the data holds no card.
    """
    sheet = Sheet(node.span.file)
    if isinstance(node, Seq) and node and all(isinstance(row, Seq) and _is_flat(row) for row in node):
        for row in _rows(node):
            sheet.add(row)
        return sheet_cards(sheet, options, report)
    found = list(islice(_CardFinder(sheet, report).cards(node, ()), limits.COPIES + 1))
    if len(found) > limits.COPIES:
        message = f"The file has more cards than the limit of {limits.COPIES:,}."
        raise failure(codes.OVER_LIMIT, message, found[-1].fields.span, "Split it.")
    columns = _columns(found, options)
    if not columns:
        hint = "Write a list of cards, each with a `title`, or a map from each title to its card."
        raise failure(codes.NO_CARDS, f"`{Path(sheet.file).name}` holds no cards.", node.span, hint)
    assign_roles(columns, options.columns, sheet, report)
    places = {number: (card.key or card.fields).span for number, card in enumerate(found)}
    return make_cards(sheet, columns, places, lambda _, index: quote_value(columns[index].label), report)


def _is_flat(node: Node) -> bool:
    return isinstance(node, Seq) and all(isinstance(item, Text) for item in node)


def _rows(lists: Seq) -> Iterator[Row]:
    rows = (
        Row(number, {i: cell for i, cell in enumerate(map(_cleaned, row)) if isinstance(cell, Text) and cell})
        for number, row in enumerate(lists, 1)
        if isinstance(row, Seq)
    )
    return (row for row in rows if row.cells)


class _CardFinder:
    """Walks lists, maps and named groups, and yields each card in them."""

    def __init__(self, sheet: Sheet, report: Report) -> None:
        self.sheet, self.report = sheet, report

    def cards(self, node: Node, groups: tuple[Text, ...]) -> Iterator[_CardNode]:
        if isinstance(node, Seq):
            keyed = _is_keyed_one_by_one(node)
            for item in node:
                yield from (
                    self._keyed(item, groups)
                    if keyed and isinstance(item, Map)
                    else self._listed(item, groups)
                )
        elif isinstance(node, Map):
            if _is_by_column(node):
                for values in zip(*node.values(), strict=True):
                    cells = [value for value in values if isinstance(value, Text)]
                    yield _CardNode(Map(zip(node, cells, strict=True), cells[0].span), EMPTY, groups)
            elif _has(node, "title") and not any(map(_lists_cards, node.items())):
                yield _CardNode(node, EMPTY, groups)
            else:
                yield from self._keyed(node, groups)

    def _listed(self, item: Node, groups: tuple[Text, ...]) -> Iterator[_CardNode]:
        if isinstance(item, Text):
            if _SENTENCE.fullmatch(item[:2000]):
                yield _CardNode(Map([("text", item)], item.span), EMPTY, groups)
            elif item.strip():
                yield _CardNode(Map(span=item.span), item, groups)
        elif isinstance(item, Seq):
            yield from self.cards(item, groups)
        elif inner := _own_cards(item):
            name = next(
                (
                    v
                    for k, v in item.items()
                    if role_of_heading(k)[0] in ("title", "type") and isinstance(v, Text)
                ),
                EMPTY,
            )
            self._unread(
                [key for key, value in item.items() if value is not inner and value is not name], item
            )
            yield from self.cards(inner, (*groups, name) if name else groups)
        elif _is_group(item):
            yield from self.cards(item, groups)
        elif item:
            yield _CardNode(item, EMPTY, groups)

    def _keyed(self, node: Map, groups: tuple[Text, ...]) -> Iterator[_CardNode]:
        wrappers = {key for key, value in node.items() if _wraps(key, value)}
        inner = wrappers or _groups_in(node)
        amounts = all(isinstance(value, Text) and (value.isdigit() or not value) for value in node.values())
        unread = []
        for key, value in node.items():
            name = Text(_clean_key(key), span_of(key, node.span), "")
            if key in inner:
                yield from self.cards(value, (*groups, name) if len(node) > 1 and len(inner) > 1 else groups)
            elif wrappers or (inner and not isinstance(value, Map)) or isinstance(value, Seq):
                unread += [key] if value else []
            elif isinstance(value, Map):
                yield _CardNode(value, name, groups)
            else:
                yield _CardNode(Map([("count" if amounts else "text", value)], name.span), name, groups)
        self._unread(unread, node)

    def _unread(self, keys: list[str], node: Map) -> None:
        if keys:
            message = f"Only the cards were read, and not {comma_list(map(quote_value, keys))} beside them."
            hint = "To print more than cards, write a game, and name this file under its `include:`."
            self.report.warning(codes.UNREAD_KEY, message, span_of(keys[0], node.span), hint)


def _has(node: Map, *roles: str) -> bool:
    return any(role_of_heading(key)[0] in roles and isinstance(value, Text) for key, value in node.items())


def _is_by_column(node: Map) -> bool:
    """Recognises a list for each field: `{name: [Fox, Owl], qty: [2, 1]}`."""
    even = all(map(_is_flat, node.values())) and len({len(value) for value in node.values()}) == 1
    return even and any(role_of_heading(key)[0] == "title" for key in node)


def _is_keyed_one_by_one(items: Seq) -> bool:
    """Recognises a list of one-entry maps: `[{Fox: Draw.}, {Owl: Look.}]`."""
    keys = {key for item in items if isinstance(item, Map) and len(item) == 1 for key in item}
    return len(keys) == len(items) > 1 and not all(role_of_heading(key)[0] for key in keys)


def _groups_in(node: Map) -> set[str]:
    """Finds the keys that hold groups of cards.

    `Fox: {stats: {legs: 4}}` looks like a group, unless cards stand beside it or all have `stats`.
    """
    shaped = {key: value for key, value in node.items() if value and (_is_group(value) or _own_cards(value))}
    beside_cards = any(value and isinstance(value, Map) and key not in shaped for key, value in node.items())
    uses = Counter(name for value in shaped.values() if isinstance(value, Map) for name in value)
    return {
        key
        for key, value in shaped.items()
        if not isinstance(value, Map)
        or _own_cards(value)
        or any(map(_is_like_card, value.values()))
        or not (beside_cards or all(uses[name] > 1 for name in value))
    }


def _own_cards(node: Node) -> Node | None:
    """Returns the cards of a group such as `{name: Beasts, cards: [...]}`."""
    entries = node.items() if isinstance(node, Map) else ()
    return next(
        (v for key, v in entries if normalise_heading(key) == "cards" and _is_group(v) and not _is_flat(v)),
        None,
    )


def _is_like_card(node: Node) -> bool:
    return isinstance(node, Map) and any(role_of_heading(name)[0] for name in node)


def _wraps(key: str, value: Node) -> bool:
    is_plural = _is_group(value) and (normalise_heading(key) in _WRAPPERS[:2] or not _is_flat(value))
    return normalise_heading(key) in _WRAPPERS and is_plural and bool(value)


def _lists_cards(entry: tuple[str, Node]) -> bool:
    key, value = entry
    worded = isinstance(value, Seq) and any(
        isinstance(item, Map) and _has(item, "title", "text") for item in value
    )
    return worded or _wraps(key, value)


def _is_group(node: Node) -> bool:
    """Tells whether a node is a list, or a map that holds cards and no field of a card."""
    if not isinstance(node, Map):
        return isinstance(node, Seq)
    filled = [(key, value) for key, value in node.items() if value]
    return bool(filled) and all(
        not isinstance(value, Text) and not _is_flat(value) and not _is_field(key, value)
        for key, value in filled
    )


def _is_field(key: str, value: Node) -> bool:
    """Tells a field such as `cost: {gold: 2}` from a card such as `Art: {text: Paint.}`."""
    return key in ("print", "clauses", "back") or (bool(role_of_heading(key)[0]) and not _is_like_card(value))


def _clean_key(key: str) -> str:
    """Removes outer spaces from a key, and the colon with which Ruby writes `:title`."""
    return clean_value(key, span_of(key)).removeprefix(":") or key


def _cleaned(node: Node) -> Node:
    if isinstance(node, Map):
        pairs = ((Text(_clean_key(key), span_of(key), ""), _cleaned(value)) for key, value in node.items())
        return Map(pairs, node.span)
    if isinstance(node, Seq):
        return Seq(map(_cleaned, node), node.span)
    value = clean_value(node, node.span)
    return node if value == node else Text(value, node.span, node if node.raw is None else node.raw)


def _columns(found: list[_CardNode], options: TableOptions) -> list[Column]:
    """Makes a column for each key. Cards that spell one role differently share its column."""
    columns: list[Column] = []
    shared: dict[str, list[Column]] = {}
    stated = {normalise_heading(name) for name in options.columns.values()}

    def add(number: int, name: str, span: Span, value: Node) -> None:
        role = role_of_heading(name)[0] if normalise_heading(name) not in stated else ""
        kin = shared.setdefault(role if role in ("title", "count") else normalise_heading(name) or name, [])
        free = [column for column in kin if number not in column.cells]
        column = next((column for column in free if column.heading == name), free[0] if free else None)
        if column is None:
            column = Column(len(columns), Text(name, span, ""))
            columns.append(column)
            kin.append(column)
        column.cells[number] = value

    roles = [{role_of_heading(key)[0] for key, value in card.fields.items() if value} for card in found]
    typed = any("type" in own for own in roles)
    for number, (card, own) in enumerate(zip(found, roles, strict=True)):
        if card.key:
            titled = "title" in own or "title" in options.columns
            add(
                number,
                ("key" if "id" in own else "id") if titled else "title",
                card.key.span,
                _cleaned(card.key),
            )
        for key, value in card.fields.items():
            name = _clean_key(key)
            if value := _joined(role_of_heading(name)[0], _cleaned(value)):
                add(number, name, span_of(key, value.span), value)
        if card.groups:
            group = Text(", ".join(card.groups), card.groups[0].span, "")
            add(number, "group" if typed else "type", group.span, group)
    return columns


def _joined(role: str, value: Node) -> Node:
    """Joins a list of lines into one text."""
    if role in ("text", "short", "flavour", "type") and isinstance(value, Seq) and _is_flat(value):
        return Text((", " if role == "type" else "\n").join(map(str, value)), value.span, "")
    return value
