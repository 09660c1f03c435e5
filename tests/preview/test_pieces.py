"""Pieces, boards and the box in a running preview."""

import pytest

from tests.support import write_game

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
