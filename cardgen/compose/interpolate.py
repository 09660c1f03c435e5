"""Typed text as Prose: each slot replaced by the printed form of what it means."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from cardgen import codes, limits
from cardgen.compose.lookup import Lookup, removed
from cardgen.compose.scope import Scope
from cardgen.compose.slots import (
    BaseReference,
    Filled,
    LookupContext,
    Meaning,
    Reference,
    SlotError,
    TextRef,
    ValueRef,
    whole_slot,
)
from cardgen.compose.tokenize import Splitter
from cardgen.diagnostics import CardgenError, Report, Span, failure
from cardgen.markup.plain import to_plain
from cardgen.model.edition import NO_PROSE, ComposedClause, Usage
from cardgen.model.game import Card
from cardgen.model.labels import labels_for
from cardgen.model.prose import BROKEN, KEY_END, Data, Prose, Run
from cardgen.model.tree import Map, Node, Seq, Text, span_of
from cardgen.model.units import AMOUNT, unit_of, with_unit

_JOINING = frozenset(("and", "or"))
_SENTENCE_ENDED = re.compile(r"""(?:^|[.!?]["”’)*_]*\s|\n)[\s*_"“(]*(?:[-+*] )?\Z""")


@dataclass
class _Draft:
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
        self.lookup = Lookup(report, self.usage, lambda text, place: to_plain(self.fill(text, place)))
        self.clauses: dict[tuple[int, int, str], ComposedClause] = {}
        self._splitter = Splitter(scope, report, self.usage)

    def fill(
        self,
        text: Text,
        place: LookupContext,
        *,
        short: bool = False,
        blocks: bool = False,
        wording: bool = False,
    ) -> Prose:
        """Raises CardgenError only past a limit."""
        if not text:
            return NO_PROSE
        draft = _Draft(text.span, short)
        self._write(text, place, draft, blocks, wording)
        return draft.prose(blocks)

    def printed(self, datum: ValueRef) -> Prose:
        draft = _Draft(datum.node.span, False)
        try:
            self._datum(datum, draft)
        except SlotError as fault:
            self.lookup.reported(fault, draft.span, LookupContext(datum.scope))
        return draft.prose()

    def structured(self, datum: ValueRef) -> Data:
        """Lists and maps stay so, for a template to lay out."""
        if isinstance(datum.node, Map):
            return {str(key): self.structured(entry_of(datum, key)) for key in datum.node}
        if isinstance(datum.node, Seq):
            return tuple(self.structured(datum.at(item)) for item in datum.node)
        return self.printed(datum)

    def field(self, node: Node, place: LookupContext) -> Data:
        """A card's own field: typed text stays as typed, and a lone slot may bring a list or map."""
        if isinstance(node, Map):
            return {str(key): self.field(item, place) for key, item in node.items()}
        if isinstance(node, Seq):
            # YAML reads an unquoted `[coin]` as a list.
            if len(node) == 1 and isinstance(node[0], Text) and node[0] in self.scope.definition.icons:
                return self.fill(Text(f"[{node[0]}]", node.span), place)
            return tuple(self.field(item, place) for item in node)
        prose = self.fill(node, place)
        if not self.scope.scopes.game.bare and (datum := self.datum(node, place)):
            return (
                prose
                if isinstance(datum.node, Text) or datum.suffixes & {*_JOINING, "count"}
                else self.structured(datum)
            )
        return prose

    def datum(self, text: Text, place: LookupContext) -> ValueRef | None:
        """The value that a lone slot names."""
        try:
            meaning = self.lookup.meaning(path, place) if (path := whole_slot(text)) else None
        except SlotError as fault:
            self.lookup.reported(fault, text.at(0, len(text)), place)
            return None
        return meaning._replace(argued=False) if isinstance(meaning, ValueRef) else None

    def _write(
        self, text: Text, place: LookupContext, draft: _Draft, blocks: bool = False, wording: bool = False
    ) -> None:
        self.usage.texts[id(text)] = text
        for piece in self._splitter.pieces(text, blocks, wording):
            if isinstance(piece, Run):
                draft.add(piece)
                continue
            try:
                with self.lookup.following(text, piece.path, place, printing=True):
                    self._meaning(self.lookup.meaning(piece.path, place), draft)
            except SlotError as fault:
                self.lookup.reported(fault, text.at(piece.start, piece.end - piece.start), place)
                if fault.code == codes.OVER_LIMIT:
                    raise CardgenError(self.report) from None
                draft.add(Run("text", text[piece.start : piece.end]))
                draft.facts.add(BROKEN)

    def _meaning(self, meaning: Meaning, draft: _Draft) -> None:
        match meaning:
            case ValueRef():
                self._datum(meaning, draft)
            case TextRef(text, place):
                self._write(text, place, draft, wording=bool(place.clause) and text is not _ruling(place))
            case BaseReference(number):
                draft.add(Run("base_rule", number, number))
            case Reference():
                self._reference(meaning, draft)

    def _reference(self, reference: Reference, draft: _Draft) -> None:
        is_card = isinstance(reference.owner, Card)
        owner = (self.scope.cards if is_card else self.scope.rules).get(reference.owner.id)
        if owner is None:
            raise removed(reference.owner.id)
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
        draft.add(
            Run("card", text, owner.id)
            if isinstance(owner, Card)
            else Run("rule", text, self.scope.anchor(owner))
        )

    def _datum(self, datum: ValueRef, draft: _Draft) -> None:
        node = datum.node
        if "count" in datum.suffixes and not isinstance(node, Text):
            draft.add(Run("amount", str(len(node))))
        elif isinstance(node, Text):
            self._leaf(node, datum, draft)
        elif isinstance(node, Seq):
            for item, separator in zip(node, self._separators(datum, len(node), draft.short), strict=True):
                draft.add(Run("text", separator))
                self._datum(datum.at(item), draft)
        else:
            for place, key in enumerate(node):
                draft.add(Run("text", "; " if place else ""))
                self._leaf(Text(key, span_of(key)), ValueRef(node, datum.scope), draft)
                draft.add(KEY_END)
                self._datum(entry_of(datum, key), draft)

    def _separators(self, datum: ValueRef, count: int, short: bool) -> Iterator[str]:
        last = self.labels["or" if "or" in datum.suffixes else "and"]
        for place in range(count):
            spelt_out = place == count - 1 and (not short or datum.suffixes & _JOINING)
            yield "" if place == 0 else f" {last} " if spelt_out else ", "

    def _leaf(self, text: Text, datum: ValueRef, draft: _Draft) -> None:
        draft.facts.add(text.span)
        scope = datum.scope
        owner = scope.cards.get(text) or scope.rules.get(text)
        if AMOUNT.fullmatch(text) and not (isinstance(text, Filled) and not text.source.endswith(".count")):
            unit = "" if "number" in datum.suffixes else datum.unit
            draft.add(Run("amount", with_unit(text, unit, scope.definition.units)))
        elif text in scope.terms:
            self._term(text, datum, draft)
        elif isinstance(text, Filled):
            self._write(text.source, text.place, draft)
        elif owner and owner.id.raw != "":
            suffix = next((each for each in ("number", "title") if each in datum.suffixes), "")
            self._reference(Reference(owner, scope, suffix), draft)
        elif "$" in text:
            draft.add(Run("text", str(text)))
        else:
            self._write(text, LookupContext(scope), draft)

    def _term(self, id_: str, datum: ValueRef, draft: _Draft) -> None:
        self.usage.names.add(f"terms.{id_}")
        term, suffixes = datum.scope.terms[id_], datum.suffixes
        short = "short" in suffixes or (draft.short and not suffixes & {"name", "the"})
        name = (short and term.short) or term.name
        if "plural" in suffixes:
            name = (short and term.short) or term.plural or Text(f"{term.name}s")
        if term.article and (
            "the" in suffixes or (datum.argued and not draft.short and suffixes <= _JOINING)
        ):
            article = term.article[0].upper() + term.article[1:] if draft.starts_sentence() else term.article
            draft.add(Run("text", f"{article} "))
        draft.add(Run("term", str(name), str(id_)))


def entry_of(datum: ValueRef, key: str) -> ValueRef:
    """An entry of a map keeps the map's unit, unless its own name has one."""
    assert isinstance(datum.node, Map)
    unit = key if unit_of(key, datum.scope.definition.units) else datum.unit
    return datum.at(datum.node[key], unit)


def _ruling(place: LookupContext) -> Text | None:
    return place.owner.clauses[Text(place.clause)].ruling if place.owner else None
