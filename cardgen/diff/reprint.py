"""Finds the cards that an owner of the old deck must print to have the new one."""

import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cardgen import codes
from cardgen.diagnostics import CardgenError, Report, Span, failure
from cardgen.diff.versions import BuiltVersion, GameVersion, Version
from cardgen.model.printed import KINDS, Face, PrintedCard
from cardgen.model.sizes import POINTS_PER_MM, Size
from cardgen.pipeline.box import write_box
from cardgen.pipeline.documents import render_box, render_faces
from cardgen.pipeline.manifest import FaceRecord, recorded_cutout
from cardgen.pipeline.request import CardSelection, RunOptions
from cardgen.pipeline.results import WrittenDocument
from cardgen.pipeline.selection import cards_to_print


class PrintedVersion(NamedTuple):
    """What one version prints. `box_look` has the keys of the box's panels, and `panels` those laid out."""

    version: Version
    cards: list[PrintedCard]
    panels: list[PrintedCard]
    box_look: object


def printed_version(version: Version, run: RunOptions, scratch: Path, report: Report) -> PrintedVersion:
    cards = _printed_cards(version, run, scratch, report)
    if isinstance(version, BuiltVersion):
        return PrintedVersion(version, cards, [], version.contents.get("box"))
    panels = render_box(version.loaded, cards, run, scratch, report)
    return PrintedVersion(version, cards, panels, [panel.front.key for panel in panels])


def cards_to_reprint(old: PrintedVersion, new: PrintedVersion, scratch: Path) -> list[PrintedCard]:
    """Returns the copies that the old deck lacks. It compares how faces look, and not their ids."""
    owned: Counter[tuple[str, str]] = Counter()
    for card in old.cards:
        owned[card.look] += card.count
    needed = []
    for card in new.cards:
        kept = min(owned[card.look], card.count)
        owned[card.look] -= kept
        if card.count > kept:
            needed.append(replace(card, count=card.count - kept))
    return (
        _faces_from_build(needed, new.version, scratch) if isinstance(new.version, BuiltVersion) else needed
    )


def reprint_box(
    old: PrintedVersion, new: PrintedVersion, path: Path, report: Report
) -> Iterator[WrittenDocument]:
    """Writes the new box, if its size or its look has changed."""
    if not new.box_look or new.box_look == old.box_look:
        return
    if isinstance(new.version, GameVersion):
        loaded = new.version.loaded
        yield from write_box(loaded.edition, new.cards, new.panels, loaded.options, path, report)
        return
    import pikepdf

    try:
        shutil.copyfile(new.version.file("box.pdf"), path)
        with pikepdf.open(path) as pdf:
            pages = len(pdf.pages)
    except (OSError, pikepdf.PdfError):
        raise _not_beside("box.pdf", new.version) from None
    yield WrittenDocument(path, pages, "the new tuck box", "Print at 100% (actual size), one-sided.")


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
            deck=str(card.get("deck", "")),
            own_cutout=recorded_cutout(version.contents, card["id"], face(front).size),
        )
        for card in version.contents["cards"]
        for fronts, back in [version.faces.get(card["id"], ([], None))]
        for front in fronts
    ]


def _faces_from_build(cards: Sequence[PrintedCard], build: BuiltVersion, scratch: Path) -> list[PrintedCard]:
    """Takes the faces out of a build's own PDFs, since there is no game to render."""
    import pikepdf

    from cardgen.pdf import lift_faces

    if build.options.backs == "none":
        cards = [replace(card, back=None) for card in cards]
    lifted: dict[str, Face] = {}
    for kind in KINDS:
        own = [card for card in cards if card.cutout.kind == kind]
        if faces := [face for card in own for face in (card.front, card.back) if face]:
            try:
                lifted |= lift_faces(build.file(f"{kind}.pdf"), faces, scratch / f"lifted-{kind}.pdf")
            except (OSError, KeyError, pikepdf.PdfError):
                raise _not_beside(f"{kind}.pdf", build) from None
    return [replace(c, front=lifted[c.front.key], back=c.back and lifted[c.back.key]) for c in cards]


def _not_beside(name: str, build: BuiltVersion) -> CardgenError:
    message = f"The {name} that belongs to this manifest is not beside it."
    return failure(codes.MISSING_FILE, message, Span(str(build.path)), "Name the game itself as NEW.")
