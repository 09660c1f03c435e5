"""Finds where in the user's files a printed text was typed."""

import re
from collections.abc import Iterable

from cardgen.diagnostics import Span
from cardgen.model.edition import Edition
from cardgen.model.prose import Prose


def span_within(edition: Edition, prose: Prose, pattern: str) -> Span:
    """The place where `pattern` matches in what was typed for `prose`, or else that of the whole prose."""
    typed = [text for text in edition.usage.texts.values() if text.span.file == prose.span.file]
    onward = sorted((text for text in typed if text.span >= prose.span), key=lambda text: text.span)
    # Clauses and quotes add text that was typed elsewhere, so only the first is sure to be its own.
    for text in onward[:1]:
        if text.span == prose.span and (found := re.search(pattern, text, re.IGNORECASE)):
            return text.at(found.start(), len(found[0]))
    return prose.span if prose.span.file else edition.game.span


def span_of_printed(edition: Edition, written: Iterable[Prose], printed: str) -> Span:
    """The place of the rule that has this number, or else of the first prose that has these words."""
    if numbered := next(
        (rule for rule in edition.all_rules if rule.number and rule.number == printed.strip()), None
    ):
        return numbered.span
    words = re.findall(r"\w+", printed[:200])[:6] or list(printed.strip()[:1])
    candidates = list(written)
    for count in range(len(words), 0, -2):
        pattern = r"\W+".join(map(re.escape, words[:count]))
        matcher = re.compile(pattern, re.IGNORECASE)
        if prose := next((each for each in candidates if matcher.search(each.typed)), None):
            return span_within(edition, prose, pattern)
    return edition.game.span
