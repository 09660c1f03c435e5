"""Which files are games, which are cards alone, and which are rulebooks."""

import unicodedata

import pytest

import cardgen
from cardgen import limits
from cardgen.diagnostics import CardgenError, Report
from cardgen.read.game import read_game
from tests.render.printing import picture
from tests.support import codes, diagnostics_of, write_game


def read(folder, name, content):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    game = read_game(folder / name, report := Report())
    return game, [found.code for found in report if found.severity != "note"]


@pytest.mark.parametrize(
    ("name", "content", "warnings"),
    [
        ("a.yaml", "cards: [{id: Fox-1, name: Fox, qty: 2}]", []),
        ("a.yaml", "version: 2\nartist: me\ncards: [{name: Fox, qty: 2}]", ["unread-key"]),
        ("a.yaml", "author: me\ncards: [{title: Fox, count: 2}]", ["unread-key"]),
        ("a.yaml", "title: Zoo\nbeasts: [{name: Fox, qty: 2}]", ["unread-key"]),
        ("a.yaml", "units: {Fox: {qty: 2}}\nspells: {Zap: {qty: 1}}", []),
        ("a.yaml", "title: Fox\ncount: 2\nvalue: 3", []),
        (
            "a.json",
            '{"format": "a", "rules": "b", "v": 1, "cards": [{"name": "Fox", "qty": 2}]}',
            ["unread-key"],
        ),
        ("a.jsonl", '{"name": "Fox", "qty": 2}\n', []),
        ("a.txt", "Name\tQty\r\nFox\t2\r\n".encode("utf-16"), []),
        ("a.txt", "My deck\nName,Qty\nFox,2", []),
        ("a.csv", "Duplication,Title\n2,Fox", []),
    ],
)
def test_cards_that_were_not_written_for_us(tmp_path, name, content, warnings):
    game, found = read(tmp_path, name, content)
    assert ((game.definition.cards[0].title, game.definition.cards[0].count), found) == (("Fox", 2), warnings)
    assert game.bare


@pytest.mark.parametrize("name", ["a.json", "a.yaml"])
def test_the_name_beside_the_cards_is_the_title(tmp_path, name):
    game, found = read(tmp_path, name, '{"name": "Zoo", "cards": [{"name": "Fox"}]}')
    assert (game.definition.title, found) == ("Zoo", [])


@pytest.mark.parametrize(
    "content",
    [
        "rulez: []\ncards: [{name: Fox}]",
        "colours: 1\ncards: [{title: Fox}]",
        "values: {a: 1}\nauthor: me\ncards: [{name: Fox}]",
        "title: Zoo\ncrads: [{title: Fox}]",
    ],
)
def test_a_wrong_key_in_a_game_stays_an_error(tmp_path, content):
    assert read(tmp_path, "a.yaml", content)[1] == ["unknown-key"]


def test_a_game_in_json_takes_loose_cards_too(tmp_path):
    game, found = read(tmp_path, "a.json", '{"values": {"a": 1}, "cards": [{"name": "Fox", "qty": 2}]}')
    assert (game.bare, game.definition.cards[0].count, found) == (False, 2, [])


@pytest.mark.parametrize(
    "start", ["Zoo", "Cards, rules and more\nShuffle, deal.", "Rules\tpage 1\nCards\tpage 2", "1.0\tCards\n"]
)
def test_a_rulebook_in_plain_text_is_no_table(tmp_path, start):
    game, _ = read(tmp_path, "a.txt", f"{start}\n\n1.1\tRules\n\nDraw.\n\n1.2\tEnd\n\nStop.")
    assert game.definition.rules and not game.definition.cards


def test_a_list_of_one_column_loses_no_card(tmp_path):
    game, found = read(tmp_path, "a.csv", "Fox\nOwl")
    assert ([card.title for card in game.definition.cards], found) == (["Fox", "Owl"], ["assumed-header"])


def test_a_card_with_art_needs_no_title(tmp_path):
    game, found = read(tmp_path, "a.csv", "Name,Art\nFox,a.png\n,b.png\nOwl,c.png")
    assert (len(game.definition.cards), found) == (3, [])


def test_lists_of_sentences_are_texts(tmp_path):
    game, _ = read(tmp_path, "a.json", '{"name": "Z", "white": ["A cat."], "black": [{"text": "Why?"}]}')
    assert [(card.text, card.fields["type"]) for card in game.definition.cards] == [
        ("A cat.", "white"),
        ("Why?", "black"),
    ]


@pytest.mark.parametrize(
    ("typed", "text"), [(r"Draw.\nPlay.", "Draw.\nPlay."), (r"a\\nb", r"a\nb"), (r"C:\new", r"C:\new")]
)
def test_a_typed_line_break_in_a_table(tmp_path, typed, text):
    (tmp_path / "a.csv").write_text(f"Name,Text\nFox,{typed}")
    assert cardgen.load(tmp_path / "a.csv").cards[0].text == text


@pytest.mark.parametrize(("typed", "stored"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_accents_match_however_they_are_stored(tmp_path, typed, stored):
    game = unicodedata.normalize(typed, "cards: [{title: Poção, art: poção.png}]")
    assert (
        codes(diagnostics_of(tmp_path, game, {unicodedata.normalize(stored, "poção.png"): picture()})) == []
    )
    assert cardgen.load(tmp_path).cards[0].title == "Po\xe7\xe3o"


@pytest.mark.parametrize(
    ("limit", "name", "content"),
    [
        ("COPIES", "a.yaml", "- a\n" * 12),
        ("COPIES", "a.yaml", "- [a, b]\n" * 13),
        ("COPIES", "game.yaml", "cards:\n" + "- {title: a, count: 0}\n" * 11),
        ("COPIES", "a.json", f"[{'1,' * 30} and a fault that is never reached"),
        ("NODES", "a.yaml", "\n" * 11 + "- a"),
        ("NODES", "a.yaml", f"[{'a,' * 11}]"),
    ],
)
def test_too_many_cards_or_values_are_refused_while_reading(tmp_path, monkeypatch, limit, name, content):
    monkeypatch.setattr(limits, limit, 10)
    with pytest.raises(CardgenError) as refusal:
        read(write_game(tmp_path, ""), name, content)
    assert codes(refusal.value.diagnostics) == ["over-limit"]
