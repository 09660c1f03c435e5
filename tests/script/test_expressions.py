import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgen.diagnostics import Span
from cardgen.model.tree import Text
from cardgen.script.errors import Budget, OverBudget, ScriptError
from cardgen.script.expressions import Expression
from cardgen.script.values import field_value

FIELDS = {"cost": 3, "type": "Ship", "tags": ["fast", "small"], "max": 7}


def evaluate(source):
    return Expression(Text(source, Span("game.yaml", 4, 10))).evaluate(FIELDS)


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("cost * 2 + 1", 7),
        ("cost / 2", 1.5),
        ('type == "Ship" and "fast" in tags', True),
        ('tags == ["fast", "small"]', True),
        ("max - min(cost, 1)", 6),
        ('"%d coins" % cost', "3 coins"),
        ("[tag.upper() for tag in tags]", ["FAST", "SMALL"]),
        ("sorted(tags, key=lambda tag: -len(tag))[0]", "small"),
        ('{"Ship": 2}[type]', 2),
    ],
)
def test_an_expression_gives_its_value(source, value):
    assert evaluate(source) == value


def test_names_are_the_fields_that_it_reads():
    assert Expression(Text("max(cost, len([t for t in tags if t.lower() == type]))")).names == {
        "cost",
        "tags",
        "type",
    }


@pytest.mark.parametrize(
    ("source", "column", "words"),
    [
        ("1 + cots", 14, "Did you mean `cost`?"),
        ("2 * (cost + type)", 15, "int + string"),
        ("cost ** 2", 15, "no `**`"),
        ("cost = 2", 10, "one expression"),
        ("1 + cost // 0", 14, "division by zero"),
        ("tags.append(1)", 10, "Only the state"),
    ],
)
def test_a_mistake_is_reported_at_its_column(source, column, words):
    with pytest.raises(ScriptError) as raised:
        evaluate(source)
    assert raised.value.span[:3] == ("game.yaml", 4, column)
    assert words in f"{raised.value.message} {raised.value.hint}"


def test_a_shared_budget_runs_out():
    budget, expression = Budget(100), Expression(Text("cost + 1"))
    with pytest.raises(OverBudget):
        for _ in range(100):
            expression.evaluate(FIELDS, budget)


@given(st.integers(-(10**14), 10**14))
def test_a_whole_number_reads_back(number):
    assert field_value(str(number)) == field_value(f"{number:+}".replace("-", "−")) == number


PIECES = [
    "cost",
    "type",
    "tags",
    "1",
    "0",
    "2.5",
    "'a'",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ",",
    ":",
    ".",
    "+",
    "-",
    "*",
    "/",
    "//",
    "%",
    "<",
    "==",
    "in",
    "not",
    "and",
    "if",
    "else",
    "for",
    "x",
    "lambda",
    "len",
    "range",
]


@given(st.lists(st.sampled_from(PIECES), max_size=9).map(" ".join) | st.text(max_size=20))
def test_any_text_gives_plain_data_or_an_error_with_a_place(source):
    try:
        value = evaluate(source)
    except ScriptError as error:
        assert error.span.file == "game.yaml" and error.hint
    else:
        assert value == evaluate(source) or "lambda" in source
