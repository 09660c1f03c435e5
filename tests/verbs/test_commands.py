"""`play`, `show` and the engine manifest, for a game that declares its own engine."""

import json
from fractions import Fraction

import pytest
from typer.testing import CliRunner

import cardgen
from cardgen.cli.app import make_app
from cardgen.stats.odds import percent
from tests.support import codes, pdf_text, run, told, write_game
from tests.verbs.support import HARBOUR

CARDS = """\
cards:
  - {title: Levy, bite: 2, note: x, text: "Each other player pays you 2 coins. At high tide, gain a sail."}
  - {title: Squall, text: "Roll a d6. On 1–2, lose a sail. On 3–6, gain 2 coins."}
  - {title: Toll Bar, text: "Roll 2d6. On 12, pay 9 coins."}
  - {title: Storm, text: "Roll 12d6. On 43+, gain a sail."}
  - {title: Dare, text: "Gain a coin. Roll a d6. You may lose a sail."}
  - {title: Luck, text: Shuffle your deck. Draw a card.}
rules:
  - {title: Weather, text: Winds change., tables: [{title: A squall, odds: squall}, {odds: dared}]}
states:
  start: {players: {red: {deck: [levy, levy, storm]}}}
examples:
  dared: {play: dare, dice: 1, choices: {may: "yes"}, expect: {players: {red: {sails: 1}}}}
"""


@pytest.fixture
def game(tmp_path):
    return write_game(tmp_path, HARBOUR + CARDS)


def data_of(*arguments):
    result = run(*arguments, "--format", "json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_a_play_starts_from_what_a_short_state_leaves_out_and_goes_on_from_its_result(game):
    (game / "s.yaml").write_text("{tide: high, you: blue, players: {red: {coins: 1}}}")
    first = data_of("play", game, "levy", "--state", game / "s.yaml")
    assert [(own["coins"], own["sails"]) for own in first["state"]["players"].values()] == [
        (0, 2),
        (8, 3),
        (3, 2),
    ]
    assert [step["text"] for step in first["steps"]] == [
        "Each other player pays you 2 coins.",
        "Red’s coins: from 1 to 0.",
        "Blue’s coins: from 5 to 8.",
        "Green’s coins: from 5 to 3.",
        "At high tide, gain a sail.",
        "Blue’s sails: from 2 to 3.",
    ]
    (game / "s.json").write_text(json.dumps(first))
    assert (
        data_of("play", game, "Levy", "--state", game / "s.json")["state"]["players"]["blue"]["coins"] == 10
    )


def test_exact_odds(game):
    odds = data_of("play", game, "squall", "--odds")
    red = [(row["chance"], row["state"]["players"]["red"]) for row in odds["odds"]]
    assert [(chance, own["coins"], own["sails"]) for chance, own in red] == [("1/3", 5, 1), ("2/3", 7, 2)]
    assert list(odds) == ["odds"]
    assert "2/3 (66.7%)  Red’s coins: 7" in run("play", game, "squall", "--odds").stdout


def test_odds_count_refusals_shuffles_and_fixed_dice(game):
    assert data_of("play", game, "toll_bar", "--odds")["odds"][1] == {
        "chance": "1/36",
        "refused": "Red cannot pay 9 coins.",
    }
    assert data_of("play", game, "toll_bar", "--odds", "--dice", 6)["odds"][1]["chance"] == "1/6"
    drawn = data_of("play", game, "luck", "--odds")["odds"]
    assert sum(
        Fraction(row["chance"]) for row in drawn if row["state"]["players"]["red"]["hand"] == ["storm"]
    ) == Fraction(1, 3)


@pytest.mark.slow
def test_too_many_outcomes_are_sampled_with_a_seed_and_it_says_so(game):
    odds = data_of("play", game, "storm", "--odds", "--seed", 5)
    assert odds["sampled"] == {"runs": 2000, "seed": 5}
    [gained] = [row for row in odds["odds"] if row["state"]["players"]["red"]["sails"] == 3]
    assert float(Fraction(gained["chance"])) == pytest.approx(0.4667, abs=0.04)
    text = run("play", game, "storm", "--odds", "--seed", 5).stdout
    assert "sampled from 2,000 random plays with --seed 5" in text
    assert percent(Fraction(gained["chance"])).replace(".0%", "%") in text


@pytest.mark.slow
def test_odds_are_written_as_the_games_language_writes_numbers(tmp_path):
    game = """\
language: de
state: {coins: 5}
cards:
  - {id: a, cost: 1, text: "Roll a d6. On 1, gain 1 coin."}
  - {id: b, cost: 2, count: 2, text: Gain 12d6 coins.}
rules: [{title: Chancen, tables: [{odds: a}, {odds: b}, {stats: {draw: [1], where: cost == 1}}]}]
"""
    [built] = cardgen.build(write_game(tmp_path / "game", game), tmp_path / "out")
    text = pdf_text(next(each.path for each in built.documents if each.path.name == "rules.pdf"))
    assert "1/6 (16,7%)" in text and "in 2000 zufälligen" in text and "1 33,3%" in text


def test_a_chance_that_is_nearly_certain_is_not_printed_as_certain(tmp_path):
    write_game(tmp_path, "state: {coins: 5}\ncards: [{id: a, text: 'Roll 2d50. On 3+, gain a coin.'}]")
    assert "2499/2500 (>99.9%)" in run("play", tmp_path, "a", "--odds").stdout


def test_odds_need_the_players_choices(game):
    result = run("play", game, "dare", "--odds")
    assert result.exit_code == 1 and "Add `may:` to the choices" in result.output


def test_the_odds_of_a_kits_card():
    odds = data_of("play", "kremlin", "card_68", "--variant", "variation_4", "--odds")["odds"]
    assert [row["chance"] for row in odds] == ["1/2", "1/2"]


@pytest.mark.slow
def test_the_booklet_prints_the_odds(game):
    [built] = cardgen.build(game, game / "out")
    printed = pdf_text(built.folder / "rules.pdf")
    assert "Red’s sails: 1 1/3 (33.3%)" in printed and "Red’s coins: 6; Red’s sails: 1 100%" in printed


def test_a_shuffle_can_be_repeated_with_its_seed(game):
    first = data_of("play", game, "luck")
    assert data_of("play", game, "luck", "--seed", first["seed"]) == first
    assert len({json.dumps(data_of("play", game, "luck", "--seed", n)["state"]) for n in range(6)}) > 1


@pytest.mark.parametrize(("typed", "sails"), [("y", 1), ("N", 2), ("what\n1", 1)])
def test_a_question_comes_after_the_state_the_steps_and_the_dice(game, monkeypatch, typed, sails):
    monkeypatch.setattr("cardgen.cli.play._is_at_terminal", lambda: True)
    result = CliRunner().invoke(make_app(), ["play", str(game), "dare", "--dice", "4"], input=f"{typed}\n")
    before_question = " ".join(result.stderr.partition("Red: lose a sail?")[0].split())
    for shown in ("* Red’s coins 6", "Rolled d6, for 4.", "Dice so far: 4"):
        assert shown in before_question
    assert f"Red’s sails {sails}" in " ".join(result.stdout.partition("After")[2].split())


def test_the_verbs_are_listed_with_their_arguments_and_phrases(game):
    verbs = {verb["name"]: verb for verb in data_of("show", game, "--verbs")["verbs"]}
    assert (verbs["at_tide"]["takes"], verbs["toll"]["short"]) == (
        {"tide": "tide", "then": "effect"},
        "Toll $coins.",
    )
    assert verbs["gain"]["from"] == "standard"
    text = run("show", "kremlin", "--verbs").stdout
    assert "age(who: list of office; sp: number)" in text and "$who ages $sp." in text and "wait_for(" in text


def test_similar_sentences_are_grouped_with_no_engine(tmp_path):
    texts = ["Draw 2 cards.", "Draw two cards. Rest.", "Take 2 cards.", "Draw 3 cards.", "Sink a ship."]
    (tmp_path / "deck.csv").write_text(
        "Title,Text\n" + "".join(f"{n},{t}\n" for n, t in zip("ABCDE", texts, strict=True))
    )
    first, *others = data_of("show", tmp_path / "deck.csv", "--sentences")["sentences"]
    assert first["wordings"] == [
        {"text": "Draw 2 cards", "cards": ["a", "d"]},
        {"text": "Draw two cards", "cards": ["b"]},
        {"text": "Take 2 cards", "cards": ["c"]},
    ]
    assert [len(group["wordings"]) for group in others] == [1, 1]


def test_a_manifest_compares_fields_and_arguments(game):
    run("export", game, "--to", "engine", "-o", game / "out")
    [path] = (game / "out").rglob("engine.json")
    manifest = json.loads(path.read_text("utf-8"))
    assert manifest["fields"] == {"levy": {"bite": 2, "note": "x"}}
    assert manifest["clauses"]["levy.1"] == {"do": "toll", "with": {"coins": 2}}
    assert codes(cardgen.check(game, engine=path)) == ["sentence-count"]
    manifest["fields"] = {"levy": {"bite": 3}}
    manifest["clauses"]["levy.1"]["with"]["coins"] = 4
    path.write_text(json.dumps(manifest))
    errors = [each for each in cardgen.check(game, engine=path) if each.severity == "error"]
    assert codes(errors) == ["engine-differs"] * 2 and "`levy.bite` is 2 in the game, and 3" in told(errors)
    assert {each.span.line for each in errors} == {HARBOUR.count("\n") + 2}
