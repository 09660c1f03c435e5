from dataclasses import replace

import pikepdf
import pytest
from PIL import Image

from cardgen.diagnostics import Report
from cardgen.export.shop import export_shop
from cardgen.model.sizes import CARD_SIZES, Size
from tests.impose.faces import BLEED_COLOUR, CORNER, FRONT, make_cards, read_pages
from tests.support import run, write_game

pytestmark = pytest.mark.slow

US_POKER = CARD_SIZES["us_poker"]


def export(folder, *specs):
    report = Report()
    files = export_shop(make_cards(folder, *specs), folder / "out", report, title="Harbour")
    assert set(files) == {path for path in (folder / "out").rglob("*") if path.is_file()}
    named = {file.relative_to(folder / "out").as_posix(): file for file in files}
    return named, [f"{found.severity} {found.code}" for found in report]


@pytest.mark.parametrize(
    ("shop", "pixels", "bleed"),
    [("the-game-crafter", (825, 1125), 37.5), ("makeplayingcards", (822, 1122), 36)],
)
def test_poker_images_have_the_shops_size_and_bleed(tmp_path, shop, pixels, bleed):
    files, found = export(tmp_path, ("fog", US_POKER, 2, US_POKER))
    assert found == []
    assert f"{shop}/poker/fog-back.png" in files
    with Image.open(files[f"{shop}/poker/fog-x2.png"]) as image:
        assert (image.size, image.mode) == (pixels, "RGB")
        row = [image.getpixel((x, 200)) for x in range(image.width)]
        column = [image.getpixel((200, y)) for y in range(image.height)]
    for line, side in ((row, 750), (column, 1050)):
        assert (line.index(FRONT), line.count(FRONT)) == pytest.approx((bleed, side), abs=1)
        assert line[0] == line[-1] == BLEED_COLOUR


@pytest.mark.parametrize(
    ("size", "product", "pixels"),
    [("poker", "poker", (825, 1125)), ("bridge", "bridge", (750, 1125)), ("tarot", "tarot", (900, 1500))],
)
def test_a_near_size_is_centred_and_bleeds_to_the_edge(tmp_path, size, product, pixels):
    files, found = export(tmp_path, ("fog", CARD_SIZES[size], 1, None))
    assert set(found) == {"note shop-size"}
    with Image.open(files[f"the-game-crafter/{product}/fog.png"]) as image:
        assert image.size == pixels
        column = [image.getpixel((200, y)) for y in range(image.height)]
        assert column.count(FRONT) == pytest.approx(CARD_SIZES[size].height / 25.4 * 300, abs=2)
        assert set(column[:35] + column[-35:]) == {BLEED_COLOUR}
        assert image.getpixel((0, 0)) == image.getpixel((image.width - 1, image.height - 1)) == BLEED_COLOUR


@pytest.mark.parametrize(
    ("size", "file", "pixels"),
    [
        (CARD_SIZES["square"], "the-game-crafter/euro_square", (900, 900)),
        (CARD_SIZES["standard_american"], "the-game-crafter/us_game", (750, 1125)),
        (Size(88.9, 139.7), "the-game-crafter/jumbo", (1125, 1725)),
        (Size(63, 88), "makeplayingcards/63x88mm", (816, 1110)),
    ],
)
def test_the_shops_other_sizes_are_known(tmp_path, size, file, pixels):
    files, found = export(tmp_path, ("fog", size, 1, None))
    assert "warning shop-size" not in found
    with Image.open(files[f"{file}/fog.png"]) as image:
        assert image.size == pixels


@pytest.mark.parametrize(("flags", "trim"), [([], (180, 252)), (["--size", "63x88mm"], (178.58, 249.45))])
def test_only_a_size_that_nobody_typed_becomes_the_shops(tmp_path, flags, trim):
    write_game(tmp_path / "game", "cards: [{title: Fog}]")
    assert run("export", tmp_path / "game", "--to", "shop", "-o", tmp_path / "out", *flags).exit_code == 0
    with pikepdf.open(tmp_path / "out/game/shop/cards.pdf") as pdf:
        box = pikepdf.Rectangle(pdf.pages[0].TrimBox)
    assert (box.width, box.height) == pytest.approx(trim, abs=0.01)


def test_a_deck_without_backs_has_no_blank_pages(tmp_path):
    plain, backed = make_cards(tmp_path, ("a", US_POKER, 2, None), ("b", US_POKER, 1, US_POKER))
    report = Report()
    export_shop([replace(plain, deck="aids"), backed], tmp_path / "out", report, title="")
    assert [page.faces[0].label for page in read_pages(tmp_path / "out/cards.pdf")] == [
        "Fb",
        "Bb",
        "Fa",
        "Fa",
    ]
    assert list(report) == []


def test_a_size_that_no_shop_lists_is_a_warning(tmp_path):
    files, found = export(tmp_path, ("fog", Size(52, 66), 1, None))
    assert found == ["warning shop-size"]
    assert "makeplayingcards/52x66mm/fog.png" in files


def test_both_sides_of_a_landscape_card_have_their_top_at_one_edge(tmp_path):
    files, _ = export(tmp_path, ("fog", US_POKER.turned(), 1, US_POKER.turned()))
    for name, corner in (("fog", (50, 1070)), ("fog-back", (770, 50))):
        with Image.open(files[f"the-game-crafter/poker/{name}.png"]) as image:
            assert image.getpixel(corner) == CORNER


def test_the_pdf_has_a_page_for_each_side_of_each_copy(tmp_path):
    files, found = export(
        tmp_path, ("a", US_POKER, 2, US_POKER), ("b", US_POKER, 1, None), ("c", US_POKER, 0, None)
    )
    assert found == ["note no-backs"]
    pages = read_pages(files["cards.pdf"])
    assert ["".join(face.label for face in page.faces) for page in pages] == [
        "Fa",
        "Ba",
        "Fa",
        "Ba",
        "Fb",
        "",
    ]
    assert pages[0].faces[0][1:3] == pytest.approx((pages[0].width / 2, pages[0].height / 2), abs=0.01)
    with pikepdf.open(files["cards.pdf"]) as pdf:
        for page in pdf.pages:
            assert list(page.TrimBox) == [9, 9, 189, 261]
            assert list(page.BleedBox) == list(page.MediaBox) == [0, 0, 198, 270]
