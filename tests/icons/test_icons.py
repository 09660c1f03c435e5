import json
import re
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pikepdf
import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardgen
from cardgen.icons.library import IconLibrary
from cardgen.icons.names import IconName
from tests.support import codes, pdf_text, run, told, write_game

PAGE = (Path(__file__).parents[2] / "docs/icons.md").read_text("utf-8")
INFO = {"name": "Blocks", "author": {"name": "The cardgen tests"}, "license": {"title": "CC0"}}
# `bar` fills the left half of its square.
BLOCKS = {
    "prefix": "blocks",
    "icons": {"bar": {"body": '<path fill="currentColor" d="M0 0H12V24H0z"/>'}},
    "aliases": {
        "right": {"parent": "bar", "hFlip": True},
        "top": {"parent": "bar", "rotate": 1},
        "bottom": {"parent": "top", "rotate": 2},
    },
    "width": 24,
    "height": 24,
}


def blocks(**changes):
    return {"icons/blocks.json": json.dumps(BLOCKS | {"info": INFO} | changes)}


def picture(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return document[0].render(2).to_pil().convert("RGB")


def pixels_of(colour, image):
    return dict(map(reversed, image.getcolors(2**24))).get(colour, 0)


@pytest.mark.slow
def test_the_manuals_example_prints_vectors_in_colour_with_their_credit(tmp_path):
    [game], (found, credit) = (
        re.findall(f"```{kind}\n(.*?)```", PAGE, re.DOTALL) for kind in ("yaml", "text")
    )
    assert run("icons", "sword").stdout.startswith(found)
    [built] = cardgen.build(write_game(tmp_path / "g", game), tmp_path / "out", strict=True)
    sheet = picture(built.folder / "cards.pdf")
    assert pixels_of((255, 0, 0), sheet) > 30 and pixels_of((0xB8, 0x86, 0x0B), sheet) > 20
    assert "mdi:" not in pdf_text(built.folder / "cards.pdf")
    with pikepdf.open(built.folder / "cards.pdf") as pdf:
        assert not [each for each in pdf.objects if isinstance(each, pikepdf.Stream) and "/Width" in each]
    assert credit.strip() in pdf_text(built.folder / "credits.pdf").replace("\ufffe", "-")


@pytest.mark.slow
def test_an_iconify_icon_is_turned_takes_the_texts_colour_and_follows_its_file(tmp_path):
    colours = {"bar": (255, 0, 0), "right": (0, 255, 0), "top": (0, 0, 255), "bottom": (255, 0, 255)}
    style = "position: absolute; left: 9mm; width: 16mm"
    template = "".join(
        f'<img src="blocks:{name}" style="{style}; top: {4 + 20 * row}mm; color: rgb{rgb}">'
        for row, (name, rgb) in enumerate(colours.items())
    )
    files = {"templates/own.html": template, **blocks()}
    game = write_game(tmp_path / "g", "cards: [{id: a, template: own}]\nrules: [{title: Play}]", files)
    [built] = cardgen.build(game, tmp_path / "out")
    sheet = picture(built.folder / "cards.pdf")

    def box(rgb):
        spots = [
            divmod(n, sheet.width)
            for n, pixel in enumerate(zip(*[iter(sheet.tobytes())] * 3, strict=True))
            if pixel == rgb
        ]
        (top, left), (bottom, right) = spots[0], spots[-1]
        return [each * 25.4 / 144 for each in (left, top, right, bottom)]

    left, top, *_ = box(colours["bar"])
    expected = {
        "bar": [0, 0, 8, 16],
        "right": [8, 20, 16, 36],
        "top": [0, 40, 16, 48],
        "bottom": [0, 68, 16, 76],
    }
    for name, rgb in colours.items():
        found = [edge - origin for edge, origin in zip(box(rgb), (left, top) * 2, strict=True)]
        assert found == pytest.approx(expected[name], abs=0.6), name
    assert "Blocks, The cardgen tests, CC0 (bar, bottom, right, top)" in pdf_text(built.folder / "rules.pdf")
    assert not (built.folder / "credits.pdf").exists()

    assert cardgen.build(game, tmp_path / "out")[0].unchanged
    (game / "icons/blocks.json").write_text(files["icons/blocks.json"].replace("H12", "H24"))
    cardgen.build(game, tmp_path / "out")
    red = colours["bar"]
    assert pixels_of(red, picture(built.folder / "cards.pdf")) > 1.9 * pixels_of(red, sheet)


@pytest.mark.slow
def test_exports_carry_the_icons_and_their_credit(tmp_path):
    game = write_game(tmp_path / "g", "id: g\ncards: [{title: A, text: 'Deal [mdi:sword].'}]")
    for target in ("html", "png"):
        assert run("export", game, "--to", target, "--dpi", 20, "-o", tmp_path).exit_code == 0
    page = (tmp_path / "g/html/rules.html").read_text("utf-8")
    assert "data:image/svg+xml" in page and "Pictogrammers" in page
    assert "Pictogrammers" in (tmp_path / "g/png/credits.txt").read_text("utf-8")


@pytest.mark.parametrize(
    ("game", "severity", "hint"),
    [
        ("cards: [{text: 'Deal [mdi:swrod].'}]", "warning", "`mdi:sword`"),
        ("cards: [{text: 'Deal [mdi:sword(redd)].'}]", "warning", "is no colour"),
        ("cards: [{text: 'Deal [game-icons:axe].'}]", "warning", "Iconify JSON file"),
        ("icons: {hit: 'mdi:swrod'}\ncards: [{text: 'Deal [hit].'}]", "error", "`mdi:sword`"),
        ("cards: [{title: A, art: 'mdi:swrod'}]", "error", "`mdi:sword`"),
    ],
)
def test_a_wrong_name_is_reported_at_its_line(tmp_path, game, severity, hint):
    [found] = cardgen.check(write_game(tmp_path, game))
    assert (found.code, found.severity, found.span.line) == ("unknown-icon", severity, 1)
    assert hint in told([found])


def test_brackets_that_name_no_set_are_text(tmp_path):
    game = write_game(tmp_path, "cards: [{text: 'See [note:important].', art: 'todo:later'}]")
    assert cardgen.check(game) == [] and cardgen.load(game).cards[0].text == "See [note:important]."


@pytest.mark.parametrize(
    "place", ["set.json", "art/set.json", "node_modules/@iconify-json/blocks/icons.json"]
)
def test_a_set_is_found_searched_and_credited_from_the_file_beside_it(tmp_path, place):
    game = write_game(tmp_path, "cards: [{text: '[blocks:bar]'}]", {place: json.dumps(BLOCKS)})
    assert codes(cardgen.check(game)) == ["icon-credit"]
    (game / place).with_name("info.json").write_text(json.dumps(INFO))
    assert cardgen.check(game) == []
    assert "blocks: 4 icons. Blocks, The cardgen tests, CC0" in run("icons", "--game", game).stdout
    assert json.loads(run("icons", "blocks:top", "--game", game, "--format", "json").stdout) == {
        "icons": ["blocks:top"]
    }


def test_a_link_to_a_set_outside_the_game_is_not_followed(tmp_path):
    game = write_game(tmp_path / "g", "")
    (tmp_path / "set.json").write_text(json.dumps(BLOCKS))
    (game / "set.json").symlink_to(tmp_path / "set.json")
    assert IconLibrary(game).prefixes == ["mdi"]


def test_a_damaged_set_is_named(tmp_path):
    game = write_game(tmp_path, "cards: [{text: '[blocks:bar]'}]", {"set.json": json.dumps(BLOCKS)[:-9]})
    [found] = cardgen.check(game)
    assert (found.code, Path(found.span.file).name) == ("bad-icon-set", "set.json")


VALUES = st.none() | st.integers(-2, 5) | st.floats() | st.sampled_from(["a", "b", "<g/>"]) | st.just([])
KEYS = st.sampled_from(["body", "parent", "width", "left", "rotate", "hFlip"])


@given(st.dictionaries(st.sampled_from("ab"), st.dictionaries(KEYS, VALUES) | VALUES, min_size=2))
def test_any_entry_is_drawn_or_reported_as_damage(tmp_path_factory, icons):
    folder = tmp_path_factory.mktemp("set")
    (folder / "set.json").write_text(json.dumps({"prefix": "x", "icons": icons}))
    try:
        drawing = fromstring(IconLibrary(folder).svg(IconName("x", "a")))
    except cardgen.CardgenError as error:
        assert codes(error.diagnostics) == ["bad-icon-set"]
    else:
        assert float(drawing.get("viewBox").split()[2]) > 0
