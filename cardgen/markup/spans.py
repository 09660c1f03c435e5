"""Reads what lies inside a block of rule text: emphasis, links, pictures, footnote calls and code."""

import html
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from urllib.parse import unquote

from cardgen.markup import latex, raw_html
from cardgen.markup.inline import Mark, tokens
from cardgen.model.prose import Prose, Run

CARD_SCHEME = "card:"
LinkDefinitions = Mapping[str, tuple[str, str]]  # each label's address and title


@dataclass(frozen=True)
class Link:
    """A link. Its address is empty if it leads to a file that the book does not hold.

    `typed` is the address as it was typed, where a label stands for it.
    """

    address: str
    label: list["Piece"]
    typed: str = ""
    title: str = ""


@dataclass(frozen=True)
class Picture:
    """A picture, or a card shown as one.

    `file` is a path in the game's folder, or `card:` and an id; `typed` is that as it was typed.
    `width` is a CSS length. `place` is `left`, `right`, `wide`, `here` or empty.
    """

    file: str
    description: str
    typed: str
    caption: list["Piece"]
    width: str = ""
    place: str = ""

    @property
    def card(self) -> str:
        """The id of the card that it shows, if it shows one."""
        return self.file.removeprefix(CARD_SCHEME) if self.file.startswith(CARD_SCHEME) else ""


@dataclass(frozen=True)
class Code:
    """Text between backticks."""

    runs: list[Run]


@dataclass(frozen=True)
class FootnoteCall:
    """The `[^label]` that calls a footnote."""

    label: str


Piece = Run | Mark | Link | Picture | Code | FootnoteCall

PLACES = ("left", "right", "wide", "here")
FOOTNOTE_LABEL = r"\[\^(?P<note>[^\s\[\]]{1,100}+)\]"
_HELD = re.compile("\x02([0-9]+)\x03")
_LABEL = r"(?:[^\[\]]|\[[^\[\]]{0,200}+\]){0,500}+"
_SIGNS = re.compile(r"[\\`\[<&\n$]")  # every span holds one
_SPAN = re.compile(
    r"(?=[\\`!\[<&\n $])(?:\\(?P<escaped>[!-/:-@\[-`{-~])|(?P<latex>\$|\\(?=text|emph))"
    r"|(?<!`)(?P<ticks>`{1,3}+)(?!`)(?P<code>.{1,500}?)(?<!`)(?P=ticks)(?!`)"
    rf"|{FOOTNOTE_LABEL}"
    rf"|(?P<bang>!?)\[(?P<label>{_LABEL})\](?:"
    r"\( *+(?P<address><[^<>\n]{1,2000}+>|(?:[^\s()]|\([^\s()]{0,200}+\)){1,2000}+)"
    r"""(?:\s+(?P<title>"[^"]{0,500}+"|'[^']{0,500}+'))? *\)|\[(?P<reference>[^\[\]]{0,200}+)\])?"""
    r"(?P<attributes>\{:? *+(?=[.#]|\w+=)[^{}\n]{1,300}+\})?"
    r"|<(?P<bare>(?:https?://|mailto:)[^\s<>]{1,2000}+|[\w.+-]{1,64}+@[\w-]{1,64}+\.[\w.-]{2,64}+)>"
    r"|(?P<entity>&#?\w{1,10};)"
    # A line break is meant after two spaces or a backslash, and before a lettered item such as `b)`.
    r"|(?P<hard>(?:  |\\)\n|(?<=[.:;])\n(?=\(?[a-zA-Z][.)] )|<br ?/?>\n)|(?P<soft>\n)"
    rf"|(?P<html>{raw_html.INLINE}))",
    re.DOTALL,
)
_SAFE_ADDRESS = re.compile(r"(?:https?://|mailto:|#)\S", re.IGNORECASE)
# Another file, or an address that only its own site knows, such as `guidelines:top`.
_OTHER_FILE = re.compile(
    r"(?:[^:#]*(?:\.[A-Za-z]\w{1,4}|/)|(?!javascript)[a-z]+:[\w:+.-]+)(?P<fragment>#.*)?"
)
_WIDTH = re.compile(r"(\d{1,4}(?:\.\d{1,3})?)(%|mm|cm|in|pt|px|em|)")
_STAND_IN = "\ufffc"


def link_key(label: str) -> str:
    """A link's label as it is compared: case and spacing do not count."""
    return " ".join(label.casefold().split())


class Masked:
    """Prose as one text in which each run that is not markup is a placeholder, out of Markdown's reach."""

    def __init__(self, prose: Prose, links: LinkDefinitions | None = None) -> None:
        self._held: list[Run] = []
        self._prose, self.links = prose, links or {}
        self.text = "".join(map(self._masked, prose.runs))

    def _masked(self, run: Run) -> str:
        if run.kind == "markup":
            return re.sub("[\x02\x03]", "", run.text)
        self._held.append(run)
        return f"\x02{len(self._held) - 1}\x03"

    def prose(self, text: str) -> Prose:
        """A stretch of the masked text, as prose again."""
        return Prose(tuple(self._unmasked(text)), self._prose.blocks, self._prose.span)

    def typed(self, text: str) -> str:
        """A stretch of the masked text, with its placeholders filled."""
        return "".join(run.text for run in self._unmasked(text))

    def runs(self, text: str) -> list[Run]:
        """A stretch of the masked text, with no markup read."""
        return [run._replace(kind="text") if run.kind == "markup" else run for run in self._unmasked(text)]

    def pieces(self, text: str, in_link: bool = False) -> list[Piece]:
        """Reads a stretch of the masked text. The marks that it returns nest properly."""
        text, position, onward = text.strip(" \n"), 0, 0
        runs: list[Run] = []
        wholes: list[Piece] = []
        while match := _SIGNS.search(text, onward) and _SPAN.search(text, onward):
            piece, onward = self._read(match, in_link)
            if piece is None:
                continue
            runs += self._unmasked(text[position : match.start()])
            position = onward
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

    def _read(self, match: re.Match[str], in_link: bool) -> tuple[Piece | list[Run] | None, int]:
        """What a match stands for, or None if it is ordinary text; and where reading goes on."""
        end = match.end()
        if (match["latex"] or match["escaped"]) and (
            formula := latex.formula_at(match.string, match.start())
        ):
            parts, end = formula
            return [
                run for part in parts for run in ([part] if part.kind == "markup" else self.runs(part.text))
            ], end
        if match["latex"]:
            return None, end
        if match["escaped"] or match["entity"]:
            return [Run("text", match["escaped"] or html.unescape(match["entity"]))], end
        if match["hard"] or match["soft"]:
            return [Run("markup", " " if match["soft"] and self._prose.blocks else "<br>")], end
        if match["code"]:
            return Code(self.runs(match["code"].replace("\n", " "))), end
        if match["note"]:
            return FootnoteCall(self.typed(match["note"])), end
        if match["html"]:
            return self._from_html(match, in_link)
        if match["bare"]:
            address = self.typed(match["bare"])
            link = Link(address if ":" in address else f"mailto:{address}", [Run("text", address)])
            return self.runs(address) if in_link else link, end
        return self._link_or_picture(match, in_link)

    def _link_or_picture(self, match: re.Match[str], in_link: bool) -> tuple[Piece | list[Run] | None, int]:
        label, end = match["label"], match.end()
        if match["address"]:
            address, title = self.typed(match["address"]).strip("<>"), (match["title"] or "")[1:-1]
        elif defined := self.links.get(link_key(self.typed(match["reference"] or label))):
            address, title = defined
        else:
            return None, match.start("label")
        if match["bang"] and (address.startswith(CARD_SCHEME) or not re.match(r"\w{2,}:|//|#", address)):
            return self._picture(address, label, title, _attributes(match["attributes"])), end
        link = self._link(address, label, title, in_link)
        if link is None and match["bang"] and in_link:  # a picture from the web, such as a badge
            return self.runs(label), end
        return link or self.runs(match[0].replace("\n", " ")), end

    def _picture(self, address: str, label: str, title: str, given: Mapping[str, str]) -> Picture:
        width = _WIDTH.fullmatch(given.get("width", ""))
        named = [*given.get("class", "").split(), given.get("float"), given.get("align")]
        return Picture(
            unquote(address),
            self.typed(label or title),
            address,
            self.pieces(given.get("caption", title), in_link=True),
            f"{width[1]}{width[2] or 'px'}" if width and float(width[1]) else "",
            next((name for name in PLACES if name in named), ""),
        )

    def _link(self, address: str, label: str, title: str, in_link: bool) -> Link | None:
        other = _OTHER_FILE.fullmatch(address)
        if in_link or not (other or _SAFE_ADDRESS.match(address)):
            return None
        pieces = self.pieces(label, in_link=True) or [Run("text", address)]
        return Link(other["fragment"] or "" if other else address, pieces, address, self.typed(title))

    def _from_html(self, match: re.Match[str], in_link: bool) -> tuple[Piece | list[Run] | None, int]:
        found = raw_html.read_tag(match["html"], self.text)
        address = self.typed(found.attributes.get("src") or found.attributes.get("href", ""))
        if found.kind == "picture":
            given = found.attributes
            return self._picture(address, given.get("alt", ""), given.get("title", ""), given), match.end()
        if found.kind == "link":
            link = self._link(address, found.text, found.attributes.get("title", ""), in_link)
            is_badge = in_link and "src" in found.attributes
            return link or self.runs(found.text if is_badge else match[0]), match.end()
        if found.kind == "code":
            return Code(self.runs(html.unescape(found.text))), match.end()
        if found.kind == "markup":
            return [Run("markup", found.text)], match.end()
        return None, match.start() + 1


def _attributes(braces: str | None) -> dict[str, str]:
    """Reads `{width=40% .right}`, as Python-Markdown's attribute lists do."""
    if not braces:
        return {}
    from markdown.extensions.attr_list import get_attrs_and_remainder

    pairs, _ = get_attrs_and_remainder(braces[1:-1].lstrip(":").strip())
    classes = " ".join(value or "" for key, value in pairs if key == ".")
    return {key: value or "" for key, value in pairs} | {"class": classes}


def _stands_in(run: Run) -> bool:
    return run.kind == "text" and run.text == _STAND_IN and bool(run.target)


def _merged(runs: list[Run]) -> Iterator[Run]:
    """Joins markup across wrapped lines, so that a number keeps to the word after it."""
    waiting: list[str] = []
    for run in runs:
        if run.kind == "markup":
            waiting.append(run.text)
        else:
            yield from (Run("markup", "".join(waiting)), run)
            waiting.clear()
    yield Run("markup", "".join(waiting))
