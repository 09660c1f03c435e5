"""Finds the lines that may open a section: headings, and lines that begin with a label.

A label is anything that could be a rule's number. series.py decides which of them are.
"""

import re
from collections import defaultdict
from dataclasses import dataclass

from cardgen.model import reference_words
from cardgen.model.rule_numbers import ROMANS, Key, key_of
from cardgen.read.rulebook.source import Piece, Source


@dataclass(eq=False)
class Candidate:
    """A line that may open a section. `start` and `column` place its label and the `rest` after it."""

    line: int
    start: int
    column: int
    rest: str
    level: int = 0  # of a Markdown heading
    number: str = ""
    underlined: bool = False
    word: str = ""  # before the number, such as `Rule` or `§`
    stop: str = ""  # after the number: one of `.:)]`, or `(` for a pair of round brackets
    stars: str = ""  # emphasis that opens before the number and is still open after it
    emphasised: bool = False
    bulleted: bool = False
    indent: int = 0
    name: Piece | None = None  # a title that stands before the number, as in `- **Ripe** (1.2.1):`

    @property
    def key(self) -> Key:
        return key_of(self.number)

    @property
    def is_single(self) -> bool:
        """Whether the label has one part, as a chapter's number or a list's item has."""
        return self.number.isdigit() or self.number.isalpha()

    @property
    def marked(self) -> bool:
        return bool(self.word or self.emphasised or self.stop == "]")

    def unnumber(self, source: Source) -> None:
        """Makes the label a part of the title."""
        end = self.column + len(self.rest)
        self.rest, self.column = source.bare[self.line][self.start : end], self.start
        self.number, self.stars, self.name = "", "", None


# Digits, letters or Roman numerals, joined by a dot, a hyphen, a colon, brackets or nothing.
LABEL = (
    r"(?:[0-9]{1,4}+|[IVX]{2,7}+|[A-Z]{1,3}(?=[-.]?[0-9])|[A-Z]|[ivx]{2,5}+|[a-z])"
    r"(?:[-.:][0-9]{1,4}+|(?<=[a-zA-Z])[0-9]{1,4}+|\.[IVX]{1,5}+(?:[a-z](?![a-z]))?|\.[ivx]{2,5}+"
    r"|(?:\.|(?<=[0-9]))(?:[a-z]{1,2}|[A-Z])(?![^\W\d_])"
    r"|\((?:[0-9]{1,3}|[a-zA-Z]|[ivx]{2,4})\)|\+{1,9}+){0,9}"
)
WORD = rf"(?i:(?:{reference_words.RULE_WORDS})(?: no\.)?\s++|§\s*+)"
_HASHES = re.compile(r" {0,3}(#{1,6})[ \t]+(?=\S)|(#{2,6})(?=[0-9\[§])")
_UNDERLINE = re.compile(r" {0,3}(?:={3,}+|-{3,}+)")
_LEAD = re.compile(
    r"(?P<indent>\s*+)[\u200b\ufeff\ufffc]*+(?P<bullet>[-*+][ \t]++|[•♦◆►▶■●◦][ \t]*+)?"
    r"(?:<(?!b>|strong>)/?[a-z][^<>]{0,200}+> ?){0,6}+"
    r"(?P<stars>\*{1,3}+|_{1,3}+|<b>|<strong>)?"
)
_CLOSE = (
    r"(?(bracket)(?P<inner> [A-Z])?\.?\\?[\])])"
    r"(?P<stop>\\?(?:\.\)|[.:)])(?![0-9]))?(?P<closed>\*{1,3}+|_{1,3}+|</b>|</strong>)?(?P<late>[.:])?"
    r"(?:\s++(?:[-–—:]{1,2}\s++)?|$|[–—]|(?<=[.\]0-9])(?=[A-ZÀ-ÝА-Я][^\W\d_]{2}))"
)
_NAMED = re.compile(
    rf"(?P<name>[^\W\d][^*_()\[\]:.]{{1,60}}?)[*_]{{0,3}} "
    rf"[(\[](?![0-9]+[)\]]|[a-zA-Z]+[)\]])(?P<number>{LABEL})[)\]][*_]{{0,3}}"
    r"(?:[:.][*_]{0,3}\s*+|\s[-–—]\s|$)"
)
_DATE = re.compile(r"[0-9]{1,2}[-.][0-9]{1,2}[-.](?:1[5-9]|20)[0-9]{2}|(?:1[5-9]|20)[0-9]{2}[-.].*")
_LETTER = re.compile(r"\(?(?P<letter>[A-Z])(?:(?P<stop>[.):])(?:\s++|$)|\s++(?![a-z])|$)")
_AFTER_TITLE = re.compile(r"(?:\s#{1,9}|\s?\{#[^{}]{1,200}\}|\s?<a [^<>]{1,200}></a>)$")


def label_pattern(examples: str) -> re.Pattern[str]:
    """Matches a label and its marks. With `examples`, such as `Law 3, 3/1a`, only labels like them."""
    words, labels = [WORD], []
    for example in filter(None, map(str.strip, examples.split(","))):
        if word := re.match(r"(?:[^\W\d]{2,}\.? |[^\w(\[]+)(?=\w)", example):
            words.append(rf"(?i:{re.escape(word[0].strip())})\s*+")
        pattern = ""
        parts = re.findall(r"(\W*)([0-9]+|[A-Z]+|[^\W\dA-Z]+)(\)?)", example[word.end() if word else 0 :])
        for place, (before, part, after) in reversed(list(enumerate(parts))):
            kind = "[0-9]{1,4}" if part.isdigit() else "[A-Z]{1,7}" if part.isupper() else "[a-z]{1,5}"
            paired = place and "(" in before
            own = rf"{re.escape(before) if place else ''}{kind}{re.escape(after) if paired else ''}"
            pattern = f"(?:{own}{pattern})" + ("?" if pattern or not before else "*") * bool(place)
        labels.append(pattern)
    label = "|".join([*filter(None, labels), "[0-9]{1,3}|[a-zA-Z]"]) if labels else LABEL
    return re.compile(rf"(?:(?P<word>{'|'.join(words)})|(?P<bracket>\\?\[|\())?(?P<number>{label}){_CLOSE}")


def candidates_in(source: Source, pattern: re.Pattern[str]) -> list[Candidate]:
    lines = (at for at, line in enumerate(source.bare) if line and at not in source.dropped)
    found = [candidate for at in lines if (candidate := _candidate(source, at, pattern))]
    _take_spaced_letters(found)
    return found


def _candidate(source: Source, at: int, pattern: re.Pattern[str]) -> Candidate | None:
    line, level, position, underlined = source.bare[at], 0, 0, False
    hashes = _HASHES.match(line)
    if hashes and len(line) < 600 and (source.markdown[at] or not line[hashes.end()].islower()):
        level, position = len(hashes[1] or hashes[2]), hashes.end()
        line = line[:position] + _AFTER_TITLE.sub("", line[position:]).rstrip()
    elif underlined := _is_underlined(source, at):
        level = 1 if "=" in source.bare[at + 1] else 2
    lead = _LEAD.match(line, position)
    assert lead
    start = lead.start("stars") if lead["stars"] else lead.end()
    found = Candidate(at, start, start, line[start:], level, underlined=underlined)
    found.bulleted, found.indent = bool(lead["bullet"]), len(lead["indent"].expandtabs(4))
    if level and lead["bullet"]:
        found.start = found.column = lead.start("bullet")
        found.rest = line[found.start :]
    elif (label := pattern.match(line, lead.end())) and _is_label(label, level):
        found.number, found.word = label["number"] + (label["inner"] or ""), (label["word"] or "").strip()
        bracket = {"[": "]", "(": "("}.get((label["bracket"] or "")[-1:])
        found.stop = bracket or (label["stop"] or label["late"] or "")[-1:]
        found.column, found.rest = label.end(), line[label.end() :]
        found.emphasised, found.stars = bool(lead["stars"]), "" if label["closed"] else lead["stars"] or ""
    elif (level or found.bulleted or lead["stars"]) and (named := _NAMED.match(line, lead.end())):
        found.number, found.name = named["number"], Piece(named["name"], at, named.start())
        found.column, found.rest = named.end(), line[named.end() :]
    return found if level or found.number else None


def _is_label(label: re.Match[str], level: int) -> bool:
    """False for a date, a word such as `A` or `I`, initials, and prose such as `Rule 6.4 ends the game`."""
    number, word, rest = label["number"], label["word"] or "", label.string[label.end() :]
    if _DATE.fullmatch(number) or (word and not level and (word[0].islower() or rest[:1].islower())):
        return False
    if word or any(map(str.isdigit, number)):
        return True
    if label["stop"] or label["bracket"]:
        is_initial = label["stop"] == "." and re.match(r"[A-Z]\. ", rest)
        return not is_initial and not re.fullmatch(r"[a-z]\.[a-z]|[A-HJ-UWYZ]\.[A-Z]", number)
    return (
        number.isupper()
        and number.lower() in ROMANS
        and bool(re.match(r"[A-Z][a-zA-Z]|$", rest) or (level and len(number) > 1))
    )


def _is_underlined(source: Source, at: int) -> bool:
    if at + 1 >= len(source.bare) or not _UNDERLINE.fullmatch(source.bare[at + 1]):
        return False
    line, above = source.line(at), source.line(at - 1)
    stands_alone = not above or bool(_UNDERLINE.fullmatch(above)) or above.endswith((".", "!", "?"))
    is_title = (
        len(line) <= 100 and line[-1] not in ".," and not re.match(r"[-*+] |[|>`]|.*\S {3,}\S+ {3}", line)
    )
    return stands_alone and is_title and any(map(str.isalnum, line))


def _take_spaced_letters(candidates: list[Candidate]) -> None:
    """Joins a letter to the number before it, where it is part of that number.

    `4.5 B Retreats` has a letter if another 4.5 shows it, unlike `4.5 A Turn in Brief`.
    """
    letters = {o: _LETTER.match(o.rest) for o in candidates if "." in o.number and o.number[-1].isdigit()}
    seen: dict[str, set[str]] = defaultdict(set)
    for candidate, letter in letters.items():
        seen[candidate.number].add(letter["letter"] if letter else "")
    for candidate, letter in letters.items():
        if letter and not re.match(r"[A-Z]\. ?[A-Z]\.|Q[.:]", candidate.rest):
            others = seen[candidate.number] - {letter["letter"]}
            if letter["stop"] or ("B" in others if letter["letter"] in "AI" else others):
                candidate.number += f" {letter['letter']}"
                candidate.column, candidate.rest = (
                    candidate.column + letter.end(),
                    candidate.rest[letter.end() :],
                )
