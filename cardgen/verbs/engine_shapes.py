"""Works out the shape of a bundled engine's state from its annotations, so that scripts can use it."""

import dataclasses
import types
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from cardgen.engine.kinds import TermOf
from cardgen.model import shapes
from cardgen.model.binding import Natural, field_specs
from cardgen.model.edition import Edition


def state_shape(edition: Edition, state_type: Any) -> shapes.Record:
    """Returns the shape that the game declares, or else that of its engine's state."""
    shape = edition.state or _shape(state_type, edition)
    return shape if isinstance(shape, shapes.Record) else shapes.Record("state")


def _shape(kind: Any, edition: Edition) -> shapes.Shape:
    origin, parts = get_origin(kind), [part for part in get_args(kind) if part is not type(None)]
    if kind == Natural:
        return shapes.Number(low=0)
    if origin is Annotated:
        kinds = [each for note in parts[1:] if isinstance(note, TermOf) for each in note.kinds]
        options = tuple(id_ for id_, term in edition.terms.items() if term.kind in kinds)
        return shapes.Choice(options) if kinds else _shape(parts[0], edition)
    if origin in (Union, types.UnionType) and len(parts) == 1:
        return _shape(parts[0], edition)
    if origin is Literal:
        return shapes.Choice(tuple(parts))
    if origin in (tuple, frozenset):
        return shapes.ListOf(_shape(parts[0], edition))
    if origin in (dict, Mapping):
        return shapes.MapOf(_shape(parts[1], edition))
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        specs = {name: spec for name, spec in field_specs(kind).items() if name != shapes.OWED}
        return shapes.Record(
            kind.__name__.lower(), {n: _shape(spec.kind, edition) for n, spec in specs.items()}
        )
    plain: dict[object, shapes.Shape] = {int: shapes.Number(), bool: shapes.Flag()}
    return plain.get(kind, shapes.Anything())
