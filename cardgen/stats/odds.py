"""The exact chance of drawing certain cards from a shuffled deck."""

from fractions import Fraction
from math import comb

from cardgen import codes, limits
from cardgen.diagnostics import Span, counted, failure


def chance_of_drawing(wanted: int, total: int, draw: int, at_least: int = 1) -> Fraction:
    """Returns the chance that `draw` of `total` copies include at least `at_least` of the `wanted` ones."""
    fewer = sum(
        comb(wanted, hits) * comb(total - wanted, draw - hits) for hits in range(min(at_least, draw + 1))
    )
    return 1 - Fraction(fewer, comb(total, draw))


def check_draw(draw: int, total: int, span: Span | None) -> None:
    """Raises CardgenError if so many cards cannot be drawn."""
    if draw > total:
        message = f"{counted(draw, 'card')} cannot be drawn from {counted(total, 'copy', 'copies')}."
        raise failure(codes.BAD_DRAW, message, span, "Draw fewer, or name another deck.")
    if draw > limits.DRAWN_CARDS:
        message = f"A draw of {draw:,} cards is past the limit of {limits.DRAWN_CARDS:,}."
        raise failure(codes.OVER_LIMIT, message, span, "Draw fewer.")


def percent(chance: Fraction) -> str:
    """Rounds a chance to a tenth of a percent, but never to 0% or 100% unless it is just that."""
    if chance in (0, 1):
        return f"{100 * chance}%"
    tenths = round(1000 * chance)
    return "<0.1%" if tenths == 0 else ">99.9%" if tenths == 1000 else f"{tenths / 10:.1f}%"
