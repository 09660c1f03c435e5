"""Gathers the cards of a game's decks, and gives each the settings and fields that it leaves to its deck."""

from dataclasses import replace

from cardgen import codes
from cardgen.diagnostics import Report
from cardgen.model.binding import field_specs
from cardgen.model.game import Card, Deck, GameDefinition
from cardgen.model.ids import make_id
from cardgen.model.tree import Map, Node, Text, to_tree


class Computed(Text):
    """A card's field or count that an expression gives. It is worked out when it is first needed.

    `own` is the value that the card itself gives, if any.
    """

    __slots__ = ("expression", "name", "own")
    name: str
    expression: Text
    own: Node | None


def with_deck_cards(definition: GameDefinition, report: Report) -> GameDefinition:
    """Returns the definition with every deck's cards added to its `cards`."""
    if not definition.decks and not any(isinstance(card.count, Text) for card in definition.cards):
        return definition
    cards = list(map(_with_computed_count, definition.cards))
    for id_, deck in definition.decks.items():
        for name in deck.computed.keys() & field_specs(Card).keys() - {"count"}:
            hint = f"Compute a field with another name, and print it with a slot: `{name}: $this.other_name`."
            report.error(
                codes.BAD_VALUE, f"A card's `{name}` cannot be computed.", deck.computed[name].span, hint
            )
        cards += (_in_deck(_with_computed_count(card), str(id_), deck) for card in deck.cards)
    return replace(definition, cards=tuple(cards))


def field_name(card: Card, name: str) -> str | None:
    """Returns the card's field that a name means. `hit_points` and `Hit_Points` both mean `Hit Points`."""
    if name in card.fields:
        return name
    wanted = make_id(name)
    return next((key for key in card.fields if wanted and make_id(key) == wanted), None)


def _in_deck(card: Card, id_: str, deck: Deck) -> Card:
    fields, count = Map(card.fields.items(), card.fields.span), card.count
    for name, expression in deck.computed.items():
        if name == "count":
            count = _computed(name, expression, None if count is None else to_tree(count, card.span))
        elif name not in field_specs(Card):
            key = field_name(card, name) or name
            fields[key] = _computed(name, expression, card.fields.get(key) or None)
    return replace(
        card,
        deck=id_,
        count=count,
        fields=fields,
        template=card.template or deck.template,
        back=deck.back if card.back is None else card.back,
        print=card.print.within(deck.print),
    )


def _with_computed_count(card: Card) -> Card:
    return replace(card, count=_computed("count", card.count, None)) if isinstance(card.count, Text) else card


def _computed(name: str, expression: Text, own: Node | None) -> Computed:
    computed = Computed(expression or "None", expression.span, "")
    computed.name, computed.expression, computed.own = str(name), expression, own
    return computed
