"""Notes what a book's links hold that paper does not show: addresses, titles and unused definitions."""

import re
from collections.abc import Iterator, Sequence

from cardgen import codes
from cardgen.diagnostics import Hint, Report
from cardgen.markup.definitions import Definitions
from cardgen.markup.spans import Code, Link, Picture
from cardgen.model.edition import Edition
from cardgen.model.prose import Prose, Run
from cardgen.render.booklet.outline import book_prose
from cardgen.render.booklet.source_spans import span_within

_MOST_NAMED = 10
_INLINE_LINK = r"\]\((?!#[^\s)]*\))|<a\s"  # a bare link to an anchor hides nothing
_WAY_OUT = "To print an address, write it in the text: `<https://example.org>`."


def note_unprinted_links(edition: Edition, report: Report) -> None:
    """Names them all in one note, each with its place."""
    book = list(book_prose(edition))
    if not (found := list(dict.fromkeys(_unprinted(book, Definitions.of(book))))):
        return
    first, *others = (
        Hint(f"{what} is not printed.", span_within(edition, prose, re.escape(typed)))
        for what, typed, prose in found[:_MOST_NAMED]
    )
    more = f"Nor are {len(found) - _MOST_NAMED:,} more." if found[_MOST_NAMED:] else None
    report.note(codes.LEFT_OUT, first.message, first.span, *others, more, _WAY_OUT)


def _unprinted(book: Sequence[Prose], definitions: Definitions) -> Iterator[tuple[str, str, Prose]]:
    """Yields a description of each, the text by which its place is found, and its prose."""
    used = {"#"}  # `[//]: # "..."` is a common way to write a comment
    for prose in book:
        for piece in definitions.pieces_in(prose, r"\[|<a\s" if definitions.links else _INLINE_LINK):
            if isinstance(piece, Link | Picture):
                used.add(piece.typed.strip("<>"))
            if isinstance(piece, Link) and (parts := _hidden_parts(piece)):
                yield f"A link's {parts}", piece.typed, prose
    for label, address, prose in definitions.typed_links:
        if address.strip("<>") not in used:
            yield f"The unused link definition `[{label}]: {address}`", f"[{label}]:", prose


def _hidden_parts(link: Link) -> str:
    runs = (run for piece in link.label for run in (piece.runs if isinstance(piece, Code) else [piece]))
    label = "".join(run.text for run in runs if isinstance(run, Run))
    address = re.sub(r"^(?:https?://(?:www\.)?|mailto:)|/$", "", link.typed)
    title = f"title “{link.title}”" if link.title not in label else ""
    if link.address.startswith("#") or address in label:
        return title
    return f"address `{link.typed}`" + (f", with its {title}," if title else "")
