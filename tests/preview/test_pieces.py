"""Pieces, boards, the box and the other downloads in a running preview."""

import pytest
from playwright.sync_api import expect

from tests.support import pdf_text, run, write_game

pytestmark = pytest.mark.slow
GAME = """
cards:
  - {title: Fog}
  - {title: "1", print: {shape: circle}}
  - {title: Sea, print: {size: 300x200mm, tile: true}}
box: {}
"""


def test_each_file_is_offered_with_its_instructions_and_a_piece_has_its_outline(serve, tmp_path):
    preview = serve(write_game(tmp_path, GAME))
    assert preview.settled()["documents"] == ["cards.pdf", "pieces.pdf", "boards.pdf", "box.pdf"]
    for name, words in {"pieces": "punch", "boards": "2 sheets across", "box": "glue"}.items():
        assert words in preview.ask(f"/api/documents/{name}.pdf").json()["instructions"]
    fog, coin, _ = (card["front"]["paths"] for card in preview.cards().values())
    assert (fog, coin["cut"].count("A10 10")) == (None, 4)


def test_the_downloads_are_the_files_of_a_build(serve, visit, tmp_path):
    game = write_game(
        tmp_path / "game",
        """
        id: fog
        print: {summary: all}
        icons: {anchor: "mdi:anchor"}
        cards: [{title: Fog, text: "Drop [anchor].", short: Stay., print: {summary: true}}]
        """,
    )
    assert run("build", game, "-o", tmp_path).exit_code == 0
    built = {path.name: pdf_text(path) for path in (tmp_path / "fog").glob("*.pdf")}
    assert {"credits.pdf", "summary-cards.pdf", "summary-stand.pdf"} < set(built)
    page, saved = visit(serve(game)), {}
    page.locator('#downloads [data-document="credits.pdf"]').wait_for()
    for button in page.locator("#downloads button:visible").all():
        with page.expect_download() as download:
            button.click()
        saved[download.value.suggested_filename] = pdf_text(download.value.path())
        expect(button.locator("+ details[open]")).to_contain_text("100%")
    assert saved == built
