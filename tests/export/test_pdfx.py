"""PDF/X, read back object by object, and with pdfplumber and PDFium."""

import io
from pathlib import Path

import pdfplumber
import pikepdf
import pytest
from PIL import Image, ImageChops, ImageCms, ImageStat

from tests.impose.faces import picture
from tests.support import run, write_game

pytestmark = pytest.mark.slow
PROFILES = (
    "/usr/share/color/icc/ghostscript/default_cmyk.icc",
    "/usr/share/ghostscript/iccprofiles/default_cmyk.icc",
    "/System/Library/ColorSync/Profiles/Generic CMYK Profile.icc",
)
GAME = """
title: Tide & <Toll>
back: {title: Tide}
cards: [{title: Black words, template: busy}, {title: Plain, text: Dark text.}]
rules: [{title: Setup, text: Deal five cards.}]
"""
TEMPLATE = """
<div class="bleed" style="background: linear-gradient(#fdd, #8af 60%, #fe8)"></div>
<div style="position: absolute; left: 5mm; top: 4mm; width: 50mm">
  <b style="color: #000">{{ card.title }}</b> <span style="color: #a00">red</span>
  <img src="dark.jpg" style="width: 10mm"><img src="clear.png" style="width: 10mm">
  <div style="height: 12mm; background: radial-gradient(rgba(255, 0, 0, 1), rgba(0, 0, 255, 0))"></div>
  <div style="height: 10mm; background: url(dark.jpg); background-size: 4mm; border: 1mm dashed #000"></div>
</div>
"""


def encoded(mode, colour, kind):
    file = io.BytesIO()
    Image.new(mode, (80, 80), colour).save(file, kind)
    return file.getvalue()


@pytest.fixture(scope="module")
def profile():
    found = next((path for path in map(Path, PROFILES) if path.is_file()), None)
    return found or pytest.skip("No CMYK profile is installed. `make test` installs one.")


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    files = {
        "templates/busy.html": TEMPLATE,
        "dark.jpg": encoded("RGB", (6, 0, 24), "JPEG"),
        "clear.png": encoded("RGBA", (0, 160, 0, 128), "PNG"),
    }
    return write_game(tmp_path_factory.mktemp("pdfx") / "game", GAME, files)


def export(game, name, *flags):
    result = run("export", game, "--to", "shop", "-o", game.parent / name, *flags)
    assert result.exit_code == 0, result.output
    return game.parent / name / "game" / "shop"


@pytest.fixture(scope="module")
def rgb(game):
    return export(game, "rgb")


@pytest.fixture(scope="module", params=["x-4", "x-1a"])
def shop(request, game, profile):
    return request.param, export(
        game, request.param, "--cmyk", profile, "--pdfx", request.param, "--max-ink", 240
    )


def dictionaries(pdf):
    """Every dictionary in the file, however deep."""
    pending = list(pdf.objects)
    while pending:
        each = pending.pop()
        if isinstance(each, pikepdf.Dictionary | pikepdf.Stream):
            yield each
            inner = [value for _, value in each.items()]
        else:
            inner = list(each) if isinstance(each, pikepdf.Array) else []
        pending += [value for value in inner if isinstance(value, pikepdf.Object) and not value.is_indirect]


def instructions(pdf):
    drawn = [each for each in dictionaries(pdf) if each.get("/Subtype") == "/Form" or "/PaintType" in each]
    return [step for each in (*pdf.pages, *drawn) for step in pikepdf.parse_content_stream(each)]


@pytest.mark.parametrize("name", ["cards.pdf", "rules.pdf"])
def test_the_file_is_identified_and_has_its_boxes_and_no_rgb(shop, profile, name):
    standard, folder = shop
    with pikepdf.open(folder / name) as pdf:
        assert pdf.check_pdf_syntax() == []
        [intent] = pdf.Root.OutputIntents
        assert (intent.S, intent.DestOutputProfile.read_bytes()) == ("/GTS_PDFX", profile.read_bytes())
        version = {"x-4": ("1.6", "PDF/X-4"), "x-1a": ("1.4", "PDF/X-1a:2003")}[standard]
        metadata = pdf.open_metadata()
        assert (pdf.pdf_version, metadata["{http://www.npes.org/pdfx/ns/id/}GTS_PDFXVersion"]) == version
        assert (pdf.docinfo.GTS_PDFXVersion, pdf.docinfo.Trapped) == (version[1], "/False")
        assert metadata["dc:title"] == pdf.docinfo.Title == "Tide & <Toll>"
        for page in pdf.pages:
            gaps = [abs(float(a - b)) for a, b in zip(page.TrimBox, page.BleedBox, strict=True)]
            assert (gaps, list(page.BleedBox), "/Annots" in page) == (
                pytest.approx([9] * 4),
                list(page.MediaBox),
                False,
            )
        spaces = {
            str(each[key]) for each in dictionaries(pdf) for key in ("/ColorSpace", "/CS") if key in each
        }
        assert spaces <= {"/DeviceCMYK", "/DeviceGray"}
        assert not {str(step.operator) for step in instructions(pdf)} & {"rg", "RG", "sc", "SC"}
        fonts = [each for each in dictionaries(pdf) if each.get("/Type") == "/FontDescriptor"]
        assert fonts and all("/FontFile2" in font or "/FontFile3" in font for font in fonts)
        if standard == "x-1a":
            assert not any(
                key in each for each in dictionaries(pdf) for key in ("/SMask", "/Group", "/ca", "/CA")
            )


def test_black_text_is_still_text_in_black_ink_alone(shop):
    with pdfplumber.open(shop[1] / "cards.pdf") as cards, pdfplumber.open(shop[1] / "rules.pdf") as rules:
        words = {
            word["text"]: tuple(word["non_stroking_color"])
            for page in (*cards.pages, *rules.pages)
            for word in page.extract_words(extra_attrs=["non_stroking_color"])
        }
    assert words["Black"] == words["Dark"] == words["Deal"] == (0, 0, 0, 1)
    assert words["red"][1] > 0.8


def test_no_spot_has_more_ink_than_the_limit_and_the_report_says_how_much(shop):
    with pikepdf.open(shop[1] / "cards.pdf") as pdf:
        totals = [
            100 * float(sum(step.operands)) for step in instructions(pdf) if str(step.operator) in ("k", "K")
        ]
        for each in dictionaries(pdf):
            if each.get("/Subtype") == "/Image" and each.ColorSpace == "/DeviceCMYK":
                colours = Image.frombytes("CMYK", (each.Width, each.Height), each.read_bytes()).getcolors(
                    10**6
                )
                totals += [sum(colour) / 2.55 for _, colour in colours]
    assert 235 < max(totals) <= 240.01
    assert f"cards.pdf: at most {max(totals):.0f}%" in (shop[1] / "ink.txt").read_text()


def test_the_pages_look_as_they_did(shop, rgb):
    for number in range(4):
        difference = ImageChops.difference(
            *(picture(folder / "cards.pdf", number) for folder in (rgb, shop[1]))
        )
        assert max(ImageStat.Stat(difference).mean) < 16


def test_a_file_that_is_no_cmyk_profile_is_refused(game, tmp_path):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    for content in (srgb, b"not a profile", b""):
        (tmp_path / "bad.icc").write_bytes(content)
        result = run("export", game, "--to", "shop", "--cmyk", tmp_path / "bad.icc", "-o", tmp_path / "out")
        assert (result.exit_code, "bad-profile" in result.output) == (1, True)
    assert not list(tmp_path.rglob("*.pdf"))
