"""Writes a plain document in the game's theme, such as the errata."""

from pathlib import Path

from markupsafe import Markup

from cardgen.diagnostics import Report
from cardgen.model.edition import Edition
from cardgen.model.engine_results import EngineResults
from cardgen.model.options import PrintOptions
from cardgen.model.sizes import Size
from cardgen.render.booklet.assembly import assemble
from cardgen.render.booklet.jobs import Job
from cardgen.render.booklet.paged_renderer import PagedRenderer, margin_for, require_room
from cardgen.render.booklet.views import Views


def write_document(
    edition: Edition, title: str, body_html: str, options: PrintOptions, path: Path, report: Report
) -> int:
    """Writes the document, and returns its number of pages. The caller has escaped `body_html`."""
    side = margin_for(options, options.paper, 24)
    width, height = options.paper
    require_room(Size(width - 2 * side, height - 2 * side), f"“{title}”", edition)
    with PagedRenderer(edition, options, f"“{title}”", "document.css") as renderer:
        game = Views(edition, EngineResults(), renderer.prose).game()
        html = renderer.fill("document.html", {"game": game, "title": title, "body": Markup(body_html)})
        css = f"@page {{size: {width}mm {height}mm; margin: {side}mm}}"
        parts = renderer.lay_out(Job(html, css, expected=(body_html,)))
        renderer.report(parts, report)
    assemble(parts, path, {})
    return len(parts[0].pages)
