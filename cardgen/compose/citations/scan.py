"""The numbers in a piece of prose, gathered into lists and ranges, with the words around them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cardgen.model.rule_numbers import STEM, SUBRULE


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
_NUMBER = rf"{STEM}(?:{SUBRULE}{_ENDS}|{_ENDS})"
_ROMAN = rf"[IVX]{{1,6}}+{_ENDS}(?!['’-])"
_FIRST = re.compile(rf"(?<![^\W_])(?<![0-9][.,:])(?<![a-z0-9][._])(?<![a-z]/)(?:{_NUMBER}|{_ROMAN})")
_CUED = re.compile(
    r"(?i:rules?|sections?|chapters?|cards?|\(see|cards? n(?:o\.|umber))[\s*_#]{0,12}$|§[\s*_]{0,3}$"
)
# In `4.5 A unit may`, the letter is a word.
_SPACED_LETTER = re.compile(
    r"[ \xa0](?:\([a-zA-Z]\)|(?:[B-HJ-Z]|[AI](?!\s+(?!(?:and|or|to|for|through|above|below)\b)[\w\"“*]))"
    r"(?![\w'’&/]|\.\w|-\w\w))"
)
_DASH = "[-‐‑–—−]"
_LINK = (
    rf"[*_]{{0,3}}(?:(?P<range>\s{{0,3}}{_DASH}{{1,2}}\s{{0,9}}|\s{{1,9}}(?:to|through|thru)\s{{1,9}})"
    r"|\s?[,;/&]\s{0,9}(?:(?:and|or|&)\s{1,9})?|\s{1,9}(?:and|or|and/or)\s{1,9})[*_]{0,3}"
)
_NEXT = re.compile(rf"{_LINK}[§#]?(?P<number>{_NUMBER})")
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


def number_lists_in(text: str) -> Iterator[NumberList]:
    """Whole numbers are taken only after a word such as `rule` or `card`."""
    position = 0
    while first := _FIRST.search(text, position):
        start, position = first.span()
        if "." not in first[0] and not _CUED.search(text, max(0, start - 22), start):
            continue
        if first[0] == "I" and re.match(r" [a-z]", text[position : position + 2]):
            continue  # `the rule I mean`
        mentions = [_with_letter(text, Mention(start, position, first[0]))]
        while following := _following(text, mentions[-1], "." in first[0]):
            mentions.append(following)
        position = mentions[-1].end
        yield NumberList(
            mentions,
            _plain(text[max(0, start - _CONTEXT) : start]),
            _plain(text[position : position + _CONTEXT]),
        )


def _plain(context: str) -> str:
    return _WRAP.sub(" ", _SPACES.sub(" ", _MARKUP.sub("", context)))


def _with_letter(text: str, mention: Mention) -> Mention:
    takes_one = "." in mention.number and mention.number[-1].isdigit()
    if takes_one and (letter := _SPACED_LETTER.match(text, mention.end)):
        return mention._replace(end=letter.end(), number=mention.number + letter[0])
    return mention


def _following(text: str, last: Mention, dotted: bool) -> Mention | None:
    whole = _NEXT.match(text, last.end)
    if whole and ("." in whole["number"] or not dotted) and "\n\n" not in whole[0] and "\n-" not in whole[0]:
        return _with_letter(text, Mention(*whole.span("number"), whole["number"], bool(whole["range"])))
    if not dotted or not (short := _SHORTENED.match(text, last.end)):
        return None
    if tail := short["tail"]:
        number = last.number.rsplit(".", tail.count("."))[0] + tail
        return Mention(*short.span("tail"), number, bool(short["range"]))
    kept = re.sub("[0-9]+$" if short["last"].isdigit() else "[a-zA-Z]$", "", last.number)
    start = last.number[len(kept) :]
    counts_up = short["last"].isalpha() or int(short["last"]) > int(start or 0) > 0  # 1.5-1 is odds
    return Mention(*short.span("last"), kept + short["last"], True) if start and counts_up else None
