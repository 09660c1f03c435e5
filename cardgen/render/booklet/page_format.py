"""The size and margins of a booklet's pages, and the room on its cover."""

import textwrap
from dataclasses import dataclass

from cardgen.model.edition import Edition
from cardgen.model.options import PrintOptions
from cardgen.model.sizes import POINTS_PER_MM, Size
from cardgen.render.booklet import outline
from cardgen.render.booklet.paged_renderer import margin_for

_COLUMN_GAP, _COVER_PADDING = 8.0, 16.0
_WIDE_LETTER = 0.74  # of the text size


@dataclass(frozen=True)
class PageFormat:
    """A booklet's page, in millimetres. Rule numbers hang in the `gutter`, beside each column."""

    size: Size
    columns: int
    side_margin: float
    end_margin: float
    cover_margin: float
    gutter: float

    @classmethod
    def of(cls, edition: Edition, options: PrintOptions) -> "PageFormat":
        short, long = sorted(options.paper)
        full = options.booklet == "full"
        size = Size(short, long) if full else Size(long / 2, short)
        side = margin_for(options, size, 16 if full else 18)
        end = max(side + 4, options.margin + 11)
        return cls(size, 2 if full else 1, side, end, max(options.margin + 1, 7), _gutter(edition))

    @property
    def column(self) -> Size:
        """The room for text in one column."""
        across = self.size.width - 2 * self.side_margin - _COLUMN_GAP * (self.columns - 1)
        return Size(across / self.columns - self.gutter, self.size.height - 2 * self.end_margin)

    @property
    def cover(self) -> Size:
        """The printed part of the cover."""
        return Size(self.size.width - 2 * self.cover_margin, self.size.height - 2 * self.cover_margin)

    def ornament(self, place: str, height: float) -> dict[str, object]:
        """What ornament.html knows of its box."""
        return {"place": place, "width": round(self.cover.width, 1), "height": round(height, 1)}

    def cover_ornament(self, edition: Edition) -> dict[str, object]:
        """The box that the cover's words leave for the ornament, by a generous estimate of their lines."""

        def height(text: str, points: float, letter: float) -> float:
            across = int((self.cover.width - _COVER_PADDING) * POINTS_PER_MM / (points * letter) + 0.01)
            return len(textwrap.wrap(text, max(across, 1))) * points * 1.25 / POINTS_PER_MM

        words = height(edition.title, self._title_points(edition.title), _WIDE_LETTER)
        words += height(edition.subtitle.typed, 13, 0.55) + height(
            " · ".join(edition.variant_names()), 10, 0.6
        )
        return self.ornament("cover", max(0.0, min(0.68 * self.cover.height, self.cover.height - words - 38)))

    def css(self, title: str) -> str:
        """The page rules, and the variables that rules.css needs."""
        width, height = self.size
        return (
            f"@page {{size: {width}mm {height}mm; margin: {self.end_margin}mm {self.side_margin}mm}}"
            f"@page cover {{margin: {self.cover_margin}mm}}"
            f":root {{--gutter: {self.gutter}mm; --column-gap: {_COLUMN_GAP}mm;"
            f"--cover-height: {self.cover.height - 0.1}mm;"
            f"--cover-title-size: {self._title_points(title):.1f}pt}}"
        )

    def _title_points(self, title: str) -> float:
        """The size at which the longest word fits across, and the whole title on three lines."""
        letters = max(9, len(title) / 2.3, *map(len, title.split()))
        return max(12.0, (self.cover.width - _COVER_PADDING) * POINTS_PER_MM / (letters * _WIDE_LETTER))


def _gutter(edition: Edition) -> float:
    """The room for all but the odd long number. A main heading's is larger, and its typeface may be wide."""
    widths = sorted(
        (len(rule.number) - rule.number.count(".") / 2 + 1) * (3.0 if level == 1 and rule.title else 2.2)
        for level, rule in outline.levelled(edition.rules)
        if rule.number
    )
    return round(min(max(widths[len(widths) * 49 // 50], 8.0), 17.0), 1) if widths else 0.0
