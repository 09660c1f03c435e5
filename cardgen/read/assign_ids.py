"""Gives every card and rule an id of its own, so that patches, slots and `--only` can name it."""

from collections import Counter
from collections.abc import Iterable, Iterator

from cardgen import codes
from cardgen.diagnostics import Hint, Report
from cardgen.model.ids import ID, make_id
from cardgen.model.tree import Map, Node, Seq, Text, span_of

_KEYED_BY_ID = ("values", "terms", "variants", "states", "examples", "decks")


def assign_ids(tree: Map, report: Report) -> Map:
    """Returns the game with an id on every card and rule.

    An id that was made from a title has an empty `raw`, as it stands nowhere in the file.
    """
    named = Map(tree.items(), tree.span)
    if "rules" in tree:
        named["rules"] = _IdAssigner(_entries(tree["rules"], "rule"), "rule", report).named(tree["rules"])
    assigner = _IdAssigner(_cards(tree), "card", report)  # one for all decks, as ids are the game's

    def with_card_ids(holder: Node) -> Node:
        if isinstance(holder, Map) and "cards" in holder:
            return Map([*holder.items(), ("cards", assigner.named(holder["cards"]))], holder.span)
        return holder

    if "cards" in tree:
        named["cards"] = assigner.named(tree["cards"])
    if isinstance(decks := tree.get("decks"), Map):
        named["decks"] = Map(((id_, with_card_ids(deck)) for id_, deck in decks.items()), decks.span)
    return named


def refuse_bad_ids(tree: Map, report: Report) -> None:
    """Reports ids that would not work in slots and patch paths. Not for a spreadsheet's ids."""
    owners = [*_cards(tree), *_entries(tree.get("rules"), "rule")]
    keyed = [*(tree.get(key) for key in _KEYED_BY_ID), *(owner.get("clauses") for owner in owners)]
    typed = [owner.get("id") for owner in (tree, *owners)]
    for id_ in [*typed, *(key for entries in keyed if isinstance(entries, Map) for key in entries)]:
        if isinstance(id_, str) and id_ and not (ID.fullmatch(id_) and id_ == id_.lower()):
            hint = f"Write `{make_id(id_) or 'a_name'}`: small letters, digits and underscores."
            report.error(codes.BAD_ID, f"`{id_}` cannot be an id.", span_of(id_, tree.span), hint)


def _cards(tree: Map) -> Iterator[Map]:
    """Yields the cards in no deck, and then each deck's."""
    decks = tree.get("decks")
    for holder in (tree, *(decks.values() if isinstance(decks, Map) else ())):
        if isinstance(holder, Map):
            yield from _entries(holder.get("cards"), "card")


def _entries(node: Node | None, noun: str) -> Iterator[Map]:
    for entry in node if isinstance(node, Seq) else [node]:
        if isinstance(entry, Map):
            yield entry
            if noun == "rule" and "rules" in entry:
                yield from _entries(entry["rules"], noun)


class _IdAssigner:
    """Makes the missing ids of cards or of rules, and reports repeated ones."""

    def __init__(self, entries: Iterable[Map], noun: str, report: Report) -> None:
        self.noun, self.report = noun, report
        ids = (entry.get("id") for entry in entries)
        self.taken = {str(id_) for id_ in ids if isinstance(id_, Text)}
        self.first: dict[str, Text] = {}
        self.uses: Counter[str] = Counter()

    def named(self, node: Node) -> Node:
        if isinstance(node, Text):
            return node
        entries = node if isinstance(node, Seq) else [node]
        return Seq((self._entry(entry) if isinstance(entry, Map) else entry for entry in entries), node.span)

    def _entry(self, entry: Map) -> Map:
        named, id_ = Map(entry.items(), entry.span), entry.get("id", Text())
        if id_ == "":
            title = entry.get("title")
            named["id"] = self._made(make_id(title) if isinstance(title, Text) else "", entry)
        elif isinstance(id_, Text) and id_ in self.first:
            hint = Hint("The other one is here. Give each an id of its own.", self.first[id_].span)
            self.report.error(codes.DUPLICATE_ID, f"Two {self.noun}s have the id `{id_}`.", id_.span, hint)
            named["id"] = self._made(id_, entry)
        elif isinstance(id_, Text):
            self.first[id_] = id_
        if self.noun == "rule" and "rules" in entry:
            named["rules"] = self.named(entry["rules"])
        return named

    def _made(self, stem: str, entry: Map) -> Text:
        while True:
            self.uses[stem] += 1
            made = stem if stem and self.uses[stem] == 1 else f"{stem or self.noun}_{self.uses[stem]}"
            if made not in self.taken:
                self.taken.add(made)
                return Text(made, entry.span, "")
