"""Lets `sync --check` look at what git has staged, and not at the working tree."""

import os
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

from cardgen import codes
from cardgen.diagnostics import failure


@contextmanager
def in_staged_copy() -> Iterator[Callable[[Path], Path] | None]:
    """Works in a copy of the staged files. Yields a function that turns a path into the same in the copy.

    Outside a git repository it yields None and changes nothing.
    """
    top = _git(Path(), "rev-parse", "--show-toplevel")
    if top.returncode:
        yield None
        return
    root, here = Path(top.stdout.rstrip("\n")).resolve(), Path.cwd().resolve()

    def in_copy(path: Path) -> Path:
        # Not resolved, so that a link is read as it is staged.
        whole = Path(os.path.normpath(here / path))
        if not whole.is_relative_to(root):
            return whole
        return Path(os.path.relpath(whole, here))

    with tempfile.TemporaryDirectory(prefix="staged-") as copy:
        if (done := _git(root, "checkout-index", "--all", f"--prefix={Path(copy).as_posix()}/")).returncode:
            message = f"git cannot copy the staged files: {done.stderr.strip()}"
            raise failure(
                codes.UNREADABLE_FILE, message, None, "Leave `--staged` out to check the working tree."
            )
        (folder := Path(copy, here.relative_to(root))).mkdir(parents=True, exist_ok=True)
        with chdir(folder):
            yield in_copy


def _git(folder: Path, *arguments: str) -> "subprocess.CompletedProcess[str]":
    try:
        return subprocess.run(
            ["git", *arguments], cwd=folder, capture_output=True, encoding="utf-8", errors="surrogateescape"
        )
    except OSError as error:
        message = f"`--staged` needs git, which cannot be run: {error.strerror}."
        raise failure(codes.UNREADABLE_FILE, message, None, "Install git, or leave `--staged` out.") from None
