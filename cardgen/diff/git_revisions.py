"""Copies a game's folder as it stood at a git revision. The working tree is never touched."""

import subprocess
from contextlib import suppress
from pathlib import Path

from cardgen import codes, limits
from cardgen.diagnostics import failure

_LINK = b"120000"


def _git(folder: Path, *arguments: str, given: bytes | None = None) -> bytes | None:
    try:
        done = subprocess.run(["git", "-C", str(folder), *arguments], input=given, capture_output=True)
    except (OSError, ValueError):
        return None
    return None if done.returncode else done.stdout


def check_out(revision: str, game: Path, into: Path) -> Path | None:
    """Copies `game`, a folder or a file, and returns the copy. Returns None if there is no such revision."""
    game = game.resolve()
    here = next(folder for folder in (game, *game.parents) if folder.is_dir())
    commit = _git(here, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
    if not commit:
        return None
    listing = _git(here, "ls-tree", "-r", "-l", "-z", commit.decode().strip(), "--", ".") or b""
    entries = [
        (*about.split(), name) for about, _, name in (e.partition(b"\t") for e in listing.split(b"\0") if e)
    ]
    blobs = [entry for entry in entries if entry[1] == b"blob" and int(entry[3]) <= limits.FILE_BYTES]
    contents = _git(here, "cat-file", "--batch", given=b"".join(entry[2] + b"\n" for entry in blobs)) or b""
    root, position, links = into / here.name, 0, {}
    for mode, _, _, size, name in blobs if contents else ():
        start = contents.index(b"\n", position) + 1
        content, position = contents[start : start + int(size)], start + int(size) + 1
        relative = Path(name.decode(errors="surrogateescape"))
        if ".." in relative.parts or relative.is_absolute():
            continue
        (root / relative).parent.mkdir(parents=True, exist_ok=True)
        if mode == _LINK:
            links[root / relative] = content.decode(errors="replace")
        else:
            (root / relative).write_bytes(content)
    for link, target in links.items():  # last, so that no file is written through one
        with suppress(OSError):
            link.symlink_to(target)
    if not (copy := root / game.relative_to(here)).exists():
        message = f"`{game.name}` did not exist at `{revision}`."
        raise failure(codes.MISSING_FILE, message, None, "If it had another path then, write REVISION:PATH.")
    return copy
