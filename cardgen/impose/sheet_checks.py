"""Checks that cards fit the paper and their backs, and says what would make them fit."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from cardgen import codes
from cardgen.diagnostics import Report
from cardgen.impose.geometry import upright
from cardgen.impose.grids import Footprint
from cardgen.impose.instructions import paper_name
from cardgen.impose.packing import Block, Sheet, block_rects
from cardgen.impose.paper_layout import PaperLayout, capacity, choose_paper_layout
from cardgen.model.contours import Rect
from cardgen.model.options import Backs, PrintOptions
from cardgen.model.printed import SheetItem
from cardgen.model.sizes import PAPERS, Size

_EASY_MARK = 2.0


def backs_fit(items: Iterable[SheetItem], report: Report) -> bool:
    """Whether every back is the size of its front, one way round or the other."""
    fit = True
    for item in items:
        if item.back and upright(item.back) != upright(front := item.cutout.outline.size):
            fit = False
            message = f"Card `{item.id}` is {front}, but its back is {item.back}."
            report.error(codes.BACK_SIZE, message, item.span, "Give both sides the same `size`.")
    return fit


def checked_paper_layout(
    items: Sequence[SheetItem], options: PrintOptions, backs: Backs, preferred: Size | None, report: Report
) -> PaperLayout | None:
    """Chooses how the paper lies for these cards. After reporting an error it returns None."""
    copies: Counter[Footprint] = Counter()
    for item in items:
        copies[Footprint.of(item.cutout.outline)] += item.count
    paper = choose_paper_layout(copies, options, backs, preferred)
    grids = {footprint: paper.best_grid(footprint) for footprint in copies}
    if not all(grid.capacity for grid in grids.values()):
        _report_too_large(items, options, backs, report)
        return None
    for footprint in grids:
        if items[0].cutout.kind == "cards" and options.marks == "edge":
            _note_if_tight(footprint, paper, report)
    full_sheets = [(Block(grid, ()),) for grid in grids.values()]
    return paper if backs_stay_on_paper(full_sheets, paper, report) else None


def backs_stay_on_paper(sheets: Iterable[Sheet], paper: PaperLayout, report: Report) -> bool:
    offset, page = paper.options.back_offset, Rect.at(0, 0, paper.page)
    if paper.backs in ("none", "fold") or all(
        page.holds(rect.moved(*offset)) for sheet in sheets for rect in block_rects(sheet, paper)
    ):
        return True
    message = f"A back offset of {offset.x:g}mm,{offset.y:g}mm moves the backs off the paper."
    report.error(
        codes.BACK_OFFSET, message, None, "Printers drift a few millimetres. `cardgen calibrate` measures it."
    )
    return False


def _note_if_tight(footprint: Footprint, paper: PaperLayout, report: Report) -> None:
    options, grid, size = paper.options, paper.best_grid(footprint), footprint.size
    unmarked = replace(paper, options=replace(options, marks="lines")).best_grid(footprint).capacity
    if unmarked > grid.capacity:
        message = f"A sheet holds {grid.capacity} cards of {size}: {unmarked} leave no room for edge marks."
        hint = f"For {unmarked}, use `--marks lines` or a smaller margin."
        report.note(codes.TIGHT_SHEET, message, None, hint)
    elif (room := paper.room_round(grid)) < _EASY_MARK:
        message = f"With {grid.capacity} cards of {size} to a sheet, some cut marks are tiny."
        margin = math.floor(options.margin + room) + 1
        hint = f"Use `--marks lines`, or `--margin {margin}mm` for fewer cards and longer marks."
        report.note(codes.TIGHT_SHEET, message, None, hint)


def _report_too_large(
    items: Sequence[SheetItem], options: PrintOptions, backs: Backs, report: Report
) -> None:
    paper = paper_name(options.paper)
    alike: dict[Footprint, list[SheetItem]] = {}
    for item in items:
        alike.setdefault(Footprint.of(item.cutout.outline), []).append(item)
    too_large = {
        footprint: own for footprint, own in alike.items() if not capacity(footprint, options, backs)
    }
    if not too_large:
        sizes = ", ".join(f"{footprint.size} (`{own[0].id}`)" for footprint, own in alike.items())
        hint = "Use `--backs separate`, or print each size with `--only`."
        report.error(
            codes.CARD_TOO_LARGE, f"No one fold of {paper} suits all the sizes: {sizes}.", None, hint
        )
    for footprint, (first, *others) in too_large.items():
        outline = first.cutout.outline
        measure = f"{footprint.size} unfolded" if outline.shape == "standee" else str(outline)
        bleed = f" with {options.bleed:g} mm of bleed" if options.bleed else ""
        noun = "Card" if first.cutout.kind == "cards" else "Piece"
        more = f" Nor do {len(others):,} more of that size." if others else ""
        report.error(
            codes.CARD_TOO_LARGE,
            f"{noun} `{first.id}` ({measure}{bleed}) does not fit "
            f"on {'half of ' if backs == 'fold' else ''}{paper} inside a margin of {options.margin:g} mm."
            f"{more} Cards are never scaled.",
            first.span,
            *_ways_to_fit(footprint, options, backs),
        )


def _ways_to_fit(footprint: Footprint, options: PrintOptions, backs: Backs) -> list[str]:
    changes = {
        "`--backs separate`": (options, "separate"),
        "`--marks lines`": (replace(options, marks="lines"), backs),
        "no `--bleed`": (replace(options, bleed=None), backs),
        "`--margin 5mm`": (replace(options, margin=5), backs),
        **{f"`--paper {name}`": (replace(options, paper=paper), backs) for name, paper in PAPERS.items()},
    }
    ways = [words for words, (changed, mode) in changes.items() if capacity(footprint, changed, mode)]
    size = "`--size`" if upright(footprint.size) == upright(options.size) else "`size` under its `print:`"
    return [
        f"It fits with {' or '.join(ways)}." if ways else f"Use a larger `--paper` or a smaller {size}.",
        "To spread it over several sheets, set `tile: true` under its `print:`.",
    ]
