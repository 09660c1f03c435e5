"""The numbers in a piece of prose, gathered into lists and ranges, with the words around them."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cardgen.model import reference_words as words
from cardgen.model.rule_numbers import STEM, SUBRULE, key_of, separator_of


class Mention(NamedTuple):
    """One number in a text. `number` is written out in full, where the text has only `.3` or `d`."""

    start: int
    end: int
    number: str
    closes_range: bool = False


class NumberList(NamedTuple):
    """Numbers that stand together, as in `7.5, 7.8 and 8.1-8.3`. The context has no markup."""

    mentions: list[Mention]
    before: str
    after: str
    linked: bool = False  # the first stands in a link whose address ends with it


_CONTEXT = 90
_HIDDEN = re.compile(
    r"(?P<blank><!--.*?(?:-->|\Z)|(?<=\])\((?:[^\s()]"
    r"|\([^\s()]{0,200}+\)){1,2000}+(?: +\"[^\"\n]{0,500}+\")?\)"
    r"|</?[a-z]{1,10}(?: [a-z-]{1,20}=[^<>\n]{0,500}+)?>|\{#[^\s{}]{1,200}+\})"
    r"|^ {0,3}(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+(?![^\n]*~)).*?(?:^ *+(?P=fence)|\Z)"
    r"|(?<![`\\])(?P<ticks>`{1,3}+)(?!`)(?:[^\n]|\n(?!\n)){1,500}?(?<!`)(?P=ticks)(?!`)"
    r"|(?:https?://|mailto:|www\.)[^\s<>)]++|!\[[^\[\]]{0,500}+\]"
    r"|(?P<dollar>\$\$)|\$\{[^{}\n]{0,200}+\}|\$[a-z]\w*+(?:\.\w++)*+",
    re.DOTALL | re.MULTILINE,
)
_ENDS = r"(?![^\W_]|\.[0-9])"
_DOTTED = rf"{STEM}(?:{SUBRULE}{_ENDS}|{_ENDS})"
_LETTERS = rf"(?:[IVX]{{1,6}}+|[A-Z]){_ENDS}(?!['’-])"
_STARTS = r"(?<![^\W_])(?<![0-9][.,:])(?<![a-z0-9][._])(?<![a-z]/)"
_CUED = re.compile(
    rf"(?<![^\W_])(?i:{words.RULE_WORDS}|{words.SEE}|cards?|cards? n(?:o\.|umber))"
    rf"[\s*_#\[]{{0,12}}$|§[\s*_]{{0,3}}$"
)
# Each of these is one number: `§ 6 (19)`, `§ 6 Abs. 19`, `Article IV, Section 2`, `Section 2 of Article IV`.
_PARAGRAPH = re.compile(
    rf"\s?\((?P<bracketed>[0-9]{{1,3}})\)|,?\s(?i:{words.PARAGRAPH})\s?(?P<worded>[0-9]{{1,3}}|[IVX]{{1,5}}){_ENDS}"
    rf"(?:,?\s(?i:{words.ARTICLE}|{words.PARAGRAPH})\s?[0-9]{{1,3}}{_ENDS})?"
)
_OF_ARTICLE = re.compile(
    rf"\s(?:{words.OF})\s(?i:{words.ARTICLE}|{words.RULE})\s(?P<whole>[0-9]{{1,3}}|[IVX]{{1,6}}){_ENDS}"
)
_ADDRESS = re.compile(r"[^\[\]\n]{0,60}\]\((?![a-z]+://)[^\s()]{0,200}?[#:](?P<end>[^\s()#:]{1,30})\)")
# In `4.5 A unit may`, the letter is a word.
_SPACED_LETTER = re.compile(
    r"[ \xa0](?:\([a-zA-Z]\)|(?:[B-HJ-Z]|[AI](?!\s+(?!(?:and|or|to|for|through|above|below)\b)[\w\"“*]))"
    r"(?![\w'’&/]|\.\w|-\w\w))"
)
_DASH = "[-‐‑–—−]"
_LINK = (
    rf"[*_]{{0,3}}(?:(?P<range>\s{{0,3}}{_DASH}{{1,2}}\s{{0,9}}|\s{{1,9}}(?:{words.THROUGH})\s{{1,9}})"
    rf"|\s?[,;/&]\s{{0,9}}(?:(?:{words.AND}|&)\s{{1,9}})?|\s{{1,9}}(?:{words.AND})\s{{1,9}})[*_]{{0,3}}"
)
_SHORTENED = re.compile(
    rf"(?:(?P<range>{_DASH})|[,/] ?| (?:and|&) )(?P<tail>(?:\.[0-9]{{1,4}}+){{1,3}}[a-z]?){_ENDS}"
    rf"|(?P<dash>{_DASH})(?P<last>[0-9]{{1,3}}+|[a-zA-Z]){_ENDS}"
)
_MARKUP = re.compile(r"[*_\\]|(?<=\n)[ >]+")
_SPACES = re.compile(r"[^\S\n]+")
_WRAP = re.compile(r"(?<!\n) ?\n(?!\n|[-•] ) ?")


def visible(text: str) -> str:
    """The text at its own length, with code, slots and addresses as plain words, and comments blank."""

    def cover(match: re.Match[str]) -> str:
        return match[0] if match["dollar"] else (" " if match["blank"] else "x") * len(match[0])

    closed, closer, rest = text.rpartition("-->")
    return _HIDDEN.sub(cover, closed + closer + rest.replace("<!--", "<!  "))


class Scanner:
    """Finds the numbers that have the shape of a game's own. Dotted numbers are found in every game."""

    def __init__(self, known: Iterable[str]) -> None:
        compound = [number for number in known if len(key_of(number)) > 1 and " " not in number]
        self.separators = frozenset(map(separator_of, compound))
        shapes = []
        for separator in sorted(self.separators, key=len, reverse=True):
            own = [number for number in compound if separator_of(number) == separator]
            if separator != "." or not all(re.fullmatch(_DOTTED, number) for number in own):
                shapes.append(_shape_pattern(separator, own))
        self.pattern = "|".join([*shapes, _DOTTED])
        self._first = re.compile(rf"{_STARTS}(?:{self.pattern}|{_LETTERS})")
        self._next = re.compile(rf"{_LINK}[§#]?(?P<number>{self.pattern})")

    def number_lists_in(self, typed: str) -> Iterator[NumberList]:
        """A number of one part is taken only after a word such as `rule`, or as a hundred in brackets."""
        text, position = visible(typed), 0
        while first := self._first.search(text, position):
            start, position = first.span()
            address = _ADDRESS.match(typed, position)
            linked = bool(address and key_of(address["end"]) == key_of(first[0]))
            is_single = first[0].isdigit() or first[0].isalpha()
            is_hundred = (
                len(first[0]) == 3 and text[start - 1 : start] + text[position : position + 1] == "()"
            )
            if is_single and not (linked or is_hundred or _CUED.search(text, max(0, start - 28), start)):
                continue
            if first[0] in "AI" and re.match(r" [a-z]", text[position : position + 2]):
                continue  # `the rule I mean`
            mentions = [_extended(text, Mention(start, position, first[0]))]
            while following := self._following(text, mentions[-1], is_single):
                mentions.append(following)
            position = mentions[-1].end
            before, after = text[max(0, start - _CONTEXT) : start], text[position : position + _CONTEXT]
            if address:  # the words round a link are those round its number
                before, after = re.sub(r"\[(?=[^\[\]]*$)", "", before), re.sub(r"\] *", " ", after, count=1)
                after = re.sub(r"^ (?=\W|$)", "", after)
            yield NumberList(mentions, _plain(before), _plain(after), linked)

    def _following(self, text: str, last: Mention, is_single: bool) -> Mention | None:
        whole = self._next.match(text, last.end)
        is_alike = whole and (
            is_single
            or (not whole["number"].isdigit() and ("." in whole["number"] or "." not in last.number))
        )
        if whole and is_alike and not re.search(r"\n\s*[-\n]", whole[0]):
            return _extended(text, Mention(*whole.span("number"), whole["number"], bool(whole["range"])))
        if "." not in last.number or not (short := _SHORTENED.match(text, last.end)):
            return None
        if tail := short["tail"]:
            number = last.number.rsplit(".", tail.count("."))[0] + tail
            return Mention(*short.span("tail"), number, bool(short["range"]))
        kept = re.sub("[0-9]+$" if short["last"].isdigit() else "[a-zA-Z]$", "", last.number)
        start = last.number[len(kept) :]
        counts_up = short["last"].isalpha() or int(short["last"]) > int(start or 0) > 0  # 1.5-1 is odds
        return Mention(*short.span("last"), kept + short["last"], True) if start and counts_up else None


def _shape_pattern(separator: str, numbers: list[str]) -> str:
    """Matches numbers made as these are: with their first parts' kinds, and their separator between parts."""
    first = "|".join(
        sorted(
            {
                "[0-9]{1,4}+"
                if number[0].isdigit()
                else "[A-Z]{1,7}+"
                if number[0].isupper()
                else "[a-z]{1,2}"
                for number in numbers
            }
        )
    )
    joined = (
        r"(?<=[^\W\d])[0-9]{1,4}+|(?<=[0-9])[a-zA-Z]{1,2}+|\((?:[0-9]{1,3}|[a-zA-Z]|[ivx]{2,4})\)|\+{1,9}+"
    )
    if not separator:
        return rf"(?:{first})(?:{joined}){{1,9}}+{_ENDS}"
    parted = (
        rf"[{re.escape(separator)}](?:[0-9]{{1,4}}+|(?:[IVX]{{1,5}}+|[ivx]{{1,5}}+|[a-zA-Z])(?![a-zA-Z]))"
    )
    return rf"(?:{first})(?:{joined})?(?:{parted})(?:{parted}|{joined}){{0,9}}+{_ENDS}"


def _plain(context: str) -> str:
    return _WRAP.sub(" ", _SPACES.sub(" ", _MARKUP.sub("", context)))


def _extended(text: str, mention: Mention) -> Mention:
    """Takes in the letter or the paragraph's number that follows a number."""
    number, end = mention.number, mention.end
    if number.isalnum() and (number[0].isdigit() or number.isalpha()):
        if paragraph := _PARAGRAPH.match(text, end):
            part = paragraph["bracketed"] or paragraph["worded"]
            return mention._replace(end=paragraph.end(), number=f"{number} ({part})")
        if article := _OF_ARTICLE.match(text, end):
            return mention._replace(end=article.end(), number=f"{article['whole']} ({number})")
    elif "." in number and number[-1].isdigit() and (letter := _SPACED_LETTER.match(text, end)):
        return mention._replace(end=letter.end(), number=number + letter[0])
    return mention
