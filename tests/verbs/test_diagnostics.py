"""Each mistake in a state, a verb or a sentence is reported at its place."""

import pytest

import cardgen
from tests.support import write_game
from tests.verbs.support import HARBOUR


def found_in(tmp_path, text, files=None):
    found = cardgen.check(write_game(tmp_path, text, files))
    assert all(each.hints for each in found)
    return [each for each in found if each.severity != "note"]


def marked(text):
    """Returns a text without its one `^`, and the line and column at which that stood."""
    before, _, after = text.partition("^")
    return before + after, (before.count("\n") + 1, len(before.rpartition("\n")[2]) + 1)


def assert_one(tmp_path, text, code, words):
    text, place = marked(text)
    [only] = found_in(tmp_path, text)
    assert (only.code, only.span[1:3]) == (code, place)
    assert words in " ".join([only.message, *(hint.message for hint in only.hints)])


@pytest.mark.parametrize(
    ("script", "code", "words"),
    [
        ("you.^cions += coins", "script-error", "Did you mean `coins`?"),
        ("for other in others:\n    other.^sials -= coins", "script-error", "Did you mean `sails`?"),
        ("you.coins += ^cions", "script-error", "Did you mean `coins`?"),
        ("you.coins = coins + ^sails", "script-error", "`you.sails`"),
        ('if state.tide == ^"hihg":\n    you.coins += coins', "script-error", "Did you mean `high`?"),
        ('state.tide = ^"dawn"\nyou.coins += coins', "script-error", "can never be"),
        ("you.coins += coins + this.^cots", "script-error", "Did you mean `cost`?"),
        ("you.coins += coins + state.players.^rde.coins", "script-error", "Did you mean `red`?"),
        ("you.coins += coins + values.^fee", "script-error", "has no `fee`"),
        ("this.^cost = coins", "script-error", "cannot be changed"),
        ("^you.coins += you.hand\nyou.sails = coins", "script-error", "len("),
        ("^you.coins == coins", "script-error", "one `=`"),
        ("^require(coins > 1)", "script-error", "require(condition, reason)"),
        ("you.coins += ^rol(coins)", "script-error", "Did you mean `roll`?"),
        ("you.coins += coins + memo.^rool", "script-error", "Did you mean `roll`?"),
        ('do(^"tol", coins=coins)', "script-error", "Did you mean `toll`?"),
        ("^while coins:\n    pass", "script-error", "no `while`"),
        ("^import os", "script-error", "cannot import"),
        ("x = ^open(coins)", "script-error", "Nothing is called `open`"),
        ("you.coins += coins\n^break", "script-error", "outside of a loop"),
        ("you.coins += coins * ^3", "hidden-amount", "uses 3"),
    ],
)
def test_a_mistake_in_a_script(tmp_path, script, code, words):
    does = "".join(f"      {line}\n" for line in script.split("\n"))
    verb = f"  wage:\n    takes: {{coins: number}}\n    full: Earn $coins.\n    does: |\n{does}"
    assert_one(tmp_path, f"{HARBOUR}{verb}cards: [{{title: A, cost: 1}}]\n", code, words)


@pytest.mark.parametrize(
    ("rest", "code", "words"),
    [
        (
            "  a: {takes: {^coins: number}, full: Earn $coins., does: you.coins += 1}",
            "unused-argument",
            "never reads",
        ),
        ("  a: {takes: {coins: ^numbr}, full: Earn $coins.}", "bad-value", "Did you mean `number`?"),
        ("  a: {takes: {coins: number}, full: ^Earn some.}", "unprinted-argument", "`$coins`"),
        ("  a: {full: Earn ^$coins.}", "unknown-slot", "coins"),
        ("  ^a: {does: you.coins += 1}", "missing-wording", "`full:`"),
        ("  a: {takes: {then: effect}, full: ^$then.}", "bad-value", "any sentence"),
        (
            "  a: {full: Rest., stands: {in: ^qay, on: draw}, does: pass}",
            "script-error",
            "Did you mean `quay`?",
        ),
        (
            "  a: {full: Rest., stands: {in: quay, on: ^gain coin}, does: pass}",
            "script-error",
            "`gain coins`",
        ),
        (
            "  a: {full: Rest., does: you.coins += values.^wage}\nvalues: {wage: 3}",
            "hidden-amount",
            "`$wage`",
        ),
        ("cards:\n  - text: Gain a sail. ^Gian 2 coins.", "unknown-sentence", "“Gain $amounts.”"),
        (
            "cards:\n  - text: ^Each other player loses a coin, then draw a card.",
            "unknown-sentence",
            "each_other_player",
        ),
        ("cards:\n  - {text: Gain 2 coins., short: ^−2 coins.}", "short-differs", "“+2 coins.”"),
        (
            "cards:\n  - {text: Gain 2 coins. Lose a sail., short: ^+2 coins.}",
            "short-differs",
            "something other",
        ),
        ("cards:\n  - {text: Gain 2 coins., short: ^Get rich.}", "short-differs", "does not match"),
        (
            "  a: {takes: {coins: number}, full: Each other player pays you $coins.}\n"
            "cards:\n  - text: ^Each other player pays you a coin.",
            "ambiguous-sentence",
            "`toll`(1)",
        ),
        ("rules: [{id: a, steps: [Draw a card., ^Sing.]}]\nplay_order: [a]", "unknown-sentence", "Sing"),
        (
            "cards: [{clauses: {a: {do: ^tol, with: {coins: 1}, full: $coins}}}]",
            "unknown-verb",
            "Did you mean `toll`?",
        ),
        ("cards: [{clauses: {a: {do: toll, with: {coins: ^many}}}}]", "bad-argument", "whole number"),
        (
            "cards: [{clauses: {a: {do: toll, with: {^cions: 1}}}}]",
            "unknown-argument",
            "Did you mean `coins`?",
        ),
        ("states: {a: {players: {red: {sails: ^4}}}}", "bad-value", "`max` of 3"),
        ("states: {a: {players: {^rde: {sails: 1}}}}", "unknown-key", "Did you mean `red`?"),
        ("states: {a: {tide: ^hihg}}", "unknown-term", "Did you mean `high`?"),
        (
            "cards: [{title: Oar}]\nstates: {a: {players: {red: {hand: [^oars]}}}}",
            "unknown-card",
            "Did you mean `oar`?",
        ),
        ("rules: [{title: A, tables: [{odds: ^nothing}]}]", "bad-table", "odds"),
        (
            "  a: {full: Spin., does: 'you.coins = ^you.coins // (you.sails - you.sails)'}\n"
            "cards: [{id: a, text: Spin.}]\nexamples: {b: {play: a, expect: {you: red}}}",
            "script-error",
            "division by zero",
        ),
        (
            "cards: [{id: a, text: 'Gain 999999 coins. ^For each coin that you have, gain a sail.'}]\n"
            "examples: {b: {play: a, expect: {you: red}}}",
            "over-limit",
            "steps",
        ),
    ],
)
@pytest.mark.slow
def test_a_mistake_in_a_verb_or_its_use(tmp_path, rest, code, words):
    assert_one(tmp_path, f"{HARBOUR}{rest}\n", code, words)


@pytest.mark.parametrize(
    ("state", "code", "words"),
    [
        ("{coins: ^pilr}", "bad-value", "Did you mean `pile`?"),
        ("{coins: {^strat: 1}}", "unknown-key", "Did you mean `start`?"),
        ("{coins: {start: ^9, max: 3}}", "bad-value", "`max` of 3"),
        ("{coins: {min: 3, max: ^1}}", "bad-value", "below"),
        ("{tide: {one_of: ^tides}}", "unknown-term", "kind"),
        ("{tide: {one_of: [low, high], start: ^hihg}}", "unknown-term", "Did you mean `high`?"),
        ("{deck: {pile: [^fgo]}}", "unknown-card", "Did you mean `fog`?"),
        ("{players: {^has: {coins: 1}}}", "bad-value", "`each:`"),
        ("{players: {each: [a, ^a]}}", "bad-value", "name of another"),
        ("{players: {each: ^$seats}}", "unknown-slot", "seats"),
        ("{^you: number}", "bad-id", "none of"),
        ("{map: {each: {a: {neighbours: ^[b]}, b: {neighbours: []}}}}", "one-way-link", "does not list"),
        ("{map: {each: {ab: {neighbours: [cd, ^dc]}, cd: {neighbours: [ab]}}}}", "unknown-term", "`cd`"),
    ],
)
def test_a_mistake_in_the_state_brings_no_other(tmp_path, state, code, words):
    assert_one(tmp_path, f"state: {state}\ncards: [{{title: Fog, text: Gain 2 coins.}}]\n", code, words)


def test_the_verb_that_a_hint_offers_can_be_pasted(tmp_path):
    cards = "cards: [{title: A, text: 'Steal 2 coins from the \"Gull\", or $5 after 3 tides.'}]\n"
    [unknown] = found_in(tmp_path, HARBOUR + cards)
    verb = unknown.hints[-1].message.partition("run it: ")[2]
    assert "Steal $coins " in verb
    [note] = cardgen.check(write_game(tmp_path, f"{HARBOUR}  {verb}\n{cards}"))
    assert "0 run, 1 are left to the players, and 0 match nothing" in note.message


def test_check_counts_the_sentences_with_the_commonest_unknown_first(tmp_path):
    rows = [
        "Gain a coin. Whistle.",
        "Sing. Hum.",
        "Hum. Gain a sail.",
        "Hum.",
        "Lose a coin. Pay 1 sail.",
        "",
    ]
    table = "Title,Text\n" + "".join(f"Card {n},{text}\n" for n, text in zip("ABCDEF", rows, strict=True))
    text = f"{HARBOUR}  whistle: {{full: Whistle.}}\ninclude: [deck.csv]\n"
    found = cardgen.check(write_game(tmp_path, text, {"deck.csv": table}))
    [note] = [each for each in found if each.code == "sentence-count"]
    assert note.message == (
        "The engine runs 1 of 5 cards with text in full. "
        "Of 9 sentences, 4 run, 1 are left to the players, and 4 match nothing."
    )
    assert [hint.message for hint in note.hints[:2]] == ["3 times: “Hum.”", "1 time: “Sing.”"]
    assert [each.span.line for each in found if each.code == "unknown-sentence"] == [3, 3, 4, 5]


def test_sentences_are_matched_only_in_a_game_that_has_a_state(tmp_path):
    assert cardgen.check(write_game(tmp_path, "cards: [{title: A, text: Sing.}]")) == []


def test_a_rule_of_prose_is_not_matched(tmp_path):
    rules = "rules: [{id: a, title: A, text: Ships sail. Gain 2 coins.}]"
    assert found_in(tmp_path, HARBOUR + rules) == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("^Otherwise, gain a coin.", "does not come after"),
        ("In the next Market Phase, you may pay 2 coins. ^If you do, gain a sail.", "does not come after"),
        ("Each other player rolls a d6. ^On 1–3, lose a sail.", "roll of yours"),
        ("Roll a d6. ^In the next Market Phase, on 1, lose a sail.", "roll of yours"),
        ("Roll 2d6. On 2, roll a d20. ^On 13+, lose a sail.", "gives 2 to 12"),
    ],
)
def test_a_sentence_that_has_nothing_to_test(tmp_path, text, words):
    assert_one(tmp_path, f"{HARBOUR}cards:\n  - title: It\n    text: {text}\n", "misplaced-sentence", words)


@pytest.mark.parametrize(
    "text",
    [
        "text: Each player rolls a d6 and on 1, lose a sail.",
        "text: In the next Market Phase, you may pay 2 coins and if you do, gain a sail.",
        "text: Gain 2 coins and a sail.\n    short: +2 coins, +1 sail.",
    ],
)
def test_sound_cards_have_no_diagnostics(tmp_path, text):
    assert found_in(tmp_path, f"{HARBOUR}cards:\n  - title: It\n    {text}\n") == []


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("state: {players: ^[red, blue]}", "bad-value", "each"),
        ("state: {level: {one_of: ^[1, 2]}}", "bad-value", "For a number"),
        ("state: {hand: pile}\nverbs: {tap: {full: Tap., needs: [^hnad]}}", "bad-value", "`hand`?"),
        ("state: {coins: 1}\nverbs: {tap: {full: Tap., does: ^coins += 1}}", "script-error", "`you.coins`"),
        ("state: {coins: 1}\nverbs: {tap: {full: Tap., does: ^coins = 1}}", "script-error", "`you.coins`"),
        (
            "state: {coins: 1}\nrules: [{title: Upkeep, text: Pay 1 coin. ^Gian a coin.}]\n"
            "cards: [{title: It, text: Follow Upkeep.}]",
            "unknown-sentence",
            "Gain",
        ),
    ],
)
def test_a_slip_that_would_change_nothing(tmp_path, text, code, words):
    assert_one(tmp_path, f"{text}\n", code, words)


@pytest.mark.parametrize(
    ("script", "code", "words"),
    [
        ('say(("a" * 9000).join([""] * 9000))', "over-limit", "too long"),
        ('f = getattr("a" * 9000, "replace")\n      say(f("", "a" * 9000))', "over-limit", "too long"),
        ("you.hand.append(you.hand)", "script-error", "not a list"),
        ("begin([1])", "script-error", "a list is no moment"),
    ],
)
def test_a_script_that_fails_as_it_runs(tmp_path, script, code, words):
    text = f"state: {{hand: pile}}\nverbs:\n  tap:\n    full: Tap.\n    does: |\n      {script}\n"
    text += "cards: [{title: It, text: Tap.}]\nexamples: {it: {play: it, expect: {hand: []}}}\n"
    assert any(each.code == code and words in each.message for each in found_in(tmp_path, text))
