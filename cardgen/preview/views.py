"""Turns the preview's state into the plain data that the page is sent."""

import math
from functools import cache
from pathlib import Path
from typing import Any

from cardgen.impose.geometry import upright
from cardgen.impose.instructions import paper_name
from cardgen.model.options import PrintOptions
from cardgen.model.outlines import Outline
from cardgen.model.printed import Face
from cardgen.model.sizes import PAPERS, Size
from cardgen.preview.diagnostics_view import file_name
from cardgen.preview.documents import RenderedDocument, document_names
from cardgen.preview.render_loop import RenderLoop
from cardgen.preview.session import Session
from cardgen.render.layouts.paths import bundled_names

_SEVERITIES = ("error", "warning", "note")


def state_of(render_loop: RenderLoop) -> dict[str, Any]:
    """Returns the state that is sent at every change. `deck` and `render` change with cards and PDFs."""
    serial, busy, session = render_loop.serial, render_loop.busy, render_loop.session
    loaded, good, deck = session.loaded, session.good, session.deck
    names = good.names if good else document_names(loaded, set(deck.listed)) if loaded else []
    # Several stages may give the same diagnostic.
    views = (view for posted in session.diagnostics.values() for view in posted)
    diagnostics = {(view["code"], view["message"], str(view["place"])): view for view in views}.values()
    return {
        "serial": serial,
        "busy": busy,
        "progress": session.progress,
        "games": [_name(game) for game in render_loop.games],
        "game": render_loop.games.index(session.path),
        "title": loaded.edition.title if loaded else _name(session.path),
        "deck": deck.revision,
        "render": good and good.revision,
        "documents": names,
        "failed": session.failed,
        "diagnostics": sorted(diagnostics, key=lambda diagnostic: _SEVERITIES.index(diagnostic["severity"])),
        "variants": _variants(session),
        "own_variants": session.request.load.variants == render_loop.request.load.variants,
        "decks": [[id_, each.title] for id_, each in loaded.edition.decks.items()] if loaded else [],
        "languages": session.languages,
        "language": next(iter(session.request.load.languages), ""),
        "own_language": session.request.load.languages == render_loop.request.load.languages,
        "layouts": _layouts(),
        "layout": session.layout,
        "draft": session.draft and session.draft.label,
        "playable": bool(loaded and loaded.ruleset),
        **_printing(render_loop, session),
    }


def cards_of(session: Session) -> dict[str, Any]:
    """Lists the cards. One that runs on to further ones has an entry for each part."""
    deck, loaded = session.deck, session.loaded
    cards = []
    for id_, entry in deck.entries.items():
        if loaded and id_ in deck.listed:
            card = entry.card
            outline = card.cutout(loaded.options).outline
            for part, printed in enumerate(entry.printed or (None,), 1):
                cards.append(
                    {
                        "id": id_,
                        "part": part,
                        "deck": card.deck,
                        "parts": len(entry.printed),
                        "title": entry.title,
                        "number": card.number,
                        "count": card.count,
                        "words": entry.words,
                        "place": f"{file_name(card.span.file, loaded.edition.game.folder)}:{card.span.line}",
                        "size": outline.size,
                        "least": card.print.min_text or loaded.options.min_text,
                        "failed": entry.failed,
                        "front": _face(printed.front if printed else None, outline),
                        "back": _face(printed.back if printed else None, outline.from_behind()),
                    }
                )
    return {"deck": deck.revision, "cards": cards}


def document_of(made: RenderedDocument) -> dict[str, Any]:
    about, instructions = made.document.about, made.document.instructions
    return {
        "render": made.revision,
        "pages": made.pages,
        "about": about,
        "instructions": instructions,
        "anchors": made.anchors,
    }


@cache
def _layouts() -> list[str]:
    return [name for name in bundled_names() if not name.endswith("_back")]


def _name(game: Path) -> str:
    return game.absolute().name


def _face(face: Face | None, outline: Outline) -> dict[str, Any] | None:
    if not face:
        return None
    paths = None if outline.is_plain else {"cut": outline.cut.svg_path(), "safe": outline.safe.svg_path()}
    return {
        "key": face.key,
        "size": face.size,
        "bleed": face.bleed,
        "points": face.text_points,
        "paths": paths,
    }


def _variants(session: Session) -> list[dict[str, Any]]:
    """Lists the variants. A chosen one that is no longer declared stays, so that it can be unticked."""
    if not session.game:
        return []
    definition, asked = session.game.definition, session.request.load.variants
    chosen = definition.default_variants if asked is None else asked
    titles = {str(name): str(variant.title) for name, variant in definition.variants.items()}
    names = dict.fromkeys([*titles, *chosen])
    return [{"id": name, "title": titles.get(name, name), "chosen": name in chosen} for name in names]


def _printing(render_loop: RenderLoop, session: Session) -> dict[str, Any]:
    """Lists the choices of paper and backs. A paper size that is not a standard one has the id ""."""
    own = session.game.definition.print if session.game else PrintOptions()
    options, usual = (
        session.request.load.print_options(own),
        render_loop.request.load.print_options(own).paper,
    )
    asked = session.request.load.print
    papers = {name: paper_name(size) for name, size in PAPERS.items()}
    if not _paper_id(usual):
        papers[""] = str(usual)
    return {
        "papers": list(papers.items()),
        "paper": _paper_id(options.paper),
        "backs": options.backs or "duplex",
        # What the page has chosen, as against what the game or the flags say.
        "chosen": [
            key for key in ("paper", "backs") if asked.get(key) != render_loop.request.load.print.get(key)
        ],
        "has_backs": bool(session.loaded and any(card.back for card in session.loaded.edition.cards)),
    }


def _paper_id(paper: Size) -> str:
    return next((name for name, size in PAPERS.items() if math.dist(size, upright(paper)) < 0.1), "")
