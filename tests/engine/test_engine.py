import json
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardgen
from cardgen.diagnostics import Report
from cardgen.engine.odds import odds
from cardgen.engine.ruleset import Ruleset
from tests.engine.toy import ENGINE, GAME
from tests.support import codes, diagnostics_of, edition_of, pdf_text, run, told, write_game


@pytest.fixture(autouse=True)
def toy_engine(monkeypatch):
    monkeypatch.setattr("cardgen.checks.engine.find_engine", {"toy": ENGINE}.get)


def test_the_toy_game_is_clean(tmp_path):
    assert diagnostics_of(tmp_path, GAME) == []


@pytest.mark.parametrize(
    ("old", "new", "code", "words"),
    [
        ("engine: toy", "engine: tyo", "unknown-engine", "`tyo`"),
        ("do: pay", "do: pya", "unknown-verb", "`pya`"),
        ("{coins: 2}, full: Pay $coins.", "{}, full: Pay.", "missing-argument", "`coins`"),
        (
            "{coins: 2}, full: Pay $coins.",
            "{coins: 2, tip: 1}, full: Pay $coins $tip.",
            "unknown-argument",
            "`tip`",
        ),
        ("{coins: 2}", "{coins: many}", "bad-argument", "whole number"),
        ("1-2: north", "1-2: nroth", "unknown-term", "Did you mean `north`"),
        ("1-2: north", "1-2: Northport", "unknown-term", "Did you mean `north`"),
        ("3-6: south", "4-6: south", "die-gap", "no row for 3"),
        ("3-6: south", "2-6: south", "die-overlap", "more than one row for 2"),
        ("3-6: south", "3-7: south", "die-overlap", "cannot show"),
        ("{purse: 9}", "{}", "engine-needs", "`purse`"),
        ("terms:", "terms:\n  west: {name: Westport, kind: port}", "engine-lacks", "`west`"),
        ("replaces: 3.1", "adds_to: []", "wrong-base-rule", "changes base rule 3.1"),
        ("replaces: 3.1", "replaces: [3.1, 3.2]", "wrong-base-rule", "none of its clauses"),
        ("computed: drift", "computed: drfit", "bad-table", "Did you mean `drift`"),
        ("at: south, coins: 3", "at: south, coins: 4", "example-failed", "`coins`: expected 4, actual 3"),
        ("at: south, coins: 3", "at: south, cions: 3", "example-failed", "expected 3, actual none"),
        ("dice: 3", "dice: [3, 4]", "example-failed", "never used the dice 4"),
        ("dice: 3", "dice: []", "example-failed", "A d6 is needed"),
        ("with: {coins: 1}", "with: {coins: 2}, dice: 1", "example-failed", "Expected a refusal"),
        (", expect: {at: south}", "", "example-failed", "cannot fail"),
        ("  steered:", "  # steered:", "unreached-clause", "`helm.steer`"),
        ("play: helm", "play: hlem", "unknown-card", "Did you mean `helm`"),
        ("play: helm", "play: helm, state: smaple", "unknown-state", "Did you mean `sample`"),
        ("[storm, helm]", "[storm, hlem]", "unknown-card", "Did you mean `helm`"),
    ],
)
def test_the_game_is_held_against_its_engine(tmp_path, old, new, code, words):
    assert old in GAME
    found = diagnostics_of(tmp_path, GAME.replace(old, new))
    assert codes(found) == [code]
    assert words in told(found)


def test_a_term_or_base_rule_that_the_engine_needs(tmp_path):
    found = diagnostics_of(
        tmp_path,
        GAME.replace("  south: {name: Southport, kind: port}\n", "").replace('"3.1": Steering, ', ""),
    )
    assert codes(found).count("engine-needs") == 2


@pytest.mark.slow
def test_a_changed_amount_still_builds_and_the_booklet_shows_the_new_result(tmp_path):
    [built] = cardgen.build(
        write_game(tmp_path / "g", GAME.replace("coins: 2", "coins: 4")), tmp_path / "out"
    )
    assert codes(built.diagnostics) == ["example-failed"]
    booklet = pdf_text(built.folder / "rules.pdf")
    assert "The ship pays 4." in booklet
    assert "Coins 5 1" in booklet
    assert "north 1/3 south 2/3" in booklet


@given(st.lists(st.integers(2, 6), min_size=1, max_size=3))
def test_odds_are_exact(tmp_path_factory, dice):
    rules = Ruleset(edition_of(tmp_path_factory.mktemp("odds"), GAME), ENGINE, Report())
    chances = odds(rules, lambda context: sum(context.roll(sides, "it") for sides in dice))
    assert sum(chances.values()) == 1
    assert sum(total * chance for total, chance in chances.items()) == sum(Fraction(n + 1, 2) for n in dice)


def test_play_tells_each_step_and_its_state_can_be_played_on(tmp_path):
    game = write_game(tmp_path, GAME)
    assert "1. The ship pays 2.  [storm.pay]" in run("play", game, "storm", "--dice", "6").stdout
    first = run("play", game, "storm", "--dice", "6", "--format", "json").stdout
    assert json.loads(first)["state"] == {"at": "south", "coins": 3}
    (tmp_path / "state.json").write_text(first)
    (tmp_path / "choices.yaml").write_text("port: north")
    flags = ["--state", tmp_path / "state.json", "--choices", tmp_path / "choices.yaml", "--format", "json"]
    second = run("play", game, "storm", "--through", "helm", "--dice", "5", *flags)
    assert json.loads(second.stdout)["state"] == {"at": "north", "coins": 1}


def test_a_seed_repeats_and_seeds_differ(tmp_path):
    game = write_game(tmp_path, GAME)
    stories = [run("play", game, "storm", "--seed", seed).stdout for seed in (1, 1, 2, 3, 4, 5)]
    assert stories[0] == stories[1]
    assert len(set(stories)) > 1


@pytest.mark.parametrize(
    ("arguments", "state", "choice", "reason"),
    [
        (["storm", "--dice", "7"], "coins: 5", "", "cannot show 7"),
        (["storm"], "coins: 1", "", "cannot pay"),
        (["storm"], "coins: 10", "", "state.yaml:1:1: error[impossible-state]: The purse is too full"),
        (["storm"], "coins: lots", "", "state.yaml:2:8"),
        (["helm"], "", "", "Add `port:` to the choices"),
        (["helm"], "", "port: moon", "Too far."),
        (["helm"], "", "port: nort", "Did you mean `north`"),
        (["strom"], "", "", "Did you mean `storm`"),
    ],
)
def test_a_play_that_cannot_go_on_says_why(tmp_path, arguments, state, choice, reason):
    game = write_game(tmp_path, GAME, {"state.yaml": f"at: north\n{state}", "choices.yaml": choice})
    result = run("play", game, *arguments, "--state", game / "state.yaml", "--choices", game / "choices.yaml")
    assert (result.exit_code, result.stdout) == (1, "")
    assert reason in result.stderr
