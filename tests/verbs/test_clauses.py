"""Clauses that name several verbs or a game's own, in a declared game and in a copy of a kit."""

import json
import shutil

import pytest

import cardgen
from cardgen.files import bundled_games
from tests.support import codes, pdf_text, run, write_game
from tests.verbs.support import HARBOUR, played, ruleset_of

CLAUSES = """\
values: {fee: 2}
cards:
  - id: levy
    clauses:
      toll: {do: toll, with: {coins: $fee}}
      both: {do: [at_tide, gain, draw], with: {tide: low, sails: 1, cards: 1}}
      worded:
        {do: at_tide, with: {tide: low, then: lose a coin}, full: "If it is $tide, $then.", short: $tide$then}
variants:
  dear: {title: Dear, patches: [{set: values.fee, to: 4}]}
  still:
    title: Still
    patches: [{set: state.tide.start, to: high}, {set: verbs.toll.full, to: Collect $coins each.}]
"""


def test_a_clause_is_worded_by_its_verbs_and_runs_them(tmp_path):
    ruleset = ruleset_of(tmp_path, HARBOUR + CLAUSES)
    [card] = cardgen.load(tmp_path).cards
    assert card.text.split("\n\n") == [
        "Each other player pays you 2 coins.",
        "At low tide, gain 1 sail, then draw 1 card.",
        "If it is low tide, lose a coin.",
    ]
    assert card.short.startswith("Toll 2 coins.\n\nEbb: +1 sail, +1 card.")
    red = played(ruleset, "levy", {"players": {"red": {"deck": ["levy"]}}}).after["players"]["red"]
    assert (red["coins"], red["sails"], red["hand"]) == (8, 3, ("levy",))


@pytest.mark.parametrize(
    ("variant", "coins", "words"), [("dear", 12, "you 4 coins"), ("still", 9, "Collect 2")]
)
def test_a_variant_changes_the_print_and_the_play(tmp_path, variant, coins, words):
    ruleset = ruleset_of(tmp_path, HARBOUR + CLAUSES, variants=[variant])
    assert played(ruleset, "levy").after["players"]["red"]["coins"] == coins
    assert words in cardgen.load(tmp_path, variants=[variant]).cards[0].text


def test_a_script_runs_other_verbs(tmp_path):
    does = 'do("toll", coins=you.sails); do("gain", sails=1)'
    ruleset = ruleset_of(
        tmp_path, f"{HARBOUR}  a: {{full: Raid., does: '{does}'}}\ncards: [{{id: a, text: Raid.}}]"
    )
    red = played(ruleset, "a").after["players"]["red"]
    assert (red["coins"], red["sails"]) == (9, 3)


CARD_69 = """\
verbs:
  fall_sick:
    takes: {who: office, crosses: number}
    full: $who takes $crosses and a “?”.
    does: |
      for man in state.politicians:
          if man.at == who:
              man.illness += crosses
              do("suspect", who=[who])
  usurp:
    takes: {who: office}
    full: $who takes the top office.
    does: |
      for man in state.politicians:
          if man.at == who:
              man.at = "party_chief"
cards:
  - id: card_69
    number: 69
    title: Chernobyl
    clauses:
      timing: {do: play_in, with: {moments: health_phase}}
      blame:
        do: [age, exile]
        with: {who: industry_minister, sp: 6, to: siberia}
        full: $who ages $sp and goes to $to.
        short: $who ages $sp, to $to.
      fallout: {do: fall_sick, with: {who: economy_minister, crosses: 1}}
      later: {do: [wait_for, age], with: {moment: parade_phase, who: kgb_head, sp: 2}}
  - {id: card_70, title: Putsch, clauses: {grab: {do: usurp, with: {who: kgb_head}}}}
examples:
  chernobyl:
    play: card_69
    with: {phase: health_phase}
    expect:
      politicians: {Markov: {at: siberia, age: 69}, Yeltsin: {illness: 1, suspicion: 1}, Kozlov: {age: 67}}
      pending: [{phase: parade_phase, text: The KGB Head ages 2 SP.}]
  too_early: {play: card_69, refused: Health Phase}
  two_chiefs: {play: card_70, refused: in this edition}
"""


@pytest.fixture(scope="module")
def mine(tmp_path_factory):
    folder = shutil.copytree(bundled_games()["kremlin"], tmp_path_factory.mktemp("kit") / "mine")
    (folder / "mine.yaml").write_text(CARD_69, "utf-8")
    game = (folder / "game.yaml").read_text("utf-8")
    (folder / "game.yaml").write_text(game.replace("include:\n", "include:\n  - mine.yaml\n"), "utf-8")
    return folder


@pytest.mark.slow
def test_a_copy_of_a_kit_gets_a_card_with_a_new_effect_and_timing(mine):
    assert [each for each in cardgen.check(mine, variants=[]) if each.severity != "note"] == []
    assert next(card.text for card in cardgen.load(mine).cards if card.id == "card_69").split("\n\n") == [
        "Play only in the Health Phase.",
        "The Industry Minister ages 6 SP and goes to Siberia.",
        "The Economy Minister takes 1 cross and a “?”.",
        "In the next Parade Phase, the KGB Head ages 2 SP.",
    ]


@pytest.mark.slow
def test_a_kits_phase_runs_what_waits_for_it(mine, tmp_path):
    start = json.loads(run("play", mine, "card_68", "--format", "json").stdout)["state"]
    men = [man | {"at": "kgb_head"} if man["name"] == "Antonov" else man for man in start["politicians"]]
    (tmp_path / "s.json").write_text(
        json.dumps(start | {"phase": "health_phase", "owed": [], "politicians": men})
    )
    result = run(
        "play", mine, "card_69", "parade", "--state", tmp_path / "s.json", "--seed", 1, "--format", "json"
    )
    data = json.loads(result.stdout)
    assert "KGB Head Antonov ages 2 SP, to 66." in [step["text"] for step in data["steps"]]
    assert data["pending"] == []


def test_a_verb_cannot_take_the_name_of_the_engines(tmp_path):
    folder = shutil.copytree(bundled_games()["gorbachev"], tmp_path / "mine")
    name = json.loads(run("show", folder, "--verbs", "--format", "json").stdout)["verbs"][0]["name"]
    with (folder / "game.yaml").open("a", encoding="utf-8") as file:
        file.write(f"verbs: {{{name}: {{full: Rest.}}}}\n")
    assert "duplicate-id" in codes(cardgen.check(folder, variants=[]))


@pytest.mark.slow
def test_an_example_that_no_engine_runs_is_printed_and_says_so(tmp_path):
    text = "rules: [{title: Robber, text: Halve., examples: [big]}]\n"
    text += "examples: {big: {title: A big hand, play: robber}}"
    [built] = cardgen.build(write_game(tmp_path, text), tmp_path / "out")
    assert codes(built.diagnostics) == ["unknown-engine"]
    assert (
        "A big hand" in (printed := pdf_text(built.folder / "rules.pdf")) and "No engine has run" in printed
    )
