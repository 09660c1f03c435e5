from dataclasses import replace

import pytest
import yaml

from benchmarks.mutations.edits import AMOUNT, CHANGE_SCRIPT, CHANGE_WORD, DELETE_RULE, KINDS, edits_of
from benchmarks.mutations.run import judged, sample
from benchmarks.mutations.verdicts import DRIFT, REPORTED
from cardgen.files import bundled_games
from tests.engine import toy
from tests.support import run, write_game

LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@pytest.mark.slow
@pytest.mark.parametrize("game", bundled_games())
def test_a_seeded_sample_of_edits_never_drifts_silently(game):
    folder = bundled_games()[game]
    verdicts = judged(folder, sample(edits_of(folder), 1))
    assert {edit.kind for edit, _, _ in verdicts} >= set(KINDS) - {CHANGE_SCRIPT}
    assert [(edit, reason) for edit, verdict, reason in verdicts if verdict == DRIFT] == []


def test_an_engine_that_ignores_a_printed_amount_is_caught(tmp_path, monkeypatch):
    def pay(ship, turn, *, coins: int):
        return toy.pay(ship, turn, coins=2)

    folder = write_game(tmp_path, toy.GAME)
    [edit] = [edit for edit in edits_of(folder) if edit.kind == AMOUNT and edit.keys[-1] == "coins"]
    for engine, verdict in (
        (toy.ENGINE, REPORTED),
        (replace(toy.ENGINE, verbs=[pay, toy.drift, toy.steer]), DRIFT),
    ):
        monkeypatch.setattr("cardgen.checks.engine.find_engine", {"toy": engine}.get)
        assert judged(folder, [edit])[0][1] == verdict


def test_a_short_wording_that_stays_behind_is_caught_even_if_the_check_sleeps(tmp_path, monkeypatch):
    monkeypatch.setattr("cardgen.checks.engine.find_engine", {"toy": toy.ENGINE}.get)
    monkeypatch.setattr("cardgen.checks.editions.check_wordings", lambda *_: None)
    monkeypatch.setattr("cardgen.checks.game.check_examples", lambda *_: None)
    folder = write_game(tmp_path, toy.GAME.replace("full: Pay $coins.", "full: Pay $coins., short: Pay up."))
    [edit] = [edit for edit in edits_of(folder) if edit.kind == AMOUNT and edit.keys[-1] == "coins"]
    [(_, verdict, reason)] = judged(folder, [edit])
    assert (verdict, "wordings is the same" in reason) == (DRIFT, True)


@pytest.mark.slow
@pytest.mark.parametrize("game", bundled_games())
def test_a_deletion_leaves_well_formed_yaml(game):
    folder = bundled_games()[game]
    for edit in (edit for edit in edits_of(folder) if edit.kind == DELETE_RULE):
        text = (folder / edit.file).read_text("utf-8")
        after = list(yaml.parse(text[: edit.start] + text[edit.end :], LOADER))
        assert len(after) < len(list(yaml.parse(text, LOADER)))


def test_a_changed_word_drifts_unless_the_game_keeps_a_review_record(tmp_path, monkeypatch):
    monkeypatch.setattr("cardgen.checks.engine.find_engine", {"toy": toy.ENGINE}.get)
    folder = write_game(tmp_path, toy.GAME)
    edits = [edit for edit in edits_of(folder) if edit.kind == CHANGE_WORD]
    assert judged(folder, edits[:1])[0][1] == DRIFT
    run("review", folder, "--accept")
    assert {verdict for _, verdict, _ in judged(folder, edits)} == {REPORTED}
