"""Finds the cards in YAML or JSON that is not in cardgen's format."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from cardgen import codes, limits
from cardgen.diagnostics import Report, Span, failure
from cardgen.model.options import TableOptions
from cardgen.model.tree import EMPTY, Map, Node, Seq, Text, span_of
from cardgen.read.headings import normalise_heading, role_of_heading
from cardgen.read.ignored import ignored_headings
from cardgen.read.sheet import Row, Sheet, clean_value, column_usage, comma_list, quote_value
from cardgen.read.tables.cards import make_cards, sheet_cards
from cardgen.read.tables.columns import Column, assign_roles

_WRAPPERS = ("cards", "deck", "decks", "data", "items", "rows", "records", "results")
_PACK_NAMES = ("pack", "packname", "set", "setname", "deck", "deckname", "expansion")
_CARD_LISTS = ("white", "black", "prompts", "questions", "calls")
_PAIRED_LISTS = ("answers", "responses")  # cards beside one of the above, and else part of one card
_LONGEST_LIST_ON_A_CARD = 20
_MOST_GROUPS_NOTED = 20
_SENTENCE = re.compile(r".{60,}|.* .*[.?]\s*", re.DOTALL)


class _CardNode(NamedTuple):
    """A card, the key under which it stands, and the names of the groups around it."""

    fields: Map
    key: Text = EMPTY
    groups: tuple[Text, ...] = ()


def generic_cards(node: Node, options: TableOptions, report: Report, folder: Path | None = None) -> Seq:
    """Reads the data's cards, giving keys their roles as a table's headings get theirs.

    Raises if the data holds no card.
    """
    sheet = Sheet(node.span.file, folder=folder or Path(node.span.file).parent)
    if isinstance(node, Seq) and node and all(isinstance(row, Seq) and _is_flat(row) for row in node):
        for row in _rows(node):
            sheet.add(row)
        return sheet_cards(sheet, options, report)
    finder = _CardFinder(sheet)
    found = list(islice(finder.cards(node, ()), limits.COPIES + 1))
    _warn_of_unread(finder.unread, options, report)
    if len(found) > limits.COPIES:
        message = f"The file has more cards than the limit of {limits.COPIES:,}."
        raise failure(codes.OVER_LIMIT, message, found[-1].fields.span, "Split it.")
    columns = _columns(found, options)
    if not columns:
        hint = "Write a list of cards, each with a `title`, or a map from each title to its card."
        raise failure(codes.NO_CARDS, f"`{Path(sheet.file).name}` holds no cards.", node.span, hint)
    sheet.unread = set(map(normalise_heading, finder.unread))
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

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.unread: dict[str, Span] = {}  # keys beside the cards, each where it first stands

    def cards(self, node: Node, groups: tuple[Text, ...]) -> Iterator[_CardNode]:
        if isinstance(node, Seq):
            if packs := _pack_keys(node):
                for pack in node:
                    yield from self._pack(pack, packs, groups)
                return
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
                packs = _pack_keys([node])
                yield from self._pack(node, packs, groups) if packs else [_CardNode(node, EMPTY, groups)]
            else:
                yield from self._keyed(node, groups)

    def _pack(self, pack: Node, lists: set[str], groups: tuple[Text, ...]) -> Iterator[_CardNode]:
        """Yields the cards of `{name: Base set, white: [...], black: [...]}`."""
        if not isinstance(pack, Map):
            yield from self._listed(pack, groups)
            return
        name = _name_of(pack)
        self._unread(
            [key for key, value in pack.items() if value and key not in lists and value is not name], pack
        )
        for key in [key for key in pack if key in lists]:
            kind = Text(_clean_key(key), span_of(key, pack.span), "")
            names = (name, kind if len(lists) > 1 else EMPTY)
            yield from self.cards(pack[key], (*groups, *filter(None, names)))
        if name and not any(pack.get(key) for key in lists):
            self.sheet.assumptions.append(f"{quote_value(name)} (line {name.span.line}) holds no cards.")

    def _listed(self, item: Node, groups: tuple[Text, ...]) -> Iterator[_CardNode]:
        if isinstance(item, Text):
            if _SENTENCE.fullmatch(item[:2000]):
                yield _CardNode(Map([("text", item)], item.span), EMPTY, groups)
            elif item.strip():
                yield _CardNode(Map(span=item.span), item, groups)
        elif isinstance(item, Seq):
            yield from self.cards(item, groups)
        elif inner := _own_cards(item):
            name = _name_of(item)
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
            if key in inner and len(inner) > 1:
                yield from self.cards(value, (*groups, name))
            elif key in inner:
                if key not in wrappers and len(self.sheet.assumptions) < _MOST_GROUPS_NOTED:
                    self.sheet.assumptions.append(f"Read the cards under {quote_value(name)}.")
                yield from self.cards(value, groups)
            elif wrappers or (inner and not isinstance(value, Map)) or isinstance(value, Seq):
                unread += [key] if value else []
            elif isinstance(value, Map):
                yield _CardNode(value, name, groups)
            else:
                yield _CardNode(Map([("count" if amounts else "text", value)], name.span), name, groups)
        self._unread(unread, node)

    def _unread(self, keys: list[str], node: Map) -> None:
        for key in keys:
            self.unread.setdefault(key, span_of(key, node.span))


def _warn_of_unread(unread: dict[str, Span], options: TableOptions, report: Report) -> None:
    ignored = ignored_headings(options)
    if keys := [key for key in unread if normalise_heading(key) not in ignored]:
        message = f"Only the cards were read, and not {comma_list(map(quote_value, keys), 100)} beside them."
        report.warning(
            codes.UNREAD_KEY,
            message,
            unread[keys[0]],
            "To print more than cards, write a game, and name this file under its `include:`.",
            f"If they are not needed, say so with {column_usage('ignore', keys[0])}.",
        )


def _name_of(group: Map) -> Text:
    names = (value for key, value in group.items() if role_of_heading(key)[0] in ("title", "type"))
    packs = (value for key, value in group.items() if normalise_heading(key) in _PACK_NAMES)
    return next((name for name in (*names, *packs) if isinstance(name, Text)), EMPTY)


def _pack_keys(items: Sequence[Node]) -> set[str]:
    """Returns the keys under which these items hold their cards, if they are packs and not cards themselves.

    A card may hold a list too, of its attacks or its answers. So a pack has no field that only a card has,
    and its list is either named like one of cards or too long for one card.
    """
    lists: dict[str, bool] = {}
    for item in items:
        for key, value in item.items() if isinstance(item, Map) else ():
            name = normalise_heading(key)
            if isinstance(value, Seq) and value and _could_be_cards(value):
                sure = name in _CARD_LISTS or name.endswith("cards") or len(value) > _LONGEST_LIST_ON_A_CARD
                lists[key] = lists.get(key, False) or sure
            elif role_of_heading(key)[0] in ("text", "count", "cost") and name not in ("description", "desc"):
                return set()
    if not any(lists.values()):
        return set()
    return {key for key, sure in lists.items() if sure or normalise_heading(key) in _PAIRED_LISTS}


def _could_be_cards(items: Seq) -> bool:
    return all(isinstance(item, Map) or (isinstance(item, Text) and item) for item in items) and not all(
        isinstance(item, Text) and item.isdigit() for item in items
    )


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
