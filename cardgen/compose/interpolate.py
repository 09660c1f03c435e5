"""Turns typed text into Prose, by replacing each slot with the printed form of its target."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from cardgen import codes, limits
from cardgen.compose.lookup import Lookup, removed_error
from cardgen.compose.scope import Scope
from cardgen.compose.slot_syntax import SlotAt, before_capital
from cardgen.compose.slots import (
    BaseRuleRef,
    FilledText,
    LookupContext,
    OwnerRef,
    SlotError,
    SlotTarget,
    TextRef,
    ValueRef,
)
from cardgen.compose.tokenize import Tokenizer
from cardgen.diagnostics import CardgenError, Hint, Report, Span, failure
from cardgen.markup.plain import to_plain
from cardgen.model.edition import NO_PROSE, ComposedClause, Usage
from cardgen.model.game import Card
from cardgen.model.grammar import list_separators
from cardgen.model.labels import labels_for
from cardgen.model.prose import BROKEN, KEY_END, Data, Prose, Run
from cardgen.model.translation import Reworded, Translated
from cardgen.model.tree import Map, Node, Seq, Text, span_of
from cardgen.model.units import AMOUNT, unit_of, with_unit

_JOINING = frozenset(("and", "or"))
_SENTENCE_ENDED = re.compile(r"""(?:^|[.!?]["”’)*_]*\s|\n)[\s*_"“(]*(?:[-+*] )?\Z""")


@dataclass
class _ProseBuilder:
    """Collects the runs and facts of one text while its slots are filled."""

    span: Span
    short: bool
    runs: list[Run] = field(default_factory=list)
    facts: set[Span] = field(default_factory=set)
    length: int = 0

    def add(self, run: Run) -> None:
        self.runs.append(run)
        self.length += len(run.text) + 1
        if self.length > 2 * limits.FIELD_CHARACTERS:
            raise failure(
                codes.OVER_LIMIT, "With its slots filled, this text is too long.", self.span, "Split it."
            )

    def starts_sentence(self) -> bool:
        return bool(_SENTENCE_ENDED.search("".join(run.text for run in self.runs[-4:])[-40:]))

    def prose(self, blocks: bool = False) -> Prose:
        return Prose(tuple(self.runs), blocks, self.span, frozenset(self.facts))


class Interpolator:
    """Replaces `$slots`. Values may come from another variant; rule numbers never do."""

    def __init__(self, scope: Scope, report: Report) -> None:
        self.scope, self.report, self.usage = scope, report, Usage()
        self.labels = labels_for(scope.definition.language, dict(scope.definition.labels.items()))
        self.lookup = Lookup(report, self.usage, lambda text, context: to_plain(self.fill(text, context)))
        self.clauses: dict[tuple[int, int, str], ComposedClause] = {}
        self.phrasebooks: dict[int, Any] = {}  # of this scope, and of those that it quotes
        # In a translated game whose sentences run, this words a card's text, full or short, from its verbs.
        self.reword: Callable[[Scope, Card, bool], Prose] | None = None
        self._in_source = False
        self._tokenizer = Tokenizer(scope, report, self.usage)

    def fill(
        self,
        text: Text,
        context: LookupContext,
        *,
        short: bool = False,
        blocks: bool = False,
        wording: bool = False,
    ) -> Prose:
        """Returns `text` with its slots filled.

        `short` uses short names, `blocks` marks it as Markdown, and `wording` reports typed numbers, as in a
        clause. Errors go to the report; only one past a limit raises CardgenError.
        """
        if not text:
            return NO_PROSE
        builder = _ProseBuilder(text.span, short)
        self._write(text, context, builder, blocks, wording)
        return builder.prose(blocks)

    def printed(self, value: ValueRef) -> Prose:
        """Returns a value as running text."""
        builder = _ProseBuilder(value.node.span, False)
        try:
            self._write_value(value, builder)
        except SlotError as error:
            self.lookup.report_error(error, builder.span, LookupContext(value.scope))
        return builder.prose()

    def structured(self, value: ValueRef) -> Data:
        """Returns a value with its lists and maps kept, for a template to lay out."""
        if isinstance(value.node, Map):
            return {str(key): self.structured(entry_of(value, key)) for key in value.node}
        if isinstance(value.node, Seq):
            return tuple(self.structured(value.at(item)) for item in value.node)
        return self.printed(value)

    def field(self, node: Node, context: LookupContext) -> Data:
        """Fills a card's own field. Typed text stays as typed, and a lone slot may bring a list or map."""
        if isinstance(node, Map):
            return {str(key): self.field(item, context) for key, item in node.items()}
        if isinstance(node, Seq):
            # YAML reads an unquoted `[coin]` as a list.
            if len(node) == 1 and isinstance(node[0], Text) and self._tokenizer.is_icon(node[0]):
                return self.fill(Text(f"[{node[0]}]", node.span), context)
            return tuple(self.field(item, context) for item in node)
        prose = self.fill(node, context)
        if self.scope.scopes.game.translation:
            prose = replace(prose, source=self._source_fill(node, context))
        if not self.scope.scopes.game.bare and (value := self.lone_value(node, context)):
            return (
                prose
                if isinstance(value.node, Text) or value.suffixes & {*_JOINING, "count"}
                else self.structured(value)
            )
        return prose

    def _source_fill(self, text: Text, context: LookupContext) -> Prose:
        """Fills a field of a translated game with the source's words for its data."""
        self._in_source = True
        try:
            return self.fill(text, context)
        finally:
            self._in_source = False

    def lone_value(self, text: Text, context: LookupContext) -> ValueRef | None:
        """Returns the value that `text` names, if it is one slot and nothing else."""
        try:
            target = self.lookup.find_lone(text, context)
        except SlotError as error:
            self.lookup.report_error(error, text.at(0, len(text)), context)
            return None
        return target._replace(is_argument=False) if isinstance(target, ValueRef) else None

    def _write(
        self,
        text: Text,
        context: LookupContext,
        builder: _ProseBuilder,
        blocks: bool = False,
        wording: bool = False,
    ) -> None:
        if isinstance(text, Reworded) and isinstance(context.owner, Card) and self.reword:
            for run in self.reword(context.scope, context.owner, text is context.owner.short).runs:
                builder.add(run)
            return
        if isinstance(text, Translated) and not self._in_source:
            text = text.printed
        self.usage.texts[id(text)] = text
        for piece in self._tokenizer.pieces(text, blocks, wording):
            if isinstance(piece, Run):
                builder.add(piece)
                continue
            try:
                with self.lookup.cycle_guard(text, piece.path, context, printing=True):
                    self._write_slot(text, piece, context, builder)
            except SlotError as error:
                self.lookup.report_error(error, text.at(piece.start, piece.end - piece.start), context)
                if error.code == codes.OVER_LIMIT:
                    raise CardgenError(self.report) from None
                builder.add(Run("text", text[piece.start : piece.end]))
                builder.facts.add(BROKEN)

    def _write_slot(self, text: Text, slot: SlotAt, context: LookupContext, builder: _ProseBuilder) -> None:
        typed, rest = text[slot.start : slot.end], ""
        try:
            target = self.lookup.find(slot.path, context)
        except SlotError as error:
            if error.code != codes.UNKNOWN_SLOT or not (shorter := before_capital(typed)):
                raise
            target, rest = self.lookup.find(shorter[1:], context), typed[len(shorter) :]
            message = f"{error.message} So `{rest}` prints as typed."
            span = text.at(slot.start, len(typed))
            self.report.warning(
                error.code, message, span, error.hint, "A new sentence needs a space before it."
            )
        self._write_target(target, builder)
        if rest:
            builder.add(Run("markup", rest))

    def _write_target(self, target: SlotTarget, builder: _ProseBuilder) -> None:
        match target:
            case ValueRef():
                self._write_value(target, builder)
            case TextRef(text, context):
                self._write(
                    text, context, builder, wording=bool(context.clause) and text is not _ruling(context)
                )
            case BaseRuleRef(number):
                builder.add(Run("base_rule", number, number))
            case OwnerRef():
                self._write_reference(target, builder)

    def _write_reference(self, reference: OwnerRef, builder: _ProseBuilder) -> None:
        is_card = isinstance(reference.owner, Card)
        owner = (self.scope.cards if is_card else self.scope.rules).get(reference.owner.id)
        if owner is None:
            raise removed_error(reference.owner.id)
        number = self.scope.number(owner)
        if reference.suffix == "number" and not number:
            raise SlotError(
                codes.UNKNOWN_SLOT, f"`{owner.id}` has no number.", "Give it one, or print its `.title`."
            )
        by_number = number and (reference.suffix or ("title" if is_card else "number")) == "number"
        text = (
            number
            if by_number
            else to_plain(self.fill(owner.title, LookupContext(self.scope, owner))) or number or owner.id
        )
        builder.add(
            Run("card", text, owner.id)
            if isinstance(owner, Card)
            else Run("rule", text, self.scope.anchor(owner))
        )

    def _write_value(self, value: ValueRef, builder: _ProseBuilder) -> None:
        node = value.node
        if "count" in value.suffixes and not isinstance(node, Text):
            builder.add(Run("amount", str(len(node))))
        elif isinstance(node, Text):
            self._write_scalar(node, value, builder)
        elif isinstance(node, Seq):
            for item, separator in zip(node, self._separators(value, len(node), builder.short), strict=True):
                builder.add(Run("text", separator))
                self._write_value(value.at(item), builder)
        else:
            for index, key in enumerate(node):
                builder.add(Run("text", "; " if index else ""))
                self._write_scalar(Text(key, span_of(key)), ValueRef(node, value.scope), builder)
                builder.add(KEY_END)
                self._write_value(entry_of(value, key), builder)

    def _separators(self, value: ValueRef, count: int, short: bool) -> Iterator[str]:
        word, definition = "or" if "or" in value.suffixes else "and", self.scope.definition
        usual = None if word in definition.labels else list_separators(definition.language, word)
        between, before_last = usual or (", ", f" {self.labels[word]} ")
        for index in range(count):
            spelt_out = index == count - 1 and (not short or value.suffixes & _JOINING)
            yield "" if index == 0 else before_last if spelt_out else between

    def _write_scalar(self, text: Text, value: ValueRef, builder: _ProseBuilder) -> None:
        builder.facts.add(text.span)
        scope, definition = value.scope, value.scope.definition
        owner = scope.cards.get(text) or scope.rules.get(text)
        if AMOUNT.fullmatch(text) and not (
            isinstance(text, FilledText) and not text.source.endswith(".count")
        ):
            unit = "" if "number" in value.suffixes else value.unit
            builder.add(
                Run("amount", with_unit(text, unit, definition.units, definition.language, value.suffixes))
            )
        elif text in scope.terms:
            self._write_term(text, value, builder)
        elif isinstance(text, FilledText):
            self._write(text.source, text.context, builder)
        elif owner and owner.id.raw != "":
            suffix = next((each for each in ("number", "title") if each in value.suffixes), "")
            self._write_reference(OwnerRef(owner, scope, suffix), builder)
        elif "$" in text:
            builder.add(Run("text", str(text)))
        else:
            self._write(text, LookupContext(scope), builder)

    def _write_term(self, id_: str, value: ValueRef, builder: _ProseBuilder) -> None:
        self.usage.names.add(f"terms.{id_}")
        term, suffixes = value.scope.terms[id_], value.suffixes
        short = "short" in suffixes or (builder.short and not suffixes & {"name", "the"})
        name = (short and term.short) or term.name
        if "plural" in suffixes:
            name = (short and term.short) or term.plural or Text(f"{term.name}s")
        if form := next(iter(suffixes & value.scope.form_names), None):
            if form not in term.forms:
                message = f"The term `{id_}` has no form `{form}`, so its name is printed."
                hint = Hint(
                    f"Add the form here. In a PO file, write `| {form}: ...` after the name.", term.name.span
                )
                self.report.warning(codes.UNKNOWN_SLOT, message, builder.span, hint)
            name = (short and term.short) or term.forms.get(Text(form), name)
            name = Text(name[:1].upper() + name[1:]) if builder.starts_sentence() else name
        elif term.article and (
            "the" in suffixes or (value.is_argument and not builder.short and suffixes <= _JOINING)
        ):
            article = (
                term.article[0].upper() + term.article[1:] if builder.starts_sentence() else term.article
            )
            builder.add(Run("text", f"{article} "))
        builder.add(Run("term", str(name), str(id_)))


def entry_of(value: ValueRef, key: str) -> ValueRef:
    """Returns an entry of a map. It keeps the map's unit, unless its own name has one."""
    assert isinstance(value.node, Map)
    unit = key if unit_of(key, value.scope.definition.units) else value.unit
    return value.at(value.node[key], unit)


def _ruling(context: LookupContext) -> Text | None:
    return context.owner.clauses[Text(context.clause)].ruling if context.owner else None
