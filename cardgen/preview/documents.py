"""The PDFs of a render, each made when it is first asked for."""

import itertools
import shutil
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import pikepdf

from cardgen.diagnostics import CardgenError, Report
from cardgen.model.engine_results import EngineResults
from cardgen.model.printed import KINDS, PrintedCard
from cardgen.model.sizes import POINTS_PER_MM, Size
from cardgen.pipeline.box import write_box
from cardgen.pipeline.documents import (
    render_box,
    text_document_names,
    write_booklets,
    write_cards,
    write_credits,
)
from cardgen.pipeline.load import LoadedGame
from cardgen.pipeline.request import RunOptions
from cardgen.pipeline.results import WrittenDocument

_revisions = itertools.count(1)


@dataclass(frozen=True)
class GoodRender:
    """A render that had no errors. `deck` is `faces` without the cards that only the booklet shows."""

    loaded: LoadedGame
    engine_results: EngineResults
    faces: Sequence[PrintedCard]
    deck: Sequence[PrintedCard]
    names: Sequence[str]
    revision: int = field(default_factory=lambda: next(_revisions))

    @classmethod
    def of(
        cls,
        loaded: LoadedGame,
        engine_results: EngineResults,
        faces: Sequence[PrintedCard],
        listed: Collection[str],
    ) -> "GoodRender":
        deck = [card for card in faces if card.id in listed]
        return cls(loaded, engine_results, faces, deck, document_names(loaded, listed))


@dataclass(frozen=True)
class RenderedDocument:
    """A PDF that the preview has made, with its page sizes and the `revision` of its render."""

    document: WrittenDocument
    pages: Sequence[Size]
    revision: int
    anchors: Mapping[str, int]  # the page of each rule and card, from 0


def document_names(loaded: LoadedGame, listed: Collection[str]) -> list[str]:
    """Returns the names of the PDFs that a build of the `listed` cards would write."""
    cards = [card for card in loaded.edition.cards if card.count]
    shown = [card for card in cards if card.id in listed]
    kinds = {card.cutout(loaded.options).kind for card in shown}
    names = [f"{kind}.pdf" for kind in KINDS if kind in kinds]
    if loaded.edition.box and cards and len(shown) == len(cards):
        names.append("box.pdf")
    return [*names, *text_document_names(loaded.edition, loaded.options)]


class DocumentStore:
    """Makes the preview's PDFs in a folder. `made` has the last good one of each name."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._tried: dict[str, int] = {}
        self.made: Mapping[str, RenderedDocument] = {}

    def tried(self, name: str, render: GoodRender) -> bool:
        return self._tried.get(name) == render.revision

    def make(self, name: str, render: GoodRender, run: RunOptions, report: Report) -> None:
        folder = self._folder / str(render.revision)
        folder.mkdir(parents=True, exist_ok=True)
        try:
            written = {each.path.name: each for each in _written(name, render, run, folder, report)}
        except CardgenError as error:
            report.extend(error.diagnostics)
        if report.failed():
            written = {}
        self._tried |= dict.fromkeys([name, *written], render.revision)
        new = {
            key: RenderedDocument(each, _page_sizes(each.path), render.revision, _anchors(each.path))
            for key, each in written.items()
        }
        self.made = {**self.made, **new}
        for old in set(self._folder.iterdir()) - {made.document.path.parent for made in self.made.values()}:
            shutil.rmtree(old, ignore_errors=True)


def _written(
    name: str, render: GoodRender, run: RunOptions, folder: Path, report: Report
) -> Iterator[WrittenDocument]:
    loaded = render.loaded
    if (kind := name.removesuffix(".pdf")) in KINDS:
        own = [card for card in render.deck if card.cutout.kind == kind]
        yield from write_cards(own, loaded.options, loaded.edition.title, folder / "cards.pdf", report)
    elif name == "box.pdf":
        panels = render_box(loaded, render.deck, run, folder / "faces", report)
        yield from write_box(loaded.edition, render.deck, panels, loaded.options, folder / name, report)
    elif name == "credits.pdf":
        yield from write_credits(loaded.edition, loaded.options, folder / name, report)
    else:
        only = ("rules.pdf", "rules-booklet.pdf") if name.startswith("rules") else (name,)
        yield from write_booklets(loaded, render.engine_results, render.faces, run, folder, report, only)


def _page_sizes(path: Path) -> list[Size]:
    with pikepdf.open(path) as pdf:
        boxes = [pikepdf.Rectangle(page.mediabox) for page in pdf.pages]
    return [Size(box.width / POINTS_PER_MM, box.height / POINTS_PER_MM) for box in boxes]


def _anchors(path: Path) -> dict[str, int]:
    with pikepdf.open(path) as pdf:
        places = {page.obj.objgen: place for place, page in enumerate(pdf.pages)}
        tree = pdf.Root.get("/Names", pikepdf.Dictionary()).get("/Dests")
        found = pikepdf.NameTree(tree).items() if tree is not None else ()
        return {str(name): places.get(destination[0].objgen, 0) for name, destination in found}
