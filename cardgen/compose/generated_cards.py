"""Makes the cards of a deck that has `each`: one for every combination of its values."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import prod

from cardgen import codes, limits
from cardgen.compose.slot_syntax import SLOT, whole_slot
from cardgen.diagnostics import Report, failure, suggest
from cardgen.model.ids import make_id
from cardgen.model.translation import source_of
from cardgen.model.tree import EMPTY, Map, Node, Seq, Text, Unresolved, texts_in

_RANGE = re.compile(r"([-−]?[0-9]{1,18}) ?(?:-|–|\.\.) ?([-−]?[0-9]{1,18})")


def generates_cards(tree: Map) -> bool:
    return any(deck.get("each") for deck in _decks(tree).values())


def with_generated_cards(tree: Map, report: Report) -> Map:
    """Returns the game with each card of such a deck replaced by its combinations.

    Any card of a deck that lacks an id gets one. Raises CardgenError if there would be too many cards.
    """
    decks = _decks(tree)
    if not decks:
        return tree
    generator = _Generator(tree, report)
    fields = {id_: generator.fields_of(deck) for id_, deck in decks.items()}
    _refuse_too_many(tree, decks, fields)
    made = {id_: generator.deck(deck, fields[id_]) for id_, deck in decks.items()}
    typed = tree["decks"]
    assert isinstance(typed, Map)
    if all(made[id_] is deck for id_, deck in decks.items()):
        return tree
    return Map([*tree.items(), ("decks", Map([*typed.items(), *made.items()], typed.span))], tree.span)


class _Values:
    """The values of one field under `each`. A range is counted without being written out."""

    def __init__(self) -> None:
        self.parts: list[tuple[Node, range | None]] = []

    @property
    def count(self) -> int:
        return sum(1 if numbers is None else len(numbers) for _, numbers in self.parts)

    def __iter__(self) -> Iterator[Node]:
        for node, numbers in self.parts:
            if numbers is None:
                yield node
                continue
            padded = re.match("0[0-9]+", str(node))  # `01-12` keeps its zeros
            width = len(padded[0]) if padded else 0
            yield from (Text(str(number).zfill(width), node.span, "") for number in numbers)


class _Generator:
    """Makes one game's cards, and keeps their ids apart."""

    def __init__(self, tree: Map, report: Report) -> None:
        self.values, self.report = tree.get("values", Map()), report
        cards = (card for holder in (tree, *_decks(tree).values()) for card in _cards(holder))
        self.taken = {str(card.get("id")) for card in cards if isinstance(card, Map)}
        self.repeats: dict[str, int] = {}

    def fields_of(self, deck: Map) -> dict[str, _Values]:
        each = deck.get("each")
        return (
            {name: self._values(name, node) for name, node in each.items()} if isinstance(each, Map) else {}
        )

    def _values(self, name: str, typed: Node) -> _Values:
        values, node = _Values(), self._named_value(typed)
        if node is None:
            values.parts.append((Unresolved("?", typed.span, ""), None))  # one card stands for them all
            return values
        if not node or isinstance(node, Map):
            hint = "Write a list such as `[Oars, Nets]`, or a range such as `1-10`."
            self.report.error(codes.BAD_VALUE, f"`{name}` gives no values to combine.", typed.span, hint)
        for item in node if isinstance(node, Seq) and node else [node or EMPTY]:
            is_quoted_entry = item is not node and isinstance(item, Text) and (item.raw or " ")[0] in "\"'"
            match = _RANGE.fullmatch(item) if isinstance(item, Text) and not is_quoted_entry else None
            first, last = (int(end.replace("−", "-")) for end in match.groups()) if match else (0, 0)
            if last < first:
                hint = f"Write `{last}-{first}`. To print it as it stands, put it in a list and in quotes."
                self.report.error(codes.BAD_VALUE, f"The range `{item}` runs backwards.", item.span, hint)
            values.parts.append((item, range(first, last + 1) if match and first <= last else None))
        return values

    def _named_value(self, node: Node) -> Node | None:
        """Follows a slot such as `$suits` to the game's value. Returns None after reporting an error."""
        typed = node
        for _ in range(limits.NESTING):
            if not (path := isinstance(node, Text) and whole_slot(node)):
                return node
            node = self.values
            for name in path.removeprefix("values.").split("."):
                known = node if isinstance(node, Map) else Map()
                if name not in known:
                    hint = suggest(name, known, "Under `each`, a slot names a list or range in `values:`.")
                    self.report.error(codes.UNKNOWN_VALUE, f"There is no value `{path}`.", typed.span, hint)
                    return None
                node = known[name]
        self.report.error(
            codes.CYCLE, f"`{typed}` leads back to itself.", typed.span, "Give it a real value."
        )
        return None

    def deck(self, deck: Map, fields: Mapping[str, _Values]) -> Map:
        if not fields and all("id" in card for card in _cards(deck) if isinstance(card, Map)):
            return deck
        cards = (card for pattern in _patterns(deck, fields) for card in self._combinations(pattern, fields))
        return Map([*deck.items(), ("cards", Seq(cards, deck.span))], deck.span)

    def _combinations(self, pattern: Node, fields: Mapping[str, _Values]) -> Iterator[Node]:
        names = _open_fields(pattern, fields)
        if not isinstance(pattern, Map) or (not names and "id" in pattern):
            yield pattern
            return
        for combination in product(*(fields[name] for name in names)):
            chosen = dict(zip(names, combination, strict=True))
            entries = [*chosen.items(), *(entry for entry in pattern.items() if entry[0] not in chosen)]
            yield Map([*entries, ("id", self._id(pattern, chosen))], pattern.span)

    def _id(self, pattern: Map, chosen: Mapping[str, Node]) -> Text:
        """Makes an id from the typed id or else the title, and the values that the title does not print."""
        words = {name: source_of(next(texts_in(node), EMPTY)) for name, node in chosen.items()}
        unused = dict(words)

        def filled(slot: re.Match[str]) -> str:
            name = (slot["braced"] or slot["bare"] or "").removeprefix("this.").partition(".")[0]
            unused.pop(name, None)
            return words.get(name, slot[0])

        typed, title = pattern.get("id"), pattern.get("title")
        if isinstance(typed, Text) and typed.raw != "":
            stem = str(typed)
        else:
            stem = make_id(SLOT.sub(filled, source_of(title))) if isinstance(title, Text) else ""
        made = stem = "_".join(filter(None, [stem, *map(make_id, unused.values())])) or "card"
        while made in self.taken:
            self.repeats[stem] = self.repeats.get(stem, 1) + 1
            made = f"{stem}_{self.repeats[stem]}"
        self.taken.add(made)
        return Text(made, pattern.span, "")


def _refuse_too_many(tree: Map, decks: Mapping[str, Map], fields: Mapping[str, dict[str, _Values]]) -> None:
    total = len(_cards(tree))
    for id_, deck in decks.items():
        counts = {name: values.count for name, values in fields[id_].items()}
        patterns = _patterns(deck, counts)
        total += sum(prod(counts[name] for name in _open_fields(each, counts)) for each in patterns)
        if total > limits.COPIES:
            sizes = " × ".join(f"{count:,} of `{name}`" for name, count in counts.items())
            message = f"With the deck `{id_}`, the game has more cards than the limit of {limits.COPIES:,}."
            hint = f"Its `each` combines {sizes}. Give it fewer values." if counts else "Split the game."
            raise failure(codes.OVER_LIMIT, message, deck.get("each", deck).span, hint)


def _decks(tree: Map) -> dict[str, Map]:
    decks = tree.get("decks")
    entries = decks.items() if isinstance(decks, Map) else ()
    return {id_: deck for id_, deck in entries if isinstance(deck, Map)}


def _cards(holder: Map) -> Sequence[Node]:
    cards = holder.get("cards", EMPTY)
    return cards if isinstance(cards, Seq) else [cards] if cards else []


def _patterns(deck: Map, fields: Mapping[str, object]) -> Sequence[Node]:
    """Returns the cards to combine. With `each` and no cards, that is one card with nothing of its own."""
    is_bare = fields and "cards" not in deck and "include" not in deck
    return [Map(span=deck["each"].span)] if is_bare else _cards(deck)


def _open_fields(pattern: Node, fields: Mapping[str, object]) -> list[str]:
    """Returns the fields that a card leaves to `each`. One that it gives itself is not varied."""
    return [name for name in fields if isinstance(pattern, Map) and pattern.get(name, "") == ""]
