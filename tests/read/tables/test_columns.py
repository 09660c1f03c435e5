import pytest

import cardgen
from cardgen.diagnostics import Report
from cardgen.read.game import read_game
from tests.read.tables.sheets import read
from tests.support import run, write_game


def test_an_id_is_never_a_count(tmp_path):
    assert read(tmp_path, "id,name / 174430,Fox / 161936,Owl").cards == [
        {"id": "174430", "title": "Fox"},
        {"id": "161936", "title": "Owl"},
    ]


@pytest.mark.parametrize(
    "name", ["count", "Qty", "QUANTITY", "Copies", "@count", "Anzahl", "Qty (deck)", "Total Qty"]
)
def test_usual_names_of_the_count(tmp_path, name):
    cards = read(tmp_path, f"Name;{name} / Fox;2 / Owl;0 / Elk;").cards
    assert [card.get("count") for card in cards] == ["2", "0", None]


@pytest.mark.parametrize("count", ["-1", "2.5", "two", "~", "1.000", "x", "²", "n/a", "1-2", "$5"])
def test_a_bad_count_names_its_cell_and_loses_only_its_row(tmp_path, count):
    result = read(tmp_path, f"Name,Qty / Fox,2 / Owl,{count}")
    error = result.only("bad-count")
    assert (result.titles, error.span[1:3]) == (["Fox"], (3, 5))
    assert error.message.startswith(f"Cell B3 holds `{count}`")


@pytest.mark.parametrize("count", ["10", "10.0", "10,00", "x10", "１０", "1.0E+01", " 10 "])
def test_spellings_of_a_count(tmp_path, count):
    assert read(tmp_path, f"Name;Qty / Fox;{count}").cards[0]["count"] == "10"


def test_a_huge_count_is_refused(tmp_path):
    assert read(tmp_path, "Name,Qty / Fox,999999999").codes == ["over-limit"]


def test_every_column_keeps_its_values(tmp_path):
    result = read(
        tmp_path, "Card Type,Name,Mana Cost,Flavor,Color,Image,Effect,Description,HP / a,b,c,d,e,f.png,g,h,i"
    )
    assert result.cards == [
        {"type": "a", "title": "b", "cost": "c", "flavour": "d", "colour": "e", "art": "f.png"}
        | {"text": "g", "Description": "h", "HP": "i"}
    ]


def test_headings_in_another_language(tmp_path):
    assert read(tmp_path, "Nom;Texte;Pattes / Renard;Piochez.;4").cards == [
        {"title": "Renard", "text": "Piochez.", "Pattes": "4"}
    ]


def test_the_user_gives_roles_by_heading_letter_or_number(tmp_path):
    columns = {"title": "eläin", "text": "A", "count": "3", "legs": "D", "ignore": "Name, F"}
    result = read(tmp_path, "Sääntö,Eläin,Kpl,Jalat,Name,Muu / Nosta.,Kettu,2,4,x,y", columns=columns)
    assert (result.cards, result.codes) == (
        [{"text": "Nosta.", "title": "Kettu", "count": "2", "legs": "4"}],
        [],
    )


def test_a_role_can_be_switched_off(tmp_path):
    result = read(tmp_path, "name,count / Vlad,Dracula", columns={"count": "none"})
    assert result.cards == [{"title": "Vlad", "Count": "Dracula"}]


@pytest.mark.parametrize(
    ("columns", "code", "hint"),
    [
        ({"title": "Nmae"}, "unknown-column", "`Name`"),
        ({"titel": "Name"}, "unknown-role", "`title`"),
        ({"title": "A", "text": "Name"}, "bad-value", "one role"),
    ],
)
def test_a_mistaken_role_gets_a_hint(tmp_path, columns, code, hint):
    assert hint in read(tmp_path, "Name,Legs / Fox,4", columns=columns).only(code).hints[0].message


def test_columns_named_like_a_cards_own_keys_are_plain_fields(tmp_path):
    result = read(
        tmp_path, "name,print,clauses,template,number,art / Fox,yes,2,wide,7,A fox / Owl,no,1,tall,7,"
    )
    assert result.codes == []
    assert result.cards[0] == {
        "title": "Fox", "Print": "yes", "Clauses": "2", "Template": "wide", "Number": "7", "Art": "A fox"
    }  # fmt: skip
    assert "If `number` counts copies" in result.note


def test_a_template_column_counts_once_a_template_exists(tmp_path):
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates/wide.html").touch()
    assert read(tmp_path, "Name,Template / Fox,wide").cards == [{"title": "Fox", "template": "wide"}]


def test_repeated_ids_become_a_field(tmp_path):
    result = read(tmp_path, "ID,Name / 1,Fox / 1,Owl")
    assert (result.cards[1], result.codes) == ({"ID": "1", "title": "Owl"}, ["repeated-id"])


def test_a_back_is_a_card_or_a_face(tmp_path):
    result = read(
        tmp_path, "Id,Name,Back / F-1,Fox,Paris / o,Owl,F-1 / e,Elk,back.PNG / y,Yak,None / z,Zebu,z"
    )
    backs = [card["back"] for card in result.cards]
    assert backs == [{"text": "Paris"}, "F-1", {"art": "back.PNG"}, "none", {"text": "z"}]


def test_a_back_can_have_several_columns(tmp_path):
    (card,) = read(tmp_path, "Name,Back title,Back / Fox,Answer,Paris").cards
    assert card == {"title": "Fox", "back": {"title": "Answer", "text": "Paris"}}


@pytest.mark.parametrize(
    ("header", "keys"),
    [
        ("Name,Text,Text", ["title", "text", "Text"]),
        ("Name,Icon,Icon", ["title", "Icon", "Icon (2)"]),
        ("Name,,Text", ["title", "Column B", "text"]),
        ("Name,Qty,Count", ["title", "Qty", "count"]),
    ],
)
def test_doubtful_headings_lose_nothing(tmp_path, header, keys):
    result = read(tmp_path, f"{header} / Fox,1,2")
    assert result.cards == [dict(zip(keys, ["Fox", "1", "2"], strict=True))]
    assert result.codes == ["doubtful-column"]


def test_unusual_headings_over_names_and_existing_images(tmp_path):
    (tmp_path / "orc.png").touch()
    result = read(tmp_path, "Monster,HP,File / Orc,3,orc.png")
    assert (result.cards, result.codes) == ([{"title": "Orc", "HP": "3", "art": "orc.png"}], [])


def test_sentences_are_not_taken_for_titles(tmp_path):
    assert read(tmp_path, "Frage,Punkte / Wer war es?,2").cards == [{"Frage": "Wer war es?", "Punkte": "2"}]


def test_ignoring_every_column_leaves_no_cards(tmp_path):
    assert read(tmp_path, "Name / Fox", columns={"ignore": "A"}).codes == ["no-cards"]


def test_a_back_that_is_another_cards_title_is_that_card(tmp_path):
    (tmp_path / "deck.csv").write_text(
        "Name,Text,Back\nCalm Sea,Move three.,Rough Sea\nRough Sea,Move one.,\n"
    )
    assert cardgen.load(tmp_path / "deck.csv").cards[0].back.text == "Move one."


def test_a_print_option_is_no_role(tmp_path):
    result = read(tmp_path, "Name,Size / Fox,tarot", columns={"size": "Size"})
    assert "sets no card's size" in result.only("unknown-role").message
    assert "Other fields: `size` from `Size`." in result.note
    assert read(tmp_path, "Name,Size / Fox,Huge", columns={"size": "Size"}).codes == []


def test_pictures_that_are_not_found_are_reported_under_any_heading(tmp_path):
    table = "Name,Icon / Fox,icons/fox.png / Owl,owl.png"
    assert read(tmp_path, table).only("missing-file").span[1:3] == (2, 5)
    (tmp_path / "owl.png").touch()
    assert [card["art"] for card in read(tmp_path, table).cards] == ["icons/fox.png", "owl.png"]


def test_an_included_table_names_pictures_from_the_games_folder_or_its_own(tmp_path):
    files = {
        "data/deck.csv": "Name,Icon\nFox,icons/fox.png\nOwl,owl.png",
        "icons/fox.png": "",
        "data/owl.png": "",
    }
    game = read_game(write_game(tmp_path, "include: [data/deck.csv]", files), Report())
    assert [card.fields["art"] for card in game.definition.cards] == ["icons/fox.png", "data/owl.png"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("deck.yaml", "- title: Fox\n  tint: #112233\n  text: Run.\n"),
        ("deck.yaml", "cards:\n  - title: Fox\n    tint: ask: why\n    text: Run.\n"),
        ("deck.csv", 'Name,Tint,Text\nFox,"Ã©" or so,Run.\n'),
        ("deck.csv", "Name,Tint,Tint,Text\nFox,#REF!,a.png,Run.\n"),
    ],
)
def test_an_ignored_column_cannot_stop_a_deck(tmp_path, name, content):
    (tmp_path / name).write_text(content, encoding="utf-8")
    assert run("check", tmp_path / name, "--strict").exit_code == 1
    assert run("check", tmp_path / name, "--strict", "--column", "ignore=tint").exit_code == 0


def test_a_cut_value_beside_an_ignored_one_is_still_an_error(tmp_path):
    (tmp_path / "deck.yaml").write_text("- title: Fox\n  tint: #112233\n  text: Draw #3\n")
    output = run("check", tmp_path / "deck.yaml", "--column", "ignore=tint").output
    assert (output.count("error[yaml-cut]"), "deck.yaml:3:" in output) == (1, True)


def test_several_columns_can_be_the_lines_of_the_text(tmp_path):
    result = read(tmp_path, "Name,line1,line2 / Fox,Run,away. / Owl,,Look.", columns={"text": "line1, line2"})
    assert ([card["text"] for card in result.cards], result.codes) == (["Run\naway.", "Look."], [])


def test_the_names_over_repeated_headings_tell_them_apart(tmp_path):
    result = read(tmp_path, ",Gives,,Needs, / Name,Wood,Ore,Wood,Ore / Mill,1,2,3,4")
    fields = {"Gives Wood": "1", "Gives Ore": "2", "Needs Wood": "3", "Needs Ore": "4"}
    assert (result.cards, result.codes) == ([{"title": "Mill"} | fields], [])


def test_the_note_suggests_the_column_that_looks_like_the_text(tmp_path):
    result = read(tmp_path, "Name,Legs,Instructions / Fox,4,Run to the far side of the map.")
    assert "--column text=Instructions" in result.only("table-read").hints[0].message


def test_a_count_may_be_an_expression(tmp_path):
    files = {"deck.csv": "Name,Rank,Qty\nFox,2,6-Rank\nOwl,1,$players\nElk,1,players + 1\n"}
    game = write_game(tmp_path, "values: {players: 3}\ninclude: [deck.csv]", files)
    assert [card.count for card in cardgen.load(game).cards] == [4, 3, 4]


def test_a_row_with_an_error_brings_no_other_error(tmp_path):
    files = {"deck.csv": "Name,Qty\nFox,two\nOwl,1,2\nElk,1\n"}
    game = write_game(
        tmp_path, "include: [deck.csv]\ncards: [{title: A, back: fox, text: $cards.owl}]", files
    )
    assert [each.code for each in cardgen.check(game) if each.severity != "note"] == [
        "bad-count",
        "ragged-row",
    ]


def test_an_art_column_may_name_icons(tmp_path):
    assert read(tmp_path, "Name,Art / Fox,mdi:anchor").cards == [{"title": "Fox", "art": "mdi:anchor"}]
