"""The work behind `cardgen.load`, `check` and `build`."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from cardgen.checks.suppressions import SuppressingReport
from cardgen.diagnostics import CardgenError, Diagnostic
from cardgen.pipeline.build import build_game
from cardgen.pipeline.contents import Contents, contents_of
from cardgen.pipeline.engine_results import engine_results_of
from cardgen.pipeline.find_games import games_at, one_game_at
from cardgen.pipeline.load import check_path, load_game
from cardgen.pipeline.request import CardSelection, LoadOptions, Request, RunOptions, print_overrides
from cardgen.pipeline.results import BuildResult


def request_for(
    variants: Iterable[str] | None,
    only: Iterable[str],
    print_options: Mapping[str, object],
    *,
    strict: bool,
    jobs: int | None,
    cache: bool,
) -> Request:
    """Makes a request from the arguments of `cardgen.build`."""
    return Request(
        load=replace(_load_options(variants), print=print_overrides(print_options)),
        cards=CardSelection(only=_names(only)),
        run=RunOptions(jobs=jobs, cache=cache),
        strict=strict,
    )


def _load_options(variants: Iterable[str] | None) -> LoadOptions:
    return LoadOptions(variants=None if variants is None else _names(variants))


def _names(names: Iterable[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(dict.fromkeys(names))


@contextmanager
def _reporting() -> Iterator[SuppressingReport]:
    """Yields a report, and adds all its diagnostics to any CardgenError that is raised."""
    report = SuppressingReport()
    try:
        yield report
    except CardgenError as error:
        report.extend(error.diagnostics)
        raise CardgenError(report) from None


def load(path: str | Path | None, variants: Iterable[str] | None) -> Contents:
    with _reporting() as report:
        loaded = load_game(one_game_at(path), _load_options(variants), report, thorough=False)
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
    options = _load_options(variants)
    for game in games:
        with suppress(CardgenError), _reporting() as report:
            check_path(game, options, report, Path(engine) if engine else None)
        found += report
    return found


def build(path: str | Path | None, output: Path, request: Request) -> list[BuildResult]:
    built, folders = [], set[Path]()
    for game in games_at(path):
        with _reporting() as report:
            built.append(build_game(game, output, request, report, folders))
    return built
