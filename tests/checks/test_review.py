import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardgen
from cardgen.checks.review.lock_file import lock_text, parse_lock
from cardgen.cli import review as command
from cardgen.diagnostics import CardgenError
from tests.support import run, told, write_game
from tests.test_tutorial import STEP, follow

GAME = """\
values: {toll: 3}
phrases: {manual: {full: Pay $coins at once., short: Pay $coins.}}
base_rules: {"6.4": {title: The end, text: After ten rounds.}}
cards:
  - {title: Fog, text: Ships must pay $toll., short: Pay $toll now.}
  - {title: Calm, text: Nothing happens.}
  - title: Customs
    clauses: {fine: {do: manual, with: {coins: 2}}}
rules:
  - {number: 2.1, title: Tolls, text: Pay in port., summary: Pay up., replaces: 6.4}
  - {number: 2.2, title: Dear, when: dear}
variants:
  dear: {title: Dear, patches: [{set: fog.text, to: Ships pay $toll twice.}]}
"""


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(write_game(tmp_path, GAME))
    assert run("review", "--accept").exit_code == 0
    return tmp_path


def edit(old, new, file="game.yaml"):
    text = Path(file).read_text("utf-8")
    assert old in text
    Path(file).write_text(text.replace(old, new), "utf-8")


def unreviewed(path=".", **options):
    found = [each for each in cardgen.check(path, **options) if each.severity != "note"]
    assert {(each.severity, each.code) for each in found} <= {("warning", "unreviewed")}
    return found


@pytest.mark.parametrize(
    ("old", "new", "lines", "words"),
    [
        ("must pay", "may pay", [5], "The text of the card `fog` changed. Is its short text still right?"),
        ("now.", "later.", [5, 5], "The short text of the card `fog` changed. Is its text still right?"),
        ("twice", "thrice", [13], "The text of the card `fog` changed."),
        ("at once", "later", [2], "The full wording of the clause `customs.fine` changed."),
        ("coins", "gems", [8], "The arguments, full wording and short text of"),
        ("Pay up", "Never pay", [10], "The summary of rule 2.1 changed. Is its text still right?"),
        ("ten rounds", "nine rounds", [3], "The base rule of rule 2.1 changed."),
    ],
)
def test_a_changed_word_is_unreviewed_until_it_is_accepted(game, old, new, lines, words):
    edit(old, new)
    found = unreviewed()
    assert sorted({each.span.line for each in found}) == sorted(set(lines)) and words in told(found)
    assert run("review", "--strict").exit_code == run("check", "--strict").exit_code == 1
    run("review", "--accept")
    assert unreviewed() == [] and "nothing to review" in run("review", "--strict").output


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("toll: 3", "toll: 4"),
        ("coins: 2", "coins: 5"),
        ("must pay", "must\n      pay"),
        ("Customs", "Duty"),
        ("Nothing happens", "All is well"),
    ],
)
def test_what_asks_for_nothing(game, old, new):
    edit(old, new)
    assert unreviewed() == []


def test_a_new_group_is_a_note_and_a_change_to_one_of_two_equal_cards_a_warning(game):
    edit("Nothing happens.", "Ships must pay $toll., short: Pay $toll now.")
    edit("- title: Customs", "- {title: Gale, text: Lose a sail., short: Lose one.}\n  - title: Customs")
    assert [(each.severity, each.span.line) for each in cardgen.check(game)] == [("note", 7)]
    assert run("review", "--strict").exit_code == 1
    run("review", "--accept")
    edit("Calm, text: Ships must", "Calm, text: Ships may")
    assert [each.span.line for each in unreviewed()] == [6]


def test_nothing_is_asked_without_a_record_or_outside_the_chosen_edition(game):
    edit("twice", "thrice")
    assert (len(unreviewed(variants=[])), len(unreviewed(variants=["dear"]))) == (0, 1)
    Path("review.lock").unlink()
    assert unreviewed() == []


def test_accepting_by_id_keeps_the_old_words_of_the_rest(game):
    edit("must pay", "may pay")
    edit("Pay up", "Never pay")
    edit("at once", "later")
    assert "Still to review: 1." in run("review", "--accept", "2.1", "customs").output
    assert "Ships [-must-]{+may+} pay $toll." in run("review", game).output
    assert "Did you mean `fog`?" in run("review", game, "--accept", "fogg").output


def test_accepting_one_by_one_at_a_terminal(game, monkeypatch):
    edit("must pay", "may pay")
    edit("Pay up", "Never pay")
    answers = iter(["n", "y"])
    monkeypatch.setattr(command, "_at_a_terminal", lambda: True)
    monkeypatch.setattr("typer.prompt", lambda *_, **__: next(answers))
    run("review", "--accept")
    assert [each.span.line for each in unreviewed()] == [5]


def test_a_game_with_errors_is_not_accepted(game):
    before = Path("review.lock").read_text()
    edit("$toll now", "$tol now")
    assert run("review", "--accept").exit_code == 1 and Path("review.lock").read_text() == before


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("cards.fog\n", "<<<<<<< HEAD\ncards.fog\n"),
        ("cards.fog\n", "cards.fog\n\ncards.calm\n"),
        ("cards.fog\n", "\0\n"),
    ],
)
def test_a_damaged_record_is_an_error_at_its_line_and_is_left_alone(game, old, new):
    line = Path("review.lock").read_text().split("\n").index("cards.fog") + 1
    edit(old, new, "review.lock")
    [error] = cardgen.check(game)
    assert (error.code, Path(error.span.file).name, error.span.line) == (
        "bad-review-lock",
        "review.lock",
        line,
    )
    assert run("review", "--accept").exit_code == 1 and new in Path("review.lock").read_text()


def test_lone_files_share_their_folders_record(game):
    for name in ("a.csv", "b.csv"):
        Path(name).write_text("Name,Text,Short text\nOwl,Look at a card.,Peek.\n")
    run("review", "a.csv", "--accept")
    run("review", "--accept")
    for name in ("a.csv", "b.csv"):
        edit("Look at", "Take", name)
    assert [len(unreviewed(path)) for path in (".", "a.csv", "b.csv")] == [0, 1, 0]


def test_a_markdown_rule_is_held_to_the_summary_that_a_patch_gives_it(tmp_path, monkeypatch):
    game = "include: r.md\ndefault_variants: v\n"
    game += "variants: {v: {title: V, patches: {set: tolls.summary, to: Pay.}}}"
    monkeypatch.chdir(
        write_game(tmp_path, game, {"r.md": "## 2.1 Tolls\n\nYou must pay.\n\n## 2.2 End\n\nWin.\n"})
    )
    run("review", "--accept")
    edit("must", "may", "r.md")
    assert [(each.span.file, each.span.line) for each in unreviewed()] == [("r.md", 3)]


WORDS = st.text(min_size=1).map(lambda text: " ".join(text.split())).filter(bool)


@settings(max_examples=20)
@given(st.dictionaries(WORDS.map("cards.{}".format), st.tuples(WORDS, st.lists(WORDS, min_size=1))))
def test_any_words_are_read_back_as_written(entries):
    stored = {key: (("full", full), ("does", "\n  ".join(lines))) for key, (full, lines) in entries.items()}
    assert parse_lock(lock_text(stored).replace("\n", "\r\n"), "x") == stored


@given(st.lists(st.sampled_from(["cards.a", "  text: a", "  short: b", "\n", "\n", " ", "=======", "x"])))
def test_any_record_is_read_whole_or_refused_at_one_of_its_lines(parts):
    text = "".join(parts)
    try:
        entries = parse_lock(text, "x")
    except CardgenError as error:
        assert 1 <= error.diagnostics[0].span.line <= text.count("\n") + 1
    else:
        assert sorted(lock_text(entries).split("\n", 1)[1].split()) == sorted(text.split())


def test_the_manuals_example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (Path(__file__).parents[2] / "docs/review.md").read_text("utf-8")
    steps = list(STEP.finditer(page))
    assert len(steps) == len(re.findall("```[a-z]", page)) + 1
    for step in steps:
        follow(step)
