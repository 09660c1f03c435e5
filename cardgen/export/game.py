"""Conducts an export."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Literal

from cardgen import codes
from cardgen.checks.engine_manifest import engine_manifest
from cardgen.checks.suppressions import SuppressingReport
from cardgen.diagnostics import Report, failure
from cardgen.model.printed import PrintedCard
from cardgen.model.sizes import CARD_SIZES
from cardgen.pipeline.atomic_output import Stage, output_folder, refuse_links, staged
from cardgen.pipeline.documents import render_faces
from cardgen.pipeline.engine_results import engine_results_of
from cardgen.pipeline.load import LoadedGame, load_game
from cardgen.pipeline.request import Request
from cardgen.pipeline.selection import cards_to_print

Target = Literal["png", "shop", "tts", "html", "markdown", "engine"]


def export_game(
    path: Path,
    output: Path,
    target: Target,
    request: Request,
    report: SuppressingReport,
    *,
    dpi: int,
    base_url: str,
) -> list[Path]:
    """engine.json goes beside the PDFs; every other target has a folder of its own there."""
    loaded = load_game(path, request.load, report)
    report.stop_if_failed(request.strict)
    folder = output_folder(loaded.edition, output) / ("" if target == "engine" else target)
    refuse_links(folder, output)
    with staged(folder) as stage:
        if target == "engine":
            manifest = json.dumps(engine_manifest(loaded.edition), ensure_ascii=False, indent=2)
            (stage.new / "engine.json").write_text(manifest + "\n", "utf-8")
            return stage.publish(None)
        if target == "html":
            from cardgen.export.html import export_html

            export_html(loaded.edition, engine_results_of(loaded, report), stage.new, report)
        elif target == "markdown":
            from cardgen.export.markdown import export_markdown

            export_markdown(loaded.edition, engine_results_of(loaded, report), stage.new, report)
        else:
            cards = _faces(_for_shops(loaded) if target == "shop" else loaded, request, stage, report)
            _images(target, cards, loaded.edition.title, stage, report, dpi, base_url)
            if credits := loaded.edition.icon_credits:
                (stage.new / "credits.txt").write_text("\n".join(credits) + "\n", "utf-8")
        report.stop_if_failed(request.strict)
        return stage.publish({"target": target}, adding=bool(request.cards))[:-1]


def _for_shops(loaded: LoadedGame) -> LoadedGame:
    """What the shops sell as poker size is the slightly larger US one."""
    if loaded.options.size != CARD_SIZES["poker"]:
        return loaded
    return replace(loaded, options=replace(loaded.options, size=CARD_SIZES["us_poker"]))


def _faces(loaded: LoadedGame, request: Request, stage: Stage, report: Report) -> list[PrintedCard]:
    cards = cards_to_print(loaded.edition, request.cards, report)
    faces = render_faces(loaded, cards, request.run, stage.scratch, report)
    report.stop_if_failed(request.strict)
    if not faces:
        hint = "For rules, export to `html` or `markdown`."
        raise failure(codes.NOTHING_TO_PRINT, "There are no cards to export.", loaded.edition.game.span, hint)
    return faces


def _images(
    target: Target,
    cards: list[PrintedCard],
    title: str,
    stage: Stage,
    report: Report,
    dpi: int,
    base_url: str,
) -> None:
    from cardgen.export.png import export_png
    from cardgen.export.shop import export_shop
    from cardgen.export.tts import export_tts

    if target == "png":
        export_png(cards, stage.new, report, title=title, dpi=dpi)
    elif target == "shop":
        export_shop(cards, stage.new, report, title=title)
    else:
        export_tts(
            cards, stage.new, report, title=title, base_url=base_url or stage.folder.resolve().as_uri()
        )
