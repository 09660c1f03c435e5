from dataclasses import replace

import pytest
from PIL import Image

from cardgen.diagnostics import Report
from cardgen.export.png import export_png
from cardgen.model.sizes import CARD_SIZES, Size
from tests.impose.faces import BACK, CORNER, FRONT, POKER, make_cards, poker_cards


def export(folder, cards, dpi=30):
    report = Report()
    return export_png(cards, folder / "out", report, dpi=dpi), [found.code for found in report]


@pytest.mark.parametrize(
    ("size", "dpi", "pixels"),
    [(POKER, 300, (744, 1039)), (CARD_SIZES["us_poker"], 300, (750, 1050)), (POKER.turned(), 72, (249, 179))],
)
def test_each_face_is_trimmed_and_upright_at_that_resolution(tmp_path, size, dpi, pixels):
    files, _ = export(tmp_path, make_cards(tmp_path, ("fog", size, 3, size)), dpi)
    assert [file.name for file in files] == ["fog.png", "fog-back.png"]
    for file, colour in zip(files, (FRONT, BACK), strict=True):
        with Image.open(file) as image:
            assert (image.size, image.mode, round(image.info["dpi"][0])) == (pixels, "RGB", dpi)
            right, bottom = image.width - 1, image.height - 1
            corners = [
                image.getpixel(corner) for corner in ((0, 0), (right, 0), (0, bottom), (right, bottom))
            ]
            assert corners == [CORNER, colour, colour, colour]


def test_a_back_that_all_cards_share_is_written_once(tmp_path):
    first, second = poker_cards(tmp_path, ["fog", "back"])
    files, _ = export(tmp_path, [first, replace(second, back=first.back)])
    assert [file.name for file in files] == ["fog.png", "back-2.png", "back.png"]


def test_any_ids_give_different_safe_names(tmp_path):
    [card] = poker_cards(tmp_path, "a", None)
    ids = ["../../up", "/up", "UP", "con", "", "...", "a\x00:b", "𠀀" * 100, "туман"]
    files, _ = export(
        tmp_path, [*(replace(card, id=name) for name in ids), replace(card, id="туман", part=2)]
    )
    stems = ["up", "up-2", "up-3", "con_", "card", "card-2", "a_b", "𠀀" * 48, "туман", "туман-part2"]
    assert [file.stem for file in files] == stems
    assert set(tmp_path.rglob("*.png")) == set(files) == set((tmp_path / "out").iterdir())


@pytest.mark.parametrize(
    ("size", "dpi", "code"),
    [
        *((POKER, dpi, "bad-dpi") for dpi in (0, -300, 100_000, 10**400, float("nan"))),
        (Size(1000, 1000), 1200, "over-limit"),
    ],
)
def test_an_absurd_resolution_is_refused(tmp_path, size, dpi, code):
    assert export(tmp_path, make_cards(tmp_path, ("a", size, 1, None)), dpi) == ([], [code])
    assert not (tmp_path / "out").exists()
