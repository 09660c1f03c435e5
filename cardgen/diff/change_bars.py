"""Writes the new version's booklet, with a bar in the margin beside each rule that has changed."""

from collections.abc import Sequence
from pathlib import Path

from cardgen import codes
from cardgen.diagnostics import Report, Span, counted, failure
from cardgen.diff.changes import Change
from cardgen.diff.versions import BuiltVersion, Version
from cardgen.pipeline.documents import render_faces
from cardgen.pipeline.engine_results import engine_results_of
from cardgen.pipeline.request import RunOptions
from cardgen.pipeline.results import WrittenDocument
from cardgen.pipeline.selection import with_figures


def write_marked_rules(
    new: Version, changes: Sequence[Change], run: RunOptions, scratch: Path, path: Path, report: Report
) -> list[WrittenDocument]:
    """Writes the booklet to `path`, if the game has rules. Raises CardgenError if `new` is only a build."""
    from cardgen.render.booklet.rules import write_rules

    if isinstance(new, BuiltVersion):
        message = "A booklet with change bars is made from the game, and this is only its build."
        raise failure(codes.BAD_MANIFEST, message, Span(str(new.path)), "Name the game itself as NEW.")
    loaded, edition = new.loaded, new.loaded.edition
    if not edition.rules:
        return []
    # A rule that was only renumbered reads as it did.
    ids = {
        change.id
        for change in changes
        if change.noun == "rule" and change.variants is None and change.kind != "removed"
        if change.kind == "added" or change.parts.keys() != {"number"}
    }
    anchors = [rule.anchor for rule in edition.all_rules if rule.id in ids]
    figures = render_faces(loaded, with_figures(edition, []), run, scratch, report)
    report.stop_if_failed()
    engine_results = engine_results_of(loaded, report)
    written = write_rules(
        edition,
        engine_results,
        figures,
        loaded.options,
        path,
        report,
        jobs=run.jobs,
        cache=run.cache,
        changed=anchors,
    )
    about = f"{counted(written.pages, 'page')}, with bars beside {counted(len(anchors), 'rule')}"
    return [WrittenDocument(path, written.pages, about, "")]
