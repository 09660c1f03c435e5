"""Parses a script, and says where in the YAML file each of its parts stands."""

import dataclasses
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import starlark
from starlark.syntax import ast

from cardgen import limits
from cardgen.diagnostics import Span
from cardgen.model.tree import Text
from cardgen.script.errors import OverBudget, ScriptError

# What Python has and Starlark lacks, by how the faulty line looks.
_WAYS_OUT = (
    (r"\bwhile\b", "Scripts have no `while`. Loop with `for` over a list or a `range`."),
    (r"\b(import|load)\b", "Scripts cannot import anything. `cardgen show --verbs` lists what they have."),
    (r"\b(try|except|raise|assert)\b", "Refuse a play with `require(condition, reason)`."),
    (r"\*\*", "Scripts have no `**`. Multiply."),
    (r"\bf[\"']", 'Scripts have no f-strings. Write `"%d coins" % coins`.'),
    (r"\bis\b", "Compare with `==` or `!=`."),
    (r"\$\w", "A script names an argument without the `$`, and a value as `values.NAME`."),
    (r"^\s*(if|elif|else|for|def)\b[^:]*$", "End this line with a colon."),
    (r"^\s*(el)?if\b.*[^=!<>]=[^=]", "Compare with `==`."),
    (r"[<>]=? *[\w.]+ *[<>]", "Join two comparisons with `and`."),
    (r"\(.*\bfor\b", "Put square brackets round a comprehension: `sum([x for x in items])`."),
)


def parse_script(text: Text) -> list[ast.Statement]:
    """Returns a script's statements. Raises ScriptError."""
    statements: list[ast.Statement] = _parsed(text).statements
    for statement in statements:
        if isinstance(statement, ast.LoadStatement):
            raise ScriptError("A script cannot load files.", span_of_node(text, statement), "Remove this.")
    return statements


def parse_expression(text: Text) -> ast.Expression:
    """Returns the one expression that a text holds. Raises ScriptError."""
    statements = parse_script(text)
    if len(statements) != 1 or not isinstance(first := statements[0], ast.ExpressionStatement):
        hint = "Write a value such as `cost * 2`, and compare with `==`."
        raise ScriptError("This must be one expression.", text.at(0, len(text)), hint)
    return first.expression


def _parsed(text: Text) -> Any:
    if len(text) > limits.SCRIPT_CHARACTERS:
        message = f"This script is longer than the limit of {limits.SCRIPT_CHARACTERS:,} characters."
        raise OverBudget(message, text.span, "Split it into several verbs.")
    if number := re.search("[0-9]{100}", text):  # the parser would read one of thousands of digits as 0
        raise OverBudget("This number is too large.", text.at(number.start()), "Keep numbers to 18 digits.")
    try:
        tree = starlark.parse(str(text))
        if max((_depth(statement) for statement in tree.statements), default=0) > limits.NESTING:
            raise RecursionError
    except starlark.StarlarkSyntaxException as error:
        raise syntax_error(text, error.errors[0]) from None
    except RecursionError:
        hint = "Give some of its parts names, on lines of their own."
        raise ScriptError("This script is nested too deeply.", text.span, hint) from None
    return tree


def syntax_error(text: Text, error: starlark.StarlarkSyntaxError) -> ScriptError:
    """Turns one of the interpreter's errors into ours."""
    lines = text.split("\n")
    before = lines[: error.position.line - 1]
    line = lines[min(error.position.line, len(lines)) - 1]
    offset = min(sum(len(each) + 1 for each in before) + error.position.column - 1, len(text) - 1)
    hint = next(
        (way_out for pattern, way_out in _WAYS_OUT if re.search(pattern, line[:300])),
        "Scripts are written like Python. Check the brackets, quotes and indentation here.",
    )
    return ScriptError(f"This script cannot be read: {error.message}.", text.at(offset), hint)


def span_of_node(text: Text, node: ast.Node) -> Span:
    length = len(text[node.start : node.end].partition("\n")[0])
    return text.at(node.start, max(length, 1))


def child_fields(node: object) -> tuple[str, ...]:
    """Returns the names of a syntax node's attributes. Anything that is no node has none."""
    return _fields_of(type(node))  # type: ignore[arg-type]


@cache
def _fields_of(kind: type) -> tuple[str, ...]:
    if not dataclasses.is_dataclass(kind) or kind.__module__ != ast.__name__:
        return ()
    return tuple(f.name for f in dataclasses.fields(kind) if f.name not in ("start", "end", "binding"))


def children(node: object) -> Iterator[Any]:
    """Yields the nodes directly inside a node."""
    for name in child_fields(node):
        child = getattr(node, name)
        for each in child if isinstance(child, list) else (child,):
            if child_fields(each):
                yield each


def _depth(node: object) -> int:
    return 1 + max(map(_depth, children(node)), default=0)
