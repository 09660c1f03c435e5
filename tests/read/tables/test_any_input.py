"""Any input gives cards that the model takes, or a diagnostic; and a well-formed table loses nothing."""

import csv
import io
import json

from hypothesis import given
from hypothesis import strategies as st

from cardgen.diagnostics import Report, Span
from cardgen.model.binding import Binder
from cardgen.model.game import Card
from cardgen.model.tree import texts_in, to_data, to_tree
from cardgen.read.generic_cards import generic_cards
from cardgen.read.json_tree import read_json
from cardgen.read.workbooks.number_formats import format_number
from tests.read.tables.sheets import options_of, outcome, read, unzipped, xlsx, zipped
from tests.read.tables.test_workbooks import CARDS, ODS, ROWS, xls

WORDS = [
    "Name",
    "title",
    "qty",
    "id",
    "back",
    "number",
    "print",
    "art",
    "cards",
    "Total",
    "a.png",
    "2",
    "é",
    "",
    "#",
]
PIECES = st.sampled_from([*WORDS, *',,,;\t"\n\n\r []{}:\\', "sep=", "#N/A", "// "])
TEXT = st.lists(PIECES, max_size=40).map("".join)
EDITS = st.lists(st.tuples(st.integers(0, 10**6), st.binary(max_size=3)), max_size=4)
WORKBOOKS = [xlsx(ROWS), ODS, xls(ROWS)]


def assert_sound(result):
    """The model takes the cards; and if there are none, an error with a place and a way out says why."""
    assert result.tree or any(found.severity == "error" for found in result.found)
    assert all(found.span.file and found.hints for found in result.found if found.severity != "note")
    report = Report()
    Binder(report).bind(tuple[Card, ...], result.tree, "cards")
    assert not list(report)
    assert all(text.span.file for text in texts_in(result.tree))


def edited(data, edits):
    for place, replacement in edits:
        place %= len(data)
        data = data[:place] + replacement + data[place + len(replacement) :]
    return data


@given(st.binary(max_size=200) | TEXT.map(str.encode), st.sampled_from(["", "none", "2"]))
def test_any_text_file(tmp_path, data, header):
    assert_sound(read(tmp_path, data, header=header))


@given(st.sampled_from(range(3)), EDITS)
def test_any_damage_to_a_workbook(tmp_path, which, edits):
    result = read(tmp_path, edited(WORKBOOKS[which], edits))
    assert_sound(result)
    if which < 2:  # an archive has checksums, so damage never gives other cards
        assert result.cards == CARDS or result.codes


@given(st.sampled_from(range(2)), st.data(), EDITS)
def test_any_damage_inside_a_workbook(tmp_path, which, data, edits):
    parts = unzipped(WORKBOOKS[which])
    name = data.draw(st.sampled_from(sorted(parts)))
    assert_sound(read(tmp_path, zipped(parts | {name: edited(parts[name], edits)})))


@given(st.floats(), st.text('0#?.,%;"\\[]$_*/ ymdhsE+@', max_size=12))
def test_any_number_format(number, code):
    assert isinstance(format_number(number, code)[0], str)


@given(TEXT)
def test_any_json(tmp_path, text):
    (path := tmp_path / "deck.json").write_bytes(text.encode())
    assert_sound(outcome(lambda report: generic_cards(read_json(path, report), options_of(), report)))


@given(
    TEXT
    | st.recursive(PIECES, lambda inner: st.lists(inner) | st.dictionaries(PIECES, inner)).map(json.dumps)
)
def test_json_is_read_as_the_standard_library_reads_it(tmp_path, text):
    (path := tmp_path / "deck.json").write_bytes(text.encode())
    try:
        expected = json.loads(text, parse_int=str)
    except ValueError:
        return
    assert to_data(read_json(path, Report())) == expected


# `print` and `back` may hold a card's own options, whose errors the model reports.
KEYS = st.sampled_from([word for word in WORDS if word not in ("print", "back")])


@given(st.recursive(PIECES, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner), max_leaves=15))
def test_any_loose_data(data):
    assert_sound(
        outcome(lambda report: generic_cards(to_tree(data, Span("deck.json")), options_of(), report))
    )


@given(
    st.lists(st.text('ab ,;\t"\né', max_size=12).map(lambda text: f"<{text}>"), min_size=1, max_size=6),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_what_the_standard_library_writes_is_read_back(tmp_path, texts, delimiter, quoting, encoding):
    writer = csv.writer(saved := io.StringIO(), delimiter=delimiter, quoting=quoting)
    writer.writerows([("Name", "Text"), *((text, text) for text in texts)])
    result = read(tmp_path, saved.getvalue().encode(encoding))
    assert result.cards == [{"title": text, "text": text} for text in texts]
