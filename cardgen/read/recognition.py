"""Tells a file in our format from cards that were written for another tool, or for none."""

from cardgen.diagnostics import closest
from cardgen.model.binding import field_specs
from cardgen.model.game import COUNT_NAMES, GameDefinition
from cardgen.model.tree import Map, Node, Seq, Text

_SURE_KEYS = {"format", "engine", "include", "rules", "base_rules", "values", "terms", "variants", "icons"}
_GAME_KEYS = _SURE_KEYS | {"print", "phrases", "states", "examples", "units", "fonts", "labels"}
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
    """In doubt it is a game, where a misspelt key is an error. JSON must show more to be one."""
    known = field_specs(GameDefinition)
    strange = [key for key in node if key not in known]
    ours = {key for key in node if key in _GAME_KEYS and (not strange or _is_as_ours(key, node[key]))}
    if ours & _SURE_KEYS or is_json:
        return bool(ours & _SURE_KEYS)
    titled = alone and any(isinstance(node.get(key), str) for key in _SINGLE_VALUES)
    if "cards" not in node and (not (titled or ours) or ("title" in node and _CARD_KEYS & node.keys())):
        return False
    if ours or any(closest(key, known, 0.8) for key in strange):
        return True
    if "cards" not in node:
        return all(isinstance(node[key], Text) for key in strange)
    if has_loose_cards(node):
        return not strange and len(node) > 1
    return not strange or not _ABOUT_A_DECK.issuperset(strange)


def _is_as_ours(key: str, value: Node) -> bool:
    """Other tools have `format: standard`, `rules: Take turns.` and a group of cards called `units`."""
    if key == "format":
        return isinstance(value, Text) and value.isdigit()
    if key == "rules":
        return isinstance(value, Seq) and all(isinstance(rule, Map) for rule in value)
    if key == "units":
        return isinstance(value, Map) and not any(isinstance(unit, Map) for unit in value.values())
    return True


def has_loose_cards(node: Map) -> bool:
    """Whether cards go by other keys than ours: `name` or `:title`, or with no game around them, `qty`."""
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
