"""Writes an output folder all at once or not at all, with one writer at a time."""

import errno
import hashlib
import json
import os
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from cardgen import codes
from cardgen.diagnostics import CardgenError, failure
from cardgen.interrupts import checkpoint, cleaning_up, uninterrupted
from cardgen.model.edition import Edition

MANIFEST = "manifest.json"
MANIFEST_FORMAT = 1
_STAGING = ".cardgen-staging"
_LONGEST_FOLDER_NAME = 120


def output_folder(edition: Edition, output: Path) -> Path:
    """Returns the edition's folder in `output`. Raises if a link would lead the files elsewhere."""
    name = (
        edition.game.id
        if edition.is_default
        else "-".join([edition.game.id, *(edition.variants or ["none"])])
    )
    if edition.game.translation:
        name = f"{name}-{edition.game.translation.language}"
    if len(name.encode()) > _LONGEST_FOLDER_NAME:
        name = f"{name[:50]}-{hashlib.sha256(name.encode()).hexdigest()[:10]}"
    refuse_links(output / name, output)
    if not edition.game.bare:
        refuse_links(output.absolute(), edition.game.folder.absolute())
    return output / name


def file_digest(path: Path) -> str:
    """Returns the SHA-256 of a file, or "" if it cannot be read."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""


class Stage:
    """A hidden place inside an output folder. Write into `new`, then `publish`; `scratch` is thrown away."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.new, self.scratch, self._old = (folder / _STAGING / name for name in ("new", "scratch", "old"))

    def publish(
        self,
        manifest: Mapping[str, object] | None,
        listing: str = MANIFEST,
        *,
        adding: bool = False,
        remove: Iterable[str] = (),
    ) -> list[Path]:
        """Moves the files of `new` into the folder, and returns their paths.

        A manifest is written last, under the name `listing`. The files that the previous one lists and
        this one does not are removed, unless `adding` to them. So are the files named in `remove`.
        """
        names = sorted(
            path.relative_to(self.new).as_posix() for path in self.new.rglob("*") if path.is_file()
        )
        stale = []
        if manifest is not None:
            digests = {name: file_digest(self.new / name) for name in names}
            stale = [name for name in dict.fromkeys([*self.listed(listing), *remove]) if name not in digests]
            if adding:
                digests, stale = digests | {name: file_digest(self.folder / name) for name in stale}, []
            written = json.dumps(
                {"format": MANIFEST_FORMAT, "files": digests, **manifest}, ensure_ascii=False
            )
            (self.new / listing).write_text(written + "\n", "utf-8", "backslashreplace")
            names.append(listing)
        for name in names:
            self._refuse_protected(self.folder / name)
        checkpoint()
        with uninterrupted():
            self._swap(names, stale)
            for emptied in {(self.folder / name).parent for name in stale} - {self.folder}:
                with suppress(OSError):
                    emptied.rmdir()
        return [self.folder / name for name in names]

    def listed(self, listing: str) -> Iterator[str]:
        """Yields the files that a manifest lists, but for those that the user has changed since."""
        with suppress(OSError, ValueError, TypeError, LookupError, AttributeError, RecursionError):
            for name, digest in json.loads((self.folder / listing).read_bytes())["files"].items():
                path = self.folder / name
                ours = path.resolve().is_relative_to(self.folder.resolve()) and ".." not in Path(name).parts
                if ours and not Path(name).is_absolute() and path.is_file() and file_digest(path) == digest:
                    yield name

    def _refuse_protected(self, path: Path) -> None:
        refuse_links(path.parent, self.folder)
        if path.is_dir():
            raise _unwritable(path, "a folder has its name", "Move that folder away.")
        if path.exists() and not path.stat().st_mode & stat.S_IWUSR:
            raise _unwritable(
                path, "it is read-only", "Make it writable, or choose another folder with `-o`."
            )

    def _swap(self, names: list[str], stale: list[str]) -> None:
        with ExitStack() as undo:
            for number, name in enumerate([*names, *stale]):
                target, kept = self.folder / name, self._old / str(number)
                if target.is_file():
                    copy_file(target, kept)
                target.parent.mkdir(parents=True, exist_ok=True)
                try:
                    (self.new / name).replace(target) if number < len(names) else target.unlink()
                except PermissionError:
                    hint = "Close it in any viewer, then try again."
                    raise _unwritable(target, "it is open elsewhere, or protected", hint) from None
                undo.callback(kept.replace, target) if kept.exists() else undo.callback(target.unlink)
            undo.pop_all()


@contextmanager
def staged(folder: Path) -> Iterator[Stage]:
    """Locks `folder` and yields a `Stage` in it.

    On any failure the folder is left as it was. An error from the disk becomes a CardgenError.
    """
    made = [each for each in (folder, *folder.parents) if not os.path.lexists(each)]
    stage = Stage(folder)

    def tidy() -> None:
        _remove(folder / _STAGING)
        for each in made:
            with suppress(OSError):
                each.rmdir()

    try:
        with _locked(folder), cleaning_up(tidy):
            _remove(folder / _STAGING)  # what a killed build left
            for part in (stage.new, stage.scratch, stage._old):
                part.mkdir(parents=True)
            yield stage
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        hint = "Free some space, then try again." if full else "Choose another folder with `-o`."
        raise _unwritable(folder, (error.strerror or str(error)).lower(), hint) from None


def replace_file(path: Path, data: bytes) -> None:
    """Writes one file in one step, keeping the permissions that it has."""
    target = path.resolve()
    new = target.with_name(f".cardgen-{os.urandom(6).hex()}")
    try:
        if target.exists() and not target.stat().st_mode & stat.S_IWUSR:
            raise PermissionError(0, "it is read-only")
        with cleaning_up(lambda: new.unlink(missing_ok=True)):
            with new.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, new)
                file.write(data)
            new.replace(target)
    except OSError as error:
        message = f"`{path}` cannot be written: {error.strerror}."
        raise failure(
            codes.CANNOT_WRITE, message, None, "Check its permissions, and the free space."
        ) from None


def refuse_links(folder: Path, root: Path) -> None:
    """Raises if a symbolic link lies between `root` and `folder`, as it could lead a write anywhere."""
    for each in (folder, *folder.parents):
        if each == root or not each.is_relative_to(root):
            return
        if each.is_symlink():
            raise _unwritable(each, "it is a link", "Remove the link, or name the real folder with `-o`.")


def _unwritable(path: Path, reason: str, hint: str) -> CardgenError:
    return failure(codes.CANNOT_WRITE, f"`{path}` cannot be written: {reason}.", None, hint)


def _remove(path: Path) -> None:
    if path.is_symlink() or path.is_file():
        path.unlink()
    shutil.rmtree(path, ignore_errors=True)


def copy_file(path: Path, copy: Path) -> None:
    """Copies a file, by a hard link where the disk has them."""
    try:
        copy.hardlink_to(path)
    except OSError:
        shutil.copy2(path, copy)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    if sys.platform == "win32":
        from filelock import FileLock

        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".cardgen-lock"):
            yield
    else:
        import fcntl

        while True:  # a failed build before us may have removed the folder that we waited on
            folder.mkdir(parents=True, exist_ok=True)
            handle = os.open(folder, os.O_RDONLY)
            try:
                with suppress(OSError):  # some network drives have no locks
                    fcntl.flock(handle, fcntl.LOCK_EX)
                if folder.is_dir() and os.path.samestat(os.fstat(handle), folder.stat()):
                    yield
                    return
            finally:
                with suppress(OSError):
                    fcntl.flock(handle, fcntl.LOCK_UN)  # forked workers share the handle
                os.close(handle)
