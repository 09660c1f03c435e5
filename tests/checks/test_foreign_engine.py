import json

import pytest

import cardgen
from cardgen.files import bundled_games
from tests.support import codes, run, write_game

GAME = """\
values: {toll: 3, code: 007, crew: [cook]}
terms: {cook: {name: Cook}}
rules: [{number: 6.10, title: Tolls, text: $toll $code $crew}]
cards: [{id: fog, title: Fog}]
"""
OURS = {
    "terms": {"cook": "Cook"},
    "values": {"toll": 3, "code": "007", "crew": ["cook"]},
    "rules": {"6.10": "Tolls"},
    "cards": {"fog": "Fog"},
}


def against(tmp_path, manifest):
    (tmp_path / "engine.json").write_text(json.dumps(manifest, indent=1))
    return cardgen.check(write_game(tmp_path, GAME), engine=tmp_path / "engine.json")


def test_export_writes_our_manifest(tmp_path):
    assert run("export", write_game(tmp_path / "port", GAME), "--to", "engine", "-o", tmp_path).exit_code == 0
    assert json.loads((tmp_path / "port/engine.json").read_text()) == OURS


@pytest.mark.slow
@pytest.mark.parametrize("game", bundled_games())
def test_a_kit_agrees_with_its_own_manifest(tmp_path, game):
    run("export", game, "--to", "engine", "-o", tmp_path)
    assert run("check", game, "--strict", "--engine", tmp_path / game / "engine.json").exit_code == 0


def test_each_disagreement_is_reported_with_both_places(tmp_path):
    theirs = {
        "terms": {"cook": "Chef"},
        "values": {"toll": 4, "code": "007", "crew": ["cook"], "fee": 1},
        "rules": {"6.1": "Tolls"},
        "cards": {"fog": "Mist"},
    }
    found = against(tmp_path, theirs)
    assert sorted(codes(found)) == ["engine-differs"] * 3 + ["engine-lacks"] + ["engine-needs"] * 2
    toll = next(each for each in found if "`toll`" in each.message)
    assert "3 in the game, and 4 in the engine" in toll.message
    assert (toll.span.line, toll.hints[0].span.line) == (1, 6)


def test_each_key_is_optional_and_numbers_compare_as_numbers(tmp_path):
    assert against(tmp_path, {"values": OURS["values"] | {"toll": 3.0}}) == []


@pytest.mark.parametrize(
    ("manifest", "code"), [([], "bad-value"), ({"term": {}}, "unknown-key"), ({"cards": 1}, "bad-value")]
)
def test_a_malformed_manifest(tmp_path, manifest, code):
    assert codes(against(tmp_path, manifest)) == [code]
