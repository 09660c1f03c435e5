"""Composes an edition's decks, and its cards, each with its back."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from cardgen import codes
from cardgen.compose.decks import Computed
from cardgen.compose.interpolate import Interpolator
from cardgen.compose.keywords import Keywords
from cardgen.compose.passages import (
    NONE,
    clause_passage,
    composed_clauses,
    find_owner,
    join_paragraphs,
    quoted,
    sentence_composer,
)
from cardgen.compose.pieces import takes_game_back, takes_game_template, with_tabs
from cardgen.compose.slot_syntax import slots_in
from cardgen.compose.slots import LookupContext, SlotError
from cardgen.diagnostics import suggest
from cardgen.markup.plain import to_plain
from cardgen.model.edition import ComposedBox, ComposedCard, ComposedDeck
from cardgen.model.game import Card
from cardgen.model.ids import title_from
from cardgen.model.prose import Data, literal
from cardgen.model.tree import Map, Text, texts_in

if TYPE_CHECKING:
    from cardgen.compose.sentences import SentenceComposer
    from cardgen.compose.translated_sentences import TranslatedSentences

_DEFAULT, _BACK, _BOX = Text("default"), Text("back"), Text("box")


def composed_decks(interpolator: Interpolator) -> dict[str, ComposedDeck]:
    context = LookupContext(interpolator.scope)
    for deck in interpolator.scope.definition.decks.values():
        for slot in (slot for text in texts_in(deck.each) for slot in slots_in(text)):
            interpolator.usage.names.add("values." + slot.path.removeprefix("values.").partition(".")[0])
    return {
        id_: ComposedDeck(
            id=id_, title=to_plain(interpolator.fill(deck.title, context)) or title_from(id_), span=deck.span
        )
        for id_, deck in interpolator.scope.decks.items()
    }


def composed_cards(interpolator: Interpolator) -> tuple[ComposedCard, ...]:
    scope = interpolator.scope
    game = scope.definition
    sentences = sentence_composer(interpolator)
    fronts = {
        id_: _face(
            interpolator,
            card,
            id_,
            game.template if game.template and takes_game_template(card, game) else _DEFAULT,
            sentences,
        )
        for id_, card in scope.cards.items()
    }
    keywords = Keywords(interpolator)
    fronts = {id_: keywords.with_reminders(front) for id_, front in fronts.items()}
    backs = _Backs(interpolator, fronts)
    cards = (
        replace(fronts[id_], back=back) if (back := backs.of(card)) else fronts[id_]
        for id_, card in scope.cards.items()
    )
    return tuple(with_tabs(cards, game))


def composed_box(interpolator: Interpolator, cards: tuple[ComposedCard, ...]) -> ComposedBox | None:
    scope = interpolator.scope
    if not (box := scope.definition.box):
        return None
    for name in box.holds:
        if name not in scope.decks and name not in scope.scopes.game.definition.decks:
            hint = suggest(
                name, scope.decks, None if scope.decks else "Leave `holds` out to hold every card."
            )
            message = f"The box holds `{name}`, but there is no such deck."
            interpolator.report.error(
                codes.UNKNOWN_DECK, message, name.span, hint or "Name a key of `decks`."
            )
    template, named = box.template or _BOX, _Backs(interpolator, {card.id: card for card in cards}).named
    fields = Map((Text(key), value) for key, value in (("art", box.art), ("colour", box.colour)) if value)
    title = box.title or scope.definition.title or Text(title_from(scope.scopes.game.id))
    front, back = (
        _face(interpolator, side, "box", template)
        if isinstance(side, Card)
        else named(side)
        if side
        else None
        for side in (box.front, box.back)
    )
    face = _face(
        interpolator, Card(title=title, text=box.text, fields=fields, span=box.span), "box", template
    )
    return ComposedBox(
        holds=tuple(box.holds), thickness=box.thickness, face=face, front=front, back=back, span=box.span
    )


def _face(
    interpolator: Interpolator,
    card: Card,
    id_: str,
    template: Text,
    composer: "SentenceComposer | TranslatedSentences | None" = None,
) -> ComposedCard:
    context = LookupContext(interpolator.scope, card)
    text, short = interpolator.fill(card.text, context), interpolator.fill(card.short, context, short=True)
    clauses = composed_clauses(interpolator, interpolator.scope, card)
    sentences, made_short = composer.of_card(card, text, short) if composer else ((), short)
    options = card.print
    if made_short and not short and all(clause.short for clause in clauses):
        # A summary lists the cards whose author wrote a short text, which would now be all of them.
        short, options = made_short, replace(options, summary=bool(options.summary))
    if clauses or card.print.quote:
        passages = [clause_passage(clauses, on_card=True), *quoted(interpolator, card.print.quote)]
        if short or any(passage.short for passage in passages):
            short = join_paragraphs([short or text, *(passage.short for passage in passages)])
        text = join_paragraphs([text, *(passage.full for passage in passages)])
    return ComposedCard(
        id=id_,
        title=interpolator.fill(card.title, context),
        number=str(card.number),
        count=interpolator.lookup.count_of(card, interpolator.scope),
        text=text,
        short=short,
        sentences=sentences,
        clauses=clauses,
        fields=dict(_fields(interpolator, card)),
        template=card.template or template,
        print=options,
        deck=card.deck,
        span=card.span,
    )


def _fields(interpolator: Interpolator, card: Card) -> Iterator[tuple[str, Data]]:
    """Yields a card's fields, filled. A computed one that comes out empty is left out."""
    context = LookupContext(interpolator.scope, card)
    for key, node in card.fields.items():
        if key in interpolator.scope.translation_columns:
            continue
        if not isinstance(node, Computed):
            yield str(key), interpolator.field(node, context)
        elif result := interpolator.lookup.resolved(node, context):
            is_filled = isinstance(result, Text) and "$" in result
            yield str(key), literal(str(result)) if is_filled else interpolator.field(result, context)


class _Backs:
    """Composes the backs of an edition's cards. A back that cards share is composed once for each deck."""

    def __init__(self, interpolator: Interpolator, fronts: dict[str, ComposedCard]) -> None:
        self.interpolator, self.scope, self.fronts = interpolator, interpolator.scope, fronts
        self._shared: dict[tuple[int, str], ComposedCard] = {}
        self._typed: list[Card] = []  # lookups are cached by identity, so these must outlive them
        if isinstance(self.scope.definition.back, Text):
            self.named(self.scope.definition.back)  # a wrong name is an error even if no card needs it

    def of(self, card: Card) -> ComposedCard | None:
        game = self.scope.definition
        back = game.back if card.back is None and takes_game_back(card, game) else card.back
        if not isinstance(back, Card):
            return None if back is None else self.named(back)
        if back.back is not None:
            message = "A back has no back of its own."
            self.interpolator.report.error(codes.BAD_VALUE, message, back.back.span, "Remove it.")
        key = (id(back), card.deck)
        if key in self._shared:
            return self._shared[key]
        deck = self.scope.decks.get(card.deck)
        owner = "" if card.back is None else card.deck if deck and back is deck.back else card.id
        options = back.print.within(deck.print) if deck else back.print
        self._typed.append(typed := replace(back, count=None, deck=card.deck, front=card, print=options))
        front_reads = self.interpolator.lookup.front_reads
        face = _face(self.interpolator, typed, back.id or f"{owner}_back".lstrip("_"), _BACK)
        if self.interpolator.lookup.front_reads == front_reads:
            self._shared[key] = face
        return face

    def named(self, name: Text) -> ComposedCard | None:
        """Returns the card that a back names, by its id or else by its title."""
        if name in self.fronts or name == NONE:
            return self.fronts.get(name)
        if len(titled := self._by_title.get(name.casefold(), [])) == 1:
            return titled[0]
        try:
            return self.fronts[find_owner(self.scope, name, ["cards"]).id]
        except SlotError as error:
            if titled:
                error.message = f"{len(titled)} cards have the title `{name}`."
                error.hint = f"Name one by its id, such as `{titled[0].id}`."
            elif error.code == codes.UNKNOWN_CARD:
                error.hint = (
                    f"{error.hint} For a back that shows these words, write `back: {{title: {name}}}`."
                )
            self.interpolator.lookup.report_error(error, name.span, LookupContext(self.scope))
            return None

    @cached_property
    def _by_title(self) -> dict[str, list[ComposedCard]]:
        titled: dict[str, list[ComposedCard]] = {}
        for card in self.fronts.values():
            titled.setdefault(to_plain(card.title).casefold(), []).append(card)
        return titled
