"""Says how much of a rulebook was checked, and warns where it cites rules and none were found."""

import re
from collections import Counter

from cardgen import codes
from cardgen.diagnostics import Report, counted
from cardgen.model import reference_words as words
from cardgen.model.citation_targets import REFERENCE_ERRORS
from cardgen.model.edition import Edition
from cardgen.model.game import all_rules
from cardgen.model.rule_numbers import shape_of

_FEWEST = 3


def coverage_of(edition: Edition, report: Report) -> str:
    """A sentence that counts the numbered rules and references. It is empty if there is no rulebook."""
    if not (edition.game.has_rulebook or edition.game.base_book):
        return ""
    numbers = [rule.number for rule in edition.all_rules if rule.number]
    shapes = Counter(map(shape_of, numbers))
    samples = {shape_of(number): number for number in reversed(numbers)}
    like = ", ".join(samples[shape] for shape, _ in shapes.most_common(3))
    rules = f"{counted(len(numbers), 'numbered rule')} (such as {like})" if numbers else "no numbered rules"
    base = f" and {counted(len(edition.game.base_book), 'base rule')}" if edition.game.base_book else ""
    references = counted(len(_checked_places(edition, report)), "reference")
    language = f" The language is `{edition.definition.language}`." * (edition.definition.language != "en")
    return f"Read {rules}{base}, and checked {references}.{language}"


def check_coverage(edition: Edition, report: Report) -> None:
    """Warns if much that reads as a reference, such as `rule 4/2`, was not checked."""
    if not edition.game.has_rulebook or not edition.game.complete:
        return
    cited = re.compile(
        rf"(?:(?<![^\W_])(?i:{words.RULE}|{words.ARTICLE}|{words.SEE})[ \xa0]|§\s?)"
        r"(?P<number>(?=[A-Z#-]{0,3}[0-9])[\w#]+(?:[-./:~][0-9]\w*)*+)(?! [a-z]+s\b)"
    )
    checked = _checked_places(edition, report)
    missed = []
    for rule in all_rules(edition.definition.rules):
        for found in cited.finditer(rule.text):
            around = (rule.text.at(at) for at in (found.start("number"), *_link_starts(rule.text, found)))
            if not any(span[:3] in checked for span in around):
                missed.append((found["number"], rule.text.at(found.start("number"), len(found["number"]))))
    is_numbered = any(rule.number for rule in edition.all_rules)
    if missed and (not is_numbered or len(missed) >= max(_FEWEST, len(checked) / 4)):
        report.warning(
            codes.UNREAD_NUMBERING,
            f"{counted(len(missed), 'number')} like this one seemed to cite a rule, but could not be checked"
            + ("." if is_numbered else ", as no numbered rules were found."),
            missed[0][1],
            f"If the rules are numbered so, say it with `--numbering {missed[0][0]}`.",
            "If they are another book's, give it as `base_rules`.",
        )


def _link_starts(text: str, found: re.Match[str]) -> list[int]:
    """Where the link begins that holds a number, if one does."""
    start = text.rfind("[", max(0, found.start() - 60), found.start())
    return [start] if start >= 0 else []


def _checked_places(edition: Edition, report: Report) -> set[tuple[object, ...]]:
    broken = (each.span for each in report if each.code in REFERENCE_ERRORS and each.span)
    return {span[:3] for span in (*edition.usage.citations, *broken)}
