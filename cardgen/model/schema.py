"""Makes the file format's JSON Schema, for completion in editors.

The schema must accept all that cardgen does. An editor's YAML parser sees a number, a truth value or null
where cardgen keeps the typed text, so each single value is allowed in all the forms that it could take.
"""

import dataclasses
import json
import types
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from cardgen.model.binding import TRUTH_WORDS, WHOLE_NUMBER, Parsed, Reader, field_specs
from cardgen.model.game import GameDefinition
from cardgen.model.tree import Map, Seq

Schema = dict[str, Any]
_SCALAR: Schema = {"type": ["string", "number", "boolean", "null"]}
_LEFT_OUT: Schema = {"enum": [None, ""]}
_ANY_CASE = "|".join("".join(f"[{letter}{letter.upper()}]" for letter in word) for word in TRUTH_WORDS)
_SIMPLE: dict[Any, Schema] = {
    int: {"type": ["integer", "string"], "pattern": rf"^\s*{WHOLE_NUMBER.pattern}\s*$"},
    bool: {"type": ["boolean", "string"], "pattern": f"^(?:{_ANY_CASE})$"},
    Map: {"type": "object"},
    Seq: {"type": "array"},
}


def schema_json() -> str:
    classes: dict[str, Schema] = {}
    schema_of(GameDefinition, classes)
    properties = classes[GameDefinition.__name__]["properties"]
    properties["base_rules"]["anyOf"] += properties["include"]["anyOf"]  # it may name a rulebook's file
    root = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "cardgen game"}
    return json.dumps(root | classes.pop(GameDefinition.__name__) | {"definitions": classes}, indent=1) + "\n"


def schema_of(kind: Any, classes: dict[str, Schema]) -> Schema:
    """Returns the schema of a type, and adds those of the dataclasses in it to `classes`."""
    origin, parts = get_origin(kind), [part for part in get_args(kind) if part is not type(None)]
    if origin is Annotated:
        described = next(({"description": note} for note in parts[1:] if isinstance(note, str)), {})
        return _annotated(parts[0], parts[1:], classes) | described
    if origin in (Union, types.UnionType):
        return _any_of(*(schema_of(part, classes) for part in parts))
    if origin is tuple:
        item = schema_of(parts[0], classes)
        return _any_of({"type": "array", "items": item}, item, _LEFT_OUT)
    if origin is dict:
        return {"type": "object", "additionalProperties": schema_of(parts[1], classes)}
    if origin is Literal:
        return {"enum": [*parts, *(json.loads(part) for part in parts if part.isdigit())]}
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        if kind.__name__ not in classes:
            classes[kind.__name__] = {}
            classes[kind.__name__] = _object(kind, classes)
        return {"allOf": [{"$ref": f"#/definitions/{kind.__name__}"}]}
    return _SIMPLE.get(kind, _SCALAR)


def _annotated(kind: Any, notes: list[Any], classes: dict[str, Schema]) -> Schema:
    reader = next((note for note in notes if isinstance(note, Reader)), None)
    if isinstance(reader, Parsed):
        return _SCALAR | ({"pattern": reader.pattern} if reader.pattern else {})
    # What a reader of its own accepts is not known, so its type serves only for completion.
    return _any_of(schema_of(kind, classes), {}) if reader else schema_of(kind, classes)


def _object(cls: type, classes: dict[str, Schema]) -> Schema:
    specs = field_specs(cls)
    properties = {key: schema_of(spec.kind, classes) for key, spec in specs.items()}
    # A YAML 1.1 parser reads the key `on` as `true`.
    properties |= {json.dumps(TRUTH_WORDS[key]): properties[key] for key in specs if key in TRUTH_WORDS}
    return {
        "type": "object",
        "description": (cls.__doc__ or "").partition("\n")[0],
        "properties": {key: _or_left_out(schema) for key, schema in properties.items()},
        "required": [key for key, spec in specs.items() if spec.required and key not in TRUTH_WORDS],
        "additionalProperties": any(field.name == "fields" for field in dataclasses.fields(cls)),
    }


def _or_left_out(schema: Schema) -> Schema:
    """Allows a key to have no value, which is the same as leaving it out."""
    rest = {key: value for key, value in schema.items() if key != "description"}
    described = {key: value for key, value in schema.items() if key == "description"}
    return schema if rest == _SCALAR else _any_of(rest, _LEFT_OUT) | described


def _any_of(*schemas: Schema) -> Schema:
    flat = [
        each for schema in schemas for each in (schema["anyOf"] if list(schema) == ["anyOf"] else [schema])
    ]
    unique = [each for index, each in enumerate(flat) if each not in flat[:index]]
    return unique[0] if len(unique) == 1 else {"anyOf": unique}
