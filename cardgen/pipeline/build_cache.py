"""Remembers what a build was made from, so that the same build with nothing changed does no work."""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path
from typing import Any

from cardgen import files
from cardgen.diagnostics import Diagnostic
from cardgen.install_fingerprint import install_fingerprint
from cardgen.pipeline.request import Request
from cardgen.pipeline.results import BuildResult, WrittenDocument

_MOST_RECORDS = 200


class BuildCache:
    """The record of the last build of one game with the same options: what it read, and what it wrote."""

    def __init__(self, path: Path, output: Path, request: Request) -> None:
        asked = (request.load, request.cards, request.strict)
        self._file = files.cache_folder() / "builds" / _digest((Path.cwd(), path, path.resolve(), asked))
        self._output = str(output)
        self._last: dict[str, Any] = {}
        with suppress(OSError, ValueError):
            seal, _, body = self._file.read_text("utf-8").partition("\n")
            if seal == _digest((install_fingerprint(), body)):
                self._last = json.loads(body)

    def load(self) -> BuildResult | None:
        """Returns the last result, if every file that it read and wrote is as it was."""
        last = self._last
        if not last or last["output"] != self._output:
            return None
        if not (
            _unchanged(last["sources"]) and _match_alike(last["matches"]) and _unchanged(last["written"])
        ):
            return None
        title, folder, documents, diagnostics, _, coverage = self._last["result"]
        return BuildResult(
            title=title,
            coverage=coverage,
            folder=Path(folder),
            documents=tuple(WrittenDocument(Path(path), *rest) for path, *rest in documents),
            diagnostics=tuple(map(Diagnostic.from_stored, diagnostics)),
            unchanged=True,
        )

    def save(
        self, result: BuildResult, dependencies: files.Dependencies, written: Mapping[Path, str]
    ) -> None:
        """Records a build. `written` has the signature of each file that it wrote."""
        record = {
            "sources": list(dependencies.files.items()),
            "matches": [(*asked, found) for asked, found in dependencies.matches.items()],
            "output": self._output,
            "written": list(written.items()),
            "result": astuple(result),
        }
        body = json.dumps(record, default=str)
        with suppress(OSError):
            self._file.parent.mkdir(parents=True, exist_ok=True)
            self._file.write_text(f"{_digest((install_fingerprint(), body))}\n{body}", "utf-8")
            for old in sorted(self._file.parent.iterdir(), key=os.path.getmtime)[:-_MOST_RECORDS]:
                old.unlink()


def _unchanged(signatures: Iterable[tuple[str, str]]) -> bool:
    return all(files.signature(Path(path)) == known for path, known in signatures)


def _match_alike(matches: Iterable[tuple[str, str, list[str]]]) -> bool:
    return all(
        list(map(str, files.matching(Path(folder), pattern))) == found for folder, pattern, found in matches
    )


def _digest(thing: object) -> str:
    return hashlib.sha256(ascii(thing).encode()).hexdigest()
