"""Numbers the rules that give no number."""

import re
from collections.abc import Callable, Iterable, Iterator

from cardgen.model.game import Rule

UNNUMBERED = "none"
_LAST_PART = re.compile(r"(.*?)([0-9]{1,9}|[a-yA-Y])(\.0)?")


def assign_numbers(
    rules: Iterable[Rule], present: Callable[[Rule], bool], parent: str | None = None
) -> Iterator[tuple[Rule, str]]:
    """Yields each rule that is present, depth first, with its number.

    Under an unnumbered rule, no number is made up.
    """
    previous = ""
    for rule in filter(present, rules):
        if rule.number:
            number = "" if rule.number == UNNUMBERED else rule.number.strip().removesuffix(".")
        elif previous:
            number = _next(previous)
        else:
            number = "1" if parent is None else parent and f"{parent.removesuffix('.0')}.1"
        previous = number or previous
        yield rule, number
        yield from assign_numbers(rule.rules, present, number)


def _next(number: str) -> str:
    """Returns the next number: 6.9 is followed by 6.10, 6.0 by 7.0, and 4.5 B by 4.5 C."""
    if not (match := _LAST_PART.fullmatch(number)):
        return f"{number}.1"
    stem, last, zero = match.groups("")
    return stem + (str(int(last) + 1).zfill(len(last)) if last.isdigit() else chr(ord(last) + 1)) + zero
