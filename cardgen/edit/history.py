"""Saves files, never over a change that someone else has made, and undoes those saves."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cardgen.diagnostics import CardgenError
from cardgen.edit.source_file import CannotEdit
from cardgen.interrupts import uninterrupted
from cardgen.pipeline.atomic_output import replace_file

Contents = Mapping[Path, bytes | None]  # None stands for no file
_MOST_UNDOS = 100


class ChangedOnDisk(CannotEdit):
    """A file is no longer as it was read."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"`{path.name}` has changed on disk, so nothing was written.")


class _Save(NamedTuple):
    """One save: what its files held before and after it, and the folders that it made."""

    label: str
    before: Contents
    after: Contents
    new_folders: set[Path]


class History:
    """The saves of one preview, newest last."""

    def __init__(self) -> None:
        self._saves: list[_Save] = []

    @property
    def last(self) -> str | None:
        """What an undo would take back."""
        return self._saves[-1].label if self._saves else None

    def save(self, label: str, before: Contents, after: Contents) -> None:
        """Writes `after`, if the files still hold `before`. Raises CannotEdit, and then nothing changed."""
        if after := {path: data for path, data in after.items() if data != before[path]}:
            before = {path: before[path] for path in after}
            new_folders = {path.parent for path in after if not path.parent.exists()}
            _replace(before, after)
            self._saves = [*self._saves[1 - _MOST_UNDOS :], _Save(label, before, after, new_folders)]

    def undo(self) -> None:
        """Takes back the last save. Raises CannotEdit, and then nothing changed."""
        if not self._saves:
            raise CannotEdit("There is nothing to undo.")
        _replace(self._saves[-1].after, self._saves[-1].before)
        for folder in self._saves.pop().new_folders:
            with suppress(OSError):  # the user has put something in it
                folder.rmdir()


def is_unchanged(path: Path, data: bytes | None) -> bool:
    try:
        return path.read_bytes() == data
    except OSError:
        return data is None and not os.path.lexists(path)


def _replace(before: Contents, after: Contents) -> None:
    for path, data in before.items():
        if not is_unchanged(path, data):
            raise ChangedOnDisk(path)
    done: list[Path] = []
    with uninterrupted():
        try:
            for path, data in after.items():
                _write(path, data)
                done.append(path)
        except (CardgenError, OSError) as error:
            for path in done:
                _write(path, before[path])
            reason = error.diagnostics[0].message if isinstance(error, CardgenError) else str(error)
            raise CannotEdit(reason) from None


def _write(path: Path, data: bytes | None) -> None:
    if data is None:
        path.unlink()
    else:
        path.parent.mkdir(exist_ok=True)
        replace_file(path, data)
