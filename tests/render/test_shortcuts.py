"""The shortcuts through WeasyPrint change no byte of any PDF."""

import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardgen import files
from cardgen.checks.suppressions import SuppressingReport
from cardgen.diagnostics import Report
from cardgen.pipeline.load import load_game
from cardgen.pipeline.request import LoadOptions
from cardgen.render import shortcuts, weasy
from cardgen.render.assets import Assets
from cardgen.render.faces.render import render_cards
from cardgen.render.fonts import Fonts
from cardgen.render.html_renderer import HtmlRenderer
from tests.render.printing import InThisProcess, printed, words
from tests.support import edition_of

pytestmark = pytest.mark.slow


def with_and_without(make):
    quick = make()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shortcuts, "WRITTEN_FOR", "none")
        return quick, make()


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    monkeypatch.setattr("cardgen.render.faces.pool.Remote", InThisProcess)


def test_the_shortcuts_spare_most_of_the_shaping_and_are_taken_away_afterwards(tmp_path, monkeypatch):
    library = weasy.load()
    if library.__version__ != shortcuts.WRITTEN_FOR:
        pytest.skip("this version of WeasyPrint runs unchanged")
    layouts, setup = [], library.text.line_break.Layout.setup
    monkeypatch.setattr(
        library.text.line_break.Layout, "setup", lambda *given: layouts.append(1) or setup(*given)
    )
    game = "cards:\n" + "".join(f"- {{title: C, text: {words(40, n)}}}\n" for n in range(20))

    def make():
        layouts.clear()
        return printed(tmp_path, game).pdf, len(layouts)

    (quick, few), (plain, many) = with_and_without(make)
    assert quick == plain and few < many / 3
    assert library.draw.draw_text is library.draw.text.draw_text


@pytest.mark.parametrize("name", files.bundled_games())
def test_a_bundled_games_cards_are_the_same(name):
    loaded = load_game(files.bundled_games()[name], LoadOptions(), SuppressingReport())

    def make():
        with tempfile.TemporaryDirectory() as folder:
            edition, workspace = loaded.edition, Path(folder)
            cards = edition.cards[:: len(edition.cards) // 6 + 1]
            render_cards(edition, cards, loaded.options, Report(), workspace=workspace, cache=False, jobs=1)
            return sorted(path.name for path in workspace.glob("*.pdf"))  # each is named by its digest

    quick, plain = with_and_without(make)
    assert quick == plain != []


PIECES = [
    *[
        "the",
        "a",
        "AVATAR",
        "Tower",
        "office",
        "off",
        "y",
        "T",
        "player’s",
        "Ход",
        "λόγος",
        "naïve",
        "100",
        "3.5",
    ],
    *[
        "end.",
        "so,",
        "(two)",
        "(",
        ")",
        "“quote”",
        "re-roll",
        "and/or",
        "–",
        "—",
        "+2",
        "5\xa0VP",
        "!",
        "50%",
        "$3",
    ],
    *[
        "<b>bold words</b>",
        "<i>f</i>,",
        "<br>",
        "soft\xadhyphen",
        "שלום",
        "e\u0301",
        "→",
        "Unbreakablelongishword",
    ],
]
STYLES = [
    "",
    "font-family: PT Serif",
    "font-family: PT Sans Narrow; text-align: center",
    "font-family: Russo One; text-align: right",
    "font-family: serif",
    "text-align: justify",
    "hyphens: auto",
    "overflow-wrap: anywhere",
    "white-space: nowrap; overflow: hidden; text-overflow: ellipsis",
    "letter-spacing: 1px; text-decoration: underline",
    "font-variant-caps: small-caps; text-transform: uppercase",
    "display: inline-block; width: auto; border: 1px solid #c008; border-radius: 3px",
    "color: hsl(20 50% 30% / 0.5); background: #ffe; opacity: 0.9; padding: 2%",
    "text-indent: 2em; border-left: 2px dashed; background: oklch(0.9 0.1 90)",
]


@pytest.fixture(scope="module")
def assets(tmp_path_factory):
    edition = edition_of(tmp_path_factory.mktemp("game"), "cards: [{title: A}]")
    return Assets(edition.game.folder, Fonts(edition))


@settings(max_examples=5)
@given(st.randoms(use_true_random=True))
def test_any_text_is_broken_and_drawn_the_same(assets, chance):
    def paragraph():
        text = " ".join(chance.choices(PIECES[: chance.choice((14, len(PIECES)))], k=30))
        return f'<p style="width: {chance.uniform(20, 90):.3f}mm; {chance.choice(STYLES)}">{text}</p>'

    html = f'<html lang="en" style="font-size: {chance.choice((6, 7.25, 10))}pt">'
    html += "".join(paragraph() for _ in range(12))

    def make():
        renderer = HtmlRenderer(assets)
        return renderer.write(renderer.lay_out(html))

    quick, plain = with_and_without(make)
    assert quick == plain


DRAWINGS = {
    "flat": '<g fill="#c008" stroke="blue"><path d="M1 1H9V9z"/><circle cx="3" cy="6" r="20%"/></g>',
    "empty": "",
    "faded": '<rect width="8" height="8" opacity="0.5"/>',
    "shaded": '<linearGradient id="g"><stop stop-color="red"/><stop offset="1"/></linearGradient>'
    '<rect width="8" height="8" fill="url(#g)"/>',
    "clipped": '<clipPath id="c"><circle r="5"/></clipPath><rect width="8" height="8" clip-path="url(#c)"/>',
    "lettered": '<text y="8" font-size="6">Ab</text>',
}


@pytest.mark.parametrize("name", DRAWINGS)
def test_a_drawing_is_the_same_on_every_card_and_a_flat_one_is_drawn_once_for_each_size(
    tmp_path, monkeypatch, name
):
    library = weasy.load()
    if library.__version__ != shortcuts.WRITTEN_FOR:
        pytest.skip("this version of WeasyPrint runs unchanged")
    draws, draw = [], library.svg.SVG.draw
    monkeypatch.setattr(library.svg.SVG, "draw", lambda *given: draws.append(1) or draw(*given))
    own = {
        "a.svg": f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{DRAWINGS[name]}</svg>',
        "templates/t.html": '{{ card.title }}<img src="a.svg" width="20"><img src="a.svg" width="40">',
    }

    def make():
        draws.clear()
        return printed(tmp_path, "template: t\ncards: [{title: A}, {title: Bb}, {title: Ccc}]", own).pdf, len(
            draws
        )

    (quick, few), (plain, many) = with_and_without(make)
    assert quick == plain
    assert (few, many) == (2 if name in ("flat", "empty") else 6, 6)


def test_a_drawing_that_fails_is_reported_for_each_card(tmp_path):
    own = {
        "a.svg": '<svg xmlns="http://www.w3.org/2000/svg"><path d="M1 1A1 1 x 0 0 5 5"/></svg>',
        "templates/t.html": '{{ card.title }}<img src="a.svg" width="20">',
    }
    game = "template: t\ncards: [{title: A}, {title: B}]"
    quick, plain = with_and_without(lambda: printed(tmp_path, game, own).findings)
    assert quick == plain != []


def test_after_a_quick_import_the_late_parts_of_fonttools_still_work():
    script = """if True:
        import sys; from cardgen.render import weasy
        with weasy.quick_import():
            fonts = weasy.load().pdf.fonts
        print("fontTools.subset" in sys.modules, type(fonts.subset.Options()).__module__)
        try:
            fonts.instantiateVariableFont()
        except TypeError as error:
            print("varfont" in str(error))"""
    run = subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2], capture_output=True)
    assert run.stdout.split() == [b"False", b"fontTools.subset", b"True"]
