"""The work behind `cardgen.load`, `check` and `build`."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from cardgen.checks.suppressions import SuppressingReport
from cardgen.diagnostics import CardgenError, Diagnostic
from cardgen.pipeline.build import build_game
from cardgen.pipeline.contents import Contents, contents_of
from cardgen.pipeline.engine_results import engine_results_of
from cardgen.pipeline.load import check_path, load_game
from cardgen.pipeline.request import Request, games_at, one_game_at, print_overrides
from cardgen.pipeline.results import BuildResult


def request_for(
    variants: Iterable[str] | None,
    only: Iterable[str] = (),
    print_options: Mapping[str, object] | None = None,
    **others: Any,
) -> Request:
    chosen = None if variants is None else _names(variants)
    return Request(variants=chosen, only=_names(only), print=print_overrides(print_options or {}), **others)


def _names(names: Iterable[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(dict.fromkeys(names))


@contextmanager
def _reporting() -> Iterator[SuppressingReport]:
    """An error that is raised carries all that was found before it."""
    report = SuppressingReport()
    try:
        yield report
    except CardgenError as error:
        report.extend(error.diagnostics)
        raise CardgenError(report) from None


def load(path: str | Path | None, variants: Iterable[str] | None) -> Contents:
    with _reporting() as report:
        loaded = load_game(one_game_at(path), request_for(variants), report, thorough=False)
        contents = contents_of(loaded.edition, engine_results_of(loaded, report))
        report.stop_if_failed()
        return contents


def check(
    path: str | Path | None, variants: Iterable[str] | None, engine: str | Path | None
) -> list[Diagnostic]:
    try:
        games = [one_game_at(path)] if engine else games_at(path)
    except CardgenError as error:
        return list(error.diagnostics)
    found: list[Diagnostic] = []
    request = request_for(variants)
    for game in games:
        with suppress(CardgenError), _reporting() as report:
            check_path(game, request, report, Path(engine) if engine else None)
        found += report
    return found


def build(path: str | Path | None, output: Path, request: Request) -> list[BuildResult]:
    built, folders = [], set[Path]()
    for game in games_at(path):
        with _reporting() as report:
            built.append(build_game(game, output, request, report, folders))
    return built
