"""A card's text is on the paper, or the build says why not. test_visibility.py has the check's own cases."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgen import limits
from cardgen.render.faces.expected_text import first_missing
from tests.render.printing import picture, printed, with_template, words

pytestmark = pytest.mark.slow

CARD = "title: Fog, cost: Seven, text: Ships in port stay there. Pay three coins to the Harbour Master."
TEXT = '<div style="padding: 5mm">{{ card.text }}</div>'
GROUND = '<div class="bleed" style="background: #f6efdc"></div>'


def has_ink(result):
    return result.image().convert("L").getextrema()[0] < 100


@pytest.mark.parametrize(
    "template",
    [
        GROUND + TEXT,
        f"<div>{GROUND}{GROUND}{TEXT}</div>",
        "<style>.card {background: red}</style>" + GROUND + TEXT,
        '<img class="bleed" src="a.png">' + TEXT,
    ],
)
def test_a_bleed_ground_lies_under_plain_text(tmp_path, template):
    result = with_template(tmp_path, template, CARD, {"a.png": picture((900, 1200), "#f6efdc")})
    assert result.findings == [] and has_ink(result) and result.colour_at(30, 80) == (0xF6, 0xEF, 0xDC)


def test_a_bleed_that_comes_later_stays_on_top(tmp_path):
    art = '<div style="position: absolute; inset: 0; background: red"></div>'
    frame = '<div class="bleed" style="border: 6mm solid blue"></div>'
    assert with_template(tmp_path, art + frame).colour_at(1, 1) == (0, 0, 255)


@pytest.mark.parametrize("style", ["break-before: page", "page-break-before: always", "page: other"])
def test_a_page_break_in_a_card_loses_nothing(tmp_path, style):
    template = TEXT + f'<div style="{style}">{{{{ card.cost }}}}</div>'
    result = with_template(tmp_path, template, CARD)
    assert result.findings == [] and result.says("Seven")


@pytest.mark.parametrize(
    ("template", "code", "severity"),
    [
        (TEXT + GROUND, "text-lost", "error"),
        (TEXT + '<img src="a.png" style="position: absolute; top: 0; width: 63mm">', "text-lost", "error"),
        ("<style>p {color: white}</style>" + TEXT, "text-lost", "error"),
        ("<style>p {color: silver}</style>" + TEXT, "low-contrast", "warning"),
        ("<style>p {display: none}</style>" + TEXT, "unprinted-text", "warning"),
        ("<style>p {visibility: hidden}</style>" + TEXT, "unprinted-text", "warning"),
        ("<style>p {float: footnote}</style>" + TEXT, "unprinted-text", "warning"),
        ("<style>p {font-size: 0}</style>" + TEXT, "unprinted-text", "warning"),
        ("<!-- " + TEXT + " -->", "unprinted-text", "warning"),
        (TEXT + '<p style="display: none">{{ card.cost }}</p>', "unprinted-text", "warning"),
        (TEXT + '<p style="visibility: hidden">{{ card.title }}</p>', "unprinted-text", "warning"),
        (TEXT + "<p hidden>Ships</p>", "unprinted-text", "warning"),
        ("<style>p {letter-spacing: -0.5em}</style>" + TEXT, "text-overlap", "warning"),
        ("<!-- " + TEXT, "text-lost", "error"),
        (TEXT + '<div class="cost>{{ card.cost }}</div>', "text-lost", "error"),
        (TEXT + "<script>{{ card.cost }}", "text-lost", "error"),
        (
            '<svg viewBox="0 0 63 88"><text y="9" font-size="4">{{ card.text|plain }}</text></svg>',
            "text-overflow",
            "error",
        ),
        (
            TEXT
            + '<p style="position:absolute; top:5mm; transform:rotate(180deg)">{{ card.text|plain }}</p>',
            "text-overlap",
            "warning",
        ),
    ],
)
def test_lost_text_is_reported_on_its_card(tmp_path, template, code, severity):
    [found] = with_template(tmp_path, template, CARD, {"a.png": picture()}).findings
    assert (found.code, found.severity, found.span.line) == (code, severity, 3) and "`fog`" in found.message


def test_an_ornament_may_be_hidden_and_a_title_put_in_capitals(tmp_path):
    template = TEXT + '<p class="decor">Quiz</p><p style="text-transform: uppercase">Kılıç Straße</p>'
    assert with_template(tmp_path, template, CARD, ink="low").findings == []


def test_low_ink_on_a_dark_drawing_is_an_error_that_points_at_the_template(tmp_path):
    template = """<svg class="bleed" viewBox="0 0 1 1"><path d="M-1 -1H2V2H-1Z"/></svg>
        <div class="words fit" style="color: white; padding: 5mm">{{ card.text }}</div>"""
    assert with_template(tmp_path, template, CARD).findings == []
    [error] = with_template(tmp_path, template, CARD, ink="low").findings
    assert (error.code, error.hints[0].span.line) == ("text-lost", 2) and "--ink low" in error.hints[
        1
    ].message


def test_a_theme_that_hides_every_cards_text_is_one_error_that_points_at_it(tmp_path):
    game = "cards:\n" + "".join(f"- {{title: C{n}, text: {words(9, n)}}}\n" for n in range(5))
    [error] = printed(tmp_path, game, {"templates/theme.css": "\n:root {--paper: #222}"}).findings
    place = error.hints[-1].span
    assert error.code == "text-lost" and "and 2 more" in error.message
    assert (Path(place.file).name, place.line) == ("theme.css", 2)


def test_a_draft_prints_a_box_for_a_missing_character(tmp_path):
    game = 'cards: [{text: "\\U0010fffd"}]'
    assert [found.severity for found in printed(tmp_path, game).findings] == ["error"]
    draft = printed(tmp_path, game, draft=True)
    assert [(found.code, found.severity) for found in draft.findings] == [("missing-character", "warning")]
    assert draft.image().tobytes() != printed(tmp_path, 'cards: [{text: "\\u200b"}]').image().tobytes()


def test_a_card_that_needs_too_much_memory_is_refused_by_name(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "LAYOUT_BYTES", 30 * 2**20)
    files = {"templates/own.html": "{{ '<div></div>'|safe * 150000 }}"}
    [error] = printed(tmp_path, "cards:\n- {title: A}\n- {id: b, template: own}", files).findings
    assert (error.code, error.span.line) == ("over-limit", 3) and "30 MiB" in error.message


@given(st.integers(12, 60), st.integers(0, 99), st.integers(0, 6))
def test_a_text_may_be_reworked_but_not_cut(count, seed, start):
    text = words(count, seed).split()
    whole = " ".join(text)
    assert not first_missing(whole, f"Title {whole.upper()} foot")
    assert not first_missing(whole, " ".join([*text[start:], "Title", *text[:start]]))
    assert first_missing(whole + " unless everybody objects loudly", whole) != ""


@pytest.mark.parametrize(
    ("text", "on_the_card", "missing"),
    [
        ("Draw 1 card. Discard it.", "Draw 1 card.", "Discard it."),
        ("Gain 3 coins and lose 2 ships.", "Gain 3 coins and lose...", "2 ships."),
        ("Gain 3 coins and lose 2 ships.", "Gain 3 coins and lose 2", ""),
        ("Tap this to add {2}{R}.", "Tap this to add", ""),
    ],
)
def test_a_short_sentence_or_ending_may_not_be_dropped(text, on_the_card, missing):
    assert first_missing(text, on_the_card) == missing
