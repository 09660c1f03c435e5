import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardgen
from cardgen.model.options import PrintOptions
from cardgen.model.sizes import CARD_SIZES
from tests.support import assert_marked, codes, diagnostics_of, edition_of, run, told, write_game

GAME = """\
back: {title: Game}
print: {size: bridge, min_text: 7}
cards: [{title: Loose}]
decks:
  sea_events:
    template: back
    back: {title: Sea}
    print: {size: tarot, landscape: true, wording: short}
    cards:
      - {title: Fog, text: Ships stay in port., short: Stay.}
      - {title: Gale, count: 2, template: default, back: none, print: {size: poker, wording: full}}
  plain:
    title: The rest
    cards: [{title: Fog}]
"""
SUITS = """\
values: {suits: [Oars, Nets]}
decks:
  suits:
    each: {suit: $suits, rank: 1-3}
    back: {title: $suit}
    cards:
      - {title: $rank of $suit, text: Worth $this.rank.}
      - {title: Joker, rank: 0}
"""


def cards_of(folder, game, *patches):
    variant = f"variants:\n  v:\n    title: V\n    patches: [{', '.join(patches)}]\n"
    loaded = cardgen.load(write_game(folder, game + variant), variants=["v"])
    return {card.id: card for card in loaded.cards}


def test_a_card_beats_its_deck_which_beats_the_game(tmp_path):
    edition = edition_of(tmp_path, GAME)
    options = edition.definition.print
    assert [
        (card.id, card.deck, card.template, card.back and card.back.title.typed, card.size(options))
        for card in edition.cards
    ] == [
        ("loose", "", "default", "Game", CARD_SIZES["bridge"]),
        ("fog", "sea_events", "back", "Sea", CARD_SIZES["tarot"].turned()),
        ("gale", "sea_events", "default", None, CARD_SIZES["poker"].turned()),
        ("fog_2", "plain", "default", "Game", CARD_SIZES["bridge"]),
    ]
    fog = edition.cards[1]
    assert fog.options(options) == PrintOptions(size=CARD_SIZES["tarot"], landscape=True, min_text=7)
    assert fog.wording.typed == "Stay."
    assert [deck.title for deck in edition.decks.values()] == ["Sea Events", "The rest"]


def test_show_gives_each_cards_deck_and_generated_fields(tmp_path):
    cards = json.loads(run("show", write_game(tmp_path, SUITS), "--format", "json").stdout)["cards"]
    assert [card["id"] for card in cards] == [
        *(f"{rank}_of_{suit}" for suit in ("oars", "nets") for rank in (1, 2, 3)),
        "joker_oars",
        "joker_nets",
    ]
    card = cards[4]
    assert (card["title"], card["text"], card["back"]["title"]) == ("2 of Nets", "Worth 2.", "Nets")
    assert (card["deck"], card["fields"]) == ("suits", {"suit": "Nets", "rank": "2"})
    assert cardgen.check(tmp_path) == []


@pytest.mark.parametrize(
    ("values", "titles"),
    [
        ("[A, 2-4, J]", "A 2 3 4 J"),
        ("['1-2', 08-10]", "1-2 08 09 10"),
        ("-1-1", "-1 0 1"),
        ("Only", "Only"),
    ],
)
def test_the_values_of_each(tmp_path, values, titles):
    cards = cards_of(tmp_path, f"decks: {{d: {{each: {{title: {values}}}}}}}\n")
    assert [card.title for card in cards.values()] == titles.split()


@given(st.lists(st.lists(st.sampled_from(["a", "A", "1", "+", "a b"]), min_size=1, max_size=3), max_size=3))
def test_every_combination_is_made_once_with_an_id_of_its_own(tmp_path_factory, lists):
    each = {f"f{index}": values for index, values in enumerate(lists)}
    game = f"decks: {json.dumps({'d': {'each': each, 'cards': [{'title': 'a'}]}})}\n"
    expected = [[]]
    for values in lists:
        expected = [[*start, value] for start in expected for value in values]
    cards = cards_of(tmp_path_factory.mktemp("each"), game)
    assert [list(card.fields.values()) for card in cards.values()] == expected


@pytest.mark.parametrize("each", ["{a: 1-999999999999999999}", "{a: 1-1000, b: 1-1000, c: 1-1000}"])
def test_too_many_combinations_are_refused_before_they_are_made(tmp_path, each):
    [found] = diagnostics_of(tmp_path, f"decks:\n  big:\n    each: {each}\n")
    assert (found.code, found.span.line) == ("over-limit", 3) and "`big`" in found.message


def test_mistakes_in_decks(tmp_path):
    assert_marked(
        tmp_path,
        """\
        cards: [{id: fog, text: $decks.nope}]  # ! unknown-deck
        decks:
          Bad Name: {cards: [{title: A}]}  # ! bad-id
          one:
            size: tarot  # ! unknown-key
            print: {when: [nope]}  # ! unknown-variant
          two:
            back: nothing  # ! unknown-card
            each:
              a: 3-1  # ! bad-value
              b: []  # ! bad-value
              c: 1-3
              d: $nope  # ! unknown-value
            cards:
              - {id: fog}  # ! duplicate-id
              - {text: $this.nope}  # ! unknown-slot
        """,
    )


def test_patches_reach_decks_and_their_cards(tmp_path):
    cards = cards_of(
        tmp_path,
        GAME,
        "{set: decks.plain.back, to: {title: Plain}}",
        "{set: gale.count, to: 5}",
        "{remove: cards.fog}",
        "{insert: cards.calm, before: gale, with: {title: Calm}}",
        "{insert: decks.plain.cards.reef, with: {title: Reef}}",
        "{insert: decks.new, with: {cards: [{title: Fog}]}}",
    )
    assert [(card.id, card.deck, card.count) for card in cards.values()] == [
        ("loose", "", 1),
        ("calm", "sea_events", 1),
        ("gale", "sea_events", 5),
        ("fog_2", "plain", 1),
        ("reef", "plain", 1),
        ("fog", "new", 1),
    ]
    assert cards["reef"].back.title == "Plain"
    assert list(cards_of(tmp_path, GAME, "{remove: decks.sea_events}")) == ["loose", "fog_2"]
    assert "fog_2" not in cards_of(tmp_path, GAME, "{set: decks.plain.print.unless, to: v}")


def test_patches_reach_what_cards_are_generated_from_and_one_generated_card(tmp_path):
    cards = cards_of(
        tmp_path,
        SUITS,
        "{set: cards.2_of_keels.text, to: Wild.}",
        "{set: values.suits, to: [Keels]}",
        "{set: decks.suits.each.rank, to: 2-4}",
        "{remove: cards.joker}",
        "{remove: cards.3_of_keels}",
    )
    assert {id_: card.text for id_, card in cards.items()} == {
        "2_of_keels": "Wild.",
        "4_of_keels": "Worth 4.",
    }


def test_two_variants_that_change_one_deck_collide(tmp_path):
    variants = """\
variants:
  a: {title: A, patches: [{remove: decks.sea_events}]}
  b: {title: B, patches: [{set: gale.count, to: 1}]}
"""
    assert [c for c in codes(diagnostics_of(tmp_path, GAME + variants)) if "patch" in c] == [
        "patch-collision"
    ]


def test_slots_for_a_deck_and_a_cards_own_fields(tmp_path):
    text = "$decks.sea_events has $decks.sea_events.count. $this has $this.hit_points."
    game = GAME.replace("{title: Loose}", f"{{title: Loose, Hit Points: 4, text: '{text}'}}")
    assert cards_of(tmp_path, game)["loose"].text == "Sea Events has 3. Loose has 4."
    assert "`$this.cost`" in told(diagnostics_of(tmp_path, "cards: [{cost: 1, text: Pay $cost.}]"))


def test_a_back_may_name_a_card_by_its_title(tmp_path):
    cards = cards_of(tmp_path, "cards: [{title: Calm Sea, back: Rough Sea}, {title: Rough Sea}]\n")
    assert cards["calm_sea"].back.id == "rough_sea"
    assert "2 cards have the title" in told(
        diagnostics_of(tmp_path, "cards: [{back: A}, {title: A}, {title: A}]")
    )


def test_a_card_with_only_short_text_carries_it(tmp_path):
    [card] = edition_of(tmp_path, "cards: [{short: Ships stay.}]").cards
    assert card.wording.typed == "Ships stay."
