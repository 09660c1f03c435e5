"""The sandbox's limits, and each part of the `starlark` package's inside that we rely on."""

import pytest

from cardgen.diagnostics import Span
from cardgen.model.tree import Text
from cardgen.script.errors import Budget, OverBudget, ScriptError
from cardgen.script.interpreter import Program, ScriptList, ScriptMap, ScriptObject, function, plain
from cardgen.script.syntax import parse_script


class Purse(ScriptObject):
    kind = "purse"
    coins = 1

    def names(self):
        return ["coins"]

    def read(self, name):
        return self.coins

    def write(self, name, value):
        self.coins = value


class Name(str):
    pass


def run(source, **scope):
    text = Text(source, Span("game.yaml"))
    return Program(text, parse_script(text)).run({}, scope, Budget(20_000))


def test_a_script_reads_and_sets_our_attributes():
    purse = Purse()
    run("purse.coins += 2", purse=purse)
    assert purse.coins == 3


def test_a_missing_attribute_has_a_place_and_a_suggestion():
    with pytest.raises(ScriptError) as raised:
        run("x = 1\nif x:\n    x = purse.cions", purse=Purse())
    assert (raised.value.span[1:3], raised.value.hint) == ((3, 9), "Did you mean `coins`?")


def test_lists_and_maps_are_shared_and_a_loop_may_change_its_list():
    items, entries = [1, 2, 3], {"a": 1}
    source = "for n in items:\n    items.remove(n)\n    entries['b'] = entries.a + n"
    run(source, items=ScriptList(items), entries=ScriptMap(entries, mutable=True))
    assert (items, entries) == ([], {"a": 1, "b": 4})


def test_a_named_thing_equals_its_name():
    source = "return [name == 'red', 'red' in [name], name != 'red', {'red': 1}[name]]"
    assert plain(run(source, name=Name("red"))) == [True, True, False, 1]


def test_our_exceptions_pass_through():
    def refuse():
        raise KeyError("ours")

    with pytest.raises(KeyError, match="ours"):
        run("sorted([1], key=lambda n: refuse())", refuse=function("refuse", refuse))


@pytest.mark.parametrize(
    "source",
    [
        "for a in range(1000):\n    for b in range(1000):\n        pass",
        "sum(range(1000000000000))",
        "x = 'a' * 10000000",
        "x = [0] * 10000000",
        "x = 2\nfor n in range(50):\n    x = x * x",
        "t = ()\nfor n in range(60):\n    t = (t, t)\nt == t",
        "a = []\na.append(a)\nstr(a)",
        "s = 'a' * 9000\nx = ('%s' * 9000) % ((s,) * 9000)",
        "s = 'a' * 9000\nx = [s.replace('a', s[:1000]) for n in range(99)]",
        "x = [1]\nfor n in range(60):\n    x += x",
    ],
)
def test_a_script_cannot_hang_or_fill_the_memory(source):
    with pytest.raises(OverBudget) as raised:
        run(source)
    assert raised.value.span.file == "game.yaml"


@pytest.mark.parametrize(
    "source",
    [
        "import os",
        "load('x.star', 'y')",
        "open('/etc/passwd')",
        "x = purse.__class__",
        "x = getattr(purse, 'fields')",
        "x = '{0.fields}'.format(purse)",
        "while True:\n    pass",
        "def f():\n    f()\nf()",
        "x = " + "[" * 500 + "]" * 500,
        "x = " + "9" * 9000,
    ],
)
def test_a_script_reaches_nothing_outside(source):
    with pytest.raises(ScriptError):
        run(source, purse=Purse())
