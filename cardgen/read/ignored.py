"""Keeps a column or key that the user said to ignore from stopping a deck."""

from bisect import bisect
from collections.abc import Iterable, Iterator

from cardgen import codes
from cardgen.diagnostics import Diagnostic, Report, Span
from cardgen.model.options import TableOptions
from cardgen.model.tree import Map, Node, Seq, span_of
from cardgen.read.headings import normalise_heading

IGNORE = "ignore"
_ABOUT_ONE_VALUE = (codes.YAML_CUT, codes.YAML_SYNTAX, codes.STRAY_QUOTE, codes.GARBLED_TEXT)


def ignored_headings(options: TableOptions) -> set[str]:
    """Returns the normalised headings that the user said to ignore."""
    stated = [names for role, names in options.columns.items() if role.strip().lower() == IGNORE]
    return {normalise_heading(name) for names in stated for name in (names, *names.split(","))} - {""}


def outside_ignored(diagnostics: Report, starts: Iterable[tuple[Span, bool]]) -> Iterator[Diagnostic]:
    """Leaves out the diagnostics about single values that lie in ignored columns.

    `starts` gives the place where each value starts, and whether it is ignored.
    """
    places = (
        sorted((span.line, span.column, ignored) for span, ignored in starts) if diagnostics.count() else []
    )
    for each in diagnostics:
        before = bisect(places, (each.span.line, each.span.column, True)) if each.span else 0
        if not (before and places[before - 1][2] and each.code in _ABOUT_ONE_VALUE):
            yield each


def value_starts(nodes: Iterable[Node], ignored: set[str]) -> Iterator[tuple[Span, bool]]:
    """Yields where each list entry and key starts, and whether it is ignored."""
    for node in nodes:
        yield node.span, False
        if isinstance(node, Seq):
            yield from value_starts(node, ignored)
        for key, value in node.items() if isinstance(node, Map) else ():
            yield span_of(key), normalise_heading(key) in ignored
            if normalise_heading(key) not in ignored:
                yield from value_starts([value], ignored)
