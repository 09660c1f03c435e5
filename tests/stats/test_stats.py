import json
import re
import shlex
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardgen
from cardgen.stats.odds import chance_of_drawing, percent
from tests.support import codes, pdf_text, run, write_game

PAGE = (Path(__file__).parents[2] / "docs/stats.md").read_text("utf-8")


def blocks(language):
    return re.findall(f"```{language}\n(.*?)```", PAGE, re.DOTALL)


REEF, RULES = blocks("yaml")
MIXED = "Name,Qty,Hit Points,Type\nBolt,4,1,Spell\nFireball,2,X,Spell\nPlains,10,,Land\nBear,4,2,Beast\n"


@pytest.fixture(autouse=True)
def reef(tmp_path, monkeypatch):
    monkeypatch.chdir(write_game(tmp_path, REEF, {"mixed.csv": MIXED}))


def data(*arguments):
    return json.loads(run("stats", *arguments, "--format", "json").stdout)


def test_the_manuals_commands_print_what_it_shows():
    assert [run(*shlex.split(command)[1:]).stdout for command in blocks("sh")] == blocks("text")


def test_counts_as_data():
    creatures, tides = data()["decks"]
    assert [creatures[key] for key in ("id", "cards", "copies")] == ["creatures", 6, 20]
    assert creatures["fields"] == {
        "type": {"Guard": 8, "Hunter": 8, "Swarm": 4},
        "cost": {"0": 4, "1": 4, "2": 8, "3": 3, "7": 1},
    }
    assert creatures["outliers"] == [{"card": "whale", "field": "cost", "value": 7, "low": 0, "high": 3}]
    assert (tides["copies"], tides["fields"]) == (6, {})
    [guards] = data("--deck", "Creatures", "--where", 'type == "Guard"', "--by", "Title")["decks"]
    assert guards["fields"] == {"title": {"Crab": 4, "Turtle": 3, "Whale": 1}}


def test_odds_as_data():
    one = data("--deck", "creatures", "--draw", 2, "--where", "cost <= 1")
    assert one["chance"] == one["decks"][0]["chance"] == str(1 - Fraction(12, 20) * Fraction(11, 19))
    both = data("--draw", 1, "--where", "cost <= 1")
    assert [both["chance"], *(deck["chance"] for deck in both["decks"])] == ["4/13", "2/5", "0"]


@given(
    st.integers(1, 8).flatmap(
        lambda n: st.tuples(st.integers(0, n), st.just(n), st.integers(1, n), st.integers(1, 9))
    )
)
def test_the_chance_is_the_share_of_all_hands(case):
    wanted, total, draw, at_least = case
    hands = [sum(card < wanted for card in hand) >= at_least for hand in combinations(range(total), draw)]
    assert chance_of_drawing(*case) == Fraction(sum(hands), len(hands))


def test_a_chance_is_never_rounded_to_certainty():
    chances = [0, Fraction(1, 9999), Fraction(2, 3), Fraction(9998, 9999), 1]
    assert [percent(Fraction(each)) for each in chances] == ["0%", "<0.1%", "66.7%", ">99.9%", "100%"]


@pytest.mark.parametrize(
    ("where", "copies", "noted"),
    [
        ("hit_points <= 1", 4, True),
        ("hit_points > 1", 4, True),
        ('hit_points == "X"', 2, False),
        ('hit_points <= 1 or type == "Land"', 14, True),
    ],
)
def test_a_card_with_no_number_does_not_meet_a_comparison(where, copies, noted):
    result = run("stats", "mixed.csv", "--where", where, "--format", "json")
    assert (json.loads(result.stdout)["decks"][0]["copies"], "no-number" in result.stderr) == (copies, noted)


def test_each_item_of_a_list_counts(tmp_path):
    write_game(
        tmp_path, "cards: [{title: A, count: 2, tags: [fly, swim]}, {title: B, tags: [swim]}, {title: C}]"
    )
    assert data()["decks"][0]["fields"] == {"tags": {"swim": 3, "fly": 2}}
    assert data("--where", '"fly" in tags')["decks"][0]["copies"] == 2


@pytest.mark.parametrize(
    ("flags", "status", "said"),
    [
        ("--where 'cots < 2'", 1, "Did you mean `cost`?"),
        ("--where 'cost <'", 1, "script-error"),
        ("--where 'type < 2'", 1, "card `shrimp`"),
        ("--by cots", 1, "Did you mean `cost`?"),
        ("--deck creature", 1, "Did you mean `creatures`?"),
        ("--deck tides --draw 7 --where True", 1, "7 cards cannot be drawn from 6 copies"),
        ("--draw 5", 2, "--where"),
    ],
)
def test_a_question_that_makes_no_sense_is_refused(flags, status, said):
    result = run("stats", *shlex.split(flags))
    assert (result.exit_code, result.stdout) == (status, "") and said in result.stderr


def test_a_rules_tables_follow_the_cards_of_each_edition(tmp_path):
    write_game(
        tmp_path, REEF + RULES + "variants: {more: {title: More, patches: [{set: cards.whale.count, to: 5}]}}"
    )
    assert [each.code for each in cardgen.check(tmp_path)] == ["unmentioned-variant"]

    def rows(*variants):
        return [
            table["rows"] for rule in cardgen.load(tmp_path, variants=variants).rules for table in rule.tables
        ]

    components, costs, odds = rows()
    assert components == [["20", "Creatures"], ["6", "Tide cards"]]
    assert costs == [["0", "4"], ["1", "4"], ["2", "8"], ["3", "3"], ["7", "1"], ["Total", "20"]]
    assert odds == [["3", "80.7%"], ["5", "94.9%"], ["7", "99.0%"]]
    assert rows("more")[0][0] == ["24", "Creatures"]


@pytest.mark.parametrize(
    ("table", "code"),
    [
        ("stats: {by: cots}", "unknown-field"),
        ("stats: {deck: fish, by: cost}", "unknown-deck"),
        ("stats: {draw: 3}", "bad-table"),
        ("stats: {deck: creatures, draw: 99, where: cost < 2}", "bad-draw"),
        ("stats: {by: cost, where: cots < 2}", "script-error"),
        ("stats: {by: cost}, components: true", "bad-table"),
    ],
)
def test_a_faulty_table_is_reported_at_its_line(tmp_path, table, code):
    found = cardgen.check(write_game(tmp_path, f"rules: [{{title: A, tables: [{{{table}}}]}}]\n{REEF}"))
    assert (codes(found), found[0].span.line) == ([code], 1)


def test_deck_works_where_only_does():
    for command in ("build", "show", "stats", "export", "serve"):
        assert "--deck" in run(command, "--help").stdout
    shown = json.loads(run("show", "--deck", "tides", "--only", "eel", "--format", "json").stdout)
    assert [card["id"] for card in shown["cards"]] == ["eel", "ebb", "flood"]


@pytest.mark.slow
def test_one_deck_is_built_and_the_booklet_counts_them_all(tmp_path):
    [built] = cardgen.build(write_game(tmp_path, REEF + RULES), "out", decks=["tides"])
    cards, rules = (pdf_text(built.folder / name) for name in ("cards.pdf", "rules.pdf"))
    assert cards.count("Ebb") == 3 and "Crab" not in cards
    assert "20 Creatures" in rules and "5 94.9%" in rules
