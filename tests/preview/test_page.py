"""The page, in a real browser."""

import io

import pdfplumber
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.preview.browsers import in_both_browsers, tab_to
from tests.preview.running import HARBOUR, edit, eventually, png
from tests.support import write_game

pytestmark = [pytest.mark.slow, pytest.mark.browser]

MM = 96 / 25.4


def tile(page, id_):
    return page.locator(f'#cards li[data-id="{id_}"]')


def loaded(image):
    """Its address, once it has come."""
    return eventually(lambda: image.evaluate("image => image.complete && image.naturalWidth && image.src"))


def ratio(element):
    box = element.bounding_box()
    return box["width"] / box["height"]


def downloaded(page, press):
    with page.expect_download() as download:
        press()
    with pdfplumber.open(download.value.path()) as pdf:
        return download.value.suggested_filename, [each.extract_text() for each in pdf.pages]


def test_cards_show_at_their_size_with_text_size_and_copies(harbour, visit):
    page = visit(harbour)
    expect(page.get_by_role("heading", level=1)).to_have_text("Harbour")
    expect(page.locator("#cards .name")).to_have_text(["Fog", "Gale", "Calm"])
    expect(page.locator("#tally")).to_have_text("3 cards, 4 copies")
    expect(page.locator("#games")).to_be_hidden()
    fog = tile(page, "fog")
    expect(fog).to_contain_text("×2")
    expect(fog).to_contain_text(f"Text {harbour.cards()['fog']['front']['points']:g} pt")
    loaded(fog.locator("img"))
    assert fog.locator(".face").bounding_box()["width"] == pytest.approx(63 * MM, abs=1)
    assert Image.open(io.BytesIO(fog.locator(".face").screenshot())).convert("L").getextrema()[0] < 100


def test_overlays_zoom_flip_and_search(harbour, visit):
    page = visit(harbour)
    fog = tile(page, "fog")
    front = loaded(fog.locator("img"))
    expect(fog.locator(".trim-line")).to_be_hidden()
    page.get_by_label("Trim line").check()
    page.get_by_label("Safe area").check()
    page.get_by_label("Zoom").fill("200")
    face, image, trim, safe = (
        fog.locator(part).bounding_box() for part in (".face", "img", ".trim-line", ".safe-line")
    )
    assert image == pytest.approx(face, abs=0.1)
    assert (trim["width"], trim["height"]) == pytest.approx((63 * 2 * MM, 88 * 2 * MM), abs=1)
    assert (trim["x"] - face["x"], safe["x"] - trim["x"]) == pytest.approx((3.2 * 2 * MM, 3 * 2 * MM), abs=1)
    assert loaded(fog.locator("img")) != front
    assert fog.locator("img").evaluate("image => image.naturalWidth") >= image["width"]

    page.get_by_role("checkbox", name="Flip").check()
    assert harbour.cards()["fog"]["back"]["key"] in loaded(page.get_by_alt_text("Back of Fog"))

    page.get_by_label("Search cards").fill("CAFE sail")
    expect(page.locator("#cards li:visible .name")).to_have_text(["Gale"])
    expect(page.locator("#tally")).to_have_text("1 of 3 cards")
    page.get_by_label("Search cards").fill("kraken")
    expect(page.get_by_text("No card matches the search.")).to_be_visible()


def test_sheets_booklet_and_summary_show_their_pages(harbour, visit):
    page = visit(harbour)
    for name, about, shape in [
        ("Sheets", "4 cards on 1 sheet", 210 / 297),
        ("Booklet", "in reading order", 148.5 / 210),
        ("Summary", "A player aid of 1 page", 210 / 297),
    ]:
        page.get_by_role("tab", name=name).click()
        expect(page.locator("#about")).to_contain_text(about)
        first = page.get_by_alt_text("Page 1", exact=True)
        loaded(first)
        assert ratio(first) == pytest.approx(shape, abs=0.01)
        assert Image.open(io.BytesIO(first.screenshot())).convert("L").getextrema()[0] < 100
    page.reload()
    expect(page.get_by_role("tab", selected=True)).to_have_text("Summary")


@in_both_browsers
def test_everything_works_by_keyboard(serve, visit, tmp_path):
    page = visit(serve(write_game(tmp_path, HARBOUR)))
    press, focused = page.keyboard.press, page.locator(":focus")

    press("Tab")
    press("Enter")  # the link that skips to the cards
    expect(focused).to_contain_text("Fog")
    for key, name in [("ArrowRight", "Gale"), ("End", "Calm"), ("ArrowLeft", "Gale"), ("Home", "Fog")]:
        press(key)
        expect(focused).to_contain_text(name)
    for _ in range(6):
        press("+")
    expect(page.locator("#zoom-level")).to_have_text("220%")
    press("ArrowDown")
    expect(focused).to_contain_text("Gale")
    press("0")

    press("Enter")
    viewer = page.get_by_role("dialog")
    expect(viewer).to_contain_text("game.yaml:6")
    press("ArrowRight")
    press("f")
    press("t")
    loaded(viewer.get_by_alt_text("Back of Calm"))
    expect(viewer.locator(".trim-line")).to_be_visible()
    press("Escape")
    expect(tile(page, "calm").get_by_role("button")).to_be_focused()

    press("/")
    page.keyboard.type("fog")  # its letters are no shortcuts here
    expect(page.get_by_role("checkbox", name="Flip")).not_to_be_checked()
    press("Enter")
    expect(focused).to_contain_text("Fog")

    press("2")
    expect(page.locator("#about")).to_contain_text("A4")
    press("ArrowRight")
    expect(page.get_by_role("tab", selected=True)).to_have_text("Booklet")
    press("ArrowLeft")
    tab_to(page.get_by_label("Dear tolls"), "Shift+Tab")  # Tab would leave the page for Firefox's toolbar
    press("Space")
    tab_to(page.get_by_label("A4"))
    press("ArrowDown")
    press("ArrowDown")
    tab_to(page.get_by_label("Duplex"))
    press("ArrowUp")
    expect(page.locator("#about")).to_contain_text("Letter")
    expect(page.locator("#about")).to_contain_text("one-sided")
    tab_to(page.get_by_role("button", name="Card sheets"))
    name, [sheet] = downloaded(page, lambda: press("Enter"))
    assert (name, sheet.count("Pay 9 coins.")) == ("cards.pdf", 2)
    expect(page.locator("#downloads details[open]")).to_contain_text("Print on Letter")


def test_an_error_stands_above_the_last_good_render_until_it_is_mended(serve, visit, tmp_path):
    game = write_game(tmp_path, HARBOUR) / "game.yaml"
    page = visit(serve(tmp_path))
    fog, gale = (tile(page, id_).locator("img") for id_ in ("fog", "gale"))
    errors, download = page.locator("#errors"), page.get_by_role("button", name="Card sheets")
    good, untouched = loaded(fog), loaded(gale)

    edit(game, "Pay $toll coins", "Pay $tol doubloons")
    expect(errors).to_contain_text("game.yaml:5:47")
    expect(errors.locator("pre")).to_have_text("- {id: fog, title: Fog, count: 2, text: Pay $tol doubloons.}")
    expect(errors.locator("mark")).to_have_text("$tol")
    expect(download).to_be_disabled()
    assert loaded(fog) == good
    assert errors.bounding_box()["y"] < fog.bounding_box()["y"]
    page.get_by_role("tab", name="Sheets").click()
    loaded(page.get_by_alt_text("Page 1"))
    page.get_by_role("tab", name="Cards").click()

    edit(game, "$tol ", "$toll ")
    expect(errors).to_be_hidden()
    expect(fog).not_to_have_js_property("src", good)
    assert loaded(gale) == untouched
    assert "Pay 3 doubloons." in downloaded(page, download.click)[1][0]

    page.get_by_label("Dear tolls").check()
    page.get_by_label("Free passage").check()
    expect(errors).to_contain_text("dear (Dear tolls) cannot be mixed with free (Free passage).")
    expect(page.get_by_label("Dear tolls")).to_be_checked()
    page.get_by_label("Dear tolls").uncheck()
    expect(errors).to_be_hidden()
    assert "Pay 0 doubloons." in downloaded(page, download.click)[1][0]

    page.get_by_role("tab", name="Summary").click()
    summary = loaded(page.get_by_alt_text("Page 1"))
    edit(game, "summary: Pay", "summary: Give")
    expect(page.get_by_alt_text("Page 1")).not_to_have_js_property("src", summary)


def test_a_large_deck_loads_lazily_and_points_to_an_edit(serve, visit, tmp_path):
    deck = tmp_path / "deck.csv"
    deck.write_text("title,art\n" + "".join(f"Ship {number},\n" for number in range(40)) + "Last,art/a.png\n")
    (tmp_path / "art").mkdir()
    (tmp_path / "art/a.png").write_bytes(png("red"))
    page = visit(serve(deck))
    expect(page.locator("#tally")).to_have_text("41 cards")
    assert 0 < page.locator("#cards img[src]").count() < 20

    (tmp_path / "art/a.png").write_bytes(png("lime"))
    page.get_by_role("button", name="Show the change to Last").click()
    expect(tile(page, "last")).to_be_in_viewport()
    loaded(tile(page, "last").locator("img"))
    shown = Image.open(io.BytesIO(tile(page, "last").screenshot())).convert("RGB")
    assert max(shown.getcolors(2**24), key=lambda each: each[0] * (each[1][0] < 50))[1] == (0, 255, 0)


def test_games_are_chosen_and_their_text_stays_text(serve, visit, tmp_path):
    words = "<img src=x onerror=alert(1)><b>&amp;"
    odd = f"title: '{words}'\ncards: [{{id: a, title: '{words}'}}]\nvariants: {{v: {{title: '{words}'}}}}\n"
    write_game(tmp_path / "harbour", HARBOUR)
    write_game(tmp_path / "odd", odd)
    write_game(tmp_path / "rules", "title: Only rules\nrules: [{title: Sailing, text: Sail.}]")
    preview = serve(tmp_path)
    page = visit(preview)
    expect(page.get_by_label("Game").locator("option")).to_have_text(["harbour", "odd", "rules"])

    page.get_by_label("Game").select_option("odd")
    for place in ("h1", "#cards .name", "#variants label"):
        expect(page.locator(place)).to_have_text([words])
    edit(tmp_path / "odd/game.yaml", "id: a,", f"id: a, count: '{words}',")
    expect(page.locator("#errors pre")).to_contain_text(words)
    tile(page, "a").click()
    expect(page.locator("#viewer-title")).to_have_text(words)
    page.get_by_role("button", name="Close").click()
    assert page.locator('b, img[src="x"]').count() == 0

    page.get_by_label("Game").select_option("rules")
    expect(page.get_by_role("tab", selected=True)).to_have_text("Booklet")
    loaded(page.get_by_alt_text("Page 1", exact=True))
    expect(page.locator("#errors")).to_be_hidden()

    assert preview.stop() == ""
    expect(page.locator("#status")).to_have_text("cardgen serve has stopped")
