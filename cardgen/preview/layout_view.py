"""What the page needs for layouts: the boxes of a card, and what a drag or a choice would write."""

from pathlib import Path
from typing import Any

from starlette.exceptions import HTTPException

from cardgen import files
from cardgen.diagnostics import CardgenError
from cardgen.edit.layout_boxes import Placement, own_layout, placement
from cardgen.edit.source_file import CannotEdit
from cardgen.model.contours import Rect
from cardgen.model.game import Game
from cardgen.preview.http import member
from cardgen.preview.session import Session
from cardgen.render.layouts.arrangement import Arrangement
from cardgen.render.layouts.game_layouts import GameLayouts
from cardgen.render.layouts.loading import Layout


def boxes_of(session: Session, card_id: str) -> dict[str, Any]:
    """Returns the boxes of a card's front, in millimetres. `locked` says why they cannot be moved."""
    try:
        game, layout, arrangement = _arranged(session, card_id)
        version = files.signature(own_layout(game, layout.name)[0].path)
    except CannotEdit as reason:
        return {"boxes": [], "locked": str(reason)}
    boxes = [
        {"name": name, "area": arrangement.areas[name]} for name in layout.boxes if name in arrangement.areas
    ]
    return {"layout": layout.name, "version": version, "boxes": boxes, "locked": None}


def moved_box(session: Session, body: dict[str, Any]) -> tuple[Game, str, str, Placement]:
    """Returns the game, the layout, the box and its new keys, for a posted `card`, `box` and `area`."""
    game, layout, arrangement = _arranged(session, member(body, "card", str))
    name, area = member(body, "box", str), member(body, "area", list)
    is_area = len(area) == 4 and all(type(each) in (int, float) and abs(each) < 5000 for each in area)
    if name not in arrangement.areas or not is_area or area[0] >= area[2] or area[1] >= area[3]:
        raise HTTPException(400, "Send one of the boxes, and its left, top, right and bottom.")
    return game, layout.name, name, placement(layout.boxes[name], arrangement.areas[name], Rect(*area))


def layout_entry(session: Session, deck: str) -> tuple[list[str], str]:
    """Returns the keys and the value that make the layout on trial a deck's own, or the whole game's."""
    if not session.layout or not session.game:
        raise CannotEdit("Choose a layout first.")
    typed = session.game.definition.decks.get(deck)  # type: ignore[call-overload]
    if deck and (not typed or Path(typed.span.file) != session.game.files[0]):
        raise CannotEdit(f"The main file does not declare this deck. Give it `template: {session.layout}`.")
    return (["decks", deck, "template"] if deck else ["template"]), session.layout


def _arranged(session: Session, card_id: str) -> tuple[Game, Layout, Arrangement]:
    loaded = session.loaded
    card = next((card for card in loaded.edition.cards if card.id == card_id), None) if loaded else None
    if not loaded or not card:
        raise CannotEdit("This card is not laid out yet.")
    layouts, size = GameLayouts(loaded.edition), card.size(loaded.options)
    try:
        if not (layout := layouts.of(card)):
            raise CannotEdit("This card has an HTML template. Choose a layout, and you can move its boxes.")
        arrangement = layouts.arrangement(card, size, loaded.options.ink == "low")
    except CardgenError as error:
        raise CannotEdit(error.diagnostics[0].message) from None
    if arrangement.card != size:
        raise CannotEdit("This layout is printed turned. Give the card `landscape: true` to move its boxes.")
    return loaded.edition.game, layout, arrangement
