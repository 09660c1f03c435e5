"""Pieces, boards and the box, from a game's file to its PDFs."""

import json

import pdfplumber
import pikepdf
import pytest
from PIL import Image, ImageStat

from tests.impose.faces import picture
from tests.support import files_in, pdf_text, run, write_game

pytestmark = pytest.mark.slow
GAME = """
title: Reef
back: {title: Reef}
decks:
  creatures:
    cards: [{title: Crab, text: Take a coin., count: 30}]
  coins:
    print: {shape: circle, size: 20mm}
    cards: [{title: Gold, count: 3}, {title: Pearl}]
  units:
    print: {shape: square, size: 12mm}
    back: none
    cards: [{title: "4-4", count: 2}]
  land:
    print: {shape: hex, size: 40mm}
    cards: [{title: Sand, text: Costs one move.}]
  others:
    back: none
    cards:
      - {title: Flag, print: {shape: triangle}}
      - {title: Ship, print: {shape: standee}}
      - {title: Spares, text: Keep these apart., print: {shape: divider}}
  sea:
    print: {size: 300x200mm, tile: true}
    cards:
      - title: Ocean
        print: {grid: {shape: hex_flat, size: 40mm}, tracks: [{title: "<Round>", from: 101, to: 105}]}
box: {holds: [creatures], thickness: 0.32mm, text: Sail home rich.}
"""


def build(folder, game, *flags, files=None):
    result = run("build", write_game(folder / "game", game, files), "-o", folder / "out", *flags)
    return result, folder / "out" / "game"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    result, folder = build(tmp_path_factory.mktemp("pieces"), GAME, "--strict")
    assert result.exit_code == 0, result.output
    return " ".join(result.output.split()), folder


def test_each_kind_has_its_file_with_all_its_words(built):
    expected = {
        "cards.pdf": ["Crab"],
        "pieces.pdf": ["Gold", "Pearl", "4-4", "Costs one move.", "Flag", "Ship", "Keep these apart."],
        "boards.pdf": ["Ocean", "<Round>", "105", "B2"],
        "box.pdf": ["Sail home rich.", "30 × Creatures"],
    }
    for name, words in expected.items():
        text = pdf_text(built[1] / name)
        assert [word for word in words if word not in text] == []
    assert "Gold" not in pdf_text(built[1] / "cards.pdf")


def test_the_build_says_how_to_assemble_each_file(built):
    for words in ("10 pieces", "punch", "Ocean is 2 sheets across", "65.5 × 90.5 × 12.1 mm", "glue the tab"):
        assert words in built[0]


def test_every_side_of_the_box_has_the_title(built):
    with pdfplumber.open(built[1] / "box.pdf") as pdf:
        bold = "".join(char["text"] for char in pdf.pages[0].chars if "Bold" in char["fontname"])
    assert bold.count("Reef") == 6


def test_low_ink_leaves_little_but_the_lines(built, tmp_path):
    result, folder = build(tmp_path, GAME, "--ink", "low", "--strict")
    assert result.exit_code == 0, result.output
    for name in ("pieces.pdf", "boards.pdf", "box.pdf"):
        full, low = (
            255 - ImageStat.Stat(picture(each / name).convert("L")).mean[0] for each in (built[1], folder)
        )
        assert 0.2 < low < full / 2
    assert "Gold" in pdf_text(folder / "pieces.pdf")


@pytest.mark.parametrize("new_is_a_build", [False, True])
def test_diff_reprints_the_changed_piece_board_and_box(built, tmp_path, new_is_a_build):
    changed = GAME.replace("Pearl", "Coral").replace("count: 30", "count: 31").replace("to: 105", "to: 106")
    _, folder = build(tmp_path, changed)
    new = folder / "manifest.json" if new_is_a_build else tmp_path / "game"
    assert run("diff", built[1] / "manifest.json", new, "-o", tmp_path / "diff").exit_code == 0
    pieces, boards, box = (
        pdf_text(tmp_path / f"diff/reprint-{kind}.pdf") for kind in ("pieces", "boards", "box")
    )
    assert ("Coral" in pieces, "Gold" in pieces, "106" in boards, "31 × Creatures" in box) == (
        True,
        False,
        True,
        True,
    )
    with pdfplumber.open(tmp_path / "diff/reprint-pieces.pdf") as pdf:
        assert any(
            curve["width"] == pytest.approx(20.2 * 72 / 25.4, abs=0.1) for curve in pdf.pages[0].curves
        )


def test_diff_of_equal_games_reprints_nothing(built, tmp_path):
    run("diff", built[1] / "manifest.json", write_game(tmp_path / "game", GAME), "-o", tmp_path / "diff")
    assert not list(tmp_path.rglob("reprint*"))


def test_cut_files_are_numbered_as_the_sheets_are(built, tmp_path):
    assert run("export", built[1].parents[1] / "game", "--to", "cut", "-o", tmp_path).exit_code == 0
    files = files_in(tmp_path / "game/cut")
    assert all(files[name] == (built[1] / name).read_bytes() for name in files if name.endswith(".pdf"))
    assert {"cards-4.svg", "pieces-1.dxf", "boards-2.svg", "box-1.dxf"} <= set(files)
    assert "cards-5.svg" not in files


@pytest.mark.parametrize(
    ("style", "code", "fails"),
    [
        ("left: 2mm; top: 2mm", "text-overflow", 1),
        ("left: 0.6mm; top: 18mm", "unsafe-text", 0),
        ("{{ face.safe.style }}", "", 0),
    ],
)
def test_text_is_checked_against_the_shape(tmp_path, style, code, fails):
    template = f'<div style="position: absolute; {style}">{{{{ card.title }}}}</div>'
    game = "cards: [{title: Go, template: own, print: {shape: circle, size: 40mm}}]"
    result, _ = build(tmp_path, game, files={"templates/own.html": template})
    assert (result.exit_code, f"[{code}]" in result.output if code else "[" not in result.output) == (
        fails,
        True,
    )


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (
            "decks: {sea: {cards: [{title: A}]}}\nbox: {holds: [see]}",
            ["game.yaml:2", "unknown-deck", "`sea`"],
        ),
        (
            "cards: [{title: Moon, print: {shape: circle, size: 250mm}}]",
            ["game.yaml:1", "`moon`", "--paper a3"],
        ),
        ("cards: [{title: A, count: 900}]\nbox: {}", ["game.yaml:2", "box-too-large", "holds"]),
        ("cards: [{title: A}]\nbox: {thickness: thin}", ["game.yaml:2", "sleeves"]),
        ("cards: [{title: A, print: {tile: true, tracks: [{to: 99}]}}]", ["game.yaml:1", "board-markings"]),
    ],
)
def test_check_names_what_cannot_be_printed(tmp_path, game, words):
    result = run("check", write_game(tmp_path, game))
    assert (result.exit_code, [word for word in words if word not in result.output]) == (1, [])


def test_the_default_look_fits_text_into_the_safe_area_of_every_shape(tmp_path):
    shapes = ["square", "circle", "hex", "hex_flat", "triangle", "rounded", "standee", "divider"]
    cards = "".join(
        f"- {{title: Forest, text: Gain 1 wood., cost: 2, print: {{shape: {shape}, size: 38mm}}}}\n"
        for shape in shapes
    )
    result, folder = build(tmp_path, f"cards:\n{cards}")
    assert (result.exit_code, "unsafe-text" in result.output) == (0, False)
    assert pdf_text(folder / "pieces.pdf").count("wood.") == len(shapes) + 1  # a standee has two faces


def test_many_copies_of_a_counter_are_one_face(tmp_path):
    _, folder = build(tmp_path, "cards: [{title: X, count: 1000, print: {shape: square, size: 12mm}}]")
    assert json.loads((folder / "manifest.json").read_text())["faces"]["x"]["cutout"]["shape"] == "square"
    with pikepdf.open(folder / "pieces.pdf") as pdf:
        assert len({form.objgen for page in pdf.pages for form in page.Resources.XObject.values()}) == 1
        assert sum(page.Contents.read_bytes().count(b" Do ") for page in pdf.pages) == 1000


def test_a_board_does_not_raise_the_resolution_of_other_art(tmp_path):
    (tmp_path / "game").mkdir()
    Image.new("RGB", (3000, 2000), "teal").save(tmp_path / "game/art.png")
    game = "cards: [{title: A, text: B, art: art.png}, {title: Sea, print: {size: 420x280mm, tile: true}}]"
    with pikepdf.open(build(tmp_path, game)[1] / "cards.pdf") as pdf:
        widths = [each.Width for each in pdf.objects if isinstance(each, pikepdf.Stream) and "/Width" in each]
    assert 0 < max(widths) < 1800
