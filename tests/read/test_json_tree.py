import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgen import limits
from cardgen.model.tree import to_data, to_tree
from cardgen.read.json_tree import read_json
from tests.read.tables.sheets import outcome


def read(folder, text):
    (folder / "deck.json").write_bytes(text.encode())
    return outcome(lambda report: read_json(folder / "deck.json", report))


def test_values_stay_as_typed_and_know_their_place(tmp_path):
    tree = read(tmp_path, '{"a": 6.10,\r\n  "b": [null, true, "Po\\u00e7\\u00e3o [x]"]}').tree
    assert to_data(tree) == {"a": "6.10", "b": ["", "true", "Poção [x]"]}
    assert (tree["a"].span[1:4], tree.key_span("b")[1:3]) == ((1, 7, 4), (2, 3))
    assert tree["b"][2].at(6)[1:3] == (2, 38)


@pytest.mark.parametrize(
    "text",
    [
        '// deck\n[{"a": 1,}, /* next */ {"a": 2},]',
        '{"a": 1}\n{"a": 2}\n',
        '```json\n[{"a": 1}, {"a": 2}]\n```',
    ],
)
def test_near_kin_of_json_is_read(tmp_path, text):
    result = read(tmp_path, text)
    assert (result.cards, result.codes) == ([{"a": "1"}, {"a": "2"}], [])


@pytest.mark.parametrize(
    ("text", "column", "words"),
    [
        ("{'a': 1}", 2, "double quotes"),
        ('{"a" 1}', 6, "colon"),
        ('{"a": 1 "b": 2}', 9, "comma"),
        ('{"a": Fog}', 7, "`Fog` is not"),
        ('[{"a": 1]', 9, "closing `}`"),
        ('["a\n"]', 2, "not closed"),
        ('["art\\x.png"]', 6, "backslash"),
        ('["\\ud83d"]', 2, "half"),
        ("[1]]", 4, "after the end"),
        ("[1,,2]", 4, "missing"),
    ],
)
def test_a_syntax_error_is_explained_at_its_place(tmp_path, text, column, words):
    error = read(tmp_path, text).only("json-syntax")
    assert error.span.column == column
    assert words in error.message


def test_a_key_given_twice_names_both_places(tmp_path):
    error = read(tmp_path, '{"a": 1,\n"a": 2}').only("duplicate-key")
    assert (error.span.line, error.hints[0].span.line) == (2, 1)


@pytest.mark.parametrize("text", ["[" * 5000, "[" + "1," * 9000 + "1]", f'"{"x" * 200_001}"'], ids=len)
def test_limits(tmp_path, monkeypatch, text):
    monkeypatch.setattr(limits, "NODES", 8000)
    assert read(tmp_path, text).codes == ["over-limit"]


@given(
    st.recursive(
        st.none() | st.booleans() | st.integers() | st.text(),
        lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
        max_leaves=12,
    )
)
def test_it_agrees_with_the_standard_library(tmp_path, data):
    assert read(tmp_path, json.dumps(data, indent=1)).cards == to_data(to_tree(data))
