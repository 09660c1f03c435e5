"""The examples and tables of docs/verbs.md."""

import re
from dataclasses import fields
from pathlib import Path

import pytest

import cardgen
from cardgen.model.verbs import VerbDefinition, all_calls
from cardgen.verbs.functions import Functions
from tests.support import run, write_game
from tests.verbs.support import HARBOUR, ruleset_of, state_of

PAGE = (Path(__file__).parents[2] / "docs" / "verbs.md").read_text("utf-8")
FIRST, MAP, OWN, LASTING, KIT = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)


def table(head):
    rows = re.search(rf"^\| {head} \|.*\n.*\n((?:\|.*\n)+)", PAGE, re.MULTILINE)[1]
    return [[cell.strip() for cell in row.split("|")[1:-1]] for row in rows.splitlines()]


def test_the_first_game_gives_what_the_page_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(write_game(tmp_path, FIRST))
    session = re.search(r"```console\n(.*?)```", PAGE, re.DOTALL)[1]
    for command, shown in re.findall(r"\$ cardgen (.*)\n([^$]*)", session):
        output = run(*command.split()).output
        assert [part for part in shown.split("...") if part.strip() not in output] == []


@pytest.mark.parametrize(
    "game", [OWN, LASTING, pytest.param(KIT, marks=pytest.mark.slow)], ids=["own", "lasting", "kit"]
)
def test_a_whole_game_checks_clean_with_its_example(tmp_path, game):
    found = cardgen.check(write_game(tmp_path, game), variants=[])
    assert "examples:" in game and [each for each in found if each.severity != "note"] == []


def test_the_made_short_text(tmp_path):
    assert f'"{cardgen.load(write_game(tmp_path, OWN)).cards[0].short}"' in PAGE


def test_a_members_entry_is_its_start(tmp_path):
    assert state_of(ruleset_of(tmp_path, MAP)) == {"ports": {"Hull": {"ships": 3}, "Leith": {"ships": 0}}}


def test_every_standard_verb_has_an_example_that_is_that_verb(tmp_path):
    rows = table("Verb")
    cards = "".join(f"  - {{id: {verb.strip('`')}, text: '{text}'}}\n" for verb, text, _ in rows)
    game = f"{HARBOUR.replace('quay', 'crew')}rules: [{{id: upkeep, title: Upkeep}}]\ncards:\n{cards}"
    edition = ruleset_of(tmp_path, game).edition
    assert [
        card.id for card in edition.cards if next(all_calls(card.sentences[0].calls)).verb != card.id
    ] == []
    assert set(edition.card_ids) == set(edition.game.standard_verbs)


def test_every_function_and_key_is_described():
    assert set(re.findall(r"`(\w+)\(", " ".join(row[0] for row in table("Function")))) == set(
        Functions.names()
    )
    keys = set(re.findall(r"`(\w+)`", " ".join(row[0] for row in table("In a verb"))))
    assert keys == {field.name for field in fields(VerbDefinition)} - {"span"}
