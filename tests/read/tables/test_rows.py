"""Which row is the header, and which rows are cards."""

import pytest

from tests.read.tables.sheets import read


@pytest.mark.parametrize(
    ("content", "firsts", "codes"),
    [
        ("Word / Apple / River / Name / Pear", "Apple River Name Pear", []),
        ("Word / Name / Pear", "Name Pear", []),
        ("Name / Apple / Name / Pear", "Apple Name Pear", []),
        ("Apple / Name / Pear", "Apple Name Pear", ["assumed-header"]),
        ("Apple / River /  / Card / Pear", "Apple River Card Pear", ["assumed-header"]),
        ("Word,Hint / Apple,Fruit / Name,Type / Pear,Fruit", "Apple Name Pear", []),
        ("Name,Hint / Apple,Fruit / Title,Text / Pear,Fruit", "Apple Title Pear", []),
        ("English,German / Apple,Apfel / Name,Name / Pear,Birne", "Apple Name Pear", ["assumed-header"]),
        ("Fox,1 / Owl,2 / Name,3 / Elk,4", "Fox Owl Name Elk", ["assumed-header"]),
        ("Forest deck,spring / Author:,Bo / Name,Text / Fox,Run", "Fox", []),
        ("Forest,spring / Bo,home / Name,Qty / Fox,2", "Fox", ["assumed-header"]),
        ("Fox / Owl / Elk / Yak / Name,Type / Ant,Bug", "Ant", ["assumed-header"]),
    ],
)
def test_cards_above_a_row_of_known_words_are_never_dropped_quietly(tmp_path, content, firsts, codes):
    result = read(tmp_path, content)
    assert ([next(iter(card.values())) for card in result.cards], result.codes) == (firsts.split(), codes)


CARDS = ["Fog,Wait.,2 / Hail,Run.,1", "Goat,Eat.,2 / Hen,Lay.,2"]


@pytest.mark.parametrize(
    ("layout", "codes"),
    [
        ("Weather,, / {} / ,, / Animals,, / {}", []),
        (",, / Weather,, / {} /  / Animals,, / {}", []),
        ("WEATHER,, / {} / ANIMALS,, / {}", []),
        ("Weather: / {} / Animals: / {}", []),
        ("{} / -- Animals --,, / {}", []),
        ("{} / ,, / ANIMALS,, / {}", []),
        ("Weather,, / {} / Animals,, / {}", ["doubtful-row"] * 2),
    ],
)
def test_section_rows_are_headings(tmp_path, layout, codes):
    result = read(tmp_path, "name,text,count / " + layout.format(*CARDS))
    assert (result.titles, result.codes) == (["Fog", "Hail", "Goat", "Hen"], codes)
    assert "Left out, as a heading over the cards below: row" in result.note


@pytest.mark.parametrize(
    ("content", "codes"),
    [
        ("Name,Text / Copper, / Fox,Run. / Silver, / Owl,Look. / Elk,Eat.", []),
        ("Name,Text / TNT, / Fox,Run. / Owl,Look.", []),
        ("Name,Text / FOX,Run. / , / TNT, / OWL,Look. / ELK,Eat.", ["doubtful-row"]),
        ("Name,Text,Cost / Fox,Run.,1 / Blank,, / Owl,Look.,2", ["doubtful-row"]),
    ],
)
def test_a_card_with_only_a_title_is_still_a_card(tmp_path, content, codes):
    result = read(tmp_path, content)
    rows = [row.split(",")[0] for row in content.split(" / ")[1:] if row != ","]
    assert (result.titles, result.codes) == (rows, codes)


def test_the_note_names_every_row_that_is_left_out(tmp_path):
    result = read(tmp_path, "Name,Text / Fox,a / " + "# later / " * 12 + "Owl,b / # end")
    assert "Left out, as a comment: rows 3-14, 16." in result.note
