"""Leaves out the diagnostics that only follow from another."""

import re
from collections.abc import Iterator

from cardgen import codes
from cardgen.diagnostics import Diagnostic, Report, Span, closest
from cardgen.model.citation_targets import REFERENCE_ERRORS
from cardgen.model.edition import Edition
from cardgen.model.tree import span_of

_NAME = re.compile(r"`[^`]+`|[\w.]*\d(?:[\w.]*\w)?(?: [A-Z]\b)?")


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
