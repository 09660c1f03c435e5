"""Splits a heading's line into its title and the start of its text."""

import re
from typing import NamedTuple

from cardgen.model import reference_words
from cardgen.read.rulebook.candidates import Candidate
from cardgen.read.rulebook.source import Piece, Source

_SMALL_WORDS = re.compile(
    r"a|an|and|are|as|at|by|de|for|from|in|into|is|of|off|on|or|per|the|to|up|v|vs|via|with|without"
    r"|during|after|before|between|through|against|over|under|this|that|these|your|its|their"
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
_REMARK = re.compile(rf"(?i:{reference_words.REMARK})")
_RUN_IN = re.compile(
    rf"(?P<title>(?:{_STEP})?+.{{2,70}}?)"
    r"(?P<mark>:|(?<![A-Z]\.[A-Z])(?<!\bvs)\.| [-–—]{1,2}|—)\s++(?=\S)"
)


def split_title(heading: Candidate, source: Source) -> TitleSplit:
    """A reference that ends a title opens the text instead, where it is checked and linked."""
    if heading.name:
        lead = [Piece(source.lines[heading.line][heading.column :], heading.line, heading.column)]
        return TitleSplit(heading.name, lead, Piece("", heading.line))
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
    if re.search(r"[0-9]\S{0,4}\.[*_]*$|\[\^|\]\(", rest):  # a sentence that cites, as `See Rule 4.` does
        return False
    if len(re.findall(r"(?<!\w)[‘“]", rest)) > len(re.findall(r"[’”](?!\w)", rest)):
        return False  # a quotation goes on in the next line
    if is_title_case(rest):
        return not re.search(r"(?:[a-z]\.|\w:) .*\.$", rest)
    run_in = _RUN_IN.match(rest)
    is_sentence = rest.endswith(("!", ",", " and", " or")) or bool(
        run_in and run_in["mark"] == ":" and len(rest) > 50
    )
    return not is_sentence and not source.is_full(heading.line)


def _is_short_title(run_in: re.Match[str]) -> bool:
    title = run_in["title"]
    if run_in["mark"] == "." and run_in.string[run_in.end()].isdigit() and re.search(r"[0-9§]", title):
        return False  # the stop is that of `Abs.` or `No.`, inside a reference
    paired = title.count("(") == title.count(")") and title.count("[") == title.count("]")
    balanced = paired and not re.search(r"[*`“\"]|(?<!\w)[A-Z]$|\b(?:St|Mr|Dr|No)$", title)
    if _REMARK.fullmatch(title.strip()):
        return False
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
