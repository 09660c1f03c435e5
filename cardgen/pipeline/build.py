"""Conducts a build. It imports little, so that one with nothing to do is over at once."""

from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from cardgen import files
from cardgen.checks.suppressions import SuppressingReport
from cardgen.pipeline.build_cache import Stamp
from cardgen.pipeline.request import Request
from cardgen.pipeline.results import BuildResult
from cardgen.render.head_start import head_start


def build_game(
    path: Path, output: Path, request: Request, report: SuppressingReport, taken: set[Path]
) -> BuildResult:
    """Raises CardgenError, and then the output folder is as it was.

    `taken` collects the folders of one run's games, so that no two share one.
    """
    stamp = Stamp(path, output, request) if request.cache else None
    if stamp and (built := stamp.recall()) and built.folder not in taken:
        report.extend(built.diagnostics)
        taken.add(built.folder)
        return built
    with ExitStack() as stack:
        if not (stamp and stamp.sources_unchanged):
            request = replace(request, spare=stack.enter_context(head_start(request.jobs)))
        from cardgen.pipeline.making import make

        with files.tracking_dependencies() as consulted:
            built, written = make(path, output, request, report, taken)
    if stamp:
        stamp.remember(built, consulted, written)
    return built
