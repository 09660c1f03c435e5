import json
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardgen
from cardgen.diff.changes import edits
from tests.support import files_in, pdf_text, run, write_game

OLD = """\
title: Harbour
back: {title: Reverse}
values: {toll: 3}
cards:
  - {title: Fog, text: Pay $toll coins., count: 2}
  - {title: Owl, text: Hoot.}
  - {title: Elk, text: Bellow., count: 2}
  - {title: Rat, text: Gnaw.}
rules: [{title: Tolls, text: Ships pay $toll coins.}, {title: End, text: Stop.}]
"""
NEW = (
    OLD.replace("toll: 3", "toll: 4")
    .replace("Bellow., count: 2", "Bellow., count: 3")
    .replace("Rat, text: Gnaw.", "Cat, text: Purr <b>&amp; <d6>.")
)
WORDS = ("Pay 4 coins", "Hoot", "Bellow", "Purr", "Gnaw", "Reverse")


@pytest.fixture(autouse=True)
def games(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_game(tmp_path / "old", OLD)
    write_game(tmp_path / "new", NEW)


def test_changes_are_listed_word_by_word():
    listed = run("diff", "old", "new").stdout
    assert "Changed card: Fog (fog)\n    text: Pay [-3-]{+4+} coins." in listed
    assert "count: [-2-]{+3+}" in listed
    changes = json.loads(run("diff", "old", "new", "--format", "json").stdout)
    assert [(each["change"], each["id"]) for each in changes] == [
        ("changed", "fog"),
        ("changed", "elk"),
        ("added", "cat"),
        ("removed", "rat"),
        ("changed", "tolls"),
    ]


@pytest.mark.parametrize(
    "sides", [("old", "new"), ("output/old/manifest.json", "new"), ("output/old", "output/new")], ids=" ".join
)
@pytest.mark.slow
def test_the_reprint_holds_just_the_changed_faces_and_extra_copies(tmp_path, sides):
    for game in ("old", "new"):
        cardgen.build(game, size="bridge")
    assert run("diff", *sides, "-o", "errata").exit_code == 0
    reprint = pdf_text(tmp_path / "errata/reprint.pdf").casefold()
    assert [reprint.count(word.casefold()) for word in WORDS] == [2, 0, 1, 1, 0, 4]
    errata = pdf_text(tmp_path / "errata/errata.pdf")
    assert "Also in: 1 Tolls" in errata
    assert "&amp; <d6>" in errata


@pytest.mark.slow
def test_a_new_look_is_reprinted_and_no_change_clears_the_old_reprint(tmp_path):
    write_game(
        tmp_path / "new",
        OLD.replace("Hoot.", "Hoot., template: own"),
        {"templates/own.html": "<p>{{ card.title }} {{ card.text }}"},
    )
    run("diff", "old", "new", "-o", "errata")
    assert json.loads((tmp_path / "errata/errata.json").read_text())["reprint"] == {"owl": 1}
    assert "Owl" in pdf_text(tmp_path / "errata/errata.pdf")
    assert "No card needs reprinting" in run("diff", "old", "old", "-o", "errata").stdout
    assert list(files_in(tmp_path / "errata")) == ["errata.json"]


@pytest.mark.slow
def test_a_git_revision_is_read_without_touching_the_working_tree(tmp_path):
    def git(*arguments):
        subprocess.run(
            ["git", "-c", "user.name=t", "-c", "user.email=t@localhost", *arguments],
            check=True,
            capture_output=True,
        )

    git("init")
    for text in (OLD, NEW):
        write_game(tmp_path / "harbour", text)
        git("add", "harbour")
        git("commit", "-m", "Edit")
    before, expected = files_in(tmp_path), run("diff", "old", "new").stdout
    assert run("diff", "HEAD~1", "harbour").stdout == expected
    assert run("diff", "HEAD~1", "HEAD", "--game", "harbour").stdout == expected
    assert run("diff", "HEAD~1:harbour", "new").stdout == expected
    assert "did not exist" in run("diff", "HEAD", "new").stderr
    assert "no file, folder, bundled game or git revision" in run("diff", "v9", "harbour").stderr
    assert files_in(tmp_path) == before


@pytest.mark.parametrize(
    ("text", "code"),
    [("{", "bad-manifest"), ('{"format": 1}', "bad-manifest"), ('{"format": 2}', "unknown-format")],
)
def test_a_damaged_manifest_is_named(tmp_path, text, code):
    (tmp_path / "manifest.json").write_text(text)
    assert f"error[{code}]" in run("diff", "manifest.json", "new").stderr


texts = st.lists(st.sampled_from(["pay", "3", "4.5", " ", " ", "\n", ".", "it's"])).map("".join)


@given(texts, texts)
def test_edits_give_both_texts_back(old, new):
    found = edits(old, new)
    assert "".join(edit.text for edit in found if edit.kind != "added") == old
    assert "".join(edit.text for edit in found if edit.kind != "removed") == new


@pytest.mark.slow
def test_a_build_of_some_cards_is_not_taken_for_the_deck():
    cardgen.build("old", only=["fog"])
    assert "partial-build" in run("diff", "output/old", "old").stderr
    cardgen.build("old")
    assert run("diff", "output/old", "old").stderr == ""


@pytest.mark.slow
def test_errata_give_a_rules_changed_lines_and_name_a_new_look(tmp_path):
    rule = "Lead.\n\n| A | B |\n|---|---|\n| Barge | 1 |\n\nPay %s, as [here](https://example.org).\n\nTail."
    for name, toll, size in (("old", "three", "poker"), ("new", "four", "tarot")):
        game = f"include: [r.md]\ncards: [{{title: Fog, print: {{size: {size}}}}}]"
        write_game(tmp_path / name, game, {"r.md": "## 1 Tolls\n" + rule % toll})
    run("diff", "old", "new", "-o", "changes")
    text = pdf_text("changes/errata.pdf")
    assert "Fog · New look" in text and "… Pay three four, as here. …" in text and "Barge" not in text


def test_a_fault_in_a_revision_is_placed_in_that_revision(tmp_path):
    write_game(tmp_path / "old", OLD.replace("$toll coins., count", "$tol coins., count"))
    for arguments in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=a", "-c", "user.email=a@b", "commit", "-m", "x"],
    ):
        subprocess.run(["git", *arguments], check=True, capture_output=True)
    assert "HEAD:old/game.yaml:5:28: error[unknown-slot]" in run("diff", "HEAD:old", "new").stderr


@pytest.mark.slow
def test_a_build_of_some_cards_keeps_the_whole_build(tmp_path):
    folder = cardgen.build("new")[0].folder
    whole = files_in(folder)
    for only in ("owl", "elk"):
        cardgen.build("new", only=[only])
    assert "Bellow" in pdf_text(folder / "cards.pdf") and "Purr" not in pdf_text(folder / "cards.pdf")
    now = files_in(folder)
    assert (now["manifest.json"], now["whole/cards.pdf"]) == (whole["manifest.json"], whole["cards.pdf"])
    assert {
        *json.loads(now["manifest-partial.json"])["files"],
        "manifest.json",
        "manifest-partial.json",
    } == set(now)
    compared = run("diff", "old", folder, "-o", "changes")
    assert (compared.exit_code, compared.stderr) == (0, "") and "Purr" in pdf_text("changes/reprint.pdf")
    cardgen.build("new")
    assert files_in(folder) == whole and not (folder / "whole").exists()
