"""Leaves out the diagnostics that only follow from another."""

import re
from collections.abc import Iterator
from dataclasses import replace

from cardgen import codes
from cardgen.diagnostics import Diagnostic, Hint, Report, Span, closest
from cardgen.model.citation_targets import REFERENCE_ERRORS
from cardgen.model.edition import Edition
from cardgen.model.game import Game
from cardgen.model.tree import span_of

_NAME = re.compile(r"`[^`]+`|[\w.]*\d(?:[\w.]*\w)?(?: [A-Z]\b)?")
# These say that something is not there. It may be in a file or an entry that could not be read.
_ABSENCE_CODES = frozenset(
    (
        *REFERENCE_ERRORS,
        codes.BAD_TABLE,
        codes.ENGINE_NEEDS,
        codes.MISSING_WORDING,
        codes.NEAR_MISS,
        codes.PATCH_TARGET,
        codes.UNKNOWN_CLAUSE,
        codes.UNKNOWN_DECK,
        codes.UNKNOWN_ENGINE,
        codes.UNKNOWN_EXAMPLE,
        codes.UNKNOWN_ICON,
        codes.UNKNOWN_SLOT,
        codes.UNKNOWN_STATE,
        codes.UNKNOWN_TERM,
        codes.UNKNOWN_VALUE,
        codes.UNKNOWN_VARIANT,
        codes.UNKNOWN_VERB,
    )
)
_EXAMPLE_CODES = (codes.EXAMPLE_FAILED, codes.UNREACHED_CLAUSE)
# These rest on the whole game, so they cannot be trusted while any part of it is unread.
_WHOLE_GAME_CODES = frozenset(
    (codes.EXAMPLE_FAILED, codes.UNREACHED_CLAUSE, codes.PATCH_COLLISION, codes.UNREVIEWED)
)


class FollowOnFilter(Report):
    """Passes diagnostics on to a report, except those caused by what could not be read of the game."""

    def __init__(self, game: Game, report: Report) -> None:
        super().__init__()
        self._game, self._report = game, report

    def add(self, diagnostic: Diagnostic) -> None:
        game = self._game
        if diagnostic.code in _WHOLE_GAME_CODES and (not game.complete or game.unreadable_names):
            return
        names = (part for name in _NAME.findall(diagnostic.message) for part in _parts(name.strip("`")))
        if diagnostic.code not in _ABSENCE_CODES or (
            game.complete and not any(map(game.may_have_lost, names))
        ):
            self._report.add(self._as_inherited(diagnostic))

    def _as_inherited(self, diagnostic: Diagnostic) -> Diagnostic:
        """Marks a diagnostic in a base game, whose examples were not written for this game's patches."""
        if not diagnostic.span or diagnostic.span.file not in self._game.inherited:
            return diagnostic
        hint = Hint(
            "This is in the base game. It may follow from one of your `patches`; another can mend it."
        )
        severity = "note" if diagnostic.code in _EXAMPLE_CODES else diagnostic.severity
        return replace(diagnostic, severity=severity, hints=(*diagnostic.hints, hint))

    def __iter__(self) -> Iterator[Diagnostic]:
        return iter(self._report)

    def failed(self, strict: bool = False) -> bool:
        return self._report.failed(strict)


def _parts(path: str) -> list[str]:
    return [path, *path.split(".")]


class RootCauseFilter:
    """Filters one game's diagnostics, edition by edition, so that each mistake is reported once."""

    def __init__(self) -> None:
        self._broken_names: set[tuple[Span | None, str]] = set()

    def filter(self, found: Report, edition: Edition) -> Iterator[Diagnostic]:
        misspelt = {each.span for each in found if each.code == codes.UNKNOWN_ARGUMENT}
        unknown_arguments = {
            clause.span: [name for name in clause.arguments if span_of(name) in misspelt]
            for clause in (edition.clauses if misspelt else ())
        }
        lacking = {each.span for each in found if each.code == codes.MISSING_ARGUMENT}
        for each in found:
            if each.code == codes.MISSING_ARGUMENT and each.span:
                needed = each.message.split("`")[-2]
                if closest(needed, unknown_arguments.get(each.span, ())):
                    continue
            # A shared phrase is not to blame where a clause lacks what it prints.
            if each.code == codes.UNKNOWN_SLOT and any(hint.span in lacking for hint in each.hints):
                continue
            # Verbs and editions may differ on what is wrong with a name, but it is one mistake.
            if each.code in (*REFERENCE_ERRORS, codes.UNKNOWN_TERM):
                # All that a workbook's cell holds has one place.
                name = (each.span, "".join(_NAME.findall(each.message)[:1]))
                if name in self._broken_names:
                    continue
                self._broken_names.add(name)
            # Cards that are generated from one text share its mistakes.
            if each.code == codes.UNKNOWN_SLOT:
                if (name := (each.span, "".join(_NAME.findall(each.message)[-1:]))) in self._broken_names:
                    continue
                self._broken_names.add(name)
            yield each
