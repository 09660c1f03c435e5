"""Turns a tree of typed text into the dataclasses and types that annotations declare.

The file format, verbs' arguments and engines' states are all read this way. A wrong value is reported and
left out, so that one run finds every error.
"""

import dataclasses
import re
import types
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin, get_type_hints

from cardgen import codes
from cardgen.diagnostics import Report, Span, suggest
from cardgen.model.tree import Map, Node, Seq, Text, Unresolved, span_of

T = TypeVar("T")
WHOLE_NUMBER = re.compile(r"([-+−]?[0-9]{1,18})(?:[.,]0{1,2})?")
TRUTH_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
NOT_A_KEY = {"key": False}  # the `metadata` of a dataclass's field that no file can set
_ORIGIN_CACHE: dict[int, tuple[Any, tuple[Any, tuple[Any, ...]]]] = {}
_SHAPES: dict[type, str] = {Text: "a single value", Seq: "a list", Map: "`key: value` pairs"}


class Invalid(Exception):
    """A value could not be bound. The reason is already in the report."""


class Reader(ABC):
    """Custom code that reads a value. It is named in an annotation: `Annotated[T, reader]`."""

    @abstractmethod
    def read(self, kind: Any, node: Node, binder: "Binder", name: str) -> Any: ...


@dataclasses.dataclass(frozen=True)
class Parsed(Reader):
    """Reads a scalar with a function whose ValueError says what was expected.

    `pattern` is for the JSON Schema. It must match every text that the function accepts.
    """

    parse: Callable[[str], object]
    pattern: str = ""

    def read(self, kind: Any, node: Node, binder: "Binder", name: str) -> Any:
        try:
            return self.parse(binder.expect_node(Text, node, name))
        except ValueError as error:
            raise binder.invalid(f"`{name}` cannot be `{node}`.", node.span, str(error)) from None


class FieldSpec(NamedTuple):
    """One key of a map, and the attribute or parameter that it fills."""

    attribute: str
    kind: Any
    required: bool


@cache
def field_specs(cls: type) -> dict[str, FieldSpec]:
    """Returns a dataclass's keys. The binder fills `span` and `source`; `fields` takes all other keys."""
    kinds = get_type_hints(cls, include_extras=True)
    return {
        field.name.rstrip("_"): FieldSpec(
            field.name, kinds[field.name], field.default is field.default_factory is dataclasses.MISSING
        )
        for field in dataclasses.fields(cls)
        if field.name not in ("span", "source", "fields") and field.metadata != NOT_A_KEY
    }


def shape_of(kind: Any) -> type:
    """Returns the kind of node, Text, Seq or Map, from which a type is read."""
    origin = get_origin(kind) or kind
    if origin is Annotated:
        return (
            Text if any(isinstance(note, Parsed) for note in kind.__metadata__) else shape_of(kind.__origin__)
        )
    if origin in (tuple, frozenset, Seq):
        return Seq
    return Map if origin in (dict, Mapping, Map) or dataclasses.is_dataclass(origin) else Text


class Binder:
    """Binds nodes to types, and reports each value that does not fit.

    `error_codes` are those for an unknown key, a missing key and a bad value. `noun` is what messages call a
    key. `context` is passed on to Readers.
    """

    def __init__(
        self,
        report: Report,
        context: Any = None,
        error_codes: tuple[codes.Code, codes.Code, codes.Code] = (
            codes.UNKNOWN_KEY,
            codes.MISSING_KEY,
            codes.BAD_VALUE,
        ),
        noun: str = "key",
    ) -> None:
        self.report, self.context, self.noun = report, context, noun
        self.unknown_code, self.missing_code, self.bad_code = error_codes
        self.siblings = Map()
        self.error_count = 0

    def invalid(self, message: str, span: Span, hint: str | None, code: codes.Code | None = None) -> Invalid:
        self.error_count += 1
        self.report.error(code or self.bad_code, message, span, hint)
        return Invalid()

    def expect_node(self, shape: type[T], node: Node, name: str) -> T:
        if isinstance(node, shape):
            return node
        hint = f"Give it {_SHAPES[shape]}."
        if shape is Text:
            hint = "If it is text that begins with `[`, `{` or `- `, put it in quotes."
        raise self.invalid(f"`{name}` takes {_SHAPES[shape]}, not {_SHAPES[type(node)]}.", node.span, hint)

    def bind_strict(self, kind: Any, node: Node, name: str) -> Any:
        """Like `bind`, but raises Invalid if any part was left out."""
        before = self.error_count
        value = self.bind(kind, node, name)
        if self.error_count != before:
            raise Invalid
        return value

    def bind(self, kind: Any, node: Node, name: str) -> Any:
        """Returns `node` as a value of `kind`. Raises Invalid if nothing of it can be used."""
        if isinstance(node, Unresolved):
            self.error_count += 1
            raise Invalid
        if kind is Text or kind is Map or kind is Seq:
            return self.expect_node(kind, node, name)
        if kind is str or kind is int or kind is bool:
            return self._scalar(kind, self.expect_node(Text, node, name), name)
        if self.context is None and type(node) is Map and type(node.bound) is kind:
            return node.bound
        origin, parts = _origin_and_arguments(kind)
        if origin is Annotated:
            reader = next((note for note in parts[1:] if isinstance(note, Reader)), None)
            return reader.read(parts[0], node, self, name) if reader else self.bind(parts[0], node, name)
        if origin in (Union, types.UnionType):
            return self.bind(next((p for p in parts if shape_of(p) is type(node)), parts[0]), node, name)
        if origin in (tuple, frozenset):
            items = node if isinstance(node, Seq) else [node] if node != "" else []
            return origin(value for item in items for value in self._attempt(parts[0], item, name))
        if origin in (dict, Mapping):
            return {
                key: value
                for typed, item in self.expect_node(Map, node, name).items()
                for key in self._attempt(
                    parts[0], typed if isinstance(typed, Text) else Text(typed, node.span), name
                )
                for value in self._attempt(parts[1], item, typed)
            }
        if dataclasses.is_dataclass(kind) and isinstance(kind, type):
            return self._instance(kind, self.expect_node(Map, node, name), name)
        return self._scalar(kind, self.expect_node(Text, node, name), name)

    def keywords(
        self, specs: Mapping[str, FieldSpec], node: Map, name: str, others: Map | None = None
    ) -> dict[str, Any]:
        """Returns the values for `specs`. Other keys go to `others`, or are errors."""
        values: dict[str, Any] = {}
        outer = self.siblings
        for key, item in node.items():
            if spec := specs.get(key):
                self.siblings = node
                if item != "":
                    values.update((spec.attribute, value) for value in self._attempt(spec.kind, item, key))
            elif others is not None:
                others[key] = item
            else:
                hint = suggest(key, specs) or "Remove it."
                message = f"`{name}` has no {self.noun} `{key}`."
                self.invalid(message, span_of(key, node.span), hint, self.unknown_code)
        self.siblings = outer
        lacking = [key for key, spec in specs.items() if spec.required and spec.attribute not in values]
        for key in lacking:
            if node.get(key, "") == "":
                self.invalid(
                    f"`{name}` lacks its {self.noun} `{key}`.", node.span, f"Add `{key}:`.", self.missing_code
                )
        if lacking:
            raise Invalid
        return values

    def _attempt(self, kind: Any, node: Node, name: str) -> tuple[Any, ...]:
        try:
            return (self.bind(kind, node, name),)
        except Invalid:
            return ()

    def _instance(self, cls: type, node: Map, name: str) -> Any:
        declared = cls.__dataclass_fields__  # type: ignore[attr-defined]
        given = {"span": node.span, "source": node, "fields": Map(span=node.span)}
        extra: dict[str, Any] = {key: value for key, value in given.items() if key in declared}
        before = self.error_count
        instance = cls(**self.keywords(field_specs(cls), node, name, extra.get("fields")), **extra)
        if self.context is None and self.error_count == before:
            node.bound = instance
        return instance

    def _scalar(self, kind: Any, text: Text, name: str) -> Any:
        if kind is str:
            return str(text)
        if kind is int:
            try:
                return whole_number(text)
            except ValueError as error:
                hint: str | None = str(error)
        elif kind is bool:
            if text.lower() in TRUTH_WORDS:
                return TRUTH_WORDS[text.lower()]
            hint = "Write `true` or `false`."
        elif get_origin(kind) is Literal:
            if text in get_args(kind):
                return str(text)
            hint = suggest(text, get_args(kind))
        else:
            raise TypeError(f"{kind} cannot be read from a file")
        raise self.invalid(f"`{name}` cannot be `{text}`.", text.span, hint)


def _origin_and_arguments(kind: Any) -> tuple[Any, tuple[Any, ...]]:
    """Takes a type apart. The cache goes by identity, as hashing a nested type is slow."""
    if id(kind) not in _ORIGIN_CACHE:
        _ORIGIN_CACHE[id(kind)] = (
            kind,
            (get_origin(kind), tuple(p for p in get_args(kind) if p is not type(None))),
        )
    return _ORIGIN_CACHE[id(kind)][1]


def whole_number(text: str) -> int:
    """Reads `2`, `+2`, `-2`, or a spreadsheet's `2.0`. Raises ValueError."""
    if match := WHOLE_NUMBER.fullmatch(text.strip()):
        return int(match[1].replace("−", "-"))
    raise ValueError("Write a whole number in digits, such as `2`.")


def natural_number(text: str) -> int:
    if (number := whole_number(text)) < 0:
        raise ValueError("Write 0 or more.")
    return number


Natural = Annotated[int, Parsed(natural_number, rf"^\s*{WHOLE_NUMBER.pattern}\s*$")]
