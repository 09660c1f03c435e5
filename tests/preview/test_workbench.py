"""Editing, playing and the page's memory, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

import cardgen
from tests.preview.browsers import in_both_browsers, tab_to
from tests.preview.running import HARBOUR, edit, eventually
from tests.support import run, write_game

pytestmark = [pytest.mark.slow, pytest.mark.browser]

GAME = """\
title: Port
units: {coins: [coin, coins]}
values: {toll: 3}
state:
  players: {each: [red, blue], has: {coins: {start: 5, min: 0}}}
decks:
  deals:
    title: Deals
    cards:
      - {title: Ferry’s Fare, cost: 1, count: 3, text: Gain 2 coins., short: Gain 2 coins.}  # the cheap one
      - {title: Wager, cost: 3, text: "Roll a d6. On 1–2, lose 1 coin. On 3–6, you may gain 4 coins."}
  ships:
    title: Ships
    cards: [{title: Fare, cost: 2, text: Gain 1 coin.}]
rules: [{title: Tolls, text: A ship pays $toll., summary: Pay.}]
"""


def tile(page, id_):
    return page.locator(f'#cards li[data-id="{id_}"]')


def settle(page):
    expect(page.locator("#status")).to_have_text("Up to date")


@in_both_browsers
def test_a_card_is_edited_by_keyboard_and_undone(serve, visit, tmp_path):
    game = write_game(tmp_path, HARBOUR) / "game.yaml"
    page = visit(serve(tmp_path))
    press, type_, viewer = page.keyboard.press, page.keyboard.type, page.get_by_role("dialog")
    for key in ("Tab", "Enter", "Enter"):
        press(key)
    text, picture = viewer.get_by_label("text", exact=True), viewer.locator(".face img")
    expect(text).to_have_value("Pay $toll coins.")
    before = picture.get_attribute("src")
    for key in ("e", "Tab", "End"):
        press(key)

    type_(" Then $tol")
    expect(viewer.locator("#viewer-error code").first).to_have_text("tol")
    expect(viewer.get_by_role("option").first).to_contain_text("$toll")
    press("Enter")
    type_(" [swor")
    expect(viewer.get_by_role("option").first).to_contain_text("[mdi:sword]")
    press("Enter")
    expect(text).to_have_value("Pay $toll coins. Then $toll [mdi:sword]")
    expect(viewer.locator("#viewer-error")).to_be_hidden()
    expect(page.locator("#status")).to_have_text("Not saved")
    expect(picture).not_to_have_attribute("src", before)
    assert game.read_text() == HARBOUR

    press("Control+s")
    expect(viewer).to_contain_text("Saved.")
    assert game.read_text() == HARBOUR.replace(
        "Pay $toll coins.}", "'Pay $toll coins. Then $toll [mdi:sword]'}"
    )
    viewer.get_by_role("button", name="Undo the change to Fog").press("Enter")
    expect(text).to_have_value("Pay $toll coins.")
    expect(picture).to_have_attribute("src", before)
    assert game.read_text() == HARBOUR

    # A change on disk refuses the save, and keeps what was typed.
    text.fill("Mine.")
    expect(page.locator("#status")).to_have_text("Not saved")
    edit(game, "Pay $toll coins.}", "Theirs.}")
    expect(viewer).to_contain_text("The file now has: Theirs.")
    expect(text).to_have_value("Mine.")
    assert "Theirs." in game.read_text()
    viewer.get_by_role("button", name="Save over the file’s text").click()
    eventually(lambda: "Mine." in game.read_text())

    # A rule is edited beside the booklet.
    press("Escape")
    page.get_by_role("tab", name="Booklet").click()
    page.get_by_label("Rule", exact=True).select_option("1 Tolls")
    page.locator("#dock").get_by_label("summary").fill("Pay $toll now.")
    press("Control+Enter")
    eventually(lambda: "summary: Pay $toll now.}" in game.read_text())


def test_a_count_is_edited_and_a_card_with_no_copies_stays_while_enlarged(serve, visit, tmp_path):
    game = write_game(tmp_path, HARBOUR) / "game.yaml"
    page = visit(serve(tmp_path))
    tile(page, "gale").click()
    count, facts = page.get_by_label("count", exact=True), page.locator("#viewer-facts")
    for typed in ("5", "0"):
        count.fill(typed)
        expect(facts).to_contain_text(f"{typed} copies")
    expect(page.locator("#viewer-title")).to_have_text("Gale")
    count.press("Control+s")
    expect(page.locator("#editor-note")).to_have_text("Saved.")
    assert game.read_text() == HARBOUR.replace("Café talk}", "Café talk, count: 0}")
    count.press("Escape")
    expect(page.locator("#cards .name")).to_have_text(["Fog", "Calm"])
    page.locator("aside").get_by_role("button", name="Undo the change to Gale").click()
    expect(page.locator("#cards .name")).to_have_text(["Fog", "Gale", "Calm"])


def test_a_generated_card_says_that_it_shares_its_entry(serve, visit, tmp_path):
    game = "cards: [{title: Fog}]\ndecks: {ships: {each: {sails: 1-3}, cards: [{title: Ship $sails}]}}"
    page = visit(serve(write_game(tmp_path, game)))
    tile(page, "ship_1").click()
    expect(page.locator("#editor-shared")).to_contain_text("3 cards are made from this entry")
    page.get_by_role("button", name="Previous card").click()
    expect(page.locator("#editor-title")).to_have_text("Edit Fog")
    expect(page.locator("#editor-shared")).to_be_hidden()


@in_both_browsers
def test_card_68_is_played_by_keyboard(serve, visit):
    page = visit(serve("kremlin", "--only", "card_68"))
    press, need = page.keyboard.press, page.locator("#need")
    fomin = page.locator("#play-table tr", has_text="Fomin")
    press(str(page.get_by_role("tab").all_inner_texts().index("Play") + 1))
    expect(page.get_by_label("Card or rule")).to_have_value("card_68")
    tab_to(page.get_by_label("then on through"))
    press("ArrowDown")  # the trials
    press("Tab")
    press("Enter")
    expect(need).to_contain_text("Does an Alibi card clear Fomin?")
    expect(page.locator("#plays")).to_contain_text("Kozlov goes to Siberia")

    expect(need.get_by_role("button", name="yes")).to_be_focused()
    press("Enter")
    expect(page.locator("#plays")).to_contain_text("Fomin is acquitted.")
    expect(fomin.locator("ins")).to_have_text("Foreign Minister, age 63, IP green 2")
    expect(page.get_by_label("Card or rule")).to_be_focused()

    tab_to(page.get_by_role("button", name="Undo", exact=True))
    press("Enter")
    expect(need.get_by_role("button", name="yes")).to_be_focused()
    expect(page.locator("#plays")).not_to_contain_text("acquitted")


def test_a_layout_is_tried_and_its_box_is_dragged(serve, visit, tmp_path):
    page = visit(serve(write_game(tmp_path, "cards: [{title: Fog, text: Wait., cost: 2}]\n")))
    page.get_by_label("Try a layout").select_option("classic")
    page.get_by_role("button", name="Use it for the game").click()
    eventually(lambda: (tmp_path / "game.yaml").read_text().endswith("template: classic\n"))
    settle(page)
    tile(page, "fog").click()
    page.get_by_label("Boxes").check()
    page.get_by_label("Box", exact=True).select_option("cost")
    box, picture = page.locator("#picked-box"), page.locator("#viewer .face img")
    expect(picture).to_have_attribute("src", re.compile("/faces/"))
    was, before, per_mm = (
        box.bounding_box(),
        picture.get_attribute("src"),
        page.locator("#boxes").bounding_box()["width"] / 63,
    )
    x, y = was["x"] + was["width"] / 2, was["y"] + was["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 4 * per_mm, y + per_mm, steps=3)
    page.mouse.up()
    expect(picture).not_to_have_attribute("src", before)
    layout = tmp_path / "templates/classic.yaml"
    assert re.fullmatch(r"extends: classic\nboxes:\n  cost:\n    at: \[.*4mm, .*1mm\]\n", layout.read_text())
    settle(page)
    assert box.bounding_box()["x"] == pytest.approx(was["x"] - 4 * per_mm, abs=1.5)
    box.press("Shift+ArrowRight")
    eventually(lambda: "size:" in layout.read_text())
    undo = page.locator("#editor").get_by_role("button", name="Undo the change to the box cost")
    undo.click()
    eventually(lambda: "size:" not in layout.read_text())
    undo.click()
    eventually(lambda: not layout.parent.exists())  # the folder goes a moment after the file


def test_boxes_can_be_moved_while_the_server_is_busy(serve, visit, tmp_path):
    page = visit(serve(write_game(tmp_path, "template: classic\ncards: [{title: Fog, cost: 2}]\n")))
    tile(page, "fog").click()
    expect(page.locator("#viewer .face img")).to_have_attribute("src", re.compile("/faces/"))
    page.get_by_label("Boxes").check()
    chooser, box = page.get_by_label("Box", exact=True), page.locator("#picked-box")
    chooser.select_option("cost")
    held = []
    page.route("**/api/boxes", lambda route: held.append(route), times=1)
    box.press("ArrowDown")
    eventually(lambda: page.title() and held)  # Playwright runs its handlers only during a call
    box.press("Shift+ArrowRight")
    chooser.select_option("title")
    box.press("ArrowDown")
    held[0].continue_()

    def written():
        layout = tmp_path / "templates/classic.yaml"
        return page.title() and layout.exists() and " ".join(re.findall(r"\w+(?=:)", layout.read_text()))

    eventually(lambda: written() == "extends boxes cost at size title at size")


def test_a_play_with_dice_a_question_odds_and_undo(serve, visit, tmp_path):
    page = visit(serve(write_game(tmp_path, GAME)))
    page.get_by_role("tab", name="Play").click()
    red = page.locator("#play-table tr", has_text="Red’s coins")
    page.get_by_text("Change the position").click()
    page.get_by_label("red: Coins").fill("9")
    page.keyboard.press("Tab")
    expect(red).to_contain_text("9")

    page.get_by_label("Card or rule").select_option("Wager")
    page.get_by_role("button", name="Play it").press("Enter")
    expect(page.get_by_label("It shows")).to_be_focused()
    page.get_by_role("button", name="Odds").click()
    expect(page.locator("#odds tr", has_text="to 8").first).to_contain_text("1/6")
    page.get_by_label("It shows").fill("1")
    page.keyboard.press("Enter")
    expect(red.locator("ins")).to_contain_text("8")

    page.get_by_role("button", name="Undo", exact=True).click()
    expect(page.get_by_label("It shows")).to_be_focused()
    page.keyboard.type("5\n")
    expect(page.locator("#need").get_by_role("button", name="yes")).to_be_focused()
    expect(page.locator("#plays")).to_contain_text("5")
    page.keyboard.press("Enter")
    expect(red.locator("ins")).to_contain_text("13")
    page.reload()
    expect(red.locator("ins")).to_contain_text("13")

    page.get_by_label("Title of the example").fill("A lucky wager")
    page.keyboard.press("Enter")
    expect(page.locator("#example-note")).to_contain_text("a_lucky_wager")
    assert "dice: [5]" in (tmp_path / "game.yaml").read_text()
    assert [each for each in cardgen.check(tmp_path) if each.severity == "error"] == []


def test_decks_search_charts_review_and_languages(serve, visit, tmp_path):
    game = write_game(tmp_path, GAME) / "game.yaml"
    run("review", tmp_path, "--accept")
    edit(game, "summary: Pay.", "summary: Give.")
    run("translate", tmp_path, "--to", "de")
    page = visit(serve(tmp_path))
    names = page.locator("#cards li:visible .name")
    page.get_by_label("Search cards").fill("ferry's")
    expect(names).to_have_text(["Ferry’s Fare"])
    page.get_by_label("Search cards").fill("fare")
    expect(names).to_have_text(["Fare", "Ferry’s Fare"])
    page.get_by_label("Search cards").fill("")
    page.get_by_label("Deck", exact=True).select_option("Ships")
    expect(names).to_have_text(["Fare"])

    page.get_by_role("tab", name="Stats").click()
    expect(page.locator(".chart").first.locator("tr")).to_have_text(["13", "20", "31"])
    page.get_by_label("The chance that a draw of").fill("1")
    page.get_by_label("has a card where").fill("cost <= 1")
    expect(page.locator("#charts")).to_contain_text("3/4 = 75.0%")

    page.get_by_role("tab", name="Review").click()
    expect(page.locator("#review del")).to_have_text("Pay")
    expect(page.locator("#review ins")).to_have_text("Give")
    expect(page.locator("#review tr", has_text="German")).to_contain_text(re.compile("[1-9]"))
    page.get_by_label("Language").select_option("German")
    expect(page.locator("#remarks")).to_contain_text("untranslated")


def test_choices_outlast_a_restart_and_a_stopped_server_takes_none(serve, visit, tmp_path):
    for name in ("a", "b"):
        write_game(tmp_path / name, HARBOUR)
    first = serve(tmp_path)
    page = visit(first)
    page.get_by_label("Letter").check()
    page.get_by_label("Game").select_option("b")
    expect(page).to_have_url(re.compile("game=b.*paper=letter"))
    page.get_by_label("Dear tolls").check()
    expect(page).to_have_url(re.compile("variant=dear"))
    settle(page)

    assert first.stop() == ""
    expect(page.get_by_label("Free passage")).to_be_disabled()
    page.get_by_role("tab", name="Sheets").click()
    expect(page.locator("#empty")).to_contain_text("cardgen serve has stopped")

    second = serve(tmp_path, "--port", first.port)
    expect(page.locator("#about")).to_contain_text("Letter")
    expect(page.get_by_label("Dear tolls")).to_be_checked()
    assert second.settled()["game"] == 1 and "Pay 9 coins." in second.cards()["fog"]["words"]


@in_both_browsers
def test_pages_fit_a_phone_and_scroll_by_keys(harbour, visit):
    page = visit(harbour)
    for width in (960, 390):
        page.set_viewport_size({"width": width, "height": 500})
        for key in "234":
            page.keyboard.press(key)
            expect(page.locator("#pages li").first).to_be_visible()
            eventually(lambda: page.evaluate("stage.scrollWidth <= stage.clientWidth"))
            assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.keyboard.press("3")
    expect(page.locator("#about")).to_contain_text("Fold the sheet")
    page.keyboard.press("PageDown")
    eventually(lambda: page.evaluate("stage.scrollTop"))

    page.get_by_role("button", name="Options").click()
    expect(page.get_by_label("Dear tolls")).to_be_in_viewport()
    page.get_by_label("How to print rules-booklet.pdf").click()
    expect(page.locator("#downloads details[open]")).to_contain_text("Fold the sheet")
    page.get_by_role("button", name="Options").click()

    page.keyboard.press("1")
    page.evaluate("stage.scrollTop = 300")
    for key in "21":
        page.keyboard.press(key)
    assert page.evaluate("stage.scrollTop") == pytest.approx(300, abs=2)


def test_a_board_fits_the_width_among_the_cards_until_it_is_zoomed(serve, visit, tmp_path):
    page = visit(serve(write_game(tmp_path, "cards: [{title: Sea, print: {size: 300x200mm, tile: true}}]")))
    face = tile(page, "sea").locator(".face")
    page.set_viewport_size({"width": 390, "height": 700})
    box = face.bounding_box()
    assert 300 < box["width"] < 390 and box["width"] / box["height"] == pytest.approx(1.5, abs=0.01)
    page.keyboard.press("+")
    assert face.bounding_box()["width"] == pytest.approx(300 * 1.2 * 96 / 25.4, abs=1)


def test_an_error_leads_to_its_card_and_stops_the_downloads(serve, visit, tmp_path):
    game = write_game(tmp_path, HARBOUR) / "game.yaml"
    page = visit(serve(tmp_path))
    edit(game, "A ship pays $toll coins.", "'![Map](map.png)'")
    expect(page.locator("#errors")).to_contain_text("map.png")
    expect(page.get_by_role("button", name="Card sheets")).to_be_disabled()

    game.write_text(HARBOUR.replace("Nothing moves.", "word " * 900))
    page.get_by_role("button", name="Show the card").click()
    expect(page.locator("#viewer-title")).to_have_text("Calm")
    expect(page.locator("#viewer-error")).to_contain_text("text-overflow")
    assert "`" not in page.locator("#viewer-error").inner_text()
    page.get_by_role("button", name="Previous card").click()
    expect(page.locator("#viewer-error")).to_be_hidden()
