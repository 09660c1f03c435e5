"""Exports the rules and cards as Markdown, for a repository or a forum."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from cardgen import files
from cardgen.diagnostics import CardgenError, Report, Span
from cardgen.markup.definitions import Definitions
from cardgen.markup.markdown import (
    Context,
    escaped,
    list_item,
    quoted,
    table_markdown,
    to_inline_markdown,
    to_markdown,
)
from cardgen.markup.spans import LinkDefinitions
from cardgen.model.edition import ComposedBaseRule, ComposedCard, ComposedRule, ComposedTable, Edition
from cardgen.model.engine_results import EngineResults, WorkedExample
from cardgen.model.prose import Data, Prose, Run, literal
from cardgen.render.booklet import outline
from cardgen.render.booklet.outline import DAGGER

_PICTURES = "pictures"


def export_markdown(
    edition: Edition, engine_results: EngineResults, folder: Path, report: Report
) -> list[Path]:
    """Writes rules.md, and beside it the pictures that it shows."""
    writer = _Writer(edition, engine_results, outline.Targets(edition, {card.id for card in edition.cards}))
    text = "\n\n".join(filter(None, writer.book())) + "\n"
    contents = {folder / "rules.md": text.encode()}
    for file, (copy, span) in writer.pictures.items():
        try:
            contents[folder / copy] = files.read_bytes(
                files.resolve_in_folder(edition.game.folder, file, span), span
            )
        except CardgenError as error:
            report.extend(error.diagnostics)
    if len(contents) <= len(writer.pictures):
        return []
    for path, content in contents.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return list(contents)


def card_markdown(card: ComposedCard, short: bool = False) -> str:
    """A card's name and text, with no heading, to stand inside someone's own page."""
    text = card.short if short and card.short else card.text
    return "\n\n".join(filter(None, [_bold(_card_name(card)), to_markdown(text)]))


def rule_markdown(
    rule: ComposedRule, edition: Edition, engine_results: EngineResults, short: bool = False
) -> str:
    """A rule and its subsections, with no headings. `short` gives what the summary prints."""
    writer = _Writer(edition, engine_results)
    return "\n\n".join(filter(None, writer.brief(rule) if short else writer.rule(rule, 1)))


def _bold(text: str) -> str:
    return (f"<b>{text}</b>" if "*" in text else f"**{text}**") if text else ""


def _name(number: str, title: Prose) -> str:
    return f"{escaped(number)} {to_inline_markdown(title)}".strip()


def _card_name(card: ComposedCard) -> str:
    return _name(card.number, card.title)


def _line(text: str) -> str:
    return to_inline_markdown(literal(text))


def _numbered(items: list[str]) -> str:
    return "\n".join(list_item(f"{number}. ", item) for number, item in enumerate(items, 1))


def _aside(*parts: str) -> str:
    return quoted("\n\n".join(filter(None, parts)))


@dataclass
class _Writer:
    """Writes an edition's Markdown: with `targets` a page with headings and links, and else an excerpt."""

    edition: Edition
    engine_results: EngineResults
    targets: outline.Targets | None = None
    pictures: dict[str, tuple[str, Span]] = field(default_factory=dict)

    def book(self) -> Iterator[str]:
        edition = self.edition
        yield f"# {escaped(edition.title)}"
        yield self._text(edition.subtitle)
        if names := edition.variant_names():
            yield f"{self._label('edition')}: {escaped(', '.join(names))}"
        if entries := outline.contents(edition):
            yield self._section("contents")
            yield "\n".join(
                f"{'  ' * (entry.level - 1)}- [{escaped(entry.name)}](#{entry.anchor})" for entry in entries
            )
        for rule in edition.rules:
            yield from self.rule(rule, 1)
        yield from self._back_matter()

    def _back_matter(self) -> Iterator[str]:
        edition = self.edition
        if edition.cards:
            yield self._section("cards")
        for card in edition.cards:
            copies = f" (×{card.count})" if card.count != 1 else ""
            yield self._heading(
                2, (_card_name(card) or escaped(card.id)) + copies, outline.card_anchor(card.id)
            )
            yield "\n".join(f"- {escaped(name)}: {self._data(data)}" for name, data in outline.facts(card))
            yield self._text(card.text or card.short)
        if edition.base_rules:
            yield from (self._section("base_rules"), self._label("base_rules_note"))
            yield "\n".join(
                list_item("- ", _anchor(outline.base_anchor(base.number)) + self._base_rule(base))
                for base in edition.base_rules.values()
            )
        if terms := outline.glossary(edition):
            yield self._section("glossary")
        for term in terms:
            short = f" ({escaped(term.short)})" if term.short not in ("", term.name) else ""
            name = f"{_anchor(outline.term_anchor(term.id))}{_bold(escaped(term.name))}{short}"
            yield name + (f": {self._text(term.definition)}" if term.definition else "")
        if edition.credits:
            yield from (self._section("credits"), self._text(edition.credits))

    def rule(self, rule: ComposedRule, level: int) -> Iterator[str]:
        name, anchor, text = _name(rule.number, rule.title), outline.rule_anchor(rule), self._text(rule.text)
        if rule.title:
            yield self._heading(level, name, anchor)
        else:
            lead = (_anchor(anchor) if self.targets else "") + _bold(name)
            runs_on = text[:1].isalpha() and not (rule.replaces or rule.adds_to)
            yield f"{lead} {text}".strip() if runs_on else lead
            text = "" if runs_on else text
        for label, base in outline.changes(rule):
            yield _aside(f"{self._label(label)} {self._base_rule(base)}")
        yield text
        yield _numbered([self._text(step) for step in rule.steps])
        yield from map(self._table, rule.tables)
        for card in outline.figures(rule, self.edition):
            yield _aside(_bold(_card_name(card)), self._text(card.wording))
        for ruling in rule.rulings:
            yield _aside(_bold(self._label("ruling")), self._text(ruling))
        yield from map(self._example, outline.examples(rule, self.engine_results))
        if rule.note:
            yield _aside(_bold(self._label("note")), self._text(rule.note))
        for child in rule.rules:
            yield from self.rule(child, level + 1)

    def brief(self, rule: ComposedRule) -> Iterator[str]:
        """Writes what the summary prints of a rule, or else its text."""
        yield _bold(_name(rule.number, rule.title))
        if not outline.is_summarised(rule):
            yield self._text(rule.text)
        yield from (self._text(rule.summary), self._text(rule.short))
        yield _numbered([self._text(step) for step in rule.steps])
        yield from (self._table(table) for table in rule.tables if table.summary)
        for child in filter(outline.is_summarised, rule.rules):
            yield from self.brief(child)

    def _label(self, key: str) -> str:
        return _line(self.edition.labels[key])

    def _section(self, key: str) -> str:
        return self._heading(1, self._label(key), key)

    def _heading(self, level: int, name: str, anchor: str) -> str:
        return f"{'#' * min(level + 1, 6)} {_anchor(anchor)}{name}" if self.targets else _bold(name)

    def _link(self, run: Run) -> str | None:
        anchor = self.targets.of(run) if self.targets and run.kind != "term" else None
        return anchor and f"#{anchor}"

    @cached_property
    def _links(self) -> LinkDefinitions:
        return Definitions.of(outline.book_prose(self.edition)).links

    def _card(self, name: str) -> str:
        card = outline.card_named(self.edition, name)
        return f"{_bold(_card_name(card))}<br>{to_inline_markdown(card.wording)}" if card else escaped(name)

    def _text(self, prose: Prose) -> str:
        def copied(file: str) -> str:
            copy = f"{_PICTURES}/{len(self.pictures) + 1}-{Path(file).name}"
            return self.pictures.setdefault(file, (copy, prose.span))[0]

        if not self.targets:
            return to_markdown(prose, Context(card=self._card, links=self._links))
        return to_markdown(_daggered(prose), Context(self._link, copied, self._card, self._links))

    def _inline(self, prose: Prose) -> str:
        return to_inline_markdown(
            _daggered(prose) if self.targets else prose, Context(self._link, links=self._links)
        )

    def _data(self, data: Data) -> str:
        return self._inline(outline.as_prose(data))

    def _base_rule(self, base: ComposedBaseRule) -> str:
        name = _bold(_name(base.number, base.title))
        return f"{name}: {self._text(base.text)}" if base.text else name

    def _table(self, table: ComposedTable) -> str:
        head, *rows = (
            [self._inline(cell) for cell in row] for row in outline.cells(table, self.engine_results)
        )
        grid = table_markdown(head, rows) if head or rows else ""
        return "\n\n".join(filter(None, [_bold(self._inline(table.title)), grid]))

    def _example(self, example: WorkedExample) -> str:
        title = ": ".join(filter(None, [self._label("example"), self._inline(example.title)]))
        names = escaped(", ".join(example.variant_names))
        changes = [[escaped(cell) for cell in row] for row in example.changes]
        return _aside(
            _bold(title) + (f" ({names})" if names else ""),
            self._text(example.text),
            _numbered([_line(step) for step in example.steps]),
            table_markdown(["", self._label("before"), self._label("after")], changes) if changes else "",
            f"{_bold(self._label('refused'))}: {escaped(example.refusal)}" if example.refusal else "",
        )


def _anchor(name: str) -> str:
    """Names a link's target, as sites make headings' addresses in different ways."""
    return f'<a name="{name}"></a>'


def _daggered(prose: Prose) -> Prose:
    runs = (run._replace(text=run.text + DAGGER) if run.kind == "base_rule" else run for run in prose.runs)
    return Prose(tuple(runs), prose.blocks, prose.span)
