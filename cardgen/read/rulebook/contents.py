"""Finds the lists that repeat a book's headings, and leaves out those that are tables of contents."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from cardgen import codes
from cardgen.diagnostics import Hint, Report
from cardgen.model import reference_words
from cardgen.model.rule_numbers import Key, anchor_of, key_of, shape_of
from cardgen.read.rulebook import series
from cardgen.read.rulebook.candidates import Candidate
from cardgen.read.rulebook.source import Source
from cardgen.read.rulebook.titles import could_be_title, split_title, title_line_below, without_emphasis


class Entry(NamedTuple):
    """A line that may repeat a heading. `title` has only its letters and digits."""

    line: int
    number: str
    title: str
    typed: str
    linked: bool
    paged: bool
    page: int | None
    last_line: int  # the title's, if the number stands alone

    @property
    def lines(self) -> list[int]:
        return list(range(self.line, self.last_line + 1))

    @property
    def key(self) -> Key:
        return key_of(self.number)


_CAPTION = re.compile(reference_words.CONTENTS.replace(" ", ""))
_OTHER_LIST = re.compile(r"(?:list|table)of(?:tables|figures|examples|diagrams|charts)")
_LINK = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]*+\])*+)\]\([^()#]{0,200}+#[^()]*+\)")
_PAGE = re.compile(
    r"(?:(?: ?[.…·_]){2,}+\s*+|\t| {3,}+| ?\| )(?:p\. ?|page )?[0-9]{1,3}(?: \|| {2}.*| [0-9]+\.[0-9].*)?$"
    r"|(?: ?\.){5,}+$"
)
_BULLET = re.compile(r"[-*+•] ")
_ITEM = re.compile(r"(?:[-*+•]|[0-9.]+[.)]) ")
_MOST_SCRAPS = 2  # lines in a row that are no entry, such as the end of a wrapped one
_FEWEST_UNCAPTIONED = 4
_FEWEST_BEYOND_DOUBT = 10  # a shorter list with no caption may be a turn order or a table of prices


class ContentsFinder:
    """Finds runs of lines that repeat headings. Those `lines` open no section."""

    def __init__(self, source: Source, candidates: list[Candidate], pattern: re.Pattern[str]) -> None:
        self.source, self._pattern = source, pattern
        self._candidates = {candidate.line: candidate for candidate in candidates}
        self._titles = {_folded(candidate.rest) for candidate in candidates if candidate.level}
        self._known_titles: dict[Candidate, str] = {}
        self._stacked = set(_stacked_headings(candidates, source))
        # In plain text, a heading with no number shows only by standing alone on a line twice.
        plain = Counter(line for line, marked in zip(source.bare, source.markdown, strict=True) if not marked)
        self._titles |= {_folded(line) for line, count in plain.items() if count == 2 and len(line) < 30} - {
            ""
        }
        self._runs = list(self._find_runs())
        self.lines = set(self._repeating_lines())

    def _entry(self, at: int) -> Entry | None:
        line, candidate = self.source.line(at), self._candidates.get(at)
        if len(line) > 400 or (
            candidate and (candidate.name or (candidate.level and at not in self._stacked))
        ):
            return None
        below = title_line_below(candidate, self.source) if candidate and not candidate.rest else None
        if below:
            line = f"{line} {below.text}"
        linked = "#" in line and bool(re.fullmatch(rf"(?:[-*+] +|[0-9.]+ +)?[*_]*{_LINK.pattern}[*_]*", line))
        if linked:
            inner = _LINK.sub(r"\1", line[line.index("[") :])
            line = inner if self._pattern.match(without_emphasis(inner)) else _LINK.sub(r"\1", line)
        whole = without_emphasis(line).lstrip("-+•|# ")
        line, paged = _PAGE.subn("", whole)
        label = self._pattern.match(line) if candidate or linked or paged else None
        label = label if label and (not label["number"].isalpha() or label["stop"] or label["word"]) else None
        title = line[label.end() :] if label else line
        if linked or paged or (could_be_title(title) and (label or _folded(title) in self._titles)):
            digits = re.search("[0-9]+", whole[len(line) :])
            number, page = label["number"] if label else "", int(digits[0]) if digits else None
            return Entry(
                at, number, _folded(title), line, linked, bool(paged), page, below.line if below else at
            )
        return None

    def _find_runs(self) -> Iterator[list[Entry]]:
        """Entries with no prose between them, up to a number that comes again."""
        run: list[Entry] = []
        keys: set[Key] = set()
        scraps = 0
        for at, line in enumerate(self.source.bare):
            if not line or self.source.is_page_number(at) or (run and at <= run[-1].last_line):
                continue
            entry = self._entry(at)
            is_scrap = len(line.strip()) < 60 and not line.endswith((".", ":")) and at not in self._candidates
            scraps = 0 if entry else scraps + 1 if is_scrap else _MOST_SCRAPS + 1
            again = entry and entry.number and entry.key in keys and not (entry.linked or entry.paged)
            if run and (scraps > _MOST_SCRAPS or again):
                yield from _without_stray_end(run)
                run, keys = [], set()
            if entry:
                run.append(entry)
                keys.add(entry.key)
        yield from _without_stray_end(run) if run else ()

    def _repeating_lines(self) -> Iterator[int]:
        """Of two lines with one number and title, the heading is the one with fewer entries round it."""
        sizes = {entry.line: len(run) for run in self._runs for entry in run}
        namesakes: dict[Key, list[Candidate]] = defaultdict(list)
        for candidate in self._candidates.values():
            if candidate.number and len(namesakes[candidate.key]) < 20:
                namesakes[candidate.key].append(candidate)
        for run in self._runs:
            numbered = [entry for entry in run if entry.number]
            twins = {
                entry: min(
                    (
                        sizes.get(other.line, 1)
                        for other in namesakes[entry.key]
                        if other.line != entry.line and _agree(entry.title, self._title_of(other))
                    ),
                    default=len(run) + 1,
                )
                for entry in numbered
            }
            repeats = [entry for entry in numbered if twins[entry] < len(run) + entry.paged]
            caption = self._caption_above(run[0].line)
            if _OTHER_LIST.fullmatch(_folded(self.source.line(self.source.neighbour(run[0].line, -1)))) or (
                repeats and caption is not None
            ):
                yield from (entry.line for entry in run)
            elif len(repeats) * 2 >= len(numbered) > 0:
                yield from (entry.line for entry in run if twins.get(entry, 0) <= len(run) or entry.paged)

    def _caption_above(self, at: int) -> int | None:
        above = self.source.neighbour(at, -1)
        if re.fullmatch(r"[-=|: ]{3,}", self.source.line(above)):
            above = self.source.neighbour(above, -1)
        return (
            above
            if _CAPTION.fullmatch(anchor_of(re.sub(r"<[^<>]*>", "", self.source.line(above)[:200])))
            else None
        )

    def _title_of(self, heading: Candidate) -> str:
        """The folded title, which may wrap, or stand on the line below its number."""
        if heading not in self._known_titles:
            below = title_line_below(heading, self.source)
            title = heading.rest if below else split_title(heading, self.source).title.text or heading.rest
            self._known_titles[heading] = _folded(f"{title} {below.text if below else ''}")
        return self._known_titles[heading]

    def leave_out(self, headings: list[Candidate], report: Report) -> None:
        """Takes the tables of contents out of the text, and reports entries that are out of date.

        A list is one only if it stands where one would, half of its entries give a heading's whole title,
        and it is more than a list of things that have sections of their own.
        """
        self._known_titles.clear()  # a label that is no number has since become a part of its title
        titles = {heading: self._title_of(heading) for heading in headings}
        by_key = {heading.key: heading for heading in reversed(headings) if heading.number}
        by_title = {titles[heading]: heading for heading in reversed(headings)}
        lines = {heading.line for heading in headings if heading.number or heading.level}
        for run in self._runs:
            run = [entry for entry in run if entry.line not in lines]
            exact = {entry: self._lines_if_exact(entry, by_title) for entry in run}
            caption = self._caption_above(run[0].line) if run else None
            matches = sum(map(bool, exact.values()))
            if not run or matches * 2 < len(run) or (caption is None and not self._is_uncaptioned_table(run)):
                continue
            if not self._points_at_headings(run, caption is not None, titles):
                continue
            if self._has_other_items(run, exact, lines):
                continue
            left_out = list(range(run[0].line if caption is None else caption, run[0].line))
            left_out += filter(self.source.is_page_number, range(run[0].line, run[-1].line))
            for entry in run:
                heading, namesake = by_key.get(entry.key), by_title.get(entry.title)
                is_stale = not _agree(entry.title, titles[heading]) if heading else len(entry.key) > 1
                if is_stale and not (entry.linked and len(entry.key) == 1 and namesake):
                    self._report_stale(entry, heading, namesake, report)
                if exact[entry] or is_stale or entry.paged or entry.linked:
                    left_out += exact[entry] or entry.lines
            self.source.leave_out(left_out, "The table of contents", "A booklet prints its own.", report)
        for one, after in pairwise(headings):  # the caption of a table that another program was to fill in
            is_empty = self.source.neighbour(one.line, 1) == after.line and 0 < after.level <= one.level
            label = re.sub(r"\]\([^()]*\)", "", one.rest)
            if is_empty and not one.number and _CAPTION.fullmatch(anchor_of(label)):
                self.source.leave_out(
                    [one.line], "An empty table of contents", "A booklet prints its own.", report
                )

    def _has_other_items(self, run: list[Entry], exact: dict[Entry, list[int]], headings: set[int]) -> bool:
        """Whether a linked list has an item that is more than a link, and would be printed alone."""
        if not any(entry.linked for entry in run):
            return False
        first, last = run[0].line, run[-1].line
        entries = {entry.line for entry in run if entry.linked or entry.paged or exact[entry]}
        return any(
            _ITEM.match(line := self.source.line(at)) and (first - 1 <= at <= last + 1 or _LINK.search(line))
            for at in range(self.source.neighbour(first, -1), self.source.neighbour(last, 1) + 1)
            if at not in entries and at not in headings
        )

    def _points_at_headings(self, run: list[Entry], captioned: bool, titles: dict[Candidate, str]) -> bool:
        """Tells contents from a box's components or a price list, by links, rule numbers or page numbers.

        A list with none of these must hold all the chapters that follow it, and nothing else.
        """
        first_line = self.source.neighbour(-1, 1)  # which may be the book's title
        is_in_a_section = any(first_line < heading.line < run[0].line for heading in titles)
        if not captioned and len(run) < _FEWEST_BEYOND_DOUBT:
            below = self.source.neighbour(run[-1].line, 1)
            is_explained = self.source.line(below).endswith(".") and below not in self._candidates
            if is_in_a_section or (is_explained and not (run[0].linked or run[0].paged)):
                return False
        by_key = {heading.key: title for heading, title in reversed(titles.items()) if heading.number}
        sure = [entry.linked or _agree(entry.title, by_key.get(entry.key, "")) for entry in run]
        if sum(sure) * 2 >= len(run):
            return True
        pages = [entry.page for entry in run if entry.page is not None]
        if len(pages) * 2 > len(run):
            # Contents that were set in columns go back once in a while.
            ascend = sum(after < before for before, after in pairwise(pages)) <= len(pages) // 8
            return ascend and (captioned or not is_in_a_section)
        later = [heading for heading in titles if heading.line > run[-1].line]
        top = min(((heading.level, len(heading.key)) for heading in later), default=None)
        chapters = {titles[heading] for heading in later if (heading.level, len(heading.key)) == top}
        listed = {entry.title for entry in run}
        block = range(run[0].line, self.source.neighbour(run[-1].line, 1) + 1)
        items = {at for at in block if _BULLET.match(self.source.line(at))}
        return chapters <= listed <= set(titles.values()) and items <= {entry.line for entry in run}

    def _lines_if_exact(self, entry: Entry, by_title: dict[str, Candidate]) -> list[int]:
        """The entry's line, and the next if it wraps, provided that it gives a heading's whole title."""
        if entry.title in by_title or re.sub(r"(?<=\D)[0-9]{1,3}$", "", entry.title) in by_title:
            return entry.lines
        rest = _folded(_PAGE.sub("", self.source.line(entry.line + 1)))
        return [entry.line, entry.line + 1] if rest and entry.title + rest in by_title else []

    def _is_uncaptioned_table(self, run: list[Entry]) -> bool:
        """Whether a list has page numbers, or opens the book, with no sentence or heading to introduce it."""
        if len(run) > 1 and sum(entry.paged for entry in run) * 2 > len(run):
            return True
        above = [at for at in range(min(run[0].line, 200)) if self.source.bare[at]]
        introduced = any(
            self.source.bare[at].endswith((".", ":")) or at in self._candidates for at in above[1:]
        )
        return len(run) >= _FEWEST_UNCAPTIONED and len(above) < 6 and not introduced

    def _report_stale(
        self, entry: Entry, heading: Candidate | None, namesake: Candidate | None, report: Report
    ) -> None:
        actual = (
            f"that rule is `{without_emphasis(heading.rest)[:60]}`" if heading else "there is no such rule"
        )
        other = namesake if namesake and namesake.number else heading
        report.warning(
            codes.STALE_CONTENTS,
            f"The contents list `{entry.typed}`, but {actual}.",
            self.source.whole_line(entry.line),
            Hint(f"Rule {other.number} is here.", self.source.whole_line(other.line)) if other else None,
            "Correct the entry or delete it. The booklet prints contents of its own.",
        )


def _stacked_headings(candidates: list[Candidate], source: Source) -> Iterator[int]:
    """The lines of numbered headings of one level that follow one another with no text between them.

    So does a heading among plain lines with labels like its own, where a converter took it for one.
    """
    for above, one, below in zip(candidates, candidates[1:], candidates[2:], strict=False):
        is_alike = one.number and shape_of(one.number) in (shape_of(above.number), shape_of(below.number))
        is_close = (source.neighbour(one.line, -1), source.neighbour(one.line, 1)) == (above.line, below.line)
        is_list = could_be_title(above.rest) and could_be_title(below.rest)
        if one.level and is_alike and is_close and is_list and not (above.level and below.level):
            yield one.line
    stack: list[Candidate] = []
    for one in (*(each for each in candidates if each.level and each.number), Candidate(-1, 0, 0, "")):
        if stack and (source.neighbour(stack[-1].line, 1) != one.line or stack[-1].level != one.level):
            yield from (each.line for each in stack if len(stack) >= _FEWEST_UNCAPTIONED)
            stack = []
        stack.append(one)


def _without_stray_end(run: list[Entry]) -> Iterator[list[Entry]]:
    """Splits off a last entry whose number goes back: the book's first heading follows its contents."""
    numbered = [entry for entry in run if entry.number]
    last = numbered[-1] if len(numbered) > 1 else None
    if last and not (last.paged or last.linked) and series.step(numbered[-2].key, last.key) == series.BACK:
        cut = run.index(last)
        yield from (run[:cut], run[cut:])
    else:
        yield run


def _folded(title: str) -> str:
    return anchor_of(without_emphasis(title[:200]).replace("&", "and"))


def _agree(listed: str, heading: str) -> bool:
    """Whether two titles are one. Either may be cut short, and the entry may end in a page number."""
    listed = re.sub(r"(?<=\D)[0-9]{1,3}$", "", listed)
    return bool(listed and heading) and (listed in heading or heading in listed)
