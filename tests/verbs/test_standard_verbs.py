"""What each standard sentence does, with no script in the game."""

import subprocess
import sys

import pytest

import cardgen
from cardgen.engine.spec import Refused
from tests.support import write_game
from tests.verbs.support import HARBOUR, played, ruleset_of

OTHERS = """\
  - {title: Oar, text: Gain a coin.}
  - {title: Net, text: Put this card in your quay.}
  - {title: Purser, text: "While this card is in your quay, you pay 1 coin less."}
  - {title: Chandler, text: "While this card is in your quay, you gain 2 coins more."}
  - {title: Cooper, text: "While this card is in your quay, you lose 1 sail fewer."}
  - {title: Lookout, text: "While this card is in your quay, you draw a card more."}
  - {title: Stall, text: "While this card is in your quay, in each Market Phase, gain a sail."}
  - {title: Clerk, text: "While this card is in your quay, at the start of your turn, gain 3 coins."}
rules:
  - {id: upkeep, number: "2.1", title: Upkeep, text: Lose a coin.}
"""


def game(tmp_path, text):
    return ruleset_of(tmp_path, f"{HARBOUR}cards:\n  - id: it\n    text: |\n      {text}\n{OTHERS}")


def changes(outcome):
    before, after = outcome.before["players"], outcome.after["players"]
    found = {f"{p}.{key}": value for p in after for key, value in after[p].items() if value != before[p][key]}
    return found | {k: v for k, v in outcome.after.items() if k != "players" and v != outcome.before.get(k)}


@pytest.mark.parametrize(
    ("text", "red", "inputs", "expected"),
    [
        ("Gain 2 coins.", {}, {}, {"red.coins": 7}),
        ("Gain two coins and 5 sails!", {}, {}, {"red.coins": 7, "red.sails": 3}),
        ("+1 coin, +1 sail", {}, {}, {"red.coins": 6, "red.sails": 3}),
        ("Gain 1,000 coins.", {}, {}, {"red.coins": 1005}),
        ("Pay 2 coins: gain a sail.", {}, {}, {"red.coins": 3, "red.sails": 3}),
        ("Lose all your coins.", {}, {}, {"red.coins": 0}),
        ("If you have more than 5 coins, gain a sail.", {}, {}, {}),
        ("If you have more than 4 coins, gain a sail.", {}, {}, {"red.sails": 3}),
        ("If you have fewer than 5 coins, gain a sail.", {}, {}, {}),
        ("If you have fewer than 6 coins, gain a sail.", {}, {}, {"red.sails": 3}),
        ("Steal 7 coins from another player.", {}, {"player": "blue"}, {"red.coins": 10, "blue.coins": 0}),
        ("Gain d6 coins.", {}, {"dice": [4]}, {"red.coins": 9}),
        ("Lose 2d6 coins.", {}, {"dice": [1, 2]}, {"red.coins": 2}),
        ("Roll 2 six-sided dice. On 7, gain a coin.", {}, {"dice": [3, 4]}, {"red.coins": 6}),
        ("Roll two d6. On 7, gain a coin.", {}, {"dice": [3, 4]}, {"red.coins": 6}),
        ("Lose a sail. Lose 9 coins.", {}, {}, {"red.coins": 0, "red.sails": 1}),
        ("Pay **5 coins** (see the rules. Gain 9 coins.).", {}, {}, {"red.coins": 0}),
        (
            "Draw 2 cards.",
            {"deck": ["oar", "net", "oar"]},
            {},
            {"red.deck": ("oar",), "red.hand": ("oar", "net")},
        ),
        (
            "Draw 3 cards.",
            {"deck": ["oar"], "discard": ["net"]},
            {},
            {"red.deck": (), "red.discard": (), "red.hand": ("oar", "net")},
        ),
        (
            "Discard a card.",
            {"hand": ["oar", "net"]},
            {"discard": "Net"},
            {"red.hand": ("oar",), "red.discard": ("net",)},
        ),
        ("Discard a card.", {}, {}, {}),
        ("Discard your hand.", {"hand": ["oar", "net"]}, {}, {"red.hand": (), "red.discard": ("oar", "net")}),
        ("Play a card.", {"hand": ["oar"]}, {}, {"red.coins": 6, "red.hand": (), "red.discard": ("oar",)}),
        ("Play a card.", {"hand": ["net"]}, {}, {"red.hand": (), "red.quay": ("net",)}),
        ("You may pay 1 coin. If you do, gain a sail.", {}, {"may": "y"}, {"red.coins": 4, "red.sails": 3}),
        (
            "You may pay 1 coin. If you do, gain a sail. Otherwise, lose a sail.",
            {},
            {"may": "n"},
            {"red.sails": 1},
        ),
        (
            "If you have 5 or more coins, gain a sail and lose a coin.",
            {},
            {},
            {"red.coins": 4, "red.sails": 3},
        ),
        ("If you have 6 or more coins, gain a sail and lose a coin.", {}, {}, {}),
        (
            "If you have 2 or fewer sails, gain a coin. If you have no coins, gain a sail.",
            {},
            {},
            {"red.coins": 6},
        ),
        ("For each sail that you have, gain 2 coins.", {}, {}, {"red.coins": 9}),
        ("For every 2 coins that you have, lose a coin.", {}, {}, {"red.coins": 3}),
        ("Each other player loses 1 coin.", {}, {}, {"blue.coins": 4, "green.coins": 4}),
        (
            "Each player gains a sail and pays 2 coins.",
            {},
            {},
            {f"{p}.{k}": 3 for p in ("red", "blue", "green") for k in ("coins", "sails")},
        ),
        ("Another player of your choice loses a sail.", {}, {"player": "green"}, {"green.sails": 1}),
        ("Choose one: gain 2 coins; or gain a sail.", {}, {"option": "2"}, {"red.sails": 3}),
        (
            "Choose one: gain a coin, lose a coin, or gain a sail.",
            {},
            {"option": "lose a coin"},
            {"red.coins": 4},
        ),
        ("Roll a d6. On 1–2, lose a sail. On 3-6, gain 4 coins.", {}, {"dice": [2]}, {"red.sails": 1}),
        ("Roll a d6. On 1–2, lose a sail. On 3-6, gain 4 coins.", {}, {"dice": [3]}, {"red.coins": 9}),
        ("Roll 2d6. On 11+, gain a sail. On 3 or less, lose a sail.", {}, {"dice": [6, 5]}, {"red.sails": 3}),
        ("Follow rule 2.1. Resolve Upkeep.", {}, {}, {"red.coins": 3}),
        ("End your turn. Gain a sail.", {}, {}, {"you": "blue", "red.sails": 3}),
        (
            "Roll a d6. On 1, gain a coin. On 2, lose a coin. Otherwise, gain a sail.",
            {},
            {"dice": [1]},
            {"red.coins": 6},
        ),
        (
            "Roll a d6. On 1, gain a coin, on 2, lose a coin; otherwise gain a sail.",
            {},
            {"dice": [3]},
            {"red.sails": 3},
        ),
        (
            "Roll a d6. On 1, roll a d6, then gain a coin. On 2, gain a sail.",
            {},
            {"dice": [1, 2]},
            {"red.coins": 6},
        ),
        ("At high tide, gain a coin, and at low tide, gain a sail.", {}, {}, {"red.sails": 3}),
        ("At low tide, gain a coin. Otherwise, gain a sail.", {}, {}, {"red.coins": 6}),
        ("At high tide, gain a coin, otherwise gain a sail.", {}, {}, {"red.sails": 3}),
        ("At low tide, you may pay 2 coins. If you do, gain a sail.", {}, {"may": "no"}, {}),
        ("At low tide, you may pay 2 coins. Otherwise, gain a sail.", {}, {"may": "no"}, {}),
        ("At low tide, you may pay 2 coins. If you don't, gain a sail.", {}, {"may": "no"}, {"red.sails": 3}),
        ("At low tide, gain a sail. Otherwise, gain a coin.", {"sails": 3}, {}, {}),
        ("You may pay 2 coins to gain a sail.", {}, {"may": "yes"}, {"red.coins": 3, "red.sails": 3}),
        ("You may discard a card to gain a sail.", {}, {"may": "yes"}, {}),
        ("You may spend 2 coins to gain a sail.", {}, {"may": "no"}, {}),
        (
            "Discard a card to gain a sail.",
            {"hand": ["oar"]},
            {"discard": "oar"},
            {"red.hand": (), "red.discard": ("oar",), "red.sails": 3},
        ),
        ("Pay 2 coins to gain a sail.", {}, {}, {"red.coins": 3, "red.sails": 3}),
        ("Gain 2 coins or gain a sail.", {}, {"option": "2"}, {"red.sails": 3}),
        ("Gain 2 coins, lose a sail, or gain a sail.", {}, {"option": "2"}, {"red.sails": 1}),
        ("Lose a coin, then gain 3 coins or gain a sail.", {}, {"option": "1"}, {"red.coins": 7}),
        ("At high tide, gain a coin or gain a sail.", {}, {}, {}),
        (
            "Each other player loses a coin or loses a sail.",
            {},
            {"option": ["2", "1"]},
            {"blue.sails": 1, "green.coins": 4},
        ),
        ("Gain 2 coins for each sail that you have.", {}, {}, {"red.coins": 9}),
        ("For each card in your hand, gain a coin.", {"hand": ["oar", "net"]}, {}, {"red.coins": 7}),
        ("Gain 2 coins; lose a sail.", {}, {}, {"red.coins": 7, "red.sails": 1}),
        ("- Gain 2 coins.\n      - Lose a sail.", {}, {}, {"red.coins": 7, "red.sails": 1}),
        (
            "Choose one:\n      Gain 2 coins.\n      Gain a sail. Lose a coin.\n\n      Gain 9 coins.",
            {},
            {"option": "2"},
            {"red.coins": 13, "red.sails": 3},
        ),
        ("Choose one:\n\n      - Gain 2 coins\n      - Gain a sail", {}, {"option": "1"}, {"red.coins": 7}),
        ("Put this card in your deck. Put this card in your quay.", {}, {}, {"red.quay": ("it",)}),
        (
            "Discard your hand. Put this card in your deck.",
            {"hand": ["it"]},
            {},
            {"red.hand": (), "red.deck": ("it",)},
        ),
        ("Pay 2 coins. If you do, gain a sail.", {}, {}, {"red.coins": 3, "red.sails": 3}),
        ("You may discard a card. If you do, gain a sail.", {}, {"may": "yes"}, {}),
        ("Draw a card. If you do, gain a sail. Otherwise, gain a coin.", {}, {}, {"red.coins": 6}),
        ("Gain ~~3~~ 2 coins. <s>Lose a sail.</s>", {}, {}, {"red.coins": 7}),
        ("Play only in the Dawn Phase. Begin the Market Phase.", {}, {}, {"phase": "market"}),
        ("At ebb, gain a sail. At high tide, gain a coin.", {}, {}, {"red.sails": 3}),
        ("Pay 3 coins.", {"quay": ["purser", "purser"]}, {}, {"red.coins": 4}),
        (
            "Gain a coin and a sail.",
            {"quay": ["chandler"], "hand": ["chandler"]},
            {},
            {"red.coins": 8, "red.sails": 3},
        ),
        ("Each player loses a sail.", {"quay": ["cooper"]}, {}, {"blue.sails": 1, "green.sails": 1}),
        (
            "Draw a card.",
            {"quay": ["lookout"], "deck": ["oar", "net"]},
            {},
            {"red.deck": (), "red.hand": ("oar", "net")},
        ),
        (
            "End your turn. Begin the Market Phase.",
            {"quay": ["stall"]},
            {},
            {"you": "blue", "phase": "market", "red.sails": 3},
        ),
        ("End your turn. End your turn. End your turn.", {"quay": ["clerk"]}, {}, {"red.coins": 8}),
        (
            "In the next Market Phase, gain a sail. End your turn. Begin the Market Phase.",
            {},
            {},
            {"you": "blue", "phase": "market", "red.sails": 3},
        ),
        (
            "At the start of your next turn, lose a coin. End your turn. End your turn. End your turn.",
            {},
            {},
            {"red.coins": 4},
        ),
    ],
)
def test_a_sentence_does_what_it_says(tmp_path, text, red, inputs, expected):
    ruleset = game(tmp_path, text)
    assert all(sentence.calls for sentence in ruleset.edition.cards[0].sentences)
    assert changes(played(ruleset, "it", {"players": {"red": red}}, **inputs)) == expected


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Gain a sail. Pay 6 coins.", "Red cannot pay 6 coins."),
        ("Pay 6 coins: gain a sail.", "Red cannot pay 6 coins."),
        ("Discard a card to gain a sail.", "Red has too few cards"),
        ("Play only in the Market Phase.", "played only in: Market Phase"),
        ("On 6, gain a coin.", "No die has been rolled."),
        ("Put this card in your hand. Play a card.", "without end"),
    ],
)
def test_an_illegal_play_is_refused(tmp_path, text, reason):
    with pytest.raises(Refused, match=reason):
        played(game(tmp_path, text), "it")


def test_the_players_say_what_follows_from_a_sentence_that_was_left_to_them(tmp_path):
    ruleset = game(tmp_path, "Sing a verse. If you do, gain a sail. Otherwise, lose a coin.")
    assert changes(played(ruleset, "it", may="yes")) == {"red.sails": 3}
    assert changes(played(ruleset, "it", may="no")) == {"red.coins": 4}


def test_the_lines_under_an_unknown_condition_are_left_to_the_players_with_it(tmp_path):
    ruleset = game(tmp_path, "If you are lucky:\n      Gain 2 coins.\n      Gain a sail.")
    assert changes(played(ruleset, "it")) == {}


def test_waiting_and_lasting_effects_are_pending_and_survive_as_data(tmp_path):
    ruleset = game(tmp_path, "Gain a coin. At the next high tide, gain a sail, then lose 2 coins.")
    first = played(ruleset, "it", {"players": {"blue": {"quay": ["purser"]}}}).data()
    assert first["pending"] == [
        {"phase": "high", "text": "Gain a sail, then lose 2 coins.", "clause": "it.2", "who": "red"},
        {
            "phase": "pay coins",
            "text": ruleset.edition.by_id["purser"].text.typed,
            "clause": "purser.1",
            "who": "blue",
        },
    ]
    later = ruleset_of(
        tmp_path, (tmp_path / "game.yaml").read_text() + "  - {id: flood, text: It is now high tide.}"
    )
    outcome = played(later, "flood", first["state"] | {"you": "green"})
    assert (outcome.after["players"]["red"]["coins"], outcome.after["players"]["red"]["sails"]) == (4, 3)
    assert "owed" not in outcome.after


SPREADSHEET = "Name,Text\nMine,Gain 2 gold.\nTithe,Each other player loses 1 victory point.\nSong,Sing.\n"
TEN_LINES = """\
include: [deck.csv]
state:
  deck: {pile: all}
  players:
    each: [ann, bo]
    has:
      gold: 3
      victory_points: {start: 2, min: 0}
      hand: pile
"""


def test_a_spreadsheet_runs_with_no_units_and_no_script(tmp_path):
    ruleset = ruleset_of(tmp_path, TEN_LINES, {"deck.csv": SPREADSHEET + "Well,Draw two cards.\n"})
    assert played(ruleset, "mine tithe song well").data()["state"] == {
        "you": "ann",
        "deck": ["song", "well"],
        "players": {
            "ann": {"gold": 5, "victory_points": 2, "hand": ["mine", "tithe"]},
            "bo": {"gold": 3, "victory_points": 1, "hand": []},
        },
    }
    assert [card.short for card in cardgen.load(tmp_path).cards] == [
        "+2 gold.",
        "Others: −1 victory point.",
        "",
        "+2 cards.",
    ]


def test_a_game_for_one_needs_no_players(tmp_path):
    ruleset = ruleset_of(tmp_path, "state: {fuel: {start: 1, min: 0}}\ncards: [{id: a, text: Gain 2 fuel.}]")
    assert played(ruleset, "a").after == {"fuel": 3}


def test_a_standard_verb_can_be_reworded_in_another_language(tmp_path):
    text = """
        language: de
        units: {taler: [Taler, Taler], karten: [Karte, Karten]}
        state: {taler: 0, karten: 0}
        verbs:
          gain: {full: Nimm $amounts.}
        cards: [{id: a, text: Nimm 2 Taler und 1 Karte.}, {id: b, text: Gain 2 Taler.}]
    """
    ruleset = ruleset_of(tmp_path, text)
    assert played(ruleset, "a b").after == {"taler": 2, "karten": 1}


@pytest.mark.slow
def test_a_game_with_no_scripts_is_checked_without_the_interpreter(tmp_path):
    write_game(tmp_path, TEN_LINES, {"deck.csv": SPREADSHEET})
    code = "import cardgen, sys; print(len(cardgen.check(sys.argv[1])) > 0, 'starlark' in sys.modules)"
    run = subprocess.run([sys.executable, "-c", code, tmp_path], capture_output=True, text=True, check=True)
    assert run.stdout == "True False\n"
