"""One game in the preview: what its files say now, and its last good render.

Only the render loop works here. Others read the attributes, which are replaced and never changed.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cardgen import codes, files, interrupts
from cardgen.checks.game import check_game
from cardgen.checks.suppressions import SuppressingReport
from cardgen.diagnostics import CardgenError, Diagnostic, Report
from cardgen.edit.history import is_unchanged
from cardgen.internal_errors import internal_error
from cardgen.model.edition import ComposedCard
from cardgen.model.game import Game, GameDefinition
from cardgen.model.tree import Text
from cardgen.pipeline.documents import render_faces
from cardgen.pipeline.engine_results import engine_results_of
from cardgen.pipeline.load import LoadedGame, check_paper, load_game
from cardgen.pipeline.request import Request
from cardgen.pipeline.selection import cards_to_print, with_figures
from cardgen.preview.cancellation import CancellableReport, Checkpoint
from cardgen.preview.deck import PreviewDeck
from cardgen.preview.diagnostics_view import DiagnosticViews, diagnostic_views, has_errors
from cardgen.preview.documents import DocumentStore, GoodRender, RenderedDocument
from cardgen.preview.watcher import WatchSet, watch_set_of
from cardgen.read.game import read_game
from cardgen.render.booklet.text_checks import check_rule_text
from cardgen.translation.catalogue import languages_of

_STAGES = ("reading", "faces", "checks")


class Draft(NamedTuple):
    """An unsaved edit: the files as they were read, and the bytes to show in their place."""

    label: str
    before: Mapping[Path, bytes]
    contents: Mapping[Path, bytes]


class Session:
    """The state of one game in the preview.

    `diagnostics` are kept by stage and by document, so that each stands until its own source is redone.
    """

    def __init__(
        self,
        path: Path,
        request: Request,
        scratch: Path,
        notify: Callable[[], None],
        checkpoint: Checkpoint,
    ) -> None:
        self.path, self.request = path, request
        self._workspace, self._notify, self._checkpoint = scratch / "faces", notify, checkpoint
        self.game: Game | None = None
        self.loaded: LoadedGame | None = None
        self._definition: GameDefinition | None = None  # the newest, which may have errors
        self.good: GoodRender | None = None
        self.deck = PreviewDeck()
        self.documents = DocumentStore(scratch / "documents")
        self.diagnostics: Mapping[str, DiagnosticViews] = {}
        self.progress: tuple[int, int] | None = None
        self.in_view: frozenset[str] = frozenset()
        self.languages: Sequence[str] = ()  # those that the game is translated into
        self.draft: Draft | None = None
        self.layout = ""  # a layout that is on trial for every card
        self._used: set[Path] = set()

    @property
    def failed(self) -> bool:
        """Whether a build would fail, as far as is known."""
        return any(map(has_errors, self.diagnostics.values()))

    @property
    def failed_to_read(self) -> bool:
        return has_errors(self.diagnostics.get("reading", ()))

    def refresh(self, follow: Callable[[WatchSet], None]) -> None:
        """Reads the game, lays out its faces, then runs the slower checks. `follow` is told its files."""
        request, report = self.request, CancellableReport(self._checkpoint)

        def follow_files() -> None:
            self._used.update(used.files)
            edition = self.loaded.edition if self.loaded else None
            follow(watch_set_of(self.path, self.game, edition, self._used))

        if (draft := self.draft) and not all(map(is_unchanged, draft.before, draft.before.values())):
            self.draft = draft = None  # it would hide what someone else has saved
        with files.tracking_dependencies() as used, files.overriding(draft.contents if draft else {}):
            try:
                if read := self._read(request, report):
                    self._render(*read, request, report, follow_files)
            finally:
                self.progress = None
                follow_files()
        for name, diagnostics in self.diagnostics.items():
            if name not in _STAGES and has_errors(diagnostics):
                self.document(name)  # to see whether it is mended
        self._discard_old_faces()

    def document(self, name: str) -> RenderedDocument | None:
        """Returns the PDF of this name. If it cannot be made now, returns the last that could."""
        good = self.good
        if good and name in good.names and not self.documents.tried(name, good):
            report = SuppressingReport()
            report.load_suppressions(good.loaded.edition.game.files)
            with self._stage(name, report):
                self.documents.make(name, good, self.request.run, report)
        return self.documents.made.get(name)

    def _read(
        self, request: Request, report: SuppressingReport
    ) -> tuple[LoadedGame, list[ComposedCard]] | None:
        """Returns the game and its cards to render. With errors, None, unless no good render exists yet."""
        read = None
        with self._stage("reading", report):
            loaded = load_game(self.path, request.load, report, thorough=False)
            self.game = loaded.edition.game
            self.languages = languages_of(self.game)
            self._definition = loaded.edition.definition
            if self.layout:
                tried = tuple(replace(card, template=Text(self.layout)) for card in loaded.edition.cards)
                loaded = replace(loaded, edition=replace(loaded.edition, cards=tried))
            check_paper(loaded, report)
            read = loaded, cards_to_print(loaded.edition, request.cards, report)
        if not read:
            with suppress(CardgenError):  # after an illegal mix, the variants must be there to untick
                self.game = read_game(self.path, Report(), request.load.table, request.load.chapters)
        if report.failed():
            self.diagnostics = {"reading": self.diagnostics["reading"]}
            self._notify()
        return None if report.failed() and self.good else read

    def _render(
        self,
        loaded: LoadedGame,
        cards: Sequence[ComposedCard],
        request: Request,
        report: Report,
        follow_files: Callable[[], None],
    ) -> None:
        self.loaded = loaded
        follow_files()
        with self._stage("faces", report):
            report.extend(self._draw(loaded, cards, request))
        self.progress = None
        with self._stage("checks", report):
            check_game(loaded.editions, request.load.variants)
            check_rule_text(loaded.edition, loaded.options.draft, report)
            engine_results = engine_results_of(loaded, report)
            if not report.failed():
                self.good = GoodRender.of(
                    loaded, engine_results, self.deck.printed(), {card.id for card in cards}
                )
                self.diagnostics = {
                    source: diagnostics
                    for source, diagnostics in self.diagnostics.items()
                    if source in _STAGES or (source in self.good.names and has_errors(diagnostics))
                }

    def _draw(self, loaded: LoadedGame, cards: Sequence[ComposedCard], request: Request) -> Report:
        """Lays out the deck in parts, showing each as soon as it is done."""
        needed = with_figures(loaded.edition, cards)
        deck = self.deck.with_cards(needed, {card.id for card in cards})
        if not self.deck.entries or not needed:
            self.deck = deck
        found, done, parts = Report(), 0, 0
        part: Sequence[ComposedCard] = ()

        def advance(faces: int, of: int) -> None:
            self._checkpoint()
            self.progress = done + len(part) * faces // max(of, 1), len(needed)
            self._notify()

        watched = replace(request.run, progress=advance)
        for part in deck.parts(lambda: self.in_view):
            self.deck = deck = deck.with_faces(
                part, render_faces(loaded, part, watched, self._workspace, found)
            )
            done, parts = done + len(part), parts + 1
            if found.failed() and not has_errors(self.diagnostics.get("faces", ())):
                self._post("faces", found)
            self._notify()
        if found.count() and parts > 1:  # a diagnostic that many cards share is told once, as in a build
            found, part = Report(), ()
            render_faces(loaded, needed, watched, self._workspace, found)
        return found

    @contextmanager
    def _stage(self, name: str, report: Report) -> Iterator[None]:
        """Posts what the block adds to the report. No exception ends the preview."""
        earlier = set(report)
        try:
            yield
        except CardgenError as error:
            report.extend(error.diagnostics)
        except OSError as error:
            message = f"The preview cannot use `{error.filename or self._workspace}`: {error.strerror}."
            report.error(codes.CANNOT_WRITE, message, None, "If the disk is full, make room and save again.")
        except Exception as error:
            report.add(internal_error(error))
        interrupts.checkpoint()  # after Ctrl-C, an error may only mean that a worker was stopped
        self._post(name, (found for found in report if found not in earlier))

    def _post(self, source: str, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = {
            **self.diagnostics,
            source: diagnostic_views(diagnostics, self.path, self._definition),
        }
        self._notify()

    def _discard_old_faces(self) -> None:
        cards = (*self.deck.printed(), *(self.good.faces if self.good else ()))
        kept = {face.file for card in cards for face in (card.front, card.back) if face}
        for file in set(self._workspace.glob("*.pdf")) - kept:
            with suppress(OSError):
                file.unlink()
