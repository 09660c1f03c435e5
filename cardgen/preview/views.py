"""What the page is told, as plain data."""

import math
from pathlib import Path
from typing import Any

from cardgen.impose.geometry import upright
from cardgen.impose.instructions import paper_name
from cardgen.model.options import PrintOptions
from cardgen.model.printed import Face
from cardgen.model.sizes import PAPERS, Size
from cardgen.preview.documents import Made, document_names
from cardgen.preview.notices import file_name
from cardgen.preview.session import Session
from cardgen.preview.studio import Studio

_SEVERITIES = ("error", "warning", "note")


def state_of(studio: Studio) -> dict[str, Any]:
    """Small enough to send at every change. `deck` and `render` change when cards and documents do."""
    serial, busy, session = studio.serial, studio.busy, studio.session
    opened, good, deck = session.loaded, session.good, session.deck
    names = good.names if good else document_names(opened, bool(deck.listed)) if opened else []
    notices = [notice for posted in session.notices.values() for notice in posted]
    return {
        "serial": serial,
        "busy": busy,
        "progress": session.progress,
        "games": [_name(game) for game in studio.games],
        "game": studio.games.index(session.path),
        "title": opened.edition.title if opened else _name(session.path),
        "deck": deck.revision,
        "render": good and good.revision,
        "documents": names,
        "failed": session.failed,
        "notices": sorted(notices, key=lambda notice: _SEVERITIES.index(notice["severity"])),
        "variants": _variants(session),
        **_printing(studio, session),
    }


def cards_of(session: Session) -> dict[str, Any]:
    """A card that runs on to further ones has an entry for each part."""
    deck, opened = session.deck, session.loaded
    cards = []
    for id_, entry in deck.entries.items():
        if opened and id_ in deck.listed:
            card = entry.card
            for part, printed in enumerate(entry.printed or (None,), 1):
                cards.append(
                    {
                        "id": id_,
                        "part": part,
                        "parts": len(entry.printed),
                        "title": entry.title,
                        "number": card.number,
                        "count": card.count,
                        "words": entry.words,
                        "place": f"{file_name(card.span.file, opened.edition.game.folder)}:{card.span.line}",
                        "size": card.size(opened.options),
                        "least": card.print.min_text or opened.options.min_text,
                        "failed": entry.failed,
                        "front": _face(printed.front if printed else None),
                        "back": _face(printed.back if printed else None),
                    }
                )
    return {"deck": deck.revision, "cards": cards}


def document_of(made: Made) -> dict[str, Any]:
    about, instructions = made.document.about, made.document.instructions
    return {"render": made.revision, "pages": made.pages, "about": about, "instructions": instructions}


def _name(game: Path) -> str:
    return game.absolute().name


def _face(face: Face | None) -> dict[str, Any] | None:
    if not face:
        return None
    return {"key": face.key, "size": face.size, "bleed": face.bleed, "points": face.text_points}


def _variants(session: Session) -> list[dict[str, Any]]:
    """One that is chosen and no longer declared stays in the list, so that it can be unticked."""
    if not session.game:
        return []
    definition, asked = session.game.definition, session.request.load.variants
    chosen = definition.default_variants if asked is None else asked
    titles = {str(name): str(variant.title) for name, variant in definition.variants.items()}
    names = dict.fromkeys([*titles, *chosen])
    return [{"id": name, "title": titles.get(name, name), "chosen": name in chosen} for name in names]


def _printing(studio: Studio, session: Session) -> dict[str, Any]:
    """A paper of the game's or the flags' own has no name."""
    own = session.game.definition.print if session.game else PrintOptions()
    options, usual = session.request.load.print_options(own), studio.request.load.print_options(own).paper
    papers = {name: paper_name(size) for name, size in PAPERS.items()}
    if not _paper_id(usual):
        papers[""] = str(usual)
    return {
        "papers": list(papers.items()),
        "paper": _paper_id(options.paper),
        "backs": options.backs or "duplex",
        "has_backs": bool(session.loaded and any(card.back for card in session.loaded.edition.cards)),
    }


def _paper_id(paper: Size) -> str:
    return next((name for name, size in PAPERS.items() if math.dist(size, upright(paper)) < 0.1), "")
