"""Writes the rule booklet, in reading order."""

import textwrap
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from cardgen import files
from cardgen.diagnostics import Report
from cardgen.model.edition import Edition
from cardgen.model.engine_results import EngineResults
from cardgen.model.options import PrintOptions
from cardgen.model.printed import PrintedCard
from cardgen.render.booklet import long_book, outline
from cardgen.render.booklet.assembly import assemble
from cardgen.render.booklet.figures import Figures
from cardgen.render.booklet.index import index_of
from cardgen.render.booklet.jobs import Fit, Job, Part
from cardgen.render.booklet.page_format import PageFormat
from cardgen.render.booklet.paged_renderer import PagedRenderer, require_room
from cardgen.render.booklet.theme import Theme
from cardgen.render.booklet.views import Views

_LONGEST_LEAFLET = 2  # pages
_SURELY_A_BOOK = 4  # estimated pages of half A4, to a column
_NO_FIRST_HEAD = "@page :first {@top-left {content: none} @top-right {content: none}}"
_FEWEST_INDEXED = 3
_RULES_WORTH_PREPARING = 300  # pages can be estimated only once the HTML is made, which is too late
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
    *,
    jobs: int | None = None,
    cache: bool = False,
    changed: Collection[str] = (),
) -> WrittenBooklet:
    """Writes the booklet to `path`. `cards` are the faces that its figures show.

    The rules whose `anchor` is in `changed` get a bar in the margin.
    """
    form = PageFormat.of(edition, options)
    require_room(form.column, "the booklet", edition)
    figures = Figures(edition, cards, *form.column, report)
    targets = outline.Targets(edition, set(filter(figures.has, outline.shown_cards(edition))))
    with PagedRenderer(edition, options, "the booklet", "rules.css", targets, jobs, cache) as renderer:
        if len(edition.all_rules) >= _RULES_WORTH_PREPARING:
            renderer.prepare()
        views, css = Views(edition, engine_results, renderer.prose), form.css(edition.title)
        content = _content(views, figures, form, options)
        content["changed"] = [
            outline.rule_anchor(rule) for rule in edition.all_rules if rule.anchor in changed
        ]
        estimate = sum(rule.pages for rule in content["rules"])
        context = content | _matter(views, form, options, is_book=estimate >= _SURELY_A_BOOK * form.columns)
        overlays: list[Part] = []
        if estimate >= long_book.SHORTEST_BOOK * form.columns and _can_be_cut(edition):
            parts, overlays = long_book.LongBook(renderer, context, form, css, edition.labels).lay_out()
        else:
            parts = _in_one_piece(renderer, context, css)
            # Pictures and themes make the estimate a poor one, so the real length decides.
            as_book = content | _matter(views, form, options, is_book=True)
            if len(parts[0].pages) > _LONGEST_LEAFLET + bool(context["cover"]) and as_book != context:
                parts, context = _in_one_piece(renderer, as_book, css), as_book
        back_cover = False
        if context["back"]:
            pages = [page for part in parts for page in part.pages]
            context["index"] = index_of(edition, pages) if context["indexed"] else []
            back, back_cover = _back(renderer, context, form, css, len(pages) + 1)
            parts.append(back)
        renderer.report(parts, report)
        renderer.report(overlays, report)
    assemble(parts, path, figures.drawings, overlays, renderer.right_to_left)
    return WrittenBooklet(sum(len(part.pages) for part in parts), back_cover)


def _content(views: Views, figures: Figures, form: PageFormat, options: PrintOptions) -> dict[str, Any]:
    """What rules.html prints, whether this is a leaflet or a book."""
    edition, prose = views.edition, views.prose
    prose.card_figure, prose.notes, prose.indexing = figures.in_text, "foot", True
    rules = views.rules(figures.rows)
    prose.notes, prose.indexing = "rule", False
    return {
        "game": views.game(),
        "running_title": textwrap.shorten(edition.title, 60, placeholder="…"),
        "columns": form.columns,
        "low_ink": options.ink == "low",
        "ornament": form.cover_ornament(edition),
        "in_parts": False,
        "front": True,
        "rules": rules,
        "matter": True,
        "base_rules": views.base_rules(),
        "glossary": views.glossary(),
        "credits": prose.blocks(edition.credits),
        "last_notes": prose.take_notes(),
    }


def _matter(views: Views, form: PageFormat, options: PrintOptions, is_book: bool) -> dict[str, Any]:
    """Which of the cover, contents, index and back are printed. The options overrule the length."""
    edition, terms = views.edition, len(views.prose.mentioned)
    listed = is_book if options.contents is None else options.contents
    contents = outline.contents(edition, always=bool(options.contents)) if listed else []
    indexed = is_book and terms >= _FEWEST_INDEXED if options.index is None else options.index and terms > 0
    long_credits = (
        is_book and options.cover is not False and len(edition.credits.typed) >= _CREDITS_FOR_A_BACK
    )
    return {
        "cover": is_book and options.ink != "low" if options.cover is None else options.cover,
        "back_cover": options.cover is not False,
        "contents": contents,
        "contents_fit": _contents_fit(contents, form),
        "indexed": indexed,
        "back": indexed or long_credits,
    }


def _can_be_cut(edition: Edition) -> bool:
    """Whether the game's own templates leave the pages to us, so that each part can be laid out alone."""
    folder = edition.game.folder
    own = {path.name for path in files.matching(folder, "templates/booklet/*")}
    return own.isdisjoint(("rules.html", "rules.css", "print.css")) and not Theme(folder).styles_pages


def _in_one_piece(renderer: PagedRenderer, context: Mapping[str, Any], css: str) -> list[Part]:
    expected = tuple(text for rule in context["rules"] for text in rule.texts())
    fit: Fit = "folded-book" if context["columns"] == 1 else "book"
    html = renderer.fill("rules.html", context)
    return renderer.lay_out(Job(html, css + _NO_FIRST_HEAD, fit, expected, bool(context["back"])))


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

    if context["back_cover"] and len((bare := as_cover(0)).pages) == 1:
        spare = (1 - bare.pages[0].filled) * form.cover.height - _BACK_FOOT
        adorned = as_cover(spare) if spare >= _LEAST_ORNAMENT and not context["low_ink"] else bare
        return adorned if len(adorned.pages) == 1 else bare, True
    css += long_book.starting_at(number)
    return renderer.lay_out(Job(renderer.fill("back.html", {**context, "as_cover": False}), css, "book"))[
        0
    ], False
