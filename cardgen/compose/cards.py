"""Composes an edition's cards, each with its back."""

from dataclasses import replace

from cardgen import codes
from cardgen.compose.interpolate import Interpolator
from cardgen.compose.passages import (
    NONE,
    clause_passage,
    composed_clauses,
    find_owner,
    join_paragraphs,
    quoted,
)
from cardgen.compose.slots import LookupContext, SlotError
from cardgen.model.edition import ComposedCard
from cardgen.model.game import Card
from cardgen.model.tree import Text

_DEFAULT, _BACK = Text("default"), Text("back")


def composed_cards(interpolator: Interpolator) -> tuple[ComposedCard, ...]:
    definition = interpolator.scope.definition
    fronts = {
        id_: _face(interpolator, card, id_, definition.template or _DEFAULT)
        for id_, card in interpolator.scope.cards.items()
    }
    shared = _back(interpolator, definition.back, "back", fronts)
    cards = []
    for id_, card in interpolator.scope.cards.items():
        back = shared if card.back is None else _back(interpolator, card.back, f"{id_}_back", fronts)
        cards.append(replace(fronts[id_], back=back) if back else fronts[id_])
    return tuple(cards)


def _face(interpolator: Interpolator, card: Card, id_: str, template: Text) -> ComposedCard:
    context = LookupContext(interpolator.scope, card)
    text, short = interpolator.fill(card.text, context), interpolator.fill(card.short, context, short=True)
    clauses = composed_clauses(interpolator, interpolator.scope, card)
    if clauses or card.print.quote:
        passages = [clause_passage(clauses, on_card=True), *quoted(interpolator, card.print.quote)]
        if short or any(passage.short for passage in passages):
            short = join_paragraphs([short or text, *(passage.short for passage in passages)])
        text = join_paragraphs([text, *(passage.full for passage in passages)])
    return ComposedCard(
        id=id_,
        title=interpolator.fill(card.title, context),
        number=str(card.number),
        count=card.count,
        text=text,
        short=short,
        clauses=clauses,
        fields={str(key): interpolator.field(node, context) for key, node in card.fields.items()},
        template=card.template or template,
        print=card.print,
        span=card.span,
    )


def _back(
    interpolator: Interpolator, back: Text | Card | None, id_: str, fronts: dict[str, ComposedCard]
) -> ComposedCard | None:
    if isinstance(back, Card):
        if back.back is not None:
            interpolator.report.error(
                codes.BAD_VALUE, "A back has no back of its own.", back.back.span, "Remove it."
            )
        return _face(interpolator, back, back.id or id_, _BACK)
    if back is None or back in fronts or back == NONE:
        return fronts.get(back or "")
    try:
        return fronts[find_owner(interpolator.scope, back, ["cards"]).id]
    except SlotError as error:
        if error.code == codes.UNKNOWN_CARD:
            error.hint = f"{error.hint} For a back that shows these words, write `back: {{title: {back}}}`."
        interpolator.lookup.report_error(error, back.span, LookupContext(interpolator.scope))
        return None
