"""Quicker versions of WeasyPrint's busiest functions, which give the same PDF byte for byte.

Each one handles the common case and calls WeasyPrint's own function for any other. They depend on its
private code, so they are used only with the version that they were written for; any other runs unchanged.
tests/render/test_shortcuts.py compares PDFs made with and without them.
"""

from collections.abc import Iterator
from contextlib import contextmanager

WRITTEN_FOR = "70.0"


@contextmanager
def shortcuts() -> Iterator[None]:
    """Puts the shortcuts in place for the length of the block. WeasyPrint must have been loaded."""
    import weasyprint

    if weasyprint.__version__ != WRITTEN_FOR:
        yield
        return
    from cardgen.render.shortcuts import repeats, text

    replacements = [*text.REPLACEMENTS, *repeats.REPLACEMENTS]
    originals = [getattr(owner, name) for owner, name, _ in replacements]
    for owner, name, quick in replacements:
        setattr(owner, name, quick)
    try:
        yield
    finally:
        for (owner, name, _), original in zip(replacements, originals, strict=True):
            setattr(owner, name, original)
