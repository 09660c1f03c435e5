"""Counts cards by the values of their fields, and finds the values that stand out."""

import re
import statistics
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from cardgen import codes
from cardgen.diagnostics import Span, failure, suggest
from cardgen.markup.plain import to_plain
from cardgen.model.edition import ComposedCard
from cardgen.model.ids import snake_case
from cardgen.model.prose import Data, Prose, literal

TEXT_LENGTH = "text length"
_NUMBER = re.compile(r"[-+−]?(?:[0-9]{1,15}(?:\.[0-9]+)?|\.[0-9]+)")
_FEWEST_FOR_OUTLIERS = 5


class Outlier(NamedTuple):
    """A card whose number lies far from those of the rest, which run from `low` to `high`."""

    card: str
    field: str
    value: float
    low: float
    high: float


def number_in(text: str) -> float | None:
    """Returns the number that the text is, or None."""
    return float(text.replace("−", "-")) if _NUMBER.fullmatch(text) else None


def copies(cards: Iterable[ComposedCard]) -> int:
    return sum(card.count for card in cards)


def all_fields(card: ComposedCard) -> dict[str, Data]:
    """Returns a card's own fields, and its title and the like, by which it can be counted too."""
    built_in = {"id": card.id, "number": card.number, "count": str(card.count), "deck": card.deck}
    plain = {name: literal(text) for name, text in (built_in | {"template": card.template}).items()}
    return {**plain, "title": card.title, "text": card.text, "short": card.short, **card.fields}


def field_names(cards: Iterable[ComposedCard]) -> list[str]:
    """Returns the names of the cards' own fields, in the order in which they first appear."""
    return list(dict.fromkeys(str(name) for card in cards for name in card.fields))


def find_field(cards: Sequence[ComposedCard], name: str, span: Span | None) -> str:
    """Returns the field that `name` means, whatever its capitals. Raises CardgenError if no card has it."""
    known = [*field_names(cards), *all_fields(ComposedCard(id=""))]
    alike = (each for each in known if snake_case(each) == snake_case(name))
    if found := name if name in known else next(alike, None):
        return found
    hint = suggest(name, known, "`cardgen show` lists each card's fields.")
    raise failure(codes.UNKNOWN_FIELD, f"No card here has a field `{name}`.", span, hint)


def values_of(card: ComposedCard, field: str) -> dict[str, Prose]:
    """Returns the card's values for a field, by their plain text. A list has several, and a blank none."""
    data = card.fields[field] if field in card.fields else all_fields(card).get(field, ())
    return {text: prose for prose in _items(data) if (text := to_plain(prose).strip())}


def _items(data: Data) -> Iterator[Prose]:
    if isinstance(data, Prose):
        yield data
    elif isinstance(data, dict):
        for key, item in data.items():
            yield from (Prose((*literal(f"{key}: ").runs, *prose.runs)) for prose in _items(item))
    else:
        for item in data:
            yield from _items(item)


def count_by(cards: Iterable[ComposedCard], field: str) -> dict[str, int]:
    """Returns the copies that have each value: numbers in rising order, then words, the commonest first."""
    counts: Counter[str] = Counter()
    for card in cards:
        counts.update(dict.fromkeys(values_of(card, field), card.count))

    def order(value: str) -> tuple[bool, float]:
        number = number_in(value)
        return number is None, -counts[value] if number is None else number

    return {value: counts[value] for value in sorted(counts, key=order)}


def outliers(cards: Sequence[ComposedCard], fields: Iterable[str]) -> list[Outlier]:
    """Finds the numbers far from the rest in these fields, and the texts that are far longer than the rest.

    Far is more than 1.5 times the interquartile range beyond a quartile. Each card counts once.
    """
    found = []
    for field in fields:
        numbers = [(card.id, number_in(value)) for card in cards for value in values_of(card, field)]
        found += _far_out(field, [(id_, number) for id_, number in numbers if number is not None], 1)
    lengths = [(card.id, float(len(to_plain(card.wording)))) for card in cards if card.wording]
    return found + [each for each in _far_out(TEXT_LENGTH, lengths, 40) if each.value > each.high]


def _far_out(field: str, numbers: Sequence[tuple[str, float]], least_range: float) -> list[Outlier]:
    """Finds the numbers that lie far outside the middle half.

    `least_range` keeps a 3 among many 2s from standing out.
    """
    if len(numbers) < _FEWEST_FOR_OUTLIERS:
        return []
    first, _, third = statistics.quantiles((number for _, number in numbers), method="inclusive")
    reach = 1.5 * max(third - first, least_range)
    usual = [number for _, number in numbers if first - reach <= number <= third + reach]
    low, high = min(usual), max(usual)
    return [Outlier(id_, field, number, low, high) for id_, number in numbers if not low <= number <= high]
