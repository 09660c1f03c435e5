"""The work of a build: check, render, impose, and only then touch the output folder."""

import hashlib
import importlib
from dataclasses import replace
from pathlib import Path

from cardgen import codes, files
from cardgen.checks.suppressions import SuppressingReport
from cardgen.diagnostics import Report, failure
from cardgen.model.edition import Edition
from cardgen.pipeline.atomic_output import refuse_links, staged
from cardgen.pipeline.contents import contents_of
from cardgen.pipeline.documents import (
    chosen_cards,
    printed_cards,
    with_figures,
    write_booklets,
    write_cards,
)
from cardgen.pipeline.engine_results import engine_results_of
from cardgen.pipeline.load import check_paper, load_game
from cardgen.pipeline.manifest import manifest_of
from cardgen.pipeline.request import Request
from cardgen.pipeline.results import BuildResult
from cardgen.render import weasy

_LONGEST_FOLDER_NAME = 120


def output_folder(edition: Edition, output: Path) -> Path:
    """An edition other than the default has a folder of its own. Raises if a link would lead elsewhere."""
    name = (
        edition.game.id
        if edition.is_default
        else "-".join([edition.game.id, *(edition.variants or ["none"])])
    )
    if len(name.encode()) > _LONGEST_FOLDER_NAME:
        name = f"{name[:50]}-{hashlib.sha256(name.encode()).hexdigest()[:10]}"
    refuse_links(output / name, output)
    if not edition.game.bare:
        refuse_links(output.absolute(), edition.game.folder.absolute())
    return output / name


def make(
    path: Path, output: Path, request: Request, report: SuppressingReport, taken: set[Path]
) -> tuple[BuildResult, dict[Path, str]]:
    """The result, and the signature of each file that was written."""
    loaded = load_game(path, request, report)
    edition = loaded.edition
    cards = chosen_cards(edition, request.only, report)
    check_paper(loaded, report)
    if not cards and not report.failed():
        _explain_no_cards(edition, report)
    engine_results = engine_results_of(loaded, report)
    if report.failed(request.strict):
        from cardgen.render.file_checks import check_files

        check_files(edition, report)  # so that one run reports everything
        report.stop_if_failed(request.strict)
    folder = output_folder(edition, output)
    if folder in taken:
        message = f"Two games have the id `{edition.game.id}`, and so one output folder."
        raise failure(codes.DUPLICATE_ID, message, edition.game.span, "Give one another `id:`.")
    taken.add(folder)
    if edition.rules:
        weasy.load()  # the booklet needs it here, so there is no sense in waiting for a worker
    elif request.spare:
        request.spare.meanwhile.append(lambda: importlib.import_module("cardgen.impose.drawing"))
    with staged(folder) as stage:
        faces = printed_cards(loaded, with_figures(edition, cards), request, stage.scratch, report)
        report.stop_if_failed(request.strict)
        ids = {card.id for card in cards}
        deck = [face for face in faces if face.id in ids]
        documents = [
            *write_cards(deck, loaded.options, edition.title, stage.new / "cards.pdf", report),
            *write_booklets(loaded, engine_results, faces, stage.new, report),
        ]
        report.stop_if_failed(request.strict)
        published = stage.publish(manifest_of(contents_of(edition, engine_results), loaded.options, deck))
        written = {path: files.signature(path) for path in published}
    moved = tuple(replace(each, path=folder / each.path.name) for each in documents)
    return BuildResult(
        title=edition.title, folder=folder, documents=moved, diagnostics=tuple(report)
    ), written


def _explain_no_cards(edition: Edition, report: Report) -> None:
    if edition.cards:
        tell = report.warning if edition.rules else report.error
        hint = "Give a card a count of 1 or more."
        tell(
            codes.NOTHING_TO_PRINT,
            "Every count is 0, so there are no cards to print.",
            edition.cards[0].span,
            hint,
        )
    elif not edition.rules:
        hint = "Add `cards:` or `rules:`; `cardgen new NAME` writes an example."
        report.error(codes.NOTHING_TO_PRINT, "This game has no cards and no rules.", edition.game.span, hint)
