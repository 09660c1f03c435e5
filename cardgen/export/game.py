"""Exports a loaded game: lays out what the target needs, writes its files, and publishes them."""

import json
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from cardgen import codes
from cardgen.checks.engine_manifest import engine_manifest
from cardgen.diagnostics import Report, failure
from cardgen.model.citation_targets import REFERENCE_ERRORS
from cardgen.model.printed import KINDS, PrintedCard
from cardgen.model.sizes import CARD_SIZES, DEFAULT_CARD_SIZE
from cardgen.pipeline.atomic_output import Stage, output_folder, refuse_links, staged
from cardgen.pipeline.documents import render_box, render_faces, write_cards
from cardgen.pipeline.engine_results import engine_results_of
from cardgen.pipeline.load import LoadedGame, check_paper
from cardgen.pipeline.request import CardSelection, RunOptions
from cardgen.pipeline.selection import cards_to_print, with_figures

if TYPE_CHECKING:
    from cardgen.export.inks import Separation

Target = Literal["png", "shop", "tts", "grid", "cut", "html", "markdown", "bbcode", "engine"]


@dataclass(frozen=True, kw_only=True)
class ExportOptions:
    """What to export, and how. `cmyk` is an ICC profile; it turns the shop's PDFs into PDF/X."""

    target: Target
    cards: CardSelection = field(default_factory=CardSelection)
    run: RunOptions = field(default_factory=RunOptions)
    strict: bool = False
    dpi: int = 300
    base_url: str = ""
    cmyk: Path | None = None
    pdfx: Literal["x-4", "x-1a"] = "x-4"
    max_ink: int | None = None


def export_game(loaded: LoadedGame, output: Path, options: ExportOptions, report: Report) -> list[Path]:
    """Writes one target's files and returns their paths. Each target but `engine` has a folder of its own."""
    game = loaded.edition.game
    if options.target == "markdown" and game.bare and game.has_rulebook:  # the copy is where they get mended
        report.soften((*REFERENCE_ERRORS, codes.DUPLICATE_NUMBER, codes.BACKWARDS_RANGE))
    report.stop_if_failed(options.strict)
    folder = output_folder(loaded.edition, output) / ("" if options.target == "engine" else options.target)
    refuse_links(folder, output)
    with staged(folder) as stage:
        if options.target == "engine":
            manifest = json.dumps(engine_manifest(loaded.edition), ensure_ascii=False, indent=2)
            (stage.new / "engine.json").write_text(manifest + "\n", "utf-8")
            return stage.publish(None)
        if options.target in ("html", "markdown", "bbcode"):
            _text(loaded, options, stage, report)
        else:
            {"shop": _shop, "cut": _cut}.get(options.target, _images)(loaded, options, stage, report)
            if credits := loaded.edition.icon_credits:
                (stage.new / "credits.txt").write_text("\n".join(credits) + "\n", "utf-8")
        report.stop_if_failed(options.strict)
        # A selection's images join those of the others. Its sheets are numbered afresh, so they do not.
        adding = bool(options.cards) and options.target not in ("cut", "grid")
        return stage.publish({"target": options.target}, adding=adding)[:-1]


def _text(loaded: LoadedGame, options: ExportOptions, stage: Stage, report: Report) -> None:
    if options.target == "html":
        from cardgen.export.html import export_html

        export_html(loaded.edition, engine_results_of(loaded, report), stage.new, report)
    elif options.target == "bbcode":
        from cardgen.export.bbcode import export_bbcode

        export_bbcode(
            loaded.edition, engine_results_of(loaded, report), stage.new, report, base_url=options.base_url
        )
    else:
        from cardgen.export.markdown import export_markdown

        export_markdown(loaded.edition, engine_results_of(loaded, report), stage.new, report)


def _printed_cards(
    loaded: LoadedGame, options: ExportOptions, stage: Stage, report: Report
) -> list[PrintedCard]:
    """Lays out the chosen cards. Raises if there are none."""
    cards = cards_to_print(loaded.edition, options.cards, report)
    printed = render_faces(loaded, cards, options.run, stage.scratch, report)
    report.stop_if_failed(options.strict)
    if not printed:
        hint = "For rules, export to `html` or `markdown`."
        raise failure(codes.NOTHING_TO_PRINT, "There are no cards to export.", loaded.edition.game.span, hint)
    return printed


def _images(loaded: LoadedGame, options: ExportOptions, stage: Stage, report: Report) -> None:
    from cardgen.export.grid import export_grid
    from cardgen.export.piles import piles_of
    from cardgen.export.png import export_png
    from cardgen.export.tts import export_tts

    edition, cards = loaded.edition, _printed_cards(loaded, options, stage, report)
    if options.target == "png":
        export_png(cards, stage.new, report, dpi=options.dpi)
        return
    piles = piles_of(cards, edition.title, {id_: deck.title for id_, deck in edition.decks.items()})
    if options.target == "grid":
        export_grid(piles, stage.new)
    else:
        base_url = options.base_url or stage.folder.resolve().as_uri()
        export_tts(piles, stage.new, title=edition.title, base_url=base_url)


def _cut(loaded: LoadedGame, options: ExportOptions, stage: Stage, report: Report) -> None:
    """Writes the cut files, with the sheets that they belong to beside them."""
    from cardgen.export.cut import write_cut_files
    from cardgen.impose.sheets import plan_sheets
    from cardgen.pipeline.box import plan_game_box, write_box

    check_paper(loaded, report)
    report.stop_if_failed(options.strict)
    edition, cards = loaded.edition, _printed_cards(loaded, options, stage, report)
    items = [card.item for card in cards]
    list(write_cards(cards, loaded.options, edition.title, stage.new / "cards.pdf", report))
    for kind in KINDS:
        own = [item for item in items if item.cutout.kind == kind]
        write_cut_files(plan_sheets(own, loaded.options, report), stage.new, kind)
    if not options.cards and (panels := render_box(loaded, cards, options.run, stage.scratch, report)):
        list(write_box(edition, cards, panels, loaded.options, stage.new / "box.pdf", report))
        write_cut_files(plan_game_box(edition, items, loaded.options, report), stage.new, "box")


def _shop(loaded: LoadedGame, options: ExportOptions, stage: Stage, report: Report) -> None:
    from cardgen.export.inks import Separation
    from cardgen.export.shop import export_shop

    separation = Separation(options.cmyk, options.max_ink) if options.cmyk else None
    if separation and options.pdfx == "x-1a" and separation.version > 2:
        message = (
            f"PDF/X-1a takes only ICC profiles of version 2, and this is of version {separation.version}."
        )
        raise failure(codes.BAD_PROFILE, message, None, "Use `--pdfx x-4`, or another profile.")
    with_booklet = bool(separation and loaded.edition.rules and not options.cards)
    if any(card.count for card in loaded.edition.cards) or not with_booklet:
        cards = _printed_cards(_at_the_shops_size(loaded), options, stage, report)
        export_shop(cards, stage.new, report, title=loaded.edition.title)
    if with_booklet:
        _shop_booklet(loaded, options, stage, report)
    report.stop_if_failed(options.strict)
    if separation:
        _convert_to_pdfx(stage.new, separation, options, loaded.edition.title, report)


def _at_the_shops_size(loaded: LoadedGame) -> LoadedGame:
    """Cards for which no size was given become the shops' poker size, which is the slightly larger US one."""
    if loaded.options.size is not DEFAULT_CARD_SIZE or loaded.options.shape not in ("rectangle", "rounded"):
        return loaded
    return replace(loaded, options=replace(loaded.options, size=CARD_SIZES["us_poker"]))


def _shop_booklet(loaded: LoadedGame, options: ExportOptions, stage: Stage, report: Report) -> None:
    from cardgen.export.pdfx import add_bleed
    from cardgen.export.shop import PDF_BLEED
    from cardgen.render.booklet.rules import write_rules

    edition, path = loaded.edition, stage.new / "rules.pdf"
    figures = render_faces(loaded, with_figures(edition, []), options.run, stage.scratch, report)
    report.stop_if_failed(options.strict)
    write_rules(edition, engine_results_of(loaded, report), figures, loaded.options, path, report)
    report.stop_if_failed(options.strict)
    add_bleed(path, PDF_BLEED)


def _convert_to_pdfx(
    folder: Path, separation: "Separation", options: ExportOptions, title: str, report: Report
) -> None:
    from cardgen.export.pdfx import NAMES, convert, coverage_report

    coverages = [convert(path, separation, options.pdfx, title) for path in sorted(folder.glob("*.pdf"))]
    (folder / "ink.txt").write_text(coverage_report(coverages, separation, options.pdfx), "utf-8")
    for file, pages in coverages:
        message = (
            f"{file} is {NAMES[options.pdfx]}. Its ink coverage is at most {max(pages):.0f}%, "
            f"on page {pages.index(max(pages)) + 1}."
        )
        report.note(codes.INK_COVERAGE, message, None, "ink.txt lists every page. `--max-ink` sets a limit.")
