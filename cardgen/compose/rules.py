"""An edition's rules, with their tables, figures and ties to base rules."""

from collections.abc import Iterable, Iterator

from cardgen import codes
from cardgen.compose.interpolate import Interpolator, entry_of
from cardgen.compose.passages import NONE, chained, clause_passage, composed_clauses, find_owner, quoted
from cardgen.compose.slots import LookupContext, SlotError, ValueRef, whole_slot
from cardgen.diagnostics import Span, suggest
from cardgen.model.edition import NO_PROSE, ComposedBaseRule, ComposedRule, ComposedTable
from cardgen.model.game import Rule, Table
from cardgen.model.prose import SEAM, Prose, joined, literal
from cardgen.model.tree import Map, Seq, Text, span_of

_NO_ENTRY = literal("—")


class RuleComposer:
    def __init__(self, interpolator: Interpolator) -> None:
        self.interpolator, self.scope, self.report = interpolator, interpolator.scope, interpolator.report
        place = LookupContext(self.scope)
        self.base_rules = {
            str(number): ComposedBaseRule(
                number=str(number),
                title=interpolator.fill(rule.title, place),
                text=interpolator.fill(rule.text, place),
            )
            for number, rule in self.scope.base_rules.items()
        }
        self._ruled: set[Span] = set()

    def composed(self, rules: Iterable[Rule]) -> tuple[ComposedRule, ...]:
        return tuple(self._rule(rule) for rule in rules if rule.holds_in(self.scope.chosen))

    def _rule(self, rule: Rule) -> ComposedRule:
        fill, place = self.interpolator.fill, LookupContext(self.scope, rule)
        clauses = composed_clauses(self.interpolator, self.scope, rule)
        own, quotes = clause_passage(clauses, on_card=False), quoted(self.interpolator, rule.quote)
        passages = [own, *quotes]
        # A summary line speaks for what the rule only quotes.
        shorts = [] if rule.summary == NONE else [own] if rule.summary else passages
        rulings = [fill(rule.ruling, place, blocks=True), *(r for each in passages for r in each.rulings)]
        return ComposedRule(
            id=str(rule.id),
            anchor=self.scope.anchor(rule),
            number=self.scope.number(rule),
            title=fill(rule.title, place),
            text=chained(
                [fill(rule.text, place, blocks=True), *(each.full for each in passages)], blocks=True
            ),
            short=chained(each.short for each in shorts)
            if quotes
            else joined((e.short for e in shorts), SEAM),
            summary=fill(rule.summary, place, short=True) if rule.summary != NONE else NO_PROSE,
            note=fill(rule.note, place, blocks=True),
            rulings=tuple(self._unseen(rulings)),
            clauses=clauses,
            steps=tuple(fill(step, place) for step in rule.steps),
            tables=tuple(self._table(table, place) for table in rule.tables),
            figures=tuple(self._figures(rule.figures)),
            examples=rule.examples,
            replaces=tuple(self._base(rule.replaces)),
            adds_to=tuple(self._base(rule.adds_to)),
            rules=self.composed(rule.rules),
            span=rule.span,
        )

    def _unseen(self, rulings: Iterable[Prose]) -> Iterator[Prose]:
        """A clause's ruling is printed once, however often the clause is quoted."""
        for ruling in rulings:
            if ruling and ruling.span not in self._ruled:
                self._ruled.add(ruling.span)
                yield ruling

    def _figures(self, names: Iterable[Text]) -> Iterator[str]:
        for name in names:
            try:
                yield str(find_owner(self.scope, name, ["cards"]).id)
            except SlotError as fault:
                self.interpolator.lookup.reported(fault, name.span, LookupContext(self.scope))

    def _base(self, numbers: Iterable[Text]) -> Iterator[ComposedBaseRule]:
        for number in numbers:
            if number in self.base_rules:
                yield self.base_rules[number]
            else:
                hint = suggest(number, self.base_rules) or "Declare it under `base_rules:`."
                self.report.error(codes.UNKNOWN_RULE, f"There is no base rule `{number}`.", number.span, hint)

    def _table(self, table: Table, place: LookupContext) -> ComposedTable:
        fill = self.interpolator.fill
        if sum(map(bool, (table.rows, table.of, table.computed))) != 1:
            self.report.error(
                codes.BAD_TABLE, "A table needs one source.", table.span, "Give `rows`, `of` or `computed`."
            )
        rows = [tuple(fill(cell, place) for cell in row) for row in table.rows] or self._borrowed(
            table, place
        )
        width = len(table.head) or (len(rows[0]) if rows else 0)
        for number, row in enumerate(rows, 1):
            if len(row) != width:
                message = f"Row {number} has {len(row)} cells, where the table has {width} columns."
                span = row[0].span if table.rows and row and row[0] else table.span
                self.report.error(
                    codes.BAD_TABLE, message, span, 'Quote any cell with a comma; write "" for an empty one.'
                )
        return ComposedTable(
            title=fill(table.title, place),
            head=tuple(fill(cell, place) for cell in table.head),
            rows=tuple(rows),
            computed=table.computed,
            summary=table.summary,
        )

    def _borrowed(self, table: Table, place: LookupContext) -> list[tuple[Prose, ...]]:
        slot = table.of if whole_slot(table.of) else Text(f"${table.of}", table.of.span, "")
        datum = self.interpolator.datum(slot, place) if table.of else None
        if datum is None or isinstance(datum.node, Text):
            if table.of:
                message = f"`{table.of}` holds no list or map to make rows of."
                self.report.error(
                    codes.BAD_TABLE, message, table.of.span, "Name a value or argument that does."
                )
            return []
        keys: list[tuple[Prose, ...]] = [()] * len(datum.node)
        if isinstance(datum.node, Seq):
            entries = [datum.at(item) for item in datum.node]
        else:
            entries = [entry_of(datum, key) for key in datum.node]
            keys = [
                (self.interpolator.printed(ValueRef(Text(key, span_of(key)), datum.scope)),)
                for key in datum.node
            ]
        known = list({key: 0 for entry in entries if isinstance(entry.node, Map) for key in entry.node})
        for column in table.columns:
            if column not in known:
                hint = suggest(column, known) or "Remove it."
                self.report.error(
                    codes.BAD_TABLE, f"No entry of `{table.of}` has `{column}`.", column.span, hint
                )
        return [
            (*key, *self._cells(entry, table.columns or known))
            for key, entry in zip(keys, entries, strict=True)
        ]

    def _cells(self, entry: ValueRef, columns: Iterable[str]) -> list[Prose]:
        if not isinstance(entry.node, Map):
            return [self.interpolator.printed(entry)]
        return [
            self.interpolator.printed(entry_of(entry, key)) if key in entry.node else _NO_ENTRY
            for key in columns
        ]
