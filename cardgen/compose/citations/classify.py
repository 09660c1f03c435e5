"""Decides whether a list of numbers cites rules, base rules, cards or nothing."""

import re
from typing import Literal, NamedTuple

from cardgen.compose.citations import cues
from cardgen.compose.citations.index import Index, words_of
from cardgen.compose.citations.scan import Mention, NumberList
from cardgen.model.rule_numbers import key_of


class Citation(NamedTuple):
    """Numbers that cite something. Unless `certain`, one that does not exist is passed over."""

    kind: Literal["rule", "base_rule", "card"]
    mentions: list[Mention]
    certain: bool


def citation_of(numbers: NumberList, index: Index) -> Citation | None:
    if not numbers.mentions[0].number.isalpha() and (card := cues.CARD.search(numbers.before[-16:])):
        citation = _card_citation(numbers, card, index)
        if citation or "." not in numbers.mentions[0].number:
            return citation
    cue = numbers.before[-40:]
    if cues.LABEL.search(cue) or cues.SIGN.search(cue):
        return None
    named = bool(cues.RULE.search(cue))
    plain = named or bool(cues.SEE.search(cue) or cues.SECTION.search(cue))
    if not plain and cues.LATER_VERSIONS.match(numbers.after):
        return None
    mentions = [found for found in _unmeasured(numbers, named, plain) if _could_be_rule(found, named, index)]
    if not mentions:
        return None
    if mentions[-1] != numbers.mentions[-1]:
        numbers = numbers._replace(after=",")
    if cues.BASE_BEFORE.search(cue):
        return Citation("base_rule", mentions, named or bool(index.base_rules))
    if cues.OTHER_BOOK_BEFORE.search(cue) or cues.OTHER_BOOK_AFTER.match(numbers.after):
        if not cues.BASE_AFTER.match(numbers.after) and not re.search("(?i)bas|core|main|standard", cue):
            return Citation("base_rule", mentions, False)
        return (
            Citation("base_rule", mentions, True) if index.base_rules else Citation("rule", mentions, False)
        )
    if mentions[0].number.isalpha():
        return Citation("rule", mentions, True) if plain and index.has_roman_chapters else None
    if "." not in mentions[0].number:
        return _whole_number_citation(numbers, mentions, named, index) if plain else None
    if plain:
        counts = not named and cues.COUNTS.match(numbers.after) and _all_fractions(mentions)
        return None if counts else Citation("rule", mentions, True)
    certain = _certainty(numbers, mentions, index) if index.has_rules else None
    return None if certain is None else Citation("rule", mentions, certain)


def _unmeasured(numbers: NumberList, named: bool, plain: bool) -> list[Mention]:
    """A unit claims the whole of `2.5 or 3.5 cm`, but only the end of `see 4.2, 3.5 cm`."""
    mentions = numbers.mentions
    inches = numbers.after[:1] in ('"', "”") and not re.search(r"(?:^|[\s(])[\"“][^\"”]*$", numbers.before)
    if not inches and not cues.UNIT.match(numbers.after):
        return mentions
    if named and len(mentions) == 1 and "." in mentions[0].number:
        return mentions
    kept = mentions[: -2 if mentions[-1].closes_range else -1] if plain else []
    return mentions if mentions[-1].number.count(".") > 1 else kept


def _could_be_rule(mention: Mention, named: bool, index: Index) -> bool:
    number = mention.number
    if named or index.is_rule(number):
        return True
    if cues.DATE.fullmatch(number) or cues.UNIT_LETTERS.search(number):
        return False
    if re.match("[A-Z]+[0-9]", number) and not index.has_lettered_chapters:
        return False  # `B13.3` is in another volume
    if re.fullmatch(r"[0-9]+\.0[0-9]", number) and not index.pads_numbers:
        return False  # a hex, a time or a price
    if cues.SHORT_DATE.fullmatch(number):
        return index.is_rule(number.rpartition(".")[0]) and ".0" not in number
    if index.has_roman_chapters and set(key_of(number)[0]) <= set("ivx"):
        return True
    return number[0] in "123456789" or index.has_chapter_of(number)


def _all_fractions(mentions: list[Mention]) -> bool:
    return all(cues.FRACTION.fullmatch(mention.number) for mention in mentions)


def _whole_number_citation(
    numbers: NumberList, mentions: list[Mention], named: bool, index: Index
) -> Citation | None:
    if cues.SEE.search(numbers.before[-40:]):
        return Citation("rule", mentions, False) if numbers.after.startswith(")") else None
    if not named:
        is_place = numbers.after.startswith(" of ") and not re.match(r" of \w+ rule", numbers.after)
        pointed = re.search(r"(?i)\bsee (?:also )?\w+ $", numbers.before)
        return None if is_place else Citation("rule", mentions, index.has_rules and bool(pointed))
    if numbers.before.endswith(": "):
        return None
    is_verb = re.search(r"(?<!see )(?<!See )rules? $", numbers.before) and cues.COUNTS.match(numbers.after)
    if is_verb:
        return None
    if (
        len(mentions) > 1
        and not mentions[1].closes_range
        and not re.search("(?i)(?:s|§§) ?$", numbers.before)
    ):
        mentions = [mentions[0], *(mention for mention in mentions[1:] if "." in mention.number)]
    return Citation("rule", mentions, index.has_rules or index.is_card(mentions[0].number))


def _certainty(numbers: NumberList, mentions: list[Mention], index: Index) -> bool | None:
    """For numbers with no `rule` or `see` before them. None means that they cite nothing."""
    before, after, cue = numbers.before, numbers.after, numbers.before[-40:]
    fractions = _all_fractions(mentions)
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
            is_amount = fractions and (after_figure or (sums and not near))
            return not is_amount and not cues.WORKED_SUM.search(cue)
        if near and not fractions:
            return not sums
    if any(mention.number.count(".") > 1 or not mention.number[-1].isdigit() for mention in mentions):
        is_name = re.search(r"[a-z,] [A-Z]\w+ $", before) and not index.is_rule(mentions[0].number[:-2])
        return (near and not is_name) or bool(cues.POINTS_AT.search(cue))
    if counts:
        return True if near and not fractions and cues.POINTS_AT.search(cue) else None
    if cues.POINTS_AT.search(cue) or cues.IS_POINTED_AT.match(after):
        return None if sums and fractions else near or not (sums or fractions)
    if cues.SUBJECT.search(before) and after[:1] in tuple(").;,") and ".0" not in mentions[0].number:
        return near and not sums and not fractions
    is_range = len(mentions) > 1 and mentions[1].closes_range
    if sums or fractions or not (near or is_range):
        return None
    if len(mentions) > 1:
        known = sum(index.is_rule(mention.number) for mention in mentions if ".0" not in mention.number)
        return is_range or known * 2 >= len(mentions)
    return True if cues.MAY_POINT_AT.search(cue) and not cues.MEASURE_OF.search(cue) else None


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
        return Citation("card", mentions, True) if known and not in_title and card["word"] != "card" else None
    if not index.has_cards:
        return None
    if not card["plural"]:
        mentions = mentions[: 2 if len(mentions) > 1 and mentions[1].closes_range else 1]
    if card["sign"]:
        return Citation("card", mentions, True)
    counts = bool(cues.COUNTS.match(numbers.after)) and mentions[-1] is numbers.mentions[-1]
    described = bool(cues.DETERMINER.search(lead[-30:]))
    if (card["plural"] and len(mentions) == 1) or (described and (counts or card["word"].islower())):
        return None
    return Citation("card", mentions, not (counts and card["word"].islower()))
