"""The check that text can be read, on small pages whose right verdict is plain to see."""

import base64
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardgen.render import weasy
from cardgen.render.boxes import Document
from cardgen.render.visibility import check_document
from tests.render.printing import picture

pytestmark = pytest.mark.slow

PAGE = """<style>
  @page {size: 300px 200px; margin: 0}
  body {margin: 0; font: 14px/20px sans-serif}
  p, .at {position: absolute; left: 20px; top: 50px; margin: 0}
  .at {width: 200px; height: 30px}
</style>"""
TEXT = "<p>Ships stay in port</p>"


def styled(style):
    return f'<p style="{style}">Ships stay in port</p>'


def block(style):
    return f'<div class="at" style="{style}"></div>'


def image(colour, mode="RGB"):
    data = base64.b64encode(picture((20, 20), colour, mode=mode)).decode()
    return f'<img class="at" src="data:image/png;base64,{data}">'


def drawing(inside, attributes=""):
    return f'<svg class="at" viewBox="0 0 200 30" font-size="14" {attributes}>{inside}</svg>'


def unreadable(html):
    document = Document(weasy.load().HTML(string=PAGE + html).render())
    return check_document(document, document.write())


LETTERED = '<text x="4" y="20"{}>Ships stay</text>'
CASES = {
    "plain": (TEXT, None),
    "on a ground": (block("background: #eee") + TEXT, None),
    "white on dark": (block("background: #123") + styled("color: #fff"), None),
    "white on a dark picture": (image("navy") + styled("color: #fff"), None),
    "white in a dark disc": (
        block("background: #123; border-radius: 50%") + styled("color: #fff; left: 55px; top: 55px"),
        None,
    ),
    "inside a later frame": (TEXT + block("border: 4px solid; left: 10px; top: 40px"), None),
    "under a clear picture": (TEXT + image((0, 0, 0, 0), "RGBA"), None),
    "under a light veil": (TEXT + block("background: red; opacity: 0.2"), None),
    "struck through": (styled("text-decoration: line-through underline"), None),
    "with a shadow": (styled("color: #eee; margin: 1px") + TEXT, "overprinted"),
    "upside down": (styled("transform: rotate(180deg)"), None),
    "tight lines": (styled("width: 50px; line-height: 0.8"), None),
    "in rounded corners": (styled("overflow: hidden; border-radius: 8px; padding: 3px 5px"), None),
    "an ornament": ('<p class="decor" style="color: #fff">Ships</p>', None),
    "over an ornament": ('<p class="decor" style="color: #ddd; font-size: 40px">Ships</p>' + TEXT, None),
    "under a block": (TEXT + block("background: #eee"), "covered"),
    "under a picture": (TEXT + image("white"), "covered"),
    "under a gradient": (TEXT + block("background: linear-gradient(red, blue)"), "covered"),
    "under a border": (TEXT + block("border-top: 30px solid"), "covered"),
    "under a drawing": (TEXT + drawing('<circle cx="40" cy="10" r="14"/>'), "covered"),
    "under a higher layer": (block("background: red; z-index: 1") + TEXT, "covered"),
    "one word covered": (TEXT + block("background: red; width: 20px"), "covered"),
    "its lower half covered": (TEXT + block("background: red; top: 59px"), "covered"),
    "white on paper": (styled("color: #fff"), "same colour"),
    "black on black": (block("background: #111") + TEXT, "same colour"),
    "black on a black picture": (image("black") + TEXT, "same colour"),
    "running off its ground": (block("background: #123; width: 60px") + styled("color: #fff"), "same colour"),
    "transparent": (styled("color: transparent"), "same colour"),
    "without opacity": (styled("opacity: 0"), "same colour"),
    "grey on paper": (styled("color: #bbb"), "faint"),
    "nearly without opacity": (styled("opacity: 0.3"), "faint"),
    "red on green": (block("background: #080") + styled("color: #d00"), "faint"),
    "under a thick veil": (TEXT + block("background: #fff; opacity: 0.7"), "faint"),
    "off the page": (styled("left: 250px; white-space: nowrap"), "outside"),
    "turned off the page": (styled("top: 0; transform: rotate(90deg)"), "outside"),
    "in a low box": (styled("height: 8px; overflow: hidden"), "clipped"),
    "in a round box": (styled("width: 80px; height: 80px; overflow: hidden; border-radius: 50%"), "clipped"),
    "under `clip`": (styled("clip: rect(0, 30px, 20px, 0)"), "clipped"),
    "with an ellipsis": (
        styled("width: 40px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis"),
        "truncated",
    ),
    "hidden": (styled("visibility: hidden"), "hidden"),
    "scaled away": (styled("transform: scale(0.05)"), "tiny"),
    "over other text": (TEXT + "<p>Pay</p>", "overprinted"),
    "turned over other text": (TEXT + styled("transform: rotate(180deg)"), "overprinted"),
    "lines on one another": (styled("width: 50px; line-height: 0.1"), "overprinted"),
    "tight letters": (styled("letter-spacing: -0.08em"), None),
    "letters on one another": (styled("letter-spacing: -0.5em"), "overprinted"),
    "drawn": (drawing(LETTERED.format("")), None),
    "drawn with an outline": (drawing(LETTERED.format(' fill="#fff" stroke="#000"')), None),
    "drawn with a halo": (drawing(LETTERED.format(' fill="#fff"') + LETTERED.format("")), None),
    "drawn with a gradient": (
        drawing(
            '<linearGradient id="g"><stop stop-color="red"/><stop offset="1"/></linearGradient>'
            + LETTERED.format(' fill="url(#g)"')
        ),
        None,
    ),
    "drawn as an ornament": (
        drawing(LETTERED.format(' class="decor" fill="#fff"') + '<text x="99" y="20">A</text>'),
        None,
    ),
    "drawn past its drawing": (drawing('<text x="170" y="20">Ships stay</text>'), "clipped"),
    "drawn in white": (drawing(LETTERED.format(' fill="#fff"')), "same colour"),
    "drawn in a clear group": (drawing('<g opacity="0.01">' + LETTERED.format("") + "</g>"), "same colour"),
    "drawn under a shape": (drawing(LETTERED.format("") + '<rect width="30" height="30"/>'), "covered"),
    "drawn over text": (TEXT + drawing('<text x="4" y="14">Ships stay</text>'), "overprinted"),
}


@pytest.mark.parametrize("case", CASES)
def test_each_way_to_lose_text_is_found_and_nothing_else(case):
    html, reason = CASES[case]
    assert {each.reason for each in unreadable(html)} == ({reason} if reason else set())


def test_a_lost_text_comes_with_its_page_and_element():
    [found] = unreadable(
        '<div>One</div><div style="break-before: page">Two <b style="color: #fff">Three</b></div>'
    )
    assert (found.page, found.element.tag, found.text, found.is_lost) == (1, "b", "Three", True)


def test_a_page_with_bleed_is_rendered_in_the_right_place():
    html = "<style>@page {bleed: 40px}</style>" + block("background: #000")
    assert unreadable(html + styled("color: #fff")) == []


@settings(max_examples=15)
@given(st.integers(0, 359), st.booleans())
def test_slanted_lines_side_by_side_do_not_overlap_but_crossed_ones_do(degrees, crossed):
    x, y = (
        (0, 0) if crossed else (-20 * math.sin(math.radians(degrees)), 20 * math.cos(math.radians(degrees)))
    )
    first = styled(f"left: 80px; top: 90px; transform: rotate({degrees}deg)")
    second = styled(f"left: {80 + x:f}px; top: {90 + y:f}px; transform: rotate({degrees + 60 * crossed}deg)")
    assert [each.reason for each in unreadable(first + second)] == ["overprinted"] * crossed
