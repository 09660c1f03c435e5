import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgen.markup.html import to_html
from cardgen.markup.plain import to_plain
from cardgen.model.prose import KEY_END, PARAGRAPH, SEAM, Prose, Run
from cardgen.model.sizes import Size
from cardgen.render.faces.layout import BatchLayout
from cardgen.render.faces.overflow import split_text
from tests.render.printing import InThisProcess, printed, with_template, words

pytestmark = pytest.mark.slow

BOX = "position: absolute; left: 4mm; top: 4mm; width: 50mm; font-size: 12pt"


def deck(*texts, options="{}"):
    cards = "".join(f"  - {{id: c{n}, title: T, text: {text}}}\n" for n, text in enumerate(texts))
    return f"print: {options}\ncards:\n{cards}"


def test_only_the_long_card_shrinks(tmp_path):
    result = printed(tmp_path, deck(words(5), words(150)))
    short, long = (card.front.text_points for card in result.cards)
    assert result.findings == [] and short == 10 and 6 <= long < 10
    assert result.says(words(150), 1) and result.margin(1) >= 3
    assert [letter["size"] for letter in result.letters(1)].count(pytest.approx(long, abs=0.02)) > 500


def test_sizes_are_predicted_and_not_stepped_down_to(tmp_path, monkeypatch):
    monkeypatch.setattr("cardgen.render.faces.pool.Remote", InThisProcess)
    laid_out, lay_out = [], BatchLayout.lay_out
    monkeypatch.setattr(
        BatchLayout, "lay_out", lambda self, faces: laid_out.extend(faces) or lay_out(self, faces)
    )
    result = printed(tmp_path, deck(*(words(count, count) for count in range(100, 220, 8))))
    assert all(card.front.text_points < 10 for card in result.cards) and len(result.cards) == 15
    assert len(laid_out) <= 2.3 * 15


@pytest.mark.parametrize("count", [50, 90, 130])
def test_the_size_is_nearly_the_largest_that_fits(tmp_path, count):
    template = f'<div class="fit" style="{BOX}; height: 50mm">{{{{ card.text }}}}</div>'
    points = with_template(tmp_path, template, f"text: {words(count)}").cards[0].front.text_points
    larger = with_template(tmp_path, template, f"text: {words(count)}", min_text=points + 0.5)
    assert larger.codes == ["text-overflow"]


def test_too_much_text_names_the_card_the_amount_and_the_ways_out(tmp_path):
    result = printed(tmp_path, deck(words(5), words(900)))
    (error,) = result.findings
    assert [card.id for card in result.cards] == ["c0"] and error.span.line == 4
    assert re.search(r"`c1`.* 6 pt.* \d+ lines \(\d+ mm\) too long", error.message)
    assert "overflow: continue" in error.hints[-1].message
    cut = int(re.search(r"\d+", error.hints[0].message)[0])
    assert printed(tmp_path, deck(words(880 - cut))).findings == []


@pytest.mark.parametrize("field", ["title", "text", "type", "cost", "number", "flavour", "other"])
@pytest.mark.parametrize("value", ["abcdefghij" * 6, words(30)], ids=["word", "sentence"])
def test_a_long_value_stays_whole_inside_the_card(tmp_path, field, value):
    result = printed(tmp_path, f"cards: [{{id: a, {field}: {value}}}]")
    assert result.findings == [] and result.says(value) and result.margin() >= 3


def test_several_fit_elements_shrink_each_by_itself(tmp_path):
    template = f"""<div class="fit" style="{BOX}; height: 6mm; white-space: nowrap">{"W" * 14}</div>
        <div class="fit" style="{BOX}; top: 20mm; height: 20mm">x</div>
        <div style="{BOX}; top: 45mm; height: 30mm; display: flex; align-items: center">
          <div class="fit">{"o " * 150}</div></div>"""
    result = with_template(tmp_path, template.replace("W" * 14, "W" * 18))
    sizes = {letter["text"]: letter["size"] for letter in result.letters()}
    assert result.findings == [] and sizes["W"] < 11 and sizes["o"] < 11.9 < sizes["x"]


@pytest.mark.parametrize(
    "style",
    [
        "top: 70mm",
        "height: 10mm; overflow: hidden",
        "white-space: nowrap",
        "white-space: nowrap; overflow: hidden; text-overflow: ellipsis",
        "max-lines: 2",
        "transform: translate(-20mm, 0)",
    ],
)
def test_text_lost_outside_a_fit_element_is_an_error(tmp_path, style):
    result = with_template(tmp_path, f'<div style="{BOX}; {style}">{words(30)}</div>')
    assert result.codes == ["text-overflow"] and "`fog`" in result.findings[0].message


def test_an_ornament_may_leave_the_card_and_overprinting_warns(tmp_path):
    assert with_template(tmp_path, f'<p class="decor" style="{BOX}; left: -4mm">Big</p>').findings == []
    assert with_template(tmp_path, f'<p style="{BOX}">One</p><p style="{BOX}">Two</p>').codes == [
        "text-overlap"
    ]


def test_continuation_cards_are_numbered_and_cut_between_paragraphs(tmp_path):
    paragraphs = [f"P{n} {words(70, n)}." for n in range(7)]
    result = printed(tmp_path, deck('"' + r"\n\n".join(paragraphs) + '"', options="{overflow: continue}"))
    count = len(result.cards)
    assert result.findings == [] and [card.part for card in result.cards] == [1, 2, 3][:count] and count > 1
    assert all(result.says(f"{page + 1}/{count}", page) for page in range(count))
    places = [[page for page in range(count) if result.says(text, page)] for text in paragraphs]
    assert all(len(place) == 1 for place in places) and places == sorted(places)


def test_one_long_passage_continues_with_its_bold(tmp_path):
    result = printed(tmp_path, deck(f'"**{words(600).replace("a", "x")}**"', options="{overflow: continue}"))
    marked = [s for page in range(len(result.cards)) for s in result.letters(page) if s["text"] == "x"]
    assert len(marked) == words(600).count("a") and all("Bold" in sign["fontname"] for sign in marked)


def test_continuing_cannot_mend_a_long_field(tmp_path):
    result = printed(tmp_path, f"cards: [{{title: A, text: Go., lore: {words(900)}}}]", overflow="continue")
    assert result.codes == ["text-overflow"] and result.cards == []


def test_the_short_text_stands_in_and_says_so(tmp_path):
    game = f"cards: [{{title: A, text: {words(900)}, short: Stay., print: {{overflow: short}}}}]"
    result = printed(tmp_path, game)
    assert result.codes == ["short-text"] and result.says("Stay.") and result.says("Short text")
    assert printed(tmp_path, game.replace("short: Stay.,", "")).codes == ["text-overflow"]


@given(
    st.lists(
        st.sampled_from(["ship ", "3 ", "**", "<i>", "</i>", ". ", "\n", "\n\n", "港口。", "x" * 45, "<"])
    ),
    st.integers(30, 200),
)
def test_splitting_loses_and_doubles_nothing(pieces, room):
    def signs(prose):
        return "".join(to_plain(prose).split())

    whole = Prose((Run("markup", "".join(pieces)),))
    parts = split_text(whole, room)
    assert "".join(map(signs, parts)) == signs(whole)
    assert all(to_html(part).count("<b>") == to_html(part).count("</b>") for part in parts)


def test_a_space_before_bold_text_does_not_break_the_line_early(tmp_path):
    template = """{% for width in range(520, 600, 4) %}
        <p style="width: {{ width / 10 }}mm; font-size: 7pt; line-height: 1; margin: 0; position: absolute;
           top: {{ loop.index * 4 }}mm" class="decor">
          Q ship in port stays there until the storm has passed <b>by</b></p>
        {% endfor %}"""
    letters = with_template(tmp_path, template).letters()
    rows = [(first["top"], second["top"]) for first, second in pairwise(letters) if first["text"] == "Q"]
    assert len(rows) == 20 and all(first == second for first, second in rows)


def test_an_endless_word_is_refused_by_its_card(tmp_path):
    (error,) = printed(tmp_path, deck("Go.", "x" * 100_000)).findings
    assert error.code == "over-limit" and "`c1`" in error.message


def test_a_word_processors_line_break_is_one(tmp_path):
    first, second = printed(tmp_path, 'cards: [{id: a, text: "X\\u2028Y"}]').letters()[:2]
    assert second["top"] > first["top"] + 5


def test_kerning_with_a_space_does_not_break_the_line_early(tmp_path):
    template = """{% for step in range(6) %}
        <p style="width: {{ 328.5 + step / 4 }}px; font-size: 10pt; height: 9mm; margin: 0">
          <b>4.8 The end of the game</b> If an open office cannot be filled, the game ends.</p>
        {% endfor %}"""
    letters = with_template(tmp_path, template, size=Size(100, 100)).letters()
    rows = [
        sum(letter["top"] == first["top"] for letter in letters) for first in letters if first["text"] == "4"
    ]
    assert len(rows) == 6 and min(rows) >= len("4.8Theendofthegame")


def test_a_paragraphs_end_is_a_better_cut_than_a_seam():
    runs = (Run("text", "a" * 20), PARAGRAPH, Run("text", "b" * 40), SEAM, Run("text", "c" * 90))
    parts = split_text(Prose(runs), 150)
    assert [to_plain(part) for part in parts] == ["a" * 20, f"{'b' * 40} {'c' * 90}"]


def test_a_continued_text_keeps_each_key_with_its_entry():
    entry = [Run("text", "; "), Run("amount", "5"), KEY_END, Run("text", "Industry")]
    parts = split_text(Prose(tuple(entry * 30)), 45)
    assert len(parts) > 5 and sum(to_html(part).count("5</b>:&nbsp;Industry") for part in parts) == 30


def test_a_flex_item_shrinks_to_its_max_height(tmp_path):
    item = '<div class="fit" style="max-height: 30mm">{{ card.text }}</div>'
    template = f'<div style="{BOX}; height: 80mm; display: flex; align-items: center">{item}</div>'
    result = with_template(tmp_path, template, f"text: {words(60)}")
    heights = [letter["matrix"][5] for letter in result.letters()]
    assert result.findings == [] and max(heights) - min(heights) < 30 * 72 / 25.4
