"""A preview that starts in a translation."""

import pytest

from tests.support import pdf_text, write_game

pytestmark = pytest.mark.slow
GERMAN = 'msgctxt "cards.fog.title"\nmsgid "Fog"\nmsgstr "Nebel"\n'


def test_the_flag_translates_cards_and_downloads_until_the_source_is_chosen(serve, tmp_path):
    preview = serve(
        write_game(tmp_path, "cards: [{title: Fog}]", {"locale/de.po": GERMAN}), "--language", "de"
    )
    state = preview.settled()
    assert (state["language"], state["languages"]) == ("de", ["de"])
    assert preview.cards()["fog"]["title"] == "Nebel"
    assert "Nebel" in pdf_text(preview.ask("/download/cards.pdf").body)
    assert preview.after(lambda: preview.post("/api/choice", {"language": ""}))["fog"]["title"] == "Fog"
