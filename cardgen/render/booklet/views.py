"""Turns rules into the plain data that templates print. Every `Markup` is finished HTML."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from markupsafe import Markup

from cardgen.model.edition import ComposedBaseRule, ComposedCard, ComposedRule, ComposedTable, Edition
from cardgen.model.engine_results import EngineResults, WorkedExample
from cardgen.model.prose import Data, Prose, literal
from cardgen.render.booklet import outline
from cardgen.render.booklet.prose_html import ProseHtml

_NUMBER = re.compile(r"[-+−–<>≤≥]?\s?\d[\d.,/–-]*\s?[%+]?|[-–—]|")
_BETWEEN_FACTS = re.compile(r"([,;] )")
# Characters of text that still go on the next page whole, rather than be split.
_KEPT_WHOLE = 420
_ROWS_KEPT_WHOLE = 7
_LONGEST_UNBROKEN = 20
# Characters that fill a page of half A4, and those that take as much room as a paragraph's end or a figure.
_PAGE, _PARAGRAPH, _FIGURE = 2900, 55, 900
# A short paragraph that ends in a colon, or is all bold, belongs with what follows it.
_LEAD_IN = re.compile(r"<p(?=(?: id=[^<>]*+)?>(?:(?:[^<]|<(?!/p>)){0,200}:|<b>[^<]{1,80}</b>)</p>)")


@dataclass(frozen=True)
class TableView:
    """A table. `numeric` says which columns hold numbers, and one that is `whole` stays on one page."""

    title: Markup
    head: list[Markup]
    rows: list[list[Markup]]
    numeric: list[bool]
    whole: bool
    wide: bool = False

    def texts(self) -> list[Markup]:
        return [self.title, *self.head, *(cell for row in self.rows for cell in row)]


@dataclass(frozen=True)
class Aside:
    """A design note or the rulings of one rule, set apart from its text."""

    kind: str
    label: str
    texts: list[Markup]
    whole: bool


@dataclass(frozen=True)
class ExampleView:
    """A worked example, with the engine's steps and a table of what changed."""

    title: Markup
    variants: str
    text: Markup
    steps: list[Markup]
    changes: TableView | None
    refusal: str
    whole: bool


@dataclass(frozen=True)
class BaseRuleView:
    """A rule of another book, which this one cites."""

    anchor: str
    number: str
    title: Markup
    text: Markup


@dataclass(frozen=True)
class TermView:
    """An entry of the glossary."""

    anchor: str
    name: str
    short: str
    definition: Markup


@dataclass(frozen=True)
class RuleView:
    """One rule, without its subsections. It `runs_on` if its number stands in its first paragraph.

    `footnotes` are those that go after it. `pages` estimates its length, in pages of half A4.
    """

    id: str
    anchor: str
    level: int
    number: str
    title: Markup
    name: str
    runs_on: bool
    empty: bool
    changes: list[tuple[str, BaseRuleView]]
    text: Markup
    steps: list[Markup]
    tables: list[TableView]
    figures: Sequence[object]
    rulings: Aside | None
    examples: list[ExampleView]
    note: Aside | None
    footnotes: Markup
    pages: float

    def texts(self) -> list[Markup]:
        """The texts that a booklet must print for it."""
        asides = (text for aside in (self.rulings, self.note) if aside for text in aside.texts)
        cells = (text for table in self.tables for text in table.texts())
        return list(filter(None, [self.title, self.text, *self.steps, *cells, *asides, self.footnotes]))


@dataclass(frozen=True)
class Views:
    """Makes the views of one edition."""

    edition: Edition
    engine_results: EngineResults
    prose: ProseHtml

    def game(self) -> dict[str, object]:
        edition = self.edition
        return {
            "id": edition.game.id,
            "title": edition.title,
            "subtitle": self.prose.inline(edition.subtitle),
            "variants": edition.variant_names(),
            "language": re.sub("[^A-Za-z0-9]+", "-", edition.definition.language),
            "direction": outline.direction(edition),
            "values": self._data(edition.printed_values),
            "words": edition.game.words,
            "terms": {
                term.id: {"name": term.name, "short": term.short or term.name, "kind": term.kind}
                for term in edition.terms.values()
            },
        }

    def rules(self, figures: Callable[[list[ComposedCard]], Sequence[object]]) -> list[RuleView]:
        return [self._rule(rule, level, figures) for level, rule in outline.levelled(self.edition.rules)]

    def base_rules(self) -> list[BaseRuleView]:
        return [self.base_rule(base) for base in self.edition.base_rules.values()]

    def glossary(self) -> list[TermView]:
        return [
            TermView(
                outline.term_anchor(term.id),
                term.name,
                "" if term.short == term.name else term.short,
                self.prose.blocks(term.definition),
            )
            for term in outline.glossary(self.edition)
        ]

    def base_rule(self, base: ComposedBaseRule) -> BaseRuleView:
        title, text = self.prose.inline(base.title), self.prose.blocks(base.text)
        return BaseRuleView(outline.base_anchor(base.number), base.number, title, text)

    def table(self, table: ComposedTable) -> TableView:
        return replace(self._grid(table.title, outline.cells(table, self.engine_results)), wide=table.wide)

    def _rule(
        self, rule: ComposedRule, level: int, figures: Callable[[list[ComposedCard]], Sequence[object]]
    ) -> RuleView:
        first_written, anchor = len(self.prose.written), outline.rule_anchor(rule)
        title, text = self.prose.inline(rule.title), self.prose.blocks(rule.text)
        changes = [(self.edition.labels[key], self.base_rule(base)) for key, base in outline.changes(rule)]
        runs_on = not rule.title and not changes and text.startswith("<p>")
        if runs_on:
            number = Markup('<span class="rule-number">{}</span>').format(rule.number) if rule.number else ""
            text = Markup('<p id="{}">{}').format(anchor, number) + text[len("<p>") :]
        parts = (rule.steps, rule.tables, rule.figures, rule.rulings, rule.examples, rule.note, rule.rules)
        return RuleView(
            id=rule.id,
            anchor=anchor,
            level=level,
            number=rule.number,
            title=title,
            name=outline.rule_name(rule),
            runs_on=runs_on,
            empty=not (text or changes or any(parts)),
            changes=changes,
            text=Markup(_LEAD_IN.sub('<p class="book-lead-in"', text)),
            steps=[self.prose.blocks(step) for step in rule.steps],
            tables=[self.table(table) for table in rule.tables],
            figures=figures(outline.figures(rule, self.edition)),
            rulings=self._aside("ruling", rule.rulings),
            examples=[self._example(example) for example in outline.examples(rule, self.engine_results)],
            note=self._aside("note", [rule.note] if rule.note else []),
            footnotes=self.prose.take_notes(),
            pages=_pages(self.prose.written[first_written:], len(rule.figures) + text.count("<figure")),
        )

    def _data(self, data: Data) -> object:
        if isinstance(data, Prose):
            return self.prose.card_text(data, inline=True)
        if isinstance(data, dict):
            return {str(key): self._data(item) for key, item in data.items()}
        return [self._data(item) for item in data]

    def _aside(self, kind: str, texts: Sequence[Prose]) -> Aside | None:
        whole = sum(len(text.typed) for text in texts) <= _KEPT_WHOLE
        written = [self.prose.blocks(text) for text in texts]
        return Aside(kind, self.edition.labels[kind], written, whole) if texts else None

    def _example(self, example: WorkedExample) -> ExampleView:
        indexing, self.prose.indexing = self.prose.indexing, False  # a name in passing is no entry
        length = len(example.text.typed) + sum(len(step) + 20 for step in example.steps)
        length += 60 * (len(example.changes) + 1)
        view = ExampleView(
            title=self.prose.inline(example.title),
            variants=", ".join(example.variant_names),
            text=self.prose.blocks(example.text),
            steps=[self.prose.inline(literal(step)) for step in example.steps],
            changes=self._changes(example.changes) if example.changes else None,
            refusal=example.refusal,
            whole=length <= 2 * _KEPT_WHOLE,
        )
        self.prose.indexing = indexing
        return view

    def _changes(self, changes: Sequence[tuple[str, str, str]]) -> TableView:
        head = ("", self.edition.labels["before"], self.edition.labels["after"])
        grid = self._grid(Prose(), [tuple(map(literal, row)) for row in (head, *changes)])
        rows = [
            [row[0], self._facts(before, before), self._facts(after, before)]
            for row, (_, before, after) in zip(grid.rows, changes, strict=True)
        ]
        return replace(grid, rows=rows, whole=False)

    def _facts(self, line: str, before: str) -> Markup:
        """A line breaks between its facts, and those that are new stand out."""

        def fact(words: str) -> Markup:
            text = self.prose.inline(literal(words))
            if len(words) <= _LONGEST_UNBROKEN:
                text = Markup('<span class="book-fact">{}</span>').format(text)
            return text if words in _BETWEEN_FACTS.split(before) else Markup("<b>{}</b>").format(text)

        parts = _BETWEEN_FACTS.split(line)
        return Markup().join(part if place % 2 else fact(part) for place, part in enumerate(parts))

    def _grid(self, title: Prose, cells: Sequence[Sequence[Prose]]) -> TableView:
        columns = list(zip_longest(*cells, fillvalue=Prose()))
        head, *rows = [[self.prose.inline(column[row]) for column in columns] for row in range(len(cells))]
        numeric = [all(_NUMBER.fullmatch(cell.typed) for cell in column[1:]) for column in columns]
        length = sum(len(cell.typed) for column in columns for cell in column)
        whole = len(rows) <= _ROWS_KEPT_WHOLE and length <= 2 * _KEPT_WHOLE
        return TableView(self.prose.inline(title), head if any(head) else [], rows, numeric, whole)


def _pages(texts: Sequence[Prose], figures: int) -> float:
    typed = [text.typed for text in texts]
    return (
        sum(len(text) + _PARAGRAPH * (1 + text.count("\n\n")) for text in typed) + _FIGURE * figures
    ) / _PAGE
