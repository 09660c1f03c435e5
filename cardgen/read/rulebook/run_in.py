"""Finds rules that begin in the middle of a line, as text copied out of a PDF has them, and splits there."""

import re
from collections.abc import Iterator
from itertools import pairwise

from cardgen.model.rule_numbers import key_of, separator_of
from cardgen.read.rulebook import series
from cardgen.read.rulebook.candidates import LABEL, Candidate
from cardgen.read.rulebook.source import BookFile, Line, Source
from cardgen.read.rulebook.titles import without_emphasis

_RUN_IN = re.compile(
    rf"(?:(?<=\S) |(?<=[a-z]{{3}}[.!?]))(?P<label>(?P<bracket>\()?(?=[A-Z]?[0-9])(?P<number>{LABEL}))"
    r"(?(bracket)\)|(?P<stop>\.)?)(?P<after> ++[*_]*+[^\W\d_a-z]|$)"
)


def run_in_places(headings: list[Candidate], source: Source) -> dict[int, list[int]]:
    """The columns, by line, of labels that are due next in the book's series and stand nowhere else."""
    numbered = [heading for heading in headings if heading.number]
    known, places = {heading.key for heading in numbered}, dict[int, list[int]]()
    separators = {separator_of(heading.number) for heading in numbered}
    for rule, following in pairwise([*numbered, None]):
        assert rule
        last = rule.key
        for at in range(rule.line, following.line if following else len(source.bare)):
            line = source.bare[at]
            for found in _RUN_IN.finditer(line, rule.column if at == rule.line else 0):
                key, before = key_of(found["number"]), without_emphasis(line[: found.start()][-30:])
                is_due = key not in known and series.step(last, key) >= (
                    series.NEAR if found["bracket"] else series.NEXT
                )
                fits = not following or series.step(key, following.key) > series.SAME
                if (
                    is_due
                    and fits
                    and separator_of(found["number"]) in separators
                    and _opens(found, before, rule)
                ):
                    places.setdefault(at, []).append(found.start("label"))
                    last = key
    return places


def _opens(found: re.Match[str], before: str, rule: Candidate) -> bool:
    """Whether a label is punctuated as the rule's own is, and the words before it do not cite it."""
    is_small = bool(re.fullmatch("[0-9]{1,2}", found["number"]))
    introduces = bool(re.search(r"(?<![Ss]ee):$|; (?:and|or)$", before)) and bool(found["stop"])
    if is_small or (series.LEADS_ON.search(before) and not introduces) or not re.search(r"[^\W\d]", before):
        return False
    if found["bracket"]:
        return bool(found["after"]) and (before.endswith((".", ":")) or found.string.startswith("#"))
    if found["stop"]:
        # A sentence may end in a reference, unless the book puts its numbers on lines of their own.
        stands_alone = not found["after"] and not without_emphasis(rule.rest)
        return rule.stop == "." and (before.endswith((".", ":", ")")) or stands_alone)
    return bool(found["after"]) and before.endswith((".", "!", "?")) and not rule.stop


def split_at(files: list[BookFile], places: dict[int, list[int]], source: Source) -> list[BookFile]:
    """Starts a new paragraph at each place."""
    return [
        file._replace(
            lines=[
                part for at, line in enumerate(file.lines, start) for part in _parts(line, at, places, source)
            ]
        )
        for file, start in zip(files, source.file_starts, strict=True)
    ]


def _parts(line: Line, at: int, places: dict[int, list[int]], source: Source) -> Iterator[Line]:
    if at not in places:
        yield line
        return
    for start, end in pairwise([0, *places[at], len(line.text)]):
        inner = ((column - start, span) for column, span in line.places if start < column < end)
        origins = ((0, source.place(at, start, 1)), *inner)
        if start:
            yield Line("", origins[:1])
        yield Line(line.text[start:end], origins, line.full, () if start else line.anchors)
