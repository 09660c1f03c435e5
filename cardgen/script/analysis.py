"""Finds a script's mistakes without running it, and what it reads.

It follows the shapes of the state through attributes, loops and assignments. Where it loses track, it says
nothing rather than guess.
"""

import inspect
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from starlark.syntax import ast
from starlark.syntax.tokens import TokenKind

from cardgen.diagnostics import Span, suggest
from cardgen.model import shapes
from cardgen.model.shapes import Anything, Shape
from cardgen.model.tree import Text
from cardgen.script.errors import ScriptError
from cardgen.script.interpreter import BUILT_INS
from cardgen.script.syntax import children, span_of_node

_UNKNOWN = Anything()
_LIST_METHODS = ("append", "clear", "extend", "index", "insert", "pop", "remove", "count")
_MAP_METHODS = ("clear", "get", "items", "keys", "pop", "popitem", "setdefault", "update", "values")
_METHODS = {*_LIST_METHODS, *_MAP_METHODS, *dir(set), *dir(str), "elems"}
_EQUALITY = (TokenKind.EQUALS_EQUALS, TokenKind.NOT_EQUALS)
_ARITHMETIC = (TokenKind.PLUS, TokenKind.MINUS, TokenKind.SLASH_SLASH)
_KEEP_ITEMS = ("list", "sorted", "reversed", "tuple")


class Names(NamedTuple):
    """What a script may name. `attributes` has every attribute that anything in the game has."""

    variables: Mapping[str, Shape]
    functions: Mapping[str, inspect.Signature]
    card: shapes.Record
    card_ids: Collection[str]
    groups: Mapping[str, shapes.Group]
    attributes: Collection[str]


class Analysis:
    """What was found in one script."""

    def __init__(self, text: Text, statements: list[ast.Statement], names: Names) -> None:
        self.errors: list[ScriptError] = []
        self.read: set[str] = set()  # the variables that it reads
        self.numbers: list[tuple[float, Span]] = []
        self.attributes_read: dict[tuple[str, str], Span] = {}  # such as ("values", "toll")
        self.attributes_set: set[tuple[str, str]] = set()
        self.first_arguments: dict[
            tuple[str, str | None], Span
        ] = {}  # each function, and the text passed to it
        self._text, self._names = text, names
        self._assigned = {name for statement in statements for name in _assigned_in(statement)}
        self._shapes = dict(names.variables)
        self._targets: dict[str, ast.Identifier] = {}
        self._visit_all(statements)
        for name, target in self._targets.items():
            if name not in self.read:
                self._check_unread(target)

    def _error(self, node: ast.Node, message: str, hint: str | None) -> Shape:
        self.errors.append(ScriptError(message, span_of_node(self._text, node), hint))
        return _UNKNOWN

    def _visit_all(self, nodes: Iterable[Any]) -> None:
        for node in nodes:
            self._visit(node)

    def _visit(self, node: Any) -> Shape:
        match node:
            case ast.IntLiteral() | ast.FloatLiteral():
                self.numbers.append((node.value, span_of_node(self._text, node)))
                return shapes.Number() if isinstance(node, ast.IntLiteral) else _UNKNOWN
            case ast.Identifier():
                return self._variable(node)
            case ast.DotExpression():
                return self._attribute(node)
            case ast.IndexExpression():
                return self._entry(node)
            case ast.CallExpression():
                return self._call(node)
            case ast.BinaryOperatorExpression():
                return self._operation(node)
            case ast.AssignmentStatement():
                self._assignment(node)
            case ast.ForStatement() | ast.ComprehensionClauseFor():
                self._bind(node.vars, _item_of(self._visit(node.iterable), self._names))
                self._visit_all(getattr(node, "body", ()))
            case ast.Comprehension():
                self._visit_all(node.clauses)
                item = self._visit(node.body)
                return _UNKNOWN if node.is_dict else shapes.ListOf(item)
            case ast.ExpressionStatement(expression=ast.Identifier(name=name)):
                self._error(node, f"`{name}` alone does nothing.", f"To run it, write `{name}()`.")
                self._visit(node.expression)
            case ast.ExpressionStatement(expression=ast.BinaryOperatorExpression(op=TokenKind.EQUALS_EQUALS)):
                self._error(node, "This comparison does nothing.", "To set a value, write one `=`.")
                self._visit(node.expression)
            case ast.DefStatement() | ast.KeywordArgument() | ast.Parameter():
                own = getattr(node, "name", None)
                if own and isinstance(node, ast.Parameter):
                    self._shapes[own.name] = _UNKNOWN
                self._visit_all(child for child in children(node) if child is not own)
            case _:
                self._visit_all(children(node))
        return _UNKNOWN

    def _variable(self, node: ast.Identifier) -> Shape:
        self.read.add(node.name)
        known = [*self._shapes, *self._assigned, *self._names.functions, *BUILT_INS]
        if node.name in known:
            return self._shapes.get(node.name, _UNKNOWN)
        if owner := self._owner_of(node.name, ("you", "state", "this", "values")):
            return self._error(
                node, f"Nothing is called `{node.name}`.", f"Did you mean `{owner}.{node.name}`?"
            )
        way_out = "Add it to the verb's `takes`, or put it in quotes if it is a term's id."
        return self._error(node, f"Nothing is called `{node.name}`.", suggest(node.name, known, way_out))

    def _owner_of(self, name: str, variables: Iterable[str]) -> str | None:
        """Returns the first of these variables that has an attribute of this name."""
        records = {each: self._record(self._names.variables.get(each, _UNKNOWN)) for each in variables}
        return next((each for each, r in records.items() if r and name in {**r.fields, **r.facts}), None)

    def _record(self, shape: Shape) -> shapes.Record | None:
        if isinstance(shape, shapes.Choice) and shape.group in self._names.groups:
            return self._names.groups[shape.group].member
        return (
            self._names.card
            if isinstance(shape, shapes.CardId)
            else shape
            if isinstance(shape, shapes.Record)
            else None
        )

    def _attribute(self, node: ast.DotExpression, *, is_called: bool = False, is_set: bool = False) -> Shape:
        shape, name = self._visit(node.obj), node.name.name
        if isinstance(node.obj, ast.Identifier):
            if is_set:
                self.attributes_set.add((node.obj.name, name))
            else:
                self.attributes_read.setdefault((node.obj.name, name), span_of_node(self._text, node.name))
            if node.obj.name == "memo":
                return _UNKNOWN
        known: Mapping[str, Shape]
        if record := self._record(shape):
            known, noun = {**record.facts, **record.fields}, f"This {record.noun}"
            if is_set and name in record.facts:
                hint = "Only the state can change. Declare it there, under `has:` if it belongs to a group."
                return self._error(node.name, f"`{name}` cannot be changed.", hint)
        elif isinstance(shape, shapes.Group):
            known, noun = dict.fromkeys(shape.facts, _item_of(shape, self._names)), f"`{shape.name}`"
        elif isinstance(shape, shapes.ListOf):
            known, noun = dict.fromkeys(_LIST_METHODS, _UNKNOWN), "A list"
        elif isinstance(shape, shapes.MapOf):
            return _UNKNOWN if is_called else shape.item
        elif name in self._names.attributes and isinstance(shape, Anything):
            return _UNKNOWN
        else:
            known, noun = (
                dict.fromkeys(self._names.attributes if isinstance(shape, Anything) else (), _UNKNOWN),
                "This",
            )
        if name in known or (is_called and name in _METHODS and not isinstance(shape, shapes.ListOf)):
            return known.get(name, _UNKNOWN)
        return self._error(node.name, f"{noun} has no `{name}`.", suggest(name, known) or "Check its name.")

    def _entry(self, node: ast.IndexExpression) -> Shape:
        shape = self._visit(node.obj)
        self._visit(node.index)
        if isinstance(node.obj, ast.Identifier) and isinstance(node.index, ast.StringLiteral):
            self.attributes_read.setdefault(
                (node.obj.name, node.index.value), span_of_node(self._text, node.index)
            )
        if isinstance(shape, shapes.Group):
            self._check_literal(_item_of(shape, self._names), node.index)
        return shape.item if isinstance(shape, shapes.MapOf) else _item_of(shape, self._names)

    def _call(self, node: ast.CallExpression) -> Shape:
        if isinstance(node.fn, ast.DotExpression):
            callee = self._attribute(node.fn, is_called=True)
        else:
            callee = self._visit(node.fn)
        arguments = [self._visit(each.value) for each in node.args]  # type: ignore[attr-defined]
        name = node.fn.name if isinstance(node.fn, ast.Identifier) else ""
        if not isinstance(callee, Anything):
            is_hidden = name in self._names.functions or name in BUILT_INS
            hint = (
                "An argument of that name hides the function. Rename it."
                if is_hidden
                else "Remove the brackets."
            )
            return self._error(node.fn, "This is no effect or function, so it cannot be called.", hint)
        if name in self._names.functions and name not in self._assigned and name not in self._shapes:
            self._check_arguments(node, name)
        if name in _KEEP_ITEMS and arguments:
            return shapes.ListOf(_item_of(arguments[0], self._names))
        is_one_of_many = (name, len(arguments)) in (("choose", 3), ("pick", 1)) and isinstance(
            node.args[-1], ast.PositionalArgument
        )
        return _item_of(arguments[-1], self._names) if is_one_of_many else _UNKNOWN

    def _check_arguments(self, node: ast.CallExpression, name: str) -> None:
        first = getattr(node.args[0], "value", None) if node.args else None
        text = first.value if isinstance(first, ast.StringLiteral) else None
        self.first_arguments[name, text] = span_of_node(self._text, first or node)
        if any(isinstance(each, ast.StarArgument | ast.StarStarArgument) for each in node.args):
            return
        signature = self._names.functions[name]
        keywords = {each.name.name: None for each in node.args if isinstance(each, ast.KeywordArgument)}
        try:
            signature.bind(*[None] * (len(node.args) - len(keywords)), **keywords)
        except TypeError as error:
            hint = f"Write `{name}({', '.join(signature.parameters)})`."
            self._error(node, f"`{name}` cannot be called so: {error}.", hint)

    def _operation(self, node: ast.BinaryOperatorExpression) -> Shape:
        left, right = self._visit(node.lhs), self._visit(node.rhs)
        if node.op in _EQUALITY:
            self._check_literal(left, node.rhs)
            self._check_literal(right, node.lhs)
        elif node.op in (TokenKind.IN, TokenKind.NOT_IN):
            self._check_literal(_item_of(right, self._names), node.lhs)
            for element in getattr(node.rhs, "elements", ()):
                self._check_literal(left, element)
        elif node.op in _ARITHMETIC:
            self._check_sum(node, left, right, node.rhs)
            return left if left == right else _UNKNOWN
        return _UNKNOWN

    def _check_sum(self, node: ast.Node, left: Shape, right: Shape, operand: ast.Expression) -> None:
        is_number = [isinstance(shape, shapes.Number) for shape in (left, right)]
        is_other = [not isinstance(shape, shapes.Number | Anything) for shape in (left, right)]
        if any(is_number) and (any(is_other) or isinstance(operand, ast.StringLiteral)):
            hint = "Count a pile with `len(...)`, and take an amount's `.number`."
            self._error(node, "This does arithmetic with something that is no number.", hint)

    def _check_literal(self, shape: Shape, node: ast.Expression) -> None:
        """Reports a text that is compared with, or given to, something that can never be it."""
        if not isinstance(node, ast.StringLiteral):
            return
        if isinstance(shape, shapes.Choice | shapes.CardId):
            options = shape.options if isinstance(shape, shapes.Choice) else self._names.card_ids
            if node.value not in options:
                self._error(
                    node, f"This can never be `{node.value}`.", suggest(node.value, options) or "Use an id."
                )
        elif isinstance(shape, shapes.Number | shapes.Flag | shapes.ListOf):
            self._error(node, f"This can never be the text `{node.value}`.", "Leave out the quotes.")

    def _assignment(self, node: ast.AssignmentStatement) -> None:
        value = self._visit(node.rhs)
        if isinstance(node.lhs, ast.DotExpression):
            target = self._attribute(node.lhs, is_set=True)
            if node.op is None:
                self._check_literal(target, node.rhs)
            elif node.op in _ARITHMETIC:
                self._check_sum(node, target, value, node.rhs)
        elif isinstance(node.lhs, ast.Identifier):
            self._targets.setdefault(node.lhs.name, node.lhs)
            if node.op is None:
                self._bind(node.lhs, value)
        elif node.op is None:
            self._bind(node.lhs, value)
        else:
            self._visit(node.lhs)

    def _check_unread(self, target: ast.Identifier) -> None:
        """Reports a variable that is set to no purpose, if the state has a part of its name."""
        if owner := self._owner_of(target.name, ("you", "state")):
            message = f"This sets a variable, and leaves the state's `{target.name}` as it is."
            self._error(target, message, f"Write `{owner}.{target.name}`.")

    def _bind(self, target: ast.Expression, shape: Shape) -> None:
        if isinstance(target, ast.Identifier):
            known = self._shapes.get(target.name, shape)
            self._shapes[target.name] = shape if known == shape else _UNKNOWN
        elif isinstance(target, ast.ListExpression):
            for element in target.elements:
                self._bind(element, _UNKNOWN)
        else:
            self._visit(target)


def _item_of(shape: Shape, names: Names) -> Shape:
    if isinstance(shape, shapes.Group):
        return shapes.Choice(tuple(shape.facts), group=shape.name)
    return shape.item if isinstance(shape, shapes.ListOf) else _UNKNOWN


def _assigned_in(node: Any, is_target: bool = False) -> Iterable[str]:
    if isinstance(node, ast.Identifier):
        return [node.name] * is_target
    targets = [getattr(node, name, None) for name in ("vars", "lhs") if not isinstance(node, ast.Expression)]
    targets += [node.name] if isinstance(node, ast.DefStatement | ast.Parameter) else []  # type: ignore[union-attr]
    is_list = is_target and isinstance(node, ast.ListExpression)
    return [
        name
        for child in children(node)
        for name in _assigned_in(child, is_list or any(child is target for target in targets))
    ]
