"""The error that a faulty script raises, and the budget that a script runs on."""

from cardgen import codes, limits
from cardgen.diagnostics import Diagnostic, Hint, Span, make_diagnostic


class ScriptError(Exception):
    """A mistake in a script. The interpreter fills in `span` where a helper function raised it."""

    code = codes.SCRIPT_ERROR

    def __init__(self, message: str, span: Span | None = None, hint: str | None = None) -> None:
        super().__init__(message)
        self.message, self.span, self.hint = message, span, hint

    def diagnostic(self, *hints: Hint | str | None) -> Diagnostic:
        return make_diagnostic("error", self.code, self.message, self.span, self.hint, *hints)


class OverBudget(ScriptError):
    """A script took more steps or memory than it may."""

    code = codes.OVER_LIMIT


class Budget:
    """Counts the steps that scripts may still take. Steps are charged to `parent` as well."""

    def __init__(self, steps: int = limits.SCRIPT_STEPS, parent: "Budget | None" = None) -> None:
        self._limit, self._parent = steps, parent
        self._left = steps

    @property
    def left(self) -> int:
        return min(self._left, self._parent.left) if self._parent else self._left

    def spend(self, steps: int) -> None:
        """Takes steps from the budget. Raises OverBudget when they run out."""
        self._left -= steps
        if self._parent:
            self._parent.spend(steps)
        if self._left < 0:
            message = f"This takes more than the limit of {self._limit:,} steps."
            raise OverBudget(message, None, "Shorten its loops, or use smaller amounts.")
