"""Exports the rules and cards as one web page that needs no other file."""

import base64
import hashlib
import re
from dataclasses import dataclass, replace
from html import escape, unescape
from pathlib import Path
from urllib.parse import urljoin

from markupsafe import Markup

from cardgen import files
from cardgen.diagnostics import CardgenError, Report, Span
from cardgen.export.web_style import style_for
from cardgen.markup.rule_html import Pointer
from cardgen.markup.spans import Picture
from cardgen.model.edition import ComposedCard, Edition
from cardgen.model.engine_results import EngineResults
from cardgen.model.prose import Prose
from cardgen.model.sizes import Size
from cardgen.render import images, template_paths
from cardgen.render.assets import BASE_URL, Assets, name_of, url_of
from cardgen.render.booklet import outline
from cardgen.render.booklet.figure_html import figure_html
from cardgen.render.booklet.pointers import typed_point
from cardgen.render.booklet.prose_html import ProseHtml
from cardgen.render.booklet.source_spans import span_within
from cardgen.render.booklet.views import Views
from cardgen.render.fonts import Fonts
from cardgen.render.templates import Templates

_SOURCE = re.compile(r'(<(?:img\b[^<>]*?\bsrc|image\b[^<>]*?\bhref)=")(?!data:)([^"]*)')
_LARGEST_PICTURE = Size(120, 40)  # about 1,400 pixels across


@dataclass(frozen=True)
class _CardView:
    """A card as the web page shows it: the `article` that links lead to, and a `figure` with no anchor."""

    article: Markup
    figure: Markup


def export_html(edition: Edition, engine_results: EngineResults, folder: Path, report: Report) -> list[Path]:
    """Writes rules.html. If a picture cannot be had, nothing is written."""
    places: dict[str, Span] = {}

    def address(file: str, prose: Prose) -> str:
        places.setdefault(url_of(file), span_within(edition, prose, re.escape(file)))
        return url_of(file)

    targets = outline.Targets(edition, {card.id for card in edition.cards})
    views = Views(edition, engine_results, ProseHtml(edition, targets, address))
    shared = {"labels": edition.labels, "own": template_paths.own_templates(edition.game.folder)}
    with Templates(edition.game.folder, shared) as templates:
        page = templates.render("booklet/web.html", _context(views, templates), "the web page")
    page = page.replace(
        "</head>",
        f"<style>{style_for(page, edition.game.folder, outline.direction(edition))}</style>\n</head>",
        1,
    )
    assets, pictures = Assets(edition.game.folder, Fonts(edition)), {}
    sources = dict.fromkeys(match[2] for match in _SOURCE.finditer(page))
    for source in sources:
        try:
            pictures[source] = _embedded(assets, urljoin(BASE_URL, unescape(source)))
        except CardgenError as error:
            span = places.get(source, edition.game.span)
            report.extend(replace(found, span=found.span or span) for found in error.diagnostics)
    if len(pictures) < len(sources):
        return []
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "rules.html"
    path.write_bytes(_SOURCE.sub(lambda match: match[1] + pictures[match[2]], page).encode())
    return [path]


def _context(views: Views, templates: Templates) -> dict[str, object]:
    edition, prose = views.edition, views.prose
    cards = {card.id: _card_view(card, prose, templates) for card in edition.cards}

    def card_figure(picture: Picture, caption: str, labelled: list[Pointer], _: Prose) -> str:
        card = outline.card_named(edition, picture.card)
        shown = cards[card.id].figure if card else ""
        # The card is shown as text, with nothing to point at, so the legend names the parts.
        labels = [
            label if typed_point(part) else f"<b>{escape(part)}:</b> {label}" for part, label in labelled
        ]
        return figure_html(picture, shown, caption, labels, [])

    prose.link_card_titles({outline.one_line(card.title): card.id for card in reversed(edition.cards)})
    prose.card_figure, prose.notes, prose.indexing = card_figure, "rule", True
    rules = views.rules(lambda shown: [cards[card.id] for card in shown])
    prose.indexing = False
    script = template_paths.read_text(files.BUNDLED_TEMPLATES / "booklet/web.js")
    return {
        "game": views.game(),
        "contents": outline.contents(edition),
        "rules": rules,
        "cards": list(cards.values()),
        "base_rules": views.base_rules(),
        "glossary": views.glossary(),
        "credits": prose.blocks(edition.credits),
        "last_notes": prose.take_notes(),
        "script": Markup(script),
        "script_hash": f"sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}",
    }


def _card_view(card: ComposedCard, prose: ProseHtml, templates: Templates) -> _CardView:
    anchor = outline.card_anchor(card.id)
    shown = {
        "anchor": anchor,
        "number": card.number,
        "title": prose.card_text(card.title, inline=True) or card.id,
        "count": card.count,
        "facts": [
            (name, prose.card_text(outline.as_prose(data), True)) for name, data in outline.facts(card)
        ],
        "text": prose.card_text(card.text or card.short),
    }
    article, figure = (
        Markup(templates.render("booklet/web_card.html", {"shown": shown, "as_figure": each}, "the web page"))
        for each in (False, True)
    )
    return _CardView(article, figure)


def _embedded(assets: Assets, url: str) -> str:
    data = images.prepared(name_of(url), assets.read(url), _LARGEST_PICTURE)
    kind = "svg+xml" if images.is_svg(data) else "png" if data.startswith(b"\x89PNG") else "jpeg"
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
