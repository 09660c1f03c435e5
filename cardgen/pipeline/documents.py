"""The stages on paper: faces, then the documents that are made of them."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from cardgen import codes
from cardgen.diagnostics import Report, counted, suggest
from cardgen.model.edition import ComposedCard, Edition
from cardgen.model.engine_results import EngineResults
from cardgen.model.ids import make_id
from cardgen.model.options import PrintOptions
from cardgen.model.printed import PrintedCard
from cardgen.pipeline.load import LoadedGame
from cardgen.pipeline.request import Request
from cardgen.pipeline.results import WrittenDocument


def chosen_cards(edition: Edition, only: Sequence[str], report: Report) -> list[ComposedCard]:
    """Those with copies to print, or those of them that `--only` names."""
    return [card for card in (named_cards(edition, only, report) if only else edition.cards) if card.count]


def named_cards(edition: Edition, only: Iterable[str], report: Report) -> list[ComposedCard]:
    """A title serves for the id that is made from it."""
    known = {card.id for card in edition.cards}
    wanted = {name if name in known else make_id(name) or name: name for name in only}
    for id_ in wanted.keys() - known:
        hint = suggest(id_, sorted(known), "`cardgen show` lists the ids.")
        report.error(codes.UNKNOWN_CARD, f"There is no card `{wanted[id_]}`.", None, hint)
    return [card for card in edition.cards if card.id in wanted]


def printed_cards(
    loaded: LoadedGame, cards: Sequence[ComposedCard], request: Request, workspace: Path, report: Report
) -> list[PrintedCard]:
    if not cards:
        return []
    from cardgen.render.faces.deck import render_cards

    return render_cards(
        loaded.edition,
        cards,
        loaded.options,
        report,
        workspace=workspace,
        cache=request.cache,
        jobs=request.jobs,
        progress=request.progress,
        spare=request.spare,
    )


def with_figures(edition: Edition, cards: Iterable[ComposedCard]) -> list[ComposedCard]:
    ids = {card.id for card in cards} | {id_ for rule in edition.all_rules for id_ in rule.figures}
    return [card for card in edition.cards if card.id in ids]


def write_cards(
    cards: Sequence[PrintedCard], options: PrintOptions, title: str, path: Path, report: Report
) -> Iterator[WrittenDocument]:
    from cardgen.impose.sheets import write_sheets

    sheets = write_sheets(cards, options, path, report, title=title)
    if sheets.pages:
        about = f"{counted(sheets.cards, 'card')} on {counted(sheets.sheets, 'sheet')}"
        yield WrittenDocument(path, sheets.pages, about, sheets.instructions)


def write_booklets(
    loaded: LoadedGame,
    engine_results: EngineResults,
    figures: Sequence[PrintedCard],
    folder: Path,
    report: Report,
) -> Iterator[WrittenDocument]:
    """rules.pdf, rules-booklet.pdf and summary.pdf: those that have content."""
    edition, options = loaded.edition, loaded.options
    if not edition.rules and not any(card.print.summary for card in edition.cards):
        return
    from cardgen.impose.saddle_stitch import write_folded
    from cardgen.render.booklet.rules import write_rules
    from cardgen.render.booklet.summary import has_summary

    if edition.rules:
        path, folded = folder / "rules.pdf", folder / "rules-booklet.pdf"
        written = write_rules(edition, engine_results, figures, options, path, report)
        yield WrittenDocument(path, written.pages, f"{counted(written.pages, 'page')} in reading order", "")
        if options.booklet == "half" and path.exists():
            sheets = write_folded(path, options, folded, back_cover=written.back_cover)
            yield WrittenDocument(
                folded, sheets.pages, f"the same on {counted(sheets.sheets, 'sheet')}", sheets.instructions
            )
    if has_summary(edition):
        yield write_player_aid(loaded, engine_results, folder, report)


def write_player_aid(
    loaded: LoadedGame, engine_results: EngineResults, folder: Path, report: Report
) -> WrittenDocument:
    from cardgen.render.booklet.summary import write_summary

    path = folder / "summary.pdf"
    pages = write_summary(loaded.edition, engine_results, loaded.options, path, report)
    return WrittenDocument(path, pages, f"a player aid of {counted(pages, 'page')}", "")
