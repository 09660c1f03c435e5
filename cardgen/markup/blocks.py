"""Finds the blocks of rule text: paragraphs, lists, tables, figures, call-outs, footnotes and the rest.

Python-Markdown parts blocks only at blank lines, and reads `#1 priority` as a heading. So the
blocks are found here, line by line, and each is then handed to the processor for its kind.

Beside HTML's block elements, the tree has these:

- `figure`: its text is one picture, and it holds a `pointer` with a `part` for each labelled pointer;
- `callout`: it has a `kind`, and its text is its title;
- `footnote`: it has a `label`, and its source as `typed`;
- `link`: a link's definition, with `label`, `address` and `title`.

A table's text is its caption, and its `place` is `wide` if it asks to span the columns.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown import blockprocessors as stock
from markdown.blockparser import BlockParser
from markdown.extensions.tables import TableProcessor

from cardgen.markup import raw_html
from cardgen.markup.spans import FOOTNOTE_LABEL

_ITEM = re.compile(r"( *)(?:[-*•]|\+(?! +\d)|(\d{1,9})[.)]) +(?=\S)")
_FOOTNOTE = re.compile(rf" {{0,3}}{FOOTNOTE_LABEL}: *")
_LINK = re.compile(
    r" {0,3}\[(?P<label>[^\[\]]{1,200}+)\]: *<?(?P<address>#[^\s<>]*+|(?=\S*(?:/|\.[A-Za-z]{2}))[^\s<>]++)>?"
    r"""(?: +["'(](?P<title>.{0,500})["')])? *$"""
)
_CALLOUT = re.compile(
    r" {0,3}(?:> *\[!(?P<kind>\w{1,30})\][-+]?|(?:!!! +|:{3,}+ *\{?\.?)(?P<named>\w{1,30})\}?) *(?P<title>.*)"
)
_POINTER = re.compile(r' *[-*] +@(?P<part>[\d.]+%, ?[\d.]+%|"[^"]+"|[^\s:]+):? +(?=\S)')
_CAPTION = re.compile(r" {0,3}(?:Table: +(?P<caption>[^{}]+?))? *(?:\{:? *\.(?P<place>wide) *\})? *$")
_PICTURE = r"!\[[^\[\]]{0,500}+\](?:\((?:[^()]|\([^()]*+\)){1,2500}+\)|\[[^\[\]]{0,200}+\])(?:\{[^{}]*+\})?"
_OPENERS = {
    "fence": re.compile(r" {0,3}(`{3,}+(?!.*`)|~{3,}+(?!.*~))"),
    "indented": re.compile(r" {4}"),
    "heading": re.compile(r" {0,3}#{1,6} +(?=[^\s#]).{1,500}$"),
    "line": re.compile(r" {0,3}(?:(?:- *+){3,}+|(?:\* *+){3,}+|___)$"),
    "admonition": re.compile(r" {0,3}!!! +\w"),
    "container": re.compile(r" {0,3}:{3,}+ *(?:\{\.\w{1,30}\} *$|\w{1,30}(?!\w)|$)"),
    "footnote": _FOOTNOTE,
    "link": _LINK,
    "comment": re.compile(r" {0,3}<!--(?!.*-->)"),
    "html table": re.compile(r" {0,3}<table\b[^<>]*>", re.IGNORECASE),
    "figure": re.compile(rf" {{0,3}}(?:{_PICTURE}|\[{_PICTURE}\]\([^()]*+\)|<img [^<>]*+>) *$"),
    "quote": re.compile(r" {0,3}>(?! ?\d+(?![\d.)])|=)"),  # `> 5 votes` is a comparison
    "list": _ITEM,
}
_UNDERLINE = re.compile(r"(?:={3,}+|-{3,}+) *$")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[-|: ]++$")
_LAST_BAR = r"(?<!\\)\|$"
_LONGEST_ROW, _LONGEST_TITLE, _MOST_ENCLOSED = 5000, 60, 2000
_DEEPEST = 10


def structure_of(text: str) -> Element:
    """Parses rule text into a tree of blocks, whose own texts are still unread."""
    root = Element("div")
    _Parser().parseChunk(root, text.replace("\r\n", "\n").replace("\r", "\n").expandtabs(4))
    return root


@cache
def _settings() -> Markdown:
    return Markdown()


class _Parser(BlockParser):
    """Python-Markdown's block parser, with a builder for each kind of block that is found here."""

    def __init__(self) -> None:
        super().__init__(_settings())
        self.depth = 0
        self.blockprocessors.register(stock.ParagraphProcessor(self), "paragraph", 0)
        self.builders: dict[str, Callable[[Element, list[str]], None]] = {
            "paragraph": self._paragraph,
            "underlined": self._by(stock.SetextHeaderProcessor),
            "quote": self._quote,
            "admonition": lambda parent, lines: self._callout(parent, lines[0], _dedented(lines[1:])),
            "container": self._container,
            "footnote": self._footnote,
            "link": _link,
            "comment": self._comment,
            "html table": self._html_table,
            "figure": _figure,
            "heading": self._heading,
            "table": self._table,
            "list": self._list,
            "fence": _fenced,
            "indented": lambda parent, lines: _code(parent, [line[4:] for line in lines]),
            "line": lambda parent, _: parent.append(Element("hr")),
        }

    def parseChunk(self, parent: Element, text: str) -> None:
        self.depth += 1
        lines = text.split("\n")
        for kind, block in _blocks(lines) if self.depth <= _DEEPEST else [("paragraph", lines)]:
            self.builders[kind](parent, block)
        self.depth -= 1

    def _by(self, processor: type[stock.BlockProcessor]) -> Callable[[Element, list[str]], None]:
        def build(parent: Element, lines: list[str]) -> None:
            processor(self).run(parent, ["\n".join(lines)])

        return build

    def _paragraph(self, parent: Element, lines: list[str]) -> None:
        after_table = len(parent) and parent[-1].tag == "table" and not parent[-1].text
        if after_table and len(lines) == 1 and len(lines[0]) < 500 and (about := _CAPTION.match(lines[0])):
            parent[-1].text = about["caption"]
            parent[-1].attrib.update({"place": "wide"} if about["place"] else {})
            return
        self.parseBlocks(parent, ["\n".join(line.lstrip(" ") for line in lines)])

    def _quote(self, parent: Element, lines: list[str]) -> None:
        if _CALLOUT.match(lines[0]):
            self._callout(parent, lines[0], [re.sub(r"^ {0,3}> ?", "", line) for line in lines[1:]])
        else:
            self._by(stock.BlockQuoteProcessor)(parent, lines)

    def _container(self, parent: Element, lines: list[str]) -> None:
        """Reads `::: tip` as a call-out. A lone `:::` closes one that began before a heading."""
        if _CALLOUT.match(lines[0]):
            opener = re.sub(r"(?<=\w)\[([^\[\]]*)\] *$", r" \1", lines[0])  # `:::tip[Title]`
            self._callout(parent, opener, lines[1:])

    def _callout(self, parent: Element, opener: str, lines: list[str]) -> None:
        """Words after the opener are its title if they are few and more text follows; else they are text."""
        about = _CALLOUT.match(opener)
        assert about
        callout = SubElement(parent, "callout", {"kind": (about["kind"] or about["named"]).lower()})
        title = about["title"].strip()
        if any(map(str.strip, lines)) and len(title) <= _LONGEST_TITLE and not title.endswith((".", ",")):
            callout.text = title.strip('"')
        else:
            lines = [title, *lines]
        self.parseChunk(callout, "\n".join(lines))

    def _footnote(self, parent: Element, lines: list[str]) -> None:
        opener = _FOOTNOTE.match(lines[0])
        assert opener
        typed = "\n".join([lines[0][opener.end() :], *_dedented(lines[1:])]).strip()
        self.parseChunk(SubElement(parent, "footnote", {"label": opener["note"], "typed": typed}), typed)

    def _comment(self, parent: Element, lines: list[str]) -> None:
        """Drops a comment of several lines. One that is never closed is text."""
        if "-->" in lines[-1]:
            self.parseChunk(parent, lines[-1].partition("-->")[2])
        else:
            self._paragraph(parent, lines)

    def _html_table(self, parent: Element, lines: list[str]) -> None:
        parent.append(raw_html.read_table("\n".join(lines)))

    def _heading(self, parent: Element, lines: list[str]) -> None:
        # Closing hashes of our own keep those of `C#` from being taken for them.
        self._by(stock.HashHeaderProcessor)(
            parent, [re.sub(r" #+$| \{[#:][^{}]*\}$", "", lines[0].strip()) + " #"]
        )

    def _table(self, parent: Element, lines: list[str]) -> None:
        processor, text = (
            TableProcessor(self, {"use_align_attribute": True}),
            "\n".join(map(_bordered, lines)),
        )
        widest = max(line.count("|") for line in lines) + 1
        if widest * len(lines) > 4 * len(text) or not processor.test(parent, text):
            self._paragraph(parent, [line + "  " for line in lines])
            return
        # The processor drops cells past the head's last, so give it spare columns, then trim them.
        declared = len(processor.separator)
        processor.separator = [*processor.separator, *[""] * (widest - declared)]  # type: ignore[assignment]
        processor.run(parent, [text])
        rows = list(parent[-1].iter("tr"))
        used = max([declared, *(place for row in rows for place, cell in enumerate(row, 1) if cell.text)])
        for row in rows:
            del row[used:]

    def _list(self, parent: Element, lines: list[str]) -> None:
        items = list(_items(lines))
        if len(lines) == 1 and self.depth == 1 and re.match(r" *- +\d", lines[0]):
            self._paragraph(parent, lines)  # a lone `- 2 VP` is a loss, not a list
            return
        numbers = [int(number) for number, _ in items if number]
        if len(set(numbers)) == 1:
            numbers = list(range(numbers[0], numbers[0] + len(items)))
        element = SubElement(parent, "ol" if numbers else "ul")
        counts_from_one = all(after == before + 1 for before, after in pairwise([0, *numbers]))
        for place, (_, body) in enumerate(items):
            item = SubElement(element, "li", {} if counts_from_one else {"value": str(numbers[place])})
            self.parseChunk(item, "\n".join(body))


def _link(parent: Element, lines: list[str]) -> None:
    definition = _LINK.match(lines[0])
    assert definition
    SubElement(parent, "link", definition.groupdict(""))


def _figure(parent: Element, lines: list[str]) -> None:
    figure = SubElement(parent, "figure")
    figure.text = lines[0].strip()
    for line in filter(str.strip, lines[1:]):
        if pointer := _POINTER.match(line):
            SubElement(figure, "pointer", {"part": pointer["part"]}).text = line[pointer.end() :]
        else:
            figure[-1].text = f"{figure[-1].text}\n{line.strip()}"


def _dedented(lines: list[str]) -> list[str]:
    depth = min((_indent(line) for line in lines if line.strip() and _indent(line)), default=0)
    return [line[min(depth, _indent(line)) :] for line in lines]


def _bordered(row: str) -> str:
    """Gives a row both outer bars, as the processor wants them on every row or on none."""
    row = row.strip()
    return f"{'' if row.startswith('|') else '|'}{row}{'' if re.search(_LAST_BAR, row) else ' |'}"


def _fenced(parent: Element, lines: list[str]) -> None:
    closed = len(lines) > 1 and _closes(lines[-1], lines[0])
    label = lines[0].strip().lstrip("`~").strip()
    kept = [label] if " " in label or len(lines) == 1 else []  # one word names the code's language
    _code(parent, kept + lines[1 : -1 if closed else None])


def _code(parent: Element, lines: list[str]) -> None:
    SubElement(parent, "pre").text = "\n".join(lines).strip("\n")


def _closes(line: str, opener: str) -> bool:
    fence, first = line.strip(), opener.lstrip()
    return len(fence) >= 3 and not fence.strip(first[0]) and first[len(fence) : len(fence) + 1] != first[0]


def _blocks(lines: list[str]) -> Iterator[tuple[str, list[str]]]:
    start = 0
    while start < len(lines):
        if not lines[start].strip():
            start += 1
            continue
        kind = _kind(lines, start)
        if kind == "paragraph" and start + 1 < len(lines) and _UNDERLINE.match(lines[start + 1]):
            kind, end = "underlined", start + 2
        else:
            end = _end(kind, lines, start)
        yield kind, lines[start:end]
        start = end


def _kind(lines: list[str], at: int) -> str:
    line, following = lines[at], lines[at + 1] if at + 1 < len(lines) else ""
    if kind := next((kind for kind, opener in _OPENERS.items() if opener.match(line)), None):
        return kind
    short = max(len(line), len(following)) < _LONGEST_ROW
    return "table" if short and "|" in line and _TABLE_RULE.match(following) else "paragraph"


def _interrupts(lines: list[str], at: int) -> bool:
    """Whether a line ends the paragraph above it. A wrapped line that begins `68. ` does not."""
    if not lines[at].strip():
        return True
    if (item := _ITEM.match(lines[at])) and not _OPENERS["line"].match(lines[at]):
        return item[2] in (None, "1") or lines[at - 1].rstrip().endswith((":", "."))
    return _kind(lines, at) not in ("paragraph", "indented")


def _end(kind: str, lines: list[str], start: int) -> int:
    if kind in ("heading", "line", "link"):
        return start + 1
    if kind in ("comment", "html table"):
        closer, onward = "-->" if kind == "comment" else "</table>", lines[start : start + _MOST_ENCLOSED]
        return start + next((at for at, line in enumerate(onward, 1) if closer in line.lower()), 1)
    if kind == "container":
        return _end_of_container(lines, start)
    if kind == "figure":
        return _end_of_pointers(lines, start)
    if kind == "list":
        return _end_of_list(lines, start)
    ends: Callable[[int], object] = {
        "fence": lambda at: at > start + 1 and _closes(lines[at - 1], lines[start]),
        "indented": lambda at: lines[at][:4].strip(),
        "table": lambda at: "|" not in lines[at] or len(lines[at]) >= _LONGEST_ROW,
        "quote": lambda at: not lines[at].lstrip().startswith(">") and _interrupts(lines, at),
        "paragraph": lambda at: _interrupts(lines, at),
        "admonition": lambda at: lines[at][:2].strip(),
        "footnote": lambda at: (
            lines[at][:2].strip() and (not lines[at - 1].strip() or _interrupts(lines, at))
        ),
    }[kind]
    return next((at for at in range(start + 1, len(lines)) if ends(at)), len(lines))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _end_of_container(lines: list[str], start: int) -> int:
    depth = 0
    for at in range(start, len(lines)):
        if _OPENERS["container"].match(lines[at]):
            depth += 1 if _CALLOUT.match(lines[at]) else -1
        if depth <= 0:
            return at + 1
    return len(lines)


def _end_of_pointers(lines: list[str], start: int) -> int:
    end = start + 1
    for at in range(start + 1, len(lines)):
        is_wrapped = end == at > start + 1 and lines[at].startswith(" ") and lines[at].strip()
        if _POINTER.match(lines[at]) or is_wrapped:
            end = at + 1
        elif lines[at].strip():
            break
    return end


def _end_of_list(lines: list[str], start: int) -> int:
    first = _ITEM.match(lines[start])
    assert first
    end = start + 1
    for at in range(start + 1, len(lines)):
        if not lines[at].strip():
            continue
        if _indent(lines[at]) < len(first[1]) + 2:
            if item := _ITEM.match(lines[at]):
                if bool(item[2]) != bool(first[2]) or _OPENERS["line"].match(lines[at]):
                    break
            elif at > end or _interrupts(lines, at):
                break
        end = at + 1
    return end


def _items(lines: list[str]) -> Iterator[tuple[str | None, list[str]]]:
    """Each item's number, and its lines without their indentation. Two spaces are enough to nest."""
    outer = _indent(lines[0]) + 2
    starts = [
        (at, item) for at, line in enumerate(lines) if _indent(line) < outer and (item := _ITEM.match(line))
    ]
    for (start, item), end in zip(starts, [*(at for at, _ in starts[1:]), len(lines)], strict=True):
        rest = lines[start + 1 : end]
        depth = min((_indent(line) for line in rest if line.strip() and _indent(line) >= outer), default=0)
        yield item[2], [lines[start][item.end() :], *(line[min(depth, _indent(line)) :] for line in rest)]
