"""Runs the examples of docs/decks.md."""

import json
import re
from pathlib import Path

import pytest

import cardgen
from cardgen.markup.plain import to_plain
from tests.support import edition_of, write_game

PAGE = (Path(__file__).parents[2] / "docs/decks.md").read_text("utf-8")
DECKS, GENERATED, COMPUTED, COUNTS, KEYWORDS = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)[:5]


def cards_of(folder, game):
    assert [each for each in cardgen.check(write_game(folder, game)) if each.severity != "note"] == []
    return cardgen.load(folder).cards


def test_decks(tmp_path):
    crab, _, ebb = cards_of(tmp_path, DECKS)
    assert (crab.back.title, ebb.back.title, ebb.text) == ("Creatures", "Reef", "The game has 4 creatures.")


def test_generated_cards(tmp_path):
    ids = [card.id for card in cards_of(tmp_path, GENERATED)]
    assert (len(ids), ids[2], ids[-1]) == (22, "3_of_oars", "captain_nets")


def test_computed_fields(tmp_path):
    assert [(card.text, card.fields["rarity"]) for card in cards_of(tmp_path, COMPUTED)] == [
        ("Deal 3 wounds.", "common"),
        ("Deal 7 wounds.", "rare"),
        ("Deal 9 wounds.", "rare"),
    ]


def test_counts(tmp_path):
    assert [card.count for card in cards_of(tmp_path, COUNTS)] == [4, 5, 4, 3, 2, 1, 2]


def test_keywords(tmp_path):
    edition = edition_of(tmp_path, KEYWORDS)
    [reminders] = re.findall(r"```text\n(.*?)\n```", PAGE, re.DOTALL)
    assert to_plain(edition.cards[0].wording_with_reminders) == f"Drift. Gain a pearl.\n\n{reminders}"
    assert to_plain(edition.terms["drift"].definition) == "Move it one space at each tide."


@pytest.mark.parametrize(
    ("card", "keywords"),
    [
        ({"text": "$drift, then **Drift** again."}, ["Drift"]),
        ({"keywords": "armoured 2, Drift"}, ["Armoured", "Drift"]),
        ({"keywords": ["$armoured"]}, ["Armoured"]),
        ({"text": "Driftwood may drift.", "flavour": "Drift on, sailor."}, []),
        ({"text": "**Drift** (but never ashore). Armoured."}, ["Armoured"]),
        ({"text": "$drift ($drift.reminder)"}, []),
        ({"text": "Drift.", "print": {"reminders": False}}, []),
    ],
)
def test_which_keywords_a_card_is_reminded_of(tmp_path, card, keywords):
    composed = edition_of(tmp_path, f"{KEYWORDS}  - {json.dumps(card)}\n").cards[-1]
    assert [to_plain(reminder)[1:].split(":")[0] for reminder in composed.reminders] == keywords
