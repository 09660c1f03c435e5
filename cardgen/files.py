"""Finds the bundled files, opens a game's own files safely, and records which files a job read."""

import os
import time
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from cardgen import codes, limits
from cardgen.diagnostics import CardgenError, Span, failure, suggest

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the two folders inside the package; a checkout has them beside it.
_DATA = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent
BUNDLED_GAMES = _DATA / "cards"
BUNDLED_TEMPLATES = _DATA / "templates"


class Dependencies:
    """The files that a job asked for, present or not, and each pattern's matches, as they first stood."""

    def __init__(self) -> None:
        self.files: dict[Path, str] = {}
        self.matches: dict[tuple[Path, str], list[Path]] = {}


_dependencies: ContextVar[Dependencies | None] = ContextVar("consulted", default=None)


def cache_folder() -> Path:
    if folder := os.environ.get("CARDGEN_CACHE"):
        return Path(folder)
    from platformdirs import user_cache_dir

    return Path(user_cache_dir("cardgen", appauthor=False))


@contextmanager
def tracking_dependencies() -> Iterator[Dependencies]:
    """Collects what passes through `track_dependency` and `matching`, so that a later change shows."""
    dependencies = Dependencies()
    token = _dependencies.set(dependencies)
    try:
        yield dependencies
    finally:
        _dependencies.reset(token)


def track_dependency(path: Path, changed: bool = False) -> Path:
    """Records that the result depends on a file, and returns its path.

    Call it before looking at the file, or say that it has `changed` since it was read.
    """
    if (dependencies := _dependencies.get()) and (changed or path not in dependencies.files):
        dependencies.files[path] = "changed" if changed else signature(path)
    return path


def matching(folder: Path, pattern: str) -> list[Path]:
    """Returns the files that a glob finds, in order, and records them as a dependency."""
    found = sorted(path for path in folder.glob(pattern) if not path.is_dir())
    if dependencies := _dependencies.get():
        dependencies.matches.setdefault((folder, pattern), found)
    return found


def signature(path: Path) -> str:
    """Returns a text that differs after any change to the file, and is empty if there is no file."""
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
    refuse_network_path(name, span)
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
    try:
        if path.stat().st_size <= limits.FILE_BYTES:
            with path.open("rb") as file:
                return file.read(limits.FILE_BYTES)
    except OSError as error:
        message = f"`{path}` cannot be read: {error.strerror}."
        raise failure(codes.UNREADABLE_FILE, message, span, "Check its name and permissions.") from None
    message = f"`{path.name}` is larger than the limit of {limits.FILE_BYTES // 2**20} MiB."
    raise failure(codes.OVER_LIMIT, message, span, "Split it, or save it smaller.")
