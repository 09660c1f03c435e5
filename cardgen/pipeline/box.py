"""The tuck box of a build: measures the decks that it holds, and makes a face for each of its panels."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from cardgen import codes
from cardgen.diagnostics import Report, counted
from cardgen.impose.box import PANELS, BoxSize, PanelName, plan_box
from cardgen.impose.geometry import upright
from cardgen.impose.instructions import describe_sections
from cardgen.impose.plan import Section
from cardgen.model.edition import ComposedBox, ComposedCard, Edition
from cardgen.model.game import CardOptions
from cardgen.model.options import PrintOptions
from cardgen.model.printed import PrintedCard, SheetItem
from cardgen.model.prose import Data, Prose, literal
from cardgen.model.sizes import Size
from cardgen.pipeline.results import WrittenDocument

_SLEEVE = 3.5  # what a sleeve adds to a card's width and height


def box_size(edition: Edition, items: Sequence[SheetItem]) -> BoxSize | None:
    """The size of the box for these cards. None if there is no box, or nothing for it to hold."""
    if not edition.box or not (held := _held(edition.box, items)):
        return None
    # Cards stand upright in the box, but dividers keep their tabs at the top.
    has_dividers = any(item.cutout.outline.shape == "divider" for item in held)
    sizes = [item.cutout.outline.size if has_dividers else upright(item.cutout.outline.size) for item in held]
    thickness = edition.box.thickness
    sleeve = _SLEEVE if thickness.sleeved else 0
    card = Size(*(max(sides) + sleeve for sides in zip(*sizes, strict=True)))
    return BoxSize.for_stack(card, thickness.mm * sum(item.count for item in held))


def plan_game_box(
    edition: Edition, items: Sequence[SheetItem], options: PrintOptions, report: Report
) -> list[Section]:
    """Plans the box's sheets. The plan is empty if the game has no box, or after a diagnostic."""
    if not edition.box:
        return []
    if size := box_size(edition, items):
        return plan_box(size, options, edition.box.span, report)
    hint = "Under `holds`, list decks that have cards to print."
    report.warning(
        codes.NOTHING_TO_PRINT, "The box holds no cards, so it is not printed.", edition.box.span, hint
    )
    return []


def box_faces(edition: Edition, items: Sequence[SheetItem]) -> list[ComposedCard]:
    """A card for each of the box's PANELS, to be rendered like any other."""
    if not edition.box or not (size := box_size(edition, items)):
        return []
    copies = Counter[str]()
    for item in _held(edition.box, items):
        copies[item.deck] += item.count
    contents = [
        literal(f"{count} × {edition.decks[deck].title if deck else edition.labels['cards']}")
        for deck, count in copies.items()
    ]
    return [_panel(edition.box, name, size.face(name), contents) for name in PANELS]


def write_box(
    edition: Edition,
    cards: Sequence[PrintedCard],
    panels: Sequence[PrintedCard],
    options: PrintOptions,
    path: Path,
    report: Report,
) -> Iterator[WrittenDocument]:
    """Writes the box for `cards`, from the rendered `box_faces`. Yields nothing if there are none."""
    items = [card.item for card in cards]
    if len(panels) == len(PANELS) and (sections := plan_game_box(edition, items, options, report)):
        from cardgen.impose.drawing import draw_sheets

        draw_sheets(sections, panels, path, edition.title)
        sheets = describe_sections(sections, 1)
        about = f"a tuck box of {box_size(edition, items)} on {counted(sheets.sheets, 'sheet')}"
        yield WrittenDocument(path, sheets.pages, about, sheets.instructions)


def _held(box: ComposedBox, items: Sequence[SheetItem]) -> list[SheetItem]:
    if box.holds:
        return [item for item in items if item.count and item.deck in box.holds and not item.cutout.tile]
    return [item for item in items if item.count and item.cutout.kind == "cards"]


def _panel(box: ComposedBox, name: PanelName, size: Size, contents: list[Prose]) -> ComposedCard:
    own = {"front": box.front, "back": box.back}.get(name)
    face = own or box.face
    if face.template == box.face.template:
        shared = {key: value for key, value in box.face.fields.items() if key != "art" or name == "front"}
        fields: dict[str, Data] = {**shared, **(own.fields if own else {}), "panel": literal(name)}
        if name == "back":
            fields["contents"] = tuple(contents)
        text = face.text if own or name == "back" else Prose()
        face = replace(face, title=face.title or box.face.title, text=text, fields=fields)
    options = CardOptions(
        size=size,
        shape="square",
        corners=0,
        landscape=False,
        tile=False,
        overflow="error",
        min_text=face.print.min_text,
        wording=face.print.wording,
    )
    return replace(face, id=f"box {name}", count=1, back=None, deck="", print=options)
