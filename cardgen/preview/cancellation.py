"""Cancels a render that a newer save has made useless, at points where nothing is half done."""

from collections.abc import Callable, Iterable

from cardgen.checks.suppressions import SuppressingReport
from cardgen.diagnostics import Diagnostic

Checkpoint = Callable[[], None]


class Superseded(BaseException):
    """The work in hand is no longer wanted. It is no `Exception`, so that libraries let it through."""


class CancellableReport(SuppressingReport):
    """A report that calls a checkpoint whenever diagnostics are added, which is after each edition."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        super().__init__()
        self._checkpoint = checkpoint

    def extend(self, diagnostics: Iterable[Diagnostic]) -> None:
        self._checkpoint()
        super().extend(diagnostics)
