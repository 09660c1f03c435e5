import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardgen.model.sizes import CARD_SIZES, Size
from cardgen.render import colours
from tests.render.printing import SQUARE, picture, printed, words

pytestmark = pytest.mark.slow

FULL = """
title: Harbour
cards:
  - title: Harbour Master
    number: 12
    Type: Character
    COST: 2
    image: master.png
    text: Pay **3 coins** to dock.
    flavor: No stamp, no sail.
    hit points: 5
    items: [rope, lamp]
    values: {speed: 1, cargo: [salt, tea]}
"""


@pytest.mark.parametrize(
    "options",
    [{"size": CARD_SIZES[name]} for name in ("poker", "mini_american", "tarot", "square")]
    + [{"landscape": True}, {"size": Size(52, 66)}, {"ink": "low"}, {"min_text": 8}],
    ids=str,
)
def test_every_field_is_printed_well_inside_the_cut(tmp_path, options):
    result = printed(tmp_path, FULL, {"master.png": picture()}, **options)
    assert result.findings == []
    for phrase in ("Harbour Master", "12", "Character", "Pay 3 coins to dock.", "No stamp, no sail."):
        assert result.says(phrase)
    for phrase in ("Hit points 5", "Items rope · lamp", "speed 1", "salt · tea"):
        assert result.says(phrase)
    assert not result.says("master.png") and len(result.rasters()) == 1
    assert result.margin() >= 3
    assert min(letter["size"] for letter in result.letters()) >= 5.99
    assert all("cardgen" in letter["fontname"] for letter in result.letters())


def test_what_users_type_stays_text(tmp_path):
    typed = "Spell & Trap <3 <d6> {{ 7*7 }} </div><style>"
    result = printed(tmp_path, f"cards: [{{title: '{typed}', text: '{typed}', note: '{typed}'}}]")
    assert result.text().count("".join(typed.split())) == 3


def test_each_face_carries_only_its_own_text_and_art(tmp_path):
    game = "cards: [{title: Fog, art: a.png}, {title: Owl, art: b.png}]"
    files = {"a.png": picture(), "b.png": picture((810, 600))}
    both = printed(tmp_path, game, files, cache=True)
    assert not both.says("Owl", 0) and not both.says("Fog", 1)
    assert printed(tmp_path, game, cache=True, only=["owl"]).rasters() == [(810, 600)]


def test_types_have_their_own_colours_and_reach_the_bleed(tmp_path):
    game = """cards: [{title: A, type: Event}, {title: B, type: Item}, {title: C, type: event},
                      {title: D, type: Item, Color: "#ffee00"}]"""
    result = printed(tmp_path, game)
    corners = [result.colour_at(-3, -3, page) for page in range(4)]
    assert corners[0] == corners[2] != corners[1] and corners[3] == (255, 238, 0)
    assert max(result.letters(3)[0]["non_stroking_color"]) < 0.3  # dark on a light colour
    assert printed(tmp_path, game, only=["b"]).colour_at(-3, -3) == corners[1]


def test_many_types_still_differ():
    assert len(set(colours.type_colours(f"type {n}" for n in range(12)).values())) == 12


def test_low_ink_drops_backgrounds_and_keeps_the_title(tmp_path):
    result = printed(tmp_path, "cards: [{title: Fog, type: Event, text: Stay., back: {}}]", ink="low")
    assert result.colour_at(2, 2) == result.colour_at(2, 2, 1) == (255, 255, 255)
    assert {max(letter["non_stroking_color"]) for letter in result.letters()} == {0}


def test_a_back_has_the_size_of_its_front(tmp_path):
    game = "back: {title: Weather}\ncards: [{title: Fog, print: {size: tarot, landscape: true}}]"
    result = printed(tmp_path, game)
    assert result.cards[0].front.size == result.cards[0].back.size == Size(120, 70)
    assert result.text(1) == "Weather"


def test_icons_stand_on_the_baseline_and_shrink_with_the_text(tmp_path):
    game = f"""
    icons: {{coin: coin.svg}}
    cards: [{{title: A, text: "H[coin] {words(5)}"}}, {{title: B, text: "H[coin] {words(170)}"}}]"""
    result = printed(tmp_path, game, {"coin.svg": SQUARE.format("#f00")})
    for page, card in enumerate(result.cards):
        image = result.image(page, 720)
        _, top, _, bottom = image.getchannel("G").point(lambda green: 255 * (green < 5)).getbbox()
        baseline = image.height / 10 - next(s for s in result.letters(page) if s["text"] == "H")["matrix"][5]
        assert (bottom - top) / 10 == pytest.approx(card.front.text_points, abs=0.3)
        assert 0 <= bottom / 10 - baseline < 0.2 * card.front.text_points
    assert result.cards[1].front.text_points < 8


def test_a_theme_overrides_only_the_css(tmp_path):
    theme = ':root {--font-title: "PT Serif"} .title {background: #00f} .card {background: #0f0}'
    result = printed(tmp_path, "cards: [{title: Fog, text: Stay.}]", {"templates/theme.css": theme})
    assert result.colour_at(1, 1) == (0, 0, 255) and result.colour_at(3, 40) == (0, 255, 0)
    assert "ptserif" in result.letters()[0]["fontname"]


def test_copies_and_shared_backs_are_laid_out_once(tmp_path):
    game = "back: {title: B}\ncards: [{id: a, title: A, count: 1000}, {id: b, title: A}, {title: C}]"
    first, second, third = printed(tmp_path, game).cards
    assert first.count == 1000 and first.front == second.front != third.front and first.back == third.back


def place_of(result, word, page):
    """Where a word starts on a face, to the nearest point."""
    letter = result.letters(page)[result.text(page).index(word)]
    return round(letter["x0"]), round(letter["matrix"][5])


def art_window(result, page):
    return result.image(page).getchannel("G").point(lambda green: 255 * (green < 5)).getbbox()


def test_the_art_and_the_stats_stand_in_one_place_whatever_the_text(tmp_path):
    game = f"""cards:
      - {{title: A, type: Fish, bite: 1, shell: 2, keywords: Armoured, text: Gain., flavour: Hi, art: a.png}}
      - {{title: The Very Old Manta of the Deep Reef, shell: 12, text: Gain {words(50)}, art: a.png}}
      - {{title: B, type: Fish, bite: 3, shell: 2, keywords: "Armoured, Drift", text: Gain., art: a.png}}
      - {{title: Eel, shell: 1, text: Gain.}}"""
    result = printed(tmp_path, game, {"a.png": picture((900, 600))})
    assert result.findings == [] and art_window(result, 0) == art_window(result, 1) == art_window(result, 2)
    assert len({place_of(result, "Shell", page) for page in range(4)}) == 1
    assert place_of(result, "Keywords", 0) == place_of(result, "Keywords", 2)
    assert place_of(result, "Gain", 0) == place_of(result, "Gain", 2) == place_of(result, "Gain", 3)
    figure = result.letters(2)[result.text(2).index("3")]
    assert figure["size"] > 12 and "bold" in figure["fontname"].lower()


def test_fields_keep_their_order_and_their_place(tmp_path):
    table = "Name,Goal,Success,Failure\nFerry,,Gain 1,Lose 1\n"
    table += "Bridge,Build the long bridge over the river,Gain two coins and draw a new goal card,Lose 1\n"
    result = printed(tmp_path, "include: [deck.csv]", {"deck.csv": table})
    heights = [place_of(result, word, 1)[1] for word in ("Goal", "Success", "Failure")]
    assert heights == sorted(heights, reverse=True) and not result.says("Goal", 0)
    assert all(place_of(result, word, 0) == place_of(result, word, 1) for word in ("Success", "Failure"))


def test_a_deck_with_no_titles_has_no_band_and_names_itself(tmp_path):
    game = "title: Reef\ndecks:\n  a: {title: Tides, cards: [{text: Stay., cost: 2}]}\n"
    game += "  b: {cards: [{title: B}]}"
    result = printed(tmp_path, game)
    assert min(result.colour_at(30, 1)) > 220 > min(result.colour_at(30, 1, 1))
    assert result.says("Reef · Tides") and result.says("2") and result.margin() >= 3


def test_a_white_drawing_is_shown_on_the_cards_colour(tmp_path):
    files = {"a.svg": SQUARE.format("#fff"), "b.svg": SQUARE.format("#000")}
    result = printed(tmp_path, "cards: [{title: A, art: a.svg}, {title: B, art: b.svg}]", files)
    assert max(result.colour_at(1, 30)) < 120 < min(result.colour_at(1, 30, 1))


def test_reminders_are_printed_only_where_there_is_room(tmp_path):
    game = "terms: {drift: {name: Drift, reminder: Move it one space at each tide.}}\n"
    game += "print: {overflow: continue}\ncards:\n"
    game += "".join(f"- {{title: C{n}, text: Drift. {words(n)}}}\n" for n in (5, 220))
    result = printed(tmp_path, game)
    assert result.findings == [] and len(result.cards) == 2
    assert result.says("each tide", 0) and not result.says("each tide", 1)


_VALUES = st.sampled_from(["3", "+12", "Armoured", "WWWWWWWWWWWW", words(9), "[a, b]", "{k: v}"])
_FIELDS = st.dictionaries(st.sampled_from(["title", "type", "cost", "text", *"abcdefg"]), _VALUES, min_size=1)


@settings(max_examples=12)
@given(st.lists(_FIELDS, min_size=1, max_size=4), st.sampled_from(["poker", "tarot", "square"]))
def test_any_deck_prints_every_value_and_nothing_collides(tmp_path, cards, size):
    cards = [
        {key: "x" if key in ("title", "text") and value[0] in "[{" else value for key, value in card.items()}
        for card in cards
    ]
    rows = (", ".join(f"{key}: {value}" for key, value in card.items()) for card in cards)
    game = "cards:\n" + "".join(f"- {{id: c{n}, {row}}}\n" for n, row in enumerate(rows))
    result = printed(tmp_path, game, size=CARD_SIZES[size])
    assert result.findings == []
    for page, card in enumerate(cards):
        assert all(result.says(word, page) for value in card.values() for word in re.findall(r"\w+", value))
