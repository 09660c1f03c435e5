import pytest

from cardgen.model.labels import LABELS, labels_for, own_words


@pytest.mark.parametrize("language", ["de", "fr", "es", "it", "pt", "nl", "pl", "ru"])
def test_every_language_has_every_label(language):
    assert [key for key in LABELS if f"labels.{key}" not in own_words(language)] == []


@pytest.mark.parametrize(("language", "word"), [("de", "Inhalt"), ("pt_BR", "Sumário"), ("sv", "Contents")])
def test_a_region_is_ignored_and_english_stands_in(language, word):
    assert labels_for(language, {})["contents"] == word


def test_a_game_overrides_single_labels():
    labels = labels_for("de", {"note": "Tipp"})
    assert (labels["note"], labels["example"]) == ("Tipp", "Beispiel")
