"""Decides which of the candidate lines open a rule."""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from string import ascii_lowercase

from cardgen.model.rule_numbers import ROMANS, Key, order_of
from cardgen.read.rulebook.candidates import (
    Candidate,
    could_be_title,
    is_title_case,
    split_title,
    title_line_below,
    without_emphasis,
)
from cardgen.read.rulebook.source import Source, ends_sentence

_LEADS_ON = re.compile(
    r"(?:\b(?:[Ss]ee|[Rr]ules?|[Ss]ections?|[Cc]ases?|also|and|or|in|of|to|per|under|by|with|from|the|through"
    r"|version|step|cf\.|e\.g\.|i\.e\.|EXC:|[Ss]ee:)|[,(\[§&–]|[0-9]-)$"
)
_QUANTITY = re.compile(r"[0-9]+\.(?:5|25|75|50|99)|0\.[0-9]+")
_UNIT = re.compile(r"(?:[A-Z]Ps?|MFs?|MB|GB|x|[0-9.,]+)(?!\w)(?! [A-Z][a-zA-Z])|[%×=|]")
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
_LARGEST_STEP = 3
_SHORT = 45  # a caption or a page's head


def headings_among(candidates: list[Candidate], source: Source, listed: set[int]) -> list[Candidate]:
    """In file order. `listed` has the lines of lists that repeat the headings."""
    candidates = [candidate for candidate in candidates if candidate.line not in listed]
    unnumber_steps([candidate for candidate in candidates if candidate.level], candidates, source)
    fixed = [
        candidate for candidate in candidates if candidate.level and (candidate.whole or not candidate.number)
    ]
    named = [] if source.markdown else _named_sections(source, {o.line for o in candidates} | listed)
    dotted = [candidate for candidate in candidates if "." in candidate.number]
    chosen = _chosen(sorted(fixed + named + dotted, key=lambda candidate: candidate.line), source)
    chapters = chapters_among([o for o in candidates if o.whole and not o.level], chosen, source)
    headings = sorted(chosen + chapters, key=lambda candidate: candidate.line)
    return with_roman_chapters(headings, candidates, source, listed) or (
        headings if chapters else with_numbered_paragraphs(headings, candidates, source)
    )


def sorts_as_decimals(keys: list[Key]) -> bool:
    def descents(decimal: bool) -> int:
        return sum(low > high for low, high in pairwise(order_of(key, decimal) for key in keys))

    known = set(keys)
    cases = any(
        key[-1][1:] == "1" and (*key[:-1], key[-1][0] + "0") not in known
        for key in keys
        if len(key) == 2 + (not key[0].isdigit())
    )
    return cases and descents(True) <= descents(False)


def _named_sections(source: Source, taken: set[int]) -> list[Candidate]:
    """Plain text has no mark for a heading without a number, but the usual ones are known by name."""
    found: dict[str, Candidate] = {}
    for at, line in enumerate(source.bare):
        title = line.strip()
        if at in taken or not title[:1].isupper():
            continue
        set_apart = not source.line(at - 1) or (
            ends_sentence(source.line(at - 1)) and not source.line(at + 1)[:1].islower()
        )
        is_appendix = title[1:3] == ". " and source.line(source.neighbour(at, 1)).startswith(f"{title[0]}.1")
        if is_appendix or (set_apart and _SECTION.fullmatch(title)):
            column = len(line) - len(title)
            found.setdefault(title.casefold(), Candidate(at, column, column, title))
    return list(found.values())


def _chosen(candidates: list[Candidate], source: Source) -> list[Candidate]:
    lines = {candidate.line for candidate in candidates}
    clear = {candidate for candidate in candidates if _is_clear(candidate, source, lines)}
    claimed = Counter(candidate.key for candidate in _outside_commentary(candidates) if candidate in clear)
    upcoming = [candidate for candidate in reversed(candidates) if candidate in clear and candidate.number]
    chosen: list[Candidate] = []
    titles: dict[Key, Candidate] = {}
    last: Key = ()
    commentary = ""  # the title of a section that quotes rules, while it lasts
    for candidate in candidates:
        if not candidate.number:
            chosen.append(candidate)
            quotes = titles and candidate.level <= 2 and _COMMENTARY.search(candidate.rest)
            commentary = candidate.rest if quotes else ""
            continue
        while upcoming and upcoming[-1].line <= candidate.line:
            upcoming.pop()
        key, following = candidate.key, upcoming[-1].key if upcoming else ()
        is_version = bool(_CHANGES.search(commentary)) and not candidate.level and not _follows(last, key)
        if is_version or (key in titles and (commentary or _is_running_head(candidate, titles[key], source))):
            if candidate.level:
                candidate.unnumber(source)
                chosen.append(candidate)
            continue
        if candidate in clear:
            due = (
                key == last
                or _follows(key, following)
                or (_follows(last, key) and not _follows(following, key))
            )
            astray = claimed[key] > 1 and not due
            is_prose = _is_quantity(candidate, last, following) or (
                astray and _may_be_wrapped(candidate, source)
            )
            accepted = bool(candidate.level) or not is_prose
        else:
            fits = _follows(last, key) or (
                not candidate.bulleted and _has_title(candidate, following, source)
            )
            accepted = fits and not claimed[key] and key not in titles and _may_open(candidate, source, last)
        if accepted:
            chosen.append(candidate)
            commentary = ""
            titles[key], last = candidate, key
    return chosen


def _outside_commentary(candidates: list[Candidate]) -> Iterator[Candidate]:
    """Leaves out the numbers that a section such as `Errata` only repeats."""
    seen: set[Key] = set()
    quoting = False
    for candidate in candidates:
        if not candidate.number:
            quoting = bool(_COMMENTARY.search(candidate.rest))
        elif not (quoting and candidate.key in seen):
            seen.add(candidate.key)
            yield candidate


def _is_clear(candidate: Candidate, source: Source, lines: set[int]) -> bool:
    """Whether the line opens a rule wherever its number may fall."""
    if candidate.level or not candidate.number:
        return True
    rest, above = without_emphasis(candidate.rest[:200]), source.line(candidate.line - 1)
    if (
        candidate.bulleted
        or rest[:1].islower()
        or rest[:1] in tuple("),;.")
        or _is_wrapped_into(candidate, source)
    ):
        return False
    if not candidate.marked and (not rest or rest[0].isdigit() or not re.search(r"[^\W\d]{2}", rest)):
        return False
    if above.endswith(":") and not _is_titled(candidate, source):
        return False
    is_caption = len(above) < _SHORT and could_be_title(above)
    is_whole = not source.is_full(candidate.line - 1) or (above.isupper() and candidate.line - 1 in lines)
    after_heading = (candidate.line - 1 in lines or is_caption) and is_whole
    return not above or ends_sentence(above) or after_heading or (not source.width and len(above) > 100)


def _is_wrapped_into(candidate: Candidate, source: Source) -> bool:
    above = source.line(candidate.line - 1)
    at = candidate.line
    for _ in range(4):  # past a page's number and head
        at = source.neighbour(at, -1)
        earlier = source.line(at)
        if re.search(r"\b(?:[Ss]ee|(?:[Ss]ee|in|per|under) rules?|rules \S+ and)$", earlier[-30:]):
            return True
        if len(earlier) > _SHORT or ends_sentence(earlier) or re.match(r"[#\[*]|[0-9]+\.", earlier):
            break
    is_heading = is_title_case(above[:100].lstrip("#")) and not source.is_full(candidate.line - 1)
    return bool(_LEADS_ON.search(without_emphasis(above[-20:]))) and not is_heading


def _is_titled(candidate: Candidate, source: Source) -> bool:
    below = source.line(candidate.line + 1)
    return could_be_title(candidate.rest) and not below[:1].islower()


def _has_title(candidate: Candidate, following: Key, source: Source) -> bool:
    """Enough for a number that is not due, as where a PDF's columns come out of order."""
    if _follows(candidate.key, following) and _is_titled(candidate, source):
        return True
    title = split_title(candidate, source).title.text
    if not candidate.rest and (below := title_line_below(candidate, source)):
        text = source.line(below.line + 1)  # in a table's column, more scraps follow
        title = below.text if ends_sentence(text) or len(text) > _SHORT else ""
    return (
        is_title_case(title)
        and not _QUANTITY.fullmatch(candidate.number)
        and not source.is_full(candidate.line - 1)
    )


def _may_be_wrapped(candidate: Candidate, source: Source) -> bool:
    """A sentence can begin with a reference, or go on with one after a page's end."""
    above = source.neighbour(candidate.line, -1)
    set_apart = above < candidate.line - 1 and ends_sentence(source.line(above))
    return (
        bool(source.width)
        and not set_apart
        and not candidate.marked
        and not split_title(candidate, source).title.text
    )


def _may_open(candidate: Candidate, source: Source, last: Key) -> bool:
    """For a doubtful line whose number is the one that is due."""
    rest, above = without_emphasis(candidate.rest[:200]), source.line(candidate.line - 1)
    if rest[:1] in tuple("),;.") or (_QUANTITY.fullmatch(candidate.number) and _UNIT.match(rest)):
        return False
    if _is_wrapped_into(candidate, source):
        return bool(re.search(r"[,;] (?:and|or)$|,$", above[-9:])) and not source.is_full(candidate.line - 1)
    mid_sentence = bool(above) and not ends_sentence(above) and source.is_full(candidate.line - 1)
    if rest[:1].islower():
        is_measure = _QUANTITY.fullmatch(candidate.number) or re.match(
            r"(?:and|or|[a-z]+s|may|can|also|above|below)\b", rest
        )
        return bool(last) and not is_measure and (not above or ends_sentence(above))
    if not rest:
        near = (source.line(source.neighbour(candidate.line, step)) for step in (-1, 1))
        return not mid_sentence and not any(re.fullmatch(r"[0-9.]+\.[0-9]+", line) for line in near)
    unclosed = above.count("(") > above.count(")")
    return not (mid_sentence and (unclosed or (candidate.bulleted and candidate.punctuated)))


def _is_quantity(candidate: Candidate, last: Key, following: Key) -> bool:
    """`1.5 VP for each city`, out of sequence."""
    if candidate.marked or not _QUANTITY.fullmatch(candidate.number):
        return False
    key = candidate.key
    if _UNIT.match(candidate.rest):
        return not (_follows(last, key) and could_be_title(candidate.rest) and is_title_case(candidate.rest))
    return (
        key != last
        and key[:1] not in (last[:1], following[:1])
        and not could_be_title(candidate.rest)
        and bool(last)
    )


def _is_running_head(candidate: Candidate, earlier: Candidate, source: Source) -> bool:
    if _CONTINUED.search(candidate.rest[:120]) and could_be_title(candidate.rest.rstrip(".)")):
        return True
    title = re.sub(r"[\s0-9]+$", "", candidate.rest[:120]).casefold()
    paged = (
        source.at_page_break(candidate.line)
        or source.at_page_break(earlier.line)
        or title != candidate.rest.casefold()
    )
    return (
        not candidate.level
        and earlier.rest.casefold().startswith(title)
        and paged
        and candidate.rest[-1:] != "."
    )


def _follows(last: Key, key: Key) -> bool:
    """Whether `key` could be the next number after `last`, allowing for a few that are left out."""
    if not key:
        return False
    if len(key) == 2 and len(key[1]) > 1 and key[1].isdigit() and key[0] == "".join(last[:1]):
        as_cases = (last[0], *"".join(last[1:2])), (key[0], *key[1])  # 6.1, 6.11, 6.12
        if _steps_on(*as_cases):
            return True
    return _steps_on(last, key) or (len(last) == 2 and _steps_on((last[0], last[1][0]), key))


def _steps_on(last: Key, key: Key) -> bool:
    shared = next(
        (at for at, pair in enumerate(zip(last, key, strict=False)) if pair[0] != pair[1]), len(last)
    )
    if shared >= len(key):
        return False
    step = _value(key[shared]) - (_value(last[shared]) if shared < len(last) else 0)
    return 0 < step <= _LARGEST_STEP and all(_value(part) <= 1 for part in key[shared + 1 :])


def _value(part: str) -> int:
    return int(part) if part.isdigit() else ord(part[0]) - ord("a") + 1 + 26 * (len(part) - 1)


def unnumber_steps(headings: list[Candidate], candidates: list[Candidate], source: Source) -> None:
    """Markdown headings such as `2 Players`, or `1. Draw` inside a rule, have no rule number."""
    parents: dict[Candidate, Candidate | None] = {}
    stack: list[Candidate] = []
    for heading in headings:
        while stack and stack[-1].level >= heading.level:
            stack.pop()
        parents[heading] = stack[-1] if stack else None
        stack.append(heading)
    wholes = [heading for heading in headings if heading.whole]
    values = {(heading.level, int(heading.number)) for heading in wholes}
    restarts = len({parents[heading] for heading in wholes if int(heading.number) == 1}) > 1
    top = min((heading.level for heading in wholes), default=0)
    on_top = Counter(heading.number for heading in wholes if heading.level == top)
    numbered = [candidate for candidate in candidates if "." in candidate.number or candidate.level]
    with_rules = {
        one for one, following in pairwise(numbered) if following.number.startswith(f"{one.number}.")
    }
    in_rules = set()
    for heading in headings:
        parent = parents[heading]
        if parent and (
            parent in in_rules or (parent.number and not is_part_of(heading.number, parent.number))
        ):
            in_rules.add(heading)
    for heading in wholes:
        value = int(heading.number)
        alone = not heading.punctuated and values.isdisjoint(
            (heading.level, value + step) for step in (-1, 1)
        )
        restarted = restarts and (heading.level > top or on_top["1"] > 1)
        if heading not in with_rules and (alone or restarted or heading in in_rules):
            heading.unnumber(source)


def is_part_of(number: str, part: str) -> bool:
    """Some books put rules 100 to 199 in part 1."""
    return number.isdigit() and number[:-2] == part


def chapters_among(wholes: list[Candidate], chosen: list[Candidate], source: Source) -> list[Candidate]:
    """The unmarked lines that open chapters, going by the rules on either side of them."""
    numbered = [heading for heading in chosen if heading.number[:1].isdigit()]
    has_markup = source.markdown and any(heading.level > 1 for heading in chosen)
    if any(heading.number.endswith(".0") or heading.whole for heading in numbered):
        return []
    lines = [heading.line for heading in numbered]
    stretches = defaultdict(list)
    for candidate in wholes:
        stretches[bisect(lines, candidate.line)].append(candidate)
    chapters = []
    for place, stretch in stretches.items():
        before = int(numbered[place - 1].key[0]) if place else 0
        after = int(numbered[place].key[0]) if place < len(numbered) else None
        found = _chapters_between(stretch, before, after, source)
        chapters += [one for one in found if not has_markup or one.marked or int(one.number) == after]
    return chapters if numbered or len(chapters) > 1 else []


def _chapters_between(
    stretch: list[Candidate], before: int, after: int | None, source: Source
) -> list[Candidate]:
    items = _list_items(stretch, source)
    titled = [candidate for candidate in stretch if _stands_as_title(candidate, source)]
    found: list[Candidate] = []
    counted = 0  # how far an ordinary list has come
    for candidate in stretch:
        value, last = int(candidate.number), int(found[-1].number) if found else before
        due = last < value <= last + 1 + bool(found) and (after is None or value < after)
        if after and after >= 100:
            due = last < value < after and value >= 100
        if (
            due
            and value != counted + 1 + (value == 1)
            and candidate not in items
            and _stands_as_title(candidate, source)
        ):
            found.append(candidate)
            counted = 0
        elif value in (1, counted + 1):
            counted = value
    if after is None or after == before:
        return found
    start = found[-1].line if found else -1
    own = [candidate for candidate in titled if int(candidate.number) == after and candidate.line > start]
    free = [candidate for candidate in own if candidate not in items]
    found += free[:1] or [one for one in own[-1:] if one is stretch[-1] and not source.line(one.line - 1)]
    if after // 100 > before // 100:
        found += [candidate for candidate in titled if int(candidate.number) == after // 100][-1:]
    return found


def _stands_as_title(candidate: Candidate, source: Source) -> bool:
    above, below = source.line(candidate.line - 1), source.line(candidate.line + 1)
    wrapped = bool(above) and not ends_sentence(above) and source.is_full(candidate.line - 1)
    if candidate.bulleted or wrapped or below[:1].islower() or not could_be_title(candidate.rest):
        return False
    introduced = int(candidate.number) == 1 and source.line(source.neighbour(candidate.line, -1)).endswith(
        ":"
    )
    return not introduced and (candidate.punctuated or is_title_case(candidate.rest))


def _list_items(stretch: list[Candidate], source: Source) -> set[Candidate]:
    """Consecutive numbers on consecutive lines."""
    items: set[Candidate] = set()
    for one, following in pairwise(stretch):
        adjacent = source.neighbour(one.line, 1) == following.line
        if adjacent and int(following.number) == int(one.number) + 1 and int(one.number) < 100:
            set_apart = one in items and following.line > one.line + 1 and source.line(one.line - 1)
            items.update(() if set_apart else (one, following))
    return items


_ROMAN_CHAPTER = re.compile(
    r"\s*+(?:#{1,6} ++)?(?P<stars>\*{1,3}+)?(?:(?i:rule|section|chapter|article) )?"
    r"(?P<numeral>[IVX]{1,6})[.:]\s++(?=[A-Z])"
)
_CITES_A_WHOLE_NUMBER = re.compile(r"(?i)\b(?:see|in|per|under|by|as|of|to) rules?\s[0-9]+(?![0-9]|\.[0-9])")
_FEWEST = 3


def with_roman_chapters(
    headings: list[Candidate], candidates: list[Candidate], source: Source, listed: set[int]
) -> list[Candidate]:
    """`IV. UNITS`, whose item `2.` is rule IV.2. Nothing, if the book is not written so."""
    if any(heading.number[:1].isdigit() and ("." in heading.number or heading.level) for heading in headings):
        return []
    by_line = {heading.line: heading for heading in headings if not heading.whole}
    chapters = _roman_chapters(source, by_line, listed)
    if len(chapters) < _FEWEST:
        return []
    by_line.update((chapter.line, chapter) for chapter in chapters)
    starts = sorted(by_line)
    ends = dict(zip(starts, [*starts[1:], len(source.bare)], strict=True))
    for chapter in chapters:
        items = _counted([o for o in candidates if chapter.line < o.line < ends[chapter.line]], source)
        by_line.update((item.line, replace(item, number=f"{chapter.number}.{item.number}")) for item in items)
    return [by_line[line] for line in sorted(by_line)]


def _roman_chapters(source: Source, headings: dict[int, Candidate], listed: set[int]) -> list[Candidate]:
    """The last run that counts up from I, since a contents list comes first."""
    runs: list[list[Candidate]] = []
    for at, line in enumerate(source.bare):
        found = _ROMAN_CHAPTER.match(line)
        if not found or at in listed or not could_be_title(rest := line[found.end() :]):
            continue
        runs += [[]] if found["numeral"] == "I" else []
        if runs and (found["numeral"].lower(),) == ROMANS[len(runs[-1]) :][:1]:
            known = headings.get(at) or Candidate(at, 0, 0, "")
            placed = replace(known, start=found.start("numeral"), column=found.end(), rest=rest)
            runs[-1].append(replace(placed, number=found["numeral"], stars=found["stars"] or ""))
    return max(reversed(runs), key=len, default=[])


def with_numbered_paragraphs(
    headings: list[Candidate], candidates: list[Candidate], source: Source
) -> list[Candidate]:
    """A book's only list is its rules, if its prose says `see rule 4`."""
    if any(heading.number for heading in headings):
        return headings
    paragraphs = _counted(candidates, source)
    if len(paragraphs) < _FEWEST or not _CITES_A_WHOLE_NUMBER.search("\n".join(source.bare)):
        return headings
    return sorted(headings + paragraphs, key=lambda candidate: candidate.line)


def _counted(candidates: list[Candidate], source: Source) -> list[Candidate]:
    """The lines `1.`, `2.` and so on, unless the count starts again."""
    found: list[Candidate] = []
    for candidate in candidates:
        above = source.line(candidate.line - 1)
        wrapped = above and not ends_sentence(above) and source.is_full(candidate.line - 1)
        if not candidate.whole or not candidate.punctuated or candidate.level or wrapped:
            continue
        if int(candidate.number) == len(found) + 1:
            found.append(candidate)
        elif int(candidate.number) == 1:
            return []
    return found


_ITEM = re.compile(
    r"\s*+(?:#{1,6} ++|[-*] ++)?(?P<stars>\*{1,3}+)?\(?(?P<letter>[a-zA-Z]|[IVX]{2,5})"
    r"(?:\\?[.)]|(?=\t)|(?<=[IVX])(?= +[A-Z][a-z]|$))(?P<closed>\*{1,3}+)?(?:\s++|$)(?![A-Z]\. )"
)
_LETTERS = (tuple(ascii_lowercase), tuple(ascii_lowercase.upper()), tuple(roman.upper() for roman in ROMANS))


def with_subrules(headings: list[Candidate], source: Source) -> list[Candidate]:
    by_line = {heading.line: heading for heading in headings}
    numbered = [heading for heading in headings if heading.number]
    taken = {heading.key for heading in numbered}
    unnumbered = sorted((heading for heading in headings if not heading.number), key=lambda one: -one.line)
    ends = [*(heading.line for heading in numbered[1:]), len(source.bare)]
    for rule, end in zip(numbered, ends, strict=False):
        while unnumbered and unnumbered[-1].line < end:
            section = unnumbered.pop()
            if section.line > rule.line and not _ITEM.match(source.bare[section.line]):
                end = section.line
        if "." in rule.number and rule.number[-1].isdigit():
            subrules = _subrules(rule, end, source, by_line)
            if taken.isdisjoint(subrule.key for subrule in subrules):
                by_line.update((subrule.line, subrule) for subrule in subrules)
                taken.update(subrule.key for subrule in subrules)
    return [by_line[line] for line in sorted(by_line)]


def _subrules(rule: Candidate, end: int, source: Source, headings: dict[int, Candidate]) -> list[Candidate]:
    """A list that starts again, or has text after it that belongs to the rule, stays a list."""
    items = [(at, item) for at in range(rule.line + 1, end) if (item := _ITEM.match(source.bare[at]))]
    letters = next((letters for letters in _LETTERS if items and items[0][1]["letter"] == letters[0]), None)
    if not letters or sum(item["letter"] == letters[0] for _, item in items) > 1:
        return []
    found: list[Candidate] = []
    for at, item in items:
        letter = item["letter"]
        due = letters[len(found) :] if not found else letters[letters.index(_letter(found[-1])) + 1 :]
        if letter in due[:3]:
            separator = "" if letter.islower() else "." if letters[0] == "I" else " "
            heading = headings.get(at)
            found.append(
                Candidate(
                    line=at,
                    start=item.start("letter"),
                    column=item.end(),
                    rest=source.bare[at][item.end() :],
                    level=heading.level if heading else 0,
                    number=rule.number + separator + letter,
                    underlined=bool(heading and heading.underlined),
                    stars="" if item["closed"] else item["stars"] or "",
                )
            )
    sizes = [_paragraphs(one, to, source) for one, to in pairwise([*(one.line for one in found), end])]
    is_list = sizes[-1] > 1 and max(sizes[:-1], default=1) == 1 and letters[0] == "a"
    return [] if is_list or len(found) < 2 else found


def _letter(subrule: Candidate) -> str:
    return re.split(r"[0-9][. ]?", subrule.number)[-1]


def _paragraphs(start: int, end: int, source: Source) -> int:
    def opens(at: int) -> bool:
        above = source.line(at - 1)
        return not above or (ends_sentence(above) and not source.is_full(at - 1))

    return 1 + sum(
        opens(at) for at in range(start + 1, end) if source.bare[at] and "Example" not in source.bare[at]
    )
