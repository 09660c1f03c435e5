"""Reads a rulebook in HTML. Scripts do not run, and nothing that the page names is fetched."""

import re
from collections.abc import Set
from contextlib import suppress
from dataclasses import dataclass, field
from html import unescape
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote

from cardgen import codes, files, limits
from cardgen.diagnostics import CardgenError, Report, Span, counted, failure
from cardgen.model.tree import Text
from cardgen.read.encoding import read_text
from cardgen.read.rulebook.convert.pages import Segment, lines_of_pages
from cardgen.read.rulebook.convert.writer import (
    BULLET,
    PICTURE_SUFFIXES,
    Block,
    MarkdownWriter,
    Stretch,
    Table,
    counter_text,
    picture,
)
from cardgen.read.rulebook.pictures import stored_picture
from cardgen.read.rulebook.source import BookFile, too_many_lines

_VOID = frozenset(
    ["area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"]
)
_UNPRINTED = frozenset(["script", "style", "template", "title"])
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = frozenset(
    [
        "address",
        "article",
        "aside",
        "blockquote",
        "body",
        "caption",
        "center",
        "dd",
        "details",
        "div",
        "dl",
        "dt",
        "fieldset",
        "figcaption",
        "figure",
        "footer",
        "form",
        "header",
        "hr",
        "li",
        "main",
        "nav",
        "ol",
        "p",
        "pre",
        "section",
        "summary",
        "table",
        "td",
        "th",
        "tr",
        "ul",
    ]
) | set(_HEADINGS)
_MARKS = {"b": "**", "strong": "**", "dt": "**", "i": "*", "em": "*", "s": "~~", "del": "~~", "strike": "~~"}
# The open elements that a start tag ends, and those at which the search for them stops.
_ENDS: dict[str, tuple[set[str], Set[str]]] = {
    "li": ({"li"}, {"ol", "ul"}),
    "dd": ({"dd", "dt"}, {"dl"}),
    "dt": ({"dd", "dt"}, {"dl"}),
    "td": ({"td", "th"}, {"table"}),
    "th": ({"td", "th"}, {"table"}),
    "tr": ({"tr"}, {"table"}),
    "a": ({"a"}, _BLOCKS),
}
_DEEPEST = 400  # open elements; pages that forget their end tags nest far deeper than data does
_MOST_STRETCHES = limits.FIELD_CHARACTERS // 4
_CHARSET = re.compile(rb"""(?i)<meta[^<>]{0,200}?charset=["']?([\w-]{1,30})""")


def read_html(path: Path, report: Report, encoding: Text, folder: Path | None) -> BookFile:
    data = files.read_bytes(path)
    if data.count(b"<") + data.count(b"&") > limits.BOOK_ELEMENTS * 2:
        message = f"`{path.name}` has more elements than the limit of {limits.BOOK_ELEMENTS:,}."
        raise failure(codes.OVER_LIMIT, message, Span(str(path)), "Split it into several books.")
    parser = _Parser(path, folder or path.parent)
    text = read_text(path, report, encoding or _declared_encoding(data))
    try:
        parser.feed(text[: text.rfind(">") + 1])
        parser.feed(text[text.rfind(">") + 1 :].replace("<", "&lt;"))  # or each is searched to the end
        parser.close()
    except AssertionError:  # as html.parser reports a broken `<![` declaration
        hint = "Open it in a browser, and save it again."
        raise failure(codes.UNREADABLE_FILE, "This HTML is damaged.", parser.place(), hint) from None
    if missing := parser.missing_pictures:
        report.warning(
            codes.LEFT_OUT,
            f"{counted(len(missing), 'picture')} left out, as the book's folder has no such file. "
            f"The first is `{missing[0][0][:80]}`.",
            missing[0][1],
            "Save the page with its pictures, into the same folder.",
        )
    if len(parser.positioned) > 20 and len(parser.positioned) * 10 > len(parser.blocks) * 9:
        file = lines_of_pages(str(path), parser.pages(), report, bool(folder))
    else:
        blocks = parser.blocks
        if parser.title and not any(isinstance(block, Block) and block.level == 1 for block in blocks):
            blocks = [Block(parser.title, level=1), *blocks]
        file = MarkdownWriter(str(path), bool(folder)).book_file(blocks, parser.language)
    title = " ".join("".join(stretch.text for stretch in parser.title).split())
    is_plain = re.fullmatch(r"[^$<\[*_`\\]{1,100}", title)  # or it would be read for slots and markup
    return file._replace(title=Text(title, parser.title[0].span, "")) if is_plain else file


def _declared_encoding(data: bytes) -> Text:
    """The encoding that a `<meta>` names, unless the file is UTF-8 whatever it says."""
    declared = _CHARSET.search(data[:4096])
    try:
        data.decode()
    except UnicodeDecodeError:
        name = declared[1].decode().lower() if declared else ""
        return Text("cp1252" if name == "iso-8859-1" else "" if name.startswith("utf") else name)
    return Text()


@dataclass
class _Element:
    """An open element, with all that its text inherits."""

    tag: str
    blocks: list[Block | Table]  # where its blocks go: the page, or a table's cell
    marks: frozenset[str] = frozenset()
    link: str = ""
    level: int = 0
    depth: int = 0
    quoted: bool = False
    printed: bool = True
    preformatted: bool = False
    table: Table | None = None
    counter: list[int] = field(default_factory=list)  # of the nearest list; empty if it has bullets
    style: str = "1"


class _Parser(HTMLParser):
    """Collects blocks. It knows each text's line and column, which parsers that build a tree do not keep."""

    def __init__(self, path: Path, folder: Path) -> None:
        super().__init__(convert_charrefs=False)
        self._path, self._folder = path, folder
        self.blocks: list[Block | Table] = []
        self.title: list[Stretch] = []
        self.language = ""
        self.missing_pictures: list[tuple[str, Span]] = []
        self.positioned: list[tuple[int, dict[str, float], list[Stretch]]] = []
        self._page = 0
        self._open = [_Element("", self.blocks)]
        self._stretches: list[Stretch] = []
        self._label = ""
        self._anchors: list[str] = []

    def place(self) -> Span:
        line, column = self.getpos()
        return Span(str(self._path), line, column + 1)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag in _BLOCKS:
            self._end({"p", *_HEADINGS} if tag in _HEADINGS else {"p"}, _BLOCKS)
            self._flush()
        if tag in _ENDS:
            self._end(*_ENDS[tag])
        self._anchors += filter(None, (given.get("id"), given.get("name") if tag == "a" else ""))
        if tag == "br":
            self._stretches.append(Stretch("\n", self.place()))
        elif tag == "img" and self._open[-1].printed:
            self._picture(given.get("src", ""), given.get("alt", ""))
        elif tag == "html" and re.fullmatch(r"[a-z]{2}(?:-\w{2,4})?", given.get("lang", "")):
            self.language = given["lang"]
        if tag not in _VOID and len(self._open) < _DEEPEST:
            self._open.append(self._element(tag, given))

    def _element(self, tag: str, given: dict[str, str]) -> _Element:
        element = _Element(**{**vars(self._open[-1]), "tag": tag})
        style = given.get("style", "")
        element.marks |= {_MARKS[tag]} if tag in _MARKS else set()
        element.marks |= {"**"} if re.search(r"font-weight: *(?:bold|[6-9]00)", style) else set()
        element.level = _HEADINGS.get(tag, element.level)
        element.quoted |= tag == "blockquote"
        element.preformatted |= tag == "pre"
        element.printed &= tag not in _UNPRINTED
        if tag == "a":
            element.link = given.get("href", "").strip()
        elif tag in ("ol", "ul"):
            element.depth = min(element.depth + 1, 10)
            element.counter = [_number(given.get("start"), 1) - 1] if tag == "ol" else []
            named = re.search(r"(lower|upper)-(alpha|latin|roman)", style)
            letter = named and {"roman": "i"}.get(named[2], "a")
            element.style = (
                (letter.upper() if "upper" in style else letter) if letter else given.get("type", "1")
            )
        elif tag == "li":
            element.depth, self._label = max(1, element.depth), BULLET
            if element.counter:
                element.counter[0] = _number(given.get("value"), element.counter[0] + 1)
                self._label = counter_text(element.counter[0], element.style) + "."
        elif tag == "table" and sum(each.tag == "table" for each in self._open) < limits.NESTING:
            element.table, element.depth = Table([]), 0
            element.blocks.append(element.table)
        elif tag == "tr" and element.table:
            element.table.rows.append([])
        elif tag in ("td", "th") and element.table:
            rows, element.blocks = element.table.rows, []
            rows += [] if rows else [[]]
            rows[-1] += [element.blocks, *([] for _ in range(min(_number(given.get("colspan"), 1), 40) - 1))]
        self._page += tag == "div"
        sizes = {
            name: float(size) for name, size in re.findall(r"(top|left|font-size): *(\d{1,5}\.?\d*)", style)
        }
        if tag == "p" and "top" in sizes and "left" in sizes:
            self.positioned.append((self._page, sizes, self._stretches))
        return element

    def handle_endtag(self, tag: str) -> None:
        stops = set() if tag == "table" else {"table"} if tag in _BLOCKS else _BLOCKS
        self._end(set(_HEADINGS) if tag in _HEADINGS else {tag}, stops)

    def _end(self, tags: set[str], stops: Set[str]) -> None:
        for place in range(len(self._open) - 1, 0, -1):
            if self._open[place].tag in tags:
                if self._open[place].tag in _BLOCKS:
                    self._flush()
                del self._open[place:]
                return
            if self._open[place].tag in stops:
                return

    def handle_data(self, data: str) -> None:
        element, span = self._open[-1], self.place()
        if element.tag == "title" and not self.blocks:
            self.title.append(Stretch(re.sub(r"\s", " ", data), span))
        if not element.printed:
            return
        if len(self._stretches) > _MOST_STRETCHES:
            message = f"This paragraph has more pieces than the limit of {_MOST_STRETCHES:,}."
            raise failure(codes.OVER_LIMIT, message, self._stretches[0].span, "Split it.")
        marks = "".join(mark for mark in ("~~", "**", "*") if mark in element.marks)
        for offset, line in enumerate(data.split("\n")):
            start = Span(span.file, span.line + offset, 1 if offset else span.column)
            if offset and element.preformatted:
                self._stretches.append(Stretch("\n", start))
            for word in re.finditer(r"\S+(?: \S+)*|\s+|^$" if offset else r"\S+(?: \S+)*|\s+", line):
                text, at = word[0].strip(" \t\r\f") or " ", start._replace(column=start.column + word.start())
                follows_space = not self._stretches or self._stretches[-1].text.isspace()
                if offset and not word.start() and not text.isspace() and not follows_space:
                    self._stretches.append(Stretch(" ", at, marks, element.link))
                if not (text.isspace() and follows_space):
                    self._stretches.append(Stretch(text.replace("\xad", ""), at, marks, element.link))

    def handle_entityref(self, name: str) -> None:
        text = unescape(f"&{name};")
        self.handle_data(f"&{name}" if text.endswith(";") and len(text) > 1 else text.replace("\n", " "))

    def handle_charref(self, name: str) -> None:
        self.handle_data(unescape(f"&#{name[:12]};").replace("\n", " "))

    def _picture(self, address: str, description: str) -> None:
        if name := self._picture_name(address):
            self._stretches.append(picture(name, description, self.place()))
        else:
            self.missing_pictures.append((address, self.place()))
            self._stretches.append(Stretch(re.sub(r"\s", " ", description), self.place()))

    def _picture_name(self, address: str) -> str | None:
        """The name in the game of a picture that is inside the page, or is a file in the game's folder."""
        name = unquote(re.split(r"[?#]", address)[0])
        with suppress(CardgenError, ValueError):
            if name.lower().endswith(PICTURE_SUFFIXES) and not re.match(r"[\\/]|\w+:", name):
                name = (self._path.parent / name).relative_to(self._folder).as_posix()
                files.resolve_in_folder(self._folder, name, None)
                return name
        return stored_picture(address)

    def _flush(self) -> None:
        """Ends the paragraph that is being read. A label or an anchor waits for the next one with text."""
        if any(stretch.text.strip() for stretch in self._stretches):
            at = self._open[-1]
            at.blocks.append(
                Block(self._stretches, at.level, self._label, at.depth, tuple(self._anchors), at.quoted)
            )
            self._label, self._anchors = "", []
        self._stretches = []
        if len(self.blocks) * 2 > limits.BOOK_LINES:
            raise too_many_lines(str(self._path))

    def close(self) -> None:
        super().close()
        self._flush()

    def pages(self) -> list[list[Segment]]:
        """The lines of a page that was made from a PDF, and places each by its `top` and `left`."""
        pages: dict[int, list[Segment]] = {}
        for page, sizes, stretches in self.positioned:
            text, size = "".join(stretch.text for stretch in stretches), sizes.get("font-size", 12)
            bold = next((n for n, one in enumerate(stretches) if "**" not in one.marks), len(stretches))
            if text.strip():
                left, length = sizes["left"], len("".join(one.text for one in stretches[:bold]).rstrip())
                right = left + len(text.rstrip()) * size * 0.4
                segment = Segment(text.rstrip(), left, right, sizes["top"], size, length, stretches[0].span)
                pages.setdefault(page, []).append(segment)
        return list(pages.values())


def _number(text: str | None, otherwise: int) -> int:
    return int(text) if text and re.fullmatch(r"[0-9]{1,4}", text) else otherwise
