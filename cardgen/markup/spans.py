"""What lies inside a block of rule text: card text's styles, and also links, pictures and code."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote

from cardgen.markup.inline import Mark, tokens
from cardgen.model.prose import Prose, Run


@dataclass(frozen=True)
class Link:
    address: str
    label: list["Piece"]


@dataclass(frozen=True)
class Picture:
    """A picture. `file` is its path in the game's folder, and `typed` its address as typed."""

    file: str
    description: str
    typed: str


@dataclass(frozen=True)
class Code:
    runs: list[Run]


Piece = Run | Mark | Link | Picture | Code

_HELD = re.compile("\x02([0-9]+)\x03")
_SPAN = re.compile(
    r"\\(?P<escaped>[!-/:-@\[-`{-~])"
    r"|(?<!`)(?P<ticks>`{1,3}+)(?!`)(?P<code>.{1,500}?)(?<!`)(?P=ticks)(?!`)"
    r"|(?P<bang>!?)\[(?P<label>(?:[^\[\]]|\[[^\[\]]{0,200}+\]){0,500}+)\]"
    r"\((?P<address><[^<>\n]{1,2000}+>|(?:[^\s()]|\([^\s()]{0,200}+\)){1,2000}+)"
    r'(?: +"(?P<title>[^"\n]{0,500}+)")?\)'
    r"|<(?P<bare>(?:https?://|mailto:)[^\s<>]{1,2000}+)>"
    r"|(?P<entity>&#?\w{1,10};)"
    # A line break is meant after two spaces or a backslash, and before a lettered item such as `b)`.
    r"|(?P<hard>(?:  |\\)\n|(?<=[.:;])\n(?=\(?[a-zA-Z][.)] )|<br ?/?>\n)|(?P<soft>\n)",
    re.DOTALL,
)
_SAFE_ADDRESS = re.compile(r"(?:https?://|mailto:|#)\S", re.IGNORECASE)
_STAND_IN = "\ufffc"


class Masked:
    """Prose as one text in which each run that is not markup is a placeholder, out of Markdown's reach."""

    def __init__(self, prose: Prose) -> None:
        self._held: list[Run] = []
        self.text = "".join(map(self._masked, prose.runs))

    def _masked(self, run: Run) -> str:
        if run.kind == "markup":
            return re.sub("[\x02\x03]", "", run.text)
        self._held.append(run)
        return f"\x02{len(self._held) - 1}\x03"

    def runs(self, text: str) -> list[Run]:
        """A stretch of the masked text, with no markup read."""
        return [run._replace(kind="text") if run.kind == "markup" else run for run in self._unmasked(text)]

    def pieces(self, text: str, in_link: bool = False) -> list[Piece]:
        """A stretch of the masked text, read. Its marks nest properly."""
        text, position = text.strip(" \n"), 0
        runs: list[Run] = []
        wholes: list[Piece] = []
        for match in _SPAN.finditer(text):
            runs += self._unmasked(text[position : match.start()])
            position = match.end()
            piece = self._read(match, in_link)
            if isinstance(piece, list):
                runs += piece
            else:
                runs.append(Run("text", _STAND_IN, str(len(wholes))))
                wholes.append(piece)
        runs += self._unmasked(text[position:])
        return [
            wholes[int(token.target)] if isinstance(token, Run) and _stands_in(token) else token
            for token in tokens(Prose(tuple(_merged(runs))))
        ]

    def _unmasked(self, text: str) -> Iterator[Run]:
        for place, part in enumerate(_HELD.split(text)):
            if part:
                yield self._held[int(part)] if place % 2 else Run("markup", part)

    def _typed(self, text: str) -> str:
        return "".join(run.text for run in self._unmasked(text))

    def _read(self, match: re.Match[str], in_link: bool) -> Link | Picture | Code | list[Run]:
        if match["escaped"] or match["entity"]:
            return [Run("text", match["escaped"] or html.unescape(match["entity"]))]
        if match["hard"] or match["soft"]:
            return [Run("markup", "<br>" if match["hard"] else " ")]
        if match["code"]:
            return Code(self.runs(match["code"].replace("\n", " ")))
        address = self._typed(match["bare"] or match["address"]).removeprefix("<").removesuffix(">")
        if match["bang"] and not re.match(r"\w{2,}:|//|#", address):
            return Picture(unquote(address), self._typed(match["title"] or match["label"]), address)
        if in_link or not _SAFE_ADDRESS.match(address):
            return self.runs(match[0].replace("\n", " "))
        return Link(address, self.pieces(match["label"] or "", in_link=True) or [Run("text", address)])


def _stands_in(run: Run) -> bool:
    return run.kind == "text" and run.text == _STAND_IN and bool(run.target)


def _merged(runs: list[Run]) -> Iterator[Run]:
    """Markup in one piece across wrapped lines, so that a number keeps to the word after it."""
    waiting: list[str] = []
    for run in runs:
        if run.kind == "markup":
            waiting.append(run.text)
        else:
            yield from (Run("markup", "".join(waiting)), run)
            waiting.clear()
    yield Run("markup", "".join(waiting))
