"""Reads a game's folder, or a single file, into a `Game`."""

import re
from collections.abc import Sequence
from pathlib import Path

from cardgen import codes, limits
from cardgen.diagnostics import CardgenError, Report, Span, failure
from cardgen.files import resolve_in_folder, track_dependency
from cardgen.model.binding import Binder
from cardgen.model.folder import layered
from cardgen.model.game import FORMAT, Game, GameDefinition
from cardgen.model.ids import make_id
from cardgen.model.options import TableOptions
from cardgen.model.tree import Map, Seq, Text
from cardgen.read.assign_ids import assign_ids, refuse_bad_ids
from cardgen.read.base_games import base_file, laid_over
from cardgen.read.chapters import chapters_in, is_one_of_several, is_rulebook
from cardgen.read.documents import GAME_FILES, read_document
from cardgen.read.includes import IncludeResolver
from cardgen.read.standard_verbs import standard_verbs, uses_standard_verbs

_SAFE_FOLDER_NAME = re.compile(r"\w(?:[\w .-]{0,98}\w)?")


def game_file(folder: Path) -> Path | None:
    """Finds the `game.yaml` of a folder."""
    return next((folder / name for name in GAME_FILES if track_dependency(folder / name).is_file()), None)


def read_game(
    path: Path, report: Report, table: TableOptions = TableOptions(), chapters: Sequence[Path] = ()
) -> Game:
    """Reads a game's folder or one file, with all that it includes and extends.

    Raises CardgenError if nothing of it can be read.
    """
    if path.is_dir() and not game_file(path) and (found := chapters_in(path)):
        return _lone_book([*found, *chapters], path.resolve().name, report, table)
    if not path.is_dir() and (chapters or is_rulebook(path, table)):
        return _lone_book(
            [path, *chapters], path.resolve().parent.name if chapters else path.stem, report, table
        )
    if path.is_dir():
        path = resolve_in_folder(path, (game_file(path) or Path(GAME_FILES[0])).name, Span(str(path)))
    elif path.name in GAME_FILES:
        resolve_in_folder(path.parent, path.name, Span(str(path.parent)))
    own, bare = _read_with_includes(path, table, report)
    chain, resolvers = [path], [own]
    while name := resolvers[-1].tree.get("extends"):
        chain.append(base_file(name, chain))
        resolvers.append(_read_with_includes(chain[-1], TableOptions(), report)[0])
    tree = assign_ids(resolvers[-1].tree, report)
    for resolver in reversed(resolvers[:-1]):  # a base's cards get their ids first, and so keep them
        tree = assign_ids(laid_over(tree, resolver.tree, report), report)
    if isinstance(cards := tree.get("cards"), Seq) and len(cards) > limits.COPIES:
        message = f"The game has more cards than the limit of {limits.COPIES:,}."
        raise failure(codes.OVER_LIMIT, message, cards[limits.COPIES].span, "Split it.")
    definition: GameDefinition = Binder(report).bind(GameDefinition, tree, path.name)
    if any(resolver.unparsed for resolver in resolvers):  # what that file defines would seem unknown
        raise CardgenError(report)
    id_ = definition.id or (path.resolve().parent.name if path.name in GAME_FILES else path.stem)
    inherited = [file for resolver in resolvers[1:] for file in resolver.files]
    return Game(
        id=_folder_name(id_),
        folder=layered(path.parent, tuple(file.parent for file in chain[1:])),
        files=(*own.files, *inherited),
        definition=definition,
        bare=bare,
        complete=all(resolver.complete for resolver in resolvers),
        inherited=frozenset(map(str, inherited)),
        has_rulebook=any(resolver.has_rulebook for resolver in resolvers),
        base_book=next((resolver.base_book for resolver in resolvers if resolver.base_book), own.base_book),
        standard_verbs=standard_verbs(definition) if uses_standard_verbs(definition) else {},
    )


def _read_with_includes(path: Path, table: TableOptions, report: Report) -> tuple[IncludeResolver, bool]:
    """Reads one game's own files. Also tells whether it is bare."""
    tree, bare = read_document(path, table, report)
    _refuse_newer_format(tree)
    if not bare:
        refuse_bad_ids(tree, report)
    resolver = IncludeResolver(path, tree, report)
    _refuse_newer_format(resolver.tree)
    return resolver, bare


def _lone_book(paths: list[Path], name: str, report: Report, options: TableOptions) -> Game:
    """Reads a rulebook that no game file lists, from one file or from its chapters."""
    from cardgen.read.rulebook import read_rulebook

    for path in paths:
        if not is_rulebook(path, options):
            message = f"`{path.name}` is no rulebook. Only a rulebook's chapters can be given together."
            raise failure(codes.UNKNOWN_FILE_TYPE, message, Span(str(path)), "List them under `include:`.")
    tree = assign_ids(read_rulebook(paths, report, options), report)
    return Game(
        id=_folder_name(name),
        folder=paths[0].parent,
        files=tuple(paths),
        definition=Binder(report).bind(GameDefinition, tree, paths[0].name),
        bare=True,
        has_rulebook=True,
        is_chapter=len(paths) == 1 and is_one_of_several(paths[0]),
    )


def _folder_name(name: str) -> str:
    return str(name) if _SAFE_FOLDER_NAME.fullmatch(name) else make_id(name) or "game"


def _refuse_newer_format(tree: Map) -> None:
    version = tree.get("format")
    if isinstance(version, Text) and re.fullmatch("[0-9]{1,9}", version) and int(version) != FORMAT:
        message = f"This game is in format {version}, and this cardgen reads format {FORMAT}."
        hint = "Upgrade cardgen." if int(version) > FORMAT else f"Write `format: {FORMAT}`."
        raise failure(codes.UNKNOWN_FORMAT, message, version.span, hint)
