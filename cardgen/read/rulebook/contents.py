"""Lists that repeat the headings: a table of contents, or an outline inside a rule."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from cardgen import codes
from cardgen.diagnostics import Hint, Report, Span
from cardgen.model.rule_numbers import STEM, SUBRULE, Key, key_of, order_of
from cardgen.read.rulebook.candidates import Candidate, could_be_title, title_line_below, without_emphasis
from cardgen.read.rulebook.source import Source


class ContentsEntry(NamedTuple):
    """A line of a table of contents. It is `paged` if it has a page number or a link."""

    line: int
    number: str
    title: str
    paged: bool


_CAPTION = re.compile(r"(?i)[#*_ ]*(?:(?:table of )?contents|toc|inhalt|sommaire|[ií]ndice)[*_:# ]*")
_OTHER_LIST = re.compile(r"(?i)[#*_ ]*(?:list|table) of (?:tables|figures|examples|diagrams|charts)[*_:# ]*")
_LIST_NUMBER = re.compile(r"^[0-9]+\. +(?=\[)")
_LINK = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]*+\])*+)\]\(#[^()]*+\)")
_PAGE = re.compile(
    r"(?:(?: ?[.…·_]){2,}+ *+|\t| {3,}+)(?:p\. ?|page )?[0-9]{1,3}(?: {2}.*| [0-9]+\.[0-9].*)?$"
    r"|(?: ?\.){5,}+$"
)
_LEADER = re.compile(r"(?: ?\.){6}[ .]*+[0-9]{0,3}$")
_ENTRY = re.compile(
    rf"(?:[-+•] +)?(?:(?i:rule|section|chapter) |§ ?)?"
    rf"(?:\[?(?P<number>{STEM}{SUBRULE}?)[.:\])]*+\s+(?:[-–—] )?)?(?P<title>.*)"
)
_LONGEST_GAP = 3


def folded(title: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", without_emphasis(title[:200]).casefold().replace("&", "and")))


def _agree(listed: str, heading: str) -> bool:
    """Either may be cut short, and the entry may end in a page number."""
    listed = re.sub(r"(?<=\D) [0-9]{1,3}$", "", listed)
    one, other = listed.replace(" ", ""), heading.replace(" ", "")
    return one.startswith(other) or other.startswith(one) or set(listed.split()) <= set(heading.split())


def _could_be_chapter(candidate: Candidate) -> bool:
    return not candidate.bulleted and could_be_title(candidate.rest)


class ContentsFinder:
    """Finds the lists. Their lines open no section, and those of a table of contents are not printed."""

    def __init__(self, source: Source, candidates: list[Candidate]) -> None:
        self.source = source
        self.lines: set[int] = set()
        self._tables: list[tuple[int | None, list[ContentsEntry]]] = []
        self._candidates = {candidate.line: candidate for candidate in candidates}
        self._by_key: dict[Key, list[ContentsEntry]] = defaultdict(list)
        self._by_title: dict[str, list[ContentsEntry]] = defaultdict(list)
        self.lines.update(self._other_lists())
        self._entries = {
            at: entry
            for at, line in enumerate(source.bare)
            if line and at not in self.lines and (entry := self._entry(at))
        }
        for candidate in candidates:
            if candidate.line in self.lines or (
                candidate.line in self._entries and self._entries[candidate.line].paged
            ):
                continue
            heading = ContentsEntry(candidate.line, candidate.number, folded(candidate.rest), False)
            self._by_title[heading.title].append(heading)
            if candidate.number and (candidate.level or not candidate.whole or _could_be_chapter(candidate)):
                self._by_key[candidate.key].append(heading)
        self._first_rule = len(source.bare)
        numbered = (
            candidate.line
            for candidate in candidates
            if candidate.number and (candidate.level or not candidate.whole)
        )
        self._first_heading = next(numbered, len(source.bare))
        for run in self._runs():
            self._weigh(run)
        self.lines.update(
            at for at, entry in self._entries.items() if entry.paged and self._repeats(entry, [entry], False)
        )
        for namesakes in self._by_key.values():
            self.lines.update(self._echoes(namesakes))

    def _other_lists(self) -> Iterator[int]:
        """Tables and figures have numbers of their own."""
        for at, line in enumerate(self.source.bare):
            entry, last = at, order_of(())
            while _OTHER_LIST.fullmatch(line[:60]):
                candidate = self._candidates.get(entry := self.source.neighbour(entry, 1))
                if not candidate or candidate.level or candidate.whole or order_of(candidate.key) <= last:
                    break
                last = order_of(candidate.key)
                yield entry

    def _echoes(self, namesakes: list[ContentsEntry]) -> Iterator[int]:
        """Of lines with one number and title, those that stand further from any text than another."""
        copies = defaultdict(list)
        for heading in namesakes:
            if "." in heading.number and heading.line not in self.lines:
                copies[heading.title].append(heading.line)
        for lines in copies.values():
            distances = {at: self._distance_to_text(at) for at in lines} if len(lines) > 1 else {}
            least = min(distances.values(), default=0)
            yield from (at for at, distance in distances.items() if distance > least and at in self._entries)

    def _distance_to_text(self, at: int) -> int:
        for distance in range(6):
            at = self.source.neighbour(at, 1)
            is_entry = at in self._entries and bool(self._entries[at].number)
            if not is_entry and not self.source.is_page_number(at) and at < len(self.source.bare):
                return distance
        return 6

    def _entry(self, at: int) -> ContentsEntry | None:
        line, candidate = self.source.line(at), self._candidates.get(at)
        is_prose = line[0].islower() or (line.count(" ") > 14 and " ." not in line and "  " not in line)
        if (
            (is_prose and not candidate)
            or len(line) > 250
            or (candidate and candidate.level)
            or _CAPTION.fullmatch(line)
        ):
            return None
        line, links = _LINK.subn(r"\1", _LIST_NUMBER.sub("", line)) if "](#" in line else (line, 0)
        line, pages = _PAGE.subn("", line) if line[-1].isdigit() or line.endswith((" .", "..")) else (line, 0)
        below = self.source.line(at + 1)[:250]
        led = bool(_LEADER.search(self.source.bare[at]) or (below[:1].isalpha() and _LEADER.search(below)))
        entry = _ENTRY.match(without_emphasis(line))
        if entry and (could_be_title(entry["title"]) or (led and (pages or entry["number"]))):
            return ContentsEntry(
                at, entry["number"] or "", folded(entry["title"]), bool(links or pages or led)
            )
        return None

    def _runs(self) -> Iterator[list[ContentsEntry]]:
        """Entries with no prose between them, up to a number that comes again."""
        run: list[ContentsEntry] = []
        keys: set[Key] = set()
        gap = 0
        for at, line in enumerate(self.source.bare):
            if not line:
                continue
            entry, candidate = self._entries.get(at), self._candidates.get(at)
            is_scrap = (
                len(line.strip()) < 60
                and not line.endswith((".", ":"))
                and not (candidate and candidate.rest)
            )
            if run and (self.source.is_page_number(at) or (is_scrap and not entry)):
                continue  # a page number, or the end of a wrapped entry
            gap = 0 if entry and (entry.number or entry.paged) else gap + 1
            if run and (not entry or gap > _LONGEST_GAP or (entry.number and key_of(entry.number) in keys)):
                yield run
                run, keys = [], set()
            if entry and (run or not gap or self._caption_above(at) is not None):
                run.append(entry)
                keys.add(key_of(entry.number))
        if run:
            yield run

    def _caption_above(self, at: int) -> int | None:
        above = self.source.neighbour(at, -1)
        if re.fullmatch("[-=]{3,}", self.source.line(above)):
            above = self.source.neighbour(above, -1)
        return above if _CAPTION.fullmatch(self.source.line(above)[:60]) else None

    def _repeats(self, entry: ContentsEntry, run: list[ContentsEntry], by_title: bool) -> bool:
        def elsewhere(headings: list[ContentsEntry]) -> list[ContentsEntry]:
            few = headings if len(headings) < 20 else headings[:10] + headings[-10:]
            return [h for h in few if not run[0].line <= h.line <= run[-1].line and h.line not in self.lines]

        namesakes = elsewhere(self._by_key.get(key_of(entry.number), []))
        if "." in entry.number:  # 1.0 is not the first item of some list
            namesakes = [h for h in namesakes if "." in h.number or h.title == entry.title]
        if not by_title and not entry.paged:
            namesakes = [heading for heading in namesakes if heading.line > entry.line and heading.title]
        if any(_agree(entry.title, heading.title) for heading in namesakes):
            return True
        return by_title and bool(namesakes or elsewhere(self._by_title.get(entry.title, [])))

    def _weigh(self, run: list[ContentsEntry]) -> None:
        caption = self._caption_above(run[0].line)
        numbered = [entry for entry in run if entry.number]
        if len(numbered) > 1 and not numbered[-1].paged:
            last, before = key_of(numbered[-1].number), key_of(numbered[-2].number)
            if all(order_of(last, decimal) < order_of(before, decimal) for decimal in (False, True)):
                run = run[: run.index(numbered.pop())]  # the book's first heading follows its contents
        telling = numbered or run
        declared = caption is not None or all(entry.paged for entry in telling)
        repeats = [entry for entry in telling if self._repeats(entry, run, declared)]
        is_list = len(repeats) >= max(len(telling) / 2, 2 if caption is None else 1)
        is_list = is_list and (declared or self._is_bare(numbered))
        opens_book = run[0].line <= self._first_heading and repeats[:1] == telling[:1]
        in_front = run[0].line < self._first_rule and (declared or opens_book)
        if is_list and (caption is not None or in_front):
            self.lines.update(entry.line for entry in run)
            self._tables.append((caption, run))
            return
        self.lines.update(entry.line for entry in repeats if is_list)
        if any("." in entry.number and not entry.paged for entry in numbered):
            self._first_rule = min(self._first_rule, run[0].line)

    def _is_bare(self, numbered: list[ContentsEntry]) -> bool:
        """Headings with a short line of text under each are no list."""
        if not numbered:
            return False
        between = sum(map(bool, self.source.bare[numbered[0].line : numbered[-1].line + 1])) - len(numbered)
        return between * 2 < len(numbered)

    def drop(self, headings: list[Candidate], report: Report) -> None:
        """Takes the tables of contents out of the text, and reports entries that are out of date."""
        by_key = {heading.key: heading for heading in reversed(headings) if heading.number}
        by_title = {folded(heading.rest): heading for heading in reversed(headings)}
        chapters = {key[0] for key in by_key}
        for caption, run in self._tables:
            for entry in run:
                heading, namesake = by_key.get(key_of(entry.number)), by_title.get(entry.title)
                if _agree(entry.title, self._title_of(heading)) if heading else entry.number in chapters:
                    self.source.dropped.add(entry.line)
                    rest = folded(self.source.line(entry.line + 1))  # of a wrapped entry
                    if heading and rest and f"{entry.title} {rest}" == self._title_of(heading):
                        self.source.dropped.add(entry.line + 1)
                elif heading or "." in entry.number or (entry.number and namesake and namesake.number):
                    self._report_stale(entry, heading, namesake, report)
                    self.source.dropped.add(entry.line)
                elif namesake or re.sub(" [0-9]+$", "", entry.title) in by_title:
                    self.source.dropped.add(entry.line)
            self.source.dropped.update(filter(self.source.is_page_number, range(run[0].line, run[-1].line)))
            if caption is not None:
                self.source.dropped.update(range(caption, run[0].line))
        for at in range(min((heading.line for heading in headings if heading.number), default=0)):
            if (
                without_emphasis(self.source.line(at)).casefold() == "table of contents"
                and at not in self._candidates
            ):
                self.source.dropped.add(at)

    def _title_of(self, heading: Candidate) -> str:
        """A number alone on its line has its title on the next."""
        below = title_line_below(heading, self.source)
        title = f"{heading.rest} {below.text if below else ''}"
        return folded(title) or folded(self.source.line(self.source.neighbour(heading.line, 1))) or "?"

    def _report_stale(
        self, entry: ContentsEntry, heading: Candidate | None, namesake: Candidate | None, report: Report
    ) -> None:
        def place(line: int) -> Span:
            bare = self.source.bare[line]
            return self.source.place(line, len(bare) - len(bare.lstrip()), len(bare.strip()))

        actual = (
            f"that rule is `{without_emphasis(heading.rest)[:60]}`" if heading else "there is no such rule"
        )
        typed = without_emphasis(_PAGE.sub("", _LINK.sub(r"\1", self.source.line(entry.line)))).lstrip("-+• ")
        other = namesake if namesake and namesake.number else heading
        report.warning(
            codes.STALE_CONTENTS,
            f"The contents list `{typed}`, but {actual}.",
            place(entry.line),
            Hint(f"Rule {other.number} is here.", place(other.line)) if other else None,
            "Correct the entry or delete it. The booklet prints contents of its own.",
        )
