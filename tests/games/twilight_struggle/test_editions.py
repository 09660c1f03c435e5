"""Each choice of rules gives just those rules, on paper and in the engine."""

import shutil

import pytest

from cardgen.compose.edition import compose
from cardgen.diagnostics import CardgenError, Report
from cardgen.engine.examples import run_example
from cardgen.engine.ruleset import Ruleset
from cardgen.files import bundled_games
from cardgen.games.twilight_struggle import ENGINE
from cardgen.markup.plain import to_plain
from cardgen.read.game import read_game
from tests.games.twilight_struggle.positions import (
    CHOICES,
    EDITIONS,
    GAME,
    WARS,
    rules,
    run_at_random,
    sample,
)
from tests.support import bundled_game, codes

EVERY_VARIANT = [name for choice in CHOICES for name in choice]


def chosen(variants):
    return EVERY_VARIANT if variants is None else variants


@pytest.mark.parametrize("variants", EDITIONS)
def test_the_numbered_rules_are_the_chosen_ones(variants):
    wanted = [
        number for choice, numbers in CHOICES.items() if choice[0] in chosen(variants) for number in numbers
    ]
    assert [rule.number for rule in rules(variants).edition.all_rules if rule.number] == wanted


@pytest.mark.parametrize("variants", EDITIONS)
def test_the_cards_follow_the_chosen_rules(variants):
    texts = {card.id: to_plain(card.wording).replace("\xa0", " ") for card in rules(variants).edition.cards}
    has = chosen(variants).__contains__
    for war in WARS:
        assert ("ttacker" in texts[war]) == has("wars")
        assert texts[war].count("controls the target") == (has("defender") or war == "arab_israeli_war")
    assert ("initiative_card" in texts) == ("claim" in texts["turn_card"]) == has("initiative")
    assert ("No roll is needed" in texts["space_race_card"]) == has("space_race")
    assert (
        ("10 cards" in texts["turn_card"])
        == ("2 Headline Phases" in texts["turn_card"])
        == has("larger_hands")
    )
    assert ("old deck" in texts["turn_card"]) == has("new_era")


def test_each_rule_gives_the_base_rule_the_change_and_the_reason():
    numbered = [rule for rule in rules().edition.all_rules if rule.number]
    changed = {rule.number: [base.number for base in (*rule.replaces, *rule.adds_to)] for rule in numbered}
    assert changed == {number: [number] for number in changed} | {"7.6.1": [], "8.1.3": ["8.1.5"]}
    for rule in numbered:
        assert rule.clauses and rule.note and all(base.text for base in (*rule.replaces, *rule.adds_to))


@pytest.mark.parametrize("variants", EDITIONS)
def test_everything_plays_from_the_sample_state(variants):
    edition = rules(variants).edition
    assert len(rules(variants).effects) == len(edition.clauses), "no clause is left to the players"
    for owner in {clause.owner for clause in edition.clauses}:
        for seed in range(5):
            assert run_at_random([owner], sample(), variants, seed).steps


def test_the_printed_examples_hold_with_all_the_rules_in_play():
    edition = rules().edition
    printed = [edition.definition.examples[name] for rule in edition.all_rules for name in rule.examples]
    assert [run_example(example, rules(), Report()).differences for example in printed] == [[]] * 10


@pytest.mark.parametrize("alone", ["larger_hands", "second_headline"])
def test_the_second_headline_and_the_larger_hands_need_each_other(alone):
    with pytest.raises(CardgenError, match=f"`{alone}`.* needs"):
        compose(bundled_game(GAME), [alone], Report())


@pytest.mark.parametrize(
    ("file", "before", "after", "code"),
    [
        ("map.yaml", "[Guatemala]", "[Guatemala, Cuba]", "one-way-link"),
        ("map.yaml", "[Guatemala]", "[Guatamala]", "unknown-country"),
        ("cards/wars.yaml", "[Israel]", "[Isreal]", "unknown-country"),
        ("base_game.yaml", "    5: {ops: 3, roll: 1-3}\n", "", "bad-value"),
    ],
)
def test_a_slip_in_the_facts_is_reported(tmp_path, file, before, after, code):
    folder = shutil.copytree(bundled_games()[GAME], tmp_path / GAME)
    (folder / file).write_text((folder / file).read_text("utf-8").replace(before, after, 1), "utf-8")
    report = Report()
    assert not Ruleset(compose(read_game(folder, report), None, report), ENGINE, report).is_valid
    assert codes(report) == [code]


def test_the_defenders_rule_adds_to_whichever_war_rule_is_in_force():
    with_both, alone = (rules(variants).edition.by_id["defender"] for variants in (None, ("defender",)))
    assert not with_both.adds_to and "adds to rule 7.6" in " ".join(to_plain(with_both.text).split())
    assert [base.number for base in alone.adds_to] == ["7.6"]
