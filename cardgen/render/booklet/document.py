"""A plain document in the game's theme, such as the errata."""

from pathlib import Path

from markupsafe import Markup

from cardgen.diagnostics import Report
from cardgen.model.edition import Edition
from cardgen.model.engine_results import EngineResults
from cardgen.model.options import PrintOptions
from cardgen.model.sizes import Size
from cardgen.render.booklet.paged_renderer import Press, margin_for, require_room
from cardgen.render.booklet.views import Views


def write_document(
    edition: Edition, title: str, body_html: str, options: PrintOptions, path: Path, report: Report
) -> int:
    """`body_html` is trusted: the caller has escaped users' text. Returns the number of pages."""
    side = margin_for(options, options.paper, 24)
    width, height = options.paper
    require_room(Size(width - 2 * side, height - 2 * side), f"“{title}”", edition)
    with Press(edition, options, f"“{title}”", "document.css") as press:
        game = Views(edition, EngineResults(), press.linker).game()
        html = press.fill("document.html", {"game": game, "title": title, "body": Markup(body_html)})
        document = press.lay_out(html, f"@page {{size: {width}mm {height}mm; margin: {side}mm}}")
        press.save(document, path, report)
    return len(document.pages)
