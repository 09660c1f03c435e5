"""Each kind of box, measured on the real PDF."""

import io

import pytest
import segno
from PIL import Image

from cardgen.model.sizes import POINTS_PER_MM
from tests.render.printing import picture, printed, words

pytestmark = pytest.mark.slow
RED, BLUE, WHITE, BLACK = (255, 0, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)


def laid_out(folder, layout, *cards, files=None, **options):
    listed = "".join(f"  - {{id: c{number}, {card}}}\n" for number, card in enumerate(cards))
    files = {"templates/own.yaml": layout, **(files or {})}
    result = printed(folder, f"title: Game\ntemplate: own\ncards:\n{listed}", files, **options)
    assert result.codes == [], result.findings
    return result


def ink_of(result, page=0):
    """The letters' left, top, right and bottom, in millimetres from the cut."""
    letters = result.letters(page)
    edges = (
        pick(each[key] for each in letters) for pick, key in zip((min, min, max, max), EDGES, strict=True)
    )
    return [edge / POINTS_PER_MM - 3.2 for edge in edges]


EDGES = ("x0", "top", "x1", "bottom")


def halves():
    """A wide picture, red on the left and blue on the right."""
    image, saved = Image.new("RGB", (1600, 400), "red"), io.BytesIO()
    image.paste("blue", (800, 0, 1600, 400))
    image.save(saved, "PNG")
    return saved.getvalue()


def test_a_box_lies_where_its_anchor_says_and_only_where_its_condition_holds(tmp_path):
    layout = """
boxes:
  attack:
    {show: attack, anchor: bottom_left, at: [4mm, 4mm], size: [11mm, 11mm], shape: circle, fill: "#00f",
     if: attack > 0}
"""
    result = laid_out(tmp_path, layout, "attack: 7", "attack: 0", "attack: ''")
    left, top, right, bottom = ink_of(result)
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((9.5, 78.5), abs=0.5)
    assert result.letters()[0]["non_stroking_color"] == (1, 1, 1)
    assert [result.colour_at(x, y) for x, y in ((4.5, 78.5), (3.5, 78.5), (4.5, 73.5))] == [
        BLUE,
        WHITE,
        WHITE,
    ]
    assert [(result.text(page), result.colour_at(9, 78, page)) for page in (1, 2)] == [("", WHITE)] * 2


def test_a_rectangle_at_the_edge_runs_through_the_bleed_and_takes_its_colour_from_a_field(tmp_path):
    result = laid_out(
        tmp_path, "boxes: {band: {size: [rest, 10mm], fill: $paint}}", 'paint: "#f00"', "paint: '#00f'"
    )
    assert [result.colour_at(*at) for at in ((-3, -3), (66, 9.7), (30, 10.3))] == [RED, RED, WHITE]
    assert result.colour_at(30, 5, 1) == BLUE


def test_art_covers_its_box_about_its_focus_or_shows_whole(tmp_path):
    layout = """
boxes:
  cover: {art: $art, at: [5, 5], size: 20, fit: cover}
  whole: {show: art, at: [5, 40], size: 40, fit: contain}
"""
    cards = ("art: a.png", "art: a.png, focus: left", "art: a.png, focus: 80% 50%")
    result = laid_out(tmp_path, layout, *cards, files={"a.png": halves()})
    seen = [[result.colour_at(x, 6, page) for x in (7, 23, 26)] for page in range(3)]
    assert seen == [[RED, BLUE, WHITE], [RED, RED, WHITE], [BLUE, BLUE, WHITE]]
    assert [result.colour_at(*at) for at in ((6, 60), (44, 60), (6, 54))] == [RED, BLUE, WHITE]


def test_pips_repeat_an_icon_and_anything_but_a_count_prints_as_text(tmp_path):
    layout = 'boxes: {p: {pips: $cost, icon: square, at: 5, size: [50, 5], align: left, colour: "#f00"}}'
    result = laid_out(tmp_path, layout, "cost: 3", "cost: 0", "cost: X", "cost: 500")
    counts = [sum(result.colour_at(7.5 + 5 * n, 7.5, page) == RED for n in range(5)) for page in (0, 1)]
    assert counts == [3, 0]
    assert [result.text(page) for page in range(4)] == ["", "", "X", "500"]


def test_a_choice_picks_an_icon_by_name_in_the_boxs_colour(tmp_path):
    layout = """
choices: {sign: {by: kind, options: {"wall, fort": "mdi:square"}}}
boxes: {sign: {icon: $sign, at: 10, size: 20, colour: "#00f"}, rest: {show: others, at: [5, 40], size: 40}}
"""
    result = laid_out(tmp_path, layout, "kind: Fort", "kind: Moat")
    assert (result.colour_at(20, 20), result.text()) == (BLUE, "")
    assert (result.colour_at(20, 20, 1), result.text(1)) == (WHITE, "KindMoat")


def test_a_qr_code_has_the_modules_of_its_text(tmp_path):
    layout = 'boxes: {ground: {fill: "#00f"}, link: {qr: "https://example.org/$id", at: 10, size: 33}}'
    image = laid_out(tmp_path, layout, "count: 1").image(dpi=254)
    rows = [list(row) for row in segno.make_qr("https://example.org/c0", error="m").matrix_iter(border=4)]
    assert len(rows) == 33
    seen = [[image.getpixel((137 + 10 * x, 137 + 10 * y)) for x in range(33)] for y in range(33)]
    assert seen == [[BLACK if dark else WHITE for dark in row] for row in rows]


def test_a_quarter_turn_keeps_text_in_its_box_and_both_ends_repeats_it_upside_down(tmp_path):
    side = laid_out(
        tmp_path, "boxes: {t: {show: title, at: 4, size: [6, 60], rotate: -90}}", "title: Sideways"
    )
    left, top, right, bottom = ink_of(side)
    assert left > 4 and right < 10 and top > 40 and bottom == pytest.approx(64, abs=0.3)
    twice = laid_out(tmp_path, "boxes: {t: {show: title, at: 4, size: 9, both_ends: true}}", "title: K")
    left, top, right, bottom = ink_of(twice)
    assert (left + right, top + bottom) == pytest.approx((63, 88), abs=0.2)
    assert sorted(letter["matrix"][0] > 0 for letter in twice.letters()) == [False, True]


def test_a_deck_is_one_design_and_closes_up_where_it_lacks_a_field(tmp_path):
    layout = """
boxes:
  type: {show: type, at: [4, 4], size: [rest, 20]}
  text: {show: text, below: type, at: 4}
"""
    mixed = laid_out(tmp_path, layout, "text: A", f"text: {words(9)}", "type: T")
    assert ink_of(mixed, 0)[1] == ink_of(mixed, 1)[1] == pytest.approx(28, abs=1)
    assert ink_of(laid_out(tmp_path, layout, "text: A"))[1] == pytest.approx(4, abs=1)


def test_a_window_makes_room_alike_on_every_card_of_a_wordy_deck(tmp_path):
    layout = """
boxes:
  window: {art: $art, size: [rest, 60], fit: cover, makes_room_for: text}
  text: {show: text, below: window, at: 4}
"""
    files = {"a.png": picture((900, 900))}
    brief = laid_out(tmp_path, layout, "text: A, art: a.png", files=files)
    wordy = laid_out(tmp_path, layout, "text: A, art: a.png", f"text: {words(95)}", files=files)
    assert (brief.colour_at(30, 55), wordy.colour_at(30, 55)) == (RED, WHITE)
    assert ink_of(wordy, 0)[1] == pytest.approx(ink_of(wordy, 1)[1], abs=0.3)
    assert wordy.cards[1].front.text_points >= 7


def test_fields_stay_text(tmp_path):
    layout = 'boxes: {a: {text: "{{ 7 * 7 }} $$1 $note · $gone", at: 4}}\nfields: {gone: [absent]}'
    assert laid_out(tmp_path, layout, "note: '<img src=x>{{ 1 }}'").text() == "{{7*7}}$1<imgsrc=x>{{1}}"


def test_continuation_cards_have_every_word_and_each_field_once(tmp_path):
    card = f"{{title: Long, range: 77, flavour: Farewell, text: {words(330)}}}"
    result = printed(tmp_path, f"template: classic\nprint: {{overflow: continue}}\ncards: [{card}]")
    pages = [result.text(page) for page in range(len(result.cards))]
    assert result.codes == [] and len(pages) > 1 and f"1/{len(pages)}" in pages[0]
    assert ["Range77" in page for page in pages] == [True] + [False] * (len(pages) - 1)
    assert ["Farewell" in page for page in pages] == [False] * (len(pages) - 1) + [True]
    assert "".join(pages).count("harbour") == words(330).count("harbour")


def test_a_colour_builds_on_those_above_it_and_none_takes_a_key_away(tmp_path):
    base = """
colours: {lime: lime, ink: lime.dark}
boxes: {a: {size: 20, fill: ink}, b: {at: 30, size: 20, fill: lime, border: black, border_width: 5}}
"""
    result = laid_out(
        tmp_path, "extends: base\nboxes: {b: {border: none}}", "count: 1", files={"templates/base.yaml": base}
    )
    assert [result.colour_at(9, 9), result.colour_at(31, 31)] == [(0, 128, 0), (0, 255, 0)]
