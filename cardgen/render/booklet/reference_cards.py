"""Lays out the summary as reference cards in the deck's size, with one set for each player."""

from collections import Counter
from pathlib import Path

from cardgen.diagnostics import Report
from cardgen.model.edition import Edition
from cardgen.model.engine_results import EngineResults
from cardgen.model.options import PrintOptions
from cardgen.model.printed import Face, PrintedCard
from cardgen.model.sizes import POINTS_PER_MM, Size
from cardgen.render.assets import digest
from cardgen.render.booklet.summary import lay_out_panels

_BLEED = 3.0
_SIDE, _TOP, _FOOT = 4.0, 9.0, 4.0  # millimetres inside the cut


def reference_cards(
    edition: Edition, engine_results: EngineResults, options: PrintOptions, path: Path, report: Report
) -> list[PrintedCard]:
    """Returns the cards, whose faces are the pages that it writes to `path`.

    The text goes on from each card's front to its back, unless the game is printed without backs.
    """
    size, bleed = _deck_size(edition, options), max(_BLEED, options.bleed or 0)
    page = Size(size.width + 2 * bleed, size.height + 2 * bleed)
    margins = (_TOP + bleed, _SIDE + bleed, _FOOT + bleed)
    part = lay_out_panels(edition, engine_results, options, "cards", page, margins, report)
    path.write_bytes(part.pdf)
    corner, key = bleed * POINTS_PER_MM, digest(part.pdf)
    faces = [
        Face(key=f"{key}-{number}", file=path, page=number, origin=(corner, corner), size=size, bleed=bleed)
        for number in range(len(part.pages))
    ]
    sides = 1 if options.backs == "none" else 2
    return [
        PrintedCard(
            id=f"summary_{number}",
            title=edition.labels["summary"],
            count=max(options.players, 1),
            front=faces[at],
            back=faces[at + 1] if sides == 2 and at + 1 < len(faces) else None,
            span=edition.game.span,
        )
        for number, at in enumerate(range(0, len(faces), sides), 1)
    ]


def _deck_size(edition: Edition, options: PrintOptions) -> Size:
    """The size that most of the game's ordinary cards have, or else the size in its options."""
    sizes: Counter[Size] = Counter()
    for card in edition.cards:
        if card.cutout(options).kind == "cards":
            sizes[card.size(options)] += card.count
    turned = options.landscape and options.size.width < options.size.height
    return sizes.most_common(1)[0][0] if +sizes else options.size.turned() if turned else options.size
