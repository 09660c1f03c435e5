"""What became of one edit."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from benchmarks.mutations.edits import AMOUNT, DELETE_ROW, MEANING_KINDS, Edit
from benchmarks.mutations.observations import Observed, Runs, observed, runs_of
from cardgen import codes
from cardgen.checks.suppressions import SuppressingReport
from cardgen.diagnostics import CardgenError, Diagnostic
from cardgen.pipeline.load import LoadedGame, check_path, load_game
from cardgen.pipeline.request import LoadOptions

REPORTED = "reported"
BOTH = "text and results change"
TRACE = "text and trace change"
TEXT_ONLY = "only text changes"
ENGINE_ONLY = "only the engine's input changes"
NEITHER = "neither changes"
DRIFT = "drifted silently"
VERDICTS = (REPORTED, BOTH, TRACE, TEXT_ONLY, ENGINE_ONLY, NEITHER, DRIFT)

_NAMING_FILES = {"template", "art", "icons", "fonts"}


class Baseline(NamedTuple):
    seen: Observed
    runs: Runs


class _Reported(Exception):
    """Holds the code of the diagnostic."""


class _ImpatientReport(SuppressingReport):
    """Stops at the first diagnostic that fails `check --strict`."""

    def __init__(self, heeds_review: bool) -> None:
        super().__init__()
        self._heeds_review = heeds_review

    def add(self, diagnostic: Diagnostic) -> None:
        if diagnostic.code == codes.UNREVIEWED and not self._heeds_review:
            return
        super().add(diagnostic)
        if self.failed(strict=True):
            raise _Reported(diagnostic.code)


def baseline_of(folder: Path) -> Baseline:
    report = SuppressingReport()
    loaded = check_path(folder, LoadOptions(), report)
    report.stop_if_failed(strict=True)
    return Baseline(observed(loaded), runs_of(loaded))


def verdict_on(edit: Edit, folder: Path, before: Baseline) -> tuple[str, str]:
    """The verdict, and the diagnostic's code or the reason for a drift. `folder` is a scratch copy."""
    # Looking at templates and art is slow, and only an edit that names a file can fail there.
    check = load_game if _NAMING_FILES.isdisjoint(edit.keys) else check_path
    try:
        with _edited(folder, edit, edit.replacement):
            loaded = check(folder, LoadOptions(), _ImpatientReport(edit.kind in MEANING_KINDS))
    except _Reported as reported:
        return REPORTED, str(reported)
    except CardgenError as error:
        return REPORTED, error.diagnostics[0].code
    if edit.kind in MEANING_KINDS:
        return DRIFT, "a wording or script changed, and nobody was asked to review it"
    return _unreported(edit, folder, before, loaded)


def _unreported(edit: Edit, folder: Path, before: Baseline, loaded: LoadedGame) -> tuple[str, str]:
    old, new = before.seen, observed(loaded)
    for key in old.executed.keys() & new.executed.keys():
        if old.executed[key] != new.executed[key] and any(w in old.wordings[key] for w in new.wordings[key]):
            return DRIFT, f"the engine runs {key[1]} differently, and one of its wordings is the same"
    in_print = list(old.printed.values()) != list(new.printed.values())
    in_clauses = list(old.executed.values()) != list(new.executed.values())
    in_engine = in_clauses or list(old.values.values()) != list(new.values.values())
    if not in_print:
        if in_clauses or (not in_engine and runs_of(loaded).results != before.runs.results):
            return DRIFT, "the engine plays differently, and nothing printed changed"
        return ENGINE_ONLY if in_engine else NEITHER, ""
    if not in_engine:
        return TEXT_ONLY, ""
    runs = runs_of(loaded)
    if runs.results != before.runs.results or any(_tells(folder, edit, o, before) for o in edit.others):
        return BOTH, ""
    # A trace can repeat an amount that the engine then ignores.
    if edit.kind not in (AMOUNT, DELETE_ROW) and runs.traces != before.runs.traces:
        return TRACE, ""
    return DRIFT, "print follows, but no example shows that the engine does"


def _tells(folder: Path, edit: Edit, replacement: str, before: Baseline) -> bool:
    """Whether a larger change alters a result. One that is refused as an error shows nothing."""
    report = SuppressingReport()
    with suppress(CardgenError), _edited(folder, edit, replacement):
        runs = runs_of(load_game(folder, LoadOptions(), report, thorough=False))
        return not report.failed() and runs.results != before.runs.results
    return False


@contextmanager
def _edited(folder: Path, edit: Edit, replacement: str) -> Iterator[None]:
    path = folder / edit.file
    original = path.read_text("utf-8")
    try:
        path.write_text(original[: edit.start] + replacement + original[edit.end :], "utf-8")
        yield
    finally:
        path.write_text(original, "utf-8")
