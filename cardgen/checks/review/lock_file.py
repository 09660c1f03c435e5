"""Reads and writes the text of `review.lock`.

An entry is a line with its key, then an indented `name: words` line for each member. Entries are sorted and
have blank lines between them, so that git can merge changes to different ones.
"""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from cardgen import codes, files
from cardgen.checks.review.groups import Words
from cardgen.diagnostics import CardgenError, Span, failure

LOCK_FILE = "review.lock"
_HEADING = "# Texts that were read together and found to agree. `cardgen review --accept` writes this file.\n"
_KEY = re.compile(r"(?:.+: )?(?:cards|rules|verbs|patches)\..+")
_MEMBER = re.compile(r"  ([a-z][a-z ]*): (.+)")
_CONFLICT = re.compile(r"<{7}|={7}|>{7}|\|{7}")


def read_lock(folder: Path) -> dict[str, Words] | None:
    """Returns the entries of a folder's record, if it has one. Raises CardgenError if it is damaged."""
    if not os.path.lexists(files.track_dependency(folder / LOCK_FILE)):
        return None
    path = files.resolve_in_folder(folder, LOCK_FILE, Span(str(folder / LOCK_FILE)))
    try:
        return parse_lock(files.read_bytes(path).decode("utf-8-sig"), str(path))
    except UnicodeDecodeError as error:
        raise _damaged("It is not UTF-8.", str(path), error.object.count(b"\n", 0, error.start) + 1) from None


def parse_lock(text: str, file: str) -> dict[str, Words]:
    entries: dict[str, dict[str, list[str]]] = {}
    starts: dict[str, int] = {}
    members: dict[str, list[str]] | None = None
    for number, line in enumerate(map(str.rstrip, text.split("\n")), 1):
        if _CONFLICT.match(line):
            hint = "Keep either side of each conflict, then run `cardgen review` to see what is left to read."
            message = f"`{LOCK_FILE}` has a merge conflict."
            raise failure(codes.BAD_REVIEW_LOCK, message, Span(file, number, 1, len(line)), hint)
        if members is not None and (member := _MEMBER.fullmatch(line)):
            members.setdefault(member[1], []).append(member[2])
        elif _KEY.fullmatch(line) and not line.startswith(" "):
            if line in entries:
                raise _damaged(f"It has `{line}` twice.", file, number)
            members, starts[line] = entries.setdefault(line, {}), number
        elif line and not line.startswith("# "):
            raise _damaged("This line is no part of an entry.", file, number)
    for key in (key for key, entry in entries.items() if len(entry) < 2):
        raise _damaged(f"The entry `{key}` is cut short.", file, starts[key])
    return {key: tuple((n, "\n".join(lines)) for n, lines in entry.items()) for key, entry in entries.items()}


def lock_text(entries: Mapping[str, Words]) -> str:
    def lines(words: Words) -> str:
        return "".join(f"  {name}: {line}\n" for name, text in words for line in text.split("\n"))

    return _HEADING + "".join(f"\n{key}\n{lines(entries[key])}" for key in sorted(entries))


def _damaged(reason: str, file: str, line: int) -> CardgenError:
    hint = (
        "Restore the file. Or delete it, and run `cardgen review --accept` to accept everything as it stands."
    )
    return failure(codes.BAD_REVIEW_LOCK, f"`{LOCK_FILE}` is damaged. {reason}", Span(file, line), hint)
