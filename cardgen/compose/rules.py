"""Composes an edition's rules, with their tables, figures and ties to base rules."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from cardgen import codes
from cardgen.compose.interpolate import Interpolator, entry_of
from cardgen.compose.passages import (
    NONE,
    clause_passage,
    composed_clauses,
    find_owner,
    join_paragraphs,
    quoted,
    sentence_composer,
)
from cardgen.compose.slot_syntax import whole_slot
from cardgen.compose.slots import LookupContext, SlotError, ValueRef
from cardgen.diagnostics import CardgenError, Span, suggest
from cardgen.model.edition import (
    NO_PROSE,
    ComposedBaseRule,
    ComposedCard,
    ComposedDeck,
    ComposedRule,
    ComposedTable,
)
from cardgen.model.game import Rule, Table
from cardgen.model.prose import SEAM, Prose, joined, literal
from cardgen.model.tree import Map, Seq, Text, span_of

if TYPE_CHECKING:
    from cardgen.stats.tables import StatsTable

_NO_ENTRY = literal("—")


class RuleComposer:
    """Composes the rules of one edition, in reading order."""

    def __init__(
        self, interpolator: Interpolator, cards: Sequence[ComposedCard], decks: Mapping[str, ComposedDeck]
    ) -> None:
        self._cards, self._decks = cards, decks
        self.interpolator, self.scope, self.report = interpolator, interpolator.scope, interpolator.report
        context = LookupContext(self.scope)
        self.base_rules = {
            str(number): ComposedBaseRule(
                number=str(number),
                title=interpolator.fill(rule.title, context),
                text=interpolator.fill(rule.text, context),
            )
            if number in self.scope.definition.base_rules
            else ComposedBaseRule(number=str(number), title=literal(rule.title))
            for number, rule in self.scope.base_rules.items()
        }
        self._sentences = sentence_composer(interpolator)
        self._printed_rulings: set[Span] = set()

    def listed_base_rules(self) -> dict[str, ComposedBaseRule]:
        """Those that the game lists, and those of a base game's rulebook that the texts so far have cited."""
        usage, listed = self.interpolator.usage, self.scope.definition.base_rules
        cited = set(usage.citations.values())
        return {
            number: rule
            for number, rule in self.base_rules.items()
            if number in listed or number in cited or f"base_rules.{number}" in usage.names
        }

    def composed(self, rules: Iterable[Rule]) -> tuple[ComposedRule, ...]:
        return tuple(self._rule(rule) for rule in rules if rule.holds_in(self.scope.chosen))

    def _rule(self, rule: Rule) -> ComposedRule:
        fill, context = self.interpolator.fill, LookupContext(self.scope, rule)
        clauses = composed_clauses(self.interpolator, self.scope, rule)
        own, quotes = clause_passage(clauses, on_card=False), quoted(self.interpolator, rule.quote)
        passages = [own, *quotes]
        # A summary line speaks for what the rule only quotes.
        shorts = [] if rule.summary == NONE else [own] if rule.summary else passages
        rulings = [fill(rule.ruling, context, blocks=True), *(r for each in passages for r in each.rulings)]
        text, steps = fill(rule.text, context, blocks=True), tuple(fill(step, context) for step in rule.steps)
        return ComposedRule(
            id=str(rule.id),
            anchor=self.scope.anchor(rule),
            number=self.scope.number(rule),
            title=fill(rule.title, context),
            text=join_paragraphs([text, *(each.full for each in passages)], blocks=True),
            short=join_paragraphs(each.short for each in shorts)
            if quotes
            else joined((e.short for e in shorts), SEAM),
            summary=fill(rule.summary, context, short=True) if rule.summary != NONE else NO_PROSE,
            note=fill(rule.note, context, blocks=True),
            rulings=tuple(self._not_yet_printed(rulings)),
            sentences=self._sentences.of_rule(rule, text, steps) if self._sentences else (),
            clauses=clauses,
            steps=steps,
            tables=tuple(self._table(table, context) for table in rule.tables),
            figures=tuple(self._figures(rule.figures)),
            examples=rule.examples,
            replaces=tuple(self._base(rule.replaces)),
            adds_to=tuple(self._base(rule.adds_to)),
            rules=self.composed(rule.rules),
            span=rule.span,
        )

    def _not_yet_printed(self, rulings: Iterable[Prose]) -> Iterator[Prose]:
        """Leaves out repeats, so that a clause's ruling is printed once however often it is quoted."""
        for ruling in rulings:
            if ruling and ruling.span not in self._printed_rulings:
                self._printed_rulings.add(ruling.span)
                yield ruling

    def _figures(self, names: Iterable[Text]) -> Iterator[str]:
        for name in names:
            try:
                yield str(find_owner(self.scope, name, ["cards"]).id)
            except SlotError as error:
                self.interpolator.lookup.report_error(error, name.span, LookupContext(self.scope))

    def _base(self, numbers: Iterable[Text]) -> Iterator[ComposedBaseRule]:
        for number in numbers:
            if number in self.base_rules:
                self.interpolator.usage.names.add(f"base_rules.{number}")
                yield self.base_rules[number]
            else:
                hint = suggest(number, self.base_rules) or "Declare it under `base_rules:`."
                self.report.error(codes.UNKNOWN_RULE, f"There is no base rule `{number}`.", number.span, hint)

    def _table(self, table: Table, context: LookupContext) -> ComposedTable:
        fill = self.interpolator.fill
        if (
            sum(map(bool, (table.rows, table.of, table.computed, table.odds, table.stats, table.components)))
            != 1
        ):
            self.report.error(
                codes.BAD_TABLE,
                "A table needs one source.",
                table.span,
                "Give `rows`, `of`, `computed`, `odds`, `stats` or `components`.",
            )
        rows = [tuple(fill(cell, context) for cell in row) for row in table.rows] or self._rows_of_value(
            table, context
        )
        own_head: tuple[Prose, ...] = ()
        if not rows and (table.stats or table.components):
            own_head, rows = self._from_cards(table)
        width = len(table.head) or (len(rows[0]) if rows else 0)
        for number, row in enumerate(rows, 1):
            if len(row) != width:
                message = f"Row {number} has {len(row)} cells, where the table has {width} columns."
                span = row[0].span if table.rows and row and row[0] else table.span
                self.report.error(
                    codes.BAD_TABLE, message, span, 'Quote any cell with a comma; write "" for an empty one.'
                )
        return ComposedTable(
            title=fill(table.title, context),
            head=tuple(fill(cell, context) for cell in table.head) or own_head,
            rows=tuple(rows),
            computed=Text(f"odds of {table.odds}", table.odds.span) if table.odds else table.computed,
            odds=table.odds,
            summary=table.summary,
            wide=table.wide,
        )

    def _from_cards(self, table: Table) -> "StatsTable":
        from cardgen.stats.tables import StatsTable, components_table, stats_table

        labels = self.interpolator.labels
        if not table.stats:
            return components_table(self._cards, self._decks, labels)
        try:
            field_label, language = self.scope.scopes.game.field_label, self.scope.definition.language
            return stats_table(
                table.stats, self._cards, self._decks, labels, self.report, field_label, language
            )
        except CardgenError as error:
            self.report.extend(error.diagnostics)
            return StatsTable((), [])

    def _rows_of_value(self, table: Table, context: LookupContext) -> list[tuple[Prose, ...]]:
        slot = table.of if whole_slot(table.of) else Text(f"${table.of}", table.of.span, "")
        value = self.interpolator.lone_value(slot, context) if table.of else None
        if value is None or isinstance(value.node, Text):
            if table.of:
                message = f"`{table.of}` holds no list or map to make rows of."
                self.report.error(
                    codes.BAD_TABLE, message, table.of.span, "Name a value or argument that does."
                )
            return []
        keys: list[tuple[Prose, ...]] = [()] * len(value.node)
        if isinstance(value.node, Seq):
            entries = [value.at(item) for item in value.node]
        else:
            entries = [entry_of(value, key) for key in value.node]
            keys = [
                (self.interpolator.printed(ValueRef(Text(key, span_of(key)), value.scope)),)
                for key in value.node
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
