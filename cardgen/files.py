"""Finds the bundled files, opens a game's own files safely, and records which files a job read."""

import hashlib
import os
import re
import time
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from cardgen import codes, limits
from cardgen.diagnostics import CardgenError, Span, failure, suggest
from cardgen.model.folder import layers

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the two folders inside the package; a checkout has them beside it.
_DATA = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent
BUNDLED_GAMES = _DATA / "cards"
BUNDLED_TEMPLATES = _DATA / "templates"
_STORED_PICTURE = re.compile(r"workbook-pictures/([0-9a-f]{32}\.[a-z]{3,4})")
_PICTURE_STORE = "CARDGEN_PICTURE_STORE"


class Dependencies:
    """The files that a job asked for, present or not, and each pattern's matches, as they first stood."""

    def __init__(self) -> None:
        self.files: dict[Path, str] = {}
        self.matches: dict[tuple[Path, str], list[Path]] = {}


_dependencies: ContextVar[Dependencies | None] = ContextVar("consulted", default=None)
_overrides: ContextVar[Mapping[Path, bytes]] = ContextVar("overrides")


def cache_folder() -> Path:
    if folder := os.environ.get("CARDGEN_CACHE"):
        return Path(folder)
    from platformdirs import user_cache_dir

    return Path(user_cache_dir("cardgen", appauthor=False))


def store_picture(content: bytes, suffix: str) -> str:
    """Saves a picture from a workbook or rulebook in the cache, and returns a name for it in the game.

    `resolve_in_folder` finds it by that name, so later stages treat it like any other image file.
    """
    leaf = f"{hashlib.sha256(content).hexdigest()[:32]}.{suffix}"
    try:
        _write_once(_picture_store() / leaf, content)
    except OSError:  # the cache cannot be written; the environment carries the other folder to workers
        import atexit
        import shutil
        import tempfile

        os.environ[_PICTURE_STORE] = tempfile.mkdtemp(prefix="cardgen-")
        atexit.register(shutil.rmtree, os.environ[_PICTURE_STORE], ignore_errors=True)
        _write_once(_picture_store() / leaf, content)
    return f"workbook-pictures/{leaf}"


def _picture_store() -> Path:
    return Path(os.environ.get(_PICTURE_STORE) or cache_folder() / "pictures")


def _write_once(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    _prune_once(path.parent)
    if path.is_file() and path.read_bytes() == content:
        return
    partial = path.with_suffix(f".{os.urandom(8).hex()}")  # another process may be writing the same picture
    partial.write_bytes(content)
    partial.replace(path)


@cache
def _prune_once(folder: Path) -> None:
    """Deletes the oldest pictures past the cache's limit. A workbook's are stored again when it is read."""
    kept = 0
    with suppress(OSError):
        for path in sorted(folder.iterdir(), key=os.path.getmtime, reverse=True):
            kept += path.stat().st_size
            if kept > limits.CACHE_BYTES:
                path.unlink()


@contextmanager
def tracking_dependencies() -> Iterator[Dependencies]:
    """Collects what passes through `track_dependency` and `matching`, so that a later change shows."""
    dependencies = Dependencies()
    token = _dependencies.set(dependencies)
    try:
        yield dependencies
    finally:
        _dependencies.reset(token)


@contextmanager
def overriding(contents: Mapping[Path, bytes]) -> Iterator[None]:
    """Has this thread read these bytes in place of those files, so that an edit can be tried unsaved."""
    token = _overrides.set(contents)
    try:
        yield
    finally:
        _overrides.reset(token)


def track_dependency(path: Path, changed: bool = False) -> Path:
    """Records that the result depends on a file, and returns its path.

    Call it before looking at the file, or say that it has `changed` since it was read.
    """
    if (dependencies := _dependencies.get()) and (changed or path not in dependencies.files):
        dependencies.files[path] = "changed" if changed else signature(path)
    return path


def matching(folder: Path, pattern: str) -> list[Path]:
    """Returns the files that a glob finds, in order, and records them as a dependency."""
    if len(folders := layers(folder)) > 1:
        return [path for layer in folders for path in matching(layer, pattern)]
    found = sorted(path for path in folder.glob(pattern) if not path.is_dir())
    if dependencies := _dependencies.get():
        dependencies.matches.setdefault((folder, pattern), found)
    return found


def signature(path: Path) -> str:
    """Returns a text that differs after any change to the file, and is empty if there is no file."""
    if (override := _overrides.get({}).get(path)) is not None:
        return hashlib.sha256(override).hexdigest()
    try:
        status = path.stat()
    except (OSError, ValueError):
        return ""
    # A disk that keeps whole seconds, or pairs of them, would not show a second save so soon.
    if status.st_mtime_ns % 10**9 == 0 and abs(time.time() - status.st_mtime) < 3:
        return os.urandom(8).hex()
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def bundled_games() -> dict[str, Path]:
    return {file.parent.name: file.parent for file in sorted(BUNDLED_GAMES.glob("*/game.yaml"))}


def is_network_path(name: str) -> bool:
    """Tells a share such as `//server/share` or a device from its name alone.

    Windows contacts the server, and offers it the user's credentials, as soon as such a path is looked at.
    """
    return name.replace("\\", "/").startswith(("//", "/??/"))


def refuse_network_path(name: str, span: Span | None) -> None:
    """Raises if a name from a game's files is a network path. Call it before looking at the file."""
    if is_network_path(name):
        raise _outside(name, span)


def _outside(name: str, span: Span | None) -> CardgenError:
    hint = "Copy the file into the folder, and name it by its path from there."
    return failure(codes.OUTSIDE_FOLDER, f"`{name}` lies outside the game's folder.", span, hint)


def is_in_folder(folder: Path, name: str) -> bool:
    """Tells whether `resolve_in_folder` would find a file, without the cost of explaining why not."""
    try:
        return _located(folder, name, None).is_file()
    except (CardgenError, OSError, ValueError, RuntimeError):
        return False


def _located(folder: Path, name: str, span: Span | None) -> Path:
    """Returns the path that a name stands for, present or not. Raises if it leads out of the folder."""
    if len(folders := layers(folder)) > 1:
        paths = (_located(layer, name, span) for layer in folders)
        return next(filter(os.path.lexists, paths), None) or _located(folders[0], name, span)
    refuse_network_path(name, span)
    if stored := _STORED_PICTURE.fullmatch(name):
        return track_dependency(_picture_store() / stored[1])
    path = track_dependency(folder / name.replace("\\", "/"))
    if not name.isascii() and not os.path.lexists(path):  # macOS stores accents as separate characters
        forms = (unicodedata.normalize(form, name.replace("\\", "/")) for form in ("NFC", "NFD"))
        path = next(filter(os.path.lexists, (track_dependency(folder / form) for form in forms)), path)
    if not path.resolve().is_relative_to(folder.resolve()):
        raise _outside(name, span)
    return path


def resolve_in_folder(
    folder: Path, name: str, span: Span | None, code: codes.Code = codes.MISSING_FILE
) -> Path:
    """Returns the regular file `name` in `folder`. Raises if it is missing or leads out of the folder."""
    try:
        path = _located(folder, name, span)
        if path.is_file():
            return path
        beside = [str(Path(name).with_name(other.name)) for other in path.parent.iterdir()]
    except (OSError, ValueError, RuntimeError):
        beside = []
    way_out = suggest(name, beside, "Paths start from the game's folder.")
    raise failure(code, f"There is no file `{name}`.", span, way_out)


def read_bytes(path: Path, span: Span | None = None) -> bytes:
    """Reads a file. Raises if it is unreadable or past the size limit."""
    span = span or Span(str(path))
    track_dependency(path)
    if (override := _overrides.get({}).get(path)) is not None:
        return override
    try:
        if path.stat().st_size <= limits.FILE_BYTES:
            with path.open("rb") as file:
                return file.read(limits.FILE_BYTES)
    except OSError as error:
        message = f"`{path}` cannot be read: {error.strerror}."
        raise failure(codes.UNREADABLE_FILE, message, span, "Check its name and permissions.") from None
    message = f"`{path.name}` is larger than the limit of {limits.FILE_BYTES // 2**20} MiB."
    raise failure(codes.OVER_LIMIT, message, span, "Split it, or save it smaller.")
