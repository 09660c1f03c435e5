"""Writes a book's prose as HTML: references are links, terms are marked for the index, notes are placed."""

import re
from collections.abc import Callable, Iterator, Mapping
from html import escape
from typing import Literal
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from markupsafe import Markup

from cardgen.markup.definitions import Definitions, Footnote
from cardgen.markup.html import run_html, to_html, to_inline_html
from cardgen.markup.rule_html import REFERENCES, Pointer, RuleHtml
from cardgen.markup.spans import Picture
from cardgen.model.edition import Edition
from cardgen.model.prose import KEY_END, Prose, Run
from cardgen.render.booklet import outline, pointers
from cardgen.render.booklet.figure_html import figure_html

# Writes a card as a figure, given its picture, its caption, its pointers and the prose that shows it.
CardFigure = Callable[[Picture, str, list[Pointer], Prose], str]
# Where footnotes go: at the page's foot, after their rule, or nowhere, as on a summary.
Notes = Literal["foot", "rule", "none"]

# Before a rule's number, and where French has a space beside its punctuation.
_UNBROKEN_SPACE = re.compile(
    r'(?<=[^\W\d]) (?=<a class="to-(?:base-)?rule"[^>]*>\d)|(?<=\W«) |(?<=\S) (?=[»:;?!](?:[\s<.,)]|$))'
)
_MOST_NAMES = 3000  # past this many, typed names are not looked for
_LONGEST_AT_THE_FOOT = 700  # characters
_LONGEST_KEPT_WHOLE, _ROWS_KEPT_WHOLE = 600, 8
_CALLOUT_LABELS = {"note": "remark", "info": "remark", "hint": "tip", "danger": "caution", "design": "note"}
_LABELLED_CALLOUTS = ("tip", "important", "warning", "caution", "example", "ruling", "summary")
_CALLOUT_CLASSES = {"example": "example", "ruling": "ruling", "design": "note", "sidebar": "sidebar"}
_ALERTS = ("important", "warning", "caution", "danger")
_POINTER_SPACING = 11.0  # percent of a picture's height


class ProseHtml:
    """Writes the prose of one document, and remembers what it has written.

    Without `targets`, references lead nowhere. `address` turns a picture's or icon's path into its `src`.
    """

    def __init__(
        self, edition: Edition, targets: outline.Targets | None, address: Callable[[str, Prose], str]
    ) -> None:
        self.targets, self.address, self.labels = targets, address, edition.labels
        self.definitions = Definitions.of(outline.book_prose(edition))
        self.card_figure: CardFigure | None = None
        self.notes: Notes = "none"
        self.indexing = False
        self.written: list[Prose] = []
        self.mentioned: set[str] = set()  # the terms that were marked for the index
        self.numbers: dict[Footnote, int] = {}
        self.waiting_notes: list[str] = []
        self._indexed = {term.id for term in edition.terms.values() if outline.is_indexed(term)}
        self._names = {
            name: Run("term", name, term.id)
            for term in edition.terms.values()
            for name in outline.index_names(term)
        }
        self._typed = _finder(self._names)

    def link_card_titles(self, cards: Mapping[str, str]) -> None:
        """From now on, links each of these titles to its card wherever it is typed."""
        self._names = {title: Run("card", title, card) for title, card in cards.items() if _is_name(title)}
        self._typed = _finder(self._names)

    def blocks(self, prose: Prose) -> Markup:
        """Writes part of a rule as paragraphs and other blocks."""
        return self._written(prose, lambda: _BookHtml(prose, self).blocks())

    def inline(self, prose: Prose) -> Markup:
        """Writes part of a rule for a heading or a cell."""
        return self._written(prose, lambda: _BookHtml(prose, self, in_line=True).line())

    def card_text(self, prose: Prose, inline: bool = False) -> Markup:
        """Writes a card's text or field, with only the markup that the card itself has."""
        convert = to_inline_html if inline else to_html
        return self._written(prose, lambda: convert(prose, lambda run: self.run(run, prose)))

    def take_notes(self) -> Markup:
        """Returns the footnotes that have been called since the last time and still need a place."""
        notes, self.waiting_notes = self.waiting_notes, []
        return Markup("".join(notes))

    def _written(self, prose: Prose, write: Callable[[], str]) -> Markup:
        if not prose:
            return Markup()
        self.written.append(prose)
        return Markup(_UNBROKEN_SPACE.sub("&nbsp;", write()))

    def run(self, run: Run, prose: Prose) -> str:
        """Writes one run of `prose`."""
        if run.kind == "icon":
            return f'<img class="icon" src="{self.address(run.target, prose)}" alt="{escape(run.text)}">'
        if run.kind == "text" and run != KEY_END and self.indexing and self._typed:
            return "".join(self._with_names_marked(run.text, self._typed, prose))
        if run.kind not in REFERENCES:
            return run_html(run)
        anchor = self.targets and self.targets.of(run)
        link = f' href="#{anchor}"' if anchor else ""
        indexed = self.indexing and run.kind == "term" and run.target in self._indexed
        mark = self._mark(run.target) if indexed else ""
        text = run_html(run) + (outline.DAGGER if run.kind == "base_rule" else "")
        return f'<a class="to-{run.kind.replace("_", "-")}"{link}{mark}>{text}</a>'

    def _with_names_marked(self, text: str, names: re.Pattern[str], prose: Prose) -> Iterator[str]:
        position = 0
        for match in names.finditer(text):
            yield re.sub(r"(?<=\d) $", "&nbsp;", run_html(Run("text", text[position : match.start()])))
            named = self._names[match[1]]
            if named.kind == "term":
                yield f"<span{self._mark(named.target)}>{run_html(Run('text', match[0]))}</span>"
            else:
                yield self.run(named._replace(text=match[0]), prose)
            position = match.end()
        yield run_html(Run("text", text[position:]))

    def _mark(self, term: str) -> str:
        self.mentioned.add(term)
        return f' data-term="{escape(term)}"'


def _is_name(title: str) -> bool:
    """Whether a card's title can be told from other text. A title such as `7` cannot."""
    return sum(map(str.isalpha, title)) > 2


def _finder(names: Mapping[str, object]) -> re.Pattern[str] | None:
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(rf"(?<!\w)({choices})s?(?!\w)") if 0 < len(names) <= _MOST_NAMES else None


class _BookHtml(RuleHtml):
    """Writes one piece of a book's prose."""

    def __init__(self, prose: Prose, book: ProseHtml, in_line: bool = False, in_note: bool = False) -> None:
        super().__init__(prose, lambda run: book.run(run, prose), book.definitions)
        self._book, self._in_line, self._in_note = book, in_line, in_note

    def link(self, address: str, label: str) -> str:
        if not address.startswith("#"):
            return super().link(address, label)
        anchor = self._book.targets and self._book.targets.of_fragment(unquote(address[1:]))
        return f'<a class="to-rule" href="#{anchor}">{label}</a>' if anchor else label

    def picture(self, picture: Picture) -> str:
        if picture.card or picture.place in ("left", "right"):
            # A paragraph can hold no blocks, so the figure is made of spans.
            return re.sub(r"<(/?)(?:figure|figcaption|div)\b", r"<\1span", self.figure(picture, []))
        style = f' style="width: {picture.width}"' if picture.width else ""
        return self._image(picture, f'class="picture book-inline"{style}')

    def figure(self, picture: Picture, labelled: list[Pointer]) -> str:
        caption = self.inline(picture.caption)
        if picture.card and self._book.card_figure:
            return self._book.card_figure(picture, caption, labelled, self.prose)
        points = [point for each in labelled if (point := pointers.typed_point(each.part))]
        lines = pointers.lines_to(points, _POINTER_SPACING) if len(points) == len(labelled) else []
        shown = "" if picture.card else self._image(picture, 'class="picture"')
        return figure_html(picture, shown, caption, [each.label for each in labelled], lines)

    def _image(self, picture: Picture, attributes: str) -> str:
        source = self._book.address(picture.file, self.prose)
        return f'<img {attributes} src="{source}" alt="{escape(picture.description)}">'

    def callout(self, kind: str, title: str, inside: str) -> str:
        key = kind if kind in _LABELLED_CALLOUTS else _CALLOUT_LABELS.get(kind)
        label = title or escape(self._book.labels[key] if key else "" if kind == "sidebar" else kind)
        classes = [f"book-{_CALLOUT_CLASSES.get(kind, 'callout')}", "book-alert" * (kind in _ALERTS)]
        if len(inside) <= (2 if kind in ("example", "sidebar") else 1) * _LONGEST_KEPT_WHOLE:
            classes += ["book-whole", "book-float" * (kind in ("example", "sidebar"))]
        head = f'<div class="book-label">{label}</div>' if label else ""
        return f'<aside class="{" ".join(filter(None, classes))}">{head}{inside}</aside>'

    def table(self, table: Element, caption: str, inside: str) -> str:
        is_short = sum(1 for _ in table.iter("tr")) <= _ROWS_KEPT_WHOLE and len(inside) < 2500
        classes = "book-table" + " book-whole" * is_short + " book-wide" * (table.get("place") == "wide")
        head = f'<div class="book-caption">{caption}</div>' if caption else ""
        return f'<div class="{classes}">{head}<table>{inside}</table></div>'

    def is_moved(self, label: str, text: Prose) -> bool:
        return self.definitions.is_called(label, text)

    def footnote_call(self, label: str) -> str:
        book, note = self._book, self.definitions.footnote(label, self.prose)
        if not note or book.notes == "none":
            return "" if note else escape(f"[^{label}]")
        is_new = note not in book.numbers
        number = book.numbers.setdefault(note, len(book.numbers) + 1)
        call = f'<sup class="book-call"><a href="#footnote-{number}">{number}</a></sup>'
        if not is_new:
            return call
        book.written.append(note.text)
        text, mark = (
            _BookHtml(note.text, book, in_note=True).blocks(),
            f'<sup id="footnote-{number}">{number}</sup>',
        )
        is_plain = text.startswith("<p>") and text.count("</p>") == 1 and text.endswith("</p>")
        has_foot = book.notes == "foot" and not (self._in_line or self._in_note)
        if has_foot and is_plain and len(text) <= _LONGEST_AT_THE_FOOT:
            return f'{call}<span class="book-footnote">{mark} {text[3:-4]}</span>'
        text = f"<p>{mark} {text[3:]}" if text.startswith("<p>") else f"<p>{mark}</p>{text}"
        book.waiting_notes.append(f'<div class="book-endnote">{text}</div>')
        return call
