"""Finds the lines that may open a section, and splits each into number, title and text."""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from cardgen.model.rule_numbers import STEM, SUBRULE, Key, key_of
from cardgen.read.rulebook.source import Piece, Source


@dataclass(eq=False)
class Candidate:
    """A line that may open a section.

    `level` is that of a Markdown heading, else 0. `start` and `column` place the number and the rest.
    """

    line: int
    start: int
    column: int
    rest: str
    level: int = 0
    number: str = ""
    underlined: bool = False
    stars: str = ""  # emphasis that opens before the number and is still open after it
    marked: bool = False  # by brackets, emphasis or a word such as `Rule`
    bulleted: bool = False
    punctuated: bool = False

    @property
    def key(self) -> Key:
        return key_of(self.number)

    @property
    def whole(self) -> bool:
        return self.number.isdigit()

    def unnumber(self, source: Source) -> None:
        """Makes the number a part of the title."""
        self.rest = source.bare[self.line][self.start : self.column] + self.rest
        self.column, self.number = self.start, ""


_HASHES = re.compile(r" {0,3}(#{1,6})[ \t]+(?=\S)|(#{2,6})(?=[0-9\[])")
_UNDERLINE = re.compile(r" {0,3}(?:={3,}+|-{3,}+)")
_LEAD = re.compile(
    r"\s*+(?P<bullet>[-*+•][ \t]++)?(?:<(?:a|span) [^<>]{1,200}+>(?:</a>|</span>)? ?)?"
    r"(?P<stars>\*{1,3}+|_{1,3}+|<b>"
    r"|<strong>)?"
)
_NUMBER = re.compile(
    r"(?:(?P<word>(?i:rule|section|chapter|article)\s|§\s?)|(?P<bracket>\\?\[|\())?"
    rf"(?P<number>{STEM}(?:{SUBRULE}(?![^\W_]))?)(?(bracket)(?P<inner> [A-Z])?\.?\\?[\])])"
    r"(?P<stop>\\?[.:)](?![0-9]))?(?P<closed>\*{1,3}+|_{1,3}+|</b>|</strong>)?[.:]?"
    r"(?:\s++(?:[-–—:]{1,2}\s++)?|$|[–—]|(?<=[.\]0-9])(?=[A-Z][a-z]{2}|[A-Z]{3}))"
)
_LETTER = re.compile(r"\(?(?P<letter>[A-Z])(?:(?P<stop>[.):])(?:\s++|$)|\s++(?![a-z])|$)")
_CAPITALS = re.compile(r"[A-Z][A-Z /-]{3,60}(?::|$)")
_AFTER_TITLE = re.compile(r"(?:\s#{1,9}|\s?\{#[^{}]{1,200}\}|\s?<a [^<>]{1,200}></a>)$")
_SMALL_WORDS = re.compile(
    r"a|an|and|are|as|at|by|de|for|from|in|into|is|of|off|on|or|per|the|to|up|v|vs|via|with|without"
    r"|during|after|before|between|through|against|over|under|this|that|these|your|its|their"
)


def candidates_in(source: Source) -> list[Candidate]:
    found = [
        candidate for at, line in enumerate(source.bare) if line and (candidate := _candidate(source, at))
    ]
    _take_spaced_letters(found)
    return found


def _candidate(source: Source, at: int) -> Candidate | None:
    line, level, position = source.bare[at], 0, 0
    underlined = False
    if (
        (hashes := _HASHES.match(line))
        and len(line) < 600
        and (source.markdown or not line[hashes.end()].islower())
    ):
        level, position = len(hashes[1] or hashes[2]), hashes.end()
        line = line[:position] + _AFTER_TITLE.sub("", line[position:]).rstrip()
    elif underlined := _is_underlined(source, at):
        level = 1 if "=" in source.bare[at + 1] else 2
    lead = _LEAD.match(line, position)
    assert lead
    number = _NUMBER.match(line, lead.end())
    if not number or (level and lead["bullet"]) or not _is_numeral(number) or (not level and _cites(number)):
        start = len(line) - len(line[position:].lstrip())
        return Candidate(at, start, start, line[start:], level, underlined=underlined) if level else None
    # `(C1.21) POSITION:` is a heading, where `(1) Draw` is an item and `(4.2) and then` a wrapped reference.
    is_item = number["bracket"] == "(" and not (
        "." in number["number"] and _CAPITALS.match(line, number.end())
    )
    return Candidate(
        line=at,
        start=lead.start("stars") if lead["stars"] else lead.end(),
        column=number.end(),
        rest=line[number.end() :],
        level=level,
        number=number["number"] + (number["inner"] or ""),
        underlined=underlined,
        stars="" if number["closed"] else lead["stars"] or "",
        marked=bool(number["word"] or lead["stars"] or "[" in (number["bracket"] or "")),
        bulleted=bool(lead["bullet"] or is_item or number["stop"] == ")"),
        punctuated=bool(number["stop"] or number["bracket"] or number["word"]),
    )


def _is_numeral(number: re.Match[str]) -> bool:
    """`2d`, `B17` and a date are not."""
    typed = number["number"]
    dated = re.fullmatch(r"[0-9]{1,2}\.[0-9]{1,2}\.[0-9]{4}|[0-9]{4}\..*", typed)
    return typed.isdigit() or ("." in typed and not dated)


def _cites(number: re.Match[str]) -> bool:
    """`rule 6.4. Then` and `Rule 6.4 ends the game` are prose."""
    word, after = number["word"] or "", number.string[number.end() : number.end() + 1]
    return bool(word) and (word[0].islower() or after.islower())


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
    """`4.5 B Retreats` has a letter if another 4.5 shows it, unlike `4.5 A Turn in Brief`."""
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


def without_emphasis(text: str) -> str:
    return re.sub(r"[*_\\]|</?(?:b|strong)>", "", text).strip()


def could_be_title(text: str) -> bool:
    """Short, and no sentence."""
    text = without_emphasis(text)
    if not text or len(text) > 90 or len(text.split()) > 12 or text[0].islower():
        return False
    return any(map(str.isalpha, text)) and (
        is_title_case(text) or not re.search(r"[.,;:][\"”)]?$|[.!?] ", text)
    )


def is_title_case(text: str) -> bool:
    words = re.findall(r"[^\W_][\w'’-]*", re.sub(r"\([^()]*\)", "", without_emphasis(text)))
    capitalised = all(not word[0].islower() or _SMALL_WORDS.fullmatch(word) for word in words)
    return (
        bool(words)
        and capitalised
        and not words[0][0].islower()
        and (words[-1] == "up" or not words[-1].islower())
    )


class TitleSplit(NamedTuple):
    """A heading's line, split into its title, the start of its text, and a reference that ends the title."""

    title: Piece
    lead: list[Piece]
    reference: Piece


_CLOSERS = {"<b>": "</b>", "<strong>": "</strong>"}
_CITED = re.compile(r" ([(\[][^()\[\]]{0,40}[0-9]\.[0-9][^()\[\]]{0,40}[)\]])$")
_UNFINISHED = re.compile(r"(?i)(?: (?:and|or|of|the|to|in|on|for|with|&)|,)$")
_STARS = re.compile(r"\*{1,3}+|_{1,3}+|<b>|<strong>")
# `Step 2: Roll Dice.` is one title.
_STEP = r"(?:Step|Phase) [0-9]+: (?=(?:[A-Z][\w'’-]* (?:[a-z]{1,4} ){0,2}){0,7}[A-Z][\w'’-]*\. )"
_RUN_IN = re.compile(
    rf"(?P<title>(?:{_STEP})?+.{{2,70}}?)"
    r"(?P<mark>:|(?<![A-Z]\.[A-Z])(?<!\bvs)\.| [-–—]{1,2}|—)\s++(?=\S)"
)


def split_title(heading: Candidate, source: Source) -> TitleSplit:
    """A reference that ends a title opens the text instead, where it is checked and linked."""
    title, lead = _split_title(heading, source)
    cited = _CITED.search(title.text) if heading.number else None
    if not cited or source.lines[title.line][title.column + cited.start(1) :].find(cited[1]) != 0:
        return TitleSplit(title, lead, Piece("", title.line))
    moved = Piece(cited[1], title.line, title.column + cited.start(1))
    return TitleSplit(title._replace(text=title.text[: cited.start()]), lead, moved)


def title_line_below(heading: Candidate, source: Source) -> Piece | None:
    """The next line, if it is the title of a number that stands alone, or the end of a wrapped title."""
    at = heading.line + 1 if heading.rest else source.neighbour(heading.line, 1)
    line = source.line(at)
    if heading.level or not heading.number or not is_title_case(line[:100]) or not could_be_title(line):
        return None
    if source.line(at + 1)[:1].islower() or not line[0].isalpha() or line.endswith(":"):
        return None
    if heading.rest and not (
        _UNFINISHED.search(heading.rest) and is_title_case(_UNFINISHED.sub("", heading.rest))
    ):
        return None
    return _trimmed(line, at, source.bare[at].index(line))


def _split_title(heading: Candidate, source: Source) -> tuple[Piece, list[Piece]]:
    line, column, rest, stars = heading.line, heading.column, heading.rest, heading.stars
    if not stars and (opening := _STARS.match(rest)):
        stars, column, rest = opening[0], column + opening.end(), rest[opening.end() :]
    closer = _CLOSERS.get(stars, stars)
    inside, closed, outside = rest.partition(closer) if stars else ("", "", "")
    reopened = [Piece(heading.stars, line, max(0, heading.column - len(heading.stars)))]
    if closed and (not outside.strip(".:") if heading.level else _is_run_in(inside, outside, heading)):
        skipped = len(outside) - len(outside.lstrip(".:–— \t"))
        title, text_column = inside, column + len(inside) + len(closer) + skipped
    elif heading.level or not heading.number or _fills_line(heading, source):
        title, column, text_column = heading.rest, heading.column, heading.column + len(heading.rest)
        title = title.replace(closer, "", 1) if heading.stars else title
    elif not stars and (run_in := _RUN_IN.match(rest)) and _is_short_title(run_in):
        title, text_column = run_in["title"], column + run_in.end()
    else:
        lead = Piece(source.lines[line][heading.column :], line, heading.column)
        return Piece("", line), [*reopened, lead, *_comments(source, line, 0, heading.column)]
    if heading.level or text_column >= len(source.bare[line]):
        return _trimmed(title, line, column), _comments(source, line, 0, len(source.lines[line]))
    lead = Piece(source.lines[line][text_column:], line, text_column)
    return _trimmed(title, line, column), [lead, *_comments(source, line, 0, text_column)]


def _is_run_in(inside: str, outside: str, heading: Candidate) -> bool:
    """`**6.1 Zones.** A unit` has a title, but `6.1 **Zones** stop units` has none."""
    ended = inside.endswith((".", ":")) or not outside.lstrip()[:1].islower()
    return len(inside) <= 120 and (ended or (bool(heading.stars) and not inside))


def _fills_line(heading: Candidate, source: Source) -> bool:
    rest, below = heading.rest, source.line(heading.line + 1)
    if not could_be_title(rest) or (below[:1].islower() and not re.match(r"[a-z][.)] ", below)):
        return False
    if is_title_case(rest):
        return not re.search(r"(?:[a-z]\.|\w:) .*\.$", rest)
    run_in = _RUN_IN.match(rest)
    is_sentence = rest.endswith(("!", ",", " and", " or")) or bool(
        run_in and run_in["mark"] == ":" and len(rest) > 50
    )
    return not is_sentence and not source.is_full(heading.line)


def _is_short_title(run_in: re.Match[str]) -> bool:
    title = run_in["title"]
    balanced = title.count("(") == title.count(")") and not re.search(
        r"[*`“\"]|(?<!\w)[A-Z]$|\b(?:St|Mr|Dr|No)$", title
    )
    brief = run_in["mark"] == ":" and len(title.split()) <= 3 and title[0].isupper()
    return balanced and len(title.split()) <= 8 and (is_title_case(title) or brief)


def _trimmed(title: str, line: int, column: int) -> Piece:
    title = title.rstrip(": \t")
    if title.endswith(".") and not re.search(r"\.\w?\.$|etc\.$", title[-5:]):
        title = title[:-1]
    return Piece(title, line, column)


def _comments(source: Source, line: int, start: int, end: int) -> list[Piece]:
    """Comments on a heading's line stay in the text, where they may silence a diagnostic."""
    text = source.comments_on(line)[start:end] if "--" in source.lines[line] else ""
    return [Piece(text.strip(), line, start + len(text) - len(text.lstrip()))]
