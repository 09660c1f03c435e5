"""The JSON Schema accepts all that cardgen does."""

import dataclasses
import json
import re
import typing

import jsonschema
import pytest
import yaml

from cardgen.diagnostics import Report
from cardgen.model.binding import Binder, Invalid, field_specs
from cardgen.model.game import GameDefinition
from cardgen.model.schema import schema_of
from cardgen.model.tree import Map, to_tree

SINGLE_VALUES = [
    "",
    "''",
    "~",
    "2",
    '"2"',
    "+2",
    "−2",
    "2.0",
    "2,00",
    "' 2 '",
    "007",
    "2.5",
    "1e1",
    "90",
    "$n",
    "a + 1",
]
SINGLE_VALUES += [
    "yes",
    "No",
    "oN",
    "TRUE",
    '"false"',
    "x",
    "none",
    "long",
    "short",
    "a4",
    "63x88",
    "3mm",
    "1,1",
]
VALUES = [*SINGLE_VALUES, "[]", "{}", "[2, '2']", "[[a], b, '']", "{a: }", "{a: [b]}", "{a: {}}", "[{}]"]


def classes_in(kind, found):
    if dataclasses.is_dataclass(kind) and isinstance(kind, type) and kind not in found:
        found.append(kind)
        for spec in field_specs(kind).values():
            classes_in(spec.kind, found)
    if not any(type(note).__name__ == "Parsed" for note in getattr(kind, "__metadata__", ())):
        for part in typing.get_args(kind):
            classes_in(part, found)
    return found


def as_editors_read(node):
    """By YAML 1.2's core schema, in which `yes` is text and `007` is a number."""
    if isinstance(node, yaml.MappingNode):
        return {key.value: as_editors_read(value) for key, value in node.value}
    if isinstance(node, yaml.SequenceNode):
        return list(map(as_editors_read, node.value))
    if not node.style and re.fullmatch(r"[-+]?[0-9]+(\.[0-9]*)?(e[0-9]+)?", node.value):
        return float(node.value)
    words = {"": None, "~": None, "TRUE": True}
    return node.value if node.style else words.get(node.value, node.value)


def cardgen_accepts(kind, node):
    report = Report()
    try:
        Binder(report).bind(kind, node, "it")
    except Invalid:
        return False
    return not report.failed()


@pytest.mark.parametrize("kind", classes_in(GameDefinition, []), ids=lambda kind: kind.__name__)
def test_every_key_takes_every_value_that_cardgen_takes(kind):
    classes = {}
    validator = jsonschema.Draft7Validator(
        json.loads(json.dumps(schema_of(kind, classes) | {"definitions": classes}))
    )
    specs = field_specs(kind)
    needed = {key: {} if spec.kind is Map else "x" for key, spec in specs.items() if spec.required}
    accepted = 0
    for value in VALUES:
        typed = yaml.load(f"a: {value}", yaml.BaseLoader)["a"]
        seen = as_editors_read(yaml.compose(f"a: {value}"))["a"]
        for key in specs:
            if cardgen_accepts(kind, to_tree(needed | {key: typed})):
                accepted += 1
                assert validator.is_valid(needed | {key: seen}), f"{key}: {value}"
    assert accepted >= len(specs)
