import datetime
import io

import pytest
import xlwt
from openpyxl.comments import Comment

from cardgen import limits
from tests.read.tables.sheets import ods, ods_cell, ods_row, raw_xlsx, read, unzipped, xlsx, zipped
from tests.support import run, write_game

ROWS = [["Name", "Qty", "Cost"], ["Fox", 2.0, 0.1 + 0.2], ["Poção", 1, 3.0]]
CARDS = [{"title": "Fox", "count": "2", "cost": "0.3"}, {"title": "Poção", "count": "1", "cost": "3"}]
FOX = '<c t="inlineStr"><is><t>Fox</t></is></c>'
ODS = ods(*(ods_row(*row) for row in [("Name", "Qty", "Cost"), *(card.values() for card in CARDS)]))


def xls(rows, edit=None):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Deck")
    for row, values in enumerate(rows):
        for column, value in enumerate(values):
            sheet.write(row, column, value)
    if edit:
        edit(sheet)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize("name", ["deck.xlsx", "deck.ods", "deck.XLS", "deck.csv"])
@pytest.mark.parametrize(
    "data",
    [xlsx(ROWS), xls(ROWS), ODS, "Name,Qty,Cost / Fox,2,0.3 / Poção,1,3"],
    ids=["xlsx", "xls", "ods", "csv"],
)
def test_every_format_gives_the_same_cards_under_any_name(tmp_path, data, name):
    result = read(tmp_path, data, name)
    assert (result.cards, result.codes) == (CARDS, [])


def test_a_count_is_the_stored_number_and_its_error_names_the_cell(tmp_path):
    def formatted(sheet):
        sheet["B2"].number_format, sheet["B3"].number_format, sheet["C2"].number_format = '0" pcs"', "0", "0%"

    result = read(tmp_path, xlsx([["Name", "Qty", "Odds"], ["Fox", 2, 0.5], ["Owl", 2.5]], formatted))
    assert result.cards == [{"title": "Fox", "count": "2", "Odds": "50%"}]
    error = result.only("bad-count")
    assert error.message.startswith("Cell B3 of sheet `Deck` holds `2.5`")
    assert error.span[1:3] == (3, 2)


def test_a_date_among_other_values_is_doubted(tmp_path):
    day = datetime.date(2024, 1, 2)
    result = read(tmp_path, xlsx([["Name", "Born", "Range"], ["Fox", day, day], ["Owl", day, "20-40"]]))
    assert result.cards[0]["Born"] == "2024-01-02"
    assert result.only("date-cell").message.startswith("Cell C2")


@pytest.mark.parametrize(
    ("cell", "text", "codes"),
    [
        ("<c><f>1+1</f><v>2</v></c>", "2", []),
        ('<c t="str"><f>A1</f><v></v></c>', None, []),
        ("<c><f>1+1</f><v/></c>", None, ["uncalculated-cell"]),
        ('<c t="e"><f>1/0</f><v>#DIV/0!</v></c>', None, ["error-cell"]),
        ('<c t="inlineStr"><v>3</v><is><t>3</t></is></c>', "3", []),
        ('<c t="inlineStr"><is><t>new</t></is><v>old</v></c>', "new", []),
        ('<c t="inlineStr"><v>3</v></c>', "3", []),
        ("<c><is><t>no type</t></is></c>", "no type", []),
        ('<c s="" t="" r=""><v>3</v></c>', "3", []),
        ("<c><v>three</v></c>", "three", []),
        ('<c t="b"><v>1</v></c>', "TRUE", []),
        (
            '<c t="inlineStr"><is><r><t>a_x000D_\n</t></r><r><t>b</t></r><rPh><t>c</t></rPh></is></c>',
            "a\nb",
            [],
        ),
    ],
)
def test_kinds_of_cell(tmp_path, cell, text, codes):
    result = read(tmp_path, raw_xlsx(f"<row>{FOX}{cell}</row>"))
    assert (result.cards[0].get("text"), result.codes) == (text, codes)


def test_errors_in_an_ignored_column_do_not_matter(tmp_path):
    assert read(tmp_path, xlsx([["Name", "Sums"], ["Fox", "=1/0"]]), columns={"ignore": "Sums"}).codes == []


def test_merged_cells(tmp_path):
    def merge(sheet):
        for cells in ("A1:A2", "B1:B2", "C1:D1", "A3:D3", "B4:B5"):
            sheet.merge_cells(cells)

    rows = [
        ["Name", "Type", "Cost"],
        [None, None, "Wood", "Ore"],
        ["BEASTS"],
        ["Fox", "Wild", 1, 2],
        ["Owl", None, 3],
    ]
    result = read(tmp_path, xlsx(rows, merge))
    assert result.codes == []
    assert result.cards == [
        {"title": "Fox", "type": "Wild", "Wood": "1", "Ore": "2"},
        {"title": "Owl", "type": "Wild", "Wood": "3"},
    ]


def test_a_title_merged_over_two_rows_is_doubted(tmp_path):
    data = xlsx([["Name", "Text"], ["Fox", "a"], [None, "b"]], lambda sheet: sheet.merge_cells("A2:A3"))
    assert read(tmp_path, data).codes == ["doubtful-row"]


def test_hidden_sheets_are_passed_over_and_hidden_rows_are_read(tmp_path):
    def hide(sheet):
        sheet.sheet_state = "hidden"
        sheet.parent["New"].row_dimensions[3].hidden = True

    data = xlsx([["Name", "Qty"], ["Old", 1]], hide, New=ROWS)
    result = read(tmp_path, data)
    assert result.cards == CARDS
    assert "Sheet: `New`; not read: `Deck` (hidden)." in result.note
    assert "Hidden or filtered rows are cards too: 3." in result.note
    assert read(tmp_path, data, sheet="deck").titles == read(tmp_path, data, sheet="1").titles == ["Old"]
    assert read(tmp_path, data, sheet="Nwe").codes == ["unknown-sheet"]


def test_a_sheet_of_notes_is_passed_over_with_a_warning(tmp_path):
    result = read(tmp_path, xlsx([["Read me"], ["Print twice"]], Cards=ROWS))
    assert (result.cards, result.codes) == (CARDS, ["assumed-sheet"])


def test_xls_formats_errors_and_merges(tmp_path):
    def fill(sheet):
        sheet.write(1, 1, 0.25, xlwt.easyxf(num_format_str="0%"))
        sheet.row(2).set_cell_error(1, "#REF!")
        sheet.write_merge(1, 2, 2, 2, "Wild")

    result = read(tmp_path, xls([["Name", "Odds", "Type"], ["Fox"], ["Owl"]], fill))
    assert result.cards == [{"title": "Fox", "Odds": "25%", "type": "Wild"}, {"title": "Owl", "type": "Wild"}]
    assert result.codes == ["error-cell"]


def test_ods_repeats_notes_paragraphs_and_hidden_sheets(tmp_path):
    hidden = (
        '<style:style style:name="h"><style:table-properties table:display="false"/></style:style>'
        f'<table:table table:name="Old" table:style-name="h">{ods_row("Name", "Qty") * 2}</table:table>'
    )
    noted = (
        "<table:table-cell><office:annotation><text:p>ask Bo</text:p></office:annotation>"
        '<text:p>a<text:s text:c="2"/><text:span>b</text:span></text:p><text:p>c</text:p></table:table-cell>'
    )
    blanks = '<table:table-cell table:number-columns-repeated="16000"/>'
    data = ods(
        ods_row("Name", "Text", "Wood", "Ore", blanks),
        ods_row(
            "Fox",
            noted,
            ods_cell("1", 'table:number-columns-repeated="2"'),
            attributes='table:number-rows-repeated="2"',
        ),
        ods_row(blanks, attributes='table:number-rows-repeated="1000000"'),
        before=hidden,
    )
    result = read(tmp_path, data)
    assert result.cards == [{"title": "Fox", "text": "a  b\nc", "Wood": "1", "Ore": "1"}] * 2
    assert result.tree[1]["Ore"].span[1:3] == (3, 4)


def test_one_far_cell_costs_nothing_and_is_named(tmp_path):
    result = read(
        tmp_path, raw_xlsx(f'<row>{FOX}</row><row r="1048576"><c r="XFD1048576"><v>1</v></c></row>')
    )
    assert result.titles[0] == "Fox"
    assert "XFD1048576" in result.only("doubtful-column").message


HOSTILE = {
    "ods repeats": ods(
        ods_row(
            ods_cell("x", 'table:number-columns-repeated="16000"'),
            attributes='table:number-rows-repeated="999999"',
        )
    ),
    "ods spaces": ods(ods_row('<text:s text:c="2000000000"/>')),
    "long cell": raw_xlsx(f'<row><c t="str"><v>{"x" * 300_000}</v></c></row>'),
    "long tag": raw_xlsx(f'<row spans="{"1" * 3_000_000}"/>'),
    "nesting": raw_xlsx("<a>" * 100 + "</a>" * 100),
    "empty cells": raw_xlsx("<c/>" * 7_000_000),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", HOSTILE)
def test_a_workbook_past_a_limit_is_refused(tmp_path, name):
    assert read(tmp_path, HOSTILE[name]).codes == ["over-limit"]


def test_the_unpacked_size_is_limited(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_WORKBOOK_BYTES", 100_000)
    assert read(tmp_path, zipped(unzipped(xlsx(ROWS)) | {"xl/pad": " " * 100_000})).codes == ["over-limit"]


BROKEN = {
    "cut xlsx": xlsx(ROWS)[:900],
    "cut xls": xls(ROWS)[:900],
    "other archive": zipped({"Index/Document.iwa": ""}),
    "bad xml": raw_xlsx("<row>"),
    "entities": raw_xlsx("", prolog='<!DOCTYPE a [<!ENTITY b "c">]>'),
    "lost string": raw_xlsx('<row><c t="s"><v>9</v></c></row>'),
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_workbook_is_refused(tmp_path, name):
    assert read(tmp_path, BROKEN[name], "deck.xlsx").codes == ["bad-workbook"]


def test_a_diagnostic_of_any_stage_names_the_sheet_and_cell_and_quotes_the_row(tmp_path):
    rows = [["Name", "Text"], ["Fox", "Pay $nope."]]
    game = "include: [{file: book.xlsx, sheet: Deck}, {file: book.xlsx, sheet: Goals}]"
    output = run("check", write_game(tmp_path, game, {"book.xlsx": xlsx(rows, Goals=rows)})).output
    for sheet in ("Deck", "Goals"):
        assert f"book.xlsx:{sheet}!B2: error[unknown-slot]" in output
    assert "2 | Fox | Pay $nope.\n      |       ^^^^^^^^^^\n" in output


def test_comments_are_named_in_the_note(tmp_path):
    def comment(sheet):
        sheet["B3"].comment = Comment("Too many?", "Bo")

    assert "Comments are not printed: B3." in read(tmp_path, xlsx(ROWS, comment)).note
