"""Lists a book's headings: its series of numbers, the items under them, and its unnumbered sections."""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile, pairwise

from cardgen import codes
from cardgen.diagnostics import Report, counted
from cardgen.model.rule_numbers import ROMANS, Key, key_of, separator_of, shape_of
from cardgen.read.rulebook import series
from cardgen.read.rulebook.candidates import Candidate
from cardgen.read.rulebook.source import Source, ends_sentence
from cardgen.read.rulebook.titles import could_be_title

_CONTINUED = re.compile(r"(?i)\bcont(?:inued|['’]d|\.)")
_SECTION = re.compile(
    r"(?i)(?:glossary|credits|index|introduction|errata|bibliography|faq|change ?log"
    r"|(?:version|revision) history|questions (?:and|&) answers|q ?& ?a|frequently asked questions"
    r"|clarifications|examples? of play|(?:design|game) credits"
    r"|(?:designer|developer|player)(?:['’]s|s['’]?)? notes|design notes|appendix [A-Z0-9]{1,4}\b[^.]{0,60})"
)
_CHANGES = re.compile(r"(?i)^changes$|change ?log|(?:version|revision) history")
_COMMENTARY = re.compile(
    rf"{_CHANGES.pattern}|\b(?:index|errata|faq|notes|clarifications|summary|reference|examples?"
    r"|questions|q ?& ?a)\b"
)
_FEWEST_UNREAD = 3


def headings_among(
    candidates: list[Candidate], source: Source, listed: set[int], stated: bool, report: Report
) -> list[Candidate]:
    """Returns the headings in file order.

    `listed` has the lines that only repeat headings. `stated` is whether the user gave the numbering.
    """
    candidates = [candidate for candidate in candidates if candidate.line not in listed]
    named = list(_named_sections(source, listed | {candidate.line for candidate in candidates}))
    candidates = sorted([*candidates, *named], key=lambda candidate: candidate.line)
    chain = series.learn_series(candidates, source, stated)
    numbered = list(
        _without_repeats([one for one in candidates if one in chain or not one.number], chain, source)
    )
    items = _items(numbered, [one for one in candidates if one not in chain], source)
    by_line = {heading.line: heading for heading in (*numbered, *items)}
    _warn_of_unread([one for one in candidates if one not in chain], by_line, source, report)
    for candidate in candidates:
        if candidate.line not in by_line and (candidate.level or not candidate.number):
            candidate.unnumber(source)
            by_line[candidate.line] = candidate
    return [by_line[line] for line in sorted(by_line)]


def _named_sections(source: Source, taken: set[int]) -> Iterator[Candidate]:
    """Plain text has no mark for a heading without a number, but the usual ones are known by name."""
    found: dict[str, Candidate] = {}
    for at, line in enumerate(source.bare):
        title, above = line.strip(), source.line(at - 1)
        if source.markdown[at] or at in taken or at in source.dropped or not title[:1].isupper():
            continue
        set_apart = not above or (ends_sentence(above) and not source.line(at + 1)[:1].islower())
        if set_apart and _SECTION.fullmatch(title):
            column = len(line) - len(title)
            found.setdefault(title.casefold(), Candidate(at, column, column, title))
    yield from found.values()


def _without_repeats(
    headings: list[Candidate], weights: dict[Candidate, float], source: Source
) -> Iterator[Candidate]:
    """Yields the numbered headings, less those that only repeat a number, as errata and page heads do."""
    numbered = [heading for heading in headings if heading.number]
    following = dict(pairwise(numbered))
    seen: dict[Key, Candidate] = {}
    last: Key = ()
    commentary = ""  # the title of a section that quotes rules, while it lasts
    for heading in headings:
        key, earlier = heading.key, seen.get(heading.key)
        if not heading.number:
            if heading.level <= 2:
                commentary = heading.rest if seen and _COMMENTARY.search(heading.rest) else ""
            continue
        if _CHANGES.search(commentary) and not heading.level and series.step(last, key) < series.NEAR:
            continue  # a version's number
        is_weak = (weights[heading] < series.CLEAR and not heading.is_single) or heading.rest[:1].islower()
        if earlier and (
            commentary or (is_weak and key != last) or _is_running_head(heading, earlier, source)
        ):
            continue
        resumes = last and heading in following and series.step(last, following[heading].key) == series.NEXT
        if resumes and key[0] != last[0] and not heading.level and series.step(last, key) < series.NEAR:
            continue  # a paragraph that opens by citing another chapter
        seen[key], last, commentary = heading, key, ""
        yield heading


def _is_running_head(heading: Candidate, earlier: Candidate, source: Source) -> bool:
    if _CONTINUED.search(heading.rest[:120]) and could_be_title(heading.rest.rstrip(".)")):
        return True
    title = re.sub(r"[\s0-9]+$", "", heading.rest[:120]).casefold()
    paged = source.at_page_break(heading.line) or source.at_page_break(earlier.line)
    paged = paged or title != heading.rest.casefold()
    repeats = earlier.rest.casefold().startswith(title)
    return not heading.level and repeats and paged and heading.rest[-1:] != "."


def _items(rules: list[Candidate], others: list[Candidate], source: Source) -> list[Candidate]:
    """Finds the subrules that stand under their rule as `A.`, `(19)` or `Section 2`, without its number."""
    lines = [rule.line for rule in rules]
    under: dict[Candidate, list[Candidate]] = {}
    ends = dict(zip(rules, [*lines[1:], len(source.bare)], strict=False))
    for other in others:
        rule = rules[place - 1] if (place := bisect(lines, other.line)) else None
        if rule and other.line < ends[rule]:
            if other.is_single:
                under.setdefault(rule, []).append(other)
            elif not other.number and not 0 < rule.level < other.level:
                ends[rule] = other.line
    runs = {rule: run for rule, singles in under.items() if (run := _counted(singles, source))}
    taken = {rule.key for rule in rules}
    stems = {key[:-1] for key in taken}
    chapters = {rule.key for rule in runs if (rule.is_single or rule.word) and rule.key not in stems}
    cites_items = bool(chapters) and any(key[:-1] in chapters for key in series.cited_keys(source))
    found: list[Candidate] = []
    for rule, run in runs.items():
        first = run[0]
        if first.number.isdigit() or first.word:
            has_paragraphs = rule.word or rule.number.isalpha() or first.stop == "(" or first.word
            is_numbering = rule.key in chapters and (has_paragraphs or cites_items)
        else:
            is_lettered = not rule.is_single and rule.number[-1].isdigit() and len(run) > 1
            is_numbering = is_lettered and not _has_text_after(run, ends[rule], source)
        subrules = [replace(item, number=_joined(rule, item, first)) for item in run]
        if is_numbering and taken.isdisjoint(subrule.key for subrule in subrules):
            found += subrules
            taken.update(subrule.key for subrule in subrules)
    return found


def _counted(singles: list[Candidate], source: Source) -> list[Candidate]:
    """The outermost list under a rule, unless it starts again."""

    def is_like(one: Candidate, other: Candidate) -> bool:
        if other.number.isalpha():  # lettered items are often punctuated unevenly
            return one.number.isalpha() and one.number.isupper() == other.number.isupper()
        return series.style_of(one) == series.style_of(other)

    singles = [one for one in singles if one.stop or one.word or one.number.isalpha()]
    # An outline of the items may leave some of its lines here, where their titles differ.
    singles = list(dropwhile(lambda one: one.number.isalpha() and one.key not in (("a",), ("i",)), singles))
    if not singles or series.values_of(singles[0].key[0])[1] != 1:
        return []
    first, *rest = (one for one in singles if is_like(one, singles[0]))
    if rest and source.markdown[first.line] and all(one.number == "1" and one.stop == "." for one in rest):
        return [replace(one, number=str(count)) for count, one in enumerate([first, *rest], 1)]
    again = [place for place, one in enumerate(rest) if one.number == first.number]
    if len(again) == 1 and (size := again[0]) > 1 and rest[size - 1].line == first.line + size:
        first, *rest = rest[size:]  # an outline of the items comes before them
    elif again:
        return []
    run = [first]
    for one in rest:
        last, value = (series.values_of(each.key[0])[first.key == ("i",)] for each in (run[-1], one))
        # Under letters, a Roman numeral is an item of an inner list, unless it is the very next letter.
        may_be_inner = first.key == ("a",) and one.key[0] in ROMANS
        if 0 < value - last <= 3 and not (may_be_inner and (value - last > 1 or len(one.number) > 1)):
            run.append(one)
    return run


def _joined(rule: Candidate, item: Candidate, first: Candidate) -> str:
    if item.number.isdigit() and item.stop == "(":
        return f"{rule.number} ({item.number})"
    if item.number.isdigit() or first.number == "I" or rule.number.isalpha():
        return f"{rule.number}.{item.number}"
    return f"{rule.number}{' ' * item.number.isupper()}{item.number}"


def _has_text_after(run: list[Candidate], end: int, source: Source) -> bool:
    """Whether a list of short lettered items is followed by text that belongs to the rule above it."""

    def paragraphs(start: int, stop: int) -> int:
        return 1 + sum(
            not source.line(at - 1) or (ends_sentence(source.line(at - 1)) and not source.is_full(at - 1))
            for at in range(start + 1, stop)
            if source.bare[at] and "Example" not in source.bare[at]
        )

    *sizes, last = (paragraphs(*pair) for pair in pairwise([*(item.line for item in run), end]))
    return last > 1 and max(sizes) == 1 and run[0].number.islower()


def _warn_of_unread(
    others: list[Candidate], headings: dict[int, Candidate], source: Source, report: Report
) -> None:
    """Warns if many lines begin with labels of one shape that are no rule's number."""
    known = {heading.key for heading in headings.values()}
    taken = {one.line for one in others} | set(headings)
    shapes: dict[str, list[int]] = {}
    for at, line in enumerate(source.bare):
        label = _ANY_LABEL.match(line) if at not in headings and at not in source.dropped else None
        apart = (
            not source.line(at - 1)
            or ends_sentence(source.line(at - 1))
            or at - 1 in taken
            or line[:1] in ">|"
        )
        if label and apart and key_of(label["label"]) not in known and not _is_range(label["label"]):
            shapes.setdefault(separator_of(label["label"]) or shape_of(label["label"]), []).append(at)
    unread = max(shapes.values(), key=len, default=[])
    if len(unread) >= max(_FEWEST_UNREAD, len(known) / 10):
        label = _ANY_LABEL.match(source.bare[unread[0]])
        assert label
        report.warning(
            codes.UNREAD_NUMBERING,
            f"{counted(len(unread), 'line')} begin with a label like `{label['label']}`, but were not read "
            "as rules, so references to them are not checked.",
            source.whole_line(unread[0]),
            f"If they are rules, state the numbering: `--numbering {label['label']}`.",
        )


_ANY_LABEL = re.compile(
    r"[\s#*_\[(•>|-]*+(?P<label>(?=[^\s*_\]]*[0-9])(?![0-9]+(?:d[0-9]+|st|nd|rd|th|x)?[.:)*_\]]*\s)"
    r"[A-Z0-9]{1,4}+(?:[-.:/_~·]?(?:[0-9]{1,4}+|[a-zA-Z](?![a-zA-Z]))){1,8}+)"
    r"[.:)*_\]]*+\s++[*_| ]*+[^\W\d_a-z]"
)


def _is_range(label: str) -> bool:
    """Whether a label could be a row of a table of die rolls, such as `4-6`."""
    found = re.fullmatch(r"([0-9]+)-([0-9]+)", label)
    return bool(found and int(found[1]) < int(found[2]))
