"""Composes and checks each of a game's editions once."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

from cardgen.checks.engine import check_against_engine
from cardgen.checks.follow_on_errors import FollowOnFilter, RootCauseFilter
from cardgen.checks.numbers import check_numbers
from cardgen.checks.structure import check_structure
from cardgen.checks.wordings import check_wordings
from cardgen.compose.edition import compose_scope
from cardgen.compose.scope import Scopes
from cardgen.compose.variants import LegalEditions, legal_editions
from cardgen.diagnostics import Hint, Report
from cardgen.engine.ruleset import Ruleset
from cardgen.model.edition import Edition
from cardgen.model.game import Game


@dataclass(frozen=True)
class CheckedEdition:
    """An edition that has been checked. It has a `ruleset` if it has an engine and can be played."""

    edition: Edition
    ruleset: Ruleset | None


class Editions:
    """The editions of one game. Each is composed and checked when it is first asked for."""

    def __init__(self, game: Game, report: Report) -> None:
        self.as_read, self.scopes = game, Scopes(game)
        self.game = game = self.scopes.game
        self.report: Report = FollowOnFilter(game, report)
        self.default = frozenset(map(str, game.definition.default_variants))
        self.checked: dict[frozenset[str], CheckedEdition] = {}
        self._root_causes = RootCauseFilter()

    @cached_property
    def legal(self) -> LegalEditions:
        return legal_editions(self.scopes.variants)

    def of(self, chosen: frozenset[str]) -> CheckedEdition:
        if chosen not in self.checked:
            found = Report()
            edition = compose_scope(self.scopes.of(chosen), found)
            check_numbers(edition, found)
            check_structure(edition, found)
            check_wordings(edition, found)
            ruleset = check_against_engine(edition, found) if self.game.complete else None
            self.checked[chosen] = CheckedEdition(edition, ruleset)
            # The report keeps the first of equal diagnostics, so one that all editions have names none.
            where = () if chosen == self.default else (Hint(f"Found with {flags_for(edition.variants)}."),)
            causes = self._root_causes.filter(found, edition)
            self.report.extend(replace(each, hints=(*each.hints, *where)) for each in causes)
        return self.checked[chosen]


def flags_for(variants: Collection[str]) -> str:
    """Returns the flags that choose an edition, in backticks."""
    return "`" + " ".join(f"--variant {name}" for name in variants or ["none"]) + "`"
