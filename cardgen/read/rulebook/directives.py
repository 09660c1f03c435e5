"""Takes out of a Markdown book what was meant for another typesetter, such as `\\newpage` or its own tags."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate

from cardgen import codes
from cardgen.diagnostics import Hint, Report, counted
from cardgen.markup.raw_html import is_known
from cardgen.read.rulebook.source import Line, masked

_MOST_NAMED = 10
_NAME = r"[A-Za-z][\w-]{0,40}+"
_DIRECTIVE = re.compile(
    r"(?P<code>`[^`\n]{1,500}+`|\\[\\<])"
    r"|^ {0,3}(?:\\(?:newpage|pagebreak|clearpage|cleardoublepage|columnbreak|page|column|tableofcontents"
    r"|maketitle|(?:big|med|small)skip|vfill|vspace\*?\{[^{}\n]{1,30}\})"
    r"|(?i:\[\[_?toc_?\]\]|\[toc\]|\{:toc\})) *+$"
    r"|^ {0,3}<style\b[^<>]{0,200}+>[^<]{0,50000}+</style>"
    # A picture on the web is not fetched, and without a description it has nothing to print.
    r"""|<img (?![^<>]{0,2000}\balt=["']?[^\s"'])[^<>]{0,200}?\bsrc=["']?https?://[^<>]{1,2000}+>"""
    rf"""|<(?P<slash>/?)(?P<name>{_NAME})(?: +(?:class|id|style)=(?:"[^"<>\n]*+"|'[^'<>\n]*+'))*+>""",
    re.MULTILINE,
)
_LEAD = re.compile(rf" *+(?:[-*+>] ++|#{{1,6}} ++)?(?:<{_NAME}>)*+")
_LABELS_LINE = re.compile(rf"(?:<{_NAME}>)*+(?P<next> *$|.)")


def without_directives(lines: list[Line], report: Report) -> list[Line]:
    """Returns the lines without them. One note names each kind, with its first place."""
    bare = masked("\n".join(line.text for line in lines), True).split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in bare)]
    cuts: dict[int, list[tuple[int, int, str]]] = defaultdict(list)
    kinds: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for found in _directives("\n".join(bare)):
        first, last = (bisect(starts, offset) - 1 for offset in found.span())
        for at in range(first, last + 1):
            cuts[at].append(
                (max(0, found.start() - starts[at]), min(len(bare[at]), found.end() - starts[at]), "")
            )
        if not found["slash"]:
            kinds[re.split(r"(?<=>)", found[0].strip())[0]].append((first, found.start() - starts[first]))
    if kinds:
        named, *others = (
            Hint(
                f"`{typed}` is left out ({counted(len(places), 'time')}).",
                lines[at].place(column, len(typed)),
            )
            for typed, places in list(kinds.items())[:_MOST_NAMED]
            for at, column in places[:1]
        )
        more = f"So are {len(kinds) - _MOST_NAMED:,} more." if len(kinds) > _MOST_NAMED else None
        way_out = "These are taken for another program's marks. To print one, put it between backticks."
        report.note(codes.LEFT_OUT, named.message, named.span, *others, more, way_out)
    return [line.replaced(cuts[at]) if at in cuts else line for at, line in enumerate(lines)]


def _directives(text: str) -> Iterator[re.Match[str]]:
    """An unknown tag is one if the book closes it, or if it labels a line. `Roll <d6>` is text."""
    closed = set(re.findall(rf"</({_NAME})>", text)) - {"script", "style"}
    for found in _DIRECTIVE.finditer(text):
        if not (name := found["name"]):
            yield from [found] * (not found["code"])
        elif not is_known(name) and (name in closed or _labels_line(found)):
            yield found


def _labels_line(tag: re.Match[str]) -> bool:
    """Whether a tag opens a heading, touches a line's first capital, or is a line like `<page-break>`."""
    before = tag.string[max(0, tag.start() - 200) : tag.start()].rpartition("\n")[2]
    after = _LABELS_LINE.match(tag.string[tag.end() : tag.end() + 200].partition("\n")[0])
    assert after
    if not _LEAD.fullmatch(before) or tag["name"] in ("script", "style"):
        return False
    if not after["next"].strip() and after.end() == len(after.string):
        return not before.strip() and "-" in tag["name"]
    return "#" in before or after["next"].isupper() or after["next"] == "["
