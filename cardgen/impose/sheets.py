"""Plans and writes a file of sheets: cards, pieces or boards."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from cardgen import codes
from cardgen.diagnostics import Report
from cardgen.impose.boards import check_boards, plan_boards
from cardgen.impose.grids import Footprint
from cardgen.impose.instructions import WrittenSheets, describe_sections
from cardgen.impose.packing import Sheet, pack
from cardgen.impose.paper_layout import PaperLayout
from cardgen.impose.plan import PlannedSheet, Section, SheetLayout
from cardgen.impose.sheet_checks import backs_fit, backs_stay_on_paper, checked_paper_layout
from cardgen.impose.sheet_layout import Sides, lay_out
from cardgen.model.labels import worded
from cardgen.model.options import Backs, PrintOptions
from cardgen.model.outlines import Shape
from cardgen.model.printed import KINDS, Cutout, PrintedCard, SheetItem

_ORDER: tuple[Backs, ...] = ("duplex", "separate", "fold", "none")
_SLANTED_CUTS = "Cut hexes and triangles with a knife, in long lines from mark to mark."
_CUTTING: dict[Shape, str] = {
    "square": "Cut counters into strips, then across.",
    "circle": "Cut circles into rows, then punch them out with the punch upside down, centred on the ticks.",
    "hex": _SLANTED_CUTS,
    "hex_flat": _SLANTED_CUTS,
    "triangle": _SLANTED_CUTS,
    "standee": "Fold each standee in half, glue it back to back above the feet, and bend the feet outwards.",
    "divider": "Cut round the dividers' tabs along the grey lines.",
}


class _Group(NamedTuple):
    """Cards that share their sheet options, by their indexes, and the paper that they go on."""

    cards: list[int]
    paper: PaperLayout


def check_sheets(items: Sequence[SheetItem], options: PrintOptions, report: Report) -> None:
    """Reports options that cannot work, before any card is rendered."""
    if items and options.backs not in (None, "none") and not any(item.back for item in items):
        message = f"Backs are set to `{options.backs}`, but no card has one, so only fronts are printed."
        report.note(codes.NO_BACKS, message, None, "Give the game or a card a `back`.")
    for kind in KINDS:
        own = [item for item in items if item.cutout.kind == kind]
        if kind == "boards":
            check_boards(own, options, report)
        else:
            _groups(own, options, report)


def plan_sheets(items: Sequence[SheetItem], options: PrintOptions, report: Report) -> list[Section]:
    """Plans every copy of cards of one kind, two-sided sheets first. After an error the plan is empty."""
    if items and items[0].cutout.tile:
        return plan_boards(items, options, report)
    groups = _groups(items, options, report)
    backed = (items[index] for group in groups if group.paper.backs != "none" for index in group.cards)
    if not backs_fit(backed, report):
        return []
    sections: list[Section] = []
    for cards, paper in groups:
        sheets = pack(
            [(Footprint.of(items[card].cutout.outline), items[card].count) for card in cards], paper
        )
        if not backs_stay_on_paper(set(sheets), paper, report):
            return []
        sections += _sections(sheets, cards, items, paper)
    return sorted(sections, key=lambda section: _ORDER.index(section.paper.backs))


def write_sheets(
    cards: Sequence[PrintedCard], options: PrintOptions, path: Path, report: Report, *, title: str
) -> WrittenSheets:
    """Writes every copy of cards of one kind. With no copies, or after an error, it writes nothing."""
    cards = [card for card in cards if card.count]
    sections = plan_sheets([card.item for card in cards], options, report)
    if not sections:
        return WrittenSheets(0, 0, 0, "")
    from cardgen.impose.drawing import draw_sheets  # Checking needs no pikepdf.

    draw_sheets(sections, cards, path, title)
    return describe_sections(sections, sum(card.count for card in cards))


def _groups(items: Sequence[SheetItem], options: PrintOptions, report: Report) -> list[_Group]:
    """Sorts cards by the options of their sheets. After an error it returns none."""
    alike: dict[PrintOptions, list[int]] = {}
    known: dict[tuple[Cutout, bool], list[int]] = {}
    backed_decks = {item.deck for item in items if _needs_back_side(item)}
    # Decks without backs come last, so that their sheets are one-sided.
    for index, item in sorted(enumerate(items), key=lambda pair: pair[1].deck not in backed_decks):
        if (key := (item.cutout, _needs_back_side(item))) not in known:
            own = item.cutout.options(options)
            # A card without a back may share a two-sided sheet, but there is no reason to fold it.
            backs = "none" if own.backs == "fold" and not _needs_back_side(item) else own.backs
            known[key] = alike.setdefault(replace(own, backs=backs or "duplex"), [])
        known[key].append(index)
    groups: list[_Group] = []
    for own, cards in alike.items():
        members = [items[card] for card in cards]
        mode = own.backs if own.backs and any(map(_needs_back_side, members)) else "none"
        # The two-sided pages of a file lie alike, so that a printer turns them alike.
        duplex = (group.paper.page for group in groups if group.paper.backs == mode == "duplex")
        if paper := checked_paper_layout(members, own, mode, next(duplex, None), report):
            groups.append(_Group(cards, paper))
    return groups if len(groups) == len(alike) else []


def _needs_back_side(item: SheetItem) -> bool:
    """A standee's back is printed beside its front."""
    return bool(item.back) and item.cutout.outline.shape != "standee"


def _sections(
    sheets: list[Sheet], cards: list[int], items: Sequence[SheetItem], paper: PaperLayout
) -> Iterator[Section]:
    """Lays the sheets out. Those that turn out to hold no back make a one-sided section of their own."""
    one_sided = replace(paper, backs="none")
    layouts: dict[tuple[Sheet, tuple[Sides, ...]], SheetLayout] = {}  # most sheets are laid out alike
    planned: dict[Backs, list[PlannedSheet]] = {}
    for sheet in sheets:
        own = tuple(cards[card] for block in sheet for card in block.cards)
        places = count()
        numbered = tuple(block._replace(cards=tuple(next(places) for _ in block.cards)) for block in sheet)
        sides = tuple(Sides(items[card].cutout.outline, items[card].back) for card in own)
        if not (layout := layouts.get((numbered, sides))):
            backed = any(_needs_back_side(items[card]) for card in own)
            layout = layouts[numbered, sides] = lay_out(numbered, sides, paper if backed else one_sided)
        folding = worded(paper.options.language, "Fold on the dashed line, glue, then cut.") * (
            layout.paper.backs == "fold"
        )
        planned.setdefault(layout.paper.backs, []).append(PlannedSheet(layout, own, assembly=folding))
    sharing = ["Where sizes share a sheet, cut them apart first."] if max(map(len, sheets)) > 1 else []
    for own_sheets in planned.values():
        shapes = dict.fromkeys(items[card].cutout.outline.shape for each in own_sheets for card in each.cards)
        cutting = [_CUTTING[shape] for shape in shapes if shape in _CUTTING]
        if paper.options.marks == "silhouette":
            cutting = ["Cut with the files from `export --to cut`."]
            cutting += [_CUTTING["standee"]] * ("standee" in shapes)
        assembly = tuple(worded(paper.options.language, sentence) for sentence in (*sharing, *cutting))
        yield Section(own_sheets[0].layout.paper, own_sheets, assembly)
