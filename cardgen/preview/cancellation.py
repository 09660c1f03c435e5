"""Cancels a render that a newer save has made useless, at points where nothing is half done."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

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


@contextmanager
def between_pages(checkpoint: Checkpoint) -> Iterator[None]:
    """Calls the checkpoint before each page that WeasyPrint lays out. Its log is the only hook."""

    def check(record: logging.LogRecord) -> bool:
        # It also logs while it is being imported, and an import that is cut short cannot be repeated.
        if "Creating layout" in record.msg:
            checkpoint()
        return False

    logger = logging.getLogger("weasyprint.progress")
    level = logger.level
    logger.setLevel(logging.INFO)
    logger.addFilter(check)
    try:
        yield
    finally:
        logger.removeFilter(check)
        logger.setLevel(level)
