"""Builds one game: load and check it, lay out its faces, write its PDFs, and publish them.

The heavy stages are imported inside the functions, so that a build with nothing to do ends at once.
"""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from cardgen import codes, files
from cardgen.checks.suppressions import SuppressingReport
from cardgen.diagnostics import Report, failure
from cardgen.pipeline.build_cache import BuildCache
from cardgen.pipeline.request import Request
from cardgen.pipeline.results import BuildResult

if TYPE_CHECKING:
    from cardgen.model.edition import Edition


def build_game(
    path: Path, output: Path, request: Request, report: SuppressingReport, taken: set[Path]
) -> BuildResult:
    """Builds the game at `path`, unless nothing has changed since the last such build.

    If it raises CardgenError, the output folder is as it was. `taken` collects the folders of one
    run's games, so that no two share one.
    """
    cache = BuildCache(path, output, request) if request.run.cache else None
    if cache and (result := cache.load()) and result.folder not in taken:
        report.extend(result.diagnostics)
        taken.add(result.folder)
        return result
    with files.tracking_dependencies() as dependencies:
        result, signatures = _build(path, output, request, report, taken)
    if cache:
        cache.save(result, dependencies, signatures)
    return result


def _build(
    path: Path, output: Path, request: Request, report: SuppressingReport, taken: set[Path]
) -> tuple[BuildResult, dict[Path, str]]:
    """Runs every stage. Returns the result, and the signature of each file that was written."""
    from cardgen.render import workers

    workers.start_early()  # it loads WeasyPrint while this process reads the game

    from cardgen.checks.coverage import coverage_of
    from cardgen.pipeline.atomic_output import output_folder, staged
    from cardgen.pipeline.box import write_box
    from cardgen.pipeline.contents import contents_of
    from cardgen.pipeline.documents import (
        render_box,
        render_faces,
        write_booklets,
        write_cards,
        write_credits,
    )
    from cardgen.pipeline.engine_results import engine_results_of
    from cardgen.pipeline.load import check_paper, load_game
    from cardgen.pipeline.manifest import manifest_of, publish_build
    from cardgen.pipeline.selection import cards_to_print, with_figures
    from cardgen.pipeline.value_uses import value_uses
    from cardgen.render.file_checks import check_files, note_unprinted

    # Read, compose and check.
    loaded = load_game(path, request.load, report)
    edition = loaded.edition
    cards = cards_to_print(edition, request.cards, report)
    check_paper(loaded, report)
    if not cards and not report.failed():
        _report_no_cards(edition, report)
    engine_results = engine_results_of(loaded, report)
    if report.failed(request.strict):
        check_files(edition, report)  # so that one run reports everything
        report.stop_if_failed(request.strict)
    note_unprinted(edition, report)

    folder = output_folder(edition, output)
    if folder in taken:
        message = f"Two games have the id `{edition.game.id}`, and so one output folder."
        raise failure(codes.DUPLICATE_ID, message, edition.game.span, "Give one another `id:`.")
    taken.add(folder)

    with staged(folder) as stage:
        # Lay out each face once, for the sheets and for the booklet's figures.
        faces = render_faces(loaded, with_figures(edition, cards), request.run, stage.scratch, report)
        report.stop_if_failed(request.strict)
        ids = {card.id for card in cards}
        printed = [face for face in faces if face.id in ids]
        panels = [] if request.cards else render_box(loaded, printed, request.run, stage.scratch, report)

        # Write the PDFs into the staging folder.
        documents = [
            *write_cards(printed, loaded.options, edition.title, stage.new / "cards.pdf", report),
            *write_box(edition, printed, panels, loaded.options, stage.new / "box.pdf", report),
            *write_booklets(loaded, engine_results, faces, request.run, stage.new, report),
            *write_credits(edition, loaded.options, stage.new / "credits.pdf", report),
        ]
        report.stop_if_failed(request.strict)

        # Only now does the output folder change.
        manifest = manifest_of(contents_of(edition, engine_results), loaded.options, printed, panels)
        published = publish_build(stage, manifest | {"values": value_uses(edition)})
        signatures = {path: files.signature(path) for path in published}

    moved = tuple(replace(each, path=folder / each.path.name) for each in documents)
    result = BuildResult(
        title=edition.title,
        folder=folder,
        documents=moved,
        diagnostics=tuple(report),
        coverage=coverage_of(edition, report),
    )
    return result, signatures


def _report_no_cards(edition: "Edition", report: Report) -> None:
    if edition.cards:
        add = report.warning if edition.rules else report.error
        hint = "Give a card a count of 1 or more."
        add(
            codes.NOTHING_TO_PRINT,
            "Every count is 0, so there are no cards to print.",
            edition.cards[0].span,
            hint,
        )
    elif not edition.rules:
        hint = "Add `cards:` or `rules:`; `cardgen new NAME` writes an example."
        report.error(codes.NOTHING_TO_PRINT, "This game has no cards and no rules.", edition.game.span, hint)
