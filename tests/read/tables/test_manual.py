"""Runs the examples of docs/spreadsheets.md."""

import re
from pathlib import Path

import cardgen
from cardgen.diagnostics import Report
from cardgen.read.documents import JSON_SUFFIXES
from cardgen.read.game import read_game
from cardgen.read.headings import ROLES, role_of_heading
from cardgen.read.tables import SUFFIXES
from tests.read.tables.sheets import read, xlsx

PAGE = (Path(__file__).parents[3] / "docs/spreadsheets.md").read_text(encoding="utf-8")
TABLE, NOTE, GAME, DECKS, *LOOSE = re.findall(r"```(\w+)\n(.*?)```", PAGE, re.DOTALL)


def cards_of(folder, example):
    suffix, text = example
    (path := folder / f"example.{suffix}").write_text(text, encoding="utf-8")
    game = read_game(path, report := Report())
    assert not report.failed(strict=True)
    return game.definition.cards


def test_the_table_gives_its_note_and_can_be_included(tmp_path):
    assert read(tmp_path, TABLE[1]).note.split() == NOTE[1].split()
    assert [card.fields for card in cards_of(tmp_path, GAME)] == [{}, {"cost": "4"}, {"cost": "1"}]


def test_the_loose_files_give_the_same_cards(tmp_path):
    decks = [
        [(card.title, card.count or 1, card.text) for card in cards_of(tmp_path, file)] for file in LOOSE
    ]
    assert decks == [[("Fog", 2, "Ships stay."), ("Gale", 1, "Ships leave.")]] * 3


def test_the_listed_headings_have_their_roles():
    rows = re.findall(r"^\| `(\w+)` \| (`[A-Z].*?) \|", PAGE, re.MULTILINE)
    found = {
        role: {role_of_heading(name)[0] for name in re.findall("`(.*?)`", names)} for role, names in rows
    }
    assert found == {role: {role} for role in ROLES}


def test_every_ending_is_listed():
    assert [suffix for suffix in (*SUFFIXES, *JSON_SUFFIXES) if f"`{suffix}`" not in PAGE] == []


def test_a_game_sets_options_on_a_workbooks_sheets(tmp_path):
    sheets = {name: [["Name", "Text"], [name, "Go."]] for name in ("Events", "Big Monsters")}
    (tmp_path / "game.xlsx").write_bytes(xlsx([["Name", "Text"], ["Fox", "Run."]], **sheets))
    (tmp_path / "game.yaml").write_text(DECKS[1])
    cards = {card.title: card for card in cardgen.load(tmp_path).cards}
    assert {title: card.deck for title, card in cards.items()} == {
        "Fox": "deck",
        "Events": "events",
        "Big Monsters": "bosses",
    }
