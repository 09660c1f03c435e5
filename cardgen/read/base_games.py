"""Follows `extends:`, and lays a game's document over that of its base."""

import os
from collections.abc import Sequence
from pathlib import Path

from cardgen import codes, files, limits
from cardgen.diagnostics import Hint, Report, failure, suggest
from cardgen.model.tree import Map, Node, Seq, Text
from cardgen.read.documents import GAME_FILES

_ADDED_LISTS = ("cards", "rules", "patches")
_NOT_INHERITED = ("id", "extends")
_OWN_WINS = ("back", "box")


def base_file(name: Node, chain: Sequence[Path]) -> Path:
    """Returns the `game.yaml` that an `extends` names. Raises CardgenError.

    `chain` holds the files of the game that was opened and of each base so far. The last has the `extends`.
    """
    if not isinstance(name, Text):
        raise failure(codes.BAD_VALUE, "A game can extend only one other.", name.span, "Give one name.")
    files.refuse_network_path(name, name.span)
    outermost, kits = chain[0].parent, files.bundled_games()
    folder = Path(os.path.normpath(chain[-1].parent / name.replace("\\", "/").replace("\0", "")))
    if not Path(os.path.realpath(folder)).is_relative_to(outermost.resolve()):
        hint = "Copy that game into a folder inside this one, or name a bundled game."
        raise failure(codes.OUTSIDE_FOLDER, f"`{name}` lies outside the game's folder.", name.span, hint)
    file = next((each for each in GAME_FILES if os.path.lexists(files.track_dependency(folder / each))), None)
    if file is None and name not in kits:
        message = f"`{name}` is no bundled game, and no folder here that has a game.yaml."
        raise failure(codes.MISSING_FILE, message, name.span, suggest(name, kits))
    path = files.resolve_in_folder(folder if file else kits[name], file or GAME_FILES[0], name.span)
    if path.resolve() in map(Path.resolve, chain):
        message = f"Extending `{name}` leads back to a game that is being read."
        raise failure(codes.CYCLE, message, name.span, "Remove one `extends`.")
    if len(chain) > limits.NESTING:
        raise failure(
            codes.OVER_LIMIT, "Games extend each other too many times over.", name.span, "Join some."
        )
    return path


def laid_over(base: Map, own: Map, report: Report) -> Map:
    """Returns one document: the base's, with the game's own entries added and its single values winning."""
    tree = Map(((key, node) for key, node in base.items() if key not in _NOT_INHERITED), own.span)
    for key, node in own.items():
        earlier = tree.pop(key, None)  # so that the key has the place of the game's own
        if earlier is None or key in _OWN_WINS:
            tree[key] = node
        elif key in _ADDED_LISTS:
            tree[key] = Seq([*_items(earlier), *_items(node)], node.span)
        elif isinstance(earlier, Map) and isinstance(node, Map):
            tree[key] = _merged(key, earlier, node, report)
        elif key == "credits" and isinstance(earlier, Text) and isinstance(node, Text):
            tree[key] = Text(f"{node.rstrip()}\n\n{earlier}", node.span, "")
        else:
            tree[key] = node
    return tree


def _merged(key: str, base: Map, own: Map, report: Report) -> Map:
    for name in own.keys() & base.keys() if key != "print" else ():
        report.error(
            codes.DUPLICATE_KEY,
            f"The base game has `{name}` already.",
            own.key_span(name),
            Hint("It is here.", base.key_span(name)),
            f"To change it, write `patches: [{{set: {key}.{name}, to: ...}}]`.",
        )
    return Map([*base.items(), *own.items()], own.span)


def _items(node: Node) -> list[Node]:
    return list(node) if isinstance(node, Seq) else [node]
