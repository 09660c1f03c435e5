"""Checks that cards fit the paper, and writes their sheets."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from cardgen import codes
from cardgen.diagnostics import Report
from cardgen.impose.geometry import Rect, upright
from cardgen.impose.instructions import WrittenSheets, paper_name, print_settings
from cardgen.impose.packing import Block, Sheet, block_rects, pack
from cardgen.impose.paper_layout import PaperLayout, backs_mode, capacity, choose_paper_layout
from cardgen.model.options import Backs, PrintOptions
from cardgen.model.printed import PrintedCard
from cardgen.model.sizes import PAPERS, Size

__all__ = ["WrittenSheets", "backs_fit", "check_sheets", "write_sheets"]

_EASY_MARK = 2.0
_NOTHING = WrittenSheets(0, 0, 0, "")


def check_sheets(sizes: Iterable[Size], options: PrintOptions, has_backs: bool, report: Report) -> None:
    """Report options that cannot work, before any card is rendered."""
    _checked_paper_layout(Counter(sizes), options, has_backs, report)


def write_sheets(
    cards: Sequence[PrintedCard], options: PrintOptions, path: Path, report: Report, *, title: str
) -> WrittenSheets:
    """Write every copy of every card. With no copies, or after reporting an error, write nothing."""
    from cardgen.impose.drawing import draw_sheets  # Checking needs no pikepdf.

    cards = [card for card in cards if card.count]
    copies: Counter[Size] = Counter()
    for card in cards:
        copies[card.front.size] += card.count
    paper = _checked_paper_layout(copies, options, any(card.back for card in cards), report)
    if not paper or (paper.backs != "none" and not backs_fit(cards, report)):
        return _NOTHING
    sheets = pack([(card.front.size, card.count) for card in cards], paper)
    if not _backs_stay_on_paper(set(sheets), paper, report):
        return _NOTHING
    draw_sheets(sheets, cards, paper, path, title)
    pages = len(sheets) * (2 if paper.backs in ("duplex", "separate") else 1)
    sheet_count = len(sheets) if paper.backs == "duplex" else pages
    sharing = " Where sizes share a sheet, cut them apart first." if max(map(len, sheets)) > 1 else ""
    return WrittenSheets(pages, sheet_count, copies.total(), _instructions(paper, len(sheets)) + sharing)


def backs_fit(cards: Iterable[PrintedCard], report: Report) -> bool:
    """Whether every back is the size of its front, one way round or the other."""
    fit = True
    for card in cards:
        if card.back and upright(card.back.size) != upright(card.front.size):
            fit = False
            message = f"Card `{card.id}` is {card.front.size}, but its back is {card.back.size}."
            report.error(codes.BACK_SIZE, message, None, "Give both sides the same `size`.")
    return fit


def _checked_paper_layout(
    copies: Counter[Size], options: PrintOptions, has_backs: bool, report: Report
) -> PaperLayout | None:
    if not copies:
        return None
    backs = backs_mode(options, has_backs)
    if options.backs not in (None, backs):
        message = f"Backs are set to `{options.backs}`, but no card has one, so only fronts are printed."
        report.note(codes.NO_BACKS, message, None, "Give the game or a card a `back`.")
    paper = choose_paper_layout(copies, options, backs)
    grids = {size: paper.best_grid(size) for size in copies}
    if not all(grid.capacity for grid in grids.values()):
        _report_too_large(list(copies), options, backs, report)
        return None
    for size, grid in grids.items():
        unmarked = replace(paper, options=replace(options, marks="lines")).best_grid(size).capacity
        if unmarked > grid.capacity:
            message = (
                f"A sheet holds {grid.capacity} cards of {size}: {unmarked} leave no room for edge marks."
            )
            report.note(
                codes.TIGHT_SHEET, message, None, f"For {unmarked}, use `--marks lines` or a smaller margin."
            )
        elif options.marks == "edge" and (room := paper.room_round(grid)) < _EASY_MARK:
            message = f"With {grid.capacity} cards of {size} to a sheet, some cut marks are tiny."
            margin = math.floor(options.margin + room) + 1
            hint = f"Use `--marks lines`, or `--margin {margin}mm` for fewer cards and longer marks."
            report.note(codes.TIGHT_SHEET, message, None, hint)
    full_sheets = [(Block(grid, ()),) for grid in grids.values()]
    return paper if _backs_stay_on_paper(full_sheets, paper, report) else None


def _report_too_large(sizes: list[Size], options: PrintOptions, backs: Backs, report: Report) -> None:
    name = paper_name(options.paper)
    too_large = [size for size in sizes if not capacity(size, options, backs)]
    if not too_large:
        message = f"No one fold of {name} suits all the card sizes: {', '.join(map(str, sizes))}."
        report.error(
            codes.CARD_TOO_LARGE, message, None, "Use `--backs separate`, or print each size with `--only`."
        )
    for size in too_large:
        changes = {
            "`--backs separate`": (options, "separate"),
            "`--marks lines`": (replace(options, marks="lines"), backs),
            "no `--bleed`": (replace(options, bleed=None), backs),
            "`--margin 5mm`": (replace(options, margin=5), backs),
            **{f"`--paper {key}`": (replace(options, paper=sheet), backs) for key, sheet in PAPERS.items()},
        }
        ways = [words for words, (changed, mode) in changes.items() if capacity(size, changed, mode)]
        bleed = f" with {options.bleed:g} mm of bleed" if options.bleed else ""
        report.error(
            codes.CARD_TOO_LARGE,
            f"A card of {size}{bleed} does not fit on {'half of ' if backs == 'fold' else ''}{name} "
            f"inside a margin of {options.margin:g} mm. Cards are never scaled.",
            None,
            f"It fits with {' or '.join(ways)}." if ways else "Use a larger `--paper` or a smaller `--size`.",
        )


def _backs_stay_on_paper(sheets: Iterable[Sheet], paper: PaperLayout, report: Report) -> bool:
    offset, page = paper.options.back_offset, Rect.at(0, 0, paper.page)
    if paper.backs in ("none", "fold") or all(
        page.holds(box.moved(*offset)) for sheet in sheets for box in block_rects(sheet, paper)
    ):
        return True
    message = f"A back offset of {offset.x:g}mm,{offset.y:g}mm moves the backs off the paper."
    report.error(
        codes.BACK_OFFSET, message, None, "Printers drift a few millimetres. `cardgen calibrate` measures it."
    )
    return False


def _instructions(paper: PaperLayout, count: int) -> str:
    settings = print_settings(paper.page, paper.flip)
    if paper.backs == "fold":
        return f"{settings}. Fold each sheet on the dashed line, print side out, glue it, then cut."
    if paper.backs == "separate":
        fronts, backs = (
            ("Page 1", "page 2") if count == 1 else (f"Pages 1–{count}", f"pages {count + 1}–{2 * count}")
        )
        return (
            f"{settings}. {fronts}: fronts; {backs}: backs, to sleeve or glue behind them, "
            f"or to print on the same paper turned over on its {paper.options.flip} edge."
        )
    return f"{settings}."
