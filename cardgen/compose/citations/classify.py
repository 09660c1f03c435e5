"""Decides whether a list of numbers cites rules, base rules, cards or nothing."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import Literal, NamedTuple

from cardgen.compose.citations import cues
from cardgen.compose.citations.index import FEWEST_RULES, Index, words_of
from cardgen.compose.citations.scan import Mention, NumberList
from cardgen.model.rule_numbers import key_of, separator_of, shape_of


class Confidence(IntEnum):
    """How surely a number cites something, and so what follows if there is no such thing."""

    POSSIBLE = 0  # it is passed over
    DOUBTFUL = 1  # a warning
    SURE = 2  # an error


POSSIBLE, DOUBTFUL, SURE = Confidence


class Citation(NamedTuple):
    """Numbers that cite something."""

    kind: Literal["rule", "base_rule", "card"]
    mentions: list[Mention]
    confidence: Confidence


def citations_in(text: str, index: Index) -> Iterator[tuple[NumberList, Citation]]:
    for numbers in index.scanner.number_lists_in(text):
        if not index.in_name(text, numbers.mentions[0]) and (citation := _citation_of(numbers, index)):
            yield numbers, citation


def _sure_if(condition: object) -> Confidence:
    return SURE if condition else POSSIBLE


def _citation_of(numbers: NumberList, index: Index) -> Citation | None:
    first, cue = numbers.mentions[0].number, numbers.before[-40:]
    may_cite_cards = not first.isalpha() and (index.has_cards or not index.from_rulebook)
    if may_cite_cards and (card := cues.CARD.search(numbers.before[-16:])):
        citation = _card_citation(numbers, card, index)
        if citation or "." not in first:
            return citation
    if numbers.linked and index.has_rules and (not first.isdigit() or index.is_rule(first)):
        return Citation("rule", numbers.mentions, SURE)
    if cues.LABEL.search(cue) or cues.SIGN.search(cue):
        return None
    named = bool(cues.RULE.search(cue) or (index.from_rulebook and cues.ARTICLE.search(cue)))
    plain = named or bool(cues.SEE.search(cue) or cues.SECTION.search(cue))
    is_statute = "§" in cue[-3:] and cues.STATUTE.match(numbers.after)
    if is_statute or (not plain and cues.LATER_VERSIONS.match(numbers.after)):
        return None
    mentions = [found for found in _unmeasured(numbers, named, plain) if _could_be_rule(found, named, index)]
    if not mentions:
        return None
    if mentions[-1] != numbers.mentions[-1]:
        numbers = numbers._replace(after=",")
    if "§" in cue[-3:] and cues.LATER_STATUTE.match(numbers.after):
        return Citation("rule", mentions, POSSIBLE)
    if cues.BASE_BEFORE.search(cue):
        return Citation("base_rule", mentions, _sure_if(named or index.base_rules))
    if cues.OTHER_BOOK_BEFORE.search(cue) or cues.OTHER_BOOK_AFTER.match(numbers.after):
        if not cues.BASE_AFTER.match(numbers.after) and not re.search("(?i)bas|core|main|standard", cue):
            return Citation("base_rule", mentions, POSSIBLE)
        return Citation("base_rule" if index.base_rules else "rule", mentions, _sure_if(index.base_rules))
    first = mentions[0].number
    if first.isdigit() or (first.isalpha() and not named) or " (" in first:
        citation = _chapter_citation(numbers, mentions, named, plain, index)
    elif first.isalpha():
        citation = (
            Citation("rule", mentions, SURE) if index.has_roman_chapters or index.is_rule(first) else None
        )
    elif plain:
        counts = not named and cues.COUNTS.match(numbers.after) and _could_be_amounts(mentions, index)
        citation = None if counts else Citation("rule", mentions, SURE)
    else:
        judge = _unmarked_dotted if "." in first else _unmarked_other
        confidence = judge(numbers, mentions, index) if index.has_rules else None
        citation = None if confidence is None else Citation("rule", mentions, confidence)
    if citation and citation.confidence == SURE and _may_be_foreign(numbers, mentions[-1], index):
        return citation._replace(confidence=DOUBTFUL)
    return citation


def _may_be_foreign(numbers: NumberList, last: Mention, index: Index) -> bool:
    """Whether a number may be another text's: a name follows it, or the book has none with its separator."""
    if not index.from_rulebook or not index.has_rules:
        return False
    is_odd = "." in last.number and index.scanner.separators and "." not in "".join(index.scanner.separators)
    is_article = cues.ARTICLE.search(numbers.before[-20:]) and last.number.isdigit()
    names_law = is_article and (re.match(r" [^\W\d_]", numbers.after) and numbers.after[1].isupper())
    return bool(is_odd or names_law or cues.OF_A_NAME.match(numbers.after))


def _unmeasured(numbers: NumberList, named: bool, plain: bool) -> list[Mention]:
    """A unit claims the whole of `2.5 or 3.5 cm`, but only the end of `see 4.2, 3.5 cm`."""
    mentions = numbers.mentions
    inches = numbers.after[:1] in ('"', "”") and not re.search(r"(?:^|[\s(])[\"“][^\"”]*$", numbers.before)
    if not inches and not cues.UNIT.match(numbers.after):
        return mentions
    if named and len(mentions) == 1 and not mentions[0].number.isdigit():
        return mentions
    kept = mentions[: -2 if mentions[-1].closes_range else -1] if plain else []
    return mentions if len(re.findall(r"[-.]", mentions[-1].number)) > 1 else kept


def _could_be_rule(mention: Mention, named: bool, index: Index) -> bool:
    number = mention.number
    if named or index.is_rule(number):
        return True
    if "." not in number and not number.isalpha():
        return not re.search(r"[0-9]{4}|[0-9](?:st|nd|rd|th|er)$", number)
    if cues.DATE.fullmatch(number) or cues.UNIT_LETTERS.search(number):
        return False
    if re.match("[A-Z]+[0-9]", number) and not index.has_lettered_chapters:
        return False  # `B13.3` is in another volume
    if re.fullmatch(r"[0-9]+\.0[0-9]", number) and not index.pads_numbers:
        return False  # a hex, a time or a price
    if cues.SHORT_DATE.fullmatch(number):
        return index.is_rule(number.rpartition(".")[0]) and (index.pads_numbers or ".0" not in number)
    if index.has_roman_chapters and set(key_of(number)[0]) <= set("ivx"):
        return True
    return number[0] in "123456789" or index.has_chapter_of(number)


def _could_be_amounts(mentions: list[Mention], index: Index) -> bool:
    """Whether the numbers read as `2.5` or `1-3` do. Other languages write decimals with a comma."""
    numbers = [mention.number for mention in mentions]
    is_range = all(re.fullmatch("[0-9]+-[0-9]+", number) for number in numbers)
    return is_range or (index.is_english and all(map(cues.FRACTION.fullmatch, numbers)))


def _chapter_citation(
    numbers: NumberList, mentions: list[Mention], named: bool, plain: bool, index: Index
) -> Citation | None:
    """Judges a number of one part, which cites something only after a word that says so."""
    first, before, after = mentions[0].number, numbers.before, numbers.after
    likely = DOUBTFUL if index.from_rulebook and index.has_rules else POSSIBLE
    if not plain:
        is_hundred = len(first) == 3 and first[0] in index.hundreds and len(index.hundreds) > 1
        return Citation("rule", mentions, likely) if is_hundred and index.from_rulebook else None
    if first.isalpha():
        if cues.SEE.search(before[-40:]) or not (index.has_roman_chapters or "A" in index.shapes):
            return None
        return Citation(
            "rule", mentions, SURE if index.has_roman_chapters and first[0] in "IVX" else POSSIBLE
        )
    if cues.SEE.search(before[-40:]):
        is_cited = re.match(r"[).;]|$", after) or (len(first) == 3 and first[0] in index.hundreds)
        return Citation("rule", mentions, likely) if is_cited else None
    if not named:
        is_place = after.startswith(" of ") and not re.match(
            r" of \w+ rule|(?i: of th[ie]se? (?!art))", after
        )
        is_sure = index.has_rules and re.search(r"(?i)\bsee (?:also )?\w+ $", before)
        is_place = is_place and not (index.from_rulebook and re.search(r"[a-z,] [A-Z]\w+ $", before))
        is_place = is_place or (index.has_roman_chapters and first.isdigit())  # a section of this article
        return None if is_place else Citation("rule", mentions, SURE if is_sure else likely)
    is_verb = re.search(r"(?<!see )(?<!See )rules? $", before) and cues.COUNTS.match(after)
    if before.endswith(": ") or (is_verb and not (index.from_rulebook and first[0] in index.hundreds)):
        return None
    if len(mentions) > 1 and not mentions[1].closes_range and not re.search("(?i)(?:s|n|§§) ?$", before):
        mentions = [mentions[0], *(mention for mention in mentions[1:] if not mention.number.isdigit())]
    is_hyphened = len(mentions) > 1 and mentions[1].start - mentions[0].end == 1 and before[-2:] != "s "
    if is_hyphened and mentions[1].closes_range and index.from_rulebook:  # `rule 7-3` may be one number
        return Citation("rule", mentions, DOUBTFUL)
    return Citation("rule", mentions, _sure_if(index.has_rules or index.is_card(first)))


def _unmarked_other(numbers: NumberList, mentions: list[Mention], index: Index) -> Confidence | None:
    """Judges a number such as 1-2-1 or 4b1 that has no `rule` or `see` before it."""
    first, cue = mentions[0].number, numbers.before[-40:]
    size = len(key_of(first))
    bracketed = cues.OPENS_BRACKET.search(numbers.before) and re.match(r"\.?[)\];,]", numbers.after)
    pointed = bool(bracketed or cues.POINTS_AT.search(cue) or cues.IS_POINTED_AT.match(numbers.after))
    if _has_own_title(numbers, index):
        return SURE
    if not index.has_chapter_of(first) or (
        re.fullmatch(r"(?:[0-9]+[dx])+[0-9]+", first) and not index.is_rule(first)
    ):
        return None
    if size > 2 and separator_of(first):
        return SURE if pointed else DOUBTFUL
    if size > 2 and shape_of(first) in index.shapes:
        return DOUBTFUL if pointed or not cues.COUNTS.match(numbers.after) else POSSIBLE
    return (
        DOUBTFUL
        if pointed
        and (len(index.rules.entries) >= FEWEST_RULES or not _could_be_amounts(mentions, index))
        and not cues.COUNTS.match(numbers.after)
        else None
    )


def _unmarked_dotted(numbers: NumberList, mentions: list[Mention], index: Index) -> Confidence | None:
    """Judges a number such as 7.8 that has no `rule` or `see` before it."""
    if index.scanner.separators and "." not in "".join(index.scanner.separators) and index.from_rulebook:
        return None
    near = all(index.has_chapter_of(mention.number) for mention in mentions)
    in_book = index.from_rulebook and index.has_many_rules
    if _is_pointed_at(numbers, mentions, index):
        is_stray = in_book and not near and _could_be_amounts(mentions[:1], index)
        return DOUBTFUL if is_stray else SURE
    if in_book and cues.INDEX_LEADER.search(numbers.before[-20:]):
        return DOUBTFUL
    if not near or not (in_book or mentions[0].number.count(".") > 1):
        return None
    if _could_be_amounts(mentions, index):
        counts = cues.COUNTS.match(numbers.after) or cues.ARITHMETIC.search(numbers.before[-40:])
        if counts or "|" in numbers.before[-3:]:
            return None
        is_led_to = cues.MAY_POINT_AT.search(numbers.before[-40:]) and not cues.MEASURE_OF.search(
            numbers.before
        )
        return DOUBTFUL if in_book and is_led_to else POSSIBLE
    return DOUBTFUL if in_book else POSSIBLE


def _is_pointed_at(numbers: NumberList, mentions: list[Mention], index: Index) -> bool:
    """Whether the words or brackets round a dotted number leave no doubt that it cites a rule."""
    before, after, cue = numbers.before, numbers.after, numbers.before[-40:]
    fractions = _could_be_amounts(mentions, index)
    near = any(index.has_chapter_of(mention.number) for mention in mentions)
    if index.has_roman_chapters and mentions[0].number[0] in "IVX":
        return True
    sums = bool(cues.ARITHMETIC.search(re.split(r"[.!?] |\n", before)[-1][-60:] + after[:24]))
    counts = bool(cues.COUNTS.match(after))
    if _has_own_title(numbers, index) or (near and cues.INDEX_LEADER.search(cue)):
        return True
    if near and not fractions and after[:1] in ("", "\n") and cues.INDEX_ENTRY.search(before):
        return True
    if cues.OPENS_BRACKET.search(before) and not counts:
        if cues.CLOSES_BRACKET.match(after):
            after_figure = re.search(r"[0-9] \($", cue) and cues.ARITHMETIC.search(before + after)
            is_measured = cues.UNIT.match(after[1:]) or before.endswith("half (")
            is_amount = fractions and (after_figure or is_measured or (sums and not near))
            return not is_amount and not cues.WORKED_SUM.search(cue)
        if near and not fractions:
            return not sums
    if any(mention.number.count(".") > 1 or not mention.number[-1].isdigit() for mention in mentions):
        is_name = re.search(r"[a-z,] [A-Z]\w+ $", before) and not index.is_rule(mentions[0].number[:-2])
        return (near and not is_name) or bool(cues.POINTS_AT.search(cue))
    if counts:
        return near and not fractions and bool(cues.POINTS_AT.search(cue))
    if cues.POINTS_AT.search(cue) or cues.IS_POINTED_AT.match(after):
        return not (sums and fractions) and (near or not (sums or fractions))
    if cues.SUBJECT.search(before) and after[:1] in tuple(").;,") and ".0" not in mentions[0].number:
        return near and not sums and not fractions
    is_range = len(mentions) > 1 and mentions[1].closes_range
    if sums or fractions or not (near or is_range):
        return False
    if len(mentions) > 1:
        known = sum(index.is_rule(mention.number) for mention in mentions if ".0" not in mention.number)
        return is_range or known * 2 >= len(mentions)
    return bool(cues.MAY_POINT_AT.search(cue) and not cues.MEASURE_OF.search(cue))


def _has_own_title(numbers: NumberList, index: Index) -> bool:
    entry = index.rules.find(numbers.mentions[0].number)
    title = words_of(entry.title) if entry else ()
    return bool(title) and title in (
        words_of(numbers.after)[: len(title)],
        words_of(numbers.before)[-len(title) :],
    )


def _card_citation(numbers: NumberList, card: re.Match[str], index: Index) -> Citation | None:
    lead, mentions = numbers.before[: -len(card[0])], numbers.mentions
    first = mentions[0].number
    if cues.NOT_IN_THE_DECK.search(lead) or (cues.UNIT.match(numbers.after) and not card["sign"]):
        return None
    if "." in first and not index.is_card(first):
        # In an index, `Event Card 6.4` gives the rule on event cards.
        in_title = card["plural"] or re.search(r"\b(?!See|Play|Use|Draw|Discard)[A-Z]\w+ $", lead)
        known = index.has_cards or index.is_rule(first)
        return Citation("card", mentions, SURE) if known and not in_title and card["word"] != "card" else None
    if not index.has_cards:
        return None
    if not card["plural"]:
        mentions = mentions[: 2 if len(mentions) > 1 and mentions[1].closes_range else 1]
    if card["sign"]:
        return Citation("card", mentions, SURE)
    counts = bool(cues.COUNTS.match(numbers.after)) and mentions[-1] is numbers.mentions[-1]
    described = bool(cues.DETERMINER.search(lead[-30:]))
    if (card["plural"] and len(mentions) == 1) or (described and (counts or card["word"].islower())):
        return None
    return Citation("card", mentions, _sure_if(not (counts and card["word"].islower())))
