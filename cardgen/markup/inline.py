"""Card text: emphasis, a few bare tags and line breaks. Everything else stays as typed."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from cardgen.markup.emphasis import Delimiter, delimiter_at, read_delimiters
from cardgen.model.prose import Prose, Run


class Mark(NamedTuple):
    """The start or end of a style, named by its HTML tag; or a line or paragraph break."""

    kind: Literal["open", "close", "line", "paragraph"]
    tag: str = ""


class _Tag(NamedTuple):
    """A typed HTML tag. It becomes `mark` if it has a partner, and otherwise prints as `typed`."""

    mark: Mark
    typed: str


_Piece = Run | Mark | _Tag | Delimiter

_TAGS = {"strong": "b", "em": "i"} | {tag: tag for tag in ("b", "i", "u", "s", "sub", "sup", "small")}
_SIGNS = re.compile(r"[*_~<\\\n]")  # every token starts with one, and looking for them first is quick
_TOKEN = re.compile(
    rf"(?={_SIGNS.pattern})(?:"
    r"(?P<escape>\\(?:[*_<\\]|~(?=~)))|(?P<line><br ?/?>\n?)|(?P<ends>\n\s*)"
    rf"|<(?P<slash>/?)(?P<tag>{'|'.join(_TAGS)})>|(?P<signs>\*+|_+|~~+))",
    re.IGNORECASE,
)
_PARAGRAPH = Mark("paragraph")
_DEEPEST = 8


def tokens(prose: Prose) -> Sequence[Run | Mark]:
    """Splits prose into runs with no markup left in them, and marks that nest properly.

    A sign or tag with no partner is text.
    """
    if len(prose.runs) == 1 and prose.runs[0].kind == "markup" and not _SIGNS.search(prose.runs[0].text):
        text = prose.runs[0].text.strip()
        return [Run("text", text)] if text else []
    return _tokens(prose)


@lru_cache(maxsize=4096)  # a build wants each text as HTML and as plain text
def _tokens(prose: Prose) -> Sequence[Run | Mark]:
    found: list[Run | Mark] = []
    paragraph: list[_Piece] = []
    for piece in (*_pieces(prose), _PARAGRAPH):
        paragraph.append(piece)
        if piece is _PARAGRAPH:
            found += _with_tags_paired(_with_emphasis(paragraph))
            paragraph = []
    return found[:-1]


def _pieces(prose: Prose) -> Iterator[_Piece]:
    whole, offset = prose.typed, 0
    first, last = len(whole) - len(whole.lstrip()), len(whole.rstrip())
    for run in prose.runs:
        if run.kind == "markup":
            position, end = max(offset, first), min(offset + len(run.text), last)
            for match in _TOKEN.finditer(whole, position, end):
                if piece := _read(match):
                    if match.start() > position:
                        yield Run("text", whole[position : match.start()])
                    yield piece
                    position = match.end()
            if position < end:
                yield Run("text", whole[position:end])
        elif run.kind != "seam" or first <= offset < last:
            yield run
        offset += len(run.text)


def _read(match: re.Match[str]) -> _Piece | None:
    if match["signs"]:
        return delimiter_at(match.string, *match.span())
    if match["escape"]:
        return Run("text", match[0][1])
    if match["tag"]:
        return _Tag(Mark("close" if match["slash"] else "open", _TAGS[match["tag"].lower()]), match[0])
    return _PARAGRAPH if match["ends"] and match[0].count("\n") > 1 else Mark("line")


def _with_emphasis(pieces: list[_Piece]) -> Iterator[Run | Mark | _Tag]:
    readings = iter(read_delimiters([piece for piece in pieces if isinstance(piece, Delimiter)]))
    for piece in pieces:
        if isinstance(piece, Delimiter):
            yield from map(_emphasis_token, next(readings))
        else:
            yield piece


@lru_cache(maxsize=32)
def _emphasis_token(event: str) -> Run | Mark:
    if event[0] in "<>":
        return Mark("open" if event[0] == "<" else "close", event[1:])
    return Run("text", event)


def _with_tags_paired(pieces: Iterator[Run | Mark | _Tag]) -> list[Run | Mark]:
    """Turns tags into marks, where both ends lie inside the same emphasis."""
    found: list[Run | Mark] = []
    waiting: list[list[tuple[str, int]]] = [[]]  # in each open emphasis: the open tags and their places
    for piece in pieces:
        if isinstance(piece, _Tag):
            opened, (kind, tag) = waiting[-1], piece.mark
            depth = next((at for at in reversed(range(len(opened))) if opened[at][0] == tag), None)
            if kind == "close" and depth is not None:
                found[opened[depth][1]] = Mark("open", tag)
                found.append(piece.mark)
                del opened[depth:]
                continue
            if kind == "open" and len(opened) < _DEEPEST:
                opened.append((tag, len(found)))
            found.append(Run("text", piece.typed))
            continue
        if piece.kind == "open":
            waiting.append([])
        elif piece.kind == "close":
            waiting.pop()
        found.append(piece)
    return found
