"""Learns a book's numbering: finds the series of labels that counts up through the text.

Each label gets a weight for how much its line looks like the start of a rule, and each step from one label
to another a weight for how well it counts on. The series is the chain with the greatest sum.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby, pairwise

from cardgen.model import reference_words
from cardgen.model.rule_numbers import ROMANS, Key, key_of, order_of, separator_of
from cardgen.read.rulebook.candidates import LABEL, WORD, Candidate
from cardgen.read.rulebook.source import Source, ends_sentence
from cardgen.read.rulebook.titles import (
    could_be_title,
    is_title_case,
    split_title,
    title_line_below,
    without_emphasis,
)

# The weights of a step: to the very next number, past a few that are left out, and so on.
NEXT, NEAR, FORWARD, SAME, BACK = 3.0, 1.5, -1.0, -2.0, -5.0
# The weights of a line that opens a rule wherever its number falls, and of one that never does.
CLEAR, NEVER = 12.0, -99.0
_LARGEST_GAP = 3
_FEWEST_COLON_STEPS = 10  # a column of odds or of hours counts up too, but is shorter
_LOOK_BACK = 12  # labels; one further back is found by its number, or as the end of the best chain
_SHORT = 45  # characters of a caption or a page's head

_CITES = re.compile(rf"(?<![^\W_])(?:{WORD}|(?i:{reference_words.SEE}) )(?P<number>{LABEL})(?![^\W_])")
LEADS_ON = re.compile(
    rf"(?:(?<![^\W_])(?i:{reference_words.SEE}|{reference_words.RULE_WORDS}|cases?):?"
    r"|\b(?:also|and|or|in|of|to|per|under|by|with|from|the|through|version|step|e\.g\.|i\.e\.|EXC:)"
    r"|[,(\[§&–]|[0-9]-)$"
)
_ENDS_ITEM = re.compile(rf"(?:[:;]|[,;] (?:{reference_words.AND})[,:]?|,)[*_]*$")
_FIRST_ITEM = re.compile(r"a[.)] ")  # of a rule that is all items, as in `3.7 a. A pawn`
_AMOUNT = re.compile(r"[0-9]+\.(?:5|25|75|50|99)|0\.[0-9]+")
_UNIT = re.compile(r"(?:[A-Z]Ps?|MFs?|MB|GB|x|[0-9.,]+)(?!\w)(?! [A-Z][a-zA-Z])|[%×=|]")


def learn_series(candidates: list[Candidate], source: Source, stated: bool) -> dict[Candidate, float]:
    """Returns the labels that number the book's rules, each with its line's weight."""
    labelled = [candidate for candidate in candidates if candidate.number]
    lines = {candidate.line for candidate in candidates}
    compound = [candidate for candidate in labelled if not candidate.is_single]
    weights = {candidate: weight_of(candidate, source, lines) for candidate in compound}
    own = Counter(candidate.key for candidate in labelled if not candidate.name)
    compound = [one for one in compound if weights[one] > NEVER and not (one.name and one.key in own)]
    # A bullet only cites a number that clearly opens a rule elsewhere, as in a list of changes.
    clear = {one.key for one in compound if weights[one] == CLEAR}
    compound = [one for one in compound if not (one.bulleted and weights[one] < CLEAR and one.key in clear)]
    compound = compound if stated else _of_counting_shapes(compound, weights)
    # A punctuated label that stands nowhere else is a rule's even out of order, if it lies in one that does.
    unique = (one for one in compound if own[one.key] == 1 and one.stop and weights[one] >= 2)
    weights |= {one: CLEAR for one in unique if len(one.key) > 2 and one.key[:-1] in own and one.stop != "("}
    weights = {one: weights[one] for one in compound} | _single_weights(labelled, compound, source, stated)
    chain = _best_chain(weights)
    # Of `Part II` and `Chapter 5`, only one kind of label can head rule 5.1.
    kinds = Counter(_kind(one) for one in chain if one.is_single)
    if len(kinds) > 1:
        kind = kinds.most_common(1)[0][0]
        chain = _best_chain({c: w for c, w in weights.items() if not c.is_single or _kind(c) == kind})
    if len(chain) == 1 and chain[0].is_single and not (chain[0].level or chain[0].word):
        return {}
    return {candidate: weights[candidate] for candidate in _without_detours(chain)}


def _without_detours(chain: list[Candidate]) -> Iterator[Candidate]:
    """Leaves out lettered steps, such as E.1 and E.2, after which the numbered rules count on."""
    groups = [list(group) for _, group in groupby(chain, lambda one: one.key[0].isdigit())]
    for place, group in enumerate(groups):
        is_between = 0 < place < len(groups) - 1 and group[0].key[0] not in ROMANS
        is_lettered = is_between and group[0].key[0].isalpha()
        if not is_lettered or step(groups[place - 1][-1].key, groups[place + 1][0].key) < NEAR:
            yield from group


def cited_keys(source: Source) -> set[Key]:
    """The numbers that the book's prose names after a word such as `rule` or `see`."""
    text = " ".join(without_emphasis(line.lstrip("#-* "))[1:] for line in source.bare if line)
    return {key_of(found["number"]) for found in _CITES.finditer(text)}


# How well one number follows another.


def step(last: Key, key: Key) -> float:
    """The weight of the step from one number to another, by the reading that suits them best."""
    return max(_step(*pair) for pair in set(zip(_readings(last), _readings(key), strict=True)))


def values_of(part: str) -> tuple[int, int]:
    """A part's place in its alphabet, and the same with `i`, `v` and `x` read as Roman numerals."""
    if part.isdigit():
        return int(part), int(part)
    letter = len(part) if part[0] == "+" else ord(part[0]) - ord("a") + 1 + 26 * (len(part) - 1)
    roman = ROMANS.index(part) + 1 if part in ROMANS else letter
    return roman if len(part) > 1 else letter, roman


@lru_cache(maxsize=2**14)
def _readings(key: Key) -> tuple[tuple[int, ...], ...]:
    """A number as it stands, with Roman numerals, as hundreds (203 lies in 2), and as cases (6.12 in 6.1)."""
    plain, roman = (tuple(values) for values in zip(*map(values_of, key), strict=True))
    if not key[0].isdigit():
        plain = (plain[0] + 10_000, *plain[1:])  # lettered chapters follow numbered ones
    hundreds = (*divmod(plain[0], 100), *plain[1:]) if key[0].isdigit() and plain[0] >= 100 else plain
    stem = 1 if key[0].isdigit() else 2
    is_case = len(key) > stem and key[stem].isdigit()
    cases = (*plain[:stem], *map(int, key[stem]), *plain[stem + 1 :]) if is_case else plain
    return plain, roman, hundreds, cases


def _step(last: tuple[int, ...], key: tuple[int, ...]) -> float:
    if key <= last:
        return SAME if key == last else BACK
    shared = next((at for at, (old, new) in enumerate(zip(last, key, strict=False)) if old != new), len(last))
    rise = key[shared] - (last[shared] if shared < len(last) else 0)
    if key[shared] == 10_001:
        rise = 1
    if rise > _LARGEST_GAP or any(value > 1 for value in key[shared + 1 :]):
        return FORWARD
    return NEXT if rise <= 1 else NEAR


def sorts_as_decimals(keys: list[Key]) -> bool:
    """Whether the book's cases run 6.1, 6.11, 6.12, 6.2."""

    def descents(decimal: bool) -> int:
        return sum(low > high for low, high in pairwise(order_of(key, decimal) for key in keys))

    known = set(keys)
    cases = any(
        key[-1][1:] == "1" and (*key[:-1], key[-1][0] + "0") not in known
        for key in keys
        if len(key) == 2 + (not key[0].isdigit())
    )
    return cases and descents(True) <= descents(False)


def lies_in(key: Key, parent: Key) -> bool:
    """Whether a number continues another: 4.1 lies in 4 and in IV, and 203 in 2."""
    pairs = list(zip(_readings(key), _readings(parent), strict=True))[:3]
    return any(len(inner) > len(outer) and inner[: len(outer)] == outer for inner, outer in pairs)


# How much a line looks like the start of a rule.


def weight_of(candidate: Candidate, source: Source, labelled_lines: set[int]) -> float:
    """The weight of a line whose label has several parts."""
    if candidate.name:
        return 0
    if candidate.level:
        return CLEAR
    at, rest = candidate.line, without_emphasis(candidate.rest[:200])
    above = source.line(at - 1)
    is_amount = bool(_AMOUNT.fullmatch(candidate.number)) and not candidate.marked
    continues_list = bool(_ENDS_ITEM.search(source.line(source.neighbour(at, -1))[-20:]))
    if rest[:1] in tuple("),;.") or (is_amount and _UNIT.match(rest) and not is_title_case(rest)):
        return NEVER
    if _is_wrapped_into(at, source) and not (continues_list and not source.is_full(at - 1)):
        return 0 if continues_list and candidate.stop == "." and rest else NEVER
    is_bracketed = candidate.stop in ("(", ")") and "." in candidate.number
    is_plain = not (candidate.bulleted or candidate.emphasised)
    if is_bracketed and is_plain and (not rest[:1].isupper() or _is_mid_sentence(candidate, source)):
        return NEVER  # the end of a reference in brackets
    is_caption = at - 1 in labelled_lines or (len(above) < _SHORT and could_be_title(above))
    apart = (
        not above or ends_sentence(above) or candidate.bulleted or (is_caption and not source.is_full(at - 1))
    )
    apart = apart or (not source.width and len(above) > 100)
    if rest[:1].islower() and not _FIRST_ITEM.match(rest):
        return (
            1
            if continues_list or (apart and (candidate.stop or candidate.marked or candidate.bulleted))
            else NEVER
        )
    if not candidate.marked and not re.search(r"[^\W\d]{2}", rest):
        near = (source.line(source.neighbour(at, way)) for way in (-1, 1))
        in_table = any(re.fullmatch(r"[0-9.]+\.[0-9]+", line) for line in near) or "\t" in rest
        return NEVER if in_table else 2 if apart else -3
    titled = bool(split_title(candidate, source).title.text)
    if not apart:
        return 3 * candidate.marked + 2 * titled - 2 * source.is_full(at - 1)
    # In wrapped text a sentence can begin with a reference, and so can an item of a list.
    may_cite = (source.width and above and not titled) or (above.endswith(":") and not titled)
    doubtful = may_cite or candidate.bulleted or (is_bracketed and not titled) or (is_amount and not titled)
    return 2 + 2 * candidate.marked if doubtful else CLEAR


def _is_wrapped_into(at: int, source: Source) -> bool:
    """Whether the line above ends in words that lead on to a number."""
    above = source.line(at - 1)
    earlier = at
    for _ in range(4):  # past a page's number and head
        line = source.line(earlier := source.neighbour(earlier, -1))
        if re.search(r"\b(?:[Ss]ee|(?:[Ss]ee|in|per|under) rules?|rules \S+ and)$", line[-30:]):
            return True
        if len(line) > _SHORT or ends_sentence(line) or re.match(r"[#\[*]|[0-9]+\.", line):
            break
    is_heading = (above[:1] == "#" or is_title_case(above[:100])) and not source.is_full(at - 1)
    is_item = bool(re.match(r"[-*+•] ", source.line(at))) and source.markdown[at]
    return bool(LEADS_ON.search(without_emphasis(above[-24:]))) and not is_heading and not is_item


def _of_counting_shapes(compound: list[Candidate], weights: dict[Candidate, float]) -> list[Candidate]:
    """Keeps the kinds of label that count up. `1-3` in a table of die rolls, `3:1` and `2d6` do not."""
    families: dict[str, list[Candidate]] = defaultdict(list)
    for candidate in compound:
        families[separator_of(candidate.number)].append(candidate)
    steps = {
        separator: sum(step(one.key, other.key) == NEXT for one, other in pairwise(family))
        for separator, family in families.items()
    }
    most = max(steps.values(), default=0)
    kept = {s for s, count in steps.items() if count and count * 5 >= max(most, len(families[s]))}
    if most < 3:
        kept.add(".")
    if steps.get(":", 0) < _FEWEST_COLON_STEPS and not all(one.level for one in families[":"]):
        kept.discard(":")
    hyphened = families.get("-", [])
    plain = [one for one in hyphened if not (one.level or one.marked or one.stop)]
    ranges = set(plain if len(plain) * 3 <= len(hyphened) else ())  # unlike the book's own numbers
    stems = {one.key[:1] for s in kept for one in families[s] if not one.key[0].isdigit()}
    return [
        one
        for one in compound
        if (separator_of(one.number) in kept and not (one in ranges and len(one.key) == 2))
        or one.word
        or (one.key[:1] in stems and weights[one] > 0)
        or (one.level and not one.name and (one.stop or "." in one.number))
    ]


def _single_weights(
    labelled: list[Candidate], compound: list[Candidate], source: Source, stated: bool
) -> dict[Candidate, float]:
    """Weighs the labels of one part. `3. Combat` may open a chapter, or be the third item of a list."""
    wanted = set(compound)
    labelled = [one for one in labelled if one.is_single or one in wanted]
    singles = [one for one in labelled if one.is_single]
    heads_rules = {
        one
        for one, after in pairwise(labelled)
        if (after in wanted or len(after.number) == 3) and lies_in(after.key, one.key)
    }
    styles: dict[object, list[Candidate]] = defaultdict(list)
    for single in singles:
        styles[style_of(single)].append(single)
    in_lists = set(_inner_items(labelled))
    adjacent = {
        each
        for style in styles.values()
        for one, after in pairwise(style)
        if source.neighbour(one.line, 1) == after.line
        and (step(one.key, after.key) == NEXT or one.number == after.number == "1")
        for each in (one, after)
    }
    headed = {one.key for one in singles if one.level and (one.stop or one in heads_rules)}
    has_zeros = any(one.number.endswith(".0") for one in compound)
    cited = cache(lambda: cited_keys(source))  # a slow search, which headings do not need
    weights: dict[Candidate, float] = {}
    for style in styles.values():
        restarts = sum(values_of(one.key[0])[1] == 1 for one in style) > 1
        is_cited = stated or (not style[0].level and _is_cited(style, restarts, cited()))
        values = {values_of(one.key[0])[1] for one in style}
        for one in style:
            value = values_of(one.key[0])[1]
            is_numeral = one.number.isdigit() or (one.number.isupper() and one.key[0] in ROMANS)
            is_hundred = one.number.isdigit() and len(one.number) == 3 and bool(one.stop or is_cited)
            if compound and one.level and not (one.rest or one.word or one.stop):
                continue  # a page number
            if one.level or one.word:
                counts = one.stop or one.word or not values.isdisjoint((value - 1, value + 1))
                is_own = bool((one.word or (is_numeral and not has_zeros)) and counts and not restarts)
                is_own = is_own and (one.level > 0 or not _is_mid_sentence(one, source))
                if one in heads_rules or is_own:
                    weights[one] = CLEAR if one.level else 4
            elif _is_mid_sentence(one, source) or has_zeros:
                continue
            elif is_hundred and (one.rest or one.stop or not compound):
                weights[one] = 2
            elif one in heads_rules and (
                _stands_as_title(one, source) or (one.bulleted and could_be_title(one.rest))
            ):
                weights[one] = 2 - 3 * (one in in_lists) - (one in adjacent)
            elif (
                (headed and (one.key in headed or "**" not in one.stars + one.rest[:2]))
                or one in in_lists
                or not is_numeral
                or (compound and not one.number.isdigit())
            ):
                continue
            elif one not in adjacent and _stands_as_title(one, source):
                weights[one] = 1
            elif is_cited and not compound and (one.stop or not one.rest):
                weights[one] = 0
    return weights


def _is_cited(style: list[Candidate], restarts: bool, cited: set[Key]) -> bool:
    """Whether the book cites one of these labels, or any label of one part if they count up only once."""
    is_only = len(style) > 2 and not restarts and any(len(key) == 1 for key in cited)
    return is_only or any(one.key in cited for one in style)


def style_of(single: Candidate) -> tuple[object, ...]:
    """All that two labels of one list have in common."""
    alphabet = "1" if single.number.isdigit() else "A" if single.number.isupper() else "a"
    stop = "" if single.word else single.stop
    return single.level, single.word.casefold(), alphabet, stop, single.bulleted, single.indent // 3


def _kind(single: Candidate) -> str:
    return single.word.casefold() or ("1" if single.number.isdigit() else "A")


def _inner_items(labelled: list[Candidate]) -> Iterator[Candidate]:
    """The items of lists that start at 1 after the book's own count has begun."""
    counts: dict[object, int] = {}
    begun = False
    for candidate in labelled:
        if not candidate.is_single or candidate.level or candidate.word:
            counts.clear()
        else:
            style, value = style_of(candidate), values_of(candidate.key[0])[1]
            if (value == 1 and begun) or value == counts.get(style, -1) + 1:
                counts[style] = value
                yield candidate
            else:
                counts.pop(style, None)
        begun = begun or bool(candidate.level or candidate.stop or candidate.word or not candidate.is_single)


def _is_mid_sentence(candidate: Candidate, source: Source) -> bool:
    above = source.line(candidate.line - 1)
    return bool(above) and not ends_sentence(above) and source.is_full(candidate.line - 1)


def _stands_as_title(single: Candidate, source: Source) -> bool:
    if single.bulleted or single.stop in ("(", ")") or source.line(single.line + 1)[:1].islower():
        return False
    if not single.rest:
        return bool(single.stop and title_line_below(single, source))
    introduced = single.key == ("1",) and source.line(source.neighbour(single.line, -1)).endswith(":")
    return could_be_title(single.rest) and not introduced and bool(single.stop or is_title_case(single.rest))


# The best chain.


def _best_chain(weights: dict[Candidate, float]) -> list[Candidate]:
    candidates = sorted(weights, key=lambda candidate: candidate.line)
    top = min((one.level for one in candidates if one.level), default=0)
    sums: list[float] = []
    before: list[int] = []
    by_stem: dict[Key, int] = {}  # where the best chain ends among the numbers that begin so
    best = -1
    for at, candidate in enumerate(candidates):
        key = candidate.key
        # A label that could well be something else must count on from the one before.
        least = NEAR if candidate.name else BACK
        if candidate.is_single and not (candidate.level and candidate.level <= top):
            least = FORWARD if candidate.word or len(candidate.number) == 3 or candidate.level else NEAR
        related = (by_stem.get(key[:size], -1) for size in range(len(key) + 1))
        options = (
            [(0.0, -1)] if least < NEAR or step(("0",), key) >= NEAR or values_of(key[0])[1] == 1 else []
        )
        nearby = {*range(max(0, at - _LOOK_BACK), at), *related, best} - {-1}
        for earlier in sorted(nearby, key=sums.__getitem__, reverse=True):
            if options and sums[earlier] + NEXT < max(options)[0]:
                break
            if (weight := step(candidates[earlier].key, key)) >= least:
                options.append((sums[earlier] + weight, earlier))
        total, earlier = max(options, default=(NEVER, -1))
        sums.append(total + weights[candidate])
        before.append(earlier)
        for size in range(1, len(key) + 1):
            if key[:size] not in by_stem or sums[at] >= sums[by_stem[key[:size]]]:
                by_stem[key[:size]] = at
        if sums[at] > (sums[best] if best >= 0 else 0):
            best = at
    chain = []
    while best >= 0:
        chain.append(candidates[best])
        best = before[best]
    return chain[::-1]
