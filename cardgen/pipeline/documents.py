"""Lays out the faces of cards, and writes the PDFs: card sheets, booklets and the summary."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from cardgen.diagnostics import Report, counted
from cardgen.interrupts import checkpoint
from cardgen.model.edition import ComposedCard, Edition
from cardgen.model.engine_results import EngineResults
from cardgen.model.options import PrintOptions
from cardgen.model.printed import KINDS, PrintedCard
from cardgen.pipeline.load import LoadedGame
from cardgen.pipeline.request import RunOptions
from cardgen.pipeline.results import WrittenDocument


def render_faces(
    loaded: LoadedGame, cards: Sequence[ComposedCard], run: RunOptions, workspace: Path, report: Report
) -> list[PrintedCard]:
    """Lays out the front and back of each card, as PDF pages in `workspace`."""
    if not cards:
        return []
    from cardgen.render.faces.render import render_cards

    def advance(done: int, total: int) -> None:
        checkpoint()
        if run.progress:
            run.progress(done, total)

    return render_cards(
        loaded.edition,
        cards,
        loaded.options,
        report,
        workspace=workspace,
        cache=run.cache,
        jobs=run.jobs,
        progress=advance,
    )


def write_cards(
    cards: Sequence[PrintedCard], options: PrintOptions, title: str, path: Path, report: Report
) -> Iterator[WrittenDocument]:
    """Writes the rectangular cards on sheets of paper at `path`, and any pieces and boards beside it.

    Beside cards.pdf they are pieces.pdf and boards.pdf, and beside reprint.pdf reprint-pieces.pdf and so on.
    """
    from cardgen.impose.sheets import write_sheets

    for kind in KINDS:
        name = kind if path.stem == "cards" else path.stem if kind == "cards" else f"{path.stem}-{kind}"
        own, file = [card for card in cards if card.cutout.kind == kind], path.with_stem(name)
        sheets = write_sheets(own, options, file, report, title=title)
        if sheets.pages:
            about = f"{counted(sheets.cards, kind[:-1])} on {counted(sheets.sheets, 'sheet')}"
            yield WrittenDocument(file, sheets.pages, about, sheets.instructions)


def render_box(
    loaded: LoadedGame, cards: Sequence[PrintedCard], run: RunOptions, workspace: Path, report: Report
) -> list[PrintedCard]:
    """Lays out the panels of the box for these cards. There are none if the game has no box."""
    if not loaded.edition.box:
        return []
    from cardgen.pipeline.box import box_faces

    return render_faces(
        loaded, box_faces(loaded.edition, [card.item for card in cards]), run, workspace, report
    )


def text_document_names(edition: Edition, options: PrintOptions) -> list[str]:
    """Returns the names of the PDFs that `write_booklets` and `write_credits` write."""
    rules, summary = bool(edition.rules), False
    if rules or any(card.print.summary for card in edition.cards):
        from cardgen.render.booklet.summary import has_summary

        summary = has_summary(edition)
    wanted = {
        "rules.pdf": rules,
        "rules-booklet.pdf": rules and options.booklet == "half",
        "summary.pdf": summary,
        "summary-cards.pdf": summary and options.summary in ("cards", "all"),
        "summary-stand.pdf": summary and options.summary in ("stand", "all"),
        "credits.pdf": bool(edition.icon_credits) and not rules,
    }
    return [name for name, is_wanted in wanted.items() if is_wanted]


def write_booklets(
    loaded: LoadedGame,
    engine_results: EngineResults,
    figures: Sequence[PrintedCard],
    run: RunOptions,
    folder: Path,
    report: Report,
    only: Collection[str] | None = None,
) -> Iterator[WrittenDocument]:
    """Writes those of rules.pdf, rules-booklet.pdf and the summary's files that have content.

    `only` names the files to write, if not all. rules-booklet.pdf needs rules.pdf.
    """
    edition, options = loaded.edition, loaded.options
    names = [name for name in text_document_names(edition, options) if only is None or name in only]
    if "rules.pdf" in names:
        from cardgen.impose.saddle_stitch import write_folded
        from cardgen.render.booklet.rules import write_rules

        path, folded = folder / "rules.pdf", folder / "rules-booklet.pdf"
        written = write_rules(
            edition, engine_results, figures, options, path, report, jobs=run.jobs, cache=run.cache
        )
        yield WrittenDocument(path, written.pages, f"{counted(written.pages, 'page')} in reading order", "")
        if folded.name in names and path.exists():
            sheets = write_folded(path, options, folded, back_cover=written.back_cover)
            yield WrittenDocument(
                folded, sheets.pages, f"the same on {counted(sheets.sheets, 'sheet')}", sheets.instructions
            )
    if "summary.pdf" in names:
        yield _write_player_aid(loaded, engine_results, run, folder, report)
    if "summary-cards.pdf" in names:
        yield from _write_reference_cards(loaded, engine_results, folder / "summary-cards.pdf", report)
    if "summary-stand.pdf" in names:
        yield _write_stand(loaded, engine_results, folder / "summary-stand.pdf", report)


def _write_player_aid(
    loaded: LoadedGame, engine_results: EngineResults, run: RunOptions, folder: Path, report: Report
) -> WrittenDocument:
    """Writes summary.pdf."""
    from cardgen.render.booklet.summary import write_summary

    path = folder / "summary.pdf"
    pages = write_summary(loaded.edition, engine_results, loaded.options, path, report, cache=run.cache)
    return WrittenDocument(path, pages, f"a player aid of {counted(pages, 'page')}", "")


def _write_reference_cards(
    loaded: LoadedGame, engine_results: EngineResults, path: Path, report: Report
) -> Iterator[WrittenDocument]:
    from cardgen.impose.sheets import write_sheets
    from cardgen.render.booklet.reference_cards import reference_cards

    edition, options = loaded.edition, loaded.options
    with TemporaryDirectory(prefix="cardgen-") as scratch:
        cards = reference_cards(edition, engine_results, options, Path(scratch, "faces.pdf"), report)
        sheets = write_sheets(cards, options, path, report, title=edition.title)
    if sheets.pages:
        about = f"{counted(cards[0].count, 'set')} of {counted(len(cards), 'reference card')}"
        yield WrittenDocument(path, sheets.pages, about, sheets.instructions)


def _write_stand(
    loaded: LoadedGame, engine_results: EngineResults, path: Path, report: Report
) -> WrittenDocument:
    from cardgen.render.booklet import stand

    sheets = stand.write_stand(loaded.edition, engine_results, loaded.options, path, report)
    return WrittenDocument(path, sheets, f"the summary as {counted(sheets, 'stand')}", stand.INSTRUCTIONS)


def write_credits(
    edition: Edition, options: PrintOptions, path: Path, report: Report
) -> Iterator[WrittenDocument]:
    """Writes the credits of a game that uses named icons and has no booklet to credit them in."""
    if "credits.pdf" in text_document_names(edition, options):
        from cardgen.markup.html import run_html, to_html
        from cardgen.render.booklet.document import write_document

        body = to_html(edition.credits, run_html)
        pages = write_document(edition, edition.labels["credits"], body, options, path, report)
        yield WrittenDocument(path, pages, "the credits of the icons", "")
