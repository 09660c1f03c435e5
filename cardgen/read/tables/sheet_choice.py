"""Chooses which of a workbook's sheets to read."""

import re
from collections.abc import Collection
from pathlib import Path

from cardgen import codes
from cardgen.diagnostics import CardgenError, Report, Span, failure, suggest
from cardgen.model.options import TableOptions
from cardgen.model.tree import Text
from cardgen.read.headings import normalise_heading
from cardgen.read.sheet import Sheet, SheetLoader, comma_list, option_usage, quote_value
from cardgen.read.tables.header import has_card_headings, likely_header, looks_like_cards

ALL = "all"
_NOT_CARDS = re.compile(
    r"\b(notes?|read ?me|about|help|instructions|settings?|config|change ?log|history|to ?do|stats|statistics"
    r"|summary|totals?|balance|lookups?|legend|playtests?)\b",
    re.IGNORECASE,
)


def choose_sheets(
    loaders: list[SheetLoader], file: str, options: TableOptions, elsewhere: Collection[str], report: Report
) -> list[Sheet]:
    """Returns the sheets that the user named, or else the first sheet of cards and those that match it.

    `elsewhere` names the sheets that other `include:` entries of the game read.
    """
    wants_all = any(name.strip().lower() == ALL and not _find(loaders, name) for name in options.sheet)
    named = [
        _find(loaders, name) or _refuse(loaders, name, file)
        for name in options.sheet
        if name.strip().lower() != ALL or _find(loaders, name)
    ]
    taken = [_find(loaders, name) for name in elsewhere]
    if options.sheet and not wants_all:
        chosen = [loader.load() for loader in dict.fromkeys(named)]
    else:
        offered = [loader for loader in loaders if not loader.hidden or loader in named]
        first = _first_with_cards(offered, loaders, file, Report() if wants_all else report)
        chosen = []
        left_out: list[Sheet] = []
        for loader in offered:
            if loader.name == first.name or loader in named:
                chosen += [] if wants_all and loader in taken else [loader.load()]
            elif loader not in taken and (sheet := _try_to_load(loader, report)):
                if _matches(sheet, first, options):
                    chosen.append(sheet)
                elif looks_like_cards(sheet.rows) and not _NOT_CARDS.search(sheet.name):
                    (chosen if wants_all else left_out).append(sheet)
        for sheet in left_out:
            _warn_of_left_out(sheet, first, report)
    _note_choice(chosen, [loader for loader in loaders if loader not in taken])
    return chosen


def _find(loaders: list[SheetLoader], name: str) -> SheetLoader | None:
    known = {str(number): loader for number, loader in enumerate(loaders, 1)}
    known |= {loader.name.strip().casefold(): loader for loader in loaders}
    return known.get(name.strip().casefold())


def _refuse(loaders: list[SheetLoader], name: Text, file: str) -> SheetLoader:
    names = [loader.name for loader in loaders]
    hint = suggest(name, names) or f"Its sheets are numbered 1 to {len(loaders)}."
    message = f"`{Path(file).name}` has no sheet {quote_value(name)}."
    raise failure(codes.UNKNOWN_SHEET, message, name.span if name.span.file else Span(file), hint)


def _first_with_cards(
    offered: list[SheetLoader], loaders: list[SheetLoader], file: str, report: Report
) -> Sheet:
    """Picks the first sheet with usual headings, else the first that holds anything."""
    first = None
    for loader in offered:
        sheet = loader.load()
        if has_card_headings(sheet.rows):
            if first:
                message = f"Sheet `{first.name}` has no usual headings, so sheet `{sheet.name}` was read."
                hint = f"Choose the sheets with {option_usage('sheet', 'NAME')}, or `--sheet all`."
                report.warning(codes.ASSUMED_SHEET, message, first.span(), hint)
            return sheet
        if sheet.rows and (not first or len(first.rows) == 1 < len(sheet.rows)):
            first = sheet
    if first:
        return first
    hidden = comma_list(f"`{loader.name}`" for loader in loaders if loader.hidden)
    hint = f"To read a hidden sheet ({hidden}), use {option_usage('sheet', 'NAME')}."
    message = f"`{Path(file).name}` has no visible sheet with anything on it."
    raise failure(codes.NO_CARDS, message, Span(file), hint if hidden else "Add some cards.")


def _try_to_load(loader: SheetLoader, report: Report) -> Sheet | None:
    """Loads a sheet that nobody asked for. One that is huge or damaged must not stop the others."""
    try:
        return loader.load()
    except CardgenError as error:
        cause = error.diagnostics[0]
        message = f"Sheet `{loader.name}` could not be searched for cards. {cause.message}"
        hint = f"If it has none, name the other sheets with {option_usage('sheet', 'NAME')}."
        report.warning(codes.UNREAD_SHEET, message, cause.span, hint)
        return None


def _matches(sheet: Sheet, first: Sheet, options: TableOptions) -> bool:
    """Tells whether a sheet has the first one's headings, in any order, and something below them."""
    header, model = likely_header(sheet, options), likely_header(first, options)
    if not header or not model or (header.number == sheet.rows[-1].number and not sheet.pictures):
        return False
    return set(map(normalise_heading, header.cells.values())) == set(
        map(normalise_heading, model.cells.values())
    )


def _warn_of_left_out(sheet: Sheet, first: Sheet, report: Report) -> None:
    report.warning(
        codes.UNREAD_SHEET,
        f"Sheet `{sheet.name}` seems to hold cards, but was left out, as its headings differ from those of "
        f"sheet `{first.name}`.",
        sheet.rows[0].first.span,
        f"To print every sheet of cards, use {option_usage('sheet', ALL)}.",
        "To choose, give `--sheet NAME` once for each sheet (`sheet: [NAME, NAME]` under `include:`).",
    )


def _note_choice(chosen: list[Sheet], loaders: list[SheetLoader]) -> None:
    read = {sheet.name for sheet in chosen}
    others = [f"`{each.name}`{' (hidden)' * each.hidden}" for each in loaders if each.name not in read]
    for sheet in chosen:
        unread = f"; not read: {comma_list(others, 100)}" if others and sheet is chosen[0] else ""
        sheet.assumptions.insert(0, f"Sheet: `{sheet.name}`{unread}.")
