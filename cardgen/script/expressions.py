"""One-line expressions over a card's fields, as in `computed`, a layout's `if` and `stats --where`.

Importing this module loads the interpreter, so import it only where a game has an expression.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from starlark.syntax import ast

from cardgen import limits
from cardgen.diagnostics import suggest
from cardgen.model.tree import Text
from cardgen.script.errors import Budget, ScriptError
from cardgen.script.interpreter import BUILT_INS, Program, plain, read_only
from cardgen.script.syntax import children, parse_expression, span_of_node


class Expression:
    """A parsed expression. Making one raises ScriptError if it cannot be read.

    `names` are the fields that it reads. A name that is called, as `max` in `max(a, b)`, is no field.
    """

    def __init__(self, text: Text) -> None:
        tree = parse_expression(text)
        self._spans = {name.name: span_of_node(text, name) for name in _free_names(tree, frozenset())}
        self.names = frozenset(self._spans)
        self._program = Program(text, [ast.ReturnStatement(tree.start, tree.end, tree)])

    def evaluate(self, fields: Mapping[str, object], budget: Budget | None = None) -> Any:
        """Returns its value as plain data. Raises ScriptError.

        Pass one `budget` for a whole deck, so that many slow expressions cannot add up to a hang.
        """
        for name in self.names - fields.keys() - BUILT_INS.keys():
            hint = suggest(name, fields) or "Put a text in quotes, or name one of the card's fields."
            raise ScriptError(f"There is no field `{name}`.", self._spans[name], hint)
        scope = {name: read_only(fields[name]) for name in self.names if name in fields}
        return plain(self._program.run({}, scope, Budget(limits.EXPRESSION_STEPS, budget)))


def _free_names(node: Any, bound: frozenset[str]) -> Iterator[ast.Identifier]:
    if isinstance(node, ast.Identifier):
        if node.name not in bound and node.name not in ("True", "False", "None"):
            yield node
        return
    inner = list(children(node))
    if isinstance(node, ast.DotExpression | ast.KeywordArgument):
        inner = [child for child in inner if child is not node.name]
    elif isinstance(node, ast.CallExpression) and getattr(node.fn, "name", None) in tuple(BUILT_INS):
        inner = list(node.args)
    elif isinstance(node, ast.Comprehension | ast.LambdaExpression):
        targets = node.parameters if isinstance(node, ast.LambdaExpression) else node.clauses
        declared = [getattr(each, "vars", None) or getattr(each, "name", None) for each in targets]
        bound |= {name.name for each in declared for name in _free_names(each, frozenset())}
    for child in inner:
        yield from _free_names(child, bound)
