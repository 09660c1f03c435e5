"""Tells a file in our format from cards that were written for another tool, or for none."""

from cardgen.diagnostics import closest
from cardgen.model.binding import field_specs
from cardgen.model.game import COUNT_NAMES, GameDefinition
from cardgen.model.tree import Map, Node, Seq, Text

_SURE_KEYS = {"format", "engine", "include", "rules", "base_rules", "values", "terms", "variants", "icons"}
_GAME_KEYS = _SURE_KEYS | {"print", "phrases", "states", "examples", "units", "fonts", "labels"}
_ENGINE_KEYS = {"state", "verbs"}
_DECK_OPTIONS = {"include", "template", "back", "print", "each", "computed"}
_SINGLE_VALUES = ("title", "credits", "subtitle", "language")
_CARD_KEYS = {"text", "short", "count", "cost", "type", "art", "image", "effect", "description", *COUNT_NAMES}
_ABOUT_A_DECK = {
    "name",
    "version",
    "author",
    "description",
    "license",
    "meta",
    "metadata",
    "config",
    "defaults",
}


def is_game(node: Map, alone: bool, is_json: bool) -> bool:
    """Tells whether a map is a game in cardgen's format.

    Doubtful YAML counts as a game, so that a misspelt key is an error. JSON needs a key that only games have.
    """
    known = field_specs(GameDefinition)
    if any(_has_our_shape(key, node[key]) for key in _ENGINE_KEYS & node.keys()):
        return True
    strange = [key for key in node if key not in known or key in (*_ENGINE_KEYS, "patches")]
    if isinstance(node.get("extends"), Text) and set(strange) <= {"patches"}:
        return True
    strange += ["extends"] * ("extends" in node)
    if "decks" in node and not _are_our_decks(node["decks"]):
        strange.append("decks")
    elif _have_deck_options(node.get("decks", Map())):
        return True
    ours = {key for key in node if key in _GAME_KEYS and (not strange or _has_our_shape(key, node[key]))}
    if ours & _SURE_KEYS or is_json:
        return bool(ours & _SURE_KEYS)
    titled = alone and any(isinstance(node.get(key), str) for key in _SINGLE_VALUES)
    if "cards" not in node and (not (titled or ours) or ("title" in node and _CARD_KEYS & node.keys())):
        return False
    if ours or any(closest(key, known, 0.8) for key in strange if key not in known):
        return True
    if "cards" not in node:
        return all(isinstance(node[key], Text) for key in strange)
    if has_generic_cards(node):
        return not strange and len(node) > 1
    return not strange or not _ABOUT_A_DECK.issuperset(strange)


def _has_our_shape(key: str, value: Node) -> bool:
    """Tells whether a value has the shape that cardgen gives this key.

    Other tools have `format: standard`, `rules: Take turns.` and a group of cards called `units`.
    """
    if key == "format":
        return isinstance(value, Text) and value.isdigit()
    if key == "rules":
        return isinstance(value, Seq) and all(isinstance(rule, Map) for rule in value)
    if key in _ENGINE_KEYS:
        parts = value.values() if isinstance(value, Map) else ()
        ours = ("full", "does") if key == "verbs" else ("start", "min", "one_of", "each", "pile")
        return any(
            part in ("pile", "number", "flag") if isinstance(part, Text) else any(k in ours for k in part)
            for part in parts
        )
    if key == "units":
        return isinstance(value, Map) and not any(isinstance(unit, Map) for unit in value.values())
    return True


def _are_our_decks(decks: Node) -> bool:
    """Tells our `decks` from another tool's, which is a list, or holds its cards in another shape."""
    return isinstance(decks, Map) and all(
        deck == "" or (isinstance(deck, Map) and (_DECK_OPTIONS & deck.keys() or _holds_our_cards(deck)))
        for deck in decks.values()
    )


def _holds_our_cards(deck: Map) -> bool:
    cards = deck.get("cards")
    listed = isinstance(cards, Seq) and all(isinstance(card, Map) for card in cards)
    if cards is None:  # a misspelt key must be an error, and not a card
        return any(closest(key, ("cards", *_DECK_OPTIONS), 0.8) for key in deck)
    return listed and "name" not in deck and not has_generic_cards(deck)


def _have_deck_options(decks: Node) -> bool:
    entries = decks.values() if isinstance(decks, Map) else ()
    return any(isinstance(deck, Map) and _DECK_OPTIONS & deck.keys() for deck in entries)


def has_generic_cards(node: Map) -> bool:
    """Tells whether the cards use another tool's keys, such as `name`, `:title` or `qty`."""
    cards = node.get("cards")
    if not isinstance(cards, Seq):
        return bool(cards) and isinstance(cards, Map)
    keys = {key for card in cards if isinstance(card, Map) for key in card}
    others = {key.lower().lstrip(":") for key in keys - {"title", "text", "count"}}
    if not keys.isdisjoint(("clauses", "print")):
        return False
    if "title" not in keys and not others.isdisjoint(("name", "title")):
        return True
    return len(node) == 1 and not others.isdisjoint(("text", "count", *COUNT_NAMES))
