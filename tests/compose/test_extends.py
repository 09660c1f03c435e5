import re
from pathlib import Path

import pytest
from PIL import Image

import cardgen
from tests.support import assert_marked, codes, diagnostics_of, pdf_text, run, told, write_game

BASE = """\
id: base
title: Harbour
credits: By Ann.
print: {min_text: 7, paper: letter}
template: own
icons: {coin: coin.png}
values: {toll: 3}
cards:
  - {title: Fog, text: "Pay $toll [coin].", short: Pay $toll.}
  - {title: Calm, text: Wait.}
rules: [{title: Tolls, text: Ports charge $toll.}]
variants:
  dear: {title: Dear, patches: [{set: toll, to: 5}]}
"""
TEMPLATE = '<div style="padding: 4mm">{{ card.title }} {{ card.text }} {% include "mark.html" %}</div>'
OURS = """\
extends: base
title: Our Harbour
credits: By Bob.
print: {paper: a4}
patches:
  - {set: values.toll, to: 4}
cards: [{title: Gale, text: As $fog.}]
rules: [{title: Gales, text: See $tolls.}]
"""


@pytest.fixture
def ours(tmp_path):
    files = {"templates/own.html": TEMPLATE, "templates/mark.html": "anchor"}
    Image.new("RGB", (64, 64), "gold").save(write_game(tmp_path / "ours/base", BASE, files) / "coin.png")
    return write_game(tmp_path / "ours", OURS)


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_a_game_adds_to_its_base_and_takes_its_later_corrections(ours):
    edit(ours / "base/game.yaml", "Wait.", "Wait a turn.")
    game = cardgen.load(ours)
    assert (game.id, game.title) == ("ours", "Our Harbour") and cardgen.check(ours) == []
    assert [card.text for card in game.cards] == ["Pay 4 [coin].", "Wait a turn.", "As Fog."]
    assert [(rule.number, rule.text) for rule in game.rules] == [("1", "Ports charge 4."), ("2", "See 1.")]
    assert cardgen.load(ours, variants=["dear"]).cards[0].short == "Pay 5."


def test_a_conditional_patch_comes_after_the_variants(ours):
    edit(ours / "game.yaml", "to: 4}", "to: 6, when: dear}")
    assert [cardgen.load(ours, variants=v).cards[0].short for v in ([], ["dear"])] == ["Pay 3.", "Pay 6."]


def test_a_base_may_have_a_base_and_a_patch_may_remove_its_variant(ours):
    top = ours.parent
    write_game(top, "extends: ours\npatches: [{remove: variants.dear}, {remove: cards.calm}]")
    game = cardgen.load(top)
    assert ([card.short for card in game.cards], game.variants) == (["Pay 4.", ""], [])
    assert cardgen.check(top) == []


def test_patches_need_no_base_and_reach_generated_cards(tmp_path):
    game = (
        "decks: {d: {each: {title: 1-3}}}\npatches: [{remove: cards.2}, {set: decks.d.each.title, to: 1-4}]"
    )
    assert [card.title for card in cardgen.load(write_game(tmp_path, game)).cards] == ["1", "3", "4"]


@pytest.mark.slow
def test_it_prints_with_the_bases_files_unless_it_has_its_own(ours, tmp_path):
    [built] = cardgen.build(ours, tmp_path / "out", strict=True)
    assert pdf_text(built.folder / "cards.pdf").count("anchor") == 3
    assert "A4" in built.documents[0].instructions and "By Bob. By Ann." in pdf_text(
        built.folder / "rules.pdf"
    )
    write_game(ours, OURS, {"templates/mark.html": "compass"})
    [built] = cardgen.build(ours, tmp_path / "out", strict=True)
    assert pdf_text(built.folder / "cards.pdf").count("compass") == 3


@pytest.mark.slow
def test_diff_prints_only_what_differs_from_the_base(ours, tmp_path):
    assert run("diff", ours / "base", ours, "-o", tmp_path / "changes").exit_code == 0
    cards = pdf_text(tmp_path / "changes/reprint.pdf")
    assert ("Fog" in cards, "Gale" in cards, "Calm" in cards) == (True, True, False)
    assert "Gales" in pdf_text(tmp_path / "changes/errata.pdf")


def test_what_the_base_drops_or_changes_is_reported_at_the_patch(ours):
    run("review", ours, "--accept")
    edit(ours / "game.yaml", "to: 4", "to: 2")
    assert cardgen.check(ours) == []
    edit(ours / "base/game.yaml", "toll: 3", "toll: 7")
    [found] = cardgen.check(ours)
    assert (found.code, found.span.file, found.span.line) == ("unreviewed", str(ours / "game.yaml"), 6)
    assert "[-3-]{+7+}" in run("review", ours).output
    edit(ours / "base/game.yaml", "toll", "fee")
    assert [
        (each.code, each.span.line) for each in cardgen.check(ours) if "base" not in each.span.file[-16:]
    ] == [("patch-target", 6)]


def test_what_the_base_has_reviewed_is_not_asked_again(ours):
    run("review", ours, "--accept")
    edit(ours / "base/game.yaml", "short: Pay", "short: Give")
    assert codes(cardgen.check(ours)) == ["unreviewed"]
    run("review", ours / "base", "--accept")
    assert cardgen.check(ours) == []


def test_mistakes_in_a_game_that_extends(ours):
    assert_marked(
        ours,
        """\
        extends: base
        values: {toll: 1}  # ! duplicate-key
        cards: [{id: fog}]  # ! duplicate-id
        patches:
          - {set: calm.txet, to: Go.}  # ! patch-target
          - {remove: calm, when: nope}  # ! unknown-variant
        rules: [{text: Try $variants.named.}, {text: More., when: ruled}]
        variants:
          named: {title: Named}
          ruled: {title: Ruled}
          secret: {title: Secret, patches: [{set: calm.count, to: 2}]}  # ! unmentioned-variant
        """,
    )


def test_an_error_that_a_patch_causes_in_the_base_says_whose_file_it_is(ours):
    found = diagnostics_of(ours, "extends: base\npatches: [{remove: values.toll}]")
    assert "unknown-slot" in codes(found) and "base game" in told(found)


@pytest.mark.parametrize(
    ("ours_extends", "base_extends", "code"),
    [
        (".", "", "cycle"),
        ("base", "..", "cycle"),
        ("..", "", "outside-folder"),
        ("base", "../..", "outside-folder"),
        ("kremln", "", "missing-file"),
        ("[a, b]", "", "bad-value"),
    ],
)
def test_a_base_that_cannot_be(ours, ours_extends, base_extends, code):
    write_game(ours / "base", f"title: B\nextends: {base_extends}\n")
    [found] = diagnostics_of(ours, f"title: A\nextends: {ours_extends}\n")
    assert (found.code, found.span.line) == (code, 2) and found.hints


@pytest.mark.slow
def test_the_manuals_house_rule_passes_a_strict_check(tmp_path):
    page = (Path(__file__).parents[2] / "docs/extending.md").read_text("utf-8")
    folder = write_game(tmp_path, re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)[0])
    assert [each for each in cardgen.check(folder, variants=[]) if each.severity != "note"] == []
    assert "Dacha" in [card.title for card in cardgen.load(folder).cards]
    assert run("play", folder, "card_68").exit_code == 0


def test_the_bases_examples_that_end_differently_are_one_note_in_the_users_own_file(tmp_path):
    base = """\
state: {coins: 0}
values: {prize: 2}
cards: [{title: Prize, text: Gain $values.prize coins.}]
examples:
  once: {play: [prize], expect: {coins: 2}}
  twice: {play: [prize, prize], expect: {coins: 4}}
"""
    game = "extends: base\npatches: [{set: values.prize, to: 3}]\n"
    own = "examples: {mine: {play: [prize], expect: {coins: 9}}}\n"
    found = diagnostics_of(tmp_path, game + own, {"base/game.yaml": base})
    note, warning = (each for each in found if each.code == "example-failed")
    assert (note.severity, Path(note.span.file)) == ("note", tmp_path / "game.yaml")
    assert "2 worked examples of the base game, such as `once`" in note.message
    assert warning.severity == "warning" and "`mine`" in warning.message
