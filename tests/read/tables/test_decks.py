"""A workbook's sheets as decks, and what a deck includes."""

import json

import pytest

from cardgen import limits
from cardgen.diagnostics import Report
from cardgen.model.tree import to_data
from cardgen.read.game import read_game
from tests.read.tables.sheets import xlsx
from tests.support import run, write_game

BOOK = xlsx(
    [["Name", "Text"], ["Fox", "Run."]],
    Birds=[["text", "NAME"], ["Look.", "Owl"]],
    Later=[["Name", "Text"]],
    Events=[["Title", "Effect", "Cost"], ["Fog", "Wait.", 1]],
    Notes=[["Name", "Description"], ["Bo", "Says that foxes are too strong."]],
    Sums=[["Resource", "Total"], ["Wood", 12], ["Ore", 7]],
)


def shown(path, *flags):
    """Each card's deck by its title, and the codes of warnings and errors."""
    cards = json.loads(run("show", path, "--format", "json", *flags).stdout)["cards"]
    found = json.loads(run("check", path, "--format", "json", *flags).stdout)
    decks = {card["title"]: card["deck"] or "" for card in cards}
    assert len(decks) == len(cards)
    return decks, [each["code"] for each in found if each["severity"] != "note"]


def book(folder, content=BOOK):
    (folder / "book.xlsx").write_bytes(content)
    return folder / "book.xlsx"


@pytest.mark.parametrize(
    ("flags", "decks", "codes"),
    [
        ("", {"Fox": "deck", "Owl": "birds"}, ["unread-sheet"]),
        ("--sheet all", {"Fox": "deck", "Owl": "birds", "Fog": "events"}, []),
        ("--sheet Events --sheet 2", {"Fog": "events", "Owl": "birds"}, []),
        ("--sheet all --sheet Notes", {"Fox": "deck", "Owl": "birds", "Fog": "events", "Bo": "notes"}, []),
        ("--sheet Birds --sheet birds", {"Owl": ""}, []),
        ("--sheet all --column ignore=Cost", {"Fox": "deck", "Owl": "birds", "Fog": "events"}, []),
        ("--sheet Birds --sheet Evnts", {}, ["unknown-sheet"]),
    ],
)
def test_which_sheets_are_read(tmp_path, flags, decks, codes):
    assert shown(book(tmp_path), *flags.split()) == (decks, codes)


@pytest.mark.parametrize(
    ("game", "decks"),
    [
        ("include: [{file: book.xlsx, sheet: [Birds, Events]}]", {"Owl": "birds", "Fog": "events"}),
        (
            "include: [book.xlsx, {file: book.xlsx, sheet: Birds}, {file: ./book.xlsx, sheet: Events}]",
            {"Fox": "", "Owl": "", "Fog": ""},
        ),
        ("decks: {a: {include: [{file: book.xlsx, sheet: all}]}}", dict.fromkeys(("Fox", "Owl", "Fog"), "a")),
        (
            "include: [{file: book.xlsx, sheet: all}]\ndecks: {a: {include: [{file: book.xlsx, sheet: 1}]}}",
            {"Fox": "a", "Owl": "birds", "Fog": "events"},
        ),
        (
            "include: ['*.csv']\ndecks: {a: {include: a.csv, cards: [{title: X}]}}",
            {"X": "a", "A": "a", "B": ""},
        ),
        ("include: [more/decks.yaml]", {"C": "inner"}),
    ],
)
def test_what_a_game_includes(tmp_path, game, decks):
    files = {
        "book.xlsx": BOOK,
        "a.csv": "Name\nA",
        "b.csv": "Name\nB",
        "more/decks.yaml": "decks: {inner: {include: c.csv}}",
        "more/c.csv": "Name\nC",
    }
    assert shown(write_game(tmp_path, "title: T\n" + game, files)) == (decks, [])


def test_a_file_in_a_deck_keeps_its_card_options_to_that_deck(tmp_path):
    files = {"big.yaml": "print: {size: tarot, paper: a3}\ninclude: [a.csv]", "a.csv": "Name\nA"}
    definition = read_game(
        write_game(tmp_path, "decks: {big: {include: big.yaml}}", files), Report()
    ).definition
    assert (definition.decks["big"].print.size.height, definition.print.size.height) == pytest.approx(
        (120, 88), abs=1
    )
    assert ([card.title for card in definition.decks["big"].cards], definition.print.paper.height) == (
        ["A"],
        420,
    )
    read_game(write_game(tmp_path, "include: [big.yaml]"), report := Report())
    assert "included-option" in [each.code for each in report]


def test_sheets_that_each_count_from_one_do_not_clash(tmp_path):
    head = ["Id", "No.", "Name", "Back"]
    data = xlsx([head, [1, 1, "Fox", 2], [2, 2, "Den"]], Birds=[head, [1, 1, "Owl", "Den"]])
    assert shown(book(tmp_path, data))[1] == []
    decks = read_game(tmp_path / "book.xlsx", Report()).definition.decks
    cards = [card for deck in decks.values() for card in deck.cards]
    assert [(card.id, card.back, to_data(card.fields)) for card in cards] == [
        ("deck_1", "deck_2", {"Number": "1"}),
        ("deck_2", None, {"Number": "2"}),
        ("birds_1", "Den", {"Number": "1"}),
    ]


def test_sheet_names_that_give_no_id_or_the_same_one(tmp_path):
    sheets = {name: [["Name", "Text"], [name, "Go."]] for name in ("★", "A b", "a-b")}
    decks, codes = shown(book(tmp_path, xlsx([["Name", "Text"], ["Fox", "Run."]], **sheets)))
    assert (list(decks.values()), codes) == (["deck", "sheet", "a_b", "a_b_2"], [])


def test_a_huge_sheet_of_other_data_does_not_stop_the_cards(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "COPIES", 20)
    data = xlsx([["Name", "Text"], ["Fox", "Run."]], Rolls=[[n] for n in range(30)])
    assert shown(book(tmp_path, data)) == ({"Fox": ""}, ["unread-sheet"])


@pytest.mark.parametrize(
    ("text", "deck"),
    [
        ("decks: {wild: {print: {size: tarot}, cards: [{title: Fox}]}}", "wild"),
        ("title: Zoo\ndecks: {wild: {cards: [{title: Fox}]}}", "wild"),
        ("title: Zoo\ndecks: {Wild: [{name: Fox}]}", ""),
        ("title: Zoo\ndecks: [{name: Wild, cards: [{name: Fox}]}]", ""),
        ("title: Zoo\ndecks: {Wild: {cards: [{name: Fox}]}}", ""),
    ],
)
def test_another_tools_decks_are_still_groups_of_cards(tmp_path, text, deck):
    (tmp_path / "zoo.yaml").write_text(text)
    assert shown(tmp_path / "zoo.yaml")[0] == {"Fox": deck}
