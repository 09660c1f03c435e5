"""Runs scripts with the `starlark` package, and lends them our objects.

This module uses parts of that package that are not its public interface, so its version is pinned.
tests/script/test_interpreter.py fails if one of them changes.
"""

import functools
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

import starlark
from starlark.eval import evaluator
from starlark.eval.builtins import with_mutability, with_thread
from starlark.syntax import ast
from starlark.syntax.location import FileLocations
from starlark.syntax.tokens import TokenKind

from cardgen import limits
from cardgen.diagnostics import suggest
from cardgen.model.tree import Text
from cardgen.script.errors import Budget, OverBudget, ScriptError
from cardgen.script.syntax import child_fields, children, span_of_node, syntax_error

_LEFT_OUT = ("print", "json", "dir", "hash", "repr", "fail")
BUILT_INS: Mapping[str, Any] = {k: v for k, v in starlark.make_universal().items() if k not in _LEFT_OUT}
_COMPARISONS = (TokenKind.EQUALS_EQUALS, TokenKind.NOT_EQUALS, TokenKind.IN, TokenKind.NOT_IN)
_CONTAINERS = (tuple, starlark.StarlarkList, starlark.StarlarkSet)
_MULTIPLYING = ("join", "replace", "format")  # a result can be as long as text times arguments
_MUTABLE = starlark.Mutability("state")
# No script can spell these names.
_BODY, _CHARGE, _COMPARE, _COPY = "<body>", "<charge>", "<compare>", "<copy>"


class ScriptObject(ABC):
    """An object whose attributes a script can read, and perhaps set."""

    _frozen = False

    @property
    def _starlark_type(self) -> str:
        return self.kind

    @property
    def fields(self) -> dict[str, Any]:
        return _Attributes(self)

    @property
    @abstractmethod
    def kind(self) -> str:
        """What messages call it."""

    @abstractmethod
    def names(self) -> Collection[str]:
        """Returns the names of its attributes."""

    @abstractmethod
    def read(self, name: str) -> Any:
        """Returns the attribute of one of these names, as a script's value."""

    def write(self, name: str, value: Any) -> None:
        raise ScriptError(f"`{name}` cannot be changed.", None, "Only the state can change.")

    def __repr__(self) -> str:
        return self.kind


class _Attributes(dict[str, Any]):
    """The dict through which the interpreter reaches an object's attributes."""

    def __init__(self, owner: ScriptObject) -> None:
        self._owner = owner

    def __contains__(self, name: object) -> bool:
        return name in self._owner.names()

    def __getitem__(self, name: str) -> Any:
        return self._owner.read(name)

    def __setitem__(self, name: str, value: Any) -> None:
        self._owner.write(name, value)


class ScriptList(starlark.StarlarkList):
    """A list that a script and our code share. A loop goes over it as it was when the loop began."""

    def __init__(self, items: list[Any]) -> None:
        self._data = self.items = items
        self.mutability = _MUTABLE

    def __iter__(self) -> Iterator[Any]:
        return iter(tuple(self.items))


class ScriptMap(starlark.Dict):
    """A map that a script and our code share. Its entries can be read as attributes too."""

    def __init__(self, entries: dict[Any, Any], *, mutable: bool = False) -> None:
        self._data = self.entries = self.fields = entries
        self.mutability = _MUTABLE if mutable else starlark.IMMUTABLE

    def __iter__(self) -> Iterator[Any]:
        return iter(tuple(self.entries))


def read_only(data: Any) -> Any:
    """Returns nested lists and dicts as values that a script can read and cannot change."""
    if isinstance(data, Mapping):
        return ScriptMap({key: read_only(item) for key, item in data.items()})
    return starlark.StarlarkList([read_only(item) for item in data]) if type(data) in (list, tuple) else data


def items_of(value: Any) -> list[Any] | None:
    """Returns the items of a script's list, tuple, set or range, or a map's keys. Otherwise None."""
    return list(value) if isinstance(value, (*_CONTAINERS, starlark.Range, starlark.Dict)) else None


def entries_of(value: Any) -> dict[Any, Any] | None:
    """Returns the entries of a script's map. Otherwise None."""
    return dict(value.items()) if isinstance(value, starlark.Dict) else None


def plain(value: Any) -> Any:
    """Returns a script's value as plain Python data."""
    if isinstance(value, str):
        return str.__str__(value) if type(value) is str else "".join(value)
    if (entries := entries_of(value)) is not None:
        return {plain(key) if isinstance(key, str) else key: plain(item) for key, item in entries.items()}
    return value if (items := items_of(value)) is None else [plain(item) for item in items]


def described(value: Any) -> str:
    """Returns what a message calls a script's value. A list may hold itself, so its items are left out."""
    if isinstance(value, (*_CONTAINERS, starlark.Dict)):
        return "a map" if isinstance(value, starlark.Dict) else "a list"
    return f"`{str(plain(value) if isinstance(value, str) else value)[:60]}`"


class _Raised(starlark.EvalError):
    """Carries one of our exceptions through the interpreter, which would otherwise flatten it."""

    def __init__(self, error: Exception) -> None:
        super().__init__(str(error))
        self.error = error


def function(name: str, body: Callable[..., Any]) -> Any:
    """Returns a Python function as one that scripts can call. What it raises reaches our caller."""

    @functools.wraps(body)
    def call(*arguments: Any, **keywords: Any) -> Any:
        try:
            return body(*arguments, **keywords)
        except (TypeError, starlark.EvalError):
            raise  # the interpreter words a call with the wrong arguments
        except Exception as error:
            raise _Raised(error) from None

    return starlark.BuiltinFunction(name=name, impl=call)


def unwrapped(value: Any) -> Any:
    """Returns the Python function behind a script's function, or else the value itself."""
    return getattr(value.impl, "__wrapped__", value) if isinstance(value, starlark.BuiltinFunction) else value


class Program:
    """A parsed script, ready to run. It takes over the statements, which it rewrites."""

    def __init__(self, text: Text, statements: list[ast.Statement], parameters: Collection[str] = ()) -> None:
        self._text = text
        body = ast.DefStatement(
            0,
            0,
            name=ast.Identifier(0, 0, _BODY),
            parameters=[ast.MandatoryParameter(0, 0, ast.Identifier(0, 0, name)) for name in parameters],
            body=[_charged(statement) for statement in statements],
        )
        file = ast.StarlarkFile(file="", statements=[body], errors=[])
        starlark.resolve(file, FileLocations("", text), frozenset(_names_in(body)))
        if file.errors:
            raise syntax_error(text, file.errors[0])
        module = starlark.Module("")
        evaluator.eval_file(file, starlark.Thread(module))
        self._function = module.globals[_BODY]

    def run(self, arguments: Mapping[str, Any], scope: Mapping[str, Any], budget: Budget) -> Any:
        """Returns what the script returns. Raises ScriptError, or whatever a function in `scope` raises."""
        module = starlark.Module("")
        meter = _Meter(budget)
        thread = starlark.Thread(
            module,
            predeclared=scope,
            universal={**BUILT_INS, **meter.functions},
            max_steps=budget.left,
            max_allocs=limits.SCRIPT_BYTES,
        )
        try:
            with with_mutability(module.mutability), with_thread(thread):
                try:
                    return meter.charge(evaluator.call(self._function, [], dict(arguments), thread))
                finally:
                    budget.spend(thread.steps)
        except (starlark.EvalError, ScriptError, RecursionError, OverflowError) as error:
            raise self._explained(error) from None

    def _explained(self, error: Exception) -> Exception:
        cause = error.error if isinstance(error, _Raised) else error
        if isinstance(cause, starlark.ResourceLimitExceeded):
            message = f"This takes more than the limit of {limits.SCRIPT_BYTES // 2**20} MiB of memory."
            cause = OverBudget(message, None, "Build shorter lists and texts.")
        elif isinstance(cause, RecursionError | OverflowError):
            cause = ScriptError("This goes too deep, or grows too large.", None, "Simplify it.")
        elif isinstance(cause, starlark.EvalError):
            cause = _reworded(cause)
        if isinstance(cause, ScriptError) and cause.span is None:
            node = _running_node(error) or _running_node(error.__context__)
            cause.span = span_of_node(self._text, node) if node else self._text.span
        return cause


def _reworded(error: starlark.EvalError) -> ScriptError:
    frames = [frame.f_locals for frame, _ in traceback.walk_tb(error.__traceback__)]
    owner, name = frames[-1].get("obj"), frames[-1].get("name")
    if isinstance(name, str) and isinstance(owner, ScriptObject | ScriptMap):
        known = owner.names() if isinstance(owner, ScriptObject) else list(map(str, owner.entries))
        if name in known:
            return ScriptError(f"`{name}` cannot be replaced.", None, "Set one of its parts.")
        kind = owner.kind if isinstance(owner, ScriptObject) else "map"
        return ScriptError(f"This {kind} has no `{name}`.", None, suggest(name, known) or "Check its name.")
    message = error.message[:300].replace("'NoneType'", "nothing").replace("NoneType", "nothing")
    hint = "Check the values that reach this line."
    if "frozen" in message:
        hint = "Only the state can change. Copy this first, with `list(...)` or `dict(...)`."
    return ScriptError(f"This script fails: {message}.", None, hint)


def _running_node(error: BaseException | None) -> ast.Node | None:
    """Finds the innermost piece of syntax being run, since the interpreter's errors name only calls."""
    found = None
    for frame, _ in traceback.walk_tb(error.__traceback__ if error else None):
        node = frame.f_locals.get("expr") or frame.f_locals.get("stmt")
        if isinstance(node, ast.Node) and node.end:
            found = node
    return found


class _Meter:
    """Charges each value by its size as it is used.

    The interpreter counts `sum(range(10000000000))` as three steps, and would compare two huge nested lists
    in one.
    """

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        methods = {_CHARGE: self.charge, _COMPARE: self.compare, _COPY: self.copy}
        self.functions = {
            name: starlark.BuiltinFunction(name=name, impl=each) for name, each in methods.items()
        }

    def charge(self, value: Any) -> Any:
        try:
            waiting = [value]
            while waiting:
                part = waiting.pop()
                if isinstance(part, int) and part.bit_length() > 64:
                    raise OverBudget("This number is too large.", None, "Keep numbers to 18 digits.")
                if isinstance(part, str):
                    if len(part) > limits.SCRIPT_CHARACTERS:
                        raise OverBudget("This text is too long.", None, "Build a shorter one.")
                    if len(part) > 64:
                        self._budget.spend(len(part) // 8)
                elif isinstance(part, starlark.Range):
                    self._budget.spend(max(0, (part.stop - part.start) // part.step))
                elif isinstance(part, (*_CONTAINERS, starlark.Dict)):
                    self._budget.spend(1 + len(part))
                    waiting += part
                    waiting += part.values() if isinstance(part, starlark.Dict) else ()
        except OverBudget as error:
            raise _Raised(error) from None
        is_method = isinstance(value, starlark.BuiltinFunction) and isinstance(value.impl, functools.partial)
        return _size_checked(value) if is_method and value.name in _MULTIPLYING else value

    def copy(self, value: Any) -> Any:
        """Prepares a value for `+=`, where a list that is added to itself would grow as it is read."""
        return tuple(value) if isinstance(self.charge(value), starlark.StarlarkList) else value

    def compare(self, value: Any) -> Any:
        """Prepares a value for `==` or `in`, where a card or member counts as its name."""
        return value if isinstance(value, starlark.Range) else _comparable(self.charge(value))


def _size_checked(method: starlark.BuiltinFunction) -> Any:
    """Makes a text's method refuse to start if its result could be too large."""
    text = method.impl.args[0]  # type: ignore[attr-defined]

    def call(*arguments: Any, **keywords: Any) -> Any:
        if len(text) * len(str(plain((*arguments, *keywords.values())))) > limits.SCRIPT_BYTES // 4:
            raise OverBudget("This text is too long.", None, "Build a shorter one.")
        return method.impl(*arguments, **keywords)

    return function(method.name, call)


def _comparable(value: Any) -> Any:
    if isinstance(value, str):
        return plain(value)
    return tuple(map(_comparable, value)) if isinstance(value, tuple | starlark.StarlarkList) else value


def _charged(node: Any, wrapper: str | None = _CHARGE) -> Any:
    """Rewrites a syntax node so that each value that could be large passes through the meter."""
    for name in child_fields(node):
        child, inner = getattr(node, name), _wrapper_for(node, name)
        if isinstance(child, list):
            setattr(node, name, [_charged(each, inner) for each in child])
        elif child_fields(child):
            setattr(node, name, _charged(child, inner))
    if isinstance(node, ast.CallExpression) and isinstance(node.fn, ast.DotExpression):
        node.fn.obj = _wrapped(node.fn.obj, _CHARGE)  # a method may go through all of its object
        node.fn = _wrapped(node.fn, _CHARGE) if node.fn.name.name in _MULTIPLYING else node.fn
    return _wrapped(node, wrapper) if wrapper and isinstance(node, ast.Expression) else node


def _wrapper_for(node: Any, name: str) -> str | None:
    if isinstance(node, ast.BinaryOperatorExpression):
        return _COMPARE if node.op in _COMPARISONS else _CHARGE
    if isinstance(node, ast.AssignmentStatement) and node.op and name == "rhs":
        return _COPY
    if isinstance(node, ast.ListExpression):
        return None  # it may be the target of an assignment, and is itself charged where it is used
    return None if name in ("name", "fn", "obj", "vars", "lhs") else _CHARGE


def _wrapped(node: ast.Expression, wrapper: str) -> ast.Expression:
    if isinstance(node, ast.IntLiteral) and node.value < 2**32:
        return node
    argument = ast.PositionalArgument(node.start, node.end, node)
    return ast.CallExpression(node.start, node.end, ast.Identifier(0, 0, wrapper), [argument])


def _names_in(node: Any) -> Iterator[str]:
    if isinstance(node, ast.Identifier):
        yield node.name
    for child in children(node):
        yield from _names_in(child)
