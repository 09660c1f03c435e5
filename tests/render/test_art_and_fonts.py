import io

import fontpkg_russo_one
import pytest
from PIL import Image

from cardgen import limits
from tests.render.printing import SQUARE, InThisProcess, picture, printed, with_template

pytestmark = pytest.mark.slow

CARD = "cards: [{title: Fog, text: Stay., art: '%s'}]"
RUSSO = next((fontpkg_russo_one.ROOT / "files").glob("*.ttf")).read_bytes()


def noise(kind):
    saved = io.BytesIO()
    Image.effect_noise((600, 600), 60).save(saved, kind)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [("a#1 é%20.png", picture()), ("a.JPG", picture(kind="JPEG")), ("a.svg", SQUARE.format("red"))],
    ids=["png", "jpeg", "svg"],
)
def test_art_is_drawn(tmp_path, name, content):
    result = printed(tmp_path, CARD % name, {name: content})
    assert result.findings == [] and result.colour_at(31, 30) == pytest.approx((255, 0, 0), abs=3)


def test_art_is_resampled_and_embedded_once_over_all_batches(tmp_path):
    cards = "".join(f"- {{title: C{n}, art: big.jpg}}\n" for n in range(70))
    result = printed(tmp_path, f"cards:\n{cards}", {"big.jpg": picture((4000, 4000), kind="JPEG")})
    assert len({card.front.file for card in result.cards}) > 1 and len(result.rasters()) == 1


def test_a_photo_is_turned_upright(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    result = printed(tmp_path, CARD % "a.jpg", {"a.jpg": picture((800, 600), kind="JPEG", exif=exif)})
    [(width, height)] = result.rasters()
    assert width / height == 0.75


def test_coarse_art_warns(tmp_path):
    (warning,) = printed(tmp_path, CARD % "a.png", {"a.png": picture((90, 60))}).findings
    assert warning.code == "low-resolution" and "`a.png`" in warning.message and "`fog`" in warning.message


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.png", None),
        ("a.png", b"not a picture"),
        ("a.png", b""),
        ("a.png", noise("PNG")[:-9000]),
        ("a.jpg", noise("JPEG")[:-9000]),
        ("a.svg", "<svg><path"),
    ],
    ids=["missing", "corrupt", "empty", "short png", "short jpeg", "svg"],
)
def test_bad_art_is_an_error_or_a_placeholder(tmp_path, name, content):
    game = f"cards: [{{title: Owl}}, {{title: Fog, art: {name}}}]"
    (error,) = printed(tmp_path, game, {} if content is None else {name: content}).findings
    assert error.severity == "error" and "card `fog`: " in error.message and name in error.message
    assert "owl" not in error.message
    draft = printed(tmp_path, game, draft=True)
    assert [found.severity for found in draft.findings] == ["warning"] and draft.says("MISSING ART", 1)


def test_too_many_pixels_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "IMAGE_PIXELS", 1000)
    monkeypatch.setattr("cardgen.render.faces.pool.Remote", InThisProcess)
    assert printed(tmp_path, CARD % "a.png", {"a.png": picture()}).codes == ["over-limit"]


def test_art_of_the_cards_size_loses_nothing_and_fills_the_bleed(tmp_path):
    art, saved = Image.new("RGB", (630, 880), "blue"), io.BytesIO()
    art.paste("red", (10, 10, 620, 870))
    art.save(saved, "PNG")
    result = printed(tmp_path, "cards: [{id: a, art: a.png}]", {"a.png": saved.getvalue()})
    assert result.text() == "" and len(result.rasters()) == 1
    for x, y in ((0.5, 44), (62.5, 44), (31, 0.5), (31, 87.5), (-3, -3)):
        assert result.colour_at(x, y) == (0, 0, 255)
    assert result.colour_at(1.5, 1.5) == result.colour_at(61.5, 86.5) == (255, 0, 0)


def test_a_description_of_art_is_a_field(tmp_path):
    assert printed(tmp_path, CARD % "a grey ship").says("Art a grey ship")


def test_a_character_with_no_font_names_its_card(tmp_path):
    (error,) = printed(tmp_path, 'cards: [{title: Owl}, {title: Fog, text: "a \\U0010FFF0"}]').findings
    assert (error.severity, error.code) == ("error", "missing-character")
    assert "U+10FFF0" in error.message and "`fog`" in error.message and "owl" not in error.message


def test_system_fonts_give_one_warning_for_the_deck(tmp_path):
    result = printed(tmp_path, "cards: [{title: A, text: → Ёж}, {title: B, text: ★}, {title: C, text: Ёж}]")
    if "missing-character" in result.codes:
        pytest.skip("this computer has no font with arrows and stars")
    assert result.codes == ["system-font"] and "`c`" not in result.findings[0].message


def test_the_games_font_beats_an_installed_one_of_its_name(tmp_path):
    game = """
    fonts: {DejaVu Sans: r.ttf, title: r.ttf}
    cards: [{id: a, template: own}, {title: M, text: Stay.}, {id: c, template: russo}]"""
    files = {
        "r.ttf": RUSSO,
        "templates/own.html": "<p style='font: 10pt \"DejaVu Sans\", serif'>M</p>",
        "templates/russo.html": "<style>p {font: 10pt Russo One}</style><p>M</p>",
    }
    result = printed(tmp_path, game, files)
    shapes = [letter["width"] / letter["size"] for letter in (result.letters(page)[0] for page in range(3))]
    assert result.findings == [] and shapes == pytest.approx([shapes[2]] * 3, abs=0.002)


@pytest.mark.parametrize("content", [b"junk", RUSSO[:20_000]], ids=["junk", "short"])
def test_a_damaged_font_is_an_error(tmp_path, content):
    result = printed(tmp_path, "fonts: {body: r.ttf}\ncards: [{title: A}]", {"r.ttf": content})
    assert result.codes == ["bad-font"] and result.findings[0].span.line == 1


def test_a_font_face_that_is_missing_is_an_error(tmp_path):
    template = "<style>@font-face {font-family: X; src: url(x.ttf)}</style>Hi"
    assert with_template(tmp_path, template).codes == ["missing-file"]


@pytest.mark.parametrize("text", ["Pay 3 [coin]", "Pay 3[coin]", "Pay $toll [coin]", "Pay $toll coins"])
def test_a_number_stays_on_the_line_of_its_unit(tmp_path, text):
    game = f"values: {{toll: 3}}\nicons: {{coin: c.svg}}\ncards: [{{title: A, template: t, text: '{text}'}}]"
    template = '<div style="font-size: 10pt; width: 26pt">{{ card.text }}</div>'
    result = printed(tmp_path, game, {"c.svg": SQUARE.format("red"), "templates/t.html": template})
    tops = {letter["text"]: letter["top"] for letter in result.letters()}
    assert tops["3"] > tops["P"] + 5


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize(
    ("template", "millimetres"),
    [
        ('<img src="a.png" style="width: 20mm">', 20),
        ('<img src="a.png" style="width: 20mm; height: 30mm; object-fit: cover">', 40),
        ('<img src="a.png" style="width: 20mm; transform: scale(2)">', 40),
        ('<img src="a.png" style="width: 9mm"><img src="a.png" style="width: 30mm">', 30),
        ('<div style="height: 40mm; background: url(a.png) 0 0 / 30mm no-repeat"></div>', 30),
    ],
)
def test_art_is_reduced_for_the_window_that_shows_it(tmp_path, kind, template, millimetres):
    result = with_template(tmp_path, template, files={"a.png": picture((2000, 1500), kind=kind)})
    [(width, _)] = result.rasters()
    assert 299 <= width / millimetres * 25.4 <= 340 and result.findings == []
    assert result.colour_at(5, 12 if "9mm" not in template else 21)[1] < 5


def test_reduced_art_keeps_the_size_that_its_own_pixels_gave_it(tmp_path):
    template = (
        '<img src="a.png" style="width: 60mm; height: 60mm; object-fit: none; image-resolution: 1000dpi">'
    )
    result = with_template(tmp_path, template, files={"a.png": picture((1000, 1000))})
    assert result.rasters()[0][0] < 400
    assert (result.colour_at(18, 30), result.colour_at(16, 30)) == ((255, 0, 0), (255, 255, 255))
