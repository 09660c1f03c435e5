"""The file format as a JSON Schema, for completion in editors."""

import dataclasses
import json
import types
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from cardgen.model.binding import Parsed, field_specs
from cardgen.model.game import GameDefinition
from cardgen.model.tree import Map, Seq

Schema = dict[str, Any]
# An editor's YAML parser sees a number or a truth value where cardgen keeps the text.
_SCALAR: Schema = {"type": ["string", "number", "boolean", "null"]}
_SIMPLE: dict[Any, Schema] = {
    int: {"type": "integer"},
    bool: {"type": "boolean"},
    Map: {"type": "object"},
    Seq: {"type": "array"},
}


def schema_json() -> str:
    classes: dict[str, Schema] = {}
    _schema(GameDefinition, classes)
    root = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "cardgen game"}
    return json.dumps(root | classes.pop(GameDefinition.__name__) | {"definitions": classes}, indent=1) + "\n"


def _schema(kind: Any, classes: dict[str, Schema]) -> Schema:
    origin, parts = get_origin(kind), [part for part in get_args(kind) if part is not type(None)]
    if origin is Annotated:
        parsed = any(isinstance(note, Parsed) for note in parts[1:]) and parts[0] is not int
        described = next(({"description": note} for note in parts[1:] if isinstance(note, str)), {})
        return (_SCALAR if parsed else _schema(parts[0], classes)) | described
    if origin in (Union, types.UnionType):
        return {"anyOf": [_schema(part, classes) for part in parts]}
    if origin is tuple:
        item = _schema(parts[0], classes)
        return {"anyOf": [{"type": "array", "items": item}, item]}
    if origin is dict:
        return {"type": "object", "additionalProperties": _schema(parts[1], classes)}
    if origin is Literal:
        return {"enum": parts}
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        if kind.__name__ not in classes:
            classes[kind.__name__] = {}
            classes[kind.__name__] = _object(kind, classes)
        return {"allOf": [{"$ref": f"#/definitions/{kind.__name__}"}]}
    return _SIMPLE.get(kind, _SCALAR)


def _object(cls: type, classes: dict[str, Schema]) -> Schema:
    slots = field_specs(cls)
    return {
        "type": "object",
        "description": cls.__doc__,
        "properties": {key: _schema(slot.kind, classes) for key, slot in slots.items()},
        "required": [key for key, slot in slots.items() if slot.required],
        "additionalProperties": any(field.name == "fields" for field in dataclasses.fields(cls)),
    }
