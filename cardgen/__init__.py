"""Print-ready cards, rule booklets and summaries. The names in `__all__` are the whole Python API."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from cardgen.diagnostics import CardgenError, Diagnostic
from cardgen.version import __version__

if TYPE_CHECKING:
    from cardgen.pipeline.contents import Contents
    from cardgen.pipeline.results import BuildResult

__all__ = ["CardgenError", "Diagnostic", "__version__", "build", "check", "load"]

# The pipeline is imported inside each function, so that importing any part of the package stays cheap.


def load(path: str | Path | None = None, *, variants: Iterable[str] | None = None) -> "Contents":
    """Returns one game's cards, rules and variants as plain text. Raises CardgenError if it has errors."""
    from cardgen.pipeline import api

    return api.load(path, variants)


def check(
    path: str | Path | None = None, *, variants: Iterable[str] | None = None, engine: str | Path | None = None
) -> list[Diagnostic]:
    """Returns every diagnostic, errors included. `engine` is the path of another engine's manifest."""
    from cardgen.pipeline import api

    return api.check(path, variants, engine)


def build(
    path: str | Path | None = None,
    output: str | Path = "output",
    *,
    variants: Iterable[str] | None = None,
    only: Iterable[str] = (),
    strict: bool = False,
    jobs: int | None = None,
    cache: bool = True,
    **print_options: object,
) -> "list[BuildResult]":
    """Checks and builds each game at `path`. Raises CardgenError.

    Print options are keywords, as in `paper="letter"`.
    """
    from cardgen.pipeline import api

    request = api.request_for(variants, only, print_options, strict=strict, jobs=jobs, cache=cache)
    return api.build(path, Path(output), request)
