"""Finds the cards that an owner of the old deck must print to have the new one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from cardgen import codes
from cardgen.diagnostics import Report, Span, failure
from cardgen.diff.versions import BuiltVersion, GameVersion, Version
from cardgen.model.printed import Face, PrintedCard
from cardgen.model.sizes import POINTS_PER_MM, Size
from cardgen.pipeline.documents import render_faces
from cardgen.pipeline.manifest import FaceRecord
from cardgen.pipeline.request import CardSelection, RunOptions
from cardgen.pipeline.selection import cards_to_print


def cards_to_reprint(
    old: Version, new: Version, run: RunOptions, scratch: Path, report: Report
) -> list[PrintedCard]:
    """Returns the copies that the old deck lacks. It compares how faces look, and not their ids."""
    owned: Counter[tuple[str, str]] = Counter()
    # An old card that can no longer be laid out is simply not owned.
    for card in _printed_cards(old, run, scratch, Report()):
        owned[card.look] += card.count
    needed = []
    for card in _printed_cards(new, run, scratch, report):
        kept = min(owned[card.look], card.count)
        owned[card.look] -= kept
        if card.count > kept:
            needed.append(replace(card, count=card.count - kept))
    return _faces_from_build(needed, new, scratch) if isinstance(new, BuiltVersion) and needed else needed


def _printed_cards(version: Version, run: RunOptions, scratch: Path, report: Report) -> list[PrintedCard]:
    if isinstance(version, GameVersion):
        cards = cards_to_print(version.loaded.edition, CardSelection(), report)
        return render_faces(version.loaded, cards, run, scratch, report)

    def face(record: FaceRecord) -> Face:
        size, corner = Size(record.width, record.height), record.bleed * POINTS_PER_MM
        return Face(
            key=record.key, file=scratch, page=0, origin=(corner, corner), size=size, bleed=record.bleed
        )

    return [
        PrintedCard(
            id=card["id"],
            title=card["title"],
            count=card["count"],
            front=face(front),
            back=back and face(back),
        )
        for card in version.contents["cards"]
        for fronts, back in [version.faces.get(card["id"], ([], None))]
        for front in fronts
    ]


def _faces_from_build(cards: Sequence[PrintedCard], build: BuiltVersion, scratch: Path) -> list[PrintedCard]:
    """Takes the faces out of a build's own cards.pdf, since there is no game to render."""
    import pikepdf

    from cardgen.pdf import lift_faces

    if build.options.backs == "none":
        cards = [replace(card, back=None) for card in cards]
    faces = [face for card in cards for face in (card.front, card.back) if face]
    try:
        lifted = lift_faces(build.file("cards.pdf"), faces, scratch / "lifted.pdf")
    except (OSError, KeyError, pikepdf.PdfError):
        message = "The cards.pdf that belongs to this manifest is not beside it."
        raise failure(
            codes.MISSING_FILE, message, Span(str(build.path)), "Name the game itself as NEW."
        ) from None
    return [replace(c, front=lifted[c.front.key], back=c.back and lifted[c.back.key]) for c in cards]
