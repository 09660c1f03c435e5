"""Writes errata.pdf and reprint.pdf."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from html import escape
from pathlib import Path

from cardgen.diagnostics import Report, counted
from cardgen.diff.changes import Change, Edit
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
_MARKDOWN = re.compile(r"!?\[([^][\n]*)\]\([^()\n]*\)|^ *\|?(?: *:?-{3,}:? *\|?)+\n", re.MULTILINE)
_TAGS = {"same": "span", "removed": "del", "added": "ins"}


def write_errata(
    old: Version, new: Version, changes: Sequence[Change], folder: Path, request: Request, report: Report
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
        if listed := [*changes, *_changed_in_look(cards, changes)]:
            path, body = stage.new / "errata.pdf", _body(listed, edition.labels)
            pages = write_document(edition, edition.labels["errata"], body, options, path, report)
            documents.append(
                WrittenDocument(
                    path, pages, f"{counted(len(listed), 'change')} on {counted(pages, 'page')}", ""
                )
            )
        if cards:
            documents += write_cards(cards, options, edition.title, stage.new / "reprint.pdf", report)
        documents += reprint_box(before, after, stage.new / "reprint-box.pdf", report)
        report.stop_if_failed(request.strict)
        stage.publish({"reprint": {card.id: card.count for card in cards}}, _LISTING)
    return [replace(document, path=folder / document.path.name) for document in documents]


def _unthemed(title: str, folder: Path) -> Edition:
    game = Game(id="errata", folder=folder, files=(folder,), definition=GameDefinition())
    return Edition(game=game, definition=game.definition, title=title, labels=labels_for("en", {}))


def _changed_in_look(cards: Sequence[PrintedCard], changes: Sequence[Change]) -> list[Change]:
    """Lists the cards whose words are the same and whose faces are not, as with new art."""
    listed = {change.id for change in changes if change.noun == "card"}
    unlisted = {card.id: card.title for card in cards if card.id not in listed}
    return [Change("changed", "card", id_, title or id_, {}) for id_, title in unlisted.items()]


def _body(changes: Sequence[Change], labels: Mapping[str, str]) -> str:
    html = []
    for noun in ("card", "rule"):
        if own := [change for change in changes if change.noun == noun]:
            html.append(f"<h2>{escape(labels[f'{noun}s'])}</h2>")
        for change in own:
            html.append(f"<h3>{escape(change.name)} · {escape(labels[_kind(change)])}</h3>")
            for part, edits in change.parts.items():
                name = labels.get("short_text" if part == "short" else part, part[:1].upper() + part[1:])
                label = "" if part == "text" else f"<b>{escape(name)}:</b> "
                # Old and new stand apart, so that a struck 3 and a new 4 do not read as 34.
                marked = "".join(map(_marked, _changed_lines(edits) if noun == "rule" else edits)).replace(
                    "</del><ins>", "</del> <ins>"
                )
                html.append(f"<p>{label}{marked}</p>")
    return "".join(html)


def _kind(change: Change) -> str:
    return "new_look" if change.kind == "changed" and not change.parts else change.kind


def _changed_lines(edits: Sequence[Edit]) -> Iterator[Edit]:
    """Replaces the lines in which nothing changed with an ellipsis."""
    for place, edit in enumerate(edits):
        lines = re.split(r"\n+", edit.text)
        before, after = lines[:1] if place else [], lines[-1:] if place < len(edits) - 1 else []
        skips = edit.kind == "same" and len(lines) > max(1, len(before + after))
        yield edit._replace(text="\n".join([*before, "…", *after])) if skips else edit


def _marked(edit: Edit) -> str:
    lines = "<br>".join(escape(_MARKDOWN.sub(r"\1", edit.text)).replace("\n\n", "\n").split("\n"))
    return f"<{_TAGS[edit.kind]}>{lines}</{_TAGS[edit.kind]}>"
