"""Joins laid-out parts into one PDF, with links and bookmarks that lead from any part to any other."""

import io
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

import pikepdf

from cardgen import pdf
from cardgen.render.booklet import figures
from cardgen.render.booklet.jobs import PageFacts, Part


def page_anchor(number: int) -> str:
    """The anchor that leads to the top of a page. Pages count from 1."""
    return f"page-{number}"


def assemble(
    parts: Sequence[Part],
    path: Path,
    drawings: Mapping[str, figures.Drawing],
    overlays: Sequence[Part] = (),
    right_to_left: bool = False,
) -> None:
    """Writes the parts' pages in order.

    `drawings` go into the boxes that have their keys as ids. Page by page, `overlays` lie over the parts.
    """
    facts = [page for part in parts for page in part.pages]
    with ExitStack() as stack:

        def opened(part: Part) -> pikepdf.Pdf:
            return stack.enter_context(pikepdf.open(io.BytesIO(part.pdf)))

        book = opened(parts[0])
        pages = list(book.pages)
        for part in parts[1:]:
            pages += _appended(book, opened(part))
        forms = stack.enter_context(pdf.FaceForms(book))
        for page, about in zip(pages, facts, strict=True):
            if placed := [(drawings[name], box) for name, box in about.anchors.items() if name in drawings]:
                figures.draw(page, forms, placed)
        layers = (layer for part in overlays for layer in opened(part).pages)
        for number, (page, layer) in enumerate(zip(pages, layers, strict=False)):
            _overlay(page, book.copy_foreign(layer.as_form_xobject()), f"/Margins{number}")
        _link(book, pages, facts)
        _bookmark(book, pages, facts)
        if right_to_left:
            book.Root.ViewerPreferences = pikepdf.Dictionary(Direction=pikepdf.Name.R2L)
        pdf.save(book, path)


def _appended(book: pikepdf.Pdf, source: pikepdf.Pdf) -> list[pikepdf.Page]:
    """Copies pages to the book's end. Their links go apart, as their destinations are made anew."""
    pages = []
    for page in source.pages:
        links = page.obj.get("/Annots")
        if links is not None:
            del page.obj.Annots
        book.pages.append(page)
        pages.append(book.pages[-1])
        if links is not None:
            pages[-1].obj.Annots = book.copy_foreign(source.make_indirect(links))
    return pages


def _overlay(page: pikepdf.Page, form: pikepdf.Object, name: str) -> None:
    page.add_resource(form, pikepdf.Name.XObject, pikepdf.Name(name))
    page.contents_add(b"q\n", prepend=True)
    page.contents_add(f"\nQ {name} Do".encode())


def _destination(page: pikepdf.Page, x: float, y: float) -> pikepdf.Array:
    return pikepdf.Array([page.obj, pikepdf.Name.XYZ, round(x, 2), round(y, 2), 0])


def _link(book: pikepdf.Pdf, pages: Sequence[pikepdf.Page], facts: Sequence[PageFacts]) -> None:
    """Names each anchor's place, and takes away the links that lead to none."""
    wanted = {name for about in facts for name in about.link_targets}
    places: dict[str, pikepdf.Array] = {}
    for number, (page, about) in enumerate(zip(pages, facts, strict=True), 1):
        if page_anchor(number) in wanted:
            places[page_anchor(number)] = _destination(page, 0, float(page.mediabox[3]))
        for name, (left, _, _, top) in about.anchors.items():
            if name not in places:
                places[name] = _destination(page, left, top)
    names = [item for name in sorted(places) for item in (pikepdf.String(name), places[name])]
    book.Root.Names = pikepdf.Dictionary(Dests=pikepdf.Dictionary(Names=names))
    for page, about in zip(pages, facts, strict=True):
        if dangling := set(about.link_targets) - places.keys():
            notes: Iterable[pikepdf.Object] = page.obj.get("/Annots", [])
            page.obj.Annots = pikepdf.Array(
                [note for note in notes if str(note.get("/Dest")) not in dangling]
            )


def _bookmark(book: pikepdf.Pdf, pages: Sequence[pikepdf.Page], facts: Sequence[PageFacts]) -> None:
    if "/Outlines" in book.Root:
        del book.Root.Outlines
    if not any(about.bookmarks for about in facts):
        return
    with book.open_outline() as outline:
        open_items: list[tuple[int, list[pikepdf.OutlineItem]]] = [(0, outline.root)]
        for page, about in zip(pages, facts, strict=True):
            for level, label, x, y, closed in about.bookmarks:
                while open_items[-1][0] >= level:
                    open_items.pop()
                item = pikepdf.OutlineItem(label, _destination(page, x, y))
                item.is_closed = closed
                open_items[-1][1].append(item)
                open_items.append((level, item.children))
