"""Any input gives cards that the model takes, or a diagnostic; and a well-formed table loses nothing."""

import csv
import io
import itertools
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardgen.diagnostics import Report, Span
from cardgen.model.binding import Binder
from cardgen.model.game import Card
from cardgen.model.tree import texts_in, to_tree
from cardgen.read.generic_cards import generic_cards
from cardgen.read.json_tree import read_json
from cardgen.read.workbooks.number_formats import UnknownFormat, format_number
from tests.read.tables.sheets import ods, ods_row, options_of, outcome, read, unzipped, xlsx, zipped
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
    try:
        shown = format_number(number, code)
    except UnknownFormat:
        return
    if number < 0 and ";" not in code and not shown.is_date and set(shown.text) & set("123456789"):
        assert shown.text.startswith("-")


@given(TEXT)
def test_any_json(tmp_path, text):
    (path := tmp_path / "deck.json").write_bytes(text.encode())
    assert_sound(outcome(lambda report: generic_cards(read_json(path, report), options_of(), report)))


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


# Words that make a row look like a header, a total, a comment or a heading. `%` becomes a mark of its own.
CELLS = st.sampled_from(
    [
        "",
        "",
        "",
        "w%",
        "w%",
        "w%",
        "W%",
        "# w%",
        "== w% ==",
        "w%:",
        "Name",
        "Text",
        "Type",
        "Total",
        "Word",
        "2",
        "0",
    ]
)
TABLES = st.integers(1, 4).flatmap(
    lambda width: st.lists(st.lists(CELLS, min_size=width, max_size=width), min_size=1, max_size=14)
)


def named_rows(result):
    """The rows that diagnostics point at or list as left out."""
    rows = {found.span.line for found in result.found if found.severity != "note"}
    for found in result.found:
        for listed in re.findall(r"(?:Left out[^:]*|Header): rows? ([-\d, ]+)", found.message):
            for first, last in re.findall(r"(\d+)(?:-(\d+))?", listed):
                rows.update(range(int(first), int(last or first) + 1))
    return rows


@pytest.mark.slow
@settings(max_examples=300)
@given(TABLES, st.sampled_from(["csv", "ods"]))
def test_every_cell_is_on_a_card_or_its_row_is_named(tmp_path, table, kind):
    table = [[cell.replace("%", f"{r}x{c}") for c, cell in enumerate(row)] for r, row in enumerate(table)]
    text = "\n".join(map(",".join, table))
    result = read(tmp_path, text if kind == "csv" else ods(*(ods_row(*row) for row in table)))
    if not result.tree:
        assert any(found.severity == "error" for found in result.found)
        return
    printed = {(text.span.line, str(text)) for text in texts_in(result.tree)}
    named = named_rows(result)
    for number, row in enumerate(table, 1):
        assert number in named or {(number, cell) for cell in row if cell} <= printed


NAMES = st.sampled_from(["name", "text", "type", "cards", "white", "data", "k%", "k%", "k%"])


def pairs(inner):
    return st.lists(st.tuples(NAMES, inner), min_size=1, max_size=3).map(tuple)


NESTED = st.recursive(
    st.just("v%"), lambda inner: st.lists(inner, min_size=1, max_size=3) | pairs(inner), max_leaves=12
)


def numbered(node, numbers):
    if isinstance(node, tuple):
        return {numbered(key, numbers): numbered(value, numbers) for key, value in node}
    return (
        [numbered(each, numbers) for each in node]
        if isinstance(node, list)
        else node.replace("%", f"{next(numbers)}x")
    )


@pytest.mark.slow
@settings(max_examples=300)
@given(NESTED)
def test_every_value_of_generic_data_is_on_a_card_or_under_a_key_that_is_named(nested):
    data = numbered(nested, itertools.count())
    result = outcome(lambda report: generic_cards(to_tree(data, Span("deck.json")), options_of(), report))
    if not result.tree:
        assert any(found.severity == "error" for found in result.found)
        return
    told = json.dumps(result.cards) + " ".join(found.message for found in result.found)
    unread = " ".join(found.message for found in result.found if found.code == "unread-key")

    def lost(node):
        if isinstance(node, str):
            return [node] if node[-1] == "x" and node not in told else []
        if isinstance(node, list):
            return [word for each in node for word in lost(each)]
        return [word for key in node if f"`{key}`" not in unread for word in lost(key) + lost(node[key])]

    assert lost(data) == []
