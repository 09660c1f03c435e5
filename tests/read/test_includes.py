import os

import openpyxl
import pytest

import cardgen
from tests.support import assert_marked, codes, diagnostics_of, write_game


def test_lists_are_joined_in_order_and_maps_merged(tmp_path):
    files = {
        "more/set10.yaml": "cards: [{title: C, text: $a and $b}]",
        "more/set2.yaml": "values: {b: 2}\ncards: [{title: B}]",
        "deck.csv": "Name,Text\nD,Pay $a\n",
        "rules.md": "# Book\n\n## 1.1 Start\n\nSee 1.2.\n\n## 1.2 End\n\nPay $b.\n",
    }
    game = "values: {a: 1}\ncards: [{title: A}]\ninclude: [more/*.yaml, deck.csv, rules.md]"
    loaded = cardgen.load(write_game(tmp_path, game, files))
    assert [(c.title, c.text) for c in loaded.cards] == [
        ("A", ""),
        ("B", ""),
        ("C", "1 and 2"),
        ("D", "Pay 1"),
    ]
    assert (loaded.title, loaded.rules[-1].text) == ("Book", "Pay 2.")


def test_what_is_defined_twice_gives_both_places(tmp_path):
    other = (
        "title: B  # ! duplicate-key\nvalues: {a: 2}  # ! duplicate-key\ncards: [{id: x}]  # ! duplicate-id"
    )
    found = assert_marked(
        tmp_path, "title: A\nvalues: {a: 1}\ncards: [{id: x, text: $a}]\ninclude: b.yaml", {"b.yaml": other}
    )
    assert [each.hints[0].span.line for each in found] == [1, 2, 3]


def test_a_missing_include_does_not_make_its_names_look_unknown(tmp_path):
    game = """\
    include:
      - value.yaml  # ! missing-file
      - none/*.csv  # ! missing-file
      - game.yaml  # ! duplicate-include
    cards: [{title: A, text: Pay $toll (see 2.1).}]
    """
    assert (
        "values.yaml"
        in assert_marked(tmp_path, game, {"values.yaml": "values: {toll: 1}"})[0].hints[0].message
    )


@pytest.mark.parametrize(
    "name", ["../secret.yaml", "../*.yaml", "link.yaml", "l*.yaml", "{outside}/secret.yaml"]
)
def test_nothing_outside_the_folder_is_included(tmp_path, name):
    (tmp_path / "secret.yaml").write_text("cards: [{title: Secret}]")
    (tmp_path / "game").mkdir()
    (tmp_path / "game/link.yaml").symlink_to(tmp_path / "secret.yaml")
    assert codes(diagnostics_of(tmp_path / "game", f"include: '{name.format(outside=tmp_path)}'")) == [
        "outside-folder"
    ]


def test_one_workbook_gives_several_sheets(tmp_path):
    book = openpyxl.Workbook()
    for sheet, card in (("Crew", "Cook"), ("Ships", "Sloop")):
        for row in (["Name", "Qty"], [card, 2]):
            (book[sheet] if sheet in book else book.create_sheet(sheet)).append(row)
    book.save(tmp_path / "deck.xlsx")
    game = write_game(tmp_path, "include: [{file: deck.xlsx, sheet: Ships}, {file: deck.xlsx, sheet: Crew}]")
    assert [card.title for card in cardgen.load(game).cards] == ["Sloop", "Cook"]


def test_a_pattern_through_a_link_names_no_file_outside(tmp_path):
    write_game(tmp_path / "elsewhere", "", {"private.yaml": ""})
    (write_game(tmp_path / "game", "include: [link/p*.yaml]") / "link").symlink_to(tmp_path / "elsewhere")
    [found] = cardgen.check(tmp_path / "game")
    assert found.code == "outside-folder" and "private" not in found.message


@pytest.mark.parametrize(
    "name", ["//server/share/a.png", "\\\\server\\share\\*.png", "\\??\\UNC\\server\\a.png"]
)
@pytest.mark.parametrize(
    "game",
    ["include: ['{}']", "cards: [{{title: A, art: '{}'}}]", "icons: {{a: '{}'}}", "fonts: {{A: '{}'}}"],
)
def test_a_network_path_is_refused_without_being_looked_at(tmp_path, monkeypatch, game, name):
    looked_at = []

    def stand_in(real):
        def call(path, *rest, **options):
            if "server" in os.path.normpath(str(path)).removeprefix(str(tmp_path)):
                looked_at.append(path)
                raise FileNotFoundError
            return real(path, *rest, **options)

        return call

    for function in ("stat", "lstat", "scandir", "listdir"):
        monkeypatch.setattr(os, function, stand_in(getattr(os, function)))
    found = diagnostics_of(tmp_path, game.format(name))
    assert ("outside-folder" in codes(found), looked_at) == (True, [])
