import polib
import pytest

from cardgen.model.labels import LOCALE_FOLDER
from tests.translation.own_texts import own_texts, placeholders


@pytest.mark.parametrize("language", ["de", "pl"])
def test_verbs_events_and_printing_instructions_are_all_translated(language):
    entries = {
        (each.msgctxt, each.msgid): each.msgstr for each in polib.pofile(LOCALE_FOLDER / f"{language}.po")
    }
    texts = list(own_texts())
    assert [key for key in texts if not entries.get(key)] == []
    assert [key for key in texts if placeholders(key[1]) != placeholders(entries[key])] == []
