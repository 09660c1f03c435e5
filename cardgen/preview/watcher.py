"""Tells when a game's files change.

Folders are watched, since editors often save by renaming; and each on its own, since a game may
lie in a huge one.
"""
# ruff: noqa: PTH112, PTH114 (pathlib raises on a name that is too long or a folder that is closed)

import os
import stat
import threading
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import watchfiles

from cardgen import files
from cardgen.model.edition import Edition
from cardgen.model.game import Game
from cardgen.read import tables
from cardgen.read.chapters import TYPED_SUFFIXES
from cardgen.read.documents import GAME_FILES, YAML_SUFFIXES
from cardgen.render import roles

MOST_FOLDERS = 200  # beside those that hold a file which the game is known to use
_SUFFIXES = (
    *(*YAML_SUFFIXES, *TYPED_SUFFIXES, *tables.SUFFIXES, ".json", ".html", ".css"),
    *(".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".ttf", ".otf", ".woff", ".woff2"),
)
_NOT_SOURCES = ("output", "node_modules", "__pycache__")
_QUIET_MS, _LONGEST_WAIT_MS, _LOOK_UP_MS = 30, 400, 100


@dataclass(frozen=True)
class WatchSet:
    """The files that a game depends on, which need not exist.

    A `wide` game has includes or templates, and so may come to use any other file in its folder.
    """

    folder: Path
    files: frozenset[Path]
    wide: bool


def watch_set_of(path: Path, game: Game | None, edition: Edition | None, used: Iterable[Path]) -> WatchSet:
    """Returns the files to watch: those that this process has `used`, and the art, which workers load."""
    folder = path if path.is_dir() else path.parent
    names = ["templates", *(GAME_FILES if path.is_dir() else [path.name])]
    if edition:
        names += edition.definition.icons.values()
        sides = (side for card in edition.cards for side in (card, card.back) if side and side.fields)
        names += (roles.in_role(side, "art").typed.strip() for side in sides)
    names = [name for name in names if not files.is_network_path(name)]
    paths = {*used, *(folder / name.replace("\\", "/") for name in set(names) if name)}
    includes = bool(game and (len(game.files) > 1 or not game.complete))
    return WatchSet(folder, frozenset(paths), includes or (folder / "templates").is_dir())


class WatchPlan:
    """Which folders to watch for a watch set, and which changes in them count. Its paths are real ones."""

    def __init__(self, watch_set: WatchSet) -> None:
        self.watch_set = watch_set
        real = cache(_real)
        self._root = root = real(watch_set.folder)
        named = {real(path.parent) / path.name for path in watch_set.files if "\0" not in str(path)}
        named = {path for path in named if path.is_relative_to(root)}
        self.files = named | {real(path) for path in named if os.path.islink(path)}
        self._parents = {parent for path in self.files for parent in (path.parent, *path.parents[:-1])}
        self._parents -= set(root.parents)
        nearest = next(folder for folder in (root, *root.parents) if os.path.isdir(folder))
        self.folders = {nearest, *filter(os.path.isdir, self._parents)}
        if watch_set.wide:
            self.folders.update(_folders_under([root / "templates", root]))

    def counts(self, path: Path) -> bool:
        if path in self.files or path in self._parents or path in self.folders:
            return True
        if not self.watch_set.wide or _is_clutter(path.name) or not path.is_relative_to(self._root):
            return False
        return path.suffix.lower() in _SUFFIXES or os.path.isdir(path)


class Watcher:
    """Calls `changed`, from a thread of its own, when a watched file changes."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._wanted: tuple[WatchSet, float] | None = None
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self) -> "Watcher":
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._thread.join()

    def follow(self, watch_set: WatchSet, read_at: float) -> None:
        """Watches these files from now on. One that has changed since `read_at` counts as a change."""
        self._wanted = watch_set, read_at

    def _run(self) -> None:
        polling, watched = None, set[Path]()
        while not self._stop.wait(0.01):
            if self._wanted:
                plan = WatchPlan(self._wanted[0])
                try:
                    self._watch(plan, plan.folders - watched, polling)
                    watched = plan.folders
                except FileNotFoundError:  # a folder went while the watch began
                    self._stop.wait(0.1)
                except (OSError, RuntimeError):  # the system has no more watches to give
                    polling = True
                    self._stop.wait(0.1)

    def _watch(self, plan: WatchPlan, new_folders: Collection[Path], polling: bool | None) -> None:
        """Watches until another plan is needed."""
        unwatched = [*plan.files, *(new_folders if plan.watch_set.wide else ())]
        stamps = _stamps(plan.files)
        for changes in watchfiles.watch(
            *plan.folders,
            watch_filter=None,
            recursive=False,
            step=_QUIET_MS,
            debounce=_LONGEST_WAIT_MS,
            rust_timeout=_LOOK_UP_MS,
            yield_on_timeout=True,
            stop_event=self._stop,
            force_polling=polling,
            ignore_permission_denied=True,
        ):
            assert self._wanted
            watch_set, read_at = self._wanted
            paths = [path for _, name in changes if plan.counts(path := Path(name))]
            earlier, stamps = stamps, _stamps(plan.files)
            if paths or stamps != earlier or any(_changed_since(path, read_at) for path in unwatched):
                self._changed()
            unwatched = []
            if watch_set != plan.watch_set or any(p in plan.folders or os.path.isdir(p) for p in paths):
                return


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _is_clutter(name: str) -> bool:
    return name.startswith((".", "~$", "#")) or name in _NOT_SOURCES


def _folders_under(roots: list[Path]) -> Iterator[Path]:
    """Yields the folders below `roots`, the nearest first, up to a limit."""
    found = [root for root in roots if os.path.isdir(root) and not os.path.islink(root)]
    for folder in found:  # the list grows as it is read
        yield folder
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                if len(found) >= MOST_FOLDERS:
                    break
                is_source = entry.is_dir(follow_symlinks=False) and not _is_clutter(entry.name)
                if is_source and Path(entry) not in roots:
                    found.append(Path(entry))


def _stamps(files: Iterable[Path]) -> dict[Path, tuple[int, int]]:
    """Returns each file's time and size. Polling by watchfiles misses a second save within a second."""
    stamps = {}
    for path in files:
        with suppress(OSError):
            status = path.stat()
            stamps[path] = (status.st_mtime_ns, status.st_size) if stat.S_ISREG(status.st_mode) else (0, 0)
    return stamps


def _changed_since(path: Path, moment: float) -> bool:
    with suppress(OSError):
        status = path.stat()
        return any(moment < stamp <= time.time() for stamp in (status.st_mtime, status.st_ctime))
    return False
