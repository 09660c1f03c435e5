"""Changes in other editions, and changes that follow from one value."""

import json
from pathlib import Path

import pdfplumber
import pytest

import cardgen
from tests.support import pdf_text, run, write_game

GAME = """\
title: Port
units: {coins: [coin, coins]}
values: {fees: {coins: 1, dock: 7}, glow: Gain 1 sun.}
icons: {pearl: pearl.svg}
cards:
  - {title: Fog, text: "Pay $fees.coins.\\n\\nThen sail on.", short: Pay $fees.coins.}
  - {title: Tax, text: "Lose $fees.coins and 4 [pearl]."}
  - {title: Owl, text: Hoot 1 time.}
  - {title: Fish, template: glowing}
rules:
  - {number: 2, title: Tolls, rules: [{id: bare_text, number: none, text: Ships pay $fees.coins.}]}
variants:
  storm: {title: Storms, patches: [{set: cards.owl.text, to: Screech.}]}
  calm: {title: Calms, patches: [{set: fees.dock, to: 0}]}
"""
FILES = {
    "pearl.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9"/></svg>',
    "templates/glowing.html": '<p style="margin: 9mm">{{ card.title }}: {{ game.values.glow }}</p>',
}


@pytest.fixture(autouse=True)
def old(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_game(Path("old"), GAME, FILES)


def diff(*edits, flags=(), old="old"):
    game = GAME
    for before, after in edits:
        assert before in game
        game = game.replace(before, after)
    result = run("diff", old, write_game(Path("new"), game, FILES), *flags)
    assert result.exit_code == 0, result.output
    return result


def test_a_change_in_another_edition_is_listed_once():
    result = diff(("Screech.", "Whisper."), ("4 [pearl]", "5 [pearl]"), flags=["--format", "json"])
    assert [(each["id"], each.get("variants")) for each in json.loads(result.stdout)] == [
        ("tax", None),
        ("owl", ["storm"]),
    ]
    assert result.stderr == ""
    assert "Changed card: Owl (owl), with --variant storm\n" in diff(("Screech.", "Whisper.")).stdout


def test_editions_that_were_not_compared_are_named():
    result = diff(("Screech.", "Whisper."), flags=["--variant", "calm"])
    assert "No text has changed." in result.stdout and "Only the edition `--variant calm`" in result.stderr
    result = diff(("  calm:", "  fair: {title: Fair winds}\n  calm:"))
    assert "Added variant: Fair winds (fair)" in result.stdout and "`--variant fair`" in result.stderr


def test_a_value_that_only_a_template_prints_is_listed():
    listed = diff(("Gain 1 sun", "Gain 2 sun")).stdout
    assert "Changed value: glow, which a template prints on Fish\n    text: Gain [-1-]{+2+} sun." in listed


@pytest.mark.slow
def test_one_value_is_one_erratum_with_real_headings_and_icons():
    cardgen.build("old")
    edits = [
        ("coins: 1,", "coins: 2,"),
        ("Hoot 1", "Hoot 2"),
        ("Gain 1", "Gain 3"),
        ("4 [pearl]", "5 [pearl]"),
    ]
    result = diff(*edits, flags=["-o", "changes"], old="output/old")
    errata = pdf_text("changes/errata.pdf")
    assert "errata.pdf: 4 changes on 1 page" in result.stdout
    assert "Fog · Changed Pay 1 coin 2 coins. … Also in: Tax; 2 Tolls" in errata
    # A card that changed in other ways too, or in the same way by chance, has its own erratum.
    assert "Tax · Changed" in errata and "Owl · Changed" in errata
    assert "Fish · Changed Gain 1 3 sun." in errata
    assert not any(word in errata for word in ("bare_text", "[pearl]", "New look", "sail on"))


@pytest.mark.slow
def test_a_manifest_that_records_no_values_still_compares():
    manifest = cardgen.build("old")[0].folder / "manifest.json"
    manifest.write_text(
        json.dumps({k: v for k, v in json.loads(manifest.read_text()).items() if k != "values"})
    )
    assert "3 changes on 1 page" in diff(("coins: 1,", "coins: 2,"), flags=["-o", "c"], old=manifest).stdout


@pytest.mark.slow
def test_change_bars_stand_beside_the_changed_rule_only():
    rules = "rules: [{title: A, text: Dock here.}, {title: B, text: Pay %s.}, {title: C, text: Stop now.}]"
    for name, toll in (("a", "little"), ("b", "plenty")):
        write_game(Path(name), rules % toll)
    assert "with bars beside 1 rule" in run("diff", "a", "b", "-o", "changes", "--change-bars").stdout
    with pdfplumber.open("changes/rules-changes.pdf") as pdf:
        [page] = (page for page in pdf.pages if "plenty" in page.extract_text())
        words = {word["text"]: word for word in page.extract_words()}
        margin = page.crop((page.width * 0.8, 0, page.width, page.height)).to_image(72).original.convert("L")

    def is_barred(word):
        row = round((words[word]["top"] + words[word]["bottom"]) / 2)
        return margin.crop((0, row, margin.width, row + 1)).getextrema()[0] < 160

    assert [is_barred(word) for word in ("Dock", "plenty.", "Stop")] == [False, True, False]
