"""Writes the rule booklet, in reading order."""

import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from cardgen.diagnostics import Report
from cardgen.model.edition import Edition
from cardgen.model.engine_results import EngineResults
from cardgen.model.options import PrintOptions
from cardgen.model.printed import PrintedCard
from cardgen.render.booklet import outline
from cardgen.render.booklet.assembly import assemble
from cardgen.render.booklet.figures import Figures
from cardgen.render.booklet.index import index_of
from cardgen.render.booklet.jobs import Job, Part
from cardgen.render.booklet.page_format import PageFormat
from cardgen.render.booklet.paged_renderer import PagedRenderer, require_room
from cardgen.render.booklet.views import Views

# Less text than this, in characters to a square millimetre of page, is a leaflet with no cover.
_LEAFLET_DENSITY = 0.19
_FIGURE_CHARACTERS, _RULE_CHARACTERS = 500, 60  # the text that would take as much room
_FEWEST_INDEXED = 3
_CREDITS_FOR_A_BACK = 300
_CONTENTS_LINE, _CONTENTS_FRAME = 4.55, 42.0  # millimetres: one entry; the heading and the back matter
_LEAST_ORNAMENT, _BACK_FOOT = 25.0, 5.0


class WrittenBooklet(NamedTuple):
    """What folding needs to know of a booklet. With `back_cover`, blank pages go before the last page."""

    pages: int
    back_cover: bool


def write_rules(
    edition: Edition,
    engine_results: EngineResults,
    cards: Sequence[PrintedCard],
    options: PrintOptions,
    path: Path,
    report: Report,
) -> WrittenBooklet:
    """Writes the booklet to `path`. `cards` are the faces that its figures show."""
    form = PageFormat.of(edition, options)
    require_room(form.column, "the booklet", edition)
    figures = Figures(cards, *form.column)
    shown = {card for rule in edition.all_rules for card in rule.figures if figures.has(card)}
    targets = outline.Targets(edition, shown)
    with PagedRenderer(edition, options, "the booklet", "rules.css", targets) as renderer:
        views = Views(edition, engine_results, renderer.prose)
        context, expected = _context(views, figures, form, options.ink == "low")
        css = form.css(edition.title)
        parts = renderer.lay_out(
            Job(
                renderer.fill("rules.html", context),
                css,
                "folded-book" if form.columns == 1 else "book",
                expected,
                ends_in_placeholder=bool(context["back"]),
            )
        )
        back_cover = False
        if context["back"]:
            index = index_of(edition, parts[0].pages) if context["indexed"] else []
            back, back_cover = _back(
                renderer, {**context, "index": index}, form, css, len(parts[0].pages) + 1
            )
            parts.append(back)
        renderer.report(parts, report)
    assemble(parts, path, figures.drawings)
    return WrittenBooklet(sum(len(part.pages) for part in parts), back_cover)


def _context(
    views: Views, figures: Figures, form: PageFormat, low_ink: bool
) -> tuple[dict[str, object], tuple[str, ...]]:
    edition, prose = views.edition, views.prose
    prose.indexing = True
    rules = views.rules(figures.rows)
    prose.indexing = False
    length = sum(len(each.typed) + 10 for each in prose.written)
    length += _FIGURE_CHARACTERS * len(figures.drawings) + _RULE_CHARACTERS * len(rules)
    is_book = length >= _LEAFLET_DENSITY * form.size.width * form.size.height
    indexed = is_book and len(prose.mentioned) >= _FEWEST_INDEXED
    contents = outline.contents(edition) if is_book else []
    return {
        "game": views.game(),
        "running_title": textwrap.shorten(edition.title, 60, placeholder="…"),
        "columns": form.columns,
        "cover": is_book and not low_ink,
        "low_ink": low_ink,
        "ornament": form.cover_ornament(edition),
        "contents": contents,
        "contents_fit": _contents_fit(contents, form),
        "rules": rules,
        "base_rules": views.base_rules(),
        "glossary": views.glossary(),
        "credits": prose.blocks(edition.credits),
        "indexed": indexed,
        "back": indexed or (is_book and len(edition.credits.typed) >= _CREDITS_FOR_A_BACK),
    }, tuple(text for rule in rules for text in rule.texts())


def _contents_fit(entries: Sequence[outline.ContentsEntry], form: PageFormat) -> str:
    """Contents that nearly fill a page get it to themselves, and those that just overfill it close up."""
    lines = sum(1 + 0.3 * (entry.level == 1) + len(entry.title) // 60 for entry in entries)
    share = (lines * _CONTENTS_LINE / form.columns + _CONTENTS_FRAME) / form.column.height
    return "own-page" if 0.65 < share <= 0.92 else "close" if 0.92 < share <= 1.3 else "run-on"


def _back(
    renderer: PagedRenderer, context: Mapping[str, object], form: PageFormat, css: str, number: int
) -> tuple[Part, bool]:
    """Lays out the index and credits: as a back cover if they fit on one, else as pages like the rest."""

    def as_cover(ornament: float) -> Part:
        more = {"as_cover": True, "ornament": form.ornament("back", ornament)}
        return renderer.lay_out(Job(renderer.fill("back.html", {**context, **more}), css))[0]

    if len((bare := as_cover(0)).pages) == 1:
        spare = (1 - bare.pages[0].filled) * form.cover.height - _BACK_FOOT
        adorned = as_cover(spare) if spare >= _LEAST_ORNAMENT and not context["low_ink"] else bare
        return adorned if len(adorned.pages) == 1 else bare, True
    css += f"@page :first {{counter-reset: page {number}}}"
    css += f"html {{break-before: {'right' if number % 2 else 'left'}}}"
    return renderer.lay_out(Job(renderer.fill("back.html", context), css, "book"))[0], False
