"""Long work gives way to a newer save, at points where stopping leaves nothing half done."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from cardgen.checks.suppressions import SuppressingReport
from cardgen.diagnostics import Diagnostic

Checkpoint = Callable[[], None]


class Superseded(BaseException):
    """Raised by a checkpoint. Not an `Exception`, so that libraries which catch those let it through."""


class YieldingReport(SuppressingReport):
    """The checks hand in their findings after each edition."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        super().__init__()
        self._checkpoint = checkpoint

    def extend(self, diagnostics: Iterable[Diagnostic]) -> None:
        self._checkpoint()
        super().extend(diagnostics)


@contextmanager
def between_pages(checkpoint: Checkpoint) -> Iterator[None]:
    """WeasyPrint logs each page that it starts, and has no other hook."""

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
