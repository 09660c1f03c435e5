"""The Python API: `cardgen.load`, `cardgen.check` and `cardgen.build`."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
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


def load(path: str | Path | None = None, *, variants: Iterable[str] | None = None) -> Contents:
    """Returns one game's cards, rules and variants as plain text. Raises CardgenError if it has errors."""
    with _reporting() as report:
        loaded = load_game(
            one_game_at(path), LoadOptions(variants=_variants(variants)), report, thorough=False
        )
        contents = contents_of(loaded.edition, engine_results_of(loaded, report))
        report.stop_if_failed()
        return contents


def check(
    path: str | Path | None = None, *, variants: Iterable[str] | None = None, engine: str | Path | None = None
) -> list[Diagnostic]:
    """Returns every diagnostic, errors included. `engine` is the path of another engine's manifest."""
    try:
        games = [one_game_at(path)] if engine else games_at(path)
    except CardgenError as error:
        return list(error.diagnostics)
    diagnostics: list[Diagnostic] = []
    options = LoadOptions(variants=_variants(variants))
    for game in games:
        with suppress(CardgenError), _reporting() as report:
            check_path(game, options, report, Path(engine) if engine else None)
        diagnostics += report
    return diagnostics


def build(
    path: str | Path | None = None,
    output: str | Path = "output",
    *,
    variants: Iterable[str] | None = None,
    only: Iterable[str] = (),
    decks: Iterable[str] = (),
    strict: bool = False,
    jobs: int | None = None,
    cache: bool = True,
    **print_options: object,
) -> list[BuildResult]:
    """Checks and builds each game at `path`. Raises CardgenError.

    Print options are keywords, as in `paper="letter"`.
    """
    request = Request(
        load=LoadOptions(variants=_variants(variants), print=print_overrides(print_options)),
        cards=CardSelection(only=_names(only), decks=_names(decks)),
        run=RunOptions(jobs=jobs, cache=cache),
        strict=strict,
    )
    results, folders = [], set[Path]()
    for game in games_at(path):
        with _reporting() as report:
            results.append(build_game(game, Path(output), request, report, folders))
    return results


def _variants(names: Iterable[str] | None) -> tuple[str, ...] | None:
    return None if names is None else _names(names)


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
