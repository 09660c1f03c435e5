"""Reads the members of a group in the state, and the fixed facts that a value or table gives them."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

from cardgen import codes
from cardgen.compose.scope import Scope
from cardgen.diagnostics import Hint, Report, suggest
from cardgen.model import shapes
from cardgen.model.binding import Binder, Invalid
from cardgen.model.ids import make_id
from cardgen.model.state_values import read_value
from cardgen.model.tree import EMPTY, Map, Node, Seq, Text, span_of, to_data
from cardgen.script.values import typed_value

MemberTable = dict[str, Mapping[str, Node]]
_NEIGHBOURS = ("neighbours", "neighbors")
_NO_ENTRY = ("", "-", "–", "—", shapes.NONE)


def read_members(node: Node, scope: Scope, binder: Binder) -> MemberTable:
    """Returns each member's name and row. Raises Invalid."""
    rows: list[tuple[Node, Mapping[str, Node]]]
    if isinstance(node, Map) and len(node) == 1 and isinstance(node.get("table", node.get("deck")), Text):
        rows = _rule_table(node, scope, binder) if "table" in node else _deck(node, scope, binder)
    elif isinstance(node, Map):
        rows = [(Text(key, span_of(key)), row if isinstance(row, Map) else {}) for key, row in node.items()]
    elif isinstance(node, Seq):
        rows = [(e.get("id", e.get("name", e)), e) if isinstance(e, Map) else (e, {}) for e in node]
    else:
        binder.bind(Text, node, "each")  # a slot with an error stops here, without a second one
        rows = []
    table: MemberTable = {}
    for name, row in rows:
        if not isinstance(name, Text) or not name or name in table:
            hint = "Give each member a name of its own. In a list of maps, it is the `name`."
            raise binder.invalid("This member has no name, or the name of another.", name.span, hint)
        table[str(name)] = row
    if not table:
        hint = "Write a list such as `[red, blue]`, a value's slot, `{table: RULE}` or `{deck: DECK}`."
        raise binder.invalid("`each` names no members.", node.span, hint)
    return table


def _rule_table(node: Map, scope: Scope, binder: Binder) -> list[tuple[Node, Mapping[str, Node]]]:
    name = binder.expect_node(Text, node["table"], "table")
    tables = {id_: t for id_, rule in scope.rules.items() for t in reversed(rule.tables) if t.rows and t.head}
    if name not in tables:
        hint = suggest(name, tables) or "Name a rule that has a table with `head` and `rows`."
        raise binder.invalid(f"There is no rule `{name}` with a table.", name.span, hint, codes.UNKNOWN_RULE)
    columns = [make_id(head) for head in tables[name].head[1:]]
    return [(row[0], dict(zip(columns, row[1:], strict=False))) for row in tables[name].rows if row]


def _deck(node: Map, scope: Scope, binder: Binder) -> list[tuple[Node, Mapping[str, Node]]]:
    name = binder.expect_node(Text, node["deck"], "deck")
    if name not in scope.decks:
        hint = suggest(name, scope.decks) or "Declare it under `decks:`."
        raise binder.invalid(f"There is no deck `{name}`.", name.span, hint)
    return [
        (card.title or card.id, {make_id(key): value for key, value in card.fields.items()})
        for card in scope.cards.values()
        if card.deck == name
    ]


def linked_facts(
    table: MemberTable, changing: Collection[str], groups: Mapping[str, MemberTable], binder: Binder
) -> tuple[dict[str, shapes.Shape], dict[str, dict[str, Any]]]:
    """Returns the shape of each fact, and each member's facts.

    A column that mostly names the members of one group holds members, so a misspelt one is an error.
    """
    columns = [key for key in dict.fromkeys(k for row in table.values() for k in row) if key not in changing]
    fact_shapes: dict[str, shapes.Shape] = {}
    facts: dict[str, dict[str, Any]] = {name: {} for name in table}
    for column in map(str, columns):
        cells = {name: row.get(column, EMPTY) for name, row in table.items()}
        shape = fact_shapes[column] = _link(column, cells.values(), groups)
        typed = {name: typed_value(to_data(cell)) for name, cell in cells.items() if cell != ""}
        blank = 0 if any(type(each) in (int, float) for each in typed.values()) else None
        for name, cell in cells.items():
            facts[name][column] = None if _names_in(cell) else shape.start  # None stays after an error
            with suppress(Invalid):
                if isinstance(shape, shapes.Anything):
                    facts[name][column] = typed.get(name, blank)
                elif names := _names_in(cell):
                    node = Seq(names, cell.span) if isinstance(shape, shapes.ListOf) else names[0]
                    facts[name][column] = read_value(shape, node, column, binder, ())
    return fact_shapes, facts


def _link(column: str, cells: Collection[Node], groups: Mapping[str, MemberTable]) -> shapes.Shape:
    names = {name for cell in cells for name in _names_in(cell)}
    for group, members in groups.items():
        if column not in ("id", "name") and 2 * len(names & members.keys()) > len(names):
            member = shapes.Choice(tuple(members), group=group)
            is_list = column in _NEIGHBOURS or any(isinstance(c, Seq) or len(_names_in(c)) > 1 for c in cells)
            return shapes.ListOf(member) if is_list else member
    return shapes.Anything()


def _names_in(cell: Node) -> list[Text]:
    if isinstance(cell, Text):
        return [
            Text(part.strip(), cell.span, "") for part in cell.split(",") if part.strip() not in _NO_ENTRY
        ]
    return [item for item in cell if isinstance(item, Text)] if isinstance(cell, Seq) else []


def check_links(
    group: str, table: MemberTable, facts: Mapping[str, Mapping[str, Any]], report: Report
) -> None:
    """Reports a member that lists a neighbour which does not list it."""
    for column in _NEIGHBOURS:
        links = {name: own[column] for name, own in facts.items() if isinstance(own.get(column), tuple)}
        for name, neighbours in links.items():
            for other in (other for other in neighbours if other in links and name not in links[other]):
                hint = Hint(
                    f"Add `{name}` here. For one-way links, use another word.",
                    table[other].get(column, table[name][column]).span,
                )
                message = f"In `{group}`, `{name}` has the neighbour `{other}`, which does not list it."
                report.error(codes.ONE_WAY_LINK, message, table[name][column].span, hint)
