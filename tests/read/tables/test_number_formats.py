import pytest

from cardgen.read.workbooks.number_formats import UnknownFormat, format_number
from tests.read.tables.sheets import ods, ods_cell, ods_row, read, xlsx

# Apart from padding, SheetJS ssf 0.11 gives the same for each of these.
AS_SSF = [
    (2.0, "General", "2"),
    (1 / 3, "General", "0.333333333"),
    (1234.56789012345, "General", "1234.56789"),
    (0.15, "0%", "15%"),
    (0.125, "0.0%", "12.5%"),
    (15, '0"%"', "15%"),
    (7, "000", "007"),
    (6.1, "0.00", "6.10"),
    (0.5, "#.00", ".50"),
    (2.5, "0", "3"),
    (-0.2, "0", "0"),
    (1.5, "0.##", "1.5"),
    (2, "+0;-0;0", "+2"),
    (-2, "+0;-0;0", "-2"),
    (-2, "0;(0)", "(2)"),
    (0, '0;-0;"free"', "free"),
    (0, "0;-0;;@", ""),
    (5, ";;;", ""),
    (-3, "0.0", "-3.0"),
    (1234567, '"$"#,##0', "$1,234,567"),
    (5, "#,##0.00\\ [$€-407];[Red]\\-0", "5.00 €"),
    (0, '_("$"* #,##0_);_("$"* \\(#,##0\\);_("$"* "-"??_);_(@_)', "$-"),
    (3, '0" days"', "3 days"),
    (1, '[=1]0" coin";0" coins"', "1 coin"),
    (3, '[=1]0" coin";0" coins"', "3 coins"),
    (12, '[>9]"many";0', "many"),
    (5, '[<0]"debt";[>10]"rich";0', "5"),
    (1500, '0.0,"k"', "1.5k"),
    (2_500_000, '0.0,,"M"', "2.5M"),
    (5551234, "000-0000", "555-1234"),
    (1.5, "# ?/?", "1 1/2"),
    (1.5, "?/?", "3/2"),
    (0.28, "?/4", "1/4"),
    (2.5, "# ??/16", "2 8/16"),
    (3, "@", "3"),
    (1234, "0.00E+00", "1.23E+03"),
    (12345, "##0.0E+0", "12.3E+3"),
    (45293, "m/d", "1/2"),
    (45293, "d-mmm-yy", "2-Jan-24"),
    (45293.75, "dddd h:mm AM/PM", "Tuesday 6:00 PM"),
    (3 / 24 + 1 / 1440, "h:mm", "3:01"),
    (1.5, "[h]:mm:ss", "36:00:00"),
    (0.0625, "[mm]:ss", "90:00"),
    (1.25 / 86400, "m:ss.00", "0:01.25"),
]
# Here ssf drops a sign or a word, or shows what would mislead on a card.
OTHERWISE = [
    (1e20, "", "100000000000000000000"),
    (2, "0.##", "2"),
    (3, 'General" VP"', "3 VP"),
    (-2.5, "0", "-3"),
    (-2, '[=1]0" coin";0" coins"', "-2 coins"),
    (-2, "0;[Red]0", "-2"),
    (-2, '[Blue]"$"0;[Red]"$"0', "-$2"),
]


@pytest.mark.parametrize(("number", "code", "shown"), AS_SSF + OTHERWISE)
def test_a_number_reads_as_its_cell_shows_it(number, code, shown):
    assert format_number(number, code).text == shown


@pytest.mark.parametrize(
    ("number", "code"),
    [
        (3, "[DBNum1]0"),
        (3, "[$-2000000]0"),
        (45293, "[$-407]mmmm"),
        (45293, "ggge"),
        (-1, "h:mm"),
        (0, "d-mmm"),
    ],
)
def test_a_format_that_is_not_understood_is_not_guessed(number, code):
    with pytest.raises(UnknownFormat):
        format_number(number, code)


def formatted(tmp_path, value, code, heading="Points"):
    def apply(sheet):
        sheet["B2"].number_format = code

    return read(tmp_path, xlsx([["Name", heading], ["Fox", value]], apply))


@pytest.mark.parametrize(
    ("value", "code", "printed", "codes", "told"),
    [
        (3, "[DBNum1]0", "3", ["number-format"], "`[DBNum1]0`"),
        (5, ";;;", None, ["number-format"], "Cell B2 of sheet `Deck` holds `5`"),
        ("secret", ";;;", None, ["number-format"], "`secret`"),
        (0, "0;-0;", None, [], "zeros that their format hides: B2"),
        (-2, "0;[Red]0", "-2", [], "minus sign that the sheet does not show: B2"),
        ("two", '"Level "@', "Level two", [], ""),
    ],
)
def test_a_cell_that_prints_otherwise_than_it_is_stored_is_named(tmp_path, value, code, printed, codes, told):
    result = formatted(tmp_path, value, code)
    assert (result.cards[0].get("Points"), result.codes) == (printed, codes)
    assert told in " ".join(found.message for found in result.found)


def test_a_hidden_count_of_zero_still_prints_no_copy(tmp_path):
    assert formatted(tmp_path, 0, "0;-0;", "Qty").cards == [{"title": "Fox", "count": "0"}]


def test_ods_keeps_the_sign_that_only_a_colour_shows_and_names_a_hidden_value(tmp_path):
    cells = (
        ods_cell("2", 'office:value="-2"'),
        ods_cell("(2)", 'office:value="-2"'),
        ods_cell("", 'office:value="5"'),
    )
    result = read(tmp_path, ods(ods_row("Name", "A", "B", "C"), ods_row("Fox", *cells)))
    assert (result.cards, result.codes) == ([{"title": "Fox", "A": "-2", "B": "(2)"}], ["number-format"])
