import pytest

from cardgen import limits
from tests.read.tables.sheets import read

CLEAN = 'Name,Qty,Text\nFox,2,"Draw, then discard."\nPoção,1,Heal 2.\nOwl,3,Look.\n'
CARDS = [
    {"title": "Fox", "count": "2", "text": "Draw, then discard."},
    {"title": "Poção", "count": "1", "text": "Heal 2."},
    {"title": "Owl", "count": "3", "text": "Look."},
]


def separated(delimiter):
    return CLEAN.replace(", ", "\0").replace(",", delimiter).replace("\0", ", ")


SAVED_OTHERWISE = {
    "clean": CLEAN,
    "bom": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "utf-16 with tabs": separated("\t").encode("utf-16"),
    "semicolons": separated(";").replace('"', ""),
    "pipes": separated("|"),
    "spaces round delimiters": separated(" , "),
    "sep line": "sep=^\n" + separated("^"),
    "title row": "My deck\n\n" + CLEAN,
    "padded title row": "Cards,,\n,,\n" + CLEAN,
    "title row that is a usual heading": "Card\n" + CLEAN,
    "export details": "Title,My deck\nExported,today\n\n" + CLEAN,
    "group names": "Basics,,Rules\n" + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n\n  \n,,\n"),
    "empty columns": CLEAN.replace("\n", "," * 1000 + "\n"),
    "quoted empty columns": CLEAN.replace("\n", ',""' * 1000 + "\n"),
    "offset": "\n," + CLEAN.replace("\n", "\n,"),
    "capitals": CLEAN.replace("Name,Qty,Text", "CARD NAME, @Count ,rules_text"),
    "commented header": "# " + CLEAN,
    "comments": "# my deck, v2\n" + CLEAN.replace("Owl", '# birds, "mostly\n// later\nOwl'),
    "total": CLEAN + "Total,6,\n",
    "header again": CLEAN.replace("Owl", "Name,Qty,Text\nOwl"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "markdown": "".join(
        f"|{line}|\n" for line in separated("|").replace("\n", "\n---|---|---\n", 1).splitlines()
    ),
    "detached accents": CLEAN.replace("çã", "c\u0327a\u0303"),
    "terminal colours": CLEAN.replace("Heal 2.", "\x1b[32mHeal 2.\x1b[0m"),
    "counts with a point": CLEAN.replace(",2,", ",2.0,").replace(",3,", ",3x,"),
    "row index": ',Name,Qty,Text\n0,Fox,2,"Draw, then discard."\n1,Poção,1,Heal 2.\n2,Owl,3,Look.\n',
}


@pytest.mark.parametrize("content", SAVED_OTHERWISE.values(), ids=SAVED_OTHERWISE)
def test_a_file_as_people_save_it_gives_the_clean_cards(tmp_path, content):
    result = read(tmp_path, content)
    assert (result.cards, result.codes) == (CARDS, [])


@pytest.mark.parametrize(
    "text",
    [
        *("Spell & Trap, cost <3", "Roll <d6>", "{{ 7*7 }}", "Pay $5 or $X", "- 2 VP", "+ 1 Influence"),
        *(
            "#1 priority",
            "68. Coup",
            "2*3 and 4*5",
            "<b>Equip</b><br/>Draw",
            "one\ntwo",
            "007",
            "6.10",
            "3:1",
        ),
    ],
)
def test_values_stay_as_typed(tmp_path, text):
    result = read(tmp_path, f'Name,Text / "{text}","{text}" / Owl,Look')
    assert (result.cards[0], result.codes) == ({"title": text, "text": text}, [])


def test_each_character_has_its_true_place(tmp_path):
    first, second = read(tmp_path, 'Name,Text,Cost / Fox,"Say ""hi""\nsee [x]", 3 / Owl,b,4').tree
    assert first["text"].at(first["text"].index("[x]"))[1:3] == (3, 5)
    assert first["cost"].at(0)[1:3] == (3, 11)
    assert second["text"].span[1:3] == (4, 5)


@pytest.mark.parametrize(
    ("content", "code", "line", "titles"),
    [
        ("Name,Text / Fox,Draw, then discard / Owl,b", "ragged-row", 2, ["Owl"]),
        ("Name,Text,Cost / Fox,Draw / more,3 / Owl,b,1", "ragged-row", 2, ["Fox", "more", "Owl"]),
        ("Name,Text / Fox,Draw, then discard", "ragged-row", 2, []),
        ('Name,Text / Fox,"Draw / Owl,b', "unclosed-quote", 2, []),
        ('Name,Text / Fox,"Draw / Owl,"b, c"', "unclosed-quote", 2, []),
        ('Name,Text / Fox,"Draw / Elk,a / Owl,Move 3"', "stray-quote", 2, ["Fox"]),
        (
            'Name,Text,Cost / Fox,"Draw,1 / ' + "Elk,a,2 / " * 65 + 'Owl 12",b,3 / Yak,c,4',
            "unclosed-quote",
            2,
            ["Yak"],
        ),
        ('Name,Text,Cost / Fox,"Draw,1 / Elk,a,2 / Owl,b,3" / Yak,c,4', "unclosed-quote", 2, ["Yak"]),
        ('"Name","Text" / "Fox","Draw / ' + '"Elk","a" / ' * 65, "unclosed-quote", 2, []),
        ('Name,Text / Fox,"Stop" she said', "stray-quote", 2, ["Fox"]),
        ("Name,Qty / Fox,2 / Owl,3 / Total,9", "doubtful-row", 4, ["Fox", "Owl"]),
        ("Name,Qty / Fox,2 / Owl,3 / ,5", "doubtful-row", 4, ["Fox", "Owl"]),
        ("Name,Qty / Total,2 / Owl,3", "doubtful-row", 2, ["Total", "Owl"]),
        ("Name,Qty / Fox,2 / #Owl,3", "doubtful-row", 3, ["Fox", "#Owl"]),
        ("Name,Cost / ,(gold) / Fox,2 / Owl,3", "doubtful-row", 2, ["Fox", "Owl"]),
        ("Name,Qty / ,pcs / Fox,2 / Owl,3", "doubtful-row", 2, ["Fox", "Owl"]),
        ("Name,Text / ,Run / Fox,a / Owl,b", "doubtful-row", 2, [None, "Fox", "Owl"]),
        ("Name,Cost / Fox,2 / Elk,1 / , / Birds, / Owl,3", "doubtful-row", 5, ["Fox", "Elk", "Birds", "Owl"]),
        ("Name,Text / Fox,a / , / Title,Effect / Owl,b", "doubtful-row", 4, ["Fox", "Title", "Owl"]),
        ("No.,Name / 1,Fox / 2,", "doubtful-row", 3, ["Fox"]),
        ("Name,Cost / Fox,#REF!", "error-cell", 2, ["Fox"]),
        ("Fox;1800;a / Owl;1925;b", "assumed-header", 1, ["Fox", "Owl"]),
        ("Fox,Art,3 / Owl,Law,2", "assumed-header", 1, ["Fox", "Owl"]),
        ("Name,Text / Fox,a\0 / Owl,b", "not-text", 2, []),
        ("Fox,Quick / Owl,Wise", "assumed-header", 1, ["Owl"]),
        ("Name,Fox,Owl / Text,a,b", "assumed-header", 1, ["Text"]),
        ("Fox,1,a / Name,Text,b / Owl,2,c", "assumed-header", 1, ["Owl"]),
        ('"Name,Qty" / "Fox,2"', "not-a-table", 1, []),
        ("", "no-cards", 1, []),
        ("Name,Qty", "no-cards", 1, []),
        ('[{"name": "Fox"}]', "not-a-table", 1, []),
        ("<!DOCTYPE html><p>Sign in", "not-a-table", 1, []),
    ],
)
def test_a_doubt_is_named_at_its_line(tmp_path, content, code, line, titles):
    result = read(tmp_path, content)
    assert (result.codes, result.only(code).span.line, result.titles) == ([code], line, titles)


def test_cards_that_resemble_other_rows_are_kept(tmp_path):
    result = read(tmp_path, 'Name,Text / Total,Score all. / #1 Fan, / Ruler,Move 12" / Elk,')
    assert (result.titles, result.codes) == (["Total", "#1 Fan", "Ruler", "Elk"], [])


def test_rows_that_were_only_filled_down_are_no_cards(tmp_path):
    result = read(tmp_path, "Id,Name,Done / 1,Fox,TRUE / 2,,FALSE / 3,,FALSE")
    assert result.titles == ["Fox"]
    assert "not filled in: rows 3, 4" in result.note


def test_a_single_column_under_a_title(tmp_path):
    result = read(tmp_path, "My deck / Name / Fox / Owl")
    assert (result.titles, result.codes) == (["Fox", "Owl"], [])


def test_decimal_commas_do_not_hide_the_semicolons(tmp_path):
    result = read(tmp_path, "Fuchs;1,5;2,5 / Eule;2,5;1,0", header="none")
    assert result.cards[0] == {"title": "Fuchs", "Column B": "1,5", "Column C": "2,5"}


def test_a_header_and_delimiter_can_be_stated(tmp_path):
    result = read(tmp_path, "Name:Qty / Tier:Wert / Fuchs:gut", header="2", delimiter=":")
    assert (result.cards, result.codes) == ([{"title": "Fuchs", "Wert": "gut"}], [])


@pytest.mark.parametrize("options", [{"header": "9"}, {"header": "top"}, {"delimiter": "ab"}])
def test_an_impossible_option_is_refused(tmp_path, options):
    assert read(tmp_path, CLEAN, **options).codes == ["bad-value"]


def test_the_note_says_what_was_assumed(tmp_path):
    assert read(tmp_path, "Zoo / Name;Qty;Legs / Fox;2;4 / Owl;0;2 / Elk;;4").note == (
        "Read 3 cards, 3 copies, from `deck.csv`. Encoding: UTF-8. Delimiter: semicolon. Header: row 2. "
        "Left out, above the header: row 1. Roles: title from `Name`, count from `Qty`. Other fields: `Legs`."
    )


@pytest.mark.slow
def test_thirty_thousand_cards_pass(tmp_path):
    rows = "".join(f"{n},Card {n},{n % 7},Draw {n}.\n" for n in range(30_000))
    result = read(tmp_path, "id,title,cost,text\n" + rows)
    assert (len(result.tree), result.codes) == (30_000, [])


@pytest.mark.parametrize(
    ("limit", "content"),
    [
        ("FIELD_CHARACTERS", "Name / " + "x" * 51),
        ("NODES", "Name,Text / " + "a,b / " * 60),
        ("COPIES", "Name / " + "a / " * 60),
        ("COLUMNS", "Name" + ",h" * 60 + " / a" + ",b" * 60),
        ("FILE_BYTES", "Name / " + "a / " * 60),
    ],
)
def test_a_table_past_a_limit_is_refused(tmp_path, monkeypatch, limit, content):
    monkeypatch.setattr(limits, limit, 50)
    assert read(tmp_path, content).codes == ["over-limit"]
