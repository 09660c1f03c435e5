"""Any text that is saved reads back the same, and nothing else in its file moves."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardgen.compose.edition import chosen_scope
from cardgen.compose.scope import Scopes
from cardgen.diagnostics import Report
from cardgen.edit.counts import TypedCounts
from cardgen.edit.edit import Edit, tidied
from cardgen.edit.fields import owners, typed_in
from cardgen.edit.history import ChangedOnDisk, History
from cardgen.edit.source_file import CannotEdit, SourceFile
from cardgen.edit.yaml_entries import with_entry
from cardgen.files import bundled_games
from cardgen.read.game import read_game

# «» marks the stretch that an edit of the second card's or rule's text may change.
SOURCES = {
    "plain.yaml": "cards:\n  - title: Å  # one\n  - title: B\n    text: «old  # why»\n    cost: 2\n",
    "flow.yaml": "\ufeffcards: [{title: 😀}, {title: B, text: «'old'», cost: 010}]  # end",
    "block.yaml": "cards:\r\n- title: A\r\n- title: B\r\n"
    "  text: «|  # why\r\n    old\r\n    more»\r\n\r\n# next\r\n  cost: 2\r\n",
    "anchored.yaml": "cards:\n  - title: A\n  - title: B\n    text: &shared «old»",
    "empty.yaml": "cards:\n  - title: A\n  - title: B\n    text:«»\n    cost: 2\n",
    "absent.yaml": "cards:\n  - title: A\n  - title: B  # why«»\n    print: {size: tarot}\n",
    "absent_flow.yaml": "cards: [{title: A}, {title: B«»}]\n",
    "deck.json": '{"cards": [{"title": "A"},\n\t{"title": "B", "text": «"old"», "cost": 2}]}',
    "deck.csv": 'title,text,cost\r\nÅ,"two\r\nlines",1\r\nB,«old»,2\r\nC,c,3\r\n',
    "quoted.csv": 'title;text;cost\nA;a;1\nB;«"o;ld"»;2',
    "blank.csv": 'title,cost,text,type\n"A,1",1,a,x\nB,2,«»,y\n',
    "short_row.tsv": "title\tcost\ttext\nA\t1\ta\nB\t2«»\n",
}
PIECES = [
    *"ab 1\n\t#:,;-'\"[]{}&*!|>%@`$?é😀\\",
    ": ",
    " #",
    "- ",
    "null",
    "\n\n",
    "\r\n",
    "\n  ",
    "---",
    "\u2028",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


def opened(path, kind="card", place=1):
    def read():
        game = read_game(path, Report())
        return game, chosen_scope(Scopes(game), None).definition

    return Edit(*read(), kind, place, ""), lambda: read()[1]


def saved(path, values, kind="card", place=1):
    edit, read = opened(path, kind, place)
    contents = edit.checked_contents(values, read)
    History().save("", {each: file.data for each, file in edit.files.items()}, contents)
    definition = read()
    typed = (typed_in(each, TypedCounts(definition)) for each in owners(definition, kind))
    return [{name: tidied(text) for name, text in texts.items()} for texts in typed]


@pytest.mark.slow
@pytest.mark.parametrize("name", SOURCES)
@settings(max_examples=25)
@given(text=TEXTS)
def test_a_saved_text_reads_back_and_nothing_else_moves(tmp_path_factory, name, text):
    path = tmp_path_factory.mktemp("game") / name
    before, rest = SOURCES[name].split("«")
    old, after = rest.split("»")
    path.write_bytes(original := (before + old + after).encode())
    expected = saved(path, {})
    try:
        found = saved(path, {"text": text})
    except CannotEdit:
        # The readers of tables and JSON tidy blanks and line separators. Only YAML holds every text.
        assert path.suffix != ".yaml" and path.read_bytes() == original
        assert set(tidied(text)) & set("\t\u2028\n\\")
        return
    written = path.read_bytes().decode()
    assert (
        written.startswith(before)
        and written.endswith(after)
        and ("# why" in written) == ("# why" in before + old)
    )
    assert "\r" not in before or "\n" not in written.replace("\r\n", "")
    assert found[1].pop("text", "").split() == text.split() or path.suffix == ".csv"
    expected[1].pop("text", "")
    assert found == expected


@pytest.mark.parametrize(
    ("old", "value", "new"),
    [
        ("text: old", "Pay 3.", "text: Pay 3."),
        ("text: old", "Note: pay #3", "text: 'Note: pay #3'"),
        ('text: "old"', "Pay.", 'text: "Pay."'),
        ("text: old # why", "One.\n\nTwo.", "text: |- # why\n      One.\n\n      Two."),
    ],
)
def test_yaml_stays_readable(tmp_path, old, value, new):
    (path := tmp_path / "game.yaml").write_text(f"cards:\n  - {old}\n")
    saved(path, {"text": value}, place=0)
    assert path.read_text() == f"cards:\n  - {new}\n"


def test_several_fields_are_saved_together(tmp_path):
    (path := tmp_path / "game.yaml").write_text("cards:\n  - title: A\n    cost: 1\n    tags: [x, y]\n")
    saved(path, {"title": "B", "text": "Go.", "short": "G", "tags 2": "z, w"}, place=0)
    assert (
        path.read_text()
        == "cards:\n  - title: B\n    cost: 1\n    text: Go.\n    short: G\n    tags: [x, 'z, w']\n"
    )


# «old|new» marks the second card's count, before and after it is set to 12.
COUNTS = {
    "block.yaml": "cards:\n  - title: A\n  - title: B\n    count: «2|12»  # why\n",
    "absent.yaml": "cards: [{title: A, count: 2}, {title: B«|, count: 12»}]",
    "deck.yaml": "decks:\n  d:\n    cards: [{title: A}, {title: B, cost: 2, count: «6 - cost|12»}]",
    "other_name.yaml": "- {name: A, qty: 1}\n- {name: B, qty: «3|12»}\n",
    "deck.json": '[{"title": "A", "count": 1}, {"title": "B", "count": «2|12»}]',
    "absent.json": '{"cards": [{"title": "A"}, {«|"count": 12, »"title": "B"}]}',
    "deck.csv": "Name,Qty,Text\r\nA,1,a\r\nB,«x3|12»,b\r\n",
    "first.csv": 'count;title\n1;A\n"«2|12»";B',
    "blank.csv": "title,count,text\nA,2,a\nB,«|12»,b\n",
}


def with_count(source, side):
    return re.sub(r"«(.*)\|(.*)»", rf"\{side}", source).encode()


@pytest.mark.parametrize("name", COUNTS)
def test_a_count_is_saved_and_nothing_else_moves(tmp_path, name):
    (path := tmp_path / name).write_bytes(with_count(COUNTS[name], 1))
    saved(path, {"count": "12"})
    assert path.read_bytes() == with_count(COUNTS[name], 2)
    for typed, count in [("12", 12), ("0", 0), ("", None), ("3", 3)]:
        saved(path, {"count": typed})
        assert opened(path)[1]().cards[1].count == count


@pytest.mark.parametrize("name", ["block.yaml", "deck.json", "deck.csv"])
@pytest.mark.parametrize("typed", ["two", "-1", "1.5", "99999999"])
def test_a_bad_count_is_refused(tmp_path, name, typed):
    (path := tmp_path / name).write_bytes(old := with_count(COUNTS[name], 1))
    with pytest.raises(CannotEdit, match=f"`{typed}` is not a number of copies"):
        saved(path, {"count": typed})
    assert path.read_bytes() == old


def test_a_count_that_has_no_place_of_its_own_is_not_edited(tmp_path):
    (path := tmp_path / "game.yaml").write_text(
        "decks:\n  d:\n    computed: {count: cost + 1}\n    cards: [{title: A, cost: 1}]"
    )
    assert "Edit `game.yaml`, line 3" in opened(path, place=0)[0].locked["count"]
    path.write_text("decks:\n  d:\n    each: {count: 1-3}\n    cards: [{title: A}]")
    assert "Edit `game.yaml`, line 3" in opened(path)[0].locked["count"]
    (path := tmp_path / "deck.csv").write_text("title,text\nA,a\nB,b\n")
    assert "count" not in opened(path)[0].fields


RULES = "# Game\r\n\r\n## 1.1 Tolls\r\n\r\nShips pay.\r\n\r\n- At once.\r\n\r\n## 1.2 End\r\n\r\nStop.\r\n"


def test_a_rule_is_edited_in_its_markdown(tmp_path):
    (path := tmp_path / "rules.md").write_bytes(RULES.encode())
    saved(path, {"title": "Fees", "text": "Boats **pay**.\n\nSee 1.2."}, "rule", 0)
    new = RULES.replace("Tolls", "Fees").replace(
        "Ships pay.\r\n\r\n- At once.", "Boats **pay**.\r\n\r\nSee 1.2."
    )
    assert path.read_bytes().decode() == new
    with pytest.raises(CannotEdit, match="add or remove"):
        saved(path, {"text": "Pay.\n\n## 1.15 More\n\nAgain."}, "rule", 0)
    assert path.read_bytes().decode() == new


@pytest.mark.parametrize("codec", ["cp1252", "utf-16"])
def test_a_table_keeps_its_encoding(tmp_path, codec):
    (path := tmp_path / "deck.csv").write_bytes("title,text\nCafé,Größe für alle\nB,old\n".encode(codec))
    saved(path, {"text": "Déjà"})
    assert path.read_bytes() == "title,text\nCafé,Größe für alle\nB,Déjà\n".encode(codec)
    if codec == "cp1252":
        with pytest.raises(CannotEdit, match="has no `Ж`"):
            saved(path, {"text": "Ж"})


def test_what_cannot_be_written_says_where_to_edit(tmp_path):
    import openpyxl

    book = openpyxl.Workbook()
    for row in (["Name", "Text"], ["A", "a"], ["B", "b"]):
        book.active.append(row)
    book.save(tmp_path / "deck.xlsx")
    assert "`deck.xlsx`, Sheet!B3" in opened(tmp_path / "deck.xlsx")[0].locked["text"]
    assert "cardgen new mine --from kremlin" in opened(bundled_games()["kremlin"])[0].locked["title"]
    (tmp_path / "here").mkdir()
    (tmp_path / "real.yaml").write_text("cards: [{title: A}, {title: B}]")
    (tmp_path / "here/link.yaml").symlink_to(tmp_path / "real.yaml")
    assert "outside the game's own folder" in opened(tmp_path / "here/link.yaml")[0].locked["title"]


def test_neither_a_save_nor_an_undo_overwrites_another_change(tmp_path):
    (path := tmp_path / "a.yaml").write_text("1")
    history = History()
    history.save("one", {path: b"1"}, {path: b"2"})
    with pytest.raises(ChangedOnDisk):
        history.save("two", {path: b"1"}, {path: b"3"})
    path.write_text("4")
    with pytest.raises(ChangedOnDisk):
        history.undo()
    path.write_text("2")
    history.undo()
    assert (path.read_text(), history.last) == ("1", None)


def test_an_undo_removes_only_the_folder_that_the_save_made(tmp_path):
    (tmp_path / "theirs").mkdir()
    paths, history = [tmp_path / "theirs/a.yaml", tmp_path / "new/a.yaml"], History()
    history.save("both", dict.fromkeys(paths), dict.fromkeys(paths, b"1"))
    history.undo()
    assert list(tmp_path.rglob("*")) == [tmp_path / "theirs"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("extends: a", "extends: a\nboxes:\n  t:\n    at: [1mm, 2%]"),
        ("boxes:\n# c\nx: 1\n", "boxes: {t: {at: [1mm, 2%]}}\n# c\nx: 1\n"),
        ("boxes:\n  t: {at: 3mm, b: c} # d\n", "boxes:\n  t: {at: [1mm, 2%], b: c} # d\n"),
        ("boxes:\n  t: {b: c}\n", "boxes:\n  t: {b: c, at: [1mm, 2%]}\n"),
        (
            "boxes:\n  t:\n    at:\n    - 1\n    - 2\n  # u\n  u: {}\n",
            "boxes:\n  t:\n    at: [1mm, 2%]\n  # u\n  u: {}\n",
        ),
        (
            "boxes:\n  u:\n    b: |\n      c\n\nx: 1",
            "boxes:\n  u:\n    b: |\n      c\n  t:\n    at: [1mm, 2%]\n\nx: 1",
        ),
    ],
)
def test_an_entry_is_set_by_its_keys(tmp_path, old, new):
    (path := tmp_path / "a.yaml").write_text(old)
    assert with_entry(SourceFile.read(path), ["boxes", "t", "at"], ["1mm", "2%"]).text == new
