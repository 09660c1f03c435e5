"""Writes errata.pdf and reprint.pdf."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from cardgen.diagnostics import Report, counted
from cardgen.diff.change_bars import write_marked_rules
from cardgen.diff.changes import Change
from cardgen.diff.errata_page import errata_html, errata_of
from cardgen.diff.reprint import cards_to_reprint, printed_version, reprint_box
from cardgen.diff.versions import GameVersion, Version
from cardgen.model.edition import Edition
from cardgen.model.game import Game, GameDefinition
from cardgen.model.labels import labels_for
from cardgen.model.printed import PrintedCard
from cardgen.pipeline.atomic_output import staged
from cardgen.pipeline.documents import write_cards
from cardgen.pipeline.request import Request
from cardgen.pipeline.results import WrittenDocument

_LISTING = "errata.json"  # not manifest.json, as the folder may be a build's


def write_errata(
    old: Version,
    new: Version,
    changes: Sequence[Change],
    folder: Path,
    request: Request,
    report: Report,
    *,
    change_bars: bool,
) -> list[WrittenDocument]:
    """Writes whichever of the PDFs have content, and removes those of an earlier comparison."""
    from cardgen.render.booklet.document import write_document

    with staged(folder) as stage:
        if isinstance(new, GameVersion):
            edition, options = new.loaded.edition, new.loaded.options
        else:
            edition, options = (
                _unthemed(str(new.contents["title"]), stage.scratch),
                request.load.print_options(new.options),
            )
        # An old card that can no longer be laid out is simply not owned.
        before = printed_version(old, request.run, stage.scratch, Report())
        after = printed_version(new, request.run, stage.scratch, report)
        cards = cards_to_reprint(before, after, stage.scratch)
        report.stop_if_failed(request.strict)
        documents = []
        if listed := errata_of([*changes, *_changed_in_look(cards, changes)]):
            path, body = stage.new / "errata.pdf", errata_html(listed, edition)
            pages = write_document(edition, edition.labels["errata"], body, options, path, report)
            documents.append(
                WrittenDocument(
                    path, pages, f"{counted(len(listed), 'change')} on {counted(pages, 'page')}", ""
                )
            )
        if cards:
            documents += write_cards(cards, options, edition.title, stage.new / "reprint.pdf", report)
        if change_bars:
            path = stage.new / "rules-changes.pdf"
            documents += write_marked_rules(new, changes, request.run, stage.scratch, path, report)
        documents += reprint_box(before, after, stage.new / "reprint-box.pdf", report)
        report.stop_if_failed(request.strict)
        stage.publish({"reprint": {card.id: card.count for card in cards}}, _LISTING)
    return [replace(document, path=folder / document.path.name) for document in documents]


def _unthemed(title: str, folder: Path) -> Edition:
    game = Game(id="errata", folder=folder, files=(folder,), definition=GameDefinition())
    return Edition(game=game, definition=game.definition, title=title, labels=labels_for("en", {}))


def _changed_in_look(cards: Sequence[PrintedCard], changes: Sequence[Change]) -> list[Change]:
    """Lists the cards whose words are the same and whose faces are not, as with new art."""
    own = [change for change in changes if change.variants is None]
    listed = {id_ for change in own for id_ in ([change.id] if change.noun == "card" else change.shown_on)}
    unlisted = {card.id: card.title for card in cards if card.id not in listed}
    return [Change("changed", "card", id_, title or id_, {}) for id_, title in unlisted.items()]
